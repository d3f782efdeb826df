- id: runtime-dir-denied
  cause: storage.permission
  confidence: likely
  beats: [permission-denied]
  match:
    - '/run/user/\S+ Permission denied'
    - 'Permission denied\W+/run/user/'
  unless: 'dconf|QStandardPaths'
  title: The directory `/run/user` of your login is not there in a job
  explain: The job inherited `XDG_RUNTIME_DIR` from the login node, but that directory is made only when you log in to a node.
  fixes:
    - Put `export XDG_RUNTIME_DIR=$(mktemp -d)` in the job script, before the program.
    - For Jupyter, `unset XDG_RUNTIME_DIR` is enough.
  docs: &path
    - {title: "Linux: how paths are resolved", url: "https://man7.org/linux/man-pages/man7/path_resolution.7.html"}
  examples:
    fires:
      - 'PermissionError: [Errno 13] Permission denied: ''/run/user/4100'''
    quiet:
      - XDG_RUNTIME_DIR=/run/user/4100

- id: slurm-spool-denied
  cause: storage.permission
  beats: [permission-denied]
  match:
    - '(?:mkdir|touch|cp|mv|PermissionError)\b.*/var/spool/slurm\S* Permission denied'
    - 'Permission denied: ./var/spool/slurm'
  title: The script tries to write in Slurm's spool directory
  explain: Slurm runs a copy of the script from there, so `$0` and `__file__` do not lead to your own directory.
  fixes:
    - Use `$SLURM_SUBMIT_DIR` in place of `$(dirname $0)`.
    - Or give the full path of the output directory.
  docs: *path
  examples:
    fires:
      - 'mkdir: cannot create directory ''/var/spool/slurmd/job41/out'': Permission denied'
    quiet:
      - '/var/spool/slurmd/job41/slurm_script: line 3: starting'

- id: root-folder-denied
  cause: storage.permission
  confidence: likely
  beats: [permission-denied]
  match:
    - '(?:mkdir|touch): cannot (?:create directory|touch) [''‘"](?P<path>/[\w.-]+)[''’"]: (?:Permission denied|Read-only)'
    - '(?:Permission denied|Read-only file system): ''(?P<path>/[\w.-]+)'''
  title: The program tried to write {{ hit.groups.path }}, at the top of the file system
  explain: Most likely a variable in front of the path is empty, or the path is from another machine.
  fixes:
    - Print the variables that make up the path, and put `set -u` in the script to catch empty ones.
    - Point it at a directory of your own, such as one in scratch.
  docs: *path
  examples:
    fires:
      - 'mkdir: cannot create directory ‘/results’: Permission denied'
    quiet:
      - 'mkdir: created directory ''/results'''

- id: read-only-file-system
  cause: storage.permission
  confidence: likely
  beats: [errno-by-number]
  match: '(?:: |\] |\()Read-only file system|^Read-only file system\.?$'
  unless: '\bwarn|(?:^|[^\w.])/(?:proc|sys)/|rm: cannot remove \S*/cuda/compat/'
  let:
    scratch: find(cluster.file_systems, .scratch)
    container: log.has(`(?i)apptainer|singularity|\.sif\b`) || question.has(`(?i)apptainer|singularity|container`)
  evidence: hit
  title: The program tried to write on a read-only file system
  explain: Container images and shared software are read-only, and some sites mount home or archive space so on compute nodes.
  fixes:
    - 'Send the output or cache to {{ scratch != nil ? scratch.path : "scratch" }}.'
    - when: container
      say: Bind a writable directory over the path with `--bind /your/dir:/that/path`, or add `--writable-tmpfs`.
    - If you could write there before, tell staff, since a fault can turn a file system read-only.
  docs: &errno
    - {title: "Linux: error numbers", url: "https://man7.org/linux/man-pages/man3/errno.3.html"}
  examples:
    fires:
      - 'OSError: [Errno 30] Read-only file system: ''/archive/ana/out.csv'''
    quiet:
      - The archive will be a read-only file system from May

- id: sudo-refused
  cause: storage.permission
  match:
    - 'is not in the sudoers file'
    - 'is not allowed to (?:run sudo on|execute .* as root)'
    - 'Unable to (?:acquire the dpkg frontend lock|lock the administration directory).*are you root'
    - 'This command has to be run (?:with superuser privileges|under the root user)'
  title: Users have no root rights on a cluster
  explain: Guides that use `sudo`, `apt` or `dnf` are written for your own machine.
  fixes:
    - Look for the software with `module avail` or `module spider`.
    - Install it in your own space, with conda, a container or `--prefix=$HOME/.local`, or ask staff.
  docs: *path
  examples:
    fires:
      - ana is not in the sudoers file.  This incident will be reported.
    quiet:
      - Defaults in the sudoers file were updated

- id: ownership-not-kept
  cause: storage.permission
  confidence: likely
  doubt: '!common.trouble || common.crashed && !log.has(`CalledProcessError`)'
  match:
    - '(?:chown|chgrp|chmod): changing (?:ownership|group|permissions) of .*Operation not permitted'
    - '(?:failed to (?:preserve|set) (?:ownership|permissions|times)|preserving (?:permissions|times) for).*Operation not (?:permitted|supported)'
    - 'rsync: .*(?:chgrp|chown) .* failed: Operation not permitted'
    - 'Cannot change (?:ownership|mode) to .*Operation not permitted'
  title: The file's owner or permissions cannot be changed
  explain: Only a file's owner may change its mode, and only to a group of their own. The data itself has most likely been copied.
  fixes:
    - Copy without them, as with `rsync -rl`, `cp -r` or `tar --no-same-owner`.
    - To hand files to someone else, ask staff.
  docs: *errno
  examples:
    fires:
      - |
        Why?
        chown: changing ownership of 'a.txt': Operation not permitted
    quiet:
      - changed ownership of 'a.txt' from ana to ben

# Kept off programs that cannot be run, logins, sockets and devices, which have causes of their own.
- id: permission-denied
  cause: storage.permission
  confidence: likely
  doubt: '!common.trouble && common.finished'
  match:
    - '(?:: |\] |\(|\. |[''"’] ?|- )Permission denied'
    - '\bEACCES\b[:,]'
    - 'AccessDeniedException: /'
    - 'forrtl: severe \(9\): permission to access file denied'
    - '(?:do(?:es)? not|don.t) have (?:write|read) (?:permissions?|access) (?:to|for|on)'
    - '(?:directory|folder|path|file) (?:\S+ )?is not (?:writable|writeable|readable)'
    - 'Permission non accordée|Keine Berechtigung|Permiso denegado|Permesso negato'
    - '权限不够'
    - '許可がありません'
    - '(?:Permission|OS|IO)Error: \[Errno 1\] Operation not permitted: '
    - '(?:cannot|could not|unable to) (?:write|create|open)\b.{0,80}: access (?:is )?denied'
    - '(?:insufficient|no|missing|lacks?) (?:write|read) permissions? (?:to|for|on|in)\b'
    - 'insufficient permissions? (?:to (?:write|read|create)|for adding an object)'
    - '(?:directory|folder) (?:\S+ )?not write?able'
    - 'cannot (?:move|remove|create \w+(?: \w+)?) .*: Operation not permitted'
    - 'PermissionError: \W?/'
    - 'Permissão negada|(?-i:Отказано в доступе)|: 허가 거부'
  unless:
    - 'Permission denied(?: \((?:publickey|password|gssapi|keyboard|hostbased)|, please try)'
    - 'execv|exec\w* failed|bad interpreter|cannot execute|Cannot run program|fork/exec|\benv: |^sh: \d+: [^\s:]+: Perm'
    - '(?:^-?(?:ba|z|k)?sh|line \d+): (?:\S*/[^\s:./]+|\S*bin/\S+|\S*a\.out|\S+\.(?:sh|py|pl|exe|x|R)): Perm'
    - '\bwarn|(?-i:\b(?:DEBUG|INFO)\b)|\b(?:debug\d?|info):|dconf|docker|socket|\bbind\b|(?:^|[^\w.])/(?:proc|sys|dev)/|perf_?event|Setup of event|ptrace|munge|^(?:find|du): |slurmstepd|Unable to create TMPDIR|shm_open'
    - 'asyncssh|paramiko\.ssh_exception'
    - 'ssh: connect to host'
  let:
    path: >-
      log.near(hit, 0, `Permission denied\W+(?P<path>~?/[\w./+@-]+)`, `(?P<path>~?/[\w./+@-]+)['"’]?:? \(?Permission
      denied`).groups.path
    system: log.near(hit, 0, `[\s'"‘]/(?:usr|opt|etc|var|apps|sw|cvmfs)/`) != nil
  evidence: hit
  title:
    - when: path != ""
      say: You have no permission for {{ path }}
    - You have no permission for a file or directory
  explain: You need rights on the file itself, and `x` on every directory above it. Making a file needs `w` on its directory.
  fixes:
    - when: system
      say: That looks like a system directory. Write or install in your own space instead, as with `--prefix=$HOME/.local`.
    - 'See where it stops with `namei -l {{ path != "" ? path : "PATH" }}`, and compare the groups with `id`.'
    - Ask the owner or staff for access. If you were just added to a group, log in again.
  docs: *path
  examples:
    fires:
      - "Error: [Errno 13] Permission denied: '/group/sys/tools/index.db'"
      - "Fortran runtime error: Cannot open file 'shared/out.dat': Permission denied"
    quiet:
      - 'find: ''/project/other'': Permission denied'

# A program's own test of a directory, which gives no error number.
- id: folder-not-writable
  cause: storage.permission
  role: wrapper
  beats: [cxx-uncaught-exception]
  confidence: likely
  match:
    - '(?:error|fatal)\b.{0,100}/\S* is not write?able'
    - '(?:error|fatal)\b.{0,40}(?:no write access|(?:not|n.t) have (?:write access|permissions? to (?:write|read|create|access)))'
    - '(?:error|fatal)\W{1,3}(?:cannot|can.t|could not|unable to) write (?:to|in|into) (?:the )?(?:output |temp\w* |working )?(?:directory|folder)'
    - 'attempt to write a readonly database|Error: Access denied\W{1,3}/\w'
    - 'OperationalError\W{1,2}unable to open database file'
  unless: 'warn|space|quota|MIOpen'
  title: The program may not write where it wants to
  explain: Most likely the directory belongs to a shared installation or a container image, or to someone else.
  fixes:
    - Point its output, cache or database option at a directory of your own, copying there what it needs to change.
    - If the directory is yours, check that it exists, and see its rights with `namei -l PATH`.
  docs: *path
  examples:
    fires:
      - "Error: /apps/genefinder/config is not writable"
      - 'sqlite3.OperationalError: unable to open database file'
    quiet: ["Checked that /scratch/ana is writable"]

- id: cache-folder-not-writable
  cause: storage.permission
  confidence: likely
  match:
    - 'cannot cache function .*no locator available'
    - 'Could not access the (?:MATLAB Runtime|MCR) component cache'
  title: The program has nowhere to write its cache
  explain: Its installation is read-only, and most likely your home directory is too, or is not bound into the container.
  fixes:
    - 'Set `{{ hit.line contains "locator" ? "NUMBA_CACHE_DIR" : "MCR_CACHE_ROOT" }}` to a directory that the job can write, such as one under `$TMPDIR`.'
  docs: *path
  examples:
    fires: [{paste: "RuntimeError: cannot cache function 'step': no locator available for file '/opt/lib/flow.py'", says: NUMBA_CACHE_DIR}]
    quiet: ["[cache] data loaded from '/tmp/flow.step.nbc'"]

- id: git-other-owner
  cause: storage.permission
  doubt: 'common.finished && !common.trouble || common.crashed && !log.has(`CalledProcessError|git\.exc\.`)'
  match: 'detected dubious ownership in repository at .(?P<path>[^\s'']+)'
  title: Git will not use {{ hit.groups.path }}, since someone else owns it
  fixes:
    - Make a clone of your own.
    - If you trust its owner, run `git config --global --add safe.directory {{ hit.groups.path }}`.
  docs: *path
  examples:
    fires: ["fatal: detected dubious ownership in repository at '/project/model'"]
    quiet: ["Reinitialized existing Git repository in /project/model/.git/"]

- id: kerberos-ticket-expired
  cause: storage.permission
  confidence: likely
  match: '(?:cannot (?:access|open|stat|create)|Could not chdir|\[Errno 12[67]\]|\bcd: ).*(?:Key has expired|Required key not available)'
  title: Your Kerberos ticket has most likely expired, and this file system needs one
  fixes:
    - Check with `klist`, and get a new one with `kinit`.
    - For long jobs, use scratch, or ask staff how tickets are renewed here.
  docs: *errno
  examples:
    fires: ["ls: cannot access '/home/ana': Key has expired"]
    quiet: ["GPG key has expired"]
