- id: glibc-heap-corruption
  cause: crash.segfault
  # It often follows another error, but it says more than the abort that follows.
  role: wrapper
  beats: [segmentation-fault]
  match:
    - 'double free or corruption|double free detected in tcache'
    - '(?:free|realloc|munmap_chunk|mremap_chunk|malloc_consolidate)\(\): (?:invalid|corrupted|unaligned|too many chunks)'
    - 'malloc\(\): (?:memory corruption|corrupted|invalid|unaligned|unsorted double|smallbin double|mismatching|largebin)'
    - 'corrupted size vs\. prev_size|corrupted double-linked list'
    - '\*\*\* glibc detected \*\*\*|sysmalloc:? [aA]ssertion|glibc error: malloc'
    - 'pointer being freed was not allocated|Attempt to free invalid pointer'
  title: The program corrupted its own memory
  explain: >-
    The allocator found the damage and stopped it. Most likely an earlier write ran past the end of an array,
    memory was freed twice, or two builds of one library are mixed.
  fixes:
    - Rebuild with `-g -fsanitize=address`, or `-g -fcheck=all` for gfortran, or run a small case under `valgrind`.
    - If the code is not yours, check with `ldd PROGRAM` that it loads the libraries it was built with, and try its latest release.
  docs: &valgrind [{title: "Valgrind: quick start", url: "https://valgrind.org/docs/manual/quick-start.html"}]
  examples:
    fires:
      - "free(): invalid next size (fast)\nAborted (core dumped)"
      - "free(): double free detected in tcache 2"
    quiet: ["free(): releases a block"]

- id: glibc-buffer-overflow
  cause: crash.segfault
  match: '(?:\*\*\* |^)(?:stack smashing|buffer overflow) detected'
  title: The program wrote past the end of a buffer
  explain: A built-in check stopped it. Very long paths or names often bring out such a bug; a larger stack will not help.
  fixes:
    - Try shorter paths and names in the input.
    - Rebuild with `-g -fsanitize=address` to find the line.
  docs: &asan [{title: "Clang: AddressSanitizer", url: "https://clang.llvm.org/docs/AddressSanitizer.html"}]
  examples:
    fires: ["*** stack smashing detected ***: terminated"]
    quiet: ["checking for stack smashing protection... yes"]

- id: sanitizer-memory-error
  cause: crash.segfault
  match: '(?:ERROR|SUMMARY): AddressSanitizer:? (?P<kind>[\w-]+-(?:overflow|underflow|free|return|scope|mismatch|overlap)|SEGV|attempting [\w-]*free)'
  unless: 'Sanitizer: stack-overflow'
  title: "AddressSanitizer caught a memory error: {{ hit.groups.kind }}"
  explain: The first stack trace shows the bad access, and any later ones show where that memory was allocated and freed.
  fixes:
    - Fix the topmost frame that is in your own code.
    - If the frames have no line numbers, rebuild with `-g -fno-omit-frame-pointer`.
  docs: *asan
  examples:
    fires: ["==812==ERROR: AddressSanitizer: heap-buffer-overflow on address 0x602000000034"]
    quiet: ["-- AddressSanitizer: enabled"]

- id: valgrind-invalid-access
  cause: crash.segfault
  role: wrapper
  match:
    - '== Invalid (?:read|write) of size \d+'
    - '== Invalid free\(\)'
    - '^Invalid (?:read|write) of size'
  title: Valgrind caught an access to memory that is not the program's
  explain: The frames below that line show where it happened, and which block lies nearest.
  fixes: ["Fix the first report first, since later ones often follow from it.", "Build with `-g` to get line numbers."]
  docs: *valgrind
  examples:
    fires: ["==4410== Invalid write of size 8"]
    quiet: ["==4410== ERROR SUMMARY: 0 errors from 0 contexts"]

- id: stack-overflow
  cause: crash.stack
  match:
    - 'Sanitizer: stack-overflow'
    - 'Stack overflow in thread #\d|can.t grow stack to'
    - 'has overflowed its stack|(?:fatal|runtime) error: stack overflow'
    - 'Exception - stack overflow|stack overflow: (?:pid|thread|your stack)'
    - 'C stack usage +\d* ?is too close to the limit|segfault from C stack overflow'
    - 'java\.lang\.StackOverflowError|StackOverflowError:'
    - 'error\b.*(?:stack size|stacksize|stack limit) (?:is )?(?:too (?:small|low)|exceeded)'
    - 'Cannot recover from stack overflow'
  title: The program ran out of stack
  explain: Large local arrays or deep recursion need more stack than the limit allows.
  fixes: &stack
    - Add `ulimit -s unlimited` to the script before the program starts, and `export OMP_STACKSIZE=512M` if it uses threads.
    - Or keep arrays off the stack, with `-heap-arrays` (Intel) or `-fno-stack-arrays` (gfortran).
    - If no size is enough, look for a recursion that never ends.
  docs: &limits [{title: "Linux: resource limits", url: "https://man7.org/linux/man-pages/man2/getrlimit.2.html"}]
  examples:
    fires:
      - "==77== Stack overflow in thread #1: can't grow stack to 0x1ffe801000"
      - "Error: C stack usage  7971092 is too close to the limit"
    quiet: ["I found the answer on Stack Overflow in the end"]

- id: segfault-on-small-stack
  cause: crash.stack
  role: wrapper
  confidence: likely
  beats: [segmentation-fault, died-of-fault-signal]
  match: ['Segmentation fault', 'SIGSEGV']
  let:
    raised: script.has(`ulimit -s unlimited`) || question.has(`(?i)ulimit -s unlimited|unlimited stack`)
    small: log.has(`(?i)stack ?size (?:\(kbytes, -s\) )?(?:8192|10240)\b|stack ?size.{0,40}(?:too (?:small|low)|not unlimited)`)
    # Linux puts the main stack just below 0x800000000000.
    near_stack: log.has(`(?:Failing at address:|object at address) 0x7ff[c-f][0-9a-f]{8}\b`)
    by_size: >-
      question.has(`(?i)\b(?:ifort|ifx|fortran|gfortran|openmp)\b`) &&
      question.has(`(?i)\b(?:large|larger|big|bigger|finer) (?:\w+ )?(?:arrays?|grids?|mesh|domains?)\b|default (?:\w+ )?(?:limits|stack)`)
  when: '!raised && (small || near_stack || by_size) && log.has(`(?i)core dumped|signal|forrtl|\d Segmentation|^Segmentation fault$`)'
  title: The program crashed, most likely because its stack is too small
  explain: Local and temporary arrays live on the stack, which is often limited to 8 MB however much memory is free.
  fixes: *stack
  docs: *limits
  examples:
    fires: ["stack size (kbytes, -s) 8192\nSegmentation fault (core dumped)"]
    quiet: ["stack size (kbytes, -s) unlimited\nSegmentation fault (core dumped)"]

- id: stack-limit-not-raised
  cause: crash.stack
  confidence: likely
  doubt: "!common.trouble"
  match: ['ulimit: stack size: cannot modify limit', 'limit: stacksize: Can.t (?:remove|set) limit']
  title: The stack limit could not be raised
  explain: The script asks for more than the hard limit, so the program runs with the old, smaller stack.
  fixes: ["Take all that is allowed with `ulimit -s hard`.", "If `ulimit -Hs` is too small, only staff can raise it."]
  docs: *limits
  examples:
    fires: ["Why?\njob.sh: line 4: ulimit: stack size: cannot modify limit: Operation not permitted"]
    quiet: ["stack size (kbytes, -s) unlimited"]
