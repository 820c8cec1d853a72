import type { ReportWriter } from '@tidemark/reports';
import { RELEASE_POLLS_SUBJECT } from '@tidemark/rpc';
import type { NatsLink } from '@tidemark/runtime';
import type { HeldPolls } from './held-polls.ts';

/** Answers a node's held polls when any service asks: a live node then polls again at once. */
export function releasePollsOnRequest(
  nats: NatsLink,
  reports: ReportWriter,
  heldPolls: HeldPolls,
): void {
  // If the old process is alive, this shows the clone now and not a poll interval later.
  reports.on('restart', (nodeIds) => {
    if (nats.isConnected) nats.connection.publish(RELEASE_POLLS_SUBJECT, JSON.stringify(nodeIds));
  });
  nats.onConnect((connection) =>
    connection.subscribe(RELEASE_POLLS_SUBJECT, {
      callback: (error, message) => {
        if (error) return;
        const nodeIds = new Set(message.json<string[]>());
        heldPolls.end('over', (node) => nodeIds.has(node.id));
      },
    }),
  );
}
