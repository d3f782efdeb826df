# People name errors without having one. None of these may hide a question, so each runs to the line's end without a "?".

- id: chat-announcement
  hide:
    - '^(?:(?:pro |quick |top )?tip|reminder|heads.up|PSA|announcement|known issue|good news|lessons? learn\w+|for the record)[:,!][^?]*$'
    - '^(?:scheduled|planned|upcoming) (?:downtime|maintenance|outage)\b[^?]*$'
    - '^(?:the |our |new )+(?:FAQ|wiki|docs? page|user guide) ?(?::|now\b|has a\b)[^?]*$'
    - '^(?:slides|recording) (?:from|of|for)\b'
    - '\b(?:users|jobs|builds|sessions) (?:may|might) (?:see|notice|experience|report)\b[^?]*$'
    - '^(?:note that )?jobs (?:that|which|ending|cancelled|killed) [^?:]* are (?:still |not )?(?:charged|refunded|purged|requeued)\b[^?]*$'
    - '\b(?:jobs|users|logins|sessions|you)\b[^?:]{0,60}(?:\d:\d\d[^?:]{0,20}){0,2} (?:may|might|will) have (?:seen|hit|failed|died|noticed)\b[^?]*$'
    - '\byou(?:.ll| will| may| might) (?:get|see|receive) ["“`][^?]*$'
    - '^(?:from|starting|as of|during the (?:upgrade|window|outage|maintenance|downtime|migration))\b[^?]* will (?:be (?:rejected|refused)|fail with|return|report)\b[^?]*$'
    - '\bwill cause (?:your |new |some )?jobs to\b[^?]*$'
    - '^(?:@\S+ )?we(?: are|.re) (?:aware of the|investigating reports)\b[^?]*$'
  examples:
    fires:
      - 'Tip: "Disk quota exceeded" is mostly the conda cache.'
      - Users may see Stale file handle errors tonight.
      - '@here Jobs on the old racks may have failed with Stale file handle. Please submit them again.'
      - 'As of June, jobs with no account will be refused with "Invalid account or account/partition combination specified".'
      - 'We are aware of the Stale file handle messages on /work.'
    quiet:
      - "Reminder: does anyone know why I get Stale file handle?"
      - '@here my jobs failed with Stale file handle'
      - 'After an hour the job will fail with Bus error (core dumped)'

- id: chat-error-foretold
  hide:
    - '\b(?:without (?:it|this|that)|otherwise),? you(?:.ll| will) (?:get|see)\b[^?]*:$'
    - '^you(?:.ll| will| may) (?:get|see) this (?:until|during|while)\b[^?]*:$'
    - '\bif you (?:don.t |do not )?see:?$'
  until: 'error|failed|denied'
  examples:
    fires:
      - "Name a partition from now on. Otherwise you will get:\nsbatch: error: invalid partition specified: (null)"
      - "The queue is too short for it if you see\nqsub: submit error (Job exceeds queue resource limits)"
    quiet: ["Run my script and you will get:\nsbatch: error: invalid partition specified: long"]

- id: chat-advice
  hide:
    - '^(?:anyone|anybody|those|users) (?:seeing|getting|hitting|who (?:sees?|gets?))\b[^?]* (?:should|needs? to|can)\b[^?]*$'
    - '^(?:@\S+ )?(?:if|when|whenever|in case|should) (?:you (?:ever )?(?:see|get|hit|receive|encounter|run into)|[a-z]{3,} (?:prints|says|reports))\b[^?]*, (?:then |just )?(?:check|try|use|add|run|set|ask|raise|lower|reduce|increase|request|load|upload|remove|delete|resubmit|rebuild|make sure|it means|that means|the \w+ is)\b[^?]*$'
    - '^a (?:common|frequent|classic) (?:mistake|cause|pitfall) is\b[^?]*$'
    - '^if (?:you (?:see|get|hit)|it (?:says|happens))\b[^?]* again\b[^?:]*\blet (?:us|me) know\b[^?]*$'
    - '\b(?:otherwise|or else),? you(?:.ll| will)? (?:get|see|hit) [^?]*[^?:]$'
    - '^you (?:need|have to) [^?]* (?:otherwise|or else) it\b[^?]*[^?:]$'
    - '\b(?:errors?|messages?)\b[^?:]{0,60} (?:can|will|would) look like(?: this)?: [^?]*$'
    - '\b(?:people|users|anyone|those) (?:that|who) (?:encounters?|sees?|gets?|hits?) ["“`][^?]*$'
  examples:
    fires:
      - "Anyone seeing Too many authentication failures should add IdentitiesOnly yes."
      - 'Should you run into "Too many open files", then raise `ulimit -n`.'
      - 'Activate it first, otherwise you get ModuleNotFoundError: No module named torch'
      - 'We should tell users who see "Disk quota exceeded" to clean their conda cache.'
    quiet:
      - "Anyone seeing Too many authentication failures today?"
      - 'If you get a moment, could you look at this Disk quota exceeded'
      - 'It has to be restarted hourly, otherwise I get Stale file handle'
      - 'Who do I ask when I see "Disk quota exceeded"?'

- id: chat-explanation
  hide:
    - '^(?:@\S+ )?(?:the |that )?["“`][^"”`]+["”`] (?:error |message )?(?:(?:usually|just|simply|typically|normally|often) )?(?:means|indicates|is caused by|you (?:saw|got))\b[^?]*$'
    - '^(?:@\S+ )?[^?:.,]{5,60} (?:means|indicates) that (?:the job|your?)\b[^?]*$'
    - '^(?:@\S+ )?(?:an? )?(?:exit|error|return) ?(?:code|status) (?:of )?-?\d+ (?:(?:usually|just|simply|typically|normally|often) )?(?:means|indicates) [^?]*$'
    - '\b(?:this|that|which) will result in (?:an? )?exit ?(?:code|status) \d[^?]*$'
  examples:
    fires:
      - '@ben "Disk quota exceeded" simply means that home is full.'
      - 'Exit code 137 usually means too little memory.'
    quiet: ['"Disk quota exceeded" means what, exactly?', It says Disk quota exceeded and nobody knows what that means]

- id: chat-search
  hide:
    - '^(?:(?:\[[^\]]*\]|\S*)\$ |try |run )?[zef]?grep (?:-\w+ )*["''][^"'']+["''](?: |$)'
    - '^(?:search|look|grep) (?:\w+ ){0,3}for (?:an? \w+ like )?["“`][^?]*$'
  examples:
    fires: ['[ana@login1 runs]$ grep -c "DUE TO TIME LIMIT" *.out', 'Search your logs for "Disk quota exceeded".']
    quiet: ['grep: write error: No space left on device', 'grep finds "Disk quota exceeded" in every log']

# These ask about a rule of the site, and have no failure.
- id: chat-what-if
  hide:
    - '(?:^|, )will (?:I|we) (?:get|see) ["“`]'
    - '^(?:would|will|is|are|do|does) (?:an? )?jobs? (?:that|which) [^?]* (?:charged|refunded|billed)\?$'
  examples:
    fires: ['Once the grace period ends, will we get "Disk quota exceeded" at once?']
    quiet: ['Why would I get "Disk quota exceeded" with an empty home?']

- id: chat-release-notes
  hide: '^[-*•] (?:fix(?:e[sd])?|handle[sd]?|(?:add(?:ed)? a )?retry on) (?:["“`]|(?-i:[A-Z][a-z]))[^?,;]*$'
  examples:
    fires: ['* Fixes "Too many open files" with long sample sheets']
    quiet: ['- fixed the path but still get Disk quota exceeded']

# A traceback quotes `raise`, so that stays in the log.
- id: source-names-an-error
  hide:
    - '^(?:print|printf|fprintf|(?:self\.)?log(?:ger|ging)\.(?:info|warning|error|debug))\((?:stderr, ?)?f?["''].*\);?$'
    - '^(?:if|elif|assert) ["''][^"'']+["''] (?:not )?in \w'
    - '^echo (?:-e )?"[^"]+"(?: ?[|>].*)?$'
  examples:
    fires:
      - "except OSError as e:\n    if 'Disk quota exceeded' in str(e):\n        logger.error('Disk quota exceeded')"
      - 'fprintf(stderr, "Cannot allocate memory");'
    quiet: ['echo: write error: Disk quota exceeded']

# Each pattern ends shortly after the report of success, so that it cannot cover "but now I get".
- id: chat-solved
  hide:
    - '^(?:solved|resolved|ticket \S+ closed):[^?]*$'
    - '^(?:fixed it|found it|all sorted|never ?mind|nvm|figured it out)[,.:;!] (?:it |that )?(?:was|turned out)\b[^?,;]*$'
    - '\b(?:has been|have been|is now|are now) (?:fixed|resolved)(?: by [\w ]{1,25})?[.!]$'
    - '\b(?:all good now|(?:errors?|messages|crashes) (?:stopped|went away) (?:once|after) [\w ]{1,30})[.!]*$'
    - '^no more [^?,;:]* (?:since|after) [^?,;:]*$'
    - '^(?:\w+ing|that|this) (?:fixed|cured|cleared|solved) the [^?,;]*(?:, (?:thanks|thank you|cheers))?[.!]$'
    - '\b(?:has|have) been (?:fixed|resolved)[.!] (?:please|thanks?|sorry|apologies|(?:now )?(?:you|users|students|everyone) can)\b[^?]*$'
    - '\b(?:which (?:has|have) been (?:reverted|replaced|fixed)|and (?:is|are) back (?:in service|online))[.!]$'
    - '^(?:it|we|this|that|they|jobs) used to (?:get|see|hit|die|fail|crash)\b[^?]*\b(?:until|been (?:fine|solid|stable)|is gone)\b[a-z ]{0,30}[.!]?$'
    - '^(?:haven.t|have not) seen [^?,;:]* (?:since|again)\b[^?,;:]*$'
    - '\bwithout a single [^?,;:]*$'
    - '^(?:works|working|sorted) now[,.!] [^?,;:]*\b(?:disappeared|went away|is gone)\b(?: (?:after|once|with) [a-z ]{1,30})?[.!]?$'
  examples:
    fires:
      - fixed it, was just Disk quota exceeded on home
      - The Stale file handle errors have been resolved.
      - 'Jobs used to fail with Stale file handle until the servers were swapped.'
      - 'A whole week without a single Bus error (core dumped)'
    quiet:
      - "That fixed the build, but now it says Disk quota exceeded."
      - 'It used to fail with Bus error, and now it gives Segmentation fault (core dumped)'
      - 'Haven''t seen this one before: Stale file handle'
