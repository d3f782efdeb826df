# R's quotation marks depend on the locale and are often garbled, so patterns skip whatever stands for them.
- id: r-package-missing
  cause: r.package
  match: 'there is no package called \W{0,6}(?P<package>[\w.]*\w)'
  doubt: common.finished && !common.trouble
  title: R cannot find the package {{ hit.groups.package }}
  explain: Each version of R, such as 4.3 or 4.4, has a library of its own.
  fixes:
    - On a login node, load the same R module as the job and run `install.packages("{{ hit.groups.package }}")`, or `BiocManager::install()`.
    - If it is installed, compare `.libPaths()` there and in the job, and set `R_LIBS_USER`.
  docs: &admin
    - {title: "R: installing packages", url: "https://cran.r-project.org/doc/manuals/r-release/R-admin.html#Installing-packages"}
  examples:
    fires:
      - {paste: "Error in library(sf) : there is no package called ‘sf’\nExecution halted", says: the package sf}
      - "Error in library(Seurat) : there is no package called ‘Seurat’"
    quiet: ['Loading required package: sf']

- id: r-library-not-writable
  cause: r.package
  match:
    - '\blib ?= ?\S+ is not writable'
    - 'ERROR: no permission to install to directory'
  doubt: log.has(`\* DONE \(`) && !common.trouble
  title: R is trying to install into the shared library
  fixes:
    - In R, run `dir.create(Sys.getenv("R_LIBS_USER"), recursive = TRUE)`, restart R, and install again.
    - Check that `.libPaths()` now lists your own directory first.
  docs: *admin
  examples:
    fires: ["'lib = \"/apps/R/library\"' is not writable"]
    quiet: ["(as 'lib' is unspecified)"]

- id: r-library-locked
  cause: r.package
  match: 'failed to (?:lock directory .* for modifying|create lock directory)'
  title: R's library is locked by another installation
  explain: An install was interrupted, or several ran at once.
  fixes:
    - When none is running, remove the `00LOCK` directory that the message names, and install again.
    - If that library is the site's, install into your own instead, by setting `R_LIBS_USER`.
  docs: *admin
  examples:
    fires: ["ERROR: failed to lock directory ‘/home/ann/R/4.4’ for modifying"]
    quiet: ['moving to final location from 00LOCK-sf']

- id: r-package-unavailable
  cause: r.package
  role: wrapper
  match: 'packages? \W{0,6}(?P<package>[\w.]*\w).{0,80} (?:is |are )?not available \(?for (?:this version of R|R version|Bioconductor)'
  title: The repository has no {{ hit.groups.package }} for this version of R
  explain: It may need a newer R, live on Bioconductor or GitHub, or be misspelt.
  fixes:
    - Load a newer R module, or try `BiocManager::install("{{ hit.groups.package }}")`.
    - For an older release, use `remotes::install_version()`.
  docs: *admin
  examples:
    fires: ["package ‘DESeq2’ is not available for this version of R"]
    quiet: ["package ‘sf’ was built under R version 4.4.1"]

- id: r-no-mirror
  cause: r.package
  match: 'trying to use CRAN without setting a mirror'
  title: R has no CRAN mirror, and cannot ask for one in a script
  fixes:
    - Add `repos = "https://cloud.r-project.org"` to `install.packages()`, and run it once on a login node.
  docs: *admin
  examples:
    fires: ['Error in contrib.url(repos, type) : trying to use CRAN without setting a mirror']
    quiet: ['--- Please select a CRAN mirror for use in this session ---']

- id: r-package-version-clash
  cause: r.package
  match:
    - 'namespace \S+ [\d.-]+ is (?:already|being) loaded, but'
    - 'package \S+ [\d.-]+ (?:was found|is loaded), but'
    - 'was (?:installed|built) (?:before R \d|by an R version with different internals)'
    - 'This is R [\d.]+, package \S+ needs|this R is version [\d.]+, package \S+ requires'
    - 'is not exported by .namespace:|lazy-load database \S+ is corrupt|Graphics API version mismatch'
    - 'function \S+ not provided by package '
  title: An installed R package is out of step with R or with another package
  fixes:
    - In a fresh session, reinstall the package that is named, or run `update.packages(lib.loc = .libPaths()[1], checkBuilt = TRUE)`.
    - Keep one library for each version of R; `.libPaths()` shows whether they are mixed.
  docs: *admin
  examples:
    fires:
      - "namespace ‘rlang’ 1.0.6 is already loaded, but >= 1.1.0 is required"
      - 'Error in lmer(y ~ x) : function ''cholmod_factor_ldetA'' not provided by package ''Matrix'''
    quiet: ["The following objects are masked from ‘package:stats’:"]

- id: r-system-library-missing
  cause: r.package
  match:
    - 'configuration failed for package \W{0,6}(?P<package>[\w.]*\w)'
    - 'Configuration failed (?:because \S+ was not found|to find (?:the )?\S+.*librar)'
  title: An R package needs a system library that is not loaded
  explain: Its configure step failed, most likely for want of a library such as GDAL, UDUNITS or libxml2. The lines above name it.
  fixes:
    - Load that library's module before starting R, both to install and to run. Ignore advice to use `apt` or `yum`.
    - Or look for a site module that bundles the package.
  docs: *admin
  examples:
    fires: ["ERROR: configuration failed for package ‘units’"]
    quiet: ["* installing *source* package ‘units’ ..."]

- id: r-install-failed
  cause: r.package
  role: wrapper
  match:
    - '(?:compilation|lazy loading) failed for package \W{0,6}(?P<package>[\w.]*\w)'
    - 'ERROR: dependenc(?:y|ies) .* not available for package \W{0,6}(?P<package>[\w.]*\w)'
    - 'installation of package \W{0,6}(?P<package>[\w.]*\w).* had non-zero exit'
  title: R could not install {{ hit.groups.package }}
  explain: The first package that failed is the one to fix; the rest only depend on it.
  fixes:
    - Install that one alone, and read its first `error`.
    - Load the compiler that R was built with, leave any conda environment, and check `~/.R/Makevars` for old flags.
  docs: *admin
  examples:
    fires: ["installation of package ‘terra’ had non-zero exit status"]
    quiet: ['* DONE (terra)']

- id: r-package-not-loaded
  cause: r.package
  role: wrapper
  confidence: likely
  match:
    - 'package or namespace load failed for'
    - 'failed in loadNamespace\(\)|Error in (?:loadNamespace|library|install\.packages)\('
    - 'Error: package \S+ (?:required by \S+ )?could not be (?:loaded|found)'
    - 'unable to load shared object \S*/libs/'
    - 'installation of (?:\d+|one or more) packages failed'
    - 'Failed to install \S+ from (?:GitHub|CRAN|Bioconductor)'
    - 'Bioconductor version \S+ requires R version'
    - 'ERROR: loading failed$'
    - 'installation of packages? had non-zero exit'
    - 'compilation failed for package$'
    - 'could not find function "[\w.%>]+"'
    - 'Error.{0,80}\b[Pp]ackage \W{1,3}[\w.]+\W{1,3} (?:is )?(?:required|needed|not installed|must be installed)'
  title: An R package could not be loaded or installed
  fixes:
    - {when: hit.line contains "could not find function", say: "Call `library()` for that function's package in the script itself, or check the spelling."}
    - Load the same R and library modules as when it was installed.
    - If they have changed since, reinstall the package in a fresh session.
  docs: *admin
  examples:
    fires: ["Error: package or namespace load failed for ‘rJava’:"]
    quiet: ["Attaching package: ‘dplyr’"]
