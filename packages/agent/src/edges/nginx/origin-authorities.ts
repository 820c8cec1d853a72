import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Program } from '@tidemark/embedded';
import { canEnter } from '../server-user.ts';
import { quoted } from './syntax.ts';

const SYSTEM_FOLDER = '/etc/ssl/certs';
/** As `openssl rehash` names them. */
const HASHED_NAME = /^[0-9a-f]{8}\.\d+$/;
const CERTIFICATE = /-----BEGIN CERTIFICATE-----[^-]+/g;
/** These lack `proxy_ssl_conf_command`. */
const OLD_NGINX = /nginx\/1\.1?\d\./;

/** nginx insists on a file too, so it gets a copy of one certificate of the folder. */
export const AUTHORITY_COPY = 'origin_authority';

/**
 * What `https` origins are verified with. nginx loads a whole file for each location, at some 20 ms,
 * while it reads from a folder only what a handshake needs.
 */
export type OriginAuthorities = { file: string } | { folder: string; oneOfThem: string };

function hashedFilesIn(folder: string): string[] {
  const names = readdirSync(folder).filter((name) => HASHED_NAME.test(name));
  return names
    .sort()
    .map((name) => join(folder, name))
    .filter((path) => existsSync(path));
}

function isPublic(path: string): boolean {
  return (statSync(path).mode & 0o004) !== 0;
}

function certificatesIn(files: string[]): Set<string> {
  const texts = files.flatMap((file) => readFileSync(file, 'utf8').match(CERTIFICATE) ?? []);
  return new Set(texts.map((text) => text.replace(/\s/g, '')));
}

function inFolder(folder: string): OriginAuthorities {
  const [first] = hashedFilesIn(folder);
  if (first) return { folder, oneOfThem: readFileSync(first, 'utf8') };
  throw new Error(
    `nginx.origin_ca_file: ${folder} has no certificate that \`openssl rehash\` named`,
  );
}

/** The system's bundle decides what is trusted. Its folder stands in only where that is the same. */
export function systemAuthorities(
  nginx: Program,
  folder = SYSTEM_FOLDER,
): OriginAuthorities | null {
  const file = join(folder, 'ca-certificates.crt');
  if (!existsSync(file)) return null;
  const files = hashedFilesIn(folder);
  const isSame =
    files.length > 0 &&
    files.every(isPublic) &&
    isDeepStrictEqual(certificatesIn(files), certificatesIn([file]));
  if (!isSame) return { file };
  const version = spawnSync(nginx.path, ['-v'], { env: nginx.env, encoding: 'utf8' }).stderr;
  return OLD_NGINX.test(version) ? { file } : inFolder(folder);
}

export function givenAuthorities(path: string): OriginAuthorities {
  return statSync(path, { throwIfNoEntry: false })?.isDirectory() ? inFolder(path) : { file: path };
}

/** Only nginx's workers read a folder, so its test passes even if every handshake would fail. */
export async function requireReadable(
  authorities: OriginAuthorities | null,
  user: string | null,
): Promise<void> {
  if (!authorities || !('folder' in authorities) || user === null) return;
  const { folder } = authorities;
  if ((await canEnter(folder, user)) && hashedFilesIn(folder).every(isPublic)) return;
  throw new Error(`nginx.origin_ca_file: let everyone read ${folder} and its certificates`);
}

export function originTlsLines(
  authorities: OriginAuthorities,
  pathOf: (file: string) => string,
): string[] {
  const trusted =
    'file' in authorities
      ? [`proxy_ssl_trusted_certificate ${quoted(authorities.file)};`]
      : [
          `proxy_ssl_trusted_certificate ${quoted(pathOf(AUTHORITY_COPY))};`,
          `proxy_ssl_conf_command VerifyCAPath ${quoted(authorities.folder)};`,
        ];
  return [
    'proxy_ssl_verify on;',
    'proxy_ssl_verify_depth 4;',
    ...trusted,
    'proxy_ssl_server_name on;',
    'proxy_ssl_name $tidemark_origin_name;',
    'proxy_ssl_protocols TLSv1.2 TLSv1.3;',
  ];
}
