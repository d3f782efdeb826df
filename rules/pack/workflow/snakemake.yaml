- id: snakemake-job-failed
  cause: workflow.engine
  role: symptom
  match:
    - 'Error in rule (?P<name>\w+)(?::|$)'
    - 'Error executing rule (?P<name>\w+) on cluster'
    - 'Exiting because a job execution failed|Error submitting jobscript \(exit code'
  title: >-
    {{ hit.groups.name != "" ? "The Snakemake rule " + hit.groups.name : "A Snakemake job" }} failed
  explain: Snakemake only reports it. The job's own message is in its log.
  fixes:
    - Read the rule's `log` file, and the cluster job's output, by default under `.snakemake/slurm_logs/`.
    - If they are empty, `sacct -j {{ job_id }}` shows whether it ran out of time or memory.
  docs: &faq
    - {title: "Snakemake: FAQ", url: "https://snakemake.readthedocs.io/en/stable/project_info/faq.html"}
  examples:
    fires: ["Error in rule align:\n    jobid: 3"]
    quiet: ['Finished job 3.']

- id: snakemake-directory-locked
  cause: workflow.engine
  match: 'Directory cannot be locked|^LockException:?$'
  title: Snakemake's working directory is locked
  explain: Another run is using it, or one was killed before it could unlock it.
  fixes:
    - Make sure that no other run is active, then run the same command once with `--unlock`.
  docs: *faq
  examples:
    fires: ['Error: Directory cannot be locked. Please make sure that no other Snakemake process is trying to create the same files']
    quiet: ['Unlocking working directory.']

- id: snakemake-files-incomplete
  cause: workflow.engine
  match: 'IncompleteFilesException|The files below seem to be incomplete'
  title: An interrupted Snakemake run left unfinished files
  fixes:
    - Check that none of its jobs is still running, then run again with `--rerun-incomplete`.
  docs: *faq
  examples:
    fires: ['IncompleteFilesException:']
    quiet: ['snakemake --rerun-incomplete']

- id: snakemake-output-missing
  cause: workflow.engine
  role: wrapper
  match: 'MissingOutputException|Missing files after \S+ seconds'
  title: A Snakemake job ended, but its output did not appear
  explain: Either the shared file system was slow to show it, or the command writes under another name.
  fixes:
    - If the file is there now, add `--latency-wait 60`.
    - If not, compare the rule's `output` with what the command writes.
  docs: *faq
  examples:
    fires: ['MissingOutputException in rule align in file /home/ann/Snakefile, line 9:']
    quiet: ['Waiting at most 5 seconds for missing files.']

- id: snakemake-workflow-rejected
  cause: workflow.engine
  match: 'MissingInputException|AmbiguousRuleException|WildcardError\b|CyclicGraphException|MissingRuleException|InputFunctionException|ChildIOException'
  title: Snakemake cannot work out which jobs to run
  explain: An input is neither on disk nor made by exactly one rule, or a wildcard does not resolve.
  fixes:
    - Check the paths in the message. They count from the working directory.
    - See how it chooses rules with `snakemake -n --debug-dag`.
  docs: *faq
  examples:
    fires: ['MissingInputException in rule align in file /home/ann/Snakefile, line 9:']
    quiet: ['Building DAG of jobs...']

- id: snakemake-cluster-options-removed
  cause: workflow.engine
  match:
    - 'snakemake: error: (?:unrecognized arguments|ambiguous option): .*--(?:cluster|slurm|drmaa)'
    - 'snakemake: error: argument --executor\S*: invalid choice'
  title: This Snakemake needs an executor plug-in to submit jobs
  explain: Version 8 replaced `--cluster` and `--slurm` with plug-ins.
  fixes:
    - Run `pip install snakemake-executor-plugin-slurm`, and use `--executor slurm`, in profiles too.
    - Or keep to Snakemake 7 for this workflow.
  docs:
    - {title: "Snakemake: command line", url: "https://snakemake.readthedocs.io/en/stable/executing/cli.html"}
  examples:
    fires: ['snakemake: error: unrecognized arguments: --cluster-config cluster.yaml']
    quiet: ['snakemake --executor slurm --jobs 20']
