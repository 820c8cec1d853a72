import { sha256 } from './system/files.ts';

const LABEL = '[a-z0-9_][a-z0-9_-]{0,62}';
const PLAIN_NAME = new RegExp(`^${LABEL}(\\.${LABEL})+$`);
const LONGEST_NAME = 253;
const LONGEST_FILE_NAME = 255;

/** Such a name means nothing special in a path, a command's arguments or a server's settings. */
export function isPlainName(name: string): boolean {
  return name.length <= LONGEST_NAME && PLAIN_NAME.test(name);
}

/** The zone's name, or a hash in its place when the name is unsafe or too long for a file. */
export function zoneFileName(name: string, extension: string): string {
  if (!isPlainName(name)) return `~${sha256(name)}${extension}`;
  if (name.length + extension.length <= LONGEST_FILE_NAME) return name + extension;
  return `${name.slice(0, 200)}~${sha256(name).slice(0, 32)}${extension}`;
}
