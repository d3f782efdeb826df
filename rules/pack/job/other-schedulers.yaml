# How jobs end under PBS, Moab, Grid Engine, LSF and HTCondor.

- id: lsf-terminated
  cause: "{{ row.cause }}"
  match: '(?-i:\b(?P<reason>TERM_(?:MEMLIMIT|SWAP|RUNLIMIT|CPULIMIT|DEADLINE|WINDOW|PREEMPT|REQUEUE_\w+|LOAD|RC|CWD_NOTEXIST|PROCESSLIMIT|THREADLIMIT|ZOMBIE|REMOVE_HUNG_JOB|PRE_EXEC_FAIL|CSM_ALLOC|ORPHAN_SYSTEM))\b)'
  let: &reason
    row: tables.lsf_termination.row(hit.groups.reason)
  when: row != nil
  title: LSF ended the job because {{ row.meaning }}
  fixes: ["{{ row.fix }}"]
  docs: &lsf
    - {title: "LSF: termination reasons", url: "https://www.ibm.com/docs/SSWRJV_10.1.0/lsf_admin/termination_reasons_lsf.html"}
  examples:
    fires: [{paste: "TERM_MEMLIMIT: job killed after reaching LSF memory usage limit.", says: memory limit}]
    quiet: ["TERM_PROGRAM=vscode"]

# People kill jobs that have already gone wrong, so an error in the output outranks this.
- id: lsf-killed-by-hand
  cause: job.cancelled
  role: wrapper
  match: '\b(?P<reason>TERM_(?:FORCE_)?(?:OWNER|ADMIN)|TERM_BUCKET_KILL)\b'
  let: *reason
  title: LSF ended the job because {{ row.meaning }}
  fixes: ["{{ row.fix }}"]
  docs: *lsf
  examples:
    fires: ["TERM_OWNER: job killed by owner."]
    quiet: ["Successfully completed."]

- id: pbs-time-limit
  cause: job.time-limit
  match:
    - 'job killed: (?:walltime|cput) .*exceeded'
    - 'job exceeded (?:its )?(?:wallclock|walltime) limit'
    - 'Job exceeded resource (?:walltime|cput)'
    - 'Exit_status ?= ?-29\b'
  title: The job ran out of time, and PBS ended it
  fixes:
    - Raise `-l walltime=HH:MM:SS` (or `cput`, if that is named), or save checkpoints and go on in a second job.
    - If it should have finished long before, see where its output stops. It may have hung there.
  docs: &pbs
    - {title: "OpenPBS: resources", url: "https://github.com/openpbs/openpbs/blob/master/doc/man1/pbs_resources.7B"}
  examples:
    fires: ["=>> PBS: job killed: walltime 3630 exceeded limit 3600"]
    quiet: ["resources_used.walltime = 00:41:00"]

- id: pbs-memory-limit
  cause: job.oom
  match:
    - 'job killed: (?:p?v?mem|swap) .*exceeded'
    - 'Job exceeded resource v?mem'
    - 'Cgroup mem(?:ory|sw)? limit exceeded'
    - 'job \S+ exceeded (?:MEM|SWAP) usage (?:hard|soft) limit'
    - 'has exceeded memory allocation on node'
  title: The job used more memory than it asked for, and PBS ended it
  fixes:
    - Raise the `mem` (or `vmem`) in its `-l` request. `resources_used` in `qstat -fx {{ job_id }}` shows how far it got.
  docs: *pbs
  examples:
    fires: ["=>> PBS: job killed: mem 9120412kb exceeded limit 8388608kb"]
    quiet: ["resources_used.mem = 9120412kb"]

- id: pbs-cpu-limit
  cause: script.resources
  match: ['job killed: ncpus .*exceeded limit', 'Job exceeded resource ncpus']
  title: The job used more cores than it asked for, and PBS ended it
  explain: Many programs start a thread for every core of the node.
  fixes:
    - Set `OMP_NUM_THREADS` and the program's own thread option to match `ncpus`, or ask for more.
  docs: *pbs
  examples:
    fires: ["=>> PBS: job killed: ncpus 15.7 exceeded limit 4 (sum)"]
    quiet: ["resources_used.ncpus = 4"]

- id: pbs-job-deleted
  cause: job.cancelled
  role: wrapper
  match: 'Job (?:to be )?deleted at request of (?P<who>[\w.@-]+)'
  title: The job was deleted at the request of {{ hit.groups.who }}
  fixes:
    - If that is you, look in the log of the tool that submitted it. Otherwise ask staff why.
  docs: [{title: "OpenPBS: qdel", url: "https://github.com/openpbs/openpbs/blob/master/doc/man1/qdel.1B"}]
  examples:
    fires: ["Job deleted at request of ada@login1"]
    quiet: ["Job Queued at request of ada@login1"]

- id: pbs-dependency-failed
  cause: pending.dependency
  match: 'Job deleted as result of dependency on job'
  title: The job was deleted because one that it depends on did not end as required
  fixes:
    - Read that job's error file, fix it, and submit both again. Use `afterany` if this one should run regardless.
  docs: &qsub
    - {title: "OpenPBS: qsub", url: "https://github.com/openpbs/openpbs/blob/master/doc/man1/qsub.1B"}
  examples:
    fires: ["Job deleted as result of dependency on job 41.head1"]
    quiet: ["Dependency on job 41.head1 released."]

- id: pbs-output-undelivered
  cause: script.output-path
  confidence: likely
  match: ['Post job file processing error', 'Unable to copy file \S*spool', 'Unable to open standard output/error']
  title: PBS could not deliver the job's output files
  fixes:
    - Check that the directories of `-o` and `-e` exist, are writable and are within quota.
    - Ask staff for this job's output, which may be in the node's `undelivered` directory.
  docs: *qsub
  examples:
    fires: ["Post job file processing error; job 41.head1 on host n7"]
    quiet: ["Output_Path = login1:/work/ada/fit.o41"]

- id: sge-directory-unusable
  cause: script.output-path
  match: ['error: can.t chdir to', 'can.t open output file "', 'failed (?:changing into working directory|opening input/output file)', 'can.t stat\(\) .* as std(?:out|err)_path']
  title: Grid Engine could not open the job's working directory or output file
  fixes:
    - Create the directories of `-o`, `-e` and `-wd` before you submit, on a file system that the nodes share. `/tmp` is not shared.
    - Then clear the error with `qmod -cj {{ job_id }}`.
  docs: &sge
    - {title: "Grid Engine: qsub", url: "https://gridscheduler.sourceforge.net/htmlman/htmlman1/qsub.html"}
  examples:
    fires: ["error reason 1: 05/04/2026 10:00:12 [1001:411]: error: can't chdir to /local/ada: No such file or directory"]
    quiet: ["cwd: /work/ada"]

- id: sge-limit-enforced
  cause: '{{ memory ? "job.oom" : "job.time-limit" }}'
  match: ['qmaster enforced h_rt', 'exceeded hard wallclock time', 'exceeds job (?:master )?hard limit "?h_\w+', 'execd enforced h_\w+ limit']
  let:
    both: hit.line contains "qmaster enforced"
    memory: '!both && hit.line matches "h_vmem|h_rss|h_data"'
  title:
    - {when: both, say: "Grid Engine ended the job at a limit, most likely its wall time"}
    - >-
        The job ran out of {{ memory ? "memory" : "time" }}, and Grid Engine ended it
  fixes:
    - Compare `ru_wallclock` and `maxvmem` in `qacct -j {{ job_id }}` with the request, and raise `-l h_rt` or `-l h_vmem`.
  docs: *sge
  examples:
    fires: ["failed 37 : qmaster enforced h_rt, h_cpu, or h_vmem limit"]
    quiet: ["hard resource_list: h_rt=3600,h_vmem=4G"]

- id: condor-memory-limit
  cause: job.oom
  match: ['gone over (?:cgroup )?memory limit of', 'memory usage exceeded request_memory', 'Job has encountered an out-of-memory event']
  title: The job used more memory than it asked for, and HTCondor stopped it
  fixes:
    - Raise `request_memory`, or run `condor_qedit {{ job_id }} RequestMemory MB` and then `condor_release {{ job_id }}`.
  docs: &condor
    - {title: "HTCondor: managing a job", url: "https://htcondor.readthedocs.io/en/latest/users-manual/managing-a-job.html"}
  examples:
    fires: ["Error from slot1@n7: Job has gone over cgroup memory limit of 2048 megabytes."]
    quiet: ["request_memory = 2048"]

- id: condor-time-limit
  cause: job.time-limit
  match: ['exceeded allowed (?:job|execute) duration', 'SYSTEM_PERIODIC_REMOVE due to wall time exceeded']
  title: The job ran for longer than HTCondor allows it
  fixes:
    - Ask for a longer run time as your site documents, split the work, or save checkpoints.
  docs: *condor
  examples:
    fires: ["The job exceeded allowed execute duration of 20:00:00"]
    quiet: ["allowed_execute_duration = 72000"]

- id: condor-evicted
  cause: job.preempted
  role: wrapper
  match: '\) \S+ \S+ Job was evicted\.'
  when: common.trouble && !log.has(`Job was (?:held|aborted)`)
  title: The job was evicted from its machine
  fixes:
    - HTCondor starts it again by itself. Keep jobs short or save checkpoints, so that little work is lost.
  docs: *condor
  examples:
    fires: ["Why did it restart?\n004 (41.000.000) 2026-05-04 10:00:12 Job was evicted."]
    quiet: ["005 (41.000.000) 2026-05-04 10:00:12 Job terminated."]

- id: time-limit-reached
  cause: job.time-limit
  confidence: likely
  doubt: '!common.trouble'
  match:
    - '\bjob\b.{0,40}(?:exceeded|reached|hit) (?:its |the )?(?:maximum |requested )?(?:wall.?(?:clock|time)|run.?time|time) limit'
    - '(?:killed|cancell?ed|terminated) due to (?:the )?(?:wall.?time|time.?limit)'
    - '\b(?:due to|because of|owing to|exceeded|exceeding|ran out of) (?:the |its |a )?(?:max\w* |requested |allowed )?wall[ -]?(?:clock|time)\b'
    - '\b(?:wall[ -]?(?:clock|time)|run[ -]?time)(?: time)? (?:limit )?(?:was |has been )?(?:exceeded|expired)'
    - '\bjob\b.{0,30}\btime limit (?:was |has been )?(?:exceeded|reached)'
    - '(?-i:\b[Jj]ob\b.*\b(?:state|status)(?: is| was)?\W{1,3}TIMEOUT\b)'
    - 'timed-out and not checkpointable'
    - 'this job is timed-out'
    - '(?-i:JobState=DEADLINE)'
    - 'RemoteWallClockTime ?>.*evaluated to TRUE'
    - '\bjob exceeded Max(?:Runtime|WallTime)'
    - 'exceeded running time limit'
    - '\bjob\b.{0,30}Maximum execution time exceeded'
    - '(?-i:\b[Jj]obs?\b.{0,20}\b(?:died|dies|ended|ends|failed|fails) with TIMEOUT\b)'
    - 'ELAPSE LIMIT EXCEEDED'
    - '\bjob\b.{0,30}exceeded (?:its |the )?maximum allowed (?:run|wall).?time'
  unless:
    - '\b(?:if|when|before|whether|will|would|never|but|last|are)\b|\bnot (?:been |yet )?(?:exceed|reach|hit|kill|due)\w*\b'
    - 'exceeded for (?:queue|partition)'
  record: record.state == "DEADLINE"
  title: The job ran into a time limit
  fixes:
    - Ask for more time, or save checkpoints and go on in a second job.
  docs: [{title: "Slurm: --time", url: "https://slurm.schedmd.com/sbatch.html#OPT_time"}]
  examples:
    fires: ["ERROR: job 41 exceeded its walltime limit"]
    quiet: ["Save a checkpoint before the job has reached its time limit."]

- id: job-removed
  cause: job.cancelled
  role: symptom
  confidence: likely
  match:
    - 'via condor_rm \(by user'
    - 'Job was aborted by the user'
    - '(?-i:\b[Jj]ob\b.*\b(?:state|status)(?: is| was)?\W{1,3}CANCELLED\b)'
    - '\bJob \d+ \S+ was killed by \w+@'
  when: common.asks || common.complains
  title: The job was cancelled
  explain: You, staff or a tool acting for you removed it. Workflow engines do so when they stop.
  fixes:
    - See who did it with `sacct -j {{ job_id }} -o State%30`, or your scheduler's history.
    - If it was not you or your tool, ask staff.
  docs: [{title: "Slurm: the schedulers' commands side by side", url: "https://slurm.schedmd.com/rosetta.html"}]
  examples:
    fires: ["Why?\nJob was aborted.\nvia condor_rm (by user ada)"]
    quiet: ["via condor_rm (by user ada)"]
