# The likely error lines to quote when no finding is confident. The items are in order of priority, and within
# an item the earlier line wins. `match` and `unless` work as in a rule.

# An error with a message.
- match:
    - '\berror ?[:#(!].*[a-z]{3}|\[error\].*[a-z]{3}|\w(?:Error|Exception): .*[a-z]{3}'
    - '(?-i:\bERROR)[ -/:-?\[\]|].*[a-z]{3}|\berror (?:in|at|while|from)\b.*[a-z]{3}'
    - '\b(?:fatal|severe)\b.*[a-z]{3}|\bpanic: |what\(\): '
    - '\wException in |\berror -?\d+: \w|undefined (?:reference|symbol)|syntax error'
    - ': (?:No such file or directory|Permission denied|Operation not permitted|Invalid argument|command not found|Connection (?:refused|timed out)|Resource temporarily unavailable)'
  unless:
    - &harmless '^\W*(?:raise|except|return|if|def|print|echo|throw|File "|#\d)\b|\b(?:no|0|without) errors?\b|non-?fatal|\berror ?[:=] ?[-+]?\d+\.\d|-Werror|--error'
    - '^(?:\[[^\]]*\] ?)*\W*(?:warning|warn|info|debug|note)\b'
    - 'exit(?:ed|ing)?(?: with)?(?: (?:exit|error|return))?[ _]?(?:code|status)|non-zero exit|\*\*\* \[|: Terminated$|ChildFailedError|see above|following errors?'

# A failed operation.
- match:
    - '(?:^|: |\] )(?:failed to|unable to|cannot|could not) \w'
    - '\bfailed(?:[:.!]| with\b|$)'
  unless: [*harmless, '\b(?:0|none) failed|failed: \d+(?:,|$)|to proceed|exit (?:code|status)']

# A consequence of an earlier error.
- match:
    - '\b(?:fatal|severe|abort(?:ed|ing)?|core dumped|terminate called|killed|segmentation fault|execution halted)\b'
    - '\berror ?[:#(!]|\[error\]|\w(?:Error|Exception):|\berror (?:occurred|detected)\b|\*\*\* .*error'
    - '\bexit(?:ed|ing)?(?: with)?(?: (?:exit|error|return))?[ _]?(?:code|status)\W{0,4}[1-9]|non-zero exit|bad termination'
  unless: *harmless
