import type { Api } from '@tidemark/http';
import { openApiDocument } from './document.ts';

/** Needs no token: it is the same everywhere, and code generators fetch it by URL. */
export function addOpenApiRoute(api: Api): void {
  let text: string | undefined;
  api.app.get('/openapi.json', (_request, reply) => {
    text ??= JSON.stringify(openApiDocument());
    return reply.type('application/json').header('cache-control', 'no-cache').send(text);
  });
}
