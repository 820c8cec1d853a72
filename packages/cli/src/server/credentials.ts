import { randomBytes } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { ignoreStatus, TidemarkClient } from '@tidemark/client';
import { createOperatorToken } from '@tidemark/config';
import { readIfPresent, writePrivateFile } from '@tidemark/embedded';
import type { Logger, Settings } from '@tidemark/runtime';
import type { LocalConnection } from '../local-connection.ts';

const LOCAL_ORG = 'default';

type Credentials = Pick<LocalConnection, 'operator_token' | 'org' | 'token'>;

export function writePrivateJson(path: string, value: object): Promise<void> {
  return writePrivateFile(path, `${JSON.stringify(value, null, 2)}\n`);
}

/** What certificates' keys are encrypted under. It is made at the first start. */
export async function obtainSecretKey(dataDir: string): Promise<string> {
  const path = join(dataDir, 'secret-key');
  const saved = (await readIfPresent(path))?.trim();
  if (saved) return saved;
  const secret = randomBytes(32).toString('base64url');
  await writePrivateFile(path, `${secret}\n`);
  return secret;
}

async function stillWorks(url: string, token: string | undefined): Promise<string | null> {
  if (typeof token !== 'string') return null;
  const identity = await new TidemarkClient({ url, token }).call('whoami').catch(ignoreStatus(401));
  return identity && token;
}

async function createWriteToken(operator: TidemarkClient): Promise<string> {
  await operator.call('createOrg', { body: { name: LOCAL_ORG } }).catch(ignoreStatus(409));
  const body = { name: 'local', role: 'write' } as const;
  return (await operator.call('createOrgToken', { params: { org: LOCAL_ORG }, body })).token;
}

/** The tokens of the last run on this data, with new ones for any that no longer work. */
export async function obtainCredentials(
  dataDir: string,
  url: string,
  settings: Settings,
  logger: Logger,
): Promise<Credentials> {
  const path = join(dataDir, 'credentials.json');
  const saved: Partial<Credentials> | null = await readFile(path, 'utf8')
    .then(JSON.parse)
    .catch(() => null);

  const operator_token =
    (await stillWorks(url, saved?.operator_token)) ??
    (await createOperatorToken(settings, 'operator', logger));
  const token =
    (await stillWorks(url, saved?.token)) ??
    (await createWriteToken(new TidemarkClient({ url, token: operator_token })));

  const credentials = { operator_token, org: LOCAL_ORG, token };
  await writePrivateJson(path, credentials);
  return credentials;
}
