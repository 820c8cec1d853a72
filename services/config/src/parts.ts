import type { Api, HeldRequests, Settings } from '@tidemark/runtime';
import type { Database } from './database/database.ts';
import type { LogWriter } from './log/log-writer.ts';

export interface Stores {
  database: Database;
  log: LogWriter;
  settings: Settings;
}

/** What each feature's routes are wired to. */
export interface Parts extends Stores {
  api: Api;
  held: HeldRequests;
}
