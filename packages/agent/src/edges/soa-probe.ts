import type { Check } from '@tidemark/contracts';
import { ANSWERED, NO_ANSWER } from '@tidemark/core';
import { type Message, RCODE, serialAmong, TYPE, typeCodeOf } from '@tidemark/dns';
import { askAllOverTcp, askOverTcp, questionFor, WITH_SIGNATURES } from '@tidemark/dns-transport';
import type { Endpoint } from '../settings/endpoint.ts';
import { messageOf } from '../system/errors.ts';
import type { CheckAnswer } from './driver.ts';

/** No zone has this name, so any answer shows only that the server is up. */
export const UNUSED_NAME = 'invalid';

const PROBE_TIMEOUT_MS = 10_000;

/** Null unless it answers for the zone itself. A server that also resolves can answer from its cache. */
export function authoritativeSerial(
  { isAuthoritative, answers }: Message,
  zone: string,
): number | null {
  return isAuthoritative ? serialAmong(answers, zone) : null;
}

export const NO_SIGNATURES =
  'the DNS server answers for the signed zone without signatures; turn its DNSSEC on';

/** A server can load a signed zone and leave the signatures out of its answers. */
export function hasSignature({ answers }: Message): boolean {
  return answers.some(({ type }) => type === typeCodeOf('RRSIG'));
}

export async function servesSignatures(server: Endpoint, zone: string): Promise<boolean> {
  const question = questionFor(zone, 'SOA');
  return askOverTcp(server, question, PROBE_TIMEOUT_MS, WITH_SIGNATURES).then(
    hasSignature,
    () => false,
  );
}

/** By zone: the serial that the server answers with, or null when it answers without the zone. Throws when it does not answer. */
export async function servedSerials(
  server: Endpoint,
  zones: Iterable<string>,
  signal?: AbortSignal,
): Promise<Map<string, number | null>> {
  const questions = [...zones].map((zone) => questionFor(zone, 'SOA'));
  const answers = await askAllOverTcp(server, questions, PROBE_TIMEOUT_MS, signal).catch(
    (error) => {
      signal?.throwIfAborted();
      throw new Error(`the DNS server does not answer on port ${server.port}: ${messageOf(error)}`);
    },
  );
  return new Map(
    [...answers].map(([{ name }, answer]) => [name, authoritativeSerial(answer, name)]),
  );
}

export async function servedSerial(server: Endpoint, zone: string): Promise<number | null> {
  return (await servedSerials(server, [zone])).get(zone) ?? null;
}

/** A rollout's DNS check. Null for any other. */
export async function askForRecord(
  server: Endpoint,
  { host, type }: Check,
): Promise<CheckAnswer | null> {
  if (!type) return null;
  try {
    const { isAuthoritative, rcode, answers, authorities } = await askOverTcp(
      server,
      questionFor(host, type),
      PROBE_TIMEOUT_MS,
    );
    if (!isAuthoritative) return { status: NO_ANSWER, error: 'the server has no authority for it' };
    // A CNAME that leads to nothing comes with an SOA.
    const isNegative =
      rcode !== RCODE.NOERROR || authorities.some((record) => record.type === TYPE.SOA);
    if (answers.length > 0 && !isNegative) return { status: ANSWERED };
    return { status: NO_ANSWER, error: 'there is no such record' };
  } catch (error) {
    return { status: NO_ANSWER, error: messageOf(error) };
  }
}
