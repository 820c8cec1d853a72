import { problemsFirst } from '@tidemark/client';
import { connectToZone } from '../connection.ts';
import type { Context } from '../context.ts';
import { countHidden, MOST_ROWS } from '../terminal/format.ts';
import { parseScope, parseVersionFlag } from '../values.ts';
import { desiredVersionLine, formatNodeTable, verdictLine } from './describe.ts';
import { watchZone } from './watch.ts';

export async function showPropagation(context: Context, zone: string): Promise<void> {
  const { flags, output } = context;
  const { changeId, ignoreOffline } = flags;
  const version = parseVersionFlag(flags);
  const scope = parseScope(flags);
  const { client, org } = await connectToZone(flags, zone);
  if (flags.watch)
    return watchZone(context, client, { org, zone, version, changeId, ignoreOffline, ...scope });

  const query = { version, change_id: changeId, ignore_offline: ignoreOffline, ...scope };
  const answer = await client.call('getPropagation', { params: { org, zone }, query });
  const nodes = problemsFirst(answer.nodes);
  // Scripts read a row for every node.
  const mostRows = output.isTerminal && !flags.all ? MOST_ROWS : Infinity;
  output.result(answer, () => [
    desiredVersionLine(answer, context.isOpenWaf),
    ...formatNodeTable(output.colors, nodes.slice(0, mostRows)),
    ...countHidden(nodes.slice(mostRows)),
  ]);
  // Kept separate from the rows, so that `grep -c converged` counts nodes.
  if (output.json) return;
  output.warn(verdictLine(output.colors, answer));
  if (answer.serial && !answer.deleted) output.warn(`SOA serial: ${answer.serial}`);
}
