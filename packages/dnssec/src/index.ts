export { readKeyFiles } from './key-files.ts';
export * from './keys.ts';
export { hashName } from './nsec3.ts';
export * from './sign-zone.ts';
export * from './stages.ts';
export * from './step.ts';
export { findAnswerFault } from './validate.ts';
