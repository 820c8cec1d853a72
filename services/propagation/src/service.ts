import { Api, HeldRequests } from '@tidemark/http';
import { ConfigClient, LogFollower, observeFollower, Responder } from '@tidemark/rpc';
import {
  callerIn,
  connectRedis,
  Loops,
  NatsLink,
  observe,
  requireUrl,
  type Service,
  type ServiceContext,
  TokenUses,
} from '@tidemark/runtime';
import { answersForConfig } from './answers/for-config.ts';
import { addRoutes } from './answers/routes.ts';
import { Publisher } from './events/publisher.ts';
import { StatusStream } from './events/status-stream.ts';
import { observeEvents, observeFleet } from './metrics.ts';
import { RolloutController } from './rollouts/controller.ts';
import { View } from './view.ts';

export async function startPropagation(context: ServiceContext): Promise<Service> {
  const { settings, logger, metrics } = context;
  const redisUrl = requireUrl(settings, 'redisUrl');
  const nats = new NatsLink(requireUrl(settings, 'natsUrl'), 'propagation');
  const redis = connectRedis(redisUrl, logger);
  const subscriber = connectRedis(redisUrl, logger);
  const config = new ConfigClient(nats);
  const follower = new LogFollower(nats, config, logger);
  const view = new View(follower, redis, settings.timing);
  const stream = new StatusStream(nats, settings.natsReplicas);
  const publisher = new Publisher(view, redis, stream, observeEvents(metrics));
  const rollouts = new RolloutController({ view, redis, nats, config });
  const responder = new Responder(nats, 'propagation', answersForConfig({ view, config }), logger);
  const held = new HeldRequests(settings);
  const tokenUses = new TokenUses();

  // Every request first refreshes the view, so it never sees a stale status or token.
  const api = new Api(context, async (tokenHash) => {
    await view.refresh();
    const caller = callerIn(follower.index, tokenHash);
    tokenUses.note(caller);
    return caller;
  });
  addRoutes(context, { api, view, config, held, redis });
  await api.app.ready();

  observeFollower(metrics, 'tidemark_propagation', follower);
  observeFleet(metrics, view);
  observe(metrics, 'tidemark_status_publisher', '1 on the replica that publishes events.', () =>
    Number(publisher.isPublishing),
  );
  observe(
    metrics,
    'tidemark_status_backlog',
    'Zones whose events are still to be worked out.',
    () => publisher.backlog,
  );

  const loops = new Loops(logger);
  nats.start(loops);
  follower.start(loops);
  view.start(loops, subscriber);
  publisher.start(loops);
  rollouts.start(loops);
  tokenUses.start(loops, (uses) => config.ask('token-uses', uses));

  return {
    name: 'propagation',
    handle: api.app.routing,
    isReady: () => view.isReady && publisher.hasStarted,
    drain: () => held.drain(),
    close: async () => {
      await responder.drain();
      await loops.stop();
      await Promise.all([publisher.lease.resign(), rollouts.lease.resign()]);
      redis.disconnect();
      subscriber.disconnect();
    },
  };
}
