# Intel Fortran's run-time errors. Those for signals (69, 76, 78, 154, 168, 174, 180) are left to the rules for signals.
- code: 9
  cause: storage.permission
  meaning: It may not open that file in the way that it asked.
  fix: Check the file and its directory with `ls -ld`, and run in a directory of your own.
- code: 10
  cause: app.input
  meaning: It wants to create a file that already exists.
  fix: Move the output of the earlier run away, or run in a new directory.
- &namelist
  code: 17
  cause: app.input
  meaning: A namelist has a name that this version does not know, a wrong value, or too many values.
  fix: Compare the namelist at the position shown with the example that came with this version.
- {<<: *namelist, code: 18}
- {<<: *namelist, code: 19}
- &record
  code: 22
  cause: app.input
  meaning: A record holds less than the program reads, as when precision, byte order or grid size differ from the writer's.
  fix: Check that the file was made for this grid and precision. For the other byte order, try `export F_UFMTENDIAN=big`.
- code: 24
  cause: app.input
  meaning: The file ended too soon. It is empty or cut short, or lacks a section that the program looks for.
  fix: Check it with `wc` and `tail`. A name like `fort.10` means that the real file was never opened.
- &write
  code: 28
  cause: storage.fault
  meaning: The system refused a write, most likely because a disk or quota is full or the file system faltered.
  fix: Check your quota and `df -h` for that directory. If there is room, give staff the path and the time.
- code: 29
  cause: storage.missing-file
  meaning: The file is not where the program looks. Relative paths start from the job's working directory.
  fix: Check the path with `ls -lL`, which also shows broken links.
- &open
  code: 30
  cause: storage.missing-file
  meaning: It could not open the file. Most likely the name is empty or wrong, or its directory is missing.
  fix: Check the path in the input, and that its directory exists.
- &mode
  code: 31
  cause: app.input
  meaning: The file was opened in a way that does not suit this statement.
  fix: Check the `OPEN` for that unit, and whether an earlier step to open it failed.
- {<<: *mode, code: 32}
- &read
  code: 36
  cause: app.input
  meaning: A read failed, most likely because the file is shorter than expected or of another layout.
  fix: Check the file's size. Intel counts `RECL` in 4-byte words unless built with `-assume byterecl`.
- {<<: *write, code: 38, cause: storage.full}
- {<<: *read, code: 39}
- code: 40
  cause: crash.abort
  meaning: An I/O statement was started inside another, as by a function that prints within a `WRITE`.
  fix: Call the function before the statement. With threads, guard the I/O with a critical section.
- code: 41
  cause: job.oom
  meaning: An allocation failed for lack of memory.
  fix: Ask for more memory, or spread the run over more nodes. Check `ulimit -v` too.
- {<<: *open, code: 43}
- {<<: *mode, code: 47}
- &syntax
  code: 59
  cause: app.input
  meaning: The file holds something other than the number or format that the program expects.
  fix: Look for a missing or extra value, a header line, or `NaN` and `****` in that file.
- &format
  code: 61
  cause: crash.abort
  meaning: An I/O statement does not fit its format or record length, which is a fault in the code.
  fix: Rebuild with `-g -traceback` to find the statement, and widen or correct its format.
- {<<: *format, code: 62}
- {<<: *syntax, code: 64}
- &invalid
  code: 65
  cause: crash.fpe
  meaning: A calculation gave NaN or used an unset value, and this build traps that.
  fix: Rebuild with `-g -traceback`, and check the inputs of the line that it names.
- {<<: *format, code: 66}
- {<<: *record, code: 67}
- &range
  code: 70
  cause: crash.fpe
  meaning: A number left the range of its type, as when a simulation becomes unstable.
  fix: Rebuild with `-g -traceback` to find the line. In a simulation, try a shorter time step.
- &divide
  code: 71
  cause: crash.fpe
  meaning: It divided by zero.
  fix: Rebuild with `-g -traceback`, and check the divisor on the line that it names.
- {<<: *range, code: 72}
- {<<: *divide, code: 73}
- {<<: *range, code: 74}
- {<<: *invalid, code: 75}
- &check
  code: 77
  cause: crash.segfault
  meaning: A run-time check caught an index out of bounds, or the use of an array that is not allocated.
  fix: Fix the first line of your own code in the traceback, and check that array sizes suit the input.
- {<<: *mode, code: 104}
- &allocation
  code: 151
  cause: crash.abort
  meaning: It allocated an array twice, or freed one that it could not.
  fix: Rebuild with `-g -traceback -check all`, and guard the statement with `allocated()`.
- {<<: *allocation, code: 153}
- code: 170
  cause: crash.stack
  meaning: The stack is too small for its local arrays.
  fix: Add `ulimit -s unlimited` to the script, or rebuild with `-heap-arrays`.
- {<<: *allocation, code: 173}
- code: 179
  cause: app.input
  meaning: An array size overflowed, most likely because a dimension was misread or never set.
  fix: Check the sizes in the input, and that it suits this version.
- {<<: *invalid, code: 182}
- &unset
  code: 193
  cause: crash.abort
  meaning: A run-time check caught a variable that is used before it is set.
  fix: Give the variable that it names a value first.
- {<<: *unset, code: 194}
- {<<: *mode, code: 256}
- {<<: *mode, code: 257}
- {<<: *check, code: 408}
