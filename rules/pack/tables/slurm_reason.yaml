# Slurm's reasons for a pending job, apart from the many limits of a QOS or an association.
- code: Priority
  cause: pending.queue
  meaning: Jobs with a higher priority are ahead of it
  fix: Nothing is wrong. `squeue --start -j {{ job_id }}` estimates the start, and a shorter `--time` lets the job fill gaps.
- code: Resources
  cause: pending.queue
  meaning: It is waiting for enough CPUs, memory or GPUs to come free
  fix: Nothing is wrong. `squeue --start -j {{ job_id }}` estimates the start. Nodes that look idle may be short of memory, or kept for a large job.
- code: BeginTime
  cause: pending.queue
  meaning: Its earliest start time has not come yet
  fix: See `EligibleTime` in `scontrol show job {{ job_id }}`. It comes from `--begin`, or from a short pause after a requeue.
- code: Licenses
  cause: pending.queue
  meaning: It is waiting for a licence
  fix: See what is free with `scontrol show licenses`. Some sites withdraw a file system's licence during an outage.
- code: Dependency
  cause: pending.dependency
  meaning: It is waiting for another job
  fix: See which with `squeue -j {{ job_id }} -o %E`, and look at why that one has not ended.
- code: DependencyNeverSatisfied
  cause: pending.dependency
  meaning: A job that it depends on did not end as required, so it will never start
  fix: Find that job with `squeue -j {{ job_id }} -o %E` and fix it. Then `scancel` this one and submit both again.
- code: JobHeldUser
  cause: pending.held
  meaning: It was put on hold, by you or by a tool acting for you
  fix: Release it with `scontrol release {{ job_id }}`.
- code: JobHeldAdmin
  cause: pending.held
  meaning: Staff or a site rule put it on hold
  fix: Look for a comment in `scontrol show job {{ job_id }}`, and ask staff. Only they can release it.
- code: JobHoldMaxRequeue
  cause: pending.held
  meaning: It was requeued too many times, and is now held
  fix: Give staff the job id, since a faulty node is a common reason. Then run `scontrol release {{ job_id }}`.
- code: launch failed requeued held
  words: [launch_failed_requeued_held, job requeued in held state, job_requeued_in_held_state]
  cause: pending.held
  meaning: It was put back in the queue and held, most likely after failing to start on a node
  fix: Try `scontrol release {{ job_id }}`. If it happens again, give staff the job id, since the node may be faulty.
- code: user env retrieval failed requeued held
  words: [user_env_retrieval_failed_requeued_held]
  cause: pending.held
  meaning: Slurm could not load your login environment on the node, and held the job
  fix: Take slow or interactive commands out of `~/.bashrc`, or drop `--export=NONE` and `--get-user-env`. Then run `scontrol release {{ job_id }}`.
- code: ReqNodeNotAvail
  cause: pending.unavailable
  meaning: Nodes that it needs are down, drained or reserved
  fix: See `sinfo -R` and `scontrol show reservation`. Before maintenance, only a job whose `--time` ends in time can start.
- code: Reservation
  cause: pending.unavailable
  meaning: It is waiting for its reservation
  fix: See when that starts, and what it holds, with `scontrol show reservation`.
- code: ReservationDeleted
  cause: pending.held
  meaning: Its reservation is gone, so it is held
  fix: Cancel it, and submit it again without `--reservation`.
- code: PartitionDown
  words: [PartitionInactive]
  cause: pending.unavailable
  meaning: Its partition is not starting jobs
  fix: Wait for staff to open it, or move the job with `scontrol update job {{ job_id }} Partition=NAME`.
- code: PartitionTimeLimit
  cause: pending.limit
  meaning: It asks for more time than the partition allows, so it will not start
  fix: See the limit with `sinfo -o "%P %l"`, then run `scontrol update job {{ job_id }} TimeLimit=HH:MM:SS` or use a longer partition.
- code: PartitionNodeLimit
  cause: pending.limit
  meaning: Its number of nodes is outside what the partition allows or has in service
  fix: Compare `--nodes` with `MinNodes`, `MaxNodes` and `TotalNodes` in `scontrol show partition NAME`, and submit it again.
- code: PartitionConfig
  cause: pending.limit
  meaning: It asks for something that the partition does not allow or have
  fix: Compare its CPUs, memory and time with `scontrol show partition NAME`, and submit it again.
- code: MaxMemPerLimit
  cause: pending.limit
  meaning: It asks for more memory for each CPU or node than is allowed
  fix: See `MaxMemPerCPU` and `MaxMemPerNode` in `scontrol show partition NAME`. Ask for less memory, or more CPUs.
- code: JobArrayTaskLimit
  cause: pending.limit
  meaning: The array already runs as many tasks as its `%` limit allows
  fix: The rest start as those end. To run more at once, use `scontrol update job {{ job_id }} ArrayTaskThrottle=N`.
- code: BadConstraints
  cause: submit.unsatisfiable
  meaning: No set of nodes can meet its request
  fix: Compare its tasks, CPUs and `--constraint` with `sinfo -o "%P %D %c %m %f"`, and submit it again.
- code: InvalidAccount
  words: [AccountNotAllowed]
  cause: submit.account
  meaning: Its account is not valid here
  fix: Choose one from `sshare -U` and run `scontrol update job {{ job_id }} Account=NAME`. If it is right already, tell staff.
- code: InvalidQOS
  words: [QOSNotAllowed]
  cause: submit.qos
  meaning: Its QOS is not valid for this account or partition
  fix: Choose one from `sacctmgr show assoc user=$USER format=account,qos%60` and run `scontrol update job {{ job_id }} QOS=NAME`.
- code: None
  words: [WaitingForScheduling, SchedDefer]
  cause: pending.queue
  meaning: The scheduler has not looked at it yet, which is usual just after submission or deep in a long queue
  fix: Give it a few minutes, then see `squeue --start -j {{ job_id }}`. If no job starts anywhere, tell staff.
- code: Prolog
  words: [Cleaning]
  cause: pending.queue
  meaning: Slurm is still preparing for it, or clearing up after its last run
  fix: That should take a few minutes at most. If it lasts, give staff the job id.
- code: NodeDown
  words: [FrontEndDown]
  cause: pending.unavailable
  meaning: A node that it needs is down
  fix: See why with `sinfo -R`. Drop any `--nodelist` and submit it again, or ask staff to bring the node back.
- code: PowerNotAvail
  words: [PowerReserved]
  cause: pending.unavailable
  meaning: The cluster is under a power cap that leaves no room for it
  fix: Wait, or ask for fewer nodes. Staff can say how long the cap lasts.
- code: SpecialExit
  cause: pending.held
  meaning: It ended with a code that this site uses to requeue and hold a job
  fix: Read its output and fix the error, then run `scontrol release {{ job_id }}`.
