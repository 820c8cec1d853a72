CREATE FUNCTION public.count_org_size() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
DECLARE
  growth bigint := CASE WHEN NOT NEW.deleted THEN NEW.size_bytes ELSE 0 END
    - CASE WHEN NOT OLD.deleted THEN OLD.size_bytes ELSE 0 END;
BEGIN
  IF growth <> 0 THEN
    INSERT INTO org_sizes VALUES (NEW.org_id, growth)
    ON CONFLICT (org_id) DO UPDATE SET size_bytes = org_sizes.size_bytes + growth;
  END IF;
  RETURN NULL;
END $$;
CREATE FUNCTION public.reversed_labels(name text) RETURNS text
    LANGUAGE plpgsql IMMUTABLE STRICT
    AS $$
DECLARE
  label text;
  reversed text := '';
BEGIN
  IF name = '@' THEN RETURN ''; END IF;
  FOREACH label IN ARRAY string_to_array(name, '.') LOOP
    reversed := label || '.' || reversed;
  END LOOP;
  RETURN reversed;
END $$;
CREATE TABLE public.acme_accounts (
    directory text NOT NULL,
    private_key text NOT NULL,
    url text
);
CREATE TABLE public.acme_orders (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    org_id uuid NOT NULL,
    is_renewal boolean NOT NULL,
    at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE public.alerts (
    subject_id uuid NOT NULL,
    event text NOT NULL,
    is_muted boolean DEFAULT true NOT NULL
);
CREATE TABLE public.audit (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    at timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
    actor text NOT NULL,
    actor_role text NOT NULL,
    actor_id uuid,
    org_id uuid,
    action text NOT NULL,
    subject text NOT NULL,
    detail text NOT NULL,
    request_id text
);
CREATE TABLE public.awaited_versions (
    zone_id uuid NOT NULL,
    first_version integer NOT NULL,
    last_version integer NOT NULL,
    changed_at timestamp with time zone DEFAULT now() NOT NULL,
    check_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE public.certificates (
    zone_id uuid NOT NULL,
    id text NOT NULL,
    chain text NOT NULL,
    private_key text,
    fingerprint text NOT NULL,
    names text[] NOT NULL,
    issuer text NOT NULL,
    not_before timestamp with time zone NOT NULL,
    not_after timestamp with time zone NOT NULL,
    source text NOT NULL,
    CONSTRAINT certificates_source_check CHECK ((source = ANY (ARRAY['acme'::text, 'upload'::text])))
);
CREATE TABLE public.deliveries (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    sequence bigint NOT NULL,
    webhook_id uuid NOT NULL,
    subject_id uuid NOT NULL,
    payload json NOT NULL,
    state text DEFAULT 'pending'::text NOT NULL,
    attempts integer DEFAULT 0 NOT NULL,
    status integer,
    error text,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    next_attempt_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE SEQUENCE public.deliveries_sequence_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.deliveries_sequence_seq OWNED BY public.deliveries.sequence;
CREATE TABLE public.dnssec_checks (
    zone_id uuid NOT NULL,
    due_at timestamp with time zone NOT NULL,
    notes json,
    confirmed_until timestamp with time zone NOT NULL,
    error text,
    lost_key text
);
CREATE TABLE public.dnssec_keys (
    zone_id uuid NOT NULL,
    id text NOT NULL,
    private_key text NOT NULL
);
CREATE TABLE public.dnssec_seed (
    seed text NOT NULL
);
CREATE TABLE public.file_contents (
    zone_id uuid NOT NULL,
    sha256 text NOT NULL,
    bytes bytea NOT NULL
);
CREATE TABLE public.hosted_zones (
    zone_id uuid NOT NULL,
    caller_reference text,
    delegation_set_id text,
    comment text,
    tags json DEFAULT '[]'::json NOT NULL
);
CREATE TABLE public.idempotency_keys (
    org_id uuid NOT NULL,
    key text NOT NULL,
    request_hash text NOT NULL,
    answer json,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE public.issuances (
    zone_id uuid NOT NULL,
    check_at timestamp with time zone,
    renew_at timestamp with time zone,
    is_renewal_requested boolean DEFAULT false NOT NULL,
    renewal_info_at timestamp with time zone,
    order_url text,
    private_key text,
    ordered_at timestamp with time zone[] DEFAULT '{}'::timestamp with time zone[] NOT NULL,
    failures integer DEFAULT 0 NOT NULL,
    error text,
    retry_at timestamp with time zone,
    is_rate_limited boolean DEFAULT false NOT NULL,
    kept_names text[] DEFAULT '{}'::text[] NOT NULL,
    wildcard_refused_at timestamp with time zone,
    is_working boolean DEFAULT false NOT NULL,
    refusals json DEFAULT '[]'::json NOT NULL
);
CREATE TABLE public.lease (
    is_only boolean DEFAULT true NOT NULL,
    holder uuid NOT NULL,
    until timestamp with time zone NOT NULL,
    CONSTRAINT lease_is_only_check CHECK (is_only)
);
CREATE TABLE public.log (
    revision bigint NOT NULL,
    mark text NOT NULL,
    subject_id uuid NOT NULL,
    superseded_at bigint,
    entry json NOT NULL
);
CREATE TABLE public.log_head (
    only_row boolean DEFAULT true NOT NULL,
    revision bigint NOT NULL,
    mark text NOT NULL,
    at_ms bigint NOT NULL,
    compacted_revision bigint NOT NULL,
    CONSTRAINT log_head_only_row_check CHECK (only_row)
);
CREATE TABLE public.nodes (
    id uuid NOT NULL,
    name text NOT NULL COLLATE pg_catalog."C",
    pool text NOT NULL,
    token_hash text NOT NULL,
    memberships jsonb NOT NULL,
    created_at timestamp with time zone NOT NULL,
    revoked_at timestamp with time zone,
    deleted_at timestamp with time zone,
    canary boolean,
    drain jsonb,
    addresses jsonb,
    tls_keys boolean,
    nameservers text[],
    subscriptions jsonb,
    lacks_dnssec boolean
);
CREATE TABLE public.org_sizes (
    org_id uuid NOT NULL,
    size_bytes bigint NOT NULL,
    allowed_bytes bigint DEFAULT 0 NOT NULL,
    lasting_history_bytes bigint DEFAULT 0 NOT NULL,
    earlier_history_bytes bigint DEFAULT 0
);
CREATE TABLE public.orgs (
    id uuid NOT NULL,
    name text NOT NULL COLLATE pg_catalog."C",
    zone_count integer DEFAULT 0 NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    deleted_at timestamp with time zone,
    require_rollouts boolean,
    pools text[],
    create_zones boolean DEFAULT true NOT NULL,
    suspended boolean DEFAULT false NOT NULL
);
CREATE TABLE public.record_sets (
    zone_id uuid NOT NULL,
    name text NOT NULL COLLATE pg_catalog."C",
    type text NOT NULL COLLATE pg_catalog."C",
    since_version integer NOT NULL,
    until_version integer,
    ttl integer NOT NULL,
    content json NOT NULL,
    as_written json
);
CREATE TABLE public.rollouts (
    id uuid NOT NULL,
    org_id uuid NOT NULL,
    zone_id uuid NOT NULL,
    started_revision bigint NOT NULL,
    is_active boolean NOT NULL,
    finished_at timestamp with time zone,
    entry jsonb NOT NULL,
    author text NOT NULL,
    reason text,
    settings jsonb NOT NULL,
    records json NOT NULL,
    record_keys text[] NOT NULL,
    added_records integer NOT NULL,
    diff json NOT NULL,
    node_names jsonb NOT NULL,
    awaited jsonb NOT NULL,
    change_id text,
    progress jsonb NOT NULL
);
CREATE TABLE public.schema_migrations (
    version bigint NOT NULL,
    name text,
    md5 text,
    run_at timestamp with time zone
);
CREATE TABLE public.signed_sets (
    zone_id uuid NOT NULL,
    name text NOT NULL COLLATE pg_catalog."C",
    type text NOT NULL COLLATE pg_catalog."C",
    since_serial bigint NOT NULL,
    until_serial bigint,
    ended_at timestamp with time zone,
    ttl integer NOT NULL,
    content json NOT NULL,
    source text,
    expires bigint
);
CREATE TABLE public.signings (
    zone_id uuid NOT NULL,
    serial bigint NOT NULL,
    rollout_id uuid,
    authority json NOT NULL,
    key_ids text[] NOT NULL,
    digest text NOT NULL,
    set_count integer NOT NULL,
    expires bigint NOT NULL,
    renewed_serial bigint NOT NULL,
    trial json,
    trial_sets json,
    ended_at timestamp with time zone
);
CREATE TABLE public.tokens (
    id uuid NOT NULL,
    hash text NOT NULL,
    name text NOT NULL,
    role text NOT NULL,
    org_id uuid,
    pool text,
    expires_at timestamp with time zone,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    zones text[],
    records text[],
    created_by text,
    last_used_at timestamp with time zone,
    key_id text,
    signing_secret text,
    hold_updates boolean DEFAULT false NOT NULL,
    parent_id uuid,
    subject text,
    CONSTRAINT tokens_check1 CHECK (((pool IS NOT NULL) = (role = 'join'::text))),
    CONSTRAINT tokens_org_check CHECK (((role = 'read'::text) OR ((org_id IS NOT NULL) = (role = 'write'::text)))),
    CONSTRAINT tokens_role_check CHECK ((role = ANY (ARRAY['operator'::text, 'write'::text, 'read'::text, 'join'::text])))
);
CREATE TABLE public.webhooks (
    id uuid NOT NULL,
    org_id uuid,
    origin text NOT NULL,
    endpoint text NOT NULL,
    events text[] NOT NULL,
    format text NOT NULL,
    resting_until timestamp with time zone DEFAULT now() NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    disabled_at timestamp with time zone
);
CREATE TABLE public.zone_versions (
    zone_id uuid NOT NULL,
    version integer NOT NULL,
    mark text NOT NULL,
    pools text[] NOT NULL,
    settings jsonb NOT NULL,
    setting_changes json NOT NULL,
    previous_pools text[] NOT NULL,
    record_count integer NOT NULL,
    author text NOT NULL,
    reason text,
    created_at timestamp with time zone NOT NULL,
    rollbacks jsonb,
    rollout_id uuid,
    skipped_rollout boolean,
    certificate_id text,
    challenges jsonb,
    records_digest text
);
CREATE TABLE public.zones (
    id uuid NOT NULL,
    org_id uuid NOT NULL,
    name text NOT NULL COLLATE pg_catalog."C",
    version integer NOT NULL,
    pools text[] NOT NULL,
    settings jsonb NOT NULL,
    memberships jsonb NOT NULL,
    record_count integer NOT NULL,
    size_bytes integer NOT NULL,
    created_at timestamp with time zone NOT NULL,
    updated_at timestamp with time zone NOT NULL,
    deleted boolean NOT NULL,
    rollbacks jsonb,
    require_rollouts boolean,
    certificate_id text,
    challenges jsonb,
    serial bigint,
    zone_wide_ttl jsonb,
    certificate_waits jsonb,
    rejections jsonb,
    authority jsonb,
    split_txt_count integer DEFAULT 0 NOT NULL,
    set_count integer DEFAULT 0 NOT NULL,
    dnssec jsonb,
    former_orgs jsonb
);
ALTER TABLE ONLY public.deliveries ALTER COLUMN sequence SET DEFAULT nextval('public.deliveries_sequence_seq'::regclass);
INSERT INTO public.audit VALUES ('1ac3c9be-0a83-4252-b596-a4fb642634f2', '2017-01-06 22:16:22.873251+00', 'tidemark admin token', 'system', NULL, NULL, 'token.created', 'operator', 'operator token bf1eec93-156f-400a-8cb3-4556f8cbf113', NULL);
INSERT INTO public.audit VALUES ('721c9627-8f31-44d5-ad12-a39931a916b9', '2017-01-06 22:16:22.886892+00', 'operator', 'operator', 'bf1eec93-156f-400a-8cb3-4556f8cbf113', '4234d82d-a2b8-4311-bd4a-d496375a55b3', 'org.created', 'default', '', 'b5c731de-1');
INSERT INTO public.audit VALUES ('be7aa137-dbaa-45d9-8322-27396f090543', '2017-01-06 22:16:22.907032+00', 'operator', 'operator', 'bf1eec93-156f-400a-8cb3-4556f8cbf113', '4234d82d-a2b8-4311-bd4a-d496375a55b3', 'token.created', 'local', 'write token 7e492f3c-b120-4d48-8a2e-249720676866', 'b5c731de-2');
INSERT INTO public.audit VALUES ('07ec93d5-dc2a-4168-818f-3b3b35baeee7', '2017-01-06 22:16:22.94954+00', 'operator', 'operator', 'bf1eec93-156f-400a-8cb3-4556f8cbf113', '4234d82d-a2b8-4311-bd4a-d496375a55b3', 'token.created', 'read', 'read token 40c7566f-c67d-4725-96dd-1a3bf8bbf916', 'b5c731de-3');
INSERT INTO public.audit VALUES ('fde6f38f-8158-4beb-a6f4-b8319fea782a', '2017-01-06 22:16:22.965733+00', 'operator', 'operator', 'bf1eec93-156f-400a-8cb3-4556f8cbf113', '4234d82d-a2b8-4311-bd4a-d496375a55b3', 'token.created', 'deleted', 'read token d1983287-2fb0-4689-a138-7eefa8219b3b', 'b5c731de-4');
INSERT INTO public.audit VALUES ('a7a2d74e-61bd-40d6-ab10-88c6f46369ce', '2017-01-06 22:16:22.971482+00', 'operator', 'operator', 'bf1eec93-156f-400a-8cb3-4556f8cbf113', '4234d82d-a2b8-4311-bd4a-d496375a55b3', 'token.deleted', 'deleted', 'read token d1983287-2fb0-4689-a138-7eefa8219b3b', 'b5c731de-5');
INSERT INTO public.audit VALUES ('6c85f494-9b44-4e25-add4-73dcc255112d', '2017-01-06 22:16:22.977422+00', 'operator', 'operator', 'bf1eec93-156f-400a-8cb3-4556f8cbf113', NULL, 'node.created', 'agent', 'pool default', 'b5c731de-6');
INSERT INTO public.audit VALUES ('0f3ae66e-34b0-494f-92a1-4bb5e83ab1c2', '2017-01-06 22:16:22.983434+00', 'operator', 'operator', 'bf1eec93-156f-400a-8cb3-4556f8cbf113', NULL, 'node.created', 'moved', 'pool default', 'b5c731de-7');
INSERT INTO public.audit VALUES ('41d7788b-7a41-46d1-8610-82cd943e48ee', '2017-01-06 22:16:22.987443+00', 'operator', 'operator', 'bf1eec93-156f-400a-8cb3-4556f8cbf113', NULL, 'node.created', 'revoked', 'pool default', 'b5c731de-8');
INSERT INTO public.audit VALUES ('f1a72e10-87ff-4036-8c74-26448ae5b439', '2017-01-06 22:16:22.991238+00', 'operator', 'operator', 'bf1eec93-156f-400a-8cb3-4556f8cbf113', NULL, 'node.created', 'rejecting', 'pool default', 'b5c731de-9');
INSERT INTO public.audit VALUES ('704c84cd-6804-484e-a535-7ce0bcfa2d9f', '2017-01-06 22:16:22.995561+00', 'operator', 'operator', 'bf1eec93-156f-400a-8cb3-4556f8cbf113', NULL, 'node.created', 'distant', 'pool us', 'b5c731de-10');
INSERT INTO public.audit VALUES ('0d0ea4f1-cee9-4657-a5bb-a387860d8efa', '2017-01-06 22:16:23.000555+00', 'operator', 'operator', 'bf1eec93-156f-400a-8cb3-4556f8cbf113', NULL, 'token.created', 'join default', 'join token c8eb73e8-a318-436c-ac91-b07e290c626d; pool default; expires at 2017-01-07T22:16:22.999Z', 'b5c731de-11');
INSERT INTO public.audit VALUES ('624adc09-eb86-4c5d-9c16-d975bdb2e67d', '2017-01-06 22:16:23.039888+00', 'local', 'write', '7e492f3c-b120-4d48-8a2e-249720676866', '4234d82d-a2b8-4311-bd4a-d496375a55b3', 'zone.created', 'example.com', 'version 1; pools none → default; @/MX, @/TXT, www/A; reason: Move in', 'b5c731de-12');
INSERT INTO public.audit VALUES ('3f2d118a-97d0-4bf6-aa51-990e2d7327f6', '2017-01-06 22:16:23.058218+00', 'local', 'write', '7e492f3c-b120-4d48-8a2e-249720676866', '4234d82d-a2b8-4311-bd4a-d496375a55b3', 'zone.created', 'example.net', 'version 1; pools none → default,us', 'b5c731de-13');
INSERT INTO public.audit VALUES ('7e421195-6379-4b69-bb5f-9b7c546f98ef', '2017-01-06 22:16:23.072848+00', 'local', 'write', '7e492f3c-b120-4d48-8a2e-249720676866', '4234d82d-a2b8-4311-bd4a-d496375a55b3', 'zone.created', 'example.org', 'version 1; pools none → default; @/MX, @/TXT, www/A', 'b5c731de-14');
INSERT INTO public.audit VALUES ('a85d9457-ec16-4c78-95c3-09bdf035ed96', '2017-01-06 22:16:23.08341+00', 'local', 'write', '7e492f3c-b120-4d48-8a2e-249720676866', '4234d82d-a2b8-4311-bd4a-d496375a55b3', 'zone.created', 'staged.example', 'version 1', 'b5c731de-15');
INSERT INTO public.audit VALUES ('5b55e8b1-9f9b-42f1-ad8f-bf9db6080025', '2017-01-06 22:16:23.112322+00', 'local', 'write', '7e492f3c-b120-4d48-8a2e-249720676866', '4234d82d-a2b8-4311-bd4a-d496375a55b3', 'certificate.uploaded', 'staged.example', 'version 2; tls off → custom; certificate none → 1bb53a5104d792de31a4fbf49cbb21b44fcf9855dbd85f3bc4450d4bbc9ffdaa', 'b5c731de-16');
INSERT INTO public.audit VALUES ('308404b7-4aa6-47d9-8fc5-6db863e4b8eb', '2017-01-06 22:16:23.119257+00', 'local', 'write', '7e492f3c-b120-4d48-8a2e-249720676866', '4234d82d-a2b8-4311-bd4a-d496375a55b3', 'zone.policy_set', 'staged.example', 'rollouts are required', 'b5c731de-17');
INSERT INTO public.audit VALUES ('4f4c4c14-c067-477d-a130-ad53b31db953', '2017-01-06 22:16:23.131155+00', 'local', 'write', '7e492f3c-b120-4d48-8a2e-249720676866', '4234d82d-a2b8-4311-bd4a-d496375a55b3', 'rollout.started', 'staged.example', 'rollout 2698deee-1b9f-4b21-8181-51646c01df23; force_https false → true', 'b5c731de-18');
INSERT INTO public.audit VALUES ('4a7abfeb-3e5c-40f3-b6ef-031e6bedd62a', '2017-01-06 22:16:23.144333+00', 'local', 'write', '7e492f3c-b120-4d48-8a2e-249720676866', '4234d82d-a2b8-4311-bd4a-d496375a55b3', 'zone.changed', 'staged.example', 'version 3; force_https false → true; rollout 2698deee-1b9f-4b21-8181-51646c01df23', 'b5c731de-19');
INSERT INTO public.audit VALUES ('29032982-598c-43ab-82c0-24e8646dba11', '2017-01-06 22:16:23.146067+00', 'local', 'write', '7e492f3c-b120-4d48-8a2e-249720676866', '4234d82d-a2b8-4311-bd4a-d496375a55b3', 'rollout.completed', 'staged.example', 'rollout 2698deee-1b9f-4b21-8181-51646c01df23; Promoted by local', 'b5c731de-19');
INSERT INTO public.audit VALUES ('b486398b-a54b-46c1-a200-33c0dea5f182', '2017-01-06 22:16:23.150745+00', 'operator', 'operator', 'bf1eec93-156f-400a-8cb3-4556f8cbf113', 'b0aef1de-7990-40b6-9974-a5ac416eb2ca', 'org.created', 'customer', '', 'b5c731de-20');
INSERT INTO public.audit VALUES ('a4919097-1c04-48cf-8352-51c60eb8a921', '2017-01-06 22:16:23.1625+00', 'operator', 'operator', 'bf1eec93-156f-400a-8cb3-4556f8cbf113', 'b0aef1de-7990-40b6-9974-a5ac416eb2ca', 'org.changed', 'customer', 'pools us', 'b5c731de-21');
INSERT INTO public.audit VALUES ('ffda9bcf-e0d5-45e2-9bb1-c2096ea08be2', '2017-01-06 22:16:23.168917+00', 'operator', 'operator', 'bf1eec93-156f-400a-8cb3-4556f8cbf113', 'b0aef1de-7990-40b6-9974-a5ac416eb2ca', 'token.created', 'terraform', 'write token fb87633f-59d1-40b8-bc53-ddb6afd92da7; signing key TMC186DEE310062DB7ED', 'b5c731de-22');
INSERT INTO public.audit VALUES ('f41371d1-865e-40be-8457-60472ae03154', '2017-01-06 22:16:23.186268+00', 'operator', 'operator', 'bf1eec93-156f-400a-8cb3-4556f8cbf113', 'b0aef1de-7990-40b6-9974-a5ac416eb2ca', 'zone.created', 'signed.example', 'version 1; _ipp._tcp/TXT', 'b5c731de-23');
INSERT INTO public.audit VALUES ('7b5a38ac-2c80-44c5-b644-e4294104e01b', '2017-01-06 22:16:23.197479+00', 'operator', 'operator', 'bf1eec93-156f-400a-8cb3-4556f8cbf113', 'b0aef1de-7990-40b6-9974-a5ac416eb2ca', 'zone.created', 'balancer', 'version 1', 'b5c731de-24');
INSERT INTO public.audit VALUES ('1ac6f850-0eb9-4fa1-aa06-ed756da23679', '2017-01-06 22:16:23.210855+00', 'operator', 'operator', 'bf1eec93-156f-400a-8cb3-4556f8cbf113', 'b0aef1de-7990-40b6-9974-a5ac416eb2ca', 'zone.changed', 'balancer', 'version 2; conf/haproxy.cfg', 'b5c731de-25');
INSERT INTO public.audit VALUES ('1a92631c-52ae-4ed5-ac3a-a4449109f294', '2017-01-06 22:16:23.26161+00', 'local', 'write', '7e492f3c-b120-4d48-8a2e-249720676866', '4234d82d-a2b8-4311-bd4a-d496375a55b3', 'zone.changed', 'example.com', 'version 2; www/A; reason: A second server', 'b5c731de-27');
INSERT INTO public.audit VALUES ('1ac95c54-c4f2-4901-8277-871318523443', '2017-01-06 22:16:23.276762+00', 'local', 'write', '7e492f3c-b120-4d48-8a2e-249720676866', '4234d82d-a2b8-4311-bd4a-d496375a55b3', 'zone.rolled_back', 'example.com', 'version 3; www/A; reason: Roll back to version 1', 'b5c731de-28');
INSERT INTO public.audit VALUES ('03df0d1a-dbc4-42bb-9f4c-2da97fce1841', '2017-01-06 22:16:23.298801+00', 'operator', 'operator', 'bf1eec93-156f-400a-8cb3-4556f8cbf113', NULL, 'node.changed', 'moved', 'pool default → us', 'b5c731de-30');
INSERT INTO public.audit VALUES ('d0816400-3a46-4298-a610-ed3c63791474', '2017-01-06 22:16:23.302741+00', 'operator', 'operator', 'bf1eec93-156f-400a-8cb3-4556f8cbf113', NULL, 'node.revoked', 'revoked', 'pool default', 'b5c731de-31');
INSERT INTO public.audit VALUES ('ee263e30-1eb9-4763-9fca-05457770b1b6', '2017-01-06 22:16:23.309195+00', 'local', 'write', '7e492f3c-b120-4d48-8a2e-249720676866', '4234d82d-a2b8-4311-bd4a-d496375a55b3', 'zone.deleted', 'example.org', 'version 2; pools default → none', 'b5c731de-32');
INSERT INTO public.audit VALUES ('e3af3242-fbe0-4217-8136-6a792802eb08', '2017-01-06 22:16:23.332718+00', 'local', 'write', '7e492f3c-b120-4d48-8a2e-249720676866', '4234d82d-a2b8-4311-bd4a-d496375a55b3', 'zone.changed', 'example.com', 'version 4; waf_level medium → high', 'b5c731de-33');
INSERT INTO public.certificates VALUES ('a13770e8-9440-42ad-8294-165090cc40ff', '640eca8d85e5d2d81c960f186c2c2241ce08fdf0458a7a5fd08fd7f93e32523d', '-----BEGIN CERTIFICATE-----
MIIBTTCB9KADAgECAhEAndvwsMNuEHZNBdO6IOcTwTAKBggqhkjOPQQDAjAZMRcw
FQYDVQQDEw5zdGFnZWQuZXhhbXBsZTAeFw0yNzAxMDMyMjE2MjNaFw0yNzA0MDQy
MjE2MjNaMBkxFzAVBgNVBAMTDnN0YWdlZC5leGFtcGxlMFkwEwYHKoZIzj0CAQYI
KoZIzj0DAQcDQgAEnJYPLvHUxwPzr9Yrz03RQ7g009U/YhIjdo/bLWiSpHBj/oJ+
1JIdxHqGw0tVS+Uznw+ODUT2ik/Aky8ddE16oKMdMBswGQYDVR0RBBIwEIIOc3Rh
Z2VkLmV4YW1wbGUwCgYIKoZIzj0EAwIDSAAwRQIhANveyKKSXqDdfTvSuIae/8u+
hk4eFd32ILxhASwcWna1AiACYUZS7inMvEyyxxdoq1ihQJHx+k1oVigAR8eFELIU
9A==
', 'fd75fcd3.s5nLAkkeEyAnJPdNVTKykngz9t2DSlQF3gQiCT5hzd8gyRLji5LjY6Fw7ObjZGpPFBxrY2Ua/Xlv1073pgJxLd2e9a1x753Gf7bhFaRSzZkCYI8bNNtPJCIuDVzJi5YREU7O/KgfJFeJLYaEw9vVEnxKAO77xPLZ71AyUdSzfOIBbA8vi0+6pfIKAtznxmqBeaHrZx1qd242j2FNL+TdH6hICx11tPg9NJ6rpEMI/azmv66Cmgxl3hhwFkSpPwnogmPo4VkOKorgSGjipK8Xn80n3a3oly1c0Zz7Hqeh9BxmjzYuDWOVu1tx0VpsfVdcBWGUe1UXMTAeCOeE0QPy3HC4roZDCOeZqcb9erQ=', '1bb53a5104d792de31a4fbf49cbb21b44fcf9855dbd85f3bc4450d4bbc9ffdaa', '{staged.example}', 'staged.example', '2017-01-05 22:16:23+00', '2017-04-06 22:16:23+00', 'upload');
INSERT INTO public.dnssec_checks VALUES ('24e93ac1-3854-4b27-971d-2544b15ba0df', '2017-01-06 22:16:25.587591+00', '{"stage":"signing","instance":"1799100982.293164 13572 16391","sinceMs":1483740983317,"serial":1799100983,"progress":{"ttlSeconds":3600},"nodes":{"confirmed":0,"behind":[],"unable":[]},"wait":{"for":"nodes"},"isParentBehind":false}', '2017-02-04 05:21:25+00', NULL, NULL);
INSERT INTO public.dnssec_keys VALUES ('24e93ac1-3854-4b27-971d-2544b15ba0df', '653bcbe152a4e3d3', 'fd75fcd3.Eo3qVKI+oBIQSjtUdbQnypRlRF6r1KP3qvL2Ahk86LQSRef2+wYgFdvj+BsWV+QghDzyImyiXmgAydL2tI+0OG04WeDaMQY0QoovmgvL5+qARpVa7x/3YhtEyTd+imdsEbDH/D5c/a6Cz/PgwlJ0ooWgLLWI404qzKjRkfELdpG09TEvrFImtQSDHyVHETQcRUQSpUv9r5y/RdX53g4Qeex+Z3ZRGFw4pXOAma5X4eRrk7XoozP+OBQx131/HDuHMQ8Rci9TEVsYxokeaLxyS9fkiBk6EFeQCHFQAc5ObMbPpqJaD/JtBj97a/RF9tu0Iv4LSEjUe0GWio/qFK792z8gz/ZpgHzR+IVaBNk=');
INSERT INTO public.dnssec_seed VALUES ('69a11740-5ab1-403e-8243-d0ea7b3a2adbe378f88e-5329-4231-b2b3-bd87f7c3639c');
INSERT INTO public.file_contents VALUES ('81286493-99a9-4977-a8cb-8b282f2159bb', 'a54bf89d7eb1065ce4636a3acd6d21ed4849c9893604441117d1c5267bca66e6', '\x676c6f62616c0a20206d6178636f6e6e203130300a');
INSERT INTO public.idempotency_keys VALUES ('4234d82d-a2b8-4311-bd4a-d496375a55b3', 'fbc9be0f7dfd214b5e08c12aff49dce7', 'u0rgRKkxcVnZ7GZSeevBKKPXXvWIfEp0M0iNtRAXuEg', '{"zone_id":"c792b813-accd-4878-aa3e-9b74779f230f","zone":"example.com","version":1,"change_id":"v1-c075b2d4d9c4aabb","base_change_id":null,"changed":true,"dry_run":false,"diff":{"settings":[{"name":"waf_level","before":null,"after":"medium"}],"records":[{"name":"@","type":"MX","before":null,"after":{"ttl":3600,"content":["10 mail.example.com."]}},{"name":"@","type":"TXT","before":null,"after":{"ttl":300,"content":["a \"quoted\"; café"]}},{"name":"www","type":"A","before":null,"after":{"ttl":300,"content":["192.0.2.1"]}}],"record_sets":{"added":3,"changed":0,"removed":0},"pools":{"before":[],"after":["default"]}},"notices":[]}', '2017-01-06 22:16:23.019764+00');
INSERT INTO public.idempotency_keys VALUES ('4234d82d-a2b8-4311-bd4a-d496375a55b3', 'e205b6fbb2f018f65a59f1556a8848f9', 'Logh3C1Ekg_51Mlh7wiC7aGABUL8AZBMuwRlvi_v6xs', '{"zone_id":"8802845b-9988-4e16-a556-415b75c3f240","zone":"example.net","version":1,"change_id":"v1-7ae7976bde78e9ca","base_change_id":null,"changed":true,"dry_run":false,"diff":{"settings":[{"name":"origin","before":null,"after":"https://example.com"},{"name":"waf_level","before":null,"after":"medium"}],"records":[],"record_sets":{"added":0,"changed":0,"removed":0},"pools":{"before":[],"after":["default","us"]}},"notices":["The WAF blocks from the start. To see first what it would refuse, set waf_mode=detect."]}', '2017-01-06 22:16:23.052479+00');
INSERT INTO public.idempotency_keys VALUES ('4234d82d-a2b8-4311-bd4a-d496375a55b3', '2bf4fbf85f85a885fd0ccf03b0094d87', 'HQv3QXtg5Dr-kJ5XPo1l6jfjYV7gu3DeCtCu0hgcZhg', '{"zone_id":"7795fdcd-8e53-4fdb-a210-6690d2eb512d","zone":"example.org","version":1,"change_id":"v1-ca140fd663e40fc8","base_change_id":null,"changed":true,"dry_run":false,"diff":{"settings":[{"name":"waf_level","before":null,"after":"medium"}],"records":[{"name":"@","type":"MX","before":null,"after":{"ttl":3600,"content":["10 mail.example.com."]}},{"name":"@","type":"TXT","before":null,"after":{"ttl":300,"content":["a \"quoted\"; café"]}},{"name":"www","type":"A","before":null,"after":{"ttl":300,"content":["192.0.2.1"]}}],"record_sets":{"added":3,"changed":0,"removed":0},"pools":{"before":[],"after":["default"]}},"notices":[]}', '2017-01-06 22:16:23.066178+00');
INSERT INTO public.idempotency_keys VALUES ('4234d82d-a2b8-4311-bd4a-d496375a55b3', '6c873c62dd6e15878025203b5c49ed9a', 'VuRsSOl90cBQSWrhBlWZLWSS_1d6NcYyjzgEDsiSHZY', '{"zone_id":"a13770e8-9440-42ad-8294-165090cc40ff","zone":"staged.example","version":1,"change_id":"v1-16e548abc38913e4","base_change_id":null,"changed":true,"dry_run":false,"diff":{"settings":[{"name":"max_body_mb","before":null,"after":"50"},{"name":"waf_exclusions","before":null,"after":"rule 942100 in ARGS:q at /search"},{"name":"waf_level","before":null,"after":"medium"},{"name":"waf_mode","before":null,"after":"detect"}],"records":[],"record_sets":{"added":0,"changed":0,"removed":0},"pools":null},"notices":[]}', '2017-01-06 22:16:23.07969+00');
INSERT INTO public.idempotency_keys VALUES ('4234d82d-a2b8-4311-bd4a-d496375a55b3', 'a6568ca7eb13a27f6c6a5b10825283c2', 'WJkgS34hbvfF1ZgCPzHOAWaS0D10fVAKJ4EGT9dJsZ8', '{"zone_id":"a13770e8-9440-42ad-8294-165090cc40ff","zone":"staged.example","version":2,"change_id":"v2-fdb20927ea25893e","base_change_id":null,"changed":true,"dry_run":false,"diff":{"settings":[{"name":"tls","before":"off","after":"custom"},{"name":"certificate","before":null,"after":"1bb53a5104d792de31a4fbf49cbb21b44fcf9855dbd85f3bc4450d4bbc9ffdaa"}],"records":[],"record_sets":{"added":0,"changed":0,"removed":0},"pools":null},"notices":["The certificate comes with no chain, so clients may not trust it.","The zone has no origin, so no edge serves it yet."]}', '2017-01-06 22:16:23.098992+00');
INSERT INTO public.idempotency_keys VALUES ('4234d82d-a2b8-4311-bd4a-d496375a55b3', '3b91e814b40ce85e51fc3bf0f0e2cecd', 'r3WwS3pfCR_OcAvO1YqgOGuNYbLlAICIzzT_WgY5SxE', '{"id":"2698deee-1b9f-4b21-8181-51646c01df23","zone_id":"a13770e8-9440-42ad-8294-165090cc40ff","zone":"staged.example","state":"running","why":null,"author":"local","reason":null,"created_at":"2017-01-06T22:16:23.131Z","ended_at":null,"base_version":2,"diff":{"settings":[{"name":"force_https","before":"false","after":"true"}],"records":[],"record_sets":{"added":0,"changed":0,"removed":0},"pools":null},"bake_seconds":30,"manual":false,"checks":[],"wave":0,"waves":[{"size":"1","nodes":[],"node_count":0,"confirmed":0,"confirmed_in_ms":null,"gates":null},{"size":"10%","nodes":[],"node_count":0,"confirmed":0,"confirmed_in_ms":null,"gates":null},{"size":"50%","nodes":[],"node_count":0,"confirmed":0,"confirmed_in_ms":null,"gates":null}],"bake_left_seconds":null,"other_nodes":null,"version":null,"change_id":null,"withdrawn":false,"withdrawn_in_ms":null,"withdrawing_from":[],"dry_run":false,"notices":[]}', '2017-01-06 22:16:23.126517+00');
INSERT INTO public.idempotency_keys VALUES ('b0aef1de-7990-40b6-9974-a5ac416eb2ca', 'f582d95f1559364e690c8ece15c3bac2', 'JA5MBOCjf9nD0DUuHbkrzyZlLFjdqOkO_XFMIWkhb0A', '{"zone_id":"24e93ac1-3854-4b27-971d-2544b15ba0df","zone":"signed.example","version":1,"change_id":"v1-5779d95172b38704","base_change_id":null,"changed":true,"dry_run":false,"diff":{"settings":[{"name":"dnssec","before":null,"after":"on"},{"name":"waf_level","before":null,"after":"medium"},{"name":"dnssec_keys","before":null,"after":"39855"},{"name":"dnssec_stage","before":"off","after":"signing"}],"records":[{"name":"_ipp._tcp","type":"TXT","before":null,"after":{"ttl":300,"content":["(\"txtvers=1\" \"path=/\")"]}}],"record_sets":{"added":1,"changed":0,"removed":0},"pools":null},"notices":["This signs with a new key. If the parent has a DS already, use `dnssec import` instead. `dnssec show` tells the next step."]}', '2017-01-06 22:16:23.173173+00');
INSERT INTO public.idempotency_keys VALUES ('b0aef1de-7990-40b6-9974-a5ac416eb2ca', '0f4e9a585a972e00cf465b2ba86f9dbb', 'kJqAlCQ8bOcuebMiFFJ1p00zBjSdHcdA4uh9LApeAhA', '{"zone_id":"81286493-99a9-4977-a8cb-8b282f2159bb","zone":"balancer","version":1,"change_id":"v1-73fb021a7ad953ba","base_change_id":null,"changed":true,"dry_run":false,"diff":{"settings":[],"records":[],"record_sets":{"added":0,"changed":0,"removed":0},"files":[],"pools":null},"notices":[]}', '2017-01-06 22:16:23.194594+00');
INSERT INTO public.idempotency_keys VALUES ('b0aef1de-7990-40b6-9974-a5ac416eb2ca', '8906e3e86bb3f0b87acee5e9e407d0a3', 'GXRsf9011H4uTqnx8Q22Me3Vr9HJlM6fDNUANCNMIOc', '{"zone_id":"81286493-99a9-4977-a8cb-8b282f2159bb","zone":"balancer","version":2,"change_id":"v2-0982d88ccb57f640","base_change_id":null,"changed":true,"dry_run":false,"diff":{"settings":[],"records":[],"record_sets":{"added":0,"changed":0,"removed":0},"files":[{"path":"conf/haproxy.cfg","before":null,"after":{"sha256":"a54bf89d7eb1065ce4636a3acd6d21ed4849c9893604441117d1c5267bca66e6","size":21,"executable":false},"patch":"@@ -0,0 +1,2 @@\n+global\n+  maxconn 100"}],"pools":null},"notices":[]}', '2017-01-06 22:16:23.207024+00');
INSERT INTO public.idempotency_keys VALUES ('4234d82d-a2b8-4311-bd4a-d496375a55b3', '5547a931876cb3f4c754c7b9f9ee0620', '4nKOajQBMFh17qjB6euYqOqryBtBQJ9QZsEKAyfoHcg', '{"zone_id":"c792b813-accd-4878-aa3e-9b74779f230f","zone":"example.com","version":2,"change_id":"v2-29d4d22e4722f353","base_change_id":null,"changed":true,"dry_run":false,"diff":{"settings":[],"records":[{"name":"www","type":"A","before":{"ttl":300,"content":["192.0.2.1"]},"after":{"ttl":300,"content":["192.0.2.1","192.0.2.2"]}}],"record_sets":{"added":0,"changed":1,"removed":0},"pools":null},"notices":[]}', '2017-01-06 22:16:23.257463+00');
INSERT INTO public.idempotency_keys VALUES ('4234d82d-a2b8-4311-bd4a-d496375a55b3', '8450625c02507cd6d1bb7bd7e451b7fa', 'xXpQpvjbuxAVrE7eX0NsrZmQTPusrnfK-P1MupBdDRE', '{"zone_id":"c792b813-accd-4878-aa3e-9b74779f230f","zone":"example.com","version":3,"change_id":"v3-b9f178d250bb213f","base_change_id":null,"changed":true,"dry_run":false,"diff":{"settings":[],"records":[{"name":"www","type":"A","before":{"ttl":300,"content":["192.0.2.1","192.0.2.2"]},"after":{"ttl":300,"content":["192.0.2.1"]}}],"record_sets":{"added":0,"changed":1,"removed":0},"pools":null},"notices":[]}', '2017-01-06 22:16:23.267046+00');
INSERT INTO public.idempotency_keys VALUES ('4234d82d-a2b8-4311-bd4a-d496375a55b3', 'd6d7c6e3f75a3beb3b096cf98b2fdcce', 'yMM_NNdD1iIAaby8H3FRDSN_xJ4zLV6vDTT5D0Q8FSg', '{"zone_id":"7795fdcd-8e53-4fdb-a210-6690d2eb512d","zone":"example.org","version":2,"change_id":"v2-7f5d3a631df622c4","base_change_id":null,"changed":true,"dry_run":false,"diff":{"settings":[],"records":[],"record_sets":{"added":0,"changed":0,"removed":0},"pools":{"before":["default"],"after":[]}},"notices":[]}', '2017-01-06 22:16:23.305706+00');
INSERT INTO public.idempotency_keys VALUES ('4234d82d-a2b8-4311-bd4a-d496375a55b3', '7fd42749fcd6428f34afb50a0253c7be', 'fCVV2vrD6enqV3NfmL8zZyjIgle3r83rGdQsyXP0cig', '{"zone_id":"c792b813-accd-4878-aa3e-9b74779f230f","zone":"example.com","version":4,"change_id":"v4-1e1ac7a0bf6b974b","base_change_id":null,"changed":true,"dry_run":false,"diff":{"settings":[{"name":"waf_level","before":"medium","after":"high"}],"records":[],"record_sets":{"added":0,"changed":0,"removed":0},"pools":null},"notices":[]}', '2017-01-06 22:16:23.323835+00');
INSERT INTO public.lease VALUES (true, 'd8b48bbe-7e48-4473-b6b9-b3f00ba3ff54', '2017-01-06 22:16:30.230224+00');
INSERT INTO public.log VALUES (1, 'b4cec075b226578b', '00000000-0000-0000-0000-000000000000', NULL, '{"revision":1,"atMs":1483740982729,"mark":"b4cec075b226578b","previousMark":"","kind":"database","id":"00000000-0000-0000-0000-000000000000","instance":"1799100982.293164 13572 16391","deleted":false}');
INSERT INTO public.log VALUES (2, '0ad0b9df74dd94ad', 'bf1eec93-156f-400a-8cb3-4556f8cbf113', NULL, '{"revision":2,"atMs":1483740982874,"mark":"0ad0b9df74dd94ad","previousMark":"b4cec075b226578b","kind":"token","id":"bf1eec93-156f-400a-8cb3-4556f8cbf113","hash":"dvHEfxo8xr7sNaHbBRSvjA6JWZe_3fPh4M4POF597mg","role":"operator","orgId":null,"deleted":false}');
INSERT INTO public.log VALUES (3, 'f2f5815f5ea0307a', '4234d82d-a2b8-4311-bd4a-d496375a55b3', NULL, '{"revision":3,"atMs":1483740982887,"mark":"f2f5815f5ea0307a","previousMark":"0ad0b9df74dd94ad","kind":"org","id":"4234d82d-a2b8-4311-bd4a-d496375a55b3","name":"default","deleted":false}');
INSERT INTO public.log VALUES (4, '84065e6b03440ae0', '7e492f3c-b120-4d48-8a2e-249720676866', NULL, '{"revision":4,"atMs":1483740982907,"mark":"84065e6b03440ae0","previousMark":"f2f5815f5ea0307a","kind":"token","id":"7e492f3c-b120-4d48-8a2e-249720676866","hash":"Kc484rN__svoKCN9tM34ogp41SX71USx9xw5lrMEzQA","role":"write","orgId":"4234d82d-a2b8-4311-bd4a-d496375a55b3","deleted":false}');
INSERT INTO public.log VALUES (5, 'f1118faeb857b4e1', '40c7566f-c67d-4725-96dd-1a3bf8bbf916', NULL, '{"revision":5,"atMs":1483740982950,"mark":"f1118faeb857b4e1","previousMark":"84065e6b03440ae0","kind":"token","id":"40c7566f-c67d-4725-96dd-1a3bf8bbf916","hash":"gKn4gj3iL0F1FbgkU3ElLYRX8WFUpBT5ovI1XsPEPlw","role":"read","orgId":"4234d82d-a2b8-4311-bd4a-d496375a55b3","deleted":false}');
INSERT INTO public.log VALUES (7, '669247142951c28d', 'd1983287-2fb0-4689-a138-7eefa8219b3b', 7, '{"revision":7,"atMs":1483740982972,"mark":"669247142951c28d","previousMark":"8f6f0ab8a229f76e","kind":"token","id":"d1983287-2fb0-4689-a138-7eefa8219b3b","hash":"x-hfbnQJEAuSyMqv3StPFiJ3Qn5f0SbVeFLrPomewzk","role":"read","orgId":"4234d82d-a2b8-4311-bd4a-d496375a55b3","deleted":true}');
INSERT INTO public.log VALUES (6, '8f6f0ab8a229f76e', 'd1983287-2fb0-4689-a138-7eefa8219b3b', 7, '{"revision":6,"atMs":1483740982966,"mark":"8f6f0ab8a229f76e","previousMark":"f1118faeb857b4e1","kind":"token","id":"d1983287-2fb0-4689-a138-7eefa8219b3b","hash":"x-hfbnQJEAuSyMqv3StPFiJ3Qn5f0SbVeFLrPomewzk","role":"read","orgId":"4234d82d-a2b8-4311-bd4a-d496375a55b3","deleted":false}');
INSERT INTO public.log VALUES (8, '99efb4ad86576f51', '1047f97f-7e09-48aa-ac1c-d395eadf778c', NULL, '{"revision":8,"atMs":1483740982977,"mark":"99efb4ad86576f51","previousMark":"669247142951c28d","kind":"node","id":"1047f97f-7e09-48aa-ac1c-d395eadf778c","name":"agent","pool":"default","memberships":[{"pool":"default","from":{"revision":8,"atMs":1483740982977},"until":null}],"tokenHash":"KLCAtmphWp8yX-bT0EUMGFR1F0u8erWfWWlQoCKTMF8","createdAtMs":1483740982977,"revoked":false,"deleted":false}');
INSERT INTO public.log VALUES (11, 'fc08dd5545ce7cad', '96a0300f-1b85-4ce3-a912-a2815ba392a7', NULL, '{"revision":11,"atMs":1483740982991,"mark":"fc08dd5545ce7cad","previousMark":"3ed2f7054ed5cfb7","kind":"node","id":"96a0300f-1b85-4ce3-a912-a2815ba392a7","name":"rejecting","pool":"default","memberships":[{"pool":"default","from":{"revision":11,"atMs":1483740982991},"until":null}],"tokenHash":"4NUmEDPd6LZwQ7vQ-VKBCgelW0xOKo0LA3LqHk8zMO8","createdAtMs":1483740982991,"revoked":false,"deleted":false}');
INSERT INTO public.log VALUES (12, '720cfe9abc0330fb', 'c6927412-436e-4d27-a6d1-0594b4ba560f', NULL, '{"revision":12,"atMs":1483740982996,"mark":"720cfe9abc0330fb","previousMark":"fc08dd5545ce7cad","kind":"node","id":"c6927412-436e-4d27-a6d1-0594b4ba560f","name":"distant","pool":"us","memberships":[{"pool":"us","from":{"revision":12,"atMs":1483740982996},"until":null}],"tokenHash":"NU2Z3iJUKjYdw6oNEvM0FdRtJOuP2DFfCtCVn2_H0Zc","createdAtMs":1483740982996,"revoked":false,"deleted":false}');
INSERT INTO public.log VALUES (13, '65b9ce85ce550e1d', 'c8eb73e8-a318-436c-ac91-b07e290c626d', NULL, '{"revision":13,"atMs":1483740983001,"mark":"65b9ce85ce550e1d","previousMark":"720cfe9abc0330fb","kind":"token","id":"c8eb73e8-a318-436c-ac91-b07e290c626d","hash":"i0TTyVSGR7Wi5H9FaSSYEUCYEAIEDL7SQ9mJ_F5dPKk","role":"join","orgId":null,"expiresAtMs":1483827382999,"deleted":false}');
INSERT INTO public.log VALUES (15, '7ae7976bde78e9ca', '8802845b-9988-4e16-a556-415b75c3f240', NULL, '{"revision":15,"atMs":1483740983058,"mark":"7ae7976bde78e9ca","previousMark":"c075b2d4d9c4aabb","kind":"zone","id":"8802845b-9988-4e16-a556-415b75c3f240","orgId":"4234d82d-a2b8-4311-bd4a-d496375a55b3","name":"example.net","version":1,"pools":["default","us"],"memberships":[{"pool":"default","from":{"revision":15,"atMs":1483740983058},"until":null},{"pool":"us","from":{"revision":15,"atMs":1483740983058},"until":null}],"sizeBytes":0,"createdAtMs":1483740983058,"serial":1799100983,"replacedTtls":[{"version":1,"atMs":1483740983057,"ttlSeconds":300}],"hasOrigin":true,"deleted":false}');
INSERT INTO public.log VALUES (18, 'fdb20927ea25893e', 'a13770e8-9440-42ad-8294-165090cc40ff', 20, '{"revision":18,"atMs":1483740983112,"mark":"fdb20927ea25893e","previousMark":"16e548abc38913e4","kind":"zone","id":"a13770e8-9440-42ad-8294-165090cc40ff","orgId":"4234d82d-a2b8-4311-bd4a-d496375a55b3","name":"staged.example","version":2,"pools":[],"memberships":[],"sizeBytes":0,"createdAtMs":1483740983083,"requires":["max_body_mb","tls","waf_exclusions","waf_mode"],"serial":1799100983,"deleted":false}');
INSERT INTO public.log VALUES (14, 'c075b2d4d9c4aabb', 'c792b813-accd-4878-aa3e-9b74779f230f', 27, '{"revision":14,"atMs":1483740983040,"mark":"c075b2d4d9c4aabb","previousMark":"65b9ce85ce550e1d","kind":"zone","id":"c792b813-accd-4878-aa3e-9b74779f230f","orgId":"4234d82d-a2b8-4311-bd4a-d496375a55b3","name":"example.com","version":1,"pools":["default"],"memberships":[{"pool":"default","from":{"revision":14,"atMs":1483740983040},"until":null}],"sizeBytes":198,"createdAtMs":1483740983040,"serial":1799100983,"replacedTtls":[{"version":1,"atMs":1483740983036,"ttlSeconds":300}],"deleted":false}');
INSERT INTO public.log VALUES (9, '8f200281420ef09c', 'cb549770-6842-482f-a03f-42db487b63f4', 29, '{"revision":9,"atMs":1483740982983,"mark":"8f200281420ef09c","previousMark":"99efb4ad86576f51","kind":"node","id":"cb549770-6842-482f-a03f-42db487b63f4","name":"moved","pool":"default","memberships":[{"pool":"default","from":{"revision":9,"atMs":1483740982983},"until":null}],"tokenHash":"wD72RJ-Qwqoit9fN9mD-7nhYqvUakL7opuuGTCTEV6I","createdAtMs":1483740982983,"revoked":false,"deleted":false}');
INSERT INTO public.log VALUES (10, '3ed2f7054ed5cfb7', '094c0744-2ca3-4a72-b319-09a80a50dec6', 30, '{"revision":10,"atMs":1483740982987,"mark":"3ed2f7054ed5cfb7","previousMark":"8f200281420ef09c","kind":"node","id":"094c0744-2ca3-4a72-b319-09a80a50dec6","name":"revoked","pool":"default","memberships":[{"pool":"default","from":{"revision":10,"atMs":1483740982987},"until":null}],"tokenHash":"oMgc5TWXhZbxgFPVqMpSxdp7JB73QK8pfgGd7CXR1uo","createdAtMs":1483740982987,"revoked":false,"deleted":false}');
INSERT INTO public.log VALUES (16, 'ca140fd663e40fc8', '7795fdcd-8e53-4fdb-a210-6690d2eb512d', 31, '{"revision":16,"atMs":1483740983073,"mark":"ca140fd663e40fc8","previousMark":"7ae7976bde78e9ca","kind":"zone","id":"7795fdcd-8e53-4fdb-a210-6690d2eb512d","orgId":"4234d82d-a2b8-4311-bd4a-d496375a55b3","name":"example.org","version":1,"pools":["default"],"memberships":[{"pool":"default","from":{"revision":16,"atMs":1483740983073},"until":null}],"sizeBytes":198,"createdAtMs":1483740983073,"serial":1799100983,"replacedTtls":[{"version":1,"atMs":1483740983071,"ttlSeconds":300}],"deleted":false}');
INSERT INTO public.log VALUES (17, '16e548abc38913e4', 'a13770e8-9440-42ad-8294-165090cc40ff', 18, '{"revision":17,"atMs":1483740983083,"mark":"16e548abc38913e4","previousMark":"ca140fd663e40fc8","kind":"zone","id":"a13770e8-9440-42ad-8294-165090cc40ff","orgId":"4234d82d-a2b8-4311-bd4a-d496375a55b3","name":"staged.example","version":1,"pools":[],"memberships":[],"sizeBytes":0,"createdAtMs":1483740983083,"requires":["max_body_mb","waf_exclusions","waf_mode"],"serial":1799100983,"deleted":false}');
INSERT INTO public.log VALUES (20, 'd8a6a581262e3ce2', 'a13770e8-9440-42ad-8294-165090cc40ff', NULL, '{"revision":20,"atMs":1483740983144,"mark":"d8a6a581262e3ce2","previousMark":"582dc27b3f156316","kind":"zone","id":"a13770e8-9440-42ad-8294-165090cc40ff","orgId":"4234d82d-a2b8-4311-bd4a-d496375a55b3","name":"staged.example","version":3,"pools":[],"memberships":[],"sizeBytes":0,"createdAtMs":1483740983083,"requires":["force_https","max_body_mb","tls","waf_exclusions","waf_mode"],"serial":1799100983,"deleted":false}');
INSERT INTO public.log VALUES (21, 'e1654e5bb83b8f00', '2698deee-1b9f-4b21-8181-51646c01df23', 21, '{"revision":21,"atMs":1483740983145,"mark":"e1654e5bb83b8f00","previousMark":"d8a6a581262e3ce2","id":"2698deee-1b9f-4b21-8181-51646c01df23","why":"Promoted by local","kind":"rollout","plan":{"waves":["1","10%","50%"],"bakeMs":30000,"checks":[],"manual":false,"requires":["rollouts","force_https","max_body_mb","tls","waf_exclusions","waf_mode"],"isDnsOnly":false,"prefersChecks":true},"ended":{"revision":21,"atMs":1483740983145},"orgId":"4234d82d-a2b8-4311-bd4a-d496375a55b3","state":"completed","waves":[],"zoneId":"a13770e8-9440-42ad-8294-165090cc40ff","deleted":true,"excused":[],"started":{"atMs":1483740983131,"revision":19},"version":3,"controls":[],"isResumed":false,"addedBytes":0,"ttlSeconds":0,"baseVersion":2}');
INSERT INTO public.log VALUES (19, '582dc27b3f156316', '2698deee-1b9f-4b21-8181-51646c01df23', 21, '{"revision":19,"atMs":1483740983131,"mark":"582dc27b3f156316","previousMark":"fdb20927ea25893e","kind":"rollout","id":"2698deee-1b9f-4b21-8181-51646c01df23","orgId":"4234d82d-a2b8-4311-bd4a-d496375a55b3","zoneId":"a13770e8-9440-42ad-8294-165090cc40ff","baseVersion":2,"plan":{"waves":["1","10%","50%"],"bakeMs":30000,"manual":false,"checks":[],"prefersChecks":true,"requires":["rollouts","force_https","max_body_mb","tls","waf_exclusions","waf_mode"],"isDnsOnly":false},"addedBytes":0,"ttlSeconds":0,"state":"running","why":null,"started":{"revision":19,"atMs":1483740983131},"ended":null,"version":null,"waves":[],"controls":[],"isResumed":false,"excused":[],"deleted":false}');
INSERT INTO public.log VALUES (22, '92144da45ff50dc8', 'b0aef1de-7990-40b6-9974-a5ac416eb2ca', NULL, '{"revision":22,"atMs":1483740983151,"mark":"92144da45ff50dc8","previousMark":"e1654e5bb83b8f00","kind":"org","id":"b0aef1de-7990-40b6-9974-a5ac416eb2ca","name":"customer","deleted":false}');
INSERT INTO public.log VALUES (23, '335b98593e290d64', 'fb87633f-59d1-40b8-bc53-ddb6afd92da7', NULL, '{"revision":23,"atMs":1483740983169,"mark":"335b98593e290d64","previousMark":"92144da45ff50dc8","kind":"token","id":"fb87633f-59d1-40b8-bc53-ddb6afd92da7","hash":"UhKCN_JW-5p_MZZfP4Q7U6EJWZ57Q2druie4IScHM9I","role":"write","orgId":"b0aef1de-7990-40b6-9974-a5ac416eb2ca","deleted":false}');
INSERT INTO public.log VALUES (24, '5779d95172b38704', '24e93ac1-3854-4b27-971d-2544b15ba0df', NULL, '{"revision":24,"atMs":1483740983186,"mark":"5779d95172b38704","previousMark":"335b98593e290d64","kind":"zone","id":"24e93ac1-3854-4b27-971d-2544b15ba0df","orgId":"b0aef1de-7990-40b6-9974-a5ac416eb2ca","name":"signed.example","version":1,"pools":[],"memberships":[],"sizeBytes":684,"createdAtMs":1483740983186,"requires":["dnssec","txt_strings"],"serial":1799100983,"deleted":false}');
INSERT INTO public.log VALUES (26, '0982d88ccb57f640', '81286493-99a9-4977-a8cb-8b282f2159bb', NULL, '{"revision":26,"atMs":1483740983211,"mark":"0982d88ccb57f640","previousMark":"73fb021a7ad953ba","kind":"zone","id":"81286493-99a9-4977-a8cb-8b282f2159bb","orgId":"b0aef1de-7990-40b6-9974-a5ac416eb2ca","name":"customer/balancer","version":2,"pools":[],"memberships":[],"sizeBytes":156,"createdAtMs":1483740983198,"deleted":false}');
INSERT INTO public.log VALUES (25, '73fb021a7ad953ba', '81286493-99a9-4977-a8cb-8b282f2159bb', 26, '{"revision":25,"atMs":1483740983198,"mark":"73fb021a7ad953ba","previousMark":"5779d95172b38704","kind":"zone","id":"81286493-99a9-4977-a8cb-8b282f2159bb","orgId":"b0aef1de-7990-40b6-9974-a5ac416eb2ca","name":"customer/balancer","version":1,"pools":[],"memberships":[],"sizeBytes":0,"createdAtMs":1483740983198,"deleted":false}');
INSERT INTO public.log VALUES (27, '29d4d22e4722f353', 'c792b813-accd-4878-aa3e-9b74779f230f', 28, '{"revision":27,"atMs":1483740983262,"mark":"29d4d22e4722f353","previousMark":"0982d88ccb57f640","kind":"zone","id":"c792b813-accd-4878-aa3e-9b74779f230f","orgId":"4234d82d-a2b8-4311-bd4a-d496375a55b3","name":"example.com","version":2,"pools":["default"],"memberships":[{"from":{"atMs":1483740983040,"revision":14},"pool":"default","until":null}],"sizeBytes":210,"createdAtMs":1483740983040,"serial":1799100985,"replacedTtls":[{"version":2,"atMs":1483740983259,"ttlSeconds":300}],"deleted":false}');
INSERT INTO public.log VALUES (29, 'f24df05d2886f5c1', 'cb549770-6842-482f-a03f-42db487b63f4', NULL, '{"revision":29,"atMs":1483740983299,"mark":"f24df05d2886f5c1","previousMark":"b9f178d250bb213f","kind":"node","id":"cb549770-6842-482f-a03f-42db487b63f4","name":"moved","pool":"us","memberships":[{"from":{"atMs":1483740982983,"revision":9},"pool":"default","until":{"revision":29,"atMs":1483740983299,"version":null}},{"pool":"us","from":{"revision":29,"atMs":1483740983299},"until":null}],"tokenHash":"wD72RJ-Qwqoit9fN9mD-7nhYqvUakL7opuuGTCTEV6I","createdAtMs":1483740982983,"revoked":false,"addresses":{},"deleted":false}');
INSERT INTO public.log VALUES (30, '35aa38aa595b0bde', '094c0744-2ca3-4a72-b319-09a80a50dec6', NULL, '{"revision":30,"atMs":1483740983303,"mark":"35aa38aa595b0bde","previousMark":"f24df05d2886f5c1","kind":"node","id":"094c0744-2ca3-4a72-b319-09a80a50dec6","name":"revoked","pool":"default","memberships":[{"from":{"atMs":1483740982987,"revision":10},"pool":"default","until":null}],"tokenHash":"oMgc5TWXhZbxgFPVqMpSxdp7JB73QK8pfgGd7CXR1uo","createdAtMs":1483740982987,"revoked":true,"deleted":false}');
INSERT INTO public.log VALUES (31, '7f5d3a631df622c4', '7795fdcd-8e53-4fdb-a210-6690d2eb512d', 31, '{"revision":31,"atMs":1483740983309,"mark":"7f5d3a631df622c4","previousMark":"35aa38aa595b0bde","kind":"zone","id":"7795fdcd-8e53-4fdb-a210-6690d2eb512d","orgId":"4234d82d-a2b8-4311-bd4a-d496375a55b3","name":"example.org","version":2,"pools":[],"memberships":[{"from":{"atMs":1483740983073,"revision":16},"pool":"default","until":{"revision":31,"atMs":1483740983309,"version":2}}],"sizeBytes":198,"createdAtMs":1483740983073,"serial":1799100985,"replacedTtls":[{"version":2,"atMs":1483740983308,"ttlSeconds":3600}],"deleted":true}');
INSERT INTO public.log VALUES (32, '1e1ac7a0bf6b974b', 'c792b813-accd-4878-aa3e-9b74779f230f', NULL, '{"revision":32,"atMs":1483740983333,"mark":"1e1ac7a0bf6b974b","previousMark":"7f5d3a631df622c4","kind":"zone","id":"c792b813-accd-4878-aa3e-9b74779f230f","orgId":"4234d82d-a2b8-4311-bd4a-d496375a55b3","name":"example.com","version":4,"pools":["default"],"memberships":[{"from":{"atMs":1483740983040,"revision":14},"pool":"default","until":null}],"sizeBytes":198,"createdAtMs":1483740983040,"rollbacks":[{"to":1,"author":"local","version":3}],"serial":1799100987,"deleted":false}');
INSERT INTO public.log VALUES (28, 'b9f178d250bb213f', 'c792b813-accd-4878-aa3e-9b74779f230f', 32, '{"revision":28,"atMs":1483740983277,"mark":"b9f178d250bb213f","previousMark":"29d4d22e4722f353","kind":"zone","id":"c792b813-accd-4878-aa3e-9b74779f230f","orgId":"4234d82d-a2b8-4311-bd4a-d496375a55b3","name":"example.com","version":3,"pools":["default"],"memberships":[{"from":{"atMs":1483740983040,"revision":14},"pool":"default","until":null}],"sizeBytes":198,"createdAtMs":1483740983040,"rollbacks":[{"version":3,"to":1,"author":"local"}],"serial":1799100987,"replacedTtls":[{"version":3,"atMs":1483740983273,"ttlSeconds":300}],"deleted":false}');
INSERT INTO public.log VALUES (33, 'e936db1edef21a04', 'c792b813-accd-9878-aa3e-9b74779f230f', NULL, '{"revision":33,"atMs":1483740983357,"mark":"e936db1edef21a04","previousMark":"1e1ac7a0bf6b974b","kind":"rejections","id":"c792b813-accd-9878-aa3e-9b74779f230f","zoneId":"c792b813-accd-4878-aa3e-9b74779f230f","rejected":[{"from":4,"to":4}],"superseded":[],"deleted":false}');
INSERT INTO public.log_head VALUES (true, 33, 'e936db1edef21a04', 1483740983357, 0);
INSERT INTO public.nodes VALUES ('1047f97f-7e09-48aa-ac1c-d395eadf778c', 'agent', 'default', 'KLCAtmphWp8yX-bT0EUMGFR1F0u8erWfWWlQoCKTMF8', '[{"from": {"atMs": 1483740982977, "revision": 8}, "pool": "default", "until": null}]', '2017-01-06 22:16:22.977+00', NULL, NULL, false, NULL, NULL, false, '{ns.invalid}', NULL, true);
INSERT INTO public.nodes VALUES ('96a0300f-1b85-4ce3-a912-a2815ba392a7', 'rejecting', 'default', '4NUmEDPd6LZwQ7vQ-VKBCgelW0xOKo0LA3LqHk8zMO8', '[{"from": {"atMs": 1483740982991, "revision": 11}, "pool": "default", "until": null}]', '2017-01-06 22:16:22.991+00', NULL, NULL, false, NULL, NULL, false, NULL, NULL, true);
INSERT INTO public.nodes VALUES ('c6927412-436e-4d27-a6d1-0594b4ba560f', 'distant', 'us', 'NU2Z3iJUKjYdw6oNEvM0FdRtJOuP2DFfCtCVn2_H0Zc', '[{"from": {"atMs": 1483740982996, "revision": 12}, "pool": "us", "until": null}]', '2017-01-06 22:16:22.996+00', NULL, NULL, false, NULL, NULL, false, NULL, NULL, true);
INSERT INTO public.nodes VALUES ('cb549770-6842-482f-a03f-42db487b63f4', 'moved', 'us', 'wD72RJ-Qwqoit9fN9mD-7nhYqvUakL7opuuGTCTEV6I', '[{"from": {"atMs": 1483740982983, "revision": 9}, "pool": "default", "until": {"atMs": 1483740983299, "version": null, "revision": 29}}, {"from": {"atMs": 1483740983299, "revision": 29}, "pool": "us", "until": null}]', '2017-01-06 22:16:22.983+00', NULL, NULL, false, NULL, '{}', false, NULL, NULL, true);
INSERT INTO public.nodes VALUES ('094c0744-2ca3-4a72-b319-09a80a50dec6', 'revoked', 'default', 'oMgc5TWXhZbxgFPVqMpSxdp7JB73QK8pfgGd7CXR1uo', '[{"from": {"atMs": 1483740982987, "revision": 10}, "pool": "default", "until": null}]', '2017-01-06 22:16:22.987+00', '2017-01-06 22:16:23.303+00', NULL, false, NULL, NULL, false, NULL, NULL, true);
INSERT INTO public.org_sizes VALUES ('4234d82d-a2b8-4311-bd4a-d496375a55b3', 198, 0, 3473, 0);
INSERT INTO public.org_sizes VALUES ('b0aef1de-7990-40b6-9974-a5ac416eb2ca', 240, 0, 1724, 0);
INSERT INTO public.orgs VALUES ('b0aef1de-7990-40b6-9974-a5ac416eb2ca', 'customer', 2, '2017-01-06 22:16:23.151+00', NULL, NULL, '{us}', true, false);
INSERT INTO public.orgs VALUES ('4234d82d-a2b8-4311-bd4a-d496375a55b3', 'default', 3, '2017-01-06 22:16:22.887+00', NULL, NULL, NULL, true, false);
INSERT INTO public.record_sets VALUES ('c792b813-accd-4878-aa3e-9b74779f230f', '@', 'MX', 1, NULL, 3600, '["10 mail.example.com."]', NULL);
INSERT INTO public.record_sets VALUES ('c792b813-accd-4878-aa3e-9b74779f230f', '@', 'TXT', 1, NULL, 300, '["a \"quoted\"; café"]', NULL);
INSERT INTO public.record_sets VALUES ('7795fdcd-8e53-4fdb-a210-6690d2eb512d', '@', 'MX', 1, NULL, 3600, '["10 mail.example.com."]', NULL);
INSERT INTO public.record_sets VALUES ('7795fdcd-8e53-4fdb-a210-6690d2eb512d', '@', 'TXT', 1, NULL, 300, '["a \"quoted\"; café"]', NULL);
INSERT INTO public.record_sets VALUES ('7795fdcd-8e53-4fdb-a210-6690d2eb512d', 'www', 'A', 1, NULL, 300, '["192.0.2.1"]', NULL);
INSERT INTO public.record_sets VALUES ('24e93ac1-3854-4b27-971d-2544b15ba0df', '_ipp._tcp', 'TXT', 1, NULL, 300, '["(\"txtvers=1\" \"path=/\")"]', NULL);
INSERT INTO public.record_sets VALUES ('81286493-99a9-4977-a8cb-8b282f2159bb', 'conf/haproxy.cfg', 'FILE', 2, NULL, 0, '["a54bf89d7eb1065ce4636a3acd6d21ed4849c9893604441117d1c5267bca66e6 21 644"]', NULL);
INSERT INTO public.record_sets VALUES ('c792b813-accd-4878-aa3e-9b74779f230f', 'www', 'A', 1, 2, 300, '["192.0.2.1"]', NULL);
INSERT INTO public.record_sets VALUES ('c792b813-accd-4878-aa3e-9b74779f230f', 'www', 'A', 2, 3, 300, '["192.0.2.1","192.0.2.2"]', NULL);
INSERT INTO public.record_sets VALUES ('c792b813-accd-4878-aa3e-9b74779f230f', 'www', 'A', 3, NULL, 300, '["192.0.2.1"]', NULL);
INSERT INTO public.rollouts VALUES ('2698deee-1b9f-4b21-8181-51646c01df23', '4234d82d-a2b8-4311-bd4a-d496375a55b3', 'a13770e8-9440-42ad-8294-165090cc40ff', 19, false, '2017-01-06 22:16:23.145+00', '{"id": "2698deee-1b9f-4b21-8181-51646c01df23", "why": "Promoted by local", "atMs": 1483740983145, "kind": "rollout", "mark": "e1654e5bb83b8f00", "plan": {"waves": ["1", "10%", "50%"], "bakeMs": 30000, "checks": [], "manual": false, "requires": ["rollouts", "force_https", "max_body_mb", "tls", "waf_exclusions", "waf_mode"], "isDnsOnly": false, "prefersChecks": true}, "ended": {"atMs": 1483740983145, "revision": 21}, "orgId": "4234d82d-a2b8-4311-bd4a-d496375a55b3", "state": "completed", "waves": [], "zoneId": "a13770e8-9440-42ad-8294-165090cc40ff", "deleted": true, "excused": [], "started": {"atMs": 1483740983131, "revision": 19}, "version": 3, "controls": [], "revision": 21, "isResumed": false, "addedBytes": 0, "ttlSeconds": 0, "baseVersion": 2, "previousMark": "d8a6a581262e3ce2"}', 'local', NULL, '{"force_https": true}', '[]', '{}', 0, '{"settings":[{"name":"force_https","before":"false","after":"true"}],"records":[],"record_sets":{"added":0,"changed":0,"removed":0},"pools":null}', '{}', '[]', 'v3-d8a6a581262e3ce2', '{}');
INSERT INTO public.schema_migrations VALUES (0, NULL, NULL, NULL);
INSERT INTO public.schema_migrations VALUES (1, 'initial', 'ee228a12618b4da1da0be678120a20a1', '2017-01-06 22:16:22.673+00');
INSERT INTO public.schema_migrations VALUES (2, 'rollbacks', '3a615585a7fa8bbf9fa63a0f7ff39410', '2017-01-06 22:16:22.676+00');
INSERT INTO public.schema_migrations VALUES (3, 'rollouts', '91a68c9bcf6d6bcbeb5ae0cee36e3766', '2017-01-06 22:16:22.678+00');
INSERT INTO public.schema_migrations VALUES (4, 'certificates', '53413ca72f1a5e16f7f06564461d64d5', '2017-01-06 22:16:22.68+00');
INSERT INTO public.schema_migrations VALUES (5, 'serials-and-addresses', '7502b83e8b10c533061d7c9903085aaf', '2017-01-06 22:16:22.681+00');
INSERT INTO public.schema_migrations VALUES (6, 'teams', '9ed9a86fdc5d35938f4dbb1ebe096015', '2017-01-06 22:16:22.685+00');
INSERT INTO public.schema_migrations VALUES (7, 'digests-and-sizes', '3a4d9d15c4645785682a36264a201598', '2017-01-06 22:16:22.686+00');
INSERT INTO public.schema_migrations VALUES (8, 'safe-defaults', '84015f495bcb2e61c4a728ed4b9cb341', '2017-01-06 22:16:22.688+00');
INSERT INTO public.schema_migrations VALUES (9, 'verdict', '89ef1d8fbaae6021c4e6e60b323329c6', '2017-01-06 22:16:22.689+00');
INSERT INTO public.schema_migrations VALUES (10, 'names', 'f75624fcacdda754b6025c0471a22e83', '2017-01-06 22:16:22.691+00');
INSERT INTO public.schema_migrations VALUES (11, 'authority', 'c8a3bf84d0d70fa1c24782d7e1c6f66a', '2017-01-06 22:16:22.692+00');
INSERT INTO public.schema_migrations VALUES (12, 'lease', 'c5eddc5831609fae72ae08de5b7fd864', '2017-01-06 22:16:22.693+00');
INSERT INTO public.schema_migrations VALUES (13, 'real-zones', '5907f976b5fd8487e4913317accfdf59', '2017-01-06 22:16:22.694+00');
INSERT INTO public.schema_migrations VALUES (14, 'route53', '7b1207eb8f1972e3db768ba833c9fed6', '2017-01-06 22:16:22.696+00');
INSERT INTO public.schema_migrations VALUES (15, 'dns-updates', 'b453243969a0939380ffc66290ba0d4e', '2017-01-06 22:16:22.698+00');
INSERT INTO public.schema_migrations VALUES (16, 'bundles', '4e35b72c652248bb36c0c49be79e1ff2', '2017-01-06 22:16:22.7+00');
INSERT INTO public.schema_migrations VALUES (17, 'dnssec', '756669af86ca4548fc61fb8b34d5348d', '2017-01-06 22:16:22.703+00');
INSERT INTO public.schema_migrations VALUES (18, 'people', '6511546d3caa7d03eed757357a4f0922', '2017-01-06 22:16:22.704+00');
INSERT INTO public.signed_sets VALUES ('24e93ac1-3854-4b27-971d-2544b15ba0df', '@', 'DNSKEY', 1799100983, NULL, NULL, 3600, '["AQEDDWU/TrdRYWE6kcXZ5dCyJaiv2LfeT32Hr/ZMjNelMeITEnznZZL9h56e+kRlMUiLdmM/YoksccATb+DDxC0wvfo="]', NULL, NULL);
INSERT INTO public.signed_sets VALUES ('24e93ac1-3854-4b27-971d-2544b15ba0df', '@', 'NSEC3PARAM', 1799100983, NULL, NULL, 300, '["AQAAAAA="]', NULL, NULL);
INSERT INTO public.signed_sets VALUES ('24e93ac1-3854-4b27-971d-2544b15ba0df', 'dgn6vtvamocklecc3jlrb16323ho62p7', 'NSEC3', 1799100983, NULL, NULL, 300, '["AQAAAAAUo4HNMlUvJeC5PWVri2m1AdI8Oaw="]', NULL, NULL);
INSERT INTO public.signed_sets VALUES ('24e93ac1-3854-4b27-971d-2544b15ba0df', 'ke0sqcil5siu1e9tcllomqdl0793oedc', 'NSEC3', 1799100983, NULL, NULL, 300, '["AQAAAAAU2CrTJBJ1pTSUZxECKMPcxmY37fcAByIAAAAAApA="]', NULL, NULL);
INSERT INTO public.signed_sets VALUES ('24e93ac1-3854-4b27-971d-2544b15ba0df', 'r0ld690iemij95372412hgusopj3frfn', 'NSEC3', 1799100983, NULL, NULL, 300, '["AQAAAAAUbC5v9+q2GUq5jBzrtYTDEOODCycABgAAgAAAAg=="]', NULL, NULL);
INSERT INTO public.signed_sets VALUES ('24e93ac1-3854-4b27-971d-2544b15ba0df', '@', 'RRSIG:NS', 1799100983, NULL, NULL, 3600, '["AAINAgAADhBraSXzazwMJ5uvBnNpZ25lZAdleGFtcGxlAIxed1wLKO3oH+wkY48zxXh0bWFty9RXOgPIlFM/mGako5atchWGk7VvDmJ2tAL7EXswEO3Q4YULD3qXTbzWNdc="]', '950ed0bc411ff4de3b4fb7a97967d609', 1802053107);
INSERT INTO public.signed_sets VALUES ('24e93ac1-3854-4b27-971d-2544b15ba0df', '@', 'RRSIG:SOA', 1799100983, NULL, NULL, 3600, '["AAYNAgAADhBrZg0wazwMJ5uvBnNpZ25lZAdleGFtcGxlAGttaJYt+s5NtKJuYC40qvU2JFgKTPq8vtZt+qML/KtdN6RF8h7D3kUdnVqKvBZ1RuiPVglvHaM92a5s12kEiBI="]', '3571b1f923f2c57b877975acb5e0347c', 1801850160);
INSERT INTO public.signed_sets VALUES ('24e93ac1-3854-4b27-971d-2544b15ba0df', '@', 'RRSIG:DNSKEY', 1799100983, NULL, NULL, 3600, '["ADANAgAADhBraCcDazwMJ5uvBnNpZ25lZAdleGFtcGxlAAFCijN17bWNuEI3hrwE3LJ8plX2sD9qNrFfviItnV3XN33KceJLlWkKUvTkYwe4KbeodVt/VgZ/EpocSGN8/jo="]', '141b6b4cce7f99e429635eb290a87767', 1801987843);
INSERT INTO public.signed_sets VALUES ('24e93ac1-3854-4b27-971d-2544b15ba0df', '@', 'RRSIG:NSEC3PARAM', 1799100983, NULL, NULL, 300, '["ADMNAgAAASxrYWfVazwMJ5uvBnNpZ25lZAdleGFtcGxlAMCUkZc02dAdVM47JnR1gPaSCDHhvNfpBWGDJuVLlPi7VfLITZ8Kti8ZnN5YdumWhIxjz4NCc7q72M2YkRhowZE="]', '8623b21e20c934b105ed6f6b4225d2a8', 1801545685);
INSERT INTO public.signed_sets VALUES ('24e93ac1-3854-4b27-971d-2544b15ba0df', '_ipp._tcp', 'RRSIG:TXT', 1799100983, NULL, NULL, 300, '["ABANBAAAASxrZRZTazwMJ5uvBnNpZ25lZAdleGFtcGxlAPFfuhhv8egqiRabCz0/KsazXqEIBQKzANUBLvLW5VcgOD2z1UddFMwOJlGyBa7jm/JPuTn4aIMzyaOSin9L3tc="]', '3b5a351c4fb5bd213a014b01aa018fc0', 1801786963);
INSERT INTO public.signed_sets VALUES ('24e93ac1-3854-4b27-971d-2544b15ba0df', 'dgn6vtvamocklecc3jlrb16323ho62p7', 'RRSIG:NSEC3', 1799100983, NULL, NULL, 300, '["ADINAwAAASxrZtnKazwMJ5uvBnNpZ25lZAdleGFtcGxlAO1sU2WpIeOLzjXe9aYO9Zuoy+y8pEM1H1befeFrL55UalPWNpb5p8ohHyziStl6nMDm1ktID8uP61XW7/OxtmU="]', '55c87913a1c296305b540732d3abc00d', 1801902538);
INSERT INTO public.signed_sets VALUES ('24e93ac1-3854-4b27-971d-2544b15ba0df', 'ke0sqcil5siu1e9tcllomqdl0793oedc', 'RRSIG:NSEC3', 1799100983, NULL, NULL, 300, '["ADINAwAAASxraQqMazwMJ5uvBnNpZ25lZAdleGFtcGxlAHyVtelGxF8Cx9k6BiWr75bFeUVq84yOjwJi6eMHRQ0d4k/InEVzuhpwxT9ekszJhn9tJBPtTMp6HRcX6WfL1C8="]', 'b95298557ea6fa17672914ee53dd813a', 1802046092);
INSERT INTO public.signed_sets VALUES ('24e93ac1-3854-4b27-971d-2544b15ba0df', 'r0ld690iemij95372412hgusopj3frfn', 'RRSIG:NSEC3', 1799100983, NULL, NULL, 300, '["ADINAwAAASxracODazwMJ5uvBnNpZ25lZAdleGFtcGxlAOm9EZzwFVng2FcfS8wEOQmnHaHzDb0hUXTZn0eQhrCDlNtfnfp7C+DV91/OQgwXXRioHSCcz4hAr4tsEq21vU4="]', '8cfc3e4c8581aa293b79e018b2da7c86', 1802093443);
INSERT INTO public.signings VALUES ('24e93ac1-3854-4b27-971d-2544b15ba0df', 1799100983, NULL, '{"nameservers":["ns.invalid"]}', '{653bcbe152a4e3d3}', '6c6f5a4dcd3932d8a7f2dbd103260bbb', 13, 1801545685, 1799100983, NULL, NULL, NULL);
INSERT INTO public.tokens VALUES ('bf1eec93-156f-400a-8cb3-4556f8cbf113', 'dvHEfxo8xr7sNaHbBRSvjA6JWZe_3fPh4M4POF597mg', 'operator', 'operator', NULL, NULL, NULL, '2017-01-06 22:16:22.870513+00', NULL, NULL, 'tidemark admin token', NULL, NULL, NULL, false, NULL, NULL);
INSERT INTO public.tokens VALUES ('7e492f3c-b120-4d48-8a2e-249720676866', 'Kc484rN__svoKCN9tM34ogp41SX71USx9xw5lrMEzQA', 'local', 'write', '4234d82d-a2b8-4311-bd4a-d496375a55b3', NULL, NULL, '2017-01-06 22:16:22.90233+00', NULL, NULL, 'operator', NULL, NULL, NULL, false, NULL, NULL);
INSERT INTO public.tokens VALUES ('40c7566f-c67d-4725-96dd-1a3bf8bbf916', 'gKn4gj3iL0F1FbgkU3ElLYRX8WFUpBT5ovI1XsPEPlw', 'read', 'read', '4234d82d-a2b8-4311-bd4a-d496375a55b3', NULL, NULL, '2017-01-06 22:16:22.947777+00', NULL, NULL, 'operator', NULL, NULL, NULL, false, NULL, NULL);
INSERT INTO public.tokens VALUES ('c8eb73e8-a318-436c-ac91-b07e290c626d', 'i0TTyVSGR7Wi5H9FaSSYEUCYEAIEDL7SQ9mJ_F5dPKk', 'join default', 'join', NULL, 'default', '2017-01-07 22:16:22.999628+00', '2017-01-06 22:16:22.999628+00', NULL, NULL, 'operator', NULL, NULL, NULL, false, NULL, NULL);
INSERT INTO public.tokens VALUES ('fb87633f-59d1-40b8-bc53-ddb6afd92da7', 'UhKCN_JW-5p_MZZfP4Q7U6EJWZ57Q2druie4IScHM9I', 'terraform', 'write', 'b0aef1de-7990-40b6-9974-a5ac416eb2ca', NULL, NULL, '2017-01-06 22:16:23.167822+00', NULL, NULL, 'operator', NULL, 'TMC186DEE310062DB7ED', 'fd75fcd3.p4rQcu/qDxh+9uFOHHZvP5KlhR0jj8f4td2hu29XNOwzBLnoiZzLPrkbJeTL2M+7iDgKxbQQNMrLcBTnRk4HNsP7v2jh1VeV', false, NULL, NULL);
INSERT INTO public.zone_versions VALUES ('c792b813-accd-4878-aa3e-9b74779f230f', 1, 'c075b2d4d9c4aabb', '{default}', '{"origin": null, "waf_level": "medium"}', '[{"name":"waf_level","before":null,"after":"medium"}]', '{}', 3, 'local', 'Move in', '2017-01-06 22:16:23.04+00', NULL, NULL, false, NULL, NULL, '6a6504abe1a196fe33b35a1d50ef26e7');
INSERT INTO public.zone_versions VALUES ('8802845b-9988-4e16-a556-415b75c3f240', 1, '7ae7976bde78e9ca', '{default,us}', '{"origin": "https://example.com", "waf_level": "medium"}', '[{"name":"origin","before":null,"after":"https://example.com"},{"name":"waf_level","before":null,"after":"medium"}]', '{}', 0, 'local', NULL, '2017-01-06 22:16:23.058+00', NULL, NULL, false, NULL, NULL, '00000000000000000000000000000000');
INSERT INTO public.zone_versions VALUES ('7795fdcd-8e53-4fdb-a210-6690d2eb512d', 1, 'ca140fd663e40fc8', '{default}', '{"origin": null, "waf_level": "medium"}', '[{"name":"waf_level","before":null,"after":"medium"}]', '{}', 3, 'local', NULL, '2017-01-06 22:16:23.073+00', NULL, NULL, false, NULL, NULL, '6a6504abe1a196fe33b35a1d50ef26e7');
INSERT INTO public.zone_versions VALUES ('a13770e8-9440-42ad-8294-165090cc40ff', 1, '16e548abc38913e4', '{}', '{"origin": null, "waf_mode": "detect", "waf_level": "medium", "max_body_mb": 50, "waf_exclusions": [{"path": "/search", "rule": 942100, "field": "ARGS:q"}]}', '[{"name":"max_body_mb","before":null,"after":"50"},{"name":"waf_exclusions","before":null,"after":"rule 942100 in ARGS:q at /search"},{"name":"waf_level","before":null,"after":"medium"},{"name":"waf_mode","before":null,"after":"detect"}]', '{}', 0, 'local', NULL, '2017-01-06 22:16:23.083+00', NULL, NULL, false, NULL, NULL, '00000000000000000000000000000000');
INSERT INTO public.zone_versions VALUES ('a13770e8-9440-42ad-8294-165090cc40ff', 2, 'fdb20927ea25893e', '{}', '{"tls": "custom", "origin": null, "waf_mode": "detect", "waf_level": "medium", "max_body_mb": 50, "waf_exclusions": [{"path": "/search", "rule": 942100, "field": "ARGS:q"}]}', '[{"name":"tls","before":"off","after":"custom"},{"name":"certificate","before":null,"after":"1bb53a5104d792de31a4fbf49cbb21b44fcf9855dbd85f3bc4450d4bbc9ffdaa"}]', '{}', 0, 'local', NULL, '2017-01-06 22:16:23.112+00', NULL, NULL, false, '640eca8d85e5d2d81c960f186c2c2241ce08fdf0458a7a5fd08fd7f93e32523d', NULL, '00000000000000000000000000000000');
INSERT INTO public.zone_versions VALUES ('a13770e8-9440-42ad-8294-165090cc40ff', 3, 'd8a6a581262e3ce2', '{}', '{"tls": "custom", "origin": null, "waf_mode": "detect", "waf_level": "medium", "force_https": true, "max_body_mb": 50, "waf_exclusions": [{"path": "/search", "rule": 942100, "field": "ARGS:q"}]}', '[{"name":"force_https","before":"false","after":"true"}]', '{}', 0, 'local', NULL, '2017-01-06 22:16:23.144+00', NULL, '2698deee-1b9f-4b21-8181-51646c01df23', false, '640eca8d85e5d2d81c960f186c2c2241ce08fdf0458a7a5fd08fd7f93e32523d', NULL, '00000000000000000000000000000000');
INSERT INTO public.zone_versions VALUES ('24e93ac1-3854-4b27-971d-2544b15ba0df', 1, '5779d95172b38704', '{}', '{"dnssec": "on", "origin": null, "waf_level": "medium"}', '[{"name":"dnssec","before":null,"after":"on"},{"name":"waf_level","before":null,"after":"medium"},{"name":"dnssec_keys","before":null,"after":"39855"},{"name":"dnssec_stage","before":"off","after":"signing"}]', '{}', 1, 'operator', NULL, '2017-01-06 22:16:23.186+00', NULL, NULL, false, NULL, NULL, 'b6117db8ee4345aeafb28efb4a63f6bd');
INSERT INTO public.zone_versions VALUES ('81286493-99a9-4977-a8cb-8b282f2159bb', 1, '73fb021a7ad953ba', '{}', '{"origin": null, "waf_level": "medium"}', '[]', '{}', 0, 'operator', NULL, '2017-01-06 22:16:23.198+00', NULL, NULL, false, NULL, NULL, '00000000000000000000000000000000');
INSERT INTO public.zone_versions VALUES ('81286493-99a9-4977-a8cb-8b282f2159bb', 2, '0982d88ccb57f640', '{}', '{"origin": null, "waf_level": "medium"}', '[]', '{}', 1, 'operator', NULL, '2017-01-06 22:16:23.211+00', NULL, NULL, false, NULL, NULL, 'c3b835448c36dbbd51bdeee91c1d8108');
INSERT INTO public.zone_versions VALUES ('c792b813-accd-4878-aa3e-9b74779f230f', 2, '29d4d22e4722f353', '{default}', '{"origin": null, "waf_level": "medium"}', '[]', '{default}', 4, 'local', 'A second server', '2017-01-06 22:16:23.262+00', NULL, NULL, false, NULL, NULL, '0de33a06b34b1285bd5c998da6f97a22');
INSERT INTO public.zone_versions VALUES ('c792b813-accd-4878-aa3e-9b74779f230f', 3, 'b9f178d250bb213f', '{default}', '{"origin": null, "waf_level": "medium"}', '[]', '{default}', 3, 'local', 'Roll back to version 1', '2017-01-06 22:16:23.277+00', '[{"to": 1, "author": "local", "version": 3}]', NULL, false, NULL, NULL, '6a6504abe1a196fe33b35a1d50ef26e7');
INSERT INTO public.zone_versions VALUES ('7795fdcd-8e53-4fdb-a210-6690d2eb512d', 2, '7f5d3a631df622c4', '{}', '{"origin": null, "waf_level": "medium"}', '[]', '{default}', 3, 'local', NULL, '2017-01-06 22:16:23.309+00', NULL, NULL, false, NULL, NULL, '6a6504abe1a196fe33b35a1d50ef26e7');
INSERT INTO public.zone_versions VALUES ('c792b813-accd-4878-aa3e-9b74779f230f', 4, '1e1ac7a0bf6b974b', '{default}', '{"origin": null, "waf_level": "high"}', '[{"name":"waf_level","before":"medium","after":"high"}]', '{default}', 3, 'local', NULL, '2017-01-06 22:16:23.333+00', '[{"to": 1, "author": "local", "version": 3}]', NULL, false, NULL, NULL, '6a6504abe1a196fe33b35a1d50ef26e7');
INSERT INTO public.zones VALUES ('8802845b-9988-4e16-a556-415b75c3f240', '4234d82d-a2b8-4311-bd4a-d496375a55b3', 'example.net', 1, '{default,us}', '{"origin": "https://example.com", "waf_level": "medium"}', '[{"from": {"atMs": 1483740983058, "revision": 15}, "pool": "default", "until": null}, {"from": {"atMs": 1483740983058, "revision": 15}, "pool": "us", "until": null}]', 0, 0, '2017-01-06 22:16:23.058+00', '2017-01-06 22:16:23.058+00', false, NULL, NULL, NULL, NULL, 1799100983, '{"atMs": 1483740983057, "version": 1, "ttlSeconds": 300}', '[]', NULL, NULL, 0, 0, NULL, NULL);
INSERT INTO public.zones VALUES ('a13770e8-9440-42ad-8294-165090cc40ff', '4234d82d-a2b8-4311-bd4a-d496375a55b3', 'staged.example', 3, '{}', '{"tls": "custom", "origin": null, "waf_mode": "detect", "waf_level": "medium", "force_https": true, "max_body_mb": 50, "waf_exclusions": [{"path": "/search", "rule": 942100, "field": "ARGS:q"}]}', '[]', 0, 0, '2017-01-06 22:16:23.083+00', '2017-01-06 22:16:23.144+00', false, NULL, true, '640eca8d85e5d2d81c960f186c2c2241ce08fdf0458a7a5fd08fd7f93e32523d', NULL, 1799100983, NULL, '[]', NULL, NULL, 0, 0, NULL, NULL);
INSERT INTO public.zones VALUES ('24e93ac1-3854-4b27-971d-2544b15ba0df', 'b0aef1de-7990-40b6-9974-a5ac416eb2ca', 'signed.example', 1, '{}', '{"dnssec": "on", "origin": null, "waf_level": "medium"}', '[]', 1, 84, '2017-01-06 22:16:23.186+00', '2017-01-06 22:16:23.186+00', false, NULL, NULL, NULL, NULL, 1799100983, NULL, '[]', NULL, NULL, 1, 1, '{"keys": [{"id": "653bcbe152a4e3d3", "tag": 39855, "role": "csk", "dnskey": "AQEDDWU/TrdRYWE6kcXZ5dCyJaiv2LfeT32Hr/ZMjNelMeITEnznZZL9h56e+kRlMUiLdmM/YoksccATb+DDxC0wvfo=", "algorithm": 13}], "stage": "signing", "retired": [], "generation": 1}', NULL);
INSERT INTO public.zones VALUES ('81286493-99a9-4977-a8cb-8b282f2159bb', 'b0aef1de-7990-40b6-9974-a5ac416eb2ca', 'customer/balancer', 2, '{}', '{"origin": null, "waf_level": "medium"}', '[]', 1, 156, '2017-01-06 22:16:23.198+00', '2017-01-06 22:16:23.211+00', false, NULL, NULL, NULL, NULL, NULL, NULL, '[]', NULL, NULL, 0, 1, NULL, NULL);
INSERT INTO public.zones VALUES ('7795fdcd-8e53-4fdb-a210-6690d2eb512d', '4234d82d-a2b8-4311-bd4a-d496375a55b3', 'example.org', 2, '{}', '{"origin": null, "waf_level": "medium"}', '[{"from": {"atMs": 1483740983073, "revision": 16}, "pool": "default", "until": {"atMs": 1483740983309, "version": 2, "revision": 31}}]', 3, 198, '2017-01-06 22:16:23.073+00', '2017-01-06 22:16:23.309+00', true, NULL, NULL, NULL, NULL, 1799100985, '{"atMs": 1483740983308, "version": 2, "ttlSeconds": 3600}', '[]', NULL, NULL, 0, 3, NULL, NULL);
INSERT INTO public.zones VALUES ('c792b813-accd-4878-aa3e-9b74779f230f', '4234d82d-a2b8-4311-bd4a-d496375a55b3', 'example.com', 4, '{default}', '{"origin": null, "waf_level": "high"}', '[{"from": {"atMs": 1483740983040, "revision": 14}, "pool": "default", "until": null}]', 3, 198, '2017-01-06 22:16:23.04+00', '2017-01-06 22:16:23.333+00', false, '[{"to": 1, "author": "local", "version": 3}]', NULL, NULL, NULL, 1799100987, '{"atMs": 1483740983036, "version": 1, "ttlSeconds": 300}', '[]', '{"rejected": [{"to": 4, "from": 4}], "superseded": []}', NULL, 0, 3, NULL, NULL);
SELECT pg_catalog.setval('public.deliveries_sequence_seq', 1, false);
ALTER TABLE ONLY public.acme_accounts
    ADD CONSTRAINT acme_accounts_pkey PRIMARY KEY (directory);
ALTER TABLE ONLY public.acme_orders
    ADD CONSTRAINT acme_orders_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.alerts
    ADD CONSTRAINT alerts_pkey PRIMARY KEY (subject_id, event);
ALTER TABLE ONLY public.audit
    ADD CONSTRAINT audit_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.awaited_versions
    ADD CONSTRAINT awaited_versions_pkey PRIMARY KEY (zone_id);
ALTER TABLE ONLY public.certificates
    ADD CONSTRAINT certificates_pkey PRIMARY KEY (zone_id, id);
ALTER TABLE ONLY public.deliveries
    ADD CONSTRAINT deliveries_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.dnssec_checks
    ADD CONSTRAINT dnssec_checks_pkey PRIMARY KEY (zone_id);
ALTER TABLE ONLY public.dnssec_keys
    ADD CONSTRAINT dnssec_keys_pkey PRIMARY KEY (zone_id, id);
ALTER TABLE ONLY public.file_contents
    ADD CONSTRAINT file_contents_pkey PRIMARY KEY (zone_id, sha256);
ALTER TABLE ONLY public.hosted_zones
    ADD CONSTRAINT hosted_zones_pkey PRIMARY KEY (zone_id);
ALTER TABLE ONLY public.idempotency_keys
    ADD CONSTRAINT idempotency_keys_pkey PRIMARY KEY (org_id, key);
ALTER TABLE ONLY public.issuances
    ADD CONSTRAINT issuances_pkey PRIMARY KEY (zone_id);
ALTER TABLE ONLY public.lease
    ADD CONSTRAINT lease_holder_key UNIQUE (holder);
ALTER TABLE ONLY public.lease
    ADD CONSTRAINT lease_pkey PRIMARY KEY (is_only);
ALTER TABLE ONLY public.log_head
    ADD CONSTRAINT log_head_pkey PRIMARY KEY (only_row);
ALTER TABLE ONLY public.log
    ADD CONSTRAINT log_pkey PRIMARY KEY (revision);
ALTER TABLE ONLY public.nodes
    ADD CONSTRAINT nodes_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.nodes
    ADD CONSTRAINT nodes_token_hash_key UNIQUE (token_hash);
ALTER TABLE ONLY public.org_sizes
    ADD CONSTRAINT org_sizes_pkey PRIMARY KEY (org_id);
ALTER TABLE ONLY public.orgs
    ADD CONSTRAINT orgs_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.rollouts
    ADD CONSTRAINT rollouts_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.schema_migrations
    ADD CONSTRAINT schema_migrations_pkey PRIMARY KEY (version);
ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT tokens_hash_key UNIQUE (hash);
ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT tokens_key_id_key UNIQUE (key_id);
ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT tokens_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.webhooks
    ADD CONSTRAINT webhooks_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.zone_versions
    ADD CONSTRAINT zone_versions_pkey PRIMARY KEY (zone_id, version);
ALTER TABLE ONLY public.zones
    ADD CONSTRAINT zones_pkey PRIMARY KEY (id);
CREATE INDEX acme_orders_by_org ON public.acme_orders USING btree (org_id, is_renewal, at);
CREATE INDEX audit_by_org ON public.audit USING btree (org_id, at);
CREATE INDEX audit_by_subject ON public.audit USING btree (lower(subject), at);
CREATE INDEX audit_by_time ON public.audit USING btree (at);
CREATE INDEX awaited_versions_due ON public.awaited_versions USING btree (check_at);
CREATE INDEX deliveries_by_age ON public.deliveries USING btree (created_at);
CREATE INDEX deliveries_by_webhook ON public.deliveries USING btree (webhook_id, sequence);
CREATE INDEX deliveries_due ON public.deliveries USING btree (webhook_id, next_attempt_at) WHERE (state = 'pending'::text);
CREATE INDEX deliveries_in_order ON public.deliveries USING btree (webhook_id, subject_id, sequence) WHERE (state = 'pending'::text);
CREATE INDEX dnssec_checks_due ON public.dnssec_checks USING btree (due_at);
CREATE INDEX idempotency_keys_by_age ON public.idempotency_keys USING btree (created_at);
CREATE INDEX issuances_due ON public.issuances USING btree (check_at);
CREATE INDEX issuances_under_way ON public.issuances USING btree (zone_id) WHERE is_working;
CREATE INDEX log_by_subject ON public.log USING btree (subject_id, revision);
CREATE INDEX log_prunable ON public.log USING btree (superseded_at) WHERE (superseded_at > revision);
CREATE INDEX nodes_by_pool ON public.nodes USING btree (pool) WHERE (deleted_at IS NULL);
CREATE INDEX nodes_lacking_dnssec ON public.nodes USING btree (pool) WHERE (lacks_dnssec AND (revoked_at IS NULL));
CREATE UNIQUE INDEX nodes_live_name ON public.nodes USING btree (name) WHERE (deleted_at IS NULL);
CREATE UNIQUE INDEX orgs_live_name ON public.orgs USING btree (name) WHERE (deleted_at IS NULL);
CREATE INDEX record_sets_by_file_hash ON public.record_sets USING btree (zone_id, "left"((content ->> 0), 64)) WHERE (type = 'FILE'::text);
CREATE INDEX record_sets_by_reversed_labels ON public.record_sets USING btree (((zone_id)::text) COLLATE "C", public.reversed_labels(name), type) WHERE (until_version IS NULL);
CREATE UNIQUE INDEX record_sets_by_since ON public.record_sets USING btree (zone_id, since_version, name, type);
CREATE INDEX record_sets_by_until ON public.record_sets USING btree (zone_id, until_version) WHERE (until_version IS NOT NULL);
CREATE UNIQUE INDEX record_sets_current ON public.record_sets USING btree (zone_id, name, type) WHERE (until_version IS NULL);
CREATE INDEX record_sets_replaced ON public.record_sets USING btree (zone_id, name, ttl) WHERE (until_version IS NOT NULL);
CREATE UNIQUE INDEX rollouts_active ON public.rollouts USING btree (zone_id) WHERE is_active;
CREATE INDEX rollouts_by_org ON public.rollouts USING btree (org_id);
CREATE INDEX rollouts_by_zone ON public.rollouts USING btree (zone_id, started_revision);
CREATE INDEX rollouts_finished ON public.rollouts USING btree (finished_at);
CREATE INDEX signed_sets_by_since ON public.signed_sets USING btree (zone_id, since_serial);
CREATE INDEX signed_sets_by_until ON public.signed_sets USING btree (zone_id, until_serial) WHERE (until_serial IS NOT NULL);
CREATE INDEX signed_sets_chain ON public.signed_sets USING btree (zone_id, name) WHERE ((until_serial IS NULL) AND (type = 'NSEC3'::text));
CREATE UNIQUE INDEX signed_sets_current ON public.signed_sets USING btree (zone_id, name, type) WHERE (until_serial IS NULL);
CREATE INDEX signed_sets_ended ON public.signed_sets USING btree (ended_at) WHERE (ended_at IS NOT NULL);
CREATE INDEX signings_by_serial ON public.signings USING btree (zone_id, serial);
CREATE INDEX signings_ended ON public.signings USING btree (ended_at) WHERE (ended_at IS NOT NULL);
CREATE INDEX tokens_by_org ON public.tokens USING btree (org_id, id);
CREATE INDEX tokens_by_parent ON public.tokens USING btree (parent_id) WHERE (parent_id IS NOT NULL);
CREATE INDEX tokens_by_subject ON public.tokens USING btree (subject) WHERE (subject IS NOT NULL);
CREATE INDEX webhooks_by_org ON public.webhooks USING btree (org_id);
CREATE INDEX zone_versions_by_mark ON public.zone_versions USING btree (mark);
CREATE INDEX zones_by_org ON public.zones USING btree (org_id, name) WHERE (NOT deleted);
CREATE INDEX zones_by_reversed_labels ON public.zones USING btree (((org_id)::text) COLLATE "C", public.reversed_labels(name)) WHERE (NOT deleted);
CREATE INDEX zones_by_reversed_name ON public.zones USING btree (reverse(name)) WHERE (NOT deleted);
CREATE INDEX zones_deleted ON public.zones USING btree (updated_at) WHERE deleted;
CREATE INDEX zones_deleted_by_name ON public.zones USING btree (name, serial) WHERE deleted;
CREATE INDEX zones_deleted_by_org ON public.zones USING btree (org_id) WHERE deleted;
CREATE UNIQUE INDEX zones_live_name ON public.zones USING btree (name) WHERE (NOT deleted);
CREATE INDEX zones_with_challenges ON public.zones USING btree (id) WHERE (challenges IS NOT NULL);
CREATE TRIGGER count_org_size AFTER INSERT OR UPDATE OF size_bytes, deleted ON public.zones FOR EACH ROW EXECUTE FUNCTION public.count_org_size();
ALTER TABLE ONLY public.certificates
    ADD CONSTRAINT certificates_zone_id_fkey FOREIGN KEY (zone_id) REFERENCES public.zones(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.issuances
    ADD CONSTRAINT issuances_zone_id_fkey FOREIGN KEY (zone_id) REFERENCES public.zones(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.record_sets
    ADD CONSTRAINT record_sets_zone_id_fkey FOREIGN KEY (zone_id) REFERENCES public.zones(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT tokens_org_id_fkey FOREIGN KEY (org_id) REFERENCES public.orgs(id);
ALTER TABLE ONLY public.webhooks
    ADD CONSTRAINT webhooks_org_id_fkey FOREIGN KEY (org_id) REFERENCES public.orgs(id);
ALTER TABLE ONLY public.zone_versions
    ADD CONSTRAINT zone_versions_zone_id_fkey FOREIGN KEY (zone_id) REFERENCES public.zones(id);
ALTER TABLE ONLY public.zones
    ADD CONSTRAINT zones_org_id_fkey FOREIGN KEY (org_id) REFERENCES public.orgs(id);
-- A deleted zone's history and a join token would expire before the fixture does.
UPDATE public.zones SET updated_at = now() WHERE deleted;
UPDATE public.tokens SET expires_at = now() + interval '1 day' WHERE expires_at IS NOT NULL;
