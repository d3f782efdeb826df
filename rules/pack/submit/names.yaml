- id: name-not-on-cluster
  cause: 'submit.{{ it.owner in ["partition", "QOS", "account"] ? lower(it.owner) : "unsatisfiable" }}'
  each: filter(verdict.problems, .kind == "unknown" && .owner != "option")
  let:
    directive: script.directive(it.options[0])
    owner: 'it.owner == "partition" && cluster.scheduler != "slurm" ? "queue" : it.owner'
    # Other people's accounts are not listed, and nodes are too many.
    listed: it.owner != "node" && (it.owner != "account" || verdict.user_known)
  doubt: common.submitted
  evidence: >-
    directive.number > 0 ? [directive] : take(script.directives, 1)
  title:
    - {when: it.owner == "account" && verdict.user_known, say: "You have no account called `{{ it.name }}`"}
    - "{{ cluster.title }} has no {{ owner }} called `{{ it.name }}`"
  explain:
    - {when: it.meant != "" && lower(it.meant) == lower(it.name), say: Capitals count.}
  fixes:
    - when: it.meant != "" && directive.value == it.name
      say: Write `{{ script.spell(it.options[0], it.meant) }}`.
    - {when: it.meant != "" && directive.value != it.name, say: "Write `{{ it.meant }}` instead."}
    - when: it.private_choices
      say: >-
        Reservations are private here. To see yours, run `scontrol show reservation`, or `/whybot check SCRIPT`, whose reply only you see.
    - {when: it.meant == "" && listed && len(it.choices) > 0, say: "Choose from {{ take(it.choices, 20) }}."}
    - {when: it.meant == "" && it.owner == "account" && !listed, say: "`sacctmgr show assoc user=$USER format=account` lists yours."}
    - {when: it.meant == "" && (it.owner == "node" || len(it.choices) == 0), say: Leave it out.}
  docs:
    - {when: cluster.scheduler == "slurm", title: "Slurm: sbatch", url: "https://slurm.schedmd.com/sbatch.html"}
  examples:
    fires:
      - {cluster: yggdrasil, paste: "#SBATCH -p shared_cpu", says: --partition=shared-cpu}
      - {cluster: m100, paste: "#SBATCH -p m100_usr_prod -q debug", says: Choose from normal}
      - {cluster: yggdrasil, paste: "#SBATCH -p shared-cpu -C 'avx512|AMD'", says: [Capitals count, "`AVX512` instead"]}
      - {cluster: yggdrasil, user: bob, paste: "#SBATCH -p shared-cpu -A cosmo", says: [You have no account, Choose from genomics]}
    quiet:
      - "#SBATCH -p shared_cpu"
      - {cluster: yggdrasil, paste: "sbatch -p <partition> -A <account> job.sh"}
