import { fileURLToPath } from 'node:url';
import fastifyStatic from '@fastify/static';
import type { FastifyInstance } from 'fastify';

const BUILT_FILES = fileURLToPath(new URL('dashboard', import.meta.url));
const API_PATH = /^v1(\/|$)/;

const CONTENT_SECURITY_POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "img-src 'self'",
  "font-src 'self'",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
  "require-trusted-types-for 'script'",
].join('; ');

const SECURITY_HEADERS = {
  'content-security-policy': CONTENT_SECURITY_POLICY,
  'cross-origin-opener-policy': 'same-origin',
  'cross-origin-resource-policy': 'same-origin',
  'referrer-policy': 'no-referrer',
  'x-content-type-options': 'nosniff',
};

/** A Fastify plugin: the dashboard's assets, and its page at every other path outside the API. */
export async function dashboardRoutes(app: FastifyInstance): Promise<void> {
  app.addHook('onRequest', async (_request, reply) => {
    reply.headers(SECURITY_HEADERS);
  });

  // An asset's name holds a hash of its content, so it never changes.
  await app.register(fastifyStatic, {
    root: `${BUILT_FILES}/assets`,
    prefix: '/assets/',
    index: false,
    preCompressed: true,
    setHeaders: (response) => response.setHeader('vary', 'accept-encoding'),
    immutable: true,
    maxAge: '1y',
  });

  app.route<{ Params: { '*': string } }>({
    method: ['GET', 'HEAD'],
    url: '/*',
    handler: (request, reply) => {
      if (API_PATH.test(request.params['*'])) return reply.callNotFound();
      // No validators: they go by size and time, which two releases' pages can share.
      const uncached = { cacheControl: false, etag: false, lastModified: false, root: BUILT_FILES };
      return reply.header('cache-control', 'no-store').sendFile('index.html', uncached);
    },
  });
}
