- id: collective-write-divides-by-zero
  cause: mpi.io
  confidence: likely
  beats: [floating-point-exception]
  let:
    printed: >-
      log.has(`(?i)floating[ -]point exception *(?:$|[(:)-])|SIGFPE\b[: ]|integer divide[ -]by[ -]zero`)
    told: question.has(`(?i)floating[ -]point exception|SIGFPE|(?:divi\w+)[ -]by[ -]zero`)
    in_backtrace: log.has(`ADIOI_(?:CRAY|LUSTRE)_|(?i:P?MPI_File_write_(?:at_)?all)`)
    described: >-
      question.has(`(?i)MPI_File_write_(?:at_)?all|collective(?: MPI[- ]?I/?O)? writ|MPI[- ]?I/?O collective`)
    complains: question.has(`(?i)\b(?:dies|died|crash|fail|abort|killed|throws|raises|get|getting|got)`)
    cray: log.has(`ADIOI_CRAY_|\b(?:aprun|_pmiu_daemon|nid\d{4})`) || question.has(`(?i)\b(?:cray|aprun)\b`)
  when: (printed || told && complains) && (in_backtrace || described)
  title: The collective write most likely divides by zero inside the MPI library
  explain: >-
    For a collective write on Lustre, MPI-IO shares the file out by its stripe count and size. Where it reads a zero
    for one of them, it dies of an integer division by zero, which is reported as a floating-point exception.
    Your data and compiler flags play no part in that.
  fixes:
    - Check the file's and the directory's striping with `lfs getstripe`, and write to a new directory made with `lfs setstripe -c 8 -S 1m DIR`.
    - when: cray
      say: >-
        To confirm it, turn collective buffering off with `export MPICH_MPIIO_HINTS="*:romio_cb_write=disable"`.
        Writing gets much slower, so keep it only as a stopgap.
    - when: "!cray"
      say: >-
        To confirm it, turn collective buffering off: put `romio_cb_write disable` in a file and name that in `ROMIO_HINTS`
        (on a Cray, `export MPICH_MPIIO_HINTS="*:romio_cb_write=disable"`). Writing gets much slower, so keep it only as a stopgap.
    - If that helps, the fault is the library's. Try a newer MPI module, and ask staff to report it to the vendor.
  docs:
    - {title: "ROMIO: hints", url: "https://ftp.mcs.anl.gov/pub/romio/users-guide/node6.html"}
    - {title: "NERSC: Lustre striping", url: "https://docs.nersc.gov/performance/io/lustre/"}
  examples:
    fires:
      - paste: My solver crashes with SIGFPE in a collective write on the Cray, but only with many ranks.
        says: MPICH_MPIIO_HINTS
      - paste: |
          Program received signal SIGFPE: Floating-point exception - erroneous arithmetic operation.
          #3  0x7f2b1c in ADIOI_LUSTRE_Get_striping_info
          #4  0x7f2b2d in ADIOI_LUSTRE_WriteStridedColl
        says: ROMIO_HINTS
    quiet:
      - Is MPI_File_write_all faster than one file per rank on our Lustre?
      - "ADIOI_CRAY_WRITECONTIG(261): filename='out.nc' error='Disk quota exceeded' errno=122"

- id: romio-lock-failed
  cause: mpi.io
  match:
    - 'File locking failed in ADIO'
    - 'ADIOI_(?:GEN_SetLock|Set_lock)\w*:.*(?:offset|not implemented|No locks|error)'
    - 'This requires fcntl\(2\) to be implemented'
  title: MPI-IO cannot lock the file on this file system
  explain: ROMIO takes locks for some writes. Lustre grants them only when mounted with `flock`, and NFS often not at all.
  fixes:
    - Write to the parallel scratch file system, not to your home directory.
    - Put `romio_ds_write disable` in a file and name that in `ROMIO_HINTS`, which avoids most locks.
    - If it persists, ask staff about the mount options.
  docs:
    - &romio {title: "ROMIO: hints", url: "https://ftp.mcs.anl.gov/pub/romio/users-guide/node6.html"}
  examples:
    fires:
      - 'File locking failed in ADIOI_Set_lock(fd 12,cmd F_SETLKW/7,type F_WRLCK/1,whence 0) with return value FFFFFFFF and errno 26.'
    quiet:
      - 'romio_ds_write = automatic'

- id: romio-internal-failure
  cause: mpi.io
  match:
    - 'Assertion failed in file \S*(?:romio|adio)\S*'
    - '\bad_\w+\.c:\d+: .*Assertion'
    - 'ADIO_(?:ResolveFileType|FileSysType)\w* ?\(\d+\)\S*:? .*(?:not available|unsupported|Invalid file name)'
    - 'Specified filesystem is not available'
    - 'No aggregators match'
    - 'Error in ADIOI_(?:\w+_)?Calc_aggregator'
  title: MPI-IO failed inside the library
  explain: >-
    ROMIO's collective buffering or file system driver met a case that it does not handle. A colon in a file name is also taken for
    a file system prefix.
  fixes:
    - Put `romio_cb_write disable` and `romio_cb_read disable` in a file named by `ROMIO_HINTS`. On a Cray, use `MPICH_MPIIO_HINTS`.
    - Try the generic driver with `export ROMIO_FSTYPE_FORCE=ufs:`, or a newer MPI module.
  docs:
    - *romio
  examples:
    fires:
      - 'Assertion failed in file adio/common/ad_write_coll.c at line 876: (curr_to_proc[p] + len - done_to_proc[p]) == (unsigned) size'
    quiet:
      - 'ROMIO_PRINT_HINTS=1'

- id: ompio-failed
  cause: mpi.io
  confidence: likely
  match:
    - 'mca_(?:sharedfp|fbtl|fcoll|fs|io_ompio|common_ompio)_\w+ ?:.*(?:error|fail|unable|could not)'
    - '(?:fcoll|sharedfp|fbtl)\w*: .*(?:error|failed)'
  unless: 'quota exceeded|No space left|repository_open|component_find'
  title: Open MPI's file layer, OMPIO, failed
  explain: Most likely the directory is not shared by all nodes, or its file system lacks the locks and helper files that OMPIO uses.
  fixes:
    - Write to a directory on the parallel file system that exists before the ranks open the file.
    - Switch to ROMIO with `export OMPI_MCA_io=^ompio`.
  docs:
    - &ompio {title: "Open MPI: OMPIO", url: "https://docs.open-mpi.org/en/v5.0.5/tuning-apps/mpi-io/ompio.html"}
  examples:
    fires:
      - '[n02:4410] mca_sharedfp_lockedfile_file_open: Error during file open'
    quiet:
      - 'MCA sharedfp: lockedfile (MCA v2.1.0, API v2.0.0)'

- id: parallel-io-not-built-in
  cause: mpi.io
  match:
    - 'h5py was built without MPI support'
    - 'parallel mode requires MPI enabled netcdf-c'
    - 'Parallel operation on file opened for non-parallel access'
    - 'Attempt to use feature that was not turned on when netCDF was built'
    - '.comm. is an invalid keyword argument for this function'
    - 'Unknown driver type .mpio.'
    - 'HDF5 (?:library )?(?:was |is )?(?:not (?:built|compiled|configured) with|(?:built|compiled) without|has no) (?:parallel|MPI)'
  when: '!(hit.line contains "not turned on") || log.has(`(?i)parallel|_par\b|\bpio|mpi`) || question.has(`(?i)parallel|mpi`)'
  title: This HDF5 or NetCDF most likely has no parallel I/O
  explain: The default packages are serial. Parallel access needs every layer built with the same MPI.
  fixes:
    - Load the parallel module and rebuild against it. Check with `h5pcc -showconfig` or `nc-config --has-parallel`.
    - For h5py, use `CC=mpicc HDF5_MPI=ON pip install --force-reinstall --no-deps --no-binary h5py h5py`.
  docs:
    - &h5py {title: "h5py: parallel HDF5", url: "https://docs.h5py.org/en/latest/mpi.html"}
  examples:
    fires:
      - 'ValueError: h5py was built without MPI support, can''t use mpio driver'
    quiet:
      - 'Parallel HDF5: yes'

- id: parallel-hdf5-unsupported
  cause: mpi.io
  match:
    - 'Can.t perform independent write (?:with|when) filters'
    - 'Parallel I/O does not support filters'
    - 'Parallel IO does not support (?:writing )?(?:VL|variable|region reference)'
    - 'collective (?:access|I/O|operation) .{0,30}(?:is required|not allowed in independent)'
    - 'Operation not allowed in (?:collective|independent) data mode'
    - 'Attempt to extend dataset during NC_INDEPENDENT I/O operation'
  title: This write cannot be done in the chosen parallel mode
  explain: >-
    Compressed or growing datasets must be written collectively, by all ranks. Data of variable length cannot be written in
    parallel.
  fixes:
    - 'Use collective access: `with dset.collective:` in h5py, or `nc_var_par_access(..., NC_COLLECTIVE)`.'
    - Or turn compression off, and use types of fixed size.
  docs:
    - *h5py
  examples:
    fires:
      - 'OSError: Can''t write data (Can''t perform independent write with filters in pipeline.)'
    quiet:
      - 'Using collective I/O'

- id: pnetcdf-ranks-disagree
  cause: mpi.io
  match:
    - 'NC_EMULTIDEFINE\w*[):]'
    - '(?:is|are) inconsistent (?:among|across) processes'
  when: log.has(`(?i)netcdf|ncmpi|nfmpi|NC_E|\bpio`)
  title: The ranks define the NetCDF file differently
  explain: PnetCDF needs the same dimensions, variables and attributes from every rank. A time stamp or an unset value often differs.
  fixes:
    - Set `export PNETCDF_SAFE_MODE=1` to find the call, then broadcast that value from rank 0.
  docs:
    - &pnetcdf {title: "PnetCDF: documentation", url: "https://parallel-netcdf.github.io/"}
  examples:
    fires:
      - 'ncmpi_enddef: File header is inconsistent among processes'
    quiet:
      - 'PnetCDF version 1.12.3'

- id: pnetcdf-size-limit
  cause: mpi.io
  confidence: likely
  match:
    - 'One or more variable sizes violate format constraints'
    - 'Overflow when type cast to 4-byte integer'
    - 'exceeds? (?:the )?(?:max|limit).{0,20}INT_MAX.*(?:MPI-IO|PnetCDF)'
  title: A variable or request is too large for this NetCDF format
  explain: The classic formats allow 2 to 4 GB a variable, and MPI-IO often 2 GB a rank in one call.
  fixes:
    - Write CDF-5 (`NC_64BIT_DATA`) or NetCDF-4.
    - Use more I/O ranks, so that each writes less.
  docs:
    - *pnetcdf
  examples:
    fires:
      - 'NetCDF: One or more variable sizes violate format constraints'
    quiet:
      - 'format: 64-bit data'

- id: mpi-io-failed
  cause: mpi.io
  confidence: likely
  match:
    - 'MPI_File_\w+(?:\(\))? (?:failed|returned (?:an )?error)'
    - '(?:error (?:occurred )?in|failed in|error (?:on|from|calling)) P?MPI_File_\w+'
    - 'MPI_ERR_(?:IO|FILE|AMODE|BAD_FILE|FILE_IN_USE|UNSUPPORTED_DATAREP|UNSUPPORTED_OPERATION): \w'
    - 'Other I/O error ?, error stack'
    - 'ADIOI?_\w+ ?\(\d+\)\.*: ?(?:Other I/O error|\w+.*(?:error|fail))'
    - 'H5FD_+mpio_\w+\(\): .*(?:fail|error|can.t|unable)'
    - 'MPI error \(MPI_File_\w+\)'
    - '\bADIOI?_\w+ ?\(\d+\)\.*: ?(?:Fail|Error|Invalid|Unable|System call)'
    - 'error occurs in MPI-IO|Parallel operation (?:error|failed)|NetCDF: (?:MPI operation failed|Error initializing for parallel)'
  unless: 'quota|No space left|Permission denied|No such file|does not exist'
  let:
    other: >-
      log.has(`(?i)quota exceeded|No space left|Permission denied|Access denied|MPI_ERR_(?:ACCESS|NO_SUCH_FILE|NO_SPACE|QUOTA)|File
      \S* ?does not exist`)
  when: '!other'
  title: A parallel file operation failed in MPI-IO
  explain: All ranks must open the same path, on a file system that supports parallel access, and take part in each collective call.
  fixes:
    - Use a directory on the parallel scratch file system, and check your quota there.
    - 'Try the other I/O layer: `OMPI_MCA_io=^ompio` for Open MPI, or `romio_cb_write disable` in the file named by `ROMIO_HINTS`.'
    - If it fails only for large data, keep each rank's share of a call below 2 GB.
  docs:
    - *romio
    - &lustre {title: "NERSC: Lustre striping", url: "https://docs.nersc.gov/performance/io/lustre/"}
  examples:
    fires:
      - '#004: H5FDmpio.c line 1636 in H5FD__mpio_write(): MPI_File_write_at_all failed'
    quiet:
      - 'MPI_File_write_at_all took 1.2 s'

- id: parallel-hdf5-failed
  cause: mpi.io
  role: wrapper
  confidence: likely
  match:
    - 'Error detected in HDF5 \S+ MPI-process \d'
    - '(?:nc|nf|nf90)_(?:create|open)_par\b.*(?:error|fail)|(?:error|fail).*(?:nc|nf|nf90)_(?:create|open)_par\b'
    - '\bPIO: (?:FATAL )?ERROR|Abort with message .* in file \S*pio\w*\.c'
  when: >-
    !log.has(`(?i)not found|doesn.t exist|already exists|not a (?:location|dataset|file|group|datatype)|signature|No such file`)
  doubt: common.finished
  title: A parallel HDF5 or netCDF call failed
  explain: The deepest numbered entry has the reason. Most likely MPI-IO refused the operation, or the ranks did not all make the same call.
  fixes:
    - Run it on one rank. If that works, check that every rank takes part in collective calls.
    - Try without MPI-IO tuning (`ROMIO_HINTS`, `I_MPI_EXTRA_FILESYSTEM`), on the parallel file system rather than NFS.
  docs: [*romio]
  examples:
    fires: ["HDF5-DIAG: Error detected in HDF5 (1.12.2) MPI-process 3:\n  #000: H5F.c line 707 in H5Fflush(): unable to flush file"]
    quiet: ["Parallel HDF5: yes"]

- id: mpi-io-file-missing
  cause: storage.missing-file
  confidence: likely
  match:
    - 'MPI_ERR_NO_SUCH_FILE: no such'
    - 'File does not exist, error stack'
    - 'ADIOI?_\w+ ?\(\d+\)\.*: ?File \S+ does not exist'
  title: MPI-IO cannot find the file or its directory
  explain: Every rank opens the path by itself, so it must exist on every node.
  fixes:
    - Use a full path on a shared file system, and create the directory before the run.
  docs:
    - *ompio
  examples:
    fires:
      - "[node01:32097] *** MPI_ERR_NO_SUCH_FILE: no such file or directory"
    quiet:
      - 'MPI_MODE_CREATE | MPI_MODE_WRONLY'
