- id: lmod-module-unknown
  cause: module.missing
  match:
    - 'The following module\(s\) are unknown: "?(?P<module>[^\s"]+)'
    - 'Failed to find the following module\(s\): "?(?P<module>[^\s",]+)'
    - 'could not find any of the following modules ?: "?(?P<module>[^\s",]+)'
    - 'Lmod has detected the following error: Unable to find: "(?P<module>[^"]+)'
  title: There is no module named {{ hit.groups.module }}
  explain: Names and versions must match exactly, capitals too. They differ between clusters, and old versions get retired.
  fixes:
    - Search with `module spider NAME`, leaving out the version, and load a name that it lists.
    - If it should exist, try `module --ignore_cache load NAME`. For a module file of your own, run `module use DIRECTORY` first.
  docs: &guide
    - {title: "Lmod: user guide", url: "https://lmod.readthedocs.io/en/latest/010_user.html"}
  examples:
    fires:
      - {paste: 'Lmod has detected the following error: The following module(s) are unknown: "fftw/3.3.4"', says: fftw/3.3.4}
    quiet: ['Use "module spider" to find all possible modules and extensions.']

- id: lmod-module-behind-prerequisite
  cause: module.missing
  match:
    - 'exist but cannot be loaded as requested:?(?: "(?P<module>[^"]+))?'
    - 'Try: "module spider (?P<module>[^\s"]+)[^"]*" to see how to load'
  let:
    offered: log.near(hit, 6, `^(?P<command>module load \S+ \S.*)`)
  title: >-
    {{ hit.groups.module != "" ? hit.groups.module : "The module" }} exists, but other modules must be loaded first
  explain: A module only shows once the compiler, MPI or software release that it was built with is loaded.
  fixes:
    - {when: offered != nil && offered.number > hit.number, say: 'Lmod suggests `{{ offered.groups.command }}`.'}
    - >-
      Run `module spider {{ hit.groups.module != "" ? hit.groups.module : "NAME/VERSION" }}`, and load one of the sets that it lists.
    - In a job script, put those `module load` lines after `module purge`, in that order.
  docs:
    - {title: "Lmod: software hierarchy", url: "https://lmod.readthedocs.io/en/latest/080_hierarchy.html"}
  examples:
    fires:
      - {paste: 'These module(s) or extension(s) exist but cannot be loaded as requested: "HDF5/1.14.0"', says: module spider HDF5/1.14.0}
    quiet: ['This module can be loaded directly: module load HDF5/1.14.0']

- id: lmod-prerequisite-not-loaded
  cause: module.missing
  match:
    - 'Cannot load module "(?P<module>[^"]+)" without these'
    - 'Cannot load module "(?P<module>[^"]+)"\. At least one of these'
  title: '{{ hit.groups.module }} needs another module to be loaded first'
  fixes:
    - Load the module that the message lists, then `module load {{ hit.groups.module }}`.
    - See all that it needs with `module show {{ hit.groups.module }}`.
  docs: *guide
  examples:
    fires: ['Cannot load module "netcdf/4.9" without these module(s) loaded:']
    quiet: ['Currently Loaded Modules:']

- id: lmod-version-required
  cause: module.missing
  match: 'Module "(?P<module>[^"]+)" must be loaded with the version'
  title: '{{ hit.groups.module }} has to be loaded with its version'
  fixes:
    - List the versions with `module spider {{ hit.groups.module }}`, then `module load {{ hit.groups.module }}/VERSION`.
  docs: *guide
  examples:
    fires: ['Lmod has detected the following error: Module "gcc" must be loaded with the version specified, e.g. "module load gcc/12".']
    quiet: ['module load gcc/12']

- id: lmod-conflict
  cause: module.conflict
  match:
    - 'Cannot load module "(?P<module>[^"]+)" because (?:these|this) module'
    - 'You can only have one \S+ module loaded at a time'
    - 'site prevents the automatic swapping of modules'
    - 'A different version of the .[^ ]+. module is already loaded'
    - 'A load storm \(possibly an infinite loop\) detected for module: "(?P<module>[^"]+)'
  title: >-
    {{ hit.groups.module != "" ? hit.groups.module : "The module" }} conflicts with one that is already loaded
  explain: The other may come from `~/.bashrc` or from the shell that submitted the job. Often the two belong to different toolchains.
  fixes:
    - Run `module purge`, then load only what you need, all built with the same compiler and MPI.
    - Or exchange the two with `module swap OLD NEW`.
  docs: *guide
  examples:
    fires: ['Lmod has detected the following error: Cannot load module "impi/2021" because these module(s) are loaded:']
    quiet: ['Lmod is automatically replacing "intel/2021" with "gcc/12".']

# Routine after a change of compiler, so it counts only when someone complains.
- id: lmod-toolchain-swapped
  cause: module.conflict
  role: symptom
  confidence: likely
  when: question.has(`(?i)\bwhy\b|\bwhat does\b`) || common.complains
  doubt: common.failed || log.count(`\S`) > 25
  match:
    - '^Inactive Modules:'
    - 'following have been reloaded with a version change'
    - 'following dependent module\(s\) are not currently loaded'
  title: A later module replaced what earlier ones depend on
  explain: Most likely they belong to different toolchains. Programs from the earlier modules may then vanish or fail.
  fixes:
    - Run `module purge`, and pick versions that share one compiler and MPI; `module spider NAME/VERSION` shows which.
    - If there are none, load each set just before the step that needs it.
  docs: *guide
  examples:
    fires: ["Why is my HDF5 gone?\nInactive Modules:\n  1) HDF5/1.14.0"]
    quiet: ["The following have been reloaded with a version change:\n  1) GCCcore/12.3.0 => GCCcore/13.2.0"]

- id: lmod-collection-stale
  cause: module.missing
  match:
    - 'modules in your \S+ collection have changed'
    - 'please rebuild your saved collection'
    - 'User module collection: "[^"]+" does not exist'
    - 'module collection file is corrupt'
  title: Your saved collection of modules cannot be restored
  explain: It is gone, or the modules have changed since it was saved.
  fixes:
    - Run `module purge`, load the modules by hand, and save them again with `module save NAME`.
    - See your collections with `module savelist`.
  docs: *guide
  examples:
    fires: ['Lmod Warning: The system MODULEPATH has changed: please rebuild your saved collection.']
    quiet: ["Restoring modules from user's default"]

- id: lmod-cache-broken
  cause: module.missing
  match:
    - 'Spider cache fn: \S+ appears broken'
    - 'module table stored in the environment is corrupt'
    - '\blua[\d.]*: .*(?:spiderT|moduleT|lmod/[^ ]*libexec/)\S*\.lua:\d+:'
  title: Lmod's cache or saved state is damaged
  fixes:
    - Remove your cache with `rm -r ~/.cache/lmod ~/.lmod.d/.cache` and log in again. It is rebuilt by itself.
    - If it comes back, tell the staff; the system's cache may be at fault.
  docs: *guide
  examples:
    fires: ['Lmod has detected the following error: Spider cache fn: "/home/ann/.cache/lmod/spiderT.lua" appears broken']
    quiet: ['Rebuilding cache, please wait ... done.']

- id: lmod-error
  cause: module.missing
  confidence: likely
  match:
    - 'Lmod has detected the following error'
    - 'module\(s\) are unknown'
  title: Lmod could not load a module
  explain: Its reason follows these words. A job carries on without the module, so later errors may only be a consequence.
  fixes:
    - Try the same `module load` in a fresh shell after `module purge`; `module spider NAME` says what it needs.
    - If the module file itself is at fault, send the message to the staff.
  docs: *guide
  examples:
    fires: ['Lmod has detected the following error: Swap failed: "intel" is not loaded.']
    quiet: ['Modules based on Lua: Version 8.7.32']
