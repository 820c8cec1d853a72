import { readFile } from 'node:fs/promises';
import { expect, test } from 'vitest';
import { site, startOrigin } from '../real-edge.ts';
import { OTHER_ATTACKS, TEXTBOOK } from './attacks.ts';
import { EVERYDAY, WELL_FORMED } from './everyday.ts';
import { HELD_OUT } from './held-out.ts';
import { type Sample, send } from './requests.ts';
import { LEVELS, wafEdge } from './scene.ts';

test('ordinary requests pass, attacks do not, and the published rates are the real ones', async () => {
  const [{ edge, gateway }, origin] = [await wafEdge(), await startOrigin()];
  await gateway.confirmed(LEVELS.map((level) => site(`${level}.example`, origin, level)));

  /** The names of the refused samples, for each level. */
  function refused(samples: Sample[]) {
    const atLevel = async (level: string) => {
      const names: string[] = [];
      for (const sample of samples) {
        const status = await send(edge.httpPort, `${level}.example`, sample);
        expect([200, 400, 403], sample.name).toContain(status);
        if (status !== 200) names.push(sample.name);
      }
      return names;
    };
    return Promise.all(LEVELS.map(atLevel));
  }

  const sets = {
    'Everyday requests': EVERYDAY,
    'Held-out text': HELD_OUT,
    'Textbook attacks': TEXTBOOK,
    'Other attacks': OTHER_ATTACKS,
  };
  const results = [];
  for (const samples of Object.values(sets)) results.push(await refused(samples));
  const [everyday, , textbook, others] = results;

  const wellFormed = new Set(WELL_FORMED.map(({ name }) => name));
  const [low, medium, high] = everyday;
  expect([low, medium, high.filter((name) => wellFormed.has(name))]).toEqual([[], [], []]);
  expect(textbook).toEqual(LEVELS.map(() => TEXTBOOK.map(({ name }) => name)));
  for (const level of [1, 2]) {
    expect(others[level]).toEqual(expect.arrayContaining(others[level - 1]));
    expect(others[level].length).toBeGreaterThan(others[level - 1].length);
  }

  const page = await readFile(new URL('../../../docs/zones/waf.md', import.meta.url), 'utf8');
  for (const [place, [name, samples]] of Object.entries(sets).entries()) {
    const rates = results[place].map(
      ({ length }) => `${length} (${Math.round((100 * length) / samples.length)}%)`,
    );
    expect
      .soft(page.replace(/ +/g, ' '))
      .toContain(`| ${name} | ${samples.length} | ${rates.join(' | ')} |`);
  }
});
