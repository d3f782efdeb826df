# Slurm's rejections of what no node can give, of malformed options, and by a site's filter.

- id: slurm-node-config-unavailable
  cause: submit.unsatisfiable
  confidence: likely
  needs: {ask: script, when: common.checkable}
  match:
    - 'Memory specification can ?not be satisfied'
    - 'CPU count per node can ?not be satisfied'
    - 'Temporary disk specification can ?not be satisfied'
    - 'Requested node configuration (?:is )?not available'
    - 'More processors requested than permitted'
    - '(?:submission failed|allocate resources|allocate failed): (?:Memory required by task is not available|CPU count specification invalid)'
    - 'Requested topology configuration is not available'
  unless: 'Unable to create (?:job )?step'
  let:
    what: >-
      lower(hit.line) contains "memory" ? "memory" : lower(hit.line) matches "cpu count|processors" ? "CPUs" : ""
  title:
    - {when: what != "", say: "The job asks for more {{ what }} than the partition's nodes can give"}
    - No node in the partition has all that the job asks for
  explain: This is about how the nodes are built, not how busy they are, so waiting will not help.
  fixes:
    - Compare the CPUs, memory, GPUs and features that you ask for with `sinfo -o "%P %D %c %m %G %f"`. Memory there is in MB.
    - Ask for less on each node, or name a partition that has such nodes.
  docs: &sbatch
    - {title: "Slurm: sbatch", url: "https://slurm.schedmd.com/sbatch.html"}
  examples:
    fires:
      - "sbatch: error: Batch job submission failed: Requested node configuration is not available"
      - {paste: "sbatch: error: Memory specification can not be satisfied", says: more memory}
    quiet: ["srun: error: Unable to create step for job 7: More processors requested than permitted"]

- id: slurm-feature-invalid
  cause: submit.unsatisfiable
  needs: {ask: script, when: common.checkable}
  # A site's filter may print its own reason, and then return this code.
  role: wrapper
  confidence: likely
  beats: [submit-refused]
  match: 'Invalid (?:preferred )?feature specification'
  title: No node has the feature that `--constraint` names
  fixes:
    - Choose from `sinfo -o "%P %f"`, or drop the constraint. Features differ between clusters, and letter case counts.
  docs: *sbatch
  examples:
    fires: ["sbatch: error: Batch job submission failed: Invalid feature specification"]
    quiet: [The feature specification is ready for review.]

- id: slurm-gres-invalid
  cause: submit.unsatisfiable
  confidence: likely
  needs: {ask: script, when: common.checkable}
  match:
    - 'Invalid generic resource (?:\(gres\) )?specification'
    - 'Invalid Trackable RESource \(TRES\) specification'
  unless: 'Unable to create (?:job )?step'
  title: Slurm does not know the GPU or other resource as the job names it
  explain: The name or type does not exist on this cluster, or the request is not of the form `gpu:COUNT` or `gpu:TYPE:COUNT`.
  fixes:
    - See what each partition has with `sinfo -o "%P %G"`, and copy the spelling into `--gres`.
    - If that shows only `(null)`, Slurm does not count GPUs here. Drop the option and name the GPU partition.
  docs: &gres
    - {title: "Slurm: GPUs and other generic resources", url: "https://slurm.schedmd.com/gres.html"}
  examples:
    fires: ["sbatch: error: Batch job submission failed: Invalid generic resource (gres) specification"]
    quiet: ["Gres=gpu:a100:4"]

- id: slurm-gpu-options-clash
  cause: submit.option
  confidence: likely
  match:
    - 'Invalid GRES specification \(with and without type'
    - 'Duplicate generic resource \(gres\) specification'
    - 'Requested GRES option unsupported by configured SelectType'
    - 'error: --(?:gpus-per-task|gpus-per-socket|ntasks-per-gpu) (?:option )?(?:used without|requires)'
    - 'error: Failed to validate job spec'
  title: The GPU options clash, or this cluster does not support one of them
  fixes:
    - Ask for GPUs once, with `--gres=gpu:COUNT` or `--gres=gpu:TYPE:COUNT`, and remove the other GPU options.
  docs: *gres
  examples:
    fires: ["srun: error: Unable to create step for job 7: Invalid GRES specification (with and without type identification)"]
    quiet: ["TresPerNode=gres/gpu:2"]

- id: slurm-node-name-invalid
  cause: submit.unsatisfiable
  confidence: likely
  needs: {ask: script, when: common.checkable}
  match:
    - '(?:submission failed|allocate resources|allocate failed|sbatch: error): Invalid node name specified'
    - 'Requested nodes not in this partition'
  title: The job names a node that does not exist, or is in another partition
  fixes:
    - Check `--nodelist` and `--exclude` against `sinfo -N`, or remove them.
  docs: *sbatch
  examples:
    fires: ["sbatch: error: Batch job submission failed: Invalid node name specified"]
    quiet: ["ReqNodeList=n7"]

- id: slurm-licence-invalid
  cause: submit.unsatisfiable
  confidence: likely
  beats: [licence-refused]
  match: 'Invalid license specification'
  title: Slurm has no such licence, or fewer than the job asks for
  fixes:
    - Compare `--licenses` with `scontrol show licenses`, or remove it.
  docs: [{title: "Slurm: licences", url: "https://slurm.schedmd.com/licenses.html"}]
  examples:
    fires: ["sbatch: error: Batch job submission failed: Invalid license specification"]
    quiet: ["Licenses=(null)"]

- id: slurm-reservation-refused
  cause: submit.option
  confidence: likely
  match: ['Requested reservation is invalid', 'Access denied to requested reservation', 'Requested reservation not usable now']
  title: The reservation is not in force, or is not yours to use
  fixes:
    - Check its name, times, users and accounts with `scontrol show reservation`.
    - If it is over, remove `--reservation` and run `unset SBATCH_RESERVATION`.
  docs: [{title: "Slurm: reservations", url: "https://slurm.schedmd.com/reservations.html"}]
  examples:
    fires: ["sbatch: error: Batch job submission failed: Requested reservation is invalid"]
    quiet: [We requested a reservation for the course.]

- id: slurm-option-unknown
  cause: submit.option
  confidence: likely
  match:
    - '\b(?P<tool>sbatch|salloc|srun|qsub|bsub): unrecogni[sz]ed option\W*? [''"‘`]?(?P<option>-[\w-]+)'
    - '\b(?P<tool>sbatch|salloc|srun|qsub|bsub): (?:(?:invalid|illegal) option|unrecogni[sz]ed option$|option requires an argument)'
    - '\b(?P<tool>sbatch|salloc|srun): option .(?P<option>-[\w-]+)\S* (?:is ambiguous|requires an argument|doesn.t allow)'
    - '\b(?P<tool>qsub): (?:unknown option|ERROR! invalid option argument)'
  title: >-
    {{ hit.groups.tool }} cannot use {{ hit.groups.option != "" ? "the option " + hit.groups.option : "one of its options" }}
  explain: It is misspelt, lacks its value, or belongs to another version or scheduler.
  fixes:
    - Check the spelling in `man {{ hit.groups.tool }}`, on the command line and in the script's directives.
    - If a tool wrote the command, check that it is set up for this cluster's scheduler.
  docs: *sbatch
  examples:
    fires: [{paste: "sbatch: unrecognized option '--ntask-per-node=4'", says: --ntask-per-node}]
    quiet: ["gcc: unrecognized option '--fast'"]

- id: slurm-option-value-invalid
  cause: submit.option
  confidence: likely
  match:
    - 'Invalid (?P<option>--[\w-]+) (?:specification|argument|value)'
    - 'Invalid numeric value "[^"]*" for (?P<option>[\w-]+)'
    - '(?:sbatch|salloc|srun): error: (?:invalid (?:number of|memory constraint|time limit|node count)|.*is not a valid node count)'
    - '(?:sbatch|salloc|srun): error: (?:unrecognized --\S+ argument|Script arguments not permitted)'
    - '(?:submission failed|allocate resources|allocate failed): (?:Task \w+ specification invalid|Invalid time specified|Job size specification)'
    - '(?:sbatch|salloc): error: Invalid argument: '
    - 'srun: fatal: (?:No command given to execute|Can not execute with no command)'
  title:
    - {when: hit.groups.option != "", say: "Slurm cannot read the value of `{{ hit.groups.option }}`"}
    - Slurm cannot use the value of one of the job's options
  fixes:
    - Use whole numbers and no spaces, as in `--ntasks=4`, `--mem=1500M` and `--time=1-12:00:00`.
    - If the value is a variable, check that it is set. In `#SBATCH` lines, variables are not filled in at all.
  docs: *sbatch
  examples:
    fires: ["sbatch: error: Invalid --time specification", 'srun: error: Invalid numeric value "" for --cpus-per-task.']
    quiet: ["srun: error: Invalid job id specified"]

- id: slurm-directive-invalid
  cause: submit.option
  confidence: likely
  match: 'Invalid directive found in batch script: ?(?P<word>\S*)'
  title: sbatch found a stray word in an `#SBATCH` line
  explain:
    - {when: hit.groups.word != "", say: "It stopped at `{{ hit.groups.word }}`."}
  fixes:
    - Remove spaces around `=` and within values, and start any comment with `#`.
    - If the line was copied from a document, retype its dashes.
  docs: *sbatch
  examples:
    fires: ["sbatch: error: Invalid directive found in batch script: 4"]
    quiet: [Which directive goes in a batch script first?]

- id: slurm-options-exclusive
  cause: submit.option
  confidence: likely
  match: '(?:sbatch|salloc|srun): (?:error|fatal): .*(?:mutually exclusive|is incompatible with --)'
  title: Two Slurm options were given that exclude each other
  explain: One may come from the environment, since a job submitted from inside another inherits its `SLURM_` variables.
  fixes:
    - Keep only one of those that the message lists.
    - If you gave only one, `unset` the other's variable before `srun`, or submit from a login shell.
  docs: *sbatch
  examples:
    fires: ["srun: fatal: SLURM_MEM_PER_CPU, SLURM_MEM_PER_GPU, and SLURM_MEM_PER_NODE are mutually exclusive."]
    quiet: [These plans are mutually exclusive.]

# Often the result of an earlier rejection, which left the job id empty.
- id: slurm-dependency-invalid
  cause: submit.policy
  role: wrapper
  match: ['(?-i:Job dependency problem)', 'Circular job dependency', 'qsub: .*(?:Invalid Job Dependency|illegal -W value)']
  title: The job depends on one that the scheduler cannot find or use
  explain: Most likely the id is empty because an earlier submission failed, or that job ended too long ago.
  fixes:
    - Print the id before you use it. On Slurm, `id=$(sbatch --parsable first.sh)` gives the bare number.
    - Drop the dependency on any job that has already ended.
  docs: *sbatch
  examples:
    fires: ["sbatch: error: Batch job submission failed: Job dependency problem"]
    quiet: ["Dependency=afterok:41(unfulfilled)"]

- id: slurm-access-denied
  cause: submit.policy
  role: wrapper
  match:
    - '(?:submission failed|allocate resources|allocate failed): (?:Access/permission denied|Unspecified error|Requested operation (?:is presently|not supported))'
    - 'cli_filter plugin terminated with error'
    - 'Job request does not match any supported policy'
    - 'Request aborted by esub'
    - 'qsub: .*(?:rejected (?:by|as) (?:filter hook|the submit filter)|hook .*(?:exception|alarm|reject)|has been administratively rejected)'
    - 'Your job has been administratively rejected'
    - '(?:denied|rejected) by JSV|JSV rejected job'
    - 'Submit requirement \S+ (?:not met|evaluated to)'
    - '(?:sbatch|salloc|srun): error: .*job_submit(?:/lua|\.lua)'
    - 'Job submission is not allowed from this host|Calling sbatch/salloc from inside a \w+ session is disabled'
  title: A rule of this site refused the job
  explain: The site's submit filter usually gives its reason in the lines just above.
  fixes:
    - Do as those lines say. Sites often require an account, a time limit, a partition or a GPU count.
    - If no reason is given, send staff the script and the command.
  docs: &filter
    - {title: "Slurm: job submit plugins", url: "https://slurm.schedmd.com/job_submit_plugins.html"}
  examples:
    fires: ["sbatch: error: Batch job submission failed: Unspecified error"]
    quiet: ["sbatch: error: INFO: job routed to short\nSubmitted batch job 7"]

- id: submit-filter-requires-option
  cause: submit.policy
  confidence: likely
  doubt: '!common.trouble && !(hit.line contains "qsub")'
  match:
    - '(?:sbatch|salloc|srun|qsub): .*(?:you must|must|please) (?:specify|request|provide)\b'
    - '(?:sbatch|salloc|srun): error: .*(?:specification required|must be specified|is mandatory)'
  unless: ['warning|\binfo\b|\bnote\b', '\b(?:account|project|allocation|qos)\b']
  when: '!log.has(`Submitted batch job|has been allocated resources|Granted job allocation`)'
  title: This site requires an option that the job lacks
  fixes:
    - Add what the message asks for, above the script's first command, or in the settings of the tool that submits for you.
  docs: *filter
  examples:
    fires: ["sbatch: error: You must request at least one GPU in this partition"]
    quiet: ["sbatch: Please specify a time limit in future\nSubmitted batch job 7"]

- id: sbatch-script-not-found
  cause: storage.missing-file
  confidence: likely
  match: 'sbatch: error: Unable to open file (?P<path>\S+)'
  title: sbatch cannot open `{{ hit.groups.path }}` as the script
  fixes:
    - Check the path with `ls -l`, from the directory where you submit.
    - If that is not the script's name, an option before it is malformed. sbatch takes the first bare word for the script.
  docs: *sbatch
  examples:
    fires: ["sbatch: error: Unable to open file run.sh"]
    quiet: ["Submitted batch job 41"]
