import { LIMITS, type Rejection } from '@tidemark/contracts';

/** Of an organisation that is left out, so that its owner can see what is wrong. */
const EXAMPLES_PER_ORG = 100;

export interface ZoneRejection extends Rejection {
  /** Unknown for a zone that came from an earlier release. */
  orgId: string | undefined;
}

export interface FittedRejections {
  rejected: Rejection[];
  /** The report says nothing of these organisations' zones. */
  exceptOrgs: string[];
  /** Those of them whose zones are only slow. Left out if there are none. */
  pendingOrgs?: string[];
}

/**
 * A report has room for only so many rejections. The organisations with the most are left out of it
 * whole, so that the others' zones are still confirmed. Null when even that does not make room.
 */
export function fitIntoReport(rejections: ZoneRejection[]): FittedRejections | null {
  const byOrg = new Map<string, ZoneRejection[]>();
  for (const rejection of rejections) {
    if (rejection.orgId === undefined) continue;
    const ofOrg = byOrg.get(rejection.orgId) ?? [];
    ofOrg.push(rejection);
    byOrg.set(rejection.orgId, ofOrg);
  }

  const leftOut = new Set<string | undefined>();
  const examples: ZoneRejection[] = [];
  let room = LIMITS.rejectionsPerReport - rejections.length;
  for (const [orgId, ofOrg] of [...byOrg].sort(([, a], [, b]) => b.length - a.length)) {
    if (room >= 0) break;
    leftOut.add(orgId);
    examples.push(...ofOrg.slice(0, EXAMPLES_PER_ORG));
    room += ofOrg.length;
  }
  if (room < 0 || leftOut.size > LIMITS.orgsPerReport) return null;

  const listed = [
    ...rejections.filter(({ orgId }) => !leftOut.has(orgId)),
    ...examples.slice(0, room),
  ];
  const exceptOrgs = [...byOrg.keys()].filter((orgId) => leftOut.has(orgId)).sort();
  const pendingOrgs = exceptOrgs.filter((orgId) =>
    byOrg.get(orgId)?.every(({ pending }) => pending),
  );
  return {
    rejected: listed.map(({ orgId: _orgId, ...rejection }) => rejection),
    exceptOrgs,
    ...(pendingOrgs.length > 0 && { pendingOrgs }),
  };
}
