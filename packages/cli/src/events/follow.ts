import { promisify } from 'node:util';
import { printable } from '@tidemark/contracts';
import { type StatusEvent, SubscriptionError, subscribe } from '@tidemark/events';
import { usageError } from '../ctl/failure.ts';
import { describeMissingConnection, readLocalConnection } from '../local-connection.ts';
import { describeEvent } from './describe.ts';

export interface EventsFlags {
  name?: string;
  fromStart?: boolean;
  json?: boolean;
}

const write = promisify<string, void>((text, done) => process.stdout.write(text, done));

async function findNatsUrl(): Promise<string> {
  if (process.env.TIDEMARK_NATS_URL) return process.env.TIDEMARK_NATS_URL;
  const local = await readLocalConnection();
  const serverUrl = process.env.TIDEMARK_URL?.replace(/\/+$/, '');
  // Someone who has named a server must not be shown the events of another.
  if (serverUrl && serverUrl !== local?.url) {
    throw usageError('TIDEMARK_URL is set but TIDEMARK_NATS_URL is not. Events come from NATS.');
  }
  if (local !== null) return local.nats_url;
  throw usageError(
    'No NATS server to follow. Set TIDEMARK_NATS_URL, or start `tidemark up`.\n' +
      describeMissingConnection(),
  );
}

export async function followEvents({ name, fromStart, json }: EventsFlags): Promise<void> {
  if (name !== undefined && fromStart) {
    throw usageError('--from-start cannot go with --name, which carries on where it stopped.');
  }
  const url = await findNatsUrl();
  const stopping = new AbortController();
  const stop = (): void => stopping.abort();
  const { signal } = stopping;
  process.once('SIGINT', stop).once('SIGTERM', stop);
  // After `| head` has gone, the event that could not be written stays unacknowledged.
  process.stdout.once('error', stop);

  function onEvent(event: StatusEvent): Promise<void> {
    const lines = json ? [JSON.stringify(event)] : describeEvent(event);
    return write(lines.map((line) => `${printable(line)}\n`).join(''));
  }

  function onError({ code, message }: SubscriptionError): void {
    if (code === 'handler_failed') return;
    console.error(printable(code === 'unavailable' ? `${message}. Trying again.` : message));
  }

  try {
    const onReady = (): void => console.error('Following status events.');
    await subscribe({ url, name, fromStart, signal, onEvent, onError, onReady });
  } catch (error) {
    const isUsage = error instanceof SubscriptionError && error.code === 'bad_argument';
    throw isUsage ? usageError(error.message) : error;
  }
}
