import type { ExitCode } from '../exit.ts';
import type { Output } from './terminal/output.ts';

/** What a bare `--wait` or `--rollout` is read as. */
export const DEFAULT = 'default';
export const DEFAULT_WAIT = '120s';

/** Every command's options, as typed. An action checks the values before it sends anything. */
export interface Flags {
  org?: string;
  json?: boolean;
  yes?: boolean;
  all?: boolean;
  reason?: string;
  dryRun?: boolean;
  wait?: string;
  timeout?: string;
  ignoreOffline?: boolean;
  failFast?: boolean;
  verify?: boolean;
  version?: string;
  changeId?: string;
  watch?: boolean;
  search?: string;
  find?: string;
  limit?: string;
  dir?: string;
  pools?: string;
  force?: boolean;
  unsigned?: boolean;
  publishProxied?: boolean;
  pool?: string;
  silentFor?: string;
  role?: string;
  expiresIn?: string;
  rollout?: string;
  bake?: string;
  manual?: boolean;
  check?: string[];
  replace?: boolean;
  now?: boolean;
  require?: boolean;
  for?: string;
  rule?: string;
  path?: string;
  field?: string;
  requestId?: string;
  since?: string;
  cert?: string;
  key?: string;
  expiring?: string;
  dsTtl?: string;
  stage?: string;
  zone?: string[];
  records?: string[];
  signing?: boolean;
  holdUpdates?: boolean;
  axfr?: string;
  actor?: string;
  action?: string;
  subject?: string;
  ifVersion?: string;
  exitCode?: boolean;
  allOrgs?: boolean;
  stuck?: boolean;
  like?: string;
  events?: string;
  format?: string;
}

export interface Context {
  flags: Flags;
  output: Output;
  /** Run under the name `openwaf-cloud`. */
  isOpenWaf: boolean;
}

/** Takes the command's arguments in the order of its usage line. */
export type Action = (context: Context, ...args: never[]) => Promise<ExitCode> | Promise<void>;
