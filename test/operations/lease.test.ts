import { createLogger, Loops } from '@tidemark/runtime';
import { expect, onTestFinished, test } from 'vitest';
import { Database } from '../../services/config/src/database/database.ts';
import { HAS_LEASE, Lease, type Term } from '../../services/config/src/database/lease.ts';
import { migrate } from '../../services/config/src/database/migrate.ts';
import { eventually } from '../support/processes.ts';
import { startTestServers } from '../support/servers.ts';

test('one replica does the background work, and one that stalls loses the right to write', async () => {
  const servers = await startTestServers();
  onTestFinished(() => servers.stop());
  const logger = createLogger('silent');
  const database = new Database(servers.databaseUrl, { size: 4, queryTimeoutMs: 30_000 }, logger);
  onTestFinished(() => database.close());
  await migrate(database);

  function startReplica() {
    const loops = new Loops(logger);
    onTestFinished(() => loops.stop());
    const replica = { isCutOff: false, asked: 0, term: undefined as Term, loops, lease: null };
    function rows(sql, values) {
      replica.asked += 1;
      return replica.isCutOff ? Promise.reject(new Error('cut off')) : database.rows(sql, values);
    }
    replica.lease = new Lease({ rows }, loops);
    replica.lease.start();
    replica.lease.run({ task: 'work', everyMs: 10 }, async (term) => {
      replica.term = term;
    });
    return replica;
  }
  const mayWrite = async ({ holder }: Term) =>
    (await database.rows(`SELECT WHERE ${HAS_LEASE}`, [holder])).length === 1;

  const first = startReplica();
  await eventually(() => expect(first.term).toBeDefined());
  const second = startReplica();
  await eventually(() => expect(second.asked).toBeGreaterThan(1));
  expect(second.term).toBeUndefined();

  const lostTerm = first.term;
  first.isCutOff = true;
  await eventually(() => expect(second.term).toBeDefined());
  expect([await mayWrite(lostTerm), await mayWrite(second.term)]).toEqual([false, true]);
  first.isCutOff = false;
  await eventually(() => expect(lostTerm.signal.aborted).toBe(true));

  await second.loops.stop();
  await second.lease.resign();
  await eventually(() => expect(first.term.holder).not.toBe(lostTerm.holder));
  expect([await mayWrite(lostTerm), await mayWrite(first.term)]).toEqual([false, true]);
});
