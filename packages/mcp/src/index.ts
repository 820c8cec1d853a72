export { serveOnStdio } from './server.ts';
export type { Connect } from './tool.ts';
