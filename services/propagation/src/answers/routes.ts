import { routes } from '@tidemark/contracts';
import type { Api, HeldRequests } from '@tidemark/http';
import { ProblemError, type ServiceContext } from '@tidemark/runtime';
import { readWafEvents } from '@tidemark/waf-events';
import type { Redis } from 'ioredis';
import { findZone } from './find-zone.ts';
import { fleetAnswer } from './fleet-answer.ts';
import { probeTargets } from './probe-targets.ts';
import { propagationAnswer } from './propagation-answer.ts';
import { streamPropagation } from './stream.ts';
import { wafEventsAnswer } from './waf-events-answer.ts';
import { waitForVerdict } from './wait.ts';
import { type QueryParts, ZoneQuery } from './zone-query.ts';

export interface RouteParts extends QueryParts {
  api: Api;
  held: HeldRequests;
  redis: Redis;
}

/** Every handler starts on a fresh view: checking the token has just refreshed it. */
export function addRoutes({ logger }: ServiceContext, parts: RouteParts): void {
  const { api, view, config, held, redis } = parts;

  api.route(routes.getPropagation, async (call) => {
    const { caller, query, reply } = call;
    const zoneQuery = await ZoneQuery.open(parts, call);
    const snapshot =
      query.wait > 0
        ? await held.hold(caller, reply.raw, (signal) =>
            waitForVerdict(view, zoneQuery, query, signal),
          )
        : await zoneQuery.fullSnapshot();
    reply.header('etag', `"${snapshot.zone.version}"`);
    return propagationAnswer(snapshot, { ...query, showsNodeErrors: zoneQuery.showsNodeErrors });
  });

  api.route(routes.getProbeTargets, async (call) => {
    const zoneQuery = await ZoneQuery.open(parts, {
      ...call,
      query: { ...call.query, ignore_offline: false },
    });
    return probeTargets(zoneQuery.snapshot());
  });

  api.route(routes.watchPropagation, async (call) => {
    const { caller, request, reply } = call;
    const zoneQuery = await ZoneQuery.open(parts, call);
    await held.hold(caller, reply.raw, async (signal) => {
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

  api.route(routes.listWafEvents, async (call) => {
    const zone = await findZone(view.evidence().index, config, call);
    return wafEventsAnswer(zone, await readWafEvents(redis, zone.id), call.query);
  });
}
