import { DnsError } from '../error.ts';
import { unescapeBytes } from '../text/escapes.ts';
import type { Fields, Spelling } from './fields.ts';
import { encodeParameter, KEYS, parseKey, spellKey, spellParameter } from './service-parameters.ts';
import { concatBytes, integerBytes, Wire } from './wire.ts';

// NSD holds 64 fields in a record.
const MOST_PARAMETERS = 60;

function readParameter(fields: Fields): [number, Uint8Array] {
  const [name = '', ...afterEquals] = fields.word('parameter').split('=');
  const key = parseKey(name);
  const unquoted = afterEquals.join('=');
  const isQuoted = afterEquals.length === 1 && unquoted === '' && fields.peek()?.attached;
  const written = unescapeBytes(isQuoted ? fields.token('value').text : unquoted);
  return [key, encodeParameter(name, written)];
}

function checkConsistent(parameters: Map<number, Uint8Array>): void {
  if (parameters.has(KEYS.noDefaultAlpn) && !parameters.has(KEYS.alpn)) {
    throw new DnsError('no-default-alpn needs alpn beside it');
  }
  const mandatory = new Wire(parameters.get(KEYS.mandatory) ?? new Uint8Array());
  let previous = KEYS.mandatory;
  for (const key of mandatory.list(() => mandatory.integer(16))) {
    if (key <= previous) throw new DnsError('mandatory must list other keys, each once');
    if (!parameters.has(key)) throw new DnsError(`${spellKey(key)} is mandatory but missing`);
    previous = key;
  }
}

/** HTTPS and SVCB, RFC 9460. */
export function readServiceBinding(fields: Fields): Spelling {
  const priority = fields.integer('priority', 16);
  const target = fields.name('target');
  const parameters = new Map<number, Uint8Array>();
  while (fields.peek()) {
    const [key, value] = readParameter(fields);
    if (parameters.has(key)) throw new DnsError(`${spellKey(key)} is given twice`);
    parameters.set(key, value);
  }
  if (parameters.size > MOST_PARAMETERS) {
    throw new DnsError(`there are more than ${MOST_PARAMETERS} parameters`);
  }
  if (priority === 0 && parameters.size > 0) {
    throw new DnsError('priority 0 is an alias, which takes no parameters');
  }
  checkConsistent(parameters);
  const sorted = [...parameters].sort(([left], [right]) => left - right);
  for (const [key, value] of sorted) {
    const head = [key, value.length].map((number) => integerBytes(number, 16));
    fields.addToWire(4 + value.length, () => concatBytes([...head, value]));
  }
  return [priority, target, ...sorted.map(([key, value]) => spellParameter(key, value))];
}

export function decodeServiceBinding(wire: Wire): Spelling {
  const head = [wire.integer(16), wire.name()];
  const parameters = wire.list(() => spellParameter(wire.integer(16), wire.take(wire.integer(16))));
  return [...head, ...parameters];
}
