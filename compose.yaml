# Needs POSTGRES_PASSWORD and TROUPE_SECRET in .env. See docs/hosting.md.
name: troupe

services:
  troupe:
    build: .
    restart: unless-stopped
    env_file:
      - path: .env
        required: false
    environment:
      DATABASE_URL: postgres://troupe:${POSTGRES_PASSWORD:?Make one with openssl rand -hex 32, and put it in .env}@database:5432/troupe
      TROUPE_SECRET: ${TROUPE_SECRET:?Make one with openssl rand -hex 32, put it in .env, and keep a copy}
      # Whatever .env says of these is about the machine, and not the container.
      HOST: 0.0.0.0
      PORT: "3000"
      TROUPE_DATA_DIR: /data
    ports:
      # Docker's published ports get around a firewall such as ufw, so this one is for a proxy on the same machine.
      - 127.0.0.1:${PORT:-3000}:3000
    volumes:
      - data:/data
    extra_hosts:
      - host.docker.internal:host-gateway
    cap_drop:
      - ALL
    security_opt:
      - no-new-privileges:true
    # Troupe gives itself 30 seconds to stop.
    stop_grace_period: 40s
    depends_on:
      database:
        condition: service_healthy

  database:
    image: pgvector/pgvector:pg18
    restart: unless-stopped
    environment:
      POSTGRES_USER: troupe
      POSTGRES_DB: troupe
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Make one with openssl rand -hex 32, and put it in .env}
    volumes:
      - database:/var/lib/postgresql
    # Building a vector index takes more than Docker's 64 MB.
    shm_size: 256mb
    healthcheck:
      # Over TCP, since the server that sets up a new database listens only on its socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=troupe]
      interval: 5s
      retries: 12
      start_period: 30s

volumes:
  data:
  database:
