export { serveOnStdio } from './server.ts';
