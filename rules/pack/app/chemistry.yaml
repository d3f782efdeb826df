- id: gaussian-galloc
  cause: job.oom
  match: 'galloc: could not allocate memory'
  title: Gaussian could not get the memory that `%mem` asks for
  explain: It takes all of `%mem` at the start, and needs some more besides.
  fixes:
    - Set `%mem` to about 80% of the job's memory, or ask for more.
    - {when: job.memory > 0, say: "This job asks for {{ amount('memory', job.memory) }}."}
  docs: &gaussian [{title: "Digital Research Alliance of Canada: Gaussian errors", url: "https://docs.alliancecan.ca/wiki/Gaussian_error_messages"}]
  examples:
    fires: ["galloc:  could not allocate memory."]
    quiet: ["%mem=16GB"]

- id: gaussian-mem-too-small
  cause: job.oom
  match: ['Out-of-memory error in routine', 'Use %mem=\d+MW to provide the minimum', 'Not enough memory to run (?:CalDSu|at all)']
  title: Gaussian needs more memory than `%mem` gives it
  explain: It keeps to `%mem`, whatever the job has.
  fixes: ["Raise `%mem` and the job's memory together, or lower `%nprocshared`."]
  docs: *gaussian
  examples:
    fires: ["Out-of-memory error in routine RdGeom-1 (IEnd= 1200001 MxCore= 2500)"]
    quiet: ["Leave Link 1, MaxMem= 2147483648"]

- id: gaussian-scratch-full
  cause: storage.full
  confidence: likely
  blames: nothing
  match: ['Erroneous write\. Write -?\w+ instead of', 'Erroneous write during file extend']
  title: Gaussian could not write its scratch file
  explain: Most likely the disk or quota under `GAUSS_SCRDIR` is full.
  fixes: ["Point `GAUSS_SCRDIR` at a large scratch directory, and delete old `Gau-*` files."]
  docs: *gaussian
  examples:
    fires: ["Erroneous write. Write 4096 instead of 81920."]
    quiet: ["Writing to the checkpoint file"]

- id: gaussian-scf
  cause: app.input
  match: ['Convergence failure -- run terminated', 'Error termination via Lnk1e in \S*l50[28]\.exe']
  title: Gaussian's SCF did not converge
  explain: Most likely the geometry, charge or multiplicity is off, or the gap is very small.
  fixes: ["Check those, then add `SCF=XQC`.", "Or converge with a smaller basis and start from it with `Guess=Read`."]
  docs: *gaussian
  examples:
    fires: ["Convergence failure -- run terminated."]
    quiet: ["SCF Done: E(RB3LYP) = -76.4 A.U. after 9 cycles"]

- id: gaussian-optimisation
  cause: app.input
  match:
    - 'Number of steps exceeded, NStep'
    - 'Error termination request processed by link 9999'
    - 'FormBX had a problem|Error in internal coordinate system|Linear angle in (?:Bend|Tors)'
  title: Gaussian's geometry optimisation did not finish
  explain: It ran out of steps, or its internal coordinates broke down, as when three atoms line up.
  fixes:
    - "Restart from the best geometry so far, with `Opt=CalcFC`."
    - "If the coordinates broke down, take a few steps with `Opt=Cartesian`."
  docs: *gaussian
  examples:
    fires: ["Error termination request processed by link 9999."]
    quiet: ["Optimization completed."]

- id: gaussian-input
  cause: app.input
  match:
    - 'QPErr --- |End of file (?:in ZSymb|reading (?:connectivity|basis center))'
    - 'combination of multiplicity \d+ and \d+ electrons is impossible'
    - 'Wanted an? (?:integer|floating point number|string) as input'
    - 'Atomic number out of range (?:for|in)|Problem with the distance matrix'
    - 'Error termination via Lnk1e in \S*/l(?:1|101|202|301)\.exe'
  confidence: likely
  title: Gaussian refused its input
  explain: The route, the molecule or the basis is malformed or inconsistent.
  fixes:
    - Check the keywords, the charge and multiplicity, and that the basis covers every element.
    - Leave a blank line after each section and at the end, and run `dos2unix` on a file from Windows.
  docs: *gaussian
  examples:
    fires: ["End of file in ZSymb.\nError termination via Lnk1e in /opt/g16/l101.exe\nError: segmentation violation"]
    quiet: ["Normal termination of Gaussian 16"]

# Gaussian ends every error with a deliberate segmentation fault.
- id: gaussian-error-termination
  cause: app.input
  role: wrapper
  beats: [segmentation-fault, died-of-fault-signal]
  match: ['Error termination via Lnk1e', 'Error termination in NtrErr']
  title: Gaussian stopped itself
  explain: Its reason is in the lines just above. A segmentation fault after this is only how it exits.
  fixes: ["Read the last 30 lines of the log. After `NtrErr`, check that the checkpoint file exists and is complete."]
  docs: *gaussian
  examples:
    fires: ["Error termination via Lnk1e in /opt/g16/l914.exe\nSegmentation fault (core dumped)"]
    quiet: ["Normal termination of Gaussian 16"]

- id: orca-maxcore
  cause: job.oom
  match: ['Please increase MaxCore', 'not enough memory.*MaxCore', 'MaxCore.*(?:is too (?:small|low)|insufficient)']
  doubt: "!common.trouble && !log.has(`(?i)error`)"
  title: ORCA needs more memory than `%maxcore` gives it
  explain: "`%maxcore` is in MB for each process, and ORCA can go over it."
  fixes: ["Raise it, and keep `%maxcore` times `nprocs` at about 75% of the job's memory.", "If the node has no more, use fewer processes."]
  docs: &orca [{title: "ORCA: manual", url: "https://www.faccts.de/docs/orca/6.1/manual/index.html"}]
  examples:
    fires: ["Error (ORCA_SCF): Not enough memory available!\n====> Please increase MaxCore to more than: 4100 MB"]
    quiet: ["%maxcore 3000"]

- id: orca-full-path
  cause: mpi.launch
  match: 'For parallel runs ORCA has to be called with (?:the )?full path'
  title: ORCA must be started by its full path for a parallel run
  explain: It finds its own MPI programs from that path, and starts them itself.
  fixes: ["Run `$(which orca) job.inp`, without `srun` or `mpirun`."]
  docs: *orca
  examples:
    fires: ["ERROR (ORCA_MAIN): For parallel runs ORCA has to be called with full pathname"]
    quiet: ["Program running with 8 parallel MPI-processes"]

- id: orca-input
  cause: app.input
  match: ['UNRECOGNIZED OR DUPLICATED KEYWORD', 'multiplicity \(\d+\) is \w+ and number of electrons', 'Unknown identifier in \w+ block']
  title: ORCA refused its input
  explain: A keyword is unknown to this version, or the charge and multiplicity do not fit the molecule.
  fixes: ["Correct what the message names, using the manual for your version."]
  docs: *orca
  examples:
    fires: ["UNRECOGNIZED OR DUPLICATED KEYWORD(S) IN SIMPLE INPUT LINE"]
    quiet: ["INPUT FILE"]

- id: orca-scf
  cause: app.input
  match:
    - 'SCF NOT CONVERGED AFTER \w+ CYCLES'
    - 'This wavefunction IS NOT (?:FULLY )?CONVERGED'
    - 'SERIOUS PROBLEM IN SOSCF|HUGE, UNRELIABLE STEP WAS ABOUT TO BE TAKEN'
  title: ORCA's SCF did not converge
  explain: Open shells, metals and poor geometries are the usual cases.
  fixes: ["Check the geometry, charge and multiplicity, then add `! SlowConv` and raise `MaxIter` in `%scf`."]
  docs: *orca
  examples:
    fires:
      - "* SCF NOT CONVERGED AFTER 125 CYCLES *"
      - '* SERIOUS PROBLEM IN SOSCF *'
    quiet: ["* SCF CONVERGED AFTER 14 CYCLES *"]

- id: orca-error-termination
  cause: crash.abort
  role: symptom
  match: 'ORCA finished by error termination in (?P<part>\w+)'
  title: ORCA's {{ hit.groups.part }} step failed; this line does not say why
  explain: The usual reasons are too little memory, a full scratch disk, or another Open MPI than ORCA was built for.
  fixes:
    - "Read the lines above, and the job's error file."
    - "Try it on one process. If that works, check the Open MPI version and `%maxcore`."
  docs: *orca
  examples:
    fires: ["ORCA finished by error termination in GTOInt"]
    quiet: ["****ORCA TERMINATED NORMALLY****"]

- id: orca-aborts
  cause: crash.abort
  role: symptom
  confidence: likely
  match: '\[file orca_\S+ line \d+(?:, Process \d+)?\]:'
  when: log.has(`(?i)aborting the run`) && !log.has(`ORCA finished by error termination`)
  evidence: hit
  title: ORCA stopped itself
  explain: Its reason, if it gives one, is just above. After `Calling Command`, most likely `mpirun` could not start that step.
  fixes:
    - Read the job's error file too, then try it on one process. If that works, check the Open MPI version and `--ntasks`.
  docs: *orca
  examples:
    fires: ["[file orca_tools/qcmsg.cpp, line 394]:\n  .... aborting the run"]
    quiet: ["****ORCA TERMINATED NORMALLY****"]

- id: xtb-abnormal-termination
  cause: crash.abort
  role: symptom
  match: '^abnormal termination of (?P<name>xtb|crest)'
  title: '{{ hit.groups.name }} stopped itself after an error'
  explain: Its reason is under the last `ERROR` line of the output.
  fixes:
    - Check the geometry, charge and number of unpaired electrons.
    - For a large molecule, set `ulimit -s unlimited` and `OMP_STACKSIZE=4G`.
  docs: [{title: "xtb: source and manual", url: "https://github.com/grimme-lab/xtb"}]
  examples:
    fires: ["abnormal termination of xtb"]
    quiet: ["normal termination of xtb"]
