# Values that every rule can read as common.NAME. They are never quoted as evidence.

# The sender asks for an explanation, in words or with `/whyjob`.
asks: >-
  record.present || question.has(`\?`, `(?i)\b(?:why|how come|any (?:idea|clue|hint|thought)s?|please help|not sure what|what does|what(?: is|.s) wrong|what happened|need help|any advice)\b`,
  `(?i)\b(?:(?:can|could) (?:some|any)(?:one|body) (?:please )?(?:take a look|have a look|help|explain)|any (?:suggestion|pointer)s?|help (?:is |would be )?(?:\w+ )?appreciated)\b`)

# The sender says that something is wrong.
complains: >-
  question.has(
  `(?i)\b(?:fail(?:s|ed|ing|ure)?|crash\w*|die[sd]|dying|abort\w*|broke\w*|breaks|stuck|hang(?:s|ing)?|hung|killed|refuse[sd]|rejected|errors? out)\b`,
  `(?i)\b(?:cannot|can['’]t|won['’]t)\b|\bnever (?:start|run|finish)`,
  `(?i)\b(?:does|did|is|will|do)(?:n['’]t| not) (?:\w+ )?(?:work|run|start|finish|load|build|mov|what (?:I|we) expect)`,
  `(?i)\b(?:I|we) (?:keep |always |just |now |still )?(?:get|got|getting|see)\b|\b(?:ends|stops|exits|quits) with\b|\bthis error\b|\bproblem\b`,
  `(?i)\b(?:nothing (?:happens|changes|starts|runs|works)|(?-i:not (?:working|starting|running))|never (?:comes|connects|loads|gets)|no luck|unable to)\b`,
  `(?i)\b(?:(?:an|the following|same) error|(?:ran|run|running) into|met with|having (?:trouble|issues?)|keeps? (?:getting|dropping|disconnecting))\b`,
  `(?i)\bnone of (?:the|my|our) \w+ (?:start|run|work|load|build)|(?-i:\b(?:does|do|did)(?:n['’]t| not)[.!]$)|\bno longer (?:work|run|start|load|build)|\bstopped working\b`)

# The output shows that something ended badly.
failed: >-
  log.has(
  `(?i)\b(?:fatal|severe|traceback|backtrace|abort(?:ed|ing)?|core dumped|terminate called|killed|segmentation fault|execution halted)\b`,
  `(?i)\berror ?[:#(!]|\[error\]|\w(?:Error|Exception):|(?-i:\bERROR)[ -/:-?\[\]|](?:.* )?(?:in|at|while|from)\b|\berror (?:in|at|while|from)\b|\*\*\* .*error`,
  `\bERROR (?:on proc|~) |\(ERR\): |\bABORT: `,
  `(?i)\berror (?:occurred|detected)\b|\b(?:unhandled|uncaught) exception\b|\[critical\]|(?-i:\bERROR\b ?[-\]|]|^\[E \d)`,
  `(?i)\bexit(?:ed|ing)?(?: with)?(?: (?:exit|error|return))?[ _]?(?:code|status)\W{0,4}[1-9]|non-zero exit|bad termination`)

# The program died of something that prints its own line, so an earlier error message may have been harmless.
crashed: >-
  log.has(`Segmentation fault|SIGSEGV|\(core dumped\)|Traceback \(most|MPI_ABORT was|called MPI_Abort|forrtl: severe|terminate called|DUE TO TIME|oom[-_]kill`)

# The output shows that the program reached its end.
finished: >-
  log.has(`(?i)\b(?:successfully (?:completed|installed|finished)|(?:completed|finished) successfully|normal termination|job done\.|SUCCESS COMPLETE|total wall time:)`)

# There is reason to think that an error line is relevant.
trouble: complains || asks || failed && !finished

# The paste shows that the job ran, so that any prediction to the contrary is wrong.
ran: >-
  log.has(`slurmstepd`, `srun: error: \S+: tasks? \d`, `/slurm_script: line`, `Traceback \(most recent|\w(?:Error|Exception): `,
  `Segmentation fault|core dumped|MPI_ABORT|forrtl: `) && !turned_away

# The paste shows that the scheduler took the job.
submitted: >-
  ran || log.has(`Submitted batch job \d`, `queued and waiting for resources`, `has been allocated resources`, `Granted job allocation`) &&
  !turned_away

# The paste shows that the scheduler refused a job.
turned_away: >-
  log.has(`(?:sbatch|salloc): error`, `Unable to allocate resources`, `\bqsub: `, `Job not submitted`)

# A paste with a suspicious line is a failure, rather than chat or healthy output, even if no rule knows it.
looks_failed: >-
  (failed || log.has(`\wException in |undefined (?:reference|symbol)|syntax error|: (?:command not found|Permission denied)`)) &&
  (complains || !finished) ||
  (complains || asks) && log.has(`(?i)(?:^|: |\] )(?:failed to|unable to|cannot|could not) \w|\bfailed(?:[:.!]| with\b|$)`)

# The cluster is known well enough to check a script against it.
checkable: len(cluster.partitions) > 0

# Whom to ask.
staff: 'cluster.contact != "" ? cluster.contact : "staff"'
