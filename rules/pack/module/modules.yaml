# Environment Modules, and what it has in common with Lmod.
- id: modules-module-unknown
  cause: module.missing
  match: 'Unable to locate a modulefile for(?: ["''‘`]?(?P<module>[^\s"''’`]+))?'
  title:
    - {when: hit.groups.module != "", say: 'There is no module named {{ hit.groups.module }}'}
    - The module is not known here
  explain: Names and versions must match exactly, capitals too. A job carries on without the module, so its programs are then not found.
  fixes:
    - Search with `module avail NAME`, leaving out the version, and load a name that it lists.
    - For a module file of your own, run `module use DIRECTORY` first. Software without a module file goes on `PATH` instead.
  docs: &manual
    - {title: "Environment Modules: manual", url: "https://modules.readthedocs.io"}
  examples:
    fires:
      - {paste: "ModuleCmd_Load.c(213):ERROR:105: Unable to locate a modulefile for 'fftw/3.3.4'", says: fftw/3.3.4}
    quiet: ['Currently Loaded Modulefiles:']

- id: modules-conflict
  cause: module.conflict
  match:
    - 'cannot be loaded due to a conflict'
    - 'conflicts with the currently loaded module'
    - 'Conflicting \S+ (?:is|are) (?:loaded|loading)'
    - 'Unload of conflicting \S+ failed'
    - 'HINT: Might try "module unload'
    - 'cannot be unloaded due to a prereq'
  let:
    other: log.near(hit, 3, `module unload (?P<name>[^"]+)"`, `currently loaded module\(s\) '(?P<name>[^']+)`)
  title:
    - {when: other != nil, say: 'The module conflicts with {{ other.groups.name }}, which is already loaded'}
    - The module conflicts with one that is already loaded
  explain: The other may come from `~/.bashrc` or from the shell that submitted the job.
  fixes:
    - >-
      Run `module unload {{ other != nil ? other.groups.name : "OTHER" }}` first, or `module switch OLD NEW`.
    - In job scripts, start with `module purge` and load one version of each package.
  docs: *manual
  examples:
    fires:
      - {paste: "gcc/12(9):ERROR:150: Module 'gcc/12' conflicts with the currently loaded module(s) 'gcc/9'", says: module unload gcc/9}
    quiet: ['conflict gcc']

- id: modules-prerequisite-not-loaded
  cause: module.missing
  match:
    - 'cannot be loaded due to missing prereq'
    - 'depends on one of the module\(s\)'
    - 'HINT: (?:at least one of )?the following modules? must be loaded first'
    - 'ERROR: Requirement \S+(?: or \S+)* is not loaded'
  title: The module needs another to be loaded first
  fixes:
    - Load the module that the message names, then yours. `module show NAME` lists each `prereq`.
    - With Modules 4.2 or later, `module load --auto NAME` does it for you.
  docs: *manual
  examples:
    fires: ['ERROR: netcdf/4.9 cannot be loaded due to missing prereq.']
    quiet: ['Loading requirement: gcc/12 hdf5/1.14']

- id: modules-file-broken
  cause: module.missing
  beats: [lmod-error]
  match:
    - 'Unable to load module because of error when evaluating'
    - 'Magic cookie .#%Module. missing'
    - 'ERROR:102: Tcl command execution failed'
    - '^Module ERROR: '
  # Modules 3 follows every conflict and missing prerequisite with error 102.
  unless: 'execution failed: (?:conflict|prereq)'
  title: The module file has an error in it
  fixes:
    - If it is yours, fix the line that is named. A Tcl module file must begin with `#%Module`, and a Lua one must be named `*.lua`.
    - If it is the site's, try again after `module purge`, then send the message to the staff.
  docs: *manual
  examples:
    fires: ["Module ERROR: Magic cookie '#%Module' missing"]
    quiet: ['#%Module1.0']

- id: modules-command-not-set-up
  cause: module.missing
  match:
    - '\b(?:module|ml|_module_raw): command not found'
    - '(?:^|\d: )(?:module|ml): not found'
    - 'command not found: (?:module|ml)$'
    - 'execve\(\): module: No such file'
    - 'MODULEPATH is not set'
    - 'ERROR: No module path defined'
    - 'sh: (?:module|ml): not found'
    - 'No such file or directory: .module.$'
  title: The `module` command is not set up in this shell
  explain: It is a shell function that login shells define. Plain `sh`, `--export=NONE`, cron and containers start without it.
  fixes:
    - Begin the script with `#!/bin/bash -l`.
    - Or put `source /etc/profile` before the first `module` line.
  docs: *manual
  examples:
    fires: ["job.sh: line 9: module: command not found\njob.sh: line 10: gmx: command not found"]
    quiet: ['module is a function']

- id: modules-access-denied
  cause: module.missing
  beats: [lmod-error]
  match:
    - 'Access to module (?P<module>\S+) is denied'
    - 'following error: Access to (?P<module>\S+) is denied'
  title: The site does not let you load {{ hit.groups.module }}
  explain: Most likely it is retired, or kept for a licensed group.
  fixes:
    - Look for another version with `module avail`, or ask the staff for access.
  docs: *manual
  examples:
    fires: ['ERROR: Access to module vasp/5.4 is denied']
    quiet: ["WARNING: Access to module will be denied starting '2027-03-01'"]

- id: modules-load-failed
  cause: module.missing
  confidence: likely
  doubt: '!common.trouble'
  match:
    - 'Load of requirement \S+ failed'
    - '\b(?:failed to|could not|unable to) load (?:the )?(?:environment modules?|modulefile)'
    - 'Module command .*\bload\b.* failed'
    - 'Module evaluation aborted'
    - 'ModuleCmd_\w+\.c\(\d+\):ERROR:'
    - 'No module\(s\) or extension\(s\) found'
    - '(?-i:ERROR): Module \W?[\w+-]+/\d[\w.-]*\W? (?:not found|does not exist|is not available)'
    - 'module command .*failed with message'
    - '(?:failed to|could not|unable to|cannot) load module \W?[\w+-]+/\d'
    - 'ERROR: (?:Invalid modulename|No default version defined for)'
    - 'lua[\d.]*: .*module .posix. not found'
    - 'Unable to locate a modulefile'
    - 'module load: .*(?:No such|not found|failed)'
    - '\berror:? module \W?[\w+-]+/\d[\w.-]*\W? (?:not found|does not exist|is not available)'
  title: A module could not be loaded
  fixes:
    - Try the same `module load` by hand after `module purge`, and read its first message.
    - Check the name and version with `module avail NAME`.
  docs: *manual
  examples:
    fires: ['ERROR: Load of requirement hdf5/1.12 failed']
    quiet: ['Loading requirement: hdf5/1.12']

- id: modules-exported-function-noise
  hide: 'error importing function definition for .(?:BASH_FUNC_)?(?:module|ml|_module_raw|switchml|scl|which)\b|sh: (?:module|ml|switchml|_module_raw|scl|which): line \d+: syntax error: unexpected end of file'
  examples:
    fires: ["/bin/sh: error importing function definition for `BASH_FUNC_module'"]
    quiet: ['job.sh: line 9: syntax error: unexpected end of file']
