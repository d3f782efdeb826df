- id: portal-session-ends-at-once
  cause: access.portal
  role: symptom
  confidence: likely
  let:
    told: >-
      question.find(`(?i)\b(?:straight|immediately|directly|instantly) (?:\w+ ){0,2}to \W?completed`,
      `(?i)\b(?:session|desktop|app)\b.{0,30}\b(?:ends|closes|dies|completes|exits|terminates) (?:immediately|right away|at once|instantly)`)
  when: told != nil && question.has(`(?i)on-?demand|\bOOD\b|jupyterhub|portal`) && (common.asks || common.complains)
  title: The session's job started, but its app stopped at once
  explain: Most likely your home directory is full, or something in `~/.bashrc`, such as `conda init`, gets in its way.
  fixes:
    - Read the session's log. In OnDemand, click the session's id and open `output.log`.
    - Check your quota, and try once with your own lines in `~/.bashrc` commented out.
  docs: [{title: "Open OnDemand: documentation", url: "https://osc.github.io/ood-documentation/latest/"}]
  examples:
    fires: ["Why does my OnDemand desktop go straight to Completed?"]
    quiet: ["My OnDemand session completed, thanks."]

- id: portal-unreachable-as-told
  cause: access.portal
  role: symptom
  confidence: likely
  let:
    told: >-
      question.find(
      `(?i)\b(?:can(?:no|.)t|unable to|fail(?:s|ed)? to) (?:start|launch|connect to|open|reach|spawn) (?:\w+ ){0,2}(?:jupyter|on-?demand|rstudio|remote desktop)`,
      `(?i)\b(?:jupyter\w*|on-?demand|rstudio)(?: \w+){0,2} (?:won.t|does(?:n.t| not)|fails to|never) (?:start|launch|connect|load|spawn)`)
    shown: log.find(`(?i)\berror\b|\bfailed\b|refused|timed out|timeout|can.t be reached`)
  when: told != nil && shown != nil && shown.number != told.number
  evidence: shown
  title: The session does not start, or cannot be reached
  explain: This message does not say why. The server's own log most likely does.
  fixes:
    - Check with `squeue -u $USER` that its job runs, and read the job's output file.
    - If you use an SSH tunnel, point it at the node and port that the log names.
  docs: [{title: "Open OnDemand: documentation", url: "https://osc.github.io/ood-documentation/latest/"}]
  examples:
    fires: ["I can't connect to my Jupyter session.\n\nError: ERR_EMPTY_RESPONSE"]
    quiet: ["I can't open Jupyter until Monday, I am away."]
