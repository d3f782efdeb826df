# Spack and EasyBuild, which build the software behind modules.
- id: spack-build-failed
  cause: build.compile
  role: wrapper
  match:
    - '==> Error: (?:ProcessError|InstallError|ChildError)'
    - '\d+ errors? found in build log'
    - '==> Error: Installation request failed'
  title: A package's build failed under Spack
  explain: Spack only passes the failure on. The compiler's or configure's own message is in the build log.
  fixes:
    - Open the `spack-build-out.txt` that it names and read the first `error`.
    - Try again after `module purge`, and check the chosen compiler with `spack spec PACKAGE`.
  docs: &spack
    - {title: "Spack: FAQ", url: "https://spack.readthedocs.io/en/latest/frequently_asked_questions.html"}
  examples:
    fires: ['==> Error: ProcessError: Command exited with status 2:']
    quiet: ["==> zlib: Executing phase: 'install'"]

- id: spack-cannot-concretize
  cause: module.conflict
  match:
    - 'Error: (?:failed to concretize|concretization failed)'
    - '==> Error: .* is unsatisfiable'
    - '==> Error: No compilers (?:with spec|for operating system)'
  title: Spack finds no way to meet all the constraints
  explain: The versions, variants or compiler that you asked for rule each other out, or that compiler is not registered.
  fixes:
    - Drop constraints one at a time until `spack spec PACKAGE` succeeds; `spack info PACKAGE` lists what is valid.
    - Load the compiler's module and run `spack compiler find`.
  docs: *spack
  examples:
    fires: ['==> Error: failed to concretize `hdf5+mpi ^mpich@1` for the following reasons:']
    quiet: ['==> Concretized hdf5+mpi']

- id: spack-no-single-match
  cause: module.missing
  match:
    - 'matches no installed packages'
    - 'Error: \S+ matches multiple packages'
    - '==> Error: Package \S+ not found'
  title: The Spack spec does not name exactly one installed package
  fixes:
    - List them with `spack find -l NAME`, and load one by its hash with `spack load /HASH`.
    - If none is listed, activate the right Spack environment, or install it.
  docs: *spack
  examples:
    fires: ["==> Error: Spec 'fftw@2' matches no installed packages."]
    quiet: ['==> 12 installed packages']

- id: easybuild-build-failed
  cause: build.compile
  role: wrapper
  match:
    - 'FAILED: Installation ended unsuccessfully'
    - 'ERROR:? (?:Build|Installation) of \S+\.eb failed'
    - 'EasyBuild (?:crashed with|encountered) an error'
  title: An EasyBuild installation failed
  explain: The failed step's own message is in the log.
  fixes:
    - Open it with `less $(eb --last-log)` and search back from the end for `error`.
    - Run `eb` with no other modules loaded and no conda environment active.
  docs: &easybuild
    - {title: "EasyBuild: documentation", url: "https://docs.easybuild.io/"}
  examples:
    fires: ['== FAILED: Installation ended unsuccessfully (build directory: /tmp/eb/zlib)']
    quiet: ['== COMPLETED: Installation ended successfully (took 4 secs)']

- id: easybuild-dependencies-missing
  cause: module.missing
  match:
    - 'Missing modules for (?:one or more )?dependencies'
    - 'Missing dependencies: .*(?:no easyconfig file or existing module|--robot)'
    - 'Irresolvable dependencies encountered'
  title: EasyBuild finds no modules for the dependencies
  fixes:
    - See which with `eb FILE.eb --missing`, and add `--robot` to build them too.
    - If they are installed, put their directory on the path with `module use`.
  docs: *easybuild
  examples:
    fires: ['ERROR: Missing modules for dependencies (use --robot?): zlib/1.3-GCCcore-13.2.0']
    quiet: ['== resolving dependencies ...']
