import { accountRoutes, signInRoutes, tokenRoutes } from './account-routes.ts';
import { auditRoutes } from './audit-routes.ts';
import { certificateRoutes } from './certificate-routes.ts';
import { dnssecRoutes } from './dnssec-routes.ts';
import { fileRoutes } from './file-routes.ts';
import { inventoryRoutes } from './inventory-routes.ts';
import { nodeRoutes } from './node-routes.ts';
import { rolloutRoutes } from './rollout-routes.ts';
import type { ServiceName } from './route.ts';
import { wafRoutes } from './waf-routes.ts';
import { webhookRoutes } from './webhook-routes.ts';
import { propagationRoutes, zoneRoutes } from './zone-routes.ts';

export type { Access, PathParameter, Route, ServiceName } from './route.ts';

/** The whole HTTP API. The services, the client and the OpenAPI document are all built from it. */
export const routes = {
  ...accountRoutes,
  ...tokenRoutes,
  ...signInRoutes,
  ...nodeRoutes,
  ...zoneRoutes,
  ...fileRoutes,
  ...rolloutRoutes,
  ...propagationRoutes,
  ...wafRoutes,
  ...certificateRoutes,
  ...dnssecRoutes,
  ...inventoryRoutes,
  ...auditRoutes,
  ...webhookRoutes,
} as const;
export type RouteName = keyof typeof routes;

const PROPAGATION_PATH = /^\/v1\/(fleet|orgs\/[^/]+\/zones\/[^/]+\/(propagation|waf))(\/|$)/;

/** The ingress rule: which service answers a path. */
export function serviceForPath(path: string): ServiceName {
  if (path.startsWith('/v1/edge/')) return 'poll-gateway';
  return PROPAGATION_PATH.test(path) ? 'propagation' : 'config';
}
