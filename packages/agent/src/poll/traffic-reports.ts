import { type Route, routes } from '@tidemark/contracts';
import { pause } from '@tidemark/timing';
import * as z from 'zod';
import type { Edge } from '../edges/edge.ts';
import type { ControlPlane } from './control-plane.ts';
import type { NodeToken } from './node-token.ts';

const REPORT_EVERY_MS = 1000;

/** Sends rollouts' counts and WAF events until the signal aborts. A lost report is not repeated. */
export async function reportTraffic(
  { edge, controlPlane, token }: { edge: Edge; controlPlane: ControlPlane; token: NodeToken },
  signal: AbortSignal,
): Promise<void> {
  const send = ({ path }: Route, body: object): Promise<unknown> =>
    controlPlane.post({ path, token: token.value, body, answer: z.unknown() }, signal);
  while (!signal.aborted) {
    await pause(REPORT_EVERY_MS, signal);
    const rollouts = edge.takeTraffic();
    if (rollouts.length > 0) await send(routes.reportTraffic, { rollouts });
    const events = edge.takeWafEvents();
    if (events.length > 0) await send(routes.reportWafEvents, { events });
  }
}
