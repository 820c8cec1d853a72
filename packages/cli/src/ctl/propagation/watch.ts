import { stripVTControlCharacters } from 'node:util';
import { isOutage, type TidemarkClient, type WatchOptions } from '@tidemark/client';
import { type Propagation, type PropagationNode, printable } from '@tidemark/contracts';
import { sleep, withJitter } from '@tidemark/timing';
import type { Context } from '../context.ts';
import { countHidden } from '../terminal/format.ts';
import { writeJson } from '../terminal/output.ts';
import { alignColumns } from '../terminal/table.ts';
import {
  desiredVersionLine,
  formatNodeTable,
  nodeRow,
  remarksOn,
  verdictLine,
} from './describe.ts';

const LONGEST_RECONNECT_MS = 2000;
/** The lines around the rows: version, verdict, headings, hidden nodes, and some slack. */
const FRAME_LINES = 6;

/** Follows a zone until Ctrl-C, or until nobody reads the output any more. */
export async function watchZone(
  context: Context,
  client: TidemarkClient,
  options: WatchOptions,
): Promise<void> {
  const { output } = context;
  const readerGone = new AbortController();
  const { signal } = readerGone;
  process.stdout.once('error', () => readerGone.abort());
  let zoneId: string | null = null;
  let { changeId } = options;
  let shown: Propagation | null = null;

  while (!signal.aborted) {
    try {
      const zone: string = zoneId ?? options.zone;
      for await (const answer of client.watchPropagation({ ...options, zone, changeId, signal })) {
        show(context, answer, shown);
        shown = answer;
        zoneId = answer.zone_id;
        // During an outage, a database restore can reuse the version number for another change.
        if (options.version !== undefined) changeId ??= answer.change_id;
      }
    } catch (error) {
      if (signal.aborted) return;
      if (zoneId === null || !isOutage(error, true)) throw error;
      // This also wipes the table, which may no longer be true.
      if (shown !== null) output.warn(`Lost the server; reconnecting. ${printable(error.detail)}`);
      shown = null;
      await sleep(withJitter(LONGEST_RECONNECT_MS));
    }
  }
}

function show(context: Context, answer: Propagation, before: Propagation | null): void {
  const { output, flags } = context;
  if (output.json) writeJson(answer);
  else if (output.isTerminal && !flags.all) output.live(frame(context, answer));
  else output.print(changedRows(context, answer, before));
}

function frame({ output, isOpenWaf }: Context, answer: Propagation): string[] {
  const { columns, rows } = output.size;
  const mostLines = Math.max(1, rows - FRAME_LINES);
  const table = formatNodeTable(output.colors, answer.nodes.slice(0, mostLines));

  // A long rejection wraps, and takes the place of several rows.
  let usedLines = 0;
  const fitting = table.filter((line, index) => {
    usedLines += Math.ceil(stripVTControlCharacters(line).length / columns);
    return index <= 1 || usedLines <= mostLines + 1;
  });
  return [
    desiredVersionLine(answer, isOpenWaf),
    ...fitting,
    ...countHidden(answer.nodes.slice(Math.max(0, fitting.length - 1))),
    verdictLine(output.colors, answer),
  ];
}

/** Prints the whole table the first time, and afterwards only the rows that changed. */
function changedRows(context: Context, answer: Propagation, before: Propagation | null): string[] {
  const { colors } = context.output;
  const opening = desiredVersionLine(answer, context.isOpenWaf);
  const verdict = verdictLine(colors, answer);
  if (before === null) return [opening, ...formatNodeTable(colors, answer.nodes), verdict];

  const states = new Map(before.nodes.map((node) => [node.node_id, stateOf(node)]));
  const changed = answer.nodes.filter((node) => states.get(node.node_id) !== stateOf(node));
  const listed = new Set(answer.nodes.map((node) => node.node_id));
  const gone = before.nodes.filter((node) => !listed.has(node.node_id));
  return [
    ...(answer.desired_version === before.desired_version ? [] : [opening]),
    ...alignColumns(changed.map((node) => nodeRow(colors, node))),
    ...gone.map((node) => `${printable(node.name)} left the list`),
    ...(verdict === verdictLine(colors, before) ? [] : [verdict]),
  ];
}

function stateOf(node: PropagationNode): string {
  return `${node.status} ${node.applied_version} ${node.pool} ${remarksOn(node)}`;
}
