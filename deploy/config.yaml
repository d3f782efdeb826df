# whybot's settings. Remove the `#` before a key to set it, and restart the bot.
# A variable such as WHYBOT_SYNC_EVERY overrides its key. A key that ends in _file names a file
# that holds a secret; without that suffix, the key takes the secret itself.

# A SQLite file, by default whybot.db in whybot's data directory. For PostgreSQL, give db_file
# a file that holds postgres://USER:PASSWORD@HOST/DATABASE.
#db: /var/lib/whybot/whybot.db

# The HTTP listen address. This is the default, which no other machine can reach.
#listen: 127.0.0.1:8080

# The bot's URL for Mattermost and admins, without a path. By default it is the listen address.
#public_url: https://whybot.example.org

# The platform's ids of users or groups. Admins are staff. `/whybot channel` shows your id.
#admins: [U012AB3CD]
#staff: [S0614TZR7, U045EF6GH]

# The interval of cluster syncs; 0 disables them. This is the default.
#sync_every: 15m

# How long to store the excerpts of pastes. This is the default.
#keep: 30d

# The default, or json.
#log_format: text

# Slack needs the bot's token, and either the app's token (Socket Mode) or its signing secret (Events API).
#slack_bot_token_file: /etc/whybot/slack-bot-token
#slack_app_token_file: /etc/whybot/slack-app-token
#slack_signing_secret_file: /etc/whybot/slack-signing-secret

# The default. GovSlack has a different URL.
#slack_api_url: https://slack.com/api/

# Mattermost needs its address, the bot's token, and the slash commands' tokens, one per line.
# `whybot setup mattermost` creates them.
#mattermost_url: https://chat.example.org
#mattermost_token_file: /etc/whybot/mattermost-token
#mattermost_command_tokens_file: /etc/whybot/mattermost-command-tokens

# Only that command reads a system admin's token. Revoke it afterwards.
#mattermost_admin_token_file: /etc/whybot/mattermost-admin-token
