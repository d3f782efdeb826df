- id: slurm-out-of-memory
  cause: job.oom
  needs: script
  match:
    - 'Detected \S+ oom[-_]kill|oom[-_]kill events?(?:\(s\))? in '
    - 'tasks? \S+: Out Of Memory'
    - 'exceeded (?:job|step) memory limit'
    - 'exceeded (?:virtual )?memory limit \(\w+ ?> ?\w+\)'
    - 'step tasks have been OOM Killed'
    - 'killed by the cgroup out-of-memory handler'
    - '(?-i:(?:^|[ |])OUT_OF_ME\+)'
    - '(?-i:(?:[Ss]tat(?:e|us)(?: is| was)?\W{1,3}|\d[^ |]*[ |](?:.*[ |])?|Failed, |(?:died|ended|ends|failed|fails) with )OUT_OF_MEMORY(?:$|[ |,.''"]))'
    - 'Reason=OutOfMemory'
    - 'exceeded memory limit, being killed'
  unless: '(?-i:CUDA|\bGPU\b|\bHIP\b|cuda[A-Z])|--state'
  record: record.state == "OUT_OF_MEMORY" || record.state == "PENDING" && record.reason == "OutOfMemory"
  title: The job used more memory than it asked for, and was killed
  explain:
    - {when: job.memory > 0, say: 'It asked for {{ amount("memory", job.memory) }} on each node.'}
    - {when: job.memory_per_cpu > 0, say: 'It asked for {{ amount("memory", job.memory_per_cpu) }} for each CPU.'}
    - This is the node's main memory, not a GPU's.
  fixes:
    - >-
      Raise `{{ job.memory_per_cpu > 0 ? "--mem-per-cpu" : "--mem" }}`. `sacct -j {{ job_id }} -o JobID,ReqMem,MaxRSS` shows how far the job got.
    - If it needs more than a node has, spread it over more nodes with fewer tasks on each.
  docs:
    - {title: "Slurm: --mem", url: "https://slurm.schedmd.com/sbatch.html#OPT_mem"}
  examples:
    fires:
      - "slurmstepd: error: Detected 1 oom_kill event in StepId=4211.batch. Some of the step tasks have been OOM Killed."
      - paste: |
          #SBATCH --mem=4G

          srun: error: n7: task 0: Out Of Memory
          srun: error: n7: task 1: Exited with exit code 1
        says: 4G on each node
    quiet:
      - "RuntimeError: CUDA out of memory."

- id: slurm-time-limit
  cause: job.time-limit
  match:
    - '(?-i:DUE TO TIME LIMIT)'
    - 'CANCELLED AT \S+ DUE TO TIME'
    - 'Job \S+ has exceeded its time limit'
    - '(?-i:(?:JobState=|State: |Failed, |Ended, )TIMEOUT\b)'
    - '(?-i:^\d[\d_]*[ |](?:.*[ |])?TIMEOUT[ |](?:.*[ |])?[\d-]+:\d+)'
    - '(?-i:^\d[\d_]*[ |].*\d:\d\d[ |](?:.*[ |])?TIMEOUT\b)'
    - '(?-i:(?:SLURM|[Ss]lurm).*[Ss]tat(?:us|e)(?: is| was)?\W{1,3}TIMEOUT\b)'
    - 'Job killed due hitting max wall clock limit'
    - 'Run time [\d:-]+, TIMEOUT'
    - 'Time limit exhausted for JobId'
    - 'job\.exception.*type=timeout'
    - 'Job not requeued because: timed-out'
  record: record.state == "TIMEOUT"
  title: The job ran out of wall time
  explain:
    - {when: job.time > 0, say: 'It asked for {{ amount("time", job.time) }}.'}
    - when: verdict.partition.max_time > 0
      say: Partition {{ verdict.partition.name }} allows {{ amount("time", verdict.partition.max_time) }}.
  fixes:
    - Raise `--time`, or save checkpoints and go on in a second job.
    - If it should have finished long before, see where its output stops. It may have hung there.
  docs:
    - {title: "Slurm: --time", url: "https://slurm.schedmd.com/sbatch.html#OPT_time"}
  examples:
    fires:
      - "slurmstepd: error: *** JOB 4212 ON n7 CANCELLED AT 2026-05-04T10:00:12 DUE TO TIME LIMIT ***"
    quiet:
      - "slurmstepd: error: *** JOB 4212 ON n7 CANCELLED AT 2026-05-04T10:00:12 DUE TO PREEMPTION ***"

- id: task-exited
  cause: crash.abort
  role: symptom
  let:
    hit: >-
      log.find(`srun: error: \S+: tasks? [\d,-]+: Exited with exit code (?P<code>\d+)`)
  when: hit != nil
  title: The program failed on {{ hit.host }} with exit code {{ hit.groups.code }}; this line does not say why
  explain: srun only passes on the program's exit code. The program's own message comes earlier.
  fixes:
    - Read the first error in the job's output and error files, not the last.
    - Run with `srun --label` to see which task prints each line.
  docs:
    - {title: "Slurm: exit codes", url: "https://slurm.schedmd.com/job_exit_code.html"}
  examples:
    fires:
      - {paste: "srun: error: n7: tasks 0-3: Exited with exit code 2", says: on n7 with exit code 2}
    quiet:
      - "srun: job 4212 has been allocated resources"

- id: slurm-preempted
  cause: job.preempted
  match:
    - 'CANCELLED AT \S+ DUE TO PREEMPTION'
    - '(?-i:DUE TO PREEMPTION)'
    - '(?-i:(?:JobState=|State: |Failed, |^\d[\d_]*[ |](?:.*[ |])?)PREEMPTED\b)'
    - '(?-i:Run time [\d:-]+, PREEMPTED)'
    - '(?:salloc|srun|slurmstepd|slurmctld)\S* .*\bhas been preempted'
    - 'preempted JobId=\d+ has been'
  record: record.state == "PREEMPTED"
  title: The job was stopped to make room for one of higher priority
  explain: Its partition or QOS lends out idle nodes, and takes them back when they are needed.
  fixes:
    - Save checkpoints and add `#SBATCH --requeue`, so that it goes on by itself.
    - Or use a partition or QOS that is not preempted.
  docs: [{title: "Slurm: preemption", url: "https://slurm.schedmd.com/preempt.html"}]
  examples:
    fires: ["slurmstepd: error: *** JOB 4212 ON n7 CANCELLED AT 2026-05-04T10:00:12 DUE TO PREEMPTION ***"]
    quiet: ["PreemptMode=REQUEUE"]

- id: slurm-requeued
  cause: job.preempted
  confidence: likely
  match: 'DUE TO JOB REQUEUE'
  title: The job was stopped and put back in the queue
  explain: That follows preemption, a node's failure or `scontrol requeue`. The script starts again from its first line.
  fixes:
    - See each attempt with `sacct -D -j {{ job_id }} -o JobID,State,Start,End,NodeList`.
    - Resume from checkpoints and add `--open-mode=append`, or forbid restarts with `--no-requeue`.
  docs: &states
    - {title: "Slurm: job states", url: "https://slurm.schedmd.com/job_state_codes.html"}
  examples:
    fires: ["slurmstepd: error: *** JOB 4212 ON n7 CANCELLED AT 2026-05-04T10:00:12 DUE TO JOB REQUEUE ***"]
    quiet: ["Requeue=1 Restarts=0"]

- id: job-preempted
  cause: job.preempted
  confidence: likely
  doubt: '!common.trouble && !(hit.line matches "WARN|ERROR")'
  match:
    - '\b(?:job|task|worker|instance)(?: \S*\d\S*)? (?:is|was|got|has been|is being) pre-?empted'
    - '(?:killed|terminated|cancell?ed|requeued|evicted) (?:due to|because of|by) pre-?emption'
    - '\bpre-?empted by (?:a higher|job \d)'
    - 'Spot (?:instance )?(?:interruption|termination) notice'
    - 'Host EC2 \(instance \S+\) terminated'
    - '\bpre-?empted by higher'
  unless: '\b(?:if|when|whether|unless|once)\b|node failure|KV cache'
  title: The job was most likely preempted
  explain: It ran on resources that can be taken back, and a job with a higher priority needed them.
  fixes:
    - Save checkpoints and resume from them, since a requeued job starts from its first line.
    - Or use a partition or QOS that is not preempted.
  docs: [{title: "Slurm: preemption", url: "https://slurm.schedmd.com/preempt.html"}]
  examples:
    fires: ["WARNING: task 12 was preempted and will be retried"]
    quiet: ["What happens if a job is preempted?"]

# A cancelled STEP alone is what srun does after any task fails, so only the JOB counts here.
- id: slurm-cancelled
  cause: job.cancelled
  role: wrapper
  match:
    - 'JOB \S+ (?:ON \S+ )?CANCELLED AT \S+(?: ?\*|$| DUE to SIGNAL)'
    - '(?-i:CANCELLED by \d+)'
    - '(?-i:(?:JobState=|State: )CANCELLED)'
    - '(?-i:^\d[\d_]* .*CANCELLED\+)'
    - '(?-i:Run time [\d:-]+, CANCELLED)'
  record: record.state startsWith "CANCELLED"
  when: hit.line contains "AT" || common.asks || common.complains
  title: The job was cancelled
  explain: Slurm names no limit, so most likely you, staff or a workflow tool ran `scancel`.
  fixes:
    - See who with `sacct -X -j {{ job_id }} -o State%30`, and turn the number into a name with `id -un NUMBER`.
    - If it was 0, ask staff why. If it was you, look in the log of the tool that submitted it.
  docs: *states
  examples:
    fires: ["slurmstepd: error: *** JOB 4212 ON n7 CANCELLED AT 2026-05-04T10:00:12 ***"]
    quiet: ["JobState=CANCELLED Reason=None"]

- id: slurm-step-cancelled
  cause: job.cancelled
  role: symptom
  confidence: likely
  match:
    - 'STEP [\w.+]+ (?:ON \S+ )?CANCELLED AT \S+(?: ?\*|$| DUE to SIGNAL)'
    - 'Job allocation \d+ has been revoked'
    - 'srun: Force Terminated job \d'
    - 'job\.exception.*type=cancel'
  when: >-
    (hit.line contains "CANCELLED" || common.asks || common.complains) &&
    !log.has(`(?i)Relinquishing|Exited with exit code|tasks? [\d,-]+: |MPI_Abort|Traceback|fatal|signal \d`)
  title: The job or its step was stopped from outside; this line does not say by whom
  explain: Most likely someone ran `scancel` or pressed Ctrl-C. srun also cancels a step when one of its tasks fails.
  fixes:
    - See the state, and who cancelled it, with `sacct -j {{ job_id }} -o JobID,State%30,ExitCode`.
    - If that says FAILED, read the first error above this line.
  docs: *states
  examples:
    fires: ["slurmstepd: error: *** STEP 4212.0 ON n7 CANCELLED AT 2026-05-04T10:00:12 ***"]
    quiet: ["salloc: Relinquishing job allocation 4212\nsalloc: Job allocation 4212 has been revoked."]

# srun prints this for the remaining tasks, so the failed task's own error outranks it.
- id: slurm-step-task-failure
  cause: crash.abort
  role: symptom
  confidence: likely
  match: 'CANCELLED AT \S+ DUE TO TASK FAILURE'
  when: '!log.has(`tasks? [\d,-]+: Exited with exit code`)'
  title: One task failed, so Slurm stopped the others; this line does not say why
  explain: The failed task's own message comes earlier in the output.
  fixes:
    - Read the first error in the job's output and error files, not the last.
    - Run with `srun --label` to see which task prints each line.
  docs: [{title: "Slurm: srun", url: "https://slurm.schedmd.com/srun.html#OPT_kill-on-bad-exit"}]
  examples:
    fires: ["[2027-01-08T14:12:28.083] error: *** STEP 11.0 ON n1 CANCELLED AT 2027-01-08T14:12:28 DUE TO TASK FAILURE ***"]
    quiet: ["[2027-01-08T14:12:28.083] error: *** STEP 11.0 ON n1 CANCELLED AT 2027-01-08T14:12:28 DUE TO TIME LIMIT ***"]

# The job continues with /tmp, so any real error outranks this.
- id: slurm-tmpdir-unusable
  cause: script.output-path
  role: wrapper
  confidence: likely
  match: 'error: (?:Unable to create TMPDIR \[|TMPDIR \[[^\]]*\] is not )'
  unless: 'Read-only file system|Input/output error'
  title: The job cannot use the directory in `TMPDIR`, so Slurm set it to `/tmp`
  explain: The job continues. Most likely it inherited `TMPDIR` from the shell that submitted it, and the path is not writable on the node.
  fixes:
    - Run `unset TMPDIR` before you submit, or set it in the script to a directory that the node can write.
    - If you did not set it, give staff the job id, since the node's local disk may be faulty.
  docs: [{title: "Slurm: --export", url: "https://slurm.schedmd.com/sbatch.html#OPT_export"}]
  examples:
    fires:
      - "slurmstepd: error: Unable to create TMPDIR [/local/ada]: Permission denied\nslurmstepd: error: Setting TMPDIR to /tmp"
      - "[2027-01-08T14:12:28.083] error: Unable to create TMPDIR [/local/ada]: Permission denied"
      - "[2027-01-08T14:12:28.083] error: Unable to create TMPDIR [/local/ada/tmp]: No such file or directory"
    quiet: ["export TMPDIR=/local/ada"]

- id: slurm-output-unopenable
  cause: script.output-path
  match:
    - 'Could not open std(?:out|err) file:? ?(?P<path>/[^\s:]+)?'
    - '(?:slurmstepd\S*|\]) error: (?:\S+ )?IO setup failed'
    - 'Slurmd could not connect IO'
    - '(?-i:RaisedSignal:53\b|ExitCode[=:] ?0:53\b)'
    - '(?-i:(?:FAILED|CANCELLED)[ |](?:.*[ |=])?0:53\b)'
    - 'Real-time.signal.19\b'
    - '(?:slurmstepd\S*|\]) error: Unable to open file \S+ for output'
  record: record.state != "PENDING" && record.exit_code == 0 && record.signal == 53
  title: Slurm most likely could not open the job's output file
  explain: The script never began, so there is no log. The directory is missing, not writable, or over quota.
  fixes:
    - Create the directories of `--output` and `--error` before you submit. A `mkdir` in the script comes too late.
    - Check that compute nodes can write there, and that the path has no `~` or variable.
  docs: [{title: "Slurm: --output", url: "https://slurm.schedmd.com/sbatch.html#OPT_output"}]
  examples:
    fires:
      - "slurmstepd: error: Could not open stdout file /work/ada/logs/41.out: No such file or directory"
      - "4212 fit batch geo 1 FAILED 0:53"
    quiet: ["StdOut=/work/ada/logs/41.out"]

- id: slurm-workdir-missing
  cause: script.output-path
  match: ['couldn.t chdir to .(?P<path>[^\s'']+)', 'sbatch: error: getcwd failed']
  title: The job's working directory cannot be entered
  explain: It is gone, or is on a disk that compute nodes do not share. Slurm then uses `/tmp`, where relative paths fail.
  fixes:
    - Submit from a directory on a shared file system, or name one with `--chdir`.
    - If it is shared and only some nodes fail, tell staff, since a mount may be missing.
  docs: [{title: "Slurm: --chdir", url: "https://slurm.schedmd.com/sbatch.html#OPT_chdir"}]
  examples:
    fires: ["slurmstepd: error: couldn't chdir to `/local/ada': No such file or directory: going to /tmp instead"]
    quiet: ["WorkDir=/work/ada"]
