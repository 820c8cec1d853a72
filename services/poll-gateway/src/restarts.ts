import { type NatsLink, RESTARTS_SUBJECT, type ReportWriter } from '@tidemark/runtime';
import type { HeldPolls } from './held-polls.ts';

/**
 * When a node polls from a new process, every gateway answers the node's held polls. If the old
 * process is alive it polls again at once, which shows the clone now and not a poll interval later.
 */
export function answerHeldPollsOnRestart(
  nats: NatsLink,
  reports: ReportWriter,
  heldPolls: HeldPolls,
): void {
  reports.on('restart', (nodeIds) => {
    if (nats.isConnected) nats.connection.publish(RESTARTS_SUBJECT, JSON.stringify(nodeIds));
  });
  nats.onConnect((connection) =>
    connection.subscribe(RESTARTS_SUBJECT, {
      callback: (error, message) => {
        if (!error) heldPolls.endFor(new Set(message.json<string[]>()));
      },
    }),
  );
}
