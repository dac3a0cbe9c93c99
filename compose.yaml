# PostgreSQL and two nodes. Either one serves any client, and carries on the other's runs.
x-node: &node
  build: .
  # Reaps what MCP servers leave behind.
  init: true
  restart: unless-stopped
  # Longer than RUNWIRE_SHUTDOWN_SECONDS, so that runs are handed over.
  stop_grace_period: 40s
  depends_on:
    postgres:
      condition: service_healthy
  # Any other setting, such as a provider's key.
  env_file:
    - path: .env
      required: false
  environment:
    DATABASE_URL: postgres://runwire:${POSTGRES_PASSWORD:?letters and digits}@postgres/runwire
    RUNWIRE_SECRET: ${RUNWIRE_SECRET:?16 characters or more}
    RUNWIRE_ADMIN_TOKEN: ${RUNWIRE_ADMIN_TOKEN:?16 characters or more}
    RUNWIRE_PUBLIC_URL: ${RUNWIRE_PUBLIC_URL:-http://127.0.0.1:4000}

services:
  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: runwire
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?letters and digits}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, runwire]
      interval: 2s
      retries: 30
  first:
    <<: *node
    ports:
      - 127.0.0.1:4000:4000
  second:
    <<: *node
    ports:
      - 127.0.0.1:4001:4000

volumes:
  postgres:
