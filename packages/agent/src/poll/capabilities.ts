import { ROLLOUT_CAPABILITIES, SETTING_CAPABILITIES } from '@tidemark/contracts';
import type { Settings } from '../settings/settings.ts';

export function capabilitiesOf({ nginx, verify }: Settings): string[] {
  const capabilities = [...SETTING_CAPABILITIES, ROLLOUT_CAPABILITIES.trials];
  if (nginx || verify) capabilities.push(ROLLOUT_CAPABILITIES.checks);
  if (nginx) capabilities.push(ROLLOUT_CAPABILITIES.traffic);
  return capabilities;
}
