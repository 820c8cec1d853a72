export { DnsError, quote } from './error.ts';
export { hasOrigin, hostRuleFinder, matchingNames, originsOf } from './hosts.ts';
export { decodeMessage } from './messages/decode.ts';
export { encodeMessage, splitIntoMessages } from './messages/encode.ts';
export * from './messages/message.ts';
export * from './messages/records.ts';
export * from './messages/tsig.ts';
export { covers, isHostName, selfAndParents } from './names/coverage.ts';
export {
  APEX,
  fullOwnerName,
  isWithin,
  normaliseFullName,
  normaliseOwnerName,
  normaliseZoneName,
  ownerNameOf,
  relativeName,
} from './names/names.ts';
export {
  asciiSearch,
  normaliseOwnerSearch,
  normaliseSearch,
  PUNYCODE_PREFIX,
  unicodeName,
} from './names/search.ts';
export { normaliseOrigin } from './origin.ts';
export { answerFinder } from './records/answer.ts';
export { DIGEST_OF_NO_RECORDS, joinDigests, toggleInDigest } from './records/digest.ts';
export { spellGenericData } from './records/generic.ts';
export { compareKeys, keyOf, type RecordKey } from './records/keys.ts';
export { matchesAny, normalisePattern } from './records/patterns.ts';
export { checkRecordSetsAtName } from './records/record-sets.ts';
export { renderRecords } from './records/render.ts';
export * from './records/signed.ts';
export { apexRecords, NEGATIVE_TTL_SECONDS, SOA_TTL_SECONDS } from './records/soa.ts';
export { countSplitValues, renderTxt, toServedSet, toTxtList, txtOf } from './records/txt.ts';
export { HOST_TYPES, normaliseType, SUPPORTED_TYPES, typeCodeOf } from './records/types.ts';
export { normaliseValue, sortContent } from './records/values.ts';
export { concatBytes, integerBytes, nameBytes, Wire } from './records/wire.ts';
export { guessZoneName } from './zone-files/guess-name.ts';
export {
  type ParsedZoneFile,
  type ParseOptions,
  parseZoneFile,
  parseZoneFileInSteps,
} from './zone-files/parse.ts';
export { renderZoneFileHeader } from './zone-files/render.ts';
export { ZoneFileError } from './zone-files/report.ts';
