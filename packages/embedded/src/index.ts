export * from './files.ts';
export { freePort, isFree } from './free-port.ts';
export * from './processes/accounts.ts';
export { lockDataFolder } from './processes/lock.ts';
export { type LiveProcess, listPids, readProcess } from './processes/proc.ts';
export type { ProgramName } from './programs/catalog.ts';
export { environmentFor, findPrograms, type Program } from './programs/find.ts';
export type { ServerName } from './servers/definition.ts';
export { startEmbeddedServers } from './servers/start.ts';
