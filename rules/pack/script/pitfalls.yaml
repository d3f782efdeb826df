# Scripts that sbatch accepts, but that do not do what their author intends.

- id: directive-ignored
  cause: script.ignored-directive
  confidence: likely
  beats: [request-over-limit, request-under-minimum, request-fits-no-node]
  let:
    ignored: filter(script.directives, .ignored && .scheduler == script.scheduler)
    command: script.find(`^[^#]`)
    indented: first(ignored).indented
    names: uniq(map(ignored, .written))
    # A script that writes another holds its directives too, and "..." stands for what a paste leaves out.
    nested: script.has(`<<`) || command.line matches `^(\.\.\.|…|\[\.\.\.\])`
  when: len(ignored) > 0 && !nested && script.interpreter != ""
  evidence: '[indented ? nil : command, first(ignored)]'
  title:
    - {when: indented, say: "`{{ first(ignored).written }}` has no effect, because its line is indented"}
    - "`{{ first(ignored).written }}` has no effect, because it comes after a command"
  explain:
    - Directives count only at the start of a line, and only until the first command. The job gets the defaults instead.
    - {when: len(names) > 1, say: "The same goes for {{ names[1:] }}."}
  fixes:
    - Put all directives straight below the `#!` line, with nothing before their `#`.
  docs: &sbatch
    - {title: "Slurm: sbatch", url: "https://slurm.schedmd.com/sbatch.html"}
  examples:
    fires:
      - {paste: "#!/bin/bash\n#SBATCH -N 1\nset -e\n#SBATCH --mem=64G\n./solver", says: after a command}
      - {paste: "#!/bin/bash\n#SBATCH -N 1\n  #SBATCH --mem=64G\n./solver", says: indented}
      - {paste: "#!/bin/bash\nN=4\n#SBATCH -p cpu\n#SBATCH --time=10", says: [after a command, N=4, same goes for --time]}
    quiet:
      - "#!/bin/bash\n#SBATCH -N 1\nsbatch <<END\n#!/bin/bash\n#SBATCH --mem=64G\nEND"

- id: directive-misspelt
  cause: script.ignored-directive
  confidence: likely
  let:
    hit: script.find(`^#(?:sbatch|Sbatch|SBATC|SBACTH|SBTACH|SBATH|SABTCH|BATCH|!SBATCH) -`, `^SBATCH -`)
  when: hit != nil
  title: This line is not a directive
  explain: Slurm reads only lines that start with exactly `#SBATCH`. The job gets the default instead.
  fixes:
    - Begin the line with `#SBATCH`.
  docs: *sbatch
  examples:
    fires: ["#!/bin/bash\n#SBATCH -N 1\n#sbatch --mem=64G", "#!/bin/bash\n#SBATCH -N 1\nSBATCH -t 8:00:00"]
    quiet: ["#!/bin/bash\n#SBATCH -N 1\n##SBATCH --mem=64G"]

- id: directives-for-another-scheduler
  cause: script.ignored-directive
  when: >-
    cluster.scheduler != "" && script.scheduler not in ["", cluster.scheduler] && (cluster.scheduler != "slurm" || script.scheduler == "sge")
  evidence: first(script.directives)
  let:
    names: '{slurm: "Slurm", pbs: "PBS", sge: "Grid Engine", lsf: "LSF"}'
  title: These directives are for {{ names[script.scheduler] }}, and {{ cluster.title }} runs {{ names[cluster.scheduler] }}
  explain: They are read as comments, so the job gets the defaults.
  fixes:
    - Write them again in the cluster's own form.
  docs: [{title: "Slurm: the schedulers' options side by side", url: "https://slurm.schedmd.com/rosetta.html"}]
  examples:
    fires: [{cluster: yggdrasil, paste: "#!/bin/bash\n#$ -pe mpi 64", says: for Grid Engine}]
    quiet: ["#!/bin/bash\n#$ -pe mpi 64"]

- id: time-in-minutes
  cause: script.resources
  confidence: likely
  let:
    time: script.directive("time")
  when: time.scheduler == "slurm" && time.value matches `^0?(?:[1-9]|12|24|36|48|72|96):00$`
  # Five or ten minutes may be meant.
  doubt: job.time not in [12, 24, 36, 48, 72, 96] && !log.has(`DUE TO TIME LIMIT`)
  beats: [slurm-time-limit]
  title: "`{{ time.value }}` means {{ job.time }} minutes, not hours"
  explain: With one colon, Slurm reads minutes and seconds.
  fixes:
    - For hours, write `{{ script.spell("time", time.value + ":00") }}`.
  docs: [{title: "Slurm: --time", url: "https://slurm.schedmd.com/sbatch.html#OPT_time"}]
  examples:
    fires: [{paste: "#SBATCH --time=24:00", says: "--time=24:00:00"}]
    quiet: ["#SBATCH --time=24:00:00", "#SBATCH --time=5:00"]

- id: memory-in-megabytes
  cause: script.resources
  confidence: likely
  let:
    memory: script.directive("mem") ?? script.directive("mem-per-cpu")
  when: memory.scheduler == "slurm" && memory.value matches `^[1-9]\d?$`
  title: "`{{ memory.value }}` means {{ memory.value }} megabytes, not gigabytes"
  explain: Without a unit, Slurm reads megabytes, and few programs start in so little.
  fixes:
    - Write `{{ script.spell(memory.option, memory.value + "G") }}`.
  docs: [{title: "Slurm: --mem", url: "https://slurm.schedmd.com/sbatch.html#OPT_mem"}]
  examples:
    fires: [{paste: "#SBATCH --mem=16", says: "--mem=16G"}]
    quiet: ["#SBATCH --mem=16G", "#SBATCH --mem=500", "#SBATCH --mem=0"]

- id: tasks-for-threads
  cause: script.resources
  confidence: likely
  let:
    threads: script.variables.OMP_NUM_THREADS
    launches: any(script.commands, .name in ["srun", "mpirun", "mpiexec", "mpiexec.hydra", "ibrun"])
    # The thread count that the script sets.
    counts_tasks: threads matches `SLURM_(NTASKS|NPROCS)`
    crowded: threads matches `^\d{1,6}$` && int(threads) > max(job.cpus_per_task, 1) && job.tasks + job.tasks_per_node > 0
    # The job has whole nodes, or the script assigns CPUs to its tasks itself.
    has_cpus: >-
      job.exclusive || verdict.partition.exclusive || job.cpus_per_gpu > 0 ||
      script.has(`--cpu[-_]bind|--map-by\b|SRUN_CPUS_PER_TASK|\bsrun\b.* (?:-c ?|--cpus-per-task[= ])`)
  when: >-
    script.scheduler == "slurm" && script.interpreter != "" && !has_cpus && job.cpus_per_task <= 1 && (counts_tasks || crowded)
  # Without a launcher the threads do get the tasks' CPUs, as long as those are on one node. An unknown partition may allocate whole nodes.
  doubt: '!launches && (job.max_nodes == 1 || job.tasks_per_node > 0) || crowded && job.tasks_per_node > 0 && verdict.partition.name == ""'
  evidence: '[script.find(`OMP_NUM_THREADS=`), script.directive("ntasks") ?? script.directive("ntasks-per-node")]'
  title: The job asks for tasks where it needs CPUs for threads
  explain:
    - {when: launches, say: Each task gets one CPU and starts all the threads on it.}
    - {when: "!launches", say: "Tasks may be put on different nodes, and threads can use only one."}
  fixes:
    - Ask for the threads with `--cpus-per-task`, keep `--ntasks` for MPI ranks, and `export OMP_NUM_THREADS=$SLURM_CPUS_PER_TASK`.
  docs: &cpus
    - {title: "Slurm: tasks and CPUs", url: "https://slurm.schedmd.com/cpu_management.html"}
  examples:
    fires:
      - "#!/bin/bash\n#SBATCH --ntasks=16\nexport OMP_NUM_THREADS=16\nsrun ./solver"
      - "#!/bin/bash\n#SBATCH --ntasks=16\nexport OMP_NUM_THREADS=$SLURM_NTASKS\n./solver"
    quiet:
      - "#!/bin/bash\n#SBATCH --ntasks=4 -c 4\nexport OMP_NUM_THREADS=4\nsrun ./solver"
      - "#!/bin/bash\n#SBATCH --ntasks=2\nexport OMP_NUM_THREADS=6\nsrun --cpu-bind=mask_cpu:3f,fc0 ./solver"
      - "#!/bin/bash\n#SBATCH -N 4 --ntasks-per-node=2\nexport OMP_NUM_THREADS=6\nsrun ./solver"

- id: tasks-capped
  cause: script.resources
  confidence: likely
  when: script.scheduler == "slurm" && job.tasks > 0 && job.tasks < job.tasks_per_node
  evidence: '[script.directive("ntasks"), script.directive("ntasks-per-node")]'
  title: Only {{ amount("tasks", job.tasks) }} will start, not {{ job.tasks_per_node }} on each node
  explain: Beside `--ntasks`, `--ntasks-per-node` is only an upper bound.
  fixes:
    - Remove `--ntasks`, or set it to {{ max(job.nodes, 1) * job.tasks_per_node }}.
  docs: *cpus
  examples:
    fires: [{paste: "#SBATCH --ntasks=1 --ntasks-per-node=4 --gres=gpu:4", says: Only 1 task will start}]
    quiet: ["#SBATCH --ntasks=8 --ntasks-per-node=4"]

- id: gpu-code-without-gpu
  cause: script.resources
  confidence: likely
  let:
    program: >-
      find(filter(script.commands, .name not in ["sbatch", "echo"]), .name matches `^(pmemd\.cuda.*|ncu|deepspeed)$` ||
      .name in ["nvidia-smi", "rocm-smi"] && !script.has(`command -v|\b(?:which|type|hash) |-smi.*(?:\|\||2>)`) ||
      join(.args, " ") matches `(^| )(--device[= ]cuda|--accelerator[= ]gpu|-nb gpu|-sf gpu)\b`)
    # The job says that it wants none, or the site hands out GPUs with its nodes.
    whole: >-
      script.directive("gres") != nil || job.exclusive || job.constraint != "" ||
      cluster.name == "" && any(job.partitions, lower(#) contains "gpu") ||
      verdict.partition.exclusive && any(verdict.partition.kinds, any(.gres, .name == "gpu"))
    # Without a GPU, --nv only prints a warning, and many scripts keep it for both kinds of node.
    container: 'find(script.commands, .name in ["apptainer", "singularity"] && any(.args, # in ["--nv", "--rocm"]))'
  when: script.scheduler == "slurm" && !job.incomplete && !job.uses_gpus && (program ?? container) != nil && !whole
  doubt: program == nil && !question.has(`(?i)cuda| gpu`) && !log.has(`(?i)cuda| gpu|nv files`)
  evidence: program ?? container
  title: The script runs GPU code, but the job asks for no GPU
  explain: A job sees only the GPUs that it asked for, even on a node that has some.
  fixes:
    - Add `#SBATCH --gres=gpu:1`.
    - when: >-
        len(verdict.partition.kinds) > 0 && none(verdict.partition.kinds, any(.gres, .name == "gpu")) &&
        any(cluster.partitions, any(.kinds, any(.gres, .name == "gpu")))
      say: '{{ verdict.partition.name }} has none, so choose a partition that does: {{ map(filter(cluster.partitions, any(.kinds, any(.gres, .name == "gpu"))), .name) }}.'
  docs: [{title: "Slurm: GPUs", url: "https://slurm.schedmd.com/gres.html"}]
  examples:
    fires:
      - {cluster: yggdrasil, paste: "#!/bin/bash\n#SBATCH -p shared-cpu\npython train.py --device cuda", says: shared-gpu}
      - "#!/bin/bash\n#SBATCH -n 8\napptainer run --nv solver.sif\nWARNING: Could not find any nv files on this host!"
    quiet:
      - "#!/bin/bash\n#SBATCH -n 8\napptainer run --nv solver.sif"
      - "#!/bin/bash\n#SBATCH --gpus=1\nnvidia-smi"
      - "#!/bin/bash\n#SBATCH -N 1\nif command -v nvidia-smi; then nvidia-smi; fi"
      - "#!/bin/bash\n#SBATCH -N 1\nsbatch --gpus=1 --wrap 'python train.py --device cuda'"

- id: time-runs-into-maintenance
  cause: pending.unavailable
  when: verdict.maintenance != nil && verdict.minutes_left < 60 * 24 * 60
  evidence: script.directive("time") ?? first(script.directives)
  title: The job cannot finish before the maintenance on {{ verdict.maintenance.start.Format("2 January at 15:04") }}
  explain: So it will wait until that ends, on {{ verdict.maintenance.end.Format("2 January at 15:04") }}.
  fixes:
    - when: verdict.minutes_left > 30
      say: To run before it, ask for well under {{ amount("time", verdict.minutes_left) }}.
    - Or submit it as it is, and it starts afterwards by itself.
  docs: [{title: "Slurm: reservations", url: "https://slurm.schedmd.com/reservations.html"}]
  examples:
    fires: [{cluster: yggdrasil, now: 2030-03-03T08:00:00Z, paste: "#SBATCH -p public-cpu -t 3-0", says: 4 March}]
    quiet: [{cluster: yggdrasil, now: 2030-03-01T08:00:00Z, paste: "#SBATCH -p public-cpu -t 1-0"}]

- id: script-not-a-batch-script
  cause: '{{ it.value == "no-interpreter" ? "script.shell" : "script.encoding" }}'
  each: filter(verdict.problems, .kind == "not-a-script" && .value != "dos-line-ends")
  evidence: script.find(`.`)
  title:
    - {when: it.value == "byte-order-mark", say: "An invisible byte-order mark comes before the `#!`"}
    - {when: it.value == "binary", say: "The file is a program or UTF-16, not plain text"}
    - {when: it.value == "cr-line-ends", say: "The script's lines end in CR alone, so all of it is read as one line"}
    - The script does not begin with `#!`
  fixes:
    - {when: it.value == "no-interpreter", say: "Make `#!/bin/bash` the very first line, with no blank line or space before it."}
    - {when: it.value == "cr-line-ends", say: "Convert it with `sed -i 's/\\r/\\n/g' SCRIPT`, and set your editor to Unix (LF) line ends."}
    - {when: 'it.value in ["byte-order-mark", "binary"]', say: Save it as UTF-8 without a byte-order mark.}
  docs: *sbatch
  examples:
    fires:
      - {file: "\n#!/bin/bash\n./solver\n", says: very first line}
      - {file: "\ufeff#!/bin/bash\n./solver\n", says: byte-order}
      - {file: "#!/bin/bash\r#SBATCH -N 1\r./solver\r", says: CR alone}
      - {file: "#!/bin/bash\r#SBATCH -N 1\r./solver\n", says: CR alone}
    quiet: ["#SBATCH -N 1\n./solver"]
