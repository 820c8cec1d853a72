import type { Admission, Api, HeldRequests } from '@tidemark/http';
import type { PropagationClient } from '@tidemark/rpc';
import type { Settings } from '@tidemark/runtime';
import type { Database } from './database/database.ts';
import type { Keyring } from './keyring.ts';
import type { LogWriter } from './log/log-writer.ts';
import type { ChangeZone } from './zones/change.ts';

export interface Stores {
  database: Database;
  log: LogWriter;
  settings: Settings;
}

/** The change pipeline imports the features, so they are handed its function. */
export interface ChangeParts extends Stores {
  changeZone: ChangeZone;
}

export interface CertificateParts extends ChangeParts {
  keyring: Keyring;
  propagation: PropagationClient;
}

export interface WebhookParts extends Stores {
  webhookKeyring: Keyring;
  propagation: PropagationClient;
}

/** What each feature's routes are wired to. */
export interface Parts extends CertificateParts, WebhookParts {
  api: Api;
  admission: Admission;
  held: HeldRequests;
}
