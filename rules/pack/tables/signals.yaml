# The signals that end jobs, with Linux's numbers. A shell reports one as 128 plus its number, which is among its words.
- code: 1
  name: SIGHUP
  words: [Hangup, "129"]
  cause: job.cancelled
  meaning: Most likely the terminal or SSH session that started it was closed.
  fix: Submit it as a batch job, or start it inside `tmux`.
- code: 2
  name: SIGINT
  words: [Interrupt, "130"]
  cause: job.cancelled
  meaning: That is Ctrl-C, or a launcher passing one on.
  fix: If nobody pressed it, look for an earlier error from another rank.
- code: 4
  name: SIGILL
  words: [Illegal instruction, "132"]
  cause: cpu.illegal-instruction
  meaning: Most likely it was built for a newer CPU than it ran on.
  fix: Rebuild it on the node that fails, or without `-march=native` and `-xHost`.
- code: 5
  name: SIGTRAP
  words: [Trace/breakpoint trap, Trace/BPT trap, "133"]
  cause: crash.abort
  meaning: It reached a trap that the compiler or a library put where code must not arrive.
  fix: Run it under `gdb -batch -ex run -ex bt --args PROGRAM` to see where.
- code: 6
  name: SIGABRT
  words: [Aborted, Abort, Abort trap, "134"]
  cause: crash.abort
  meaning: It stopped itself, as after a failed assertion or an uncaught exception, and most likely printed why just before.
  fix: Read the lines above this one in both the output and the error file.
- code: 7
  name: SIGBUS
  words: [Bus error, "135"]
  cause: crash.bus
  meaning: >-
    Memory that it had mapped was gone. Most likely `/dev/shm` or the job's memory was full, or the program
    or a mapped file was replaced while it ran.
  fix: Check `df -h /dev/shm` on that node, ask for more memory, and do not rebuild a program while jobs use it.
- code: 8
  name: SIGFPE
  words: [Floating point exception, Floating-point exception, Arithmetic exception, "136"]
  cause: crash.fpe
  meaning: That is an integer division by zero or, in a build that traps them, a NaN or an overflow.
  fix: Rebuild with `-g` and run it again. The backtrace then names the line.
- code: 9
  name: SIGKILL
  words: [Killed, "137"]
  cause: job.oom
  meaning: Something outside ended it, most likely for using too much memory. Launchers also kill the other ranks once one has failed.
  fix: If no earlier error shows, ask for more memory, or run fewer ranks on each node.
- code: 11
  name: SIGSEGV
  words: [Segmentation fault, Segmentation violation, "139"]
  cause: crash.segfault
  meaning: It made an invalid memory access. That is a bug in it or in a library, or else a stack that is too small.
  fix: Add `ulimit -s unlimited` to the script. If it still dies, rebuild with `-g` and bounds checks.
- code: 13
  name: SIGPIPE
  words: [Broken pipe, "141"]
  cause: unknown.bystander
  meaning: It wrote to a pipe or socket whose reader had already gone.
  fix: Look at the next command in the pipeline. Under `set -o pipefail`, even `| head` causes this.
- code: 15
  name: SIGTERM
  words: [Terminated, "143"]
  cause: unknown.bystander
  meaning: It was told to stop, most likely because another rank failed, or the job was cancelled or ran out of time.
  fix: Look for the first error in the whole output, including the files of other ranks.
- code: 24
  name: SIGXCPU
  words: [CPU time limit exceeded, "152"]
  cause: limit.processes
  meaning: It used up the CPU time that `ulimit -t` allows, which is usually short on login nodes.
  fix: Run it in a job on a compute node.
- code: 25
  name: SIGXFSZ
  words: [File size limit exceeded, "153"]
  cause: storage.quota
  meaning: It wrote a file larger than `ulimit -f` allows.
  fix: Add `ulimit -f unlimited` to the script, or split the output. Only staff can raise the hard limit.
