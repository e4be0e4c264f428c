# The whole server in one image: docker build -t lockstep-arcade . && docker run -p 8080:8080 lockstep-arcade
# docs/deployment.md has the variables that it reads.
ARG BASE=docker.io/library/node:22-slim

FROM ${BASE} AS build
WORKDIR /app
COPY package.json package-lock.json .npmrc ./
RUN npm ci --include=dev --ignore-scripts --no-audit --no-fund
COPY . .
# The optional packages are native code for commands other than serve.
RUN npm run build && npm prune --omit=dev --omit=optional --ignore-scripts --no-audit --no-fund

FROM ${BASE}
WORKDIR /app
ENV NODE_ENV=production PORT=8080
COPY --from=build /app/package.json ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/dist dist
# The base image's user "node". A number lets a platform verify that it is not root.
USER 1000
EXPOSE 8080 8080/udp
HEALTHCHECK --interval=30s --timeout=5s --start-period=5s \
  CMD ["node", "--eval", "fetch(`http://localhost:${process.env.PORT}/healthz`).then(({ ok }) => process.exit(ok ? 0 : 1))"]
# With no shell or npm in between, SIGTERM reaches the server.
CMD ["node", "dist/cli.js", "serve"]
