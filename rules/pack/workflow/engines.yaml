- id: dask-worker-died
  cause: workflow.engine
  role: wrapper
  match: 'KilledWorker(?::|\()|scheduler\.KilledWorker|but all those workers died while running it'
  title: Dask's workers died while running a task
  explain: Most likely they ran out of memory or wall time.
  fixes:
    - Read the workers' own logs; set `log_directory` on the cluster object to keep them.
    - Give each worker more memory, or use smaller chunks.
  docs:
    - {title: "Dask: why did my worker die?", url: "https://distributed.dask.org/en/stable/killed.html"}
  examples:
    fires: ["distributed.scheduler.KilledWorker: ('sum-1a2b', <WorkerState 'tcp://192.0.2.4:4021'>)"]
    quiet: ['distributed.nanny - INFO - Worker closed']

- id: dask-scheduler-unreachable
  cause: workflow.engine
  role: wrapper
  match:
    - 'Timed out (?:trying to connect|during handshake while connecting) to .?(?:tcp|tls|ucx)://'
    - 'Nanny failed to start|Cluster failed to start: '
  title: Dask's workers and scheduler cannot reach each other
  explain: Most likely they use a network that the other side cannot see, or the scheduler has already ended.
  fixes:
    - Pass an `interface`, such as `"ib0"`, that both nodes have; `ip -br addr` lists them.
    - Check the workers' job with `print(cluster.job_script())`, and raise `death_timeout` if they start slowly.
  docs:
    - {title: "Dask-Jobqueue: debugging", url: "https://jobqueue.dask.org/en/latest/debug.html"}
  examples:
    fires: ['OSError: Timed out trying to connect to tcp://192.0.2.4:8786 after 30 s']
    quiet: ['distributed.worker - INFO - Waiting to connect to: tcp://192.0.2.4:8786']

- id: parsl-workers-lost
  cause: workflow.engine
  role: wrapper
  match:
    - 'Task failure due to loss of (?:manager|worker)'
    - '\b(?:BadStateException|TooManyJobFailuresError|ScalingFailed|ManagerLost|WorkerLost): '
  title: Parsl's workers did not start, or were lost
  explain: Their batch job may have been refused, or have run out of time or memory.
  fixes:
    - Read the job's output under `runinfo/NNN/submit_scripts/`.
    - Check that `worker_init` activates the same environment, and that `walltime` is long enough.
  docs:
    - {title: "Parsl: FAQ", url: "https://parsl.readthedocs.io/en/stable/faq.html"}
  examples:
    fires: ['ManagerLost: Task failure due to loss of manager 1a2b on host n7']
    quiet: ['parsl.dataflow.dflow: DFK cleanup complete']

- id: cromwell-task-failed
  cause: workflow.engine
  role: symptom
  match:
    - 'which has not been declared as a valid return code'
    - 'WorkflowManagerActor:? Workflow \S+ failed'
  title: A Cromwell workflow failed
  fixes:
    - Read `stderr` and `stderr.submit` in the failed call's `execution` directory.
    - If they are empty, `sacct -j {{ job_id }}` shows whether the scheduler killed the job.
  docs:
    - {title: "Cromwell: HPC back ends", url: "https://cromwell.readthedocs.io/en/stable/backends/HPC/"}
  examples:
    fires: ['Job wf.align:NA:1 exited with return code 1 which has not been declared as a valid return code.']
    quiet: ["workflow finished with status 'Succeeded'."]

- id: toil-job-store
  cause: workflow.engine
  match: 'JobStoreExistsException|NoSuchJobStoreException'
  title: Toil's job store is left over from another run, or missing
  fixes:
    - Go on with `--restart`, or start afresh after `toil clean JOBSTORE`.
    - Keep the job store on a file system that all nodes share.
  docs: &toil
    - {title: "Toil: documentation", url: "https://toil.readthedocs.io/"}
  examples:
    fires: ["toil.jobStores.abstractJobStore.JobStoreExistsException: The job store '/scratch/js' already exists."]
    quiet: ['Successfully deleted the job store']

- id: toil-jobs-failed
  cause: workflow.engine
  role: symptom
  match: 'FailedJobsException|Final process status is permanentFail'
  title: Jobs of the workflow failed
  fixes:
    - Find the first failed job's own output higher up in the log.
    - With Toil, keep it by adding `--writeLogs DIRECTORY`, and go on with `--restart`.
  docs: *toil
  examples:
    fires: ["toil.exceptions.FailedJobsException: The job store '/scratch/js' contains 2 failed jobs"]
    quiet: ['Final process status is success']

- id: workflow-failed
  cause: workflow.engine
  role: symptom
  confidence: likely
  doubt: '!common.trouble'
  match:
    - 'WorkflowError(?::| in )|RuleException(?::| in )'
    - 'ERROR ~ \w|Pipeline completed with errors'
    - '\bparsl\.[\w.]*errors\.\w+:|\bdistributed\.[\w.]+(?:Error|Exception):'
    - '\bcromwell\.[\w.]+.*(?:Exception|Error)\b'
    - '\bsubmitit\.[\w.]+Error\b'
    - 'BatchtoolsExpiration|BatchtoolsError'
    - '\btoil\.[\w.]+(?:Exception|Error|Resources):'
    - '\b(?:nextflow|cwltool|aiida|luigi|fireworks|pegasus|cylc|clustermq)\.[\w.]+(?:Exception|Error):'
    - '\b(?:ProtectedOutput|ImproperOutput|PeriodicWildcard|CreateCondaEnvironment)(?:Exception|Error)'
    - 'Could not parse job id from submission'
    - 'Failed to obtain job status'
    - 'distributed\.nanny - WARNING - Restarting worker'
    - 'Not all output files of rule'
    - 'Execution cancelled -- Finishing pending tasks'
    - 'Missing input files for rule'
    - 'No rule to produce \S+ \(if you use input'
    - 'Pipeline execution stopped with the following message'
    - '\w+Error in (?:file \S*|line \d+ of \S*)(?:Snakefile|\.smk)'
    - 'distributed\.(?:scheduler|worker|nanny|client) - (?:ERROR|CRITICAL) - '
    - 'We are sorry, commands in file: \S+ failed'
    - 'RuntimeError: job:? ?[0-9a-f-]{30,} (?:\d+ )?failed (?:for more than )?\d+ times'
    - 'failed, tried \d+ times, giving up|mostly harmless error occurred and Canu (?:stopped|failed)|^canu failed with'
    - 'progress looks :\( because there were failed|(?:CRITICAL|WARNING) - (?:Workflow|suite) stalled|NoEnginesRegistered: '
    - 'The client lost connection to (?:worker|lab) \d|All workers aborted during execution of the parfor'
  title: The workflow engine stopped with an error
  fixes:
    - Read the first error in the engine's own log, such as `.nextflow.log` or `.snakemake/log/`.
    - If it names a task, run that task's command by hand in an interactive job.
  docs:
    - {title: "Snakemake: FAQ", url: "https://snakemake.readthedocs.io/en/stable/project_info/faq.html", when: 'log.has(`WorkflowError|RuleException`)'}
    - {title: "Nextflow: documentation", url: "https://docs.seqera.io/nextflow/", when: 'log.has(`ERROR ~|Pipeline completed`)'}
    - {title: "Parsl: FAQ", url: "https://parsl.readthedocs.io/en/stable/faq.html", when: 'log.has(`parsl\.`)'}
    - {title: "Dask-Jobqueue: debugging", url: "https://jobqueue.dask.org/en/latest/debug.html", when: 'log.has(`distributed\.`)'}
    - title: "Slurm: exit codes"
      url: https://slurm.schedmd.com/job_exit_code.html
      when: '!log.has(`WorkflowError|RuleException|ERROR ~|Pipeline completed|parsl\.|distributed\.`)'
  unless: 'torch\.distributed'
  examples:
    fires: ["WorkflowError:\nAt least one job did not complete successfully."]
    quiet: ['Pipeline completed successfully']

- id: ray-cannot-start
  cause: workflow.engine
  role: wrapper
  confidence: likely
  beats: [file-missing-suspected]
  match:
    - 'Unable to register worker with raylet|Failed to register worker \w+ to Raylet'
    - 'Failed to connect to GCS (?:at|within)|The current node (?:timed out during startup|has not been updated within)'
    - 'Could not find any running Ray instance|Timed out waiting for file \S+ ?node_ip_address'
    - 'validate_socket_filename failed: AF_UNIX path length'
    - 'The raylet (?:exited immediately|died)|LocalRayletDiedError|marked dead because the detector has missed too many heartbeats'
  unless: 'retrying'
  title: Ray's daemons did not start, or lost each other
  explain: By default Ray sizes itself for the whole node, not for the job, and keeps its sockets in a temporary directory.
  fixes:
    - Give it the job's own CPU count with `--num-cpus` or `num_cpus`, and a short local path in `RAY_TMPDIR`.
    - Read `raylet.err` and `gcs_server.out` under `ray/session_latest/logs` in that directory.
  docs: [{title: "Slurm: tasks and CPUs", url: "https://slurm.schedmd.com/cpu_management.html"}]
  examples:
    fires: ["ConnectionError: Could not find any running Ray instance."]
    quiet: ["Started a local Ray instance."]

- id: pipeline-stage-failed
  cause: workflow.engine
  role: symptom
  confidence: likely
  match:
    - 'Pipestance failed\. |pipestance \S+ already exists (?:and is locked|with different)'
    - 'NodeExecutionError: |Workflow did not execute cleanly|could not run node: \w'
    - 'Error running targets::tar_make|Some tasks are recently_done but not satisfied'
    - 'Parallel pool failed to start|Failed to (?:start a parallel pool|initialize the interactive session)'
    - 'SparkException: Job aborted due to stage failure|Error initializing SparkContext|Java gateway process exited before sending'
    - 'ray\.exceptions\.(?:ActorDied|RayActor|WorkerCrashed|NodeDied)Error'
    - 'ERROR in file \S*braker\.pl at line'
  title: The pipeline stopped because one of its steps or workers failed
  explain: The reason is in that step's own log or crash file.
  fixes:
    - Read the log that the message names, and paste its first error here.
    - Tell the pipeline how many cores and how much memory the job has, since many assume the whole node.
  docs: [{title: "Slurm: exit codes", url: "https://slurm.schedmd.com/job_exit_code.html"}]
  examples:
    fires:
      - "RuntimeError: Workflow did not execute cleanly. Check log for details"
      - 'ERROR in file /apps/braker/braker.pl at line 812'
    quiet: ["Pipestance completed successfully!"]
