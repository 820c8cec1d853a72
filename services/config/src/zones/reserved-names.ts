import { selfAndParents } from '@tidemark/dns';
import { ProblemError } from '@tidemark/runtime';
import { getPublicSuffix } from 'tldts';
import type { LogTransaction } from '../log/log-writer.ts';
import { readNameservers } from '../nodes/declarations.ts';

const WITH_PRIVATE_SUFFIXES = { allowPrivateDomains: true, extractHostname: false };

async function whyReserved(transaction: LogTransaction, name: string): Promise<string | null> {
  if (getPublicSuffix(name, WITH_PRIVATE_SUFFIXES) === name) return 'is a public suffix';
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
