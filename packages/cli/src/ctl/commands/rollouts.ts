import type { Command } from 'commander';
import { addWaitOptions, declare, declareGroup, optionalValueOption } from './declare.ts';

const ACTIONS = {
  pause: 'Start no further wave; a failing gate still aborts it',
  resume: 'Go on to the next wave',
  promote: 'Make the change a version at once, for every node',
  abort: 'Withdraw the change from the nodes that have it',
} as const;

export function declareRollouts(parent: Command): void {
  const summary = 'Follow and steer the changes that were made with --rollout';
  const rollouts = declareGroup(parent, 'rollouts', summary, 'show example.com');

  declare(rollouts, {
    usage: 'list [zone]',
    summary:
      "List a zone's rollouts, newest first; without one, all that are unfinished (operators)",
    examples: ['example.com', ''],
    action: async () => (await import('../rollouts/read.ts')).listRollouts,
  }).option('--limit <count>', 'how many rollouts', '20');

  declare(rollouts, {
    usage: 'show <zone> [id]',
    summary: "Show the latest rollout's waves and each gate's evidence, or another's",
    examples: ['example.com'],
    action: async () => (await import('../rollouts/read.ts')).showRollout,
  });

  const wait = declare(rollouts, {
    usage: 'wait <zone> [id]',
    summary: 'Wait until the change is on every node, or aborted and withdrawn',
    examples: ['example.com --timeout 10m'],
    action: async () => (await import('../rollouts/steer.ts')).waitForRollout,
  });
  addWaitOptions(wait).option(
    '--timeout <duration>',
    'how long to wait (default: long enough for the plan)',
  );

  for (const name of Object.keys(ACTIONS) as (keyof typeof ACTIONS)[]) {
    const command = declare(rollouts, {
      usage: `${name} <zone> [id]`,
      summary: ACTIONS[name],
      examples: ['example.com'],
      action: async () => (await import('../rollouts/steer.ts')).steerRollout(name),
    });
    if (name !== 'resume') command.option('--reason <text>', 'why; it is shown with the rollout');
    if (name === 'pause') continue;
    addWaitOptions(
      command.addOption(optionalValueOption('--wait', 'duration', 'as `rollouts wait` does')),
    );
  }

  declare(rollouts, {
    usage: 'policy [zone]',
    summary:
      'Show or set whether changes of settings need a rollout, in a zone or the organisation',
    examples: ['--require', 'example.com --no-require'],
    action: async () => (await import('../rollouts/policy.ts')).rolloutPolicy,
  })
    .option('--require', 'refuse direct changes, unless they say --now')
    .option('--no-require', 'allow direct changes');
}
