import { BODY_RULES } from '@tidemark/contracts';
import { labelMatches } from './transaction-id.ts';
import {
  BINARY_MEDIA_TYPES,
  FIELDS_LEFT_OUT,
  RESTRICTED_EXTENSIONS,
  RESTRICTED_HEADERS,
  RULES_OFF,
  RULES_OFF_FOR_GRAPHQL,
  RULES_OFF_FOR_JSON_LINES,
  RULES_ONLY_AT_HIGH,
} from './tuning.ts';
import { CODE_PAGE, UNICODE_MAP_FILE } from './unicode-map.ts';

export const OPERATOR_RULES_FILE = 'rules_file';

/** It only tells the event log that what seem to be names of fields may be pieces of the body. */
export const TEXT_BODY_RULE = 99025;

const PARANOIA_LEVELS = { low: 1, medium: 2, high: 3 };

const TOO_LARGE = '@contains bigger than the maximum';

/** Like `codecs=opus`. Rule 920470 knows only the parameters of text, forms and XML. */
const PLAIN_PARAMETER = String.raw`; ?[\w-]+=(?:[\w.+-]+|\x22[\w.+, -]+\x22)`;

// In ModSecurity 3, `noauditlog` would also keep a match out of the error log.
const ENGINE = `SecRuleEngine On
SecRequestBodyAccess On
SecRequestBodyNoFilesLimit 1048576
SecRequestBodyLimitAction Reject
SecResponseBodyAccess Off
SecAuditEngine Off
SecUnicodeMapFile ${UNICODE_MAP_FILE} ${CODE_PAGE}
SecDefaultAction "phase:1,log,auditlog,pass"
SecDefaultAction "phase:2,log,auditlog,pass"`;

/** A rule that only prepares for others. */
function when(
  variable: string,
  operator: string,
  id: number,
  actions: string[],
  phase = 1,
): string {
  return `SecRule ${variable} "${operator}" "id:${id},phase:${phase},pass,nolog,${actions.join(',')}"`;
}

function refusal(id: number, status: number, message: string): string {
  return `id:${id},phase:2,deny,status:${status},log,msg:'${message}'`;
}

function mediaType(pattern: string): string {
  return `@rx (?i)^\\s*(?:${pattern})\\s*(?:;|$)`;
}

function removing(ids: number[]): string[] {
  return ids.map((id) => `ctl:ruleRemoveById=${id}`);
}

function policy(): string {
  const variables = {
    crs_setup_version: '334',
    allowed_methods: 'GET HEAD POST OPTIONS PUT PATCH DELETE',
    restricted_headers: `${RESTRICTED_HEADERS} /content-encoding/`,
    restricted_extensions: RESTRICTED_EXTENSIONS.map((extension) => `.${extension}/`).join(' '),
  };
  const actions = Object.entries(variables).map(([name, value]) => `setvar:'tx.${name}=${value}'`);
  return `SecAction "id:99001,phase:1,pass,nolog,${actions.join(',')}"`;
}

/** A body of an unknown type is read as text, since the origin may parse it all the same. */
function bodyRules(): string[] {
  const type = 'REQUEST_HEADERS:Content-Type';
  const [json, xml] = ['[^;]+[/+]json', '[^;]+[/+]xml'];
  const binary = BINARY_MEDIA_TYPES.join('|');
  const known = [json, xml, binary, 'application/x-www-form-urlencoded', 'multipart/form-data'];
  // Read as a form, text is all names of fields, and 921150 refuses a line break in one.
  const asText = [
    'ctl:requestBodyProcessor=URLENCODED',
    'ctl:ruleRemoveById=921150',
    'setvar:tx.is_text=1',
  ];
  // Not `requestBodyAccess=Off`: that skips all of phase 2, where the path and query are judged too.
  const asBytes = [
    'ctl:ruleRemoveTargetByTag=OWASP_CRS;REQUEST_BODY',
    `setvar:'tx.restricted_headers=${RESTRICTED_HEADERS}'`,
  ];
  // It adds to the score, as the Core Rule Set's rules do, so that one event has all the matches.
  const scoreText = (id: number, operator: string, message: string): string =>
    `SecRule TX:is_text "@eq 1" "id:${id},phase:2,pass,log,msg:'${message}',chain"\n` +
    `  SecRule REQUEST_BODY "${operator}" "t:none,setvar:tx.anomaly_score_pl1=+5,setvar:tx.inbound_anomaly_score_pl1=+5"`;
  return [
    when(type, mediaType(json), 99002, ['ctl:requestBodyProcessor=JSON']),
    when(type, mediaType(xml), 99003, ['ctl:requestBodyProcessor=XML']),
    when(type, mediaType(binary), 99006, asBytes),
    when(type, `@rx (?i)^(?:${binary})(?:${PLAIN_PARAMETER})+$`, 99026, removing([920470])),
    when(type, `!${mediaType(known.join('|'))}`, 99007, asText),
    when(type, mediaType('application/graphql'), 99022, removing(RULES_OFF_FOR_GRAPHQL)),
    when(
      type,
      mediaType('application/(?:x-ndjson|jsonl)'),
      99023,
      removing(RULES_OFF_FOR_JSON_LINES),
    ),
    `SecRule REQBODY_ERROR_MSG "${TOO_LARGE}" "${refusal(BODY_RULES.tooLargeToInspect, 413, 'Over 1 MB of the body is not files')}"`,
    `SecRule REQBODY_ERROR "!@eq 0" "${refusal(BODY_RULES.unparsable, 400, 'The body cannot be parsed')},chain"`,
    `  SecRule REQBODY_ERROR_MSG "!${TOO_LARGE}" "t:none"`,
    `SecRule MULTIPART_STRICT_ERROR "!@eq 0" "${refusal(BODY_RULES.ambiguousMultipart, 400, 'The multipart body is ambiguous')}"`,
    `SecRule TX:is_text "@eq 1" "id:${TEXT_BODY_RULE},phase:2,pass,log,msg:'The body is text'"`,
    // The form's parser splits text at each = and &, so these two need it whole.
    scoreText(BODY_RULES.sqlInText, '@detectSQLi', 'SQL injection in a text body'),
    scoreText(
      BODY_RULES.traversalInText,
      String.raw`@rx (?:\.\.[\x5c/]){3}`,
      'Path traversal in a text body',
    ),
  ];
}

function levelRules(): string[] {
  // The Core Rule Set calls it `paranoia_level` in version 3 and `blocking_paranoia_level` in 4.
  const levels = Object.entries(PARANOIA_LEVELS).map(([level, paranoia]) =>
    when('UNIQUE_ID', labelMatches({ level }), 99010 + paranoia, [
      `setvar:tx.paranoia_level=${paranoia}`,
      `setvar:tx.blocking_paranoia_level=${paranoia}`,
    ]),
  );
  const onlyAtHigh = Object.values(RULES_ONLY_AT_HIGH).flat();
  const forGraphql = RULES_OFF_FOR_GRAPHQL.map(
    (id) => `ctl:ruleRemoveTargetById=${id};ARGS:json.query`,
  );
  const graphqlDocument = String.raw`@rx ^\s*(?:(?:query|mutation|subscription|fragment)\b[^{]*)?\{`;
  return [
    ...levels,
    when('UNIQUE_ID', `!${labelMatches({ level: 'high' })}`, 99020, removing(onlyAtHigh)),
    when('ARGS:json.query', graphqlDocument, 99021, forGraphql, 2),
  ];
}

/** `maxBodyMb` is the edge's bound. nginx holds each zone to its own. */
export function renderWafRules(maxBodyMb: number): string {
  return [
    '# Written by the Tidemark agent. Edits are overwritten.',
    ENGINE,
    `SecRequestBodyLimit ${maxBodyMb * 1024 * 1024}`,
    when('UNIQUE_ID', labelMatches({ mode: 'detect' }), 99030, ['ctl:ruleEngine=DetectionOnly']),
    policy(),
    ...bodyRules(),
    ...levelRules(),
    `Include ${OPERATOR_RULES_FILE}`,
    'Include crs/*.conf',
    `SecRuleRemoveById ${Object.values(RULES_OFF).flat().join(' ')}`,
    ...FIELDS_LEFT_OUT.map(({ rule, target }) => `SecRuleUpdateTargetById ${rule} "!${target}"`),
    '',
  ].join('\n');
}
