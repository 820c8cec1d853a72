import * as z from 'zod';
import { Name } from './common.ts';

/** The dashboard's page to which the provider sends people back, for the CLI too. */
export const SIGN_IN_PATH = '/sign-in';

const HttpUrl = z.url({ protocol: /^https?$/, error: 'must be an http or https URL' }).max(8000);

export const SignInMethods = z.object({ oidc: z.boolean() });

export const StartSignIn = z.strictObject({
  redirect_uri: HttpUrl.describe('As it is registered at the provider'),
  loopback_port: z
    .int()
    .min(1024)
    .max(65_535)
    .optional()
    .describe(
      "The page at `redirect_uri` hands the provider's answer on to this port of 127.0.0.1",
    ),
});
export type StartSignIn = z.output<typeof StartSignIn>;

export const SignInStarted = z.object({
  url: z.string(),
  verifier: z.string().describe('A secret, without which the code is of no use'),
});
export type SignInStarted = z.output<typeof SignInStarted>;

export const FinishSignIn = z.strictObject({
  callback_url: HttpUrl.describe('`redirect_uri`, with the query that the provider added'),
  verifier: z.string().regex(/^[\w-]{43}$/, 'must be the one that the sign-in began with'),
  org: Name.optional().describe('For a person with roles in several'),
});
export type FinishSignIn = z.output<typeof FinishSignIn>;

/** A `state` is a digest, and for the CLI a dot and a port after it. */
export function loopbackPortIn(state: string): number | null {
  const [, port] = /^[\w-]+\.(\d{4,5})$/.exec(state) ?? [];
  return port ? Number(port) : null;
}
