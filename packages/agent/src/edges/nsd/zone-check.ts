import { dirname } from 'node:path';
import type { Program } from '@tidemark/embedded';
import { type CommandResult, runCommand } from '../../system/commands.ts';
import type { Refusals } from '../driver.ts';
import type { ZoneFiles } from '../zone-files.ts';

const ZONES_PER_RUN = 250;
const CANDIDATE_FILE = 'zone';
const ROOT_SOA = '.\t0\tIN\tSOA\t. . 1 1 1 1 1\n';
const SOA_LINE = /^.*\tIN\tSOA\t.*\n/m;
const LOG_PREFIX = /\[[^\]]+\] nsd-checkzone\[\d+\]: /g;

export interface Candidate {
  name: string;
  text: string;
}

export interface Checker {
  program: Program;
  files: ZoneFiles;
  timeoutMs: number;
}

function checkText(
  checker: Checker,
  { name, text }: Candidate,
  signal: AbortSignal,
): Promise<CommandResult> {
  const { program, files, timeoutMs } = checker;
  // By a relative path, so that tenants read nothing of this machine in the reason.
  const command = { program: program.path, env: program.env, args: [name, CANDIDATE_FILE] };
  return files.withCandidate(CANDIDATE_FILE, text, (path) =>
    runCommand({ label: 'nsd-checkzone', ...command, cwd: dirname(path), timeoutMs }, signal),
  );
}

/**
 * Starting nsd-checkzone costs far more than reading a zone. Every name in our files is absolute,
 * so many zones are screened at once as one root zone. Only a zone checked alone is refused.
 */
export async function checkZones(
  checker: Checker,
  candidates: Candidate[],
  signal: AbortSignal,
): Promise<Refusals> {
  const [first, second] = candidates;
  if (!first) return new Map();
  if (!second) {
    const result = await checkText(checker, first, signal);
    return new Map(result.ok ? [] : [[first.name, result.reason.replace(LOG_PREFIX, '')]]);
  }
  if (candidates.length <= ZONES_PER_RUN) {
    const text = ROOT_SOA + candidates.map((zone) => zone.text.replace(SOA_LINE, '')).join('');
    if ((await checkText(checker, { name: '.', text }, signal)).ok) return new Map();
  }
  const middle = Math.ceil(candidates.length / 2);
  return new Map([
    ...(await checkZones(checker, candidates.slice(0, middle), signal)),
    ...(await checkZones(checker, candidates.slice(middle), signal)),
  ]);
}
