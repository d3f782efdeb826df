- id: job-output-unopenable
  cause: script.output-path
  confidence: likely
  beats: [input-file-missing, permission-denied, file-cannot-be-opened]
  match:
    - '(?:Fail(?:ed)? to|Unable to|cannot|can.t|could not) (?:open|create|write) (?:the )?(?:job.s )?(?:stdout|stderr|standard output|standard error) file'
    - 'Failed to open \S+ as standard (?:output|error)'
    - 'ERROR: Can.t open "[^"]+" with flags 0'
    - 'Cannot access initial working directory'
    - 'Failed to initialize user log to'
  unless: 'quota|No space left'
  title: The scheduler cannot open the job's output file or working directory
  explain: It does not make directories, and opens these before the script runs.
  fixes:
    - Make the directory with `mkdir -p` before you submit.
    - Check that you may write there, and that the compute nodes mount it.
  docs: [{title: "Slurm: the schedulers' options side by side", url: "https://slurm.schedmd.com/rosetta.html"}]
  examples:
    fires: ["Fail to open stderr file logs/41.err: No such file or directory"]
    quiet: ["Read file <logs/41.err> for stderr output of this job."]
