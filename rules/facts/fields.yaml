# The description of each field that rules can read, by Go type. The generator of docs/reference.md takes the names
# and types from the code, and fails if an entry here is missing or unused.

Facts:
  log: The program output. A line that could be either log or question is in both
  question: The sender's own words
  script: The first batch script, or else an `sbatch`, `srun` or `salloc` command line
  noise: The lines that `hide` rules removed from the log
  job: The resources that the script requests, in the same form for every scheduler
  verdict: The result of checking the script against Slurm's limits. It has no problems if the log shows that the job ran
  record: The scheduler's [record](rules.md#job-records) of the job that `/whyjob` asks about
  job_id: The id of that job, or else the placeholder `JOBID`, for the commands in a fix
  cluster: The cluster. It is empty if the cluster is unknown
  now: The time of the diagnosis

Hit:
  line: The text of the line, normalized and unwrapped. For a longer line, the 400 bytes around the match
  number: The line number in its file
  file: The file name, which is empty for a message
  host: The host that printed the line, if the line shows it. A group named `host` overrides it
  rank: The rank that printed the line, if the line shows it. A group named `rank` overrides it
  groups: The text that each `(?P<name>…)` of the pattern matched

Script:
  present: Whether the paste contains a script
  interpreter: The program in the `#!` line, such as `bash`. It is empty for a fragment
  submitter: '`sbatch`, `srun` or `salloc`, if the paste has only that command line and no script'
  scheduler: '`slurm`, `pbs`, `sge` or `lsf`, detected from the directives'
  directives: All options, including those that the scheduler ignores
  modules: The modules that it loads
  commands: The commands that it runs
  variables: The variables that it sets
  dos_line_end: The first line that ends in CRLF, or `nil`
  no_break_space: The first line with a no-break space, or `nil`

Directive:
  option: The equivalent Slurm long option, for any scheduler. It is empty if there is none
  written: The name as written, with its dashes. It is empty for an argument that is not an option
  value: Its value
  scheduler: The scheduler that it is for
  ignored: Whether the scheduler ignores it, because it is indented or follows the first command
  indented: Whether it is indented
  short_of_a_hyphen: The long option that was written with only one hyphen, as in `-mem=4G`
  number: Its line number in the script, or zero for a command-line option

Module:
  name: The name as written, including any version
  number: Its line number in the script

Command:
  name: The program, without its directory
  args: Its arguments
  launcher: The command that launches this one, such as `srun`
  number: Its line number in the script

Request:
  name: The job's name
  account: The account to charge
  partitions: The partitions or queues
  qos: The QOS
  reservation: The reservation
  dependency: The dependency, as written
  time: The wall time
  nodes: The number of nodes, or the minimum of a range
  max_nodes: The maximum of a range of nodes
  tasks: The total number of tasks
  tasks_per_node: The number of tasks per node
  cpus_per_task: The number of CPUs per task
  cpus_per_gpu: The number of CPUs per GPU
  threads_per_core: The number of hardware threads to use per core
  exclusive: Whether it requests whole nodes
  memory: The memory per node
  memory_per_cpu: The memory per CPU
  memory_per_gpu: The memory per GPU
  all_memory: Whether it requests `--mem=0`
  gres: The generic resources per node by name, including GPUs
  gpus: The total number of GPUs, from `--gpus` only
  gpus_per_task: The number of GPUs per task
  gpu_type: The GPU type
  uses_gpus: Whether it requests GPUs with any option
  constraint: The features that its nodes must have, as written
  nodelist: The nodes that it must run on
  exclude: The nodes that it excludes
  array_tasks: The number of tasks in its array
  incomplete: Whether the actual request may be larger, because the paste has a fragment or an option that cannot be parsed

Verdict:
  problems: All problems that prevent the job from starting, rejections first
  component: The index, from 0, of the component of a heterogeneous job that `verdict`, `job` and `script.directives` describe
  partition: The partition that the job was checked against
  qos: The QOS that the job was checked against
  other_qos: The other QOS that accept the job unchanged
  other_partitions: The other partitions that accept the job unchanged
  user_known: Whether the sender's own accounts and limits were checked
  maintenance: A reservation that starts before the job could end, or `nil`
  minutes_left: The time until `maintenance` starts
  safer_cpus_per_task: A recommended value, set if Slurm may fail to allocate the job's GPUs with the requested CPUs
  unchecked: Descriptions of what could not be checked

Problem:
  kind: Such as `over-limit`, `under-minimum`, `no-such-node`, `too-few-nodes`, `unknown`, `not-allowed` or `bad-value`. `private` replaces a problem whose details the reader may not see
  refused: Whether sbatch rejects the job. Otherwise the job stays pending indefinitely
  owner: The type of `name`, such as `partition`, `QOS`, `account` or `option`
  name: The partition, QOS, account or option
  value: The option's value
  other: The other object involved, such as a conflicting option, or the one that does not allow `name`
  choices: The valid names
  private_choices: Whether `choices` may omit names that only the user may see
  meant: The name that was most likely intended
  required_release: The Slurm release that introduced an option, or a form of its value, which the cluster's release lacks
  release_unknown: Whether the cluster's Slurm release is newer than whybot knows, and so might have the unknown option
  resource: The limited resource, such as `time`, `nodes`, `cpus`, `memory` or `gpus`
  scope: The scope of the limit, which is `job`, `node`, `user`, `account` or `total`
  asked: The requested amount
  limit: The allowed amount
  counts_allocation: Whether `asked` is the amount that Slurm would allocate, which exceeds what the options request
  counts_all_components: Whether `asked` is the sum over the components of a heterogeneous job
  suitable_nodes_only: Whether `limit` covers only the nodes that meet the job's other requirements
  partition_lacks_gpus: Whether the job requests GPUs in a partition that has none
  options: The options that determine the requested amount

Record:
  present: Whether there is a record
  id: Its id
  state: The state in Slurm's spelling, such as `OUT_OF_MEMORY`
  reason: The reason why it is pending
  partition: Its partition
  qos: Its QOS
  account: Its account
  time: The requested wall time
  nodes: Its number of nodes
  cpus: Its number of CPUs
  gpus: Its number of GPUs
  memory: Its total memory
  requeue_count: The number of times that it was requeued
  required_nodes: The nodes that it requested by name, while it is in the queue
  elapsed: Its run time
  exit_code: Its exit code
  signal: The signal that terminated it
  exit_code_ambiguous: Whether the script may have returned `exit_code` plus 128, which `sacct` subtracts before Slurm 25.11
  never_started: Whether it failed with exit code 1 and without using CPU time, which is how Slurm records a launch failure from 25.11
  peak_memory: The peak memory of its largest task
  step_out_of_memory: Whether a step was killed for exceeding its memory, regardless of the job's state
  failed_step: The step whose signal the script returned, or else its first failed step, or `nil`

Cluster:
  name: The name that it is stored under
  title: Its display name
  contact: Its support contact
  login_cpu: The login nodes' CPU, or `nil`
  nodes: All its nodes
  kinds: Its nodes grouped by hardware, the most common first
  partitions: Its partitions
  qos: Its QOS
  reservations: Its reservations
  scheduler: '`slurm`, `pbs`, `sge` or `lsf`'
  modules: Its environment modules, each with its version
  file_systems: The file systems that `site.yaml` lists
  quota_command: The command that shows a user's quotas

Node:
  name: Its name
  state: The state in Slurm's spelling, such as `IDLE+DRAIN`
  reason: The reason why it is out of service
  partitions: The partitions that contain it
  <<: &hardware
    cpu: The CPU, or `nil` if neither `site.yaml` nor the node's features identify it
    cpus: The number of hardware threads. It is zero if only the node's name is known
    cores: The number of cores
    threads_per_core: The number of hardware threads per core
    memory: The memory
    sockets: The number of sockets
    tmp_disk: The size of the local disk
    features: The features that `--constraint` selects
    gres: The generic resources

Kind:
  <<: *hardware
  names: The nodes that have this hardware
  out_of_service: Those of `names` that accept no jobs

Gres:
  name: Such as `gpu`
  type: Such as `v100`
  count: The number per node

CPU:
  model: A description that completes the phrase "the CPU is"
  vendor: Such as `Intel`
  generation: Such as `Cascade Lake`. It is empty if only the microarchitecture level is known
  arch: '`x86-64`, `aarch64` or `ppc64le`'
  sets: Its instruction sets, the most basic first
  flag: Its GCC flag, such as `-march=znver2`

Target:
  flag: The compiler flag, such as `-march=haswell`
  level: The equivalent microarchitecture level, such as `x86-64-v3`, if there is one

Partition:
  name: Its name
  note: Its note in `site.yaml`
  default: Whether it is the default partition
  exclusive: Whether every job in it is allocated whole nodes
  state: Such as `UP`. It is empty for a partition that is known only from its nodes
  nodes: Its nodes
  kinds: Its nodes grouped by hardware, the most common first
  min_nodes: The minimum number of nodes per job
  max_nodes: The maximum number of nodes per job
  max_time: The maximum wall time
  default_time: The default wall time
  max_cpus_per_node: The maximum number of CPUs per node for all its jobs
  qos: The QOS whose limits apply to all its jobs

QOS:
  name: Its name
  note: Its note in `site.yaml`
  on_request: Whether staff grant it only on request
  flags: Slurm's flags, such as `DenyOnLimit`
  limits: Its limits

Limits:
  minimum: The minimum per job, by resource, as in `limits.minimum.nodes`
  per_job: The maximum per job
  per_node: The maximum per job on one node
  per_user: The maximum for all jobs of one user
  per_account: The maximum for all jobs of one account
  total: The maximum for all jobs

Reservation:
  name: Its name. It is empty for a maintenance whose name is private
  start: Its start time
  end: Its end time
  flags: Slurm's flags, such as `MAINT`
  nodes: The names of its nodes

FileSystem:
  path: Its mount point
  use: A description that completes the phrase "It is for"
  scratch: Whether it is for large temporary files

Row:
  code: The code
  name: Its symbolic name
  meaning: Its description
  cause: The cause, if the code alone determines it
  fix: The recommended action
  words: The other spellings under which programs print it
