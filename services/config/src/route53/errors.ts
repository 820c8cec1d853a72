import type { ProblemCode } from '@tidemark/contracts';
import type { ProblemError } from '@tidemark/runtime';

const STATUSES = {
  InvalidInput: 400,
  /** Terraform and cert-manager take it for success when they delete, so it says only "exists" or "not found". */
  InvalidChangeBatch: 400,
  InvalidAction: 400,
  IncompleteSignature: 400,
  HostedZoneNotEmpty: 400,
  ConflictingDomainExists: 400,
  Throttling: 400,
  MissingAuthenticationToken: 403,
  InvalidClientTokenId: 403,
  SignatureDoesNotMatch: 403,
  AccessDenied: 403,
  NoSuchHostedZone: 404,
  NoSuchChange: 404,
  HostedZoneAlreadyExists: 409,
  InternalFailure: 500,
  ServiceUnavailable: 503,
};
type Code = keyof typeof STATUSES;

/** Any other is `InvalidInput`, which no client retries or ignores. */
const CODES: Partial<Record<ProblemCode, Code>> = {
  forbidden: 'AccessDenied',
  not_found: 'NoSuchHostedZone',
  name_taken: 'HostedZoneAlreadyExists',
  zone_overlap: 'ConflictingDomainExists',
  rate_limited: 'Throttling',
  internal_error: 'InternalFailure',
  unavailable: 'ServiceUnavailable',
};

export class Route53Error extends Error {
  readonly code: Code;
  readonly status: number;

  constructor(code: Code, message: string) {
    super(message);
    this.code = code;
    this.status = STATUSES[code];
  }
}

export function toRoute53Error({ code, message }: ProblemError): Route53Error {
  // DNSControl retries by these words.
  const prefix = code === 'rate_limited' ? 'Rate exceeded. ' : '';
  return new Route53Error(CODES[code] ?? 'InvalidInput', prefix + message);
}

/** `features` is a plural, such as "alias records". */
export function unsupported(features: string): string {
  return `Tidemark has no ${features}`;
}
