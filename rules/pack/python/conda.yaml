- id: conda-not-initialised
  cause: python.conda
  match:
    - 'shell has not been properly configured(?: to use .conda|$)'
    - 'Run .(?:conda|mamba) init. before'
    - 'mamba. is running as a subprocess and can.t modify the parent shell'
    - 'critical libmamba Shell not initialized'
    - 'conda: error: argument COMMAND: invalid choice: .activate'
  title: The environment was not activated, because conda is not set up in this shell
  explain: Batch jobs do not run the set-up in `~/.bashrc`. The script carries on with the wrong Python.
  fixes:
    - Put `source "$(conda info --base)/etc/profile.d/conda.sh"` before `conda activate`. For micromamba, use `eval "$(micromamba shell hook -s bash)"`.
    - Or skip activation with `conda run -n NAME python ...`.
  docs: &environments
    - {title: "conda: managing environments", url: "https://docs.conda.io/projects/conda/en/stable/user-guide/tasks/manage-environments.html"}
  examples:
    fires: ["CondaError: Run 'conda init' before 'conda activate'\nModuleNotFoundError: No module named 'torch'"]
    quiet: ['# To activate this environment, use']

- id: conda-not-on-path
  cause: python.conda
  match:
    - '\b(?:conda|mamba): command not found'
    - '\d: (?:conda|mamba): not found|command not found: conda$'
    - '(?: activate|profile\.d/conda\.sh): No such file'
  title: Conda is not available in this shell
  explain: Jobs do not run the set-up in `~/.bashrc`.
  fixes:
    - Load the site's conda module in the script, or `source /path/to/miniforge3/etc/profile.d/conda.sh`, before `conda activate`.
    - Where conda works, `conda info --base` prints that path.
  docs: *environments
  examples:
    fires: ['job.sh: line 8: conda: command not found']
    quiet: ['conda 24.7.1']

- id: conda-environment-missing
  cause: python.conda
  match:
    - 'Could not find conda environment: (?P<name>\S+)'
    - 'Not a conda environment: (?P<name>\S+)'
    - 'Cannot activate, prefix does not exist at:? (?P<name>\S+)'
    - '(?:EnvironmentNameNotFound|EnvironmentLocationNotFound|DirectoryNotACondaEnvironmentError):?$'
    - 'target directory exists, but it is not a conda environment'
  title: Conda cannot find the environment {{ hit.groups.name }}
  explain: A name is only known to the conda installation that made it.
  fixes:
    - Find it with `conda env list`, and activate it by its full path.
    - Check that the job loads the same conda, and that the directory has not been purged.
  docs: *environments
  examples:
    fires:
      - {paste: 'EnvironmentNameNotFound: Could not find conda environment: ml', says: environment ml}
    quiet: ['# conda environments:']

- id: conda-package-not-found
  cause: python.conda
  match:
    - 'PackagesNotFound\w*Error|ResolvePackageNotFound'
    - 'packages are not available from current channels'
    - 'does not exist \(perhaps a typo or a missing channel'
  title: Conda's channels do not have that package or version
  fixes:
    - Search with `conda search -c conda-forge -c bioconda NAME`, and add the channel that has it.
    - If the environment file is from another system, export it again with `conda env export --from-history`.
  docs: &trouble
    - {title: "conda: troubleshooting", url: "https://docs.conda.io/projects/conda/en/stable/user-guide/troubleshooting.html"}
  examples:
    fires: ['PackagesNotFoundError: The following packages are not available from current channels:']
    quiet: ['The following NEW packages will be INSTALLED:']

- id: conda-cannot-solve
  cause: python.conda
  match:
    - 'UnsatisfiableError|Could not solve for environment specs|Encountered problems while solving'
    - 'Found conflicts! Looking for incompatible packages'
    - 'specifications were found to be (?:incompatible|in conflict)'
    - 'failed to solve (?:the conda )?requirements of'
  title: Conda finds no set of versions that fit together
  fixes:
    - Make a new environment, naming all packages in one command and pinning as few versions as you can.
    - Keep to `conda-forge` (and `bioconda`). If `__cuda` is what is missing, set `CONDA_OVERRIDE_CUDA` to the GPU nodes' version.
  docs: *trouble
  examples:
    fires: ['LibMambaUnsatisfiableError: Encountered problems while solving:']
    quiet: ['Solving environment: failed with initial frozen solve. Retrying with flexible solve.']

- id: conda-not-writable
  cause: python.conda
  beats: [permission-denied]
  match:
    - 'EnvironmentNotWritableError|NoWritable(?:Envs|Pkgs)DirError|NotWritableError|EnvironmentIsFrozenError'
    - 'does not have write permissions to (?:the target environment|a required path)'
    - 'not have write access for conda'
    - 'Conda\w*Error.*(?:not writable|Missing write permissions)'
  title: Conda is trying to write to an installation that is not yours
  fixes:
    - Make your own environment with `conda create -p /your/directory/env PACKAGES`, and activate it before installing.
    - Give it a cache that you can write to with `conda config --add pkgs_dirs /your/directory/pkgs`.
  docs: *environments
  examples:
    fires: ['EnvironmentNotWritableError: The current user does not have write permissions to the target environment.']
    quiet: ['base environment : /apps/conda (read only)']

- id: conda-cache-damaged
  cause: python.conda
  confidence: likely
  match:
    - 'CondaVerificationError|CorruptedEnvironmentError|InvalidArchiveError|ChecksumMismatchError'
    - 'libmamba.*(?:Could not set lock|LockFile acquisition failed|Error when extracting package)'
    - 'LockError: Failed to acquire lock'
    - 'failed to parse repodata\.json'
    - 'LockFile error\. Aborting|LockFile can.t be set at|\.conda_lock\W{1,3}was found'
  unless: 'warning'
  title: Conda's package cache is damaged or locked
  explain: An interrupted install, a full quota, a scratch purge or several installs at once can do this.
  fixes:
    - Check your quota, run `conda clean --all`, and make the environment again.
    - Install once, before submitting, rather than in every job.
  docs: *trouble
  examples:
    fires:
      - 'CondaVerificationError: The package for zlib located at /home/ann/pkgs/zlib appears to be corrupted.'
      - 'RuntimeError: LockFile error. Aborting.'
    quiet: ['Verifying transaction: done']

- id: conda-channel-refused
  cause: python.conda
  match: 'CondaToSNonInteractiveError|CondaToSRejectedError|UnavailableInvalidChannel|Terms of Service have not been accepted'
  title: Conda cannot use one of its channels
  explain: The channel is misnamed or blocked, or its terms have not been accepted.
  fixes:
    - See where it is set with `conda config --show-sources`, and remove it.
    - Or install with `--override-channels -c conda-forge`.
  docs: *trouble
  examples:
    fires: ['UnavailableInvalidChannel: HTTP 403 FORBIDDEN for channel pkgs/main']
    quiet: ['Channels: conda-forge']

- id: conda-own-python-broken
  cause: python.conda
  beats: [python-import-failed]
  match: 'Error: No module named .?conda\b'
  title: Conda cannot import itself
  explain: Most likely another Python's settings interfere, or the Python of the base environment was replaced.
  fixes:
    - Run `module purge` and `unset PYTHONPATH PYTHONHOME`, and try again.
    - If the installation is yours, install Miniforge in a new directory. Old environments still work by their full path.
  docs: *trouble
  examples:
    fires: ["ModuleNotFoundError: No module named 'conda'"]
    quiet: ['python -m conda info']

# Conda says this at every command, and goes on without the plug-in.
- id: conda-plug-in-broken
  cause: python.conda
  confidence: likely
  beats: [loader-library-not-loaded]
  doubt: >-
    common.crashed || (common.finished || log.has(`Solving environment: (?:\S+ )?done`)) && !common.asks
  match: 'Error while loading conda entry point: (?P<name>\S+)'
  title: Conda cannot load its plug-in {{ hit.groups.name }}
  explain: Most likely the base environment mixes packages from `defaults` and `conda-forge`.
  fixes:
    - If it is the solver, add `--solver=classic` to the command for now.
    - If the installation is yours, install Miniforge in a new directory. Old environments still work by their full path.
  docs: *trouble
  examples:
    fires: ["Error while loading conda entry point: conda-libmamba-solver (libarchive.so.13: cannot open shared object file)"]
    quiet: ["solver: libmamba (default)"]

- id: conda-failed
  cause: python.conda
  role: wrapper
  confidence: likely
  match:
    - '\bConda\w*(?:Error|Exception):|critical libmamba|CreateCondaEnvironmentException'
    - 'Conda has prepared the above report'
    - '(?:Failed to|Could not) create conda environment'
    - 'Solving environment: (?:\S+ )?failed$'
    - 'Error while loading conda plugins'
    - 'failed to map conda packages to their PyPI equivalents'
    - 'current system has a mismatching virtual package'
    - '^(?:Clobber|Padding|Remove|NoBaseEnvironment|SpecsConfigurationConflict|BinaryPrefixReplacement|NoChannelsConfigured|EnvironmentIsFrozen)Error: '
    - '\b(?:EnvironmentFileNotFound|InvalidVersionSpec|InvalidMatchSpec|SpecNotFound): '
  title: Conda could not finish its work on the environment
  fixes:
    - Run the same conda command by hand on a login node, and read its first error.
    - Check your quota, run `conda clean --all`, and try a fresh environment.
  docs: *trouble
  examples:
    fires:
      - 'CondaValueError: prefix already exists: /home/ann/envs/ml'
      - 'RemoveError: ''idna'' is a dependency of conda and cannot be removed'
      - 'EnvironmentFileNotFound: ''/home/ana/env.yml'' file not found'
    quiet: ['==> WARNING: A newer version of conda exists. <==']
