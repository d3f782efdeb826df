# The demo's pastes, in display order, with the expected answer: its cause, and patterns
# that its text must match. A paste without a cause must get no answer. The labels are model-labelled.

- file: one-node-crashes.txt
  title: Dies on one node only
  cluster: yggdrasil
  cause: cpu.illegal-instruction
  says: ['EPYC.?7742', 'AVX-?512', '--exclude=cpu\[116-119\]|--constraint=', '-march=', 'https?://']

- file: aborts-mid-run.txt
  title: WRF aborts mid-run
  cause: fabric.retry-exceeded
  says: ['MVAPICH', 'rank 101', 'retr(y|ies)', 'rsl\.error\.0101', 'https?://']

- file: frozen-output.txt
  title: Output stays empty
  cause: mpi.event-loop
  says: ['regular file', '\|\s*(tee|cat)', 'upgrad|newer', 'https?://']

- file: collective-write.txt
  title: Crash in a collective write
  cause: mpi.io
  says: ['romio_cb_write=disable', 'MPICH_MPIIO_HINTS', 'stripe', 'slow|perform', 'https?://']

- file: m100-too-many-nodes.txt
  title: Will 32 nodes go through?
  cluster: m100
  cause: submit.limit
  says: ['\b16\b', '--qos=m100_qos_bprod']

- file: m100-too-few-nodes.txt
  title: Too small for its QOS
  cluster: m100
  cause: submit.limit
  says: ['\b17\b|\b2176\b']

- file: m100-debug-too-long.txt
  title: Three hours of debugging
  cluster: m100
  cause: submit.limit
  says: ['0?2:00:00|2 ?h']

- file: m100-serial-memory.txt
  title: 16 GB in the serial partition
  cluster: m100
  cause: submit.limit
  says: ['7600|7\.4']

- file: m100-launcher.txt
  title: srun with Spectrum MPI
  cluster: m100
  cause: script.resources
  says: ['mpirun']

- file: m100-profiler.txt
  title: Profiling with Nsight
  cluster: m100
  cause: profiler.permission
  says: ['--exclusive', 'sysfs', 'TMPDIR']

- file: m100-fine.txt
  title: A script with nothing wrong
  cluster: m100
