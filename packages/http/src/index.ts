export { Admission, isLarge } from './admission.ts';
export * from './api.ts';
export * from './body.ts';
export * from './error-handler.ts';
export * from './gate.ts';
export * from './held-requests.ts';
export * from './limits.ts';
export * from './listen.ts';
export * from './request-id.ts';
