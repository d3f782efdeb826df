# Sites word their own rejections, so these go by the subject. As wrappers they yield to any known message.

- id: submit-partition-refused
  cause: submit.partition
  role: wrapper
  confidence: likely
  beats: [slurm-access-denied, submit-refused]
  match:
    - '(?:(?:sbatch|salloc|srun): error|qsub|Unable to run job): .*(?:not have access|no access|not (?:allowed|permitted|authori[sz]ed) to (?:use|submit))\b.{0,40}\b(?:partition|queue)'
    - '(?:(?:sbatch|salloc|srun): error|qsub|Unable to run job): (?:Job rejected: )?(?:the )?(?:partition|queue) \S+ .{0,20}(?:retired|closed|disabled|restricted|not exist|not available|no longer)'
    - '(?:(?:sbatch|salloc|srun): error|qsub|Unable to run job): (?:invalid|unknown|no such) (?:partition|queue)\b'
    - '(?:error|exception)\b.{0,40}\bpartition \S+ (?:does not exist|not found) (?:on|in) (?:this|the) cluster'
    - '\bERROR: (?:The )?(?:queue|partition) \S+ does not exist'
    - 'specified (?:partition|queue) (?:does not exist|is not (?:valid|available))'
    - 'error\W{1,3}(?:invalid|unknown) (?:slurm )?(?:partition|queue)(?: name| specified|:)'
    - 'pjsub rscgrp=\S+ does not exist'
  unless: &notice '\b(?:warning|info|note|notice)\b|defaulting|\bstep\b|: tasks? \d'
  when: &refused '!log.has(`Submitted batch job|has been allocated resources|Granted job allocation|is submitted to|has been submitted`)'
  title: The partition or queue does not take this job
  explain: Most likely it is closed, has been renamed, or is kept for other groups.
  fixes:
    - Choose another from `sinfo -s` or `qstat -Q`.
    - If you should have access, ask staff.
  docs: [{title: "Slurm: sinfo", url: "https://slurm.schedmd.com/sinfo.html"}]
  examples:
    fires: ["sbatch: error: Partition old is closed to new jobs"]
    quiet: ["sbatch: error: Partition old is closed from May\nSubmitted batch job 4212"]

- id: submit-account-refused
  cause: submit.account
  role: wrapper
  confidence: likely
  beats: [slurm-access-denied, submit-refused]
  match:
    - '(?:(?:sbatch|salloc|srun): error|qsub|Unable to run job): .*\b(?:account|project|allocation)\b.{0,40}(?:no remaining|expired|inactive|suspended|disabled|not (?:a )?valid|not exist|not active|insufficient|overspent)'
    - '(?:(?:sbatch|salloc|srun): error|qsub|Unable to run job): .*not (?:a member of|authori[sz]ed (?:for|to (?:use|charge))) .{0,20}(?:account|project)'
    - '(?:error|reject\w+)\b.{0,60}\bnot a valid (?:project|allocation) '
    - '(?:error|failed)\W{1,3}(?:invalid account|unknown account|invalid project|unknown project)(?: code| name| specified|:| \S*\d)'
    - '\baccount \S+ appears to be invalid'
    - 'No active allocation found for'
    - 'no project in the projectuser\.map'
    - 'cannot be submitted without .{0,20}(?:account|project)'
    - '(?:project|account|user group)\b.*\. Job not submitted'
    - '^Invalid account specified'
  unless: *notice
  when: *refused
  title: The job cannot be charged to this account
  explain: Most likely the account is misspelt, has ended or is spent, or you are not in it.
  fixes:
    - List yours with `sshare -U`, and name one with `--account`.
    - Ask its owner or staff to add you or to renew it.
  docs: [{title: "Slurm: accounting", url: "https://slurm.schedmd.com/accounting.html"}]
  examples:
    fires: ["sbatch: error: project geo is suspended"]
    quiet: ["sbatch: error: project geo is suspended from May\nSubmitted batch job 4212"]

- id: submit-qos-refused
  cause: submit.qos
  role: wrapper
  confidence: likely
  beats: [slurm-access-denied, submit-refused]
  match:
    - '(?:(?:sbatch|salloc|srun): error|qsub|Unable to run job): .*\bqos\b.{0,40}(?:not (?:allowed|permitted|valid|available)|does not exist|requires|cannot be used)'
    - '(?:(?:sbatch|salloc|srun): error|qsub|Unable to run job): .*(?:no access to|not have access to|not allowed to use)\b.{0,30}\bqos\b'
    - 'error\W{1,3}invalid qos\b'
    - 'Job has invalid qos'
  unless: *notice
  when: *refused
  title: The QOS cannot be used for this job
  explain: A QOS is open only to some accounts, and only in some partitions.
  fixes:
    - See yours with `sacctmgr show assoc user=$USER format=account,qos%60`.
    - Compare them with `AllowQos` in `scontrol show partition NAME`.
  docs: [{title: "Slurm: QOS", url: "https://slurm.schedmd.com/qos.html"}]
  examples:
    fires: ["sbatch: error: QOS long cannot be used in partition test"]
    quiet: ["sbatch: error: INFO: QOS long requires approval"]

- id: submit-limit-exceeded
  cause: submit.limit
  role: wrapper
  confidence: likely
  beats: [slurm-access-denied, submit-refused]
  match:
    - '(?:(?:sbatch|salloc|srun): error|qsub|Unable to run job): .*\b(?:exceeds?|exceeded|(?:more|greater|longer|larger) than|above|over)\b.{0,40}\b(?:max\w*|limit|allowed|permitted)\b'
    - '(?:(?:sbatch|salloc|srun): error|qsub|Unable to run job): .*\b(?:too many (?:jobs|nodes|cpus|cores|gpus|tasks|resources)|(?:is|are) limited to|limit (?:is \d|exceeded|reached)|at most \d)'
    - 'Requested (?:run ?time|wall ?(?:time|clock)|time|nodes|cores)\b.{0,30}\bexceeds\b.{0,40}\b(?:queue|partition)'
    - 'Too many simultaneous jobs in queue'
    - 'would exceed MAX_JOBS_PER_'
    - 'submission failed: .*(?:violates accounting|submit limit)'
    - 'Checking queue max\w* .*FAILED'
    - '(?:(?:sbatch|salloc|srun): error|qsub|Unable to run job): .*\b(?:limit|maximum|quota of)\b.{0,50}\b(?:exceeded|reached|must be <)'
    - '\bJobs (?:smaller|larger|with|of|in|on|using|requesting)\b.{0,40} are limited to \d'
    - '\b(?:wall ?time|wall ?clock|node count)\b.{0,30}(?:greater than|exceeds) (?:the )?.{0,20}\bmax\w* .{0,25}\b(?:queue|partition)'
    - 'PJM \d+ pjsub .*is (?:greater|less) than the (?:upper|lower) limit'
    - '\b(?:wall ?time|(?:node|core|cpu|gpu) count) \(?[\d:]+\)? exceeds (?:the )?(?:queue|partition)\b.{0,30}\blimit'
  unless: *notice
  when: *refused
  title: The request is over a limit
  explain: The message names the limit. The job was not queued.
  fixes:
    - Ask for less, or choose a partition or QOS with a higher limit.
    - If it counts jobs, wait for some of yours to end.
  docs: [{title: "Slurm: resource limits", url: "https://slurm.schedmd.com/resource_limits.html"}]
  examples:
    fires:
      - "sbatch: error: memory limit for shared jobs exceeded\nsbatch: error: Batch job submission failed: Invalid feature specification"
      - "sbatch: error: Jobs in test are limited to 2 nodes"
      - "core count (512) exceeds queue (short) limit (256)\nqsub: submit filter returned an error code, aborting job submission."
    quiet: ["sbatch: error: Jobs in test are limited to 2 nodes\nSubmitted batch job 4212"]

- id: submit-cannot-be-met
  cause: submit.unsatisfiable
  role: wrapper
  confidence: likely
  beats: [slurm-access-denied, submit-refused]
  match:
    - '(?:(?:sbatch|salloc|srun): error|qsub|Unable to run job): .*(?:can ?not be satisfied|unsatisfiable|no (?:such )?nodes? (?:match|ha[sv]|can|with)|Requested (?:GRES|GPU|feature|resource)\S* .{0,20}not available)'
    - 'job\.exception.*type=alloc.*unsatisfiable'
    - 'no suitable hosts for the job'
    - 'No (?:slots|nodes|hosts) (?:matched|satisfy|can satisfy) (?:your|the) job'
    - '(?:qsub|Unable to run job): .*Insufficient (?:amount of )?resource'
    - 'There are not enough resources for your request'
  unless: *notice
  when: *refused
  title: No node can give what the job asks for
  explain: Most likely the CPUs, memory, GPUs and features are not found together in this partition.
  fixes:
    - Compare the request with `sinfo -o "%P %c %m %G %f"`, or your scheduler's list of nodes.
    - Ask for less on each node, or choose another partition.
  docs: [{title: "Slurm: sinfo", url: "https://slurm.schedmd.com/sinfo.html"}]
  examples:
    fires: ["sbatch: error: no nodes match the requested GPU type"]
    quiet: ["sbatch: error: NOTE: no nodes have local disks"]

- id: submit-refused
  cause: submit.policy
  role: symptom
  confidence: likely
  beats: [submit-command-failed]
  match:
    - 'Batch job submission failed: \w'
    - '(?:Job submit/allocate failed|srun: error: Unable to allocate resources): \w'
    - '\. Job not submitted\.'
    - 'Unable to run job: \w'
    - 'qsub: (?:submit error|.*\b(?:rejected|denied|not allowed)\b)'
    - '\[ERR\.\] PJM \d+ pjsub|has not been submitted to LoadLeveler|Failed to commit job submission into the queue'
    - 'submit filter returned an error code'
  unless: *notice
  when: *refused
  title: The scheduler refused the job
  explain: Nothing was queued. The reason is in this line or just above it, and is most likely one of the site's own rules.
  fixes:
    - Compare your options with an example script in the site's guide.
    - If that does not explain it, give staff the script and the whole message.
  docs: [{title: "Slurm: submit filters", url: "https://slurm.schedmd.com/job_submit_plugins.html"}]
  examples:
    fires:
      - "sbatch: error: Batch job submission failed: Requested power is not offered"
      - 'qsub: submit filter returned an error code, aborting job submission.'
    quiet: ["Submitted batch job 4212"]

- id: submit-option-refused
  cause: submit.option
  role: wrapper
  confidence: likely
  beats: [slurm-access-denied, submit-refused, submit-command-failed]
  match:
    - '(?:sbatch|salloc|srun): (?:error|fatal): (?:invalid|illegal|unknown|unrecogni[sz]ed|bad|malformed) .{0,30}(?:option|argument|value|specification|syntax|format|type|--\w)'
    - '(?:sbatch|salloc|srun): (?:error|fatal): .*--[a-z-]+.* (?:must be|requires|cannot be|is not (?:valid|supported)|not recogni[sz]ed|conflicts with)'
    - '\b(?:qsub|bsub|qrsh|qalter): .*\b(?:invalid|illegal|malformed|cannot parse|syntax|wrong|unknown option)\b'
    - '\b(?:qsub|bsub): option (?:cannot have|requires) an argument'
    - 'drmaa\S*(?:InvalidAttribute|ConflictingAttribute|InvalidArgument)'
    - 'Invalid native specification'
    - 'flux[ -](?:run|submit|batch|alloc): error: (?:unrecognized arguments|argument )'
    - 'usage: qsub \[-'
    - 'sbatch: fatal: .* is too long'
    - 'ERROR: Parse error in expression'
  unless: '\b(?:warning|info|note|notice)\b|: tasks? \d|credential|account\b|project|dependency|partition|queue|\bqos\b|\bjob id|\bmpi\b|pmix?\b'
  when: *refused
  doubt: hit.line contains "usage" && !common.trouble
  title: The scheduler cannot read one of the job's options
  explain: Most likely a value is empty or in the wrong form, or the option is for another scheduler or version.
  fixes:
    - Compare the option with `man sbatch`, `man qsub` or `man bsub` on the cluster.
    - If a tool wrote the script, print it and submit it by hand, taking out one directive at a time.
  docs: [{title: "Slurm: the schedulers' options side by side", url: "https://slurm.schedmd.com/rosetta.html"}]
  examples:
    fires: ["qsub: Invalid place specification", "sbatch: error: Bad value for --mail-type"]
    quiet: ["usage: qsub [-a date_time] [-A account_string]"]

- id: submit-command-failed
  cause: submit.policy
  role: symptom
  confidence: likely
  doubt: '!common.trouble'
  match:
    - '\b(?:sbatch|salloc): (?:error|fatal): \w'
    - '\bqsub: (?:error|fatal)\b'
    - 'Command \W{1,3}(?:\S*/)?(?:sbatch|qsub|bsub|condor_submit)\b.*(?:returned non-zero exit|produced exit code [1-9])'
    - '\b(?:sbatch|qsub|bsub|condor_submit)\b.{0,20} (?:failed with|exited with|returned) (?:exit |error |return )(?:code|status) [1-9]'
    - '(?:error|exception)\b.{0,40}\b(?:failed to submit|could not submit|unable to submit) (?:the |batch |slurm )?job'
    - '(?:error|exception)\b.{0,40}\bjob submission failed'
    - '\bFilter /\S+ failed'
  unless: *notice
  when: *refused
  title: The job could not be submitted
  explain: Most likely the scheduler refused it under one of the site's rules. A tool that submits for you may hide the reason.
  fixes:
    - Submit the same script by hand, and read the whole message. Under Slurm, `sbatch --test-only SCRIPT` queues nothing.
    - Compare its account, partition, time and GPUs with an example in the site's guide.
  docs: [{title: "Slurm: sbatch", url: "https://slurm.schedmd.com/sbatch.html"}]
  examples:
    fires: ["sbatch: error: Jobs in this partition need a GPU"]
    quiet: ["sbatch: error: Jobs here are charged double\nSubmitted batch job 4212"]
