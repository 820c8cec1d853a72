// Patterns for a whole Content-Type, in any letter case. nginx and ModSecurity both read them.

export function mediaType(pattern: string): string {
  return String.raw`^(?:${pattern})\s*(?:;|$)`;
}

const FORMS = 'application/x-www-form-urlencoded|multipart/form-data';
/** Many origins take anything that begins like a form for one. */
const JSON_TYPES = `(?!${FORMS})[^;]+[/+]json`;
const XML_TYPES = `(?!${FORMS})[^;]+[/+]xml`;

/** Their bodies are not inspected: rules for text match some run of bytes in any large file. */
const BINARY_TYPES = [
  '(?:image|audio|video|font|model)/[a-z0-9._-]+',
  'application/(?:offset[+])?octet-stream',
  'application/(?:x-)?(?:pdf|zip|gzip|tar|wasm|cbor|msgpack|protobuf|msword)',
  'application/(?:grpc|x-git-|vnd[.](?:ms-|openxmlformats|oasis))[a-z0-9._+-]*',
].join('|');

export const JSON_MEDIA_TYPE = mediaType(JSON_TYPES);
export const JSON_LINES_MEDIA_TYPE = mediaType('application/(?:x-ndjson|jsonl)');
export const XML_MEDIA_TYPE = mediaType(XML_TYPES);
export const CALENDAR_OR_CARD_MEDIA_TYPE = mediaType('text/(?:calendar|(?:x-)?vcard)');
export const BINARY_MEDIA_TYPE = `^(?!${JSON_MEDIA_TYPE}|${XML_MEDIA_TYPE})${mediaType(BINARY_TYPES)}`;
export const KNOWN_MEDIA_TYPE = mediaType([JSON_TYPES, XML_TYPES, BINARY_TYPES, FORMS].join('|'));
