import { routes } from '@tidemark/contracts';
import {
  Api,
  ConfigClient,
  Counter,
  connectRedis,
  LogFollower,
  Loops,
  NatsLink,
  OpenLimit,
  observe,
  observeFollower,
  ReportWriter,
  requireUrl,
  type Service,
  type ServiceContext,
} from '@tidemark/runtime';
import { Answers } from './answers.ts';
import { HeldPolls } from './held-polls.ts';
import { NodeIdentity } from './node-identity.ts';
import { answerPoll, type Gateway } from './poll.ts';
import { ZoneBodies } from './zone-bodies.ts';

const ACCEPTS_GZIP = /\bgzip\b(?!\s*;\s*q=0(\.0*)?\s*(,|$))/;

export async function startPollGateway(context: ServiceContext): Promise<Service> {
  const { settings, logger, metrics } = context;
  const { pollIntervalMs } = settings.timing;
  const nats = new NatsLink(requireUrl(settings, 'natsUrl'), 'poll-gateway');
  const redis = connectRedis(requireUrl(settings, 'redisUrl'), logger);
  const config = new ConfigClient(nats);
  const follower = new LogFollower(nats, config, logger);
  const bodies = new ZoneBodies(config);
  const gateway: Gateway = {
    follower,
    identity: new NodeIdentity(follower, config),
    reports: new ReportWriter(redis, settings),
    answers: new Answers(bodies, pollIntervalMs),
    heldPolls: new HeldPolls(),
    holdLimit: new OpenLimit(settings.heldPollsPerNode, 'held polls from this node'),
    pollIntervalMs,
  };
  const { identity, reports, heldPolls } = gateway;

  follower.on('entry', (entry) => heldPolls.wakeFor(entry));
  follower.on('entry', (entry) => entry.deleted && bodies.forget(entry.id));
  follower.on('reload', () => heldPolls.endAll('news'));
  // Answering makes every node report again, which restores what Redis lost.
  reports.on('loss', () => heldPolls.endAll('over'));

  const polls = new Counter({
    name: 'tidemark_gateway_polls_total',
    help: 'Polls from known nodes.',
    registers: [metrics],
  });
  const failures = new Counter({
    name: 'tidemark_gateway_failed_polls_total',
    help: 'Polls that got an error, by HTTP status.',
    labelNames: ['status'],
    registers: [metrics],
  });
  observe(metrics, 'tidemark_gateway_held_polls', 'Polls being held.', () => heldPolls.count);
  observe(metrics, 'tidemark_gateway_recording', '1 while polls reach Redis.', () =>
    Number(reports.isRecording),
  );
  observeFollower(metrics, 'tidemark_gateway', follower);

  const api = new Api(context, (tokenHash) => identity.authenticate(tokenHash));
  api.onProblem((problem) => failures.inc({ status: problem.status }));
  api.route(routes.poll, async ({ caller, body, request, reply }) => {
    polls.inc();
    const answer = await answerPoll(gateway, caller, body, reply.raw);
    reply.type('application/json');
    if (heldPolls.isClosed) reply.header('connection', 'close');
    if (!answer.isWorthCompressing) return answer.json;
    if (!ACCEPTS_GZIP.test(request.headers['accept-encoding'] ?? '')) return answer.json;
    reply.header('content-encoding', 'gzip');
    return answer.gzipped();
  });
  await api.app.ready();

  const loops = new Loops(logger);
  nats.start(loops);
  follower.start(loops);
  // A stale gateway is not ready, so no ingress lets nodes reach it: that is not their silence.
  reports.start(loops, () => follower.isFresh && !heldPolls.isClosed);

  return {
    name: 'poll-gateway',
    handle: api.app.routing,
    isReady: () => follower.isFresh && reports.isRecording,
    drain: () => heldPolls.close(),
    close: async () => {
      await loops.stop();
      redis.disconnect();
    },
  };
}
