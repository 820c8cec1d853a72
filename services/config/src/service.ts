import { Admission, Api, HeldRequests } from '@tidemark/http';
import {
  type Answers,
  type ConfigQuestions,
  type PropagationClient,
  Requester,
  Responder,
} from '@tidemark/rpc';
import {
  type Caller,
  Loops,
  NatsLink,
  observe,
  requireUrl,
  type Service,
  type ServiceContext,
  TokenUses,
  unavailable,
} from '@tidemark/runtime';
import { addAuditRoutes } from './audit/routes.ts';
import { startCertificateWork } from './certificates/background.ts';
import { addChallengeRoutes } from './certificates/challenge-routes.ts';
import { observeCertificates } from './certificates/metrics.ts';
import { addCertificateRoutes } from './certificates/routes.ts';
import { createChangeZone } from './changes/change-zone.ts';
import { addChangeRoutes } from './changes/routes.ts';
import { dashboardRoutes } from './dashboard/routes.ts';
import { Database } from './database/database.ts';
import { Lease } from './database/lease.ts';
import { migrate } from './database/migrate.ts';
import { listenForUpdates } from './dns-updates/server.ts';
import { startDnssecWork } from './dnssec/background.ts';
import { observeSignatures } from './dnssec/metrics.ts';
import { addDnssecRoutes } from './dnssec/routes.ts';
import { addAttentionRoutes } from './inventory/attention.ts';
import { addFileRoutes } from './inventory/file-routes.ts';
import { addInventoryRoutes } from './inventory/zone-lists.ts';
import { addReadRoutes } from './inventory/zone-routes.ts';
import { Keyring, TABLES_WITH_KEYS } from './keyring.ts';
import { SYSTEM } from './log/actor.ts';
import { DatabaseStart } from './log/database-start.ts';
import { readAfter, readDeletedZone, readHeadRevision, readSnapshot } from './log/log-reader.ts';
import { LogWriter } from './log/log-writer.ts';
import { Relay } from './log/relay.ts';
import { logSubscriptions, saveDeclaration } from './nodes/declarations.ts';
import { addNodeRoutes } from './nodes/routes.ts';
import { findNodeCredential } from './nodes/store.ts';
import { addOpenApiRoute } from './openapi/route.ts';
import { addOrgRoutes } from './orgs/routes.ts';
import type { ChangeParts } from './parts.ts';
import { HistoryPruner } from './retention/history-pruner.ts';
import { pruneExpired } from './retention/housekeeping.ts';
import { addPolicyRoutes } from './rollouts/policy-routes.ts';
import { addRolloutRoutes } from './rollouts/routes.ts';
import { takeStep } from './rollouts/steps.ts';
import { addRoute53Routes } from './route53/routes.ts';
import { readBodies } from './served/bodies.ts';
import { readDeltas } from './served/deltas.ts';
import { addLookupRoutes } from './served/lookup.ts';
import { addSerialRoutes, applyAuthority } from './served/serials.ts';
import { addSignInRoutes } from './sign-in/routes.ts';
import { addTokenRoutes } from './tokens/routes.ts';
import { deleteExpiredTokens, findCaller, findSigner, saveTokenUses } from './tokens/store.ts';
import { startAnnouncing } from './webhooks/alerts.ts';
import { addWebhookRoutes } from './webhooks/routes.ts';
import { Sender } from './webhooks/sender.ts';
import { readChangeId } from './zones/history-store.ts';
import { findOverwrite, logRejection } from './zones/overwrites.ts';

const DATABASE_CHECK_MS = 1000;
const HOUSEKEEPING_MS = 60_000;
const SEND_MS = 500;
const REENCRYPT_MS = 5000;

function answersFrom(
  stores: ChangeParts,
  quick: Database,
  start: DatabaseStart,
  admission: Admission,
): Answers<ConfigQuestions> {
  const { database, settings } = stores;
  return {
    head: (position) => start.loggedBefore(() => readAfter(quick, position)),
    snapshot: () => start.loggedBefore(() => readSnapshot(database, settings.logWindow)),
    bodies: (wanted) => readBodies(database, wanted),
    deltas: (wanted) => readDeltas(database, wanted),
    'change-id': (request) => readChangeId(quick, request),
    overwrite: (request) => admission.inTurn(request.orgId, () => findOverwrite(database, request)),
    rejections: async (rejected) => {
      for (const versions of rejected) await logRejection(stores.log, versions);
    },
    'deleted-zone': (zoneId) => readDeletedZone(quick, zoneId),
    'is-deleted-node': async (hash) => (await findNodeCredential(quick, hash))?.deleted === true,
    'rollout-step': (request) => takeStep(stores, request),
    'token-uses': (uses) => saveTokenUses(database, uses),
    subscriptions: ({ nodeId, wanted }) => logSubscriptions(stores.log, nodeId, wanted),
    declaration: (declaration) => saveDeclaration(database, declaration),
  };
}

export async function startConfig(context: ServiceContext): Promise<Service> {
  const { settings, logger, metrics } = context;
  const databaseUrl = requireUrl(settings, 'databaseUrl');
  const nats = new NatsLink(requireUrl(settings, 'natsUrl'), 'config');
  const prepares = settings.preparedStatements;
  const database = new Database(
    databaseUrl,
    { size: 10, queryTimeoutMs: 30_000, prepares },
    logger,
  );
  // Every propagation answer waits for the head, so it must not queue behind large imports.
  const quick = new Database(databaseUrl, { size: 4, queryTimeoutMs: 3000, prepares }, logger);
  const relay = new Relay(quick, nats, settings.natsReplicas);
  const history = new HistoryPruner(database, settings);
  const log = new LogWriter(database, { settings, history }, (entries) => relay.announce(entries));
  const start = new DatabaseStart(database, log);
  const changeZone = createChangeZone({ database, log, settings });
  const stores = { database, log, settings, changeZone };
  const admission = new Admission(settings.openRequestsPerOrg);
  const answers = answersFrom(stores, quick, start, admission);
  const responder = new Responder(nats, 'config', answers, logger);
  const held = new HeldRequests(settings);
  const checkHead = (): Promise<number> => start.loggedBefore(() => readHeadRevision(quick));
  const loops = new Loops(logger);
  const lease = new Lease(quick, loops);
  const tokenUses = new TokenUses();
  let isMigrated = false;
  let headRevision: number | null = null;

  async function lookUp<Token>(find: () => Promise<Token | null>): Promise<Token | null> {
    if (!isMigrated) throw unavailable('The service is waiting for its database.');
    const token = await find();
    // Throws a 503 during a restore, when the token may merely not be loaded yet.
    if (!token) await checkHead();
    return token;
  }

  async function authenticate(tokenHash: string): Promise<Caller | null> {
    const caller = await lookUp(() => findCaller(database, tokenHash));
    tokenUses.note(caller);
    return caller;
  }

  const api = new Api(context, authenticate, admission);
  const keyring = new Keyring(settings.secretKeys);
  // Version 0.2.0 stored webhooks under the empty secret if there was no other. They move once there is.
  const webhookKeyring = new Keyring([...settings.secretKeys, '']);
  const propagation: PropagationClient = new Requester(nats, 'propagation');
  const parts = { ...stores, api, admission, held, keyring, webhookKeyring, propagation };
  const sender = new Sender(parts, logger);
  addOrgRoutes(parts);
  addTokenRoutes(parts);
  addSignInRoutes(parts);
  addNodeRoutes(parts);
  addReadRoutes(parts);
  addFileRoutes(parts);
  addChangeRoutes(parts);
  addLookupRoutes(parts);
  addSerialRoutes(parts);
  addRolloutRoutes(parts);
  addPolicyRoutes(parts);
  addCertificateRoutes(parts);
  addChallengeRoutes(parts);
  addDnssecRoutes(parts);
  addInventoryRoutes(parts);
  addAttentionRoutes(parts);
  addAuditRoutes(parts);
  addWebhookRoutes(parts);
  const signers = {
    find: (keyId: string) => lookUp(() => findSigner(database, keyId)),
    uses: tokenUses,
  };
  addRoute53Routes(parts, signers);
  await api.app.register(dashboardRoutes);
  addOpenApiRoute(api);
  await api.app.ready();
  const dns =
    settings.dnsListen && (await listenForUpdates(settings.dnsListen, parts, signers, logger));

  loops.start({ task: 'use the database', everyMs: DATABASE_CHECK_MS }, async () => {
    if (!isMigrated) {
      await migrate(database);
      isMigrated = true;
      nats.start(loops);
      relay.start(loops);
      tokenUses.start(loops, (uses) => saveTokenUses(database, uses));
      lease.start();
      startCertificateWork(parts, lease, logger);
      startDnssecWork(parts, lease, logger);
      startAnnouncing(parts, lease);
      lease.run({ task: 'send to webhooks', everyMs: SEND_MS }, (term) => sender.startDue(term));
      lease.run({ task: 'encrypt secrets anew', everyMs: REENCRYPT_MS }, async () => {
        await webhookKeyring.reencryptSome(database, 'webhooks', 'endpoint');
        await keyring.reencryptSome(database, 'tokens', 'signing_secret');
        for (const table of TABLES_WITH_KEYS) await keyring.reencryptSome(database, table);
      });
      observeCertificates(parts, metrics, loops);
      observeSignatures(database, metrics, loops);
      history.start(loops);
      const housekeeping = { task: 'prune old rows', everyMs: HOUSEKEEPING_MS };
      lease.run(housekeeping, ({ signal }) => pruneExpired(stores, signal));
      lease.run({ task: 'delete expired tokens', everyMs: HOUSEKEEPING_MS }, () =>
        stores.log.write(SYSTEM, deleteExpiredTokens),
      );
      const authority = { task: 'apply the name servers', everyMs: HOUSEKEEPING_MS };
      lease.run(authority, ({ signal }) => applyAuthority(stores, signal));
    }
    try {
      headRevision = await checkHead();
    } catch (error) {
      headRevision = null;
      throw error;
    }
  });

  observe(metrics, 'tidemark_config_relay_backlog', 'Log entries not yet in JetStream.', () =>
    Math.max(0, (headRevision ?? 0) - relay.relayedRevision),
  );

  return {
    name: 'config',
    handle: api.app.routing,
    // Without NATS a change is still safe in Postgres, but nobody would hear of it.
    isReady: () => headRevision !== null && nats.isConnected,
    drain: () => held.drain(),
    close: async () => {
      await dns?.close();
      await responder.drain();
      await loops.stop();
      await sender.finish();
      await lease.resign();
      await Promise.all([database.close(), quick.close()]);
    },
  };
}
