- id: shell-command-not-found
  cause: env.command-not-found
  doubt: common.finished && !common.trouble
  match:
    - 'zsh:(?:\d+:)? command not found: (?P<program>\S+)'
    - '(?P<program>[^\s:]+): (?:command not found|commande introuvable|Befehl nicht gefunden|Kommando nicht gefunden|orden no encontrada|comando non trovato)'
    - '(?:sh|slurm_script): (?:line )?\d+: (?:exec: |eval: )?(?P<program>[^\s:]+): not found'
    - '\bexec: (?P<program>[^\s:]+): not found'
    - '\benv: [‘''"]?(?P<program>[\w./+-]+)[’''"]?: No such file or directory'
    - 'Command .(?P<program>[\w.+-]+). not found, (?:but can|did you)'
    - '(?P<program>[^\s:]+): comando não encontrado'
    - '(?P<program>[^\s:]+): 未找到命令'
    - ': \d+: eval: (?P<program>[^\s:]+): not found'
    - '(?P<program>[^\s:]+): (?:コマンドが見つかりません|команда не найдена|명령어를 찾을 수 없음)'
    - '(?P<program>[^\s:]+)[ \x{a0}]: commande introuvable'
  # Damaged scripts and start-up files give the same words.
  unless:
    - '\\r|\^M|\$''|(?-i:SBATCH): |#PBS|#!|\x{feff}|[“”–]'
    - '\b(?:module|ml|_module_raw|conda|mamba|source|shopt|\[\[): (?:command )?not found|not found: (?:module|ml|conda)$'
    - '(?:bashrc|bash_profile|/profile|profile\.d/\S+): line|\./configure: line'
    - '(?-i:(?:\bexport|\w=\S*): Command not found\.)'
    - ': -[\w=+-]+: (?:command )?not found'
    - '\bsh: (?:(?:line )?1: )?(?:git|hg|svn|lsb_release|tput): (?:command )?not found'
  title: The command {{ hit.groups.program }} was not found
  explain:
    - {when: 'hit.groups.program startsWith "-"', say: 'This is an option, so the line before it most likely lacks its final `\`, or has a space after it.'}
    - when: 'hit.groups.program in ["sbatch", "srun", "squeue", "sacct", "qsub", "bsub"]'
      say: The scheduler's commands are missing inside containers, off the cluster, and after `PATH` is overwritten.
    - {when: 'hit.groups.program in ["docker", "sudo", "apt", "apt-get", "yum"]', say: Clusters seldom offer it. Use modules or Apptainer instead.}
    - No directory on `PATH` holds it where the command ran.
  fixes:
    - Load its module or activate its environment first, inside the job script if it is a job. `module avail NAME` searches.
    - For a program of your own, give the full path, or `./NAME` in the current directory.
  docs: &search
    - {title: "Bash: how commands are found", url: "https://www.gnu.org/software/bash/manual/html_node/Command-Search-and-Execution.html"}
  examples:
    fires:
      - {paste: '/var/spool/slurmd/job12/slurm_script: line 9: samtools: command not found', says: samtools}
      - "./job.sh: line 1: gmx_mpi: command not found"
      - "/usr/bin/env: ‘python’: No such file or directory"
    quiet: ['what does command not found mean in general']

- id: launcher-program-not-found
  cause: env.command-not-found
  match:
    - 'execve\(\): (?P<program>[^\s:]+): No such file'
    - 'execvp error on file (?P<program>\S+) \(No such file'
    - 'unable to find the specified executable file'
    - '(?:could not|couldn.t) (?:access|find|access or execute) (?:an|the) executable'
    - 'unable to launch the specified application as it could not (?:access|find)'
    - '"(?P<program>[^"]+)": executable file not found in'
    - 'Cannot run program "(?P<program>[^"]+)".*error=2\b'
    - '(?:nohup|timeout|time|nice|stdbuf|taskset|xargs): (?:failed to (?:run command|execute)|cannot run) [‘'']?(?P<program>[^\s:’'']+)[’'']?: No such file'
    - 'aprun: file (?P<program>\S+) not found'
    - 'Can.t exec "(?P<program>[^"]+)": No such file'
  unless: 'execve\(\): (?:module|\S*slurm_script):'
  let:
    program: >-
      hit.groups.program != "" ? hit.groups.program : log.near(hit, 12, `Executable: (?P<name>\S+)`).groups.name
  title: >-
    The launcher cannot find {{ program != "" ? program : "the program" }}
  explain: It is not on `PATH`, or not at that path, on the node or in the container that was to run it.
  fixes:
    - Give the full path, on a file system that compute nodes share, and load its module before the launch line.
    - Check the launch line; a mistyped option can be taken for the program's name.
    - If the file is there, see with `file PROGRAM` and `head -1 PROGRAM` whether its interpreter is.
  docs: *search
  examples:
    fires:
      - {paste: "slurmstepd: error: execve(): lmp: No such file or directory\nsrun: error: n1: task 0: Exited with exit code 2", says: find lmp}
      - "[proxy:0:0@node01] [proxy:0:0@node01] HYDU_create_process (utils/launch/launch.c:73): execvp error on file ./wrf.exe (No such file or directory)"
    quiet: ['execve("/bin/ls", ["ls"], 0x7ffd) = 0']

- id: launcher-program-not-executable
  cause: env.command-not-found
  beats: [permission-denied]
  match:
    - 'execve\(\): (?P<program>[^\s:]+): Permission denied'
    - 'execvp error on file (?P<program>\S+) \(Permission denied'
    - '(?:sh|slurm_script): (?:(?:line )?\d+: )?(?P<program>\./[\w+-]+(?:\.(?:sh|py|pl|x|exe|R))?|\S*/bin/[\w.+-]+): Permission denied'
    - 'Cannot run program "(?P<program>[^"]+)".*error=13\b'
    - '(?P<program>[^\s:]+): cannot execute: Permission denied'
    - '(?:^|line \d+: )(?P<program>\./[\w+-]+(?:\.(?:sh|py|pl|x|exe|out|R))?): Permission denied'
  title: You are not allowed to run {{ hit.groups.program }}
  explain: Most likely the file lacks its execute bit, as it does after some copies and downloads.
  fixes:
    - If it is yours, run `chmod u+x {{ hit.groups.program }}`.
    - Check with `ls -ld` that it is a file, not a directory. Some file systems are mounted `noexec`; move it off those.
  docs: *search
  examples:
    fires: ['slurmstepd: error: execve(): /home/ann/run.sh: Permission denied', 'bash: ./run.sh: Permission denied']
    quiet: ['-rwxr-xr-x 1 ann ann 120 run.sh']

- id: shell-program-path-wrong
  cause: env.command-not-found
  match:
    - '(?:sh: |slurm_script: |line \w+: )(?P<program>\./[\w+-]+(?:\.(?:sh|py|pl|x|exe))?|a\.out|\S*/bin/[\w.+-]+|\S+\.(?:exe|x)): No such file'
  unless: '/bin/activate'
  title: There is no program at {{ hit.groups.program }}
  explain: A relative path counts from the job's working directory, which need not be the script's.
  fixes:
    - Check with `ls -l {{ hit.groups.program }}` that it was built, and use its full path.
    - If it is there, `file {{ hit.groups.program }}` shows whether it wants a loader that this node lacks.
  docs: *search
  examples:
    fires: ['/var/spool/slurmd/job12/slurm_script: line 9: ./wrf.exe: No such file or directory']
    quiet: ['./wrf.exe: ELF 64-bit LSB executable']

- id: shell-program-loader-missing
  cause: env.command-not-found
  confidence: likely
  match: '(?P<program>[^\s:]+): cannot execute: required file not found'
  title: "`{{ hit.groups.program }}` is there, but what should run it is not"
  explain: For a script, that is the interpreter on its `#!` line. For a binary, it is the loader of the system that it was built on.
  fixes:
    - Look at `head -1 FILE | cat -A`. Fix the path, or run `dos2unix` if the line ends in `^M`.
    - For a binary, see the loader with `file FILE`, and rebuild it here.
  docs: [{title: "Linux: execve", url: "https://man7.org/linux/man-pages/man2/execve.2.html"}]
  examples:
    fires: ["bash: ./solver: cannot execute: required file not found"]
    quiet: ["solver: ELF 64-bit LSB executable"]

- id: make-compiler-unset
  cause: '{{ log.has(`failed for package`) ? "r.package" : "build.compile" }}'
  confidence: likely
  match: '(?:: |^)-(?:shared|c|o|std=\S+|[IDLOWfg]\S*): (?:command )?not found'
  when: 'log.has(`\bmake(?:\[\d+\])?: |failed for package`)'
  title: The build has no compiler set for this language
  explain: A variable such as `CXX` or `FC` is empty, so the shell took the first option for the command.
  fixes:
    - Load a compiler module, and set that variable for the build.
    - {when: "log.has(`failed for package`)", say: "For R, set it in `~/.R/Makevars`, as in `CXX17 = g++`."}
  docs: [{title: "GNU make: errors", url: "https://www.gnu.org/software/make/manual/html_node/Error-Messages.html"}]
  examples:
    fires: ["/bin/sh: 1: -O2: not found\nmake: *** [Makefile:9: grid.o] Error 127"]
    quiet: ["g++ -O2 -c grid.cpp"]

- id: program-not-on-path
  cause: env.command-not-found
  confidence: likely
  doubt: '!(hit.line matches `^(?:sbatch|srun|mpirun|mpiexec): `) && !common.trouble'
  match:
    - '\b(?:not found|not installed|not available|could not be found|cannot be found) (?:in|on) (?:the |your )?(?:system )?(?-i:\$?PATH)\b'
    - '\b(?:could not|cannot|can.t|unable to|failed to) (?:find|locate) (?:the |an? )?(?:\S+ )?executable'
    - '\b(?:could not|cannot|unable to) (?:find|locate) \S+ (?:in|on) (?:the |your )?(?-i:\$?PATH)\b'
    - '\bexecutable (?:\S+ )?(?:was )?not found'
    - 'No such file or directory: .(?:sbatch|srun|squeue|sacct|qsub|bsub|mpirun|mpiexec|mpicc|git|gcc|g\+\+|nvcc|cmake|ninja|make|java|ffmpeg|samtools|Rscript|python3?|singularity|apptainer|docker)[''"]'
    - 'make(?:\[\d+\])?: [\w+.-]+: No such file or directory'
    - '\(command not found\)|error: command not found'
    - '^command not found$'
    - '^(?:sbatch|srun|mpirun|mpiexec|mpicc|python3?|Rscript|nvcc|gcc|cmake): (?:not found|No such file or directory)$'
  unless: 'warn|(?-i:\b(?:INFO|DEBUG)\b)|^checking |^-- |(?:module|ml|conda): command'
  title: A program that is needed is not on the path
  fixes:
    - Load its module or activate its environment in the job script, and check with `command -v NAME`.
    - For a program of your own, add `export PATH=/its/directory:$PATH`.
  docs: *search
  examples:
    fires: ["FileNotFoundError: [Errno 2] No such file or directory: 'sbatch'"]
    quiet: ['WARNING: dot not found in PATH, skipping graphs']

# Start-up files and programs' probes for a version go on without the command.
- id: optional-command-not-found
  cause: env.command-not-found
  role: wrapper
  confidence: likely
  doubt: common.crashed || !common.trouble && log.count(`\S`) > 1
  match:
    - '(?:bashrc|bash_profile|/profile|profile\.d/\S+): line \d+: (?P<program>[^\s:]+): command not found'
    - '\bwhich: no (?P<program>\S+) in \('
    - '\bsh: (?:(?:line )?1: )?(?P<program>git|hg|svn|lsb_release|tput): (?:command )?not found'
  unless: 'warn|(?-i:\b(?:INFO|DEBUG)\b)|(?:module|ml|conda): command'
  title: The command {{ hit.groups.program }} is not on the path
  explain: That matters only if the job needs it. Whatever looked for it most likely went on.
  fixes:
    - If it is needed, load its module first, and check with `which {{ hit.groups.program }}`.
    - If a start-up file calls it, remove that line or guard it with `command -v`.
  docs: [{title: "Bash: manual", url: "https://www.gnu.org/software/bash/manual/bash.html"}]
  examples:
    fires: ["Why is this?\n/home/ana/.bashrc: line 8: rbenv: command not found", "The build fails\nsh: 1: git: not found"]
    quiet: ["sh: 1: solver: not found"]

# Python names the program as it would a data file. Only the traceback tells them apart.
- id: python-subprocess-not-found
  cause: env.command-not-found
  confidence: likely
  match: '(?:FileNotFoundError|OSError): \[Errno 2\] No such file or directory(?:: .(?P<program>[\w./+-]+))?'
  when: log.near(hit, 6, `in _execute_child|raise child_exception`) != nil
  evidence: hit
  title:
    - {when: hit.groups.program != "", say: "Python could not find {{ hit.groups.program }} to run it"}
    - Python could not find a program to run
  explain: Most likely it is not on the job's path. The same error comes if the directory to run it in is missing.
  fixes:
    - Load its module or activate its environment in the job script, and check with `command -v NAME`.
    - In your own code, pass the program and its arguments as a list, not as one string.
  docs: [{title: "Python: subprocess", url: "https://docs.python.org/3/library/subprocess.html"}]
  examples:
    fires:
      - paste: "  File \"subprocess.py\", line 1955, in _execute_child\nFileNotFoundError: [Errno 2] No such file or directory: 'mafft'"
        says: mafft
    quiet: ["FileNotFoundError: [Errno 2] No such file or directory: 'mesh.dat'"]

# A pipeline's check of the tools that it calls.
- id: required-program-missing
  cause: env.command-not-found
  role: wrapper
  confidence: likely
  beats: [cxx-uncaught-exception, file-missing-suspected]
  match:
    - '(?:can.t|cannot|could ?not|couldn.t|unable to|failed to) (?:find|see|locate) .{1,60} (?:in|on) (?:the |your )?(?:system )?\W?(?-i:PATH)\b'
    - '(?:error|fatal|exception)\b.{0,80}\b(?:not found in (?:your |the |system )?path\b(?:$|[.,!]| or)|(?:is|are) not (?:in|on) (?:your |the )?\W?(?-i:PATH)\b)'
    - '(?:error|fatal|exception)\b.{0,120}(?:installed and|sure (?:that )?(?:it|\S+) is) (?:available |accessible )?(?:in|on) (?:your |the )?(?:system )?\W?PATH\b'
    - '(?-i:\bERROR|\bError|\berror)\]?:? \W?[\w.+-]+\W? (?:is )?not installed\W*$'
    - '(?:error|fatal|exception)\b.{0,40}\b(?:missing|required) (?:required |external )?(?:programs?|executables?|binary|binaries)\b.{0,40}(?:: \w|not found|missing)'
    - '(?:error|fatal|exception)\b.{0,40}\b(?:program|binary|executable|command) \W?[\w./+-]+\W? (?:was |is )?(?:not found|could not be found|cannot be found)'
    - '(?:could not|cannot|can.t|unable to) (?:find|locate) (?:the |required )+(?:program|binary)\b'
    - 'could not spawn .*\(ENOENT\)|Error: spawn \S+ ENOENT'
    - 'Ninja is required to load C\+\+ extensions|could not find an mpi interface'
    - '(?:could not|cannot|unable to|failed to) (?:execute|launch) \W?[\w./+-]+\W?: (?:\[Errno 2\] )?No such file'
    - 'No command "\S+" found on host|problem with execution of \S+ on'
  unless: 'warn|(?-i:\b(?:INFO|DEBUG)\b)|^checking |^-- |\.(?:so|h|mod)\b|librar|\b(?:I|we) (?:can|could)|\?$'
  title: A program that this one calls is not on the path
  fixes:
    - Load the module or activate the environment that has it in the job script, and check with `command -v NAME`.
    - For a program of your own, add `export PATH=/its/directory:$PATH`.
  docs: *search
  examples:
    fires:
      - "Can't find required 'hmmscan' in your $PATH"
      - "[12:01:07] ERROR: bedtools is not installed"
      - 'ERROR: minimap2 not installed'
    quiet: ["Found hmmscan in your $PATH", "WARNING: could not find pigz in PATH, using gzip"]
