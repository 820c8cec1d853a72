import { EDGE_RULES } from '@tidemark/contracts';
import { DETECT_TRAVERSAL, finding, when } from './rule-syntax.ts';

// The Core Rule Set looks for injection in fields, cookies and two headers, and reads all the text
// of an XML document as one value. These rules look for the plainest kinds everywhere else.

export const GATHER_PIECES_SCRIPT = 'gather-pieces.lua';

const PLACES = [
  'REQUEST_HEADERS',
  // The first three are the Core Rule Set's. Browsers put random punctuation into the fourth.
  ...['Cookie', 'User-Agent', 'Referer', '/^sec-ch-ua/'].map((name) => `!REQUEST_HEADERS:${name}`),
  'FILES',
  'XML://@*',
  'XML://text()',
  'TX:/^piece_/',
].join('|');

const gather = [`exec:${GATHER_PIECES_SCRIPT}`];

export const OTHER_PLACE_RULES = [
  'SecRule REQBODY_PROCESSOR "@streq URLENCODED" "id:99037,phase:2,pass,nolog,chain"',
  '  SecRule &TX:is_too_large "@eq 0" "chain"',
  String.raw`  SecRule REQUEST_BODY "@rx \A(?:\xef\xbb\xbf)?\s*[\[{\x22]" "setvar:tx.is_json_as_text=1"`,
  // The script is too costly to run for a plain path.
  when('REQUEST_URI_RAW|TX:is_json_as_text', String.raw`@rx ^1$|^[^?]*[^\w/.?-]`, 99038, gather, 2),
  `SecRule ${PLACES} "@detectSQLi" "${finding(EDGE_RULES.sqlElsewhere, 'SQL injection')}"`,
  `SecRule ${PLACES} "@detectXSS" "${finding(EDGE_RULES.scriptElsewhere, 'Cross-site scripting')}"`,
  `SecRule ${PLACES}|ARGS_NAMES|TX:/^field_n/ "${DETECT_TRAVERSAL}" "${finding(EDGE_RULES.traversalElsewhere, 'Path traversal')}"`,
];
