- id: openfoam-trapping-banner
  hide:
    - 'sigFpe ?: Enabling floating point exception trapping'
    - 'trapFpe: Floating point exception trapping'
    - 'SetNaN ?: Initiali[sz]ing allocated memory'
  examples:
    fires: ["sigFpe : Enabling floating point exception trapping (FOAM_SIGFPE)."]
    quiet: ["#1 Foam::sigFpe::sigHandler(int) at ??:?"]

- id: openfoam-decomposition
  cause: app.input
  match:
    - 'specifies \w+ processors but job was started with'
    - 'number of processor directories = \d+ is not equal to the number of processors'
    - 'specifies \d+ subdomains but'
  title: The case is decomposed for another number of ranks
  explain: OpenFOAM needs exactly one rank for each subdomain.
  fixes: ["Make `numberOfSubdomains` equal the job's task count, and run `decomposePar -force`."]
  docs: &foam [{title: "OpenFOAM: user guide", url: "https://www.openfoam.com/documentation/user-guide"}]
  examples:
    fires: ['"system/decomposeParDict" specifies 8 processors but job was started with 16 processors.']
    quiet: ["nProcs : 16"]

- id: openfoam-one-rank
  cause: mpi.mismatch
  confidence: likely
  match: ['attempt to run parallel on 1 processor', '(?:Trying to use the|The) dummy Pstream library']
  title: OpenFOAM was started with `-parallel`, but sees no other ranks
  explain: Most likely the launcher belongs to another MPI than OpenFOAM was built with, or there was no launcher.
  fixes: ["Start it with the `mpirun` of OpenFOAM's own module, and compare `which mpirun` with `echo $FOAM_MPI`."]
  docs: *foam
  examples:
    fires:
      - "bool IPstream::init(int& argc, char**& argv) : attempt to run parallel on 1 processor"
      - "--> FOAM FATAL ERROR:\nThe dummy Pstream library cannot be used in parallel mode"
    quiet: ["Pstream initialized with:"]

- id: openfoam-file-missing
  cause: storage.missing-file
  match: ['cannot find file\b', 'cannot open case directory']
  when: log.near(hit, 4, `FOAM FATAL`) != nil
  title: OpenFOAM cannot find a file of the case
  explain: Most likely the job runs outside the case directory, or the mesh or decomposition has not been made.
  fixes: ["Run the mesher first, copy `0.orig` to `0` if there is one, and run `decomposePar` before a parallel run."]
  docs: *foam
  examples:
    fires: ["--> FOAM FATAL ERROR:\ncannot find file \"/scratch/ana/pipe/processor0/0/p\""]
    quiet: ["I cannot find file listings in the portal"]

- id: openfoam-case-error
  cause: app.input
  role: wrapper
  match: 'FOAM FATAL (?:IO )?ERROR'
  let:
    diverged: log.has(`Maximum number of iterations exceeded|Negative initial temperature`)
  title: [{when: diverged, say: The OpenFOAM solution diverged}, OpenFOAM stopped on an error in the case]
  explain: Its reason is on the next lines, with the file or function concerned.
  fixes:
    - {when: diverged, say: "Run `checkMesh`, check the boundary conditions, and lower the time step or relaxation factors."}
    - {when: "!diverged", say: "Compare that entry with a tutorial of the same release. The .com and .org versions differ."}
  docs: *foam
  examples:
    fires: ["--> FOAM FATAL IO ERROR:\nkeyword pFinal is undefined in dictionary \"fvSolution.solvers\""]
    quiet: ["--> FOAM Warning :"]

- id: petsc-signal-advice
  hide:
    - 'PETSC ERROR: (?:Try option -start_in_debugger|or see http|or try http|configure using --with-debugging|to get more information on the crash)'
  examples:
    fires: ["[0]PETSC ERROR: Try option -start_in_debugger or -on_error_attach_debugger"]
    quiet: ["[0]PETSC ERROR: Argument out of range"]

- id: petsc-solver-failed
  cause: app.input
  confidence: likely
  doubt: "!common.trouble"
  match:
    - 'Zero pivot (?:in LU factorization|row \d)'
    - 'solve did not converge due to DIVERGED_'
    - '(?:KSP|SNES)Solve has not converged'
    - 'has failed due to DIVERGED_'
  title: PETSc's solver did not converge
  explain: Most likely the system is singular or badly scaled, as with a missing boundary condition, or the preconditioner does not suit it.
  fixes:
    - "Run with `-ksp_converged_reason -ksp_monitor_true_residual`."
    - "Try a small case with `-pc_type lu`. If that fails too, suspect the model."
  docs: &petsc [{title: "PETSc: FAQ", url: "https://petsc.org/release/faq/"}]
  examples:
    fires: ["[0]PETSC ERROR: Zero pivot in LU factorization"]
    quiet: ["Linear solve converged due to CONVERGED_RTOL iterations 9"]

- id: petsc-error
  cause: crash.abort
  role: wrapper
  confidence: likely
  match: 'PETSC ERROR: (?P<text>Argument out of range|Object is in wrong state|Nonconforming object sizes|Invalid argument|Null argument|No support for this operation|Arguments are incompatible|Petsc has generated inconsistent data|Error in external library)'
  title: 'PETSc stopped the program with "{{ hit.groups.text }}"'
  explain: The next line gives the detail, and the numbered lines show which call led there.
  fixes:
    - "Check the first call in that list that is the program's own, and any PETSc options you passed."
    - "A PETSc built `--with-debugging=1` catches such faults earlier."
  docs: *petsc
  examples:
    fires: ["[3]PETSC ERROR: Argument out of range"]
    quiet: ["Using Petsc Release Version 3.20.1"]

- id: lapack-illegal-argument
  cause: crash.abort
  confidence: likely
  match:
    - 'On entry to (?P<routine>\w+) ?,? parameter number \S+ had an illegal value'
    - 'MKL ERROR: Parameter \d+ was incorrect on entry to (?P<routine>\w+)'
    - 'Parameter \d+ to routine (?P<routine>\w+) was incorrect'
    - 'PBLAS ERROR .\w|BLACS ERROR .\w'
  doubt: common.finished
  title:
    - {when: hit.groups.routine != "", say: "The program passed a bad argument to {{ hit.groups.routine }}"}
    - The program passed a bad argument to ScaLAPACK
  explain: Most likely the matrix holds NaN, there are too many ranks for its size, or 32-bit and 64-bit integer libraries are mixed.
  fixes:
    - Look for NaN earlier in the output, and try fewer ranks.
    - If you built it, check that the library (`lp64` or `ilp64`) matches its integers. Otherwise report it to the authors.
  docs: &lapack [{title: "LAPACK: FAQ", url: "https://www.netlib.org/lapack/faq.html"}]
  examples:
    fires: ["** On entry to DLASCL parameter number  4 had an illegal value"]
    quiet: ["checking for DLASCL... yes"]

- id: lapack-bad-matrix
  cause: app.input
  confidence: likely
  match:
    - 'LinAlgError: '
    - 'leading minor of order \d+ is not positive'
    - 'system is (?:computationally|exactly) singular'
    - 'PosDefException: matrix is not'
    - '(?:error|fatal)\b.{0,60}\b[PSDCZ]{1,2}(?:HEEV|SYEV|HEGV|SYGV|POTRF|GETRF|GESV|SYSV|GESVD)[DXR]?\b.{0,10}\bfailed'
    - '(?:error|fatal)\W{1,3}(?:the )?(?:matrix is (?:singular|not positive.definite)|diagonali[sz]ation failed)'
  unless: 'warning|cusolver'
  title: A matrix is singular, or otherwise unfit for the solver
  explain: Most likely the data holds NaN, duplicates or dependent columns, or is badly scaled.
  fixes: ["Check the data that goes into that call, and scale or regularise it."]
  docs: *lapack
  examples:
    fires: ["numpy.linalg.LinAlgError: Singular matrix"]
    quiet: ["except LinAlgError"]

- id: simulation-diverged
  cause: app.input
  confidence: likely
  doubt: '!common.trouble && (common.finished || question.has(`(?i)\b(?:thanks|fine|fixed|works)\b`))'
  match:
    - '(?:error|fatal|abort)\w*\W.{0,60}\b(?:numerical instability|(?:solution|solver|simulation|residuals?) (?:has |have )?diverged|divergence detected)'
    - '(?:error|fatal|abort)\w*\W.{0,60}\b(?:NaNs? (?:detected|found|encountered)|negative (?:density|pressure|volume)|CFL (?:violation|condition|limit))'
    - '(?:error|fatal|abort)\w*\W.{0,60}\b(?:SCF|self-consisten\w+|calculation|solver|iterations?) (?:did not|failed to|has not|not) converge'
    - 'Particle coordinate is NaN|Numerical Instability - FDS stopped|STOP: Numerical Instability'
    - '\bNaNs? (?:values? )?(?:was |were )?(?:detected|found|encountered) in\b'
    - '(?:error|fatal|abort)\w*\W.{0,60}\b(?:is|are|became|contains?) (?:NaN|not finite|non-finite|infinite)\b'
    - '\b(?:time ?step|dt|step size) (?:is |has become |became )?too small\b.*(?:abort|stop|error|dtmin)|(?:error|fatal)\b.{0,40}\b(?:time ?step|step size) (?:is )?too small'
    - '\b(?:Courant|CFL) (?:number|condition|criterion|limit)\b.{0,30}\b(?:exceed|violat|too (?:large|high))'
    - '\bhas diverged \(|simulation became unstable|TOO MANY ATTEMPTS MADE FOR THIS INCREMENT|Divergence detected in \w+ solver'
    - 'Time increment required is less than the minimum|Maximum number of iterations (?:exceeded|reached).*(?:stop|abort)'
    - '\b(?:error|fatal)\b.{0,60}\b(?:negative Jacobian|atoms (?:are )?too close|overlapping atoms|negative (?:temperature|energy|mass))'
    - 'stp_ctl ?: .*(?:larger than|NaN|\|ssh\|)|\bmodel (?:blew up|is blowing up)'
    - '\b(?:error|fatal)\b.{0,80}\b(?:unphysical|non-?physical|variables? became negative)'
    - '\b(?:NaN or Inf|Inf or NaN) (?:values? )?(?:found|detected|encountered) (?:when|while|during)'
    - 'Failed to find (?:a solution|consistent initial values)'
    - '^NaNs? (?:detected|encountered)\W*$'
    - 'Error: .{0,30}\bloss (?:is|became) (?:NaN|inf)'
    - '(?:error|fatal|abort)\w*\W.{0,40}\bnegative (?:time ?step|internal energy|depth|thickness)'
    - '(?:error|fatal)\b.{0,40}\b(?:time ?step|dt) (?:\S+ )?(?:fell |is |dropped )?(?:below|less than|smaller than) (?:the )?(?:minimum|dt_?min)'
    - '(?:error|fatal|abort)\w*\W.{0,60}\b(?:system|iterations?|run|model|energy|dynamics) (?:has |have |is )?diverg(?:ed|ing)\b'
    - 'ERROR: State validation failed|(?:error|fatal)\b.{0,40}\bblow(?:ing)?.?up detected'
  unless:
    - 'warning'
    - '\bno NaNs?\b|\bchecking\b'
  title: The calculation diverged or did not converge
  explain: The program stopped on its own numerical check. Most likely the input or the step size is at fault, not the cluster.
  fixes: ["Check the starting state and the units, and try a smaller step.", "Write output just before the failure to see where it begins."]
  docs: [{title: "Wikipedia: numerical stability", url: "https://en.wikipedia.org/wiki/Numerical_stability"}]
  examples:
    fires:
      - "Detail: NaN or Inf found when solving the linear system"
      - "ERROR: NaN detected in the velocity field"
    quiet: ["Checking for divergence every 10 steps"]

- id: input-rejected
  cause: app.input
  role: wrapper
  confidence: likely
  beats: [cxx-uncaught-exception, runtime-gave-up]
  match:
    - '(?:error|fatal)\b.{0,30}\b(?:invalid|unknown|unrecogni[sz]ed|illegal|missing|bad) .{0,50}\bin (?:the )?(?:input|parameter|control) (?:file|deck)'
    - '\berror:? (?:while |in )?(?:reading|parsing) (?:the )?(?:namelist|input deck|parameter file)'
    - '(?:error|fatal)\b.{0,60}\b(?:unknown|unrecogni[sz]ed|invalid|illegal) (?:input )?(?:keyword|namelist|input (?:parameter|variable)|option name)\b'
    - '\b(?:error|problem) (?:in|with) (?:the )?(?:input (?:file|deck)|namelist)\b'
    - 'ABNORMAL END: S/R (?:INI_PARMS|CONFIG_CHECK|\w+_(?:READPARMS|CHECK))'
    - 'Checking consistency of input data against itself gave|ParmParse::\w+.*(?:not found|type mismatch)'
    - '\b(?:invalid|unknown|unrecogni[sz]ed|illegal) \S+(?: \S+){0,3} (?:specified|given|found|set) in (?:the )?(?:\S+ )?(?:input|parameter|control|namelist) (?:file|deck)'
    - '\b(?:invalid|illegal) .{0,40}\bValid (?:entries|values|options) are\b'
    - '(?:error|fatal)\W{1,3}(?:unknown|unrecogni[sz]ed|unsupported) (?:input |runtime )?parameter \W\w'
    - '(?:error|fatal)\W{1,3}(?:could not|cannot|unable to|failed to) parse (?:line \d|(?:the )?(?:input|parameter|config\w*) file)'
    - '(?:error|fatal)\W{1,3}(?:invalid|illegal) value (?:\S+ )?for (?:input )?(?:parameter|keyword)\b'
  unless: '^\W*warn|\bwarn\w*[:\]]|No such file|denied|keyword argument'
  title: The program rejects something in its input file
  explain: Most likely a keyword is misspelt, has a value of the wrong kind, or belongs to another version of the program.
  fixes:
    - Check the item that it names against the manual of the version that you load.
    - Run one of the program's own examples, to rule out the installation.
  docs: [{title: "Slurm: exit codes", url: "https://slurm.schedmd.com/job_exit_code.html"}]
  examples:
    fires:
      - "Init:Invalid OutLevel specified in primary input file."
      - "Error: unknown keyword 'tolerence' in input file"
    quiet: ["Reading the input file"]
