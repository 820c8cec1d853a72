export { type AgentOptions, type RunningAgent, startAgent } from './agent.ts';
export { leaveFleet } from './poll/join.ts';
export { drainSelf, resumeSelf } from './poll/own-node.ts';
export { type SecondaryKind, secondaryConfig } from './primary/secondary-config.ts';
export * from './settings/settings.ts';
export { readSettingsFile } from './settings/settings-file.ts';
export { forceResume } from './state/state-store.ts';
export { type AgentStatus, readAgentStatus } from './state/status-socket.ts';
export { readText } from './system/files.ts';
