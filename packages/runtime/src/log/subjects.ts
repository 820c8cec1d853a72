export const LOG_STREAM = 'TIDEMARK_LOG';
export const LOG_SUBJECT = 'tidemark.log';
/** Where gateways tell each other of nodes that have a new process. */
export const RESTARTS_SUBJECT = 'tidemark.gateway.restarts';

/** Where config answers the other services. */
export function configSubject(question: string): string {
  return `tidemark.config.${question}`;
}
