- id: open-files-limit
  cause: limit.files
  match:
    - 'Too many open files'
    - '\bEMFILE\b[:,]'
    - 'the maximal number of files that could be opened simultaneously'
    - 'system limit on (?:the )?number of (?:pipes|files|network connections|sockets) a process can (?:open|have open)'
    - '\bfiledescriptor out of range in select'
    - 'received 0 items of ancdata'
  unless: 'inotify|open files in system|\b(?:if|when) you (?:see|get|hit)\b'
  title: A process has too many files open
  explain: Sockets and pipes count too, and the limit is often only 1,024.
  fixes:
    - Put `ulimit -n $(ulimit -Hn)` in the job script, before the program.
    - when: log.has(`(?i)dataloader|torch|ancdata`)
      say: With PyTorch, lower `num_workers`, or call `torch.multiprocessing.set_sharing_strategy('file_system')`.
    - If that only delays it, the program most likely leaks them. Watch `ls /proc/PID/fd | wc -l` as it runs.
  docs: &rl
    - {title: "Linux: resource limits", url: "https://man7.org/linux/man-pages/man2/getrlimit.2.html"}
  examples:
    fires:
      - "OSError: [Errno 24] Too many open files: 'm.c'"
    quiet:
      - open files                      (-n) 1024

- id: open-files-system-wide
  cause: limit.files
  match: 'Too many open files in system'
  title: The node as a whole has run out of open files
  explain: This is the kernel's or the file system's limit, so `ulimit -n` does not help.
  fixes:
    - Run fewer processes on the node, and check that yours close their files.
    - If yours hold few, give staff the node's name and the time.
  docs:
    - {title: "Linux: error numbers", url: "https://man7.org/linux/man-pages/man3/errno.3.html"}
  examples:
    fires:
      - 'OSError: [Errno 23] Too many open files in system: ''a.dat'''
    quiet:
      - fs.file-max = 9223372036854775807

- id: open-files-too-few
  cause: limit.files
  confidence: likely
  doubt: '!common.trouble || common.crashed && hit.line matches `cannot modify|propagate`'
  match:
    - 'ulimit: open files: cannot modify limit'
    - 'Can.t propagate RLIMIT_NOFILE'
    - '(?:ran |run |running )out of file (?:descriptors|handles)'
    - '(?:open files?|file descriptors?) limit.{0,30}(?:too low|reached|exceeded)'
    - 'max file descriptors \[\d+\].* too low'
    - '(?:increase|raise|check|adjust)\b.{0,50}ulimit -n\b'
    - 'too many (?:open )?file (?:descriptors|handles)|too many files open'
  title: The limit on open files is lower than the program wants
  explain: You can raise it only as far as the hard limit, which `ulimit -Hn` shows.
  fixes:
    - Put `ulimit -n $(ulimit -Hn)` in the job script.
    - If that is too few, use fewer threads or temporary files, or ask staff to raise it.
  docs: *rl
  examples:
    fires:
      - |
        It fails with
        run.sh: line 4: ulimit: open files: cannot modify limit: Operation not permitted
    quiet:
      - ulimit -n 4096

# The tool drops the system's reason, but the count identifies it.
- id: sort-merges-too-many-files
  cause: limit.files
  confidence: likely
  match: 'merging from (?P<count>\d{4,}) files'
  when: log.near(hit, 4, `(?i)fail(?:ed)? to open`) != nil
  title: The sort most likely ran out of open files while merging {{ hit.groups.count }} pieces
  explain: It opens them all at once, and the usual limit is 1024.
  fixes:
    - Give `samtools sort` more memory with `-m`, so that it writes fewer pieces.
    - Or raise the limit first with `ulimit -n $(ulimit -Hn)`.
  docs: *rl
  examples:
    fires: ["[bam_sort_core] merging from 2400 files...\n[E::hts_open_format] Failed to open file s1.tmp.1020.bam"]
    quiet: ["[bam_sort_core] merging from 2400 files..."]

- id: star-opens-too-many-files
  cause: limit.files
  confidence: likely
  beats: [output-not-created]
  # STAR gives no reason, but has made many files in this directory before it comes to these.
  match: 'could not create output file:? \S*_STARtmp/\S*(?:thread\d\d|BAMsort/\d\d)'
  title: STAR most likely ran out of open files
  explain: Each thread keeps files of its own open, 50 of them when sorting, and the usual limit is 1024.
  fixes:
    - Raise the limit first with `ulimit -n $(ulimit -Hn)`, or lower `--runThreadN`.
  docs: *rl
  examples:
    fires: ['EXITING because of FATAL ERROR: could not create output file liver._STARtmp//Unmapped.out.mate2.thread61']
    quiet: ['EXITING because of FATAL ERROR: could not create output file: out/liverLog.out']

- id: inotify-limit
  cause: limit.files
  match:
    - 'System limit for number of file watchers reached'
    - 'inotify (?:watch|instance) limit reached'
    - 'inotify\w*.*(?:No space left on device|Too many open files)'
    - 'upper limit on inotify watches reached'
    - 'unable to watch for file changes in this large workspace'
    - 'limit \(\d+\) on the number of inotify instances'
  title: Too many files are being watched for changes
  explain: The kernel limits inotify watches for each user. No disk is full, whatever the message says.
  fixes:
    - Open a smaller directory, or leave out data and environments, as with `files.watcherExclude` in VS Code.
    - Close old editor and notebook sessions on that node. Only staff can raise the limit.
  docs:
    - {title: "Linux: inotify", url: "https://man7.org/linux/man-pages/man7/inotify.7.html"}
  examples:
    fires:
      - 'Error: ENOSPC: System limit for number of file watchers reached, watch ''/home/ana/data'''
    quiet:
      - fs.inotify.max_user_watches = 8192

- id: file-size-limit
  cause: storage.quota
  confidence: likely
  match:
    - 'File size limit exceeded'
    - '\bSIGXFSZ\b[:)]'
    - '(?:\[Errno 27\]|:) File too large'
  title: A file grew past the largest size allowed
  explain: That is `ulimit -f`, or the most that this file system takes in one file.
  fixes:
    - Check `ulimit -f` in the job, and lift it with `ulimit -f unlimited`.
    - Write to scratch, or split the output. Check that a log is not growing without end.
  docs: *rl
  examples:
    fires:
      - "./job.sh: line 1: 32735 File size limit exceeded"
    quiet:
      - file size               (blocks, -f) unlimited
