import { count, excerpt, listSome, printable } from '@tidemark/contracts';
import { EXIT, type ExitCode } from '../../exit.ts';
import { countHidden, MOST_ROWS } from '../terminal/format.ts';
import type { Colors, Output } from '../terminal/output.ts';
import { type Cell, formatTable } from '../terminal/table.ts';
import {
  type Check,
  type NodeVerification,
  RESULTS,
  type Result,
  type Verification,
} from './verify.ts';

const HEADINGS = ['NODE', 'REPORTED', 'OBSERVED', 'SERIAL', ''];

const STYLES = {
  wrong: { text: 'wrong', color: 'red', problem: 'wrong answers from' },
  unreachable: { text: 'unreachable', color: 'red', problem: 'no answer from' },
  no_address: { text: 'no address', color: 'yellow', problem: 'no address known for' },
  right: { text: 'right', color: 'green', problem: null },
  not_asked: { text: 'not asked', color: 'dim', problem: 'did not ask' },
} as const;

export function exitCodeOf({ outcome }: Verification): ExitCode {
  if (outcome === 'right') return EXIT.done;
  return outcome === 'wrong' ? EXIT.wrongAnswer : EXIT.timeout;
}

export function isVerified({ outcome, unshown }: Verification): boolean {
  return outcome === 'right' && unshown.length === 0;
}

function describeCheck(
  { protocol, address, question, expected, observed, result }: Check,
  protocols: string,
): string {
  if (result === 'no_address') {
    return `it has no ${protocol.startsWith('http') ? protocol : 'dns'}_address`;
  }
  if (result === 'unreachable') return `${address} over ${protocols}: ${observed}`;
  const instead = result === 'wrong' ? `; expected ${excerpt(expected ?? '')}` : '';
  return `${question} over ${protocols}: ${excerpt(observed)}${instead}`;
}

/** The first check with the node's result, and how many others there are. */
export function describeNode({ checks, result, reported }: NodeVerification): string {
  const worst = checks.filter((check) => check.result === result);
  const [first] = worst;
  if (!first) {
    if (reported?.maintenance) return 'it is drained';
    return reported?.status === 'offline' ? 'it is offline' : 'it serves nothing of this zone';
  }
  const alike = worst.filter(
    ({ question, observed }) => question === first.question && observed === first.observed,
  );
  const protocols = alike.map(({ protocol }) => protocol.toUpperCase()).join(' and ');
  const others = worst.length - alike.length;
  return (
    describeCheck(first, protocols) + (others > 0 ? ` (and ${count(others, 'other check')})` : '')
  );
}

function describeReport({ reported }: NodeVerification): string {
  if (!reported) return 'removed';
  const version = reported.applied_version === null ? '' : ` v${reported.applied_version}`;
  return `${reported.status}${version}${reported.trial ? '+trial' : ''}`;
}

function nodeRow(colors: Colors, node: NodeVerification): Cell[] {
  const { text, color } = STYLES[node.result];
  const observed = { text, paint: colors[color] };
  return [node.name, describeReport(node), observed, node.serial, describeNode(node)];
}

export function worstFirst({ nodes }: Verification): NodeVerification[] {
  return RESULTS.flatMap((result) => nodes.filter((node) => node.result === result));
}

export function namesWith({ nodes }: Verification, result: Result): string[] {
  return nodes.filter((node) => node.result === result).map(({ name }) => name);
}

/** What the nodes answered, as part of a sentence. */
export function summarise(verification: Verification): string {
  const { outcome, nodes, unshown } = verification;
  const right = `${namesWith(verification, 'right').length} of ${count(nodes.length, 'node')} answered rightly`;
  if (outcome === 'not_asked') {
    return nodes.some(({ checks }) => checks.length > 0)
      ? 'not everything could be asked for'
      : 'there is no node to ask';
  }
  const named = RESULTS.flatMap((result) => {
    const names = namesWith(verification, result);
    const { problem } = STYLES[result];
    return problem && names.length > 0 ? `${problem} ${listSome(names)}` : [];
  });
  const gaps =
    outcome === 'right' && unshown.length > 0 ? [`no answer shows ${unshown.join(', ')}`] : [];
  return [right, ...named, ...gaps].join('; ');
}

/** Prints what each node reported beside what it answered, and gives the exit code. */
export function reportVerification(
  output: Output,
  verification: Verification,
  all?: boolean,
): ExitCode {
  const { colors } = output;
  const { zone, version, outcome, notices } = verification;
  const nodes = worstFirst(verification);
  const shown = all ? nodes : nodes.slice(0, MOST_ROWS);
  const hidden = nodes.slice(shown.length).map(({ result }) => ({ status: STYLES[result].text }));
  const rows = shown.map((node) => nodeRow(colors, node));
  if (rows.length > 0) output.print(formatTable(colors, HEADINGS, rows));
  output.print(countHidden(hidden));
  output.print(notices.map((notice) => `${colors.yellow('Note:')} ${printable(notice)}`));

  const state = isVerified(verification) ? 'verified' : 'not verified';
  const sentence = `Version ${version} of ${zone} is ${state}: ${summarise(verification)}.`;
  if (outcome !== 'right') output.warnSentence(sentence, 'red');
  else output.printSentence(sentence, isVerified(verification) ? 'green' : 'yellow');
  if (namesWith(verification, 'no_address').length > 0) {
    output.warn(
      'An operator sets addresses with: tidemark ctl nodes set NODE dns_address=ADDRESS:PORT',
    );
  }
  return exitCodeOf(verification);
}
