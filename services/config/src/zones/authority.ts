import type { Authority } from '@tidemark/contracts';
import { ProblemError, type Settings } from '@tidemark/runtime';
import type { Queries } from '../database/database.ts';
import { prepared } from '../database/prepared.ts';

/** What an agent has unless it is told otherwise. */
const NO_NAMESERVER = 'ns.invalid';

/** Those that the nodes say they have. */
export async function readNameservers(database: Queries): Promise<string[]> {
  const rows = await database.rows<{ name: string }>(
    prepared('SELECT DISTINCT unnest(nameservers) AS name FROM nodes WHERE revoked_at IS NULL'),
  );
  return rows.map(({ name }) => name);
}

/** The operator's name servers, or else the agents'. */
export async function readAuthority(database: Queries, settings: Settings): Promise<Authority> {
  if (settings.authority) return settings.authority;
  const declared = (await readNameservers(database)).filter((name) => name !== NO_NAMESERVER);
  return { nameservers: declared.length > 0 ? declared.sort() : [NO_NAMESERVER] };
}

/** For signing, and for the protocols whose clients expect every zone to have an SOA and name servers. */
export async function requireAuthority(database: Queries, settings: Settings): Promise<Authority> {
  if (settings.authority || settings.showsAgentsNameservers)
    return readAuthority(database, settings);
  const detail =
    'This needs TIDEMARK_NAMESERVERS, which the operator has not set for the config service.';
  throw new ProblemError('not_configured', detail);
}
