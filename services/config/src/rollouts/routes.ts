import { isFinished, LIMITS, type Rollout, routes } from '@tidemark/contracts';
import { keyOf } from '@tidemark/dns';
import { ProblemError, unknownToken } from '@tidemark/runtime';
import { setChangeHeaders, toChange } from '../change-request.ts';
import { toPage } from '../database/paging.ts';
import type { LogTransaction } from '../log/log-writer.ts';
import type { Parts } from '../parts.ts';
import { checkMaySteer } from '../tokens/limits.ts';
import { findCaller } from '../tokens/store.ts';
import {
  findZone,
  lockZoneById,
  requireKind,
  type ZoneReference,
  type ZoneRow,
} from '../zones/zone-store.ts';
import { describeRollout } from './describe.ts';
import { FinishWatch } from './finish-watch.ts';
import { findRollout, type RolloutRow, readRolloutRecords, readRolloutsPage } from './store.ts';
import { abortRollout, completeRollout, pauseRollout, resumeRollout } from './transitions.ts';

interface ActionCall extends ZoneReference {
  params: { org: string; zone: string; rollout: string };
  body: { reason?: string };
}

type Act = (transaction: LogTransaction, row: RolloutRow) => Promise<RolloutRow>;

/** `Aborted by ci: wrong origin` */
function doneBy(verb: string, { caller, body }: ActionCall): string {
  return `${verb} by ${caller.name}${body.reason ? `: ${body.reason}` : ''}`;
}

export function addRolloutRoutes(parts: Parts): void {
  const { api, database, log, held, changeZone } = parts;
  const finishes = new FinishWatch(database);

  const zoneOf = (call: ZoneReference): Promise<ZoneRow> => findZone(database, call, 'history');

  /** A rollout that is already in the wanted state is left as it is, so a request can be repeated. */
  async function moveTo(state: Rollout['state'], call: ActionCall, act: Act): Promise<Rollout> {
    const { id, name } = await zoneOf(call);
    const moved = await log.write(call.caller, async (transaction) => {
      const zone = await lockZoneById(transaction, id);
      const row = await findRollout(transaction, id, call.params.rollout, 'FOR UPDATE');
      checkMaySteer(call.caller, row);
      const { entry } = row;
      if (entry.state === state) return row;
      if (zone && !entry.ended) return act(transaction, row);
      const detail = `The rollout is ${entry.state} already.${entry.why ? ` ${entry.why}` : ''}`;
      throw new ProblemError('rollout_ended', detail);
    });
    return describeRollout(moved, name);
  }

  api.route(routes.startRollout, async (call) => {
    const { waves, bake, manual, checks, replace, serial_above, ...edits } = call.body;
    const intent = { kind: 'edit', ...edits, serialAbove: serial_above } as const;
    const rollout = await changeZone(toChange(call, intent), call.body);
    setChangeHeaders(call, rollout.base_version);
    return rollout;
  });

  api.route(routes.listRollouts, async (call) => {
    const zone = await zoneOf(call);
    const { rows, limit } = await readRolloutsPage(database, zone.id, call.query);
    const revisions = new Map(rows.map(({ entry }) => [entry.id, entry.started.revision]));
    const rollouts = rows.map((row) => describeRollout(row, zone.name));
    return toPage(rollouts, { limit }, ({ id }) => String(revisions.get(id)));
  });

  api.route(routes.listRolloutDiff, async (call) => {
    const { entry } = await findRollout(
      database,
      requireKind('dns', await zoneOf(call)).id,
      call.params.rollout,
    );
    const records = await readRolloutRecords(database, entry.id);
    const start = records.findIndex((record) => keyOf(record) === call.query.cursor) + 1;
    return toPage(records.slice(start), call.query, keyOf);
  });

  api.route(routes.getRollout, async (call) => {
    const zone = await zoneOf(call);
    const read = async (): Promise<Rollout> =>
      describeRollout(await findRollout(database, zone.id, call.params.rollout), zone.name);
    const rollout = await read();
    if (call.query.wait === 0 || isFinished(rollout)) return rollout;

    const timeoutMs = Math.min(call.query.wait, LIMITS.waitSeconds * 1000);
    call.endTurn();
    await held.hold(call.caller, call.reply.raw, (signal) =>
      finishes.wait(rollout.id, timeoutMs, signal),
    );
    if (!(await findCaller(database, call.caller.tokenHash))) throw unknownToken();
    return read();
  });

  api.route(routes.pauseRollout, (call) =>
    moveTo('paused', call, (transaction, row) =>
      pauseRollout(transaction, row, { why: doneBy('Paused', call), awaited: [] }),
    ),
  );

  api.route(routes.resumeRollout, (call) => moveTo('running', call, resumeRollout));

  api.route(routes.abortRollout, (call) =>
    moveTo('aborted', call, (transaction, row) =>
      abortRollout(transaction, row, doneBy('Aborted', call)),
    ),
  );

  api.route(routes.promoteRollout, (call) =>
    moveTo('completed', call, (transaction, row) =>
      completeRollout(changeZone, transaction, row, doneBy('Promoted', call)),
    ),
  );
}
