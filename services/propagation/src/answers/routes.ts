import { setMaxListeners } from 'node:events';
import type { ServerResponse } from 'node:http';
import { routes } from '@tidemark/contracts';
import {
  type Api,
  type Caller,
  OpenLimit,
  ProblemError,
  type ServiceContext,
} from '@tidemark/runtime';
import { fleetAnswer } from './fleet-answer.ts';
import { propagationAnswer } from './propagation-answer.ts';
import { streamPropagation } from './stream.ts';
import { waitForVerdict } from './wait.ts';
import { type QueryParts, ZoneQuery } from './zone-query.ts';

export interface RouteParts extends QueryParts {
  api: Api;
  draining: AbortSignal;
}

/** Every handler starts on a fresh view: checking the token has just refreshed it. */
export function addRoutes({ settings, logger }: ServiceContext, parts: RouteParts): void {
  const { api, view, draining } = parts;
  const openLimit = new OpenLimit(settings.waitsPerToken, 'waits and streams with this token');
  setMaxListeners(0, draining);

  /** Runs `work` with a signal that aborts when the caller leaves or the service drains. */
  function held<Result>(
    caller: Caller,
    response: ServerResponse,
    work: (signal: AbortSignal) => Promise<Result>,
  ): Promise<Result> {
    return openLimit.during(caller.id, async () => {
      const ended = new AbortController();
      const end = (): void => ended.abort();
      if (draining.aborted || response.destroyed) end();
      response.once('close', end);
      draining.addEventListener('abort', end);
      return work(ended.signal).finally(() => draining.removeEventListener('abort', end));
    });
  }

  api.route(routes.getPropagation, async (call) => {
    const { caller, query, reply } = call;
    const zoneQuery = await ZoneQuery.open(parts, call);
    const snapshot =
      query.wait > 0
        ? await held(caller, reply.raw, (signal) => waitForVerdict(view, zoneQuery, query, signal))
        : zoneQuery.snapshot();
    reply.header('etag', `"${snapshot.zone.version}"`);
    if (draining.aborted) reply.header('connection', 'close');
    return propagationAnswer(snapshot, { ...query, showsNodeErrors: zoneQuery.showsNodeErrors });
  });

  api.route(routes.watchPropagation, async (call) => {
    const { caller, request, reply } = call;
    const zoneQuery = await ZoneQuery.open(parts, call);
    await held(caller, reply.raw, async (signal) => {
      reply.hijack();
      await streamPropagation(view, zoneQuery, reply.raw, signal).catch((error: unknown) => {
        // The reader learns of a problem by connecting again.
        if (error instanceof ProblemError) return;
        logger.error({ err: error, request_id: request.id }, 'stream failed');
      });
    });
    return '';
  });

  api.route(routes.getFleet, async ({ query }) => fleetAnswer(view.evidence(), query));
}
