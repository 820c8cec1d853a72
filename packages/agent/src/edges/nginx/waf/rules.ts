import { EDGE_RULES, LIMITS } from '@tidemark/contracts';
import { LOGGING_RULES, RECORD_MATCH } from './event-log.ts';
import {
  BINARY_MEDIA_TYPE,
  CALENDAR_OR_CARD_MEDIA_TYPE,
  JSON_LINES_MEDIA_TYPE,
  JSON_MEDIA_TYPE,
  KNOWN_MEDIA_TYPE,
  mediaType,
  XML_MEDIA_TYPE,
} from './media-types.ts';
import { OTHER_PLACE_RULES } from './other-places.ts';
import {
  badRequest,
  DETECT_TRAVERSAL,
  finding,
  matching,
  refusal,
  removing,
  removingFields,
  when,
} from './rule-syntax.ts';
import { labelMatches } from './transaction-id.ts';
import {
  ALLOWED_METHODS,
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
export const RULE_SET_LINK = 'crs';

const PARANOIA_LEVELS = { low: 1, medium: 2, high: 3 };
/** These turn the engine off for some requests from loopback, where a balancer may be. */
const LOOPBACK_EXCEPTIONS = [905100, 905110];

const TYPE = 'REQUEST_HEADERS:Content-Type';
const LEAVE_OUT_RAW_BODY = 'ctl:ruleRemoveTargetByTag=OWASP_CRS;REQUEST_BODY';

/** Like `codecs=opus`. Rule 920470 knows only the parameters of text, forms and XML. */
const PLAIN_PARAMETER = String.raw`; ?[\w-]+=(?:[\w.+-]+|\x22[\w.+, -]+\x22)`;

// Never `ctl:requestBodyAccess=Off`: it skips all of phase 2, where the query is judged too.
const ENGINE = `SecRuleEngine On
SecRequestBodyAccess On
SecRequestBodyNoFilesLimit 1048576
SecRequestBodyLimitAction Reject
SecArgumentsLimit ${LIMITS.wafFields}
SecResponseBodyAccess Off
SecAuditEngine Off
SecUnicodeMapFile ${UNICODE_MAP_FILE} ${CODE_PAGE}
SecDefaultAction "phase:1,nolog,pass,${RECORD_MATCH}"
SecDefaultAction "phase:2,nolog,pass,${RECORD_MATCH}"`;

function policy(): string {
  const variables = {
    crs_setup_version: '334',
    is_text: '0',
    allowed_methods: ALLOWED_METHODS.join(' '),
    restricted_headers: `${RESTRICTED_HEADERS} /content-encoding/`,
    restricted_extensions: RESTRICTED_EXTENSIONS.map((extension) => `.${extension}/`).join(' '),
  };
  const actions = Object.entries(variables).map(([name, value]) => `setvar:'tx.${name}=${value}'`);
  return `SecAction "id:99001,phase:1,pass,nolog,${actions.join(',')}"`;
}

/** A body of an unknown type, or of none, is read as text, since the origin may parse it all the same. */
function parserRules(): string[] {
  const asText = ['ctl:requestBodyProcessor=URLENCODED', 'setvar:tx.is_text=1'];
  const allowCompression = `setvar:'tx.restricted_headers=${RESTRICTED_HEADERS}'`;
  const withParameters = `(?=${BINARY_MEDIA_TYPE}|${CALENDAR_OR_CARD_MEDIA_TYPE})[^;]+(?:${PLAIN_PARAMETER})+$`;
  return [
    when(TYPE, matching(JSON_MEDIA_TYPE), 99002, ['ctl:requestBodyProcessor=JSON']),
    when(TYPE, matching(XML_MEDIA_TYPE), 99003, ['ctl:requestBodyProcessor=XML']),
    when(TYPE, matching(BINARY_MEDIA_TYPE), 99006, [allowCompression]),
    when(TYPE, matching(withParameters), 99026, removing([920470])),
    when(TYPE, `!${matching(KNOWN_MEDIA_TYPE)}`, 99007, asText),
    `SecRule &${TYPE} "@eq 0" "id:99025,phase:1,pass,nolog,chain"`,
    `  SecRule REQUEST_HEADERS:Content-Length "@gt 0" "${asText.join(',')}"`,
    // Its fields are inspected one by one, and the rest is files.
    when('REQBODY_PROCESSOR', '@streq MULTIPART', 99027, [LEAVE_OUT_RAW_BODY]),
  ];
}

/** These methods' bodies are XML, though clients such as curl call them forms or give no type. */
function webDavRules(): string[] {
  const asXml = [
    'ctl:requestBodyProcessor=XML',
    'setvar:tx.is_text=0',
    'setvar:tx.is_unlabelled=1',
    ...removing([920340, 920341]),
  ];
  return [
    when(
      'REQUEST_METHOD',
      '!@rx ^(?:PROPFIND|PROPPATCH|REPORT|LOCK|SEARCH|ACL|MKCALENDAR)$',
      99048,
      ['skipAfter:WEBDAV'],
    ),
    when('REQUEST_HEADERS:Content-Length', '@eq 0', 99049, ['skipAfter:WEBDAV']),
    when(TYPE, matching(mediaType('application/x-www-form-urlencoded')), 99051, asXml),
    `SecRule &${TYPE} "@eq 0" "id:99052,phase:1,pass,nolog,chain"`,
    `  SecRule REQUEST_HEADERS:Content-Length "@gt 0" "${asXml.join(',')}"`,
    'SecMarker WEBDAV',
    // A comment or an attribute could hide fields from the rules, for an origin that believes the label.
    when('&TX:is_unlabelled', '@eq 0', 99053, ['skip:1'], 2),
    `SecRule REQUEST_BODY "@rx &(?![#\\w]+;)|;[^;<\\s]*=" "${badRequest(EDGE_RULES.xmlOrForm, 'The body could be XML or a form')}"`,
  ];
}

/**
 * ModSecurity cannot take the body's fields from a rule without the query's. So these hold only
 * while the query has nothing for those rules to find.
 */
function allowancesForBodies(): string[] {
  const graphql = matching(mediaType('application/graphql'));
  return [
    when('ARGS_GET_NAMES', String.raw`@rx [\r\n%&]`, 99028, ['skip:1']),
    // Read as a form, text is all names of fields, and 921150 refuses a line break in one.
    when('TX:is_text', '@eq 1', 99029, removing([921150])),
    when('QUERY_STRING', String.raw`@rx [^\w.,=&-]`, 99031, ['skip:3']),
    // Their lines look like headers, such as LOCATION.
    when(TYPE, matching(CALENDAR_OR_CARD_MEDIA_TYPE), 99047, removingFields([921120])),
    when(TYPE, graphql, 99022, removingFields(RULES_OFF_FOR_GRAPHQL)),
    when(TYPE, matching(JSON_LINES_MEDIA_TYPE), 99023, removingFields(RULES_OFF_FOR_JSON_LINES)),
  ];
}

/** What the origin might read otherwise than the rules do. */
function refusalsOfUnreadable(): string[] {
  const { tooLargeToInspect, unparsable, ambiguousMultipart } = EDGE_RULES;
  const markTooLarge = ['setvar:tx.is_too_large=1'];
  return [
    `SecRule REQUEST_URI_RAW "@contains #" "${badRequest(EDGE_RULES.fragment, 'The URL has a fragment')}"`,
    `SecRule &ARGS_GET "@ge ${LIMITS.wafQueryFields}" "${refusal(EDGE_RULES.longQuery, 400, 'The query has too many fields')}"`,
    `SecRule &${TYPE} "@gt 1" "${badRequest(EDGE_RULES.twoTypes, 'There is more than one Content-Type')}"`,
    when('REQBODY_ERROR_MSG', '@beginsWith Request body excluding files', 99032, markTooLarge, 2),
    `SecRule TX:is_too_large "@eq 1" "${refusal(tooLargeToInspect, 413, 'The body is too large to inspect')}"`,
    // The zone has excluded that refusal, and with it the body.
    when(
      'TX:is_too_large',
      '@eq 1',
      99033,
      [LEAVE_OUT_RAW_BODY, 'setvar:tx.is_text=0', 'skip:1'],
      2,
    ),
    `SecRule REQBODY_ERROR "!@eq 0" "${badRequest(unparsable, 'The body cannot be parsed')}"`,
    `SecRule MULTIPART_STRICT_ERROR "!@eq 0" "${badRequest(ambiguousMultipart, 'The multipart body is ambiguous')}"`,
  ];
}

/** The form's parser splits text at each = and &, so these two need it whole. */
function wholeTextRules(): string[] {
  const { sqlInText, traversalInText } = EDGE_RULES;
  return [
    when('TX:is_text', '@eq 0', 99034, ['skip:2'], 2),
    `SecRule REQUEST_BODY "@detectSQLi" "${finding(sqlInText, 'SQL injection in a text body')}"`,
    `SecRule REQUEST_BODY "${DETECT_TRAVERSAL}" "${finding(traversalInText, 'Path traversal in a text body')}"`,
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
  const graphqlDocument = String.raw`@rx \A\s*(?:(?:query|mutation|subscription|fragment)\b[^{]*)?\{`;
  return [
    ...levels,
    when('UNIQUE_ID', `!${labelMatches({ level: 'high' })}`, 99020, removing(onlyAtHigh)),
    // A harmless second field of that name must not speak for the first.
    when('&ARGS:json.query', '@gt 1', 99036, ['skip:1'], 2),
    when('ARGS:json.query', graphqlDocument, 99021, forGraphql, 2),
  ];
}

/** `maxBodyMb` is the edge's bound. The proxy holds each zone to its own. */
export function renderWafRules(maxBodyMb: number): string {
  return [
    '# Written by the Tidemark agent. Edits are overwritten.',
    ENGINE,
    `SecRequestBodyLimit ${maxBodyMb * 1024 * 1024}`,
    when('UNIQUE_ID', labelMatches({ mode: 'detect' }), 99030, ['ctl:ruleEngine=DetectionOnly']),
    policy(),
    ...parserRules(),
    ...webDavRules(),
    ...allowancesForBodies(),
    ...refusalsOfUnreadable(),
    ...wholeTextRules(),
    ...OTHER_PLACE_RULES,
    ...levelRules(),
    ...LOGGING_RULES,
    `Include ${OPERATOR_RULES_FILE}`,
    // Again, since only a zone's own settings may turn it off.
    'SecRuleEngine On',
    `Include ${RULE_SET_LINK}/*.conf`,
    'SecRule TX:is_bad_request "@eq 1" "id:99054,phase:2,deny,status:400,nolog"',
    `SecRuleRemoveById ${[...LOOPBACK_EXCEPTIONS, ...Object.values(RULES_OFF).flat()].join(' ')}`,
    ...FIELDS_LEFT_OUT.map(({ rule, target }) => `SecRuleUpdateTargetById ${rule} "!${target}"`),
    '',
  ].join('\n');
}
