import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { EDGE_RULES, LIMITS } from '@tidemark/contracts';
import { JSON_LINES_MEDIA_TYPE } from './media-types.ts';
import { matching, removing, when } from './rule-syntax.ts';

// Each rule costs ModSecurity the square of a request's fields. So where there are many, a script
// reads them once, and the rules are given only the different texts among them.

export const GATHER_FIELDS_SCRIPT = 'gather-fields.lua';
export const MANY_FIELDS_FILE = 'many-fields.rules';

const MANY_FIELDS = 1000;
/** The parser's own cost grows with the square too, so it stops here. A query with as many is refused. */
const MOST_PARSED_FIELDS = LIMITS.wafQueryFields;
/** Those of phase 1 never see a body. */
const BODY_RULE = /^SecRule (\S+) (?:.*\\\n){1,2}\s*"id:(\d+),\\\n\s*phase:2,/gm;

/** These parse or decode a value from its start, so they get plain values one by one. */
const RULES_FOR_WHOLE_VALUES = [934100, 941100, 942100];
/** These need punctuation, which a plain value lacks, and would find it in a batch's line breaks. */
const RULES_FOR_LINE_BREAKS = [921110, 921120, 921130, 932100, 932105, 932106, 932110, 932115];
/** It looks for certain numbers, which no other rule needs. */
const RULE_FOR_NUMBERS = 942220;
const NOT_GATHERED = '!@rx ^(?:JSON|URLENCODED)$';
const TOO_LARGE = 'setvar:tx.is_too_large=1';
/** The files that set the rules up, know the main kinds of attack, and refuse. */
const NEEDED_FILES = [901, 920, 921, 930, 931, 932, 933, 941, 942, 949];

interface FieldRule {
  id: number;
  /** `ARGS`, `ARGS_NAMES` or both. */
  collections: string[];
}

async function fieldRulesIn(ruleSet: string): Promise<FieldRule[]> {
  const files = (await readdir(ruleSet)).filter((file) => /^REQUEST-.*\.conf$/.test(file));
  const texts = await Promise.all(files.map((file) => readFile(join(ruleSet, file), 'utf8')));
  for (const number of NEEDED_FILES) {
    const text = texts[files.findIndex((file) => file.startsWith(`REQUEST-${number}-`))] ?? '';
    if (/^SecRule /m.test(text)) continue;
    throw new Error(`the Core Rule Set in ${ruleSet} has no rules in REQUEST-${number}-*.conf`);
  }
  return [...texts.join('\n').matchAll(BODY_RULE)]
    .map(([, targets = '', id]) => ({
      id: Number(id),
      collections: targets.split('|').filter((target) => /^ARGS(?:_NAMES)?$/.test(target)),
    }))
    .filter(({ collections }) => collections.length > 0);
}

/** What the script gathers for a rule. A selector cannot have a `|`, so it goes by first letters. */
function gatheredFor({ id, collections }: FieldRule): string {
  const kinds = collections.includes('ARGS_NAMES') ? ['name'] : [];
  if (collections.includes('ARGS')) {
    kinds.push('value');
    if (RULES_FOR_WHOLE_VALUES.includes(id)) kinds.push('plain');
    else if (!RULES_FOR_LINE_BREAKS.includes(id)) kinds.push('batch');
  }
  if (id === RULE_FOR_NUMBERS) kinds.push('digits');
  return `TX:/^field_[${kinds.map(([letter]) => letter).join('')}]/`;
}

/** Only the script has read the rest of the body. The parser's error is waived if the script found no stray text. */
function whereParserStopped(mostParsed: number): string[] {
  return [
    when('&ARGS', `@lt ${mostParsed}`, 99055, ['skip:4'], 2),
    when('REQBODY_PROCESSOR', NOT_GATHERED, 99056, ['skip:3'], 2),
    when('&TX:is_gathered', '@eq 0', 99057, [TOO_LARGE], 2),
    // What rule 944110 looks for. Its second half is chained, and cannot be given other targets.
    when('TX:/^field_[nvb]/', matching('runtime|processbuilder'), 99058, ['chain'], 2),
    String.raw`  SecRule TX:/^field_[nvb]/ "@rx unmarshaller|base64data|java\." "${TOO_LARGE}"`,
    when('&TX:is_not_json', '@eq 0', 99059, removing([EDGE_RULES.unparsable]), 2),
  ];
}

/** Throws for a rule set that has lost a part, before it can replace a whole one. */
export async function renderManyFieldsRules(
  ruleSet: string,
  hasOperatorRules: boolean,
): Promise<string> {
  const rules = await fieldRulesIn(ruleSet);
  if (rules.length === 0) throw new Error(`the Core Rule Set in ${ruleSet} has no rules`);
  const removals = rules.flatMap(({ id, collections }) =>
    collections.map((collection) => `ctl:ruleRemoveTargetById=${id};${collection}`),
  );
  const asLines = ['setvar:tx.is_json_lines=1', `setvar:tx.fields=+${MANY_FIELDS}`];
  // The operator's rules read the parser's fields, and must see them all.
  const mostParsed = hasOperatorRules ? LIMITS.wafFields : MOST_PARSED_FIELDS;
  return [
    `SecArgumentsLimit ${mostParsed}`,
    when('&ARGS', '@unconditionalMatch', 99060, ['setvar:tx.fields=%{MATCHED_VAR}'], 2),
    when('TX:fields', `@ge ${LIMITS.wafFields}`, 99062, [TOO_LARGE], 2),
    when('INBOUND_DATA_ERROR', '@eq 1', 99063, [TOO_LARGE], 2),
    // JSON lines have no parser, and as one text their quotes cost some rules the square too.
    when('REQUEST_HEADERS:Content-Type', matching(JSON_LINES_MEDIA_TYPE), 99064, asLines, 2),
    when('REQBODY_PROCESSOR', NOT_GATHERED, 99065, ['skip:1'], 2),
    when('TX:fields', `@gt ${MANY_FIELDS}`, 99066, [`exec:${GATHER_FIELDS_SCRIPT}`], 2),
    when('TX:is_gathered', '@eq 1', 99061, removals, 2),
    ...whereParserStopped(mostParsed),
    ...rules.map((rule) => `SecRuleUpdateTargetById ${rule.id} "${gatheredFor(rule)}"`),
    '',
  ].join('\n');
}
