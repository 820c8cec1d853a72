import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { runCommand } from '../../support/processes.ts';
import { type Finding, formatRatio, formatSpread, spreadOf, timeMs } from '../tools.ts';

const RUNS = 30;

export async function measureHelp(): Promise<Finding[]> {
  // Loading extra certificates can triple Node's own start, and would flatter the ratio.
  delete process.env.NODE_EXTRA_CA_CERTS;
  const samples: [number[], number[]] = [[], []];
  for (let run = 0; run < RUNS; run++) {
    samples[0].push(
      await timeMs(async () => assert.equal((await runCommand(['ctl', '--help'])).code, 0)),
    );
    samples[1].push(await timeMs(() => promisify(execFile)(process.execPath, ['-e', '0'])));
  }
  const [help, bare] = samples.map(spreadOf);
  const ratio = help.median / bare.median;
  const result = `${formatRatio(ratio)}: ${formatSpread(help)}; \`node -e 0\` ${formatSpread(bare)}`;
  return [{ measure: '`tidemark ctl --help`', result, target: '≤ 4×', met: ratio <= 4 }];
}
