import { OpenLimit } from '@tidemark/http';
import { ReportWriter } from '@tidemark/reports';
import { ConfigClient, LogFollower, observeFollower } from '@tidemark/rpc';
import {
  connectRedis,
  Loops,
  NatsLink,
  observe,
  requireUrl,
  type Service,
  type ServiceContext,
} from '@tidemark/runtime';
import { Answers } from './answers.ts';
import { Declarations } from './declarations.ts';
import { Endpoint } from './endpoint.ts';
import { HeldPolls } from './held-polls.ts';
import { NodeIdentity } from './node-identity.ts';
import { Pacing } from './pacing.ts';
import { Plans } from './plans.ts';
import type { Gateway } from './poll.ts';
import { Rejections } from './rejections.ts';
import { releasePollsOnRequest } from './release-polls.ts';
import { Subscriptions } from './subscriptions.ts';
import { WafEventWriter } from './waf-events.ts';
import { ZoneBodies } from './zone-bodies.ts';

export async function startPollGateway(context: ServiceContext): Promise<Service> {
  const { settings, logger, metrics } = context;
  const { pollIntervalMs } = settings.timing;
  const nats = new NatsLink(requireUrl(settings, 'natsUrl'), 'poll-gateway');
  const redis = connectRedis(requireUrl(settings, 'redisUrl'), logger);
  const config = new ConfigClient(nats);
  const follower = new LogFollower(nats, config, logger);
  const bodies = new ZoneBodies(config);
  const gateway: Gateway = {
    nats,
    follower,
    identity: new NodeIdentity(follower, config),
    declarations: new Declarations(config),
    rejections: new Rejections(config),
    subscriptions: new Subscriptions(config, follower),
    reports: new ReportWriter(redis, settings),
    plans: new Plans(),
    answers: new Answers(bodies, pollIntervalMs),
    heldPolls: new HeldPolls(),
    holdLimit: new OpenLimit(settings.heldPollsPerNode, 'held polls from this node'),
    pacing: new Pacing(),
    wafEvents: new WafEventWriter(redis),
    pollIntervalMs,
  };
  const { reports, heldPolls, pacing } = gateway;
  const endpoint = new Endpoint(context, gateway);

  follower.on('entry', (entry) => {
    if (entry.deleted) bodies.forget(entry.id);
    if (entry.deleted && entry.kind === 'node') gateway.declarations.forget(entry.id);
    if (entry.kind === 'zone') pacing.countChange(entry);
    heldPolls.wakeFor(entry);
  });
  follower.on('reload', () => heldPolls.end('news'));
  // Answering makes every node report again, which restores what Redis lost.
  reports.on('loss', () => heldPolls.end('over'));
  releasePollsOnRequest(nats, reports, heldPolls);

  observe(metrics, 'tidemark_gateway_held_polls', 'Polls being held.', () => heldPolls.count);
  observe(metrics, 'tidemark_gateway_recording', '1 while polls reach Redis.', () =>
    Number(reports.isRecording),
  );
  observeFollower(metrics, 'tidemark_gateway', follower);

  const loops = new Loops(logger);
  nats.start(loops);
  follower.start(loops);
  gateway.wafEvents.start(loops);
  // No ingress sends nodes to a stale gateway, so that time must not count as their silence.
  reports.start(loops, () => follower.isFresh && !heldPolls.isClosed);

  return {
    name: 'poll-gateway',
    handle: (request, response) => void endpoint.handle(request, response),
    isReady: () => follower.isFresh && reports.isRecording,
    drain: () => heldPolls.close(),
    close: async () => {
      await loops.stop();
      redis.disconnect();
    },
  };
}
