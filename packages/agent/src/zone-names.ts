import { sha256 } from './system/files.ts';

const LABEL = '[a-z0-9_][a-z0-9_-]{0,62}';
const PLAIN_NAME = new RegExp(`^${LABEL}(\\.${LABEL})+$`);
const LONGEST_NAME = 253;
const LONGEST_FILE_NAME = 255;

/** Such a name means nothing special in a path, a command's arguments or a server's settings. */
export function isPlainName(name: string): boolean {
  return name.length <= LONGEST_NAME && PLAIN_NAME.test(name);
}

/** The one other kind of name is a classless reverse zone's, such as 0/25.2.0.192.in-addr.arpa. */
export function isZoneName(name: string): boolean {
  return isPlainName(name.replace(/(?<=\d)\/(?=\d.*\.in-addr\.arpa$)/g, '-'));
}

/** The zone's name, or a hash in its place when the name is unsafe or too long for a file. */
export function stateFileName(name: string, extension: string): string {
  return isPlainName(name) ? zoneFileName(name, extension) : `~${sha256(name)}${extension}`;
}

/** The same for a server's folder, where a classless zone is readable too. */
export function zoneFileName(zoneName: string, extension: string): string {
  if (!isZoneName(zoneName)) return `~${sha256(zoneName)}${extension}`;
  const name = zoneName.replaceAll('/', '%2F');
  if (name.length + extension.length <= LONGEST_FILE_NAME) return name + extension;
  return `${name.slice(0, 200)}~${sha256(name).slice(0, 32)}${extension}`;
}
