# The scheduler's own daemons cannot be reached, or do not trust each other.

- id: slurm-controller-unreachable
  cause: scheduler.unreachable
  match:
    - 'Unable to contact slurm controller'
    - 'Slurm backup controller in standby mode'
    - 'Slurmctld\(primary\) at \S+ (?:is|are) DOWN'
    - 'Unable to establish control(?:ler)? machine'
  title: Slurm's controller does not answer
  explain: It is down, restarting or cut off from this host. Running jobs usually carry on.
  fixes:
    - Check with `scontrol ping`, and try again in a few minutes.
    - If it lasts and no maintenance is announced, tell staff. They should check `slurmctld` and its log.
  docs: &trouble
    - {title: "Slurm: troubleshooting", url: "https://slurm.schedmd.com/troubleshoot.html"}
  examples:
    fires: ["slurm_load_jobs error: Unable to contact slurm controller (connect failure)"]
    quiet: ["Slurmctld(primary) at head1 is UP"]

- id: slurm-controller-busy
  cause: scheduler.unreachable
  confidence: likely
  match:
    - 'Socket timed out on send/recv'
    - 'Slurm temporarily unable to accept job'
    - 'Slurm job queue full, sleeping'
    - 'Batch job submission failed: (?:Resource temporarily unavailable|MaxJobCount|Unable to create job record|Unexpected message received)'
    - 'Rate limit exceeded, please retry (?:momentarily|later)'
    - 'RPC rate limit(?:ed| exceeded)'
  title: Slurm is too busy to answer
  explain: Floods of submissions or queries are the usual reason. A submission that timed out may still have gone through.
  fixes:
    - Check `squeue -u $USER` before you try again, so that the job does not run twice.
    - Use job arrays, and poll no more than once a minute. If it lasts, tell staff.
  docs: *trouble
  examples:
    fires: ["sbatch: error: Batch job submission failed: Socket timed out on send/recv operation"]
    quiet: ["MessageTimeout = 10 sec"]

- id: slurm-database-unreachable
  cause: scheduler.unreachable
  match:
    - 'failed to open persistent connection to'
    - 'Problem talking to the database: '
    - 'error: (?:slurmdbd: )?Sending (?:PersistInit|DbdInit) msg'
  title: Slurm's accounting database does not answer
  explain: sacct, seff and sacctmgr need it. Jobs still run, and their records arrive once it is back.
  fixes:
    - Use `squeue` or `scontrol show job {{ job_id }}` meanwhile.
    - If it fails on a login node too, ask staff to check `slurmdbd` and `AccountingStorageHost`.
  docs: &accounting
    - {title: "Slurm: accounting", url: "https://slurm.schedmd.com/accounting.html"}
  examples:
    fires: ["sacct: error: Problem talking to the database: Connection refused"]
    quiet: ["AccountingStorageType = accounting_storage/slurmdbd"]

- id: slurm-accounting-off
  cause: scheduler.unreachable
  confidence: likely
  blames: nothing
  match: ['Slurm accounting storage is disabled', 'not running a supported accounting_storage plugin']
  title: This cluster keeps no job accounts, so sacct has nothing to read
  fixes:
    - Use `squeue` or `scontrol show job {{ job_id }}`, and set your workflow tool to do the same. Only staff can turn accounting on.
  docs: *accounting
  examples:
    fires: [Slurm accounting storage is disabled]
    quiet: [Slurm accounting is enabled]

- id: slurm-config-missing
  cause: scheduler.unreachable
  blames: nothing
  match:
    - 'Could not establish a configuration source'
    - 'resolve_ctls_from_dns_srv: '
    - 'fatal: Unable to process configuration file'
    - 's_p_parse_file: (?:unable to|cannot) (?:status|stat|read)'
    - 'error: Parse error in file \S*slurm\.conf'
    - 's_p_parse_file: file \S+ is empty'
    - 'error: plugin_load_from_file: dlopen\(\S*(?:select|topology|accounting_storage|hash|cli_filter)_'
  title: The Slurm command cannot find or read the cluster's configuration
  explain: Most likely it runs in a container or on a host outside the cluster, or is not the cluster's own copy.
  fixes:
    - Run it on a login node, outside any container, and check `which sbatch` and `echo $SLURM_CONF`.
    - If it fails there too, tell staff.
  docs: [{title: "Slurm: finding the configuration", url: "https://slurm.schedmd.com/configless_slurm.html"}]
  examples:
    fires: ["sinfo: fatal: Could not establish a configuration source"]
    quiet: ["SLURM_CONF = /etc/slurm/slurm.conf"]

- id: slurm-version-mismatch
  cause: scheduler.unreachable
  blames: nothing
  match: ['Incompatible versions of client and server code', 'Incompatible Slurm plugin .*version']
  title: This Slurm command is of another version than the cluster
  fixes:
    - Log in afresh, and check that `which sbatch` is the system's and not one from Conda or a container.
    - If the cluster was just upgraded, submit the job again, or tell staff.
  docs: [{title: "Slurm: upgrades", url: "https://slurm.schedmd.com/upgrades.html"}]
  examples:
    fires: ["squeue: error: slurm_receive_msg: Incompatible versions of client and server code"]
    quiet: ["slurm 24.05.3"]

- id: slurm-connection-dropped
  cause: scheduler.unreachable
  role: wrapper
  match:
    - 'Zero Bytes were transmitted or received'
    - 'error: .*(?:Communication connection failure|Insane message length)'
    - 'Can.t find an address, check slurm\.conf'
    - 'can.t find address for host \S+ check slurm\.conf'
  title: One part of Slurm could not talk to another
  explain: A daemon is down or restarting, or the two differ in their key, clock, version or node list.
  fixes:
    - Try again in a few minutes. If it lasts, give staff the host and the time, since the daemon's log has the reason.
  docs: *trouble
  examples:
    fires: ["slurm_load_partitions: Zero Bytes were transmitted or received"]
    quiet: ["0 bytes were transmitted"]

- id: slurm-spool-unwritable
  cause: scheduler.unreachable
  confidence: likely
  match: 'I/O error writing script/environment to file'
  title: Slurm's controller cannot store the job
  explain: Most likely its own disk is full. Your script and quota are not at fault.
  fixes:
    - Tell staff, who should check the disk that holds `StateSaveLocation`.
  docs: *trouble
  examples:
    fires: ["sbatch: error: Batch job submission failed: I/O error writing script/environment to file"]
    quiet: ["StateSaveLocation = /var/spool/slurmctld"]

- id: munge-not-running
  cause: scheduler.auth
  beats: [slurm-controller-unreachable, slurm-credential-rejected]
  match: ['Munge encode failed', 'If munged is up, restart with', 'Failed to (?:access|connect to) "\S*munge\.socket']
  title: Slurm cannot reach MUNGE, which proves who you are
  explain: Its daemon is not running on this host, or its socket is not visible, as inside a container.
  fixes:
    - Run the command on a login node, outside any container.
    - If `munge -n | unmunge` fails there too, only staff can restart it.
  docs: &auth
    - {title: "Slurm: authentication", url: "https://slurm.schedmd.com/authentication.html"}
  examples:
    fires: ['squeue: error: Munge encode failed: Failed to access "/run/munge/munge.socket.2": No such file or directory']
    quiet: ["AuthType = auth/munge"]

- id: slurm-credential-rejected
  cause: scheduler.auth
  beats: [slurm-controller-unreachable, slurm-task-launch-failed]
  match:
    - 'Munge decode failed'
    - 'Invalid job credential'
    - 'Job credential (?:expired|revoked|replayed)'
    - 'Protocol authentication error'
    - 'Invalid authentication credential\b'
    - 'Error generating job credential'
    - '(?:unmunge: Error|STATUS): (?:Invalid|Expired|Rewound) credential'
    - 'Check for out of sync clocks'
    - 'unmunge: Error: Replayed credential'
  title: One part of Slurm rejected another's credential
  explain: Most likely the hosts differ in their clocks, MUNGE keys, user ids or `slurm.conf`.
  fixes:
    - Give staff this message and the nodes. Only they can fix it.
    - If one node keeps turning up, avoid it with `--exclude=NODE`.
  docs: *auth
  examples:
    fires: ["srun: error: Task launch for StepId=41.0 failed on node n7: Invalid job credential"]
    quiet: ["STATUS: Success (0)"]

- id: batch-server-unreachable
  cause: scheduler.unreachable
  match:
    - '\b(?:qsub|qstat|qdel|pbsnodes|qmgr): cannot connect to server'
    - 'Cannot connect to (?:default|specified) server host'
    - 'Unable to communicate with \S+\(\d+\.\d+'
    - 'unable to (?:contact|send message to) qmaster'
    - 'failed receiving gdi request'
    - 'commlib error: (?:got select error|can.t connect)'
    - 'LSF is down\. Please wait'
    - 'LSF daemon \(LIM\) not responding'
    - 'batch system daemon not responding'
    - 'Cannot connect to LSF\. Please wait'
    - 'Failed to connect to local queue manager'
    - 'Can.t find address (?:of|for) (?:local )?schedd'
    - 'Failed to fetch ads from'
    - 'Server is currently too busy to service this request'
    - '\bLIM (?:is down|configuration is not ready)'
    - 'CEDAR:6001:Failed to connect'
  title: The scheduler's server does not answer
  explain: It is down, overloaded or cut off from this host. Running jobs usually carry on.
  fixes:
    - Try again from a login node in a few minutes, and check for duplicates before you submit again.
    - If it lasts and no maintenance is announced, tell staff.
  docs:
    - {when: 'hit.line matches "(?i)server|communicate"', title: "OpenPBS: qstat", url: "https://github.com/openpbs/openpbs/blob/master/doc/man1/qstat.1B"}
    - {when: 'hit.line matches "qmaster|gdi|commlib"', title: "Grid Engine: qstat", url: "http://gridscheduler.sourceforge.net/htmlman/htmlman1/qstat.html"}
    - {when: 'hit.line matches "LSF|batch system"', title: "LSF: lsid", url: "https://www.ibm.com/docs/en/spectrum-lsf/10.1.0?topic=reference-lsid"}
    - {when: 'hit.line matches "manager|schedd|ads"', title: "HTCondor: managing a job", url: "https://htcondor.readthedocs.io/en/latest/users-manual/managing-a-job.html"}
  examples:
    fires: ["qstat: cannot connect to server head1 (errno=111)", "LSF is down. Please wait ..."]
    quiet: [I cannot connect to server rooms by badge.]

- id: scheduler-not-answering
  cause: scheduler.unreachable
  role: wrapper
  confidence: likely
  match:
    - '\b(?:sbatch|salloc|squeue|sinfo|sacct|sacctmgr|scontrol|scancel|sshare|sreport): (?:error|fatal): .*(?:Connection (?:refused|reset|timed out)|No route to host|Unable to (?:connect|resolve)|Transport endpoint)'
    - '\bslurm_load_\w+(?: error)?: (?:Connection|Unable|Socket|Unexpected|Zero Bytes|Transport)'
    - '\b(?:qsub|qstat|qdel|pbsnodes|showq|checkjob|bsub|bjobs): .*(?:cannot connect|Connection (?:refused|timed out)|End of File)'
    - '(?:error|fatal): .*(?:Unable to (?:register|contact|connect)|Failed to (?:contact|connect)).{0,30}(?:slurmctld|slurmdbd|controller)'
    - '(?:slurmctld|slurmdbd)\.service: (?:Failed with result|Main process exited)'
    - 'ERROR: Unable to connect to Flux'
    - '\bslurm_load_\w+ error: (?:Slurm|Protocol|Communication|Message|Resource temp)'
    - '\b(?:squeue|sinfo|sacct|sacctmgr|scontrol): error: .*(?:timeout|timed out|persistent connection|slurm_persist_conn)'
    - '\b(?:qsub|qstat|qdel|pbsnodes): .*(?:Batch protocol error|No free connections|Server shutting down|server internal error|No default server)'
    - 'commlib error: '
    - 'Failed in an LSF library call'
    - 'DrmCommunicationException|DrmsInitException'
    - 'queue status cannot be fetched'
  title: The command could not talk to the scheduler
  explain: Most likely its daemon is down or restarting, or this machine cannot reach it. Running jobs usually carry on.
  fixes:
    - Try again in a few minutes, from a login node and outside any container.
    - If it lasts, give staff the message and the name of this machine.
  docs: [{title: "Slurm: troubleshooting", url: "https://slurm.schedmd.com/troubleshoot.html"}]
  examples:
    fires: ["sacct: error: slurmdbd: Connection refused"]
    quiet: ["Slurmctld(primary) at ctl1 is UP"]

- id: scheduler-identity-refused
  cause: scheduler.auth
  confidence: likely
  match:
    - '(?:srun|salloc|sbatch|slurmstepd): (?:fatal|error): Invalid (?:user|group) id\b'
    - '(?:error|fatal): .*(?:auth|cred)/(?:munge|slurm|jwt)\b'
    - '\bauth_[gp]_\w+: .*(?:error|fail)|(?:slurm_receive_msg|slurm_send_node_msg|slurm_unpack_received_msg)\w*.*authentication'
    - '\bmunged?(?:\[\d+\])?: Error: '
    - 'error: Security violation, .*from uid'
    - 'AUTHENTICATE:100\d:Failed to authenticate'
    - 'User permission denied\. Job not submitted'
    - '\b(?:qsub|qstat|qdel|pbsnodes): (?:Invalid|Expired) credential'
    - 'slurmrestd\S* .*Authentication failure'
    - 'denied: host \S+ is (?:no|neither) submit'
    - '^External authentication failed'
  title: The scheduler could not establish who is asking
  explain: Most likely Munge is not working on one machine, or that machine does not know your user id.
  fixes:
    - Give staff the message, the node's name and what `id` prints there. Only they can fix it.
    - Inside a container, run the command outside it instead.
  docs: [{title: "Slurm: authentication", url: "https://slurm.schedmd.com/authentication.html"}]
  examples:
    fires: ["sinfo: error: cannot create auth context for auth/munge"]
    quiet: ["AuthType = auth/munge"]
