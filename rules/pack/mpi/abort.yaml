- id: mpi-abort
  cause: crash.abort
  role: symptom
  beats: [task-exited]
  match:
    - 'MPI_ABORT was invoked on rank (?P<rank>\w+)'
    - 'application called MPI_Abort\(.*\) - process (?P<rank>\d+)'
    - 'MPT ERROR: Rank (?P<rank>\d+)\S* is aborting with error code'
    - 'has exited due to process rank (?P<rank>\d+) with PID \d+ on node \S+ calling .abort'
    - 'plexec One of MPI processes was aborted\.\(rank=(?P<rank>\d+)'
  title: The program stopped itself on rank {{ hit.rank }}; this line does not say why
  explain: MPI only reports that the program called `MPI_Abort`. Programs print their reason just before they do.
  fixes:
    - Read the lines above this one, and the program's own log or error file for rank {{ hit.rank }}.
  docs:
    - &abort {title: "Open MPI: MPI_Abort", url: "https://docs.open-mpi.org/en/v5.0.5/man-openmpi/man3/MPI_Abort.3.html"}
  examples:
    fires:
      - {paste: 'MPI_ABORT was invoked on rank 7 in communicator MPI_COMM_WORLD', says: 'on rank 7'}
      - {paste: 'application called MPI_Abort(MPI_COMM_WORLD, 1) - process 12', says: 'on rank 12'}
      - "Abort(3) on node 1 (rank 1 in comm 0): application called MPI_Abort(MPI_COMM_WORLD, 3) - process 1"
      - {paste: "[WARN] PLE 0608 plexec One of MPI processes was aborted.(rank=5)", says: on rank 5}
    quiet:
      - 'NOTE: invoking MPI_ABORT causes Open MPI to kill all MPI processes.'

- id: mpi-exit-without-finalize
  cause: crash.abort
  role: symptom
  confidence: likely
  match:
    - 'has exited due to process rank (?P<rank>\d+) with PID'
    - 'exiting improperly\. There are (?:two|three) reasons'
    - 'has exited due to a process exiting without calling'
    - 'MPI_COMM_WORLD rank (?P<rank>\d+) has terminated without calling MPI_Finalize'
  title:
    - when: hit.rank != ""
      say: Rank {{ hit.rank }} ended without calling `MPI_Finalize`
    - A rank ended without calling `MPI_Finalize`
  explain: Most likely it met an error and stopped by itself, so the launcher ended the others.
  fixes:
    - Read what the program printed above this, and its own log.
    - If the run was complete, add `MPI_Finalize` before every exit.
  docs:
    - &finalize {title: "Open MPI: MPI_Finalize", url: "https://docs.open-mpi.org/en/v5.0.5/man-openmpi/man3/MPI_Finalize.3.html"}
  examples:
    fires:
      - |
        mpirun has exited due to process rank 3 with PID 4410 on
        node n01 exiting improperly. There are three reasons this could occur:
    quiet:
      - 'Calling MPI_Finalize'

- id: ompi-rank-exited
  cause: unknown.bystander
  role: symptom
  confidence: likely
  match:
    - 'Primary job terminated normally, but'
    - 'detected that one or more processes exited with non-zero status'
    - 'noticed that the job aborted, but has no info'
  let:
    code: 'log.find(`Exit code: (?P<code>\d+)`).groups.code'
  when: '!log.has(`exited on signal (?:[46789]|11)\b|Exit code: 1(?:2[67]|3[2-9])\b`)'
  title:
    - when: code != ""
      say: A rank exited with code {{ code }}, and mpirun stopped the rest
    - A rank failed, and mpirun stopped the rest
  explain: This notice does not say why. The rank's own error comes before it.
  fixes:
    - Read the lines above it, in both the output and the error file, and paste the first error.
    - Add `mpirun --tag-output` to see which rank prints what.
  docs:
    - &mpirun {title: "Open MPI: mpirun", url: "https://docs.open-mpi.org/en/v5.0.5/man-openmpi/man1/mpirun.1.html"}
  examples:
    fires:
      - |
        Primary job  terminated normally, but 1 process returned
        a non-zero exit code. Per user-direction, the job has been aborted.
    quiet:
      - 'The job terminated normally'

# Where the banner names a specific signal, the rules for signals apply.
- id: hydra-bad-termination
  cause: unknown.bystander
  role: symptom
  confidence: likely
  match:
    - 'BAD TERMINATION OF ONE OF YOUR APPLICATION PROCESSES'
    - 'rank \d+ in job \d+ \S+ caused collective abort of all ranks'
    - 'APPLICATION TERMINATED WITH THE EXIT STRING: (?:Hangup|Terminated)'
  when: '!log.has(`(?:KILLED BY SIGNAL|EXIT CODE): (?:[46789]|11|13[2-9])\b`)'
  title: A rank ended badly, and mpiexec stopped the rest
  explain: The banner does not say why. Once one rank fails, the others are killed and reported in the same way.
  fixes:
    - Look above it for the first error, or for a rank whose signal or exit code differs from the rest.
    - If there is none, check the memory with `sacct -j {{ job_id }} -o State,MaxRSS,ReqMem`.
  docs:
    - &faq {title: "MPICH: FAQ", url: "https://github.com/pmodels/mpich/blob/main/doc/wiki/faq/Frequently_Asked_Questions.md"}
  examples:
    fires:
      - |
        =   BAD TERMINATION OF ONE OF YOUR APPLICATION PROCESSES
        =   PID 4410 RUNNING AT n01
    quiet:
      - 'Normal termination of the application'

- id: mpi-peer-died
  cause: unknown.bystander
  role: symptom
  confidence: likely
  match:
    - 'assert \(!closed\) failed'
    - 'HYDT_bscu_wait_for_completion.*terminated badly'
    - 'HYD_pmci_wait_for_completion.*(?:error waiting|returned error)'
    - '\[(?:readline|mtpmi_processops|read_size)\] (?:Unexpected End-Of-File|Error while reading PMI socket)'
    - '\bMPI process \(rank: \d+, pid: \d+\) (?:exited|terminated)'
    - '_pmi[ui]_daemon\(SIGCHLD\).*exit signal (?:Killed|Terminated)'
    - 'Apid \d+: initiated application termination'
    - '\brank \d+ died from signal 15'
    - 'noticed that process rank \d+ .*exited on signal 15'
    - '(?:PMIU?_write|write_line) error; fd=\d+'
    - 'pmixp_client\w*\.c.*Error handler invoked'
    - '\bRead -1, expected \d+, errno ?= ?3\b'
    - 'process_vm_readv\b.*No such process'
    - 'MPI_ERR_PROC_FAILED: '
    - 'Communication error with rank \d+\s*$'
    - 'downstream from host \S+ (?:exited|was killed)'
    - 'unable to write data to proxy|Charmrun> error on request socket'
  when: '!log.has(`(?i)(?:signal:?|EXIT CODE:) (?:[4678]|11|13[2-9])\b|MPI_ABORT was invoked|called MPI_Abort`)'
  title: These lines come from processes that outlived the one that failed
  explain: The launcher or a surviving rank noticed that a peer had gone. The reason is most likely in that peer's output.
  fixes:
    - Find the first error in the job's output, and in any log that each rank keeps.
    - If there is none, check `sacct -j {{ job_id }} -o JobID,State,ExitCode,MaxRSS` for a memory or time limit.
  docs:
    - *faq
  examples:
    fires:
      - '[proxy:0:1@n02] HYD_pmcd_pmip_control_cmd_cb (pm/pmiserv/pmip_cb.c:885): assert (!closed) failed'
    quiet:
      - '[proxy:0:1@n02] got pmi command (from 6): barrier_in'

- id: rank-stopped-by-launcher
  cause: unknown.bystander
  role: symptom
  confidence: likely
  beats: [died-of-signal]
  match:
    - 'forrtl: error \(78\): process killed'
    - 'Caught signal number 15 Terminate'
  when: '!log.has(`(?i)(?:signal:?|EXIT CODE:) (?:[46789]|11|13[2-9])\b|MPI_ABORT was invoked|called MPI_Abort`)'
  title: This rank was told to stop; the fault is elsewhere
  explain: >-
    It got SIGTERM, most likely because another rank had failed or the job reached a limit. Its traceback only shows where it
    happened to be.
  fixes:
    - Find the first error that differs from this one, in the job's output or in each rank's log.
    - Check `sacct -j {{ job_id }} -o JobID,State,ExitCode,Elapsed,MaxRSS` for a time or memory limit.
  docs:
    - *faq
  examples:
    fires:
      - 'forrtl: error (78): process killed (SIGTERM)'
    quiet:
      - 'forrtl: warning (406): fort: (1): In call to X, an array temporary was created'

- id: mpi-call-failed
  cause: unknown.bystander
  role: symptom
  confidence: likely
  match:
    - 'Fatal error in (?:P?MPI|internal)_\w+: (?:Other MPI error|Unknown error class|Internal MPI error|See the MPI_ERROR field)'
    - 'MPI_ERR_(?:OTHER|INTERN|IN_STATUS|UNKNOWN): (?:known|internal|error code|unknown)'
    - 'An error occurred in MPI_\w+$'
  unless: '_Init'
  title: An MPI call failed, and this line does not say why
  explain: Most likely another rank had died, or the network gave way.
  fixes:
    - Read the last line of the error stack, and look for an earlier error from another rank.
    - If there is none, send staff the job id and the whole output.
  docs:
    - *faq
  examples:
    fires:
      - 'Fatal error in PMPI_Barrier: Other MPI error, error stack:'
    quiet:
      - 'MPI_SUCCESS: no errors'
