# Why LSF ended a job.
- code: TERM_MEMLIMIT
  words: [TERM_SWAP]
  cause: job.oom
  meaning: it reached its memory limit
  fix: Raise both `-M` and `-R "rusage[mem=...]"`. The report's `Max Memory` shows how far it got.
- code: TERM_RUNLIMIT
  cause: job.time-limit
  meaning: it ran out of wall time
  fix: Raise `-W HH:MM`, use a longer queue, or save checkpoints and go on in a second job.
- code: TERM_CPULIMIT
  cause: job.time-limit
  meaning: it used up its CPU time
  fix: Raise `-c`, or use a queue with a higher limit. The time of all threads is added up.
- code: TERM_DEADLINE
  words: [TERM_WINDOW]
  cause: job.time-limit
  meaning: its deadline passed or its queue's window closed
  fix: Check `-t`, and the run window in `bqueues -l QUEUE`.
- code: TERM_OWNER
  words: [TERM_FORCE_OWNER, TERM_BUCKET_KILL]
  cause: job.cancelled
  meaning: "`bkill` was run on it"
  fix: If that was not you, look in the log of the tool that submitted it. Such tools kill their other jobs when one fails.
- code: TERM_ADMIN
  words: [TERM_FORCE_ADMIN]
  cause: job.cancelled
  meaning: an administrator killed it
  fix: Ask staff why before you submit it again.
- code: TERM_PREEMPT
  words: [TERM_REQUEUE_ADMIN, TERM_REQUEUE_OWNER, TERM_LOAD, TERM_RC, TERM_REQUEUE_RC]
  cause: job.preempted
  meaning: it was preempted or requeued
  fix: Save checkpoints and submit with `-r`, or use a queue that is not preempted.
- code: TERM_CWD_NOTEXIST
  cause: script.output-path
  meaning: its working directory cannot be reached on the node
  fix: Submit from a directory on a shared file system, or name one with `-cwd`.
- code: TERM_PROCESSLIMIT
  words: [TERM_THREADLIMIT]
  cause: limit.processes
  meaning: it started too many processes or threads
  fix: Limit the program's workers and set `OMP_NUM_THREADS`. `bqueues -l QUEUE` shows the limit.
- code: TERM_ZOMBIE
  words: [TERM_REMOVE_HUNG_JOB, TERM_PRE_EXEC_FAIL, TERM_CSM_ALLOC]
  cause: node.failure
  meaning: its node stopped answering or could not be made ready
  fix: Submit it again, and give staff the job id.
- code: TERM_ORPHAN_SYSTEM
  cause: pending.dependency
  meaning: its dependency can never be met
  fix: Fix the job that it waited for, and submit both again.
