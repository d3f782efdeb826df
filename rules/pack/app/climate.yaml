- id: wrf-cfl
  cause: app.input
  confidence: likely
  # A run survives a brief violation.
  doubt: "!common.trouble"
  match: 'points exceeded (?:[vw]_)?(?:cfl|crit_cfl|critical_cfl)'
  title: WRF became numerically unstable
  explain: Air crossed more than a grid cell in a time step, most often over steep terrain. A crash soon after is the result.
  fixes:
    - Lower `time_step` to 3 or 4 times `dx` in km. `grep -i cfl rsl.error.*` shows where it starts.
    - Over steep terrain, also try `epssm = 0.3`, `w_damping = 1` and `smooth_cg_topo = .true.`.
  docs: &wrf [{title: "WRF: users' page", url: "https://www2.mmm.ucar.edu/wrf/users/"}]
  examples:
    fires: ["d01 2020-03-01_04:00:00 12 points exceeded cfl=2 in domain d01\nforrtl: severe (174): SIGSEGV, segmentation fault occurred"]
    quiet: ["d01 2020-03-01_04:00:00 max cfl = 0.8"]

- id: wrf-too-many-ranks
  cause: app.input
  match:
    - 'domain size is too small for this many processors'
    - 'Minimum decomposed computational patch size'
    - 'Reduce the MPI rank count, or redistribute'
  title: WRF has too many ranks for its smallest domain
  explain: Each rank needs at least 10 grid cells in each direction.
  fixes:
    - "Use fewer ranks. About `(e_we/25) * (e_sn/25)` for the smallest domain is a sensible top."
    - "Avoid prime counts, which give thin strips."
  docs: *wrf
  examples:
    fires: ["For domain 1 , the domain size is too small for this many processors, or the decomposition aspect ratio is poor."]
    quiet: ["Ntasks in X 4 , ntasks in Y 8"]

- id: wrf-input-missing
  cause: storage.missing-file
  match:
    - 'error opening (?P<file>wrf(?:input|bdy|rst|lowinp|fdda)\S*) for reading'
    - 'error opening (?P<file>\S+) for input; bad date in namelist'
    - 'ERROR OPENING (?P<file>namelist\.(?:input|wps))'
    - 'open_aux_u ?: error opening (?P<file>\S+) for reading'
    - '(?:Open failure for|Could not open(?: file)?|failure opening) (?P<file>\w+\.TBL)'
  title: WRF cannot open {{ hit.groups.file }}
  explain: Most likely it is not in the run directory, its link is broken, or the namelist's dates do not match its name.
  fixes:
    - "Check with `ls -lL` in the run directory."
    - "Check that the step that writes it (`metgrid.exe` or `real.exe`) succeeded for these dates and domains."
  docs: *wrf
  examples:
    fires: ["program wrf: error opening wrfinput_d01 for reading ierr= -1021"]
    quiet: ["Input data is acceptable to use: wrfinput_d01"]

- id: wrf-namelist
  cause: app.input
  match:
    - 'ERRORS? while reading (?:one or more )?namelist'
    - 'SIZE MISMATCH: (?:namelist|input file)|Mismatch between namelist and (?:global attribute|input file)'
    - 'namelist settings are wrong\. Please check and reset'
    - 'not enough eta levels to reach p_top|p_top_requested < grid%p_top'
    - 'Ran out of valid boundary conditions|Time in file: .* Time on domain'
    - 'For nest \d+, \S+ must be one greater|nested domains extend beyond their parent|Ending date is earlier than starting date in namelist|ERROR: Screwy [NO]DATE'
  title: The namelist is wrong, or does not match the input files
  explain: A name or value is not valid in this version, or the sizes, levels or dates differ from those of the input.
  fixes:
    - Check the entry that the message names against this version's defaults.
    - Compare sizes and dates with `ncdump -h` of the input, and make the input again after any change to them.
  docs: *wrf
  examples:
    fires:
      - "------ ERROR while reading namelist physics ------"
      - 'ERROR: For nest 3, (e_sn-s_sn+1) must be one greater than an integer multiple of the parent_grid_ratio of 5.'
    quiet: ["Reading namelist physics"]

- id: wps-data-does-not-cover-run
  cause: app.input
  beats: [file-cannot-be-opened, file-missing-suspected]
  confidence: likely
  match:
    - 'ERROR: Data not found: \d{4}-'
    - 'The mandatory field \S+ was not found in any input data'
    - 'Missing values encountered in interpolated fields'
    - 'ERROR: (?:Error in ext_pkg_write_field|Grib2 file or date problem)|Vtable does not contain Grib2|in Subroutine PARSE_TABLE|Stopping in PARSE_TABLE'
    - 'edition_num: unable to open'
  title: WPS does not find the fields, dates or area that it needs in its input
  explain: Most likely the GRIB files do not cover the run, are not linked, or do not suit the `Vtable` or `METGRID.TBL`.
  fixes:
    - Check the links with `ls -lL GRIBFILE.* Vtable`, and that the `Vtable` is the one for this data set.
    - Compare the dates, `interval_seconds` and domain in `namelist.wps` with the data, both at the surface and above it.
  docs: *wrf
  examples:
    fires: ['ERROR: Data not found: 2025-03-01_06:00:00.0000', 'ERROR: The mandatory field UU was not found in any input data.']
    quiet: ['Optional fields not processed by geogrid:']

- id: wrf-fatal
  cause: app.input
  role: wrapper
  confidence: likely
  match: 'FATAL CALLED FROM FILE'
  title: WRF stopped itself
  explain: Its reason is on the next line. Most likely the namelist or the input data is at fault.
  fixes: ["Run `grep -A3 'FATAL CALLED' rsl.error.*`, since only one rank may have printed it."]
  docs: *wrf
  examples:
    fires: ["FATAL CALLED FROM FILE:  <stdin>  LINE:  412"]
    quiet: ["wrf: SUCCESS COMPLETE WRF"]

- id: cime-input-data-missing
  cause: storage.missing-file
  match: ['Could not find all inputdata on any server', 'GETFIL\W+ FAILED to get']
  title: The case lacks some of its input data
  explain: The files are not under `DIN_LOC_ROOT`, and could not be downloaded.
  fixes:
    - "Run `./check_input_data --download` in the case directory on a login node."
    - "Check `./xmlquery DIN_LOC_ROOT`, and any paths in `user_nl_*`."
  docs: &cime [{title: "CIME: documentation", url: "https://esmci.github.io/cime"}]
  examples:
    fires: ["ERROR: Could not find all inputdata on any server"]
    quiet: ["Checking that inputdata is available as part of case submission"]

- id: cime-model-unstable
  cause: app.input
  match:
    - 'NaN produced in physics_state|state%\w+ contains (?:NaN|Inf)|shr_assert_in_domain: state%'
    - 'negative (?:moist |dry )?(?:layer )?thickness.*(?:timestep|remap)|Negative layer thickness'
    - 'model is stopping - error is greater than|stopping because err\w+ >'
    - 'POP_SolversChronGear: solver not converged|ERROR: Model has blown up|Blowing-up: Saving latest model state'
    - 'remap transport: bad departure points|ice: Vertical thermo error'
    - 'NaN in input field of reproducing'
    - 'One or more of the (?:output|input) from .* are NaN'
  title: The model reached an unphysical state
  explain: >-
    One of its checks found NaN, a broken balance or an impossible value. Most likely the time step is too long, or an input
    field is bad.
  fixes:
    - Check any changed initial or forcing files for missing values at the place that it names.
    - Restart from before the failure with a shorter time step, and a debug build if it recurs.
  docs: *cime
  examples:
    fires:
      - "ERROR: shr_assert_in_domain: state%t has invalid value NaN"
      - '12: negative moist layer thickness. timestep or remap time too large'
    quiet: ["nstep, te 48 0.26E+10"]

- id: cime-run-failed
  cause: crash.abort
  role: symptom
  confidence: likely
  match: ['RUN FAIL: Command ', 'ENDRUN:', 'shr_sys_abort\) (?:ERROR|WARNING: calling)', 'Model did not complete - see']
  title: The model stopped; this line may not say why
  explain: The reason is in the run directory's logs, in the coupled one or in a component's.
  fixes: ["Find the first error in `cesm.log.*` or `e3sm.log.*`, then read the end of the newest component log."]
  docs: *cime
  examples:
    fires: ["ERROR: RUN FAIL: Command 'srun -n 128 cesm.exe >> cesm.log.$LID 2>&1' failed"]
    quiet: ["MODEL EXECUTION HAS FINISHED"]

- id: cime-build-failed
  cause: build.compile
  role: wrapper
  confidence: likely
  match: 'BUILD FAIL: .* failed, cat'
  title: A component of the model did not build
  explain: The compiler's message is in the `bldlog` file named on that line.
  fixes: ["Read the first `error` in that file.", "After changing modules, run `./case.build --clean-all` and build again."]
  docs: *cime
  examples:
    fires: ["ERROR: BUILD FAIL: cam.buildlib failed, cat /scratch/ana/bld/atm.bldlog.1"]
    quiet: ["MODEL BUILD HAS FINISHED SUCCESSFULLY"]
