import * as dnssec from '../dnssec.ts';
import { ChangeQuery, ChangeResult, ReasonOnly } from '../zones.ts';
import { get, post, ZONE } from './route.ts';

const keyChange = {
  needsWhole: 'zone',
  query: ChangeQuery,
  answer: ChangeResult,
  changesZone: true,
} as const;

export const dnssecRoutes = {
  getDnssec: get(`${ZONE}/dnssec`, 'read', {
    summary: "Read a zone's DNSSEC stage, what it waits for, its keys and its DS",
    answer: dnssec.Dnssec,
  }),
  rollOverKey: post(`${ZONE}/dnssec/rollover`, 'write', {
    ...keyChange,
    summary: "Begin to replace a signed zone's keys with a new one",
    body: ReasonOnly,
  }),
  importKeys: post(`${ZONE}/dnssec/import`, 'write', {
    ...keyChange,
    summary: 'Sign with keys of your own, and set `dnssec` to on',
    body: dnssec.ImportKeys,
  }),
  abandonKey: post(`${ZONE}/dnssec/abandon`, 'write', {
    ...keyChange,
    summary: 'Let nodes drop a key that a restore has lost',
    body: dnssec.AbandonKey,
  }),
  confirmParent: post(`${ZONE}/dnssec/confirm`, 'write', {
    summary: "Say that the parent's DS records are as offered",
    needsWhole: 'zone',
    body: dnssec.ConfirmParent,
    answer: dnssec.Dnssec,
  }),
};
