// Stores what this release leaves on disk, and what it answers about it, for later ones to open.
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { hashSecret } from '@tidemark/runtime';
import manifest from '../../../package.json' with { type: 'json' };
import { ask, type ControlPlane, prepareControlPlane } from './control-plane.ts';
import { playScenario } from './scenario.ts';
import { dumpDatabase, dumpFolder, dumpRedis, restoreFolder } from './stores.ts';

const DAY_MS = 86_400_000;
const BACKDATE_MS = 3650 * DAY_MS;
const NOT_COMPARED = ['silent_seconds', 'expires_at', 'title', 'detail', 'message', 'caveats'];
const KEEP_FROM_EXPIRING = `-- A deleted zone's history and a join token would expire before the fixture does.
UPDATE public.zones SET updated_at = now() WHERE deleted;
UPDATE public.tokens SET expires_at = now() + interval '1 day' WHERE expires_at IS NOT NULL;
`;

/** The fixture is old from its first day, so a test that passes on it cannot expire. */
function backdate(text: string) {
  const isRecent = (timeMs: number) => Math.abs(timeMs - Date.now()) < DAY_MS;
  return text
    .replace(/\b\d{13}\b/g, (time) => (isRecent(+time) ? String(+time - BACKDATE_MS) : time))
    .replace(/\b\d{4}-\d\d-\d\d(?=[T ]\d\d:)/g, (day) =>
      new Date(Date.parse(day) - BACKDATE_MS).toISOString().slice(0, day.length),
    );
}

/** Leaves out what moves with time, and what is worded for people. */
function lasting(this: { pending_since?: string | null }, key: string, value: unknown) {
  const isGrowingLag = key.startsWith('lag_') && Boolean(this.pending_since);
  return isGrowingLag || NOT_COMPARED.includes(key) ? undefined : value;
}

async function record(plane: ControlPlane) {
  const { url, org, secrets, cursors, paths, keys } = await playScenario(plane);
  const questions = [
    ...paths.map((path) => ({ as: 'operator', path })),
    ...['operator', 'write', 'read', 'deleted'].map((as) => ({ as, path: '/v1/whoami' })),
  ];
  const answers = [];
  for (const { as, path } of questions) {
    answers.push({ as, path, answer: await ask(url, secrets[as], path) });
  }

  let database = await dumpDatabase(plane.servers.databaseUrl);
  const tokens: Record<string, string> = {};
  for (const [name, secret] of Object.entries(secrets)) {
    tokens[name] = `test-value-not-a-secret-${name}`;
    database = database.replaceAll(hashSecret(secret), hashSecret(tokens[name]));
  }
  return {
    'database.sql': backdate(database) + KEEP_FROM_EXPIRING,
    'redis.json': backdate(JSON.stringify(await dumpRedis(plane.servers.redisUrl))),
    'agent.json': JSON.stringify(await dumpFolder(plane.agentDir)),
    'expected.json': backdate(JSON.stringify({ org, tokens, cursors, keys, answers }, lasting)),
  };
}

const folder = fileURLToPath(new URL(`../releases/${manifest.version}`, import.meta.url));
if (existsSync(folder)) {
  console.error(`${manifest.version} has its fixture. Raise the version in package.json first.`);
  process.exit(1);
}
const plane = await prepareControlPlane();
await restoreFolder(folder, await record(plane).finally(plane.stop));
execFileSync('npx', ['--no-install', 'biome', 'format', '--write', folder]);
console.log(`Wrote ${folder}`);
