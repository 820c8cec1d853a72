import type { CertificateNode, SickNode, WaitOutcome, ZoneProgress } from '@tidemark/contracts';
import type { Caller } from '@tidemark/runtime';
import type {
  AlertsAnswer,
  AlertsRequest,
  AwaitedAnswer,
  AwaitedVersion,
  ZonesBehindAnswer,
  ZonesBehindRequest,
} from './alert-questions.ts';
import type { Requester } from './requester.ts';

export interface PropagationQuestions {
  /** About the DNS nodes. */
  verdict(request: { zoneId: string; changeId: string; ignoreOffline: boolean }): Verdict;
  /** The same for a caller's change of any age. It is held for a moment while it waits for nodes. */
  'held-verdict'(request: { caller: Caller; zoneId: string; changeId: string }): Verdict;
  /** Which nodes serve the certificate that this version brought. */
  'certificate-nodes'(request: { zoneId: string; version: number }): CertificateNode[];
  /** Which DNS nodes have yet to confirm the zone with this serial, or a later one. */
  'serial-nodes'(request: { zoneId: string; serial: number; skipsUnable?: boolean }): SerialNodes;
  capabilities(request: { nodeId: string }): readonly string[];
  'zones-behind'(request: ZonesBehindRequest): ZonesBehindAnswer;
  'zone-progress'(request: { zoneIds: string[] }): (ZoneProgress | null)[];
  /** With `pools`, it tells only what an organisation may know. */
  'sick-nodes'(request: { pools?: string[]; limit: number }): SickNode[];
  alerts(request: AlertsRequest): AlertsAnswer;
  awaited(versions: AwaitedVersion[]): AwaitedAnswer;
}

/** Drained, offline and retiring nodes count too, since resolvers may still reach them. */
export interface SerialNodes {
  confirmed: number;
  behind: string[];
  /** Those of them that cannot serve a signed zone. */
  unable: string[];
}

export interface Verdict {
  outcome: WaitOutcome;
  /** Some node has confirmed the change. */
  isServedAnywhere: boolean;
  /** The verdict's, and the nodes that it waits for. */
  message: string;
}

/** Config's only way to the nodes' reports. */
export type PropagationClient = Requester<PropagationQuestions>;
