export { type AgentOptions, type RunningAgent, startAgent } from './agent.ts';
export { leaveFleet } from './poll/membership.ts';
export {
  parseSettings,
  type Settings,
  SettingsError,
  type SettingsInput,
} from './settings/settings.ts';
export { readSettingsFile } from './settings/settings-file.ts';
export { type AgentStatus, readAgentStatus } from './state/status-socket.ts';
