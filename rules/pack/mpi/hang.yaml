- id: mpi-hang-described
  cause: mpi.hang
  role: wrapper
  confidence: likely
  let:
    stalls: &stalls >-
      question.find(
      `(?i)\b(?:hangs|hanging|hung|hangups?|deadlock(?:s|ed|ing)|freez(?:es|ing)|froze|stall(?:s|ed|ing))\b`,
      `(?i)\b(?:to|just|will|would|they|jobs?|ranks|runs|tests?|process(?:es)?|programs?|a|the|it|then|always|sometimes) (?:hang|deadlock|freeze)\b`,
      `(?i)\bhang (?:at|in|with|when|during|after|forever|indefinitely)\b|\b(?:is|are|gets?|got|getting|stays?) stuck|\bstuck (?:at|in|after|here|forever)\b`,
      `(?i)\b(?:never|does ?n.t|does not) (?:finish(?:es)?|completes?|exits?|terminates?|gets? (?:past|beyond))\b`,
      `(?i)\bnever returns?\b|\b(?:does ?n.t|does not) return(?: from\b| on\b|[.,]|$)|(?:MPI_\w+|\(\)|\bit|\bcall) blocks (?:and|in|at|on rank)\b|\btimes out in\b`,
      `(?i)\bno output at all\b|\bhave to (?:press |hit )?(?:ctrl|kill it)|\b(?:keeps|still) running,? but .{0,40}\b(?:no|not|nothing|never)\b|\bsits in MPI_`,
      `(?i)\b(?:waits?|waiting|blocks?|blocked|spins?|sits?) (?:there )?(?:forever|for ever|indefinitely)|\b(?:sits|sitting) (?:there|idle)\b`,
      `(?i)\b(?:keeps?|still|continues?) (?:running|to run),? (?:with no|without(?: any)?) (?:new |more |further )?(?:output|progress)`,
      `(?i)\bthen nothing\b|\bnothing (?:more|else|further) (?:happens|is printed)|\bno (?:further|more) (?:output|progress)|\bmakes? no progress`,
      `(?i)\bstop(?:s|ped) (?:writing|printing|producing|making|progressing|advancing|responding)\b|\buntil I (?:press|hit|kill|cancel)\b`)
    mpi: >-
      question.has(`(?i)\bmpi(?:run|exec|4py|ch|_\w+)?\b|\b(?:open|intel) ?mpi\b|mvapich|\b(?:all_?reduce|alltoall|allgather|bcast)`,
      `(?i)\branks\b|\brank \d|\bosu_|\bIMB-|\bUCX\b|libfabric|\bsrun (?:-N|-n|--mpi|--ntasks)\S* ?[^1\s]`) ||
      log.has(`\bP?MPI_(?:Wait|Barrier|Recv|Bcast|All|Finalize|Init)|\b(?:mpirun|mpiexec|prterun|jsrun|aprun)\b`,
      `OSU MPI|MPI startup\(\)|MPI Benchmarks|Hello.* (?:rank|process) \d`) || script.has(`\bmpi(?:run|exec) `)
    # These are MPI programs, but their users also freeze atoms and get stuck in minima.
    program: >-
      question.has(`(?i)\b(?:lammps|vasp(?:_std)?|cp2k|openfoam|cesm|e3sm|gmx_mpi)\b|\bwrf\.exe|\bpw\.x`) &&
      question.has(`(?i)\b(?:hangs|hung|deadlocks)\b|\brunning,? with(?: no|out)`)
    other: >-
      question.has(`(?i)nccl(?:[^-]|$)|torch|deepspeed|pending|\b(?:I|we)(?:.m|.re| am) stuck|\b(?:I|we) (?:are|gets?|got) stuck|in the queue|\b(?:no
      longer|not|never|doesn.t|don.t)
      (?:hangs?|hanging|deadlocks?)|\b(?:fixed|solved|resolved|workshop|course|tutorial)\b|\b(?:install|compil|configur|conda|pip)\w*\b.{0,20}\b(?:hangs|stuck)`)
    # Discussion of hangs, rather than a report of one.
    chat: &chat >-
      question.has(`(?i)\bhanging (?:out|around)\b|\b(?:avoid|prevent)\w* (?:a |the )?(?:deadlock|hang)|\b(?:ran|runs|is|works) fine(?:,| now| with no)? .{0,30}thanks`,
      `(?i)\b(?:lecture|webinar|seminar|slides)\b|\b(?:is|are) gone\b|\b(?:finish|complete)\w* (?:until|before|by)\b`,
      `(?i)\b(?:upgrade|update|rollout|ticket|project|request|work) (?:is|has|was) (?:\w+ )?(?:stalled|stuck)`)
    # "No error in the log" is part of the report, and no failure.
    failed: &failed >-
      common.failed && !(question.has(`(?i)\b(?:no|without(?: any| an)?) error (?:in|at|from)\b`) &&
      log.count(`(?i)error|fatal|abort|killed|traceback|segmentation`) == 1)
    start: question.has(`(?i)MPI_Init|at start|on start|before (?:it )?(?:start|print)|hello[ _]world|hostname`)
  when: stalls != nil && (mpi || program) && !other && !chat && !failed
  evidence: stalls
  title: The ranks are most likely waiting for each other
  explain:
    - when: start
      say: A hang at start-up usually means that the nodes cannot connect, or that the launcher does not match the library.
    - when: '!start'
      say: Usually one rank has skipped a collective call, or two both send before they receive. That can work until the messages grow.
  fixes:
    - On a node of the job, run `gdb -batch -ex bt -p PID` on a few ranks, and look for the one that is somewhere else.
    - Try one node, then two. If only two hang, run a small MPI test on them and send staff the result.
  docs:
    - &debug {title: "Open MPI: debugging in parallel", url: "https://docs.open-mpi.org/en/v5.0.5/app-debug/parallel-debug.html"}
  examples:
    fires:
      - 'My MPI job hangs in MPI_Allreduce on two nodes and prints nothing. Any idea?'
      - 'The solver never gets past MPI_Init on more than one node.'
      - 'CP2K keeps running with no new output after the third step. Why?'
      - 'The ranks hang after an hour, with no error in the log.'
    quiet:
      - 'The MPI job no longer hangs, thanks!'
      - 'We are stuck choosing an MPI module'
      - 'Hang on, I will check which MPI we have'
      - 'My VASP job is stuck in the queue.'
      - 'How would I freeze two layers in VASP? The relaxation is stuck in a minimum.'

- id: mpi-hang-in-backtrace
  cause: mpi.hang
  confidence: likely
  beats: [mpi-hang-described]
  let:
    stalls: *stalls
    frame: >-
      log.find(`(?:#\d+ |\bin |\bat ).*\b(?:opal_progress|ompi_request_\w*wait\w*|MPID\w*_[Pp]rogress\w*|MPIR_Wait\w*|uc[pt]_worker_progress)\b`,
      `#\d+ .*\b(?:P?MPI_[A-Z]\w+|mca_pml_\w+|ompi_coll_\w+|ompi_mpi_(?:init|finalize)|PMIx_Fence|psm2?_\w*poll\w*|fi_cq_read)\b`)
  when: stalls != nil && frame != nil && !log.has(`(?i)SIGSEGV|segmentation fault|SIGBUS|SIGFPE`)
  evidence: frame
  title: This rank is waiting inside MPI for another
  explain: The backtrace shows the wait, not its reason. The rank at fault is most likely one that is in a different call.
  fixes:
    - Take backtraces of all ranks with `gdb -batch -ex bt -p PID`, and compare them.
    - If all are in the same call, try one node or another MPI module, and tell staff.
  docs:
    - *debug
  examples:
    fires:
      - |
        The run is stuck here:
        #0  0x00007f21 in opal_progress () from libopen-pal.so.40
        #1  0x00007f22 in PMPI_Waitall () from libmpi.so.40
    quiet:
      - '#0  0x00007f21 in opal_progress () from libopen-pal.so.40'

- id: mpirun-timeout-reached
  cause: mpi.hang
  confidence: likely
  match:
    - 'user-provided time limit for job execution has been'
    - 'APPLICATION TIMED OUT'
    - '\bMPIEXEC_TIMEOUT\b.*(?:expired|exceeded|reached)'
    - '\[mpiexec@\S+\] .*job ending due to timeout'
  title: The MPI launcher's own time limit ended the run
  explain: '`--timeout` or `MPIEXEC_TIMEOUT` is set. If the run should have been done by then, it most likely hung.'
  fixes:
    - With Open MPI, add `--get-stack-traces` to see where each rank waits.
    - If it was only slow, raise the limit.
  docs:
    - &mpirun {title: "Open MPI: mpirun", url: "https://docs.open-mpi.org/en/v5.0.5/man-openmpi/man1/mpirun.1.html"}
  examples:
    fires:
      - "The user-provided time limit for job execution has been reached:"
    quiet:
      - 'export MPIEXEC_TIMEOUT=600'

- id: mpi-deadlock-reported
  cause: mpi.hang
  match:
    - 'ERROR: GLOBAL:DEADLOCK:(?:HARD|NO_PROGRESS)'
    - 'MUST detected a deadlock'
    - 'DEADLOCK: attempting to send a message to the local process'
    - 'without a prior matching receive'
  title: The ranks wait for each other in a deadlock
  explain: Each is blocked in a call that only another blocked rank could complete.
  fixes:
    - Post receives first with `MPI_Irecv`, or use `MPI_Sendrecv`, and have all ranks call collectives in the same order.
  docs:
    - *debug
  examples:
    fires:
      - '[0] ERROR: GLOBAL:DEADLOCK:HARD: fatal error'
    quiet:
      - '[0] INFO: CHECK GLOBAL:DEADLOCK:HARD ON'

- id: collective-hang-described
  cause: gpu.collective
  role: wrapper
  confidence: likely
  beats: [mpi-hang-described]
  let:
    stalls: *stalls
    chat: *chat
    failed: *failed
    collective: >-
      question.has(`(?i)\b[nr]ccl(?:[^-]|$)|\bDDP\b|\bFSDP\b|torchrun|torch\.distributed|init_process_group|deepspeed|horovod|all_reduce_perf`,
      `(?i)\b(?:distributed|multi.?(?:node|gpu)) training|dist\.barrier|accelerate launch|jax\.distributed`) ||
      log.has(`NCCL INFO|NCCL version|(?i:initializing (?:distributed|ddp))|init_process_group|torchrun |all_reduce_perf|# nThread \d`)
    other: >-
      question.has(`(?i)pending|in the queue|\bno longer\b|\b(?:not|never|doesn.t) hang|\b(?:fixed|solved|resolved|workshop|course|tutorial)\b`,
      `(?i)\b(?:install|compil|build)\w*\b|\b(?:I|we)(?:.m|.re| am| are| get| got) stuck`)
  when: stalls != nil && collective && !other && !chat && !failed
  evidence: stalls
  title: The GPU processes are most likely waiting for each other
  explain: Either fewer were started than the world size, they cannot connect, or one has skipped a collective call.
  fixes:
    - Run with `NCCL_DEBUG=INFO`, and check that every rank starts and which interface it picks. `NCCL_SOCKET_IFNAME` chooses another.
    - Try `NCCL_P2P_DISABLE=1` on one node, or `NCCL_IB_DISABLE=1` on several. If that helps, tell staff.
  docs:
    - {title: "NCCL: troubleshooting", url: "https://docs.nvidia.com/deeplearning/nccl/user-guide/docs/troubleshooting.html"}
  examples:
    fires:
      - "DDP training hangs in init_process_group on two nodes."
      - 'DDP hangs after one epoch with no error in the log.'
    quiet: ["DDP no longer hangs, thanks!"]

- id: parallel-run-stalls
  cause: mpi.hang
  role: symptom
  confidence: likely
  let:
    stalls: *stalls
    chat: *chat
    failed: *failed
  when: >-
    stalls != nil && !chat && !failed &&
    question.has(`(?i)\b(?:on|with|across|over|using) (?:[2-9]|\d\d+|two|three|four|several|multiple|more than (?:one|\d+)) (?:nodes?|processes|tasks)\b`,
    `(?i)\bmulti-?node\b|\bin parallel\b`) &&
    !question.has(`(?i)pending|queue|\bno longer\b|\b(?:not|never|doesn.t) hang|\b(?:fixed|solved|resolved|workshop|course|tutorial)\b`,
    `(?i)\b(?:nccl|torch|dask|ray|spark|snakemake|nextflow|completing|CG|drain\w*|ssh|mount\w*|ls)\b|\b(?:I|we)(?:.m|.re| am| are| get| got) stuck`)
  evidence: stalls
  title: The processes of the parallel run are most likely waiting for each other
  explain: A run that stalls without an error has usually lost a process or a message, or its nodes cannot connect.
  fixes:
    - Try one node, then two. If only two hang, run a small MPI test on them and send staff the result.
    - On a node of the job, run `gdb -batch -ex bt -p PID` on a few processes, and compare where they are.
  docs:
    - *debug
  examples:
    fires:
      - "Our simulation hangs on 4 nodes with all cores busy."
      - 'It hangs on 4 nodes, and there is no error in the log.'
    quiet: ["My job on 4 nodes is stuck in the queue."]
