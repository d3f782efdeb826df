- id: tape-library-maintenance
  cause: storage.fault
  match: 'archive: the tape library is in maintenance until (?P<time>\S+)'
  title: The tape library is back at {{ hit.groups.time }}
  explain: Files on tape cannot be recalled during maintenance. None is lost.
  fixes:
    - Submit the job again with `--begin={{ hit.groups.time }}`.
  examples:
    fires: ["ERROR: archive: the tape library is in maintenance until 17:00"]
    quiet: ["archive: the tape library is back"]

- id: stagein-ticket-lapsed
  status: shadow
  cause: storage.fault
  match: 'stagein: ticket \d+ for (?P<path>\S+) has lapsed'
  title: The ticket for `{{ hit.groups.path }}` expired while the job was pending
  explain: A ticket for the archive is valid for one day.
  fixes:
    - Request the ticket in the job script, not before you submit it.
  examples:
    fires: ["ERROR: stagein: ticket 4 for /archive/a has lapsed"]
    quiet: ["stagein: ticket 4 for /archive/a is granted"]
