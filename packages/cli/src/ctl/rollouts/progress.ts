import { gatesOf } from '@tidemark/client';
import { printable, type Rollout, type RolloutWave } from '@tidemark/contracts';
import { formatDuration, progressBar } from '../terminal/format.ts';
import type { Output } from '../terminal/output.ts';
import { describeState, formatGates, nameNodes } from './describe.ts';

/** Returns a function that says what is new in each answer about a rollout. */
export function rolloutProgress(output: Output): (rollout: Rollout) => void {
  const { colors } = output;
  const printed = new Set<string>();
  let wasPaused = false;

  function printOnce(key: string, line: string): void {
    if (!printed.has(key)) output.print(line);
    printed.add(key);
  }

  function printWave(rollout: Rollout, wave: RolloutWave, number: number): void {
    const title = `Wave ${number} of ${rollout.waves.length}`;
    const { nodes, node_count: total, confirmed, confirmed_in_ms: tookMs, gates } = wave;
    if (total === 0 && number < rollout.wave) {
      printOnce(title, colors.dim(`${title}: skipped, since it adds no node`));
    }
    if (gates && (confirmed === total || gates.applied.result === 'passed')) {
      const who = confirmed === total ? nameNodes(nodes, total) : `${confirmed} of ${total}`;
      const took = tookMs === null ? '' : ` in ${formatDuration(tookMs)}`;
      printOnce(title, printable(`${title}: ${who} confirmed${took}`));
    }

    const isOver = number < rollout.wave || rollout.state === 'completed';
    for (const { name, result, detail } of gatesOf(wave)) {
      const key = `${name} ${number} ${result === 'failed'}`;
      if (result === 'failed') {
        printOnce(key, `${colors.red('✗')} ${printable(detail)}`);
      } else if (isOver && name !== 'applied' && result !== 'pending') {
        const mark =
          result === 'passed' ? colors.green('✓') : colors.dim(`- ${name} gate skipped:`);
        printOnce(key, `${mark} ${printable(detail)}`);
      }
    }
  }

  return (rollout) => {
    for (const [place, wave] of rollout.waves.entries()) printWave(rollout, wave, place + 1);

    const state = printable(describeState(rollout));
    const isPaused = rollout.state === 'paused';
    if (isPaused) printOnce(`pause ${rollout.wave} ${rollout.why}`, colors.yellow(state));
    else if (wasPaused && rollout.state === 'running') output.print('Resumed.');
    wasPaused = isPaused;

    const wave = rollout.waves[rollout.wave - 1];
    if (rollout.state === 'aborted') {
      output.live([state]);
    } else if (wave) {
      const bar = progressBar(colors, wave.confirmed, wave.node_count);
      const heading = `${bar}  ${colors.dim(isPaused ? 'Paused.' : state)}`;
      output.live([heading, ...formatGates(colors, wave)]);
    }
  };
}
