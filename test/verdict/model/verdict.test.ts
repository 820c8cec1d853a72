import { decide, statusRowsOf } from '@tidemark/core';
import { expect, test } from 'vitest';
import { Simulation, TIMING } from './simulation.ts';

test('leaving offline nodes out of a withdrawal still takes one node that confirmed it', () => {
  const fleet = new Simulation();
  function sync(nodeId: string) {
    fleet.report(nodeId, null);
    fleet.report(nodeId, fleet.answer(nodeId, null, 10).cursor);
  }
  function verdict(ignoreOffline: boolean) {
    const [evidence, zone] = [fleet.evidence(), fleet.zone('a.test')];
    const rows = statusRowsOf(evidence, zone);
    return decide({ evidence, zone, rows, question: { version: 2, ignoreOffline } }).propagated;
  }

  fleet.changeZone('a.test', ['default']);
  for (const nodeId of ['n1', 'n2']) {
    fleet.changeNode(nodeId, 'default');
    sync(nodeId);
  }
  fleet.changeZone('a.test', [], true);
  fleet.nowMs += TIMING.offlineAfterMs + 1;
  expect([verdict(false), verdict(true)]).toEqual([false, false]);
  sync('n1');
  expect([verdict(false), verdict(true)]).toEqual([false, true]);
});
