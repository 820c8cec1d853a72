import { createLogger } from '@tidemark/runtime';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { Database } from '../../services/config/src/database/database.ts';
import { startTestServers, type TestServers } from '../support/servers.ts';

let servers: TestServers;
let database: Database;

beforeAll(async () => {
  servers = await startTestServers();
  const pool = { size: 1, queryTimeoutMs: 30_000 };
  database = new Database(servers.databaseUrl, pool, createLogger('silent'));
  await database.rows('CREATE TABLE numbers (value integer PRIMARY KEY)');
});
afterAll(async () => {
  await database?.close();
  await servers?.stop();
});

const INSERT = 'INSERT INTO numbers VALUES ($1)';

test('a statement that was sent unawaited fails the commit with its own error', async () => {
  const failing = database.transaction(async ({ send }) => {
    for (const value of [1, 1, 2]) send(INSERT, [value]);
  });
  await expect(failing).rejects.toMatchObject({ code: '23505' });
  expect(await database.rows('SELECT * FROM numbers')).toEqual([]);
});

test('what was sent before the work failed is undone, and the connection is used again', async () => {
  const failing = database.transaction(async ({ send }) => {
    send(INSERT, [3]);
    throw new Error('refused');
  });
  await expect(failing).rejects.toThrow('refused');
  await database.transaction(async ({ send }) => send(INSERT, [4]));
  expect(await database.rows('DELETE FROM numbers RETURNING *')).toEqual([{ value: 4 }]);
});
