import { idOf } from '@tidemark/embedded';
import type { NginxSettings } from '../../settings/servers.ts';
import { unprivilegedUser } from '../server-user.ts';
import { block, quoted } from './syntax.ts';

export const SITES_FILE = 'tidemark.conf';
/** Not named .conf, which a system's nginx would include in its `http` block. */
export const INCLUDE_COPY = 'include_file';
export const HTTP_INCLUDE_COPY = 'http_include_file';
export const MAIN_FILE = 'nginx.conf';
/** Relative paths only: workers that dropped their privileges may not be able to walk the full one. */
export const NGINX_ARGS = ['-p', './', '-c', MAIN_FILE, '-e', 'stderr'];

/** nginx's `combined` format, and then the host, the request id and the seconds taken. */
export const ACCESS_LOG_FORMAT =
  `log_format tidemark_access '$remote_addr - $remote_user [$time_local] "$request" $status $body_bytes_sent ` +
  `"$http_referer" "$http_user_agent" $host $request_id $request_time';`;

export function accessLogLines({ access_log }: NginxSettings): string[] {
  return access_log
    ? [`access_log ${quoted(access_log)} tidemark_access buffer=64k flush=1s;`]
    : [];
}

/** Each visitor's connection can need another to the origin. */
const CONNECTIONS_PER_WORKER = 24_000;

/** What both supervised servers' main files have, around their own lines. */
export async function mainConfig(
  configuredUser: string,
  { main, events, http }: Record<'main' | 'events' | 'http', string[]>,
): Promise<string> {
  const user = unprivilegedUser(configuredUser);
  const temporaryPaths = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map(
    (kind) => `${kind}_temp_path ${kind}_temp;`,
  );
  return [
    '# Written by the Tidemark agent. Edits are overwritten.',
    ...main,
    ...(user === null ? [] : [`user ${user} ${await idOf(user, '-gn')};`]),
    'daemon off;',
    'pid nginx.pid;',
    'error_log stderr;',
    'pcre_jit on;',
    block('events', events),
    block('http', ['access_log off;', 'server_tokens off;', ...temporaryPaths, ...http]),
    '',
  ].join('\n');
}

export function renderMainConfig(settings: NginxSettings): Promise<string> {
  return mainConfig(settings.user, {
    main: [
      `worker_processes ${settings.workers};`,
      `worker_shutdown_timeout ${settings.old_connection_timeout}ms;`,
    ],
    events: [`worker_connections ${CONNECTIONS_PER_WORKER};`],
    http: ['client_max_body_size 16m;', 'client_header_timeout 10s;', `include ${SITES_FILE};`],
  });
}
