# Rejections by PBS, Torque, Grid Engine, LSF and HTCondor.

- id: pbs-queue-refused
  cause: submit.partition
  confidence: likely
  match:
    - 'qsub: .*(?:Unknown queue|Queue is not enabled|No default queue specified|Access to queue is denied|cannot locate queue)'
    - 'No default queue specified|Access to queue is denied'
    - 'qsub: .*Unauthorized Request'
  title: PBS has no such queue, or it is closed to you
  fixes:
    - Choose an enabled one from `qstat -Q`, and pass it as `-q NAME`. Some take jobs only through a routing queue.
    - If you should have access, ask staff to check your groups and project.
  docs: &pbs
    - {title: "OpenPBS: qsub", url: "https://github.com/openpbs/openpbs/blob/master/doc/man1/qsub.1B"}
  examples:
    fires: ["qsub: Unknown queue"]
    quiet: ["4120.server"]

- id: pbs-no-feasible-nodes
  cause: submit.unsatisfiable
  confidence: likely
  beats: [pbs-over-limit]
  match: ['cannot locate feasible nodes', 'Can Never Run: ']
  title: No set of nodes matches what the job asks of PBS
  explain: Most likely it wants more cores, memory or GPUs than a node has, or a property that none has.
  fixes:
    - Compare the `-l` request with `pbsnodes -a`, and take out one part at a time.
  docs: *pbs
  examples:
    fires: ["comment = Can Never Run: Insufficient amount of resource: ncpus (R: 96 A: 64 T: 64)"]
    quiet: ["comment = Job run at Mon May 04 at 10:00 on (n7:ncpus=4)"]

- id: pbs-over-limit
  cause: submit.limit
  confidence: likely
  match:
    - 'Job violates queue and/or server resource limits'
    - 'Job exceeds queue(?: and/or server)? resource limits'
    - 'Job rejected by all possible destinations'
    - 'qsub: .*(?:would exceed (?:queue|complex|server)|Maximum number of jobs already in queue|Array job exceeds|exceeds allowable)'
    - 'Maximum number of jobs already in queue'
    - 'would exceed (?:queue|complex|server)\b.{0,30}\blimit'
  title: The job is outside the queue's limits
  fixes:
    - Compare its wall time, cores and memory with `resources_max` and `resources_min` in `qstat -Qf QUEUE`.
    - If the limit is on queued jobs, submit fewer at once.
  docs: *pbs
  examples:
    fires: ["qsub: Job violates queue and/or server resource limits"]
    quiet: ["resources_max.walltime = 24:00:00"]

- id: pbs-resource-malformed
  cause: submit.option
  confidence: likely
  match:
    - 'qsub: .*(?:Unknown resource|Illegal attribute or resource value|directive error|illegal -\w value|Undefined attribute)'
    - 'cannot be used with .?select.? or .?place'
    - 'qsub: .*(?:Resource invalid in .select.|cannot send environment with the job)'
    - 'node\(s\) specification error'
    - 'qsub: .*(?:Bad time specification|Duplicate entry in list|Mutually exclusive values|Illegal value for|illegally formed|name is too long)'
    - 'Illegal attribute or resource value'
    - 'Error allocating memory for add_verify_resources'
  title: PBS cannot read one of the job's options
  explain: PBS Pro and Torque spell requests differently, and sites add names of their own.
  fixes:
    - On PBS Pro write `-l select=1:ncpus=4:mem=8gb`; on Torque, `-l nodes=1:ppn=4,mem=8gb`. Do not mix the two.
    - Check for stray spaces and unfilled variables in the `#PBS` lines.
  docs: *pbs
  examples:
    fires:
      - "qsub: Unknown resource Resource_List.ppn"
      - 'Error allocating memory for add_verify_resources'
    quiet: ["Resource_List.ncpus = 4"]

- id: pbs-user-not-accepted
  cause: scheduler.auth
  confidence: likely
  blames: nothing
  match: ['Bad [UG]ID for job execution', 'pbs_iff: .*(?:error|cannot|Invalid credential)', 'Access from host not allowed, or unknown host']
  title: The PBS server does not accept you from this host
  fixes:
    - Submit as your ordinary user from a login node. Many sites take no jobs from compute nodes or from root.
    - If that is what you did, staff must check your account and the list of submit hosts.
  docs: *pbs
  examples:
    fires: ["qsub: Bad UID for job execution"]
    quiet: ["euser = ada"]

- id: sge-no-suitable-queue
  cause: submit.unsatisfiable
  confidence: likely
  match: ['(?:error|verification|Unable to run job): no suitable queues', 'job is not allowed to run in any queue']
  title: No Grid Engine queue can run the job as it stands
  fixes:
    - Run `qsub -w v SCRIPT` to see why each queue declines.
    - Lower the time, slots or memory. Memory requests usually count for each slot.
  docs: &sge
    - {title: "Grid Engine: qsub", url: "https://gridscheduler.sourceforge.net/htmlman/htmlman1/qsub.html"}
  examples:
    fires: ["Unable to run job: error: no suitable queues."]
    quiet: ["verification: found suitable queue(s)"]

- id: sge-resource-unknown
  cause: submit.option
  confidence: likely
  match:
    - 'Unable to run job: .*(?:unknown resource|attribute .* is not a|not a valid object name)'
    - 'requested parallel environment .*does not exist'
    - 'Unable to read script file because of error: .*(?:invalid option|option must have|Unknown option)'
    - 'error: unknown resource "|Wrong resource list format'
    - 'Numerical value invalid!'
  title: Grid Engine does not know a resource or option that the job names
  explain: Each site names its own resources and parallel environments.
  fixes:
    - Choose `-l` names from `qconf -sc`, and the `-pe` name from `qconf -spl`.
  docs: *sge
  examples:
    fires: ['Unable to run job: job rejected: the requested parallel environment "smp" does not exist.']
    quiet: ['Your job 41 ("fit") has been submitted']

- id: queue-unknown
  cause: submit.partition
  confidence: likely
  match:
    - 'job requests unknown queue'
    - 'No such queue\. Job not submitted'
    - 'User cannot use the queue'
    - 'Queue (?:has been closed|only accepts interactive jobs|does not accept interactive jobs)\. Job not'
  title: The queue does not exist, or does not take this job from you
  fixes:
    - Choose one from `bqueues -u $USER` (LSF) or `qconf -sql` (Grid Engine), and pass it as `-q NAME`.
  docs:
    - {when: hit.line contains "unknown queue", title: "Grid Engine: qsub", url: "https://gridscheduler.sourceforge.net/htmlman/htmlman1/qsub.html"}
    - {when: '!(hit.line contains "unknown queue")', title: "LSF: introduction", url: "https://www.ibm.com/docs/en/spectrum-lsf/10.1.0?topic=overview-lsf-introduction"}
  examples:
    fires: ["fast: No such queue. Job not submitted."]
    quiet: ["Job <41> is submitted to queue <fast>."]

- id: sge-project-refused
  cause: submit.account
  confidence: likely
  match: ['job rejected: .*(?:no access to project|no project assigned|project .*does not exist)', 'Unable to run job: .*project .*does not exist']
  title: Grid Engine wants a project that you belong to
  fixes:
    - Pass one of `qconf -sprjl` as `-P NAME`. Only staff can add you to a project.
  docs: *sge
  examples:
    fires: ['Unable to run job: job rejected: no access to project "geo" for user "ada".']
    quiet: ["project: geo"]

- id: sge-too-many-jobs
  cause: submit.limit
  confidence: likely
  match: ['jobs are allowed per (?:user|cluster)', 'You tried to submit a job with more than \d+ tasks']
  title: You have more jobs or tasks than Grid Engine allows
  fixes:
    - Submit fewer at once, or give each task more work. `qconf -sconf | grep max_` shows the limits.
  docs: *sge
  examples:
    fires: ["Unable to run job: job rejected: only 500 jobs are allowed per user (current job count: 500)"]
    quiet: [How many jobs are allowed?]

- id: lsf-over-limit
  cause: submit.limit
  confidence: likely
  match:
    - 'Cannot exceed queue.s hard limit'
    - 'Too (?:many|few) (?:processors|tasks) requested\. Job not'
    - 'Job array index too large'
    - 'Pending job threshold reached'
    - 'outside the range set by RESRSV_LIMIT'
  title: The job is outside a limit of LSF or its queue
  fixes:
    - Compare `-W`, `-n` and `-M` with `bqueues -l QUEUE`, and ask for less or use another queue.
    - For arrays and numbers of jobs, see `bparams -a`.
  docs: &lsf
    - {title: "LSF: resource requirements", url: "https://www.ibm.com/docs/en/spectrum-lsf/10.1.0?topic=requirements-resource-requirement-strings"}
  examples:
    fires: ["RUNLIMIT: Cannot exceed queue's hard limit(s). Job not submitted."]
    quiet: ["RUNLIMIT 720.0 min"]

- id: lsf-request-malformed
  cause: submit.option
  confidence: likely
  match:
    - 'Bad resource requirement syntax'
    - '(?:Bad (?:argument|job name|time spec|host name|\w+LIMIT)|Error near|Error with|Illegal \w+).*Job not submitted'
  title: LSF cannot read one of the job's options
  fixes:
    - Quote each requirement, as in `-R "rusage[mem=4000] span[hosts=1]"`, and check its names against `lsinfo`.
    - Give times as `-W HH:MM`, without seconds.
  docs: *lsf
  examples:
    fires: ["Bad resource requirement syntax. Job not submitted."]
    quiet: ["Requested Resources <rusage[mem=4000]>"]

- id: lsf-dependency-invalid
  cause: submit.policy
  role: wrapper
  match: '(?:No matching job found|Dependency condition invalid or never satisfied)\. Job not submitted'
  title: The job depends on one that LSF cannot find
  fixes:
    - Check the names or ids in `-w` with `bjobs -a`. LSF forgets finished jobs after a while.
  docs: *lsf
  examples:
    fires: ["align: No matching job found. Job not submitted."]
    quiet: [No unfinished job found]

- id: condor-submit-file-malformed
  cause: submit.option
  confidence: likely
  match: ['ERROR: on Line \d+ of submit file', 'Failed to parse command file', 'No .executable. parameter was provided']
  title: HTCondor cannot read the submit file
  fixes:
    - Check that each line reads `name = value`, that `executable` is set, and that `queue` comes last.
    - Give `condor_submit` the submit file, not the shell script.
  docs: [{title: "HTCondor: managing a job", url: "https://htcondor.readthedocs.io/en/latest/users-manual/managing-a-job.html"}]
  examples:
    fires: ["ERROR: Failed to parse command file (line 4)."]
    quiet: ["1 job(s) submitted to cluster 41."]
