import {
  type ChangeResult,
  DEFAULT_POOL,
  type Org,
  type RecordEdit,
  routes,
} from '@tidemark/contracts';
import { beyondLimit, ProblemError } from '@tidemark/runtime';
import { checkAutoIsPossible } from '../certificates/zone-tls.ts';
import type { LogTransaction } from '../log/log-writer.ts';
import { adjustZoneCount } from '../orgs/store.ts';
import type { Parts } from '../parts.ts';
import { commitDirectly } from '../rollouts/direct-changes.ts';
import {
  type ChangeCall,
  lockZone,
  readAhead,
  writeOnce,
  type ZoneCall,
  zoneNameOf,
} from './change-call.ts';
import { checkIfMatch } from './conditions.ts';
import { type Draft, draftEdits, draftNewRecords, draftRollback, emptyZone } from './drafts.ts';
import { normaliseEdit } from './input.ts';
import { checkPoolsKept } from './pools.ts';
import { readRecordChanges } from './record-changes.ts';
import { checkMayCreate } from './reserved-names.ts';
import { draftImport, readZoneFile } from './zone-file.ts';
import { claimName, readPredecessors, type ZoneRow } from './zone-store.ts';

type Prepare = (transaction: LogTransaction, org: Org) => Promise<{ zone: ZoneRow; draft: Draft }>;
type Revise = (zone: ZoneRow, transaction: LogTransaction, org: Org) => Promise<Draft>;

async function change(parts: Parts, call: ChangeCall, prepare: Prepare): Promise<ChangeResult> {
  const dryRun = call.query.dry_run;
  const options = { author: call.caller.name ?? '', dryRun };
  const result = await writeOnce(parts, call, async (transaction, org) => {
    const { zone, draft } = await prepare(transaction, org);
    if (!draft.rolledBackTo) checkAutoIsPossible(parts.settings, draft.settings);
    return commitDirectly(transaction, zone, draft, options);
  });
  // A dry run's ETag is the version it was based on: the If-Match that makes exactly this change.
  const currentVersion = dryRun && result.changed ? result.version - 1 : result.version;
  call.reply.header('etag', `"${currentVersion}"`);
  return result;
}

export function changeExisting(
  parts: Parts,
  call: ZoneCall,
  revise: Revise,
): Promise<ChangeResult> {
  return change(parts, call, async (transaction, org) => {
    const zone = await lockZone(transaction, org, call);
    return { zone, draft: await revise(zone, transaction, org) };
  });
}

function editOne(edit: RecordEdit, reason: string | undefined): Revise {
  return async (zone, transaction) => ({
    ...(await draftEdits(transaction, zone, [await normaliseEdit(edit, zone.name)])),
    reason,
  });
}

export function addChangeRoutes(parts: Parts): void {
  const { api, settings } = parts;

  api.route(routes.createZone, async (call) => {
    const { name, records: given = [], pools = [DEFAULT_POOL], ...rest } = call.body;
    const readRecords = await readAhead(() => draftNewRecords(given, name));
    return change(parts, call, async (transaction, org) => {
      const zone = emptyZone(org, name);
      const { zones } = call.caller;
      if (zones && !zones.includes(zone.name)) throw beyondLimit(zones, `create ${zone.name}`);
      await checkIfMatch(transaction, call.request.headers['if-match'], zone);
      await checkMayCreate(transaction, zone.name);
      const records = await readRecords();
      await claimName(transaction, org, zone.name);

      const added = call.query.dry_run ? 0 : 1;
      const zonesBefore = (await adjustZoneCount(transaction, org, added)) - added;
      if (zonesBefore >= settings.zonesPerOrg) {
        const detail = `An organisation can have at most ${settings.zonesPerOrg} zones.`;
        throw new ProblemError('limit_exceeded', detail);
      }
      const { lastVersion, ...inherited } = await readPredecessors(transaction, zone);
      return { zone: { ...zone, ...inherited }, draft: { ...rest, pools, records, lastVersion } };
    });
  });

  api.route(routes.updateZone, (call) => changeExisting(parts, call, async () => call.body));

  api.route(routes.deleteZone, (call) =>
    changeExisting(parts, call, async (_zone, transaction, org) => {
      if (!call.query.dry_run) await adjustZoneCount(transaction, org, -1);
      return { ...call.body, pools: [], deleted: true };
    }),
  );

  api.route(routes.putRecordSet, (call) => {
    const { name, type } = call.params;
    const { content, ttl, reason } = call.body;
    return changeExisting(parts, call, editOne({ op: 'set', name, type, content, ttl }, reason));
  });

  api.route(routes.deleteRecordSet, (call) => {
    const { name, type } = call.params;
    return changeExisting(parts, call, editOne({ op: 'delete', name, type }, call.body.reason));
  });

  api.route(routes.changeZone, async (call) => {
    const { changes, records, force, ...rest } = call.body;
    const readRecords = await readAhead(async () =>
      readRecordChanges(
        { changes, records, force },
        await zoneNameOf(parts, call),
        call.query.dry_run,
      ),
    );
    return changeExisting(parts, call, async (zone, transaction) => {
      const draftRecords = await readRecords();
      return { ...(await draftRecords(transaction, zone)), ...rest };
    });
  });

  api.route(routes.importZoneFile, async (call) => {
    const { unsigned, publish_proxied: publishProxied } = call.query;
    const readFile = await readAhead(async () =>
      readZoneFile(call.body, await zoneNameOf(parts, call), { unsigned, publishProxied }),
    );
    return changeExisting(parts, call, async (zone, transaction) =>
      draftImport(transaction, zone, await readFile(), call.query),
    );
  });

  api.route(routes.rollback, (call) =>
    changeExisting(parts, call, async (zone, transaction) => {
      const { version, force, reason = `Roll back to version ${version}` } = call.body;
      const draft = await draftRollback(transaction, zone, version);
      const notices = checkPoolsKept(zone, draft, { force, dryRun: call.query.dry_run });
      return { ...draft, reason, notices, diffOffset: call.query.diff_offset };
    }),
  );
}
