# whybot with its own Mattermost and PostgreSQL. docs/install.md has the steps.
name: whybot

services:
  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
      MATTERMOST_DB_PASSWORD: ${MATTERMOST_DB_PASSWORD:?set it in .env}
      WHYBOT_DB_PASSWORD: ${WHYBOT_DB_PASSWORD:?set it in .env}
    configs:
      - {source: databases, target: /docker-entrypoint-initdb.d/databases.sql}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Uses TCP, because the temporary server that creates the databases listens only on its Unix socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=postgres]
      interval: 5s
      retries: 12

  mattermost:
    image: mattermost/mattermost-team-edition:11.7
    restart: unless-stopped
    depends_on:
      postgres: {condition: service_healthy}
    environment:
      MM_SQLSETTINGS_DRIVERNAME: postgres
      MM_SQLSETTINGS_DATASOURCE: postgres://mattermost:${MATTERMOST_DB_PASSWORD}@postgres/mattermost?sslmode=disable
      MM_SERVICESETTINGS_SITEURL: ${MATTERMOST_SITE_URL:-http://localhost:8065}
      # `whybot setup` needs the first two settings. Commands and buttons need the third.
      MM_SERVICESETTINGS_ENABLEBOTACCOUNTCREATION: "true"
      MM_SERVICESETTINGS_ENABLEUSERACCESSTOKENS: "true"
      MM_SERVICESETTINGS_ALLOWEDUNTRUSTEDINTERNALCONNECTIONS: whybot
    ports:
      - 127.0.0.1:8065:8065
    volumes:
      - mattermost-config:/mattermost/config
      - mattermost-data:/mattermost/data
    security_opt: ["no-new-privileges:true"]

  whybot:
    build: {context: .., dockerfile: deploy/Containerfile}
    restart: unless-stopped
    depends_on:
      postgres: {condition: service_healthy}
      mattermost: {condition: service_started}
    environment:
      WHYBOT_DB: postgres://whybot:${WHYBOT_DB_PASSWORD}@postgres/whybot?sslmode=disable
      WHYBOT_MATTERMOST_URL: http://mattermost:8065
      WHYBOT_PUBLIC_URL: http://whybot:8080
    env_file:
      # The output of `whybot setup mattermost`.
      - {path: whybot.env, required: false}
    ports:
      - 127.0.0.1:8080:8080
    volumes:
      - whybot:/var/lib/whybot
    stop_grace_period: 30s
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

configs:
  databases:
    content: |
      \getenv password MATTERMOST_DB_PASSWORD
      CREATE USER mattermost PASSWORD :'password';
      CREATE DATABASE mattermost OWNER mattermost;
      \getenv password WHYBOT_DB_PASSWORD
      CREATE USER whybot PASSWORD :'password';
      CREATE DATABASE whybot OWNER whybot;

volumes:
  postgres:
  mattermost-config:
  mattermost-data:
  whybot:
