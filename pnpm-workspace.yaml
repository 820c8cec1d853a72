packages:
  - packages/*
  - services/*
  - test

# Fails the install when any dependency, however indirect, needs a newer Node than we support.
engineStrict: true
nodeVersion: 20.19.0

# These build optional native speed-ups only; esbuild's binary comes as a package.
ignoredBuiltDependencies:
  - cpu-features
  - esbuild
  - protobufjs
  - ssh2

overrides:
  # Fastify's request injector; cookie 2 needs Node 22.
  light-my-request>cookie: ^1.0.1

patchedDependencies:
  # Without it, a TLS handshake that is given up can end the process, and a sentinel's refused
  # certificate is reported as a closed connection.
  ioredis: infra/patches/ioredis.patch
