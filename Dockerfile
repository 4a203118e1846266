FROM node:24-bookworm-slim AS build
WORKDIR /build
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts
COPY . .
# Packing builds Ibid, and picks the same files that the npm package has.
RUN npm pack && tar -xzf ibid-*.tgz && npm prune --omit=dev --ignore-scripts && mv node_modules package/

FROM node:24-bookworm-slim
RUN apt-get update && apt-get install -y --no-install-recommends tesseract-ocr fonts-liberation && rm -rf /var/lib/apt/lists/*
COPY --from=build --chown=node:node /build/package /opt/ibid
RUN ln -s /opt/ibid/bin/ibid.js /usr/local/bin/ibid && install -d -o node -g node /data
ENV NODE_ENV=production HOST=0.0.0.0 PORT=3000 IBID_DATA_DIR=/data
USER node
WORKDIR /data
VOLUME /data
EXPOSE 3000
HEALTHCHECK --interval=15s --timeout=10s --start-period=60s \
  CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.PORT}/api/ready`).then(({ ok }) => process.exit(ok ? 0 : 1))"]
ENTRYPOINT ["ibid"]
CMD ["serve"]
