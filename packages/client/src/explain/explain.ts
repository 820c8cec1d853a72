import { describeCaches } from '@tidemark/contracts';
import type { ZoneFacts } from './facts.ts';
import {
  cachesStep,
  desiredStep,
  dnssecSteps,
  hidingStep,
  httpsSteps,
  nodesStep,
  rolloutStep,
  type Step,
} from './steps.ts';

export interface Explanation {
  steps: Pick<Step, 'title' | 'lines'>[];
  conclusion: string;
}

/** What the edges themselves answered. */
export type EdgesStep = Step & { isVerified: boolean };

function conclude(facts: ZoneFacts, steps: Step[], isVerified: boolean): string {
  const { zone, version } = facts.propagation;
  const record = facts.isOneRecord ? facts.lookup.records[0] : undefined;
  const subject = record
    ? `${record.name}/${record.type} in ${zone}`
    : `Version ${version} of ${zone}`;
  const obstacle = steps.find((step) => step.obstacle)?.obstacle;
  if (obstacle) return `${subject} is not live everywhere: ${obstacle}.`;

  const state = record && !record.answer ? 'is not in the zone, as' : 'is live, as';
  const evidence = isVerified ? 'every node answers' : 'the nodes report';
  const caches = describeCaches(facts.cachedUntil);
  const lag = caches ? `, but ${caches.replace('Resolvers', 'resolvers')}` : '.';
  return `${subject} ${state} ${evidence}${lag}`;
}

/** Goes from the control plane outwards. The conclusion names the first obstacle on that way. */
export function explainZone(facts: ZoneFacts, edges?: EdgesStep): Explanation {
  const steps = [desiredStep(facts), rolloutStep(facts), nodesStep(facts)];
  if (facts.propagation.kind !== 'files')
    steps.push(
      hidingStep(facts),
      ...httpsSteps(facts),
      ...dnssecSteps(facts),
      ...(edges ? [edges] : []),
      cachesStep(facts),
    );
  return {
    steps: steps.map(({ title, lines }) => ({ title, lines })),
    conclusion: conclude(facts, steps, edges?.isVerified ?? false),
  };
}
