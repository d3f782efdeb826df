- id: build-probe
  hide:
    - '-- Performing Test \w+ - Failed'
    - '-- Looking for .* - not found'
    - '-- Could NOT find \w+'
    - 'make(?:\[\d+\])?: \[.*\] Error \d+ \(ignored\)'
  examples:
    fires: ["-- Performing Test HAVE_AVX512 - Failed", "-- Could NOT find Doxygen (missing: DOXYGEN_EXECUTABLE)"]
    quiet: ["Could NOT find MPI (missing: MPI_C_FOUND)"]

- id: cmake-package-missing
  cause: build.compile
  match:
    - 'Could NOT find (?P<name>[\w+-]+)(?: \(missing|: Found unsuitable)'
    - 'Could not find a (?:package )?configuration file (?:provided by|for package) "(?P<name>[\w+-]+)"'
    - 'By not providing "Find(?P<name>[\w+-]+)\.cmake"'
    - 'Could not find (?P<name>nvcc)\b|Specify (?P<name>CUDA)_TOOLKIT_ROOT_DIR'
    - '^(?-i:Could NOT find) (?P<name>[\w+-]+)$'
  when: log.near(hit, 8, `CMake Warning`) == nil || log.near(hit, 3, `CMake Error`) != nil
  title: CMake cannot find a usable {{ hit.groups.name }}
  explain: It is not loaded, is of the wrong version, or lies outside the places that CMake searches.
  fixes:
    - Load its module, or pass `-DCMAKE_PREFIX_PATH=/its/prefix`.
    - Delete `CMakeCache.txt` before you try again, since CMake remembers what it found.
  docs: [{title: "CMake: using dependencies", url: "https://cmake.org/cmake/help/latest/guide/using-dependencies/index.html"}]
  examples:
    fires:
      - "CMake Error at FindPackageHandleStandardArgs.cmake:230 (message):\n  Could NOT find HDF5 (missing: HDF5_LIBRARIES)"
      - "By not providing \"FindPETSc.cmake\" in CMAKE_MODULE_PATH this project has"
    quiet: ["-- Could NOT find Doxygen (missing: DOXYGEN_EXECUTABLE)"]

- id: cmake-version
  cause: build.compile
  match: ['CMake [\d.]+ or higher is required', 'Compatibility with CMake < [\d.]+ has been removed']
  title: This version of CMake does not suit the project
  explain: Each project states which versions it works with.
  fixes:
    - {when: hit.line contains "removed", say: "Pass `-DCMAKE_POLICY_VERSION_MINIMUM=3.5`, or load a CMake older than 4."}
    - {when: hit.line not contains "removed", say: "Load a newer one (`module avail cmake`), or run `pip install cmake` in a virtual environment."}
  docs: &cmake [{title: "CMake: command line", url: "https://cmake.org/cmake/help/latest/manual/cmake.1.html"}]
  examples:
    fires: ["CMake 3.21 or higher is required.  You are running version 3.11.4"]
    quiet: ["Compatibility with CMake < 3.10 will be removed from a future version of CMake."]

- id: build-compiler-unusable
  cause: build.compile
  role: wrapper
  beats: [cmake-failed, configure-failed, make-failed, ld-failed]
  match:
    - 'compiler cannot create executables|no acceptable C compiler found'
    - 'error: cannot (?:run (?:C|C\+\+|Fortran) compiled programs|compute suffix of)'
    - 'is not able to compile a simple test program'
    - 'No CMAKE_\w+_COMPILER could be found|is not a full path (?:and was not found in the PATH|to an existing compiler)'
    - 'ERROR: (?:Unknown compiler\(s\)|Compiler \S+ can ?not compile programs)'
  title: The build found no compiler that works
  explain: Its first small test failed. Most likely the compiler's module is not loaded, or a flag or library in your settings is wrong.
  fixes:
    - Load the compiler, check `CC`, `CXX`, `FC`, `CFLAGS` and `LDFLAGS`, and start again in a clean directory.
    - The compiler's own message is in `config.log`, or just below CMake's error.
  docs: &configure
    - title: "Autoconf: running configure"
      url: https://www.gnu.org/savannah-checkouts/gnu/autoconf/manual/autoconf-2.71/html_node/Running-configure-Scripts.html
  examples:
    fires: ["configure: error: C compiler cannot create executables"]
    quiet: ["checking whether the C compiler works... yes"]

- id: configure-failed
  cause: build.compile
  role: wrapper
  beats: [make-failed]
  match:
    - 'configure: error: \S'
    - 'meson\.build:\d+:\d+: ERROR: '
    - 'UNABLE to CONFIGURE with GIVEN OPTIONS'
    - 'error: possibly undefined macro'
    - 'was not found in the pkg-config search path'
    - '(?:Failed|Unable) to (?:compile|link) an? (?:simple |small )?(?:\S+ )?test program'
    - 'ERROR: Dependency \S+ not found, tried'
  unless: 'error: in [`'']/'
  title: The configure step stopped at a check that failed
  explain: Most likely a library or tool that it needs is not loaded, or was built with another compiler.
  fixes:
    - Load what the message names, or point to it with `CPPFLAGS=-I/prefix/include LDFLAGS=-L/prefix/lib`.
    - The real error is at the last failed test in its log, usually `config.log`.
  docs: *configure
  examples:
    fires: ["configure: error: Can't find or link to the hdf5 library."]
    quiet: ["configure: WARNING: doxygen not found"]

- id: cmake-failed
  cause: build.compile
  role: wrapper
  confidence: likely
  beats: [make-failed]
  match: ['CMake Error(?: at | in |: )', 'Configuring incomplete, errors occurred']
  title: CMake could not configure the build
  explain: The first `CMake Error` gives the reason, and later ones often follow from it.
  fixes: ["Fix that one, load all the modules that the build needs, and configure again in an empty directory."]
  docs: *cmake
  examples:
    fires: ["-- Configuring incomplete, errors occurred!"]
    quiet: ["CMake Warning at CMakeLists.txt:4 (message):"]

- id: make-no-rule
  cause: build.compile
  role: wrapper
  beats: [make-failed]
  match: ['\*\*\* No rule to make target', '\*\*\* No targets specified and no makefile found']
  title: make lacks a file or target that it needs
  explain: Most likely this is the wrong directory, the configure step did not finish, or a path in the makefile is wrong.
  fixes:
    - "Run the configure step again and read its last lines."
    - "If a source file is missing, try `git submodule update --init --recursive`."
  docs: &make [{title: "GNU make: errors", url: "https://www.gnu.org/software/make/manual/html_node/Error-Messages.html"}]
  examples:
    fires: ["make: *** No rule to make target 'grid.o', needed by 'solver'.  Stop."]
    quiet: ["make: Nothing to be done for 'all'."]

- id: make-missing-separator
  cause: build.compile
  match: '\*\*\* missing separator'
  title: make cannot read a line of the makefile
  explain: Most likely a command there begins with spaces, where make needs a tab.
  fixes: ["Indent the line that it names with one tab. `cat -A Makefile` shows tabs as `^I`."]
  docs: *make
  examples:
    fires: ["Makefile:7: *** missing separator.  Stop."]
    quiet: ["the file is missing separator characters"]

# make also runs tests and workflows, so its failure alone says little.
- id: make-failed
  cause: build.compile
  role: symptom
  confidence: likely
  match:
    - 'make(?:\[\d+\])?: \*\*\* \[.*\] Error \d+'
    - 'ninja: build stopped: subcommand failed'
    - 'Problems building executables, look for errors'
    - 'scons: \*\*\* \[.*\] Error \d|scons: building terminated because of errors'
  title: A build step failed; this line does not say why
  explain: The build tool only reports that a command failed. The command's own message comes earlier, often far earlier with `-j`.
  fixes: ["Run `make 2>&1 | tee make.log` without `-j`, and read the first line that says `error`."]
  docs: *make
  examples:
    fires: ["make[2]: *** [Makefile:88: grid.o] Error 1"]
    quiet: ["make[2]: [Makefile:88: clean] Error 1 (ignored)"]

- id: build-compiler-killed
  cause: job.oom
  match: ['Killed signal terminated program', 'internal compiler error: Killed']
  title: The compiler was killed, most likely for using too much memory
  explain: Each parallel compile can take gigabytes, and login nodes often cap what one user may have.
  fixes: ["Build with fewer jobs, such as `make -j2` or `MAX_JOBS=2`.", "Or build in a job with more memory."]
  docs: *make
  examples:
    fires: ["g++: fatal error: Killed signal terminated program cc1plus\nmake: *** [Makefile:4: mesh.o] Error 1"]
    quiet: ["compilation terminated."]
