CREATE TABLE public.acme_accounts (
    directory text NOT NULL,
    private_key text NOT NULL,
    url text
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
    lease_id uuid,
    lease_until timestamp with time zone,
    renew_at timestamp with time zone,
    is_renewal_requested boolean DEFAULT false NOT NULL,
    renewal_info_at timestamp with time zone,
    order_url text,
    private_key text,
    ordered_at timestamp with time zone[] DEFAULT '{}'::timestamp with time zone[] NOT NULL,
    failures integer DEFAULT 0 NOT NULL,
    error text,
    retry_at timestamp with time zone,
    is_rate_limited boolean DEFAULT false NOT NULL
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
    floor bigint NOT NULL,
    CONSTRAINT log_head_only_row_check CHECK (only_row)
);
CREATE TABLE public.nodes (
    id uuid NOT NULL,
    name text NOT NULL COLLATE pg_catalog."C",
    pool text NOT NULL,
    token_hash text NOT NULL,
    stints jsonb NOT NULL,
    created_at timestamp with time zone NOT NULL,
    revoked_at timestamp with time zone,
    deleted_at timestamp with time zone,
    canary boolean,
    drain jsonb,
    addresses jsonb
);
CREATE TABLE public.orgs (
    id uuid NOT NULL,
    name text NOT NULL COLLATE pg_catalog."C",
    zone_count integer DEFAULT 0 NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    deleted_at timestamp with time zone,
    require_rollouts boolean
);
CREATE TABLE public.record_sets (
    zone_id uuid NOT NULL,
    name text NOT NULL COLLATE pg_catalog."C",
    type text NOT NULL COLLATE pg_catalog."C",
    since_version integer NOT NULL,
    until_version integer,
    ttl integer NOT NULL,
    content json NOT NULL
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
    CONSTRAINT limits_are_marked CHECK (((hash ~~ 'limited:%'::text) OR ((zones IS NULL) AND (records IS NULL) AND ((expires_at IS NULL) OR (role = 'join'::text))))),
    CONSTRAINT tokens_check CHECK (((org_id IS NOT NULL) = (role = ANY (ARRAY['write'::text, 'read'::text])))),
    CONSTRAINT tokens_check1 CHECK (((pool IS NOT NULL) = (role = 'join'::text))),
    CONSTRAINT tokens_role_check CHECK ((role = ANY (ARRAY['operator'::text, 'write'::text, 'read'::text, 'join'::text])))
);
CREATE TABLE public.webhooks (
    id uuid NOT NULL,
    org_id uuid,
    origin text NOT NULL,
    endpoint text NOT NULL,
    events text[] NOT NULL,
    format text NOT NULL,
    busy_until timestamp with time zone DEFAULT now() NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL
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
    challenges jsonb
);
CREATE TABLE public.zones (
    id uuid NOT NULL,
    org_id uuid NOT NULL,
    name text NOT NULL COLLATE pg_catalog."C",
    version integer NOT NULL,
    pools text[] NOT NULL,
    settings jsonb NOT NULL,
    stints jsonb NOT NULL,
    record_count integer NOT NULL,
    size_bytes integer NOT NULL,
    created_at timestamp with time zone NOT NULL,
    updated_at timestamp with time zone NOT NULL,
    deleted boolean NOT NULL,
    rollbacks jsonb,
    require_rollouts boolean,
    certificate_id text,
    challenges jsonb,
    serial bigint
);
ALTER TABLE ONLY public.deliveries ALTER COLUMN sequence SET DEFAULT nextval('public.deliveries_sequence_seq'::regclass);
INSERT INTO public.audit VALUES ('a212a57b-24a5-4bfe-af8f-a20d620e0ef9', '2016-12-31 05:24:58.414595+00', 'tidemark admin token', 'system', NULL, NULL, 'token.created', 'operator', 'operator token 760edd52-8e70-49e8-9fa0-2589928cee2b', NULL);
INSERT INTO public.audit VALUES ('d0bfb2b6-f55d-4c6a-9090-17e45251aa3f', '2016-12-31 05:24:58.436663+00', 'operator', 'operator', '760edd52-8e70-49e8-9fa0-2589928cee2b', 'b1805cfa-cc2f-4c18-bc33-7c67a73b9970', 'org.created', 'default', '', 'df63a16c-1');
INSERT INTO public.audit VALUES ('15576912-c911-410d-8bd3-6052b117e282', '2016-12-31 05:24:58.478022+00', 'operator', 'operator', '760edd52-8e70-49e8-9fa0-2589928cee2b', 'b1805cfa-cc2f-4c18-bc33-7c67a73b9970', 'token.created', 'local', 'write token f264dab4-9fa3-4894-9372-2f7710f72a76', 'df63a16c-2');
INSERT INTO public.audit VALUES ('733182c7-45cd-491e-a4a9-123cd57fd43a', '2016-12-31 05:24:58.525813+00', 'operator', 'operator', '760edd52-8e70-49e8-9fa0-2589928cee2b', 'b1805cfa-cc2f-4c18-bc33-7c67a73b9970', 'token.created', 'read', 'read token a32f565a-51f6-4582-bf9b-a95599219393', 'df63a16c-3');
INSERT INTO public.audit VALUES ('d41c120c-d606-4fec-a202-22196ba65cb8', '2016-12-31 05:24:58.576645+00', 'operator', 'operator', '760edd52-8e70-49e8-9fa0-2589928cee2b', 'b1805cfa-cc2f-4c18-bc33-7c67a73b9970', 'token.created', 'deleted', 'read token 243a305e-8226-49fe-84f6-fd474606a8e5', 'df63a16c-4');
INSERT INTO public.audit VALUES ('00a1d21a-c002-4a70-a259-924d688480f8', '2016-12-31 05:24:58.593367+00', 'operator', 'operator', '760edd52-8e70-49e8-9fa0-2589928cee2b', 'b1805cfa-cc2f-4c18-bc33-7c67a73b9970', 'token.deleted', 'deleted', 'read token 243a305e-8226-49fe-84f6-fd474606a8e5', 'df63a16c-5');
INSERT INTO public.audit VALUES ('dc47e169-5bc9-4430-b596-8542ead1b7ed', '2016-12-31 05:24:58.619016+00', 'operator', 'operator', '760edd52-8e70-49e8-9fa0-2589928cee2b', NULL, 'node.created', 'agent', 'pool default', 'df63a16c-6');
INSERT INTO public.audit VALUES ('6fbfe757-4f5c-44e0-bf69-c874ef2d9ff6', '2016-12-31 05:24:58.651946+00', 'operator', 'operator', '760edd52-8e70-49e8-9fa0-2589928cee2b', NULL, 'node.created', 'moved', 'pool default', 'df63a16c-7');
INSERT INTO public.audit VALUES ('bd126368-6308-4ff6-87a3-343480a5653c', '2016-12-31 05:24:58.663621+00', 'operator', 'operator', '760edd52-8e70-49e8-9fa0-2589928cee2b', NULL, 'node.created', 'revoked', 'pool default', 'df63a16c-8');
INSERT INTO public.audit VALUES ('d01e1ce0-7856-48e2-a669-5d4c1de06caf', '2016-12-31 05:24:58.677376+00', 'operator', 'operator', '760edd52-8e70-49e8-9fa0-2589928cee2b', NULL, 'node.created', 'rejecting', 'pool default', 'df63a16c-9');
INSERT INTO public.audit VALUES ('7c5f7d73-a735-4459-b640-ed922e5289b0', '2016-12-31 05:24:58.691641+00', 'operator', 'operator', '760edd52-8e70-49e8-9fa0-2589928cee2b', NULL, 'node.created', 'distant', 'pool us', 'df63a16c-10');
INSERT INTO public.audit VALUES ('1dc26d02-0a91-4202-8f1d-d440be9557a2', '2016-12-31 05:24:58.703503+00', 'operator', 'operator', '760edd52-8e70-49e8-9fa0-2589928cee2b', NULL, 'token.created', 'join default', 'join token 95420411-10e0-4af8-9607-5b6a2cb13712; pool default; expires at 2017-01-01T05:24:58.702Z', 'df63a16c-11');
INSERT INTO public.audit VALUES ('66029bdf-ea8d-4d3e-ac1e-e2952e72ddc5', '2016-12-31 05:24:58.758257+00', 'local', 'write', 'f264dab4-9fa3-4894-9372-2f7710f72a76', 'b1805cfa-cc2f-4c18-bc33-7c67a73b9970', 'zone.created', 'example.com', 'version 1; pools none → default; @/MX, @/TXT, www/A; reason: Move in', 'df63a16c-12');
INSERT INTO public.audit VALUES ('b3bb68a2-8515-4ad1-91a5-8b72ac58b651', '2016-12-31 05:24:58.813503+00', 'local', 'write', 'f264dab4-9fa3-4894-9372-2f7710f72a76', 'b1805cfa-cc2f-4c18-bc33-7c67a73b9970', 'zone.created', 'example.net', 'version 1; pools none → default,us', 'df63a16c-13');
INSERT INTO public.audit VALUES ('9670f443-7205-42dc-bdc4-47c5b8393ec5', '2016-12-31 05:24:58.834014+00', 'local', 'write', 'f264dab4-9fa3-4894-9372-2f7710f72a76', 'b1805cfa-cc2f-4c18-bc33-7c67a73b9970', 'zone.created', 'example.org', 'version 1; pools none → default; @/MX, @/TXT, www/A', 'df63a16c-14');
INSERT INTO public.audit VALUES ('a3ddab92-2707-4d12-9ca7-a163194ca3fb', '2016-12-31 05:24:58.848723+00', 'local', 'write', 'f264dab4-9fa3-4894-9372-2f7710f72a76', 'b1805cfa-cc2f-4c18-bc33-7c67a73b9970', 'zone.created', 'staged.example', 'version 1', 'df63a16c-15');
INSERT INTO public.audit VALUES ('0f9ec695-3c29-4680-9531-dfe495f87648', '2016-12-31 05:24:58.899407+00', 'local', 'write', 'f264dab4-9fa3-4894-9372-2f7710f72a76', 'b1805cfa-cc2f-4c18-bc33-7c67a73b9970', 'certificate.uploaded', 'staged.example', 'version 2; tls off → custom; certificate none → 4dbdb919b4da54ba', 'df63a16c-16');
INSERT INTO public.audit VALUES ('f27227bb-a490-4b13-81ac-12a982b0e2e6', '2016-12-31 05:24:58.91229+00', 'local', 'write', 'f264dab4-9fa3-4894-9372-2f7710f72a76', 'b1805cfa-cc2f-4c18-bc33-7c67a73b9970', 'zone.policy_set', 'staged.example', 'rollouts are required', 'df63a16c-17');
INSERT INTO public.audit VALUES ('d691ef32-a660-4c24-910c-af68344809ac', '2016-12-31 05:24:58.93382+00', 'local', 'write', 'f264dab4-9fa3-4894-9372-2f7710f72a76', 'b1805cfa-cc2f-4c18-bc33-7c67a73b9970', 'rollout.started', 'staged.example', 'rollout bfc8316c-bd6c-48db-8ffd-af86dd48ba6f; force_https false → true', 'df63a16c-18');
INSERT INTO public.audit VALUES ('89f713e7-4c80-4c2a-91ee-213e00da4852', '2016-12-31 05:24:59.001069+00', 'tidemark', 'system', NULL, 'b1805cfa-cc2f-4c18-bc33-7c67a73b9970', 'rollout.paused', 'staged.example', 'rollout bfc8316c-bd6c-48db-8ffd-af86dd48ba6f; Wave 1 is empty: no live, undrained and healthy node with a recent enough agent is left', NULL);
INSERT INTO public.audit VALUES ('e85a76bb-a748-4741-aa76-794fad632198', '2016-12-31 05:24:59.012256+00', 'local', 'write', 'f264dab4-9fa3-4894-9372-2f7710f72a76', 'b1805cfa-cc2f-4c18-bc33-7c67a73b9970', 'zone.changed', 'staged.example', 'version 3; force_https false → true; rollout bfc8316c-bd6c-48db-8ffd-af86dd48ba6f', 'df63a16c-19');
INSERT INTO public.audit VALUES ('a0909549-d3df-45cd-9571-ce92aa2131e1', '2016-12-31 05:24:59.016107+00', 'local', 'write', 'f264dab4-9fa3-4894-9372-2f7710f72a76', 'b1805cfa-cc2f-4c18-bc33-7c67a73b9970', 'rollout.completed', 'staged.example', 'rollout bfc8316c-bd6c-48db-8ffd-af86dd48ba6f; Promoted by local', 'df63a16c-19');
INSERT INTO public.audit VALUES ('24556ba2-b212-4515-a92b-0fa008262854', '2016-12-31 05:24:59.237513+00', 'local', 'write', 'f264dab4-9fa3-4894-9372-2f7710f72a76', 'b1805cfa-cc2f-4c18-bc33-7c67a73b9970', 'zone.changed', 'example.com', 'version 2; www/A; reason: A second server', 'df63a16c-22');
INSERT INTO public.audit VALUES ('a409139e-627a-43af-925c-0a289f963ef0', '2016-12-31 05:24:59.256283+00', 'local', 'write', 'f264dab4-9fa3-4894-9372-2f7710f72a76', 'b1805cfa-cc2f-4c18-bc33-7c67a73b9970', 'zone.rolled_back', 'example.com', 'version 3; www/A; reason: Roll back to version 1', 'df63a16c-23');
INSERT INTO public.audit VALUES ('5ff8733c-5d64-4472-9aae-4cad8598cfa7', '2016-12-31 05:24:59.346616+00', 'operator', 'operator', '760edd52-8e70-49e8-9fa0-2589928cee2b', NULL, 'node.changed', 'moved', 'pool default → us', 'df63a16c-26');
INSERT INTO public.audit VALUES ('f01c2f03-469b-4dcd-aee7-762ff939c5ec', '2016-12-31 05:24:59.370828+00', 'operator', 'operator', '760edd52-8e70-49e8-9fa0-2589928cee2b', NULL, 'node.revoked', 'revoked', 'pool default', 'df63a16c-27');
INSERT INTO public.audit VALUES ('4fc05dbf-9462-4d05-9d6b-62ec176c537d', '2016-12-31 05:24:59.384742+00', 'local', 'write', 'f264dab4-9fa3-4894-9372-2f7710f72a76', 'b1805cfa-cc2f-4c18-bc33-7c67a73b9970', 'zone.deleted', 'example.org', 'version 2; pools default → none', 'df63a16c-28');
INSERT INTO public.audit VALUES ('d800342f-526e-43f5-be8e-051b81a2cf75', '2016-12-31 05:24:59.402583+00', 'local', 'write', 'f264dab4-9fa3-4894-9372-2f7710f72a76', 'b1805cfa-cc2f-4c18-bc33-7c67a73b9970', 'zone.changed', 'example.com', 'version 4; waf_level medium → high', 'df63a16c-29');
INSERT INTO public.certificates VALUES ('60a84faa-0073-47a1-a1ac-724b7aeeef23', '4dbdb919b4da54bada40626e74ce6af7e1b26bc1db8fb3b7a43a457a963a2ae2', '-----BEGIN CERTIFICATE-----
MIIBTTCB9KADAgECAhEAzqg3vgMiBpKBfX3oLRGeazAKBggqhkjOPQQDAjAZMRcw
FQYDVQQDEw5zdGFnZWQuZXhhbXBsZTAeFw0yNjEyMjgwNTI0NThaFw0yNzAzMjkw
NTI0NThaMBkxFzAVBgNVBAMTDnN0YWdlZC5leGFtcGxlMFkwEwYHKoZIzj0CAQYI
KoZIzj0DAQcDQgAEDCS5vsjNi8CR22nCQ7upxPhj9p6mAkn2HYgtBIEw+4ER9dNu
48/zSrx+a7Usxz+pX7Ae8YGTz3chYnYCj8hx1qMdMBswGQYDVR0RBBIwEIIOc3Rh
Z2VkLmV4YW1wbGUwCgYIKoZIzj0EAwIDSAAwRQIhAN8n5I7ptl0uGCUxjc/lXZWq
okx4dxe9yVZGorehLWfMAiApPt6jLZJgu7lznyjP78xrkBhLjplTLJTqWAoDYbfi
jg==
', 'fd75fcd3.4va5DDAJSfUkXErU06QYtOBXpmX60fkRZhh25pvkosTE8h82XgS2UwKiMNQkBm2e+vMnfmrERxJmyHy0ONAoKkmzkENEd00lClJG/W6/0rMtRyZNyqweW2wUY6jHdLXPo+KDc1uXSIYVvDXH9qHuQxDZOkEOiAsWzz7uNrv/Mrbe/a13n/C1PtA4Ymu2pbe0drutTLMPk9BHMaIu9g5s6Xe0m7GQiHON9DkWIVibJ6nD8XhG8Gw/VsGrAlLnVE/+/xgmdHRKwDJ0mU2olb87iSqxwrlAePZCWL3QU+EXYTyyaau64a13dWKWm7UDweiMTzVmGorMLbX91KzlZpNd3ryao++L/qIlp4+yrRE=', '23c1cdf2858155299c5da4b3fbfbc892ed3bba047cf7dc5b07a8e2ce14fb8d0b', '{staged.example}', 'staged.example', '2016-12-30 05:24:58+00', '2017-03-31 05:24:58+00', 'upload');
INSERT INTO public.idempotency_keys VALUES ('b1805cfa-cc2f-4c18-bc33-7c67a73b9970', 'd5e63fe4f8c0cd71ec48f84fb5df846c', 'u0rgRKkxcVnZ7GZSeevBKKPXXvWIfEp0M0iNtRAXuEg', '{"zone_id":"c1b9654e-e1c3-4679-84a9-6ffda337a0b5","zone":"example.com","version":1,"change_id":"v1-e39ec7a3423fa508","changed":true,"dry_run":false,"diff":{"settings":[{"name":"waf_level","before":null,"after":"medium"}],"pools":{"before":[],"after":["default"]},"records":[{"name":"@","type":"MX","before":null,"after":{"ttl":3600,"content":["10 mail.example.com."]}},{"name":"@","type":"TXT","before":null,"after":{"ttl":300,"content":["a \"quoted\"; café"]}},{"name":"www","type":"A","before":null,"after":{"ttl":300,"content":["192.0.2.1"]}}],"record_sets":{"added":3,"changed":0,"removed":0}},"notices":[]}', '2016-12-31 05:24:58.744392+00');
INSERT INTO public.idempotency_keys VALUES ('b1805cfa-cc2f-4c18-bc33-7c67a73b9970', '063836c6d2e53b932f05b58d2933b512', 'Logh3C1Ekg_51Mlh7wiC7aGABUL8AZBMuwRlvi_v6xs', '{"zone_id":"34d83399-8d92-4c2b-b453-36bdcff97f2c","zone":"example.net","version":1,"change_id":"v1-ba875db9132ceb23","changed":true,"dry_run":false,"diff":{"settings":[{"name":"origin","before":null,"after":"https://example.com"},{"name":"waf_level","before":null,"after":"medium"}],"pools":{"before":[],"after":["default","us"]},"records":[],"record_sets":{"added":0,"changed":0,"removed":0}},"notices":[]}', '2016-12-31 05:24:58.80895+00');
INSERT INTO public.idempotency_keys VALUES ('b1805cfa-cc2f-4c18-bc33-7c67a73b9970', 'd5bb7759105a5c9db5584d6b697e14c9', 'HQv3QXtg5Dr-kJ5XPo1l6jfjYV7gu3DeCtCu0hgcZhg', '{"zone_id":"8bbc3de0-8e5a-4295-ba43-f7b519e2cd0c","zone":"example.org","version":1,"change_id":"v1-1ee50bfd94f5c80f","changed":true,"dry_run":false,"diff":{"settings":[{"name":"waf_level","before":null,"after":"medium"}],"pools":{"before":[],"after":["default"]},"records":[{"name":"@","type":"MX","before":null,"after":{"ttl":3600,"content":["10 mail.example.com."]}},{"name":"@","type":"TXT","before":null,"after":{"ttl":300,"content":["a \"quoted\"; café"]}},{"name":"www","type":"A","before":null,"after":{"ttl":300,"content":["192.0.2.1"]}}],"record_sets":{"added":3,"changed":0,"removed":0}},"notices":[]}', '2016-12-31 05:24:58.829666+00');
INSERT INTO public.idempotency_keys VALUES ('b1805cfa-cc2f-4c18-bc33-7c67a73b9970', 'e9b965eaa1b1574dc97f526c04a51987', 'VuRsSOl90cBQSWrhBlWZLWSS_1d6NcYyjzgEDsiSHZY', '{"zone_id":"60a84faa-0073-47a1-a1ac-724b7aeeef23","zone":"staged.example","version":1,"change_id":"v1-02fecfef3b8a275e","changed":true,"dry_run":false,"diff":{"settings":[{"name":"max_body_mb","before":null,"after":"50"},{"name":"waf_exclusions","before":null,"after":"rule 942100 in ARGS:q at /search"},{"name":"waf_level","before":null,"after":"medium"},{"name":"waf_mode","before":null,"after":"detect"}],"pools":null,"records":[],"record_sets":{"added":0,"changed":0,"removed":0}},"notices":[]}', '2016-12-31 05:24:58.845272+00');
INSERT INTO public.idempotency_keys VALUES ('b1805cfa-cc2f-4c18-bc33-7c67a73b9970', '4de9047e7e2d347aa083bb9c2c707d23', 'd0cZvoph4fT7pXTTA8iy0fryhvhqeZinZD38l_op5I4', '{"zone_id":"60a84faa-0073-47a1-a1ac-724b7aeeef23","zone":"staged.example","version":2,"change_id":"v2-cd59be1a7956782d","changed":true,"dry_run":false,"diff":{"settings":[{"name":"tls","before":"off","after":"custom"},{"name":"certificate","before":null,"after":"4dbdb919b4da54ba"}],"pools":null,"records":[],"record_sets":{"added":0,"changed":0,"removed":0}},"notices":["The certificate comes with no chain, so clients may not trust it.","The zone has no origin, so no edge serves it yet."]}', '2016-12-31 05:24:58.882721+00');
INSERT INTO public.idempotency_keys VALUES ('b1805cfa-cc2f-4c18-bc33-7c67a73b9970', '79fdacf1c554688ef7907a4e885a43ab', 'r3WwS3pfCR_OcAvO1YqgOGuNYbLlAICIzzT_WgY5SxE', '{"id":"bfc8316c-bd6c-48db-8ffd-af86dd48ba6f","zone_id":"60a84faa-0073-47a1-a1ac-724b7aeeef23","zone":"staged.example","state":"running","why":null,"author":"local","reason":null,"created_at":"2016-12-31T05:24:58.936Z","ended_at":null,"base_version":2,"diff":{"settings":[{"name":"force_https","before":"false","after":"true"}],"pools":null,"records":[],"record_sets":{"added":0,"changed":0,"removed":0}},"bake_seconds":30,"manual":false,"checks":[{"host":"staged.example","path":"/","status":null,"compare":true}],"wave":0,"waves":[{"size":"1","nodes":[],"node_count":0,"confirmed":0,"confirmed_in_ms":null,"gates":null},{"size":"10%","nodes":[],"node_count":0,"confirmed":0,"confirmed_in_ms":null,"gates":null},{"size":"50%","nodes":[],"node_count":0,"confirmed":0,"confirmed_in_ms":null,"gates":null}],"bake_left_seconds":null,"other_nodes":null,"version":null,"change_id":null,"withdrawn":false,"withdrawn_in_ms":null,"withdrawing_from":[],"dry_run":false,"notices":[]}', '2016-12-31 05:24:58.926732+00');
INSERT INTO public.idempotency_keys VALUES ('b1805cfa-cc2f-4c18-bc33-7c67a73b9970', '09941645457c26d54684f1a04255a1b9', '4nKOajQBMFh17qjB6euYqOqryBtBQJ9QZsEKAyfoHcg', '{"zone_id":"c1b9654e-e1c3-4679-84a9-6ffda337a0b5","zone":"example.com","version":2,"change_id":"v2-b7fa565e6b8eaeb3","changed":true,"dry_run":false,"diff":{"settings":[],"pools":null,"records":[{"name":"www","type":"A","before":{"ttl":300,"content":["192.0.2.1"]},"after":{"ttl":300,"content":["192.0.2.1","192.0.2.2"]}}],"record_sets":{"added":0,"changed":1,"removed":0}},"notices":[]}', '2016-12-31 05:24:59.232138+00');
INSERT INTO public.idempotency_keys VALUES ('b1805cfa-cc2f-4c18-bc33-7c67a73b9970', 'bd5ea7710b1c0101214082a651bf9b17', 'xXpQpvjbuxAVrE7eX0NsrZmQTPusrnfK-P1MupBdDRE', '{"zone_id":"c1b9654e-e1c3-4679-84a9-6ffda337a0b5","zone":"example.com","version":3,"change_id":"v3-0bcbd062a92bf958","changed":true,"dry_run":false,"diff":{"settings":[],"pools":null,"records":[{"name":"www","type":"A","before":{"ttl":300,"content":["192.0.2.1","192.0.2.2"]},"after":{"ttl":300,"content":["192.0.2.1"]}}],"record_sets":{"added":0,"changed":1,"removed":0}},"notices":[]}', '2016-12-31 05:24:59.249154+00');
INSERT INTO public.idempotency_keys VALUES ('b1805cfa-cc2f-4c18-bc33-7c67a73b9970', '00e908a36c1faa9d2b1c46f434a55a25', 'yMM_NNdD1iIAaby8H3FRDSN_xJ4zLV6vDTT5D0Q8FSg', '{"zone_id":"8bbc3de0-8e5a-4295-ba43-f7b519e2cd0c","zone":"example.org","version":2,"change_id":"v2-61779f3b07fcd47a","changed":true,"dry_run":false,"diff":{"settings":[],"pools":{"before":["default"],"after":[]},"records":[],"record_sets":{"added":0,"changed":0,"removed":0}},"notices":[]}', '2016-12-31 05:24:59.38122+00');
INSERT INTO public.idempotency_keys VALUES ('b1805cfa-cc2f-4c18-bc33-7c67a73b9970', 'f227e99abea71a1d0af9234e738a7455', 'fCVV2vrD6enqV3NfmL8zZyjIgle3r83rGdQsyXP0cig', '{"zone_id":"c1b9654e-e1c3-4679-84a9-6ffda337a0b5","zone":"example.com","version":4,"change_id":"v4-a6ae31c3dd0a6403","changed":true,"dry_run":false,"diff":{"settings":[{"name":"waf_level","before":"medium","after":"high"}],"pools":null,"records":[],"record_sets":{"added":0,"changed":0,"removed":0}},"notices":[]}', '2016-12-31 05:24:59.398192+00');
INSERT INTO public.log VALUES (1, 'd692a0743c7e158c', '00000000-0000-0000-0000-000000000000', NULL, '{"revision":1,"atMs":1483161898165,"mark":"d692a0743c7e158c","previousMark":"","kind":"database","id":"00000000-0000-0000-0000-000000000000","instance":"1798521897.209774 13572 16391","deleted":false}');
INSERT INTO public.log VALUES (2, '0e1798a247c2d3f6', '760edd52-8e70-49e8-9fa0-2589928cee2b', NULL, '{"revision":2,"atMs":1483161898415,"mark":"0e1798a247c2d3f6","previousMark":"d692a0743c7e158c","kind":"token","id":"760edd52-8e70-49e8-9fa0-2589928cee2b","hash":"dvHEfxo8xr7sNaHbBRSvjA6JWZe_3fPh4M4POF597mg","role":"operator","orgId":null,"deleted":false}');
INSERT INTO public.log VALUES (3, '53178ef041ab8384', 'b1805cfa-cc2f-4c18-bc33-7c67a73b9970', NULL, '{"revision":3,"atMs":1483161898437,"mark":"53178ef041ab8384","previousMark":"0e1798a247c2d3f6","kind":"org","id":"b1805cfa-cc2f-4c18-bc33-7c67a73b9970","name":"default","deleted":false}');
INSERT INTO public.log VALUES (4, 'a7d6272259d169ad', 'f264dab4-9fa3-4894-9372-2f7710f72a76', NULL, '{"revision":4,"atMs":1483161898478,"mark":"a7d6272259d169ad","previousMark":"53178ef041ab8384","kind":"token","id":"f264dab4-9fa3-4894-9372-2f7710f72a76","hash":"Kc484rN__svoKCN9tM34ogp41SX71USx9xw5lrMEzQA","role":"write","orgId":"b1805cfa-cc2f-4c18-bc33-7c67a73b9970","deleted":false}');
INSERT INTO public.log VALUES (5, 'b7817b02704ac4be', 'a32f565a-51f6-4582-bf9b-a95599219393', NULL, '{"revision":5,"atMs":1483161898526,"mark":"b7817b02704ac4be","previousMark":"a7d6272259d169ad","kind":"token","id":"a32f565a-51f6-4582-bf9b-a95599219393","hash":"gKn4gj3iL0F1FbgkU3ElLYRX8WFUpBT5ovI1XsPEPlw","role":"read","orgId":"b1805cfa-cc2f-4c18-bc33-7c67a73b9970","deleted":false}');
INSERT INTO public.log VALUES (7, 'eb97dfafc121ca1d', '243a305e-8226-49fe-84f6-fd474606a8e5', 7, '{"revision":7,"atMs":1483161898594,"mark":"eb97dfafc121ca1d","previousMark":"c53644a64d0e8372","kind":"token","id":"243a305e-8226-49fe-84f6-fd474606a8e5","hash":"x-hfbnQJEAuSyMqv3StPFiJ3Qn5f0SbVeFLrPomewzk","role":"read","orgId":"b1805cfa-cc2f-4c18-bc33-7c67a73b9970","deleted":true}');
INSERT INTO public.log VALUES (6, 'c53644a64d0e8372', '243a305e-8226-49fe-84f6-fd474606a8e5', 7, '{"revision":6,"atMs":1483161898577,"mark":"c53644a64d0e8372","previousMark":"b7817b02704ac4be","kind":"token","id":"243a305e-8226-49fe-84f6-fd474606a8e5","hash":"x-hfbnQJEAuSyMqv3StPFiJ3Qn5f0SbVeFLrPomewzk","role":"read","orgId":"b1805cfa-cc2f-4c18-bc33-7c67a73b9970","deleted":false}');
INSERT INTO public.log VALUES (8, 'ebcf67cb773a2159', '2a6eefdd-7675-4f77-811e-5dc907a5ed44', NULL, '{"revision":8,"atMs":1483161898619,"mark":"ebcf67cb773a2159","previousMark":"eb97dfafc121ca1d","kind":"node","id":"2a6eefdd-7675-4f77-811e-5dc907a5ed44","name":"agent","pool":"default","tokenHash":"KLCAtmphWp8yX-bT0EUMGFR1F0u8erWfWWlQoCKTMF8","createdAtMs":1483161898619,"revoked":false,"deleted":false,"stints":[{"pool":"default","from":{"revision":8,"atMs":1483161898619},"until":null}]}');
INSERT INTO public.log VALUES (11, 'd67e9e19024ccbdb', 'b105bafa-209e-4729-8415-f57f6132b15c', NULL, '{"revision":11,"atMs":1483161898678,"mark":"d67e9e19024ccbdb","previousMark":"3380402698e68a88","kind":"node","id":"b105bafa-209e-4729-8415-f57f6132b15c","name":"rejecting","pool":"default","tokenHash":"4NUmEDPd6LZwQ7vQ-VKBCgelW0xOKo0LA3LqHk8zMO8","createdAtMs":1483161898678,"revoked":false,"deleted":false,"stints":[{"pool":"default","from":{"revision":11,"atMs":1483161898678},"until":null}]}');
INSERT INTO public.log VALUES (12, '9a531ad0e98226e6', '18682b49-6057-4b5c-8496-1518e5bae80f', NULL, '{"revision":12,"atMs":1483161898692,"mark":"9a531ad0e98226e6","previousMark":"d67e9e19024ccbdb","kind":"node","id":"18682b49-6057-4b5c-8496-1518e5bae80f","name":"distant","pool":"us","tokenHash":"NU2Z3iJUKjYdw6oNEvM0FdRtJOuP2DFfCtCVn2_H0Zc","createdAtMs":1483161898692,"revoked":false,"deleted":false,"stints":[{"pool":"us","from":{"revision":12,"atMs":1483161898692},"until":null}]}');
INSERT INTO public.log VALUES (13, '196818fe288c4299', '95420411-10e0-4af8-9607-5b6a2cb13712', NULL, '{"revision":13,"atMs":1483161898704,"mark":"196818fe288c4299","previousMark":"9a531ad0e98226e6","kind":"token","id":"95420411-10e0-4af8-9607-5b6a2cb13712","hash":"i0TTyVSGR7Wi5H9FaSSYEUCYEAIEDL7SQ9mJ_F5dPKk","role":"join","orgId":null,"expiresAtMs":1483248298702,"deleted":false}');
INSERT INTO public.log VALUES (15, 'ba875db9132ceb23', '34d83399-8d92-4c2b-b453-36bdcff97f2c', NULL, '{"revision":15,"atMs":1483161898814,"mark":"ba875db9132ceb23","previousMark":"e39ec7a3423fa508","kind":"zone","id":"34d83399-8d92-4c2b-b453-36bdcff97f2c","orgId":"b1805cfa-cc2f-4c18-bc33-7c67a73b9970","name":"example.net","version":1,"pools":["default","us"],"sizeBytes":0,"createdAtMs":1483161898814,"serial":1798521898,"replacedTtls":[{"version":1,"atMs":1483161898812,"ttlSeconds":300}],"deleted":false,"stints":[{"pool":"default","from":{"revision":15,"atMs":1483161898814},"until":null},{"pool":"us","from":{"revision":15,"atMs":1483161898814},"until":null}]}');
INSERT INTO public.log VALUES (18, 'cd59be1a7956782d', '60a84faa-0073-47a1-a1ac-724b7aeeef23', 21, '{"revision":18,"atMs":1483161898900,"mark":"cd59be1a7956782d","previousMark":"02fecfef3b8a275e","kind":"zone","id":"60a84faa-0073-47a1-a1ac-724b7aeeef23","orgId":"b1805cfa-cc2f-4c18-bc33-7c67a73b9970","name":"staged.example","version":2,"pools":[],"sizeBytes":0,"createdAtMs":1483161898849,"requires":["max_body_mb","tls","waf_exclusions","waf_mode"],"serial":1798521898,"deleted":false,"stints":[]}');
INSERT INTO public.log VALUES (14, 'e39ec7a3423fa508', 'c1b9654e-e1c3-4679-84a9-6ffda337a0b5', 23, '{"revision":14,"atMs":1483161898759,"mark":"e39ec7a3423fa508","previousMark":"196818fe288c4299","kind":"zone","id":"c1b9654e-e1c3-4679-84a9-6ffda337a0b5","orgId":"b1805cfa-cc2f-4c18-bc33-7c67a73b9970","name":"example.com","version":1,"pools":["default"],"sizeBytes":198,"createdAtMs":1483161898759,"serial":1798521898,"replacedTtls":[{"version":1,"atMs":1483161898754,"ttlSeconds":300}],"deleted":false,"stints":[{"pool":"default","from":{"revision":14,"atMs":1483161898759},"until":null}]}');
INSERT INTO public.log VALUES (9, '4e74a4bbb8175986', '6e73730e-15e1-43a7-96be-88f17d3ab783', 25, '{"revision":9,"atMs":1483161898652,"mark":"4e74a4bbb8175986","previousMark":"ebcf67cb773a2159","kind":"node","id":"6e73730e-15e1-43a7-96be-88f17d3ab783","name":"moved","pool":"default","tokenHash":"wD72RJ-Qwqoit9fN9mD-7nhYqvUakL7opuuGTCTEV6I","createdAtMs":1483161898652,"revoked":false,"deleted":false,"stints":[{"pool":"default","from":{"revision":9,"atMs":1483161898652},"until":null}]}');
INSERT INTO public.log VALUES (10, '3380402698e68a88', '0135f812-b12b-40b3-a1aa-c14c620cf502', 26, '{"revision":10,"atMs":1483161898664,"mark":"3380402698e68a88","previousMark":"4e74a4bbb8175986","kind":"node","id":"0135f812-b12b-40b3-a1aa-c14c620cf502","name":"revoked","pool":"default","tokenHash":"oMgc5TWXhZbxgFPVqMpSxdp7JB73QK8pfgGd7CXR1uo","createdAtMs":1483161898664,"revoked":false,"deleted":false,"stints":[{"pool":"default","from":{"revision":10,"atMs":1483161898664},"until":null}]}');
INSERT INTO public.log VALUES (16, '1ee50bfd94f5c80f', '8bbc3de0-8e5a-4295-ba43-f7b519e2cd0c', 27, '{"revision":16,"atMs":1483161898834,"mark":"1ee50bfd94f5c80f","previousMark":"ba875db9132ceb23","kind":"zone","id":"8bbc3de0-8e5a-4295-ba43-f7b519e2cd0c","orgId":"b1805cfa-cc2f-4c18-bc33-7c67a73b9970","name":"example.org","version":1,"pools":["default"],"sizeBytes":198,"createdAtMs":1483161898834,"serial":1798521898,"replacedTtls":[{"version":1,"atMs":1483161898833,"ttlSeconds":300}],"deleted":false,"stints":[{"pool":"default","from":{"revision":16,"atMs":1483161898834},"until":null}]}');
INSERT INTO public.log VALUES (17, '02fecfef3b8a275e', '60a84faa-0073-47a1-a1ac-724b7aeeef23', 18, '{"revision":17,"atMs":1483161898849,"mark":"02fecfef3b8a275e","previousMark":"1ee50bfd94f5c80f","kind":"zone","id":"60a84faa-0073-47a1-a1ac-724b7aeeef23","orgId":"b1805cfa-cc2f-4c18-bc33-7c67a73b9970","name":"staged.example","version":1,"pools":[],"sizeBytes":0,"createdAtMs":1483161898849,"requires":["max_body_mb","waf_exclusions","waf_mode"],"serial":1798521898,"deleted":false,"stints":[]}');
INSERT INTO public.log VALUES (19, '1c6421c4c21d9f29', 'bfc8316c-bd6c-48db-8ffd-af86dd48ba6f', 20, '{"revision":19,"atMs":1483161898936,"mark":"1c6421c4c21d9f29","previousMark":"cd59be1a7956782d","kind":"rollout","id":"bfc8316c-bd6c-48db-8ffd-af86dd48ba6f","orgId":"b1805cfa-cc2f-4c18-bc33-7c67a73b9970","zoneId":"60a84faa-0073-47a1-a1ac-724b7aeeef23","baseVersion":2,"plan":{"waves":["1","10%","50%"],"bakeMs":30000,"manual":false,"checks":[{"host":"staged.example","path":"/","status":null,"compare":true}],"prefersChecks":true,"requires":["rollouts","force_https","max_body_mb","tls","waf_exclusions","waf_mode"]},"addedBytes":0,"state":"running","why":null,"started":{"revision":19,"atMs":1483161898936},"ended":null,"version":null,"waves":[],"controls":[],"isResumed":false,"excused":[],"deleted":false}');
INSERT INTO public.log VALUES (21, 'c2931f904299066f', '60a84faa-0073-47a1-a1ac-724b7aeeef23', NULL, '{"revision":21,"atMs":1483161899012,"mark":"c2931f904299066f","previousMark":"426e32cac32c8d65","kind":"zone","id":"60a84faa-0073-47a1-a1ac-724b7aeeef23","orgId":"b1805cfa-cc2f-4c18-bc33-7c67a73b9970","name":"staged.example","version":3,"pools":[],"sizeBytes":0,"createdAtMs":1483161898849,"requires":["force_https","max_body_mb","tls","waf_exclusions","waf_mode"],"serial":1798521898,"deleted":false,"stints":[]}');
INSERT INTO public.log VALUES (22, 'c286ed3b6c2c37a8', 'bfc8316c-bd6c-48db-8ffd-af86dd48ba6f', 22, '{"revision":22,"atMs":1483161899015,"mark":"c286ed3b6c2c37a8","previousMark":"c2931f904299066f","id":"bfc8316c-bd6c-48db-8ffd-af86dd48ba6f","why":"Promoted by local","kind":"rollout","plan":{"waves":["1","10%","50%"],"bakeMs":30000,"checks":[{"host":"staged.example","path":"/","status":null,"compare":true}],"manual":false,"requires":["rollouts","force_https","max_body_mb","tls","waf_exclusions","waf_mode"],"prefersChecks":true},"ended":{"revision":22,"atMs":1483161899015},"orgId":"b1805cfa-cc2f-4c18-bc33-7c67a73b9970","state":"completed","waves":[],"zoneId":"60a84faa-0073-47a1-a1ac-724b7aeeef23","deleted":true,"excused":[],"started":{"atMs":1483161898936,"revision":19},"version":3,"controls":[],"isResumed":false,"addedBytes":0,"baseVersion":2}');
INSERT INTO public.log VALUES (25, '4346f73210aa38a8', '6e73730e-15e1-43a7-96be-88f17d3ab783', NULL, '{"revision":25,"atMs":1483161899347,"mark":"4346f73210aa38a8","previousMark":"0bcbd062a92bf958","kind":"node","id":"6e73730e-15e1-43a7-96be-88f17d3ab783","name":"moved","pool":"us","tokenHash":"wD72RJ-Qwqoit9fN9mD-7nhYqvUakL7opuuGTCTEV6I","createdAtMs":1483161898652,"revoked":false,"addresses":{},"deleted":false,"stints":[{"from":{"atMs":1483161898652,"revision":9},"pool":"default","until":{"revision":25,"atMs":1483161899347,"version":null}},{"pool":"us","from":{"revision":25,"atMs":1483161899347},"until":null}]}');
INSERT INTO public.log VALUES (26, '5f775eb8a7fc71f8', '0135f812-b12b-40b3-a1aa-c14c620cf502', NULL, '{"revision":26,"atMs":1483161899371,"mark":"5f775eb8a7fc71f8","previousMark":"4346f73210aa38a8","kind":"node","id":"0135f812-b12b-40b3-a1aa-c14c620cf502","name":"revoked","pool":"default","tokenHash":"oMgc5TWXhZbxgFPVqMpSxdp7JB73QK8pfgGd7CXR1uo","createdAtMs":1483161898664,"revoked":true,"deleted":false,"stints":[{"from":{"atMs":1483161898664,"revision":10},"pool":"default","until":null}]}');
INSERT INTO public.log VALUES (27, '61779f3b07fcd47a', '8bbc3de0-8e5a-4295-ba43-f7b519e2cd0c', 27, '{"revision":27,"atMs":1483161899385,"mark":"61779f3b07fcd47a","previousMark":"5f775eb8a7fc71f8","kind":"zone","id":"8bbc3de0-8e5a-4295-ba43-f7b519e2cd0c","orgId":"b1805cfa-cc2f-4c18-bc33-7c67a73b9970","name":"example.org","version":2,"pools":[],"sizeBytes":198,"createdAtMs":1483161898834,"serial":1798521900,"replacedTtls":[{"version":2,"atMs":1483161899383,"ttlSeconds":3600}],"deleted":true,"stints":[{"from":{"atMs":1483161898834,"revision":16},"pool":"default","until":{"revision":27,"atMs":1483161899385,"version":2}}]}');
INSERT INTO public.log VALUES (28, 'a6ae31c3dd0a6403', 'c1b9654e-e1c3-4679-84a9-6ffda337a0b5', NULL, '{"revision":28,"atMs":1483161899403,"mark":"a6ae31c3dd0a6403","previousMark":"61779f3b07fcd47a","kind":"zone","id":"c1b9654e-e1c3-4679-84a9-6ffda337a0b5","orgId":"b1805cfa-cc2f-4c18-bc33-7c67a73b9970","name":"example.com","version":4,"pools":["default"],"sizeBytes":198,"createdAtMs":1483161898759,"rollbacks":[{"to":1,"author":"local","version":3}],"serial":1798521902,"deleted":false,"stints":[{"from":{"atMs":1483161898759,"revision":14},"pool":"default","until":null}]}');
INSERT INTO public.log VALUES (24, '0bcbd062a92bf958', 'c1b9654e-e1c3-4679-84a9-6ffda337a0b5', 28, '{"revision":24,"atMs":1483161899256,"mark":"0bcbd062a92bf958","previousMark":"b7fa565e6b8eaeb3","kind":"zone","id":"c1b9654e-e1c3-4679-84a9-6ffda337a0b5","orgId":"b1805cfa-cc2f-4c18-bc33-7c67a73b9970","name":"example.com","version":3,"pools":["default"],"sizeBytes":198,"createdAtMs":1483161898759,"rollbacks":[{"version":3,"to":1,"author":"local"}],"serial":1798521902,"replacedTtls":[{"version":3,"atMs":1483161899254,"ttlSeconds":300}],"deleted":false,"stints":[{"from":{"atMs":1483161898759,"revision":14},"pool":"default","until":null}]}');
INSERT INTO public.log VALUES (20, '426e32cac32c8d65', 'bfc8316c-bd6c-48db-8ffd-af86dd48ba6f', 22, '{"revision":20,"atMs":1483161898999,"mark":"426e32cac32c8d65","previousMark":"1c6421c4c21d9f29","id":"bfc8316c-bd6c-48db-8ffd-af86dd48ba6f","why":"Wave 1 is empty: no live, undrained and healthy node with a recent enough agent is left","kind":"rollout","plan":{"waves":["1","10%","50%"],"bakeMs":30000,"checks":[{"host":"staged.example","path":"/","status":null,"compare":true}],"manual":false,"requires":["rollouts","force_https","max_body_mb","tls","waf_exclusions","waf_mode"],"prefersChecks":true},"ended":null,"orgId":"b1805cfa-cc2f-4c18-bc33-7c67a73b9970","state":"paused","waves":[],"zoneId":"60a84faa-0073-47a1-a1ac-724b7aeeef23","deleted":false,"excused":[],"started":{"atMs":1483161898936,"revision":19},"version":null,"controls":[],"isResumed":false,"addedBytes":0,"baseVersion":2}');
INSERT INTO public.log VALUES (23, 'b7fa565e6b8eaeb3', 'c1b9654e-e1c3-4679-84a9-6ffda337a0b5', 24, '{"revision":23,"atMs":1483161899238,"mark":"b7fa565e6b8eaeb3","previousMark":"c286ed3b6c2c37a8","kind":"zone","id":"c1b9654e-e1c3-4679-84a9-6ffda337a0b5","orgId":"b1805cfa-cc2f-4c18-bc33-7c67a73b9970","name":"example.com","version":2,"pools":["default"],"sizeBytes":210,"createdAtMs":1483161898759,"serial":1798521900,"replacedTtls":[{"version":2,"atMs":1483161899234,"ttlSeconds":300}],"deleted":false,"stints":[{"from":{"atMs":1483161898759,"revision":14},"pool":"default","until":null}]}');
INSERT INTO public.log_head VALUES (true, 28, 'a6ae31c3dd0a6403', 1483161899403, 0);
INSERT INTO public.nodes VALUES ('2a6eefdd-7675-4f77-811e-5dc907a5ed44', 'agent', 'default', 'KLCAtmphWp8yX-bT0EUMGFR1F0u8erWfWWlQoCKTMF8', '[{"from": {"atMs": 1483161898619, "revision": 8}, "pool": "default", "until": null}]', '2016-12-31 05:24:58.619+00', NULL, NULL, false, NULL, NULL);
INSERT INTO public.nodes VALUES ('b105bafa-209e-4729-8415-f57f6132b15c', 'rejecting', 'default', '4NUmEDPd6LZwQ7vQ-VKBCgelW0xOKo0LA3LqHk8zMO8', '[{"from": {"atMs": 1483161898678, "revision": 11}, "pool": "default", "until": null}]', '2016-12-31 05:24:58.678+00', NULL, NULL, false, NULL, NULL);
INSERT INTO public.nodes VALUES ('18682b49-6057-4b5c-8496-1518e5bae80f', 'distant', 'us', 'NU2Z3iJUKjYdw6oNEvM0FdRtJOuP2DFfCtCVn2_H0Zc', '[{"from": {"atMs": 1483161898692, "revision": 12}, "pool": "us", "until": null}]', '2016-12-31 05:24:58.692+00', NULL, NULL, false, NULL, NULL);
INSERT INTO public.nodes VALUES ('6e73730e-15e1-43a7-96be-88f17d3ab783', 'moved', 'us', 'wD72RJ-Qwqoit9fN9mD-7nhYqvUakL7opuuGTCTEV6I', '[{"from": {"atMs": 1483161898652, "revision": 9}, "pool": "default", "until": {"atMs": 1483161899347, "version": null, "revision": 25}}, {"from": {"atMs": 1483161899347, "revision": 25}, "pool": "us", "until": null}]', '2016-12-31 05:24:58.652+00', NULL, NULL, false, NULL, '{}');
INSERT INTO public.nodes VALUES ('0135f812-b12b-40b3-a1aa-c14c620cf502', 'revoked', 'default', 'oMgc5TWXhZbxgFPVqMpSxdp7JB73QK8pfgGd7CXR1uo', '[{"from": {"atMs": 1483161898664, "revision": 10}, "pool": "default", "until": null}]', '2016-12-31 05:24:58.664+00', '2016-12-31 05:24:59.371+00', NULL, false, NULL, NULL);
INSERT INTO public.orgs VALUES ('b1805cfa-cc2f-4c18-bc33-7c67a73b9970', 'default', 3, '2016-12-31 05:24:58.437+00', NULL, NULL);
INSERT INTO public.record_sets VALUES ('c1b9654e-e1c3-4679-84a9-6ffda337a0b5', '@', 'MX', 1, NULL, 3600, '["10 mail.example.com."]');
INSERT INTO public.record_sets VALUES ('c1b9654e-e1c3-4679-84a9-6ffda337a0b5', '@', 'TXT', 1, NULL, 300, '["a \"quoted\"; café"]');
INSERT INTO public.record_sets VALUES ('8bbc3de0-8e5a-4295-ba43-f7b519e2cd0c', '@', 'MX', 1, NULL, 3600, '["10 mail.example.com."]');
INSERT INTO public.record_sets VALUES ('8bbc3de0-8e5a-4295-ba43-f7b519e2cd0c', '@', 'TXT', 1, NULL, 300, '["a \"quoted\"; café"]');
INSERT INTO public.record_sets VALUES ('8bbc3de0-8e5a-4295-ba43-f7b519e2cd0c', 'www', 'A', 1, NULL, 300, '["192.0.2.1"]');
INSERT INTO public.record_sets VALUES ('c1b9654e-e1c3-4679-84a9-6ffda337a0b5', 'www', 'A', 1, 2, 300, '["192.0.2.1"]');
INSERT INTO public.record_sets VALUES ('c1b9654e-e1c3-4679-84a9-6ffda337a0b5', 'www', 'A', 2, 3, 300, '["192.0.2.1","192.0.2.2"]');
INSERT INTO public.record_sets VALUES ('c1b9654e-e1c3-4679-84a9-6ffda337a0b5', 'www', 'A', 3, NULL, 300, '["192.0.2.1"]');
INSERT INTO public.rollouts VALUES ('bfc8316c-bd6c-48db-8ffd-af86dd48ba6f', 'b1805cfa-cc2f-4c18-bc33-7c67a73b9970', '60a84faa-0073-47a1-a1ac-724b7aeeef23', 19, false, '2016-12-31 05:24:59.015+00', '{"id": "bfc8316c-bd6c-48db-8ffd-af86dd48ba6f", "why": "Promoted by local", "atMs": 1483161899015, "kind": "rollout", "mark": "c286ed3b6c2c37a8", "plan": {"waves": ["1", "10%", "50%"], "bakeMs": 30000, "checks": [{"host": "staged.example", "path": "/", "status": null, "compare": true}], "manual": false, "requires": ["rollouts", "force_https", "max_body_mb", "tls", "waf_exclusions", "waf_mode"], "prefersChecks": true}, "ended": {"atMs": 1483161899015, "revision": 22}, "orgId": "b1805cfa-cc2f-4c18-bc33-7c67a73b9970", "state": "completed", "waves": [], "zoneId": "60a84faa-0073-47a1-a1ac-724b7aeeef23", "deleted": true, "excused": [], "started": {"atMs": 1483161898936, "revision": 19}, "version": 3, "controls": [], "revision": 22, "isResumed": false, "addedBytes": 0, "baseVersion": 2, "previousMark": "c2931f904299066f"}', 'local', NULL, '{"force_https": true}', '[]', '{}', 0, '{"settings":[{"name":"force_https","before":"false","after":"true"}],"pools":null,"records":[],"record_sets":{"added":0,"changed":0,"removed":0}}', '{}', '[]', 'v3-c2931f904299066f', '{"waves": [], "other_nodes": 0, "bake_left_seconds": null}');
INSERT INTO public.schema_migrations VALUES (0, NULL, NULL, NULL);
INSERT INTO public.schema_migrations VALUES (1, 'initial', 'ee228a12618b4da1da0be678120a20a1', '2016-12-31 05:24:58.077+00');
INSERT INTO public.schema_migrations VALUES (2, 'rollbacks', '3a615585a7fa8bbf9fa63a0f7ff39410', '2016-12-31 05:24:58.082+00');
INSERT INTO public.schema_migrations VALUES (3, 'rollouts', '91a68c9bcf6d6bcbeb5ae0cee36e3766', '2016-12-31 05:24:58.085+00');
INSERT INTO public.schema_migrations VALUES (4, 'certificates', '53413ca72f1a5e16f7f06564461d64d5', '2016-12-31 05:24:58.09+00');
INSERT INTO public.schema_migrations VALUES (5, 'serials-and-addresses', 'acdd5a42005a62d6c18f188fb42f9a34', '2016-12-31 05:24:58.091+00');
INSERT INTO public.schema_migrations VALUES (6, 'teams', '9ed9a86fdc5d35938f4dbb1ebe096015', '2016-12-31 05:24:58.097+00');
INSERT INTO public.tokens VALUES ('760edd52-8e70-49e8-9fa0-2589928cee2b', 'dvHEfxo8xr7sNaHbBRSvjA6JWZe_3fPh4M4POF597mg', 'operator', 'operator', NULL, NULL, NULL, '2016-12-31 05:24:58.411746+00', NULL, NULL, 'tidemark admin token', NULL);
INSERT INTO public.tokens VALUES ('f264dab4-9fa3-4894-9372-2f7710f72a76', 'Kc484rN__svoKCN9tM34ogp41SX71USx9xw5lrMEzQA', 'local', 'write', 'b1805cfa-cc2f-4c18-bc33-7c67a73b9970', NULL, NULL, '2016-12-31 05:24:58.47589+00', NULL, NULL, 'operator', NULL);
INSERT INTO public.tokens VALUES ('a32f565a-51f6-4582-bf9b-a95599219393', 'gKn4gj3iL0F1FbgkU3ElLYRX8WFUpBT5ovI1XsPEPlw', 'read', 'read', 'b1805cfa-cc2f-4c18-bc33-7c67a73b9970', NULL, NULL, '2016-12-31 05:24:58.520918+00', NULL, NULL, 'operator', NULL);
INSERT INTO public.tokens VALUES ('95420411-10e0-4af8-9607-5b6a2cb13712', 'i0TTyVSGR7Wi5H9FaSSYEUCYEAIEDL7SQ9mJ_F5dPKk', 'join default', 'join', NULL, 'default', '2017-01-01 05:24:58.702395+00', '2016-12-31 05:24:58.702395+00', NULL, NULL, 'operator', NULL);
INSERT INTO public.zone_versions VALUES ('c1b9654e-e1c3-4679-84a9-6ffda337a0b5', 1, 'e39ec7a3423fa508', '{default}', '{"origin": null, "waf_level": "medium"}', '[{"name":"waf_level","before":null,"after":"medium"}]', '{}', 3, 'local', 'Move in', '2016-12-31 05:24:58.759+00', NULL, NULL, false, NULL, NULL);
INSERT INTO public.zone_versions VALUES ('34d83399-8d92-4c2b-b453-36bdcff97f2c', 1, 'ba875db9132ceb23', '{default,us}', '{"origin": "https://example.com", "waf_level": "medium"}', '[{"name":"origin","before":null,"after":"https://example.com"},{"name":"waf_level","before":null,"after":"medium"}]', '{}', 0, 'local', NULL, '2016-12-31 05:24:58.814+00', NULL, NULL, false, NULL, NULL);
INSERT INTO public.zone_versions VALUES ('8bbc3de0-8e5a-4295-ba43-f7b519e2cd0c', 1, '1ee50bfd94f5c80f', '{default}', '{"origin": null, "waf_level": "medium"}', '[{"name":"waf_level","before":null,"after":"medium"}]', '{}', 3, 'local', NULL, '2016-12-31 05:24:58.834+00', NULL, NULL, false, NULL, NULL);
INSERT INTO public.zone_versions VALUES ('60a84faa-0073-47a1-a1ac-724b7aeeef23', 1, '02fecfef3b8a275e', '{}', '{"origin": null, "waf_mode": "detect", "waf_level": "medium", "max_body_mb": 50, "waf_exclusions": [{"path": "/search", "rule": 942100, "field": "ARGS:q"}]}', '[{"name":"max_body_mb","before":null,"after":"50"},{"name":"waf_exclusions","before":null,"after":"rule 942100 in ARGS:q at /search"},{"name":"waf_level","before":null,"after":"medium"},{"name":"waf_mode","before":null,"after":"detect"}]', '{}', 0, 'local', NULL, '2016-12-31 05:24:58.849+00', NULL, NULL, false, NULL, NULL);
INSERT INTO public.zone_versions VALUES ('60a84faa-0073-47a1-a1ac-724b7aeeef23', 2, 'cd59be1a7956782d', '{}', '{"tls": "custom", "origin": null, "waf_mode": "detect", "waf_level": "medium", "max_body_mb": 50, "waf_exclusions": [{"path": "/search", "rule": 942100, "field": "ARGS:q"}]}', '[{"name":"tls","before":"off","after":"custom"},{"name":"certificate","before":null,"after":"4dbdb919b4da54ba"}]', '{}', 0, 'local', NULL, '2016-12-31 05:24:58.9+00', NULL, NULL, false, '4dbdb919b4da54bada40626e74ce6af7e1b26bc1db8fb3b7a43a457a963a2ae2', NULL);
INSERT INTO public.zone_versions VALUES ('60a84faa-0073-47a1-a1ac-724b7aeeef23', 3, 'c2931f904299066f', '{}', '{"tls": "custom", "origin": null, "waf_mode": "detect", "waf_level": "medium", "force_https": true, "max_body_mb": 50, "waf_exclusions": [{"path": "/search", "rule": 942100, "field": "ARGS:q"}]}', '[{"name":"force_https","before":"false","after":"true"}]', '{}', 0, 'local', NULL, '2016-12-31 05:24:59.012+00', NULL, 'bfc8316c-bd6c-48db-8ffd-af86dd48ba6f', false, '4dbdb919b4da54bada40626e74ce6af7e1b26bc1db8fb3b7a43a457a963a2ae2', NULL);
INSERT INTO public.zone_versions VALUES ('c1b9654e-e1c3-4679-84a9-6ffda337a0b5', 2, 'b7fa565e6b8eaeb3', '{default}', '{"origin": null, "waf_level": "medium"}', '[]', '{default}', 4, 'local', 'A second server', '2016-12-31 05:24:59.238+00', NULL, NULL, false, NULL, NULL);
INSERT INTO public.zone_versions VALUES ('c1b9654e-e1c3-4679-84a9-6ffda337a0b5', 3, '0bcbd062a92bf958', '{default}', '{"origin": null, "waf_level": "medium"}', '[]', '{default}', 3, 'local', 'Roll back to version 1', '2016-12-31 05:24:59.256+00', '[{"to": 1, "author": "local", "version": 3}]', NULL, false, NULL, NULL);
INSERT INTO public.zone_versions VALUES ('8bbc3de0-8e5a-4295-ba43-f7b519e2cd0c', 2, '61779f3b07fcd47a', '{}', '{"origin": null, "waf_level": "medium"}', '[]', '{default}', 3, 'local', NULL, '2016-12-31 05:24:59.385+00', NULL, NULL, false, NULL, NULL);
INSERT INTO public.zone_versions VALUES ('c1b9654e-e1c3-4679-84a9-6ffda337a0b5', 4, 'a6ae31c3dd0a6403', '{default}', '{"origin": null, "waf_level": "high"}', '[{"name":"waf_level","before":"medium","after":"high"}]', '{default}', 3, 'local', NULL, '2016-12-31 05:24:59.403+00', '[{"to": 1, "author": "local", "version": 3}]', NULL, false, NULL, NULL);
INSERT INTO public.zones VALUES ('34d83399-8d92-4c2b-b453-36bdcff97f2c', 'b1805cfa-cc2f-4c18-bc33-7c67a73b9970', 'example.net', 1, '{default,us}', '{"origin": "https://example.com", "waf_level": "medium"}', '[{"from": {"atMs": 1483161898814, "revision": 15}, "pool": "default", "until": null}, {"from": {"atMs": 1483161898814, "revision": 15}, "pool": "us", "until": null}]', 0, 0, '2016-12-31 05:24:58.814+00', '2016-12-31 05:24:58.814+00', false, NULL, NULL, NULL, NULL, 1798521898);
INSERT INTO public.zones VALUES ('60a84faa-0073-47a1-a1ac-724b7aeeef23', 'b1805cfa-cc2f-4c18-bc33-7c67a73b9970', 'staged.example', 3, '{}', '{"tls": "custom", "origin": null, "waf_mode": "detect", "waf_level": "medium", "force_https": true, "max_body_mb": 50, "waf_exclusions": [{"path": "/search", "rule": 942100, "field": "ARGS:q"}]}', '[]', 0, 0, '2016-12-31 05:24:58.849+00', '2016-12-31 05:24:59.012+00', false, NULL, true, '4dbdb919b4da54bada40626e74ce6af7e1b26bc1db8fb3b7a43a457a963a2ae2', NULL, 1798521898);
INSERT INTO public.zones VALUES ('8bbc3de0-8e5a-4295-ba43-f7b519e2cd0c', 'b1805cfa-cc2f-4c18-bc33-7c67a73b9970', 'example.org', 2, '{}', '{"origin": null, "waf_level": "medium"}', '[{"from": {"atMs": 1483161898834, "revision": 16}, "pool": "default", "until": {"atMs": 1483161899385, "version": 2, "revision": 27}}]', 3, 198, '2016-12-31 05:24:58.834+00', '2016-12-31 05:24:59.385+00', true, NULL, NULL, NULL, NULL, 1798521900);
INSERT INTO public.zones VALUES ('c1b9654e-e1c3-4679-84a9-6ffda337a0b5', 'b1805cfa-cc2f-4c18-bc33-7c67a73b9970', 'example.com', 4, '{default}', '{"origin": null, "waf_level": "high"}', '[{"from": {"atMs": 1483161898759, "revision": 14}, "pool": "default", "until": null}]', 3, 198, '2016-12-31 05:24:58.759+00', '2016-12-31 05:24:59.403+00', false, '[{"to": 1, "author": "local", "version": 3}]', NULL, NULL, NULL, 1798521902);
SELECT pg_catalog.setval('public.deliveries_sequence_seq', 1, false);
ALTER TABLE ONLY public.acme_accounts
    ADD CONSTRAINT acme_accounts_pkey PRIMARY KEY (directory);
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
ALTER TABLE ONLY public.idempotency_keys
    ADD CONSTRAINT idempotency_keys_pkey PRIMARY KEY (org_id, key);
ALTER TABLE ONLY public.issuances
    ADD CONSTRAINT issuances_pkey PRIMARY KEY (zone_id);
ALTER TABLE ONLY public.log_head
    ADD CONSTRAINT log_head_pkey PRIMARY KEY (only_row);
ALTER TABLE ONLY public.log
    ADD CONSTRAINT log_pkey PRIMARY KEY (revision);
ALTER TABLE ONLY public.nodes
    ADD CONSTRAINT nodes_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.nodes
    ADD CONSTRAINT nodes_token_hash_key UNIQUE (token_hash);
ALTER TABLE ONLY public.orgs
    ADD CONSTRAINT orgs_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.rollouts
    ADD CONSTRAINT rollouts_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.schema_migrations
    ADD CONSTRAINT schema_migrations_pkey PRIMARY KEY (version);
ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT tokens_hash_key UNIQUE (hash);
ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT tokens_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.webhooks
    ADD CONSTRAINT webhooks_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.zone_versions
    ADD CONSTRAINT zone_versions_pkey PRIMARY KEY (zone_id, version);
ALTER TABLE ONLY public.zones
    ADD CONSTRAINT zones_pkey PRIMARY KEY (id);
CREATE INDEX audit_by_org ON public.audit USING btree (org_id, at);
CREATE INDEX audit_by_subject ON public.audit USING btree (lower(subject), at);
CREATE INDEX audit_by_time ON public.audit USING btree (at);
CREATE INDEX awaited_versions_due ON public.awaited_versions USING btree (check_at);
CREATE INDEX deliveries_by_age ON public.deliveries USING btree (created_at);
CREATE INDEX deliveries_by_webhook ON public.deliveries USING btree (webhook_id, sequence);
CREATE INDEX deliveries_due ON public.deliveries USING btree (webhook_id, next_attempt_at) WHERE (state = 'pending'::text);
CREATE INDEX deliveries_in_order ON public.deliveries USING btree (webhook_id, subject_id, sequence) WHERE (state = 'pending'::text);
CREATE INDEX idempotency_keys_by_age ON public.idempotency_keys USING btree (created_at);
CREATE INDEX issuances_due ON public.issuances USING btree (check_at);
CREATE INDEX issuances_leased ON public.issuances USING btree (lease_until) WHERE (lease_id IS NOT NULL);
CREATE INDEX log_by_subject ON public.log USING btree (subject_id, revision);
CREATE INDEX log_prunable ON public.log USING btree (superseded_at) WHERE (superseded_at > revision);
CREATE INDEX nodes_by_pool ON public.nodes USING btree (pool) WHERE (deleted_at IS NULL);
CREATE UNIQUE INDEX nodes_live_name ON public.nodes USING btree (name) WHERE (deleted_at IS NULL);
CREATE UNIQUE INDEX orgs_live_name ON public.orgs USING btree (name) WHERE (deleted_at IS NULL);
CREATE UNIQUE INDEX record_sets_by_since ON public.record_sets USING btree (zone_id, since_version, name, type);
CREATE INDEX record_sets_by_until ON public.record_sets USING btree (zone_id, until_version) WHERE (until_version IS NOT NULL);
CREATE UNIQUE INDEX record_sets_current ON public.record_sets USING btree (zone_id, name, type) WHERE (until_version IS NULL);
CREATE INDEX record_sets_replaced ON public.record_sets USING btree (zone_id, name) WHERE (until_version IS NOT NULL);
CREATE UNIQUE INDEX rollouts_active ON public.rollouts USING btree (zone_id) WHERE is_active;
CREATE INDEX rollouts_by_zone ON public.rollouts USING btree (zone_id, started_revision);
CREATE INDEX rollouts_finished ON public.rollouts USING btree (finished_at);
CREATE INDEX tokens_by_org ON public.tokens USING btree (org_id, id);
CREATE INDEX webhooks_by_org ON public.webhooks USING btree (org_id);
CREATE INDEX zones_by_org ON public.zones USING btree (org_id, name) WHERE (NOT deleted);
CREATE INDEX zones_by_reversed_name ON public.zones USING btree (reverse(name)) WHERE (NOT deleted);
CREATE INDEX zones_deleted ON public.zones USING btree (updated_at) WHERE deleted;
CREATE INDEX zones_deleted_by_name ON public.zones USING btree (name, serial) WHERE deleted;
CREATE UNIQUE INDEX zones_live_name ON public.zones USING btree (name) WHERE (NOT deleted);
CREATE INDEX zones_with_challenges ON public.zones USING btree (id) WHERE (challenges IS NOT NULL);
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
