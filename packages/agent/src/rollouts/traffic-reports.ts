import { routes } from '@tidemark/contracts';
import { pause } from '@tidemark/timing';
import * as z from 'zod';
import type { Edge } from '../edges/edge.ts';
import type { ControlPlane } from '../poll/control-plane.ts';
import type { NodeToken } from '../poll/node-token.ts';

const REPORT_EVERY_MS = 1000;

/** Sends the counts until the signal aborts. A lost report is not repeated: it only thins the sample. */
export async function reportTraffic(
  { edge, controlPlane, token }: { edge: Edge; controlPlane: ControlPlane; token: NodeToken },
  signal: AbortSignal,
): Promise<void> {
  while (!signal.aborted) {
    await pause(REPORT_EVERY_MS, signal);
    const rollouts = edge.takeTraffic();
    if (rollouts.length === 0) continue;
    const { path } = routes.reportTraffic;
    await controlPlane.post(
      { path, token: token.value, body: { rollouts }, answer: z.unknown() },
      signal,
    );
  }
}
