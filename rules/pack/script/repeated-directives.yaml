- id: directive-repeated
  cause: script.ignored-directive
  role: symptom
  confidence: likely
  let:
    single: >-
      filter(script.directives, !.ignored && .number > 0 && .scheduler == script.scheduler &&
      .option in ["time", "partition", "account", "qos", "nodes", "ntasks", "ntasks-per-node", "cpus-per-task", "mem", "array", "constraint"])
    lost: >-
      find(single, script.directive(.option).number > .number && script.directive(.option).value != .value &&
      script.directive(.option).written == .written && script.directive(.option).scheduler == .scheduler)
    selects: script.all(`^#PBS -l ?select=`)
    twice: len(selects) > 1
  # Two scripts in one paste repeat everything.
  when: >-
    script.scheduler in ["slurm", "pbs"] && (twice || lost != nil) && script.count(`^#!`) <= 1 && !script.has(`hetjob|packjob|<<`)
  doubt: '!common.trouble && script.interpreter == ""'
  evidence: 'twice ? [first(selects), last(selects)] : [lost, script.directive(lost.option)]'
  title:
    - {when: twice, say: "`select` is given more than once, and the requests do not add up"}
    - "`{{ lost.option }}` is set more than once, and `{{ lost.value }}` has no effect"
  explain: A later directive replaces an earlier one.
  fixes:
    - {when: twice, say: "Keep one line. Join resources with `:` and kinds of node with `+`, as in `-l select=1:ncpus=4:mem=8gb+2:ncpus=8`."}
    - {when: "!twice", say: Keep only the line that you mean.}
  docs:
    - {when: script.scheduler != "pbs", title: "Slurm: sbatch", url: "https://slurm.schedmd.com/sbatch.html"}
    - {when: script.scheduler == "pbs", title: "OpenPBS: qsub", url: "https://github.com/openpbs/openpbs/blob/master/doc/man1/qsub.1B"}
  examples:
    fires:
      - {paste: "#!/bin/bash\n#SBATCH --time=8:00:00\n#SBATCH --time=0:10:00\n./solver", says: "8:00:00` has no effect"}
      - {paste: "#!/bin/bash\n#PBS -l select=1:ncpus=8\n#PBS -l select=1:mem=8gb\n./solver", says: do not add up}
    quiet:
      - "#!/bin/bash\n#SBATCH --time=8:00:00\n##SBATCH --time=0:10:00\n./solver"
      - "#!/bin/bash\n#SBATCH -N 1\n#SBATCH -N 1\n./solver"
