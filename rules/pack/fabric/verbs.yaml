- id: peer-stopped-answering
  cause: fabric.retry-exceeded
  nodes: 'nccl.groups.peer != "" ? nccl.groups.peer : hit.host'
  beats: [verbs-completion-error]
  let:
    # With the peer's rank first, so that the most informative line is quoted.
    mvapich: >-
      log.find(`Got completion with error 12, vendor code=\w+, dest rank=(?P<peer>\d+)`) ?? log.find(`Msg from (?P<peer>\d+): wc\.status=12\b`)
    nccl: >-
      log.find(`NET/\w+ ?: ?Got completion (?:from peer (?P<peer>[^\s<]+)\S* )?with (?:error 12,|status=(?:12\b|IBV_WC_RETRY_EXC_ERR))`)
    other: >-
      log.find(`(?i:transport retry (?:count(?:er)? )?exceeded)|(?:status |^)RETRY EXCEEDED ERROR|InfiniBand retry count between|IBV_WC_RETRY_EXC_ERR|DTO completion ERR: status 12\b`)
    hit: mvapich ?? nccl ?? other
    peer: 'mvapich != nil ? "rank " + mvapich.groups.peer : nccl.groups.peer != "" ? nccl.groups.peer : "a peer"'
    sender: '(hit.rank != "" ? "rank " + hit.rank : "a process") + (hit.host != "" ? " on " + hit.host : "")'
    wrf: question.has(`(?i)\bwrf`) || log.has(`(?i)\bwrf\.exe|starting wrf task|rsl\.(?:error|out)|Timing for main`) || script.runs("wrf.exe")
    stale: >-
      log.find(`^: (?P<text>[A-Z][A-Za-z ]+) \(\d+\)$|dest rank=\d+ : (?P<text>[A-Z][A-Za-z ]+) \(\d+\)`)
  when: hit != nil
  evidence: hit
  title: "{{ upper(peer[:1]) + peer[1:] }} stopped answering {{ sender }}"
  explain:
    - when: mvapich != nil
      say: This is MVAPICH2 reporting InfiniBand status 12, `IBV_WC_RETRY_EXC_ERR`.
    - when: mvapich == nil
      say: This is InfiniBand status 12, `IBV_WC_RETRY_EXC_ERR`.
    - >-
      The sender used up its retries. Most likely {{ peer == "a peer" ? "the peer" : peer }} had already died; otherwise its node or link is bad.
    - when: mvapich != nil && stale != nil
      say: '"{{ stale.groups.text }}" is a stale errno from some earlier call, and means nothing here.'
  fixes:
    - when: mvapich != nil && wrf
      say: Read `rsl.error.{{ pad(mvapich.groups.peer, 4) }}`, where WRF keeps {{ peer }}'s own errors. Its last lines should hold the real one.
    - when: "!(mvapich != nil && wrf)"
      say: >-
        Look for an earlier error from {{ peer == "a peer" ? "another rank" : peer }}, such as a crash or a kill for lack of memory.
    - when: question.has(`-O[0-3]\b`)
      say: If the optimisation level matters, suspect the program and not the network. Rebuild with `-g` and bounds checks.
    - If there is no such error, or the same nodes keep turning up, give staff the job id and the time, so that they can check the links.
  docs: &statuses
    - {title: "RDMAmojo: completion statuses", url: "http://www.rdmamojo.com/2013/02/15/ibv_poll_cq/"}
  examples:
    fires:
      - paste: |
          starting wrf task 4 of 64
          [c7:mpi_rank_4][handle_cqe] ibv_channel_manager.c:548: [] Got completion with error 12, vendor code=0x81, dest rank=37
          : No such file or directory (2)
        says: [Rank 37 stopped answering rank 4 on c7, rsl.error.0037, '"No such file or directory" is a stale errno']
      - paste: "[c7:mpi_rank_4][handle_cqe] Msg from 9: wc.status=12 (transport retry counter exceeded), wc.wr_id=0x2f, wc.opcode=0"
        says: earlier error from rank 9
      - paste: "gpu12:4410:4502 [0] NCCL WARN NET/IB : Got completion from peer 192.0.2.7<41822> with error 12, opcode 0, len 0, vendor err 129"
        says: 192.0.2.7 stopped answering a process on gpu12
      - "[n204:7731 :0:7731] ib_mlx5_log.c:171  Transport retry count exceeded on mlx5_0:1/IB (synd 0x15 vend 0x81 hw_synd 0/0)"
      - error polling LP CQ with status RETRY EXCEEDED ERROR status number 12 for wr_id 2a1c opcode 0  vendor error 129 qp_idx 0
    quiet:
      - "[c7:mpi_rank_4][handle_cqe] Msg from 12: wc.status=4, wc.wr_id=0x2f, wc.opcode=0"
      - error polling LP CQ with status RECEIVER NOT READY RETRY EXCEEDED ERROR status number 13 for wr_id 2a1c

- id: verbs-completion-error
  cause: fabric.fault
  confidence: likely
  let:
    hits: >-
      log.all(`wc\.status=(?P<status>\d+)|Got completion (?:from peer \S+ )?with (?:error |status=(?:\w+\()?)(?P<status>\d+)|error polling .* status number (?P<status>\d+)|DTO completion ERR: status (?P<status>\d+)`)
    failures: filter(hits, .groups.status != "0" && tables.verbs_status.row(.groups.status) != nil)
    # Once one request has failed, all that follow it are flushed with status 5.
    hit: find(failures, .groups.status != "5") ?? first(failures)
    status: tables.verbs_status.row(hit.groups.status)
  when: hit != nil
  evidence: hit
  title: An InfiniBand transfer failed with status {{ status.code }}
  explain: That is `{{ status.name }}`, which means that {{ status.meaning }}.
  fixes:
    - Look for an earlier error from any rank, since a crash or a bad buffer in one shows as this in others.
    - If there is none, give staff the job id and this line, so that they can check the adapters.
  docs: *statuses
  examples:
    fires:
      - paste: "[c7:mpi_rank_4][handle_cqe] Msg from 12: wc.status=4, wc.wr_id=0x2f, wc.opcode=0"
        says: IBV_WC_LOC_PROT_ERR
      - paste: |
          NET/IB: Got completion from peer 192.0.2.7<4182> with status=5 opcode=0 len=0 vendor err 244
          NET/IB: Got completion from peer 192.0.2.7<4182> with status=10 opcode=0 len=0 vendor err 136
        says: IBV_WC_REM_ACCESS_ERR
    quiet:
      - "NET/IB: Got completion from peer 192.0.2.7<4182> with status=0 opcode=1 len=4096"
