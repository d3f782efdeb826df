- id: ugni-transaction-failed
  cause: fabric.fault
  confidence: likely
  match:
    - 'MPID_nem_gni_\w+\S* .*(?:failed|error)'
    - '\bGNI_(?:Cq|Post|Smsg|Mem|Ep)\w+\S* (?:failed|returned)'
    - 'GNI_RC_(?:TRANSACTION_ERROR|ERROR_RESOURCE|ERROR_NOMEM)'
  title: A transfer failed on the Cray Aries or Gemini network
  explain: >-
    A transaction error most likely means that the peer had died. A resource error means that the adapter could register no more memory.
  fixes:
    - Look for an earlier error from another rank, or a failed node.
    - For a resource error, load `craype-hugepages2M`, link again, and run with that module loaded.
  docs:
    - {title: "MPICH: FAQ", url: "https://github.com/pmodels/mpich/blob/main/doc/wiki/faq/Frequently_Asked_Questions.md"}
  examples:
    fires:
      - 'MPICH2 ERROR [Rank 4] MPID_nem_gni_check_localCQ(): GNI_CqGetEvent failed (GNI_RC_TRANSACTION_ERROR)'
    quiet:
      - MPICH_GNI_MAX_EAGER_MSG_SIZE = 8192

- id: dapl-failed
  cause: fabric.setup
  confidence: likely
  doubt: '!common.trouble'
  match:
    - 'DAT: library load failure'
    - 'dapl\w*.* open_hca: .*(?:failed|ERR|not found)'
    - '(?:cannot|could not|can.t) (?:open|load) (?:default )?(?:dapl|DAPL) provider'
    - 'DAPL startup\S* .*(?:failed|not available)'
  title: Intel MPI could not open its DAPL network provider
  explain: DAPL is obsolete, and current InfiniBand drivers no longer come with it.
  fixes:
    - Move to a current Intel MPI, and remove `I_MPI_FABRICS` and `I_MPI_DAPL_*` from your script.
    - With an old one, try `export I_MPI_FABRICS=shm:ofa`, or `shm:tcp`.
  docs:
    - {title: "Libfabric: providers", url: "https://ofiwg.github.io/libfabric/main/man/fi_provider.7.html"}
  examples:
    fires:
      - |
        My job fails.
        DAT: library load failure: libdaplofa.so.2
    quiet:
      - '[0] MPI startup(): DAPL provider ofa-v2-mlx4_0-1u'
