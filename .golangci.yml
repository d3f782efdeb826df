version: "2"
linters:
  default: standard
  enable:
    - bodyclose
    - depguard
    - errchkjson
    - errorlint
    - forcetypeassert
    - gocognit
    - gocritic
    - lll
    - modernize
    - nilerr
    - noctx
    - nolintlint
    - revive
    - unconvert
    - unparam
  settings:
    gocognit: {min-complexity: 25}
    lll: {line-length: 140}
    errcheck:
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln]
    depguard:
      # Imports run one way: adapters -> bot -> rules -> store. All else, such as internal and deploy, is below them.
      rules:
        adapters:
          files: ["!${base-path}/adapters/**", "!${base-path}/e2e/**", "!${base-path}/main.go"]
          deny: [{pkg: whybot/adapters, desc: imports run from adapters to bot to rules to store}]
        bot:
          files: ["!${base-path}/adapters/**", "!${base-path}/e2e/**", "!${base-path}/bot/**", "!${base-path}/internal/testing/testbot/**"]
          deny: [{pkg: whybot/bot, desc: imports run from adapters to bot to rules to store}]
        rules:
          files: ["${base-path}/store/**", "${base-path}/internal/**", "!${base-path}/internal/testing/testbot/**", "${base-path}/deploy/**", "!${base-path}/store/**_test.go"]
          deny: [{pkg: whybot/rules, desc: imports run from adapters to bot to rules to store}]
        store:
          files: ["${base-path}/internal/**", "!${base-path}/internal/testing/testbot/**", "${base-path}/deploy/**"]
          deny: [{pkg: whybot/store, desc: internal and deploy are below every layer}]
        platforms:
          files: ["${base-path}/adapters/**", "!${base-path}/adapters/cli/**", "!${base-path}/adapters/server/**", "!$test"]
          deny:
            - {pkg: whybot/adapters/server, desc: only the server and the command line wire adapters together}
            - {pkg: whybot/adapters/slack, desc: only the server and the command line wire adapters together}
            - {pkg: whybot/adapters/mattermost, desc: only the server and the command line wire adapters together}
        cli:
          files: ["${base-path}/adapters/**", "!$test"]
          deny: [{pkg: whybot/adapters/cli, desc: only main imports the command line}]
        contract:
          files: ["${base-path}/adapters/slack/**", "${base-path}/adapters/mattermost/**", "${base-path}/bot/platform/**"]
          deny:
            - {pkg: whybot/store/db, desc: a chat adapter reaches the bot only through bot/platform}
            - {pkg: whybot/bot$, desc: a chat adapter reaches the bot only through bot/platform}
            - {pkg: whybot/bot/chat, desc: a chat adapter reaches the bot only through bot/platform}
        conversation:
          files: ["${base-path}/bot/conversation/**", "!$test"]
          deny:
            - {pkg: context, desc: conversation.Decide is a pure function}
            - {pkg: whybot/store/db, desc: conversation.Decide is a pure function}
            - {pkg: whybot/bot/queue, desc: conversation.Decide is a pure function}
            - {pkg: whybot/bot/outbox, desc: conversation.Decide is a pure function}
        pure:
          files: ["${base-path}/rules/**", "${base-path}/store/**", "!${base-path}/store/db/**", "!${base-path}/store/scheduler/clients/**"]
          deny:
            - {pkg: whybot/store/db, desc: a diagnosis is a pure function}
            - {pkg: whybot/store/scheduler/clients, desc: a diagnosis is a pure function}
            - {pkg: os/exec, desc: a diagnosis is a pure function}
        expr:
          files: ["!${base-path}/rules/expression/**"]
          deny: [{pkg: github.com/expr-lang/expr, desc: only rules/expression imports expr and its subpackages}]
        sql:
          files: ["!${base-path}/store/db/**", "!${base-path}/internal/testing/pgtest/**"]
          deny:
            - {pkg: database/sql, desc: only store/db knows SQL}
            - {pkg: github.com/jackc/pgx, desc: only store/db knows SQL}
            - {pkg: modernc.org/sqlite, desc: only store/db knows SQL}
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
