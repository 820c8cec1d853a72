import type { NodeRole, NodeStatus } from '@tidemark/contracts';
import { type AcknowledgedChange, type History, hasRole, type Period } from '../history.ts';
import { ancestryOf, numbered } from '../lineage.ts';
import { withPeriods } from './events.ts';
import { NodeFacts } from './node-facts.ts';
import { type Finding, type State, Truth } from './truth.ts';

/** What one answer or event says about a zone's nodes. */
interface Claim extends Period {
  source: string;
  zoneId: string;
  desiredVersion: number | null;
  rows: { node_id: string; status: NodeStatus | null; applied_version: number | null }[];
  propagatedVersion: number | null;
  /** The change that is called propagated, if the question named one. */
  awaited?: AcknowledgedChange;
  role?: NodeRole;
}

/** No answer and no event says that a node has a version whose content it has not applied. */
export function falseClaims(history: History): Finding[] {
  const truth = new Truth(history);
  const nodes = history.nodes.map((node) => ({
    ...node,
    facts: new NodeFacts(node, history),
  }));

  /** Why the version cannot be propagated, whatever the nodes hold. */
  function obstacleTo(version: number, { zoneId, awaited }: Claim, state: State): string | null {
    const versions = state.versionsOf(zoneId);
    const [zone, desired] = [numbered(version, versions), versions.at(-1)];
    if (!zone) return `version ${version} was another zone's`;
    if (awaited && !truth.rowsOfChange(awaited).some(({ mark }) => mark === zone.mark)) {
      return `${awaited.write} is called propagated, but version ${version} was ${zone.write}`;
    }
    if (!ancestryOf(desired.version, versions).has(version)) {
      return `version ${version} is called propagated, but a rollback had undone it`;
    }
    if (desired.pools.length === 0 && zone.pools.length > 0) {
      return `version ${version} is called propagated, but the zone had been withdrawn`;
    }
    return null;
  }

  function untruths(claim: Claim, state: State): string[] {
    const { zoneId, propagatedVersion } = claim;
    const versions = state.versionsOf(zoneId);
    const zone = versions.at(-1);
    if (!zone || zone.version < (propagatedVersion ?? 0)) return ['there was no such version'];

    const obstacle = propagatedVersion !== null && obstacleTo(propagatedVersion, claim, state);
    if (obstacle) return [obstacle];

    const carriesIt = (version: number): boolean =>
      ancestryOf(version, versions).has(propagatedVersion ?? 0);
    const found: string[] = [];
    const asked = nodes.filter((node) => hasRole(node, claim.role));
    const pooled = asked.filter(({ id }) => zone.pools.includes(state.poolOf(id) ?? ''));
    const aborted = state.abortedEdits(zoneId);
    for (const node of asked) {
      const { name, facts } = node;
      const has = (matches: (version: number) => boolean): boolean =>
        versions.some((v) => matches(v.version) && facts.vouchesFor(zoneId, v.content, claim));

      const row = claim.rows.find(({ node_id }) => node_id === node.id);
      const applied = row?.applied_version ?? null;
      if (applied !== null && !has((version) => version === applied)) {
        found.push(`${name} did not have version ${applied}`);
      }
      if (row?.status === 'converged' && (applied ?? 0) < (claim.desiredVersion ?? 0)) {
        found.push(`${name} is called converged without the desired version`);
      }
      const isVouchedFor =
        row?.status === 'converged' || (propagatedVersion && pooled.includes(node));
      if (isVouchedFor && facts.hasOnlyTrials(zoneId, aborted, claim)) {
        found.push(`${name} is vouched for, but served an aborted trial`);
      }
      if (propagatedVersion === null) continue;
      if (pooled.includes(node) && !has(carriesIt)) {
        found.push(`version ${propagatedVersion} is called propagated, but ${name} lacked it`);
      }
      if (
        zone.pools.length === 0 &&
        !state.idsSharingName(zoneId).every((id) => facts.wasWithout(id, claim))
      ) {
        found.push(`its removal is called propagated, but ${name} still served it`);
      }
    }
    if (propagatedVersion !== null && zone.pools.length > 0 && pooled.length === 0) {
      found.push('it is called propagated, but no node had to serve it');
    }
    const needsWeb = zone.hasOrigin && zone.pools.length > 0 && !claim.role;
    if (propagatedVersion !== null && needsWeb && !pooled.some((node) => hasRole(node, 'web'))) {
      found.push('it is called propagated, but no web node had to serve its origin');
    }
    return found;
  }

  return claimsOf(history).flatMap((claim) => {
    // The claim holds if it is true of any one state that it may speak of.
    let found: string[] = ['the database was away'];
    for (const state of truth.statesDuring(claim)) {
      found = untruths(claim, state);
      if (found.length === 0) return [];
    }
    const detail = `${claim.source} about zone ${claim.zoneId}: ${found.join('; ')}`;
    return [{ atMs: claim.untilMs, detail }];
  });
}

function claimsOf({ answers, events }: History): Claim[] {
  const claims: Claim[] = [];
  for (const { body, via, ...question } of answers) {
    if (!body) continue;
    const { desired_version: desiredVersion, nodes: rows } = body;
    const propagatedVersion = body.propagated || body.outcome === 'done' ? body.version : null;
    const source = `a ${via}`;
    claims.push({ ...question, source, desiredVersion, rows, propagatedVersion });
  }
  for (const { body, fromMs, untilMs } of withPeriods(events)) {
    if (!('zone_id' in body)) continue;
    const common = { source: `event ${body.id}`, zoneId: body.zone_id, fromMs, untilMs };
    if ('changes' in body) {
      const rows = body.changes.map((change) => ({ ...change, status: change.to }));
      const desiredVersion = body.desired_version;
      claims.push({ ...common, desiredVersion, rows, propagatedVersion: null });
    } else {
      claims.push({ ...common, desiredVersion: null, rows: [], propagatedVersion: body.version });
    }
  }
  return claims;
}
