# Java, Perl, Julia and MATLAB. Their packages count as libraries.
- id: java-too-old
  cause: env.library-version
  match:
    - 'UnsupportedClassVersionError'
    - 'compiled by a more recent version of the Java Runtime'
    - 'Unsupported major\.minor version'
    - 'Cannot find Java or it.s a wrong version'
  let:
    class: log.find(`(?:class file|major\.minor) version (?P<number>\d\d)\b`)
  title:
    - {when: class != nil, say: 'The program needs Java {{ int(class.groups.number) - 44 }} or newer'}
    - The program needs another version of Java
  fixes:
    - Find one with `module avail java jdk`, load it in the job, and check with `java -version`.
    - If the old one still runs, look for a conda environment or `JAVA_HOME` that overrides it.
  docs: &java
    - {title: "Java: the java command", url: "https://docs.oracle.com/en/java/javase/17/docs/specs/man/java.html"}
  examples:
    fires:
      - paste: 'java.lang.UnsupportedClassVersionError: Main has been compiled by a more recent version of the Java Runtime (class file version 61.0)'
        says: Java 17
    quiet: ['openjdk version "17.0.9"']

- id: java-not-found
  cause: env.command-not-found
  match:
    - 'JAVA_HOME is (?:not set|not defined correctly|set to an invalid)'
    - 'Unable to access jarfile'
    - 'Could not find or load main class'
  unless: 'warn'
  title: Java, or the program that it should run, is not where the command looks
  fixes:
    - Load a Java module in the job, and give the full path after `-jar` or `-cp`.
    - Check that any variable in that path is set; `-jar` does not search `PATH`.
  docs: *java
  examples:
    fires: ['Error: Unable to access jarfile picard.jar']
    quiet: ['Picked up JAVA_TOOL_OPTIONS: -Xmx2g']

- id: perl-module-missing
  cause: env.library-missing
  match: 'Can.t locate (?:loadable object for module )?(?P<name>\S+) in @INC'
  title: Perl cannot find {{ hit.groups.name }}
  fixes:
    - Check with `which perl` that it is the Perl of the program's module or environment.
    - Install it with `cpanm -l ~/perl5 Module::Name`, and set `export PERL5LIB=~/perl5/lib/perl5`.
  docs: &perl
    - {title: "Perl: running and PERL5LIB", url: "https://perldoc.perl.org/perlrun"}
  examples:
    fires: ["Can't locate Bio/Seq.pm in @INC (you may need to install the Bio::Seq module)"]
    quiet: ['perl: warning: Setting locale failed.']

- id: perl-versions-mixed
  cause: env.library-version
  beats: [loader-symbol-missing]
  match:
    - 'loadable library and perl binaries are mismatched'
    - 'Perl API version \S+ of \S+ does not match'
    - 'Perl lib version \S+ doesn.t match executable'
    - 'undefined symbol: (?-i:Perl_|PL_)'
  title: A Perl module was built for another Perl
  fixes:
    - Run `unset PERL5LIB`, and use one Perl only, from a module or from conda.
    - Reinstall your own modules in `~/perl5` with that Perl.
  docs: *perl
  examples:
    fires: ['Util.c: loadable library and perl binaries are mismatched (got handshake key 0xdb00080, needed 0xde00080)']
    quiet: ['This is perl 5, version 36']

- id: julia-package-missing
  cause: env.library-missing
  match:
    - 'Package (?P<name>\w+) not found in current path'
    - 'Package (?P<name>\w+) \[[\w-]+\] is required but does not seem to be installed'
  title: Julia cannot find the package {{ hit.groups.name }}
  fixes:
    - Start Julia with `--project=/your/project` in the job, and with the same `JULIA_DEPOT_PATH` as when you installed.
    - On a login node, run `using Pkg; Pkg.instantiate()` in that project, or `Pkg.add("{{ hit.groups.name }}")`.
  docs: &julia
    - {title: "Julia: environments", url: "https://pkgdocs.julialang.org/v1/environments/"}
  examples:
    fires: ['ERROR: LoadError: ArgumentError: Package Flux not found in current path.']
    quiet: ['Precompiling project...']

- id: julia-precompile-failed
  cause: env.library-version
  role: wrapper
  match:
    - 'Failed to precompile (?P<name>\w+) \['
    - 'Unsatisfiable requirements detected for package (?P<name>\w+)'
  title: Julia could not prepare the package {{ hit.groups.name }}
  explain: The first error says why. Clashing versions and many ranks precompiling at once are the usual reasons.
  fixes:
    - In a project of its own, run `using Pkg; Pkg.resolve(); Pkg.precompile()` in one process, before the parallel run.
    - Try with `LD_LIBRARY_PATH` unset, since modules can override Julia's own libraries.
  docs: *julia
  examples:
    fires: ['ERROR: Failed to precompile Plots [91a5bcdd-55d7] to "/home/ann/.julia/compiled/jl_x".']
    quiet: ['12 dependencies successfully precompiled in 40 seconds']

- id: matlab-function-not-on-path
  cause: env.command-not-found
  confidence: likely
  match:
    - 'Undefined function(?: or variable)? [''"](?P<name>\w+)[''"]'
    - 'Unrecognized function or variable [''"](?P<name>\w+)[''"]'
  title: MATLAB does not know {{ hit.groups.name }}
  explain: If it is a function, its directory or toolbox is not on MATLAB's path in this job.
  fixes:
    - Add `addpath(genpath('/your/code'))` at the top of the script.
    - Start a script by its name without `.m`, as in `matlab -batch myscript`.
  docs:
    - {title: "MATLAB: addpath", url: "https://www.mathworks.com/help/matlab/ref/addpath.html"}
  examples:
    fires: ["Unrecognized function or variable 'fit_model'."]
    quiet: ['To get started, type doc.']
