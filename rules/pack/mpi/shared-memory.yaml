- id: ompi-shared-memory-call-failed
  cause: mpi.shared-memory
  match:
    - 'system call failed during (?:vader |sm )?shared memory'
    - 'System call: (?:unlink|open|ftruncate|mmap|shmget|shm_open)\(2\)'
    - 'A system call failed during sm BTL init'
  let:
    at_exit: 'log.has(`System call: unlink`)'
  title:
    - when: at_exit
      say: Open MPI's shared-memory file was gone before it could remove it
    - Open MPI could not set up shared memory on a node
  explain:
    - when: at_exit
      say: This is a race while cleaning up, and the results are most likely sound.
    - when: '!at_exit'
      say: Ranks on a node talk through files in `/dev/shm` or the temporary directory, and one could not be made or opened.
  fixes:
    - 'Give each run a local directory of its own: `export TMPDIR=$(mktemp -d /tmp/mpi.XXXXXX)`.'
    - when: at_exit
      say: Or set `export OMPI_MCA_btl_vader_backing_directory=/tmp`, or move to a newer Open MPI.
    - when: '!at_exit'
      say: Check `df -h /dev/shm /tmp` on that node.
  docs:
    - &shm {title: "Open MPI: shared memory", url: "https://docs.open-mpi.org/en/v5.0.5/tuning-apps/networking/shared-memory.html"}
  examples:
    fires:
      - |
        A system call failed during shared memory initialization that should
        not have.
    quiet:
      - 'Using shared memory within the node'

- id: mpi-shared-memory-too-small
  cause: mpi.shared-memory
  match:
    - 'appears as if there is not enough space'
    - 'unable to (?:allocate|attach to|create) shared memory\s*$'
    - '(?:MPIDU_(?:Init_)?shm_\w+|MPIU_SHMW_\w+|MPL_shm_\w+|MPIDI_(?:POSIX|SHM|CH3I_SHMEM|CH3I_SMP)\w*init\w*)\(\d+\)\.*: \w'
    - 'create_and_attach: unable to create shared memory BTL'
    - 'Not enough space on /dev/shm'
    - 'opal_shmem_base_select failed'
  when: '!log.has(`(?i)torch|postgres`) || hit.line contains "MPI" || hit.line contains "appears"'
  title: MPI cannot get the shared memory that it needs on a node
  explain: Most likely `/dev/shm` or the temporary directory is full or too small. Docker gives it only 64 MB by default.
  fixes:
    - Check `df -h /dev/shm /tmp` on the node, and delete what your earlier runs left there.
    - Run fewer ranks on each node. In Docker, add `--shm-size=4g`.
  docs:
    - *shm
  examples:
    fires:
      - |
        It appears as if there is not enough space for /dev/shm/vader_segment.n01.4410.0 (the shared-memory backing
        file).
    quiet:
      - 'tmpfs 94G 0 94G 0% /dev/shm'

- id: mpi-single-copy-refused
  cause: mpi.shared-memory
  match:
    - '\bRead -1, expected \S+, errno ?= ?(?:1|38)\b'
    - 'process_vm_(?:readv|writev)\b.*(?:Operation not permitted|not implemented|errno 1\b)'
    - 'Linux kernel CMA support was requested via the'
    - 'btl_(?:vader|sm)_single_copy_mechanism CMA is'
    - 'CMA is not available.* MV2_SMP_USE_CMA'
  title: Ranks on a node may not read each other's memory
  explain: >-
    MPI copies large messages straight between processes (CMA). Containers with separate user namespaces, and ptrace limits, forbid
    that.
  fixes:
    - For Open MPI, set `export OMPI_MCA_btl_vader_single_copy_mechanism=none`; from version 5, `OMPI_MCA_smsc=^cma`.
    - For others, set `I_MPI_SHM_CMA=0`, `MV2_SMP_USE_CMA=0` or, on a Cray, `MPICH_SMP_SINGLE_COPY_MODE=NONE`.
  docs:
    - *shm
  examples:
    fires:
      - '[n01:04410] Read -1, expected 80000, errno = 1'
    quiet:
      - 'Read 80000, expected 80000'

- id: mpi-single-copy-bad-address
  cause: '{{ gpu ? "mpi.gpu-aware" : "mpi.shared-memory" }}'
  confidence: likely
  beats: [segmentation-fault]
  match:
    - '\bRead -1, expected \S+, errno ?= ?14\b'
    - 'process_vm_(?:readv|writev)\b.*Bad address'
  let:
    gpu: >-
      log.has(`(?i)cuda|\bgpus?\b|rocm|\bhip|openacc|kokkos`) || question.has(`(?i)cuda|gpu|rocm|device|openacc`) ||
      log.has(`MPIDI_CRAY|libmpi_(?:nvidia|amd|gtl)|_gpu\b`)
  title: MPI could not copy a message from another rank's buffer
  explain: >-
    The address is not valid host memory. Most likely it is a GPU buffer given to an MPI without GPU support, or a buffer that was
    freed or is too short.
  fixes:
    - For GPU buffers, load a GPU-aware MPI. On a Cray, set `export MPICH_GPU_SUPPORT_ENABLED=1`.
    - Otherwise check the count, and that the buffer lives until the transfer is complete.
  docs:
    - &cuda {title: "Open MPI: CUDA", url: "https://docs.open-mpi.org/en/v5.0.5/tuning-apps/networking/cuda.html"}
  examples:
    fires:
      - 'process_vm_readv: Bad address'
    quiet:
      - 'process_vm_readv(4410, ...) = 80000'

- id: mpi-copy-module-missing
  cause: mpi.shared-memory
  confidence: likely
  doubt: '!common.trouble'
  match:
    - 'Open MPI failed to open the /dev/knem device'
    - 'Linux kernel knem support was requested'
    - 'Could not generate an xpmem segment id'
    - 'xpmem_(?:attach|make|get)\b.{0,30}(?:failed|error)'
    - '(?:failed to|could not|unable to) (?:open|attach) .{0,12}(?:xpmem|/dev/knem)'
  title: MPI cannot use the XPMEM or KNEM kernel module
  explain: These speed up messages within a node. The module is missing or hidden here, or refused a buffer.
  fixes:
    - >-
      Do without it: `OMPI_MCA_btl_vader_single_copy_mechanism=cma`, `UCX_TLS=^xpmem,knem` or, on a Cray,
      `MPICH_SMP_SINGLE_COPY_MODE=CMA`.
    - If only some nodes do this, give staff their names.
  docs:
    - *shm
  examples:
    fires:
      - |
        Why this?
        WARNING: Open MPI failed to open the /dev/knem device due to a local
    quiet:
      - 'module load xpmem'

- id: ompi-session-directory
  cause: mpi.shared-memory
  match:
    - '(?:orte|prte)_session_dir failed'
    - '(?:ORTE|PRTE)[_ ]ERROR(?:_LOG)?: .* in file \S*session_dir\.c'
    - 'A call to mkdir was unable to create the desired directory'
    - 'opal_os_dirpath_create: Error: Unable to create'
    - 'specified location for the temporary directories required by'
    - 'unable to obtain the username in order to create a path'
  title: Open MPI cannot create its session directory
  explain: It needs a writable temporary directory on every node. `TMPDIR` is most likely missing there, full, or in use by another run.
  fixes:
    - Set `export TMPDIR=/tmp`, or another local directory that exists on all nodes, and check it with `df -h`.
    - If you start many runs at once, give each its own with `TMPDIR=$(mktemp -d)`.
  docs:
    - *shm
  examples:
    fires:
      - "A call to mkdir was unable to create the desired directory:"
    quiet:
      - 'Session directory: /tmp/ompi.n01.1000'

- id: ompi-session-on-network-disk
  cause: mpi.shared-memory
  confidence: likely
  doubt: '!common.trouble'
  match:
    - 'Open MPI will create a shared memory backing file in a'
    - 'has detected that the head of the session directory tree'
  title: Open MPI keeps its shared memory on a network file system
  explain: '`TMPDIR` points to shared storage, which can make messages within a node very slow.'
  fixes:
    - Set `export TMPDIR=/tmp`, or another local directory, before `mpirun`.
  docs:
    - *shm
  examples:
    fires:
      - |
        Is this bad?
        WARNING: Open MPI will create a shared memory backing file in a
    quiet:
      - 'export TMPDIR=/tmp'

- id: ompi-sm-transport-removed
  cause: mpi.shared-memory
  match: 'the .sm. BTL is no longer available in Open MPI'
  title: Open MPI 3 and 4 have no `sm` transport
  explain: They call their shared-memory transport `vader`.
  fixes:
    - Replace `sm` with `vader` in `--mca btl` or `OMPI_MCA_btl`, or drop the setting.
  docs:
    - *shm
  examples:
    fires:
      - 'As of version 3.0.0, the "sm" BTL is no longer available in Open MPI.'
    quiet:
      - 'mpirun --mca btl self,vader ./solver'

- id: mpi-shared-memory-error
  cause: mpi.shared-memory
  confidence: likely
  doubt: '!common.trouble'
  match:
    - '\b(?:shm_open|shmget|shmat)\b.{0,60}(?:failed|error)'
    - '(?:failed|unable) to (?:create|open|attach|map|allocate)(?: to)? (?:a |the )?shared[ -]memory'
  when: log.has(`MPI|(?i:mpirun|mpiexec|vader|\bUCX\b)`) && !log.has(`NCCL|torch`)
  title: MPI failed to set up shared memory within a node
  explain: Most likely `/dev/shm` is full, or the node's limit on segments is reached.
  fixes:
    - Check `df -h /dev/shm` and `ipcs -m` on the node, and remove what your earlier runs left.
    - Try fewer ranks on each node. If one node keeps failing, tell staff.
  docs:
    - *shm
  examples:
    fires:
      - 'MPI error: failed to attach shared memory segment'
    quiet:
      - 'MPI uses shm_open for its segments'

- id: mpich-shared-memory-assertion
  cause: mpi.shared-memory
  confidence: likely
  match: 'Assertion failed in file \S*(?:mpid|ch[34])\S*(?:shm|posix|intel_transport|/smp|_smp)\S* at line'
  unless: 'gpu|cuda'
  title: The MPI library failed in its shared-memory code
  explain: That path carries messages within a node. Most likely `/dev/shm` is short of room, or the library misjudges the node's layout.
  fixes:
    - Check `df -h /dev/shm` inside the job or container, and try a newer MPI module.
    - To test without it, set `I_MPI_FABRICS=ofi` (Intel MPI) or `MPIR_CVAR_NOLOCAL=1` (MPICH).
  docs: [{title: "Linux: shared memory", url: "https://man7.org/linux/man-pages/man7/shm_overview.7.html"}]
  examples:
    fires: ["Assertion failed in file src/mpid/ch4/shm/posix/posix_init.c at line 90: ptr != NULL"]
    quiet: ["CC src/mpid/ch4/shm/posix/posix_init.lo"]
