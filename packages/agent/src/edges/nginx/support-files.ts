import { readlink, rm, symlink } from 'node:fs/promises';
import { join } from 'node:path';
import type { NginxSettings } from '../../settings/servers.ts';
import { idOf, unprivilegedUser } from '../server-user.ts';
import { quoted } from './render.ts';

export const SITES_FILE = 'tidemark.conf';
export const WAF_FILE = 'waf.rules';
export const MAIN_FILE = 'nginx.conf';
/** Relative paths only: workers that dropped their privileges may not be able to walk the full one. */
export const NGINX_ARGS = ['-p', './', '-c', MAIN_FILE, '-e', 'stderr'];

const PARANOIA_LEVELS = { low: 1, medium: 2, high: 3 };

/** ModSecurity cannot include a path with spaces in it, so it is given links beside its own file. */
export async function linkRules(
  folder: string,
  links: Record<string, string | undefined>,
): Promise<void> {
  for (const [name, target] of Object.entries(links)) {
    const link = join(folder, name);
    if (target === undefined || (await readlink(link).catch(() => null)) === target) continue;
    await rm(link, { force: true });
    await symlink(target, link);
  }
}

export function renderWafRules(settings: NginxSettings): string {
  // The Core Rule Set calls it `paranoia_level` in version 3 and `blocking_paranoia_level` in 4.
  const levels = Object.entries(PARANOIA_LEVELS).map(
    ([level, paranoia]) =>
      `SecRule UNIQUE_ID "@beginsWith ${level}-" "id:9901${paranoia},phase:1,pass,nolog,` +
      `setvar:tx.paranoia_level=${paranoia},setvar:tx.blocking_paranoia_level=${paranoia}"`,
  );
  return `# Written by the Tidemark agent. Edits are overwritten.
SecRuleEngine On
SecRequestBodyAccess On
SecRequestBodyLimit 16777216
SecRequestBodyNoFilesLimit 1048576
SecRequestBodyLimitAction Reject
SecResponseBodyAccess Off
SecAuditEngine Off
SecDefaultAction "phase:1,log,noauditlog,pass"
SecDefaultAction "phase:2,log,noauditlog,pass"
SecAction "id:99001,phase:1,pass,nolog,setvar:tx.crs_setup_version=334,setvar:'tx.allowed_methods=GET HEAD POST OPTIONS PUT PATCH DELETE'"
SecRule REQUEST_HEADERS:Content-Type "@rx (?i)^[^;]+[/+]json" "id:99002,phase:1,pass,nolog,ctl:requestBodyProcessor=JSON"
SecRule REQUEST_HEADERS:Content-Type "@rx (?i)^[^;]+[/+]xml" "id:99003,phase:1,pass,nolog,ctl:requestBodyProcessor=XML"
SecRule REQBODY_ERROR "!@eq 0" "id:99004,phase:2,deny,status:400,log,msg:'The body cannot be parsed'"
SecRule MULTIPART_STRICT_ERROR "!@eq 0" "id:99005,phase:2,deny,status:400,log,msg:'The multipart body is ambiguous'"
${levels.join('\n')}
${settings.rules_file ? 'Include operator.rules\n' : ''}Include crs/*.conf
`;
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
worker_shutdown_timeout 30s;
events {
  worker_connections 1024;
}
http {
  access_log off;
  server_tokens off;
  client_max_body_size 16m;
${temporaryPaths.join('\n')}
  include ${SITES_FILE};
}
`;
}
