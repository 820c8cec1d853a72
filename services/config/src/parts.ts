import type { Api, Settings } from '@tidemark/runtime';
import type { Database } from './database/database.ts';
import type { LogWriter } from './log/log-writer.ts';

/** What each feature's routes are wired to. */
export interface Parts {
  api: Api;
  database: Database;
  log: LogWriter;
  settings: Settings;
}
