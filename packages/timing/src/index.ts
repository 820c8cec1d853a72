// The client and the dashboard use this package in browsers, so it imports nothing from Node.
export * from './backoff.ts';
export * from './format.ts';
export * from './sleep.ts';
