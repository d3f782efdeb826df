# Slurm's rejections over names, accounts and limits. They are only likely, so that the exact reason from a script outranks them.

- id: sbatch-refused-over-limit
  cause: submit.limit
  confidence: likely
  needs: {ask: script, when: common.checkable}
  match:
    - 'Job violates accounting/QOS policy'
    - 'job submit limit, user.s size and/or time limits'
    - 'Requested time limit is invalid'
    - 'Node count specification invalid'
    - '(?:sbatch|salloc|srun): error: (?:(?:QOS|Assoc)(?:Max|Min|Grp)\w+|Max\w+PerAccount|Partition(?:Time|Node)Limit)'
    - 'Invalid time-min specification \(exceeds'
  let:
    reason: >-
      log.find(`(?i)error: (?P<name>(?:QOS|Assoc)(?:Max|Min|Grp)\w+|Max\w+PerAccount)`)
    name: lower(reason.groups.name)
    text: lower(hit.line) + name
  evidence: "[reason, hit]"
  title:
    - {when: 'text matches "time limit is invalid|maxwall|timelimit|time-min"', say: The job asks for more wall time than it may have}
    - {when: 'text matches "node count|partitionnode"', say: The job asks for a number of nodes that the partition does not allow}
    - {when: name contains "submit", say: You or your account may queue no more jobs}
    - {when: name startsWith "qosmin", say: The job asks for less than its QOS requires}
    - {when: 'name matches "grp.*minutes"', say: The job would cost more than is left of the budget}
    - The job is outside a limit of its QOS or account
  explain:
    - {when: reason != nil, say: "Slurm names the limit `{{ reason.groups.name }}`."}
    - {when: name contains "submit", say: Each task of an array counts as a job. A limit of zero means that the account is closed to this job.}
  fixes:
    - {when: name contains "submit", say: "Submit fewer at once. If you have none queued, check `--account` and ask staff whether it is active."}
    - {when: name contains "mingres", say: "Ask for a GPU with `--gres=gpu:1`, or use a CPU partition."}
    - {when: 'name matches "grp.*minutes"', say: "Shorten `--time`, or ask staff for more hours."}
    - Compare the request with `scontrol show partition` and `sacctmgr show qos`.
    - when: "!script.present && len(cluster.partitions) > 0"
      say: Or paste the script here, to have it checked against {{ cluster.title }}'s limits.
  docs: &limits
    - {title: "Slurm: resource limits", url: "https://slurm.schedmd.com/resource_limits.html"}
  examples:
    fires:
      - paste: |
          sbatch: error: QOSMaxNodePerJobLimit
          sbatch: error: Batch job submission failed: Job violates accounting/QOS policy (job submit limit, user's size and/or time limits)
        says: QOSMaxNodePerJobLimit
      - paste: "sbatch: error: Batch job submission failed: Requested time limit is invalid (missing or exceeds some limit)"
        says: more wall time
      - {paste: "sbatch: error: QOSMaxSubmitJobPerUserLimit", says: no more jobs}
    quiet: [Submitted batch job 4212]

- id: slurm-partition-unknown
  cause: submit.partition
  confidence: likely
  match:
    - 'invalid partition specified: ?(?P<name>[\w.,-]*)'
    - 'Invalid partition name specified'
  title:
    - {when: hit.groups.name != "", say: "Slurm knows no partition called `{{ hit.groups.name }}`"}
    - Slurm knows no partition of that name
  explain: Names differ between clusters, so a copied script or a tool's default often has the wrong one.
  let:
    meant: nearest(hit.groups.name, map(cluster.partitions, .name))
  fixes:
    - {when: meant != "", say: "Write `--partition={{ meant }}`."}
    - Choose one from `sinfo -s`, leaving off the `*` that marks the default.
    - If the script names none, check your tool's profile and `echo $SBATCH_PARTITION`.
  docs: &sinfo
    - {title: "Slurm: sinfo", url: "https://slurm.schedmd.com/sinfo.html"}
  examples:
    fires: [{paste: "sbatch: error: invalid partition specified: gpus", says: "`gpus`"}]
    quiet: [Which partition is specified by default?]

- id: slurm-no-default-partition
  cause: submit.partition
  confidence: likely
  match: 'No partition specified or system default partition'
  title: The job names no partition, and the cluster has no default
  fixes:
    - Choose one from `sinfo -s`, and put `#SBATCH --partition=NAME` above the script's first command.
    - If a tool submits for you, run `export SBATCH_PARTITION=NAME` before it.
  docs: *sinfo
  examples:
    fires: ["srun: error: Unable to allocate resources: No partition specified or system default partition"]
    quiet: [With no partition specified the job goes to batch.]

- id: slurm-partition-closed
  cause: submit.partition
  confidence: likely
  match:
    - 'Required partition not available \(inactive'
    - 'Partition in DOWN state'
    - 'System submissions disabled'
  title: The partition takes no jobs at present
  explain: Staff close partitions for maintenance, or when they retire them.
  fixes:
    - Choose one that `sinfo -s` shows as `up`, or wait for the announced end of the maintenance.
  docs: *sinfo
  examples:
    fires: ["sbatch: error: Batch job submission failed: Required partition not available (inactive or drain)"]
    quiet: ["PartitionName=batch State=UP"]

- id: slurm-partition-forbidden
  cause: submit.partition
  confidence: likely
  match:
    - 'group not permitted to use this partition'
    - 'Multiple partition job request not supported'
  title: You may not use the partition, or list of partitions, that the job names
  fixes:
    - Compare `AllowGroups` in `scontrol show partition NAME` with your `id`, and name one partition that is open to you.
    - If you should have access, only staff can add you.
  docs: *sinfo
  examples:
    fires: ["sbatch: error: Batch job submission failed: User's group not permitted to use this partition"]
    quiet: [Our group is permitted to use this partition.]

- id: slurm-account-invalid
  cause: submit.account
  confidence: likely
  match:
    - 'Invalid account or account/'
    - 'Job.s account not permitted to use this partition'
    - '(?:sbatch|salloc|srun): error: .*Invalid (?:wckey specification|or unknown association)'
  title: Slurm does not accept this account for you on this partition
  explain:
    - {when: job.account != "", say: "The script names `{{ job.account }}`."}
    - The account is misspelt, has ended, is not yours, or has no access to the partition. With none named, Slurm tries your default.
  fixes:
    - List yours with `sacctmgr show assoc user=$USER format=account%30,partition,qos%40`, and pass one as `--account`.
    - If the list is empty or lacks your project, only staff can add you.
  docs: &accounting
    - {title: "Slurm: accounting", url: "https://slurm.schedmd.com/accounting.html"}
  examples:
    fires: ["sbatch: error: Batch job submission failed: Invalid account or account/partition combination specified"]
    quiet: [Which account and partition combination should I use?]

- id: submit-filter-wants-account
  cause: submit.account
  confidence: likely
  beats: [slurm-access-denied, sbatch-refused-over-limit]
  match:
    - '(?:sbatch|salloc|srun|qsub): .*(?:must|please|need to|have to) (?:specify|provide|supply|set|use) (?:an? |the |your )?(?:valid |slurm )?(?:account|project|allocation)\b'
    - '(?:sbatch|salloc|srun|qsub): .*\b(?:no|missing|invalid|unknown) (?:valid |default )?(?:project|account)\b'
    - '(?:sbatch|salloc|srun|qsub): .*\b(?:account|project)\b.{0,40}(?:is required|must be specified|not specified|not found|has expired|is expired|is not valid|is locked)'
    - 'You are associated with multiple \S+ allocations'
  unless: ['account/partition', 'warning|\binfo\b|using (?:your |the )?default']
  title: The site wants a valid project account for the job
  fixes:
    - Name an active project with `-A PROJECT`. On Slurm, `sshare -U` lists yours.
    - If you have none, or it has ended, ask its leader or staff.
  docs: *accounting
  examples:
    fires: ["sbatch: error: You must specify an account with -A\nsbatch: error: Batch job submission failed: Unspecified error"]
    quiet: ["sbatch: No account given, using your default"]

- id: submit-filter-budget-spent
  cause: submit.account
  confidence: likely
  beats: [slurm-access-denied, sbatch-refused-over-limit, slurm-account-invalid]
  match:
    - '(?:sbatch|salloc|srun|qsub): .*(?:insufficient|not enough|negative|out of|exhausted|not have (?:enough|sufficient)) (?:\w+ )?(?:balance|budget|funds|credits?|SUs|service units|hours)\b'
    - '(?:sbatch|salloc|srun|qsub): .*(?:budget|balance|credits?|allocation) (?:is |has been |has )?(?:exhausted|exceeded|overdrawn|too low|used up)'
    - 'account has breached requested QOS usage threshold'
    - 'does not have sufficient (?:allocation|time) to run (?:this )?job'
  unless: 'warning'
  title: The project has too little budget left for this job
  fixes:
    - Ask for less time or fewer nodes, or charge another of your projects with `-A`.
    - Otherwise the project's leader must ask for more hours.
  docs: *accounting
  examples:
    fires: ["sbatch: error: Project ab12 has insufficient balance for this job"]
    quiet: [We are out of budget for travel.]

- id: slurm-qos-invalid
  cause: submit.qos
  confidence: likely
  needs: {ask: script, when: common.checkable}
  match:
    - 'Invalid qos specification'
    - 'Job.s QOS not permitted to use this partition'
    - '(?:sbatch|salloc|srun): error: .*(?:invalid|unknown|must specify an?|please specify an?) (?:--)?qos\b'
  title: The QOS does not exist, or is not open to this account or partition
  explain:
    - {when: job.qos != "", say: "The script names `{{ job.qos }}`."}
  fixes:
    - List yours with `sacctmgr show assoc user=$USER format=account%30,qos%60`, and pass one as `--qos`.
    - Check that `AllowQos` in `scontrol show partition NAME` has it too. Only staff can grant another.
  docs:
    - {title: "Slurm: QOS", url: "https://slurm.schedmd.com/qos.html"}
  examples:
    fires: ["salloc: error: Job submit/allocate failed: Invalid qos specification"]
    quiet: ["JobState=RUNNING QOS=normal"]

- id: slurm-array-invalid
  cause: submit.limit
  confidence: likely
  match: 'Invalid job array specification'
  title: The array's indices are most likely beyond the cluster's limit
  explain: The highest index must be below `MaxArraySize`, by default 1001, however few tasks there are.
  fixes:
    - See `scontrol show config | grep MaxArraySize`. Split the array, and add an offset to `$SLURM_ARRAY_TASK_ID`.
    - If the indices are small, check the form, as in `--array=1-100%10`, with no spaces or variables.
  docs:
    - {title: "Slurm: job arrays", url: "https://slurm.schedmd.com/job_array.html"}
  examples:
    fires: ["sbatch: error: Batch job submission failed: Invalid job array specification"]
    quiet: ["ArrayJobId=41 ArrayTaskId=1-9"]

- id: slurm-array-malformed
  cause: submit.limit
  match: 'error: .*(?P<message>Job Array (?:ID (?:must|can not|includes|larger|range|step)|exceeds the maximum number of tasks).*)'
  title:
    - {when: hit.groups.message contains "larger than", say: "The array's highest index is beyond the cluster's limit"}
    - {when: hit.groups.message contains "exceeds", say: The array has more tasks than the cluster allows}
    - The value of `--array` is not valid
  explain: "Slurm says: {{ hit.groups.message }}."
  fixes:
    - when: hit.groups.message matches `larger than|exceeds`
      say: See `scontrol show config | grep -i array`. Split the array, and add an offset to `$SLURM_ARRAY_TASK_ID`.
    - when: '!(hit.groups.message matches `larger than|exceeds`)'
      say: Write it as in `--array=1-100:2%10`, with the lower index first and no spaces or variables.
  docs:
    - {title: "Slurm: job arrays", url: "https://slurm.schedmd.com/job_array.html"}
  examples:
    fires:
      - {paste: "sbatch: error: Batch job submission failed: Job Array ID larger than acceptable range", says: highest index}
      - {paste: "sbatch: error: Batch job submission failed: Job Array ID range end can not be less than its start", says: not valid}
    quiet: ["Job Array ID larger than 1000 needs an offset"]

- id: slurm-script-too-large
  cause: submit.limit
  confidence: likely
  match:
    - 'Pathname of a file, directory or other parameter too long'
    - 'error: Script (?:file )?\S+ is too (?:large|big)'
  title: The script, or one of its options, is longer than Slurm takes
  fixes:
    - Move long lists and data into a file that the script reads, and shorten the job name and paths.
  docs:
    - {title: "Slurm: sbatch", url: "https://slurm.schedmd.com/sbatch.html"}
  examples:
    fires: ["sbatch: error: Batch job submission failed: Pathname of a file, directory or other parameter too long"]
    quiet: [My script is too large to paste.]

- id: slurm-partition-config-unavailable
  cause: submit.limit
  confidence: likely
  needs: {ask: script, when: common.checkable}
  match: 'Requested partition configuration not available now'
  title: The request is outside what the partition allows at present
  explain: Most likely it asks for more time or nodes than the partition's limit. Otherwise the partition is down.
  fixes:
    - Compare it with `MaxTime`, `MaxNodes` and `State` in `scontrol show partition NAME`.
  docs: *limits
  examples:
    fires: ["srun: Requested partition configuration not available now\nsrun: job 77 queued and waiting for resources"]
    quiet: ["srun: job 77 queued and waiting for resources"]

- id: slurm-user-unknown
  cause: submit.account
  confidence: likely
  match: '(?:submission failed|allocate resources|allocate failed): Invalid (?:user|group) id'
  title: Slurm's controller does not know your user or group
  fixes:
    - Log in afresh and try again, since a new account can take a while to spread. Then send staff the output of `id`.
  docs: *accounting
  examples:
    fires: ["sbatch: error: Batch job submission failed: Invalid user id"]
    quiet: ["UserId=ada(1001)"]
