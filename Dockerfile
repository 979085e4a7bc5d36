# For Compose. The image postgis/postgis is not published for Arm, and this one's base and packages are.
FROM postgres:17-bookworm AS database
RUN apt-get update && apt-get install -y --no-install-recommends postgresql-17-postgis-3 \
    && rm -rf /var/lib/apt/lists/*

FROM node:24-bookworm-slim AS build
WORKDIR /app
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts
COPY . .
RUN npm run build && npm prune --omit=dev --ignore-scripts

FROM node:24-bookworm-slim
# Only sources with `render: true` need a browser. Its own sandbox takes privileges that a container does not have.
ARG CHROMIUM=no
RUN if [ "$CHROMIUM" = yes ]; then \
      apt-get update && apt-get install -y --no-install-recommends chromium fonts-liberation \
      && echo 'export CHROMIUM_FLAGS="$CHROMIUM_FLAGS --no-sandbox"' > /etc/chromium.d/container \
      && rm -rf /var/lib/apt/lists/*; \
    fi
WORKDIR /app
COPY --from=build /app/package.json /app/LICENSE ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/dist dist
COPY --from=build /app/sql sql
COPY --from=build /app/wrappers wrappers
RUN chmod +x dist/cli/main.js && ln -s /app/dist/cli/main.js /usr/local/bin/geoglean \
    && install -d -o node -g node /data

ENV NODE_ENV=production GEOGLEAN_DATA=/data GEOGLEAN_LOG_FORMAT=json
# The user `node`, by number, so that an orchestrator can see that it is not root.
USER 1000:1000
WORKDIR /data
EXPOSE 4326
HEALTHCHECK --interval=15s --timeout=10s --start-period=90s \
  CMD ["node", "-e", "fetch('http://127.0.0.1:4326/api/health').then((reply) => process.exit(reply.ok ? 0 : 1))"]
ENTRYPOINT ["geoglean"]
CMD ["serve", "--host", "0.0.0.0"]
