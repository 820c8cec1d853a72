import { LIMITS } from '@tidemark/contracts';

const QUOTE = 0x22;
const BACKSLASH = 0x5c;
const COLON = 0x3a;
const OPEN_LIST = 0x5b;
const CLOSE_LIST = 0x5d;
const OPEN_OBJECT = 0x7b;
const CLOSE_OBJECT = 0x7d;

function closingQuote(text: string, start: number): number {
  let place = start;
  while (place < text.length && text.charCodeAt(place) !== QUOTE) {
    place += text.charCodeAt(place) === BACKSLASH ? 2 : 1;
  }
  return place;
}

/**
 * Says why no route could accept this JSON, without parsing it. `JSON.parse` cannot be interrupted,
 * and millions of lists, objects or field names cost it many seconds and a gigabyte.
 */
export function findShapeFault(text: string): string | null {
  const { jsonDepth, jsonContainers, jsonFieldNames, jsonFieldNameLength } = LIMITS;
  const names = new Set<string>();
  let depth = 0;
  let containers = 0;
  let stringStart = 0;
  let stringEnd = 0;
  for (let place = 0; place < text.length; place++) {
    const code = text.charCodeAt(place);
    if (code === QUOTE) {
      stringStart = place + 1;
      stringEnd = closingQuote(text, stringStart);
      place = stringEnd;
    } else if (code === OPEN_LIST || code === OPEN_OBJECT) {
      if (++depth > jsonDepth) return `is nested more than ${jsonDepth} deep`;
      if (++containers > jsonContainers) return `has more than ${jsonContainers} lists and objects`;
    } else if (code === CLOSE_LIST || code === CLOSE_OBJECT) {
      depth -= 1;
    } else if (code === COLON) {
      if (stringEnd - stringStart > jsonFieldNameLength) {
        return `has a field name of more than ${jsonFieldNameLength} characters`;
      }
      names.add(text.slice(stringStart, stringEnd));
      if (names.size > jsonFieldNames)
        return `has more than ${jsonFieldNames} different field names`;
      stringStart = stringEnd;
    }
  }
  return null;
}
