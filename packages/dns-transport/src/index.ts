export * from './client.ts';
export * from './keys.ts';
export * from './responses.ts';
export * from './server.ts';
