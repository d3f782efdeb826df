- id: scheduler-misconfigured
  cause: scheduler.unreachable
  role: wrapper
  confidence: likely
  blames: nothing
  match:
    - '\b(?:slurmctld|slurmdbd|slurmd|slurmrestd)(?:\[\d+\])?: fatal: '
    - 'Unable to determine this slurmd.s NodeName'
    - 'CLUSTER NAME MISMATCH'
    - 'error: mysql_real_connect failed'
    - 'slurmd initialization failed'
    - 'Couldn.t find the specified plugin name for (?:select|accounting_storage|cgroup|proctrack|task|jobacct_gather|priority|sched)/'
    - 'slurmd\.service: (?:Failed with result|Main process exited)'
  unless: 'munge|credential|auth/'
  title: A part of Slurm cannot start as it is set up
  explain: Most likely its configuration is wrong or differs between machines, or a plug-in or its database is missing.
  fixes:
    - Only staff can fix this. Give them the message and the machine's name.
    - If you run the cluster, start the daemon in the foreground, as in `slurmctld -Dvvv`, and read the first error.
  docs: [{title: "Slurm: troubleshooting", url: "https://slurm.schedmd.com/troubleshoot.html"}]
  examples:
    fires: ["slurmd: fatal: Unable to determine this slurmd's NodeName"]
    quiet: ["slurmd: slurmd version 24.05.1 started"]

- id: scheduler-environment-unset
  cause: scheduler.unreachable
  confidence: likely
  blames: nothing
  match:
    - 'Please set the environment variable SGE_ROOT'
    - 'Unable to open file lsf\.conf'
    - 'Neither the environment variable CONDOR_CONFIG'
    - 'Could not find drmaa library'
  title: This shell is not set up to find the scheduler
  explain: The site's login files do that. Cron, containers and `ssh HOST COMMAND` do not read them.
  fixes:
    - Run the command in a login shell on a login node, as in `bash -lc 'COMMAND'`.
    - For DRMAA, set `DRMAA_LIBRARY_PATH` to the site's `libdrmaa.so`. Staff know where it is.
  docs: [{title: "Grid Engine: qsub", url: "https://gridscheduler.sourceforge.net/htmlman/htmlman1/qsub.html"}]
  examples:
    fires: ["Unable to initialize environment because of error: Please set the environment variable SGE_ROOT."]
    quiet: ["SGE_ROOT=/opt/sge"]
