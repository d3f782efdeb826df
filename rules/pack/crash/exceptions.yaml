- id: cxx-uncaught-exception
  cause: crash.abort
  role: wrapper
  confidence: likely
  match:
    - 'terminate called after throwing an instance of .(?P<type>[\w:]+)'
    - 'terminating (?:with|due to) uncaught exception of type (?P<type>[\w:]+\w)'
    - 'terminate called (?:without an active exception|recursively)|pure virtual method called'
  unless: 'bad_alloc'
  let:
    what: >-
      log.near(hit, 3, `what\(\): (?P<text>.{1,160})`)
  title:
    - {when: hit.groups.type != "", say: "The program stopped on an uncaught {{ hit.groups.type }}"}
    - The C++ run-time stopped the program
  explain:
    - {when: what != nil, say: 'Its own reason is "{{ what.groups.text }}".'}
    - Most likely it met an input that it did not expect, or a bug.
  fixes: &trace
    - Check the input that it was working on, and read the lines just above.
    - To see where it stops, run a small case under `gdb -batch -ex run -ex bt --args PROGRAM`, and send that to its authors.
  docs: &abort [{title: "Linux: signals", url: "https://man7.org/linux/man-pages/man7/signal.7.html"}]
  examples:
    fires: [{paste: "terminate called after throwing an instance of 'std::invalid_argument'\n  what():  stoi\nAborted (core dumped)", says: stoi}]
    quiet: ["terminate called after throwing an instance of 'std::bad_alloc'"]

- id: assertion-failed
  cause: crash.abort
  role: wrapper
  confidence: likely
  match:
    - ': Assertion [`''"‘](?P<test>.{1,120}?)[''"’] failed'
    - 'Assertion failed(?:: | in file | at )'
    - 'Assertion `.* failed'
    - '\] Check failed: |INTERNAL ASSERT FAILED at'
  unless: 'block: \[|static.assert|malloc'
  title: One of the program's own checks failed
  explain:
    - {when: hit.groups.test != "", say: "It expected `{{ hit.groups.test }}` to hold."}
    - Most likely an unusual input, or a bug in it or in the library named on that line, led there.
  fixes: *trace
  docs: *abort
  examples:
    fires:
      - "solver: grid.c:41: refine: Assertion `n > 0' failed.\nAborted (core dumped)"
      - "app: app.c:8: main: Assertion `n>0' failed."
    quiet: ["All tests passed (41 assertions in 7 test cases)"]

- id: python-uncaught-exception
  cause: crash.abort
  role: symptom
  confidence: likely
  needs: nothing
  beats: [task-exited, mpi-abort]
  # Other types mostly carry a library's error, which this rule cannot judge.
  doubt: >-
    hit.groups.type not matches `^(?:Type|Key|Index|Name|Value|Assertion|ZeroDivision|Attribute|UnboundLocal|NotImplemented|Recursion|Syntax|Indentation)Error$`
  let:
    hit: >-
      last(log.all(`^(?:\w+\.)*(?P<type>[A-Z]\w*(?:Error|Exception)): `)) ??
      log.near(last(log.all(`File "[^"]+", line \d+`)), 8, `^(?:\w+\.)*(?P<type>[A-Z]\w*(?:Error|Exception))$`)
  when: log.has(`Traceback \(most recent call last\)`, `File "[^"]+", line \d+`) && hit != nil
  evidence: hit
  title: The Python program stopped on an uncaught {{ hit.groups.type }}
  explain: Nothing here points at the cluster. Most likely the code, its input or a package version is at fault.
  fixes:
    - Go to the last `File` line of the traceback that is in your own code, and check the values there.
    - If it works elsewhere, compare `python -m pip list` in both places.
  docs: [{title: "Python: errors and exceptions", url: "https://docs.python.org/3/tutorial/errors.html"}]
  examples:
    fires:
      - {paste: "Traceback (most recent call last):\n  File \"fit.py\", line 9, in <module>\nKeyError: 'depth'", says: KeyError}
      - {paste: "Traceback (most recent call last):\n  File \"fit.py\", line 9, in <module>\nAssertionError", says: AssertionError}
    quiet: ["except KeyError: pass"]

- id: runtime-gave-up
  cause: crash.abort
  role: symptom
  confidence: likely
  doubt: "!common.trouble"
  match:
    - 'thread .\S+.(?: \(\d+\))? panicked at'
    - 'panic: runtime error'
    - '^ERROR STOP\b'
    - 'Program aborted\. Backtrace'
    - 'Kokkos::abort|amrex::Abort::\d+::'
    - 'FATAL from PE \d+:'
    - 'Exception in thread "main" [\w.]+(?:Exception|Error)'
    - '^(?:MPI_ABORT was invoked|application called MPI_Abort)\S*$'
    - 'Abort\(\d+\) on node \d+ \(rank \d+ in comm \d+\)$'
    - 'Exiting: Called CmiAbort|\[ERROR\] STOP signal received while in|abinit_abort: decision taken to exit'
    - '### FATAL ERROR in \w|FATAL ERROR in (?:sub)?routine \w|(?-i:PROGRAM ABORTED)|Stopping Program from Node: '
    - '\*\*\* Fatal Exception \*\*\*|Fatal Error In Argument \*\*\*|The violated condition was:'
    - 'Unhandled exception[.:] System\.\w+Exception'
    - 'Can.t (?:use an undefined value as|call method "\w+" on an undefined value).* line \d'
    - 'Index (?:in position \d )?exceeds (?:the number of array elements|array bounds|matrix dimensions)'
    - ':Received an Error in Communication|MPI traceback error handler called by rank'
    - '^System\.(?:NullReference|IndexOutOfRange|Arithmetic|DivideByZero|ArgumentOutOfRange|InvalidCast)Exception: '
    - '^java\.lang\.(?:NullPointer|ArrayIndexOutOfBounds|StringIndexOutOfBounds|IndexOutOfBounds|Arithmetic|ClassCast)Exception\b'
    - 'ERROR: .*\(rank \d+, host \S+, \S+:\d+ in \w+\(\)\)'
    - 'pe=\d+ FAIL at line=\d+'
    - '(?:GEOS-Chem|HEMCO) ERROR: \w'
  title: The program stopped itself after an error
  explain: Its own reason is on that line or just above it.
  fixes: *trace
  docs: *abort
  examples:
    fires:
      - "thread 'main' panicked at src/main.rs:4:5:\nWhy does it stop?"
      - 'GEOS-Chem ERROR: Error encountered in "Init_State_Met"!'
    quiet: ["STOP 0"]

# As for Python, only the errors that a script's own logic or data cause.
- id: r-script-error
  cause: crash.abort
  role: symptom
  confidence: likely
  needs: nothing
  beats: [task-exited]
  match:
    - 'missing value where TRUE/FALSE needed|argument is of length zero|subscript out of bounds|undefined columns selected'
    - 'non-numeric argument to (?:binary|math)|incorrect number of dimensions|non-conformable (?:arrays|arguments)'
    - 'arguments imply differing number of rows|operator is invalid for atomic vectors|is not subsettable'
    - 'the condition has length > 1|replacement has (?:length zero|\d+ rows?, data has)|is missing, with no default'
    - 'Error.{0,120}: object \W{1,3}[\w.]+\W{1,3} not found'
  when: 'log.near(hit, 2, `\bError(?: in |: )`) != nil'
  evidence: hit
  title: The R script stopped on an error in its code or data
  explain: Nothing here points at the cluster. A batch job starts with an empty workspace, unlike an interactive session.
  fixes:
    - Run it on a small input in a fresh `R --vanilla`, and call `traceback()` after the error.
    - Check that the input is not empty, and that the script gets the arguments that it expects.
  docs: [{title: "R: debugging", url: "https://cran.r-project.org/doc/manuals/r-release/R-lang.html#Debugging"}]
  examples:
    fires: ["Error in counts[i, ] : subscript out of bounds\nExecution halted"]
    quiet: ["the talk covers subscript out of bounds and other classics"]

- id: julia-script-error
  cause: crash.abort
  role: symptom
  confidence: likely
  needs: nothing
  beats: [task-exited]
  match: '(?-i:ERROR: (?:LoadError: )*(?P<type>BoundsError|MethodError|UndefVarError|DimensionMismatch|DomainError|InexactError))\b'
  title: The Julia program stopped on an uncaught {{ hit.groups.type }}
  explain: Nothing here points at the cluster. Most likely the code, its input or a package version is at fault.
  fixes:
    - Go to the first frame of the stack trace that is in your own code, and check the values there.
    - If it works elsewhere, compare `Pkg.status()` in both places, and start Julia with `--project`.
  docs: [{title: "Julia: stack traces", url: "https://docs.julialang.org/en/v1/manual/stacktraces/"}]
  examples:
    fires: [{paste: "ERROR: LoadError: BoundsError: attempt to access 0-element Vector{String} at index [1]", says: BoundsError}]
    quiet: ["@test_throws BoundsError grid[0]"]
