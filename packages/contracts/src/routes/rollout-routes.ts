import { PageQuery, pageOf } from '../common.ts';
import { LIMITS } from '../limits.ts';
import * as rollouts from '../rollouts.ts';
import { ChangeQuery, ReasonOnly, RecordDiff } from '../zones.ts';
import { ORG, type Route, ZONE } from './route.ts';

const ROLLOUT = `${ZONE}/rollouts/:rollout` as const;

const action = {
  method: 'POST',
  access: 'write',
  body: ReasonOnly,
  answer: rollouts.Rollout,
} as const;
const readPolicy = { method: 'GET', access: 'read', answer: rollouts.RolloutPolicy } as const;
const setPolicy = {
  method: 'PUT',
  access: 'write',
  body: rollouts.SetRolloutPolicy,
  answer: rollouts.RolloutPolicy,
} as const;

export const rolloutRoutes = {
  startRollout: {
    method: 'POST',
    path: `${ZONE}/rollouts`,
    summary: 'Try a change on waves of nodes, and make it a version if they stay healthy',
    access: 'write',
    query: ChangeQuery,
    body: rollouts.StartRollout,
    bodyLimitBytes: LIMITS.zoneBodyBytes,
    answer: rollouts.Rollout,
    status: 201,
    changesZone: true,
  },
  listRollouts: {
    method: 'GET',
    path: `${ZONE}/rollouts`,
    summary: "List a zone's rollouts, newest first",
    access: 'read',
    query: PageQuery,
    answer: pageOf(rollouts.Rollout),
  },
  listRolloutDiff: {
    method: 'GET',
    path: `${ROLLOUT}/diff`,
    summary: 'List all the record sets that a rollout changes',
    access: 'read',
    query: PageQuery,
    answer: pageOf(RecordDiff),
  },
  getRollout: {
    method: 'GET',
    path: ROLLOUT,
    summary: "Read a rollout, with its waves and each gate's evidence",
    access: 'read',
    query: rollouts.RolloutQuery,
    answer: rollouts.Rollout,
  },
  pauseRollout: {
    ...action,
    path: `${ROLLOUT}/pause`,
    summary: 'Start no further wave; the gates go on watching',
  },
  resumeRollout: { ...action, path: `${ROLLOUT}/resume`, summary: 'Go on to the next wave' },
  promoteRollout: {
    ...action,
    path: `${ROLLOUT}/promote`,
    summary: 'Make the change a version at once, for every node',
  },
  abortRollout: {
    ...action,
    path: `${ROLLOUT}/abort`,
    summary: 'Withdraw the change from the nodes that have it',
  },
  getOrgRolloutPolicy: {
    ...readPolicy,
    path: `${ORG}/rollout-policy`,
    summary: 'Tell whether an organisation requires rollouts for changes of settings',
  },
  setOrgRolloutPolicy: {
    ...setPolicy,
    path: `${ORG}/rollout-policy`,
    needsWhole: 'org',
    summary: "Require rollouts for changes of settings in all of an organisation's zones",
  },
  getZoneRolloutPolicy: {
    ...readPolicy,
    path: `${ZONE}/rollout-policy`,
    summary: 'Tell whether a zone requires rollouts for changes of settings',
  },
  setZoneRolloutPolicy: {
    ...setPolicy,
    path: `${ZONE}/rollout-policy`,
    needsWhole: 'zone',
    summary: "Require rollouts for changes of a zone's settings",
  },
} as const satisfies Record<string, Route>;
