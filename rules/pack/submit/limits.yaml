# The rules here and in names.yaml and options.yaml describe the verdict, which rules/preflight computes.

- id: request-over-limit
  cause: submit.limit
  each: filter(verdict.problems, .kind == "over-limit" && (.owner != "partition" || none(verdict.problems, .partition_lacks_gpus)))
  let: &problem
    asked: amount(it.resource, it.asked)
    limit: amount(it.resource, it.limit)
    what: '{time: " of wall time", memory: " of memory", tmp: " of local disk"}[it.resource] ?? ""'
    on_a_node: 'it.scope == "node" ? " on a node" : ""'
    per: '{user: " for each user", account: " for each account", total: " for all its jobs together"}[it.scope] ?? ""'
    owner: 'it.owner == "cluster" ? it.name : (cluster.scheduler == "slurm" ? it.owner : replace(it.owner, "partition", "queue")) + " " + it.name'
    threads: first(verdict.partition.kinds).threads_per_core
    # No QOS or partition lifts a limit of the whole cluster.
    liftable: none(verdict.problems, .owner == "cluster")
    open_qos: find(verdict.other_qos, liftable && !.on_request)
    granted_qos: find(verdict.other_qos, liftable && .on_request)
    partition: find(verdict.other_partitions, liftable)
    submitter: 'cluster.scheduler != "slurm" ? "The scheduler" : script.submitter != "" ? script.submitter : "sbatch"'
    lines: filter(map(it.options, script.directive(#)), .number > 0)
  # A job that got in, or one that a filter may have changed, has proved the prediction wrong.
  doubt: &submitted it.refused && common.submitted
  evidence: &lines 'len(lines) > 0 ? lines : take(script.directives, 1)'
  title:
    - when: it.resource == "array index"
      say: This array's indices go up to {{ it.asked }}, and {{ owner }} allows none above {{ it.limit }}
    - when: it.counts_all_components
      say: The components of this job together ask for {{ asked }}{{ what }}{{ on_a_node }}, and {{ owner }} allows {{ limit }}{{ per }}
    - when: it.counts_allocation
      say: This job would be given {{ asked }}, and {{ owner }} allows {{ limit }}{{ per }}
    - This job asks for {{ asked }}{{ what }}{{ on_a_node }}, and {{ owner }} allows {{ limit }}{{ per }}
  explain: &consequence
    - when: it.refused
      say: '{{ submitter }} will refuse it.'
    - {when: "!it.refused", say: "Even if it is accepted, it will never start."}
    - when: verdict.component > 0 && !it.counts_all_components
      say: This concerns component {{ verdict.component + 1 }} of the heterogeneous job.
    - when: len(job.partitions) == 0 && verdict.partition != nil
      say: It names no partition, so it goes to {{ verdict.partition.name }}.
    - when: it.owner == "QOS" && job.qos == ""
      say: It names no QOS, so it gets {{ it.name }}.
    - when: it.resource == "time" && job.time == 0
      say: It names no time, so it gets that much by default.
    - when: it.resource == "memory" && job.memory + job.memory_per_cpu + job.memory_per_gpu == 0
      say: '{{ job.all_memory ? "A memory of zero means all that the node has" : "It names no memory, so it gets that much by default" }}.'
    - when: it.counts_allocation
      say: Whole nodes count with all their CPUs, and Slurm adds CPUs to a job that asks for much memory.
    - when: it.resource == "billing"
      say: Slurm computes the billing units from the job's CPUs, memory and GPUs, with the partition's weights.
    - when: it.resource == "jobs"
      say: Every task of an array counts, however few may run at once.
    - when: it.resource == "cpus" && threads > 1 && job.threads_per_core == 0
      say: >-
        Slurm counts {{ threads }} virtual CPUs to a core here, so {{ limit }} {{ it.limit == 1 ? "is" : "are" }}
        {{ amount("cores", int(ceil(it.limit / threads))) }}.
    - when: it.resource == "cpus" && threads > job.threads_per_core && job.threads_per_core > 0
      say: The job uses {{ job.threads_per_core }} of the {{ threads }} virtual CPUs of each core.
  fixes:
    - &other_qos
      when: open_qos != nil
      say: >-
        Write `{{ script.spell("qos", open_qos.name) }}`{{ verdict.user_known ? "" : ", if your account has it" }}.
        It takes the job as it is.
    - &other_partition
      when: open_qos == nil && partition != nil
      say: Write `{{ script.spell("partition", partition.name) }}`, whose limits the job meets. {{ partition.note }}
    - when: it.resource in ["jobs", "array index"]
      say: Submit the array in parts, or let each task work through several inputs.
    - &less
      when: it.limit > 0 && it.resource not in ["jobs", "array index"]
      say: >-
        {{ open_qos != nil || partition != nil ? "Or ask" : "Ask" }} for at most {{ limit }}{{ what }}{{ on_a_node }}.
    - &ask_staff
      when: open_qos == nil && granted_qos != nil
      say: Or ask {{ common.staff }} for `--qos={{ granted_qos.name }}`, which is granted on request. {{ granted_qos.note }}
  docs: &limits
    - when: cluster.scheduler == "slurm"
      title: "Slurm: resource limits"
      url: https://slurm.schedmd.com/resource_limits.html
  examples:
    fires:
      - cluster: m100
        paste: "#SBATCH -p m100_usr_prod -N 20 --ntasks-per-node=128"
        says: [20 nodes, allows 16 nodes, --qos=m100_qos_bprod, if your account has it]
      - cluster: m100
        user: bob
        paste: "#SBATCH -p m100_usr_prod -N 20 --ntasks-per-node=128"
        says: ["Ask for at most 16 nodes", "`--qos=qos_special`, which is granted on request"]
      - cluster: m100
        paste: "#!/bin/bash\n#SBATCH --cpus-per-task=8 --mem=1G"
        says: [8 CPUs, goes to m100_all_serial, 4 CPUs are 1 core]
      - cluster: yggdrasil
        paste: "$ srun --pty -p shared-cpu --time=2-0 bash"
        says: [2-00:00:00 of wall time, allows 12:00:00, "`--partition=public-cpu`"]
      - cluster: m100
        paste: "#SBATCH -p m100_usr_prod --array=1-2000"
        says: [go up to 2000, in parts]
      - cluster: yggdrasil
        paste: "#!/bin/bash\n#SBATCH -p shared-cpu -t 10\n#SBATCH hetjob\n#SBATCH -p shared-bigmem -t 2-0"
        says: [shared-bigmem allows 12:00:00, component 2]
    quiet:
      - {cluster: m100, paste: "#SBATCH -p m100_usr_prod -N 16 -t 24:00:00"}
      - {cluster: m100, paste: "#SBATCH -N 4"}
      - {cluster: m100, paste: "#SBATCH -p m100_usr_prod -N 32\n\nSubmitted batch job 4212"}
      - "#SBATCH -p m100_usr_prod -N 32"
      - {cluster: m100, paste: "#SBATCH -p m100_usr_prod -N 32\n\nValueError: bad shape"}
      - {cluster: m100, paste: "#SBATCH -M other -p m100_usr_prod -N 32"}
      - {cluster: m100, paste: "$ srun --jobid=4212 --overlap -N 32 hostname"}

- id: request-under-minimum
  cause: submit.limit
  each: filter(verdict.problems, .kind == "under-minimum")
  let: *problem
  doubt: *submitted
  evidence: concat(lines, [script.directive(lower(it.owner)) ?? first(script.directives)])
  title: This job asks for {{ asked }}{{ what }}, and {{ owner }} takes no fewer than {{ limit }}
  explain: *consequence
  fixes:
    - *other_qos
    - *other_partition
    - {when: it.resource == "gpus", say: "If the job uses GPUs, ask for them with `#SBATCH --gres=gpu:{{ it.limit }}`."}
    - when: it.resource != "gpus"
      say: '{{ open_qos != nil || partition != nil ? "Or ask" : "Ask" }} for at least {{ limit }}{{ what }}.'
  docs: *limits
  examples:
    fires:
      - cluster: m100
        paste: "#!/bin/bash\n#SBATCH -p m100_usr_prod -q m100_qos_bprod -N 17 --exclusive"
        says: [17 CPUs, no fewer than 2176 CPUs, 544 cores]
      - cluster: yggdrasil
        paste: "#!/bin/bash\n#SBATCH -p shared-gpu -t 1:00:00"
        says: [--gres=gpu:1]
    quiet:
      - {cluster: yggdrasil, paste: "#SBATCH -p shared-gpu"}

- id: request-fits-no-node
  cause: submit.unsatisfiable
  each: filter(verdict.problems, .kind == "no-such-node")
  let:
    <<: *problem
    with_gpus: map(filter(cluster.partitions, any(.kinds, any(.gres, .name == "gpu"))), .name)
    types: uniq(flatten(map(verdict.partition.kinds, map(filter(.gres, .name == "gpu" && .type != ""), .type))))
  doubt: *submitted
  evidence: *lines
  title:
    - when: it.resource == "" && it.other != ""
      say: The job asks for {{ it.other }}, which does not meet its constraint `{{ it.value }}`
    - when: it.resource == "" && it.value != ""
      say: No node that the job may use in {{ owner }} meets `{{ it.value }}`
    - when: it.resource == ""
      say: The job excludes every node of {{ owner }}
    - when: it.suitable_nodes_only
      say: This job needs {{ asked }}{{ what }} on a node, and those that suit it otherwise have {{ limit }}
    - when: it.limit == 0
      say: This job needs {{ asked }}{{ what }} on a node, and {{ owner }} has none
    - This job needs {{ asked }}{{ what }} on a node, and no node in {{ owner }} has more than {{ limit }}
  explain: *consequence
  fixes:
    - when: it.limit == 0 && it.resource startsWith "gpus:" && len(types) > 0
      say: Ask for a type that it has, which is {{ types }}.
    - *other_partition
    - when: partition == nil && it.partition_lacks_gpus && len(with_gpus) > 0
      say: Choose a partition that has GPUs, which is {{ with_gpus }}.
    - *less
    - when: it.limit == 0
      say: See what each node has with `sinfo -p {{ it.name }} -o "%N %c %m %G %f"`.
  docs: &sbatch
    - {when: cluster.scheduler == "slurm", title: "Slurm: sbatch", url: "https://slurm.schedmd.com/sbatch.html"}
  examples:
    fires:
      - cluster: m100
        paste: "#SBATCH -p m100_usr_prod --ntasks-per-node=32 --cpus-per-task=8"
        says: [256 CPUs on a node, more than 128 CPUs, 128 CPUs are 32 cores]
      - cluster: m100
        paste: "#SBATCH -p m100_usr_prod -c 33 --hint=nomultithread"
        says: [more than 32 CPUs, uses 1 of the 4]
      - cluster: yggdrasil
        paste: |
          #SBATCH -p shared-cpu --mem=600G

          sbatch: error: Batch job submission failed: Requested node configuration is not available
        says: [600G of memory, more than 500G, --partition=shared-bigmem]
      - cluster: yggdrasil
        paste: "#SBATCH -p shared-gpu --gres=gpu:a100:1"
        says: [1 a100 GPU, titan_rtx and v100]
      - cluster: yggdrasil
        paste: "#SBATCH -p shared-cpu -C INTEL -c 64"
        says: suit it otherwise have 36 CPUs
      - {cluster: yggdrasil, paste: "#!/bin/bash\n#SBATCH -t 2-0 --gres=gpu:1", says: [debug-cpu has none, shared-gpu]}
      - {cluster: yggdrasil, paste: "#!/bin/bash\n#SBATCH -p public-cpu -c 64", says: 64 CPUs}
      - {cluster: yggdrasil, paste: "#SBATCH -p public-cpu -C AMD", says: meets `AMD`}
    quiet:
      - {cluster: m100, paste: "#SBATCH -p m100_usr_prod --ntasks-per-node=32 --cpus-per-task=4"}

- id: request-needs-more-nodes
  cause: submit.unsatisfiable
  each: filter(verdict.problems, .kind == "too-few-nodes")
  let: *problem
  doubt: *submitted
  evidence: concat(lines, [script.directive("ntasks") ?? script.directive("gpus") ?? first(script.directives)])
  title:
    - when: it.suitable_nodes_only
      say: This job needs {{ asked }}, and can have only {{ it.limit }} that suit it in {{ owner }}
    - This job asks for {{ asked }}, and all of {{ owner }} has {{ limit }}
  explain: *consequence
  fixes:
    - *other_qos
    - *other_partition
    - when: it.suitable_nodes_only && job.max_nodes == it.limit
      say: Allow it more nodes, or start fewer tasks.
    - when: job.max_nodes != it.limit || !it.suitable_nodes_only
      say: Make the job fit on {{ limit }}.
  docs: *sbatch
  examples:
    fires:
      - {cluster: yggdrasil, paste: "#SBATCH -p shared-cpu -N 6 -c 64", says: "needs 6 nodes, and can have only 4"}
      - {cluster: yggdrasil, paste: "#SBATCH -p shared-gpu -N 12 --gres=gpu:1", says: has 8 nodes}
    quiet:
      - {cluster: yggdrasil, paste: "#SBATCH -p shared-cpu -N 4 -c 64"}

- id: request-not-allowed
  cause: >-
    submit.{{ it.kind == "private" ? (last(it.options) in ["qos", "account", "partition"] ? last(it.options) : "limit") :
    it.owner in ["QOS", "account", "option"] ? lower(it.owner) : "partition" }}
  each: filter(verdict.problems, .kind in ["not-allowed", "private"])
  let: *problem
  doubt: *submitted
  evidence: *lines
  title:
    - when: it.kind == "private" && it.owner == "account"
      say: This job does not match your accounts or their limits
    - {when: it.kind == "private", say: "This job does not meet a condition that {{ cluster.title }} keeps private"}
    - {when: it.owner == "partition", say: "Partition {{ it.name }} is only for {{ it.other }}"}
    - {when: it.owner == "node", say: "{{ it.name }} is not in {{ it.other }}"}
    - {when: it.owner == "option" && it.other == "staff", say: "`{{ it.name }}` is only for staff"}
    - {when: it.owner == "option", say: "{{ it.other }} does not take `{{ it.name }}`"}
    - Jobs of {{ it.other }} cannot use {{ owner }}
  explain:
    - {when: it.kind == "private" && it.refused, say: "{{ submitter }} will refuse it."}
    - {when: it.kind == "private" && !it.refused, say: "It will be accepted, but cannot start."}
  fixes:
    - when: it.kind == "private" && it.owner == "account"
      say: Accounts are private here. For the details, use `/whybot check SCRIPT` or a direct message, which only you can read.
    - when: it.kind == "private" && it.owner != "account"
      say: >-
        Compare {{ map(take(it.options, 3), "--" + #) }} with the site's documentation, or ask {{ common.staff }}.
    - when: len(it.choices) > 0
      say: 'Write `{{ script.spell(it.owner == "node" ? "partition" : "account", it.choices[0]) }}`.'
    - {when: 'it.owner == "option" && it.options[0] contains "gpu"', say: "Ask for GPUs with `--gres=gpu:N` alone."}
    - {when: 'it.owner == "option" && it.options[0] not contains "gpu"', say: Remove that option.}
    - *other_qos
    - *other_partition
    - {when: 'it.kind != "private" && it.owner in ["QOS", "account", "partition"]', say: "If you need it, ask {{ common.staff }}."}
  docs: *limits
  examples:
    fires:
      - {cluster: yggdrasil, paste: "#SBATCH -p shared-cpu --qos=long", says: [cannot use QOS long, --qos=normal]}
      - {cluster: m100, user: alice, paste: "#SBATCH -p m100_fua_prod", says: --account=fua_plasma}
      - {cluster: yggdrasil, paste: "#SBATCH -p public-cpu -w cpu116", says: --partition=shared-cpu}
      - {cluster: yggdrasil, user: alice, paste: "#SBATCH -p shared-cpu --nice=-5", says: [only for staff, Remove that option]}
    quiet:
      - {cluster: m100, paste: "#SBATCH -p m100_fua_prod"}

- id: request-waits-for-staff
  cause: '{{ it.refused ? "submit.partition" : "pending.unavailable" }}'
  each: filter(verdict.problems, .kind in ["closed", "out-of-service"])
  let: *problem
  evidence: *lines
  title:
    - {when: it.kind == "closed", say: "Partition {{ it.name }} is closed ({{ lower(it.value) }})"}
    - >-
      The job needs {{ it.name }}, which {{ len(cluster.nodes_in([it.name])) > 1 ? "are" : "is" }} out of service
  explain:
    - {when: it.refused, say: "{{ submitter }} will refuse it."}
    - {when: "!it.refused", say: "It will be accepted, and wait until staff act."}
    - {when: 'cluster.node(it.name).reason != ""', say: 'Their note says "{{ cluster.node(it.name).reason }}".'}
  fixes:
    - *other_partition
    - {when: len(job.nodelist) > 0, say: "Leave out `--nodelist`, so that any node will do."}
    - {when: it.limit > 0, say: "Make the job fit on the {{ it.limit }} nodes that are in service."}
    - Ask {{ common.staff }} when it will be back.
  docs: [{title: "Slurm: job reason codes", url: "https://slurm.schedmd.com/job_reason_codes.html"}]
  examples:
    fires:
      - {cluster: yggdrasil, paste: "#SBATCH -p shared-cpu -w cpu077", says: [is out of service, DIMM replacement]}
    quiet:
      - {cluster: yggdrasil, paste: "#SBATCH -p shared-cpu -w cpu078"}
