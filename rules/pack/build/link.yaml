- id: ld-undefined-reference
  cause: build.link
  match:
    - 'undefined reference to [`''‘"]?(?P<name>[\w:@.~]+)'
    - '(?:ld\.lld|ld|mold): error: undefined (?:hidden )?symbol: (?P<name>[\w:@.]+)'
    - 'Undefined symbols for architecture|DSO missing from command line'
  unless: 'conftest'
  let:
    name: hit.groups.name
    advice: >-
      name matches `(?i)^p?mpi_|^ompi_|^MPI::` ? "mpi" : name matches `^(?:[sdcz](?:ge|sy|he|po|tr|axpy|dot|copy|scal)\w*_|cblas_|LAPACKE_)` ? "blas" :
      name matches `^(?:nf_|nf90_|nc_|__netcdf|netcdf_mp)` ? "netcdf" : name matches `^(?:GOMP_|omp_|__kmpc)` ? "openmp" :
      name matches `GLIBC|CXXABI|__cxx11` ? "abi" : name matches `^(?:_gfortran|for_)` ? "fortran" : ""
  title: [{when: name != "", say: "The linker cannot find {{ name }}"}, The linker cannot find some symbols]
  explain: The library or object that defines it is missing from the link line, comes too early in it, or was built with another compiler.
  fixes:
    - {when: advice == "mpi", say: "Link with the wrapper (`mpicc`, `mpicxx` or `mpif90`) of the MPI that you compiled with."}
    - {when: advice == "blas", say: "Add BLAS and LAPACK, as with `-lopenblas`, or `-qmkl` for Intel."}
    - {when: advice == "netcdf", say: "Add `-lnetcdff -lnetcdf`, from a netCDF built with this compiler."}
    - {when: advice == "openmp", say: "Pass `-fopenmp` (`-qopenmp` for Intel) when linking too."}
    - {when: advice == "abi", say: "Load the compiler that built that library, and deactivate conda, whose own linker and libraries get in the way."}
    - {when: advice == "fortran", say: "Link with the Fortran compiler that built those objects."}
    - Put each `-l` option after the objects that use it. `nm -C LIBRARY | grep NAME` shows whether a library has the symbol.
    - If you changed modules since the last build, rebuild from clean.
  docs: &link [{title: "GCC: link options", url: "https://gcc.gnu.org/onlinedocs/gcc/Link-Options.html"}]
  examples:
    fires:
      - {paste: "solve.f90:(.text+0x9c): undefined reference to `dgesv_'\ncollect2: error: ld returned 1 exit status", says: LAPACK}
      - "/home/alice/run/sim.f90:1: undefined reference to `dgemm_'"
    quiet: ["checking for dgesv_... no"]

- id: ld-library-missing
  cause: build.link
  match:
    - '(?:cannot find|unable to find library|library not found for) (?P<name>-l[\w+.:-]*[\w+])'
    - '\bld(?:\.\w+)?: (?:error: )?cannot find (?P<name>[\w./+-]+)'
    - 'libtool: +(?:link|error): cannot find the library .(?P<name>[\w./+-]+)'
  title: The linker cannot find {{ hit.groups.name }}
  explain: It searches the `-L` directories and `LIBRARY_PATH`, not `LD_LIBRARY_PATH`.
  fixes:
    - Load the library's module, or add `-L/its/prefix/lib` (or `lib64`).
    - {when: hit.groups.name == "-lcuda", say: "On a node with no GPU driver, add `-L$CUDA_HOME/lib64/stubs`."}
    - Check that the directory has the plain `.so` name, or the `.a` file for a static link.
  docs: *link
  examples:
    fires:
      - "/usr/bin/ld: cannot find -lfftw3_mpi: No such file or directory"
    quiet: ["checking for fftw_execute in -lfftw3... no"]

- id: ld-relocation-overflow
  cause: build.link
  match:
    - 'relocation truncated to fit'
    - 'relocation R_\w+ out of range'
    - 'failed to convert GOTPCREL relocation'
    - 'PC-relative offset overflow in'
  title: The program's static data or code is too large for its memory model
  explain: By default all of it must fit in 2 GB. Large fixed-size arrays and common blocks are the usual reason.
  fixes: ["Rebuild everything with `-mcmodel=medium`, plus `-shared-intel` for Intel.", "Better, make the largest arrays allocatable."]
  docs: [{title: "GCC: x86 options", url: "https://gcc.gnu.org/onlinedocs/gcc/x86-Options.html"}]
  examples:
    fires:
      - "big.f90:(.text+0x10): relocation truncated to fit: R_X86_64_PC32 against symbol `x_' defined in COMMON section in /home/alice/run/tmp/cc6rPXjW.o"
    quiet: ["Relocation section '.rela.dyn' contains 8 entries"]

- id: ld-needs-pic
  cause: build.link
  match: ['can ?not be used when making a (?:shared|PIE) object', 'recompile with -fPI[CE]']
  title: An object was built without position-independent code
  explain: Most likely a static library is being linked into a shared one.
  fixes: ["Rebuild the library named on that line with `-fPIC` (`-DCMAKE_POSITION_INDEPENDENT_CODE=ON`), or link its `.so` instead."]
  docs: *link
  examples:
    fires: ["ld: libz.a(crc.o): relocation R_X86_64_32 against `.rodata' can not be used when making a shared object; recompile with -fPIC"]
    quiet: ["checking if gcc PIC flag -fPIC works... yes"]

- id: ld-multiple-definition
  cause: build.link
  match: ['multiple definition of [`''‘](?P<name>[\w:]+)', 'error: duplicate symbol: (?P<name>[\w:]+)']
  title: "{{ hit.groups.name }} is defined more than once"
  explain: Most likely a header defines a variable, which GCC refuses from version 10, or one object is linked twice.
  fixes:
    - "For older C code, add `-fcommon` to `CFLAGS` and rebuild from clean."
    - "For good, mark it `extern` in the header and define it in one file."
  docs: [{title: "GCC: porting to version 10", url: "https://gcc.gnu.org/gcc-10/porting_to.html"}]
  examples:
    fires:
      - "g0.c:(.text+0x0): multiple definition of `area'; /home/alice/run/tmp/cch5ZWor.o:g.c:(.text+0x0): first defined here"
    quiet: ["There are multiple definitions of efficiency"]

- id: ld-unusable-file
  cause: build.link
  match:
    - 'file not recognized: file (?:format not recognized|truncated)'
    - '(?:error adding|could not read) symbols: (?:file in wrong format|archive has no index|bad value)'
    - 'generated with LTO version|unable to initialize decompress status for section|unknown type \[0x13\] section'
    - 'error: \S+ is incompatible with elf'
  title: The linker cannot use one of its input files
  explain: Most likely it is left from another compiler or architecture, is cut short, or is too new for this linker.
  fixes: ["Rebuild from clean with one set of modules.", "Check `which ld`. Conda's or an old system linker may come first."]
  docs: *link
  examples:
    fires: ["grid.o: file not recognized: file format not recognized"]
    quiet: ["grid.o: file format elf64-x86-64"]

- id: ld-failed
  cause: build.link
  role: wrapper
  needs: first-error
  beats: [make-failed, pip-build-failed]
  match:
    - 'ld returned \w+ exit status'
    - 'linker command failed with exit code'
    - 'final link failed'
    - 'nvlink (?:error|fatal) ?:'
    - 'error: linking with `\S+` failed|ipo: error #11021: unresolved'
  title: The link step failed
  explain: The linker's own reason is on this line or those just above.
  fixes: ["Look above for `undefined reference` or `cannot find`. `make VERBOSE=1` or `make V=1` shows the whole command."]
  docs: *link
  examples:
    fires: ["collect2: error: ld returned 1 exit status\nmake: *** [Makefile:9: solver] Error 1"]
    quiet: ["[100%] Linking C executable solver"]

- id: object-file-missing
  cause: build.compile
  role: wrapper
  confidence: likely
  beats: [file-missing-suspected, ld-failed]
  match:
    - '\b(?:gfortran|gcc|g\+\+|clang(?:\+\+)?): error: (?P<name>\S+\.o): No such file'
    - 'error #10236: File not found: .(?P<name>\S+\.o)\b'
  title: '{{ hit.groups.name }} was never built'
  explain: Most likely its source failed to compile earlier, and the build went on.
  fixes:
    - Search the whole build log for the first `error`.
    - Clean, and build again without `-j`.
  docs: [{title: "GNU make: errors", url: "https://www.gnu.org/software/make/manual/html_node/Error-Messages.html"}]
  examples:
    fires: ["gfortran: error: mesh.o: No such file or directory"]
    quiet: ["gfortran -c mesh.f90 -o mesh.o"]
