import { describePlan } from '@tidemark/client';
import { printable, type Rollout } from '@tidemark/contracts';
import { CommandError } from '../../exit.ts';
import { collect } from '../collect.ts';
import { connectAsOperator, connectToZone, type OrgConnection } from '../connection.ts';
import type { Context } from '../context.ts';
import { alignColumns, printTable } from '../terminal/table.ts';
import { parsePositiveInteger } from '../values.ts';
import { formatDiff } from '../zones/diff.ts';
import { coloredCell, describeState, formatWaves } from './describe.ts';

/** Without an id, the zone's latest. */
export async function findRollout(
  { client, org }: OrgConnection,
  zone: string,
  id?: string,
): Promise<Rollout> {
  if (id !== undefined) return client.call('getRollout', { params: { org, zone, rollout: id } });
  const { items } = await client.call('listRollouts', {
    params: { org, zone },
    query: { limit: 1 },
  });
  if (items[0]) return items[0];
  throw new CommandError(`${zone} has had no rollout.`);
}

async function listUnfinished({ output }: Context): Promise<void> {
  const { rollouts: items } = await (await connectAsOperator()).call('getFleet');
  const rows = items.map(({ id, state, org, zone, zone_id }) => [
    id,
    coloredCell(output.colors, state),
    org,
    zone ?? zone_id,
  ]);
  printTable(output, { items }, ['ID', 'STATE', 'ORG', 'ZONE'], rows);
}

export async function listRollouts(context: Context, zone?: string): Promise<void> {
  if (zone === undefined) return listUnfinished(context);
  const { flags, output } = context;
  const limit = parsePositiveInteger('--limit', flags.limit ?? '');
  const { client, org } = await connectToZone(flags, zone);
  const items = await collect(client.list('listRollouts', { params: { org, zone } }), limit);
  const rows = items.map((rollout) => [
    rollout.id,
    coloredCell(output.colors, rollout.state),
    `${rollout.wave}/${rollout.waves.length}`,
    rollout.version,
    rollout.created_at,
    rollout.author,
    rollout.why ?? rollout.reason ?? '',
  ]);
  const headings = ['ID', 'STATE', 'WAVE', 'VERSION', 'STARTED', 'BY', ''];
  printTable(output, { items }, headings, rows);
}

export async function showRollout(
  { flags, output }: Context,
  zone: string,
  id?: string,
): Promise<void> {
  const rollout = await findRollout(await connectToZone(flags, zone), zone, id);
  const { colors } = output;
  output.result(rollout, () => [
    ...alignColumns([
      ['Rollout', rollout.id],
      ['Zone', `${rollout.zone}, from version ${rollout.base_version}`],
      ['Started', `${rollout.created_at} by ${rollout.author}`],
      ['Reason', rollout.reason],
      ['Plan', describePlan(rollout)],
    ]),
    ...formatDiff(colors, rollout.diff),
    '',
    ...formatWaves(colors, rollout),
    '',
    printable(describeState(rollout)),
  ]);
}
