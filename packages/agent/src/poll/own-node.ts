import { EdgeNode, routes } from '@tidemark/contracts';
import type { Settings } from '../settings/settings.ts';
import { readIfPresent } from '../system/files.ts';
import { type CallResult, connectTo } from './control-plane.ts';
import { joinedTokenPath, readToken } from './node-token.ts';

/** One request about this node, with its own token, made from outside the running agent. */
export async function askAsNode(
  settings: Settings,
  path: string,
  body: object = {},
): Promise<CallResult<EdgeNode>> {
  if (settings.primary)
    throw new Error('each secondary is a node of its own; use `tidemark ctl nodes`');
  const token_file = joinedTokenPath(settings);
  const hasJoined = (await readIfPresent(token_file)) !== null;
  if (settings.join && !hasJoined) throw new Error('this machine has not joined, or has left');
  const token = await readToken(hasJoined ? { token_file } : settings);
  const controlPlane = await connectTo(settings);
  const call = { path, token, body, answer: EdgeNode };
  return controlPlane.post(call).finally(() => controlPlane.close());
}

export async function drainSelf(
  settings: Settings,
  body: { for: string; reason?: string },
): Promise<EdgeNode> {
  const result = await askAsNode(settings, routes.drainSelf.path, body);
  if (result.kind !== 'answer') throw new Error(`could not drain: ${result.reason}`);
  return result.answer;
}

export async function resumeSelf(settings: Settings): Promise<EdgeNode> {
  const result = await askAsNode(settings, routes.resumeSelf.path);
  if (result.kind !== 'answer') throw new Error(`could not resume: ${result.reason}`);
  return result.answer;
}
