- id: nextflow-task-failed
  cause: workflow.engine
  role: symptom
  match:
    - 'Error executing process ?>? ?\W(?P<name>[^\s'']+)'
    - 'Process .(?P<name>[^\s`]+).* terminated with an error exit status'
  unless: 'Execution is retried|Error is ignored'
  title: The Nextflow task {{ hit.groups.name }} failed
  explain: Nextflow only reports it. The task's own message is in its work directory.
  fixes:
    - Read `.command.err` and `.command.log` in the "Work dir" that it names.
    - Exit status 137 most often means too little `memory`, and 140 or 143 too little `time`. Fix it, and run again with `-resume`.
  docs: &nextflow
    - {title: "Nextflow: documentation", url: "https://docs.seqera.io/nextflow/"}
  examples:
    fires: ["ERROR ~ Error executing process > 'ALIGN (s1)'"]
    quiet: ['[4f/a1b2c3] Submitted process > ALIGN (s1)']

- id: nextflow-task-vanished
  cause: workflow.engine
  role: wrapper
  match: 'terminated for an unknown reason -- Likely it has been terminated by the external system'
  title: A Nextflow task left the queue without writing its exit status
  explain: Most likely the scheduler killed it, or the file system was slow to show its `.exitcode` file.
  fixes:
    - Find its job id in `.nextflow.log`, and see how it ended with `sacct -j {{ job_id }}`.
    - If it completed, raise `executor.exitReadTimeout`. Then run again with `-resume`.
  docs: *nextflow
  examples:
    fires: ['Process `ALIGN (s1)` terminated for an unknown reason -- Likely it has been terminated by the external system']
    quiet: ['Succeeded : 12']

- id: nextflow-output-missing
  cause: workflow.engine
  role: wrapper
  match: 'Missing output file\(s\) .(?P<file>[^`]+). expected by process'
  title: A Nextflow task ended without making {{ hit.groups.file }}
  fixes:
    - Compare the files in its work directory with the process's `output` block.
    - Read `.command.err` there; the tool may have failed and still returned 0.
  docs: *nextflow
  examples:
    fires: ['Missing output file(s) `*.bam` expected by process `ALIGN (s1)`']
    quiet: ['[4f/a1b2c3] Cached process > ALIGN (s1)']

- id: nextflow-submit-failed
  cause: workflow.engine
  role: wrapper
  match: 'Failed to submit process to grid scheduler'
  title: The scheduler refused a job from Nextflow
  fixes:
    - Read "Command output" below this line, or run `sbatch .command.run` in the task's work directory.
    - Set `process.queue`, `time`, `memory` and `clusterOptions` (for the account) in `nextflow.config`.
  docs: *nextflow
  examples:
    fires: ['Failed to submit process to grid scheduler for execution']
    quiet: ['executor > slurm (12)']

- id: nextflow-local-executor-too-small
  cause: workflow.engine
  match: 'Process requirement exceeds? available (?P<what>CPUs|memory)'
  title: A Nextflow task asks for more {{ hit.groups.what }} than Nextflow itself has
  explain: Tasks are running inside Nextflow's own job or node, not as jobs of their own.
  fixes:
    - Set `process.executor = 'slurm'`, or use your site's profile.
    - Or cap the requests with `process.resourceLimits`.
  docs: *nextflow
  examples:
    fires: ['Process requirement exceeds available memory -- req: 72 GB; avail: 8 GB']
    quiet: ['executor > local (3)']

- id: nextflow-session-locked
  cause: workflow.engine
  match:
    - 'Unable to acquire lock on session with ID'
    - 'Can.t open cache DB'
    - 'Can.t lock file: \S*\.nextflow'
    - 'Nextflow needs to run in a file system that supports'
  title: Nextflow cannot lock its cache
  explain: Another run is using it, or the directory's file system has no file locks.
  fixes:
    - End any earlier run that was started from this directory; `squeue --me` may show it.
    - Launch from a file system with locks, such as home, and keep the work on scratch with `-w`.
  docs: *nextflow
  examples:
    fires: ['ERROR ~ Unable to acquire lock on session with ID 1f2e3d4c']
    quiet: ['Session UUID: 1f2e3d4c']

- id: nextflow-pipeline-rejected
  cause: workflow.engine
  confidence: likely
  match:
    - 'ERROR ~ (?:Script|Module) compilation (?:error|failed)|Unable to parse config file|Config parsing failed'
    - 'Unknown configuration profile: |ERROR ~ No such variable|Validation of pipeline parameters failed'
    - 'Nextflow version \S+ does not match (?:workflow required )?version|Nextflow DSL1 is no longer supported'
  title: Nextflow does not accept the pipeline, its configuration or its parameters
  fixes:
    - Correct the line or the name in the message. Pipeline parameters take two dashes, and Nextflow's own options one.
    - If the pipeline is not yours, run the Nextflow version that it was written for, with `export NXF_VER=VERSION`.
  docs: *nextflow
  examples:
    fires: ["Unknown configuration profile: 'mycluster'"]
    quiet: ['N E X T F L O W ~ version 24.10.0']
