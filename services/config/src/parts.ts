import type { Api, HeldRequests, PropagationClient, Settings } from '@tidemark/runtime';
import type { Keyring } from './certificates/keyring.ts';
import type { Database } from './database/database.ts';
import type { LogWriter } from './log/log-writer.ts';

export interface Stores {
  database: Database;
  log: LogWriter;
  settings: Settings;
}

export interface CertificateParts extends Stores {
  keyring: Keyring;
  propagation: PropagationClient;
}

/** What each feature's routes are wired to. */
export interface Parts extends CertificateParts {
  api: Api;
  held: HeldRequests;
}
