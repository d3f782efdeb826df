# For /whyjob, where the scheduler's own record is available.

- id: record-out-of-memory
  cause: job.oom
  beats: [slurm-out-of-memory]
  when: record.state == "OUT_OF_MEMORY" || record.step_out_of_memory
  evidence: record
  title: The job used more memory than it asked for, and was killed
  explain: Slurm samples memory only now and then, so the peak that it recorded may be well below the real one.
  fixes:
    - when: record.memory > 0
      say: Try `--mem={{ amount("memory", int(2 * record.memory / max(record.nodes, 1))) }}`, twice what it had on each node.
    - If it needs more than a node has, spread it over more nodes with fewer tasks on each.
  docs: [{title: "Slurm: --mem", url: "https://slurm.schedmd.com/sbatch.html#OPT_mem"}]
  examples:
    fires:
      - record: "4212|alice|OUT_OF_MEMORY|cpu|normal|cosmo|01:00:00|00:05:00|cpu=8,mem=16G,node=2|0:125|"
        says: --mem=16G
    quiet:
      - record: "4212|alice|FAILED|cpu|normal|cosmo|01:00:00|00:05:00|cpu=8,mem=16G,node=2|1:0|"

- id: record-failed
  cause: crash.abort
  role: symptom
  confidence: likely
  let:
    step: record.failed_step
  when: record.state == "FAILED"
  evidence: record
  title:
    - {when: record.signal > 0, say: "The job's script was killed by signal {{ record.signal }}"}
    - {when: record.exit_code > 0, say: "The job's script ended with exit code {{ record.exit_code }}"}
    - The job failed
  explain:
    - Slurm's record does not say why. The reason is in the job's output.
    - {when: record.exit_code_ambiguous && record.exit_code > 2, say: "This Slurm release shows exit code {{ record.exit_code + 128 }} the same way."}
    - {when: step != nil && step.signal > 0, say: "Its step {{ step.id }} was killed by signal {{ step.signal }}."}
    - {when: step != nil && step.signal == 0, say: "The first step that failed is {{ step.id }}."}
  fixes:
    - Paste the first error from its output or error file here.
    - {when: record.elapsed <= 1, say: "If there is no such file, check that the job can write to the directory in `--output`."}
  docs: [{title: "Slurm: exit codes", url: "https://slurm.schedmd.com/job_exit_code.html"}]
  examples:
    fires:
      - {record: "4212|alice|FAILED|cpu|normal|cosmo|01:00:00|00:05:00|cpu=1,mem=1G,node=1|3:0|", says: exit code 3}
    quiet:
      - record: "4212|alice|COMPLETED|cpu|normal|cosmo|01:00:00|00:05:00|cpu=1,mem=1G,node=1|0:0|"

# Without a step row, nothing distinguishes exit code N from 128 + N, which is how a shell reports signal N.
- id: record-exit-code-or-signal
  cause: "{{ row.cause }}"
  role: symptom
  confidence: likely
  beats: [record-failed]
  let:
    row: tables.signals.row(string(record.exit_code))
  when: record.exit_code_ambiguous && record.exit_code in [4, 6, 7, 8, 9, 11] && row != nil
  evidence: record
  title: The program either died of signal {{ row.code }}, {{ row.name }}, or ended with exit code {{ row.code }}
  explain:
    - A shell reports that signal as exit code {{ record.exit_code + 128 }}, and this Slurm release records both codes as {{ row.code }}.
    - "If it was the signal: {{ row.meaning }}"
  fixes:
    - Paste the first error from the job's output or error file here.
    - Start the program with `srun`, so that Slurm records its signal.
  docs: [{title: "Slurm: exit codes", url: "https://slurm.schedmd.com/job_exit_code.html"}]
  examples:
    fires:
      - {cluster: yggdrasil, record: "4212|alice|FAILED|cpu|normal|cosmo|01:00:00|00:05:00|cpu=1,mem=1G,node=1|11:0|", says: SIGSEGV}
    quiet:
      - {cluster: yggdrasil, record: "4212|alice|FAILED|cpu|normal|cosmo|01:00:00|00:05:00|cpu=1,mem=1G,node=1|3:0|"}

- id: record-never-started
  cause: script.output-path
  confidence: likely
  when: record.never_started
  evidence: record
  title: Slurm most likely could not open the job's output file
  explain: The job failed at once and used no CPU time, so its script most likely never began.
  fixes:
    - Check that compute nodes can write to the directories of `--output` and `--error`, and that you are within your quota.
    - If the output file exists, the script did begin. Paste its first error here.
  docs: [{title: "Slurm: --output", url: "https://slurm.schedmd.com/sbatch.html#OPT_output"}]
  examples:
    fires:
      - record: |
          4212|alice|FAILED|cpu|normal|cosmo|01:00:00|00:00:01|cpu=1,mem=1G,node=1|1:0||00:00:00
          4212.batch||FAILED|||cosmo||00:00:01||1:0||00:00:00
    quiet:
      - record: |
          4212|alice|FAILED|cpu|normal|cosmo|01:00:00|00:00:01|cpu=1,mem=1G,node=1|1:0||00:00.003
          4212.batch||FAILED|||cosmo||00:00:01||1:0||00:00.003

- id: record-required-node-down
  cause: pending.unavailable
  beats: [slurm-pending-nodes-busy, slurm-pending-blocked]
  let:
    down: filter(record.required_nodes, cluster.node(#) != nil && cluster.node(#).state matches `^(?:DOWN|FUTURE)|\b(?:DRAIN|FAIL|INVALID_REG)`)
  when: record.state == "PENDING" && record.reason startsWith "ReqNodeNotAvail" && len(down) > 0
  evidence: record
  title: The job requires {{ first(down) }}, which is out of service
  explain: It names that node in `--nodelist`, and so waits until staff bring the node back.
  fixes:
    - Cancel it, and submit it again without `--nodelist` or with another node.
    - See why the node is out with `sinfo -R`.
  docs: [{title: "Slurm: job reason codes", url: "https://slurm.schedmd.com/job_reason_codes.html"}]
  examples:
    fires:
      - {cluster: yggdrasil, record: "4212 alice PENDING shared-cpu normal cosmo 10:00 0:00 cpu=1 ReqNodeNotAvail, May be reserved for other job @cpu042"}
    quiet:
      - {cluster: yggdrasil, record: "4212 alice PENDING shared-cpu normal cosmo 10:00 0:00 cpu=1 ReqNodeNotAvail, May be reserved for other job @cpu041"}

- id: record-step-failed
  cause: crash.abort
  role: symptom
  confidence: likely
  let:
    step: record.failed_step
  when: record.state == "COMPLETED" && step != nil
  evidence: record
  title: >-
    The job's script ended well, but its step {{ step.id }}
    {{ step.signal > 0 ? "was killed by signal " + string(step.signal) : "ended with exit code " + string(step.exit_code) }}
  explain: A job's state is that of its script's last command. The reason is in the job's output.
  fixes:
    - Paste the first error from its output or error file here.
    - Add `set -e` below the directives, so that a failed step fails the job.
  docs: [{title: "Slurm: exit codes", url: "https://slurm.schedmd.com/job_exit_code.html"}]
  examples:
    fires:
      - record: |
          4212|alice|COMPLETED|cpu|normal|cosmo|01:00:00|00:05:00|cpu=1,mem=1G,node=1|0:0|
          4212.0||CANCELLED|||cosmo||00:05:00||0:11|9M
        says: step 4212.0 was killed by signal 11
    quiet:
      - record: |
          4212|alice|COMPLETED|cpu|normal|cosmo|01:00:00|00:05:00|cpu=1,mem=1G,node=1|0:0|
          4212.0||CANCELLED|||cosmo||00:05:00||0:15|9M

- id: record-at-longest-time
  cause: job.time-limit
  beats: [slurm-time-limit]
  let:
    partition: cluster.partition(record.partition)
    longer: map(filter(cluster.partitions, .state == "UP" && (.max_time == 0 || .max_time > record.time)), .name)
  when: record.state == "TIMEOUT" && partition != nil && record.time == partition.max_time
  evidence: record
  title: The job ran out of wall time, and {{ partition.name }} allows no more than its {{ amount("time", record.time) }}
  fixes:
    - {when: len(longer) > 0, say: "See whether it fits a partition with a longer limit: {{ longer }}."}
    - Have it write checkpoints, and go on from them in a further job.
  docs: [{title: "Slurm: --time", url: "https://slurm.schedmd.com/sbatch.html#OPT_time"}]
  examples:
    fires:
      - {cluster: yggdrasil, record: "4212|alice|TIMEOUT|shared-cpu|normal|cosmo|12:00:00|12:00:21|cpu=1|0:0|", says: public-cpu}
    quiet:
      - {cluster: yggdrasil, record: "4212|alice|TIMEOUT|shared-cpu|normal|cosmo|01:00:00|01:00:21|cpu=1|0:0|"}
