import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { ClientOptions, TidemarkClient } from '@tidemark/client';
import type { StatusEvent } from '@tidemark/events';
import { expect, inject } from 'vitest';
import { eventually, launcherOf } from '../../support/processes.ts';
import { followStatusEvents } from '../../support/status-feed.ts';
import { RELEASES } from './releases.ts';

export type BuiltRelease = ReturnType<typeof builtRelease>;
export type Subscriber = Awaited<ReturnType<BuiltRelease['subscribe']>>;

export const BUILT_RELEASES = RELEASES.map(({ version }) => builtRelease(version));

/** The command, typed client and subscriber of a release, as its package ships them. */
function builtRelease(version: string) {
  const checkout = join(inject('releasesDir'), version);
  const dist = join(checkout, 'dist');
  const importLibrary = (file: string) => import(pathToFileURL(join(dist, 'library', file)).href);
  const launch = launcherOf(checkout);

  async function createClient(options: ClientOptions): Promise<TidemarkClient> {
    const library = await importLibrary('client.js');
    return new library.TidemarkClient(options);
  }

  /** Starts at the oldest event or, under a name that NATS knows, where that name stopped. */
  async function subscribe(natsUrl: string, name: string) {
    const library = await importLibrary('events.js');
    const events: StatusEvent[] = [];
    const errors: string[] = [];
    const stopping = new AbortController();
    const ended = library.subscribe({
      url: natsUrl,
      name,
      signal: stopping.signal,
      onEvent: (event: StatusEvent) => events.push(event),
      onError(error: Error & { code: string }) {
        // The stream may not have been made yet.
        if (error.code !== 'unavailable') errors.push(error.message);
      },
    });

    /** Also returns on an error, which would otherwise show only as a timeout. */
    async function received(fields: object) {
      await eventually(() => {
        if (errors.length === 0) expect(events).toContainEqual(expect.objectContaining(fields));
      });
      expect(errors).toEqual([]);
    }

    /** Compares with the raw stream, so that a message dropped in silence is noticed too. */
    async function expectNothingSkipped() {
      const feed = await followStatusEvents(natsUrl);
      try {
        await eventually(() => {
          if (errors.length === 0) expect(idsOf(events)).toEqual(idsOf(feed.events));
        });
      } finally {
        await feed.close();
      }
      expect(errors).toEqual([]);
    }

    async function stop() {
      stopping.abort();
      await ended;
    }
    return { events, received, expectNothingSkipped, stop };
  }

  return { version, launch, createClient, subscribe };
}

function idsOf(events: { id: string }[]) {
  return new Set(events.map(({ id }) => id));
}
