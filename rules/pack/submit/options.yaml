# What sbatch refuses by itself, before it asks the controller.

- id: option-unknown
  cause: submit.option
  each: filter(verdict.problems, .kind == "unknown" && .owner == "option")
  doubt: common.submitted
  evidence: script.directive(it.name) ?? first(script.directives)
  title:
    - {when: it.required_release != "", say: "`{{ it.name }}` needs Slurm {{ it.required_release }}, which is newer than {{ cluster.title }}'s"}
    - {when: len(it.choices) > 0, say: "`{{ it.name }}` could be short for several options"}
    - {when: it.release_unknown, say: "sbatch most likely has no option `{{ it.name }}`"}
    - sbatch has no option `{{ it.name }}`
  explain:
    - {when: it.release_unknown, say: "{{ cluster.title }} runs a newer Slurm than whybot knows, and no release that it knows has this option."}
  fixes:
    - {when: it.meant != "", say: "Write `--{{ it.meant }}`."}
    - {when: it.meant == "" && len(it.choices) > 0, say: "Write out one of {{ it.choices }}."}
    - {when: it.meant == "" && len(it.choices) == 0, say: "Remove it, or find its name here with `sbatch --help`."}
  docs: &sbatch
    - {title: "Slurm: sbatch", url: "https://slurm.schedmd.com/sbatch.html"}
  examples:
    fires:
      - {paste: "#SBATCH --cpus_per_task=4", says: Write `--cpus-per-task`}
      - {paste: "#SBATCH --walltime=1:00:00", says: Write `--time`}
      - {cluster: yggdrasil, paste: "#SBATCH -p shared-cpu --stepmgr", says: needs Slurm 24.05}
    quiet:
      - "#SBATCH --container-image=ubuntu --part=debug"

- id: option-short-of-a-hyphen
  cause: submit.option
  beats: [option-unknown, option-value-bad, name-not-on-cluster, directive-stray-word]
  each: filter(script.directives, .short_of_a_hyphen != "" && !.ignored)
  evidence: 'it.number > 0 ? it : first(script.directives)'
  title: "`-{{ it.short_of_a_hyphen }}` needs two hyphens"
  explain: With one, Slurm reads the option `{{ it.written }}` and takes the rest of the word for its value.
  fixes:
    - Write `-{{ it.written }}{{ it.value }}`.
  docs: *sbatch
  examples:
    fires: [{paste: "#SBATCH -mem=64G", says: Write `--mem=64G`}, "#SBATCH -exclusive"]
    quiet: ["#SBATCH -N2 -t10 -J time"]

- id: option-value-bad
  cause: submit.option
  each: filter(verdict.problems, .kind == "bad-value")
  let:
    forms: >-
      {time: "90, 1:30:00 or 2-12:00:00", mem: "4000M or 4G, with no fraction", nodes: "2 or 2-4", array: "1-100 or 1-100%10",
      gres: "gpu:2 or gpu:a100:2", dependency: "afterok:4212", signal: "B:USR1@120", begin: "now+1hour or 2030-03-04T08:00",
      licenses: "matlab:2 or matlab:2,ansys:1"}
    form: >-
      forms[it.name startsWith "mem" ? "mem" : it.name] ?? ""
  doubt: common.submitted
  evidence: find(script.directives, .option == it.name && .value == it.value && .number > 0) ?? first(script.directives)
  title:
    - {when: it.value == "", say: "`--{{ it.name }}` has no value"}
    - when: it.required_release != ""
      say: "`--{{ it.name }}={{ it.value }}` needs Slurm {{ it.required_release }}, which is newer than {{ cluster.title }}'s"
    - "`{{ it.value }}` is no value for `--{{ it.name }}`"
  fixes:
    - {when: it.value startsWith "=", say: "Write `--{{ it.name }}=VALUE`, with no space around the `=`."}
    - {when: form != "", say: "Write it like {{ form }}."}
    - {when: form == "", say: "`man sbatch` lists what it takes."}
  docs: *sbatch
  examples:
    fires:
      - {paste: "#SBATCH --time=2h", says: "1:30:00"}
      - {paste: "#SBATCH --mem=1.5G", says: no fraction}
      - {cluster: yggdrasil, paste: "#SBATCH -p shared-cpu -N 2,4,8", says: needs Slurm 23.02}
    quiet:
      - "#SBATCH --time=00:90:00 --mem=4gb"
      - "#SBATCH --time={time} --cpus-per-task={threads}"
      - sbatch --mem=4G, right?
      - "#SBATCH -N 2-8:2 --dependency=''"

- id: options-disagree
  cause: submit.option
  each: filter(verdict.problems, .kind in ["conflict", "contradiction"])
  doubt: common.submitted
  evidence: '[script.directive(it.name) ?? first(script.directives), script.directive(it.other)]'
  title:
    - {when: script.directive(it.other) == nil, say: "`--{{ it.name }}` needs a `--{{ it.other }}` that fits it"}
    - {when: it.kind == "conflict" || it.name == "cpus-per-gpu", say: "`--{{ it.other }}` and `--{{ it.name }}` cannot be used together"}
    - "`--{{ it.name }}` and `--{{ it.other }}` contradict each other"
  fixes:
    - {when: script.directive(it.other) == nil, say: "Add `--{{ it.other }}`, or leave out `--{{ it.name }}`."}
    - {when: script.directive(it.other) != nil, say: Keep one of the two.}
  docs: *sbatch
  examples:
    fires:
      - {paste: "#SBATCH --mem=4G\n#SBATCH --mem-per-cpu=1G", says: cannot be used together}
      - {paste: "#!/bin/sh\n#SBATCH -N 4 --gpus=2", says: contradict}
      - {paste: "#!/bin/sh\n#SBATCH --gpus-per-task=1", says: Add `--ntasks`}
    quiet:
      - "#!/bin/sh\n#SBATCH -N 2 --gpus=4"

- id: directive-stray-word
  cause: '{{ typographic ? "script.encoding" : "submit.option" }}'
  each: filter(verdict.problems, .kind in ["stray-word", "open-quote"])
  let:
    typographic: it.value matches "^[–—]"
  doubt: common.submitted
  evidence: script.directive(it.value) ?? script.find(`#SBATCH.*["']`)
  title:
    - {when: it.kind == "open-quote", say: A quote in a directive is never closed}
    - {when: typographic, say: "`{{ it.value }}` begins with a typographic dash"}
    - "`{{ it.value }}` belongs to no option"
  explain:
    - {when: typographic, say: Word processors and web pages make one of two hyphens.}
  fixes:
    - {when: typographic, say: Type the two hyphens again.}
    - {when: "!typographic", say: "Put a value with spaces between quotes, join a value to its option with `=`, and begin a comment with `#`."}
  docs: *sbatch
  examples:
    fires:
      - {paste: "#SBATCH -J my job", says: "`job` belongs to no option"}
      - {paste: "#SBATCH –nodes=2", says: typographic}
      - "#SBATCH -N 2\n#SBATCH -J \"my job"
    quiet:
      - "#SBATCH -J \"my job\"  # don't change"
