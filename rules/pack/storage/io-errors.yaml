- id: stale-file-handle
  cause: storage.fault
  match: 'Stale (?:NFS )?file handle'
  title: A file vanished under the program, or the mount has gone stale
  explain: Most likely another node deleted or replaced it while it was open here. Otherwise the file server restarted.
  fixes:
    - Change to the directory again by its full path, and run it again.
    - Give jobs that run together their own output, cache and temporary files.
    - If it persists on one node, only staff can remount it. Give them the node and the path.
  docs: &nfs
    - {title: "Linux: NFS", url: "https://man7.org/linux/man-pages/man5/nfs.5.html"}
  examples:
    fires:
      - 'OSError: [Errno 116] Stale file handle'
    quiet:
      - The file handle was closed

- id: lustre-client-evicted
  cause: storage.fault
  match:
    - 'Cannot send after transport endpoint shutdown'
    - 'This client was evicted by'
    - 'LustreError: .*(?:evict|failed|rc = -\d+)'
    - 'Lustre: .*Connection to \S+ .*was lost'
  unless: '\bUCX\b|\bOFI\b'
  title: The node lost its connection to the Lustre file system
  explain: The servers dropped this node, most likely after an overload or a network fault. Writes in flight may be lost.
  fixes:
    - Check the files that were being written, and run the job again.
    - Give staff the job id, the node and the time.
  docs:
    - {title: "Lustre: manual", url: "https://doc.lustre.org/lustre_manual.xhtml"}
  examples:
    fires:
      - 'OSError: [Errno 108] Cannot send after transport endpoint shutdown: ''/scratch/ana/a.h5'''
    quiet:
      - 'Lustre: Mounted scratch-client'

- id: file-server-unreachable
  cause: storage.fault
  match:
    - 'nfs: server \S+ not responding'
    - '(?:cannot (?:access|open|stat|create)|reading directory|\[Errno (?:107|70)\]).*(?:Transport endpoint is not connected|Communication error on send)'
    - '(?:cannot (?:access|open|stat|create)).*(?:Host is down|Too many users)'
    - 'mmfs\w*: .*(?:unmounted|expelled|Error=MMFS_)'
    - '(?:is being|has been|was) expelled from (?:the )?(?:GPFS )?cluster'
    - '(?:: |\] )Structure needs cleaning'
    - '\b(?:df|ls|cd|stat): \S*/\S+ Transport endpoint is not connected'
    - 'Too many levels of symbolic links\W+/cvmfs|/cvmfs/\S+ Too many levels of symbolic links'
    - '\b(?:ls|cd|df|stat|cp|cat): cannot (?:access|open|stat)\b.*: Connection timed out'
  when: '!log.has(`getpeername|\.shutdown\(|socket\.py`)'
  evidence: hit
  title: The file system is not reachable or not healthy on this node
  explain: Its server is down, or the node's mount has broken. Your files are most likely intact.
  fixes:
    - Look for an outage notice, and give staff the node, the path and the time.
    - If it is a mount of your own, such as sshfs, unmount it with `fusermount -u DIR` and mount it again.
  docs: *nfs
  examples:
    fires:
      - 'ls: cannot access ''/beegfs/ana'': Communication error on send'
    quiet:
      - 'nfs: server files1 OK'

- id: input-output-error
  cause: storage.fault
  confidence: likely
  match:
    - '(?:: |\] |\(|= '')(?:Input/output|Remote I/O) error'
    - '^Input/output error\.?$'
    - '\bEIO: i/o error'
  unless: '\bUCX\b|\bOFI\b|MPIDI?_|ucp_|\bfi_\w+|libfabric|ibv_|NCCL|nvidia|(?:^|[^\w.])/(?:dev)/|\btty|ioctl|\bwarn|ptrace'
  title: The file system failed a read or a write
  explain: Most likely a storage server or the node's link to it had a fault, rather than your program.
  fixes:
    - Try reading the file from another node, as with `md5sum FILE`, and check your quota.
    - Run it again, and give staff the path, the node and the time.
  docs:
    - {title: "Linux: error numbers", url: "https://man7.org/linux/man-pages/man3/errno.3.html"}
  examples:
    fires:
      - 'OSError: [Errno 5] Input/output error: ''/scratch/ana/a.nc'''
    quiet:
      - 'Input/output statistics: 41 MB read'

- id: hdf5-file-in-use
  cause: storage.fault
  blames: nothing
  beats: [hdf5-locks-unsupported, file-locks-unsupported]
  match:
    - 'unable to lock (?:the )?file, errno = (?:11|35)\b'
    - 'file is already open for (?:SWMR )?write'
  title: Another process holds the lock on this HDF5 file
  explain: HDF5 and NetCDF-4 allow one writer, and no readers beside it. A notebook or a crashed run may still have it open.
  fixes:
    - Close it elsewhere, and let each process write its own file. Open it with mode `r` where you only read.
    - If nothing is writing to it, set `export HDF5_USE_FILE_LOCKING=FALSE`. After a crash, `h5clear -s FILE` clears the mark.
  docs: &h5
    - {title: "HDF5: file locking", url: "https://support.hdfgroup.org/documentation/hdf5/latest/_file_lock.html"}
  examples:
    fires:
      - >-
        BlockingIOError: [Errno 11] Unable to open file (unable to lock file, errno = 11, error message = 'Resource temporarily
        unavailable')
    quiet:
      - HDF5_USE_FILE_LOCKING=FALSE

- id: hdf5-locks-unsupported
  cause: storage.fault
  blames: nothing
  beats: [file-locks-unsupported]
  match:
    - 'unable to lock (?:the )?file, errno = \w'
    - 'file locking disabled on this file system'
    - 'H5F\w+\(\): unable to lock the file'
    - 'Unable to (?:synchronously )?(?:open|create) file \(unable to lock file(?:$|\))'
  title: HDF5 cannot lock files on this file system
  explain: HDF5 1.10 and later lock every file that they open, which some network file systems do not allow. NetCDF-4 does so too.
  fixes:
    - Set `export HDF5_USE_FILE_LOCKING=FALSE` before the program, and make sure that only one process writes each file.
    - Or keep the file on scratch or the node's own disk.
  docs: *h5
  examples:
    fires:
      - 'OSError: Unable to create file (unable to lock file, errno = 524, error message = ''Unknown error 524'')'
    quiet:
      - HDF5 file locking is enabled

- id: data-file-damaged
  cause: app.input
  confidence: likely
  match:
    - 'file signature not found|truncated file: eof = |bad object header version number'
    - 'NetCDF: Unknown file format'
    - 'gzip: \S+ (?:unexpected end of file|not in gzip format|invalid compressed data)'
    - 'Compressed file ended before the end-of-stream|pickle data was truncated|PytorchStreamReader failed reading zip archive'
    - '(?:error|fatal)\b.{0,40}\b(?:restart|checkpoint) file (?:\S+ )?is (?:corrupt|truncated|incomplete)'
    - 'Error in (?:readRDS|load)\(.*(?:error reading from connection|unknown input format|bad restore file magic)'
    - 'tar: Unexpected EOF in archive|End-of-central-directory signature not found'
    - 'Error reading (?:block of )?_\w+\[\] array'
    - 'Unexpected end of ZLIB input stream|EOFError: Ran out of input|storage has wrong size: expected|RuntimeError: unexpected EOF, expected \d'
    - '\[E::hts_open_format\] .*Exec format error'
  unless: '\bwarn'
  when: '!(hit.line contains "Ran out of input" && log.has(`from_parent`))'
  evidence: hit
  title: An input file is cut short, or is not of the format expected
  explain: Most likely a download, a copy or the job that wrote it did not finish.
  fixes:
    - Check it with `ls -l` and `file`, and compare its checksum with the original's.
    - Make sure that you are within quota, then copy or write it again.
  docs: [{title: "Linux: file", url: "https://man7.org/linux/man-pages/man1/file.1.html"}]
  examples:
    fires:
      - "OSError: Unable to open file (file signature not found)"
      - 'java.io.EOFException: Unexpected end of ZLIB input stream'
      - 'EOFError: Ran out of input'
      - '[E::hts_open_format] Failed to open file "liver.bam" : Exec format error'
    quiet: ["fields.h5: Hierarchical Data Format (version 5) data"]

- id: netcdf-hdf-error
  cause: storage.fault
  role: wrapper
  beats: [cxx-uncaught-exception]
  confidence: likely
  blames: nothing
  match: 'NetCDF: HDF error'
  doubt: common.finished
  title: HDF5 failed beneath netCDF, which does not say why
  explain: Most likely the file is locked or open in another process. It may also be cut short, or the disk may be full.
  fixes:
    - Make sure that only one process writes it, and try `export HDF5_USE_FILE_LOCKING=FALSE`.
    - Check your quota, and whether `ncdump -h FILE` can read it.
  docs: [{title: "HDF5: file locking", url: "https://support.hdfgroup.org/documentation/hdf5/latest/_file_lock.html"}]
  examples:
    fires: ["OSError: [Errno -101] NetCDF: HDF error: 'tas.nc'"]
    quiet: ["netCDF-4 classic model"]

- id: file-cannot-be-opened
  cause: storage.missing-file
  role: symptom
  confidence: likely
  doubt: '!common.trouble && !(hit.line contains "PSIO_ERROR") || common.finished'
  match:
    - '(?:error|fatal)\b.{0,40}\b(?:cannot|can.t|could ?not|couldn.t|unable to|failed to) open (?:the )?(?:input |data |parameter |config\w* )?file\b'
    - 'Error in (?:file|gzfile)\(.*cannot open the connection'
    - '(?:error|fatal)\W{1,4}(?:cannot|can.t|could ?not|couldn.t|unable to|failed to) open \W?[\w./-]+\.(?:nc|h5|txt|dat|csv|inp?|nml|fa|fasta|fastq|gz|bam|vcf|json|ya?ml)\b'
    - '\berror (?:in |while |on )?opening (?:the )?(?:input|data|parameter|restart) file'
    - '(?:error|fatal)\b.{0,40}(?:could ?not|couldn.t|cannot|can.t|unable to|failed to) (?:open|read) (?:the )?(?:[\w-]+ ){1,2}file:? \W?[\w.~-]*[/.]\w'
    - 'LoadError: could not open file /|PSIO_ERROR: 5 \(file not open'
    - '(?:error|fatal)\b.{0,40}\bfile \W?[\w.~-]*[/.]\w\S* (?:could not|cannot|can.t) be (?:opened|read)'
    - '\berror (?:opening|can not open) file:? \W?[\w.~-]*[/.]\w|Error: Can not open file \S'
    - ': could not open \w+ file /\w'
    - '(?:error|fatal)\W{1,4}(?:cannot|can.t|could ?not|couldn.t|unable to|failed to) open \W?[\w.~-]*/[\w./-]+\W?$'
  unless: '\bwarn|errno|denied|for writing|https?:|/(?:dev|proc|sys)/|\.so\b'
  title: The program could not open a file
  explain: It gives no reason. Most likely the path is wrong from where the job runs, or else the file is unreadable or damaged.
  fixes:
    - Put `pwd` and `ls -l FILE` before that command in the script, and use the full path.
    - If the file is there, check its permissions, and its format with `file FILE`.
  docs: [{title: "Linux: error numbers", url: "https://man7.org/linux/man-pages/man3/errno.3.html"}]
  examples:
    fires:
      - "*** ERROR IN GRID :\nERROR IN OPENING INPUT FILE"
      - "h5dump error: unable to open file \"fields.h5\""
      - 'ERROR: Could not open /scratch/ana/geog/soiltemp/index'
    quiet: ["Opening input file grid.dat"]

- id: file-locks-unsupported
  cause: storage.fault
  blames: nothing
  match:
    - 'No locks available'
    - '(?:\bflock|lockf|\block(?:ing)?\b).*(?:Function not implemented|Operation not supported|error 524)'
    - 'FileSystem does not appear to support flock'
    - '(?:file ?system|Filesystem) (?:that )?does not support (?:file )?lock'
    - 'IOException\b.*: Function not implemented|File locking is not supported on this system'
    - 'TileDB\b.*(?:Cannot (?:\w+ )?lock|Function not implemented)'
  unless: 'ADIOI_|\bwarn'
  title: This file system does not support file locks
  explain: Some Lustre, NFS and DVS mounts do not, at least on compute nodes.
  fixes:
    - >-
      Move the cache, database or work directory to scratch or the node's own disk, as with `export
      XDG_CACHE_HOME=${TMPDIR:-/tmp}/$USER-cache`.
    - If locks worked there before, tell staff, since the lock service may be down.
  docs:
    - {title: "Linux: file locks", url: "https://man7.org/linux/man-pages/man2/flock.2.html"}
  examples:
    fires:
      - 'OSError: [Errno 37] No locks available'
      - "java.io.IOException: Function not implemented\n  at sun.nio.ch.FileDispatcherImpl.lock0(Native Method)"
      - "Fatal error:\nFile locking is not supported on this system."
    quiet:
      - Acquired lock on cache

- id: sqlite-on-shared-storage
  cause: storage.fault
  confidence: likely
  blames: nothing
  doubt: '!common.trouble'
  match:
    - '(?:sqlite\w*|OperationalError|Error)\b.*(?:database is locked|disk I/O error|locking protocol)'
    - 'database disk image is malformed'
    - '^database is locked\.?$'
  title: SQLite cannot lock or write its database
  explain: Its locks are unreliable on network file systems, most of all from several nodes at once. A full quota gives the I/O error too.
  fixes:
    - Keep the database on the node's own disk, or give each job its own.
    - End other sessions that use it, and check your quota.
  docs:
    - {title: "SQLite: use over a network", url: "https://sqlite.org/useovernet.html"}
  examples:
    fires:
      - 'sqlite3.OperationalError: database is locked'
    quiet:
      - sqlite3 version 3.45

- id: nfs-file-still-open
  cause: storage.fault
  confidence: likely
  blames: nothing
  doubt: '!common.trouble || common.crashed && !(hit.line contains "Errno")'
  match:
    - '\.nfs[0-9a-f]{8,}.*Device or resource busy'
    - 'Device or resource busy.*\.nfs[0-9a-f]{8,}'
  title: A deleted file is still open on NFS
  explain: NFS keeps it under a `.nfs` name until the last process closes it, so its directory cannot be removed yet.
  fixes:
    - Find the process with `lsof FILE` on the node that used it. The file goes when that ends.
    - If it comes from Python's `multiprocessing`, point `TMPDIR` at the node's own disk.
  docs: *nfs
  examples:
    fires:
      - 'OSError: [Errno 16] Device or resource busy: ''.nfs00000000a1b2c3d400000041'''
    quiet:
      - '-rw------- 1 ana lab 0 .nfs00000000a1b2c3d400000041'

- id: program-file-busy
  cause: storage.fault
  confidence: likely
  blames: nothing
  match: '(?::|\]) Text file busy'
  title: A program's file was being written and run at the same time
  explain: Most likely a build or a copy overlapped with a job that uses it, perhaps on another node.
  fixes:
    - Let the build or the job finish, then try again.
    - Give each job its own copy, or replace the file with `mv` rather than writing over it.
  docs: [{title: "Linux: execve", url: "https://man7.org/linux/man-pages/man2/execve.2.html"}]
  examples:
    fires: ["cp: cannot create regular file 'solver': Text file busy"]
    quiet: ["notes.txt: ASCII text"]

- id: file-lock-not-acquired
  cause: storage.fault
  confidence: likely
  blames: nothing
  match: 'The file lock \S+ could not be acquired'
  title: A lock on a file did not come free in time
  explain: Another job may hold it, or a killed one may have left it behind.
  fixes:
    - If nothing else of yours is using it, delete the lock file and try again.
    - Give each job its own cache directory, or fill the cache once before the jobs start.
  docs: [{title: "Linux: flock", url: "https://man7.org/linux/man-pages/man2/flock.2.html"}]
  examples:
    fires: ["filelock._error.Timeout: The file lock 'cache/a.lock' could not be acquired."]
    quiet: ["Lock 41 acquired on cache/a.lock"]

- id: file-system-lacks-feature
  cause: storage.fault
  role: wrapper
  beats: [cxx-uncaught-exception]
  confidence: likely
  blames: nothing
  match:
    - '(?:\]|:) Invalid cross-device link'
    - '\[Errno (?:95|38)\] (?:Operation not supported|Function not implemented): \W?[\w.~-]*/'
    - 'Operation not supported \(os error 95\)|OSError: No such device \(os error 19\)'
    - 'failed to create (?:symbolic|hard) link .*: (?:Operation not supported|Function not implemented)'
    - 'FATAL ERROR\W{1,3}could not create FIFO file|mkfifo: cannot create fifo .*: (?:Operation not (?:supported|permitted)|Function not implemented)'
  unless: '\bwarn|falling back|(?-i:\b(?:DEBUG|INFO)\b)|/(?:proc|sys|dev)/|socket'
  title:
    - {when: hit.line contains "cross-device", say: A file cannot be linked or renamed from one file system to another}
    - The file system does not support what the program tried
  explain: Links, renames, named pipes, extended attributes and memory-mapped files do not work everywhere, nor between two file systems.
  fixes:
    - Keep the input, the output and the program's cache or `$TMPDIR` on one file system.
    - Or copy the files to the node's own disk, and work there.
  docs: [{title: "Linux: error numbers", url: "https://man7.org/linux/man-pages/man3/errno.3.html"}]
  examples:
    fires:
      - "OSError: [Errno 18] Invalid cross-device link: '/tmp/part0' -> '/scratch/ana/part0'"
      - 'Exiting because of *FATAL ERROR*: could not create FIFO file liver_STARtmp/tmp.fifo.read1'
    quiet: ["warning: Invalid cross-device link, copying instead"]
