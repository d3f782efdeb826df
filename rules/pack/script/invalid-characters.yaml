- id: dos-line-ends
  cause: script.encoding
  let:
    printed: >-
      log.find(`Batch script contains DOS line breaks|\$'[^']*\\r': command not found|\^M: bad interpreter`)
  when: printed != nil || script.dos_line_end != nil
  evidence: printed ?? script.dos_line_end
  title: The script has Windows line ends
  explain: Each line ends in an invisible carriage return, which sbatch refuses and the shell takes for part of the command.
  fixes:
    - Remove them with `sed -i 's/\r$//' SCRIPT`, and set your editor to Unix (LF) line ends.
  docs: &sbatch
    - {title: "Slurm: sbatch", url: "https://slurm.schedmd.com/sbatch.html"}
  examples:
    fires:
      - 'sbatch: error: Batch script contains DOS line breaks (\r\n)'
      - "Why is this refused?\n\n#!/bin/bash\r\n#SBATCH -N 1\r\n./solver\r\n"
    quiet:
      - "Is this fine?\r\n\r\n#!/bin/bash\r\n#SBATCH -N 1\r\n./solver\r\n"

- id: no-break-space
  cause: script.encoding
  confidence: likely
  beats: [directive-stray-word, option-unknown, option-value-bad]
  when: script.no_break_space != nil
  evidence: script.no_break_space
  title: This line has a no-break space where it needs an ordinary one
  explain: They look alike, and come with text copied from a web page or a PDF, but neither sbatch nor the shell splits words at one.
  fixes:
    - Replace them all with `sed -i 's/\xc2\xa0/ /g' SCRIPT`.
  docs: *sbatch
  examples:
    fires:
      - "Why is this refused?\n#!/bin/bash\n#SBATCH\u00a0--nodes=1\nsrun ./solver"
    quiet:
      - "Is\u00a0this\u00a0fine?\n#!/bin/bash\n#SBATCH\u00a0--nodes=1\nsrun\u00a0./solver"

- id: variable-in-directive
  cause: script.ignored-directive
  beats: [name-not-on-cluster, option-value-bad]
  let:
    directive: >-
      find(script.directives, .number > 0 && !.ignored && .value matches `\$[{A-Za-z_]` &&
      .option in ["account", "partition", "qos", "time", "nodes", "ntasks", "ntasks-per-node", "cpus-per-task", "mem", "array", "gres", "dependency"])
  when: directive != nil
  evidence: directive
  title: sbatch does not fill in `{{ directive.value }}`
  explain: To the shell a directive is a comment, and sbatch takes its text as it stands.
  fixes:
    - Write the value out, or pass it on the command line, as in `sbatch --{{ directive.option }}={{ directive.value }} SCRIPT`.
  docs: *sbatch
  examples:
    fires:
      - {cluster: yggdrasil, paste: "#!/bin/bash\n#SBATCH -p $QUEUE", says: sbatch --partition=$QUEUE}
    quiet:
      - "#!/bin/bash\n#SBATCH -p debug  # was $QUEUE"
