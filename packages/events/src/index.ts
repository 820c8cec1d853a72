export type {
  NodeEvent,
  NodeStatus,
  ResyncEvent,
  RolloutChange,
  StatusChange,
  ZoneChangedEvent,
  ZonePropagatedEvent,
} from '@tidemark/contracts';
export type { StatusEvent } from './decode.ts';
export { SubscriptionError } from './error.ts';
export { type SubscribeOptions, subscribe } from './subscribe.ts';
