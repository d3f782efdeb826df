# A line's source file or prefix tells which layer failed, whatever its wording.
- id: shared-memory-layer-failed
  cause: mpi.shared-memory
  confidence: likely
  beats: [ucx-error, ucx-cannot-open-adapter, permission-denied]
  match:
    - '\bshmem: (?:mmap|posix|sysv): .*(?:error|fail|exceeded|could not|cannot)'
    - '\b(?:mm_(?:posix|sysv|xpmem|ep|iface|md)|cma_ep|knem_(?:ep|md))\.c:\d+ (?:UCX ERROR|Fatal|Assertion)'
    - 'UCX ERROR .*(?:\bshm(?:get|at|_open)\b|Shared memory error)'
    - '\b(?:mca_)?(?:btl_(?:sm|vader)|smsc_|common_sm|coll_sm|osc_sm)\w*:.*(?:unable to|failed|could not|cannot)'
    - '(?:unable to|failed to|could not|cannot) .{0,60}(?:sm_segment|vader_segment|shared_mem_(?:cuda_)?pool|/psm[23]?_shm|/mpich_shar|/Intel_MPI_)'
    - 'Error (?:opening|creating|mmapping|setting size of) (?:remote )?shared memory'
    - '\[MPIDI_CH3I_(?:SHMEM|SMP)\w+\] \w+: \w'
    - 'failed to (?:open the /dev/knem|retrieve the ABI version from)|Missing locality information required for sm'
    - '<warn> CMA error \d|:shm:\w+:smr_\w+\(\):\d+<warn> .*(?:error|fail)'
  unless: 'quota exceeded|Too many open files|Bad address|No such process|repository_open|<(?:info|debug|trace)>'
  doubt: '!common.trouble && (common.finished || hit.line contains "<warn>")'
  title: MPI cannot use shared memory between the ranks of a node
  explain: Most likely `/dev/shm` or the temporary directory is full or closed to you, or the ranks run in separate containers or namespaces.
  fixes:
    - Check `df -h /dev/shm ${TMPDIR:-/tmp}` inside the job, and that you can write to both.
    - For ranks in containers, try `export UCX_POSIX_USE_PROC_LINK=n`, and let them share the host's IPC namespace.
  docs:
    - {title: "Open MPI: shared memory", url: "https://docs.open-mpi.org/en/v5.0.5/tuning-apps/networking/shared-memory.html"}
  examples:
    fires:
      - '[n01:4410] shmem: posix: file name search - max attempts exceeded.'
      - '[1700000000.1] [n01:4410:0] mm_posix.c:206 UCX ERROR open(file_name=/proc/4411/fd/33 flags=0x0) failed: Permission denied'
    quiet: ['[n01:4410] shmem: base: runtime_query: Auto-selecting shmem components']

- id: bus-error-in-shared-memory
  cause: mpi.shared-memory
  confidence: likely
  beats: [bus-error]
  match: '(?:mca_btl_(?:vader|sm)|uct_mm_|opal_shmem_|MPIDU_(?:Init_)?shm|MPIDI_POSIX_|MPID_nem_\w*init)\w*'
  when: log.has(`Bus error|SIGBUS`)
  title: MPI hit a bus error in its shared memory
  explain: Most likely `/dev/shm` is too small or full, as it often is in a container.
  fixes:
    - Check `df -h /dev/shm` inside the job. With Docker, raise `--shm-size`.
    - If a node's `/dev/shm` is full of others' files, tell staff.
  docs:
    - {title: "Open MPI: shared memory", url: "https://docs.open-mpi.org/en/v5.0.5/tuning-apps/networking/shared-memory.html"}
  examples:
    fires: ["[n01:44] Signal: Bus error (7)\n[n01:44] [ 1] mca_btl_vader.so(mca_btl_vader_frag_init+0x8e)"]
    quiet: ['[n01:44] [ 1] mca_btl_vader.so(mca_btl_vader_frag_init+0x8e)']

- id: gpu-transport-failed
  cause: mpi.gpu-aware
  confidence: likely
  beats: [ucx-error, ucx-cannot-open-adapter, ucx-device-not-available, ucx-destination-unreachable, memlock-suspected]
  match:
    - '\b(?:cuda_copy|gdr_copy|rocm_copy|rocm_base|ze_copy)\w*\.c:\d+ (?:UCX ERROR|Fatal)'
    - 'UCX ERROR .*(?:failed to register .*\((?:cuda|rocm)|(?:cannot find|no) .*(?:cuda|rocm) memory)'
    - 'UCX WARN transports? \S*(?:cuda|rocm|gdr_copy)\S* (?:is|are) not available'
    - '\bgdr_(?:pin_buffer|open|map)\b.{0,10}failed|Failed to register remote memory, r'
    - 'GPU_SUPPORT_ENABLED is requested, but'
    - 'MV2_USE_CUDA (?:is )?not set'
    - 'no copy across memory types transport'
    - '\b(?:mca_)?(?:btl_smcuda|common_cuda|accelerator_(?:cuda|rocm))\w*:.*(?:error|fail)'
    - 'MPI startup\(\): .*(?:I_MPI_OFFLOAD|GPU support).*(?:not (?:supported|available)|fail|unable)'
    - '\bgtlt?_(?:cuda|hsa|hip)_\w+.{0,30}(?:failed|error)'
  unless: 'out of memory|GTL library is not linked|repository_open'
  doubt: '!common.trouble && (common.finished || hit.line matches "(?i)warn")'
  title: MPI's transport cannot handle GPU memory here
  explain: Most likely this MPI or its UCX was built without GPU support, that support is off, or the node lacks GPUDirect.
  fixes:
    - Load a GPU-aware MPI, and check that `ucx_info -d | grep -E 'cuda|rocm'` finds something on a GPU node.
    - Choose the GPU before `MPI_Init`. To confirm the cause, pass host buffers instead.
  docs:
    - {title: "Open MPI: CUDA", url: "https://docs.open-mpi.org/en/v5.0.5/tuning-apps/networking/cuda.html"}
  examples:
    fires: ['[1700000000.1] [g01:44:0] gdr_copy_md.c:139 UCX ERROR gdr_pin_buffer failed. length :65536 ret:22']
    quiet: ['#      Transport: cuda_copy']

- id: mpi-device-buffer-described
  cause: mpi.gpu-aware
  confidence: likely
  beats: [segmentation-fault]
  let:
    told: >-
      question.find(`(?i)\b(?:CUDA|GPU|ROCm|HIP)[- ]aware\b`,
      `(?i)\b(?:device|GPU|CUDA|CuPy) (?:buffer|pointer|array)s?\b.*\bMPI|\bMPI.*\b(?:device|GPU|CUDA|CuPy) (?:buffer|pointer|array)s?\b`)
  when: >-
    told != nil && (question.has(`(?i)\b(?:segfaults?|segfaulting|segmentation fault|crash(?:es|ed|ing)?)\b`) ||
    log.has(`Segmentation fault|SIGSEGV|Bad address`)) && !question.has(`(?i)\b(?:no longer|fixed|solved|gone|workshop|tutorial)\b`)
  evidence: told
  title: MPI most likely treated a GPU buffer as host memory
  explain: An MPI whose GPU support is missing or off crashes when it is given a device pointer.
  fixes:
    - With Open MPI, check `ompi_info --parsable --all | grep cuda_support`. On a Cray, set `export MPICH_GPU_SUPPORT_ENABLED=1`.
    - To confirm it, copy the data to the host before the call.
  docs:
    - {title: "Open MPI: CUDA", url: "https://docs.open-mpi.org/en/v5.0.5/tuning-apps/networking/cuda.html"}
  examples:
    fires: ["MPI_Allreduce segfaults on a device buffer, and works on the host."]
    quiet: ["Which module has a CUDA-aware MPI?"]

- id: fabric-not-opened
  cause: fabric.setup
  role: wrapper
  beats: [cxx-uncaught-exception]
  confidence: likely
  match:
    - '\bibv_(?:create|modify|query|alloc|open|get)_\w+(?:\(.*\))?:? (?:failed|returned (?:-|NULL))'
    - '\brdma_(?:create|bind|resolve|connect|listen|accept)\w*(?:\(.*\))?:? (?:failed|error)'
    - '(?:failed to|unable to|could not|couldn.t|cannot) (?:modify|create|connect) (?:the )?(?:QP|CQ|SRQ|queue pair|completion queue|address handle)\b'
    - '(?:failed to|unable to|could not|couldn.t|cannot) (?:find|open|get|initiali[sz]e) .{0,20}\b(?:HCA|InfiniBand|OpenFabrics|libfabric|(?:IB|RDMA|EFA|CXI|verbs) device|OFI|UCX|UCP)'
    - '\bno (?:active |usable |suitable )?(?:OpenFabrics|InfiniBand|RDMA|HCA|EFA|CXI) (?:devices?|ports?|adapters?) (?:were |was )?(?:found|available|detected)'
    - '\bno (?:matching|suitable|usable|valid) (?:libfabric |OFI |fabric )providers?|FI_PROVIDER.{0,40}(?:not (?:found|available|supported)|no matching)'
    - 'fi_getinfo\S*.{0,40}(?:failed|returned -|ret=-)'
    - '\b(?:MPIDI_(?:OFI|UCX)|MPID_nem_(?:ofi|ib|mxm))_\w*init\w*\S*: .*fail'
    - 'MPI startup\(\): .*(?:fabric|provider).*(?:not (?:available|found|supported)|fail|unknown)'
    - '\bno providers? (?:was |were )?found|\bPAMI_(?:Client|Context)_create\w* failed'
    - 'UCC ERROR .*(?:failed|cannot)|no active messages transport'
    - '\bbtl_openib\w*\.c:\d+:\w+\] (?:error|failed|could not)'
    - 'error obtaining device (?:attributes|context)'
    - '\bibv_exp_\w+: invalid'
    - '\bfi_(?:endpoint|domain|fabric|enable|passive_ep|av_open|av_insert|cq_open|eq_open|ep_bind|scalable_ep)\b.{0,30}\bfailed'
    - 'did not find any valid fabric services|OFI::LrtsInit::|\bin gasnetc_(?:ofi|ibv|ucx)_init\(\)'
  unless: 'NCCL|(?-i:\b(?:INFO|DEBUG)\b)|<(?:info|debug|trace)>|Cannot allocate memory|\.so\b|configure|\b(?:I|we) c'
  doubt: '!common.trouble && (common.finished || hit.line matches "(?i)warn")'
  title: The fast network could not be opened
  explain: Most likely the library wants an adapter or provider that this node or container lacks, or the port is down.
  fixes:
    - Run `ibv_devinfo` or `fi_info -l` inside the job, and unset any `FI_PROVIDER` or `UCX_*` copied from another cluster.
    - Use the site's MPI module. If only some nodes fail, send staff their names.
  docs:
    - {title: "rdma-core: the verbs library", url: "https://github.com/linux-rdma/rdma-core"}
  examples:
    fires:
      - "[n01][btl_openib_component.c:1670:init_one_device] error obtaining device attributes for mlx5_0"
      - "ibv_create_ah failed: Invalid argument"
    quiet: ['ibv_create_qp: 0.02 ms']

- id: fabric-transfer-failed
  cause: fabric.fault
  role: wrapper
  beats: [cxx-uncaught-exception]
  confidence: likely
  match:
    - 'Send desc error in msg to|Completion with error at (?:client|server)'
    - 'unexpected DAPL (?:connection )?event|DAPL.*DTO completion ERR'
    - '\bibv_(?:poll_cq|post_send|post_recv)(?:\(.*\))?:? (?:failed|error)'
    - '\bcxip?_\w+\(\).*\b(?:UNDELIVERABLE|PKTBUF_ERROR|ENTRY_NOT_FOUND|CANCELED)\b'
    - 'will not be handled since no error callback'
    - '\bfi_(?:t?send|t?recv|read|write|cq_read|mr_reg)\w*(?:\(.*\))?:? (?:failed|returned -)'
    - '\bmlx5_core \S+ .*(?:Link down|health compromised|Fatal error)'
    - 'IBV_EVENT_(?:QP_FATAL|DEVICE_FATAL|PORT_ERR|CQ_ERR|QP_ACCESS_ERR)'
    - 'Got (?:FATAL|async) event \d'
    - '<warn> .*(?:Unable to register MR|cq_readerr|CQ error|completion with error)'
    - '\bfi_(?:t?send|t?recv|read|write|cq_read|mr_reg)\w* for .{1,30} failed|\bibv_reg_dmabuf_mr failed'
    - 'FATAL ERROR.* at \S*(?:ofi|ibv|ucx|aries)-conduit/'
  unless: 'NCCL|<(?:info|debug|trace)>|Cannot allocate memory'
  doubt: '!common.trouble && (common.finished || hit.line matches "Link down|<warn> .*(?:MR|CQ|cq_)")'
  title: A transfer on the fast network failed
  explain: Most likely the rank at the other end had died, or a link or adapter is faulty.
  fixes:
    - Look for an earlier error from another rank.
    - If there is none, run again on other nodes, and send staff the job number and the nodes named.
  docs:
    - {title: "rdma-core: the verbs library", url: "https://github.com/linux-rdma/rdma-core"}
  examples:
    fires: ['[n01:mpi_rank_3][handle_cqe] Send desc error in msg to 12, wc_opcode=0']
    quiet: ['mlx5_core 0000:3b:00.0 ib0: Link up']

- id: mpi-socket-failed
  cause: fabric.tcp
  role: wrapper
  confidence: likely
  beats: [ucx-error, mpi-init-failed]
  match:
    - '\b(?:mca_)?(?:btl_tcp|oob_tcp|tcp_peer_|ptl_tcp)\w*.*\b(?:failed|invalid|unexpected|refused|timed out|unreachable)'
    - '\b(?:sock|tcp_(?:ep|cm|iface|listener|sockcm\w*))\.c:\d+ UCX ERROR'
    - '\b(?:gethostbyname|getaddrinfo)(?:\(\))? failed'
    - '\bconnect\(\) to \S+ failed'
    - 'Open MPI (?:accepted a TCP connection but|failed to look up the peer IP)|accept\(3\) system call failed on a TCP'
    - '\b(?:btl|oob): ?tcp:.*\b(?:failed|refused|timed out|unreachable)'
  unless: 'reset by (?:remote )?peer|Broken pipe|frag_(?:recv|send)|_blocking|Too many open files|NCCL|https?:'
  when: log.has(`(?i)mpi|btl:.tcp|_tcp|tcp_|\bUCX\b`) || question.has(`(?i)\bmpi`)
  doubt: common.finished && !common.trouble
  title: MPI's processes cannot connect to each other over TCP
  explain: Most likely MPI chose an interface that the other nodes cannot reach, a host name does not resolve, or a firewall is in the way.
  fixes:
    - Name the cluster's interface, as in `--mca btl_tcp_if_include eth0` or `UCX_NET_DEVICES=eth0`; `ip -br addr` lists them.
    - Check `getent hosts $(hostname)` on each node. Only staff can change names or firewalls.
  docs:
    - {title: "Open MPI: TCP", url: "https://docs.open-mpi.org/en/v5.0.5/tuning-apps/networking/tcp.html"}
  examples:
    fires:
      - "[n01:44] btl: tcp: Match incoming connection with locally known IP 192.0.2.7 failed (iface 0/2)!"
      - "[n01:44] [[1,0],1] tcp_peer_recv_connect_ack: invalid header type: 12"
    quiet: ['mpirun --mca btl_tcp_if_include eth0 ./solver']
