export { DnsError } from './error.ts';
export { normaliseOwnerName, normaliseZoneName } from './names/names.ts';
export { normaliseOrigin } from './origin.ts';
export { checkRecordSetsAtName } from './records/record-sets.ts';
export { renderRecords } from './records/render.ts';
export { normaliseType } from './records/types.ts';
export { normaliseValue, sortContent } from './records/values.ts';
