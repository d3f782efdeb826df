# Only MPICH and its derivatives print error stacks; only Open MPI's launcher prints these notices.
- id: mpich-program-under-open-mpi
  cause: mpi.mismatch
  beats: [mpi-invalid-rank, mpi-call-rejected, mpich-pmi-handshake-failed, mpi-world-of-one, mpi-invalid-handle]
  match:
    - 'Fatal error in (?:P?MPI|internal)_\w+: .*error stack'
    - 'application called MPI_Abort\(MPI_COMM_WORLD, -?\d+\) - process 0'
    - '\[unset\]: (?:aborting job|write_line error)'
  let:
    launcher: >-
      log.find(`Primary job terminated normally|(?:mpirun|mpiexec|prterun) (?:detected that one or more processes exited|noticed
      that (?:process rank|the job))`)
  when: launcher != nil
  evidence: '[hit, launcher]'
  title: A program built with MPICH or Intel MPI was started by Open MPI's mpirun
  explain: >-
    The error is in MPICH's wording and the closing notice in Open MPI's. Mixed like this, every process believes that it is rank 0
    of 1.
  fixes:
    - Compare `ldd PROGRAM | grep libmpi` with `which mpirun`.
    - Run `module purge`, load only the MPI that built the program, and leave any conda environment that has its own.
  docs:
    - &faq {title: "MPICH: FAQ", url: "https://github.com/pmodels/mpich/blob/main/doc/wiki/faq/Frequently_Asked_Questions.md"}
  examples:
    fires:
      - |
        Fatal error in PMPI_Bcast: Invalid root, error stack:
        Primary job  terminated normally, but 1 process returned
    quiet:
      - 'Primary job  terminated normally, but 1 process returned'

- id: open-mpi-program-under-hydra
  cause: mpi.mismatch
  beats: [mpi-invalid-rank, mpi-call-rejected, mpi-invalid-handle]
  match:
    - '\*\*\* MPI_ERRORS_ARE_FATAL'
    - 'MPI_ABORT was invoked on rank 0 in communicator'
  let:
    launcher: log.find(`BAD TERMINATION OF ONE OF YOUR|\[mpiexec@\S+\] HYD`)
  when: launcher != nil
  evidence: '[hit, launcher]'
  title: A program built with Open MPI was started by MPICH's or Intel's mpiexec
  explain: The error is in Open MPI's wording and the closing notice in Hydra's. The two cannot work together.
  fixes:
    - Compare `ldd PROGRAM | grep libmpi` with `which mpiexec`, and load only the MPI that built the program.
  docs:
    - *faq
  examples:
    fires:
      - |
        *** MPI_ERRORS_ARE_FATAL (processes in this communicator will now abort,
        =   BAD TERMINATION OF ONE OF YOUR APPLICATION PROCESSES
    quiet:
      - '*** MPI_ERRORS_ARE_FATAL (processes in this communicator will now abort,'

# A greeting such as "Hello from rank 0" reads as part of the question.
- id: mpi-every-rank-is-zero
  cause: mpi.mismatch
  let:
    printed: >-
      filter(log.all(`(?i)\b0 of 1(?:$|[^\d.]|\.(?:$|\D))`, `(?i)\b0 out of 1(?:$|[^\d.]|\.(?:$|\D))`,
      `(?i)\b(?:rank|process|processor|task|proc|worker|PE|image):? 0 ?/ ?1(?:$|[^\d.]|\.(?:$|\D))`,
      `(?i)\b(?:rank|process|task)[:=]? ?0,? ?(?:of )?(?:world[ _]|comm[ _])?size(?: |=|: | = | is )1(?:$|[^\d.]|\.(?:$|\D))`,
      `(?i)\brunning on 1 (?:total cores|processors?|MPI)`, `\b1 by 1 by 1 MPI processor grid`, `Benchmark \w+ invalid for 1 processes`),
      .line matches `(?i)rank|proc|task|worker|hello|\bPE\b|I am|running on` && not (.line matches `(?i)thread\W{1,3}0 (?:out )?of 1\b`))
    greeted: >-
      filter(question.all(`(?i)\b0 of 1(?:$|[^\d.]|\.(?:$|\D))`, `(?i)\b0 out of 1(?:$|[^\d.]|\.(?:$|\D))`,
      `(?i)\b(?:rank|process|processor|task|proc|worker|PE|image):? 0 ?/ ?1(?:$|[^\d.]|\.(?:$|\D))`,
      `(?i)\b(?:rank|process|task)[:=]? ?0,? ?(?:of )?(?:world[ _]|comm[ _])?size(?: |=|: | = | is )1(?:$|[^\d.]|\.(?:$|\D))`),
      .line matches `(?i)rank|proc|task|worker|hello|\bPE\b|I am` && not (.line matches `(?i)thread\W{1,3}0 (?:out )?of 1\b`))
    hits: 'len(greeted) > len(printed) ? greeted : printed'
    repeated: >-
      len(hits) >= 2 && hits[1].number - hits[0].number <= 3 && (hits[0].line == hits[1].line || hits[0].line matches `(?i)hello`)
    single: log.has(`(?:-np?|--ntasks)[ =]?1\b`) || question.has(`(?:-np?|--ntasks)[ =]?1\b`)
  when: repeated && !single
  evidence: hits[:2]
  title: Every process believes that it is rank 0 of 1
  explain: >-
    The launcher started separate copies that never joined up. Most likely it is from another MPI than the program, or `srun` gave
    them no PMI.
  fixes:
    - >-
      Compare `ldd PROGRAM | grep libmpi` with `which mpirun`. For Python, run `python -c 'from mpi4py import MPI;
      print(MPI.Get_library_version())'`.
    - Use that MPI's launcher, or rebuild with the cluster's MPI. Under `srun`, add `--mpi=pmix` or `--mpi=pmi2`.
  docs:
    - *faq
  examples:
    fires:
      - |
        Hello from rank 0 of 1
        Hello from rank 0 of 1
        Hello from rank 0 of 1
      - "Greetings from worker 0 of 1\nGreetings from worker 0 of 1"
      - "rank 0/1 ready\nrank 0/1 ready"
      - "rank=0, size=1\nrank=0, size=1"
      - "# !! Benchmark PingPing invalid for 1 processes !!\n# !! Benchmark PingPing invalid for 1 processes !!"
    quiet:
      - "Hello from thread 0 of 1, rank 0 of 2\nHello from thread 0 of 1, rank 1 of 2"
      - |
        Hello from rank 0 of 16
        Hello from rank 1 of 16
      - 'Hello from rank 0 of 1'
      - |
        rank 0 of 1: step 10
        rank 0 of 1: step 20
        rank 0 of 1: step 30

- id: mpi-every-rank-is-zero-described
  cause: mpi.mismatch
  confidence: likely
  let:
    told: >-
      question.find(`(?i)\b(?:all|every|each)\b.{0,30}\b(?:ranks?|process(?:es)?|tasks?)\b.{0,30}\b(?:reports?|gets?|ha(?:s|ve)|says?|thinks?|prints?|returns?|is|are|shows?)\b.{0,20}\brank
      (?:=+ ?)?(?:0|zero)\b`, `(?i)\b(?:MPI_Comm_size|Get_size\(\)|world size) (?:always returns|is always|returns always) 1\b`,
      `(?i)\b(?:mpirun|mpiexec|srun)\b.{0,30}\b(?:starts|runs|launches|spawns) \w+ (?:independent |separate |identical |serial )?copies\b.{0,40}\b(?:serial|instead|1 process)`)
  when: told != nil && !question.has(`(?i)\b(?:send\w*|sent|to|from|for|on|by|except|than) rank (?:0|zero)|torch|deepspeed`)
  title: The processes most likely run as separate copies, each as rank 0
  explain: That happens when the launcher is from another MPI than the program, or when `srun` gives them no PMI.
  fixes:
    - Compare `ldd PROGRAM | grep libmpi` with `which mpirun`, and use the launcher that matches.
    - Under `srun`, add `--mpi=pmix` or `--mpi=pmi2`.
  docs:
    - *faq
  examples:
    fires:
      - 'With mpirun -np 8, all my processes report rank 0. Why?'
    quiet:
      - 'Should all processes send what they have to rank 0?'

- id: mpi-world-of-one
  cause: mpi.mismatch
  confidence: likely
  beats: [mpi-invalid-rank, mpi-call-rejected]
  match:
    - 'Invalid rank has value \d+ but must be nonnegative and less than 1\b'
    - 'Invalid root \(value given was [1-9]\d*\).* less than 1\b'
  when: '!log.has(`-np? 1\b`)'
  title: The program sees only one rank, and addressed a second
  explain: If you started several, the launcher is most likely from another MPI than the program, so that each copy runs alone.
  fixes:
    - Compare `ldd PROGRAM | grep libmpi` with `which mpirun`, and use the launcher that matches.
    - If you started it without a launcher, use `mpirun -np 2` or more.
  docs:
    - *faq
  examples:
    fires:
      - 'MPI_Recv(110): Invalid rank has value 2 but must be nonnegative and less than 1'
    quiet:
      - 'MPI_Recv(110): Invalid rank has value 16 but must be nonnegative and less than 16'

# MPICH's MPI_COMM_WORLD is 0x44000000, while Open MPI's is a pointer in C and 0 in Fortran.
- id: mpi-handle-from-other-library
  cause: mpi.mismatch
  confidence: likely
  beats: [mpi-invalid-handle, mpi-call-rejected, segmentation-fault]
  match:
    - 'Failing at address: 0x440000[0-9a-f]{2}\b'
    - '(?:MPI|internal)_Comm_(?:rank|size|dup|set_errhandler)\((?:comm=)?0x(?:0|[0-35-79a-f][0-9a-f]{4,}|[48][0-35-9a-f][0-9a-f]{3,}),.*failed'
    - 'address not mapped to object at address 0x440000[0-9a-f]{2}\b'
  title: The program was most likely compiled with one MPI and runs with another
  explain: The communicator has a value that belongs to a different MPI. Open MPI and the MPICH family are not binary compatible.
  fixes:
    - Run `ldd PROGRAM | grep -i mpi`; there must be one MPI only, also behind HDF5, PETSc or MKL's BLACS.
    - Rebuild from a clean tree with one MPI's `mpicc` or `mpif90`, and remove any copied `mpi.h` or `mpif.h`.
  docs:
    - &abi {title: "Open MPI: binary compatibility", url: "https://docs.open-mpi.org/en/v5.0.5/building-apps/abi-compatibility.html"}
  examples:
    fires:
      - |
        Fatal error in PMPI_Comm_rank: Invalid communicator, error stack:
        PMPI_Comm_rank(122): MPI_Comm_rank(comm=0x6b21a0, rank=0x7ffc10) failed
    quiet:
      - 'MPI_Comm_rank(comm=0x84000002, rank=0x7ffc10) failed'

- id: mpi-symbol-from-other-library
  cause: mpi.mismatch
  doubt: hit.line contains "different size" && !common.trouble
  beats: [loader-symbol-missing]
  match:
    - 'undefined symbol: (?P<symbol>(?:ompi|opal|orte|mca_common|MPIR|MPIX)_\w+|P?MPI_\w+)'
    - 'Symbol .(?P<symbol>ompi_\w+). has different size in shared object'
  unless: 'CUDA Hook Library|\(ignored\)'
  title: The MPI library that was loaded is not the one that the code was built with
  explain: It lacks `{{ hit.groups.symbol }}`, or defines it differently.
  fixes:
    - Check which is found with `ldd FILE | grep libmpi`, and load only the MPI module used for the build.
    - Or rebuild with the present one. For mpi4py, use `pip install --force-reinstall --no-cache-dir --no-binary mpi4py mpi4py`.
  docs:
    - *abi
  examples:
    fires:
      - './solver: symbol lookup error: ./solver: undefined symbol: ompi_mpi_comm_world'
    quiet:
      - 'U ompi_mpi_comm_world'

- id: ompi-plugins-from-other-version
  cause: mpi.mismatch
  confidence: likely
  doubt: '!common.trouble'
  beats: [loader-symbol-missing]
  match:
    - '(?:mca_base_component_repository_open|component_find): unable to open .*undefined symbol'
    - 'component_find: .* uses an MCA interface that is not recognized'
    - 'perhaps a missing symbol, or compiled for a different version of Open MPI'
  title: Open MPI cannot load its own plugins
  explain: Most likely they are left from another version, or a different `libmpi` comes first on the library path.
  fixes:
    - Load one MPI only, and check `ldd PROGRAM | grep -E 'libmpi|open-pal'`.
    - If you built it yourself, reinstall into an empty directory.
  docs:
    - &trouble {title: "Open MPI: launch troubleshooting", url: "https://docs.open-mpi.org/en/v5.0.5/launching-apps/troubleshooting.html"}
  examples:
    fires:
      - |
        Why does it fail?
        [n01:4410] mca_base_component_repository_open: unable to open mca_patcher_overwrite: mca_patcher_overwrite.so: undefined symbol: mca_patcher_base_patch_t_class (ignored)
    quiet:
      - 'mca: base: components_open: found loaded component self'

- id: mpi-versions-differ
  cause: mpi.mismatch
  doubt: '!common.trouble && !log.has(`ERROR|Error|PMIx`)'
  match:
    - 'Open MPI detected an inbound .* different version of Open MPI'
    - 'attempted to connect to another process that is using a different version'
    - 'An unexpected version of PMIx was loaded'
    - 'A version of PMIx was detected that is too old'
    - 'PMIx library version .* (?:mismatch|does not match)'
    - 'ORTE_ERROR_LOG: Data unpack (?:would read past end|had inadequate space|failed)'
    - '\b(?:orted|prted): Error: unknown option'
    - 'MPI (?:library|implementation) (?:version )?mismatch'
    - '(?:compiled|built|configured) (?:with|against|for) .{0,30}MPI.{0,40} but .{0,40}(?:runtime|running with|linked (?:with|against)).{0,30}MPI'
    - 'MPI library has changed|MPI_Init\w*.*ABI version mismatch'
    - '(?:ORTE|PRTE|Open MPI) detected a mismatch in versions between two|did not receive version information when connecting'
  # Open MPI 4.1 garbles its own help texts in this way, whatever they were to say.
  unless: 'show_help\.c'
  title: Parts of this run most likely come from different MPI versions
  explain: The launcher, its daemons and the program's library must all be from one installation, on every node.
  fixes:
    - Compare `mpirun --version` with `ldd PROGRAM | grep libmpi`, on each node and inside any container.
    - Remove MPI paths from `~/.bashrc`, load one MPI module, and call the launcher as `$(which mpirun)`.
  docs:
    - *trouble
  examples:
    fires:
      - '[n02:4410] [[8120,0],1] ORTE_ERROR_LOG: Data unpack would read past end of buffer in file util/nidmap.c at line 204'
    quiet:
      - 'mpirun (Open MPI) 4.1.5'

- id: mpi4py-built-for-other-mpi
  cause: mpi.mismatch
  beats: [mpi-every-rank-is-zero]
  match:
    - 'suspicious MPI execution environment'
    - 'but mpi4py was built with'
    - 'mpi4py\.MPI\.\w+ (?:size changed|has the wrong size)'
  title: mpi4py was built with another MPI than the one in use
  explain: Wheels and conda packages bring their own MPI, which the cluster's launcher and libraries do not match.
  fixes:
    - Load the cluster's MPI, then run `MPICC=mpicc pip install --force-reinstall --no-cache-dir --no-binary mpi4py mpi4py`.
    - Rebuild the packages that use it, such as h5py, in the same way.
  docs:
    - &mpi4py {title: "mpi4py: installation", url: "https://mpi4py.readthedocs.io/en/latest/install.html"}
  examples:
    fires:
      - 'RuntimeWarning: suspicious MPI execution environment'
    quiet:
      - 'Successfully installed mpi4py-4.0.1'

- id: mpi4py-finds-no-mpi
  cause: env.library-missing
  match: 'RuntimeError: cannot load MPI library'
  title: mpi4py cannot find an MPI library
  explain: Its wheels look for `libmpi` when they are imported, and none is on the library path.
  fixes:
    - Load an MPI module before starting Python, also in the job script.
  docs:
    - *mpi4py
  examples:
    fires:
      - 'RuntimeError: cannot load MPI library'
    quiet:
      - 'from mpi4py import MPI'

- id: two-mpi-libraries-linked
  cause: mpi.mismatch
  confidence: likely
  match: 'libmpi\w*\.so[\d.]*, needed by .*may conflict with libmpi'
  doubt: '!common.trouble'
  title: The program is linked with two MPI libraries
  explain: One of its libraries was built with another MPI, which most likely makes it crash at its first MPI call.
  fixes:
    - Find the odd one with `ldd PROGRAM | grep libmpi`, and load or rebuild it for the MPI that you use.
  docs:
    - *abi
  examples:
    fires: ["Why does it crash?\nld: warning: libmpi.so.12, needed by libhdf5.so, may conflict with libmpi.so.40"]
    quiet: ["libmpi.so.40 => /opt/ompi/lib/libmpi.so.40"]
