- id: slurm-node-failed
  cause: node.failure
  match:
    - 'ON (?P<host>\S+) CANCELLED AT \S+ DUE TO NODE FAILURE'
    - 'DUE TO NODE FAILURE, SEE'
    - 'error: Node failure on (?P<host>[\w.-]+)'
    - '(?-i:\bNODE_FAIL\b)'
    - 'Job killed due node failure'
    - '(?:requeue|Killing) (?:job )?JobId=\S+ (?:due to failure of|on failed) node (?P<host>[\w.-]+)'
  unless: '--state|-s \w+,|COMPLETED.*NODE_FAIL|NODE_FAIL.*(?:TIMEOUT|PREEMPTED)|TIMEOUT.*NODE_FAIL'
  title: A node failed under the job
  explain: It crashed or stopped answering Slurm. That is rarely the job's fault, unless it filled the node's memory.
  fixes:
    - Submit the job again, unless `squeue` shows that it was requeued.
    - If it recurs, give staff the job ids. `sacct -j {{ job_id }} -o NodeList%40` lists the nodes.
  docs: &trouble
    - {title: "Slurm: troubleshooting", url: "https://slurm.schedmd.com/troubleshoot.html"}
  examples:
    fires: ["slurmstepd: error: *** JOB 41 ON n7 CANCELLED AT 2026-05-04T10:00:12 DUE TO NODE FAILURE, SEE SLURMCTLD LOG FOR DETAILS ***"]
    quiet: ["sacct --state=NODE_FAIL"]

- id: slurm-prolog-failed
  cause: node.failure
  beats: [input-file-missing, permission-denied]
  match:
    - 'Prolog failure on node'
    - 'Job (?:prolog|epilog) failed'
    - 'error: .*prolog failed'
    - 'Prolog hung on node'
    - 'Something is wrong with the boot of the nodes'
    - 'error: Nodes \S+ are still not ready'
    - 'Spank plugin failure, node failed'
    - '(?-i:\bBOOT_FAIL\b)'
    - 'error: (?:container_[gp]_\w+|job_container\S*|_create_ns|namespace_[gp]_\w+)\b.*(?:fail|unable|could not|cannot)'
    - 'error: (?:\w+: )?(?:Unable|failed) to (?:create|instantiate|initialize) (?:\w+ ){0,2}cgroup'
    - 'error: .*(?:slurm task_prolog|TaskProlog) (?:can not be executed|failed)'
  title: A node could not be made ready for the job
  explain: The site's set-up failed there, before your script began.
  fixes:
    - Submit the job again, avoiding that node with `--exclude=NODE`.
    - Give staff the job id, since only they can read the node's log.
  docs: [{title: "Slurm: prolog and epilog", url: "https://slurm.schedmd.com/prolog_epilog.html"}]
  examples:
    fires: ["srun: error: Something is wrong with the boot of the nodes."]
    quiet: ["salloc: Nodes n7 are ready for job"]

# The job runs on, outside that cgroup. A launch that does fail says so in a line of its own.
- id: slurm-cgroup-chatter
  hide:
    - 'error: xcgroup_instantiate: unable to create cgroup'
    - 'error: task/cgroup: unable to add task\S* to memory cg'
    - 'error: jobacct_gather/cgroup: unable to instanciate'
  examples:
    fires: ["slurmstepd: error: xcgroup_instantiate: unable to create cgroup '/sys/fs/cgroup/memory/slurm/uid_4100' : No space left on device"]
    quiet: ["slurmstepd: error: Failed to invoke task plugins: task_p_pre_launch error"]

- id: slurm-task-launch-failed
  cause: node.failure
  confidence: likely
  beats: [slurm-controller-busy]
  match:
    - 'Task launch for \S+ failed on node (?P<host>[\w.-]+): (?:Communication|Socket timed|Connection|Unspecified|Slurmd could not|User not found|Zero Bytes)'
    - 'Aborting, (?:can not test connection to node|io error and missing step|step missing and io error)'
    - 'slurmstepd failed to send return code'
  title: >-
      Slurm could not start the tasks on {{ hit.host != "" ? hit.host : "a node" }}
  explain: Most likely the node is unwell, or cannot reach the one where srun runs.
  fixes:
    - >-
        Try again with `--exclude={{ hit.host != "" ? hit.host : "NODE" }}`, and give staff the job id.
  docs: *trouble
  examples:
    fires: ["srun: error: Task launch for StepId=41.0 failed on node n7: Communication connection failure"]
    quiet: ["srun: launching StepId=41.0 on host n7, 4 tasks: [0-3]"]

- id: slurm-node-drained
  cause: node.failure
  role: wrapper
  confidence: likely
  match:
    - '(?:Reason=|\(|^)(?:Kill task failed|Low RealMemory|Low socket\*core\*thread|Node unexpectedly rebooted|Prolog error|Epilog error|batch job complete failure)'
    - '(?:Reason=|^)gres/gpu count (?:reported lower|too low)'
    - 'Reason=(?:Not responding|NodeDown)'
    - '^Not responding \w+ \d{4}-'
    - '\b(?:down|drain(?:ed)?)\*? .*\bNot responding$'
    - 'Failure when resuming nodes'
    - '(?-i:\bState=(?:DOWN|\w+\+DRAIN)\b)'
    - '\bstate = (?:down|offline)\b'
  when: common.asks || common.complains
  title: Slurm took a node out of service
  explain: It did so by itself, for the reason shown. The node takes no new jobs until it is resumed.
  fixes:
    - Use other nodes meanwhile. Only staff can fix it and run `scontrol update NodeName=NODE State=RESUME`.
  docs: *trouble
  examples:
    fires: ["Why is n7 drained?\nReason=Low RealMemory [slurm@2026-05-04T10:00:12]"]
    quiet: ["Reason=Low RealMemory [slurm@2026-05-04T10:00:12]"]

- id: pbs-node-lost
  cause: node.failure
  match:
    - 'PBS: job killed: node \d+ \S+ requested job (?:die|terminate)'
    - 'Server could not connect to MOM'
    - 'could not contact (?:sister )?mom'
  title: PBS lost touch with one of the job's nodes
  fixes:
    - Submit the job again, and give staff the job id. `pbsnodes -l` lists the nodes that are down.
  docs: [{title: "OpenPBS: qstat", url: "https://github.com/openpbs/openpbs/blob/master/doc/man1/qstat.1B"}]
  examples:
    fires: ["=>> PBS: job killed: node 3 (n7) requested job terminate, 'EOF' (code 1099)"]
    quiet: ["Mom = n7"]

- id: node-unhealthy
  cause: node.failure
  confidence: likely
  beats: [slurm-requeued, job-preempted]
  match:
    - '(?:\bnhc|\bnode\b|reason)\b.{0,80}\bhealth ?check failed'
    - 'error: Nodes? \S+ not responding'
    - 'not resumed by ResumeTimeout|error: Setting node \S+ state to (?:DRAIN|INVAL|DOWN)'
    - '\bjob\b.{0,40}(?:\(|due to (?:a )?|because of (?:a )?)node fail(?:ure)?\b'
    - 'BUG: soft lockup|Watchdog detected hard LOCKUP|Kernel panic - not syncing'
    - 'mce: \[Hardware Error\]: CPU|MCE: Killing \S+ due to hardware memory corruption'
    - 'Job disconnected too long|job\.exception.*(?:node failure|lost contact with job shell)'
    - 'error: Nodes? \S+ (?:is|are) not responding'
    - 'error: Node \S+ has low (?:real_memory|socket|tmp_disk)'
    - '\bReason=NHC: '
    - 'sister could not communicate'
    - 'error: Unable to create TMPDIR \S+ (?:Read-only file system|Input/output error)'
    - 'ping failed on \S+ No reply from \S+ after'
    - 'failed to acquire job resources; job startup aborted'
  unless: '\b(?:if|whether|will)\b'
  title: A node is faulty or has stopped answering
  explain: That is most likely no fault of the job's. Whatever ran there is lost, unless it saved checkpoints.
  fixes:
    - Give staff the job id, the node and the time. Only they can fix it.
    - Submit the job again, leaving that node out (in Slurm, `--exclude=NODE`).
  docs: [{title: "Slurm: troubleshooting", url: "https://slurm.schedmd.com/troubleshoot.html"}]
  examples:
    fires: ["slurmctld: error: Nodes n[7-8] not responding, setting DOWN", "ERROR: nhc: Health check failed: check_hw_ib: No IB port"]
    quiet: ["nhc: Node Health Check completed successfully"]

- id: user-unknown-on-node
  cause: node.failure
  role: wrapper
  confidence: likely
  doubt: 'hit.line contains "find name" && (common.crashed || !common.trouble && !log.has(`YPBINDPROC|do_ypcall`))'
  match:
    - 'cannot find name for user ID \d+'
    - 'getpwuid\(\): uid not found: \d+|No user exists for uid \d+'
  when: '!log.has(`(?i)docker|podman|singularity|apptainer|kubernetes|/opt/conda/|/usr/local/lib/python`) && !question.has(`(?i)container|docker`)'
  evidence: hit
  title: The node cannot look up your account
  explain: Most likely it has lost touch with the directory service (LDAP, SSSD or NIS).
  fixes:
    - Give staff the node's name and what `id` prints there, and use another node meanwhile.
    - Inside a container it only means that the image's `/etc/passwd` lacks you.
  docs: [{title: "Linux: getent", url: "https://man7.org/linux/man-pages/man1/getent.1.html"}]
  examples:
    fires: ["KeyError: 'getpwuid(): uid not found: 4107'", "My job fails on n7.\nwhoami: cannot find name for user ID 4107"]
    quiet: ['groups: cannot find name for group ID 4107', "$ docker run --user 4107 fit\nKeyError: 'getpwuid(): uid not found: 4107'"]

- id: slurm-job-would-not-die
  cause: node.failure
  role: symptom
  match: 'DUE TO JOB NOT ENDING WITH SIGNALS'
  title: Slurm could not kill the job's processes
  explain: Most likely they were stuck on a file system or a GPU. Slurm usually drains such a node.
  fixes:
    - Look further up for why the job was being ended, and give staff the job id so that they can check the node.
  docs: *trouble
  examples:
    fires: ["slurmstepd: error: *** JOB 41 STEPD TERMINATED ON n7 AT 2026-05-04T10:00:12 DUE TO JOB NOT ENDING WITH SIGNALS ***"]
    quiet: ["UnkillableStepTimeout = 60 sec"]
