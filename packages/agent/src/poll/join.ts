import { randomBytes } from 'node:crypto';
import { rm } from 'node:fs/promises';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { AddressChanges, IssuedNode, Name, routes } from '@tidemark/contracts';
import { pause } from '@tidemark/timing';
import type { AgentLogger } from '../logger.ts';
import type { Settings } from '../settings/settings.ts';
import { readIfPresent, syncFolder, writeAtomically } from '../system/files.ts';
import { retryDelayMs } from '../system/timing.ts';
import type { ControlPlane } from './control-plane.ts';
import { joinedTokenPath, NodeToken, readToken } from './node-token.ts';
import { askAsNode } from './own-node.ts';

const JOIN_RETRY_CAP_MS = 30_000;

function joinKeyPath(settings: Settings): string {
  return join(settings.state, 'join-key');
}

export async function saveJoinedToken(settings: Settings, token: string): Promise<void> {
  await writeAtomically(joinedTokenPath(settings), `${token}\n`, { mode: 0o600 });
  await syncFolder(settings.state);
}

/** The configured token or, with `join`, the node token obtained on the first start. */
export async function obtainToken(
  settings: Settings,
  controlPlane: ControlPlane,
  logger: AgentLogger,
  signal: AbortSignal,
): Promise<NodeToken> {
  if (!settings.join) return NodeToken.read(settings);
  const path = joinedTokenPath(settings);
  if ((await readIfPresent(path)) !== null) return NodeToken.read({ token_file: path });

  // The key stays until the token is saved, so a lost answer or a crash makes no second node.
  const keyPath = joinKeyPath(settings);
  const retry_key = (await readIfPresent(keyPath)) ?? randomBytes(32).toString('hex');
  await writeAtomically(keyPath, retry_key, { mode: 0o600 });
  const name = settings.name ?? Name.catch('edge').parse(hostname());
  const body = { name, retry_key, ...AddressChanges.parse(settings) };
  const joinToken = await readToken(settings);
  const call = { path: routes.join.path, token: joinToken, body, answer: IssuedNode };
  for (let failures = 1; ; failures += 1) {
    const result = await controlPlane.post(call, signal);
    if (result.kind === 'answer') {
      const { token, name, pool } = result.answer;
      await saveJoinedToken(settings, token);
      await rm(keyPath);
      logger.info({ node: name, pool }, 'joined');
      return new NodeToken(token, path);
    }
    signal.throwIfAborted();
    if (result.kind === 'problem' && result.status < 500 && result.status !== 429) {
      throw new Error(`could not join: ${result.reason}`);
    }
    logger.warn({ reason: result.reason }, 'cannot join yet');
    await pause(retryDelayMs(failures, JOIN_RETRY_CAP_MS), signal);
  }
}

/** Revokes this node. A joined token is forgotten, so that the next `join` makes a new node. */
export async function leaveFleet(settings: Settings): Promise<'left' | 'already revoked'> {
  const result = await askAsNode(settings, routes.leave.path);
  const wasRevoked = result.kind === 'problem' && ['revoked', 'node_revoked'].includes(result.code);
  if (result.kind !== 'answer' && !wasRevoked) throw new Error(`could not leave: ${result.reason}`);
  // A node that the operator revoked must not come back by being restarted.
  if (wasRevoked) return 'already revoked';
  await rm(joinKeyPath(settings), { force: true });
  await rm(joinedTokenPath(settings), { force: true });
  return 'left';
}
