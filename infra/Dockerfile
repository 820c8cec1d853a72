# From the repository's root: docker build -f infra/Dockerfile -t tidemark .

FROM node:24-slim AS build
WORKDIR /src
COPY . .
RUN npm run build

# The bundle needs no node_modules. package.json tells Node that it is ESM.
FROM node:24-slim
WORKDIR /app
COPY --from=build /src/package.json ./
COPY --from=build /src/dist dist
RUN chmod +x dist/tidemark.js && ln -s /app/dist/tidemark.js /usr/local/bin/tidemark
ENV NODE_ENV=production TIDEMARK_HOST=0.0.0.0
# The image's "node" user, by number so that an orchestrator can see that it is not root.
USER 1000:1000
EXPOSE 7481 7482 7483
ENTRYPOINT ["tidemark"]
CMD ["--help"]
