import assert from 'node:assert/strict';
import { zoneName } from '../seed.ts';
import { startTidemark } from '../systems/tidemark.ts';
import { type Finding, formatSpread, Scope, spreadOf, timeMs } from '../tools.ts';

const ZONES = 100_000;
const NODES = 1000;
const BEHIND = 10;
const PAGE = 100;
const SAMPLES = 20;

export function measureStuckZones(): Promise<Finding[]> {
  return Scope.run(async (scope) => {
    const { stack, change } = await startTidemark(scope, { nodes: NODES, zones: ZONES });
    const { operator } = stack;

    async function time(situation: string, expected: number): Promise<Finding> {
      const [lists, overviews] = [[], []];
      for (let sample = 0; sample < SAMPLES; sample++) {
        const list = async () => {
          const query = { stuck: true, limit: PAGE };
          assert.equal((await operator.call('listAllZones', { query })).items.length, expected);
        };
        lists.push(await timeMs(list));
        overviews.push(await timeMs(() => operator.call('getAttention', {})));
      }
      const [list, overview] = [lists, overviews].map((all) => formatSpread(spreadOf(all)));
      return {
        measure: `Stuck zones among 100,000 on 1,000 nodes: ${situation}`,
        result: `a page of the list ${list}; the overview ${overview}`,
      };
    }

    const none = await time('none', 0);
    // No fleet is polling, so nothing confirms these.
    for (let place = 0; place < BEHIND; place++) await change(zoneName((place * ZONES) / BEHIND));
    const few = await time(`${BEHIND} are behind`, BEHIND);
    await operator.call('createNode', { body: { name: 'never-started' } });
    return [none, few, await time('all are behind', PAGE)];
  });
}
