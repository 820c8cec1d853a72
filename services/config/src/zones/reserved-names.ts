import { selfAndParents } from '@tidemark/dns';
import { ProblemError } from '@tidemark/runtime';
import { getPublicSuffix } from 'tldts';
import type { LogTransaction } from '../log/log-writer.ts';
import { readNameservers } from '../nodes/declarations.ts';

const WITH_PRIVATE_SUFFIXES = { allowPrivateDomains: true, extractHostname: false };
/** Wider than an IPv4 /16 or an IPv6 /28, which is more than registries give one holder. */
const VAST_REVERSE_ZONE = /^\d+\.in-addr\.arpa$|^(?:[0-9a-f]\.){1,6}ip6\.arpa$/;

async function whyReserved(transaction: LogTransaction, name: string): Promise<string | null> {
  if (getPublicSuffix(name, WITH_PRIVATE_SUFFIXES) === name) return 'is a public suffix';
  if (VAST_REVERSE_ZONE.test(name)) return 'covers the addresses of many holders';
  const servers = [...transaction.settings.nameservers, ...(await readNameservers(transaction))];
  const inside = servers.find((server) => selfAndParents(server).includes(name));
  return inside ? `contains the name server ${inside}` : null;
}

/** The owner of such a zone would shut other organisations out, or answer for their name servers. */
export async function checkMayCreate(transaction: LogTransaction, name: string): Promise<void> {
  if (transaction.actor.role === 'operator') return;
  const why = await whyReserved(transaction, name);
  if (why)
    throw new ProblemError('forbidden', `"${name}" ${why}, so only the operator can create it.`);
}
