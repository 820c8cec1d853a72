import { randomBytes } from 'node:crypto';
import { AddressChanges, DEFAULT_POOL, type IssuedNode, routes } from '@tidemark/contracts';
import { type Caller, derivedSecret, isProblem, newSecret } from '@tidemark/runtime';
import type { Parts } from '../parts.ts';
import { findToken } from '../tokens/store.ts';
import { readImpact } from './impact.ts';
import {
  createNode,
  deleteNode,
  findJoinedNode,
  findNode,
  listNodes,
  type NewNode,
  revokeNode,
  rotateNodeToken,
  setDrain,
  updateNode,
} from './store.ts';

const LONGEST_NAME_BEFORE_SUFFIX = 119;

export function addNodeRoutes({ api, database, log }: Parts): void {
  const create = (caller: Caller, node: NewNode, token: string): Promise<IssuedNode> =>
    log.write(caller, (transaction) => createNode(transaction, node, token));

  api.route(routes.createNode, ({ caller, body }) =>
    create(caller, { name: body.name, pool: body.pool ?? DEFAULT_POOL }, newSecret('node')),
  );

  api.route(routes.listNodes, ({ query }) => listNodes(database, query));

  api.route(routes.getNode, ({ params }) => findNode(database, params.node));

  api.route(routes.moveNode, ({ caller, params, body }) =>
    log.write(caller, (transaction) => updateNode(transaction, params.node, body)),
  );

  api.route(routes.getNodeImpact, async ({ params, query }) =>
    readImpact(database, await findNode(database, params.node), query.pool),
  );

  api.route(routes.drainNode, ({ caller, params, body }) =>
    log.write(caller, (transaction) => setDrain(transaction, params.node, body, 'operator')),
  );

  api.route(routes.resumeNode, ({ caller, params }) =>
    log.write(caller, (transaction) => setDrain(transaction, params.node, null, 'operator')),
  );

  api.route(routes.drainSelf, ({ caller, body }) =>
    log.write(caller, (transaction) => setDrain(transaction, caller.id, body, 'node')),
  );

  api.route(routes.resumeSelf, ({ caller }) =>
    log.write(caller, (transaction) => setDrain(transaction, caller.id, null, 'node')),
  );

  api.route(routes.revokeNode, ({ caller, params }) =>
    log.write(caller, (transaction) => revokeNode(transaction, params.node)),
  );

  api.route(routes.rotateNodeToken, ({ caller, params }) =>
    log.write(caller, (transaction) => rotateNodeToken(transaction, params.node)),
  );

  api.route(routes.deleteNode, ({ caller, params }) =>
    log.write(caller, (transaction) => deleteNode(transaction, params.node)),
  );

  api.route(routes.join, async ({ caller, body }) => {
    const pool = (await findToken(database, caller.id)).pool ?? DEFAULT_POOL;
    // Without the key, a lost answer would leave a node that never polls and holds up every wait.
    const token = body.retry_key
      ? derivedSecret('node', body.retry_key, caller.id)
      : newSecret('node');
    const joinAs = async (name: string): Promise<IssuedNode> =>
      (await findJoinedNode(database, token)) ??
      create(caller, { name, pool, ...AddressChanges.parse(body) }, token);
    try {
      return await joinAs(body.name);
    } catch (error) {
      if (!isProblem(error, 'name_taken')) throw error;
      // Host names come round again under autoscaling, and a join must never take a node over.
      const suffix = randomBytes(4).toString('hex');
      return joinAs(`${body.name.slice(0, LONGEST_NAME_BEFORE_SUFFIX)}-${suffix}`);
    }
  });

  api.route(routes.leave, ({ caller }) =>
    log.write(caller, (transaction) => revokeNode(transaction, caller.id)),
  );
}
