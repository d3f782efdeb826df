- id: floating-point-exception
  cause: crash.fpe
  match:
    - 'Floating[ -]point exception ?(?:$|[()]|: ?\S| - |\./)'
    - '(?:\d|signal:?) Floating[ -]point exception\b'
    - 'received signal SIGFPE|Signals\.SIGFPE|\(SIGFPE\)|SIGFPE, Arithmetic'
    - 'signal number 8 FPE'
    - 'Foam::sigFpe::sigHandler'
    - 'Gleitkomma-Ausnahme|Exception en point flottant'
    - 'FloatingPointError: (?:overflow|invalid value|divide by zero) encountered'
    - '浮点数例外'
    - '(?:error|exception): Erroneous arithmetic operation'
    - '^(?-i:SIGFPE)$'
    - '(?:^|: )floating (?:divide by zero|invalid|overflow)$'
    - 'DivideError: integer division error'
    - 'Excepción de coma flotante|Eccezione in virgola mobile|Exceção de ponto flutuante|浮動小数点例外'
  unless: 'trapping|trapFpe|enabling|are signalling'
  title: The program died of an arithmetic error
  explain: Most often it is an integer division by zero. In a build that traps them, it can also be a NaN, an overflow or a division by 0.0.
  fixes:
    - when: log.has(`Foam::`)
      say: In OpenFOAM the solution has most likely diverged. Run `checkMesh`, look for zero values of `k`, `epsilon` or `omega`, and shorten the time step.
    - Rebuild with `-g` and run it again. The backtrace then names the line.
  docs: &signals
    - {title: "Linux: signals", url: "https://man7.org/linux/man-pages/man7/signal.7.html"}
  examples:
    fires:
      - "./fn.sh: line 2: 32449 Floating point exception./app"
    quiet:
      - "Note: The following floating-point exceptions are signalling: IEEE_INEXACT_FLAG"

# Many errors end in one, so any more specific finding explains it.
- id: segmentation-fault
  cause: crash.segfault
  role: wrapper
  match:
    - 'Segmentation fault ?(?:$|\(core dumped\)(?:$|\s)|[)(]\d*\)?|: | - |\(signal|\. Backtrace|\./)'
    - '(?:\d|signal:?|error:) Segmentation fault'
    - 'zsh: segmentation fault'
    - 'SIGSEGV[,:] segmentation (?:fault|violation)'
    - 'caught segfault|segfault at [0-9a-f]+ ip '
    - 'Signals\.SIGSEGV|\(SIGSEGV\)|SIGSEGV \(0xb\)|(?:received|with|by) signal:? SIGSEGV'
    - 'signal number 11 SEGV|Segmentation violation detected|Break \*\*\* segmentation violation'
    - 'Foam::sigSegv::sigHandler'
    - 'Unexpected segmentation fault encountered'
    - 'Address not mapped (?:to object|\(1\))'
    - 'Speicherzugriffsfehler|Erreur de segmentation|Violación de segmento|Errore di segmentazione|Falha de segmentação'
    - '段错误'
    - '^(?-i:SIGSEGV)$'
    - '(?:error|fatal|caught|received|got)\W{1,3}(?-i:SIGSEGV)\b'
    - 'segmentation error \(core dumped\)|Memory fault ?\(coredump\)|ERROR: (?:LoadError: )?ReadOnlyMemoryError|System\.AccessViolationException:'
    - '(?-i:Ошибка сегментирования)|세그멘테이션 오류|Program Exception - access violation'
  title: The program crashed with a segmentation fault (invalid memory access)
  explain: That is a bug in it or in a library, such as an index out of bounds, or else a stack that is too small.
  fixes:
    - when: "!script.has(`ulimit -s`)"
      say: Add `ulimit -s unlimited` to the script, which rules out the stack.
    - when: log.has(`(?i)\bpython`)
      say: Run `python -X faulthandler` to see which package crashes, and reinstall that one in a clean environment.
    - Rebuild with `-g -fcheck=all` (gfortran), `-g -check bounds -traceback` (Intel) or `-g -fsanitize=address` (C and C++) to find the line.
  docs: *signals
  examples:
    fires:
      - Segmentation fault (core dumped)
      - "[node01:32068:0:32068] Caught signal 11 (Segmentation fault: address not mapped to object at address (nil))"
      - 'zsh: segmentation fault  ./solver'
      - "Why?\n/home/ana/.bashrc: line 8: rbenv: command not found\nenv.sh: 4: [: gpu: unexpected operator\nsh: 1: git: not found\nsrun: error: n3: task 0: Segmentation fault (core dumped)"
      - "Why?\nNo protocol specified\nrun.sh: line 3: ulimit: open files: cannot modify limit: Operation not permitted\nsrun: error: n3: task 0: Segmentation fault (core dumped)"
    quiet:
      - Segmentation fault handling is on by default.

- id: bus-error
  cause: crash.bus
  role: wrapper
  match:
    - '(?:^|: |\d |signal |\()Bus error ?(?:$|[()]|: |\./|/)'
    - 'received signal SIGBUS|Signals\.SIGBUS|\(SIGBUS\)|SIGBUS \(0x7\)|SIGBUS: bus error'
    - 'caught bus error|signal number 7 BUS|forrtl: severe \(180\)'
    - 'Non-?exist[ae]nt physical address'
    - '^(?-i:SIGBUS)$'
    - '(?:error|fatal|caught|received|got)\W{1,3}(?-i:SIGBUS)\b'
    - '\bBus error \./'
    - '(?:Erreur du bus|Bus-Zugriffsfehler|Error del bus|Errore di bus|总线错误|バスエラー) ?[(（]'
  unless: 'PCIe|\bAER\b|i2c'
  title: The program died of a bus error
  explain: "{{ tables.signals.row('7').meaning }}"
  fixes:
    - Check `df -h /dev/shm` on that node, remove your leftover files there, and ask for more memory.
    - Do not rebuild or overwrite a program, library or image while jobs use it.
    - If one node keeps doing it, give staff its name and the job id.
  docs: *signals
  examples:
    fires:
      - "./fn.sh: line 2: 32465 Bus error ./app"
      - "=   KILLED BY SIGNAL: 7 (Bus error)"
    quiet: ["pcieport 0000:00:03.0: PCIe Bus Error: severity=Corrected"]

- id: died-of-fault-signal
  cause: "{{ row.cause }}"
  role: wrapper
  confidence: likely
  doubt: hit.line contains "is retried" && !common.trouble
  let:
    ends: &ends >-
      log.all(
      `(?i)(?:died from|died with|died due to|exited on|exited with|exited due to|killed by|killed with) signal:? (?P<signal>\d+|SIG[A-Z]+)\b`,
      `(?i)(?:terminated (?:by|with|due to)|caught|received|failed with) signal:? (?:number )?(?P<signal>\d+|SIG[A-Z]+)\b`,
      `(?i)died with <Signals\.(?P<signal>SIG[A-Z]+)|exitcode ?: -(?P<signal>\d+)\b|(?:exit code|return code|exit status)(?::| =)? -(?P<signal>[4678]|11|9)\b`,
      `(?i)(?:OS return value|err code|returncode|exit value|exited with (?:code|status))[:=]? ?-(?P<signal>[4678]|11|9)\b`,
      `Exited with signal termination: (?P<signal>Killed|Aborted)|Caught a fatal signal[^:]{0,12}: (?P<signal>SIG[A-Z]+)`,
      `\(signal: (?P<signal>\d+), SIG|[a-z]: signal: (?P<signal>killed|aborted)\b`,
      `EXIT STRING: .*\(signal (?P<signal>\d+)\)|= EXIT CODE: (?P<signal>[46789]|11|15)$|Signal: [A-Z][a-z /]+ \((?P<signal>\d+)\)`,
      `(?:exit signals?:?|tasks? [\d,-]+:|line \d+: \d+) (?P<signal>Aborted|Terminated|Hangup|Trace/breakpoint trap|Broken pipe)`,
      `(?P<signal>Aborted|Trace/breakpoint trap|CPU time limit exceeded|File size limit exceeded) ?\(core dumped\)`,
      `(?:\d |: |^)(?P<signal>CPU time limit exceeded|File size limit exceeded)|exit signals?:? (?P<signal>Killed)`,
      `Fatal Python error: (?P<signal>Aborted)|forrtl: error \(76\): (?P<signal>Abort trap)|forrtl: \w+ \(\d+\): .*\((?P<signal>SIG[A-Z]+)\)`,
      `\b(?:FAILED|CANCELLED\+?)[ |]0:(?P<signal>[4678]|11)\b|ExitCode=0:(?P<signal>[4678]|11)\b`,
      `(?i)(?:exit ?code|exit[ _]status|exit codes|exited with(?: code| status| value)?|return ?code|error status)\W{0,4}(?P<code>1[2-7]\d)\b`,
      `\bFAILED[ |](?P<code>1[2-7]\d):0\b`)
    faults: '["4", "7", "8", "11", "24", "25"]'
    hit: find(ends, tables.signals.row(.groups.signal + .groups.code).code in faults)
    # The exit code of a pending job is that of an earlier attempt.
    started: &started 'record.state != "PENDING" ? record : nil'
    # A shell reports signal N as the exit code 128 + N.
    code: &code 'hit != nil ? hit.groups.code : started.exit_code > 128 ? string(started.exit_code) : ""'
    # record-failed reports the other signals of a record, which Slurm or the user may have sent.
    signal: &signal >-
      hit != nil ? hit.groups.signal : started.exit_code == 0 && started.signal in [4, 6, 7, 8, 11] ? string(started.signal) : ""
    row: tables.signals.row(signal + code)
  when: row.code in faults
  evidence: hit ?? record
  title: &died
    - {when: code != "", say: "Exit code {{ code }} means that the program died of signal {{ row.code }}, {{ row.name }}"}
    - The program died of signal {{ row.code }}, {{ row.name }}
  explain: "{{ row.meaning }}"
  fixes: &look
    - "{{ row.fix }}"
    - Under Slurm, `sacct -j {{ job_id }} -o JobID,State,ExitCode,Elapsed,MaxRSS` shows how each step ended.
  docs: *signals
  examples:
    fires:
      - {paste: "srun: error: n3: task 0: Exited with exit code 139", says: SIGSEGV}
      - {paste: "nid000012: rank 3 died from signal 15\nnid000012: rank 9 died from signal 11", says: SIGSEGV}
      - {paste: "4410 relax batch FAILED 0:7", says: SIGBUS}
      - {paste: "[ERROR] [launch.py:321:sigkill_handler] ['python', 'fit.py'] exits with return code = -11", says: SIGSEGV}
    quiet: ["Process finished with exit code 0"]

# These signals come from outside or follow a message, so they say little by themselves.
- id: died-of-signal
  cause: "{{ row.cause }}"
  role: symptom
  confidence: likely
  needs: nothing
  beats: [task-exited]
  doubt: >-
    row.code in ["1", "2", "13", "15"] && (!common.trouble || hit.line matches `(?i)received|caught`) ||
    hit.line contains "is retried" && !common.trouble
  let:
    ends: *ends
    # The signals in order of preference, for a log that reports several.
    tiers: '[["5", "6"], ["9"], ["1", "2", "13", "15"]]'
    hit: >-
      find(ends, tables.signals.row(.groups.signal + .groups.code).code in tiers[0]) ??
      find(ends, tables.signals.row(.groups.signal + .groups.code).code in tiers[1]) ??
      find(ends, tables.signals.row(.groups.signal + .groups.code).code in tiers[2])
    started: *started
    code: *code
    signal: *signal
    row: tables.signals.row(signal + code)
  # After MPI_Abort the launcher kills the other ranks.
  when: row.code in flatten(tiers) && !log.has(`(?i)MPI_ABORT was invoked|called MPI_Abort`)
  evidence: hit ?? record
  title: *died
  explain: "{{ row.meaning }}"
  fixes: *look
  docs: *signals
  examples:
    fires:
      - {paste: "Aborted (core dumped)", says: SIGABRT}
      - {paste: "srun: error: n3: task 0: Exited with exit code 134", says: Exit code 134}
    quiet: ["srun: error: n3: task 0: Exited with exit code 1"]

- id: known-exit-code
  cause: "{{ row.cause }}"
  role: symptom
  confidence: likely
  beats: [task-exited, nextflow-task-failed, workflow-failed]
  doubt: hit.line contains "is retried" && !common.trouble
  let:
    ends: *ends
    hit: find(ends, tables.exit_codes.row(.groups.code) != nil)
    started: *started
    row: 'tables.exit_codes.row(hit != nil ? hit.groups.code : string(started.exit_code))'
  when: row != nil
  evidence: hit ?? record
  title: The program ended with exit code {{ row.code }}
  explain: "{{ row.meaning }}"
  fixes: ["{{ row.fix }}", "Read the job's error file for the message that came with it."]
  docs: [{title: "Slurm: exit codes", url: "https://slurm.schedmd.com/job_exit_code.html"}]
  examples:
    fires:
      - {paste: "srun: error: n3: tasks 0-7: Exited with exit code 174", says: Intel Fortran}
      - {paste: "Error executing process > 'SORT (s1)'\nProcess `SORT (s1)` terminated with an error exit status (140)", says: SIGUSR2}
    quiet: ["srun: error: n3: task 0: Exited with exit code 12"]

- id: gfortran-signalling-note
  hide: 'The following floating-point exceptions are signalling|Warning: ieee_\w+ is signaling'
  examples:
    fires: ["Note: The following floating-point exceptions are signalling: IEEE_INVALID_FLAG IEEE_DIVIDE_BY_ZERO"]
    quiet: ["Floating point exception (core dumped)"]

- id: segfault-described
  cause: crash.segfault
  role: symptom
  confidence: likely
  needs: nothing
  let:
    told: >-
      question.find(`(?i)\b(?:it|job|code|program|run|binary|solver|model|\w+\.(?:x|exe)) (?:\w+ )?seg ?fault(?:s|ed|ing)\b`,
      `(?i)\b(?:get|gets|getting|got|gives|with) an? (?:seg ?fault|segmentation fault)\b`,
      `(?i)^(?:seg ?fault|segmentation fault) (?:in|when|while|with|on|at|after)\b`)
  when: told != nil && common.asks && !question.has(`(?i)\b(?:no longer|fixed|solved|gone|workshop|course|tutorial|if|used to)\b`)
  evidence: told
  title: A segmentation fault means that the program made an invalid memory access
  explain: The usual reasons are a stack that is too small, an index out of bounds, and libraries other than those it was built with.
  fixes:
    - Try `ulimit -s unlimited`, with the modules that it was built with.
    - Rebuild with `-g` and bounds checks, and paste the output here.
  docs:
    - {title: "Linux: signals", url: "https://man7.org/linux/man-pages/man7/signal.7.html"}
  examples:
    fires: ["My program segfaults on the second step. Why?"]
    quiet: ["Is there a workshop on segfaults?"]
