import type { TidemarkClient, WaitOptions } from '@tidemark/client';
import {
  describeCut,
  type Lookup,
  type LookupRequest,
  listSome,
  type PropagationNode,
} from '@tidemark/contracts';
import pMap from 'p-map';
import { askableRecords, type Observation, probeNode, SERIAL_QUESTION } from './probe.ts';
import { readRightfulVersions } from './rightful-versions.ts';
import { findUnshown } from './unshown.ts';

/** Each takes up to five sockets. */
const NODES_AT_ONCE = 200;

/** Worst first. A node's result is the worst of its checks', and the zone's the worst of its nodes'. */
export const RESULTS = ['wrong', 'unreachable', 'no_address', 'right', 'not_asked'] as const;
export type Result = (typeof RESULTS)[number];

export interface Check extends Omit<Observation, 'judge'> {
  expected: string | null;
  result: Result;
}

export interface NodeVerification {
  node_id: string;
  name: string;
  /** Null once a node that had to drop the zone has confirmed that. */
  reported: Pick<PropagationNode, 'status' | 'applied_version' | 'trial' | 'maintenance'> | null;
  result: Result;
  serial: number | null;
  checks: Check[];
}

export interface Verification {
  zone: string;
  version: number;
  outcome: Result;
  /** The parts of the change that no answer shows. */
  unshown: string[];
  notices: string[];
  nodes: NodeVerification[];
}

interface VerifyOptions
  extends Pick<LookupRequest, 'version' | 'records'>,
    Pick<WaitOptions, 'ignoreOffline' | 'role' | 'pool'> {
  org: string;
  zone: string;
}

function worstOf(items: { result: Result }[]): Result {
  return RESULTS.find((result) => items.some((item) => item.result === result)) ?? 'not_asked';
}

function reportIn(row: PropagationNode): NodeVerification['reported'] {
  const { status, applied_version, trial, maintenance } = row;
  return { status, applied_version, trial, maintenance };
}

function toCheck({ judge, ...observation }: Observation, lookup: Lookup): Check {
  if (!judge) {
    const result = observation.address ? 'unreachable' : 'no_address';
    return { ...observation, expected: null, result };
  }
  const { expected, isRight } = judge(lookup);
  return { ...observation, expected, result: isRight ? 'right' : 'wrong' };
}

/** An answer is right if any rightful version gives it: a node can move on between two questions. */
async function judgeNode(
  observations: Observation[],
  rightful: AsyncGenerator<Lookup>,
): Promise<Check[]> {
  const checks: Check[] = [];
  for await (const lookup of rightful) {
    for (const [place, observation] of observations.entries()) {
      const check = toCheck(observation, lookup);
      if (!checks[place] || check.result === 'right') checks[place] = check;
    }
    if (worstOf(checks) !== 'wrong') break;
  }
  return checks;
}

function noticesOn(zone: string, lookup: Lookup): string[] {
  const asked = new Set(askableRecords(zone, lookup).map(({ place }) => place));
  const notices = lookup.records.flatMap(({ name, type, below, is_referral }, place) => {
    const hidden = below && `${name}/${type} is hidden by ${describeCut(below)}`;
    if (asked.has(place)) return hidden && !is_referral ? `${hidden}.` : [];
    return hidden
      ? `${hidden}, so it was not asked for.`
      : `${name}/${type} cannot be checked, so it was not asked for.`;
  });
  const { records, records_left_out: leftOut } = lookup;
  if (leftOut === 0) return notices;
  return [
    ...notices,
    `Asked for the first ${records.length} of ${records.length + leftOut} changed record sets.`,
  ];
}

function wasAskedOverDns({ checks }: NodeVerification): boolean {
  return checks.some(({ protocol }) => protocol === 'udp');
}

function noticeOnWebOnly(nodes: NodeVerification[]): string[] {
  const names = nodes
    .filter((node) => node.checks.length > 0 && !wasAskedOverDns(node))
    .map(({ name }) => name);
  return names.length > 0
    ? [`Not asked over DNS, for lack of a dns_address: ${listSome(names)}.`]
    : [];
}

/** A node's serial stands in for a changed set that cannot be asked for, but not for one that was named. */
function isEverythingShown(
  zone: string,
  lookup: Lookup,
  nodes: NodeVerification[],
  isNamed: boolean,
): boolean {
  const areAllAsked = askableRecords(zone, lookup).length === lookup.records.length;
  const dnsNodes = nodes.filter(wasAskedOverDns);
  if (isNamed) return areAllAsked && dnsNodes.length > 0;
  const serving = dnsNodes.filter(({ serial }) => serial !== null);
  return (
    areAllAsked ||
    serving.every(({ checks }) => checks.some(({ question }) => question === SERIAL_QUESTION))
  );
}

/** Asks every node itself, from this machine. Like the verdict, it leaves out drained nodes. */
export async function verifyZone(
  client: TidemarkClient,
  options: VerifyOptions,
): Promise<Verification> {
  const { org, ignoreOffline, role, pool } = options;
  const query = { version: options.version, role, pool };
  const before = await client.call('getPropagation', {
    params: { org, zone: options.zone },
    query,
  });
  const { zone, version } = before;
  const params = { org, zone: before.zone_id };
  const records = options.records?.length ? options.records : undefined;
  const lookup = await client.call('lookUp', { params, body: { version, records } });
  const targets = await client.call('getProbeTargets', { params, query: { ...query, version } });
  const rows = new Map(before.nodes.map((row) => [row.node_id, row]));

  const probed = await pMap(
    targets.nodes,
    async (target) => {
      const row = rows.get(target.node_id);
      const isLeftOut = row?.maintenance || (ignoreOffline && row?.silent);
      const seen = isLeftOut
        ? { observations: [], serial: null }
        : await probeNode(target, zone, lookup, targets.serial);
      return { target, row, ...seen };
    },
    { concurrency: NODES_AT_ONCE },
  );

  const rightful = await readRightfulVersions(client, params, before, lookup);
  const nodes: NodeVerification[] = [];
  for (const { target, row, observations, serial } of probed) {
    const checks = await judgeNode(observations, rightful(row));
    const { node_id, name } = target;
    const reported = row ? reportIn(row) : null;
    nodes.push({ node_id, name, reported, result: worstOf(checks), serial, checks });
  }
  const worst = worstOf(nodes);
  const isUnproven =
    worst === 'right' && !isEverythingShown(zone, lookup, nodes, records !== undefined);
  const notices = [...noticesOn(zone, lookup), ...noticeOnWebOnly(nodes)];
  const change = records
    ? null
    : await client.call('getVersion', { params: { ...params, version } });
  const asked = new Set(nodes.flatMap(({ checks }) => checks.map(({ protocol }) => protocol)));
  const unshown = findUnshown(change?.diff ?? null, lookup, asked);
  return { zone, version, outcome: isUnproven ? 'not_asked' : worst, unshown, notices, nodes };
}
