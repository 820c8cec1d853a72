import { PageQuery, pageOf } from '../common.ts';
import { LIMITS } from '../limits.ts';
import * as rollouts from '../rollouts.ts';
import { ChangeQuery, ReasonOnly, RecordDiff } from '../zones.ts';
import { get, ORG, post, put, ZONE } from './route.ts';

const ROLLOUT = `${ZONE}/rollouts/:rollout` as const;

const action = { body: ReasonOnly, answer: rollouts.Rollout } as const;
const setPolicy = { body: rollouts.SetRolloutPolicy, answer: rollouts.RolloutPolicy } as const;

export const rolloutRoutes = {
  startRollout: post(`${ZONE}/rollouts`, 'write', {
    summary: 'Try a change on waves of nodes, and make it a version if they stay healthy',
    query: ChangeQuery,
    body: rollouts.StartRollout,
    bodyLimitBytes: LIMITS.zoneBodyBytes,
    answer: rollouts.Rollout,
    status: 201,
    changesZone: true,
  }),
  listRollouts: get(`${ZONE}/rollouts`, 'read', {
    summary: "List a zone's rollouts, newest first",
    query: PageQuery,
    answer: pageOf(rollouts.Rollout),
  }),
  listRolloutDiff: get(`${ROLLOUT}/diff`, 'read', {
    summary: 'List all the record sets that a rollout changes',
    query: PageQuery,
    answer: pageOf(RecordDiff),
  }),
  getRollout: get(ROLLOUT, 'read', {
    summary: "Read a rollout, with its waves and each gate's evidence",
    query: rollouts.RolloutQuery,
    answer: rollouts.Rollout,
  }),
  pauseRollout: post(`${ROLLOUT}/pause`, 'write', {
    ...action,
    summary: 'Start no further wave; the gates go on watching',
  }),
  resumeRollout: post(`${ROLLOUT}/resume`, 'write', {
    ...action,
    summary: 'Go on to the next wave',
  }),
  promoteRollout: post(`${ROLLOUT}/promote`, 'write', {
    ...action,
    summary: 'Make the change a version at once, for every node',
  }),
  abortRollout: post(`${ROLLOUT}/abort`, 'write', {
    ...action,
    summary: 'Withdraw the change from the nodes that have it',
  }),
  getOrgRolloutPolicy: get(`${ORG}/rollout-policy`, 'read', {
    answer: rollouts.RolloutPolicy,
    summary: 'Tell whether an organisation requires rollouts for changes of settings',
  }),
  setOrgRolloutPolicy: put(`${ORG}/rollout-policy`, 'write', {
    ...setPolicy,
    needsWhole: 'org',
    summary: "Require rollouts for changes of settings in all of an organisation's zones",
  }),
  getZoneRolloutPolicy: get(`${ZONE}/rollout-policy`, 'read', {
    answer: rollouts.RolloutPolicy,
    summary: 'Tell whether a zone requires rollouts for changes of settings',
  }),
  setZoneRolloutPolicy: put(`${ZONE}/rollout-policy`, 'write', {
    ...setPolicy,
    needsWhole: 'zone',
    summary: "Require rollouts for changes of a zone's settings",
  }),
};
