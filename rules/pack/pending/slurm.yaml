# A queue listing is ordinary output, so most reasons are explained only to someone who asks.

# Every busy queue has these rows, so anything else in the paste outranks them.
- id: slurm-pending-its-turn
  cause: "{{ row.cause }}"
  role: symptom
  confidence: likely
  beats: [slurm-turn-as-told]
  match:
    - '\b(?:PD|PENDING)\b.*[ (|](?P<reason>Priority|Resources|BeginTime|Licenses|Dependency)(?:\)|\||$)'
    - '\bReason ?[=:] ?.?(?P<reason>Priority|Resources|BeginTime|Licenses|Dependency)\b'
    - '\bJobState=PENDING Reason=(?P<reason>None|Prolog|Cleaning|WaitingForScheduling|SchedDefer)\b'
    - '(?-i:\b[Rr]eason(?: is)? \W?(?P<reason>Priority|Resources|BeginTime|Dependency)\b)'
    - '(?-i:\((?P<reason>Priority|Resources|BeginTime|Dependency)\))'
    - '\b(?:PD|PENDING)\b.* \((?P<reason>None|Prolog|Cleaning|WaitingForScheduling|SchedDefer)\)'
  record: >-
    let row = tables.slurm_reason.row(first(split(record.reason, " ")));
    record.state == "PENDING" && (row.code == "Dependency" || row.cause == "pending.queue")
  let:
    row: tables.slurm_reason.row(hit.groups.reason)
    asked: &asked >-
      common.asks || common.complains ||
      question.has(`(?i)\b(?:for|since) (?:\w+ ){0,2}(?:hours|\w*days?)\b|\bforever\b|\b(?:still|stays?|remains?) (?:pending|queued)`,
      `(?i)\b(?:just sits?|sitting|been (?:waiting|pending|queued)|(?:pending|queued|waiting)\b.* (?:although|even though|despite))\b`)
  when: asked
  title:
    - {when: hit.groups.reason == "None", say: The job is waiting for the scheduler}
    - "The job is waiting: {{ hit.groups.reason }}"
  explain: "{{ row.meaning }}."
  fixes: ["{{ row.fix }}"]
  docs: &reasons
    - {title: "Slurm: job reason codes", url: "https://slurm.schedmd.com/job_reason_codes.html"}
  examples:
    fires:
      - {paste: "Why is this not running?\n4212 batch fit ada PD 0:00 1 (Priority)", says: higher priority}
    quiet: ["4212 batch fit ada PD 0:00 1 (Priority)"]

- id: slurm-turn-as-told
  cause: "{{ row.cause }}"
  role: symptom
  confidence: likely
  let:
    told: >-
      question.find(`(?:\b[Rr]eason(?: is)?\W{1,3}|\b(?:[Pp]ending|PENDING)\b.{0,20}[("'])(?P<reason>Priority|Resources|BeginTime|Dependency)\b`)
    row: tables.slurm_reason.row(told.groups.reason)
    asked: *asked
  when: told != nil && row != nil && asked
  evidence: told
  title: "The job is waiting: {{ told.groups.reason }}"
  explain: "{{ row.meaning }}."
  fixes: ["{{ row.fix }}"]
  docs: *reasons
  examples:
    fires: ["My job is pending with 'Priority', what does that mean?"]
    quiet: ["Pending jobs show 'Priority' until their turn."]

- id: slurm-pending-blocked
  cause: "{{ row.cause }}"
  confidence: likely
  match:
    - '\b(?P<reason>DependencyNeverSatisfied|JobHeldUser|JobHeldAdmin|JobHoldMaxRequeue|ReqNodeNotAvail|ReservationDeleted|BadConstraints)'
    - '\b(?P<reason>PartitionDown|PartitionInactive|PartitionTimeLimit|PartitionNodeLimit|MaxMemPerLimit|AccountNotAllowed|QOSNotAllowed)\b'
    - '(?P<reason>(?:launch|user.env.retrieval).failed.requeued.held|job.requeued.in.held.state)'
    - '(?:\(|Reason=)(?P<reason>PartitionConfig|InvalidAccount|InvalidQOS|JobArrayTaskLimit)\b'
    - '(?:\bPD\b.*\(|Reason=)(?P<reason>Reservation|NodeDown|FrontEndDown|PowerNotAvail|PowerReserved)\b'
    - '\b(?:SE|SPECIAL_EXIT|PENDING)\b.*[(=](?P<reason>SpecialExit)'
  unless: '(?:sbatch|salloc|srun): error:'
  record: >-
    let row = tables.slurm_reason.row(first(split(record.reason, " ")));
    record.state == "PENDING" && row != nil && row.cause != "pending.queue" && row.code != "Dependency"
  let:
    row: tables.slurm_reason.row(hit.groups.reason)
    asked: *asked
    # A few waiting rows with nothing running are pasted as a question, even without words.
    alone: &alone >-
      log.count(`\b(?:PD|PENDING)\b`) in 1..4 && !log.has(`\b(?:R|RUNNING|CG)\b`) &&
      !(hit.line matches `JobHeldUser|JobArrayTaskLimit|MaxJobs|\(Reservation\)`)
    # So is a reason on its own.
    bare: &bare >-
      hit.line matches `(?:^|: )\W?(?:Reason\W+)?(?:QOS|Assoc|Max|ReqNode|Nodes.req|Partition|JobH|Dependency|Invalid|Account)` && log.count(`\S`) <= 2
    # These never clear by themselves.
    stuck: >-
      hit.line matches `(?:^|[(=])(?:DependencyNever|BadConstr|Partition(?:Time|Node|Config)|launch.failed|user.env)`
    reported: stuck || bare || asked || alone
  when: row != nil && (reported || row.code == "JobArrayTaskLimit")
  doubt: '!reported && !record.present'
  title:
    - {when: 'row.code in ["JobArrayTaskLimit", "Reservation"]', say: "The job is waiting: {{ hit.groups.reason }}"}
    - "The job cannot start: {{ hit.groups.reason }}"
  explain: "{{ row.meaning }}."
  fixes: ["{{ row.fix }}"]
  docs: *reasons
  examples:
    fires:
      - {paste: "4212 batch fit ada PD 0:00 1 (DependencyNeverSatisfied)", says: never start}
      - "What now?\n4212 batch fit ada PD 0:00 1 (launch failed requeued held)"
      - 'It shows: (ReqNodeNotAvail, UnavailableNodes:n[1-4])'
    quiet: ["4212 batch fit ada PD 0:00 1 (JobHeldUser)", "4212_[11-50%2] batch fit ada PD 0:00 1 (JobArrayTaskLimit)"]

- id: slurm-pending-nodes-busy
  cause: pending.queue
  confidence: likely
  beats: [slurm-pending-blocked, slurm-reason-as-told]
  match: 'ReqNodeNotAvail,.May.be.reserved'
  let: {asked: *asked, alone: *alone, bare: *bare}
  when: bare || asked || alone
  title: The job is waiting for nodes that are in use or kept for another job
  explain: That is usually an ordinary wait. Slurm gives the same reason if a node in `--nodelist` is down.
  fixes:
    - "`squeue --start -j {{ job_id }}` estimates the start."
    - If the job has a `--nodelist`, check those nodes with `sinfo -R`, or submit it without the list.
  docs: *reasons
  examples:
    fires: ["Why?\n4212 batch fit ada PD 0:00 1 (ReqNodeNotAvail, May be reserved for other job)"]
    quiet: ["Why?\n4212 batch fit ada PD 0:00 1 (ReqNodeNotAvail, UnavailableNodes:n1)"]

# Slurm gives such a job a state other than PENDING.
- id: record-waiting-outside-queue
  cause: "{{ row.cause }}"
  confidence: likely
  let:
    row: 'tables.slurm_reason.row(record.state == "SPECIAL_EXIT" ? "SpecialExit" : "Prolog")'
  when: record.state == "SPECIAL_EXIT" || record.state in ["RUNNING", "CONFIGURING"] && record.reason == "Prolog"
  evidence: record
  title:
    - {when: row.code == "SpecialExit", say: The job was requeued and is on hold}
    - The job has its nodes, and is waiting for them to be prepared
  explain: "{{ row.meaning }}."
  fixes: ["{{ row.fix }}"]
  docs: *reasons
  examples:
    fires:
      - {record: "4212 alice SPECIAL_EXIT cpu normal cosmo 10:00 0:00 cpu=1 job requeued in held state", says: scontrol release 4212}
      - {record: "4212 alice RUNNING cpu normal cosmo 10:00 0:02 cpu=1 Prolog", says: prepared}
    quiet:
      - record: "4212 alice RUNNING cpu normal cosmo 10:00 0:02 cpu=1 None"

- id: slurm-pending-on-limit
  cause: pending.limit
  confidence: likely
  match:
    - '\b(?P<reason>(?:QOSMax|QOSMin|QOSGrp|AssocMax|AssocGrp)\w+)'
    - '\b(?P<reason>(?:QOS|Association)(?:JobLimit|ResourceLimit|TimeLimit)|QOSUsageThreshold)'
    - '(?:\(|Reason=)(?P<reason>Max\w+Per(?:Account|User)|AccountingPolicy)\b'
  unless: 'error:'
  record: record.state == "PENDING" && record.reason matches `^(?:Max\w+Per(?:Account|User)|AccountingPolicy)\b`
  let:
    asked: *asked
    alone: *alone
    bare: *bare
    name: lower(hit.groups.reason)
    kind: >-
      name matches "^qosmin" ? "least" : name matches "per(job|node)" ? "job" : name matches "grp.*(minutes|wall)|usage" && !(name contains "run") ? "budget" : "share"
  when: >-
    (bare || asked || alone || kind != "share" && hit.line matches `\bPD\b|PENDING`) && !log.has(`(?i)Job violates accounting/QOS policy`)
  title:
    - {when: kind == "least", say: "The job asks for less than its QOS requires, so it will not start"}
    - {when: kind == "job", say: "The job asks for more than one job may have, so it will not start"}
    - {when: kind == "budget", say: The job would cost more than is left of the budget}
    - The job is waiting under a limit on what may run at once
  explain:
    - Slurm names the limit `{{ hit.groups.reason }}`.
    - when: kind == "share"
      say: >-
        It counts {{ name contains "user" || name startsWith "assocmax" ? "your own running jobs" : "other people's jobs in the same account or QOS too" }}.
  fixes:
    - {when: kind == "share", say: "It starts as those jobs end. If none is running, the request alone is over the limit, so ask for less."}
    - {when: kind == "budget", say: "Shorten `--time`, charge another account, or ask staff for more hours."}
    - {when: 'kind in ["job", "least"]', say: "Cancel it, and submit it again within the limit or under another QOS."}
    - >-
        See the limits with `{{ name startsWith "assoc" ? "sacctmgr show assoc user=$USER" : "sacctmgr show qos" }}`.
  docs: [{title: "Slurm: resource limits", url: "https://slurm.schedmd.com/resource_limits.html"}]
  examples:
    fires:
      - {paste: "Why does it wait?\n4212 batch fit ada PD 0:00 1 (QOSMaxJobsPerUserLimit)", says: your own running jobs}
      - {paste: "4212 batch fit ada PD 0:00 1 (QOSMaxWallDurationPerJobLimit)", says: will not start}
    quiet: ["4212 batch fit ada PD 0:00 1 (QOSMaxJobsPerUserLimit)"]

# The sender names the reason in a sentence, and pastes no listing.
- id: slurm-reason-as-told
  cause: '{{ refused ? "submit.limit" : row != nil ? row.cause : "pending.limit" }}'
  role: wrapper
  confidence: likely
  let:
    told: >-
      question.find(`\b(?P<reason>(?:Q[Oo]S(?:Max|Min|Grp)|Assoc(?:Max|Grp))[A-Z]\w+|(?:QOS|Association)(?:Job|Resource|Time)Limit)\b`,
      `\b(?P<reason>DependencyNeverSatisfied|JobHeld(?:User|Admin)|ReqNodeNotAvail|BadConstraints|JobArrayTaskLimit|MaxMemPerLimit)\b`,
      `\b(?P<reason>Partition(?:Down|Inactive|TimeLimit|NodeLimit|Config)|(?:Account|QOS)NotAllowed|launch failed requeued held)\b`)
    row: tables.slurm_reason.row(told.groups.reason)
    asked: *asked
    refused: told.groups.reason contains "Submit" || row == nil && told.line matches `(?i)\b(?:refus|reject)`
  when: told != nil && asked && !common.turned_away && !question.has(`(?i)\b(?:sacctmgr|slurm\.conf|workshop|wiki|FAQ|sorted|solved|resolved|fixed|raised|lifted)\b`)
  evidence: told
  title: "A limit or condition keeps the job from starting: {{ told.groups.reason }}"
  explain:
    - {when: row != nil, say: "{{ row.meaning }}."}
    - {when: row == nil, say: "That is a limit of its QOS or account, on one job or on all that run at once."}
  fixes:
    - {when: row != nil, say: "{{ row.fix }}"}
    - {when: row == nil, say: "See the limits with `sacctmgr show qos` and `sacctmgr show assoc user=$USER`."}
    - {when: row == nil, say: "If the request alone breaks the limit, change it and submit again. Otherwise wait for other jobs to end."}
  docs: *reasons
  examples:
    fires:
      - "It has been waiting all day with reason 'AssocMaxCpuPerJobLimit'. What should I change?\n\n#!/bin/bash\n#SBATCH -n 4\nsrun ./fit"
      - Jobs are pending with QOSMaxCpuPerUserLimit although I have nothing running.
    quiet: [We raised the limit behind QOSMaxJobsPerUserLimit this morning.]

- id: slurm-pending-for-maintenance
  cause: pending.unavailable
  confidence: likely
  beats: [slurm-pending-blocked]
  match: ['ReqNodeNotAvail,.Reserved.for.maint', 'Job can not start due to maintenance reservation']
  let: {asked: *asked, alone: *alone, bare: *bare}
  when: bare || asked || alone
  title: The job would not end before the next maintenance
  explain: Slurm goes by the time that a job asks for, and starts it only if all of that fits.
  fixes:
    - See when it begins with `scontrol show reservation`. If less time will do, run `scontrol update job {{ job_id }} TimeLimit=HH:MM:SS`.
    - Otherwise leave the job queued. It can start afterwards.
  docs: [{title: "Slurm: reservations", url: "https://slurm.schedmd.com/reservations.html"}]
  examples:
    fires: ["Why?\n4212 batch fit ada PD 0:00 1 (ReqNodeNotAvail, Reserved for maintenance)"]
    quiet: [The nodes are reserved for maintenance on Monday.]

- id: slurm-nodes-unavailable
  cause: pending.unavailable
  confidence: likely
  match: ['Nodes.required.for.job.are.DOWN', 'Required node not available \(down']
  let: {asked: *asked, alone: *alone, bare: *bare}
  when: (bare || asked || common.trouble || alone) && !log.has(`has been allocated resources|Granted job allocation`)
  title: The nodes that the job needs are down, drained or kept for other jobs
  explain: On a busy cluster this can be an ordinary wait behind a partition of higher priority.
  fixes:
    - See which nodes are out with `sinfo -R`, and what is reserved with `scontrol show reservation`.
    - Ask for fewer nodes or less time, and drop any `--nodelist`. Only staff can bring a node back.
  docs: *reasons
  examples:
    fires: ["Why does this wait?\nsrun: Required node not available (down, drained or reserved)"]
    quiet: ["srun: Required node not available (down, drained or reserved)\nsrun: job 7 has been allocated resources"]

- id: slurm-allocation-waits
  cause: pending.queue
  role: symptom
  confidence: likely
  match: ['job \S+ queued and waiting for resources', 'Unable to allocate resources: (?:Requested nodes are busy|Immediate execution impossible)']
  when: >-
    hit.line contains "Unable" || !log.has(`has been allocated|Granted job allocation|error`) &&
    question.has(`(?i)\b(?:why|how long|normal|stuck|hang\w*|forever|wait(?:s|ed)|sits|never|hours|so long|nothing happens)\b`)
  title: Nothing is free for the job yet
  explain: An interactive job queues like any other.
  fixes:
    - See the reason and the estimated start with `squeue -u $USER --start` in another terminal.
    - Ask for less time and fewer resources, or use a debug partition.
  docs: *reasons
  examples:
    fires: ["This hangs forever:\nsrun: job 77 queued and waiting for resources"]
    quiet: ["srun: job 77 queued and waiting for resources\nsrun: job 77 has been allocated resources"]

- id: sinfo-shows-nodes-out
  cause: pending.unavailable
  role: wrapper
  confidence: likely
  match: '^(?P<partition>[\w-]+)\*? up (?:[\d:-]+|infinite) (?P<count>\d+) (?:drain|drng|down|fail|failg|maint|inval)[*~#@$!%^-]? \S'
  when: question.has(`(?i)\b(?:pending|wait\w*|queue\w*|drain\w*|drng|down)\b`) && common.asks || common.complains
  title: Nodes of {{ hit.groups.partition }} are out of service, and take no new jobs
  explain: Staff have drained them, or they have failed. Jobs that need them wait.
  fixes:
    - Read the reason with `sinfo -R`, and use a partition with idle nodes meanwhile.
    - Only staff can bring a node back.
  docs: [{title: "Slurm: node states", url: "https://slurm.schedmd.com/sinfo.html"}]
  examples:
    fires: ["None of my jobs start.\nbatch*  up 2-00:00:00  12  drain n[01-12]"]
    quiet: ["batch*  up 2-00:00:00  12  drain n[01-12]", "None of my jobs start.\nbatch*  up 2-00:00:00  12  alloc n[01-12]"]
