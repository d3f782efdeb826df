- id: hydra-proxy-did-not-start
  cause: mpi.launch
  role: wrapper
  match:
    - 'unable to run (?:bstrap_proxy|proxy) on'
    - 'error setting up the (?:bootstrap|boostrap) proxies'
    - 'HYD_bstrap_setup.*error'
    - 'unable to launch (?:bstrap |pmi )?prox(?:y|ies)'
    - 'Launch proxy failed'
  title: mpiexec could not start its proxy on a node
  explain: >-
    Hydra starts a helper on each node, through the scheduler or SSH, before your program runs. The reasons that it lists are
    generic.
  fixes:
    - Try `mpiexec hostname`, and read the first error above these lines.
    - 'Choose how it starts: `export I_MPI_HYDRA_BOOTSTRAP=slurm` (or `ssh`; `fork` for one node). MPICH calls this `-launcher`.'
    - Under Slurm, `srun --mpi=pmi2` needs no proxy.
  docs:
    - &intel {title: "Intel MPI: job schedulers", url: "https://www.intel.com/content/www/us/en/docs/mpi-library/developer-guide-linux/2021-10/job-schedulers-support.html"}
    - &hydra {title: "MPICH: using Hydra", url: "https://github.com/pmodels/mpich/blob/main/doc/wiki/how_to/Using_the_Hydra_Process_Manager.md"}
  examples:
    fires:
      - '[mpiexec@n01] check_exit_codes (hydra_demux_poll.c:117): unable to run bstrap_proxy on n02 (pid 4410, exit code 256)'
    quiet:
      - '[mpiexec@n01] Launch arguments: /usr/bin/srun -N 2 hydra_bstrap_proxy'

- id: hydra-launcher-missing
  cause: mpi.launch
  beats: [launcher-program-not-found]
  match: 'execvp error on file \S*\b(?P<name>srun|ssh|rsh|blaunch|qrsh|pbs_tmrsh|pbsdsh)\b'
  title: mpiexec cannot run `{{ hit.groups.name }}` to reach the nodes
  explain: Hydra starts its helpers with that program, which is missing here, as it usually is in a container.
  fixes:
    - For one node, use `mpiexec -launcher fork`, or `export I_MPI_HYDRA_BOOTSTRAP=fork`.
    - For several, launch from outside the container.
  docs:
    - *hydra
  examples:
    fires:
      - '[mpiexec@n01] HYDU_create_process (utils/launch/launch.c:74): execvp error on file srun (No such file or directory)'
    quiet:
      - 'mpiexec -launcher ssh ./solver'

- id: mpd-not-running
  cause: mpi.launch
  match:
    - 'cannot connect to local mpd'
    - 'mpdboot_\S+ .*failed to'
    - 'no mpd is running on this host'
  title: This mpiexec needs MPD, which is not running
  explain: MPD is the launcher of old MPICH2 and Intel MPI versions, so an old installation is most likely first on your path.
  fixes:
    - Check `which mpiexec`, and load a current MPI module or use `mpiexec.hydra`.
  docs:
    - &faq {title: "MPICH: FAQ", url: "https://github.com/pmodels/mpich/blob/main/doc/wiki/faq/Frequently_Asked_Questions.md"}
  examples:
    fires:
      - 'mpiexec_n01: cannot connect to local mpd (/tmp/mpd2.console_ada); possible causes:'
    quiet:
      - 'mpd is deprecated'

- id: mvapich-launch-failed
  cause: mpi.launch
  role: wrapper
  confidence: likely
  match:
    - '\[child_handler\] Error in init phase'
    - '\[spawn_processes\].*(?:fail|error)'
    - 'mpirun_rsh.*(?:Timeout during client startup|Can.t open hostfile)'
  title: mpirun_rsh could not start the ranks
  explain: It logs in to each host over SSH, and at least one did not report back.
  fixes:
    - Check that `ssh NODE true` works without a prompt from inside the job, or use `srun` or `mpiexec`.
  docs:
    - &mvapich {title: "MVAPICH2: user guide", url: "https://mvapich.cse.ohio-state.edu/static/media/mvapich/mvapich2-userguide.html"}
  examples:
    fires:
      - '[n01:mpirun_rsh][child_handler] Error in init phase, aborting! (1/2 mpispawn connections)'
    quiet:
      - 'mpirun_rsh -np 8 -hostfile hosts ./solver'

- id: cray-launcher-failed
  cause: mpi.launch
  role: wrapper
  match:
    - 'launch failed on \S+: '
    - 'Couldn.t (?:send|forward) RPC \w+'
    - 'RPC launch\S* .*(?:timed out|failed)'
    - 'aprun: .*(?:Unexpected close of the apsys control|Exiting due to errors\. Application aborted)'
    - 'Couldn.t connect to \S*palsd'
  unless: 'srun:|slurmstepd|task launch failed'
  title: The Cray launcher could not start the program on a node
  explain: PALS or ALPS failed to reach its daemon there, or to start the program through it.
  fixes:
    - Check that the program and the working directory are on a file system that the compute nodes mount.
    - Resubmit. If the same node fails again, give staff its name and the job id.
  docs:
    - &cray {title: "HPE: Cray MPICH", url: "https://cpe.ext.hpe.com/docs/latest/mpt/mpich/intro_mpi.html"}
  examples:
    fires:
      - 'launch failed on x3005c0s7b0n0: Couldn''t forward RPC launch(6e2a) to child x3005c0s7b1n0: Resource temporarily unavailable'
    quiet:
      - 'Application 4410 resources: utime ~12s, stime ~1s'

- id: jsrun-server-unreachable
  cause: mpi.launch
  match:
    - 'Remote JSM server is not responding'
    - 'Error initializing RM connection'
    - 'Locate pipe file .* failed'
    - '(?:Cannot|Could not|Failed to|unable to) (?:connect to|contact|find|start) (?:the )?JSM'
    - 'JSM daemon .*(?:failed|exited|not running)'
  title: jsrun cannot reach the job's JSM server
  explain: The server starts with the job, on its launch node. Either this is not that node, or the server has died.
  fixes:
    - Run `jsrun` from the batch script or the `bsub -Is` shell, not from a login or compute node.
    - If you did, resubmit and give staff the job id.
  docs:
    - &summit {title: "OLCF: jsrun and Spectrum MPI", url: "https://docs.olcf.ornl.gov/systems/summit_user_guide.html"}
  examples:
    fires:
      - 'Error: Remote JSM server is not responding on host batch2'
    quiet:
      - 'jsrun -n 1 hostname'

- id: mpt-launch-failed
  cause: mpi.launch
  match:
    - '\bMPT(?: ERROR)?: could not (?:run|launch) executable'
    - '\bMPI: could not run executable'
    - 'mpiexec_mpt(?: error)?: .*(?:can.t|cannot|unable|must be)'
    - 'mpirun must be used to launch all MPI applications'
    - '\bMPT(?: ERROR| Warning)?: .*(?:network_gethostbyname|launch.*time[d ]*out|array services)'
  title: HPE MPT could not launch the program
  explain: MPT starts only programs that were linked with it, and they need its own launcher. Large launches also time out now and then.
  fixes:
    - Check `ldd PROGRAM | grep libmpi`, and start it with `mpiexec_mpt`. For a wrapper script, set `export MPI_SHEPHERD=true`.
    - If it fails only at times, set `export MPI_LAUNCH_TIMEOUT=40` and retry.
  docs:
    - &mpt {title: "NASA: MPT start-up failures", url: "https://www.nas.nasa.gov/hecc/support/kb/mpt-startup-failures-workarounds_526.html"}
  examples:
    fires:
      - |
        MPT ERROR: could not run executable. If this is a non-MPT application,
        you may need to set MPI_SHEPHERD=true.
    quiet:
      - 'MPT: libxmpi.so ''HPE MPT 2.25'''

- id: mpt-internal-limit
  cause: mpi.usage
  match:
    - 'MPI has run out of (?:\w+ ){1,2}entries'
    - '(?:increase|raise|set|exceeded) (?:the )?(?:environment variable )?(?P<name>MPI_(?:REQUEST_MAX|TYPE_MAX|TYPE_DEPTH|COMM_MAX|GROUP_MAX))\b.*(?:current|space|limit|value)'
    - 'The program attempted to construct a derived datatype with'
  title: The program has reached one of MPT's fixed limits
  explain: MPT has tables of fixed size for requests, datatypes and communicators.
  fixes:
    - Raise the variable that the message names, as in `export MPI_TYPE_DEPTH=20`.
    - If it only fails later, the program most likely never frees these objects.
  docs:
    - *mpt
  examples:
    fires:
      - '*** MPI has run out of request entries.'
    quiet:
      - 'export MPI_TYPE_DEPTH=20'

- id: mpi-launcher-error
  cause: mpi.launch
  role: wrapper
  confidence: likely
  doubt: common.finished && !common.trouble
  match:
    - '\[(?:mpiexec|proxy:[\d:]+)@[^\]]+\] .*(?:unable to|error (?:parsing|setting|launching|spawning|creating)|cannot launch)'
    - '\b(?:mpirun|mpiexec|prterun|jsrun)\w*:? (?:error: )?(?:failed|unable) to (?:launch|start|spawn)'
    - '\[(?:mpiexec|proxy:[\d:]+)@[^\]]+\] (?:HYDU?_\w+|\w+) \(\S+:\d+\): .*(?:fork error|not (?:found|supported)|unrecognized|invalid|timed out)'
    - '\bplm:(?:tm|slurm|lsf|rsh|ssh|alps|base)\S* .*(?:failed|unable|error)'
    - 'FORCE-TERMINATE AT|\b(?:prun|prte|prterun) failed to initialize|no DVM being available'
    - '\b(?:mpirun|mpiexec|prterun)\S*:? (?:was unable to|could not|cannot) (?:launch|start|spawn|connect|contact|determine)'
    - 'process starter for \S+ didn.t find any hosts|process starter requires a minimum Slurm version'
    - 'cmd line to launch remote daemons is too long|A daemon could not establish its identity|The specified fork agent was not found'
    - 'srun returned non-zero exit status \(\d+\) from launching|tried to launch a child process but the'
    - 'Charmrun> (?:Error \d+ returned from r|error attaching to node|Timeout waiting for node-program|Too many reconnection attempts)'
    - 'MPI_Application rank \d+ exited before MPI_Init|one or more remote shell commands exited with non-zero status'
    - 'FATAL ERROR.* at \S*(?:pmi|ssh|mpi)-spawner/'
  unless: 'unable to (?:write data|send SIG|send signal|read|send response)|sock_write|send_hdr|downstream|execvp'
  title: The MPI launcher could not start the ranks
  explain: The fault lies in the launch, before your program's own work.
  fixes:
    - Try the same command with `hostname` as the program, and read its first error.
    - Use the launcher that the cluster recommends, from the MPI module that built the program.
  docs:
    - *hydra
  examples:
    fires:
      - |
        Why?
        [mpiexec@n01] HYDT_bsci_launch_procs (bsci_launch.c:21): unable to find a launcher
    quiet:
      - '[mpiexec@n01] Timeout set to -1 (-1 means infinite)'
