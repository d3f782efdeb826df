- id: flexlm-error
  cause: env.licence
  beats: [licence-no-seat, licence-server-unreachable, licence-refused]
  match:
    - 'License Manager Error -(?P<code>\d+)'
    - 'Licensing error: ?-(?P<code>\d+)'
    - 'FLEX(?:lm|net) error(?: code)?:? ?-(?P<code>\d+)'
    - 'License error:? ?-(?P<code>\d+)'
  let:
    row: tables.flexlm_errors.row(hit.groups.code)
  title:
    - {when: row != nil, say: 'No licence was granted: {{ row.meaning }}'}
    - No licence was granted (FlexNet error -{{ hit.groups.code }})
  fixes:
    - {when: row != nil, say: '{{ row.fix }}'}
    - See the server's state and who holds seats with `lmutil lmstat -a -c PORT@SERVER`.
  docs: &licences
    - {title: "Slurm: licences", url: "https://slurm.schedmd.com/licenses.html"}
  examples:
    fires:
      - {paste: "License checkout failed.\nLicense Manager Error -4", says: every seat is in use}
    quiet: ['FlexNet Licensing v11.19.0 build 1']

- id: licence-no-seat
  cause: env.licence
  beats: [licence-refused]
  match:
    - 'Licensed number of users already reached'
    - 'Maximum number of users for \S+ reached'
    - '(?:not enough|insufficient) (?:\S+ ){0,3}licenses? (?:available|tokens|\d)'
    - 'All (?:\S+ )?licenses (?:are )?(?:currently )?in use[.(]'
    - 'use limit \(\d+\) exceeded|license request queued for'
    - '(?:^|: )No licen[sc]es? (?:are |is )?(?:currently )?available for'
  title: Every seat of the licence is in use
  fixes:
    - Try later, or run fewer jobs or cores at once; many products count each core.
    - If `scontrol show licenses` lists it, add `#SBATCH --licenses=NAME:COUNT`, so that the job waits for a seat.
  docs: *licences
  examples:
    fires: ['Licensed number of users already reached.']
    quiet: ['Abaqus/Standard checked out 12 tokens from Flexnet server lic1.']

- id: licence-server-unreachable
  cause: env.licence
  beats: [licence-refused]
  match:
    - '(?:cannot|could not|unable to|failed to) (?:connect to|contact|reach) (?:the |a |any )?(?:\S+ )?(?:licen[sc]e|token) (?:server|manager)'
    - 'License server machine is down or not responding'
    - 'desired vendor daemon is down'
    - 'Cannot read data from license server'
    - 'ANSYSLI exited or could not read server port'
  title: The licence server cannot be reached
  fixes:
    - Load the site's module for the program, and remove licence settings of your own that override it.
    - If it works on a login node but not in jobs, or fails everywhere, tell the staff. Only they can fix the server or the firewall.
  docs: *licences
  examples:
    fires: ['Cannot connect to license server system.']
    quiet: ['the licence server will be moved on Monday']

- id: gurobi-licence
  cause: env.licence
  blames: nothing
  beats: [licence-refused]
  match:
    - 'No Gurobi license found'
    - 'HostID mismatch \(licensed to'
    - 'Model too large for size-limited'
    - '(?:Gurobi ?Error|Error 10009).*licen[sc]e'
    - 'Error(?: code)?:? 10009\b'
    - 'Server must be on the same subnet'
    - 'User name mismatch \(licensed to'
    - 'Request denied: (?:use limit|license)|Gurobi.{0,40}license (?:has )?expired'
    - 'License not valid for Gurobi version'
  title: Gurobi has no licence that is valid on this node
  explain: A named-user licence is tied to one machine, and the one that comes with pip only solves small models.
  fixes:
    - Load the site's Gurobi module, or point `GRB_LICENSE_FILE` at its token-server licence.
    - Check it with `gurobi_cl --license` inside a job.
  docs: *licences
  examples:
    fires:
      - 'gurobipy.GurobiError: HostID mismatch (licensed to 1a2b3c, hostid is 4d5e6f)'
      - "Error 10009: Version number is 11.0, license is for version 9.5"
    quiet: ['Academic license - for non-commercial use only - expires 2027-09-01']

- id: licence-refused
  cause: env.licence
  confidence: likely
  blames: nothing
  match:
    - 'licen[sc]e (?:check-?out|check|validation|verification) (?:has )?failed'
    - '(?:failed to|unable to|could not|cannot) (?:check ?out|obtain|acquire) (?:an? |the |any )?(?:\S+ ){0,2}licen[sc]es?\b'
    - 'ANSYS LICENSE MANAGER ERROR|MathWorks Licensing Error|No such feature exists|Cannot find license file'
    - 'A license for \S+ (?:is not available|could not be)'
    - '(?:error|fatal)\b.*\b(?:licen[sc]e (?:file |key )?(?:has expired|expired|is invalid|not found|is not valid)|(?:no valid|invalid) licen[sc]e)'
    - 'Abaqus Error: .*licens'
    - '(?:failed to|unable to|could not) check ?out (?:the )?feature'
    - '\bLMX_(?:TOO_MANY_USERS|NOT_ENOUGH_LICENSES|FEATURE_NOT_FOUND|TOO_LATE_DATE)'
    - 'licen[sc]e (?:check-?out|request) (?:timed out|denied|error)'
    - '(?:error|fatal)\w*\W.{0,40}(?:could not|unable to|cannot|failed to) (?:get|find|validate|verify|read) (?:an? |the |any )?(?:\S+ )?licen[sc]e\b'
    - '(?:error|fatal)\w*\W.{0,40}\blicen[sc]e (?:file|key) \S+ (?:not found|does not exist|is invalid)'
    - '^(?:Your|The|This) (?:\S+ )?licen[sc]e has expired|Feature has expired|License server system does not support this'
    - 'hostid of this system does not match|Problem size limits exceeded|err_(?:missing_)?license'
    - 'Licen[sc](?:e|ing) ?(?:Error|Exception): |No valid licen[sc]e (?:was )?(?:found|available)|RLM.{0,20}licen[sc]e.{0,20}\(-\d+\)'
    - '(?:error|fatal|failed)\b.{0,60}\b(?:licen[sc]e (?:is )?(?:not available|unavailable)|licen[sc]e server (?:is )?(?:down|not)|no licen[sc]es?\b)'
    - 'License (?:not applicable|is invalid)'
    - 'licen[sc]e (?:has )?expired (?:on )?\d{4}-'
    - 'Checkout exceeds MAX specified|User/host (?:not )?on (?:INCLUDE|EXCLUDE) list|License file does not support this version'
    - 'Invalid license (?:key|file)|Inconsistent authentication code|Future license file format'
    - '(?:no|not find an?y?) valid (?:\S+ ){0,2}licen[sc]e (?:file|key|for)'
    - 'licen[sc]e server (?:is )?(?:not responding|unreachable|refused)'
    - '^No licen[sc]es? (?:is |are )?(?:available|found)\.?$'
    - '^(?:Could not|Unable to|Failed to|Cannot) (?:get|find) (?:an? )?(?:valid )?(?:\S+ )?licen[sc]e\.?$'
    - 'a valid license file is required|License key \S+ not found|Your license period has ended'
    - 'Error checking out (?:a |the )?licen[sc]e|licen[sc]e could not be (?:checked out|obtained|acquired)'
    - '(?:error|fatal)\b.{0,40}\blicen[sc]e does not (?:permit|allow|cover)'
  unless: 'warn|classifier|SPDX|pyproject|\b(?:we|I|they) (?:could|can|were|was|are|am|failed)'
  title: The program could not get a licence
  fixes:
    - Load the site's module for it, and remove old licence files or variables of your own.
    - If it still fails, send the staff the whole message. The licence may be used up, expired, or limited to a group.
  docs: *licences
  examples:
    fires: ['Error: A license for Comp-FL is not available (-76,61026,2).']
    quiet: ['License checkout took 2 seconds']
