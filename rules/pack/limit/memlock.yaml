- id: memlock-too-low
  cause: limit.memlock
  beats: [ucx-cannot-open-adapter, ofi-cannot-open, efa-internal-error, verbs-no-adapter, psm-no-endpoint, psm3-cannot-start]
  match:
    - 'Please set max locked memory \(ulimit -l\)'
    - 'failed to initialize while trying to allocate some locked memory'
    - 'The OpenFabrics \(openib\) BTL failed to register memory'
    - 'RLIMIT_MEMLOCK (?:is \d+ bytes|too small|too low)'
    - '(?:locked[ -]memory|memlock) (?:limits? )?(?:is |are |may be )?(?:set )?too (?:low|small)'
  title: The limit on locked memory is too low for the network
  explain: InfiniBand and its kin must pin their buffers in memory, and `ulimit -l` allows too little. Asking for more memory does not help.
  fixes:
    - Run `ulimit -l` in the job. If it is not `unlimited`, put `ulimit -l unlimited` before the launcher.
    - Slurm may copy a low limit from the login node. Submit with `sbatch --propagate=NONE` to prevent that.
    - If the limit cannot be raised, only staff can fix it.
  docs: &slock
    - {title: "Slurm: locked memory", url: "https://slurm.schedmd.com/faq.html#memlock"}
  examples:
    fires:
      - >-
        ib_md.c:348  UCX  ERROR ibv_reg_mr(address=0x7f10, length=37748736) failed: Cannot allocate memory. Please set max locked memory
        (ulimit -l) to 'unlimited'
    quiet:
      - max locked memory       (kbytes, -l) unlimited

- id: memlock-registration-failed
  cause: limit.memlock
  beats: [ucx-cannot-open-adapter, ofi-cannot-open, efa-internal-error, verbs-no-adapter, psm-no-endpoint, psm3-cannot-start, ofi-transfer-failed]
  match:
    - '(?:ibv_(?:exp_)?(?:reg_mr|create_cq|create_qp|create_srq)|fi_mr_reg|mlx5dv_devx_umem_reg).*Cannot allocate memory'
    - '(?:error creating (?:qp|\w+ priority cq)|failed to create (?:\w+ ){0,2}(?:QP|CQ)|Unable to alloc send buffer MR).*Cannot allocate memory'
    - 'OFI (?:memory registration|endpoint open|EP enable) failed.*Cannot allocate memory'
    - 'Libfabric error: \(-12\) Cannot allocate memory'
    - 'hfi_userinit\w*: mmap of .* failed: Resource temporarily unavailable'
    - 'Cannot register vbuf region'
    - 'A process failed to create a queue pair'
    - '\bmlock(?:all)?(?:\(\))?:? failed.*Cannot allocate memory'
  title: Memory could not be pinned, most likely because of `ulimit -l`
  explain: The network adapter needs buffers that are locked in memory. That has a limit of its own, apart from the job's memory.
  fixes:
    - Run `ulimit -l` in the job. If it is not `unlimited`, put `ulimit -l unlimited` before the launcher, or ask staff to raise it.
    - In Docker, add `--ulimit memlock=-1`.
    - If it is unlimited already, the adapter is out of resources. Run fewer ranks per node.
  docs: &lock
    - {title: "Open MPI: locked memory", url: "https://www.open-mpi.org/faq/?category=openfabrics#ib-locked-pages"}
  examples:
    fires:
      - 'ib_iface.c:1060 UCX  ERROR ibv_create_cq(cqe=4096) failed: Cannot allocate memory'
    quiet:
      - ibv_reg_mr returned lkey 0x1f

- id: memlock-cannot-raise
  cause: limit.memlock
  confidence: likely
  doubt: 'common.finished && !common.asks || common.crashed'
  match:
    - 'ulimit: max locked memory: cannot modify limit'
    - 'Can.t propagate RLIMIT_MEMLOCK'
  title: The limit on locked memory cannot be raised that far
  explain: Your hard limit, which `ulimit -Hl` shows, is lower. That matters only to programs that use the fast network.
  fixes:
    - On a login node, ignore it, or move the `ulimit` line from `~/.bashrc` to the job script.
    - On a compute node, ask staff to set `LimitMEMLOCK=infinity` for the scheduler's daemon.
  docs: *slock
  examples:
    fires:
      - 'run.sh: line 9: ulimit: max locked memory: cannot modify limit: Operation not permitted'
    quiet:
      - ulimit -l unlimited

- id: memlock-suspected
  cause: limit.memlock
  confidence: likely
  doubt: '!common.trouble'
  match:
    - '(?:failed to|unable to|cannot|could not|couldn.t) (?:register|pin|mlock) (?:\w+ ){0,2}(?:memory|MR)\b'
    - 'ibv_reg_mr\S* failed'
    - '(?:couldn.t allocate|failed to create) MR\b'
    - '(?:increas\w+|raise|check|exceed\w*) (?:\w+ ){0,2}(?:RLIMIT_MEMLOCK|memlock limit|locked memory limit)'
    - 'allow registering part of your physical memory'
    - '\bmlock(?:all)?(?:\(\))? failed'
    - 'failed to mlock \d+-byte'
  unless: 'cuda|Bad address|Invalid argument'
  title: Memory could not be locked or registered
  explain: Most likely the limit on locked memory is too low. It is apart from the job's memory.
  fixes:
    - Run `ulimit -l` in the job, and raise it with `ulimit -l unlimited`.
    - If that is refused, or changes nothing, give staff the node's name.
  docs: *lock
  examples:
    fires:
      - 'Error: failed to register memory region of 64 MB'
      - "ib_read_bw fails\nCouldn't allocate MR"
    quiet:
      - 'registered memory: 64 MB'
