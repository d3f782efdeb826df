- id: intel-fortran-error
  cause: "{{ row.cause }}"
  let:
    hit: >-
      find(log.all(`(?i)forrtl: (?:severe|error) \((?P<code>\d+)\): ?(?P<text>[^,]{0,90})`), tables.forrtl.row(.groups.code) != nil)
    row: tables.forrtl.row(hit.groups.code)
    file: log.near(hit, 1, `unit -?\d+, file (?P<path>\S*[/.]\S+)`).groups.path
  # The system's own reason, where it is printed, says more.
  when: hit != nil && !(row.cause in ["storage.fault", "storage.full"] && log.has(`quota exceeded|No space left`))
  evidence: hit
  title: "The program stopped with Intel Fortran error {{ row.code }}: {{ hit.groups.text }}"
  explain: ["{{ row.meaning }}", {when: file != "", say: "The file is `{{ file }}`."}]
  fixes: ["{{ row.fix }}"]
  docs:
    - title: "Intel Fortran: run-time errors"
      url: https://www.intel.com/content/www/us/en/docs/fortran-compiler/developer-guide-reference/2025-2/list-of-runtime-error-messages.html
  examples:
    fires:
      - {paste: "forrtl: severe (24): end-of-file during read, unit 10, file /scratch/ana/grid.dat", says: /scratch/ana/grid.dat}
      - "forrtl: error (65): floating invalid"
      - "forrtl: severe (408): fort: (2): Subscript #1 of the array T has value 11 which is greater than the upper bound of 10"
    quiet: ["forrtl: warning (406): fort: (1): In call to SWAP, an array temporary was created for argument #1"]

- id: fortran-input-ends-early
  cause: app.input
  match:
    - 'Fortran runtime error: (?:End of (?:file|record)|I/O past end of record|Read past ENDFILE|Unformatted file structure|Non-existing record)'
    - 'Sequential READ or WRITE not allowed after EOF'
    - 'FIO-F-21[79]/'
    - 'READ operation tried to read past the end-of-(?:file|record)'
    - 'Fortran runtime error.*: End of file during input'
    - '(?:^|\([a-z]+\): )end-of-file during read'
  let: &where
    file: log.near(hit, 3, `(?:unit = \d+, file = .|File name = .)(?P<path>[^\s']+)`).groups.path
  title:
    - {when: file != "", say: "{{ file }} ended before the program had read all that it expects"}
    - An input file ended before the program had read all that it expects
  explain: Most likely it is empty or cut short, lacks a section, or was written for another size, precision or byte order.
  fixes:
    - Check it with `wc` and `tail`, and make sure that a text file ends with a newline.
    - If an earlier step writes it, check that this step finished. A name like `fort.10` means that the real file was never opened.
  docs: &gfortran [{title: "GNU Fortran: manual", url: "https://gcc.gnu.org/onlinedocs/gfortran/"}]
  examples:
    fires:
      - {paste: "At line 12 of file io.f90 (unit = 10, file = 'grid.dat')\nFortran runtime error: End of file", says: grid.dat}
      - "Fortran runtime error: End of file"
    quiet: ["Reached end of file, 400 records read"]

- id: fortran-input-malformed
  cause: app.input
  match:
    - '(?:Fortran runtime error: |^)Bad (?:real number|integer|value during|logical|repeat count|complex|data for namelist)'
    - 'Cannot match namelist object name'
    - 'Fortran runtime error: .*(?:namelist|while reading item)'
    - 'FIO-F-(?:225|231|239|228)/'
    - 'is not a valid variable name in this namelist|invalid reference to variable in NAMELIST'
    - 'Fortran runtime error.*: Bad (?:character|real input)'
  let: *where
  title:
    - {when: file != "", say: "{{ file }} holds something that the program cannot read"}
    - An input file holds something that the program cannot read
  explain: A value has the wrong type or place, or a namelist has a name that this version does not know.
  fixes:
    - Compare the file with an example from this version. In a namelist, check the entry before the one named too.
    - Look for text without quotes, a decimal where an integer belongs, and `NaN` or `****`.
  docs: *gfortran
  examples:
    fires:
      - "Fortran runtime error: Bad integer for item 1 in list input"
      - "Fortran runtime error: Cannot match namelist object name dtt"
    quiet: ["Reading namelist object physics"]

- id: fortran-file-missing
  cause: storage.missing-file
  confidence: likely
  match:
    - 'Fortran runtime error: (?:Cannot open file .*No such file|File .* does not exist|No such file)'
    - 'FIO-F-209/'
  title: The Fortran program cannot find a file that it needs
  explain: Relative paths start from the job's working directory. For an output file, it is the directory that is missing.
  fixes: ["Check the path with `ls -lL` from that directory.", "If the name is empty or cut short, check where the input sets it."]
  docs: *gfortran
  examples:
    fires:
      - "PGFIO-F-209/OPEN/unit=10/'OLD' specified for file which does not exist."
      - "Fortran runtime error: Cannot open file 'input.nml': No such file or directory"
    quiet: ["Fortran runtime error: End of file"]

- id: fortran-index-out-of-bounds
  cause: crash.segfault
  match:
    - 'Fortran runtime error: (?:Index .* of (?:dimension|array)|Array bound mismatch|Substring out of bounds|Array reference out of bounds)'
    - 'Subscript out of range for array'
    - 'Subscript -?\d+ is out of range for dimension'
  title: The program used an array outside its bounds
  explain: A run-time check caught it. Without the check, this would corrupt memory or crash later.
  fixes: ["Fix the index at the file and line shown.", "If the code is not yours, check that the input fits the sizes it was built for."]
  docs: &checks [{title: "GNU Fortran: run-time checks", url: "https://gcc.gnu.org/onlinedocs/gfortran/Code-Gen-Options.html"}]
  examples:
    fires:
      - "Fortran runtime error: Index '7' of dimension 1 of array 'a' above upper bound of 5"
    quiet: ["Fortran runtime warning: An array temporary was created"]

- id: fortran-runtime-error
  cause: crash.abort
  role: wrapper
  confidence: likely
  match: ['Fortran runtime error: \w', 'lib-\d{4} : UNRECOVERABLE library error', 'FIO-F-\d+/', 'fatal Fortran runtime error\(']
  unless: 'memory|Allocation would'
  title: The Fortran run-time library stopped the program
  explain: A statement could not be carried out as written. The message names the fault, and usually the source line.
  fixes: ["Rebuild with `-g` and run-time checks (`-fcheck=all` for gfortran), and look at that line and its input."]
  docs: *checks
  examples:
    fires: ["Fortran runtime error: Attempting to allocate already allocated variable 'work'"]
    quiet: ["Fortran runtime warning: An array temporary was created"]
