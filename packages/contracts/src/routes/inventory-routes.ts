import { Attention } from '../attention.ts';
import { pageOf } from '../common.ts';
import { PoolList, Zone, ZoneOwner, ZonesQuery } from '../zones.ts';
import { get, ORG } from './route.ts';

export const inventoryRoutes = {
  getAttention: get('/v1/attention', 'fleet', {
    summary: 'Show the stuck zones, active rollouts, sick nodes and expiring certificates',
    answer: Attention,
  }),
  getOrgAttention: get(`${ORG}/attention`, 'read', {
    summary:
      "Show an organisation's stuck zones, active rollouts, sick nodes and expiring certificates",
    answer: Attention,
  }),
  listAllZones: get('/v1/zones', 'fleet', {
    summary: "List every organisation's zones by name",
    query: ZonesQuery,
    answer: pageOf(Zone),
  }),
  getZoneOwner: get('/v1/zones/:zone', 'fleet', {
    summary: 'Tell which organisation has a zone',
    answer: ZoneOwner,
  }),
  listPools: get('/v1/pools', 'fleet', {
    summary: 'List the pools, with their numbers of nodes and zones',
    answer: PoolList,
  }),
  listOrgPools: get(`${ORG}/pools`, 'read', {
    summary: "List the pools, with their numbers of nodes and of an organisation's zones",
    answer: PoolList,
  }),
};
