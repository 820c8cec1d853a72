import type * as z from 'zod';

export type ServiceName = 'config' | 'poll-gateway' | 'propagation';

/** `read` admits write tokens too, and both admit the operator. `fleet` admits it and the fleet-wide reader. */
export type Access = 'operator' | 'fleet' | 'write' | 'read' | 'node' | 'join' | 'anyone';

export interface Route {
  method: 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';
  /** A final `:path` takes the rest of the URL, slashes included. */
  path: string;
  summary: string;
  access: Access;
  /** Refuses a token with limits (`org`), or one that is limited to some records (`zone`). */
  needsWhole?: 'org' | 'zone';
  /** Also takes the token as the password of Basic authentication, as ACME clients send it. */
  takesBasicAuth?: true;
  query?: z.ZodType;
  body?: z.ZodType;
  bodyLimitBytes?: number;
  /** Absent for a 204. */
  answer?: z.ZodType;
  status?: 201;
  /** Set where the body (PUT) or the answer (GET) is not JSON. */
  media?: 'text/dns' | 'text/event-stream' | 'application/octet-stream';
  /** Honours `If-Match` and `Idempotency-Key`, and answers with an `ETag`. */
  changesZone?: true;
}

type Details = Omit<Route, 'method' | 'path' | 'access'>;

/** It keeps the exact types of the path and the schemas, from which calls and handlers get theirs. */
type Declare = <const Path extends string, const Given extends Details>(
  path: Path,
  access: Access,
  details: Given,
) => Given & Pick<Route, 'method' | 'access'> & { path: Path };

function declaring(method: Route['method']): Declare {
  return (path, access, details) => ({ ...details, method, path, access });
}

export const get = declaring('GET');
export const post = declaring('POST');
export const put = declaring('PUT');
export const patch = declaring('PATCH');
export const del = declaring('DELETE');

/** The names of the `:parameters` in a path. */
export type PathParameter<Path extends string> = Path extends `${string}:${infer Rest}`
  ? Rest extends `${infer Name}/${infer Tail}`
    ? Name | PathParameter<Tail>
    : Rest
  : never;

export const ORG = '/v1/orgs/:org';
export const ZONE = `${ORG}/zones/:zone` as const;
