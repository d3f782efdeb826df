- id: vasp-line-search
  cause: app.input
  match: 'ZBRENT: fatal (?:error|internal)'
  title: VASP's relaxation could not find a lower energy along its step
  explain: Most likely the structure is close to its minimum, where the forces are too noisy for the line search.
  fixes: ["Copy `CONTCAR` to `POSCAR` and continue with `EDIFF = 1E-6` or tighter.", "Near the minimum, use `IBRION = 1`."]
  docs: &vasp [{title: "VASP: manual", url: "https://www.vasp.at/wiki/index.php/The_VASP_Manual"}]
  examples:
    fires: ["ZBRENT: fatal error: bracketing interval incorrect"]
    quiet: ["ZBRENT: interpolating"]

- id: vasp-diagonalisation
  cause: app.input
  match:
    - 'EDDDAV: Call to ZHEGV failed'
    - 'LAPACK: Routine ZPOTRF failed'
    - 'ERROR FEX\w+: supplied exchange-correl.tion table'
    - 'ERROR in subspace rotation PSSYEVX'
    - 'EDWAV: internal error, the gradient is not orthogonal'
    - 'ERROR in subspace rotation PDSYEVX|ERROR (?:in )?EDDIAG: call to (?:routine )?ZHEEV'
    - 'Routine ZPOTRF ZTRTRI|ERROR: SBESSELITER|ERROR in diagonalization P[DZ]'
  title: VASP's electronic minimisation broke down
  explain: Most likely atoms are too close, or an old `WAVECAR` or `CHGCAR` does not fit. Too many ranks for a small cell can do it too.
  fixes:
    - "Check the distances in the last structure, and restart without `WAVECAR` and `CHGCAR`."
    - "Try `ALGO = Normal` or `All`, a smaller `POTIM`, or fewer ranks."
  docs: &converge [{title: "VASP: electronic convergence", url: "https://www.vasp.at/wiki/index.php/Difficult_to_converge_systems"}]
  examples:
    fires:
      - "Error EDDDAV: Call to ZHEGV failed. Returncode = 7 1 8"
      - 'ERROR: SBESSELITER : nicht konvergent'
    quiet: ["EDDAV: cpu time 4.1: real time 4.2"]

- id: vasp-not-converging
  cause: app.input
  confidence: likely
  doubt: "!common.trouble"
  match: ['BRMIX: very serious problems', 'Sub-Space-Matrix is not hermitian in DAV', 'EDDRMM: call to ZHEGV failed']
  title: VASP's electronic steps are going astray
  explain: Most likely the structure or the starting density is poor. Results that follow cannot be trusted.
  fixes: ["Check the structure, and restart without `WAVECAR` and `CHGCAR`, with `ALGO = Normal`."]
  docs: *converge
  examples:
    fires: ["Why does it stop?\nBRMIX: very serious problems"]
    quiet: ["BRION: g(F)= 0.1E-01"]

- id: vasp-input
  cause: app.input
  match:
    - 'Error reading item .*from file INCAR|Error code was IERR= ?\d+ \.\.\. Found N='
    - 'number of potentials on File POTCAR incompatible'
    - 'Tetrahedron method fails|internal error in subroutine (?:IBZKPT|SGRCON|PRICEL|INVGRP)'
    - 'ERROR: (?:there must be 1 or 3 items on line 2 of POSCAR|charge density could not be read|while reading WAVECAR)'
    - 'I REFUSE TO CONTINUE WITH THIS SICK JOB'
    - 'VERY BAD NEWS! internal error'
    - 'Routine TETIRR needs special values|Fatal error(?: detecting k-mesh|: unable to match k-point)|HNFORM: k-point generating'
    - 'rotation matrix was not found \(increase SYMPREC|Found some non-integer element in rotation matrix|Inconsistent Bravais lattice'
    - 'ERROR: the triple product of the basis vectors|REAL_OPT(?:LAY)?: internal error|KPAR>1 not implemented|PEAD routines do not work for NCORE'
    - 'internal error in (?:RAD_INT|SET_CORE_WF|GENERATE_KPOINTS_TRANS)|(?:RHOSYG|POSMAP|LRF_COMMUTATOR):? internal error'
    - 'ERROR RSPHER|PRICELV: current lattice and primitive|Could not get correct shifts'
  confidence: likely
  title: VASP refused its input
  explain: The message names the tag or file. It is malformed, or does not fit the others.
  fixes:
    - Check that `POTCAR` has the species of `POSCAR` in the same order, and that restart files come from the same set-up.
    - For a symmetry error, change `SYMPREC` or set `ISYM = 0`. With fewer than four k-points, use `ISMEAR = 0`.
  when: "!log.has(`(?i)could not allocate|out of memory|NCCL|CUDA error`)"
  docs: *vasp
  examples:
    fires:
      - "Error reading item 'MAGMOM' from file INCAR."
      - 'POSMAP internal error: symmetry equivalent atom not found'
    quiet: ["POSCAR, INCAR and KPOINTS ok, starting setup"]

- id: espresso-scf
  cause: app.input
  match: 'convergence NOT achieved after \S+ iterations'
  title: Quantum ESPRESSO's SCF did not converge
  explain: It used up its iterations. Metals, magnets, slabs and poor structures are the usual cases.
  fixes:
    - "Lower `mixing_beta` to 0.1 to 0.3, and use `occupations='smearing'` with some empty bands."
    - "Raise `electron_maxstep` only if the error was still falling."
  docs: &espresso [{title: "Quantum ESPRESSO: pw.x guide", url: "https://www.quantum-espresso.org/Doc/pw_user_guide/"}]
  examples:
    fires: ["convergence NOT achieved after 100 iterations: stopping"]
    quiet: ["convergence has been achieved in 12 iterations"]

- id: espresso-error
  cause: "{{ kind }}"
  confidence: likely
  match: 'Error in routine (?P<routine>\w+) ?\( ?-?\d+\):'
  let:
    routine: lower(hit.groups.routine)
    kind: >-
      log.near(hit, 1, `(?i)file .*not found|error opening|cannot open file|data-file\S* not found`) != nil ? "storage.missing-file" :
      log.near(hit, 1, `(?i)cannot allocate|error allocating`) != nil ? "job.oom" : "app.input"
  # These routines report file system errors.
  when: routine not in ["davcio", "create_directory", "check_tempdir", "diropn"]
  title: Quantum ESPRESSO stopped in {{ routine }}
  explain: Its reason is on the next line, and in the file `CRASH`.
  fixes:
    - {when: kind == "storage.missing-file", say: "Check `pseudo_dir`, `outdir` and `prefix`, and that the step before finished."}
    - {when: kind == "job.oom", say: "Ask for more memory, or use fewer pools (`-nk`)."}
    - {when: routine matches `diaghg|c_bands|egterg`, say: "Check for overlapping atoms and poor pseudopotentials, then try `-ndiag 1` or `diagonalization='cg'`."}
    - {when: routine matches `^read_|card_` && kind == "app.input", say: "Check the spelling, quotes and closing `/` of each namelist, and pass the file with `-i`."}
    - {when: kind == "app.input", say: "Check the input against the description for this version."}
  docs: *espresso
  examples:
    fires:
      - "Error in routine cdiaghg (41):\nS matrix not positive definite"
      - {paste: "Error in routine readpp (1):\nfile ./Si.upf not found", says: pseudo_dir}
    quiet: ["Called by c_bands:"]

- id: espresso-scratch-io
  cause: storage.fault
  role: wrapper
  blames: nothing
  match: 'Error in routine davcio'
  title: Quantum ESPRESSO could not read or write a scratch file
  explain: Most likely `outdir` is full or shared with another run, or the files come from a run with another rank count.
  fixes: ["Check your quota, and give each run its own `outdir` on scratch.", "Restart with the same ranks and pools as before."]
  docs: *espresso
  examples:
    fires: ["Error in routine davcio (10):"]
    quiet: ["davcio : 0.01s CPU 0.02s WALL"]

- id: cp2k-scf
  cause: app.input
  match: 'SCF run NOT converged'
  doubt: hit.line contains "WARNING" && !common.trouble
  confidence: likely
  title: CP2K's SCF did not converge
  explain: It used up `MAX_SCF`. Recent versions stop there, and older ones carry on with poor forces.
  fixes:
    - "Check the geometry, charge and multiplicity."
    - "With a band gap, use `&OT` and `&OUTER_SCF`. For a metal, use smearing and gentler mixing."
  docs: [{title: "CP2K: SCF convergence", url: "https://manual.cp2k.org/trunk/methods/dft/convergence.html"}]
  examples:
    fires: ["* [ABORT] SCF run NOT converged. To continue the calculation regardless *"]
    quiet: ["*** SCF run converged in 12 steps ***"]

- id: cp2k-input
  cause: app.input
  match:
    - 'Cholesky decompos\w+ failed'
    - 'found an unknown keyword \S+ in section|unknown subsection \S+ of section'
    - 'The requested (?:basis set|atomic potential) <'
    - 'GEOMETRY wrong or EMAX_SPLINE too small|Use the LSD option for an odd number'
  title: CP2K cannot work with this input
  explain:
    - {when: hit.line contains "Cholesky", say: "A matrix is ill-conditioned, most likely from overlapping atoms or a very diffuse basis."}
    - {when: hit.line not contains "Cholesky", say: "A keyword, basis set or potential is unknown to this version, or the system is not valid."}
  fixes:
    - {when: hit.line contains "Cholesky", say: "Check the cell and coordinates, and tighten `EPS_DEFAULT`."}
    - Run `cp2k.psmp --check INPUT`, and check the names against the basis and potential files.
  docs: &cp2k [{title: "CP2K: troubleshooting", url: "https://manual.cp2k.org/trunk/getting-started/troubleshooting.html"}]
  examples:
    fires: ["found an unknown keyword CUTOF in section MGRID"]
    quiet: ["Cholesky method: RESTORE"]

- id: cp2k-abort
  cause: crash.abort
  role: wrapper
  confidence: likely
  match: ['\* \[ABORT\]', 'CPASSERT failed']
  title: CP2K stopped itself
  explain: The box around this line gives the reason and the source file.
  fixes: ["Check the input section that the calling stack points to. A bare `CPASSERT failed` is worth reporting to the authors."]
  docs: *cp2k
  examples:
    fires: ["* [ABORT]          CPASSERT failed *"]
    quiet: ["The number of warnings for this run is : 0"]
