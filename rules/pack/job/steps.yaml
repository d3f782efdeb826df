# srun inside an allocation.

- id: srun-step-waits
  cause: job.step
  confidence: likely
  # A step that never started is why the time ran out.
  beats: [slurm-time-limit]
  doubt: log.has(`Step created for`) && (!common.trouble || log.has(`DUE TO TIME LIMIT`))
  match: ['step creation (?:temporarily|still) disabled', 'Unable to create (?:job )?step.*Requested nodes are busy']
  title: srun is waiting for resources that another step of the job holds
  explain: Steps do not share CPUs, memory or GPUs, and a shell started by `srun --pty` is a step too.
  fixes:
    - For steps side by side, give each its share, as in `srun --exact -n1 -c4 --mem=4G ... &`.
    - Inside an interactive step, use `srun --overlap`, or start the session with `salloc`.
  docs: &srun
    - {title: "Slurm: srun", url: "https://slurm.schedmd.com/srun.html"}
  examples:
    fires:
      - "srun: Job 41 step creation temporarily disabled, retrying (Requested nodes are busy)"
      - "slurmstepd: error: *** JOB 41 ON n7 CANCELLED AT 2026-05-04T10:00:12 DUE TO TIME LIMIT ***\nsrun: Job 41 step creation still disabled, retrying (Requested nodes are busy)"
    quiet: ["srun: Step created for job 41"]

- id: srun-step-too-large
  cause: job.step
  beats: [srun-step-waits]
  match:
    - 'Unable to create (?:job )?step.*: (?:More processors|Memory required|Requested node configuration|Invalid generic|Invalid Trackable|Insufficient GRES|(?:Node|Task|CPU) count|Cannot request more)'
    - 'Only allocated \S+ nodes asked for'
    - 'environment variable conflicts with allocated node count'
    - 'step.s --cpus-per-task value exceeds that of job'
  title: srun asks for more than the job was given
  explain: A step can use only the nodes, CPUs, memory and GPUs of its job.
  fixes:
    - Make srun's `-N`, `-n`, `-c`, `--mem` and GPU options fit the `#SBATCH` lines, or raise those.
    - If you submitted from inside another job, its `SLURM_` variables came along. Submit from a login shell.
  docs: *srun
  examples:
    fires: ["srun: error: Unable to create step for job 41: More processors requested than permitted"]
    quiet: ["srun: job 41 has been allocated resources"]

- id: srun-binding-outside-step
  cause: job.step
  match: ['CPU binding outside of job step allocation', 'Unable to satisfy cpu bind request', 'error: .*task_g_set_affinity: Invalid argument']
  title: srun was told to bind tasks to CPUs that the job does not have
  explain: Most likely the job was submitted from inside another, and inherited its binding.
  fixes:
    - Put `unset ${!SLURM_CPU_BIND*}` before `srun`, or submit from a login shell.
    - If you gave a CPU mask or map yourself, add `--exclusive`, or use `--cpu-bind=cores`.
  docs: [{title: "Slurm: CPU management", url: "https://slurm.schedmd.com/cpu_management.html"}]
  examples:
    fires: ["srun: error: CPU binding outside of job step allocation, allocated CPUs are: 0x00F0."]
    quiet: ["cpu-bind=MASK - n7, task 0 0 [411]: mask 0xf set"]

- id: srun-cpus-per-task-differ
  cause: job.step
  match: 'cpus.per.task set by two different environment variables'
  title: srun found two different values for the CPUs of each task
  explain: Most likely one was inherited from the job in which this one was submitted.
  fixes:
    - Put `unset SLURM_TRES_PER_TASK` before `srun`, or submit from a login shell.
  docs: *srun
  examples:
    fires: ["srun: fatal: cpus-per-task set by two different environment variables SLURM_CPUS_PER_TASK=2 != SLURM_TRES_PER_TASK=cpu=8"]
    quiet: ["SLURM_TRES_PER_TASK=cpu=8"]

- id: srun-allocation-gone
  cause: job.step
  confidence: likely
  match:
    - 'error: Slurm job \S+ has expired'
    - 'Expired or invalid job \d+'
    - 'Unable to confirm allocation for job \S+ (?:Invalid job id|Job/step already)'
    - 'Unable to create (?:job )?step.*Job/step already completing'
  title: srun tried to run in a job that has already ended
  fixes:
    - In a shell left over from `salloc`, run `exit` or `unset SLURM_JOB_ID SLURM_JOBID`, and ask for a new allocation.
    - In a script that starts steps with `&`, end with `wait`. `sacct -j {{ job_id }}` shows how the job ended.
  docs: *srun
  examples:
    fires: ["srun: error: Slurm job 41 has expired"]
    quiet: ["salloc: Relinquishing job allocation 41"]

- id: srun-step-limit
  cause: job.step
  match: ['Step limit reached for this job', 'Too many job steps on node']
  title: The job has started more steps than Slurm allows
  fixes:
    - Run small serial commands without `srun`, or spread them over a job array.
  docs: *srun
  examples:
    fires: ["srun: error: Unable to create step for job 41: Step limit reached for this job"]
    quiet: ["MaxStepCount = 40000"]

- id: srun-step-refused
  cause: job.step
  role: wrapper
  match: 'Unable to create (?:job step|step for job)|srun: error: Unable to create step'
  unless:
    - 'Zero Bytes were transmitted|Communication connection failure'
  title: srun could not start a step in the job
  fixes:
    - Compare srun's options with `scontrol show job {{ job_id }}`, and try a plain `srun hostname` in the same job.
    - If that fails too, give staff the job id and this line.
  docs: *srun
  examples:
    fires: ["srun: error: Unable to create step for job 41: Requested operation is presently disabled"]
    quiet: [I am unable to create steps in the wiki.]

- id: srun-step-failed
  cause: job.step
  role: wrapper
  confidence: likely
  match:
    - 'Unable to layout tasks on given cpus|failed to distribute tasks'
    - 'srun: error: (?:Application launch failed|Task launch for \S+ failed|Unable to (?:launch|start|setup|set up) (?:the )?(?:job )?(?:step|tasks))'
    - 'error: (?:task/(?:cgroup|affinity)\S* .*(?:unable|fail|cannot)|Failed to invoke task plugins|task_g_pre_launch)'
    - 'error: .*(?:Not enough (?:gpus|gres) to bind|Bind request .* does not specify any devices within the allocation)'
    - 'srun: error: task \d+ launch failed'
    - 'Attempt to run a job step with (?:het|pack) group'
    - 'error: Entire node must be allocated'
    - 'timeout waiting for task launch'
    - 'aborted before step completely launched'
  title: srun could not place or start the step's tasks
  explain: Most likely the step's task count or binding does not fit the CPUs and GPUs that the job holds.
  fixes:
    - Give `srun` the job's own `--ntasks` and `--cpus-per-task`, and try it with `--cpu-bind=none`.
    - If you submitted from inside another job, its `SLURM_*` variables leak in. Submit from a login shell.
    - If only some nodes do it, give staff the job id.
  docs: [{title: "Slurm: CPU management", url: "https://slurm.schedmd.com/cpu_management.html"}]
  examples:
    fires: ["slurmstepd: error: Failed to invoke task plugins: task_p_pre_launch error"]
    quiet: ["srun: launching StepId=4212.0 on host n7, 4 tasks: [0-3]"]

# Jobs survive these, so any real error outranks them.
- id: srun-layout-adjusted
  cause: script.resources
  role: wrapper
  confidence: likely
  doubt: >-
    !common.trouble && !question.has(`(?i)\b(?:wanted|expected|instead of|too many|only)\b`)
  match: ['can.t run \d+ processes on \d+ nodes, setting nnodes', 'can.t honor --ntasks-per-node']
  title: The numbers of nodes and tasks do not agree, so Slurm changed them
  fixes:
    - Make `--ntasks` equal `--nodes` times `--ntasks-per-node`, or give only the last two.
    - For a step with one task, write `srun -N1 -n1`.
  docs: *srun
  examples:
    fires: ["What does this mean?\nsrun: Warning: can't run 1 processes on 2 nodes, setting nnodes to 1"]
    quiet: ["Running 8 processes on 2 nodes"]

- id: srun-runs-copies
  cause: script.resources
  role: symptom
  confidence: likely
  let:
    told: >-
      question.find(`(?i)\b(?:run|runs|ran|running|executed?|executes|printed|prints|launched|starts?)\b.{0,25}\b(?:twice|(?:multiple|several|many|two|four|\d+) times)\b`)
  when: >-
    told != nil && common.asks && !common.failed && (script.has(`\bsrun\b`) || log.has(`\bsrun -`)) &&
    !question.has(`(?i)\b(?:I|we) (?:\w+ )?(?:ran|run)\b|faster|slower|longer|how (?:do|can|to)`)
  title: srun starts one copy of the command for each task
  explain: Without `--ntasks` it takes the job's count, and where a core has two hardware threads that can be two.
  fixes: ["Add `--ntasks=1` to `srun`, and ask for cores with `--cpus-per-task`."]
  docs: [{title: "Slurm: srun", url: "https://slurm.schedmd.com/srun.html"}]
  examples:
    fires: ["Why is everything printed four times?\n$ srun -c 2 python fit.py"]
    quiet: ["Why is it slow?\n$ srun -c 2 python fit.py"]
