- id: loader-library-missing
  cause: env.library-missing
  match:
    - '(?P<library>[\w+.-]+\.so[\w.]*): cannot open shared object'
    - 'error while loading shared libraries: (?P<library>[^\s:]+): (?:cannot open|No such)'
    - '(?P<library>[\w+.-]+\.so[\w.]*): (?:Kann die Shared-Object|Ne peut ouvrir le fichier d.objet|no se puede abrir el (?:fichero|archivo))'
    - 'Error loading shared library (?P<library>[^\s:]+): No such'
    - '(?P<library>[\w+.-]+\.so[\w.]*): 无法打开共享'
    - '(?P<library>[\w+.-]+\.so[\w.]*): 共有オブジェクト'
  # Optional plug-ins are probed for in healthy runs; the driver's libraries point to a node without a GPU.
  unless:
    - 'warn|\bignored\b|(?-i:\b(?:INFO|DEBUG)\b)|dso_loader|Could not load dynamic library|mca_base_component|mca: base|plugin load|NET/Plugin|libibverbs: '
    - '\blib(?:cuda|nvidia-ml)\.so'
    - 'Permission denied|Too many open files|Stale file|Input/output error|Cannot allocate memory'
    - 'while loading conda entry point'
  title: The library {{ hit.groups.library }} cannot be found
  explain:
    - Most likely the modules or the environment that the program was built with are not loaded where it runs.
    - {when: 'hit.groups.library matches "^lib(mkl|iomp|imf|svml|intlc|ifcore|ifport|irng)"', say: It comes with Intel's compilers or MKL.}
    - {when: 'hit.groups.library matches "^lib(cu(dart|blas|fft|sparse|solver|rand|pti)|nvrtc|nvJit|nvTools)"', say: It comes with the CUDA toolkit.}
    - {when: 'hit.groups.library matches "^lib(gfortran|gomp|quadmath)"', say: It comes with GCC.}
    - {when: 'hit.groups.library matches "^lib(mpi|open-)"', say: It comes with the MPI that the program was built with.}
    - {when: 'hit.groups.library startsWith "libGL."', say: 'If OpenCV wants it, install `opencv-python-headless` instead.'}
  fixes:
    - Load the same modules, in the same versions, in the job script. `ldd PROGRAM | grep "not found"` lists what is still missing.
    - For a library of your own, add `export LD_LIBRARY_PATH=/its/directory:$LD_LIBRARY_PATH`.
    - If that version is no longer on the cluster, rebuild the program or reinstall the package.
  docs: &loader
    - {title: "Linux: how libraries are found", url: "https://man7.org/linux/man-pages/man8/ld.so.8.html"}
  examples:
    fires:
      - paste: './sim: error while loading shared libraries: libgfortran.so.4: cannot open shared object file: No such file or directory'
        says: comes with GCC
      - "./mesh: error while loading shared libraries: libgeom.so: cannot open shared object file: No such file or directory"
    quiet:
      - "W dso_loader.cc:64] Could not load dynamic library 'libnvinfer.so.7'; dlerror: libnvinfer.so.7: cannot open shared object file"

- id: loader-library-not-loaded
  cause: env.library-missing
  confidence: likely
  doubt: '!common.trouble && !(hit.line matches "=> not found|error while loading shared|: cannot open shared object")'
  match:
    - '\.so[\w.]* => not found'
    - 'error while loading shared libraries'
    - 'cannot open shared object file'
    - 'UnsatisfiedLinkError: no \S+ in java\.library\.path'
    - '(?:error|fatal|exception).*\b(?:could not|cannot|unable to|failed to) (?:load|find|locate|open) (?:the )?(?:shared|dynamic|native|MPI) librar'
    - '(?:could not|cannot|unable to|failed to) (?:load|find|locate|dlopen) (?:library )?["'']?lib[\w+.-]+\.so\b'
    - 'dyld.*Library not loaded:'
    - '(?:OS|Import|Runtime)Error: .{0,40}\blibrary (?:was )?not found'
    - 'a shared library is likely missing in the image'
    - '(?:^|: )lib[\w+.-]+\.so[\d.]*:? (?:was |is )?not found'
    - 'ImportError: lib[\w+.-]+\.so[\d.]*$'
  unless:
    - 'warn|\bignored\b|(?-i:\b(?:INFO|DEBUG)\b)|dso_loader|Could not load dynamic library|mca_base_component|mca: base|plugin|conda entry point|libibverbs: '
    - '\blib(?:cuda|nvidia-ml)\.so'
  title: A shared library that the program needs could not be loaded
  fixes:
    - Load the modules that it was built with, and check with `ldd PROGRAM | grep "not found"` on the node where it runs.
    - For a library of your own, add its directory to `LD_LIBRARY_PATH`.
  docs: *loader
  examples:
    fires: ["Why won't it start?\nlibhdf5.so.103 => not found"]
    quiet: ['libhdf5.so.103 => /apps/hdf5/lib/libhdf5.so.103 (0x00007f2a)']

- id: loader-glibc-too-old
  cause: env.library-version
  match:
    - 'version .{0,2}GLIBC_(?P<version>[\d.]*\d).{0,2} not found'
    - 'GLIBC[_ ](?P<version>[\d.]*[\dx]).{0,2} (?:is |was )?not (?:found|defined)'
    - 'FATAL: kernel too old'
  title:
    - {when: hit.groups.version != "", say: 'The program needs glibc {{ hit.groups.version }}, newer than this system has'}
    - The program was built for a newer Linux than this one
  explain: It was built on a newer Linux. glibc is part of the operating system, so no module or `LD_LIBRARY_PATH` can safely replace it.
  fixes:
    - Build it on this cluster, or take a build for older systems, such as conda-forge's. `ldd --version` shows the glibc here.
    - Or run it in a container. If it already is in one, the image is too old for the host's libraries that are bound into it.
  docs: *loader
  examples:
    fires:
      - {paste: "./sim: /lib64/libc.so.6: version `GLIBC_2.34' not found (required by ./sim)", says: glibc 2.34}
    quiet: ['libc.so.6 (GLIBC_2.17) => /lib64/libc.so.6']

- id: loader-compiler-runtime-too-old
  cause: env.library-version
  match: '\b(?P<version>(?:GLIBCXX|CXXABI|GFORTRAN|GOMP|GCC)_[\d.]*[\dx]).{0,2} (?:is |was )?not (?:found|defined)'
  title: The compiler's runtime library is too old; {{ hit.groups.version }} is needed
  explain: The code was built with a newer GCC than the one whose library is found first, which is the one at the start of the message.
  fixes:
    - Load the GCC module that it was built with, or a newer one, in the job too.
    - With conda, run `conda install -c conda-forge libstdcxx-ng` and `export LD_LIBRARY_PATH=$CONDA_PREFIX/lib:$LD_LIBRARY_PATH`.
  docs: *loader
  examples:
    fires: ["ImportError: /lib64/libstdc++.so.6: version `GLIBCXX_3.4.29' not found (required by /home/ann/x.so)"]
    quiet: [GLIBCXX_3.4.29]

- id: loader-symbol-missing
  cause: env.library-version
  match:
    - 'symbol lookup error(?::|$)'
    - '\.so[\w.]*: undefined symbol:? (?P<symbol>\w+)'
    - 'relocation error: .*symbol'
    - '\.so[\w.]*: (?:symbol \S+ )?version .{0,2}[\w.]+.{0,2} not (?:found|defined)'
  unless: 'warn|\bignored\b|(?-i:\b(?:INFO|DEBUG)\b)|mca_base_component|GLIBC|CXXABI|(?:GFORTRAN|GOMP|GCC)_\d'
  title: A library was found, but not the version that the program was built with
  explain:
    - The copy that is loaded lacks a symbol that is needed. Most likely conda, a module or `LD_LIBRARY_PATH` puts another version first.
    - {when: 'hit.groups.symbol matches "c10|torch|^_ZNK?2at"', say: This extension was built for another version of PyTorch.}
  fixes:
    - See where each library comes from with `ldd FILE`. Run `module purge`, and use only the modules or the environment of the build.
    - Or rebuild it with what is loaded now; for a Python package, `pip install --force-reinstall --no-deps --no-cache-dir PACKAGE`.
  docs: *loader
  examples:
    fires:
      - "./mesh: symbol lookup error: ./mesh: undefined symbol: volume"
      - {paste: 'ImportError: /home/ann/ext.so: undefined symbol: _ZN3c104cuda9SetDeviceEi', says: PyTorch}
    quiet: ['mca_base_component_repository_open: unable to open mca_x: /opt/mca_x.so: undefined symbol: x_init (ignored)']

- id: loader-library-unusable
  cause: env.library-version
  match:
    - '\.so[\w.]*: (?:wrong ELF class|invalid ELF header|file too short|ELF file OS ABI invalid|ELF load command)'
  unless: 'warn|\bignored\b'
  title: The library that was found is damaged, or built for another kind of system
  fixes:
    - Check it with `file -L LIBRARY`. If it is empty or cut short, reinstall it, and check your quota.
    - If it is 32-bit or for another system, take its directory out of `LD_LIBRARY_PATH`.
  docs: *loader
  examples:
    fires: ['ImportError: /home/ann/env/lib/libz.so.1: file too short']
    quiet: ['libz.so.1: ELF 64-bit LSB shared object']

- id: loader-static-tls
  cause: env.library-version
  match:
    - 'cannot allocate memory in static TLS block'
    - 'cannot load any more object with static TLS'
  title: A library was loaded too late to get its thread-local storage
  explain: This is a small fixed reserve in the loader, not the job's memory.
  fixes:
    - Import the failing package first, before any other.
    - Or load the library at the start with `export LD_PRELOAD=/path/in/the/message.so`.
  docs: *loader
  examples:
    fires: ['ImportError: /lib64/libgomp.so.1: cannot allocate memory in static TLS block']
    quiet: ['Using static TLS model']

- id: loader-preload-ignored
  cause: env.library-missing
  role: symptom
  confidence: likely
  when: common.asks || common.complains
  match: 'object .(?P<library>[^\s'']+). from \S+ cannot be preloaded'
  title: '{{ hit.groups.library }} could not be preloaded, and was skipped'
  explain: The program runs without it. In a container, the setting has most likely come in from the host.
  fixes:
    - Run `unset LD_PRELOAD`, or correct its path if you need the library.
  docs: *loader
  examples:
    fires: ["What is this?\nERROR: ld.so: object '/opt/x/libx.so' from LD_PRELOAD cannot be preloaded: ignored."]
    quiet: ['export LD_PRELOAD=/opt/x/libx.so']

- id: hdf5-version-mismatch
  cause: env.library-version
  match:
    - 'HDF5 library version mismatched error'
    - 'HDF5 header files used to compile this application do not match'
  title: The program was built with one HDF5 and runs with another
  fixes:
    - Load the HDF5 whose version the message gives for the headers, and leave any conda environment.
    - Or rebuild from clean with only one HDF5 loaded. Turning the check off risks damaged files.
  docs: *loader
  examples:
    fires: ['Warning! ***HDF5 library version mismatched error***']
    quiet: ['HDF5 Version: 1.14.3']

- id: loader-version-mismatch
  cause: env.library-version
  confidence: likely
  doubt: '!(hit.line startsWith "undefined symbol") && !common.trouble'
  match:
    - '(?:error|exception).*\bundefined symbol: \w'
    - 'OpenSSL version mismatch\. Built against'
    - 'Cannot mix incompatible Qt library'
    - 'urllib3 v2(?:\.0)? only supports OpenSSL'
    - '(?:error|fatal).*\b(?:incompatible library version|library version mismatch|ABI (?:version )?mismatch)'
    - '(?:error|fatal).*\b(?:compiled|built|linked) (?:against|with) .*\bbut (?:is )?(?:running|linked|loaded|the installed|the runtime)'
    - 'undefined symbol: _Z\w'
    - '^undefined symbol: \w'
    - 'java\.lang\.(?:NoSuchMethodError|IncompatibleClassChangeError): |Error: operator torch\w+::\w+ does not exist'
    - 'requires version \S+ of the Protocol Buffer runtime|compiled against version \S+ of the Protocol Buffer runtime'
  unless: 'warn|\bignored\b|\bld(?:\.lld)?: |\blld\b|(?:^|[^\w])(?:lib)?(?:cuda|cudnn)|(?-i:MPI)|\bo?mpi|libmpi|openmpi'
  title: The program runs with another version of a library than it was built with
  fixes:
    - See where its libraries come from with `ldd PROGRAM`; conda and `LD_LIBRARY_PATH` often put other copies first.
    - Use only the modules of the build, or rebuild with those loaded now.
  docs: *loader
  examples:
    fires:
      - "git fails since today\nOpenSSL version mismatch. Built against 30000070, you have 30200010"
      - "undefined symbol: H5Pset_chunk"
    quiet: ['bash: /opt/conda/lib/libtinfo.so.6: no version information available (required by bash)']

- id: loader-no-version-information
  cause: env.library-version
  role: symptom
  confidence: likely
  match: '(?P<library>[\w+.-]+\.so[\w.]*): no version information available'
  when: (common.asks || common.complains) && !common.failed
  title: Another copy of {{ hit.groups.library }} is loaded than the one that the program was built with
  explain: This is often harmless. Most likely a conda environment or a module is ahead of the system on `LD_LIBRARY_PATH`.
  fixes:
    - Take the directory that the message names off `LD_LIBRARY_PATH`, or deactivate that environment.
  docs:
    - {title: "Linux: how libraries are found", url: "https://man7.org/linux/man-pages/man8/ld.so.8.html"}
  examples:
    fires: ["What is this?\nbash: /opt/conda/lib/libtinfo.so.6: no version information available (required by bash)"]
    quiet: ["bash: /opt/conda/lib/libtinfo.so.6: no version information available (required by bash)"]
