import type { Parts } from '../parts.ts';
import type { Signers } from '../tokens/store.ts';
import { ROOT, Route53Api } from './api.ts';
import { addChangeStatusRoute } from './change-status.ts';
import { Route53Error, unsupported } from './errors.ts';
import { addRecordRoutes } from './record-routes.ts';
import { addTagRoutes } from './tag-routes.ts';
import { addZoneChangeRoutes, addZoneReadRoutes } from './zone-routes.ts';

/** The rest of Route 53, by a word of its paths. */
const MISSING_FEATURES: [RegExp, string][] = [
  [/healthcheck|checkerip/, 'health checks'],
  [/vpc/, 'private zones'],
  [/trafficpolic/, 'traffic policies'],
  [/cidr/, 'IP-based routing'],
  [/geolocation/, 'geolocation routing'],
  [/delegationset/, 'reusable delegation sets'],
  [/dnssec|keysigningkey/, 'DNSSEC signing'],
  [/querylogging/, 'query logs'],
];

function noSuchOperation(url: string): Route53Error {
  const [, features = 'such operation'] = MISSING_FEATURES.find(([word]) => word.test(url)) ?? [];
  return new Route53Error('InvalidAction', `${unsupported(features)}.`);
}

/** Twelve digits, as AWS has. */
function accountOf(orgId: string): string {
  return String(Number.parseInt(orgId.slice(-12), 16) % 1e12).padStart(12, '0');
}

/** The part of Route 53's API that DNS tools use, as a translation onto `changeZone` and the verdict. */
export function addRoute53Routes(parts: Parts, signers: Signers): void {
  const route53 = new Route53Api(parts, signers);
  addZoneReadRoutes(route53, parts);
  addZoneChangeRoutes(route53, parts);
  addRecordRoutes(route53, parts);
  addTagRoutes(route53, parts);
  addChangeStatusRoute(route53, parts);

  // octoDNS asks for these whenever it changes an address.
  route53.route(
    { method: 'GET', path: `${ROOT}/healthcheck`, access: 'read', summary: 'ListHealthChecks' },
    async () => ({ HealthChecks: {}, IsTruncated: false, MaxItems: 100 }),
  );

  // Terraform asks this first, unless its provider block has two settings against it.
  route53.route(
    { method: 'POST', path: '/', service: 'sts', access: 'read', summary: 'GetCallerIdentity' },
    async ({ caller, rawBody }) => {
      const form = new URLSearchParams(Buffer.from(rawBody).toString());
      if (form.get('Action') !== 'GetCallerIdentity')
        throw new Route53Error(
          'InvalidAction',
          `${unsupported('roles')}: of STS it answers only GetCallerIdentity.`,
        );
      const account = accountOf(caller.orgId ?? '');
      const identity = {
        Arn: `arn:aws:iam::${account}:user/${caller.id}`,
        UserId: caller.id,
        Account: account,
      };
      return { GetCallerIdentityResult: identity };
    },
  );

  for (const method of ['GET', 'POST', 'DELETE'] as const) {
    route53.route(
      { method, path: `${ROOT}/*`, access: 'read', summary: 'Other' },
      async ({ reply }) => {
        throw noSuchOperation(reply.request.url);
      },
    );
  }
}
