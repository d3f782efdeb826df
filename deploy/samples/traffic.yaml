# The demo's generated traffic: each paste with its count per week and its percentage of "That solved it" votes.
# No built-in rule matches the last five. The demo offers the first of those as a sample for `@whybot learn`.

- {weekly: 17, solved: 88, paste: "slurmstepd: error: Detected 1 oom_kill event in StepId=4212.batch. Some of the step tasks have been OOM Killed."}
- {weekly: 13, solved: 94, paste: "slurmstepd: error: *** JOB 4388 ON cpu031 CANCELLED AT 2030-03-04T08:00:01 DUE TO TIME LIMIT ***"}
- {weekly: 11, solved: 72, paste: "torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 2.00 GiB."}
- {weekly: 9, solved: 90, paste: "OSError: [Errno 122] Disk quota exceeded: '/home/project/run7/out.h5'"}
- {weekly: 8, solved: 80, paste: "ModuleNotFoundError: No module named 'numpy'"}
- {weekly: 5, solved: 78, paste: "./solver: error while loading shared libraries: libhdf5.so.200: cannot open shared object file: No such file or directory"}
- {weekly: 4, solved: 96, paste: "sbatch: error: Batch script contains DOS line breaks (\\r\\n)"}
- {weekly: 3, solved: 45, paste: "srun: error: cpu042: task 3: Segmentation fault (core dumped)"}
- {weekly: 2, solved: 85, paste: "The server socket has failed to listen on any local network address. port: 29500"}
- {weekly: 1, solved: 100, paste: "srun: error: cpu116: task 0: Illegal instruction (core dumped)"}
- {weekly: 1, solved: 100, paste: "ERROR: archive: the tape library is in maintenance until 17:00"}

- {weekly: 5, paste: "FATAL: meshgen: tile 7 of /scratch/run3/wing.msh has a loose seam"}
- {weekly: 4, paste: "ERROR: stagein: ticket 88213 for /archive/climate/era5 has lapsed"}
- {weekly: 3, paste: "ERROR: lattice: plaquette checksum mismatch in configuration 1200"}
- {weekly: 2, paste: "Error: seqpipe: barcode sheet /data/run12/samples.csv has 2 duplicate indexes"}
- {weekly: 1, paste: "FATAL: oceanbox: tracer 14 left its bounds at step 5230"}
