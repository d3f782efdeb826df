- id: working-folder-gone
  cause: storage.missing-file
  confidence: likely
  match:
    - 'getcwd: cannot access parent directories'
    - '(?:getcwd|get_current_dir|uv_cwd)\S*.{0,20}(?:failed|No such file)'
  unless: '\bwarn'
  title: The working directory no longer exists
  explain: It was deleted or replaced while the shell or job was in it, or its file system is not mounted.
  fixes:
    - Change to it again by its full path, or `cd ~`, and start again.
    - Check that no other job or clean-up removes it.
  docs: &path
    - {title: "Linux: how paths are resolved", url: "https://man7.org/linux/man-pages/man7/path_resolution.7.html"}
  examples:
    fires:
      - 'shell-init: error retrieving current directory: getcwd: cannot access parent directories: No such file or directory'
    quiet:
      - getcwd returned /home/ana

- id: cd-folder-missing
  cause: storage.missing-file
  confidence: likely
  doubt: common.finished && !common.asks
  beats: [input-file-missing]
  match:
    - '\bcd: (?P<path>[^:]+): No such file or directory'
    - '\bcd: can.t cd to (?P<path>\S+)'
  title: The directory {{ hit.groups.path }} does not exist there
  explain: The script goes on in the wrong directory, so later errors may follow from this.
  fixes:
    - Check the spelling, and that the file system is mounted on the compute nodes. Make it with `mkdir -p` if it is new.
    - Write `cd DIR || exit 1`, so that the job stops at once.
  docs: *path
  examples:
    fires:
      - '/var/spool/slurmd/job41/slurm_script: line 9: cd: /scratch/ana/run2: No such file or directory'
    quiet:
      - cd /scratch/ana/run2

# Only wordings that tell of reading or writing data. The bare phrase may as well be a program, a library or a header.
- id: input-file-missing
  cause: storage.missing-file
  confidence: likely
  doubt: '!common.trouble && common.finished'
  match:
    - '(?:FileNotFoundError|IOError|OSError): \[Errno 2\] [^:]+: b?[''"](?P<path>[^''"]*[./][^''"]*)[''"]'
    - '(?:ba)?sh: line \d+: (?P<path>\S+\.(?:txt|dat|inp?|csv|log|err|gz|json|nml)): No such file'
    - 'script: line \d+: (?P<path>\S+\.(?:txt|dat|inp?|csv|log|err|gz|json|nml)): No such file'
    - 'impossible d.(?:évaluer|ouvrir|accéder).*Aucun fichier ou dossier'
    - 'can.t open file ''(?P<path>[^'']+)'': (?:\[Errno 2\]|No such file)'
    - '(?:cannot|can.t|could not|couldn.t|unable to|failed to|fail to|error) (?:open|read|stat|access|create|touch)\w*\b.*No such file or directory'
    - '(?:FileNotFoundException|NoSuchFileException): (?P<path>\S+)'
    - '\b(?:cat|grep|gzip|zcat|awk|sed|head|tail|wc|cut|sort|tee|md5sum): (?P<path>[^\s:]+): No such file or directory'
    - 'ENOENT: no such file or directory, (?:open|stat|scandir) ''(?P<path>[^'']+)'''
    - '(?:link_stat|change_dir) "(?P<path>[^"]+)".* failed: No such file'
    - '(?:MPI_ERR_NO_SUCH_FILE|NetCDF(?: error)?:? No such file|Error opening.*No such file)'
    - '\[Errno 40\] Too many levels of symbolic links: b?[''"](?P<path>[^''"]+)'
  unless: &other
    - 'Fortran runtime error|shared (?:object|librar)|\.so\b|dlopen|\.(?:h|hpp|hh|cuh|mod|o|a)\b[''"’]?:? |module file|fatal error: \S+: No such|\bld: |\bmake(?:\[\d+\])?:'
    - 'execv|interpreter|Cannot run program|fork/exec|\benv: |/bin/[\w.+-]+[''"’:]|(?:^|[^\w.])/(?:proc|sys|dev|etc)/|\.sock\b|shm_open|\.sif\b'
    - '\bwarn(?:ing)?\b|(?-i:\b(?:DEBUG|INFO)\b)|\b(?:debug\d?|info):|\brm: |can.t chdir|slurmstepd|Unable to create TMPDIR|munge|\bUCX\b|NCCL|pmix|orte_|ompi\.|known_hosts|identity file|bus connection|modulefile|conda-meta|/pip-'
  when: '!log.has(`in _execute_child`)'
  evidence: hit
  title:
    - when: hit.groups.path != ""
      say: '{{ hit.groups.path }} is not where the program looks'
    - A file or directory is not where the program looks
  explain: A relative path starts from the job's working directory. A node's `/tmp` is its own, and a container sees only what is bound into it.
  fixes:
    - Check the path with `ls -l` from inside the job, and give it in full. For an output file, make its directory first with `mkdir -p`.
    - If an earlier step should have made it, look for that step's error. Files in scratch may also have been purged.
  docs: *path
  examples:
    fires:
      - "FileNotFoundError: [Errno 2] No such file or directory: 'data/train.csv'"
      - 'cp: cannot stat ''mesh.in'': No such file or directory'
      - 'OSError: [Errno 40] Too many levels of symbolic links: ''runs/latest'''
    quiet:
      - 'rm: cannot remove ''old.log'': No such file or directory'

# A wrapper, so that any rule that knows what kind of file it is comes first.
- id: file-missing-suspected
  cause: storage.missing-file
  role: wrapper
  confidence: likely
  doubt: '!common.trouble'
  match:
    - 'No such file or directory'
    - '\b(?:file|directory|folder|path)\b[^.]{0,3}(?:\S+ )?(?:does not|doesn.t) exist'
    - '(?:error|fatal|exception)\b.*\b(?:file not found|(?:cannot|could not|unable to) (?:find|locate) (?:the )?(?:input |data )?file)'
    - 'FileNotFoundError: \S'
    - 'Aucun fichier ou dossier de ce type|Datei oder Verzeichnis nicht gefunden|No existe el (?:fichero|archivo) o el directorio'
    - 'File o directory non esistente'
    - '没有那个文件或目录'
    - 'そのようなファイルやディレクトリはありません'
    - '(?:error|fatal|exception)\b.*\bNo such (?:file|directory)\b'
    - '(?:error|fatal|exception)\b.*\b(?:input|data|reference|config\w*) (?:file|directory|folder) \S+ (?:was |is )?(?:not found|missing|could not be found)'
    - '(?:error|fatal|exception)\W{1,4}\S*/\S+ (?:does not exist|not found\.)'
    - '(?:cannot|could not|unable to) (?:find|locate) (?:the )?(?:input |data )?file:? \W?[\w.~-]*/'
    - 'NotADirectoryError: \[Errno 20\]'
    - 'No files match pattern'
    - '\[E::\w+\] (?:Failed|fail) to open (?:file )?\S'
    - '\b(?:file|directory|folder):? [\w.~-]*/\S+ (?:was |is )?(?:not found|missing|could not be found)'
    - '(?:error|fatal|exception)\b.*\b(?:does not|doesn.t) exist\W{1,3}[\w.~-]*/\w'
    - '(?:file(?:name)?|directory|folder|path) (?:does not exist|doesn.t exist|not found|is missing)\W{1,3}[\w.~-]*/\w'
    - '(?:error|fatal|exception)\b.*\b(?:missing|non-?existent) (?:input |data |required )*file\W{1,3}[\w.~-]*/\w'
    - '\bfile not found\W{1,3}[\w-]+\.[a-z]'
    - '(?:error|fatal|exception)\W{1,4}(?:the )?(?:input |data )?file \W?[\w-]+\.\w+\W? (?:was |is )?(?:not found|missing|could not be found)'
    - '(?:error|fatal|exception)\b.*\bpath \W?[\w.~-]*/\S+ (?:was )?(?:not found|could not be found)'
    - '\bNo (?:\w+ ){0,3}(?:data)?files? (?:were |was |could be )?found (?:in|at|under|for|matching):? \W?[\w.~*-]*/'
    - '(?:Invalid|Incorrect) (?:input )?(?:path|directory|file ?name):? \W?[\w.~-]*/\w|Error: \W?[\w.~-]*/\S+ is not a (?:valid |existing )?(?:file|directory)'
    - '(?:error|fatal|exception)\W{1,6}(?:table|database|dataset|image|mesh|index|checkpoint|model) \W?[\w.~-]*/\S+ (?:does not exist|not found)'
    - '(?:error|fatal|exception|failed)\b.*: Could not find \W?[\w./~-]+\.(?:txt|csv|tsv|dat|json|ya?ml|xml|nc|h5|bam|vcf|fa|fasta|fastq|gz|mrc|star|xf|pdb|nii|inp)\W*$'
    - 'Arquivo ou diretório inexistente|(?-i:Нет такого файла или каталога)|그런 파일이나 디렉터리가 없습니다'
  unless: *other
  when: '!log.has(`in _execute_child`) && (log.has(`\bopen\(`) || hit.line matches `FATAL.*No such file` || log.near(hit, 0, `[\w~]/\w|\w\.[a-zA-Z]\w{0,5}\b`) != nil)'
  evidence: hit
  title: Something names a file or directory that is not there
  explain: Most likely the path is misspelt, is relative to another directory, or is not visible on that node.
  fixes:
    - Check the path with `ls -l` from inside the job, and give it in full.
    - If an earlier step should have made it, look for that step's error.
  docs: *path
  examples:
    fires:
      - "FAIL at line=19 <File ./inputs/ozone.nc not found>\napplication called MPI_Abort(MPI_COMM_WORLD, 1) - process 1"
      - 'Error: input file reads/s1.fastq does not exist'
    quiet:
      - Output directory out/run1 does not exist, creating it

- id: index-or-data-missing
  cause: storage.missing-file
  role: wrapper
  beats: [cxx-uncaught-exception, sequence-data-rejected]
  confidence: likely
  match:
    - 'does not exist or is not a (?:Bowtie|HISAT)|Could not locate a (?:Bowtie|HISAT)\S* index|fail to locate the index'
    - 'No alias or index file found for|does not contain necessary file'
    - 'does not appear to have a file named|Error no file named \S+.* found in directory'
    - '(?:error|fatal)\b.{0,40}\b(?:file|directory|folder) \W?[\w.~-]*[/.]\w\S* (?:cannot|could not|can.t) be (?:found|located)'
    - 'Unable to find file or directory \W\w|Error in setwd\(.*cannot change working directory'
    - 'No (?:INCAR|POSCAR|POTCAR) found, STOPPING'
    - 'A USER ERROR has occurred: .*(?:It doesn.t exist|for reference \S+ does not exist|file \(\S+\) does not exist|An index is required but was not found)'
    - 'EXITING because of .{0,20}ERROR\W{1,2}could not open (?:genome|readFilesIn|input file|file |user-defined|--inputBAM)'
    - 'Cannot save file into a non-existent directory|Repo id must be in the form .{0,50}: \W?[.~]{0,2}/\w'
  unless: '\bwarn|\.(?:so|h|mod)\b'
  title: A file, index or database is not where the program looks
  explain: An index or database is often named by the start that its files share, not by its directory or by one file.
  fixes:
    - List it with `ls -l PATH*` from inside the job, and give the path in full.
    - If it was still being built or downloaded, check that this finished. A container sees only what is bound into it.
  docs: *path
  examples:
    fires:
      - "[E::bwa_idx_load] fail to locate the index files"
      - 'A USER ERROR has occurred: Fasta index file ref/mouse.fa.fai for reference ref/mouse.fa does not exist.'
      - 'EXITING because of fatal input ERROR: could not open readFilesIn=liver_1.fq'
      - 'HFValidationError: Repo id must be in the form ''repo_name'' or ''namespace/repo_name'': ''/scratch/ana/tuned''.'
    quiet: ["Loading the index files"]

- id: output-not-created
  cause: storage.missing-file
  role: wrapper
  confidence: likely
  match:
    - 'EXITING because of .{0,24}error: could not (?:create (?:\S+ )?output (?:file|directory)|make (?:temporary|pass1) directory)'
    - 'A USER ERROR has occurred: Couldn.t write file'
  unless: 'denied|space|quota|read-only|too many'
  title: The program could not create its output
  explain: Most likely the directory does not exist, or is not yours to write in.
  fixes:
    - Make it first with `mkdir -p`, and see its rights with `namei -l PATH`.
    - Remove temporary directories that an earlier run left there, and check your quota.
  docs: *path
  examples:
    fires: ['EXITING because of FATAL ERROR: could not create output file: out/liverLog.out']
    quiet: ['Created output file out/liverLog.out']

- id: temporary-folder-unusable
  cause: storage.missing-file
  confidence: likely
  match:
    - '(?:Failure|error occurred while) working with the tmp directory'
    - 'cannot create .R_TempDir|creating temporary file for .-e. failed'
    - 'temp_directory_path\W.*(?:No such file|Not a directory)'
  when: '!log.has(`No space left|quota exceeded|Too many open files`)'
  evidence: hit
  title: The program cannot use its temporary directory
  explain: Most likely the directory does not exist on that node or inside the container. It may also be full or read-only.
  fixes:
    - Put `mkdir -p "$TMPDIR"; df -h "$TMPDIR"` before the command, and likewise for a directory that an option names.
    - In a container, bind that directory too.
  docs: *path
  examples:
    fires:
      - "Fatal error: cannot create 'R_TempDir'"
      - 'A USER ERROR has occurred: Failure working with the tmp directory /local/ana.'
    quiet: ['Using the tmp directory /local/ana']
