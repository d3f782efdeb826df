- id: srun-mpi-plugin-missing
  cause: mpi.launch
  match:
    - '(?:Couldn.t|Cannot|Could not) find (?:the specified plugin name for|mpi plugin for) mpi/(?P<name>\w+)'
    - '(?:cannot create (?:mpi )?context for|Couldn.t load specified plugin name for) mpi/(?P<name>\w+)'
    - 'invalid MPI type .(?P<name>\w+)'
    - 'MPI: Unable to load any plugin'
    - 'can ?not load PMIx library'
    - 'incorrect PMIx library version loaded'
    - 'unable to resolve MPI plugin offset'
  title:
    - when: hit.groups.name != ""
      say: Slurm cannot load the MPI plugin `{{ hit.groups.name }}`
    - Slurm cannot load its MPI plugin
  explain: The type comes from `--mpi`, `SLURM_MPI_TYPE` or the site's default. This Slurm lacks it, or the PMIx library behind it.
  fixes:
    - Choose one that `srun --mpi=list` shows, or start the program with `mpirun`.
    - If it is listed and still fails, only staff can fix it.
  docs:
    - &slurm {title: "Slurm: MPI guide", url: "https://slurm.schedmd.com/mpi_guide.html"}
  examples:
    fires:
      - 'srun: error: Couldn''t find the specified plugin name for mpi/pmix_v3 looking at all files'
    quiet:
      - 'MPI plugin types are... none pmi2 pmix'

- id: srun-pmix-failed
  cause: mpi.launch
  role: wrapper
  match:
    - 'pmixp_\w+\(?\)? failed'
    - 'mpi/pmix\w*: ERROR:'
    - 'error: .*\bpmixp_\w+.*(?:timeout|cannot|can.t|unable|failed)'
    - 'mpi/pmi2: .*(?:failed to|invalid|error|not supported|missing|no value)'
    - 'Failed mpi_g_\w+|mpi_hook_slurmstepd_\w+ failed'
    - 'PMK_KVS_Barrier (?:duplicate request|task count inconsistent)'
    - 'error: +mpi/(?:pmix|pmi2|cray_shasta)\w*: '
  unless: '_errhandler|Error handler invoked'
  title: Slurm's PMI service could not connect the ranks
  explain: The exchange between the nodes failed. Either a rank or node dropped out, or the plugin does not suit this MPI.
  fixes:
    - Look for an earlier error from one rank.
    - Try another type from `srun --mpi=list`, or `mpirun`. For time-outs in large jobs, set `export SLURM_PMIX_TIMEOUT=600`.
    - If it persists, send staff the job id.
  docs:
    - *slurm
  examples:
    fires:
      - 'slurmstepd: error: n04 [3] pmixp_coll_ring.c:741 [pmixp_coll_ring_reset_if_to] mpi/pmix: ERROR: 0x14c8: collective timeout seq=0'
    quiet:
      - 'srun: debug: mpi/pmix: setup sockets'

- id: pmix-security-component
  cause: mpi.launch
  confidence: likely
  doubt: '!common.trouble'
  match:
    - 'Framework: psec'
    - 'psec: munge failed to (?:create|decode) credential'
    - 'PMIX ERROR: INVALID-CRED'
  title: PMIx in the program and in the launcher disagree on authentication
  explain: >-
    Slurm's PMIx offers `munge`, which the program's PMIx lacks or cannot reach, as is common in containers. Runs often survive
    this.
  fixes:
    - Set `export PMIX_MCA_psec=native` before `srun`.
  docs:
    - &pmix {title: "Open MPI: PMIx and PRRTE", url: "https://docs.open-mpi.org/en/v5.0.5/launching-apps/pmix-and-prrte.html"}
  examples:
    fires:
      - |
        Why do I get this?
        A requested component was not found, or was unable to be opened.
        Framework: psec
        Component: munge
    quiet:
      - 'export PMIX_MCA_psec=native'

- id: pmix-data-store-failed
  cause: mpi.launch
  confidence: likely
  doubt: '!common.trouble'
  match: 'PMIX[ _]ERROR: .* in file \S*(?:gds_ds\d+|dstore_|gds_shmem|gds_dstore|pmix_esh)'
  title: PMIx cannot use its shared data store
  explain: Most likely the launcher's PMIx and the program's differ in version, or a container hides the store from the ranks.
  fixes:
    - Set `export PMIX_MCA_gds=hash` before the launch.
    - Keep `TMPDIR` on a local disk with free space.
  docs:
    - *pmix
  examples:
    fires:
      - '[n01:4410] PMIX ERROR: ERROR in file gds_ds12_lock_pthread.c at line 168'
    quiet:
      - 'export PMIX_MCA_gds=hash'

- id: pmix-server-cannot-listen
  cause: mpi.launch
  match:
    - 'The call to pmix_init_server\(\) failed'
    - 'PMIx server.s listener thread failed to start'
    - 'PMIx has detected a temporary directory name that results'
    - 'path that is too long for the Unix domain socket'
  title: The launcher cannot open its PMIx socket
  explain: Most likely the temporary directory's path is too long for a socket, or the directory cannot be written.
  fixes:
    - Set `export TMPDIR=/tmp` before `mpirun`.
    - In a container or sandbox, check that the loopback interface is up.
  docs:
    - *pmix
  examples:
    fires:
      - |
        PMIx has detected a temporary directory name that results
        in a path that is too long for the Unix domain socket:
    quiet:
      - 'PMIX_SERVER_TMPDIR=/tmp/pmix.4410'

- id: pmix-error
  cause: mpi.launch
  role: wrapper
  confidence: likely
  doubt: common.finished && !common.trouble
  match:
    - 'PMIX[ _]ERROR: \w'
    - 'OPAL ERROR: [\w -]+ in file \S*(?:pmix|ext\d)'
    - 'PMIx?_(?:Init|Fence|Get|Commit)\w*(?:\(\))? (?:failed|returned -\d)'
    - 'PMIx?_ERR_(?:UNREACH|INIT|TIMEOUT|LOST_CONNECTION|NOT_SUPPORTED|BAD_PARAM|NOT_FOUND)\b'
    - '\bPMIx (?:stopped checking|error|has detected|was unable)|\bpmix_\w+ (?:failed|returned -\d)'
  title: The program cannot talk to the launcher's PMIx server
  explain: Most likely the two use PMIx versions that do not work together, or the launcher offers no PMIx.
  fixes:
    - Use `srun --mpi=pmix` (see `srun --mpi=list`), or the `mpirun` of the MPI that built the program.
    - If it appears only as the job ends, look for an earlier error.
  docs:
    - *pmix
  examples:
    fires:
      - '[n01:4410] OPAL ERROR: Unreachable in file pmix3x_client.c at line 111'
    quiet:
      - 'PMIX_RANK=3'

- id: mpich-pmi-handshake-failed
  cause: mpi.launch
  match:
    - '\bPMI2?_(?:Init|Job_GetId|KVS_\w+|Get_\w+|Info_Get\w+|Initialized)(?:\(\))? (?:returned|failed)(?::? -?[1-9]|\s*$)'
    - 'MPIR_pmi_init\(\d+\)\.*:'
    - 'MPID_Init\(\d+\)\.*: PMI'
    - 'MPI startup\(\): (?:Cannot|Could not|Unable to) (?:load|open|find) .*PMI'
    - 'Unable to write to PMI_fd'
    - 'PMII?_(?:getmaxes|Connect_to_pm).*(?:fail|unable)'
    - 'Runtime environment uses unsupported PMI version'
    - '\bPMI2?_(?:Barrier|Allgather|Bcast)\w*(?:\(\))? (?:returned|failed):? -?[1-9]'
    - 'PMIU_parse_keyvals: unexpected|unrecognized PMI command'
    - 'unable to decode hostport from|PMI protocol error'
  title: The MPI library and its launcher do not speak the same PMI
  explain: Ranks learn about each other through PMI. The launcher most likely offers another version than this library expects.
  fixes:
    - Under `srun`, try `--mpi=pmi2`. For Intel MPI also set `I_MPI_PMI_LIBRARY` to Slurm's `libpmi2.so`.
    - Or use the library's own `mpirun`, after `unset I_MPI_PMI_LIBRARY`.
  docs:
    - *slurm
  examples:
    fires:
      - |
        Abort(1091087) on node 0 (rank 0 in comm 0): Fatal error in PMPI_Init: Other MPI error, error stack:
        MPIR_Init_thread(136):
        MPIR_pmi_init(167)...: PMI2_Job_GetId returned 14
    quiet:
      - 'PMI_Init returned 0'

- id: intel-mpi-pmi-library-unset
  cause: mpi.launch
  doubt: '!common.trouble && log.count(`PMI server not found`) < 2'
  match: 'PMI server not found\. Please set I_MPI_PMI_LIBRARY'
  title: Intel MPI found no PMI server, so each rank runs alone
  explain: Under `srun`, Intel MPI needs to be told where Slurm's PMI library is. For a run on one process the message is harmless.
  fixes:
    - Set `export I_MPI_PMI_LIBRARY=/usr/lib64/libpmi2.so` (the path varies) and use `srun --mpi=pmi2`.
    - Or start the program with Intel's `mpirun`.
  docs:
    - &intel {title: "Intel MPI: job schedulers", url: "https://www.intel.com/content/www/us/en/docs/mpi-library/developer-guide-linux/2021-10/job-schedulers-support.html"}
  examples:
    fires:
      - |
        MPI startup(): PMI server not found. Please set I_MPI_PMI_LIBRARY variable if it is not a singleton case.
        MPI startup(): PMI server not found. Please set I_MPI_PMI_LIBRARY variable if it is not a singleton case.
    quiet:
      - '[0] MPI startup(): libfabric provider: mlx'

- id: intel-mpi-pmi-library-ignored
  cause: mpi.launch
  role: wrapper
  confidence: likely
  match: 'I_MPI_PMI_LIBRARY will be ignored since the hydra process manager'
  when: common.asks && !common.failed
  title: Intel MPI ignores `I_MPI_PMI_LIBRARY` under mpirun
  explain: The variable is only for `srun`. The warning is harmless.
  fixes:
    - Put `unset I_MPI_PMI_LIBRARY` before `mpirun` to be rid of it.
  docs:
    - *intel
  examples:
    fires:
      - |
        Does this matter?
        MPI startup(): Warning: I_MPI_PMI_LIBRARY will be ignored since the hydra process manager was found
    quiet:
      - 'MPI startup(): Warning: I_MPI_PMI_LIBRARY will be ignored since the hydra process manager was found'

- id: cray-pmi-failed
  cause: mpi.launch
  match:
    - '_pmi_(?:alps|pals|slurm)_\w*init\w*.*(?:fail|returned|error)'
    - '_pmi_(?:init|preinit|mmap_\w+|inet_setup|inet_listen_socket_setup)\w*:.*(?:fail|returned -|error|timed? ?out)'
    - 'alps_(?:get_placement_info|app_lli_put_request) (?:returned|failed)'
    - 'pals_(?:init2?|start_barrier)\(?\)? (?:failed|returned)'
    - 'inet_connect: connect failed after'
  title: Cray's PMI could not start
  explain: The program was most likely run without the system's launcher, or its ranks took too long to arrive.
  fixes:
    - Start it with `srun`, `aprun` or the PALS `mpiexec` inside a job, even for one rank.
    - >-
      For a large or Python job, set `export PMI_MMAP_SYNC_WAIT_TIME=300`. If the program forks, set `PMI_NO_FORK=1` and
      `PMI_NO_PREINITIALIZE=1`.
  docs:
    - &cray {title: "HPE: Cray MPICH", url: "https://cpe.ext.hpe.com/docs/latest/mpt/mpich/intro_mpi.html"}
  examples:
    fires:
      - 'Mon Mar  4 10:02:11 2024: [unset]:_pmi_alps_init:alps_get_placement_info returned with error -1'
    quiet:
      - 'export PMI_MMAP_SYNC_WAIT_TIME=300'

- id: mpi-spawn-failed
  cause: mpi.launch
  confidence: likely
  match:
    - '(?:error (?:occurred )?in|failed in) P?MPI_Comm_(?:spawn|connect|accept)'
    - 'MPI_ERR_SPAWN'
    - 'operation involving MPI_Connect and/or MPI_Accept'
    - 'PMI2?_(?:Job_)?Spawn\w* (?:returned|failed)'
    - '(?:internal_|P)?MPI_(?:Comm_spawn\w*|Open_port)\(.*\) failed'
  title: MPI could not start or connect new processes at run time
  explain: '`MPI_Comm_spawn` needs free slots and a launcher that supports it. `srun` and Cray MPICH often do not.'
  fixes:
    - Start the parent with `mpirun -np 1` in a job that has tasks for all the workers.
    - 'With `mpi4py.futures`, avoid spawning: `srun python -m mpi4py.futures SCRIPT`.'
  docs:
    - &spawn {title: "Open MPI: MPI_Comm_spawn", url: "https://docs.open-mpi.org/en/v5.0.5/man-openmpi/man3/MPI_Comm_spawn.3.html"}
  examples:
    fires:
      - 'mpi4py.MPI.Exception: MPI_ERR_SPAWN: could not spawn processes'
    quiet:
      - 'Is MPI_Comm_spawn supported here?'

- id: mpi-init-failed
  cause: mpi.launch
  role: wrapper
  confidence: likely
  doubt: '!common.trouble'
  match:
    - 'Fatal error in (?:P?MPI|internal)_Init\w*(?::|$)'
    - 'MPIR_Init_thread\(\d+\)\.*: '
    - '\bMPI_Init(?:_thread)?(?:\(\))? (?:failed|returned (?:an )?error)'
    - '(?:failed|unable) to initiali[sz]e MPI\b'
  title: MPI failed while starting up
  explain: The program's own work has not begun. If there is an error stack, its last line names the step that failed.
  fixes:
    - Start the program inside a job, with the launcher of the MPI that built it.
    - Run a small MPI test with the same modules. If that fails too, send staff its output.
  docs:
    - &faq {title: "MPICH: FAQ", url: "https://github.com/pmodels/mpich/blob/main/doc/wiki/faq/Frequently_Asked_Questions.md"}
  examples:
    fires:
      - |
        Fatal error in MPI_Init: Other MPI error, error stack:
        MPIR_Init_thread(474): Initialization failed
    quiet:
      - 'MPI_Init took 0.4 s'
