import type { ExitCode } from '../exit.ts';
import type { Output } from './terminal/output.ts';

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
  version?: string;
  changeId?: string;
  watch?: boolean;
  search?: string;
  limit?: string;
  dir?: string;
  pools?: string;
  force?: boolean;
  unsigned?: boolean;
  pool?: string;
  silentFor?: string;
  role?: string;
  expiresIn?: string;
}

export interface Context {
  flags: Flags;
  output: Output;
  /** Run under the name `openwaf-cloud`. */
  isOpenWaf: boolean;
}

/** Takes the command's arguments in the order of its usage line. */
export type Action = (context: Context, ...args: never[]) => Promise<ExitCode> | Promise<void>;
