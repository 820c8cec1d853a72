import { parseXml, XmlDocumentType, XmlElement } from '@rgrove/parse-xml';
import { LIMITS } from '@tidemark/contracts';
import { quote } from '@tidemark/dns';
import { Route53Error } from './errors.ts';

/** A list repeats its element, and `null` or `undefined` leaves it out. */
export interface Xml {
  [element: string]: Content | Content[];
}
type Content = Xml | string | number | boolean | null | undefined;

/** The elements of requests that hold a list, each with the name of its items. */
const LISTS = new Map([
  ['Changes', 'Change'],
  ['ResourceRecords', 'ResourceRecord'],
  ['AddTags', 'Tag'],
  ['RemoveTagKeys', 'Key'],
  ['ResourceIds', 'ResourceId'],
]);

const ESCAPES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '\r': '&#13;' };
/** Also what XML cannot hold at all. */
const SPECIAL = /[&<>]|[^\t\n -\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;
const TOO_DEEP = `it has more than ${LIMITS.jsonDepth} levels`;

const utf8 = new TextDecoder('utf-8', { fatal: true });

function toValue(element: XmlElement, depth: number): unknown {
  if (depth > LIMITS.jsonDepth) throw new Error(TOO_DEEP);
  const children = element.children.filter((child) => child instanceof XmlElement);
  const itemName = LISTS.get(element.name);
  if (itemName) {
    const stray = children.find(({ name }) => name !== itemName);
    if (stray) throw new Error(`${element.name} cannot hold ${quote(stray.name)}`);
    return children.map((child) => toValue(child, depth + 1));
  }
  if (children.length === 0) return element.text;

  const fields = new Map<string, unknown>();
  for (const child of children) {
    if (fields.has(child.name)) throw new Error(`${quote(child.name)} is given twice`);
    fields.set(child.name, toValue(child, depth + 1));
  }
  return Object.fromEntries(fields);
}

/** The root's fields. Every value is text. */
export function readXml(body: Uint8Array): unknown {
  // Some SDKs send no body for a request with no fields.
  if (body.length === 0) return {};
  try {
    const { root, children } = parseXml(utf8.decode(body), { preserveDocumentType: true });
    if (!root || children.some((child) => child instanceof XmlDocumentType))
      throw new Error('it may have no DOCTYPE');
    return toValue(root, 1) || {};
  } catch (error) {
    // The parser's further lines quote the input, and it runs out of stack on endless nesting.
    const [cause] = error instanceof RangeError ? [TOO_DEEP] : (error as Error).message.split('\n');
    throw new Route53Error('InvalidInput', `The XML cannot be read: ${cause?.slice(0, 200)}.`);
  }
}

function writeContent(content: NonNullable<Content>): string {
  if (typeof content !== 'object')
    return String(content).replace(SPECIAL, (character) => ESCAPES[character] ?? '\ufffd');
  const pieces: string[] = [];
  for (const [name, given] of Object.entries(content)) {
    for (const item of Array.isArray(given) ? given : [given]) {
      if (item !== null && item !== undefined)
        pieces.push(`<${name}>${writeContent(item)}</${name}>`);
    }
  }
  return pieces.join('');
}

export function writeXml(root: string, namespace: string, content: Xml): string {
  return `<?xml version="1.0" encoding="UTF-8"?>\n<${root} xmlns="${namespace}">${writeContent(content)}</${root}>`;
}
