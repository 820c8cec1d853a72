import { Attention } from '../attention.ts';
import { pageOf } from '../common.ts';
import { PoolList, Zone, ZoneOwner, ZonesQuery } from '../zones.ts';
import { ORG, type Route } from './route.ts';

export const inventoryRoutes = {
  getAttention: {
    method: 'GET',
    path: '/v1/attention',
    summary: 'Show the stuck zones, active rollouts, sick nodes and expiring certificates',
    access: 'operator',
    answer: Attention,
  },
  getOrgAttention: {
    method: 'GET',
    path: `${ORG}/attention`,
    summary:
      "Show an organisation's stuck zones, active rollouts, sick nodes and expiring certificates",
    access: 'read',
    answer: Attention,
  },
  listAllZones: {
    method: 'GET',
    path: '/v1/zones',
    summary: "List every organisation's zones by name",
    access: 'operator',
    query: ZonesQuery,
    answer: pageOf(Zone),
  },
  getZoneOwner: {
    method: 'GET',
    path: '/v1/zones/:zone',
    summary: 'Tell which organisation has a zone',
    access: 'operator',
    answer: ZoneOwner,
  },
  listPools: {
    method: 'GET',
    path: '/v1/pools',
    summary: 'List the pools, with their numbers of nodes and zones',
    access: 'operator',
    answer: PoolList,
  },
  listOrgPools: {
    method: 'GET',
    path: `${ORG}/pools`,
    summary: "List the pools, with their numbers of nodes and of an organisation's zones",
    access: 'read',
    answer: PoolList,
  },
} as const satisfies Record<string, Route>;
