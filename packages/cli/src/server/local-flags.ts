import { type Command, InvalidArgumentError } from 'commander';

export interface LocalFlags {
  data?: string;
  port?: number;
}

function parsePort(text: string): number {
  if (/^\d{1,5}$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError('It must be a number from 0 to 65535.');
}

export function withLocalFlags(command: Command): Command {
  return command
    .option('--data <dir>', 'data folder (default: TIDEMARK_DATA, else ~/.local/share/tidemark)')
    .option('--port <port>', 'loopback port; 0 picks one (default: 7480 if it is free)', parsePort);
}
