import { Connection } from '../connection.ts';
import { inBatches, type Scope } from '../tools.ts';

const POLL_PATH = '/v1/edge/poll';
const CONNECTS_AT_ONCE = 200;

/** Fetches a whole configuration, and returns its cursor. */
export async function listAll(
  connection: Connection,
  token: string,
  applied: string | null = null,
): Promise<string> {
  let page = { cursor: undefined, more: true };
  while (page.more) {
    const body = JSON.stringify({ applied, after: page.cursor });
    page = JSON.parse(await connection.ask({ method: 'POST', path: POLL_PATH, token, body }));
  }
  return page.cursor;
}

export function poll(
  connection: Connection,
  token: string,
  report: object,
  keep?: number,
): Promise<string> {
  return connection.ask({
    method: 'POST',
    path: POLL_PATH,
    token,
    body: JSON.stringify(report),
    keep,
  });
}

export interface FleetOptions {
  url: string;
  tokens: string[];
  /** The configuration that every node starts with. */
  cursor: string;
  /** Read an answer's cursor and throw the rest away. */
  discardsZones?: boolean;
}

/** Nodes that each hold a poll on their own connection, and confirm whatever they get at once. */
export async function startPollingFleet(scope: Scope, options: FleetOptions): Promise<void> {
  const { url, tokens, cursor, discardsZones } = options;

  async function follow(connection: Connection, token: string): Promise<void> {
    const report = { applied: cursor, after: undefined, wait: 30, boot_id: 'bench', seq: 1 };
    for (; !connection.isClosed; report.seq++) {
      const text = await poll(connection, token, report, discardsZones ? 200 : undefined);
      const answer = JSON.parse(discardsZones ? `${text.split(',"removed"')[0]}}` : text);
      report.after = answer.more ? answer.cursor : undefined;
      if (!answer.more) report.applied = answer.cursor;
    }
  }

  await inBatches(tokens, CONNECTS_AT_ONCE, async (token) => {
    const connection = Connection.within(scope, url);
    await poll(connection, token, { applied: cursor });
    scope.watch(follow(connection, token));
  });
}
