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
    serial bigint,
    zone_wide_ttl jsonb
);
ALTER TABLE ONLY public.deliveries ALTER COLUMN sequence SET DEFAULT nextval('public.deliveries_sequence_seq'::regclass);
INSERT INTO public.audit VALUES ('33747e37-e7f7-41cb-b17a-fdbb0f7a236b', '2016-12-31 06:45:27.428223+00', 'tidemark admin token', 'system', NULL, NULL, 'token.created', 'operator', 'operator token e3c2d20d-6781-4b77-93a6-4ff896bd99b9', NULL);
INSERT INTO public.audit VALUES ('755a2aa1-e547-4c79-86d3-30a8b819dd48', '2016-12-31 06:45:27.599166+00', 'operator', 'operator', 'e3c2d20d-6781-4b77-93a6-4ff896bd99b9', '72818b96-6fb9-48d1-8b8a-79e6db09bf6d', 'org.created', 'default', '', 'f6e99c04-1');
INSERT INTO public.audit VALUES ('375de826-a764-47c2-a3df-4c69bf036931', '2016-12-31 06:45:27.694251+00', 'operator', 'operator', 'e3c2d20d-6781-4b77-93a6-4ff896bd99b9', '72818b96-6fb9-48d1-8b8a-79e6db09bf6d', 'token.created', 'local', 'write token 3a5412c6-658c-4f29-b8dc-0186b0dd38bb', 'f6e99c04-2');
INSERT INTO public.audit VALUES ('1b027076-9843-49c6-999f-4e7384a423f6', '2016-12-31 06:45:28.025096+00', 'operator', 'operator', 'e3c2d20d-6781-4b77-93a6-4ff896bd99b9', '72818b96-6fb9-48d1-8b8a-79e6db09bf6d', 'token.created', 'read', 'read token 5700ce2c-9e6b-4220-929f-152ea2c09fd6', 'f6e99c04-3');
INSERT INTO public.audit VALUES ('109af411-2296-4186-8459-6edab769146f', '2016-12-31 06:45:28.213877+00', 'operator', 'operator', 'e3c2d20d-6781-4b77-93a6-4ff896bd99b9', '72818b96-6fb9-48d1-8b8a-79e6db09bf6d', 'token.created', 'deleted', 'read token 7504be74-484f-4dd1-96dc-de4467cc182c', 'f6e99c04-4');
INSERT INTO public.audit VALUES ('0ac26e01-52b7-4021-b51c-bdbaffd1ec47', '2016-12-31 06:45:28.320811+00', 'operator', 'operator', 'e3c2d20d-6781-4b77-93a6-4ff896bd99b9', '72818b96-6fb9-48d1-8b8a-79e6db09bf6d', 'token.deleted', 'deleted', 'read token 7504be74-484f-4dd1-96dc-de4467cc182c', 'f6e99c04-5');
INSERT INTO public.audit VALUES ('a38b7241-1b5d-4d37-bc20-750fc54ea9cc', '2016-12-31 06:45:28.463271+00', 'operator', 'operator', 'e3c2d20d-6781-4b77-93a6-4ff896bd99b9', NULL, 'node.created', 'agent', 'pool default', 'f6e99c04-6');
INSERT INTO public.audit VALUES ('07d6a843-3258-42a6-b988-37b2fb20a5a8', '2016-12-31 06:45:28.657451+00', 'operator', 'operator', 'e3c2d20d-6781-4b77-93a6-4ff896bd99b9', NULL, 'node.created', 'moved', 'pool default', 'f6e99c04-7');
INSERT INTO public.audit VALUES ('38f5126a-9189-4d32-981a-929d4467c511', '2016-12-31 06:45:28.778069+00', 'operator', 'operator', 'e3c2d20d-6781-4b77-93a6-4ff896bd99b9', NULL, 'node.created', 'revoked', 'pool default', 'f6e99c04-8');
INSERT INTO public.audit VALUES ('37a5a540-e6dc-4551-9c57-b757c0fbe87f', '2016-12-31 06:45:28.898041+00', 'operator', 'operator', 'e3c2d20d-6781-4b77-93a6-4ff896bd99b9', NULL, 'node.created', 'rejecting', 'pool default', 'f6e99c04-9');
INSERT INTO public.audit VALUES ('36ec5b06-a45e-4cf4-83b2-a04ebe954994', '2016-12-31 06:45:29.09002+00', 'operator', 'operator', 'e3c2d20d-6781-4b77-93a6-4ff896bd99b9', NULL, 'node.created', 'distant', 'pool us', 'f6e99c04-10');
INSERT INTO public.audit VALUES ('7cef7627-d77b-4021-9e14-99cf287ad027', '2016-12-31 06:45:29.16109+00', 'operator', 'operator', 'e3c2d20d-6781-4b77-93a6-4ff896bd99b9', NULL, 'token.created', 'join default', 'join token b3f947e3-f34f-4a58-9aaa-78edb629855d; pool default; expires at 2017-01-01T06:45:29.159Z', 'f6e99c04-11');
INSERT INTO public.audit VALUES ('c23b0717-d009-4223-a315-a5feeaa1065f', '2016-12-31 06:45:29.424021+00', 'local', 'write', '3a5412c6-658c-4f29-b8dc-0186b0dd38bb', '72818b96-6fb9-48d1-8b8a-79e6db09bf6d', 'zone.created', 'example.com', 'version 1; pools none → default; @/MX, @/TXT, www/A; reason: Move in', 'f6e99c04-12');
INSERT INTO public.audit VALUES ('18c67d6a-bc1b-49ea-af0e-aefc1b03c9e5', '2016-12-31 06:45:29.523333+00', 'local', 'write', '3a5412c6-658c-4f29-b8dc-0186b0dd38bb', '72818b96-6fb9-48d1-8b8a-79e6db09bf6d', 'zone.created', 'example.net', 'version 1; pools none → default,us', 'f6e99c04-13');
INSERT INTO public.audit VALUES ('681ad0a5-5580-49b9-968d-2f74b0fdec63', '2016-12-31 06:45:29.674955+00', 'local', 'write', '3a5412c6-658c-4f29-b8dc-0186b0dd38bb', '72818b96-6fb9-48d1-8b8a-79e6db09bf6d', 'zone.created', 'example.org', 'version 1; pools none → default; @/MX, @/TXT, www/A', 'f6e99c04-14');
INSERT INTO public.audit VALUES ('8e433ef0-8028-466a-bad1-5775683c99be', '2016-12-31 06:45:29.810843+00', 'local', 'write', '3a5412c6-658c-4f29-b8dc-0186b0dd38bb', '72818b96-6fb9-48d1-8b8a-79e6db09bf6d', 'zone.created', 'staged.example', 'version 1', 'f6e99c04-15');
INSERT INTO public.audit VALUES ('14b431a2-6d46-49a5-84d3-7ec66dfa720e', '2016-12-31 06:45:30.073192+00', 'local', 'write', '3a5412c6-658c-4f29-b8dc-0186b0dd38bb', '72818b96-6fb9-48d1-8b8a-79e6db09bf6d', 'certificate.uploaded', 'staged.example', 'version 2; tls off → custom; certificate none → e1569bdf8b5b4210', 'f6e99c04-16');
INSERT INTO public.audit VALUES ('e0a230f2-9d0e-47a5-aee2-2a86e5207b49', '2016-12-31 06:45:30.142234+00', 'local', 'write', '3a5412c6-658c-4f29-b8dc-0186b0dd38bb', '72818b96-6fb9-48d1-8b8a-79e6db09bf6d', 'zone.policy_set', 'staged.example', 'rollouts are required', 'f6e99c04-17');
INSERT INTO public.audit VALUES ('fcf65a8e-a63a-4d8f-807a-95898b10e9c1', '2016-12-31 06:45:30.236859+00', 'local', 'write', '3a5412c6-658c-4f29-b8dc-0186b0dd38bb', '72818b96-6fb9-48d1-8b8a-79e6db09bf6d', 'rollout.started', 'staged.example', 'rollout dd7aee59-35f7-4d96-8c0c-43315be1e91f; force_https false → true', 'f6e99c04-18');
INSERT INTO public.audit VALUES ('f74fbc96-1cca-40f4-9bd2-f43d8eb43ace', '2016-12-31 06:45:30.308022+00', 'tidemark', 'system', NULL, '72818b96-6fb9-48d1-8b8a-79e6db09bf6d', 'rollout.paused', 'staged.example', 'rollout dd7aee59-35f7-4d96-8c0c-43315be1e91f; Wave 1 is empty: no live, undrained and healthy node with a recent enough agent is left', NULL);
INSERT INTO public.audit VALUES ('8067ce00-e956-446e-b369-ed9d7d9a9219', '2016-12-31 06:45:30.320624+00', 'local', 'write', '3a5412c6-658c-4f29-b8dc-0186b0dd38bb', '72818b96-6fb9-48d1-8b8a-79e6db09bf6d', 'zone.changed', 'staged.example', 'version 3; force_https false → true; rollout dd7aee59-35f7-4d96-8c0c-43315be1e91f', 'f6e99c04-19');
INSERT INTO public.audit VALUES ('447e838a-e407-41dc-b312-f7a409b7d4e3', '2016-12-31 06:45:30.35484+00', 'local', 'write', '3a5412c6-658c-4f29-b8dc-0186b0dd38bb', '72818b96-6fb9-48d1-8b8a-79e6db09bf6d', 'rollout.completed', 'staged.example', 'rollout dd7aee59-35f7-4d96-8c0c-43315be1e91f; Promoted by local', 'f6e99c04-19');
INSERT INTO public.audit VALUES ('e9c6d4f1-a5c7-44fa-bab8-b68ba9aa1941', '2016-12-31 06:45:30.975316+00', 'local', 'write', '3a5412c6-658c-4f29-b8dc-0186b0dd38bb', '72818b96-6fb9-48d1-8b8a-79e6db09bf6d', 'zone.changed', 'example.com', 'version 2; www/A; reason: A second server', 'f6e99c04-22');
INSERT INTO public.audit VALUES ('d0a5fd7b-a487-4b26-88ee-607a09280722', '2016-12-31 06:45:31.067384+00', 'local', 'write', '3a5412c6-658c-4f29-b8dc-0186b0dd38bb', '72818b96-6fb9-48d1-8b8a-79e6db09bf6d', 'zone.rolled_back', 'example.com', 'version 3; www/A; reason: Roll back to version 1', 'f6e99c04-23');
INSERT INTO public.audit VALUES ('bc4ca14d-6ad8-492b-b8c8-6df8f7bc433a', '2016-12-31 06:45:31.325554+00', 'operator', 'operator', 'e3c2d20d-6781-4b77-93a6-4ff896bd99b9', NULL, 'node.changed', 'moved', 'pool default → us', 'f6e99c04-25');
INSERT INTO public.audit VALUES ('3a2099dc-5ddd-4dbb-87ed-b6d24cfcbcfa', '2016-12-31 06:45:31.368017+00', 'operator', 'operator', 'e3c2d20d-6781-4b77-93a6-4ff896bd99b9', NULL, 'node.revoked', 'revoked', 'pool default', 'f6e99c04-26');
INSERT INTO public.audit VALUES ('a40dd629-6b67-40d1-9799-7baa16a9e573', '2016-12-31 06:45:31.438815+00', 'local', 'write', '3a5412c6-658c-4f29-b8dc-0186b0dd38bb', '72818b96-6fb9-48d1-8b8a-79e6db09bf6d', 'zone.deleted', 'example.org', 'version 2; pools default → none', 'f6e99c04-27');
INSERT INTO public.audit VALUES ('b32712e0-77af-4a0c-b28f-c16506b16def', '2016-12-31 06:45:31.562176+00', 'local', 'write', '3a5412c6-658c-4f29-b8dc-0186b0dd38bb', '72818b96-6fb9-48d1-8b8a-79e6db09bf6d', 'zone.changed', 'example.com', 'version 4; waf_level medium → high', 'f6e99c04-28');
INSERT INTO public.certificates VALUES ('e7408619-0bcf-40a2-9bfe-7b8c2a9cac44', 'e1569bdf8b5b42106afd2a6791ce3e7291eb5b8d97c51f10bd7e22f6dbbc77ca', '-----BEGIN CERTIFICATE-----
MIIBTDCB86ADAgECAhAeSmm8O1GXkm5/5RjQU+XFMAoGCCqGSM49BAMCMBkxFzAV
BgNVBAMTDnN0YWdlZC5leGFtcGxlMB4XDTI2MTIyODA2NDUyOVoXDTI3MDMyOTA2
NDUyOVowGTEXMBUGA1UEAxMOc3RhZ2VkLmV4YW1wbGUwWTATBgcqhkjOPQIBBggq
hkjOPQMBBwNCAATdXlM4+st1LQGNilNjdfPM0oJRg5tlcPBBn/oxRyPuTcIGKqTZ
rRb33e1ZWBKUOBfDnsABDhcOb0uFU0py7ZF0ox0wGzAZBgNVHREEEjAQgg5zdGFn
ZWQuZXhhbXBsZTAKBggqhkjOPQQDAgNIADBFAiAvWzK1Xrt8wB+hLn3SaajH5TyF
Ts45kKWLZQZNOZGvnQIhALv273oc8Pg+z9F2wvrazJOUuR711kLVo5FNgkP56Uji
', 'fd75fcd3.TUEiZrbPawaSbKhs+8c7FX+PqjKe9XZb41ecab0NFsIehwsgDy6pvkwrBPAV0xxd52swkjt+Hhya+G0UKeX4U4yFZYQPzRMBMPJebnvGu6v/saN8L785EoN3P5Flz7TwyxD2sBxpY7NOL7td+wenhFuKjKv9KDrm4XVpTpzGLHqQ0tmOk/kXCGr/PKBrp1EkNXykvbMIX+g93y33uac6RNOKai30Nq4wqkscCpNi49Va2QqhFr44NMaawuvOxHAq0y9j4MFjKElr77Nj8/5V/0lWGiKpJecoQIl/VcHIxcWtmwzJtqJZZGKwPf2KfhKoS6Zc18Bm4iJR0UsSEOzMVtp7fUuNbFb61np/asM=', 'c33843064ef26e5b108548c7a8cf2ccc3a6f50bc7b2d629755c64e4137909866', '{staged.example}', 'staged.example', '2016-12-30 06:45:29+00', '2017-03-31 06:45:29+00', 'upload');
INSERT INTO public.idempotency_keys VALUES ('72818b96-6fb9-48d1-8b8a-79e6db09bf6d', '15072fc274a4f1f94cec1b6f3622275b', 'u0rgRKkxcVnZ7GZSeevBKKPXXvWIfEp0M0iNtRAXuEg', '{"zone_id":"f72ff524-852e-4e56-84f8-dd4683f8d039","zone":"example.com","version":1,"change_id":"v1-7860c7a2e0ad49f4","changed":true,"dry_run":false,"diff":{"settings":[{"name":"waf_level","before":null,"after":"medium"}],"pools":{"before":[],"after":["default"]},"records":[{"name":"@","type":"MX","before":null,"after":{"ttl":3600,"content":["10 mail.example.com."]}},{"name":"@","type":"TXT","before":null,"after":{"ttl":300,"content":["a \"quoted\"; café"]}},{"name":"www","type":"A","before":null,"after":{"ttl":300,"content":["192.0.2.1"]}}],"record_sets":{"added":3,"changed":0,"removed":0}},"notices":[]}', '2016-12-31 06:45:29.346344+00');
INSERT INTO public.idempotency_keys VALUES ('72818b96-6fb9-48d1-8b8a-79e6db09bf6d', '1f55c58e547e4f9f381409d690696ebc', 'Logh3C1Ekg_51Mlh7wiC7aGABUL8AZBMuwRlvi_v6xs', '{"zone_id":"7eb4aa28-fc54-4de8-965d-a541c829bc12","zone":"example.net","version":1,"change_id":"v1-2f0b1f445c85ac38","changed":true,"dry_run":false,"diff":{"settings":[{"name":"origin","before":null,"after":"https://example.com"},{"name":"waf_level","before":null,"after":"medium"}],"pools":{"before":[],"after":["default","us"]},"records":[],"record_sets":{"added":0,"changed":0,"removed":0}},"notices":[]}', '2016-12-31 06:45:29.517201+00');
INSERT INTO public.idempotency_keys VALUES ('72818b96-6fb9-48d1-8b8a-79e6db09bf6d', '52b28ec6cfe312c3eefb502f7fee62a0', 'HQv3QXtg5Dr-kJ5XPo1l6jfjYV7gu3DeCtCu0hgcZhg', '{"zone_id":"aa7bbd87-8c6e-4c35-8926-1da751fd81ff","zone":"example.org","version":1,"change_id":"v1-1e463917a8a09e63","changed":true,"dry_run":false,"diff":{"settings":[{"name":"waf_level","before":null,"after":"medium"}],"pools":{"before":[],"after":["default"]},"records":[{"name":"@","type":"MX","before":null,"after":{"ttl":3600,"content":["10 mail.example.com."]}},{"name":"@","type":"TXT","before":null,"after":{"ttl":300,"content":["a \"quoted\"; café"]}},{"name":"www","type":"A","before":null,"after":{"ttl":300,"content":["192.0.2.1"]}}],"record_sets":{"added":3,"changed":0,"removed":0}},"notices":[]}', '2016-12-31 06:45:29.636195+00');
INSERT INTO public.idempotency_keys VALUES ('72818b96-6fb9-48d1-8b8a-79e6db09bf6d', 'ddabeb4aec11ea6720b07022d5b8d884', 'VuRsSOl90cBQSWrhBlWZLWSS_1d6NcYyjzgEDsiSHZY', '{"zone_id":"e7408619-0bcf-40a2-9bfe-7b8c2a9cac44","zone":"staged.example","version":1,"change_id":"v1-55c7a39b808389c8","changed":true,"dry_run":false,"diff":{"settings":[{"name":"max_body_mb","before":null,"after":"50"},{"name":"waf_exclusions","before":null,"after":"rule 942100 in ARGS:q at /search"},{"name":"waf_level","before":null,"after":"medium"},{"name":"waf_mode","before":null,"after":"detect"}],"pools":null,"records":[],"record_sets":{"added":0,"changed":0,"removed":0}},"notices":[]}', '2016-12-31 06:45:29.800508+00');
INSERT INTO public.idempotency_keys VALUES ('72818b96-6fb9-48d1-8b8a-79e6db09bf6d', '79000a7c51d86412125979fb4f07e485', 'jPFZJwHPqU0xkl3vCEb4icX_oUXtqSgETx2o9KB-BiU', '{"zone_id":"e7408619-0bcf-40a2-9bfe-7b8c2a9cac44","zone":"staged.example","version":2,"change_id":"v2-1493e7eeb3616ad9","changed":true,"dry_run":false,"diff":{"settings":[{"name":"tls","before":"off","after":"custom"},{"name":"certificate","before":null,"after":"e1569bdf8b5b4210"}],"pools":null,"records":[],"record_sets":{"added":0,"changed":0,"removed":0}},"notices":["The certificate comes with no chain, so clients may not trust it.","The zone has no origin, so no edge serves it yet."]}', '2016-12-31 06:45:29.927177+00');
INSERT INTO public.idempotency_keys VALUES ('72818b96-6fb9-48d1-8b8a-79e6db09bf6d', 'cf3b252bb184cf13e8f9954cc378dd20', 'r3WwS3pfCR_OcAvO1YqgOGuNYbLlAICIzzT_WgY5SxE', '{"id":"dd7aee59-35f7-4d96-8c0c-43315be1e91f","zone_id":"e7408619-0bcf-40a2-9bfe-7b8c2a9cac44","zone":"staged.example","state":"running","why":null,"author":"local","reason":null,"created_at":"2016-12-31T06:45:30.237Z","ended_at":null,"base_version":2,"diff":{"settings":[{"name":"force_https","before":"false","after":"true"}],"pools":null,"records":[],"record_sets":{"added":0,"changed":0,"removed":0}},"bake_seconds":30,"manual":false,"checks":[{"host":"staged.example","path":"/","status":null,"compare":true}],"wave":0,"waves":[{"size":"1","nodes":[],"node_count":0,"confirmed":0,"confirmed_in_ms":null,"gates":null},{"size":"10%","nodes":[],"node_count":0,"confirmed":0,"confirmed_in_ms":null,"gates":null},{"size":"50%","nodes":[],"node_count":0,"confirmed":0,"confirmed_in_ms":null,"gates":null}],"bake_left_seconds":null,"other_nodes":null,"version":null,"change_id":null,"withdrawn":false,"withdrawn_in_ms":null,"withdrawing_from":[],"dry_run":false,"notices":[]}', '2016-12-31 06:45:30.233093+00');
INSERT INTO public.idempotency_keys VALUES ('72818b96-6fb9-48d1-8b8a-79e6db09bf6d', 'c29ed1cd72cce33a4f9f947a252624bc', '4nKOajQBMFh17qjB6euYqOqryBtBQJ9QZsEKAyfoHcg', '{"zone_id":"f72ff524-852e-4e56-84f8-dd4683f8d039","zone":"example.com","version":2,"change_id":"v2-8533dca3a151ab9b","changed":true,"dry_run":false,"diff":{"settings":[],"pools":null,"records":[{"name":"www","type":"A","before":{"ttl":300,"content":["192.0.2.1"]},"after":{"ttl":300,"content":["192.0.2.1","192.0.2.2"]}}],"record_sets":{"added":0,"changed":1,"removed":0}},"notices":[]}', '2016-12-31 06:45:30.969537+00');
INSERT INTO public.idempotency_keys VALUES ('72818b96-6fb9-48d1-8b8a-79e6db09bf6d', 'add8ce50fb19a7c6370f107819fecb17', 'xXpQpvjbuxAVrE7eX0NsrZmQTPusrnfK-P1MupBdDRE', '{"zone_id":"f72ff524-852e-4e56-84f8-dd4683f8d039","zone":"example.com","version":3,"change_id":"v3-e24c56fb62de7b8f","changed":true,"dry_run":false,"diff":{"settings":[],"pools":null,"records":[{"name":"www","type":"A","before":{"ttl":300,"content":["192.0.2.1","192.0.2.2"]},"after":{"ttl":300,"content":["192.0.2.1"]}}],"record_sets":{"added":0,"changed":1,"removed":0}},"notices":[]}', '2016-12-31 06:45:31.000562+00');
INSERT INTO public.idempotency_keys VALUES ('72818b96-6fb9-48d1-8b8a-79e6db09bf6d', '427c4dc96bd07f6d716b573e76f5ca6f', 'yMM_NNdD1iIAaby8H3FRDSN_xJ4zLV6vDTT5D0Q8FSg', '{"zone_id":"aa7bbd87-8c6e-4c35-8926-1da751fd81ff","zone":"example.org","version":2,"change_id":"v2-ed95805228619d78","changed":true,"dry_run":false,"diff":{"settings":[],"pools":{"before":["default"],"after":[]},"records":[],"record_sets":{"added":0,"changed":0,"removed":0}},"notices":[]}', '2016-12-31 06:45:31.417369+00');
INSERT INTO public.idempotency_keys VALUES ('72818b96-6fb9-48d1-8b8a-79e6db09bf6d', '6e1483d68b20cbd99e518195ce591c51', 'fCVV2vrD6enqV3NfmL8zZyjIgle3r83rGdQsyXP0cig', '{"zone_id":"f72ff524-852e-4e56-84f8-dd4683f8d039","zone":"example.com","version":4,"change_id":"v4-2b773b507d40f2c0","changed":true,"dry_run":false,"diff":{"settings":[{"name":"waf_level","before":"medium","after":"high"}],"pools":null,"records":[],"record_sets":{"added":0,"changed":0,"removed":0}},"notices":[]}', '2016-12-31 06:45:31.538152+00');
INSERT INTO public.log VALUES (1, 'cebda3b2119f0c2d', '00000000-0000-0000-0000-000000000000', NULL, '{"revision":1,"atMs":1483166726522,"mark":"cebda3b2119f0c2d","previousMark":"","kind":"database","id":"00000000-0000-0000-0000-000000000000","instance":"1798526721.329735 13572 16391","deleted":false}');
INSERT INTO public.log VALUES (2, '122f155b0300a31b', 'e3c2d20d-6781-4b77-93a6-4ff896bd99b9', NULL, '{"revision":2,"atMs":1483166727429,"mark":"122f155b0300a31b","previousMark":"cebda3b2119f0c2d","kind":"token","id":"e3c2d20d-6781-4b77-93a6-4ff896bd99b9","hash":"dvHEfxo8xr7sNaHbBRSvjA6JWZe_3fPh4M4POF597mg","role":"operator","orgId":null,"deleted":false}');
INSERT INTO public.log VALUES (3, 'ea5588602eadd64f', '72818b96-6fb9-48d1-8b8a-79e6db09bf6d', NULL, '{"revision":3,"atMs":1483166727602,"mark":"ea5588602eadd64f","previousMark":"122f155b0300a31b","kind":"org","id":"72818b96-6fb9-48d1-8b8a-79e6db09bf6d","name":"default","deleted":false}');
INSERT INTO public.log VALUES (4, 'c64a599f2ecb3d4d', '3a5412c6-658c-4f29-b8dc-0186b0dd38bb', NULL, '{"revision":4,"atMs":1483166727697,"mark":"c64a599f2ecb3d4d","previousMark":"ea5588602eadd64f","kind":"token","id":"3a5412c6-658c-4f29-b8dc-0186b0dd38bb","hash":"Kc484rN__svoKCN9tM34ogp41SX71USx9xw5lrMEzQA","role":"write","orgId":"72818b96-6fb9-48d1-8b8a-79e6db09bf6d","deleted":false}');
INSERT INTO public.log VALUES (5, '1512655f8198d9bf', '5700ce2c-9e6b-4220-929f-152ea2c09fd6', NULL, '{"revision":5,"atMs":1483166728025,"mark":"1512655f8198d9bf","previousMark":"c64a599f2ecb3d4d","kind":"token","id":"5700ce2c-9e6b-4220-929f-152ea2c09fd6","hash":"gKn4gj3iL0F1FbgkU3ElLYRX8WFUpBT5ovI1XsPEPlw","role":"read","orgId":"72818b96-6fb9-48d1-8b8a-79e6db09bf6d","deleted":false}');
INSERT INTO public.log VALUES (7, 'd9f9a23016c0f2f1', '7504be74-484f-4dd1-96dc-de4467cc182c', 7, '{"revision":7,"atMs":1483166728321,"mark":"d9f9a23016c0f2f1","previousMark":"d8d25dd8789dc657","kind":"token","id":"7504be74-484f-4dd1-96dc-de4467cc182c","hash":"x-hfbnQJEAuSyMqv3StPFiJ3Qn5f0SbVeFLrPomewzk","role":"read","orgId":"72818b96-6fb9-48d1-8b8a-79e6db09bf6d","deleted":true}');
INSERT INTO public.log VALUES (6, 'd8d25dd8789dc657', '7504be74-484f-4dd1-96dc-de4467cc182c', 7, '{"revision":6,"atMs":1483166728214,"mark":"d8d25dd8789dc657","previousMark":"1512655f8198d9bf","kind":"token","id":"7504be74-484f-4dd1-96dc-de4467cc182c","hash":"x-hfbnQJEAuSyMqv3StPFiJ3Qn5f0SbVeFLrPomewzk","role":"read","orgId":"72818b96-6fb9-48d1-8b8a-79e6db09bf6d","deleted":false}');
INSERT INTO public.log VALUES (8, '5b1b4397c84a063d', '33865fb3-949b-44b9-80f9-56c3d569152e', NULL, '{"revision":8,"atMs":1483166728464,"mark":"5b1b4397c84a063d","previousMark":"d9f9a23016c0f2f1","kind":"node","id":"33865fb3-949b-44b9-80f9-56c3d569152e","name":"agent","pool":"default","tokenHash":"KLCAtmphWp8yX-bT0EUMGFR1F0u8erWfWWlQoCKTMF8","createdAtMs":1483166728464,"revoked":false,"deleted":false,"stints":[{"pool":"default","from":{"revision":8,"atMs":1483166728464},"until":null}]}');
INSERT INTO public.log VALUES (11, '2651983c3f54e729', 'a23ac776-22b1-4c91-960a-8b128d2d506f', NULL, '{"revision":11,"atMs":1483166728898,"mark":"2651983c3f54e729","previousMark":"e2607b5618a9e41e","kind":"node","id":"a23ac776-22b1-4c91-960a-8b128d2d506f","name":"rejecting","pool":"default","tokenHash":"4NUmEDPd6LZwQ7vQ-VKBCgelW0xOKo0LA3LqHk8zMO8","createdAtMs":1483166728898,"revoked":false,"deleted":false,"stints":[{"pool":"default","from":{"revision":11,"atMs":1483166728898},"until":null}]}');
INSERT INTO public.log VALUES (12, '7a215f4d70c7a8ba', '7df6ebdf-85ba-4d35-9c01-5fd7d6eb1286', NULL, '{"revision":12,"atMs":1483166729090,"mark":"7a215f4d70c7a8ba","previousMark":"2651983c3f54e729","kind":"node","id":"7df6ebdf-85ba-4d35-9c01-5fd7d6eb1286","name":"distant","pool":"us","tokenHash":"NU2Z3iJUKjYdw6oNEvM0FdRtJOuP2DFfCtCVn2_H0Zc","createdAtMs":1483166729090,"revoked":false,"deleted":false,"stints":[{"pool":"us","from":{"revision":12,"atMs":1483166729090},"until":null}]}');
INSERT INTO public.log VALUES (13, 'debcbe4164fc4c6b', 'b3f947e3-f34f-4a58-9aaa-78edb629855d', NULL, '{"revision":13,"atMs":1483166729169,"mark":"debcbe4164fc4c6b","previousMark":"7a215f4d70c7a8ba","kind":"token","id":"b3f947e3-f34f-4a58-9aaa-78edb629855d","hash":"i0TTyVSGR7Wi5H9FaSSYEUCYEAIEDL7SQ9mJ_F5dPKk","role":"join","orgId":null,"expiresAtMs":1483253129159,"deleted":false}');
INSERT INTO public.log VALUES (15, '2f0b1f445c85ac38', '7eb4aa28-fc54-4de8-965d-a541c829bc12', NULL, '{"revision":15,"atMs":1483166729523,"mark":"2f0b1f445c85ac38","previousMark":"7860c7a2e0ad49f4","kind":"zone","id":"7eb4aa28-fc54-4de8-965d-a541c829bc12","orgId":"72818b96-6fb9-48d1-8b8a-79e6db09bf6d","name":"example.net","version":1,"pools":["default","us"],"sizeBytes":0,"createdAtMs":1483166729523,"serial":1798526729,"replacedTtls":[{"version":1,"atMs":1483166729522,"ttlSeconds":300}],"deleted":false,"stints":[{"pool":"default","from":{"revision":15,"atMs":1483166729523},"until":null},{"pool":"us","from":{"revision":15,"atMs":1483166729523},"until":null}]}');
INSERT INTO public.log VALUES (18, '1493e7eeb3616ad9', 'e7408619-0bcf-40a2-9bfe-7b8c2a9cac44', 21, '{"revision":18,"atMs":1483166730073,"mark":"1493e7eeb3616ad9","previousMark":"55c7a39b808389c8","kind":"zone","id":"e7408619-0bcf-40a2-9bfe-7b8c2a9cac44","orgId":"72818b96-6fb9-48d1-8b8a-79e6db09bf6d","name":"staged.example","version":2,"pools":[],"sizeBytes":0,"createdAtMs":1483166729830,"requires":["max_body_mb","tls","waf_exclusions","waf_mode"],"serial":1798526729,"deleted":false,"stints":[]}');
INSERT INTO public.log VALUES (14, '7860c7a2e0ad49f4', 'f72ff524-852e-4e56-84f8-dd4683f8d039', 23, '{"revision":14,"atMs":1483166729424,"mark":"7860c7a2e0ad49f4","previousMark":"debcbe4164fc4c6b","kind":"zone","id":"f72ff524-852e-4e56-84f8-dd4683f8d039","orgId":"72818b96-6fb9-48d1-8b8a-79e6db09bf6d","name":"example.com","version":1,"pools":["default"],"sizeBytes":198,"createdAtMs":1483166729424,"serial":1798526729,"replacedTtls":[{"version":1,"atMs":1483166729416,"ttlSeconds":300}],"deleted":false,"stints":[{"pool":"default","from":{"revision":14,"atMs":1483166729424},"until":null}]}');
INSERT INTO public.log VALUES (9, '40b4b06f1d7c332d', 'f85e2099-47a5-4b58-b558-b8194cc9c6a6', 25, '{"revision":9,"atMs":1483166728658,"mark":"40b4b06f1d7c332d","previousMark":"5b1b4397c84a063d","kind":"node","id":"f85e2099-47a5-4b58-b558-b8194cc9c6a6","name":"moved","pool":"default","tokenHash":"wD72RJ-Qwqoit9fN9mD-7nhYqvUakL7opuuGTCTEV6I","createdAtMs":1483166728658,"revoked":false,"deleted":false,"stints":[{"pool":"default","from":{"revision":9,"atMs":1483166728658},"until":null}]}');
INSERT INTO public.log VALUES (10, 'e2607b5618a9e41e', '658ded33-9f8f-480a-95f0-ed03d1952f48', 26, '{"revision":10,"atMs":1483166728778,"mark":"e2607b5618a9e41e","previousMark":"40b4b06f1d7c332d","kind":"node","id":"658ded33-9f8f-480a-95f0-ed03d1952f48","name":"revoked","pool":"default","tokenHash":"oMgc5TWXhZbxgFPVqMpSxdp7JB73QK8pfgGd7CXR1uo","createdAtMs":1483166728778,"revoked":false,"deleted":false,"stints":[{"pool":"default","from":{"revision":10,"atMs":1483166728778},"until":null}]}');
INSERT INTO public.log VALUES (16, '1e463917a8a09e63', 'aa7bbd87-8c6e-4c35-8926-1da751fd81ff', 27, '{"revision":16,"atMs":1483166729675,"mark":"1e463917a8a09e63","previousMark":"2f0b1f445c85ac38","kind":"zone","id":"aa7bbd87-8c6e-4c35-8926-1da751fd81ff","orgId":"72818b96-6fb9-48d1-8b8a-79e6db09bf6d","name":"example.org","version":1,"pools":["default"],"sizeBytes":198,"createdAtMs":1483166729675,"serial":1798526729,"replacedTtls":[{"version":1,"atMs":1483166729673,"ttlSeconds":300}],"deleted":false,"stints":[{"pool":"default","from":{"revision":16,"atMs":1483166729675},"until":null}]}');
INSERT INTO public.log VALUES (17, '55c7a39b808389c8', 'e7408619-0bcf-40a2-9bfe-7b8c2a9cac44', 18, '{"revision":17,"atMs":1483166729830,"mark":"55c7a39b808389c8","previousMark":"1e463917a8a09e63","kind":"zone","id":"e7408619-0bcf-40a2-9bfe-7b8c2a9cac44","orgId":"72818b96-6fb9-48d1-8b8a-79e6db09bf6d","name":"staged.example","version":1,"pools":[],"sizeBytes":0,"createdAtMs":1483166729830,"requires":["max_body_mb","waf_exclusions","waf_mode"],"serial":1798526729,"deleted":false,"stints":[]}');
INSERT INTO public.log VALUES (19, '798912686f4016e2', 'dd7aee59-35f7-4d96-8c0c-43315be1e91f', 20, '{"revision":19,"atMs":1483166730237,"mark":"798912686f4016e2","previousMark":"1493e7eeb3616ad9","kind":"rollout","id":"dd7aee59-35f7-4d96-8c0c-43315be1e91f","orgId":"72818b96-6fb9-48d1-8b8a-79e6db09bf6d","zoneId":"e7408619-0bcf-40a2-9bfe-7b8c2a9cac44","baseVersion":2,"plan":{"waves":["1","10%","50%"],"bakeMs":30000,"manual":false,"checks":[{"host":"staged.example","path":"/","status":null,"compare":true}],"prefersChecks":true,"requires":["rollouts","force_https","max_body_mb","tls","waf_exclusions","waf_mode"]},"addedBytes":0,"state":"running","why":null,"started":{"revision":19,"atMs":1483166730237},"ended":null,"version":null,"waves":[],"controls":[],"isResumed":false,"excused":[],"deleted":false}');
INSERT INTO public.log VALUES (21, '5ea336723d1fd9ec', 'e7408619-0bcf-40a2-9bfe-7b8c2a9cac44', NULL, '{"revision":21,"atMs":1483166730321,"mark":"5ea336723d1fd9ec","previousMark":"2323c37cf70595be","kind":"zone","id":"e7408619-0bcf-40a2-9bfe-7b8c2a9cac44","orgId":"72818b96-6fb9-48d1-8b8a-79e6db09bf6d","name":"staged.example","version":3,"pools":[],"sizeBytes":0,"createdAtMs":1483166729830,"requires":["force_https","max_body_mb","tls","waf_exclusions","waf_mode"],"serial":1798526729,"deleted":false,"stints":[]}');
INSERT INTO public.log VALUES (22, 'eeb53a2e4c39c27d', 'dd7aee59-35f7-4d96-8c0c-43315be1e91f', 22, '{"revision":22,"atMs":1483166730342,"mark":"eeb53a2e4c39c27d","previousMark":"5ea336723d1fd9ec","id":"dd7aee59-35f7-4d96-8c0c-43315be1e91f","why":"Promoted by local","kind":"rollout","plan":{"waves":["1","10%","50%"],"bakeMs":30000,"checks":[{"host":"staged.example","path":"/","status":null,"compare":true}],"manual":false,"requires":["rollouts","force_https","max_body_mb","tls","waf_exclusions","waf_mode"],"prefersChecks":true},"ended":{"revision":22,"atMs":1483166730342},"orgId":"72818b96-6fb9-48d1-8b8a-79e6db09bf6d","state":"completed","waves":[],"zoneId":"e7408619-0bcf-40a2-9bfe-7b8c2a9cac44","deleted":true,"excused":[],"started":{"atMs":1483166730237,"revision":19},"version":3,"controls":[],"isResumed":false,"addedBytes":0,"baseVersion":2}');
INSERT INTO public.log VALUES (23, '8533dca3a151ab9b', 'f72ff524-852e-4e56-84f8-dd4683f8d039', 24, '{"revision":23,"atMs":1483166730975,"mark":"8533dca3a151ab9b","previousMark":"eeb53a2e4c39c27d","kind":"zone","id":"f72ff524-852e-4e56-84f8-dd4683f8d039","orgId":"72818b96-6fb9-48d1-8b8a-79e6db09bf6d","name":"example.com","version":2,"pools":["default"],"sizeBytes":210,"createdAtMs":1483166729424,"serial":1798526731,"replacedTtls":[{"version":2,"atMs":1483166730972,"ttlSeconds":300}],"deleted":false,"stints":[{"from":{"atMs":1483166729424,"revision":14},"pool":"default","until":null}]}');
INSERT INTO public.log VALUES (20, '2323c37cf70595be', 'dd7aee59-35f7-4d96-8c0c-43315be1e91f', 22, '{"revision":20,"atMs":1483166730295,"mark":"2323c37cf70595be","previousMark":"798912686f4016e2","id":"dd7aee59-35f7-4d96-8c0c-43315be1e91f","why":"Wave 1 is empty: no live, undrained and healthy node with a recent enough agent is left","kind":"rollout","plan":{"waves":["1","10%","50%"],"bakeMs":30000,"checks":[{"host":"staged.example","path":"/","status":null,"compare":true}],"manual":false,"requires":["rollouts","force_https","max_body_mb","tls","waf_exclusions","waf_mode"],"prefersChecks":true},"ended":null,"orgId":"72818b96-6fb9-48d1-8b8a-79e6db09bf6d","state":"paused","waves":[],"zoneId":"e7408619-0bcf-40a2-9bfe-7b8c2a9cac44","deleted":false,"excused":[],"started":{"atMs":1483166730237,"revision":19},"version":null,"controls":[],"isResumed":false,"addedBytes":0,"baseVersion":2}');
INSERT INTO public.log VALUES (25, 'a5865b2bad9e189d', 'f85e2099-47a5-4b58-b558-b8194cc9c6a6', NULL, '{"revision":25,"atMs":1483166731326,"mark":"a5865b2bad9e189d","previousMark":"e24c56fb62de7b8f","kind":"node","id":"f85e2099-47a5-4b58-b558-b8194cc9c6a6","name":"moved","pool":"us","tokenHash":"wD72RJ-Qwqoit9fN9mD-7nhYqvUakL7opuuGTCTEV6I","createdAtMs":1483166728658,"revoked":false,"addresses":{},"deleted":false,"stints":[{"from":{"atMs":1483166728658,"revision":9},"pool":"default","until":{"revision":25,"atMs":1483166731326,"version":null}},{"pool":"us","from":{"revision":25,"atMs":1483166731326},"until":null}]}');
INSERT INTO public.log VALUES (26, '24751274080a159b', '658ded33-9f8f-480a-95f0-ed03d1952f48', NULL, '{"revision":26,"atMs":1483166731369,"mark":"24751274080a159b","previousMark":"a5865b2bad9e189d","kind":"node","id":"658ded33-9f8f-480a-95f0-ed03d1952f48","name":"revoked","pool":"default","tokenHash":"oMgc5TWXhZbxgFPVqMpSxdp7JB73QK8pfgGd7CXR1uo","createdAtMs":1483166728778,"revoked":true,"deleted":false,"stints":[{"from":{"atMs":1483166728778,"revision":10},"pool":"default","until":null}]}');
INSERT INTO public.log VALUES (27, 'ed95805228619d78', 'aa7bbd87-8c6e-4c35-8926-1da751fd81ff', 27, '{"revision":27,"atMs":1483166731439,"mark":"ed95805228619d78","previousMark":"24751274080a159b","kind":"zone","id":"aa7bbd87-8c6e-4c35-8926-1da751fd81ff","orgId":"72818b96-6fb9-48d1-8b8a-79e6db09bf6d","name":"example.org","version":2,"pools":[],"sizeBytes":198,"createdAtMs":1483166729675,"serial":1798526731,"replacedTtls":[{"version":2,"atMs":1483166731421,"ttlSeconds":3600}],"deleted":true,"stints":[{"from":{"atMs":1483166729675,"revision":16},"pool":"default","until":{"revision":27,"atMs":1483166731439,"version":2}}]}');
INSERT INTO public.log VALUES (28, '2b773b507d40f2c0', 'f72ff524-852e-4e56-84f8-dd4683f8d039', NULL, '{"revision":28,"atMs":1483166731562,"mark":"2b773b507d40f2c0","previousMark":"ed95805228619d78","kind":"zone","id":"f72ff524-852e-4e56-84f8-dd4683f8d039","orgId":"72818b96-6fb9-48d1-8b8a-79e6db09bf6d","name":"example.com","version":4,"pools":["default"],"sizeBytes":198,"createdAtMs":1483166729424,"rollbacks":[{"to":1,"author":"local","version":3}],"serial":1798526733,"deleted":false,"stints":[{"from":{"atMs":1483166729424,"revision":14},"pool":"default","until":null}]}');
INSERT INTO public.log VALUES (24, 'e24c56fb62de7b8f', 'f72ff524-852e-4e56-84f8-dd4683f8d039', 28, '{"revision":24,"atMs":1483166731068,"mark":"e24c56fb62de7b8f","previousMark":"8533dca3a151ab9b","kind":"zone","id":"f72ff524-852e-4e56-84f8-dd4683f8d039","orgId":"72818b96-6fb9-48d1-8b8a-79e6db09bf6d","name":"example.com","version":3,"pools":["default"],"sizeBytes":198,"createdAtMs":1483166729424,"rollbacks":[{"version":3,"to":1,"author":"local"}],"serial":1798526733,"replacedTtls":[{"version":3,"atMs":1483166731056,"ttlSeconds":300}],"deleted":false,"stints":[{"from":{"atMs":1483166729424,"revision":14},"pool":"default","until":null}]}');
INSERT INTO public.log_head VALUES (true, 28, '2b773b507d40f2c0', 1483166731562, 0);
INSERT INTO public.nodes VALUES ('33865fb3-949b-44b9-80f9-56c3d569152e', 'agent', 'default', 'KLCAtmphWp8yX-bT0EUMGFR1F0u8erWfWWlQoCKTMF8', '[{"from": {"atMs": 1483166728464, "revision": 8}, "pool": "default", "until": null}]', '2016-12-31 06:45:28.464+00', NULL, NULL, false, NULL, NULL);
INSERT INTO public.nodes VALUES ('a23ac776-22b1-4c91-960a-8b128d2d506f', 'rejecting', 'default', '4NUmEDPd6LZwQ7vQ-VKBCgelW0xOKo0LA3LqHk8zMO8', '[{"from": {"atMs": 1483166728898, "revision": 11}, "pool": "default", "until": null}]', '2016-12-31 06:45:28.898+00', NULL, NULL, false, NULL, NULL);
INSERT INTO public.nodes VALUES ('7df6ebdf-85ba-4d35-9c01-5fd7d6eb1286', 'distant', 'us', 'NU2Z3iJUKjYdw6oNEvM0FdRtJOuP2DFfCtCVn2_H0Zc', '[{"from": {"atMs": 1483166729090, "revision": 12}, "pool": "us", "until": null}]', '2016-12-31 06:45:29.09+00', NULL, NULL, false, NULL, NULL);
INSERT INTO public.nodes VALUES ('f85e2099-47a5-4b58-b558-b8194cc9c6a6', 'moved', 'us', 'wD72RJ-Qwqoit9fN9mD-7nhYqvUakL7opuuGTCTEV6I', '[{"from": {"atMs": 1483166728658, "revision": 9}, "pool": "default", "until": {"atMs": 1483166731326, "version": null, "revision": 25}}, {"from": {"atMs": 1483166731326, "revision": 25}, "pool": "us", "until": null}]', '2016-12-31 06:45:28.658+00', NULL, NULL, false, NULL, '{}');
INSERT INTO public.nodes VALUES ('658ded33-9f8f-480a-95f0-ed03d1952f48', 'revoked', 'default', 'oMgc5TWXhZbxgFPVqMpSxdp7JB73QK8pfgGd7CXR1uo', '[{"from": {"atMs": 1483166728778, "revision": 10}, "pool": "default", "until": null}]', '2016-12-31 06:45:28.778+00', '2016-12-31 06:45:31.369+00', NULL, false, NULL, NULL);
INSERT INTO public.orgs VALUES ('72818b96-6fb9-48d1-8b8a-79e6db09bf6d', 'default', 3, '2016-12-31 06:45:27.602+00', NULL, NULL);
INSERT INTO public.record_sets VALUES ('f72ff524-852e-4e56-84f8-dd4683f8d039', '@', 'MX', 1, NULL, 3600, '["10 mail.example.com."]');
INSERT INTO public.record_sets VALUES ('f72ff524-852e-4e56-84f8-dd4683f8d039', '@', 'TXT', 1, NULL, 300, '["a \"quoted\"; café"]');
INSERT INTO public.record_sets VALUES ('aa7bbd87-8c6e-4c35-8926-1da751fd81ff', '@', 'MX', 1, NULL, 3600, '["10 mail.example.com."]');
INSERT INTO public.record_sets VALUES ('aa7bbd87-8c6e-4c35-8926-1da751fd81ff', '@', 'TXT', 1, NULL, 300, '["a \"quoted\"; café"]');
INSERT INTO public.record_sets VALUES ('aa7bbd87-8c6e-4c35-8926-1da751fd81ff', 'www', 'A', 1, NULL, 300, '["192.0.2.1"]');
INSERT INTO public.record_sets VALUES ('f72ff524-852e-4e56-84f8-dd4683f8d039', 'www', 'A', 1, 2, 300, '["192.0.2.1"]');
INSERT INTO public.record_sets VALUES ('f72ff524-852e-4e56-84f8-dd4683f8d039', 'www', 'A', 2, 3, 300, '["192.0.2.1","192.0.2.2"]');
INSERT INTO public.record_sets VALUES ('f72ff524-852e-4e56-84f8-dd4683f8d039', 'www', 'A', 3, NULL, 300, '["192.0.2.1"]');
INSERT INTO public.rollouts VALUES ('dd7aee59-35f7-4d96-8c0c-43315be1e91f', '72818b96-6fb9-48d1-8b8a-79e6db09bf6d', 'e7408619-0bcf-40a2-9bfe-7b8c2a9cac44', 19, false, '2016-12-31 06:45:30.342+00', '{"id": "dd7aee59-35f7-4d96-8c0c-43315be1e91f", "why": "Promoted by local", "atMs": 1483166730342, "kind": "rollout", "mark": "eeb53a2e4c39c27d", "plan": {"waves": ["1", "10%", "50%"], "bakeMs": 30000, "checks": [{"host": "staged.example", "path": "/", "status": null, "compare": true}], "manual": false, "requires": ["rollouts", "force_https", "max_body_mb", "tls", "waf_exclusions", "waf_mode"], "prefersChecks": true}, "ended": {"atMs": 1483166730342, "revision": 22}, "orgId": "72818b96-6fb9-48d1-8b8a-79e6db09bf6d", "state": "completed", "waves": [], "zoneId": "e7408619-0bcf-40a2-9bfe-7b8c2a9cac44", "deleted": true, "excused": [], "started": {"atMs": 1483166730237, "revision": 19}, "version": 3, "controls": [], "revision": 22, "isResumed": false, "addedBytes": 0, "baseVersion": 2, "previousMark": "5ea336723d1fd9ec"}', 'local', NULL, '{"force_https": true}', '[]', '{}', 0, '{"settings":[{"name":"force_https","before":"false","after":"true"}],"pools":null,"records":[],"record_sets":{"added":0,"changed":0,"removed":0}}', '{}', '[]', 'v3-5ea336723d1fd9ec', '{"waves": [], "other_nodes": 0, "bake_left_seconds": null}');
INSERT INTO public.schema_migrations VALUES (0, NULL, NULL, NULL);
INSERT INTO public.schema_migrations VALUES (1, 'initial', 'ee228a12618b4da1da0be678120a20a1', '2016-12-31 06:45:26.068+00');
INSERT INTO public.schema_migrations VALUES (2, 'rollbacks', '3a615585a7fa8bbf9fa63a0f7ff39410', '2016-12-31 06:45:26.079+00');
INSERT INTO public.schema_migrations VALUES (3, 'rollouts', '91a68c9bcf6d6bcbeb5ae0cee36e3766', '2016-12-31 06:45:26.086+00');
INSERT INTO public.schema_migrations VALUES (4, 'certificates', '53413ca72f1a5e16f7f06564461d64d5', '2016-12-31 06:45:26.108+00');
INSERT INTO public.schema_migrations VALUES (5, 'serials-and-addresses', '85318fc5fb812f80035ffdea2518a81e', '2016-12-31 06:45:26.115+00');
INSERT INTO public.schema_migrations VALUES (6, 'teams', '9ed9a86fdc5d35938f4dbb1ebe096015', '2016-12-31 06:45:26.146+00');
INSERT INTO public.tokens VALUES ('5700ce2c-9e6b-4220-929f-152ea2c09fd6', 'gKn4gj3iL0F1FbgkU3ElLYRX8WFUpBT5ovI1XsPEPlw', 'read', 'read', '72818b96-6fb9-48d1-8b8a-79e6db09bf6d', NULL, NULL, '2016-12-31 06:45:28.001908+00', NULL, NULL, 'operator', NULL);
INSERT INTO public.tokens VALUES ('b3f947e3-f34f-4a58-9aaa-78edb629855d', 'i0TTyVSGR7Wi5H9FaSSYEUCYEAIEDL7SQ9mJ_F5dPKk', 'join default', 'join', NULL, 'default', '2017-01-01 06:45:29.159447+00', '2016-12-31 06:45:29.159447+00', NULL, NULL, 'operator', NULL);
INSERT INTO public.tokens VALUES ('3a5412c6-658c-4f29-b8dc-0186b0dd38bb', 'Kc484rN__svoKCN9tM34ogp41SX71USx9xw5lrMEzQA', 'local', 'write', '72818b96-6fb9-48d1-8b8a-79e6db09bf6d', NULL, NULL, '2016-12-31 06:45:27.689191+00', NULL, NULL, 'operator', '2016-12-31 06:45:30.996+00');
INSERT INTO public.tokens VALUES ('e3c2d20d-6781-4b77-93a6-4ff896bd99b9', 'dvHEfxo8xr7sNaHbBRSvjA6JWZe_3fPh4M4POF597mg', 'operator', 'operator', NULL, NULL, NULL, '2016-12-31 06:45:27.392054+00', NULL, NULL, 'tidemark admin token', '2016-12-31 06:45:30.673+00');
INSERT INTO public.zone_versions VALUES ('f72ff524-852e-4e56-84f8-dd4683f8d039', 1, '7860c7a2e0ad49f4', '{default}', '{"origin": null, "waf_level": "medium"}', '[{"name":"waf_level","before":null,"after":"medium"}]', '{}', 3, 'local', 'Move in', '2016-12-31 06:45:29.424+00', NULL, NULL, false, NULL, NULL);
INSERT INTO public.zone_versions VALUES ('7eb4aa28-fc54-4de8-965d-a541c829bc12', 1, '2f0b1f445c85ac38', '{default,us}', '{"origin": "https://example.com", "waf_level": "medium"}', '[{"name":"origin","before":null,"after":"https://example.com"},{"name":"waf_level","before":null,"after":"medium"}]', '{}', 0, 'local', NULL, '2016-12-31 06:45:29.523+00', NULL, NULL, false, NULL, NULL);
INSERT INTO public.zone_versions VALUES ('aa7bbd87-8c6e-4c35-8926-1da751fd81ff', 1, '1e463917a8a09e63', '{default}', '{"origin": null, "waf_level": "medium"}', '[{"name":"waf_level","before":null,"after":"medium"}]', '{}', 3, 'local', NULL, '2016-12-31 06:45:29.675+00', NULL, NULL, false, NULL, NULL);
INSERT INTO public.zone_versions VALUES ('e7408619-0bcf-40a2-9bfe-7b8c2a9cac44', 1, '55c7a39b808389c8', '{}', '{"origin": null, "waf_mode": "detect", "waf_level": "medium", "max_body_mb": 50, "waf_exclusions": [{"path": "/search", "rule": 942100, "field": "ARGS:q"}]}', '[{"name":"max_body_mb","before":null,"after":"50"},{"name":"waf_exclusions","before":null,"after":"rule 942100 in ARGS:q at /search"},{"name":"waf_level","before":null,"after":"medium"},{"name":"waf_mode","before":null,"after":"detect"}]', '{}', 0, 'local', NULL, '2016-12-31 06:45:29.83+00', NULL, NULL, false, NULL, NULL);
INSERT INTO public.zone_versions VALUES ('e7408619-0bcf-40a2-9bfe-7b8c2a9cac44', 2, '1493e7eeb3616ad9', '{}', '{"tls": "custom", "origin": null, "waf_mode": "detect", "waf_level": "medium", "max_body_mb": 50, "waf_exclusions": [{"path": "/search", "rule": 942100, "field": "ARGS:q"}]}', '[{"name":"tls","before":"off","after":"custom"},{"name":"certificate","before":null,"after":"e1569bdf8b5b4210"}]', '{}', 0, 'local', NULL, '2016-12-31 06:45:30.073+00', NULL, NULL, false, 'e1569bdf8b5b42106afd2a6791ce3e7291eb5b8d97c51f10bd7e22f6dbbc77ca', NULL);
INSERT INTO public.zone_versions VALUES ('e7408619-0bcf-40a2-9bfe-7b8c2a9cac44', 3, '5ea336723d1fd9ec', '{}', '{"tls": "custom", "origin": null, "waf_mode": "detect", "waf_level": "medium", "force_https": true, "max_body_mb": 50, "waf_exclusions": [{"path": "/search", "rule": 942100, "field": "ARGS:q"}]}', '[{"name":"force_https","before":"false","after":"true"}]', '{}', 0, 'local', NULL, '2016-12-31 06:45:30.321+00', NULL, 'dd7aee59-35f7-4d96-8c0c-43315be1e91f', false, 'e1569bdf8b5b42106afd2a6791ce3e7291eb5b8d97c51f10bd7e22f6dbbc77ca', NULL);
INSERT INTO public.zone_versions VALUES ('f72ff524-852e-4e56-84f8-dd4683f8d039', 2, '8533dca3a151ab9b', '{default}', '{"origin": null, "waf_level": "medium"}', '[]', '{default}', 4, 'local', 'A second server', '2016-12-31 06:45:30.975+00', NULL, NULL, false, NULL, NULL);
INSERT INTO public.zone_versions VALUES ('f72ff524-852e-4e56-84f8-dd4683f8d039', 3, 'e24c56fb62de7b8f', '{default}', '{"origin": null, "waf_level": "medium"}', '[]', '{default}', 3, 'local', 'Roll back to version 1', '2016-12-31 06:45:31.068+00', '[{"to": 1, "author": "local", "version": 3}]', NULL, false, NULL, NULL);
INSERT INTO public.zone_versions VALUES ('aa7bbd87-8c6e-4c35-8926-1da751fd81ff', 2, 'ed95805228619d78', '{}', '{"origin": null, "waf_level": "medium"}', '[]', '{default}', 3, 'local', NULL, '2016-12-31 06:45:31.439+00', NULL, NULL, false, NULL, NULL);
INSERT INTO public.zone_versions VALUES ('f72ff524-852e-4e56-84f8-dd4683f8d039', 4, '2b773b507d40f2c0', '{default}', '{"origin": null, "waf_level": "high"}', '[{"name":"waf_level","before":"medium","after":"high"}]', '{default}', 3, 'local', NULL, '2016-12-31 06:45:31.562+00', '[{"to": 1, "author": "local", "version": 3}]', NULL, false, NULL, NULL);
INSERT INTO public.zones VALUES ('7eb4aa28-fc54-4de8-965d-a541c829bc12', '72818b96-6fb9-48d1-8b8a-79e6db09bf6d', 'example.net', 1, '{default,us}', '{"origin": "https://example.com", "waf_level": "medium"}', '[{"from": {"atMs": 1483166729523, "revision": 15}, "pool": "default", "until": null}, {"from": {"atMs": 1483166729523, "revision": 15}, "pool": "us", "until": null}]', 0, 0, '2016-12-31 06:45:29.523+00', '2016-12-31 06:45:29.523+00', false, NULL, NULL, NULL, NULL, 1798526729, '{"atMs": 1483166729522, "version": 1, "ttlSeconds": 300}');
INSERT INTO public.zones VALUES ('e7408619-0bcf-40a2-9bfe-7b8c2a9cac44', '72818b96-6fb9-48d1-8b8a-79e6db09bf6d', 'staged.example', 3, '{}', '{"tls": "custom", "origin": null, "waf_mode": "detect", "waf_level": "medium", "force_https": true, "max_body_mb": 50, "waf_exclusions": [{"path": "/search", "rule": 942100, "field": "ARGS:q"}]}', '[]', 0, 0, '2016-12-31 06:45:29.83+00', '2016-12-31 06:45:30.321+00', false, NULL, true, 'e1569bdf8b5b42106afd2a6791ce3e7291eb5b8d97c51f10bd7e22f6dbbc77ca', NULL, 1798526729, NULL);
INSERT INTO public.zones VALUES ('aa7bbd87-8c6e-4c35-8926-1da751fd81ff', '72818b96-6fb9-48d1-8b8a-79e6db09bf6d', 'example.org', 2, '{}', '{"origin": null, "waf_level": "medium"}', '[{"from": {"atMs": 1483166729675, "revision": 16}, "pool": "default", "until": {"atMs": 1483166731439, "version": 2, "revision": 27}}]', 3, 198, '2016-12-31 06:45:29.675+00', '2016-12-31 06:45:31.439+00', true, NULL, NULL, NULL, NULL, 1798526731, '{"atMs": 1483166731421, "version": 2, "ttlSeconds": 3600}');
INSERT INTO public.zones VALUES ('f72ff524-852e-4e56-84f8-dd4683f8d039', '72818b96-6fb9-48d1-8b8a-79e6db09bf6d', 'example.com', 4, '{default}', '{"origin": null, "waf_level": "high"}', '[{"from": {"atMs": 1483166729424, "revision": 14}, "pool": "default", "until": null}]', 3, 198, '2016-12-31 06:45:29.424+00', '2016-12-31 06:45:31.562+00', false, '[{"to": 1, "author": "local", "version": 3}]', NULL, NULL, NULL, 1798526733, '{"atMs": 1483166729416, "version": 1, "ttlSeconds": 300}');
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
