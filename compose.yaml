services:
  hearts:
    build: .
    ports: ["127.0.0.1:8000:8000"]
    environment:
      HEARTS_DATABASE_URL: postgresql://hearts@database/hearts
      PGPASSWORD: ${POSTGRES_PASSWORD:?choose a password for the database}
      HEARTS_OPERATOR_KEY: ${HEARTS_OPERATOR_KEY:-}
    depends_on:
      database: {condition: service_healthy}
    restart: unless-stopped
    stop_grace_period: 30s

  database:
    image: postgres:15
    environment:
      POSTGRES_USER: hearts
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?choose a password for the database}
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck:
      test: pg_isready --host 127.0.0.1 --username hearts
      interval: 2s
      retries: 30
    restart: unless-stopped

volumes:
  database:
