import { gatesOf } from '@tidemark/client';
import { printable, type Rollout, type RolloutWave } from '@tidemark/contracts';
import { formatDuration, progressBar } from '../terminal/format.ts';
import type { Output } from '../terminal/output.ts';
import { describeState, formatGates, nameNodes } from './describe.ts';

/** Says what is new in each answer about a rollout. */
export class RolloutProgress {
  readonly #output: Output;
  readonly #printed = new Set<string>();
  #wasPaused = false;

  constructor(output: Output) {
    this.#output = output;
  }

  update(rollout: Rollout): void {
    const output = this.#output;
    for (const [place, wave] of rollout.waves.entries()) this.#printWave(rollout, wave, place + 1);

    const isPaused = rollout.state === 'paused';
    if (isPaused)
      this.#printOnce(
        `pause ${rollout.wave} ${rollout.why}`,
        output.colors.yellow(printable(describeState(rollout))),
      );
    else if (this.#wasPaused && rollout.state === 'running') output.print('Resumed.');
    this.#wasPaused = isPaused;

    const wave = rollout.waves[rollout.wave - 1];
    if (rollout.state === 'aborted') {
      output.live([printable(describeState(rollout))]);
    } else if (wave) {
      const bar = progressBar(output.colors, wave.confirmed, wave.node_count);
      const state = isPaused ? 'Paused.' : describeState(rollout);
      output.live([`${bar}  ${output.colors.dim(state)}`, ...formatGates(output.colors, wave)]);
    }
  }

  #printWave(rollout: Rollout, wave: RolloutWave, number: number): void {
    const { colors } = this.#output;
    if (wave.node_count === 0 && number < rollout.wave) {
      const skipped = `Wave ${number} of ${rollout.waves.length}: skipped, since it adds no node`;
      this.#printOnce(`wave ${number}`, colors.dim(skipped));
    }
    if (!wave.gates) return;
    if (wave.confirmed === wave.node_count || wave.gates.applied.result === 'passed') {
      const nodes =
        wave.confirmed === wave.node_count
          ? nameNodes(wave.nodes, wave.node_count)
          : `${wave.confirmed} of ${wave.node_count}`;
      const took =
        wave.confirmed_in_ms === null ? '' : ` in ${formatDuration(wave.confirmed_in_ms)}`;
      this.#printOnce(
        `wave ${number}`,
        printable(`Wave ${number} of ${rollout.waves.length}: ${nodes} confirmed${took}`),
      );
    }

    const isOver = number < rollout.wave || rollout.state === 'completed';
    for (const { name, result, detail } of gatesOf(wave)) {
      const key = `${name} ${number} ${result === 'failed'}`;
      if (result === 'failed') {
        this.#printOnce(key, `${colors.red('✗')} ${printable(detail)}`);
      } else if (isOver && name !== 'applied' && result !== 'pending') {
        const mark =
          result === 'passed' ? colors.green('✓') : colors.dim(`- ${name} gate skipped:`);
        this.#printOnce(key, `${mark} ${printable(detail)}`);
      }
    }
  }

  #printOnce(key: string, line: string): void {
    if (!this.#printed.has(key)) this.#output.print(line);
    this.#printed.add(key);
  }
}
