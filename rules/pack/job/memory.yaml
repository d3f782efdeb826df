# Host memory runs out, as the kernel and the language runtimes tell it.

- id: kernel-oom-killer
  cause: job.oom
  match:
    - 'out of memory: Kill(?:ed)? process\b'
    - 'invoked oom-killer'
    - 'oom-kill:constraint='
    - '(?-i:(?:[Rr]eason|[Ss]tatus|[Ss]tate)\W{1,4}OOMKilled)'
    - 'killed by the OOM killer'
  title: The kernel killed a process because memory ran out
  fixes:
    - &more
      Ask for more memory (`--mem` on Slurm), or run fewer processes on each node.
    - &login
      If this was on a login node, run it as a job.
  docs: &killer
    - {title: "Linux: the OOM killer", url: "https://www.kernel.org/doc/html/latest/admin-guide/mm/concepts.html#oom-killer"}
  examples:
    fires: ["Memory cgroup out of memory: Killed process 411 (solver) total-vm:9120412kB"]
    quiet: ["oom_kill 0"]

- id: shell-says-killed
  cause: job.oom
  confidence: likely
  match:
    - '(?-i:line \w+: \w+ Killed\b)'
    - '(?-i:^(?:\[\d+\][+-]? (?:\d+ )?)?Killed$)'
    - '(?-i:\[\d+\][+-]? (?:\d+ )?Killed \S)'
    - '(?-i:: \d+ Killed \S)'
    - 'worker \(pid \d+\) is killed by signal: Killed'
    - '(?-i:(?:^|: \d+ |\d\][+-]? (?:\d+ )?)(?:Processus arrêté|Getötet|Terminado \(killed\)|Ucciso|Убито|已杀死)(?: |$))'
    - '(?-i:(?:Collecting package metadata \S+|Solving environment:|Resolving dependencies\S*) [-\\|/ ]*Killed$)'
  when: '!log.has(`CANCELLED AT|TERM_(?:OWNER|ADMIN)|kill -(?:9|KILL)|MPI_A(?:BORT|bort)`)'
  title: The program was killed, most likely for using too much memory
  explain:
    - A bare "Killed" means signal 9, which is how the kernel ends a process that outgrows its limit.
    - {when: job.memory > 0, say: 'The job asked for {{ amount("memory", job.memory) }} on each node.'}
  fixes:
    - *more
    - *login
    - On Slurm, `sacct -j {{ job_id }} -o JobID,State,ReqMem,MaxRSS` helps to confirm it.
  docs: *killer
  examples:
    fires:
      - "/var/spool/slurmd/job41/slurm_script: line 9:  4112 Killed                  ./solver"
      - "$ python fit.py\nKilled"
      - "fit.sh: Zeile 4: 4112 Getötet  ./fit"
      - 'Solving environment: / Killed'
    quiet: [Killed the old jobs this morning.]

- id: cxx-bad-alloc
  cause: job.oom
  match: ['(?:[:''"(]|^) ?std::bad_alloc', '\b(?:error|exception|caught|fail\w*|with|get|got|throws?)\b.*std::bad_alloc', 'St9bad_alloc']
  unless: 'cuda|\bhip|\brmm\b|\bGPU\b|device|catch ?\(|throw ?\(?std|undefined|: (?:error|warning|note): .*(?:declared|member)'
  when: '!log.has(`cudaErrorMemoryAllocation|hipErrorOutOfMemory`)'
  title: The program asked for memory that it could not get
  explain: "`std::bad_alloc` means that a C++ allocation failed."
  fixes:
    - *more
    - If it fails at once on a small case, suspect a wrong size in the input, or a low `ulimit -v`.
  docs: &malloc
    - {title: "Linux: malloc", url: "https://man7.org/linux/man-pages/man3/malloc.3.html"}
  examples:
    fires:
      - "terminate called after throwing an instance of 'std::bad_alloc'\n  what():  std::bad_alloc"
      - "terminate called after throwing an instance of 'std::bad_alloc'"
    quiet: ["MemoryError: std::bad_alloc: CUDA error at: pool.hpp:70: cudaErrorMemoryAllocation"]

- id: python-memory-error
  cause: job.oom
  match:
    - 'Unable to allocate (?P<size>[\w.]+ ?[KMGTPE]iB) for an array'
    - '(?-i:(?:^|\W)(?:_Array|Arrow)?MemoryError(?::|$|\(\)))'
    - 'DefaultCPUAllocator: (?:can.t allocate|not enough) memory'
  unless: 'cuda|\bhip|\brmm\b|\bGPU\b|device|except |raise '
  title:
    - {when: hit.groups.size != "", say: "Python could not get {{ hit.groups.size }} for an array"}
    - Python ran out of main memory
  fixes:
    - *more
    - Or hold less at once, with chunks, smaller types or fewer workers. If the size is absurd, check the array's shape.
  docs: [{title: "Python: MemoryError", url: "https://docs.python.org/3/library/exceptions.html#MemoryError"}]
  examples:
    fires:
      - paste: "numpy.core._exceptions._ArrayMemoryError: Unable to allocate 74.5 GiB for an array with shape (100000, 100000)"
        says: 74.5 GiB
      - "Traceback (most recent call last):\n  File \"fit.py\", line 4, in <module>\nMemoryError"
      - "MemoryError"
    quiet: ["torch.OutOfMemoryError: CUDA out of memory."]

- id: r-cannot-allocate
  cause: job.oom
  match:
    - 'cannot allocate (?:vector|memory block) of size (?P<size>[\d.]+ ?[KMGT]b)?'
    - 'vector memory (?:exhausted|limit of .* reached)'
    - 'Calloc. could not allocate memory'
    - 'allouer un vecteur de taille|kann Vektor der Größe .* nicht allozieren|无法分配大小为.{1,12}的(?:向|矢)量'
  title: >-
      R could not get {{ hit.groups.size != "" ? "another " + hit.groups.size + " of" : "enough" }} memory
  explain: That is on top of all that the session already holds.
  fixes:
    - *more
    - Or `rm()` large objects, keep matrices sparse, and use fewer parallel workers, each of which may copy the data.
  docs: [{title: "R: memory limits", url: "https://stat.ethz.ch/R-manual/R-devel/library/base/html/Memory-limits.html"}]
  examples:
    fires:
      - {paste: "Error: cannot allocate vector of size 12.4 Gb", says: 12.4 Gb}
      - "Error: cannot allocate vector of size 762.9 Mb"
      - "Erreur : impossible d'allouer un vecteur de taille 6.1 Go"
    quiet: ["Vcells 1412093 10.8 8388608 64.0"]

- id: java-heap-full
  cause: job.oom
  match: ['java\.lang\.OutOfMemoryError', 'OutOfMemoryError: (?:Java heap|GC overhead)', 'JavaScript heap out of memory']
  unless: 'native thread'
  title: The program filled its heap
  explain: The heap has a limit of its own, so more memory for the job does not help by itself.
  fixes:
    - {when: '!(hit.line contains "JavaScript")', say: "Raise `-Xmx`, as in `java -Xmx16g`, or the tool's own memory option."}
    - {when: hit.line contains "JavaScript", say: "Raise it with `NODE_OPTIONS=--max-old-space-size=MB`."}
    - Ask for about a fifth more memory for the job than for the heap.
  docs: &java
    - {title: "Java: OutOfMemoryError", url: "https://docs.oracle.com/javase/8/docs/technotes/guides/troubleshoot/memleaks002.html"}
  examples:
    fires: ['Exception in thread "main" java.lang.OutOfMemoryError: Java heap space']
    quiet: ["-XX:+HeapDumpOnOutOfMemoryError"]

- id: java-cannot-reserve
  cause: job.oom
  confidence: likely
  match:
    - 'Could not reserve enough space for .*(?:object heap|code cache)'
    - 'insufficient memory for the Java Runtime Environment'
    - 'Could not allocate (?:metaspace|compressed class space)'
  when: '!log.has(`(?i)Cannot create \w+ (?:\w+ )?thread|pthread_create failed`)'
  title: Java could not get the memory that it tried to reserve
  fixes:
    - Set `-Xmx` well below the job's memory, or ask for more. Under a limit on virtual memory (`ulimit -v`), leave several GB spare.
    - *login
  docs: *java
  examples:
    fires: ["Error occurred during initialization of VM\nCould not reserve enough space for object heap"]
    quiet: ["Picked up _JAVA_OPTIONS: -Xmx4g"]

- id: fortran-allocation-failed
  cause: job.oom
  match:
    - 'insufficient virtual memory'
    - 'Allocation would exceed memory limit'
    - 'Error allocating \S+ bytes'
    - '\bALLOCATE: \d+ bytes requested; not enough memory'
    - 'lib-4205 ?: UNRECOVERABLE'
  unless: 'cuda|\bGPU\b|device'
  title: The program could not allocate an array
  fixes:
    - Ask for more memory, or spread the job over more nodes with fewer ranks on each.
    - If the case is small, check the dimensions in its input, and `ulimit -v`.
  docs: *malloc
  examples:
    fires:
      - "Operating system error: Cannot allocate memory\nAllocation would exceed memory limit"
      - "In file 'sim.f90', around line 3: Error allocating 400000000 bytes: Cannot allocate memory"
    quiet: ["virtual memory (kbytes, -v) unlimited"]

- id: allocation-failed
  cause: job.oom
  confidence: likely
  # A tool's own `name: message` needs no other sign of failure.
  doubt: '!common.trouble && (common.finished || hit.line not matches `^(?:\[\w+\] )?[\w./-]+(?: \w+)?: (?:[Cc]annot|[Cc]ould|[Ff]ailed|[Uu]nable)`)'
  match:
    - '(?:cannot|can.t|could ?not|couldn.t|unable to|fail(?:ed)? to) (?:re)?allocate (?:enough |sufficient |the requested |required )?memory'
    - '(?:cannot|could not|unable to|failed to) (?:re)?allocate \d[\d.]* ?(?:bytes|[KMGT]i?B)'
    - 'memory allocation (?:of (?:size )?\S+ (?:\w+ )?)?(?:failed|failure|error)'
    - '\b(?:malloc|calloc|realloc)(?:\(\d*\))?:? failed'
    - '(?:error|fatal|exception)\b.{0,60}\b(?:out of memory|not enough memory|insufficient memory)'
    - '^Out of memory(?:[.!]|$)'
    - '\bOutOfMemoryError\(\)'
    - 'virtual memory exhausted|: memory exhausted'
    - 'exceeds maximum array size preference'
    - 'not enough memory for BAM sorting'
    - '(?:cannot|could not|unable to|failed to) allocate (?:an? |the )?(?:buffer|array|workspace|matrix)\b'
    - '^(?:error: )?Memory limit (?:exceeded|reached)'
    - 'out of memory allocating \S+ bytes'
    - 'Insufficient memory to allocate'
    - '^(?:Not enough|Insufficient|Ran out of) memory(?:$|[.!:]| to allocate| for (?:array|buffer))'
    - '\ballocation of \d[\d.]* ?(?:bytes|[KMGT]i?B) failed'
    - '\b[xm]+alloc: out of memory|allocation failed, not enough memory|error allocating memory\b'
    - '(?:error|fatal)\W{1,3}(?:array )?allocation (?:failed|failure|error)\b'
    - 'Ne peut allouer de la mémoire|Nicht genügend Hauptspeicher verfügbar|No se pudo asignar memoria|Impossibile allocare memoria'
    - 'Não foi possível alocar memória|(?-i:Невозможно выделить память)|无法分配内存|メモリを確保できません'
  unless:
    - 'cuda|cublas|cudnn|cufft|nccl|\bhip|rocm|GPU|device|vram|torch\.OutOf|RESOURCE.?EXHAUSTED|kokkos|opencl|\bcu[A-Z]|\bxla|\bMPS\b'
    - 'ibv_|\bucx\b|mlx\d|infiniband|openib|regist|memlock|locked|pinned|\b[cq][qp]\b|_[cq][qp]\b|fabric|\bofi\b|shmget|shared memory|\bshm|thread'
    - 'add_verify_resources|warning|(?-i:\bDEBUG\b)|\bif\b'
  when: '!log.has(`(?i)(?:CUDA|HIP)(?: error:)? out of memory|RLIMIT_MEMLOCK|ulimit -l`)'
  title: The program most likely ran out of main memory
  fixes:
    - *more
    - *login
    - If plenty was free, check `ulimit -v`, and the sizes in the input.
  docs: *malloc
  examples:
    fires:
      - "OSError: [Errno 12] Cannot allocate memory"
      - "fatal error: runtime: out of memory"
      - '[bam_sort] samtools sort: couldn''t allocate memory for bam_mem'
    quiet: ["ibv_reg_mr failed: Cannot allocate memory", "RuntimeError: CUDA error: out of memory"]

- id: worker-over-memory
  cause: job.oom
  confidence: likely
  match:
    - 'killed due to (?:the node running low on memory|memory pressure)|RayOutOfMemoryError'
    - 'exceeded \d+% memory budget'
    - 'exit codes of the workers are \{SIGKILL'
    - 'killed by YARN for exceeding (?:physical )?memory|is running beyond (?:physical|virtual) memory limits'
    - '\b(?:job|task|process|worker)\b.{0,30}\b(?:killed|terminated|removed|aborted)\b.{0,30}(?:exceed\w+|excessive|too much) (?:\w+ ){0,2}memory'
    - '\b(?:job|task|process|worker|pod|container|step)\b.{0,30}\b(?:OOMkilled|OOM killed|OOM-killed|oom_kill\b|oom-kill\b)'
    - '\bJob \S+ exceeded memory limit'
    - '(?:was|been|got|gets) killed by (?:the )?(?:kernel.s )?oom.(?:killer|reaper)'
  unless: '\b(?:if|when|will|GPU)\b'
  doubt: hit.line matches `(?i)\b(?:if|when|whether)\b`
  title: A worker was killed, most likely for using too much memory
  explain: All the workers on a node share the job's memory, and each may hold its own copy of the data.
  fixes:
    - Run fewer workers at once, or give each a smaller piece of the data.
    - Or ask for more with `--mem`, and tell the framework that figure, since it may go by the whole node.
  docs: *malloc
  examples:
    fires: ["distributed.nanny.memory - WARNING - Worker tcp://10.1.0.7:4100 (pid=88) exceeded 95% memory budget. Restarting..."]
    quiet: ["distributed.worker - INFO - Memory: 3.73 GiB"]

# srun also kills the other tasks once one has failed, so any other finding outranks this.
- id: srun-task-killed
  cause: job.oom
  role: symptom
  confidence: likely
  match: 'srun: error: \S+: tasks? [\d,-]+: Killed'
  when: '!log.has(`CANCELLED AT|Exited with exit code|Job step aborted`)'
  title: A task was killed, most likely for using too much memory
  fixes:
    - Compare `MaxRSS` with `ReqMem` in `sacct -j {{ job_id }} -o JobID,State,ReqMem,MaxRSS`.
    - *more
  docs: *killer
  examples:
    fires: ["srun: error: n7: task 3: Killed"]
    quiet: ["srun: error: n7: task 0: Exited with exit code 1\nsrun: error: n7: task 3: Killed"]

- id: process-vanished
  cause: job.oom
  role: symptom
  confidence: likely
  doubt: '!common.trouble'
  beats: [nextflow-task-failed, workflow-failed]
  match:
    - 'process in the process pool was terminated abruptly'
    - '\bkernel (?:for \S+ )?appears to have died'
    - 'terminated with an error exit status \(137\)'
    - '(?:scheduled cores? [\d, ]+|parallel (?:jobs?|function calls?)) did not deliver'
    - 'Error in (?:unserialize|serialize)\(.*node\$con'
    - 'worker is no longer alive|wrong args for environment subassignment'
    - 'ProcessExitedException\(\d|Worker exited prematurely: signal 9'
    - 'managed by the executor was unexpectedly terminated'
    - 'A worker died or was killed while executing a task'
  when: '!log.has(`(?i)segmentation|SIGSEGV|illegal instruction|SIGILL|SIGABRT`)'
  title: A process was ended without warning, most likely for using too much memory
  explain: A crash in compiled code, or a time limit, can look the same.
  fixes:
    - Compare use and request with `sacct -j {{ job_id }} -o State,MaxRSS,ReqMem`.
    - Ask for more memory, or use fewer workers or smaller pieces of data.
  docs: *killer
  examples:
    fires: ["Why?\nThe kernel for fit.ipynb appears to have died. It will restart automatically."]
    quiet: ["Kernel started: 41ab"]

# A program's own memory check. It often precedes the allocation, so no allocator's message follows.
- id: memory-too-small
  cause: job.oom
  role: wrapper
  confidence: likely
  beats: [cxx-uncaught-exception, assertion-failed, sequence-data-rejected]
  match:
    - '(?:too \w+ (?:\S+ )?to|not|n.t|must) fit in(?:to)? (?:the )?(?:available|main|system|CPU|physical) (?:memory|RAM)'
    - '(?:computer|machine|node|system) with more (?:main )?(?:memory|RAM)\b'
    - '(?:not enough|no enough|insufficient) (?:(?:free|available|physical|system|main|host|core) )+(?:memory|RAM)\b'
    - '(?:error|fatal|exception)\b.{0,80}(?:not enough RAM|insufficient RAM|no enough memory|more memory (?:is )?(?:required|needed)|(?:needs|requires) more (?:system )?memory)'
    - '(?:error|fatal|exception)\b.{0,80}(?:exceeds|more than|larger than|greater than) (?:the |your )?(?:computer|available|physical|total system) (?:memory|RAM)\b'
    - '(?:not|n.t) have enough (?:free )?(?:memory|RAM) (?:to|for|available)\b'
    - '\ballocation failure (?:\d )?in \w+\(|\b(?:malloc|calloc|realloc) (?:error|failure|returned NULL)'
    - '\b(?:malloc|calloc|realloc) (?:of|for) .{1,50} failed|attempt to allocate \d+ bytes failed|Failed attempt to allocate \d'
    - 'memory (?:cannot|could not|can.t) be allocated|(?:unable to|could not|cannot) allocate work(?:ing)? (?:memory|space)'
    - '(?:could not|cannot|unable to|failed to) allocate .{1,50} (?:of|size) \d+ ?(?:bytes|[KMGT]i?B)'
    - 'System\.OutOfMemoryException|op\. sys\. refuses to provide memory|Out of Memory Error: '
    - 'limit(?:GenomeGenerate|BAMsort)RAM\S* ?is too small|Stage exceeded its memory quota'
    - '\b(?:ma_push_get|ma_alloc_get|ga_create)\b.{0,30}failed|MA error: .*not enough space'
    - '\bINFOG?\(1\) ?= ?-13\b|UMFPACK_ERROR_out_of_memory|Not enough memory to perform factorization'
    - 'finished abnormally, (?:OS return value|err code): (?:12|68)\b'
  unless:
    - 'cuda|nccl|\bhip|rocm|GPU|device|vram|kokkos|opencl|sycl|\bxla|regist|locked|pinned|shared memory'
    - 'warn|(?-i:\b(?:DEBUG|INFO)\b:? )|\bif\b|\b(?:I|we|you) (?:do|did|may|might|probably|should|need a)\b|\?$'
  when: >-
    (common.failed || hit.line matches `ERROR|== Error ==|Exception|too many k-mers|Failed attempt`) &&
    !log.has(`(?i)(?:CUDA|HIP)(?: error:)? out of memory|RLIMIT_MEMLOCK|ulimit -l`)
  evidence: hit
  title: The program says that it needs more main memory
  fixes:
    - *more
    - If it has a memory option of its own, raise that too, to a little under what the job asks for.
    - Fewer threads or a smaller input often need less.
  docs: *malloc
  examples:
    fires:
      - "ERROR: the index is too large to fit into available memory"
      - "Error: Realloc of buffer for hits failed"
      - 'EXITING because of FATAL PARAMETER ERROR: limitGenomeGenerateRAM=9000is too small for your genome'
      - '== Error ==  system call for: "[''spades-core'']" finished abnormally, OS return value: 68'
    quiet: ["The table did not fit in main memory, so it is kept on disk"]
