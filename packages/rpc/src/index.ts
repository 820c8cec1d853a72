export * from './alert-questions.ts';
export * from './config-client.ts';
export * from './log-follower.ts';
export * from './propagation-client.ts';
export * from './requester.ts';
export * from './requests.ts';
export * from './responder.ts';
export * from './subjects.ts';
