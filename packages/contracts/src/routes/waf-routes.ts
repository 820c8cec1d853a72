import { LIMITS } from '../limits.ts';
import { WafEvents, WafEventsQuery, WafReport } from '../waf-events.ts';
import { get, post, ZONE } from './route.ts';

export const wafRoutes = {
  listWafEvents: get(`${ZONE}/waf/events`, 'read', {
    summary: "List the WAF's recent matches for a zone, from all nodes",
    query: WafEventsQuery,
    answer: WafEvents,
  }),
  reportWafEvents: post('/v1/edge/waf-events', 'node', {
    summary: "Report the WAF's matches since the last report",
    body: WafReport,
    bodyLimitBytes: LIMITS.pollBodyBytes,
  }),
};
