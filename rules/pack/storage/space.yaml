- id: quota-exceeded
  cause: storage.quota
  match:
    - 'disk quota exceeded'
    - '(?:Disc|file system|filesystem|inode|block|user|group|project) quota (?:has been |is |was )?exceeded'
    - '(?:write failed, |warning, )?(?:user|group|project) (?:block|file) (?:limit reached|quota exceeded)'
    - '(?:errno|error|close|write|OSError)\W{1,3}(?:\d+\W{1,3})?Quota exceeded'
  unless: 'keyring|session key|googleapis|\b(?:if|when) you (?:see|get|hit)\b'
  let:
    home: log.near(hit, 0, `/home\w*/|/\.(?:cache|local|conda|apptainer|singularity|vscode-server|Xauthority)`) != nil
    place: cluster.file_system(log.near(hit, 0, `(?:^|[\s'"‘(=])(?P<path>/[\w./+@-]+)`).groups.path)
    scratch: find(cluster.file_systems, .scratch)
    command: 'cluster.quota_command != "" ? cluster.quota_command : "quota -s"'
  evidence: hit
  title:
    - when: home
      say: The quota on your home directory is most likely used up
    - {when: place != nil, say: "A quota on {{ place.path }} is used up"}
    - A disk quota is used up
  explain: The quota may be on space or on the number of files, and may be yours or your group's.
  fixes:
    - >-
      See which with `{{ command }}`{{ cluster.quota_command == "" ? " or your site's quota command" : "" }}, and find what takes the
      room with `du -sh -- .[!.]* * | sort -h`.
    - when: scratch != nil && !place.scratch
      say: '{{ place.use != "" ? place.path + " is for " + place.use + ". " : "" }}Large files belong in {{ scratch.path }}.'
    - Delete or move files. In a home directory, `~/.cache` and `~/.conda` are the usual culprits.
    - when: log.has(`(?i)\bpip\b|conda`)
      say: Free caches with `pip cache purge` and `conda clean --all`, and keep environments in project space.
    - when: log.has(`(?i)apptainer|singularity`)
      say: Run `apptainer cache clean`, and point `APPTAINER_CACHEDIR` at scratch.
    - when: log.has(`(?i)huggingface`)
      say: Point `HF_HOME` at scratch or project space.
  docs: &quota
    - {title: "Linux: quota", url: "https://man7.org/linux/man-pages/man1/quota.1.html"}
  examples:
    fires:
      - |
        error: subprocess-exited-with-error
        OSError: [Errno 122] Disk quota exceeded
      - cluster: yggdrasil
        paste: "cp: error writing '/home/ana/big.nc': Disk quota exceeded"
        says: [myquota, /home is for source code, belong in /scratch]
    quiet:
      - Disk quotas for user alice (uid 1001)

- id: quota-suspected
  cause: storage.quota
  confidence: likely
  doubt: '!common.trouble'
  match:
    - '(?:exceeded|exceeds|exceeding|reached|over) (?:your |its |the |their )(?:\w+ )?(?:disk|storage|home|inode|file|scratch) quota'
    - '(?:home directory|file ?system|fileset) (?:\S+ )?is over (?:its )?quota'
    - '(?:error|failed)\b.*\b(?:over quota|out of quota)'
    - '\bEDQUOT\b[:)]'
    - '^(?:error: )?Quota exceeded\.?$'
  title: A storage quota is most likely used up
  explain: Nothing more can be written there until usage is below the limit, on both space and the number of files.
  fixes:
    - {when: cluster.quota_command != "", say: "Check with `{{ cluster.quota_command }}`."}
    - when: cluster.quota_command == ""
      say: Check with `quota -s` or your site's quota command. On Lustre, use `lfs quota -h -u $USER PATH`.
    - Delete or move files, or ask staff for more.
  docs: *quota
  examples:
    fires:
      - 'ERROR: cannot save, you have exceeded your disk quota'
      - {cluster: yggdrasil, paste: 'ERROR: you have exceeded your disk quota', says: myquota}
    quiet:
      - How do I ask for a larger disk quota?

- id: system-v-ids-exhausted
  cause: storage.full
  blames: node
  beats: [no-space-left]
  match: '\b(?:shmget|semget|msgget)\b.*No space left on device'
  unless: 'UCX'
  title: The node has run out of System V segments or semaphores
  explain: No disk is full. Most likely crashed runs left theirs behind.
  fixes:
    - List them on that node with `ipcs -a`, and remove your unused ones with `ipcrm -m ID` or `ipcrm -s ID`.
    - If they belong to others, give staff the node's name.
  docs:
    - {title: "Linux: System V IPC", url: "https://man7.org/linux/man-pages/man7/sysvipc.7.html"}
  examples:
    fires:
      - 'semget failed: No space left on device'
    quiet:
      - '------ Shared Memory Segments --------'

- id: dev-shm-full
  cause: storage.full
  blames: nothing
  beats: [no-space-left]
  match:
    - '/dev/shm\b.*No space left on device'
    - 'No space left on device.*/dev/shm\b'
    - 'unable to (?:write to file|allocate shared memory\S* for file) </torch_.*No space left'
    - '(?:SemLock|sem_open|shm_open).*No space left on device'
  title: The shared memory in `/dev/shm` is full
  explain: It is held in RAM, shared by all jobs on the node, and very small in a Docker container.
  fixes:
    - Check with `df -h /dev/shm` in the job, and delete your leftovers there.
    - Use fewer workers or smaller batches. In Docker, add `--shm-size=8g`.
  docs: &df
    - {title: "Linux: df", url: "https://man7.org/linux/man-pages/man1/df.1.html"}
  examples:
    fires:
      - 'OSError: [Errno 28] No space left on device: ''/dev/shm/cache-41'''
    quiet:
      - tmpfs 126G 0 126G 0% /dev/shm

- id: tmp-full
  cause: storage.full
  blames: node
  beats: [no-space-left]
  match:
    - '(?:^|[\s''"‘(=])(?:/var)?/tmp\b.*No space left on device'
    - 'No space left on device.*[\s''"‘(](?:/var)?/tmp\b'
    - 'cannot create temp file for here-document: No space left'
    - 'No usable temporary directory found in'
  let:
    scratch: find(cluster.file_systems, .scratch)
  title: The temporary directory is full
  explain: '`/tmp` is small and shared by everyone on the node. It is apart from your home and scratch space.'
  fixes:
    - {when: scratch == nil, say: "Point it at scratch with `export TMPDIR=/your/scratch/tmp; mkdir -p $TMPDIR`."}
    - {when: scratch != nil, say: "Make a directory in your part of {{ scratch.path }}, and name it with `export TMPDIR=DIRECTORY`."}
    - when: log.has(`(?i)apptainer|singularity|\.sif\b`)
      say: Set `APPTAINER_TMPDIR` likewise.
    - when: log.has(`java\.`)
      say: Java ignores that, and needs `-Djava.io.tmpdir=$TMPDIR`.
    - If `df -h /tmp` shows it full of others' files, give staff the node's name.
  docs: *df
  examples:
    fires:
      - 'sort: write failed: /tmp/sortQx1: No space left on device'
      - {cluster: yggdrasil, paste: 'sort: /tmp/sortQx1: No space left on device', says: your part of /scratch}
    quiet:
      - '/dev/sda3 20G 1G 19G 5% /tmp'

- id: java-tmp-full
  cause: storage.full
  confidence: likely
  doubt: '!common.trouble || common.finished'
  match: 'VM warning: Insufficient space for shared memory file'
  title: Java found `/tmp` full
  explain: It prints this warning to standard output, which also spoils any data that is piped or redirected from there.
  fixes:
    - Add `-XX:-UsePerfData -Djava.io.tmpdir=DIRECTORY`, naming a directory in scratch, and make the output again.
    - If `df -h /tmp` shows it full of others' files, give staff the node's name.
  docs: *df
  examples:
    fires: ["The step fails.\nOpenJDK 64-Bit Server VM warning: Insufficient space for shared memory file:"]
    quiet: ['OpenJDK 64-Bit Server VM (build 17.0.9, mixed mode, sharing)']

- id: no-space-left
  cause: storage.full
  match: 'No space left on device'
  unless:
    - 'inotify|file watchers|shmget|semget|\bOFI\b|\bfi_\w+|cxil?_|ibv_|cgroup|\b(?:if|when) you (?:see|get|hit)\b'
    - 'namespace(?: failed)?: |container process|unshare|cannot clone|keyring|session key'
  let:
    scratch: find(cluster.file_systems, .scratch)
  title: A file system is full
  explain: It has run out of space or of inodes. Some file systems also say this when a quota is reached.
  fixes:
    - >-
      Check with `df -h DIR` and `df -i DIR` for the directory being written, on the node where it failed. Then free some room, or write
      elsewhere.
    - 'If that has room, the temporary directory is most likely the full one. Point `TMPDIR` at {{ scratch != nil ? scratch.path : "scratch" }}.'
    - On Lustre one full target is enough. If `lfs df -h` shows one, tell staff.
  docs: *df
  examples:
    fires:
      - "cp: error writing 'small/bash': No space left on device"
    quiet:
      - 'Space left on device: 41 GB'

- id: disk-full-suspected
  cause: storage.full
  confidence: likely
  blames: nothing
  doubt: '!common.trouble && !(hit.line matches `PSIO_ERROR|^curl: | err: `)'
  match:
    - '(?:not enough|insufficient|out of|ran out of|no) (?:free )?(?:disk|storage) space'
    - 'not enough (?:free )?space (?:on|in) (?:the )?(?:disk|device|file ?system|/)'
    - 'database or disk is full'
    - '\b(?:disk|file ?system) (?:is |may be |probably )?full(?:[.!?)]|$)'
    - 'Wrote only \d+ of \d+ bytes'
    - 'Erroneous write\. Write -?\d+ instead of \d+'
    - 'OSError: \d+ requested and \d+ written'
    - 'PytorchStreamWriter failed writing file'
    - '\bENOSPC\b[:)]'
    - 'not enough (?:free )?space (?:available |left )?(?:on|in|for) .{0,30}(?:directory|folder|partition|volume)'
    - '(?-i:(?:^|: )No space left(?: on dev\w*)?\.?$)'
    - 'Failed writing body \(\d+ != \d|curl: \(23\) (?:Failure writing output|client returned ERROR on write)'
    - 'PSIO_ERROR: 12 \(|Only some of the bytes were written'
    - 'Error: File write failure(?:\.|$)|Write failed, wrote \d+ instead of'
    - '(?:error|fatal|exception)\b.{0,80}\b(?:short write|incomplete write|wrote fewer bytes)\b'
    - 'unexpected pos \d+ vs \d+|basic_ios::clear: iostream error.*\bwrit'
    - 'disk-limit exc?eeded|storage exhausted while (?:writing|creating)|write error: no space left'
    - '(?:error|fatal)\b.{0,40}(?:insufficient|not enough) (?:free )?space (?:to (?:write|store|extract|download)|in (?:the )?temp)'
  unless:
    - '\bif\b|\bwhether\b|\bmake sure\b|\be\.g\.'
    - 'watchers|inotify'
  let:
    scratch: find(cluster.file_systems, .scratch)
  title: A write failed, most likely because a disk or a quota is full
  explain: The file that was being written is incomplete.
  fixes:
    - >-
      Check the output directory and `$TMPDIR` with `df -h`, and your quota with
      `{{ cluster.quota_command != "" ? cluster.quota_command : "quota -s" }}`.
    - 'Free some room or write to {{ scratch != nil ? scratch.path : "scratch" }}, delete the partial file, and run it again.'
  docs: *df
  examples:
    fires:
      - 'sqlite3.OperationalError: database or disk is full'
      - {cluster: yggdrasil, paste: 'Error: not enough disk space', says: [myquota, write to /scratch]}
    quiet:
      - 'Checking disk space: 300 GB free'

- id: write-failed-disk-blamed
  cause: storage.full
  role: wrapper
  beats: [cxx-uncaught-exception]
  confidence: likely
  blames: nothing
  match: '(?:check|see) (?:if|whether|that) .{0,40}\bdisk is (?:not )?full|(?:check|make sure|ensure) .{0,30}(?:enough|sufficient) (?:free )?(?:disk |storage )space'
  when: log.near(hit, 2, `(?i)error\b.{0,20}writing|(?:failed|unable) to write|write (?:error|failed)|could not write`) != nil
  evidence: hit
  title: A write failed, and the program suspects a full disk
  fixes:
    - Check the output directory and `$TMPDIR` with `df -h`, and your quota too.
    - If there is room, check that the directory exists and that you may write in it.
  docs: *df
  examples:
    fires: ["Error writing the table. Please check if the disk is full."]
    quiet: ["Before a large run, make sure there is enough disk space."]
