- id: gromacs-blowing-up
  cause: app.input
  match:
    - 'Too many LINCS warnings'
    - 'water molecules? .*can ?not be settled'
    - 'communicated to PME (?:rank|node) \d+ are more than'
    - 'moved too far between two domain decomposition steps|moved more than the distance allowed by the domain'
    - 'force on at least one atom is not finite|total potential energy is -?(?:nan|inf)|which is (?:extremely high|not finite)\. '
    - 'bonded interactions could not be calculated because some atoms'
  title: The simulated system blew up
  explain: >-
    Forces grew so large that atoms flew apart. Most likely atoms overlap, equilibration was too short, or the topology or time
    step is wrong.
  fixes: &settle
    - Minimise again, and inspect the atoms that the log names.
    - Equilibrate with restraints and a smaller `dt`, and check the parameters of any ligand.
  docs: &errors [{title: "GROMACS: common errors", url: "https://manual.gromacs.org/current/user-guide/run-time-errors.html"}]
  examples:
    fires: ["Fatal error:\nToo many LINCS warnings (1000)"]
    quiet: ["Initializing Parallel LINear Constraint Solver"]

- id: gromacs-lincs-warning
  cause: app.input
  confidence: likely
  doubt: "!common.trouble"
  match:
    - '\(ps\) LINCS WARNING'
    - 'Pressure scaling more than 1%'
    - '^LINCS WARNING'
  title: The simulated system is becoming unstable
  explain: A few such warnings pass during minimisation. In a run they mostly mean that it is blowing up, and a crash follows.
  fixes: *settle
  docs: *errors
  examples:
    fires: ["Step 40, time 0.08 (ps)  LINCS WARNING\nSegmentation fault (core dumped)"]
    quiet: ["lincs-warnangle = 30"]

- id: gromacs-decomposition
  cause: app.input
  match:
    - 'no domain decomposition for \S+ (?:ranks|nodes)'
    - 'number of (?:ranks|nodes) .*contains a large prime factor'
    - 'is smaller than the number of DD cells|initial cell size .* is smaller than the cell size limit'
  title: GROMACS cannot split this system over that many ranks
  explain: Each rank's cell must be wider than the longest interaction, and the count must divide into a sensible grid.
  fixes: ["Use fewer ranks and more threads for each, with `-ntomp`.", "Choose a rank count with small factors, such as 8, 12 or 16."]
  docs: *errors
  examples:
    fires: ["There is no domain decomposition for 96 ranks that is compatible with the given box"]
    quiet: ["Initializing Domain Decomposition on 96 ranks"]

- id: gromacs-threads
  cause: script.resources
  match:
    - 'Environment variable OMP_NUM_THREADS \(\d+\) and the number of threads'
    - 'Setting the (?:total )?number of (?:thread-MPI (?:ranks|threads)|threads) is only supported with thread-MPI'
    - 'setting the number of OpenMP threads without specifying the number of ranks'
  title: The ranks and threads given to mdrun conflict
  explain: "`gmx_mpi` takes its ranks from the launcher, and plain `gmx` from `-ntmpi`. In both, `-ntomp` must agree with `OMP_NUM_THREADS`."
  fixes:
    - With MPI, run `srun gmx_mpi mdrun -ntomp $SLURM_CPUS_PER_TASK`, without `-nt` or `-ntmpi`.
    - Without it, give both `-ntmpi` and `-ntomp`.
  docs: *errors
  examples:
    fires: ["Setting the number of thread-MPI ranks is only supported with thread-MPI and GROMACS was compiled without thread-MPI"]
    quiet: ["Using 8 OpenMP threads per MPI process"]

- id: gromacs-topology
  cause: app.input
  match:
    - 'not found in residue topology database|was not found in rtp entry'
    - 'number of coordinates in coordinate file'
    - 'No such moleculetype|Invalid order for directive|Found a second defaults directive'
    - 'Atomtype \S+ not found|No default [\w .-]+ types$'
    - 'Atom index \(\d+\) in \w+ out of bounds'
    - 'referenced in the \.mdp file was not found'
  title: The topology does not match the structure or the force field
  explain: A name, a count or the order of the `#include` lines differs from what GROMACS expects.
  fixes:
    - Check that `[ molecules ]` lists the same names, counts and order as the coordinate file.
    - Include the force field first, then extra atom types, then each molecule with its restraints. Other residues need their own parameters.
  docs: *errors
  examples:
    fires: ["Fatal error:\nResidue 'LIG' not found in residue topology database"]
    quiet: ["Excluding 3 bonded neighbours molecule type 'Protein'"]

- id: gromacs-grompp-warnings
  cause: app.input
  confidence: likely
  match: ['Too many warnings \(\d+\)', 'There (?:was|were) \d+ errors? in input file']
  title: grompp refused the input
  explain: Each reason is printed above, under `WARNING` or `ERROR`, with its file and line.
  fixes: ["Fix each one. Use `-maxwarn` only for a warning that you understand."]
  docs: *errors
  examples:
    fires: ["Fatal error:\nToo many warnings (2)."]
    quiet: ["There were 2 notes"]

- id: gromacs-file-version
  cause: app.input
  match: ['reading tpx file .* version \w+ with version \w+ program', 'Attempting to read a checkpoint file of version']
  title: The input was written by a newer GROMACS
  explain: An older release cannot read a newer one's run or checkpoint files.
  fixes: ["Load the version that wrote it, or run `grompp` again with this one."]
  docs: *errors
  examples:
    fires: ["reading tpx file (md.tpr) version 129 with version 119 program"]
    quiet: ["Reading file md.tpr, VERSION 2023.1 (single precision)"]

- id: gromacs-restart
  cause: app.input
  match:
    - 'output files listed in the checkpoint file'
    - 'Checksum wrong for .*The file has been replaced'
    - 'Checkpoint file is for a system of \d+ atoms'
  title: The checkpoint does not match this run's files
  explain: To continue, mdrun needs the same system, and the earlier output files under the same names and unchanged.
  fixes: ["Restart in the original directory with the same `-deffnm`.", "Or add `-noappend` to write new output files."]
  docs: *errors
  examples:
    fires:
      - "Some output files listed in the checkpoint file md.cpt are not present or not named as the output files by the current program"
    quiet: ["Writing checkpoint, step 5000"]

# These two end in a question mark, so in a fragment they may be taken for the sender's words.
- id: gromacs-cannot-write
  cause: storage.full
  confidence: likely
  blames: nothing
  let:
    hit: >-
      log.find(`; maybe you are out of disk space`) ?? question.find(`Cannot \w+ .*; maybe you are out of disk space`)
  when: hit != nil && !log.has(`quota exceeded`)
  evidence: hit
  title: GROMACS could not write, most likely because a disk or a quota is full
  fixes:
    - Check the run's directory with `df -h` and your quota, and free some room.
    - Then continue from the last checkpoint with `-cpi`.
  docs: *errors
  examples:
    fires: ["File input/output error:\nCannot write energy frame; maybe you are out of disk space?"]
    quiet: ["Writing checkpoint, step 5000"]

- id: gromacs-log-locked
  cause: storage.fault
  confidence: likely
  blames: nothing
  let:
    hit: log.find(`Already running simulation\?`) ?? question.find(`Failed to lock.*Already running simulation`)
  when: hit != nil
  evidence: hit
  title: GROMACS cannot lock its log file
  explain: Most likely another `mdrun` is writing to it. Several copies start if a build without MPI is run under `mpirun` or `srun`.
  fixes:
    - Look for an earlier job in the same directory, and use `gmx_mpi` with a launcher.
    - If nothing else is running, add `-noappend`.
  docs: *errors
  examples:
    fires: ["Fatal error:\nFailed to lock: npt.log. Already running simulation?"]
    quiet: ["Appending to npt.log"]

- id: gromacs-file-missing
  cause: storage.missing-file
  match:
    - 'File .(?P<file>\S+). does not exist or is not accessible'
    - 'Topology include file "(?P<file>[^"]+)" not found'
    - 'Cannot find position restraint file (?P<file>\S+)'
  title: GROMACS cannot find {{ hit.groups.file }}
  explain: Most likely the step that writes it failed, or the job runs in another directory.
  fixes: ["Read the output of the step before, and check the path with `ls -l`."]
  docs: *errors
  examples:
    fires:
      - "File 'md.tpr' does not exist or is not accessible."
      - "Fatal error:\nCannot find position restraint file start.gro (option -r)."
    quiet: ["Reading file md.tpr"]

- id: gromacs-fatal
  cause: app.input
  role: wrapper
  confidence: likely
  match: ['^(?:Fatal error|Error in user input|Inconsistency in user input|Range checking error):$']
  when: log.has(`(?i)Program:? gmx|gromacs`)
  title: GROMACS stopped itself
  explain: Its reason is on the next lines. Most likely an input file or option is at fault.
  fixes: ["Look that text up in the list of common errors, and read the warnings above it in the log."]
  docs: *errors
  examples:
    fires: ["Program: gmx grompp, version 2023\nFatal error:\nInvalid T coupling input"]
    quiet: ["GROMACS: gmx mdrun, version 2023"]
