export { freePort } from './free-port.ts';
export { type FolderLock, FolderLockedError, lockDataFolder } from './processes/lock.ts';
export type { ProgramName } from './programs/catalog.ts';
export {
  environmentFor,
  type FindOptions,
  findPrograms,
  MissingProgramsError,
  type Program,
} from './programs/find.ts';
export type { ServerName } from './servers/definition.ts';
export type { EmbeddedServer } from './servers/server.ts';
export {
  type EmbeddedServers,
  type EmbeddedServersOptions,
  fetchServerPrograms,
  startEmbeddedServers,
} from './servers/start.ts';
