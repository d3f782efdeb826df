# Script errors that appear in its output, when the script itself is not pasted.

- id: directive-reported-ignored
  cause: script.ignored-directive
  role: symptom
  confidence: likely
  needs: script
  doubt: '!common.trouble'
  let:
    told: >-
      log.find(`(?i)\b(?:ignoring|ignored)\b.{0,30}#(?:SBATCH|PBS|BSUB)\b`) ??
      question.find(`(?i)\bmy #?(?:SBATCH|PBS|BSUB) (?:directives?|lines?|options?)\b.{0,30}\bignored`, `(?i)\b(?:ignoring|ignores) my #(?:SBATCH|PBS|BSUB)`)
  when: told != nil
  title: Some of the script's directives were most likely not read
  explain: They count only at the start of a line and before the first command, and shell variables in them are not filled in.
  fixes:
    - Put them all straight below the `#!` line, and submit the script with `sbatch` or `qsub`, not `bash`. LSF needs `bsub < SCRIPT`.
    - See what the job got with `scontrol show job {{ job_id }}` or `qstat -f {{ job_id }}`.
  docs: &sbatch
    - {title: "Slurm: sbatch", url: "https://slurm.schedmd.com/sbatch.html"}
  examples:
    fires: ["Why are my #SBATCH lines being ignored?"]
    quiet: ["#SBATCH lines after a command are ignored."]

- id: option-run-as-command
  cause: script.shell
  confidence: likely
  beats: [shell-command-not-found]
  match: 'line (?P<line>\d+): (?P<option>--?[a-z][\w-]*)\S*: command not found'
  title: The shell ran the option `{{ hit.groups.option }}` as a command
  explain: Most likely the line before it lacks its closing `\`, or has a space or a comment after it.
  fixes: ["End the line before with `\\` and nothing more. If the option is for the scheduler, put `#SBATCH` in front of it."]
  docs: &bash
    - {title: "Bash: manual", url: "https://www.gnu.org/software/bash/manual/bash.html"}
  examples:
    fires: ["job.sh: line 9: --epochs=4: command not found"]
    quiet: ["line 9: --epochs=4"]

- id: shell-builtin-misused
  cause: script.shell
  role: wrapper
  confidence: likely
  doubt: '!common.trouble'
  match:
    - 'line \d+: (?:cd|export|source|\.|set|shift|read|printf|exit|return|let|trap|unset): .*(?:invalid|too many arguments|argument required|out of range)'
    - 'line \d+: .*(?:syntax error|readonly variable|parameter null or not set|cannot assign|not a valid)'
  unless: 'File "|\.(?:ya?ml|json|py|conf|cfg|xml)\b|\bawk\b|\bsed\b|PHP'
  when: hit.line matches `(?:sh|script|\.SC|\.slurm|\.sbatch|\.pbs|\.job|\.run). (?:\w+. )?line \d`
  title: The shell cannot carry out a line of the script
  explain: Most likely a variable on it is empty, or holds spaces and is not quoted.
  fixes: ["Put `set -x` near the top to see each line as it runs, and write variables as `\"$NAME\"`."]
  docs: *bash
  examples:
    fires: ["Why?\njob.sh: line 6: cd: too many arguments"]
    quiet: ["job.sh: line 6: starting"]

- id: more-workers-than-cpus
  cause: script.resources
  role: symptom
  confidence: likely
  match:
    - 'Oversubscribing the available \d+ logical'
    - 'Our suggested max number of worker in current system is \d'
    - '\bmore (?:threads|workers|processes) .{0,25}than (?:\w+ ){0,3}(?:cores|CPUs) (?:available|allocated|requested)'
    - 'number of (?:threads|workers)\b.{0,30}(?:exceeds|greater than|larger than) .{0,30}(?:available|allocated) (?:cores|CPUs)'
  when: (common.asks || common.complains || question.has(`(?i)\bslow`)) && !common.failed
  title: The program starts more threads or workers than the job has CPUs
  explain: They take turns on the few that it has, which is slow.
  fixes:
    - Ask for one CPU for each with `--cpus-per-task`, and pass `$SLURM_CPUS_PER_TASK` to the program as its count.
  docs: &cpus
    - {title: "Slurm: tasks and CPUs", url: "https://slurm.schedmd.com/cpu_management.html"}
  examples:
    fires: ["Why so slow?\nOversubscribing the available 2 logical CPU cores with 16 threads."]
    quiet: ["Oversubscribing the available 2 logical CPU cores with 16 threads."]

- id: allocation-left-idle
  cause: script.resources
  role: symptom
  confidence: likely
  let:
    told: >-
      question.find(`(?i)\b(?:only (?:uses|using|runs on|running on|sees|gets)|(?:uses|using|runs on|running on|sees|gets) only) (?:one|1|a single) (?:of (?:the |my )?\w* ?)?(?:core|CPU|node|thread)`)
  when: >-
    told != nil && !common.failed && (common.asks || common.complains || told.line matches `(?i)\b(?:although|though|despite|but)\b`) &&
    question.has(`(?i)\b(?:asked for|request(?:ed|ing)|allocated|reserved)\b`)
  title: The program most likely does not know about the other CPUs
  explain: The scheduler only sets them aside. Threads need CPUs within one task, and only MPI or the like can use several nodes.
  fixes:
    - For threads, use `--ntasks=1 --cpus-per-task=N`, and pass `$SLURM_CPUS_PER_TASK` to the program or to `OMP_NUM_THREADS`.
    - For MPI, use `--ntasks=N` and start the program with `srun`.
  docs: *cpus
  examples:
    fires: ["I asked for 16 cores, so why is it using only one core?"]
    quiet: ["The test uses only one core."]

- id: more-threads-than-cpus-refused
  cause: script.resources
  confidence: likely
  match:
    - '(?:error|fatal)\b.{0,60}\bmore (?:threads|cores|CPUs|workers) than (?:\w+ ){0,4}(?:available|allocated|detected)'
    - '(?:error|fatal)\b.{0,60}\b(?:threads|cores|CPUs|workers)\b.{0,30}(?:exceeds|greater than|larger than|more than) (?:\w+ ){0,4}(?:available|allocated) (?:CPU )?(?:cores|CPUs|processors)'
    - 'CPU core oversubscription detected'
    - 'Attempting to set up \d+ localhost parallel workers with only'
    - 'You requested a minimum of \d+ workers, but|Too many workers requested\. The '
  unless: 'warn|srun|sbatch|salloc'
  title: The program is told to use more threads or workers than the job has CPUs
  explain: Threads stay on one node, so more nodes or tasks do not help.
  fixes:
    - Ask for one task with `--cpus-per-task=N`, and pass `$SLURM_CPUS_PER_TASK` to the program as its count.
  docs: *cpus
  examples:
    fires: ["ERROR: asked for more threads than there are cores available"]
    quiet: ["Using 8 threads of 8 cores available"]
