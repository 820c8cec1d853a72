import { DEFAULT_BAKE, DurationMs, type TrafficCounts } from '@tidemark/contracts';
import { CONTROL_GROUP, judgeTraffic, TrafficHistory } from '@tidemark/core';
import { Newcomers } from '../../packages/agent/src/edges/nginx/newcomers.ts';

const NODES = 12;
/** What the default waves of 1, 10% and 50% come to on that fleet. */
const NODES_REACHED = [1, 2, 6];
const BAKE_MS = DurationMs.parse(DEFAULT_BAKE);
const ROLLOUT_MS = NODES_REACHED.length * BAKE_MS;
const REPORT_EVERY_MS = 1000;
const JUDGE_EVERY_MS = 200;

const INCIDENT_MS = 10_000;
const INCIDENT_SHARE = 0.5;
const SCAN_MS = 5000;
const SCAN_REQUESTS_PER_SECOND = 10;
const UNEVEN_FACTOR = 3;
/** An agent keeps one request in 16, for five minutes. */
const SAMPLED_PAST_SECONDS = 300 / 16;

/** Gives numbers from 0 up to 1. */
export type Random = () => number;

export interface Scenario {
  /** On each node. */
  requestsPerSecond: number;
  /** Of requests that get a 5xx. */
  usualShare: number;
  /** The share on nodes with the trial. Without it, the change is harmless. */
  harmedShare?: number;
  /** The harm is blocks by the WAF, of this many addresses on each node that all came after the rollout began. */
  blockedAddresses?: number;
  /** Something that is not the change's fault. Each visitor but the scanner has its own address. */
  disturbance?: 'uneven' | 'incident' | 'scanner';
}

interface Span {
  fromMs: number;
  toMs: number;
}

interface SimulatedNode {
  id: string;
  /** The wave that reaches it, if one does. */
  wave: number | null;
  usualShare: number;
  nextReportMs: number;
  incident: Span | null;
  scan: Span | null;
  newcomers: Newcomers;
  sideRandom: Random;
  before: TrafficCounts;
}

/** Mulberry32. The fault suite's generator hashes for each draw, and this makes billions. */
export function seededRandom(seed: number): Random {
  let state = seed;
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
}

/** By inversion, which holds for a mean up to about 700. */
export function drawPoisson(random: Random, mean: number): number {
  let count = 0;
  let chance = Math.exp(-mean);
  for (let left = random() - chance; left > 0 && chance > 0; left -= chance) {
    count += 1;
    chance *= mean / count;
  }
  return count;
}

function drawSpan(random: Random, lengthMs: number): Span {
  const fromMs = random() * (ROLLOUT_MS - lengthMs);
  return { fromMs, toMs: fromMs + lengthMs };
}

function secondsInBoth(span: Span, other: Span | null): number {
  if (!other) return 0;
  return Math.max(0, Math.min(span.toMs, other.toMs) - Math.max(span.fromMs, other.fromMs)) / 1000;
}

const startOfWaveMs = (number: number): number => (number - 1) * BAKE_MS;

function countsOf(served: number, errors: number): TrafficCounts {
  return { requests: served + errors, errors, blocked: 0, refused: 0 };
}

function drawPast(random: Random, scenario: Scenario, share: number): TrafficCounts {
  // In slices, since a mean must stay below 700.
  const slices = 10;
  const mean = (scenario.requestsPerSecond * SAMPLED_PAST_SECONDS) / slices;
  let [served, bad] = [0, 0];
  for (let slice = 0; slice < slices; slice++) {
    served += drawPoisson(random, mean * (1 - share));
    bad += drawPoisson(random, mean * share);
  }
  return countsOf(served, bad);
}

function drawFleet(random: Random, sideRandom: Random, scenario: Scenario): SimulatedNode[] {
  const { usualShare, disturbance } = scenario;
  const incident = disturbance === 'incident' ? drawSpan(random, INCIDENT_MS) : null;
  const scanned = disturbance === 'scanner' ? Math.floor(random() * NODES) : null;
  return Array.from({ length: NODES }, (_unused, place) => {
    const wavePlace = NODES_REACHED.findIndex((reached) => place < reached);
    const factor = disturbance === 'uneven' ? UNEVEN_FACTOR ** (2 * random() - 1) : 1;
    return {
      id: String(place),
      wave: wavePlace === -1 ? null : wavePlace + 1,
      usualShare: usualShare * factor,
      // Agents do not report in step, so an incident shows on some nodes before the others.
      nextReportMs: random() * REPORT_EVERY_MS,
      incident,
      newcomers: new Newcomers(),
      sideRandom,
      before: drawPast(sideRandom, scenario, usualShare * factor),
      scan: place === scanned ? drawSpan(random, SCAN_MS) : null,
    };
  });
}

function addReport(
  history: TrafficHistory,
  random: Random,
  scenario: Scenario,
  node: SimulatedNode,
): void {
  const { requestsPerSecond, harmedShare } = scenario;
  const toMs = node.nextReportMs;
  const hasTrial = node.wave !== null && toMs >= startOfWaveMs(node.wave);
  // The gateway drops what a node counted in a role that it no longer has.
  const roleSinceMs = hasTrial ? startOfWaveMs(node.wave) : 0;
  const span = { fromMs: Math.max(toMs - REPORT_EVERY_MS, roleSinceMs), toMs };
  const seconds = (span.toMs - span.fromMs) / 1000;

  const share = hasTrial ? (harmedShare ?? node.usualShare) : node.usualShare;
  const incidentSeconds = secondsInBoth(span, node.incident);
  const failingSeconds = share * (seconds - incidentSeconds) + INCIDENT_SHARE * incidentSeconds;
  const errors = drawPoisson(random, requestsPerSecond * failingSeconds);
  const served = drawPoisson(random, requestsPerSecond * (seconds - failingSeconds));
  const { blockedAddresses } = scenario;
  const counts = countsOf(served, blockedAddresses ? 0 : errors);
  const scans = drawPoisson(random, SCAN_REQUESTS_PER_SECOND * secondsInBoth(span, node.scan));
  const blocked = [
    ...Array.from({ length: scans }, () => 'the scanner'),
    ...Array.from({ length: blockedAddresses ? errors : 0 }, () =>
      String(Math.floor(node.sideRandom() * blockedAddresses)),
    ),
  ];
  for (const address of blocked) {
    const visit = { address, rolloutId: 'the rollout', isTrial: hasTrial, atMs: toMs };
    const weight =
      node.newcomers.count(visit, { requests: 1, errors: 0, blocked: 1 })?.blocked ?? 0;
    counts.requests += weight;
    counts.blocked += weight;
  }
  const group = hasTrial ? node.wave : CONTROL_GROUP;
  history.add(group, counts, toMs);
  history.setBefore(group, node.id, node.before);
}

/** One rollout of the default plan. Returns the wave that it was aborted in, or null. */
export function simulateRollout(
  random: Random,
  scenario: Scenario,
  sideRandom = random,
): number | null {
  const fleet = drawFleet(random, sideRandom, scenario);
  const history = new TrafficHistory();
  for (let nowMs = 0; nowMs < ROLLOUT_MS; nowMs += JUDGE_EVERY_MS) {
    const due = fleet.filter((node) => node.nextReportMs <= nowMs);
    for (const node of due.sort((a, b) => a.nextReportMs - b.nextReportMs)) {
      addReport(history, random, scenario, node);
      node.nextReportMs += REPORT_EVERY_MS;
    }
    const reached = Math.floor(nowMs / BAKE_MS) + 1;
    for (let number = 1; number <= reached; number++) {
      const samples = history.samplesOf({ number, atMs: startOfWaveMs(number) }, nowMs);
      if (judgeTraffic(samples).result === 'failed') return reached;
    }
  }
  return null;
}
