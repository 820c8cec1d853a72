export const LOG_STREAM = 'TIDEMARK_LOG';
export const LOG_SUBJECT = 'tidemark.log';

/** Where config answers the other services. */
export function configSubject(question: string): string {
  return `tidemark.config.${question}`;
}
