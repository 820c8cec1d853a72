import { launchBrowser, openDashboard } from '../../support/browser.ts';
import { startScene } from '../survey/scene.ts';
import { apiTasks, cliTasks, dashboardTasks, protocolTasks, type Task } from '../survey/tasks.ts';
import { type Finding, formatMs, formatRatio, Scope, spreadOf, timeMs } from '../tools.ts';

const SCALE = 10;
const MOST_GROWTH = { one: 2, all: SCALE };
const SAMPLES = { fewest: 3, most: 15 };
const ENOUGH_MS = 1500;

async function medianMs(run: Task[2]): Promise<number> {
  await run();
  const samples: number[] = [];
  const enoughAtMs = performance.now() + ENOUGH_MS;
  while (samples.length < (performance.now() < enoughAtMs ? SAMPLES.most : SAMPLES.fewest))
    samples.push(await timeMs(run));
  return spreadOf(samples).median;
}

function timeTasks(scale: number) {
  return Scope.run(async (scope) => {
    const scene = await startScene(scope, scale);
    const results: { measure: string; work: Task[0]; ms: number }[] = [];
    async function time(through: string, tasks: Task[]): Promise<void> {
      for (const [work, name, run] of tasks) {
        const measure = `${through}${name}`;
        const ms = await medianMs(run).catch((error) => {
          throw new Error(`${measure}, at ${scale}×: ${error.message}`);
        });
        results.push({ measure, work, ms });
      }
    }
    await time('API: ', apiTasks(scene));
    await time('CLI: ', cliTasks(scene));
    await time('', protocolTasks(scene));

    const browser = await launchBrowser();
    scope.defer(() => browser.close());
    const { url, operatorToken: token } = scene.stack;
    const { page } = await openDashboard(browser, { url, token });
    await time('Dashboard: ', dashboardTasks(scene, page));
    return results;
  });
}

/** Every interface at a usual size, and with ten times as much of everything. */
export async function measureSurvey(): Promise<Finding[]> {
  const [usual, large] = [await timeTasks(1), await timeTasks(SCALE)];
  return usual.map(({ measure, work, ms }, place) => {
    const growth = large[place].ms / ms;
    return {
      measure,
      result: `${formatRatio(growth)}: ${formatMs(large[place].ms)} against ${formatMs(ms)}`,
      target: `≤ ${MOST_GROWTH[work]}×`,
      met: growth <= MOST_GROWTH[work],
    };
  });
}
