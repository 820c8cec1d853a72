import type { Authority } from '@tidemark/contracts';
import { ProblemError, type Settings } from '@tidemark/runtime';
import type { Queries } from '../database/database.ts';
import { readNameservers } from '../nodes/declarations.ts';

/** What an agent has unless it is told otherwise. */
const NO_NAMESERVER = 'ns.invalid';

/** For the protocols whose clients expect every zone to have an SOA and name servers. */
export async function requireAuthority(database: Queries, settings: Settings): Promise<Authority> {
  if (settings.authority) return settings.authority;
  if (!settings.showsAgentsNameservers) {
    const detail =
      'This needs TIDEMARK_NAMESERVERS, which the operator has not set for the config service.';
    throw new ProblemError('not_configured', detail);
  }
  const declared = (await readNameservers(database)).filter((name) => name !== NO_NAMESERVER);
  return { nameservers: declared.length > 0 ? declared.sort() : [NO_NAMESERVER] };
}
