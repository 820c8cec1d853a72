import type { Command } from '../processes/launch.ts';
import type { Program } from '../programs/find.ts';

export type ServerName = 'postgres' | 'redis' | 'nats';

export const USER = 'tidemark';

export interface ServerSettings {
  program: Program;
  /** Holds the server's password, configuration and log. */
  folder: string;
  /** The folder "data" inside it: everything that the server stores. */
  storeDir: string;
  port: number;
  /** Hexadecimal, so it needs no quoting anywhere. */
  password: string;
  durable: boolean;
}

/** What differs between the three servers. */
export interface ServerDefinition {
  title: string;
  /** Logged once it serves. A probe of the port could be answered by whoever won a race for it. */
  readyLine: RegExp;
  url(settings: ServerSettings): string;
  /** Readies the folder, in which nothing is running, and returns the command that serves it. */
  prepare(settings: ServerSettings, signal: AbortSignal | undefined): Promise<Command>;
}
