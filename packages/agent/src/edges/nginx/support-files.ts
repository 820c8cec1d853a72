import { readlink, rm, symlink } from 'node:fs/promises';
import { join } from 'node:path';
import type { NginxSettings } from '../../settings/servers.ts';
import { idOf, unprivilegedUser } from '../server-user.ts';
import { quoted } from './syntax.ts';

export const SITES_FILE = 'tidemark.conf';
export const WAF_FILE = 'waf.rules';
/** Not named .conf, which a system's nginx would include in its `http` block. */
export const INCLUDE_COPY = 'include_file';
export const MAIN_FILE = 'nginx.conf';
/** Relative paths only: workers that dropped their privileges may not be able to walk the full one. */
export const NGINX_ARGS = ['-p', './', '-c', MAIN_FILE, '-e', 'stderr'];

/** Each visitor's connection can need another to the origin. */
const CONNECTIONS_PER_WORKER = 24_000;

/** ModSecurity cannot include a path with spaces in it, so it is given a link beside its own file. */
export async function linkRules(folder: string, target: string): Promise<void> {
  const link = join(folder, 'crs');
  if ((await readlink(link).catch(() => null)) === target) return;
  await rm(link, { force: true });
  await symlink(target, link);
}

export async function renderMainConfig(
  settings: NginxSettings,
  modulePath: string,
): Promise<string> {
  const user = unprivilegedUser(settings.user);
  const temporaryPaths = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map(
    (kind) => `  ${kind}_temp_path ${kind}_temp;`,
  );
  return `# Written by the Tidemark agent. Edits are overwritten.
load_module ${quoted(modulePath)};
${user === null ? '' : `user ${user} ${await idOf(user, '-gn')};\n`}daemon off;
pid nginx.pid;
error_log stderr;
pcre_jit on;
worker_processes ${settings.workers};
worker_shutdown_timeout ${settings.old_connection_timeout}ms;
events {
  worker_connections ${CONNECTIONS_PER_WORKER};
}
http {
  access_log off;
  server_tokens off;
  client_max_body_size 16m;
  # Also how long a connection that has sent nothing can keep an old configuration.
  client_header_timeout 10s;
${temporaryPaths.join('\n')}
  include ${SITES_FILE};
}
`;
}
