import { execFile, spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { temporaryFolder } from '../../agent/folder-node.ts';
import { INJECTION, site, startOrigin } from '../real-edge.ts';
import { LEVELS, wafEdge } from './scene.ts';

const BINARY_TYPES = [
  'image/png',
  'IMAGE/PNG; charset=utf-8',
  'audio/webm;codecs=opus',
  'video/mp4; codecs="avc1.42E01E, mp4a.40.2"',
  'application/octet-stream',
  'application/pdf',
  'application/x-protobuf;proto=example.v2.Request',
  'application/x-git-upload-pack-request',
];

test('a binary type leaves out the body, and nothing else', async () => {
  const [{ edge, gateway, eventsOf }, origin] = [await wafEdge(), await startOrigin()];
  await gateway.confirmed(LEVELS.map((level) => site(`${level}.example`, origin, level)));
  const bytes = 'GET / HTTP/1.1\r\njava.lang.Runtime <script>';

  const refusals = [];
  for (const level of LEVELS) {
    for (const type of BINARY_TYPES) {
      const ask = (path: string, body?: string, headers = {}) =>
        edge.fetch(`${level}.example`, path, body, { 'content-type': type, ...headers });
      const answers = [
        await ask(INJECTION),
        await ask(INJECTION, bytes),
        await ask('/.env'),
        await ask('/', bytes, { cookie: 'id=1%27%20OR%201=1--' }),
        await ask('/', bytes),
        await ask('/', bytes, { 'content-encoding': 'gzip' }),
      ];
      const statuses = answers.map(({ status }) => status);
      expect(statuses, `${type} at ${level}`).toEqual([403, 403, 403, 403, 200, 200]);
      refusals.push(answers[0]);
    }
  }
  expect(await eventsOf(refusals[0].requestId)).toMatchObject([{ rule: 942100, field: 'ARGS:id' }]);
});

/** Serves the repositories in a folder through git's own CGI program. */
async function startGitServer(root: string) {
  const encodings = new Set<string>();
  const server = createServer(async (request, response) => {
    const { pathname, search } = new URL(request.url, 'http://git.example');
    const { headers } = request;
    encodings.add(headers['content-encoding']);
    const env = {
      PATH: process.env.PATH,
      GIT_PROJECT_ROOT: root,
      GIT_HTTP_EXPORT_ALL: '1',
      GIT_PROTOCOL: `${headers['git-protocol'] ?? ''}`,
      REMOTE_USER: 'ana',
      REQUEST_METHOD: request.method,
      PATH_INFO: pathname,
      QUERY_STRING: search.slice(1),
      CONTENT_TYPE: headers['content-type'],
      HTTP_CONTENT_ENCODING: headers['content-encoding'],
    };
    const backend = spawn('git', ['http-backend'], { env });
    request.pipe(backend.stdin).on('error', () => {});
    const output = await buffer(backend.stdout);
    const headEnd = output.indexOf('\r\n\r\n');
    const head = output.subarray(0, headEnd).toString().split('\r\n');
    response.writeHead(200, Object.fromEntries(head.map((line) => line.split(': '))));
    response.end(output.subarray(headEnd + 4));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, encodings };
}

test('git pushes and clones through the default level', async () => {
  const root = temporaryFolder();
  const [{ edge, gateway }, origin] = [await wafEdge(), await startGitServer(root)];
  await gateway.confirmed([site('git.example', origin.url, 'medium')]);
  const config = [
    'http.extraHeader=Host: git.example',
    'user.name=Ana',
    'user.email=a@git.example',
  ];
  const git = (...args: string[]) =>
    promisify(execFile)('git', [...config.flatMap((setting) => ['-c', setting]), ...args], {
      cwd: root,
      env: { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: '1' },
    });
  const remote = `http://127.0.0.1:${edge.httpPort}/site.git`;
  await git('init', '--bare', '--initial-branch=main', 'site.git');
  await git('init', '--initial-branch=main', 'work');

  // Git sends a pack of this size in chunks, and compresses a request for this many branches.
  const photo = randomBytes(1_500_000);
  writeFileSync(join(root, 'work', 'photo'), photo);
  await git('-C', 'work', 'add', '.');
  for (let count = 0; count < 25; count++) {
    await git('-C', 'work', 'commit', '--allow-empty', '--message', `Step ${count}`);
    await git('-C', 'work', 'branch', `step-${count}`);
  }
  await git('-C', 'work', 'push', '--all', remote);
  await git('clone', remote, 'copy');

  expect(readFileSync(join(root, 'copy', 'photo')).equals(photo)).toBe(true);
  expect(origin.encodings).toContain('gzip');
});
