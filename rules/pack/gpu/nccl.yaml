- id: nccl-duplicate-gpu
  cause: gpu.collective
  match: 'Duplicate GPU detected ?: rank (?P<one>\w+) and rank (?P<other>\w+)'
  title: Ranks {{ hit.groups.one }} and {{ hit.groups.other }} are on the same GPU
  explain: NCCL needs a GPU for each rank.
  fixes:
    - Call `torch.cuda.set_device(int(os.environ["LOCAL_RANK"]))`, or its like, before the first collective.
    - Start no more processes on a node than the job has GPUs there, and let each see them all (`--gpu-bind=none`).
  docs: &nccl
    - {title: "NCCL: troubleshooting", url: "https://docs.nvidia.com/deeplearning/nccl/user-guide/docs/troubleshooting.html"}
  examples:
    fires: ["Duplicate GPU detected : rank 1 and rank 0 both on CUDA device 1a000"]
    quiet: ["NCCL INFO comm 0x55 rank 1 nranks 4 cudaDev 1 - Init COMPLETE"]

- id: nccl-no-interface
  cause: gpu.collective
  match:
    - 'Bootstrap ?: no socket interface found'
    - 'NET/Socket ?: (?:no interface found|No usable listening interface found)'
  title: NCCL found no network interface to use
  explain: Most likely `NCCL_SOCKET_IFNAME` names one that this node does not have.
  fixes:
    - List them with `ip -br addr` on a compute node, and name one that all nodes share, as in `export NCCL_SOCKET_IFNAME=ib0`.
    - Or unset the variable, and let NCCL choose.
  docs: *nccl
  examples:
    fires: ["g1:77:77 [0] bootstrap.cc:45 NCCL WARN Bootstrap : no socket interface found"]
    quiet: ["NCCL INFO Bootstrap : Using ib0:192.0.2.4<0>"]

- id: nccl-cannot-connect
  cause: gpu.collective
  role: wrapper
  beats: [nccl-error, nccl-peer-gone]
  match:
    - 'socket(?:StartConnect|PollConnect)\w*:? .{0,40}?Connect to (?P<peer>[^\s<]+)\S* failed'
    - 'socket(?:StartConnect|PollConnect)\w*: (?:connect (?:to \S+ )?returned|exceeded)'
    - 'NCCL WARN (?:Net : )?Connect to (?P<peer>[^\s<]+)\S* failed'
    - 'NCCL WARN Call to connect (?:returned|timeout)'
  title:
    - {when: hit.groups.peer != "", say: "NCCL cannot connect to {{ hit.groups.peer }}"}
    - NCCL cannot connect to another rank
  explain: Most likely it chose an interface that does not link the nodes, or the other rank had already died.
  fixes:
    - Name the cluster's own network, as in `export NCCL_SOCKET_IFNAME=ib0`. `ip -br addr` lists the choices.
    - Look for an earlier error from the other node.
  docs: *nccl
  examples:
    fires: ["g1:77:90 [0] NCCL WARN socketStartConnect: Connect to 192.0.2.9<40211> failed : Software caused connection abort"]
    quiet: ["NCCL INFO Connected all rings"]

- id: nccl-shared-memory-full
  cause: storage.full
  blames: nothing
  match:
    - 'Error while creating shared memory segment \S*nccl'
    - 'failed to extend /dev/shm/nccl'
    - 'NCCL WARN Call to posix_fallocate failed ?: No space'
  title: NCCL has no room in `/dev/shm`
  explain: Ranks on one node exchange data there. Containers often get only 64 MB of it.
  fixes:
    - Check with `df -h /dev/shm` in the job. Give Docker `--shm-size=8g`, and run Apptainer without `--contain`.
    - As a stopgap, set `NCCL_SHM_DISABLE=1`. If others' files fill it, tell staff.
  docs: *nccl
  examples:
    fires: ["NCCL WARN Error while creating shared memory segment /dev/shm/nccl-Ab3xQ1 (size 9637888)"]
    quiet: ["NCCL INFO Channel 00 : 0[0] -> 1[1] via SHM/direct/direct"]

- id: nccl-network-plugin-failed
  cause: gpu.collective
  confidence: likely
  doubt: '!common.trouble'
  match:
    - 'Error: network (?:AWS Libfabric|\w+) not found'
    - 'Failed to initialize any NET plugin'
  title: NCCL cannot start the network that it was told to use
  explain: Most likely `NCCL_NET` names a plug-in that is not on the library path, or that could not open the fabric.
  fixes:
    - Load the cluster's NCCL plug-in module (often `aws-ofi-nccl`), or bind it into the container.
    - Rerun with `NCCL_DEBUG=INFO` to see why. With `NCCL_NET` unset, NCCL falls back to slower sockets.
  docs: *nccl
  examples:
    fires: ["g1:77:77 [0] NCCL WARN Error: network AWS Libfabric not found."]
    quiet: ["NCCL INFO Using network AWS Libfabric"]

- id: nccl-nvls-failed
  cause: gpu.collective
  match:
    - 'Failed to bind NVLink SHARP \(NVLS\) Multicast memory'
    - 'transport/nvls\.cc:\d+ NCCL WARN Cuda failure'
  unless: ['out of memory']
  beats: [cuda-error-code]
  title: NCCL could not set up multicast over NVLink
  explain: Most likely the node's Fabric Manager or NVSwitch is in a bad state.
  fixes:
    - Do without it by `export NCCL_NVLS_ENABLE=0`.
    - Give staff the node's name.
  docs: *nccl
  examples:
    fires: ["g1:77:90 [0] transport/nvls.cc:158 NCCL WARN Cuda failure 1 'invalid argument'"]
    quiet: ["NCCL INFO NVLS multicast support is not available on dev 0"]

- id: nccl-ranks-disagree
  cause: gpu.collective
  confidence: likely
  match:
    - 'Mismatched NCCL version detected'
    - 'Bootstrap Root ?: (?:mismatch in|rank \d+ of \d+ ranks has already checked in)'
    - 'Message truncated ?: received [\d,]+ bytes instead of'
    - 'socketFinalizeAccept: wrong type'
  title: The ranks disagree about their NCCL set-up
  explain: Most likely nodes load different NCCL versions or settings, or two launches share one address and port.
  fixes:
    - Rerun with `NCCL_DEBUG=VERSION`, and use the same environment and `NCCL_*` variables on every node.
    - Check that each rank has its own number, and that all agree on the world size.
  docs: *nccl
  examples:
    fires: ["NCCL WARN Mismatched NCCL version detected : rank 0 version 22105 rank 4 version 22703"]
    quiet: ["NCCL version 2.21.5+cuda12.4"]

- id: nccl-collective-timed-out
  cause: gpu.collective
  role: wrapper
  beats: [nccl-error, nccl-peer-gone, torch-store-lost, gpu-collective-general]
  match:
    - 'Watchdog caught collective operation timeout'
    - 'Some NCCL operations have failed or timed out'
    - 'ProcessGroupNCCL.s watchdog got stuck|Heartbeat monitor timed out'
    - 'Timed out waiting \d+ ?ms for (?:recv|send) operation'
    - 'failed to pass monitoredBarrier'
    - 'One or more tensors were submitted to be reduced, gathered or broadcasted by subset of ranks'
    - 'Timeout at NCCL work|This thread has been waiting for .*(?:rendezvous|clique).*may be stuck'
  let: &own
    # An exception of the program's own, before the wait, is the more likely cause.
    own: >-
      find(log.all(`\b[A-Z]\w+Error: \S`), !(.line matches
      "(?i)[nr]ccl|gloo|c10d|Dist[a-z]+Error|rendezvous|store|socket|timed? ?out|connect|peer|pipe|ChildFailed|horovod|deadline|barrier|warn"))
  doubt: &later own != nil && own.number < hit.number
  evidence: hit
  title: A rank gave up waiting for the others in a collective
  explain: Most likely one of them died, was busy for too long, or took another path through the code. The rank that reports this is only waiting.
  fixes:
    - Look for an earlier error from another rank, and check that all ranks run the same number of batches.
    - If one rank saves or prepares data for long, raise `timeout=` in `init_process_group`.
    - If the very first collective hangs, rerun with `NCCL_DEBUG=INFO`, and try `NCCL_SOCKET_IFNAME` or `NCCL_P2P_DISABLE=1`.
  docs: *nccl
  examples:
    fires: ["[Rank 3] Watchdog caught collective operation timeout: WorkNCCL(SeqNum=812, OpType=ALLREDUCE, Timeout(ms)=600000) ran for 600031 milliseconds"]
    quiet: ["ProcessGroupNCCL initialization options: TIMEOUT(ms): 600000"]

- id: nccl-peer-gone
  cause: gpu.collective
  role: wrapper
  needs: first-error
  beats: [nccl-error, gpu-collective-general]
  match:
    - 'ncclRemoteError|remote process exited or there was a network error'
    - '(?:socketProgress\w*|NCCL WARN Net ?): Connection closed by remote peer'
    - 'gloo.{0,80}(?:Connection closed by peer|Connection reset by peer|Read error)'
    - 'NCCL communicator was aborted'
    - 'Horovod has been shut down'
  let: *own
  doubt: *later
  evidence: hit
  title: Another rank went away in the middle of a collective
  explain: This rank only noticed. Most likely the other one crashed or was killed, and more rarely the network failed.
  fixes:
    - Find the first error in the output of all ranks.
    - If there is none, look for `OUT_OF_MEMORY` or `NODE_FAIL` in `sacct -j {{ job_id }} -o JobID,State,MaxRSS`.
  docs: *nccl
  examples:
    fires: ["RuntimeError: [../third_party/gloo/gloo/transport/tcp/pair.cc:534] Connection closed by peer [192.0.2.8]:41277"]
    quiet: ["[Gloo] Rank 0 is connected to 3 peer ranks."]

- id: nccl-error
  cause: gpu.collective
  role: wrapper
  needs: first-error
  beats: [gpu-collective-general]
  match:
    - '[NR]CCL (?:error|failure)\b.{0,200}(?:unhandled (?:system|cuda) error|internal error|invalid (?:usage|argument))'
    - 'nccl(?:System|Internal|UnhandledCuda)Error\b|nccl(?:InvalidUsage|InvalidArgument)\b'
    - 'nccl\w+(?:\(.*\))? failed: (?:unhandled|internal error|invalid usage)'
  let: *own
  doubt: *later
  evidence: hit
  title: NCCL failed, and this line does not say why
  explain: The reason is in a `NCCL WARN` line, which is printed only on request.
  fixes:
    - Rerun with `NCCL_DEBUG=INFO`, and read the first `WARN`.
    - Across nodes, check `NCCL_SOCKET_IFNAME`. Within a node, check `df -h /dev/shm`, and that each rank has its own GPU.
  docs: *nccl
  examples:
    fires: ["torch.distributed.DistBackendError: NCCL error in: NCCLUtils.hpp:275, unhandled system error, NCCL version 2.20.5"]
    quiet: ["NCCL_ASYNC_ERROR_HANDLING=1"]

- id: gpu-collective-general
  cause: gpu.collective
  role: wrapper
  beats: [cxx-uncaught-exception]
  confidence: likely
  match:
    - 'Dist(?:Backend|Network|Store)Error:'
    - '(?:Error|Exception): .{0,40}\b(?:NCCL|RCCL|Gloo)\b.{0,40}\b(?:error|failed|failure|timeout|timed out)'
    - '\b[NR]CCL (?:error|failure|timeout)(?::| \d| in\b)|Test NCCL failure'
    - '\b[NR]CCL WARN\b'
    - 'gloo::(?:IoException|EnforceNotMet)'
    - 'NcclError: |NCCL_ERROR_[A-Z]+|\bnccl[A-Z]\w+.{0,80}\bfailed\b'
    - '\[c10d\] .*(?:has failed|timed out|failed on)'
    - 'ProcessGroup(?:NCCL|Gloo)\.cpp:\d+\].*(?:exception|error|timeout|abort)'
    - '\bCCL_ERROR\b|oneCCL: .*EXCEPTION|HorovodInternalError|NET/OFI .*(?:failed|error)'
    - 'No backend type associated with device type|Tensors must be CUDA and dense|Error: ProcessGroup(?:NCCL|Gloo|MPI)\b'
    - 'watchdog thread terminated with exception|failed to send a keep-alive heartbeat to the rendezvous'
    - '\bnvshmem\w*.{0,80}(?:non-zero status|init\w* failed)'
    - '^[NR]CCL (?:error|failure|timeout)\.?$'
  unless:
    - 'NET/IB ?: Got (?:completion|async)'
    - 'NCCL INFO|errno: 97|destroy_process_group|ProcessGroupNCCL initialization|will retry'
  let: *own
  doubt: >-
    own != nil || !common.trouble && (common.finished || !(hit.line matches "Error: |terminated with exception|non-zero status"))
  evidence: hit
  title: Communication between the training processes failed
  explain: Either one of them died first, or they cannot reach each other.
  fixes:
    - Find the first error in the output of all ranks.
    - Rerun with `NCCL_DEBUG=INFO TORCH_DISTRIBUTED_DEBUG=DETAIL`, first on one node.
  docs: *nccl
  examples:
    fires: ["RuntimeError: NCCL Error 7: operation in progress"]
    quiet: ["NCCL_DEBUG=WARN"]
