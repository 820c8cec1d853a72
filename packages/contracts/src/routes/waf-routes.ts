import { LIMITS } from '../limits.ts';
import { WafEvents, WafEventsQuery, WafReport } from '../waf-events.ts';
import { type Route, ZONE } from './route.ts';

export const wafRoutes = {
  listWafEvents: {
    method: 'GET',
    path: `${ZONE}/waf/events`,
    summary: "List the WAF's recent matches for a zone, from all nodes",
    access: 'read',
    query: WafEventsQuery,
    answer: WafEvents,
  },
  reportWafEvents: {
    method: 'POST',
    path: '/v1/edge/waf-events',
    summary: "Report the WAF's matches since the last report",
    access: 'node',
    body: WafReport,
    bodyLimitBytes: LIMITS.pollBodyBytes,
  },
} as const satisfies Record<string, Route>;
