# Paste this at https://api.slack.com/apps under "Create New App", "From a manifest".
# It uses Socket Mode, which needs no public address. docs/setup.md says what to change for the Events API.
display_information:
  name: whybot
  description: Explains why an HPC job fails, and how to fix it.
  background_color: "#0f766e"
features:
  app_home:
    messages_tab_enabled: true
    messages_tab_read_only_enabled: false
  bot_user:
    display_name: whybot
    always_online: true
  slash_commands:
    - command: /whybot
      description: Diagnose an error or a batch script
      usage_hint: help | check SCRIPT | limits | diagnose TEXT
      should_escape: false
    - command: /whynode
      description: Describe a node
      usage_hint: NAME
      should_escape: false
    - command: /whyjob
      description: Explain why a job is pending, or how it ended
      usage_hint: ID
      should_escape: false
oauth_config:
  scopes:
    # Add users:read and users:read.email to map users to cluster logins, and usergroups:read for groups of staff.
    bot: [channels:history, groups:history, im:history, mpim:history, im:write, chat:write, commands, files:read]
settings:
  socket_mode_enabled: true
  interactivity:
    is_enabled: true
  event_subscriptions:
    bot_events: [message.channels, message.groups, message.im, message.mpim]
