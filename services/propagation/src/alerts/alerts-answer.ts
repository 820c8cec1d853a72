import {
  blocksVerdict,
  changeIdOf,
  type Evidence,
  emptyPoolsOf,
  explainRow,
  groupByMessage,
  hasVersionAsked,
  isLagging,
  judge,
  type NodeEntry,
  type StatusRow,
  statusRowOf,
  statusRowsOf,
  type ZoneEntry,
  ZoneScan,
} from '@tidemark/core';
import type {
  AlertsAnswer,
  AlertsRequest,
  AwaitedAnswer,
  AwaitedVersion,
  NodeHealth,
  PropagatedZone,
  StuckZone,
} from '@tidemark/rpc';
import { type SurveyedNode, surveyNodes } from '../fleet-survey.ts';
import { hasPolledWhileOverdue, healthOf, overdueZoneIds } from './node-health.ts';
import { ownerOf } from './zone-progress.ts';

const NEW_STUCK_PER_ANSWER = 100;
/** Config names them all in one NATS message. More zones are announced as others recover. */
const MOST_OPEN_ALERTS = 10_000;
const MOST_NODES = 20;

function overdueRowOf(evidence: Evidence, zone: ZoneEntry, node: NodeEntry): StatusRow | null {
  const row = statusRowOf(evidence, zone, node);
  const question = { version: zone.version, ignoreOffline: true };
  if (!row || !isLagging(row.pendingSinceMs, evidence.timing, evidence.nowMs)) return null;
  const isAlive = row.rejection || hasPolledWhileOverdue(evidence, node, row.pendingSinceMs);
  return isAlive && blocksVerdict(zone, row, question) ? row : null;
}

/** The stuck zones that are news: no node's own alert explains them, and they have had time to mend. */
function findStuck(evidence: Evidence, wellNodes: SurveyedNode[], muted: Set<string>): StuckZone[] {
  const suspectIds = new Set(
    wellNodes.flatMap((well) => [...well.rejectedZoneIds, ...overdueZoneIds(evidence, well)]),
  );
  const stuck: StuckZone[] = [];
  for (const zoneId of suspectIds) {
    const zone = evidence.index.latestZone(zoneId);
    if (!zone || muted.has(zoneId)) continue;
    const rows = wellNodes.flatMap(({ node }) => overdueRowOf(evidence, zone, node) ?? []);
    if (rows.length === 0) continue;
    const snapshot = {
      evidence,
      zone,
      rows,
      question: { version: zone.version, ignoreOffline: true },
    };
    const nodes = rows.map((row) => ({ name: row.node.name, ...explainRow(snapshot, row, false) }));
    stuck.push({
      ...ownerOf(evidence, zone),
      version: zone.version,
      nodes: nodes.slice(0, MOST_NODES).map(({ name, message }) => ({ name, reason: message })),
      node_count: nodes.length,
      reason: groupByMessage(nodes),
    });
    if (stuck.length === NEW_STUCK_PER_ANSWER) break;
  }
  return stuck;
}

/** Null unless that version of the zone is propagated. */
function ifPropagated(
  evidence: Evidence,
  scan: ZoneScan,
  zone: ZoneEntry,
  version: number,
): PropagatedZone | null {
  const { index } = evidence;
  const question = { version, ignoreOffline: false };
  const entry = index.zoneVersion(zone.id, version);
  if (!entry || !scan.isPropagated(zone, question)) return null;
  // A scan has no rows for the nodes of pools that the zone has left.
  const hasLeftPool = zone.memberships.some(({ until }) => until !== null);
  const snapshot = hasLeftPool
    ? { evidence, zone, question, rows: statusRowsOf(evidence, zone) }
    : scan.snapshotOf(zone, question);
  const { message, caveats } = judge(snapshot);
  const namesOf = (isMeant: (row: StatusRow) => boolean): string[] =>
    snapshot.rows
      .filter(isMeant)
      .slice(0, MOST_NODES)
      .map(({ node }) => node.name);
  return {
    ...ownerOf(evidence, zone),
    version,
    change_id: changeIdOf(entry),
    deleted: entry.deleted,
    drained: namesOf(
      (row) => row.drained && (row.status === 'retiring' || !hasVersionAsked(row, question)),
    ),
    retiring: namesOf((row) => row.status === 'retiring' && !row.drained),
    empty_pools: emptyPoolsOf(snapshot),
    message: [message, ...caveats.map((caveat) => caveat.message)].join(' '),
  };
}

/** The present state of nodes and stuck zones, which takes a look at every node. Config compares it with what it has announced. */
export function alertsAnswer(evidence: Evidence, request: AlertsRequest): AlertsAnswer {
  const { index } = evidence;
  const scan = new ZoneScan(evidence);
  const surveyed = surveyNodes(evidence).filter(({ node }) => !node.revoked);
  const nodes = surveyed.map((node) => healthOf(evidence, node));
  const wellNodes = surveyed.filter((_node, place) => nodes[place]?.health === 'well');
  const muted = new Set(request.muted);
  const openIds = [...muted, ...request.unmuted];
  const stuck = openIds.length < MOST_OPEN_ALERTS ? findStuck(evidence, wellNodes, muted) : [];
  const alerted = new Set(request.alertedNodeIds);
  const isOfInterest = ({ node_id, health }: NodeHealth): boolean =>
    health === 'offline' || health === 'lagging' || alerted.has(node_id);
  const answer: AlertsAnswer = {
    nodes: nodes.filter(isOfInterest),
    stuck,
    recovered: [],
    unmuted: [],
    gone: [],
  };

  for (const zoneId of openIds) {
    const zone = index.latestZone(zoneId);
    const recovered = zone && ifPropagated(evidence, scan, zone, zone.version);
    if (!zone) answer.gone.push(zoneId);
    else if (recovered) answer.recovered.push(recovered);
    else if (
      muted.has(zoneId) &&
      scan.isPropagated(zone, { version: zone.version, ignoreOffline: true })
    )
      answer.unmuted.push(zoneId);
  }
  return answer;
}

export function awaitedAnswer(evidence: Evidence, awaited: AwaitedVersion[]): AwaitedAnswer {
  const scan = new ZoneScan(evidence);
  const answer: AwaitedAnswer = { propagated: [], gone: [] };
  for (const { zoneId, version } of awaited) {
    const zone = evidence.index.latestZone(zoneId);
    // The awaited version too, or a zone that changes all the time would never be announced.
    const propagated =
      zone &&
      (ifPropagated(evidence, scan, zone, zone.version) ??
        ifPropagated(evidence, scan, zone, version));
    if (!zone) answer.gone.push(zoneId);
    else if (propagated) answer.propagated.push(propagated);
  }
  return answer;
}
