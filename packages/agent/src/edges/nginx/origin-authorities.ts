import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { quoted } from './syntax.ts';

const SYSTEM_FOLDER = '/etc/ssl/certs';
const SYSTEM_FILE = `${SYSTEM_FOLDER}/ca-certificates.crt`;
/** As `openssl rehash` names them. */
const HASHED_NAME = /^[0-9a-f]{8}\.0$/;

/** nginx insists on a file too, so it gets a copy of one certificate of the folder. */
export const AUTHORITY_COPY = 'origin_authority';

/**
 * What `https` origins are verified with. nginx loads a whole file for each location, at some 20 ms,
 * while it reads from a folder only what a handshake needs.
 */
export type OriginAuthorities = { file: string } | { folder: string; oneOfThem: string };

function inFolder(folder: string): OriginAuthorities | null {
  const paths = readdirSync(folder)
    .filter((name) => HASHED_NAME.test(name))
    .map((name) => join(folder, name));
  const first = paths.sort().find((path) => existsSync(path));
  return first ? { folder, oneOfThem: readFileSync(first, 'utf8') } : null;
}

export function findOriginAuthorities(given: string | undefined): OriginAuthorities | null {
  if (given === undefined)
    return existsSync(SYSTEM_FILE) ? (inFolder(SYSTEM_FOLDER) ?? { file: SYSTEM_FILE }) : null;
  if (!statSync(given, { throwIfNoEntry: false })?.isDirectory()) return { file: given };
  const found = inFolder(given);
  if (found) return found;
  throw new Error(
    `nginx.origin_ca_file: ${given} has no certificate that \`openssl rehash\` named`,
  );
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
