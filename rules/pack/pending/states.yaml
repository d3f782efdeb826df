# A job's state, with no reason beside it. Only for someone who says that the job does not start.

- id: job-waits-on-dependency
  cause: pending.dependency
  role: symptom
  confidence: likely
  beats: [job-shown-held, job-shown-waiting, pbs-row-queued]
  match:
    - '\bdepend = (?:after|jobsuccess|jobcomplete|jobstart)\w*:'
    - 'Dependency=after\w*:\S+\((?:unfulfilled|failed)\)'
    - 'job dropped because of job dependencies'
    - 'jid_predecessor_list'
    - '(?-i:\bhqw\b) \d\d/\d\d/'
  when: &stuck >-
    (question.has(`(?i)\b(?:forever|stuck|never|held|on hold|sits|sitting|stays|remains|so long|(?:for|since|after) (?:\w+ ){0,2}(?:hours?|\w*days?|weeks?))\b`,
    `(?i)\bstill (?:pending|queued|waiting|in the queue)`) && (common.asks || common.complains || question.has(`(?i)\b(?:forever|sits|sitting|stays|remains)\b`)) ||
    common.complains ||
    common.asks && question.has(`(?i)(?:n.t|\bnot) (?:\w+ )?(?:start|run)|\b(?:why|wait\w*|pending|queued|normal|wrong|how long|when will|ideas?|mean|help|expected|going on|what (?:should|now|next|can))\b`)) &&
    !common.failed
  title: The job is most likely waiting for another job
  explain: If that one failed or was deleted, a job that needs it to succeed will never start.
  fixes:
    - Look up the job that it names with `sacct -j`, `qstat -xf` or `qacct -j`.
    - If that failed, delete this one and submit both again.
  docs: &rosetta
    - {title: "Slurm: the schedulers' commands side by side", url: "https://slurm.schedmd.com/rosetta.html"}
  examples:
    fires: ["Why does it not start?\ndepend = afterok:4211.server"]
    quiet: ["depend = afterok:4211.server"]

- id: job-shown-held
  cause: pending.held
  role: symptom
  confidence: likely
  beats: [job-shown-waiting, pbs-row-queued]
  match: ['Hold_Types = [uso]', 'job_state = H\b', '\bHold reason: \w', '(?-i:^\d+ \S+ PSUSP )']
  when: *stuck
  title: The job is on hold
  explain: You, staff or the scheduler may have held it. PBS also shows a job so while it waits for another.
  fixes:
    - Read why with `qstat -f {{ job_id }}`, `bjobs -l {{ job_id }}` or `condor_q -hold`.
    - Release your own hold with `qrls`, `bresume` or `condor_release`. Only staff can lift a system hold.
  docs: *rosetta
  examples:
    fires: ["Why does it not start?\njob_state = H"]
    quiet: ["job_state = H"]

- id: job-shown-waiting
  cause: pending.queue
  role: symptom
  confidence: likely
  match:
    - '(?-i: qw \d\d/\d\d/|^\d+ \S+ PEND )'
    - 'job_state = Q\b'
    - ' removed, [1-9]\d* idle, 0 running, 0 held'
    - '(?-i:State(?:=|: )PENDING)'
    - 'salloc: Pending job allocation'
    - 'qsub: waiting for job \S+ to start'
  record: record.state == "PENDING" && !(record.reason matches `^[A-Z]`)
  let: {stuck: *stuck}
  when: record.present || stuck
  doubt: log.has(`Granted job allocation|job \S+ ready|Reason=[A-Z]`)
  evidence: hit
  title: &waiting The job is in the queue, most likely waiting its turn
  fixes:
    - See why with `squeue --start -j {{ job_id }}`, `qstat -f {{ job_id }}` (PBS), `qstat -j {{ job_id }}` (Grid Engine), `bjobs -p` or `condor_q -analyze`.
    - Less time, fewer cores or less memory let it start sooner.
  docs: *rosetta
  examples:
    fires: ["Why does it not start?\n4212 ada PEND normal login1 fit May 4 10:00"]
    quiet: ["4212 ada PEND normal login1 fit May 4 10:00"]

# A row of qstat has no fixed words, so it is looked for only beside a question.
- id: pbs-row-queued
  cause: '{{ row.groups.state == "H" ? "pending.held" : "pending.queue" }}'
  role: symptom
  confidence: likely
  let:
    stuck: *stuck
    row: >-
      log.find(`^\d+(?:\[\])?\.[A-Za-z]\S* .* (?P<state>Q) \S+(?: \S+)?$`, `^\d+(?:\[\])?\.[A-Za-z]\S* .* (?P<state>H) \S+(?: \S+)?$`)
  when: row != nil && stuck
  evidence: row
  title:
    - {when: row.groups.state == "H", say: "The job is on hold, or waits for another job"}
    - *waiting
  fixes:
    - See why in the `comment` and `depend` lines of `qstat -f {{ job_id }}`.
    - {when: row.groups.state == "H", say: 'Release your own hold with `qrls {{ job_id }}`. Only staff can lift a system hold.'}
    - {when: row.groups.state == "Q", say: "Less time, fewer cores or less memory let it start sooner."}
  docs: *rosetta
  examples:
    fires: ["Is such a wait normal?\n4212.server fit ada 0 Q workq"]
    quiet: ["4212.server fit ada 0 Q workq"]
