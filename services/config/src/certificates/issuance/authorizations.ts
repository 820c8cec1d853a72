import type { LeftOutName } from '@tidemark/contracts';
import type acme from 'acme-client';

/** As a certificate has it. */
export function nameOf({ identifier, wildcard }: acme.Authorization): string {
  return wildcard ? `*.${identifier.value}` : identifier.value;
}

/** Some CAs leave a failed challenge `processing` for good, with its cause in `error`. */
export function failureOf(authorization: acme.Authorization): LeftOutName | null {
  const { status, challenges } = authorization;
  const error = challenges.find((challenge) => challenge.error)?.error;
  if (status === 'valid' || (status === 'pending' && !error)) return null;
  const detail = error && Reflect.get(error, 'detail');
  return {
    name: nameOf(authorization),
    reason: String(detail ?? `Its authorization is ${status}.`),
  };
}

export function isOpen(authorization: acme.Authorization): boolean {
  return authorization.status === 'pending' && !failureOf(authorization);
}

/** One at a time: the library would ask for all at once, and pass the CA's limits. */
export async function readAuthorizations(
  client: acme.Client,
  urls: string[],
): Promise<acme.Authorization[]> {
  const authorizations: acme.Authorization[] = [];
  for (const url of urls) {
    authorizations.push(
      ...(await client.getAuthorizations({ authorizations: [url] } as acme.Order)),
    );
  }
  return authorizations;
}
