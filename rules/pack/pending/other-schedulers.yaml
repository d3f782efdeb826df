# Why a job waits under PBS, Moab, Grid Engine, LSF and HTCondor.

- id: pbs-waiting-its-turn
  cause: pending.queue
  role: symptom
  match:
    - 'Not Running: (?:Insufficient amount of|Not enough (?:free|of the right)|No available resources|Job would conflict with (?:reservation or top|starving))'
    - 'Estimated Rsv based start in'
    - 'idle procs do not meet requirements'
    - 'Not Running: (?:Draining system|Insufficient|Placement set)'
  when: &asked >-
    question.has(`(?i)\b(?:just sits?|sitting|forever|been (?:waiting|pending|queued)|(?:still|stays?|remains?) (?:pending|queued|waiting))\b`) ||
    common.asks || common.complains
  title: The job is waiting for resources to come free
  explain: Any estimate of its start moves as other jobs arrive or end early.
  fixes:
    - See the scheduler's view with `qstat -f {{ job_id }}`, or `checkjob {{ job_id }}` under Moab.
    - Less wall time, fewer cores or less memory let it start sooner.
  docs: &pbs
    - {title: "OpenPBS: qstat", url: "https://github.com/openpbs/openpbs/blob/master/doc/man1/qstat.1B"}
  examples:
    fires: ["Why queued?\ncomment = Not Running: Insufficient amount of resource: ncpus"]
    quiet: ["comment = Not Running: Insufficient amount of resource: ncpus"]

- id: pbs-waiting-on-limit
  cause: pending.limit
  confidence: likely
  match:
    - 'Not Running: .*(?:limit reached|has reached .*limit|would exceed)'
    - 'violates active (?:HARD|SOFT) MAX\w+ limit'
    - 'violates (?:idle|system|global) (?:HARD|SOFT) MAX\w+ limit'
    - '(?:BLOCK MSG|BlockReason):.*(?:limit|IdlePolicy|ActivePolicy)'
    - '(?:dropped|cannot run) because it exceeds limit'
    - 'job dropped because of user limitations'
  let: {asked: *asked}
  when: hit.line contains "violates" || asked
  title: The job is waiting under a limit on what may run at once
  fixes:
    - It starts as your or your group's other jobs end. `qstat -Qf QUEUE` shows the limits.
  docs: *pbs
  examples:
    fires: ["Why queued?\ncomment = Not Running: Queue workq per-user job limit reached"]
    quiet: ["max_run = [u:PBS_GENERIC=10]"]

- id: pbs-waiting-for-downtime
  cause: pending.unavailable
  confidence: likely
  match:
    - 'would cross dedicated time boundary'
    - 'Not Running: (?:Queue not started|Dedicated time conflict)'
    - 'dropped because it is (?:disabled|temporarily not available)'
    - 'The queue is inactivated by'
  when: *asked
  title: The queue is stopped, or the job would run into planned downtime
  fixes:
    - Leave it queued, or shorten it with `qalter -l walltime=HH:MM:SS {{ job_id }}` so that it ends before the downtime.
  docs: *pbs
  examples:
    fires: ["Why queued?\ncomment = Not Running: Job would cross dedicated time boundary"]
    quiet: ["started = True"]

- id: pbs-job-held
  cause: pending.held
  confidence: likely
  match: ['job held, too many failed attempts to run', 'job is deferred\. Reason', 'Holds: (?:Batch|Defer)\b']
  title: The scheduler held the job after failing to start it
  fixes:
    - Check that your home and output directories exist and are within quota.
    - Give staff the job id. They can see why it failed, and release a system hold.
  docs: *pbs
  examples:
    fires: ["comment = job held, too many failed attempts to run"]
    quiet: ["Hold_Types = n"]

- id: sge-job-in-error-state
  cause: pending.held
  role: wrapper
  let:
    listed: log.find(` Eqw \d\d/\d\d/`)
    told: question.find(`\bEqw\b`)
  when: listed != nil || told != nil && (common.asks || common.complains)
  evidence: listed ?? told
  title: Grid Engine could not start the job, and holds it in an error state
  explain: Most often its working or output directory is missing, or the script has Windows line ends.
  fixes:
    - Read the reason with `qstat -j {{ job_id }} | grep error`.
    - Fix that, then clear the state with `qmod -cj {{ job_id }}`.
  docs: &sge
    - {title: "Grid Engine: qstat", url: "http://gridscheduler.sourceforge.net/htmlman/htmlman1/qstat.html"}
  examples:
    fires: ["4212 0.50500 fit ada Eqw 05/04/2026 10:00:12 1"]
    quiet: ["4212 0.50500 fit ada qw 05/04/2026 10:00:12 1"]

- id: sge-waiting-its-turn
  cause: pending.queue
  role: symptom
  match:
    - 'dropped because it is (?:full|overloaded)'
    - 'cannot run (?:in PE|at host|in queue) .*because it (?:only offers|offers only)'
    - 'request could not be scheduled, try again later'
  when: *asked
  title: No queue has room for the job at present
  fixes:
    - Run `qalter -w v {{ job_id }}` to see whether it could run on an empty cluster. If so, wait or ask for less.
    - For an interactive job, add `-now no` to wait in the queue.
  docs: *sge
  examples:
    fires: ["Why queued?\nqueue instance \"all.q@n7\" dropped because it is full"]
    quiet: ["queue instance \"all.q@n7\" dropped because it is full"]

- id: lsf-pending
  cause: >-
    {{ text contains "dependency" ? "pending.dependency" : text contains "suspended" ? "pending.held" : text matches "(user|group|array).*reached|limit defined" ? "pending.limit" : "pending.queue" }}
  confidence: likely
  match:
    - 'Job dependency condition not satisfied'
    - 'Dependency condition invalid or never satisfied'
    - 'has reached (?:\S+ ){1,4}(?:job slot|running element) limit'
    - 'limit defined on .* has been reached'
    - 'Job.s requirements for (?:resource reservation|reserving resource).*not satisfied'
    - 'Not enough (?:job slot\(s\)|(?:hosts|processors) to meet the job)'
    - 'job was suspended by .* while pending'
    - 'New job is waiting for scheduling'
  unless: 'Job not submitted'
  let:
    text: lower(hit.line)
  when: *asked
  title:
    - {when: text contains "dependency", say: The job is waiting on another that has not ended as required}
    - {when: text contains "suspended", say: The job was put on hold}
    - {when: text contains "reached", say: The job is waiting under a limit on what may run at once}
    - The job is waiting for hosts with enough room
  fixes:
    - {when: text contains "dependency", say: "See which with `bjdepinfo {{ job_id }}`. If it failed, kill this job and submit both again."}
    - {when: text contains "suspended", say: "Release it with `bresume {{ job_id }}`, or ask staff if they held it."}
    - See all its reasons with `bjobs -p -l {{ job_id }}`.
  docs: [{title: "LSF: job states", url: "https://www.ibm.com/docs/en/spectrum-lsf/10.1.0?topic=execution-about-job-states"}]
  examples:
    fires: ["Why pending?\nPENDING REASONS:\nJob dependency condition not satisfied;"]
    quiet: ["4212 ada PEND normal login1 fit May 4 10:00"]

- id: condor-job-held
  cause: pending.held
  role: wrapper
  match: ['\) \S+ \S+ Job was held\.', 'HoldReason = "', 'Transfer (?:input|output) files failure', '\bHELD_SINCE HOLD_REASON']
  title: HTCondor put the job on hold
  fixes:
    - Read the reason with `condor_q -hold {{ job_id }}`. A file that could not be transferred is the usual one.
    - Fix that, then run `condor_release {{ job_id }}`.
  docs: &condor
    - {title: "HTCondor: managing a job", url: "https://htcondor.readthedocs.io/en/latest/users-manual/managing-a-job.html"}
  examples:
    fires: ["012 (41.000.000) 2026-05-04 10:00:12 Job was held."]
    quiet: ["Total for query: 1 jobs; 0 completed, 0 removed, 0 idle, 1 running, 0 held, 0 suspended"]

- id: condor-no-machine-matches
  cause: submit.unsatisfiable
  confidence: likely
  match: 'No (?:machines|resources) matched (?:the job\S*|request.s) constraints'
  title: No machine in the pool meets the job's requirements
  fixes:
    - Run `condor_q -better-analyze {{ job_id }}`, and relax the condition that matches no slots.
  docs: *condor
  examples:
    fires: ["WARNING:  Be advised: No machines matched the jobs's constraints"]
    quiet: ["12 are able to run your job"]
