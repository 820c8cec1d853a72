// One system and its load generator, in a process of their own. It times a change when asked to.

import { once } from 'node:events';
import { Scope, timeMs } from '../tools.ts';
import { startConsul } from './consul.ts';
import { startEtcd } from './etcd.ts';
import { startEtcdJson } from './etcd-json.ts';
import { startFloor } from './floor.ts';
import { startTidemarkFleet } from './tidemark.ts';

const STARTERS = {
  Tidemark: startTidemarkFleet,
  floor: startFloor,
  Consul: startConsul,
  etcd: startEtcd,
  'etcd-json': startEtcdJson,
};
export type SystemName = keyof typeof STARTERS;

const [name, nodes] = process.argv.slice(2);
const dismissed = once(process, 'disconnect');
await Scope.run(async (scope) => {
  const changeAndWait = await STARTERS[name as SystemName](scope, Number(nodes));
  process.on('message', () => scope.watch(timeMs(changeAndWait).then((ms) => process.send(ms))));
  process.send('ready');
  await dismissed;
});
process.exit();
