import type { Page, PathParameter, RouteName, routes } from '@tidemark/contracts';
import type * as z from 'zod';

type Routes = typeof routes;

/** Every route but the event stream, which `watchPropagation` reads. */
export type CallableRoute = Exclude<RouteName, 'watchPropagation'>;

export type Answer<Name extends RouteName> = Routes[Name] extends { answer: infer Schema }
  ? z.output<Schema>
  : undefined;

export type PagedRoute = {
  [Name in CallableRoute]: Answer<Name> extends Page<unknown> ? Name : never;
}[CallableRoute];

export type PageItem<Name extends PagedRoute> =
  Answer<Name> extends Page<infer Item> ? Item : never;

type ParameterName<Name extends RouteName> = PathParameter<Routes[Name]['path']>;

type ParamsOption<Name extends RouteName> = [ParameterName<Name>] extends [never]
  ? { params?: undefined }
  : { params: Record<ParameterName<Name>, string | number> };

/** Numbers, booleans and lists are given as such. Durations are seconds, as on the wire. */
type QueryOption<Name extends RouteName> = Routes[Name] extends { query: infer Schema }
  ? { query?: Partial<z.output<Schema>> }
  : { query?: undefined };

type BodyOf<Body> = Record<string, never> extends Body ? { body?: Body } : { body: Body };

type BodyOption<Name extends RouteName> = Routes[Name] extends { body: infer Schema }
  ? BodyOf<Routes[Name] extends { media: string } ? Uint8Array | string : z.input<Schema>>
  : { body?: undefined };

export interface ChangeOptions {
  /** The version that the zone must still have; otherwise the change fails with a 412. */
  ifMatch?: number | string | null;
  /** Default: a random key, the same on every retry of this call. */
  idempotencyKey?: string;
}

export interface AttemptOptions {
  signal?: AbortSignal;
  /** Replaces the client's time limit for each attempt of this call, any hold included. */
  timeoutMs?: number;
  retries?: number;
}

export type CallOptions<Name extends RouteName> = ParamsOption<Name> &
  QueryOption<Name> &
  BodyOption<Name> &
  (Routes[Name] extends { changesZone: true } ? ChangeOptions : unknown) &
  AttemptOptions;

/** The options may be left out when the route needs none of them. */
export type CallArguments<Name extends RouteName> =
  Record<string, never> extends CallOptions<Name>
    ? [options?: CallOptions<Name>]
    : [options: CallOptions<Name>];

/** The client's `call`, for the helpers that the client itself imports. */
export interface RouteCaller {
  call<Name extends CallableRoute>(name: Name, ...rest: CallArguments<Name>): Promise<Answer<Name>>;
}

/** The options of any route, without the types that are specific to it. */
export interface AnyCallOptions extends ChangeOptions, AttemptOptions {
  params?: Record<string, string | number>;
  query?: Record<string, unknown>;
  body?: unknown;
}
