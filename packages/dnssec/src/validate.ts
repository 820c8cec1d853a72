import {
  isWithin,
  type Message,
  type Question,
  RCODE,
  type ResourceRecord,
  readRrsig,
  selfAndParents,
  TYPE,
  typeCodeOf,
  typeOfCode,
} from '@tidemark/dns';
import { denies, hashName, type Link, readLink } from './nsec3.ts';
import { findSignatureFault, labelCountOf } from './signatures.ts';

const RRSIG = typeCodeOf('RRSIG');
const NSEC3 = typeCodeOf('NSEC3');
const CNAME = typeCodeOf('CNAME');
const DNAME = typeCodeOf('DNAME');
const DS = typeCodeOf('DS');

export interface Trust {
  zone: string;
  dnskeys: Uint8Array[];
  nowSeconds: number;
}

function signaturesOf(section: ResourceRecord[], { name, type }: Question): Uint8Array[] {
  return section
    .filter((record) => record.name === name && record.type === RRSIG)
    .map(({ data }) => data)
    .filter((data) => readRrsig(data).typeCovered === type);
}

/** As in a resolver, one valid signature is enough. */
function findSetFault(section: ResourceRecord[], set: Question, trust: Trust): string | null {
  const records = section.filter(({ name, type }) => name === set.name && type === set.type);
  const faults = signaturesOf(section, set).map((data) => findSignatureFault(records, data, trust));
  if (faults.includes(null)) return null;
  const label = `${set.name}/${typeOfCode(set.type)}`;
  return faults[0] ? `the signature of ${label} ${faults[0]}` : `${label} is not signed`;
}

/** What the NSEC3 records of a response say of a name. */
class Denials {
  readonly #links: Link[];

  constructor(authorities: ResourceRecord[]) {
    this.#links = authorities
      .filter(({ type }) => type === NSEC3)
      .map(({ name, data }) => readLink(name.split('.')[0] ?? '', data));
  }

  typesAt(name: string): number[] | undefined {
    const wanted = hashName(name);
    return this.#links.find(({ hash }) => hash === wanted)?.types;
  }

  lacksType(name: string, type: number): boolean {
    return this.typesAt(name)?.every((each) => each !== type && each !== CNAME) ?? false;
  }

  lacksName(name: string): boolean {
    const wanted = hashName(name);
    return this.#links.some((link) => denies(link, wanted));
  }

  /** RFC 5155, sections 8.4 to 8.7. */
  proves({ name, type }: Question, rcode: number): boolean {
    if (this.typesAt(name)) return rcode === RCODE.NOERROR && this.lacksType(name, type);
    const names = selfAndParents(name);
    const place = names.findIndex((each) => this.typesAt(each));
    const nextCloser = names[place - 1];
    if (!nextCloser || !this.lacksName(nextCloser)) return false;
    const wildcard = `*.${names[place]}`;
    return rcode === RCODE.NXDOMAIN ? this.lacksName(wildcard) : this.lacksType(wildcard, type);
  }
}

/** Null if a validating resolver would take the zone's response. A CNAME is not followed. */
export function findAnswerFault(
  { answers, authorities, rcode, isAuthoritative }: Message,
  question: Question,
  trust: Trust,
): string | null {
  const { name } = question;
  const dname = answers.find((each) => each.type === DNAME && name.endsWith(`.${each.name}`));
  if (dname) return findSetFault(answers, dname, trust);
  const answer = answers.find(
    (each) => each.name === name && [question.type, CNAME].includes(each.type),
  );
  // Those that follow a CNAME may be another zone's.
  const isProof = (record: ResourceRecord): boolean =>
    record.type === NSEC3
      ? selfAndParents(record.name)[1] === trust.zone
      : !answer && [TYPE.SOA, DS].includes(record.type) && isWithin(record.name, trust.zone);
  const proofs = authorities.filter(isProof);
  const faults = proofs.map((record) => findSetFault(authorities, record, trust));
  const fault = [answer && findSetFault(answers, answer, trust), ...faults].find(Boolean);
  if (fault) return fault;

  const denials = new Denials(proofs);
  if (answer) {
    const signedLabels = signaturesOf(answers, answer).map((data) => readRrsig(data).labels);
    const fromWildcard = labelCountOf(name) - Math.min(...signedLabels);
    const nextCloser = selfAndParents(name)[fromWildcard - 1];
    return !nextCloser || denials.lacksName(nextCloser)
      ? null
      : 'nothing proves that the wildcard applies';
  }
  const cut = !isAuthoritative && authorities.find(({ type }) => type === TYPE.NS);
  if (!cut)
    return denials.proves(question, rcode) ? null : 'nothing proves that there is no record';
  const isProven = proofs.some(({ type }) => type === DS) || denials.lacksType(cut.name, DS);
  return isProven ? null : 'nothing proves that the delegation has no DS';
}
