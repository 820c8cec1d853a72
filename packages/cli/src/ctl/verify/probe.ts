import { type Endpoint, type Lookup, type ProbeTarget, parseEndpoint } from '@tidemark/contracts';
import { fullOwnerName, type Question, serialAmong } from '@tidemark/dns';
import { askOverTcp, askOverUdp, questionFor } from '@tidemark/dns-transport';
import { expectedAnswer, LACKS_ZONE, observedAnswer, SERVES_ZONE } from './dns-answers.ts';
import { EdgeValidator, VALID } from './dnssec-probes.ts';
import { askOverWeb, describeWebAnswer, isSecured, judgeWebAnswer } from './web-query.ts';

const DNS_TIMEOUT_MS = 2000;
const ASK_OVER = { udp: askOverUdp, tcp: askOverTcp };

export const SERIAL_QUESTION = 'the serial';

type WebProtocol = 'http' | 'https';
export type Protocol = 'udp' | 'tcp' | WebProtocol;

/** What one question to one node gave. */
export interface Observation {
  protocol: Protocol;
  address: string | null;
  /** A record set as `www/A`, or a host. */
  question: string;
  observed: string;
  /** Missing when there was no answer. It is judged later, since the zone may change meanwhile. */
  judge?: (lookup: Lookup) => { expected: string; isRight: boolean };
}

type Answered = Pick<Observation, 'observed' | 'judge'>;

interface Probe {
  question: string;
  send(endpoint: Endpoint): Promise<Answered>;
}

function whyUnanswered(error: unknown): string {
  const { name, code, message } = error as NodeJS.ErrnoException;
  if (name === 'AbortError' || message.startsWith('no answer')) return 'no answer in time';
  return code === 'ECONNREFUSED' ? 'the port is closed' : (code ?? message);
}

/** One at a time, and no more after a silence, so that a dead node costs one timeout. */
async function sendAll(
  protocol: Protocol,
  address: string | null,
  probes: Probe[],
): Promise<Observation[]> {
  const endpoint = parseEndpoint(address ?? '');
  const observations: Observation[] = [];
  for (const { question, send } of probes) {
    const answered: Answered = endpoint
      ? await send(endpoint).catch((error) => ({ observed: whyUnanswered(error) }))
      : { observed: 'no address known' };
    observations.push({ protocol, address, question, ...answered });
    if (!answered.judge) break;
  }
  return observations;
}

function dnsProbe(
  protocol: 'udp' | 'tcp',
  label: string,
  question: Question,
  expectedIn: (lookup: Lookup) => string | null,
): Probe {
  const send = async (endpoint: Endpoint): Promise<Answered> => {
    const response = await ASK_OVER[protocol](endpoint, question, DNS_TIMEOUT_MS);
    // A resolver would ask again over TCP, and so does this.
    const isTruncated = protocol === 'udp' && response.isTruncated;
    const whole = isTruncated ? await askOverTcp(endpoint, question, DNS_TIMEOUT_MS) : response;
    const observed = observedAnswer(whole, question);
    const judge: Answered['judge'] = (lookup) => {
      const expected = expectedIn(lookup) ?? observed;
      return { expected, isRight: expected === observed };
    };
    return { observed, judge };
  };
  return { question: label, send };
}

/** The record sets that have a known answer, by their place in the lookup. */
export function askableRecords(
  zone: string,
  { records }: Lookup,
): { place: number; label: string; question: Question }[] {
  return records.flatMap((record, place) => {
    const question = questionFor(fullOwnerName(record.name, zone), record.type);
    return expectedAnswer(record) === null
      ? []
      : { place, label: `${record.name}/${record.type}`, question };
  });
}

function dnsProbes(
  protocol: 'udp' | 'tcp',
  target: ProbeTarget,
  zone: string,
  lookup: Lookup,
): Probe[] {
  const askable = target.must_serve ? askableRecords(zone, lookup) : [];
  if (askable.length === 0) {
    const expected = target.must_serve ? SERVES_ZONE : LACKS_ZONE;
    return [dnsProbe(protocol, '@/SOA', questionFor(zone, 'SOA'), () => expected)];
  }
  return askable.map(({ place, label, question }) =>
    dnsProbe(protocol, label, question, ({ records }) => {
      const record = records[place];
      return record ? expectedAnswer(record) : null;
    }),
  );
}

function dnssecProbes(target: ProbeTarget, zone: string, lookup: Lookup): Probe[] {
  if (!target.must_serve || !lookup.dnskeys) return [];
  const validator = new EdgeValidator(zone, lookup.dnskeys, DNS_TIMEOUT_MS);
  const changed = askableRecords(zone, lookup)
    .filter(({ place }) => lookup.records[place]?.below?.kind !== 'zone')
    .map(({ label, question }) => [label, question] as const);
  return [...validator.ownQuestions, ...changed].map(([label, question]) => ({
    question: `DNSSEC of ${label}`,
    async send(endpoint) {
      const observed = await validator.ask(endpoint, question);
      const judge: Answered['judge'] = ({ dnskeys }) => ({
        expected: VALID,
        isRight: observed === VALID || !dnskeys,
      });
      return { observed, judge };
    },
  }));
}

/** Those that it must serve, or else the apex if this version took that away. */
function hostsToAsk(protocol: WebProtocol, zone: string, { web, web_before }: Lookup): string[] {
  const served = (web?.hosts ?? []).filter((host) => protocol === 'http' || isSecured(web, host));
  const wasServed = protocol === 'http' ? web_before !== null : web_before?.https;
  return served.length === 0 && wasServed ? [zone] : served;
}

function webProbes(
  protocol: WebProtocol,
  target: ProbeTarget,
  zone: string,
  asked: Lookup,
): Probe[] {
  const forNode = (lookup: Lookup): Lookup =>
    target.must_serve ? lookup : { ...lookup, web: null };
  return hostsToAsk(protocol, zone, forNode(asked)).map((host) => ({
    question: host,
    async send(endpoint) {
      const answer = await askOverWeb(protocol, endpoint, host);
      const judge: Answered['judge'] = (lookup) =>
        judgeWebAnswer(protocol, host, answer, forNode(lookup));
      return { observed: describeWebAnswer(answer), judge };
    },
  }));
}

async function readSerial({ dns_address }: ProbeTarget, zone: string): Promise<number | null> {
  const endpoint = parseEndpoint(dns_address ?? '');
  const response =
    endpoint &&
    (await askOverUdp(endpoint, questionFor(zone, 'SOA'), DNS_TIMEOUT_MS).catch(() => null));
  return response && serialAmong(response.answers, zone);
}

/** Asks one node, at its own addresses, over every protocol that it serves. */
export async function probeNode(
  target: ProbeTarget,
  zone: string,
  lookup: Lookup,
  issuedSerial: number | null,
): Promise<{ observations: Observation[]; serial: number | null }> {
  const sending = target.protocols.flatMap((kind) => {
    const address = target[`${kind}_address`];
    if (kind !== 'dns') return sendAll(kind, address, webProbes(kind, target, zone, lookup));
    const overTcp = [
      ...dnsProbes('tcp', target, zone, lookup),
      ...dnssecProbes(target, zone, lookup),
    ];
    return [
      sendAll('udp', address, dnsProbes('udp', target, zone, lookup)),
      sendAll('tcp', address, overTcp),
    ];
  });
  const [serial, ...answered] = await Promise.all([readSerial(target, zone), ...sending]);
  const observations = answered.flat();
  // The serial shows a node that is behind in sets that were not asked for, or that cannot be.
  if (target.must_serve && target.serves_serial && serial !== null && issuedSerial !== null) {
    observations.push({
      protocol: 'udp',
      address: target.dns_address,
      question: SERIAL_QUESTION,
      observed: String(serial),
      judge: () => ({ expected: `${issuedSerial} or higher`, isRight: serial >= issuedSerial }),
    });
  }
  return { observations, serial };
}
