import { type EdgesStep, explainZone, readZoneFacts } from '@tidemark/client';
import { listSome, printable } from '@tidemark/contracts';
import { connectToZone } from '../connection.ts';
import type { Context } from '../context.ts';
import { alignColumns } from '../terminal/table.ts';
import { parseRecordKey } from '../values.ts';
import { describeNode, isVerified, namesWith, summarise, worstFirst } from './report.ts';
import { type Verification, verifyZone } from './verify.ts';

const MOST_NODES = 10;

function edgesStep(verification: Verification): EdgesStep {
  const wrong = namesWith(verification, 'wrong');
  const unreachable = namesWith(verification, 'unreachable');
  const failing = worstFirst(verification).slice(0, wrong.length + unreachable.length);
  const lines = [
    `Asked from here: ${summarise(verification)}.`,
    ...failing.slice(0, MOST_NODES).map((node) => `${node.name}: ${describeNode(node)}`),
  ];
  const step = { title: 'Edges', lines, isVerified: isVerified(verification) };
  if (wrong.length > 0)
    return { ...step, obstacle: `the answer is wrong at ${listSome(wrong, 3)}` };
  if (unreachable.length > 0)
    return { ...step, obstacle: `there is no answer from ${listSome(unreachable, 3)}` };
  return step;
}

export async function explainCommand(
  { flags, output }: Context,
  zone: string,
  key?: string,
): Promise<void> {
  const record = key === undefined ? undefined : parseRecordKey(key);
  const { client, org } = await connectToZone(flags, zone);
  const facts = await readZoneFacts(client, { org, zone, record });
  const { zone_id, version, kind } = facts.propagation;
  const target = { org, zone: zone_id, version, records: record && [record] };
  const verification = kind === 'files' ? undefined : await verifyZone(client, target);
  const { steps, conclusion } = explainZone(facts, verification && edgesStep(verification));

  const rows = steps.flatMap(({ title, lines }) =>
    lines.map((line, place) => [place === 0 ? title : '', line]),
  );
  output.result({ steps, conclusion, verify: verification }, () => [
    ...alignColumns(rows),
    '',
    printable(conclusion),
  ]);
}
