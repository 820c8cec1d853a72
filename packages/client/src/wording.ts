// What the CLI, the MCP server and the dashboard all say of rollouts, certificates and organisations.

import {
  type Certificate,
  type Check,
  count,
  type Gate,
  type Issuance,
  type Org,
  type Rollout,
  type RolloutWave,
} from '@tidemark/contracts';
import { formatCompactDuration } from '@tidemark/timing';

export const NOT_REACHED = 'not reached';
const DAY_MS = 86_400_000;
const GATES = ['applied', 'checks', 'traffic'] as const;

/** How to show text that others wrote. The MCP server quotes it. */
type Show = (text: string) => string;

export function describePlan(
  { waves, bake_seconds, manual }: Pick<Rollout, 'waves' | 'bake_seconds' | 'manual'>,
  formatDuration: (durationMs: number) => string = formatCompactDuration,
): string {
  const sizes = waves.map(({ size }) => size).join(', ');
  const approval = manual ? ' and then paused' : '';
  return `waves of ${sizes}, each watched for ${formatDuration(bake_seconds * 1000)}${approval}`;
}

export function describeCheck(
  { host, path, type, status, compare }: Check,
  show: Show = String,
): string {
  if (type) return `${show(`${host}/${type}`)} must be answered`;
  const expected = compare ? 'do no worse than before' : `give ${status ?? 'a status below 400'}`;
  return `GET ${show(host + path)} must ${expected}`;
}

export function describeStanding({
  state,
  version,
  withdrawn,
}: Pick<Rollout, 'state' | 'version' | 'withdrawn'>): string {
  if (state === 'completed') return `completed as version ${version}`;
  if (state !== 'aborted') return state;
  return withdrawn ? 'aborted and withdrawn' : 'aborted, but not withdrawn yet';
}

export function describePlace({ wave, waves }: Pick<Rollout, 'wave' | 'waves'>): string {
  return wave === 0 ? 'before its first wave' : `in wave ${wave} of ${waves.length}`;
}

/** Why the wave with this number, from 1, has no nodes. */
export function describeEmptyWave(
  { wave, state, why }: Pick<Rollout, 'wave' | 'state' | 'why'>,
  number: number,
): string {
  // A completed rollout has a `why` only if it was promoted.
  const wasCovered = number < wave || (state === 'completed' && why === null);
  return wasCovered ? 'not needed: earlier waves had enough nodes' : NOT_REACHED;
}

/** None for a wave that has not been judged. */
export function gatesOf({ gates }: RolloutWave): (Gate & { name: string })[] {
  return gates ? GATES.map((name) => ({ name, ...gates[name] })) : [];
}

/** Null once it has expired. */
export function describeTimeLeft({ not_after }: Certificate): string | null {
  const leftMs = Date.parse(not_after) - Date.now();
  return leftMs < 0 ? null : `${count(Math.floor(leftMs / DAY_MS), 'day')} left`;
}

export function describeIssuance(
  { state, error, retry_at, renew_at }: Issuance,
  show: Show = String,
): string {
  if (state === 'idle') return `Next renewal: ${renew_at ?? 'not planned yet'}.`;
  const cause = show(error ?? '');
  if (state === 'working') return `Under way.${error ? ` The last attempt failed: ${cause}` : ''}`;
  return `Failing: ${cause} (Next attempt: ${retry_at ?? 'none is planned'})`;
}

/** With no full stop, so that names can follow. `total` is missing when it is not known. */
export function describeServing(serving = 0, total?: number, unsure = 0): string {
  if (total === undefined)
    return 'Which nodes serve it is not known: the propagation service did not answer';
  if (total === 0) return 'No node serves it: none proxies the zone';
  if (unsure > 0)
    return `Perhaps served by ${count(unsure, 'node')} of ${total}, and confirmed by ${serving}`;
  return `Served by ${serving} of ${count(total, 'node')}`;
}

/** Follows "May". */
export function describeRights({ suspended, create_zones }: Org): string {
  if (suspended) return 'only read (suspended)';
  return create_zones ? 'create and change zones' : 'change its zones';
}
