- id: port-in-use
  cause: gpu.collective
  beats: [rendezvous-failed]
  let:
    hit: >-
      log.find(`server socket has failed to (?:listen on .*port:? |(?:bind to|listen on) \S+:)(?P<port>\d+)`) ??
      log.find(`distributed communication on port .(?P<port>\d+)., but another process`) ??
      log.find(`server socket has failed to listen on any local network address`) ??
      (log.has(`TCPStore|init_process_group|torch.distributed`) || question.has(`torchrun|MASTER_PORT|deepspeed`) ?
      log.find(`Error: .{0,80}(?i:Address already in use)`) : nil)
  when: hit != nil
  # Launchers on one node race for the port, and the losers warn and go on.
  doubt: '!common.trouble && hit.line matches "^\\[[WE]" && !log.has(`failed to listen on any local`)'
  evidence: hit
  title:
    - {when: hit.groups.port != "", say: "Port {{ hit.groups.port }} is already taken"}
    - The rendezvous port is already taken
  explain: Another job on the node, or an earlier run of this one, already listens there.
  fixes:
    - Derive the port from the job, as in `export MASTER_PORT=$((20000 + SLURM_JOB_ID % 10000))`, and pass it to torchrun as `--master-port`.
    - {when: script.present && !job.exclusive, say: Or ask for the whole node with `--exclusive`.}
  docs:
    - {title: "PyTorch: torchrun", url: "https://pytorch.org/docs/stable/elastic/run.html"}
  examples:
    fires:
      - paste: |
          torch.distributed.elastic.rendezvous.api.RendezvousConnectionError: The connection to the C10d store has failed.
          The server socket has failed to listen on any local network address. port: 29500, useIpv6: 0, code: -98
        says: Port 29500
      - "The server socket has failed to bind to [::]:29400 (errno: 98 - Address already in use)."
    quiet:
      - listening on port 29500

- id: rendezvous-failed
  cause: gpu.collective
  role: wrapper
  beats: [gpu-collective-general]
  match:
    - 'Rendezvous(?:Connection|Timeout)Error(?::|$)'
    - 'The client socket has (?:timed out after \S+ while trying to connect|failed to connect to any network address)'
    - 'Timed out after \S+ seconds waiting for clients'
    - 'Timed out initializing process group in store based barrier'
    - '(?:Runtime|DistStore|DistNetwork|Timeout)Error: (?:Socket Timeout|connect\(\) timed out|wait timeout after)'
    - 'DEADLINE_EXCEEDED: (?:Barrier timed out|.{0,80}RegisterTask)'
    - 'The client socket has timed out while trying to connect'
    - 'Rendezvous(?:State|GracefulExit)?Error: |Error initializing torch\.distributed using'
    - 'Timed out waiting for (?:all )?(?:ranks|workers|clients|peers)'
  let: &own
    # An exception of the program's own, before the wait, is the more likely cause.
    own: >-
      find(log.all(`\b[A-Z]\w+Error: \S`), !(.line matches
      "(?i)[nr]ccl|gloo|c10d|Dist[a-z]+Error|rendezvous|store|socket|timed? ?out|connect|peer|pipe|ChildFailed|horovod|deadline|barrier|warn"))
  doubt: &later own != nil && own.number < hit.number
  evidence: hit
  title: The training processes could not find each other
  explain: Each must reach the same address and port, on which the first node listens.
  fixes:
    - Set `MASTER_ADDR=$(scontrol show hostnames "$SLURM_JOB_NODELIST" | head -1)`, and start one torchrun on every node with `srun`.
    - Check that `--nnodes` is the number of nodes in the job, and that no node's process died first.
  docs:
    - {title: "PyTorch: rendezvous", url: "https://pytorch.org/docs/stable/elastic/rendezvous.html"}
  examples:
    fires:
      - torch.distributed.elastic.rendezvous.api.RendezvousTimeoutError
    quiet:
      - "Rendezvous complete for workers. Result:"

- id: torch-master-name-unknown
  cause: gpu.collective
  confidence: likely
  doubt: '!common.trouble'
  match: 'network addresses of \((?P<name>[^()]*?), \d+\) cannot be retrieved'
  # IPv6 is tried first, and fails harmlessly on most clusters.
  unless: ['IPv6 network']
  title: The rendezvous host {{ hit.groups.name }} cannot be looked up
  explain: '`MASTER_ADDR` must be one host name that every node can resolve, and not a list such as `gpu[01-04]`.'
  fixes:
    - Set `MASTER_ADDR=$(scontrol show hostnames "$SLURM_JOB_NODELIST" | head -1)`.
    - On one node, use `torchrun --standalone` or `127.0.0.1`.
  docs: &distributed
    - {title: "PyTorch: torch.distributed", url: "https://pytorch.org/docs/stable/distributed.html"}
  examples:
    fires: ["[c10d] The IPv4 network addresses of (gpu[01-04], 29500) cannot be retrieved (gai error: -2 - Name or service not known)."]
    quiet: ["[c10d] The server socket has started to listen on [::]:29500."]

- id: torch-launcher-variables-missing
  cause: gpu.collective
  match:
    - 'environment variable (?P<name>RANK|WORLD_SIZE|MASTER_ADDR|MASTER_PORT) expected, but not set'
    - 'KeyError: .(?P<name>LOCAL_RANK|WORLD_SIZE|MASTER_ADDR|MASTER_PORT)\b'
  title: '`{{ hit.groups.name }}` is not set'
  explain: The program expects a launcher to set it, and was most likely started with plain `python`.
  fixes:
    - Start it with `torchrun --standalone --nproc-per-node=GPUS train.py`.
    - Under `srun` alone, set `RANK`, `LOCAL_RANK` and `WORLD_SIZE` in each task from `SLURM_PROCID`, `SLURM_LOCALID` and `SLURM_NTASKS`.
  docs: &torchrun
    - {title: "PyTorch: torchrun", url: "https://pytorch.org/docs/stable/elastic/run.html"}
  examples:
    fires: ["ValueError: Error initializing torch.distributed using env:// rendezvous: environment variable RANK expected, but not set"]
    quiet: ["LOCAL_RANK: 0 - CUDA_VISIBLE_DEVICES: [0,1]"]

- id: torch-process-group-missing
  cause: gpu.collective
  match:
    - 'Default process group (?:has not been|is not) initialized'
    - 'trying to initialize the default process group twice'
  title: The process group was not set up exactly once
  explain: Distributed calls, `SyncBatchNorm` and `DistributedSampler` all need one earlier call of `init_process_group`.
  fixes:
    - Call it once in every process, and start the program with `torchrun`.
    - For a single GPU, turn the program's distributed option off.
  docs: *distributed
  examples:
    fires: ["ValueError: Default process group has not been initialized, please make sure to call init_process_group."]
    quiet: ["All distributed processes registered. Starting with 4 processes"]

- id: torch-ranks-diverge
  cause: gpu.collective
  match:
    - 'Detected mismatch between collectives on ranks'
    - 'DDP expects same model across all ranks'
    - 'Expected to have finished reduction in the prior iteration'
    - 'Expected to mark a variable ready only once'
  title: The ranks are not doing the same work
  explain: Every rank must hold the same model, and reduce the same gradients in the same order.
  fixes:
    - If some parameters get no gradient, freeze them or pass `find_unused_parameters=True`.
    - Rerun with `TORCH_DISTRIBUTED_DEBUG=DETAIL`, and look for code that only some ranks run.
  docs: *distributed
  examples:
    fires: ["RuntimeError: Expected to have finished reduction in the prior iteration before starting a new one."]
    quiet: ["find_unused_parameters=True"]

- id: gloo-wrong-interface
  cause: gpu.collective
  confidence: likely
  match:
    - 'Gloo connectFullMesh failed'
    - 'gloo.{0,100}Unable to find (?:address|interface) for'
    - 'gloo.{0,80}\bconnect \[[^\]]+\]:\d+: (?:Connection refused|No route|Network is unreachable)'
  title: Gloo cannot connect the ranks
  explain: Most likely it chose the wrong interface, as when a node's name resolves to 127.0.0.1.
  fixes:
    - Name one that all nodes share, as in `export GLOO_SOCKET_IFNAME=ib0`. `ip -br addr` lists them.
    - Check that no rank died before this.
  docs: *distributed
  examples:
    fires: ["RuntimeError: Gloo connectFullMesh failed with [pair.cc:144] no error"]
    quiet: ["Using backend gloo"]

- id: torch-store-lost
  cause: gpu.collective
  role: wrapper
  needs: first-error
  beats: [gpu-collective-general]
  match:
    - 'retrieving ncclUniqueId from \[\d+\] via c10d key-value store'
    - 'DistNetworkError: (?:Connection reset by peer|Broken pipe|Failed to recv)'
    - '\[c10d\] (?:recvValue|sendBytes|recvVector) failed'
    - 'RendezvousClosedError(?::|$)'
  let: *own
  doubt: *later
  evidence: hit
  title: A rank lost touch with rank 0
  explain: Rank 0 keeps the store through which the ranks meet. Most likely it died, or was still busy when this one stopped waiting.
  fixes:
    - Read the output of the first node, where the real error should be.
    - If rank 0 downloads or prepares data first, do that beforehand, or raise `timeout=` in `init_process_group`.
  docs: *distributed
  examples:
    fires: ["torch.distributed.DistNetworkError: Connection reset by peer"]
    quiet: ["Added key: store_based_barrier_key:1 to store for rank: 0"]

- id: torch-distributed-socket-failed
  cause: gpu.collective
  role: wrapper
  confidence: likely
  match: '(?:Runtime|Timeout|Connection\w*|OS)Error: .{0,20}(?:Connection (?:reset|refused|timed out)|Broken pipe|No route to host|Stop_waiting response)'
  when: log.near(hit, 8, `torch/distributed/|distributed_c10d|TCPStore`) != nil
  title: A training process lost its connection to the others
  explain: Most likely another rank had already died, or `MASTER_ADDR` names a node that this one cannot reach.
  fixes:
    - Look for an earlier error from another rank, above all rank 0.
    - Check that `MASTER_ADDR` is the job's first node, and is the same for all ranks.
  docs:
    - {title: "PyTorch: torchrun", url: "https://pytorch.org/docs/stable/elastic/run.html"}
  examples:
    fires: ["  File \"torch/distributed/distributed_c10d.py\", line 9, in barrier\nRuntimeError: Connection reset by peer"]
    quiet: ["  File \"torch/distributed/distributed_c10d.py\", line 9, in barrier"]
