import {
  NodeEvent,
  PROBLEM_STATUS,
  ResyncEvent,
  STATUS_STREAM,
  statusSubjects,
  ZoneChangedEvent,
  ZonePropagatedEvent,
} from '@tidemark/contracts';
import { EXIT } from '../../../packages/cli/src/exit.ts';
import { buildProgram } from '../../../packages/cli/src/main.ts';
import { openApiDocument } from '../../../services/config/src/openapi/document.ts';
import { apiFacts, type OpenApi } from './api.ts';
import { commandFacts } from './commands.ts';
import type { Surface } from './compare.ts';
import { packageFacts } from './exports.ts';
import { type Schema, schemaFacts } from './schemas.ts';

const EVENTS = {
  changed: ZoneChangedEvent,
  propagated: ZonePropagatedEvent,
  node: NodeEvent,
  resync: ResyncEvent,
};

function* eventFacts(events: Record<string, Schema>) {
  yield `event stream ${STATUS_STREAM}`;
  for (const [kind, subject] of Object.entries(statusSubjects)) {
    yield `event ${kind} on ${typeof subject === 'string' ? subject : subject('{1}', '{2}')}`;
  }
  for (const [kind, schema] of Object.entries(events)) {
    yield* schemaFacts(`event ${kind}`, schema, 'output');
  }
}

/** Both names are built from the same declarations, so the second one's flags are not repeated. */
function aliasFacts() {
  return [...commandFacts(buildProgram('openwaf-cloud'))].filter(
    (fact) => !/ (-|argument )/.test(fact),
  );
}

/** Fresh copies, which a test may alter. */
export function currentSources() {
  const api: OpenApi = JSON.parse(JSON.stringify(openApiDocument()));
  const events: Record<string, Schema> = Object.fromEntries(
    Object.entries(EVENTS).map(([kind, schema]) => [kind, schema.toJSONSchema()]),
  );
  return { api, events, program: buildProgram('tidemark') };
}

export async function surfaceOf({ api, events, program } = currentSources()): Promise<Surface> {
  return new Set([
    ...apiFacts(api),
    ...Object.entries(PROBLEM_STATUS).map(([code, status]) => `problem code ${code} is ${status}`),
    ...eventFacts(events),
    ...(await packageFacts()),
    ...commandFacts(program),
    ...aliasFacts(),
    ...Object.entries(EXIT).map(([meaning, code]) => `exit code ${code} is ${meaning}`),
  ]);
}
