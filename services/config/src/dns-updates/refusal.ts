import { DnsError, RCODE } from '@tidemark/dns';
import type { Reply } from '@tidemark/dns-transport';
import { ProblemError } from '@tidemark/runtime';

export class Refusal extends Error {
  readonly rcode: number;

  constructor(rcode: keyof typeof RCODE, message: string) {
    super(message);
    this.rcode = RCODE[rcode];
  }
}

/** Null for a fault of ours. SERVFAIL is for what may pass. */
export function refusalOf(error: unknown): Reply | null {
  if (error instanceof Refusal) return { rcode: error.rcode, errorText: error.message };
  if (error instanceof DnsError) return { rcode: RCODE.REFUSED, errorText: error.message };
  if (!(error instanceof ProblemError)) return null;
  const mayPass = error.code === 'unavailable' || error.code === 'rate_limited';
  const lasting = error.code === 'not_found' ? RCODE.NOTAUTH : RCODE.REFUSED;
  return { rcode: mayPass ? RCODE.SERVFAIL : lasting, errorText: error.message };
}
