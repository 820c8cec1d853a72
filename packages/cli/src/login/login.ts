import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdir, rm } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { dirname } from 'node:path';
import { createInterface } from 'node:readline';
import { ignoreStatus, TidemarkClient } from '@tidemark/client';
import { printable, SIGN_IN_PATH } from '@tidemark/contracts';
import { writePrivateFile } from '@tidemark/embedded';
import { usageError } from '../ctl/failure.ts';
import { CommandError } from '../exit.ts';
import { isExpired, loginPath, readSavedLogin, type SavedLogin } from './saved-login.ts';

const WAIT_MINUTES = 10;

function openBrowser(url: string): void {
  const opener = process.platform === 'darwin' ? 'open' : 'xdg-open';
  // Without one, the printed link will do.
  spawn(opener, [url], { stdio: 'ignore', detached: true })
    .on('error', () => {})
    .unref();
}

/** The provider's answer, from the browser on this machine, or pasted from one on another. */
async function awaitAnswer(start: (port: number) => Promise<string>): Promise<string> {
  const server = createServer().listen(0, '127.0.0.1');
  const lines = createInterface({ input: process.stdin });
  try {
    await once(server, 'listening');
    const state = await start((server.address() as AddressInfo).port);
    return await new Promise<string>((resolve, reject) => {
      function take(address = ''): boolean {
        const query = new URLSearchParams(address.trim().split('?')[1]);
        if (query.get('state') !== state) return false;
        resolve(query.toString());
        return true;
      }
      server.on('request', (request, response) => {
        const isTaken = take(request.url);
        response.writeHead(isTaken ? 200 : 404, {
          'content-type': 'text/plain',
          connection: 'close',
        });
        response.end(isTaken ? 'You can close this page, and go back to your terminal.' : '');
      });
      lines.on(
        'line',
        (line) => take(line) || console.error('That is not the address of this sign-in.'),
      );
      const giveUp = (): void =>
        reject(new CommandError(`Nobody signed in within ${WAIT_MINUTES} minutes.`));
      setTimeout(giveUp, WAIT_MINUTES * 60_000).unref();
    });
  } finally {
    lines.close();
    process.stdin.unref?.();
    server.close();
    setImmediate(() => server.closeAllConnections());
  }
}

async function endSignIn(login: SavedLogin): Promise<void> {
  if (!isExpired(login)) await new TidemarkClient(login).call('signOut').catch(ignoreStatus(401));
}

export async function logIn(
  given: string | undefined,
  flags: { org?: string; browser: boolean },
): Promise<void> {
  // A damaged file is replaced.
  const earlier = await readSavedLogin().catch(() => null);
  const address = given || process.env.TIDEMARK_URL || earlier?.url;
  if (!address)
    throw usageError('Name the control plane: tidemark login https://tidemark.example.net');
  const client = new TidemarkClient({ url: address, token: null });
  const redirect_uri = client.url + SIGN_IN_PATH;

  let verifier = '';
  const query = await awaitAnswer(async (loopback_port) => {
    const started = await client.call('startSignIn', { body: { redirect_uri, loopback_port } });
    const url = new URL(started.url);
    verifier = started.verifier;
    console.error(
      `Sign in at:\n\n  ${url}\n\nIf your browser is on another machine, paste here the address at which it ends up.`,
    );
    if (flags.browser && /^https?:$/.test(url.protocol)) openBrowser(url.href);
    return url.searchParams.get('state') ?? '';
  });
  const body = { callback_url: `${redirect_uri}?${query}`, verifier, org: flags.org };
  const { token, name, role, expires_at } = await client.call('finishSignIn', { body });

  await mkdir(dirname(loginPath()), { recursive: true, mode: 0o700 });
  await writePrivateFile(
    loginPath(),
    `${JSON.stringify({ url: client.url, token, expires_at })}\n`,
  );
  if (earlier?.url === client.url) await endSignIn(earlier);
  const { org } = await new TidemarkClient({ url: client.url, token }).call('whoami');
  console.log(
    printable(
      `Signed in as ${name}, with the role ${role} in ${org?.name ?? 'every organisation'}, until ${expires_at}.`,
    ),
  );
  if (process.env.TIDEMARK_TOKEN)
    console.error('Note: TIDEMARK_TOKEN is set, and is used instead.');
}

export async function logOut(): Promise<void> {
  const login = await readSavedLogin().catch(() => null);
  await rm(loginPath(), { force: true });
  if (!login) return console.log('You are not signed in.');
  await endSignIn(login);
  console.log(`Signed out of ${login.url}.`);
}
