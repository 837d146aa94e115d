FROM node:24-bookworm-slim AS build
WORKDIR /app
COPY package.json package-lock.json .npmrc ./
# The install scripts would fetch a second Node and graphics-card libraries.
RUN npm ci --include=dev --ignore-scripts --no-audit --no-fund
COPY . .
RUN npm run build \
  && npm pack --ignore-scripts --pack-destination /tmp \
  && npm prune --omit=dev --ignore-scripts --no-audit --no-fund \
  && mkdir /out \
  && tar -xzf /tmp/troupe-*.tgz -C /out --strip-components=1 \
  && chmod +x /out/cli/launcher/troupe.js \
  && mv node_modules /out/

FROM node:24-bookworm-slim
# tini passes signals on, and reaps what an MCP server leaves behind.
RUN apt-get update \
  && apt-get install -y --no-install-recommends tini \
  && rm -rf /var/lib/apt/lists/* \
  && install -d -o node -g node -m 700 /data \
  && ln -s /app/cli/launcher/troupe.js /usr/local/bin/troupe
COPY --from=build /out /app

ENV HOST=0.0.0.0 PORT=3000 TROUPE_DATA_DIR=/data
USER node
WORKDIR /data
VOLUME /data
EXPOSE 3000
HEALTHCHECK --interval=30s --timeout=10s --start-period=2m \
  CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.PORT}/api/health`).then(({ ok }) => process.exit(ok ? 0 : 1), () => process.exit(1))"]
ENTRYPOINT ["tini", "--", "troupe"]
CMD ["start"]
