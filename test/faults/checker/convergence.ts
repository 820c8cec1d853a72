import { versionsIn } from '../edits.ts';
import {
  type History,
  hasRole,
  type LoggedZone,
  type NodeHistory,
  type Round,
  type Settlement,
} from '../history.ts';
import { isRefused } from '../workload/content.ts';
import { type Allowances, eventDisagreements, unannouncedVersions } from './event-fold.ts';
import { unannouncedSteps } from './rollout-claims.ts';
import type { Finding } from './truth.ts';

function refuses(node: NodeHistory | undefined, zone: LoggedZone): boolean {
  return node?.refusesBadZones === true && isRefused(zone.content);
}

/** Each node serves its pool's zones and no others. Of one that it refuses it may keep any copy. */
export function nodesAstray(
  history: History,
  { zones, nodes }: Pick<Settlement, 'zones' | 'nodes'>,
): string[] {
  return nodes.flatMap(({ id, pool, contents }) => {
    const node = history.nodes.find((candidate) => candidate.id === id);
    const due = zones.filter((zone) => zone.pools.includes(pool));
    const lacking = due.filter(
      (zone) => !versionsIn(contents[zone.id]).includes(zone.content) && !refuses(node, zone),
    );
    const extra = Object.keys(contents).filter((zoneId) => !due.some((zone) => zone.id === zoneId));
    return [
      ...lacking.map((zone) => `${node?.name} lacks ${zone.write}`),
      ...extra.map((zoneId) => `${node?.name} still serves ${contents[zoneId]}`),
    ];
  });
}

function answersAstray(history: History, { zones, nodes, answers }: Settlement): string[] {
  return zones.flatMap((zone) => {
    const answer = answers.find(({ zone_id }) => zone_id === zone.id);
    if (answer?.desired_version !== zone.version) return [`the API does not show ${zone.write}`];

    const serving = history.nodes.filter((node) =>
      nodes.some(({ id, pool }) => id === node.id && zone.pools.includes(pool)),
    );
    const expected = serving.map(
      (node) => `${node.name} ${refuses(node, zone) ? `rejects ${zone.version}` : 'converged'}`,
    );
    const shown = answer.nodes.map(({ name, status, rejection, silent }) =>
      rejection && !silent ? `${name} rejects ${rejection.version}` : `${name} ${status}`,
    );
    const lacksWeb =
      zone.hasOrigin && !zone.deleted && !serving.some((node) => hasRole(node, 'web'));
    if (!lacksWeb && !serving.some((node) => refuses(node, zone))) expected.push('propagated');
    if (answer.propagated) shown.push('propagated');
    if (String(shown.sort()) === String(expected.sort())) return [];
    return [`for ${zone.write} the API shows [${shown}], not [${expected}]`];
  });
}

/** A node that refuses the zone's version may have kept the trial, so it holds the withdrawal up. */
function withdrawalsDue(history: History, { rollouts, zones, nodes }: Settlement): string[] {
  function isRefusedSomewhere(zone: LoggedZone | undefined): boolean {
    const pooled = nodes.filter(({ pool }) => zone?.pools.includes(pool)).map(({ id }) => id);
    return history.nodes.some((node) => pooled.includes(node.id) && refuses(node, zone));
  }
  return rollouts
    .filter(({ state, withdrawn }) => state === 'aborted' && !withdrawn)
    .filter(({ zoneId }) => !isRefusedSomewhere(zones.find(({ id }) => id === zoneId)))
    .map(({ edit }) => `${edit} is not withdrawn`);
}

/** What keeps the database, the nodes, the API and the events from agreeing. */
export function unsettled(
  history: History,
  settlement: Settlement,
  previous?: Round,
  allowances: Allowances = {},
): string[] {
  return [
    ...(settlement.writesInFlight > 0 ? ['a write is still not answered'] : []),
    ...nodesAstray(history, settlement),
    ...answersAstray(history, settlement),
    ...eventDisagreements(history, settlement, previous?.settlement, allowances),
    ...unannouncedVersions(history, settlement),
    ...withdrawalsDue(history, settlement),
    ...unannouncedSteps(history, settlement),
  ];
}

/** After each round everything converges unaided. */
export function unsettledRounds(history: History): Finding[] {
  return history.rounds.flatMap(({ settlement }, place) =>
    unsettled(history, settlement, history.rounds[place - 1]).map((detail) => ({
      atMs: settlement.atMs,
      detail,
    })),
  );
}
