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
INSERT INTO public.audit VALUES ('83b1c21b-c0a9-4044-8784-0461eba3ed3f', '2016-12-31 05:52:08.706722+00', 'tidemark admin token', 'system', NULL, NULL, 'token.created', 'operator', 'operator token 1168cb6b-4648-4887-9f6f-802231ede966', NULL);
INSERT INTO public.audit VALUES ('f8f39786-20f3-431b-a087-b155efbe1b0f', '2016-12-31 05:52:08.755021+00', 'operator', 'operator', '1168cb6b-4648-4887-9f6f-802231ede966', '5a8dc135-11f8-46f3-8a99-3e1d4ca9ca53', 'org.created', 'default', '', '81f72beb-1');
INSERT INTO public.audit VALUES ('0eb1bc0a-e54e-4467-bdc7-bc1e5da32d25', '2016-12-31 05:52:08.784064+00', 'operator', 'operator', '1168cb6b-4648-4887-9f6f-802231ede966', '5a8dc135-11f8-46f3-8a99-3e1d4ca9ca53', 'token.created', 'local', 'write token 00feb675-36b1-4e71-b20e-41484b4ac0ca', '81f72beb-2');
INSERT INTO public.audit VALUES ('86d0fe24-4c4b-4825-b72d-f5e70b91eda5', '2016-12-31 05:52:08.867193+00', 'operator', 'operator', '1168cb6b-4648-4887-9f6f-802231ede966', '5a8dc135-11f8-46f3-8a99-3e1d4ca9ca53', 'token.created', 'read', 'read token ae02328c-8970-47b1-ad38-aef1875d0928', '81f72beb-3');
INSERT INTO public.audit VALUES ('bfafbdd7-3c7a-47fa-ada0-b0a8415c1ece', '2016-12-31 05:52:08.958612+00', 'operator', 'operator', '1168cb6b-4648-4887-9f6f-802231ede966', '5a8dc135-11f8-46f3-8a99-3e1d4ca9ca53', 'token.created', 'deleted', 'read token 8216d2fa-fc3e-4f6d-84f4-fba93a17e0bc', '81f72beb-4');
INSERT INTO public.audit VALUES ('8e58584f-f002-46c6-8185-dbf3b20fd993', '2016-12-31 05:52:08.999302+00', 'operator', 'operator', '1168cb6b-4648-4887-9f6f-802231ede966', '5a8dc135-11f8-46f3-8a99-3e1d4ca9ca53', 'token.deleted', 'deleted', 'read token 8216d2fa-fc3e-4f6d-84f4-fba93a17e0bc', '81f72beb-5');
INSERT INTO public.audit VALUES ('88fdc463-c75a-4abc-b243-f088f67fc6b8', '2016-12-31 05:52:09.036159+00', 'operator', 'operator', '1168cb6b-4648-4887-9f6f-802231ede966', NULL, 'node.created', 'agent', 'pool default', '81f72beb-6');
INSERT INTO public.audit VALUES ('4b83c2ae-6307-43ec-a5c1-4e48a6c0f300', '2016-12-31 05:52:09.092376+00', 'operator', 'operator', '1168cb6b-4648-4887-9f6f-802231ede966', NULL, 'node.created', 'moved', 'pool default', '81f72beb-7');
INSERT INTO public.audit VALUES ('ddbd57ef-92f8-4039-ad8b-3875c429cef1', '2016-12-31 05:52:09.123144+00', 'operator', 'operator', '1168cb6b-4648-4887-9f6f-802231ede966', NULL, 'node.created', 'revoked', 'pool default', '81f72beb-8');
INSERT INTO public.audit VALUES ('4df496c0-e0f2-44cf-87eb-b127d968d909', '2016-12-31 05:52:09.157062+00', 'operator', 'operator', '1168cb6b-4648-4887-9f6f-802231ede966', NULL, 'node.created', 'rejecting', 'pool default', '81f72beb-9');
INSERT INTO public.audit VALUES ('3ba28eb7-75da-4dd4-b62b-ac8f3c585f83', '2016-12-31 05:52:09.192889+00', 'operator', 'operator', '1168cb6b-4648-4887-9f6f-802231ede966', NULL, 'node.created', 'distant', 'pool us', '81f72beb-10');
INSERT INTO public.audit VALUES ('0f0cfe2b-c7ed-4f55-927d-40f3f4f2c3f3', '2016-12-31 05:52:09.220842+00', 'operator', 'operator', '1168cb6b-4648-4887-9f6f-802231ede966', NULL, 'token.created', 'join default', 'join token 41301da6-48e9-4c95-bb0d-3b48bbe04a01; pool default; expires at 2017-01-01T05:52:09.217Z', '81f72beb-11');
INSERT INTO public.audit VALUES ('778d6baf-18f3-4c6e-b1a6-32df09b8f847', '2016-12-31 05:52:09.325917+00', 'local', 'write', '00feb675-36b1-4e71-b20e-41484b4ac0ca', '5a8dc135-11f8-46f3-8a99-3e1d4ca9ca53', 'zone.created', 'example.com', 'version 1; pools none → default; @/MX, @/TXT, www/A; reason: Move in', '81f72beb-12');
INSERT INTO public.audit VALUES ('c12ebbfe-9fa2-4b58-93e5-d6b7328ef3f9', '2016-12-31 05:52:09.417804+00', 'local', 'write', '00feb675-36b1-4e71-b20e-41484b4ac0ca', '5a8dc135-11f8-46f3-8a99-3e1d4ca9ca53', 'zone.created', 'example.net', 'version 1; pools none → default,us', '81f72beb-13');
INSERT INTO public.audit VALUES ('176539b4-f304-4e5f-9e58-2d4a7c9f5367', '2016-12-31 05:52:09.459906+00', 'local', 'write', '00feb675-36b1-4e71-b20e-41484b4ac0ca', '5a8dc135-11f8-46f3-8a99-3e1d4ca9ca53', 'zone.created', 'example.org', 'version 1; pools none → default; @/MX, @/TXT, www/A', '81f72beb-14');
INSERT INTO public.audit VALUES ('e229cb89-cae5-4ebf-a560-3dae44e5a9e0', '2016-12-31 05:52:09.504417+00', 'local', 'write', '00feb675-36b1-4e71-b20e-41484b4ac0ca', '5a8dc135-11f8-46f3-8a99-3e1d4ca9ca53', 'zone.created', 'staged.example', 'version 1', '81f72beb-15');
INSERT INTO public.audit VALUES ('1bc72a86-bad8-412f-8a28-74e6149b3a83', '2016-12-31 05:52:09.646851+00', 'local', 'write', '00feb675-36b1-4e71-b20e-41484b4ac0ca', '5a8dc135-11f8-46f3-8a99-3e1d4ca9ca53', 'certificate.uploaded', 'staged.example', 'version 2; tls off → custom; certificate none → 95c3b6b823423819', '81f72beb-16');
INSERT INTO public.audit VALUES ('27449cf3-f90b-4e7f-ba45-fd2a5989de68', '2016-12-31 05:52:09.696684+00', 'local', 'write', '00feb675-36b1-4e71-b20e-41484b4ac0ca', '5a8dc135-11f8-46f3-8a99-3e1d4ca9ca53', 'zone.policy_set', 'staged.example', 'rollouts are required', '81f72beb-17');
INSERT INTO public.audit VALUES ('5d331908-b573-4c45-ae15-a5f655d49989', '2016-12-31 05:52:09.749624+00', 'local', 'write', '00feb675-36b1-4e71-b20e-41484b4ac0ca', '5a8dc135-11f8-46f3-8a99-3e1d4ca9ca53', 'rollout.started', 'staged.example', 'rollout 4330bdf1-585c-4841-884c-c0d6e2e064f5; force_https false → true', '81f72beb-18');
INSERT INTO public.audit VALUES ('4c7ad819-e536-4aa8-a2f2-83bb2266aeeb', '2016-12-31 05:52:09.807134+00', 'tidemark', 'system', NULL, '5a8dc135-11f8-46f3-8a99-3e1d4ca9ca53', 'rollout.paused', 'staged.example', 'rollout 4330bdf1-585c-4841-884c-c0d6e2e064f5; Wave 1 is empty: no live, undrained and healthy node with a recent enough agent is left', NULL);
INSERT INTO public.audit VALUES ('97e834a2-d39e-4ab8-8d78-6116c36c6ebe', '2016-12-31 05:52:09.857362+00', 'local', 'write', '00feb675-36b1-4e71-b20e-41484b4ac0ca', '5a8dc135-11f8-46f3-8a99-3e1d4ca9ca53', 'zone.changed', 'staged.example', 'version 3; force_https false → true; rollout 4330bdf1-585c-4841-884c-c0d6e2e064f5', '81f72beb-19');
INSERT INTO public.audit VALUES ('49890eba-46b3-4000-8e55-14f37db3d6a3', '2016-12-31 05:52:09.869486+00', 'local', 'write', '00feb675-36b1-4e71-b20e-41484b4ac0ca', '5a8dc135-11f8-46f3-8a99-3e1d4ca9ca53', 'rollout.completed', 'staged.example', 'rollout 4330bdf1-585c-4841-884c-c0d6e2e064f5; Promoted by local', '81f72beb-19');
INSERT INTO public.audit VALUES ('e7576834-9144-4dde-a57b-e40ab969bb8b', '2016-12-31 05:52:10.071049+00', 'local', 'write', '00feb675-36b1-4e71-b20e-41484b4ac0ca', '5a8dc135-11f8-46f3-8a99-3e1d4ca9ca53', 'zone.changed', 'example.com', 'version 2; www/A; reason: A second server', '81f72beb-21');
INSERT INTO public.audit VALUES ('cf60c894-49ab-4d5d-b567-dd1cde9731c4', '2016-12-31 05:52:10.123841+00', 'local', 'write', '00feb675-36b1-4e71-b20e-41484b4ac0ca', '5a8dc135-11f8-46f3-8a99-3e1d4ca9ca53', 'zone.rolled_back', 'example.com', 'version 3; www/A; reason: Roll back to version 1', '81f72beb-22');
INSERT INTO public.audit VALUES ('7f4a9dc5-5ab9-4f63-a525-c9548025f821', '2016-12-31 05:52:10.198142+00', 'operator', 'operator', '1168cb6b-4648-4887-9f6f-802231ede966', NULL, 'node.changed', 'moved', 'pool default → us', '81f72beb-24');
INSERT INTO public.audit VALUES ('1c3f5c96-d47f-4d4d-82f1-107e7e67ef5f', '2016-12-31 05:52:10.233274+00', 'operator', 'operator', '1168cb6b-4648-4887-9f6f-802231ede966', NULL, 'node.revoked', 'revoked', 'pool default', '81f72beb-25');
INSERT INTO public.audit VALUES ('e156a522-cef6-4d62-99af-743bc9aa4469', '2016-12-31 05:52:10.29301+00', 'local', 'write', '00feb675-36b1-4e71-b20e-41484b4ac0ca', '5a8dc135-11f8-46f3-8a99-3e1d4ca9ca53', 'zone.deleted', 'example.org', 'version 2; pools default → none', '81f72beb-26');
INSERT INTO public.audit VALUES ('396df25c-f1d8-4d07-a209-c3fa291dcaba', '2016-12-31 05:52:10.37233+00', 'local', 'write', '00feb675-36b1-4e71-b20e-41484b4ac0ca', '5a8dc135-11f8-46f3-8a99-3e1d4ca9ca53', 'zone.changed', 'example.com', 'version 4; waf_level medium → high', '81f72beb-27');
INSERT INTO public.certificates VALUES ('02baa058-fc42-44b6-b8e0-fd3d0dbaad07', '95c3b6b823423819f32049f8c7b23ceecc54547472b2ea11b48f301b6c22081d', '-----BEGIN CERTIFICATE-----
MIIBTDCB86ADAgECAhAdHnBQ1jkDaiwTv3DIgp8bMAoGCCqGSM49BAMCMBkxFzAV
BgNVBAMTDnN0YWdlZC5leGFtcGxlMB4XDTI2MTIyODA1NTIwOVoXDTI3MDMyOTA1
NTIwOVowGTEXMBUGA1UEAxMOc3RhZ2VkLmV4YW1wbGUwWTATBgcqhkjOPQIBBggq
hkjOPQMBBwNCAAR7SvslGU99435fYreTIzq3CnmGhDGMRe0R2WZtwtc834rOsByq
JoJWS5CBF6h51vVvcF4qvb1xuGuVSqmwVlfiox0wGzAZBgNVHREEEjAQgg5zdGFn
ZWQuZXhhbXBsZTAKBggqhkjOPQQDAgNIADBFAiB8bm0p+LA0VOz6TiylzGCjJl33
Pf7ZWdhOqFN75nuP6wIhAIwjQ6kC06AV4i9FOe5qSsN9d2Li/NoPyHGWkqbrR3/3
', 'fd75fcd3.tg0ZIxDEiOXT+hrjM1XVMguiw0n04uWpmHPTpMxMsUM2G5Mg1+1bTvDhMheu0S9NYtezmDwap6DIlkzDj4Pin484gxN0/qpAJnFAOdKlz3OhfHc4le5WHIcFGRm679+iuViQJKWpLsl8cPSFbZxFGwwudw2CrnPIzgD2LfJNwKh0nFJExHu6OrNJptXuevEftzWLs2F84SeUEPAFjTAnWtNcaUUzX7o9cZcsjghdya9iqDgKH28PO7J+TTb2w1AO72YNOKBuXpcPMlpRIpjqd/+nRJh4voUrc4Dv5D3HWg3tYSd+tuQsMYs2vSrLOXUpUCXr1w5hhjny3ooTQwZGeckQ99Mm9jd/aVIytRI=', 'dd8ba1d6699701e32bd4d689abc0737d566ee7eba719cf84a18e30185beb6b47', '{staged.example}', 'staged.example', '2016-12-30 05:52:09+00', '2017-03-31 05:52:09+00', 'upload');
INSERT INTO public.idempotency_keys VALUES ('5a8dc135-11f8-46f3-8a99-3e1d4ca9ca53', '4c8404be2c06df47934bedc0dfd2560d', 'u0rgRKkxcVnZ7GZSeevBKKPXXvWIfEp0M0iNtRAXuEg', '{"zone_id":"a34fa057-7f5d-49ea-98a8-b56c845746ee","zone":"example.com","version":1,"change_id":"v1-4ba5b282b67f7eb1","changed":true,"dry_run":false,"diff":{"settings":[{"name":"waf_level","before":null,"after":"medium"}],"pools":{"before":[],"after":["default"]},"records":[{"name":"@","type":"MX","before":null,"after":{"ttl":3600,"content":["10 mail.example.com."]}},{"name":"@","type":"TXT","before":null,"after":{"ttl":300,"content":["a \"quoted\"; café"]}},{"name":"www","type":"A","before":null,"after":{"ttl":300,"content":["192.0.2.1"]}}],"record_sets":{"added":3,"changed":0,"removed":0}},"notices":[]}', '2016-12-31 05:52:09.277071+00');
INSERT INTO public.idempotency_keys VALUES ('5a8dc135-11f8-46f3-8a99-3e1d4ca9ca53', '7927383acab7f1bc3a65e5cabad08206', 'Logh3C1Ekg_51Mlh7wiC7aGABUL8AZBMuwRlvi_v6xs', '{"zone_id":"65ba5a97-4ed5-4707-b66f-4c9394b323ee","zone":"example.net","version":1,"change_id":"v1-76a17a3af364676a","changed":true,"dry_run":false,"diff":{"settings":[{"name":"origin","before":null,"after":"https://example.com"},{"name":"waf_level","before":null,"after":"medium"}],"pools":{"before":[],"after":["default","us"]},"records":[],"record_sets":{"added":0,"changed":0,"removed":0}},"notices":[]}', '2016-12-31 05:52:09.381988+00');
INSERT INTO public.idempotency_keys VALUES ('5a8dc135-11f8-46f3-8a99-3e1d4ca9ca53', '4ed05095674860bc530071a0e49154e2', 'HQv3QXtg5Dr-kJ5XPo1l6jfjYV7gu3DeCtCu0hgcZhg', '{"zone_id":"8b8bdc1b-17f4-4754-b1fa-df48aede2648","zone":"example.org","version":1,"change_id":"v1-f72e47ea7f81d2eb","changed":true,"dry_run":false,"diff":{"settings":[{"name":"waf_level","before":null,"after":"medium"}],"pools":{"before":[],"after":["default"]},"records":[{"name":"@","type":"MX","before":null,"after":{"ttl":3600,"content":["10 mail.example.com."]}},{"name":"@","type":"TXT","before":null,"after":{"ttl":300,"content":["a \"quoted\"; café"]}},{"name":"www","type":"A","before":null,"after":{"ttl":300,"content":["192.0.2.1"]}}],"record_sets":{"added":3,"changed":0,"removed":0}},"notices":[]}', '2016-12-31 05:52:09.441536+00');
INSERT INTO public.idempotency_keys VALUES ('5a8dc135-11f8-46f3-8a99-3e1d4ca9ca53', '48dbc3c93d4287c999abb94639ce5368', 'VuRsSOl90cBQSWrhBlWZLWSS_1d6NcYyjzgEDsiSHZY', '{"zone_id":"02baa058-fc42-44b6-b8e0-fd3d0dbaad07","zone":"staged.example","version":1,"change_id":"v1-cac5211f1fbb4f81","changed":true,"dry_run":false,"diff":{"settings":[{"name":"max_body_mb","before":null,"after":"50"},{"name":"waf_exclusions","before":null,"after":"rule 942100 in ARGS:q at /search"},{"name":"waf_level","before":null,"after":"medium"},{"name":"waf_mode","before":null,"after":"detect"}],"pools":null,"records":[],"record_sets":{"added":0,"changed":0,"removed":0}},"notices":[]}', '2016-12-31 05:52:09.499016+00');
INSERT INTO public.idempotency_keys VALUES ('5a8dc135-11f8-46f3-8a99-3e1d4ca9ca53', '21d0f0aeb9da190a41f4e9a7df7f487c', 'JVZis4odsLPYbDZtiKcgwp48fXhFhLIjL40tjQtM-Ow', '{"zone_id":"02baa058-fc42-44b6-b8e0-fd3d0dbaad07","zone":"staged.example","version":2,"change_id":"v2-bbcab36c80b7726f","changed":true,"dry_run":false,"diff":{"settings":[{"name":"tls","before":"off","after":"custom"},{"name":"certificate","before":null,"after":"95c3b6b823423819"}],"pools":null,"records":[],"record_sets":{"added":0,"changed":0,"removed":0}},"notices":["The certificate comes with no chain, so clients may not trust it.","The zone has no origin, so no edge serves it yet."]}', '2016-12-31 05:52:09.597619+00');
INSERT INTO public.idempotency_keys VALUES ('5a8dc135-11f8-46f3-8a99-3e1d4ca9ca53', 'f966eb07e58bfb3cddbaf34fc259b29d', 'r3WwS3pfCR_OcAvO1YqgOGuNYbLlAICIzzT_WgY5SxE', '{"id":"4330bdf1-585c-4841-884c-c0d6e2e064f5","zone_id":"02baa058-fc42-44b6-b8e0-fd3d0dbaad07","zone":"staged.example","state":"running","why":null,"author":"local","reason":null,"created_at":"2016-12-31T05:52:09.750Z","ended_at":null,"base_version":2,"diff":{"settings":[{"name":"force_https","before":"false","after":"true"}],"pools":null,"records":[],"record_sets":{"added":0,"changed":0,"removed":0}},"bake_seconds":30,"manual":false,"checks":[{"host":"staged.example","path":"/","status":null,"compare":true}],"wave":0,"waves":[{"size":"1","nodes":[],"node_count":0,"confirmed":0,"confirmed_in_ms":null,"gates":null},{"size":"10%","nodes":[],"node_count":0,"confirmed":0,"confirmed_in_ms":null,"gates":null},{"size":"50%","nodes":[],"node_count":0,"confirmed":0,"confirmed_in_ms":null,"gates":null}],"bake_left_seconds":null,"other_nodes":null,"version":null,"change_id":null,"withdrawn":false,"withdrawn_in_ms":null,"withdrawing_from":[],"dry_run":false,"notices":[]}', '2016-12-31 05:52:09.739515+00');
INSERT INTO public.idempotency_keys VALUES ('5a8dc135-11f8-46f3-8a99-3e1d4ca9ca53', 'b2a67924be7c77749a1bc7274b149b71', '4nKOajQBMFh17qjB6euYqOqryBtBQJ9QZsEKAyfoHcg', '{"zone_id":"a34fa057-7f5d-49ea-98a8-b56c845746ee","zone":"example.com","version":2,"change_id":"v2-f3476bd185bddd17","changed":true,"dry_run":false,"diff":{"settings":[],"pools":null,"records":[{"name":"www","type":"A","before":{"ttl":300,"content":["192.0.2.1"]},"after":{"ttl":300,"content":["192.0.2.1","192.0.2.2"]}}],"record_sets":{"added":0,"changed":1,"removed":0}},"notices":[]}', '2016-12-31 05:52:10.059252+00');
INSERT INTO public.idempotency_keys VALUES ('5a8dc135-11f8-46f3-8a99-3e1d4ca9ca53', '549422331d44815ef01192033f25a7f1', 'xXpQpvjbuxAVrE7eX0NsrZmQTPusrnfK-P1MupBdDRE', '{"zone_id":"a34fa057-7f5d-49ea-98a8-b56c845746ee","zone":"example.com","version":3,"change_id":"v3-3b04a7b9a2f65ca7","changed":true,"dry_run":false,"diff":{"settings":[],"pools":null,"records":[{"name":"www","type":"A","before":{"ttl":300,"content":["192.0.2.1","192.0.2.2"]},"after":{"ttl":300,"content":["192.0.2.1"]}}],"record_sets":{"added":0,"changed":1,"removed":0}},"notices":[]}', '2016-12-31 05:52:10.100496+00');
INSERT INTO public.idempotency_keys VALUES ('5a8dc135-11f8-46f3-8a99-3e1d4ca9ca53', '795fb525ea0965fb83c9caebea306249', 'yMM_NNdD1iIAaby8H3FRDSN_xJ4zLV6vDTT5D0Q8FSg', '{"zone_id":"8b8bdc1b-17f4-4754-b1fa-df48aede2648","zone":"example.org","version":2,"change_id":"v2-9cba7bc65f61cc31","changed":true,"dry_run":false,"diff":{"settings":[],"pools":{"before":["default"],"after":[]},"records":[],"record_sets":{"added":0,"changed":0,"removed":0}},"notices":[]}', '2016-12-31 05:52:10.271417+00');
INSERT INTO public.idempotency_keys VALUES ('5a8dc135-11f8-46f3-8a99-3e1d4ca9ca53', '9053d586d249cd809f3b844bdc78336f', 'fCVV2vrD6enqV3NfmL8zZyjIgle3r83rGdQsyXP0cig', '{"zone_id":"a34fa057-7f5d-49ea-98a8-b56c845746ee","zone":"example.com","version":4,"change_id":"v4-eedfa0c883cf3daf","changed":true,"dry_run":false,"diff":{"settings":[{"name":"waf_level","before":"medium","after":"high"}],"pools":null,"records":[],"record_sets":{"added":0,"changed":0,"removed":0}},"notices":[]}', '2016-12-31 05:52:10.353601+00');
INSERT INTO public.log VALUES (1, 'fbdeae49d078dc68', '00000000-0000-0000-0000-000000000000', NULL, '{"revision":1,"atMs":1483163528469,"mark":"fbdeae49d078dc68","previousMark":"","kind":"database","id":"00000000-0000-0000-0000-000000000000","instance":"1798523527.282184 13572 16391","deleted":false}');
INSERT INTO public.log VALUES (2, '8101b229e05e8aa8', '1168cb6b-4648-4887-9f6f-802231ede966', NULL, '{"revision":2,"atMs":1483163528708,"mark":"8101b229e05e8aa8","previousMark":"fbdeae49d078dc68","kind":"token","id":"1168cb6b-4648-4887-9f6f-802231ede966","hash":"dvHEfxo8xr7sNaHbBRSvjA6JWZe_3fPh4M4POF597mg","role":"operator","orgId":null,"deleted":false}');
INSERT INTO public.log VALUES (3, '27ee0d252716f73f', '5a8dc135-11f8-46f3-8a99-3e1d4ca9ca53', NULL, '{"revision":3,"atMs":1483163528755,"mark":"27ee0d252716f73f","previousMark":"8101b229e05e8aa8","kind":"org","id":"5a8dc135-11f8-46f3-8a99-3e1d4ca9ca53","name":"default","deleted":false}');
INSERT INTO public.log VALUES (4, '5cf4c651fbe5bace', '00feb675-36b1-4e71-b20e-41484b4ac0ca', NULL, '{"revision":4,"atMs":1483163528784,"mark":"5cf4c651fbe5bace","previousMark":"27ee0d252716f73f","kind":"token","id":"00feb675-36b1-4e71-b20e-41484b4ac0ca","hash":"Kc484rN__svoKCN9tM34ogp41SX71USx9xw5lrMEzQA","role":"write","orgId":"5a8dc135-11f8-46f3-8a99-3e1d4ca9ca53","deleted":false}');
INSERT INTO public.log VALUES (5, '942760ac8cf4c52a', 'ae02328c-8970-47b1-ad38-aef1875d0928', NULL, '{"revision":5,"atMs":1483163528869,"mark":"942760ac8cf4c52a","previousMark":"5cf4c651fbe5bace","kind":"token","id":"ae02328c-8970-47b1-ad38-aef1875d0928","hash":"gKn4gj3iL0F1FbgkU3ElLYRX8WFUpBT5ovI1XsPEPlw","role":"read","orgId":"5a8dc135-11f8-46f3-8a99-3e1d4ca9ca53","deleted":false}');
INSERT INTO public.log VALUES (7, '4e4e9f2a3734e7ca', '8216d2fa-fc3e-4f6d-84f4-fba93a17e0bc', 7, '{"revision":7,"atMs":1483163529000,"mark":"4e4e9f2a3734e7ca","previousMark":"94631b7157f0bca9","kind":"token","id":"8216d2fa-fc3e-4f6d-84f4-fba93a17e0bc","hash":"x-hfbnQJEAuSyMqv3StPFiJ3Qn5f0SbVeFLrPomewzk","role":"read","orgId":"5a8dc135-11f8-46f3-8a99-3e1d4ca9ca53","deleted":true}');
INSERT INTO public.log VALUES (6, '94631b7157f0bca9', '8216d2fa-fc3e-4f6d-84f4-fba93a17e0bc', 7, '{"revision":6,"atMs":1483163528959,"mark":"94631b7157f0bca9","previousMark":"942760ac8cf4c52a","kind":"token","id":"8216d2fa-fc3e-4f6d-84f4-fba93a17e0bc","hash":"x-hfbnQJEAuSyMqv3StPFiJ3Qn5f0SbVeFLrPomewzk","role":"read","orgId":"5a8dc135-11f8-46f3-8a99-3e1d4ca9ca53","deleted":false}');
INSERT INTO public.log VALUES (8, '27b66ce50df22a29', '191b2f4d-3041-48ac-a3d1-daa7726de647', NULL, '{"revision":8,"atMs":1483163529038,"mark":"27b66ce50df22a29","previousMark":"4e4e9f2a3734e7ca","kind":"node","id":"191b2f4d-3041-48ac-a3d1-daa7726de647","name":"agent","pool":"default","tokenHash":"KLCAtmphWp8yX-bT0EUMGFR1F0u8erWfWWlQoCKTMF8","createdAtMs":1483163529038,"revoked":false,"deleted":false,"stints":[{"pool":"default","from":{"revision":8,"atMs":1483163529038},"until":null}]}');
INSERT INTO public.log VALUES (11, '2321a132133273a4', 'f032014f-b3df-4a91-9e09-8ef4e68022ee', NULL, '{"revision":11,"atMs":1483163529160,"mark":"2321a132133273a4","previousMark":"235a27555ec9cef3","kind":"node","id":"f032014f-b3df-4a91-9e09-8ef4e68022ee","name":"rejecting","pool":"default","tokenHash":"4NUmEDPd6LZwQ7vQ-VKBCgelW0xOKo0LA3LqHk8zMO8","createdAtMs":1483163529160,"revoked":false,"deleted":false,"stints":[{"pool":"default","from":{"revision":11,"atMs":1483163529160},"until":null}]}');
INSERT INTO public.log VALUES (12, 'a2714f5be9654da2', 'ff738e45-43f4-4952-9710-f41197b6cb1d', NULL, '{"revision":12,"atMs":1483163529193,"mark":"a2714f5be9654da2","previousMark":"2321a132133273a4","kind":"node","id":"ff738e45-43f4-4952-9710-f41197b6cb1d","name":"distant","pool":"us","tokenHash":"NU2Z3iJUKjYdw6oNEvM0FdRtJOuP2DFfCtCVn2_H0Zc","createdAtMs":1483163529193,"revoked":false,"deleted":false,"stints":[{"pool":"us","from":{"revision":12,"atMs":1483163529193},"until":null}]}');
INSERT INTO public.log VALUES (13, 'e9a0f011c48b0a73', '41301da6-48e9-4c95-bb0d-3b48bbe04a01', NULL, '{"revision":13,"atMs":1483163529221,"mark":"e9a0f011c48b0a73","previousMark":"a2714f5be9654da2","kind":"token","id":"41301da6-48e9-4c95-bb0d-3b48bbe04a01","hash":"i0TTyVSGR7Wi5H9FaSSYEUCYEAIEDL7SQ9mJ_F5dPKk","role":"join","orgId":null,"expiresAtMs":1483249929217,"deleted":false}');
INSERT INTO public.log VALUES (15, '76a17a3af364676a', '65ba5a97-4ed5-4707-b66f-4c9394b323ee', NULL, '{"revision":15,"atMs":1483163529418,"mark":"76a17a3af364676a","previousMark":"4ba5b282b67f7eb1","kind":"zone","id":"65ba5a97-4ed5-4707-b66f-4c9394b323ee","orgId":"5a8dc135-11f8-46f3-8a99-3e1d4ca9ca53","name":"example.net","version":1,"pools":["default","us"],"sizeBytes":0,"createdAtMs":1483163529418,"serial":1798523529,"replacedTtls":[{"version":1,"atMs":1483163529416,"ttlSeconds":300}],"deleted":false,"stints":[{"pool":"default","from":{"revision":15,"atMs":1483163529418},"until":null},{"pool":"us","from":{"revision":15,"atMs":1483163529418},"until":null}]}');
INSERT INTO public.log VALUES (18, 'bbcab36c80b7726f', '02baa058-fc42-44b6-b8e0-fd3d0dbaad07', 21, '{"revision":18,"atMs":1483163529652,"mark":"bbcab36c80b7726f","previousMark":"cac5211f1fbb4f81","kind":"zone","id":"02baa058-fc42-44b6-b8e0-fd3d0dbaad07","orgId":"5a8dc135-11f8-46f3-8a99-3e1d4ca9ca53","name":"staged.example","version":2,"pools":[],"sizeBytes":0,"createdAtMs":1483163529505,"requires":["max_body_mb","tls","waf_exclusions","waf_mode"],"serial":1798523529,"deleted":false,"stints":[]}');
INSERT INTO public.log VALUES (14, '4ba5b282b67f7eb1', 'a34fa057-7f5d-49ea-98a8-b56c845746ee', 23, '{"revision":14,"atMs":1483163529326,"mark":"4ba5b282b67f7eb1","previousMark":"e9a0f011c48b0a73","kind":"zone","id":"a34fa057-7f5d-49ea-98a8-b56c845746ee","orgId":"5a8dc135-11f8-46f3-8a99-3e1d4ca9ca53","name":"example.com","version":1,"pools":["default"],"sizeBytes":198,"createdAtMs":1483163529326,"serial":1798523529,"replacedTtls":[{"version":1,"atMs":1483163529311,"ttlSeconds":300}],"deleted":false,"stints":[{"pool":"default","from":{"revision":14,"atMs":1483163529326},"until":null}]}');
INSERT INTO public.log VALUES (9, 'dd93ca2edf54b126', '419c16f9-eb5e-4a11-9696-de18aa4b2712', 25, '{"revision":9,"atMs":1483163529093,"mark":"dd93ca2edf54b126","previousMark":"27b66ce50df22a29","kind":"node","id":"419c16f9-eb5e-4a11-9696-de18aa4b2712","name":"moved","pool":"default","tokenHash":"wD72RJ-Qwqoit9fN9mD-7nhYqvUakL7opuuGTCTEV6I","createdAtMs":1483163529093,"revoked":false,"deleted":false,"stints":[{"pool":"default","from":{"revision":9,"atMs":1483163529093},"until":null}]}');
INSERT INTO public.log VALUES (10, '235a27555ec9cef3', '2852fd6b-7729-4e9e-8cba-dde187073330', 26, '{"revision":10,"atMs":1483163529123,"mark":"235a27555ec9cef3","previousMark":"dd93ca2edf54b126","kind":"node","id":"2852fd6b-7729-4e9e-8cba-dde187073330","name":"revoked","pool":"default","tokenHash":"oMgc5TWXhZbxgFPVqMpSxdp7JB73QK8pfgGd7CXR1uo","createdAtMs":1483163529123,"revoked":false,"deleted":false,"stints":[{"pool":"default","from":{"revision":10,"atMs":1483163529123},"until":null}]}');
INSERT INTO public.log VALUES (16, 'f72e47ea7f81d2eb', '8b8bdc1b-17f4-4754-b1fa-df48aede2648', 27, '{"revision":16,"atMs":1483163529460,"mark":"f72e47ea7f81d2eb","previousMark":"76a17a3af364676a","kind":"zone","id":"8b8bdc1b-17f4-4754-b1fa-df48aede2648","orgId":"5a8dc135-11f8-46f3-8a99-3e1d4ca9ca53","name":"example.org","version":1,"pools":["default"],"sizeBytes":198,"createdAtMs":1483163529460,"serial":1798523529,"replacedTtls":[{"version":1,"atMs":1483163529458,"ttlSeconds":300}],"deleted":false,"stints":[{"pool":"default","from":{"revision":16,"atMs":1483163529460},"until":null}]}');
INSERT INTO public.log VALUES (17, 'cac5211f1fbb4f81', '02baa058-fc42-44b6-b8e0-fd3d0dbaad07', 18, '{"revision":17,"atMs":1483163529505,"mark":"cac5211f1fbb4f81","previousMark":"f72e47ea7f81d2eb","kind":"zone","id":"02baa058-fc42-44b6-b8e0-fd3d0dbaad07","orgId":"5a8dc135-11f8-46f3-8a99-3e1d4ca9ca53","name":"staged.example","version":1,"pools":[],"sizeBytes":0,"createdAtMs":1483163529505,"requires":["max_body_mb","waf_exclusions","waf_mode"],"serial":1798523529,"deleted":false,"stints":[]}');
INSERT INTO public.log VALUES (19, '06a30136e78b4549', '4330bdf1-585c-4841-884c-c0d6e2e064f5', 20, '{"revision":19,"atMs":1483163529750,"mark":"06a30136e78b4549","previousMark":"bbcab36c80b7726f","kind":"rollout","id":"4330bdf1-585c-4841-884c-c0d6e2e064f5","orgId":"5a8dc135-11f8-46f3-8a99-3e1d4ca9ca53","zoneId":"02baa058-fc42-44b6-b8e0-fd3d0dbaad07","baseVersion":2,"plan":{"waves":["1","10%","50%"],"bakeMs":30000,"manual":false,"checks":[{"host":"staged.example","path":"/","status":null,"compare":true}],"prefersChecks":true,"requires":["rollouts","force_https","max_body_mb","tls","waf_exclusions","waf_mode"]},"addedBytes":0,"state":"running","why":null,"started":{"revision":19,"atMs":1483163529750},"ended":null,"version":null,"waves":[],"controls":[],"isResumed":false,"excused":[],"deleted":false}');
INSERT INTO public.log VALUES (21, '9269e88cce7e35da', '02baa058-fc42-44b6-b8e0-fd3d0dbaad07', NULL, '{"revision":21,"atMs":1483163529858,"mark":"9269e88cce7e35da","previousMark":"c7a3173fd9b33983","kind":"zone","id":"02baa058-fc42-44b6-b8e0-fd3d0dbaad07","orgId":"5a8dc135-11f8-46f3-8a99-3e1d4ca9ca53","name":"staged.example","version":3,"pools":[],"sizeBytes":0,"createdAtMs":1483163529505,"requires":["force_https","max_body_mb","tls","waf_exclusions","waf_mode"],"serial":1798523529,"deleted":false,"stints":[]}');
INSERT INTO public.log VALUES (22, '2afeb1613ecea2c5', '4330bdf1-585c-4841-884c-c0d6e2e064f5', 22, '{"revision":22,"atMs":1483163529868,"mark":"2afeb1613ecea2c5","previousMark":"9269e88cce7e35da","id":"4330bdf1-585c-4841-884c-c0d6e2e064f5","why":"Promoted by local","kind":"rollout","plan":{"waves":["1","10%","50%"],"bakeMs":30000,"checks":[{"host":"staged.example","path":"/","status":null,"compare":true}],"manual":false,"requires":["rollouts","force_https","max_body_mb","tls","waf_exclusions","waf_mode"],"prefersChecks":true},"ended":{"revision":22,"atMs":1483163529868},"orgId":"5a8dc135-11f8-46f3-8a99-3e1d4ca9ca53","state":"completed","waves":[],"zoneId":"02baa058-fc42-44b6-b8e0-fd3d0dbaad07","deleted":true,"excused":[],"started":{"atMs":1483163529750,"revision":19},"version":3,"controls":[],"isResumed":false,"addedBytes":0,"baseVersion":2}');
INSERT INTO public.log VALUES (20, 'c7a3173fd9b33983', '4330bdf1-585c-4841-884c-c0d6e2e064f5', 22, '{"revision":20,"atMs":1483163529805,"mark":"c7a3173fd9b33983","previousMark":"06a30136e78b4549","id":"4330bdf1-585c-4841-884c-c0d6e2e064f5","why":"Wave 1 is empty: no live, undrained and healthy node with a recent enough agent is left","kind":"rollout","plan":{"waves":["1","10%","50%"],"bakeMs":30000,"checks":[{"host":"staged.example","path":"/","status":null,"compare":true}],"manual":false,"requires":["rollouts","force_https","max_body_mb","tls","waf_exclusions","waf_mode"],"prefersChecks":true},"ended":null,"orgId":"5a8dc135-11f8-46f3-8a99-3e1d4ca9ca53","state":"paused","waves":[],"zoneId":"02baa058-fc42-44b6-b8e0-fd3d0dbaad07","deleted":false,"excused":[],"started":{"atMs":1483163529750,"revision":19},"version":null,"controls":[],"isResumed":false,"addedBytes":0,"baseVersion":2}');
INSERT INTO public.log VALUES (23, 'f3476bd185bddd17', 'a34fa057-7f5d-49ea-98a8-b56c845746ee', 24, '{"revision":23,"atMs":1483163530071,"mark":"f3476bd185bddd17","previousMark":"2afeb1613ecea2c5","kind":"zone","id":"a34fa057-7f5d-49ea-98a8-b56c845746ee","orgId":"5a8dc135-11f8-46f3-8a99-3e1d4ca9ca53","name":"example.com","version":2,"pools":["default"],"sizeBytes":210,"createdAtMs":1483163529326,"serial":1798523531,"replacedTtls":[{"version":2,"atMs":1483163530062,"ttlSeconds":300}],"deleted":false,"stints":[{"from":{"atMs":1483163529326,"revision":14},"pool":"default","until":null}]}');
INSERT INTO public.log VALUES (25, 'd2d9a13a903f8189', '419c16f9-eb5e-4a11-9696-de18aa4b2712', NULL, '{"revision":25,"atMs":1483163530199,"mark":"d2d9a13a903f8189","previousMark":"3b04a7b9a2f65ca7","kind":"node","id":"419c16f9-eb5e-4a11-9696-de18aa4b2712","name":"moved","pool":"us","tokenHash":"wD72RJ-Qwqoit9fN9mD-7nhYqvUakL7opuuGTCTEV6I","createdAtMs":1483163529093,"revoked":false,"addresses":{},"deleted":false,"stints":[{"from":{"atMs":1483163529093,"revision":9},"pool":"default","until":{"revision":25,"atMs":1483163530199,"version":null}},{"pool":"us","from":{"revision":25,"atMs":1483163530199},"until":null}]}');
INSERT INTO public.log VALUES (26, 'ab14998155037e48', '2852fd6b-7729-4e9e-8cba-dde187073330', NULL, '{"revision":26,"atMs":1483163530234,"mark":"ab14998155037e48","previousMark":"d2d9a13a903f8189","kind":"node","id":"2852fd6b-7729-4e9e-8cba-dde187073330","name":"revoked","pool":"default","tokenHash":"oMgc5TWXhZbxgFPVqMpSxdp7JB73QK8pfgGd7CXR1uo","createdAtMs":1483163529123,"revoked":true,"deleted":false,"stints":[{"from":{"atMs":1483163529123,"revision":10},"pool":"default","until":null}]}');
INSERT INTO public.log VALUES (27, '9cba7bc65f61cc31', '8b8bdc1b-17f4-4754-b1fa-df48aede2648', 27, '{"revision":27,"atMs":1483163530293,"mark":"9cba7bc65f61cc31","previousMark":"ab14998155037e48","kind":"zone","id":"8b8bdc1b-17f4-4754-b1fa-df48aede2648","orgId":"5a8dc135-11f8-46f3-8a99-3e1d4ca9ca53","name":"example.org","version":2,"pools":[],"sizeBytes":198,"createdAtMs":1483163529460,"serial":1798523531,"replacedTtls":[{"version":2,"atMs":1483163530290,"ttlSeconds":3600}],"deleted":true,"stints":[{"from":{"atMs":1483163529460,"revision":16},"pool":"default","until":{"revision":27,"atMs":1483163530293,"version":2}}]}');
INSERT INTO public.log VALUES (28, 'eedfa0c883cf3daf', 'a34fa057-7f5d-49ea-98a8-b56c845746ee', NULL, '{"revision":28,"atMs":1483163530373,"mark":"eedfa0c883cf3daf","previousMark":"9cba7bc65f61cc31","kind":"zone","id":"a34fa057-7f5d-49ea-98a8-b56c845746ee","orgId":"5a8dc135-11f8-46f3-8a99-3e1d4ca9ca53","name":"example.com","version":4,"pools":["default"],"sizeBytes":198,"createdAtMs":1483163529326,"rollbacks":[{"to":1,"author":"local","version":3}],"serial":1798523533,"deleted":false,"stints":[{"from":{"atMs":1483163529326,"revision":14},"pool":"default","until":null}]}');
INSERT INTO public.log VALUES (24, '3b04a7b9a2f65ca7', 'a34fa057-7f5d-49ea-98a8-b56c845746ee', 28, '{"revision":24,"atMs":1483163530124,"mark":"3b04a7b9a2f65ca7","previousMark":"f3476bd185bddd17","kind":"zone","id":"a34fa057-7f5d-49ea-98a8-b56c845746ee","orgId":"5a8dc135-11f8-46f3-8a99-3e1d4ca9ca53","name":"example.com","version":3,"pools":["default"],"sizeBytes":198,"createdAtMs":1483163529326,"rollbacks":[{"version":3,"to":1,"author":"local"}],"serial":1798523533,"replacedTtls":[{"version":3,"atMs":1483163530116,"ttlSeconds":300}],"deleted":false,"stints":[{"from":{"atMs":1483163529326,"revision":14},"pool":"default","until":null}]}');
INSERT INTO public.log_head VALUES (true, 28, 'eedfa0c883cf3daf', 1483163530373, 0);
INSERT INTO public.nodes VALUES ('191b2f4d-3041-48ac-a3d1-daa7726de647', 'agent', 'default', 'KLCAtmphWp8yX-bT0EUMGFR1F0u8erWfWWlQoCKTMF8', '[{"from": {"atMs": 1483163529038, "revision": 8}, "pool": "default", "until": null}]', '2016-12-31 05:52:09.038+00', NULL, NULL, false, NULL, NULL);
INSERT INTO public.nodes VALUES ('f032014f-b3df-4a91-9e09-8ef4e68022ee', 'rejecting', 'default', '4NUmEDPd6LZwQ7vQ-VKBCgelW0xOKo0LA3LqHk8zMO8', '[{"from": {"atMs": 1483163529160, "revision": 11}, "pool": "default", "until": null}]', '2016-12-31 05:52:09.16+00', NULL, NULL, false, NULL, NULL);
INSERT INTO public.nodes VALUES ('ff738e45-43f4-4952-9710-f41197b6cb1d', 'distant', 'us', 'NU2Z3iJUKjYdw6oNEvM0FdRtJOuP2DFfCtCVn2_H0Zc', '[{"from": {"atMs": 1483163529193, "revision": 12}, "pool": "us", "until": null}]', '2016-12-31 05:52:09.193+00', NULL, NULL, false, NULL, NULL);
INSERT INTO public.nodes VALUES ('419c16f9-eb5e-4a11-9696-de18aa4b2712', 'moved', 'us', 'wD72RJ-Qwqoit9fN9mD-7nhYqvUakL7opuuGTCTEV6I', '[{"from": {"atMs": 1483163529093, "revision": 9}, "pool": "default", "until": {"atMs": 1483163530199, "version": null, "revision": 25}}, {"from": {"atMs": 1483163530199, "revision": 25}, "pool": "us", "until": null}]', '2016-12-31 05:52:09.093+00', NULL, NULL, false, NULL, '{}');
INSERT INTO public.nodes VALUES ('2852fd6b-7729-4e9e-8cba-dde187073330', 'revoked', 'default', 'oMgc5TWXhZbxgFPVqMpSxdp7JB73QK8pfgGd7CXR1uo', '[{"from": {"atMs": 1483163529123, "revision": 10}, "pool": "default", "until": null}]', '2016-12-31 05:52:09.123+00', '2016-12-31 05:52:10.234+00', NULL, false, NULL, NULL);
INSERT INTO public.orgs VALUES ('5a8dc135-11f8-46f3-8a99-3e1d4ca9ca53', 'default', 3, '2016-12-31 05:52:08.755+00', NULL, NULL);
INSERT INTO public.record_sets VALUES ('a34fa057-7f5d-49ea-98a8-b56c845746ee', '@', 'MX', 1, NULL, 3600, '["10 mail.example.com."]');
INSERT INTO public.record_sets VALUES ('a34fa057-7f5d-49ea-98a8-b56c845746ee', '@', 'TXT', 1, NULL, 300, '["a \"quoted\"; café"]');
INSERT INTO public.record_sets VALUES ('8b8bdc1b-17f4-4754-b1fa-df48aede2648', '@', 'MX', 1, NULL, 3600, '["10 mail.example.com."]');
INSERT INTO public.record_sets VALUES ('8b8bdc1b-17f4-4754-b1fa-df48aede2648', '@', 'TXT', 1, NULL, 300, '["a \"quoted\"; café"]');
INSERT INTO public.record_sets VALUES ('8b8bdc1b-17f4-4754-b1fa-df48aede2648', 'www', 'A', 1, NULL, 300, '["192.0.2.1"]');
INSERT INTO public.record_sets VALUES ('a34fa057-7f5d-49ea-98a8-b56c845746ee', 'www', 'A', 1, 2, 300, '["192.0.2.1"]');
INSERT INTO public.record_sets VALUES ('a34fa057-7f5d-49ea-98a8-b56c845746ee', 'www', 'A', 2, 3, 300, '["192.0.2.1","192.0.2.2"]');
INSERT INTO public.record_sets VALUES ('a34fa057-7f5d-49ea-98a8-b56c845746ee', 'www', 'A', 3, NULL, 300, '["192.0.2.1"]');
INSERT INTO public.rollouts VALUES ('4330bdf1-585c-4841-884c-c0d6e2e064f5', '5a8dc135-11f8-46f3-8a99-3e1d4ca9ca53', '02baa058-fc42-44b6-b8e0-fd3d0dbaad07', 19, false, '2016-12-31 05:52:09.868+00', '{"id": "4330bdf1-585c-4841-884c-c0d6e2e064f5", "why": "Promoted by local", "atMs": 1483163529868, "kind": "rollout", "mark": "2afeb1613ecea2c5", "plan": {"waves": ["1", "10%", "50%"], "bakeMs": 30000, "checks": [{"host": "staged.example", "path": "/", "status": null, "compare": true}], "manual": false, "requires": ["rollouts", "force_https", "max_body_mb", "tls", "waf_exclusions", "waf_mode"], "prefersChecks": true}, "ended": {"atMs": 1483163529868, "revision": 22}, "orgId": "5a8dc135-11f8-46f3-8a99-3e1d4ca9ca53", "state": "completed", "waves": [], "zoneId": "02baa058-fc42-44b6-b8e0-fd3d0dbaad07", "deleted": true, "excused": [], "started": {"atMs": 1483163529750, "revision": 19}, "version": 3, "controls": [], "revision": 22, "isResumed": false, "addedBytes": 0, "baseVersion": 2, "previousMark": "9269e88cce7e35da"}', 'local', NULL, '{"force_https": true}', '[]', '{}', 0, '{"settings":[{"name":"force_https","before":"false","after":"true"}],"pools":null,"records":[],"record_sets":{"added":0,"changed":0,"removed":0}}', '{}', '[]', 'v3-9269e88cce7e35da', '{"waves": [], "other_nodes": 0, "bake_left_seconds": null}');
INSERT INTO public.schema_migrations VALUES (0, NULL, NULL, NULL);
INSERT INTO public.schema_migrations VALUES (1, 'initial', 'ee228a12618b4da1da0be678120a20a1', '2016-12-31 05:52:08.309+00');
INSERT INTO public.schema_migrations VALUES (2, 'rollbacks', '3a615585a7fa8bbf9fa63a0f7ff39410', '2016-12-31 05:52:08.314+00');
INSERT INTO public.schema_migrations VALUES (3, 'rollouts', '91a68c9bcf6d6bcbeb5ae0cee36e3766', '2016-12-31 05:52:08.323+00');
INSERT INTO public.schema_migrations VALUES (4, 'certificates', '53413ca72f1a5e16f7f06564461d64d5', '2016-12-31 05:52:08.33+00');
INSERT INTO public.schema_migrations VALUES (5, 'serials-and-addresses', '85318fc5fb812f80035ffdea2518a81e', '2016-12-31 05:52:08.332+00');
INSERT INTO public.schema_migrations VALUES (6, 'teams', '9ed9a86fdc5d35938f4dbb1ebe096015', '2016-12-31 05:52:08.378+00');
INSERT INTO public.tokens VALUES ('1168cb6b-4648-4887-9f6f-802231ede966', 'dvHEfxo8xr7sNaHbBRSvjA6JWZe_3fPh4M4POF597mg', 'operator', 'operator', NULL, NULL, NULL, '2016-12-31 05:52:08.695601+00', NULL, NULL, 'tidemark admin token', NULL);
INSERT INTO public.tokens VALUES ('00feb675-36b1-4e71-b20e-41484b4ac0ca', 'Kc484rN__svoKCN9tM34ogp41SX71USx9xw5lrMEzQA', 'local', 'write', '5a8dc135-11f8-46f3-8a99-3e1d4ca9ca53', NULL, NULL, '2016-12-31 05:52:08.781212+00', NULL, NULL, 'operator', NULL);
INSERT INTO public.tokens VALUES ('ae02328c-8970-47b1-ad38-aef1875d0928', 'gKn4gj3iL0F1FbgkU3ElLYRX8WFUpBT5ovI1XsPEPlw', 'read', 'read', '5a8dc135-11f8-46f3-8a99-3e1d4ca9ca53', NULL, NULL, '2016-12-31 05:52:08.861113+00', NULL, NULL, 'operator', NULL);
INSERT INTO public.tokens VALUES ('41301da6-48e9-4c95-bb0d-3b48bbe04a01', 'i0TTyVSGR7Wi5H9FaSSYEUCYEAIEDL7SQ9mJ_F5dPKk', 'join default', 'join', NULL, 'default', '2017-01-01 05:52:09.217584+00', '2016-12-31 05:52:09.217584+00', NULL, NULL, 'operator', NULL);
INSERT INTO public.zone_versions VALUES ('a34fa057-7f5d-49ea-98a8-b56c845746ee', 1, '4ba5b282b67f7eb1', '{default}', '{"origin": null, "waf_level": "medium"}', '[{"name":"waf_level","before":null,"after":"medium"}]', '{}', 3, 'local', 'Move in', '2016-12-31 05:52:09.326+00', NULL, NULL, false, NULL, NULL);
INSERT INTO public.zone_versions VALUES ('65ba5a97-4ed5-4707-b66f-4c9394b323ee', 1, '76a17a3af364676a', '{default,us}', '{"origin": "https://example.com", "waf_level": "medium"}', '[{"name":"origin","before":null,"after":"https://example.com"},{"name":"waf_level","before":null,"after":"medium"}]', '{}', 0, 'local', NULL, '2016-12-31 05:52:09.418+00', NULL, NULL, false, NULL, NULL);
INSERT INTO public.zone_versions VALUES ('8b8bdc1b-17f4-4754-b1fa-df48aede2648', 1, 'f72e47ea7f81d2eb', '{default}', '{"origin": null, "waf_level": "medium"}', '[{"name":"waf_level","before":null,"after":"medium"}]', '{}', 3, 'local', NULL, '2016-12-31 05:52:09.46+00', NULL, NULL, false, NULL, NULL);
INSERT INTO public.zone_versions VALUES ('02baa058-fc42-44b6-b8e0-fd3d0dbaad07', 1, 'cac5211f1fbb4f81', '{}', '{"origin": null, "waf_mode": "detect", "waf_level": "medium", "max_body_mb": 50, "waf_exclusions": [{"path": "/search", "rule": 942100, "field": "ARGS:q"}]}', '[{"name":"max_body_mb","before":null,"after":"50"},{"name":"waf_exclusions","before":null,"after":"rule 942100 in ARGS:q at /search"},{"name":"waf_level","before":null,"after":"medium"},{"name":"waf_mode","before":null,"after":"detect"}]', '{}', 0, 'local', NULL, '2016-12-31 05:52:09.505+00', NULL, NULL, false, NULL, NULL);
INSERT INTO public.zone_versions VALUES ('02baa058-fc42-44b6-b8e0-fd3d0dbaad07', 2, 'bbcab36c80b7726f', '{}', '{"tls": "custom", "origin": null, "waf_mode": "detect", "waf_level": "medium", "max_body_mb": 50, "waf_exclusions": [{"path": "/search", "rule": 942100, "field": "ARGS:q"}]}', '[{"name":"tls","before":"off","after":"custom"},{"name":"certificate","before":null,"after":"95c3b6b823423819"}]', '{}', 0, 'local', NULL, '2016-12-31 05:52:09.652+00', NULL, NULL, false, '95c3b6b823423819f32049f8c7b23ceecc54547472b2ea11b48f301b6c22081d', NULL);
INSERT INTO public.zone_versions VALUES ('02baa058-fc42-44b6-b8e0-fd3d0dbaad07', 3, '9269e88cce7e35da', '{}', '{"tls": "custom", "origin": null, "waf_mode": "detect", "waf_level": "medium", "force_https": true, "max_body_mb": 50, "waf_exclusions": [{"path": "/search", "rule": 942100, "field": "ARGS:q"}]}', '[{"name":"force_https","before":"false","after":"true"}]', '{}', 0, 'local', NULL, '2016-12-31 05:52:09.858+00', NULL, '4330bdf1-585c-4841-884c-c0d6e2e064f5', false, '95c3b6b823423819f32049f8c7b23ceecc54547472b2ea11b48f301b6c22081d', NULL);
INSERT INTO public.zone_versions VALUES ('a34fa057-7f5d-49ea-98a8-b56c845746ee', 2, 'f3476bd185bddd17', '{default}', '{"origin": null, "waf_level": "medium"}', '[]', '{default}', 4, 'local', 'A second server', '2016-12-31 05:52:10.071+00', NULL, NULL, false, NULL, NULL);
INSERT INTO public.zone_versions VALUES ('a34fa057-7f5d-49ea-98a8-b56c845746ee', 3, '3b04a7b9a2f65ca7', '{default}', '{"origin": null, "waf_level": "medium"}', '[]', '{default}', 3, 'local', 'Roll back to version 1', '2016-12-31 05:52:10.124+00', '[{"to": 1, "author": "local", "version": 3}]', NULL, false, NULL, NULL);
INSERT INTO public.zone_versions VALUES ('8b8bdc1b-17f4-4754-b1fa-df48aede2648', 2, '9cba7bc65f61cc31', '{}', '{"origin": null, "waf_level": "medium"}', '[]', '{default}', 3, 'local', NULL, '2016-12-31 05:52:10.293+00', NULL, NULL, false, NULL, NULL);
INSERT INTO public.zone_versions VALUES ('a34fa057-7f5d-49ea-98a8-b56c845746ee', 4, 'eedfa0c883cf3daf', '{default}', '{"origin": null, "waf_level": "high"}', '[{"name":"waf_level","before":"medium","after":"high"}]', '{default}', 3, 'local', NULL, '2016-12-31 05:52:10.373+00', '[{"to": 1, "author": "local", "version": 3}]', NULL, false, NULL, NULL);
INSERT INTO public.zones VALUES ('65ba5a97-4ed5-4707-b66f-4c9394b323ee', '5a8dc135-11f8-46f3-8a99-3e1d4ca9ca53', 'example.net', 1, '{default,us}', '{"origin": "https://example.com", "waf_level": "medium"}', '[{"from": {"atMs": 1483163529418, "revision": 15}, "pool": "default", "until": null}, {"from": {"atMs": 1483163529418, "revision": 15}, "pool": "us", "until": null}]', 0, 0, '2016-12-31 05:52:09.418+00', '2016-12-31 05:52:09.418+00', false, NULL, NULL, NULL, NULL, 1798523529, '{"atMs": 1483163529416, "version": 1, "ttlSeconds": 300}');
INSERT INTO public.zones VALUES ('02baa058-fc42-44b6-b8e0-fd3d0dbaad07', '5a8dc135-11f8-46f3-8a99-3e1d4ca9ca53', 'staged.example', 3, '{}', '{"tls": "custom", "origin": null, "waf_mode": "detect", "waf_level": "medium", "force_https": true, "max_body_mb": 50, "waf_exclusions": [{"path": "/search", "rule": 942100, "field": "ARGS:q"}]}', '[]', 0, 0, '2016-12-31 05:52:09.505+00', '2016-12-31 05:52:09.858+00', false, NULL, true, '95c3b6b823423819f32049f8c7b23ceecc54547472b2ea11b48f301b6c22081d', NULL, 1798523529, NULL);
INSERT INTO public.zones VALUES ('8b8bdc1b-17f4-4754-b1fa-df48aede2648', '5a8dc135-11f8-46f3-8a99-3e1d4ca9ca53', 'example.org', 2, '{}', '{"origin": null, "waf_level": "medium"}', '[{"from": {"atMs": 1483163529460, "revision": 16}, "pool": "default", "until": {"atMs": 1483163530293, "version": 2, "revision": 27}}]', 3, 198, '2016-12-31 05:52:09.46+00', '2016-12-31 05:52:10.293+00', true, NULL, NULL, NULL, NULL, 1798523531, '{"atMs": 1483163530290, "version": 2, "ttlSeconds": 3600}');
INSERT INTO public.zones VALUES ('a34fa057-7f5d-49ea-98a8-b56c845746ee', '5a8dc135-11f8-46f3-8a99-3e1d4ca9ca53', 'example.com', 4, '{default}', '{"origin": null, "waf_level": "high"}', '[{"from": {"atMs": 1483163529326, "revision": 14}, "pool": "default", "until": null}]', 3, 198, '2016-12-31 05:52:09.326+00', '2016-12-31 05:52:10.373+00', false, '[{"to": 1, "author": "local", "version": 3}]', NULL, NULL, NULL, 1798523533, '{"atMs": 1483163529311, "version": 1, "ttlSeconds": 300}');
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
