CREATE TABLE public.acme_accounts (
    directory text NOT NULL,
    private_key text NOT NULL,
    url text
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
    drain jsonb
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
    CONSTRAINT tokens_check CHECK (((org_id IS NOT NULL) = (role = ANY (ARRAY['write'::text, 'read'::text])))),
    CONSTRAINT tokens_check1 CHECK (((pool IS NOT NULL) = (role = 'join'::text))),
    CONSTRAINT tokens_role_check CHECK ((role = ANY (ARRAY['operator'::text, 'write'::text, 'read'::text, 'join'::text])))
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
    challenges jsonb
);
INSERT INTO public.certificates VALUES ('dbf6a157-0921-4b17-9517-2955dbbd2150', 'e33dab600e5b219a407ae716f8b6e2d6b89cc911a4ce33bc69920f4d98523bb4', '-----BEGIN CERTIFICATE-----
MIIBTDCB86ADAgECAhBbcx4jedQSv50o9xehPuiWMAoGCCqGSM49BAMCMBkxFzAV
BgNVBAMTDnN0YWdlZC5leGFtcGxlMB4XDTI2MTIyNTEwMDgyNVoXDTI3MDMyNjEw
MDgyNVowGTEXMBUGA1UEAxMOc3RhZ2VkLmV4YW1wbGUwWTATBgcqhkjOPQIBBggq
hkjOPQMBBwNCAAS6PCYDwB0kocYTI2NyJi9jWqbALPxsLAPqdZ4G7vZXPo+v7BNl
g+NJNlbCW8+ypCUqLCWSAYpOjHRih+aS1g8dox0wGzAZBgNVHREEEjAQgg5zdGFn
ZWQuZXhhbXBsZTAKBggqhkjOPQQDAgNIADBFAiEAoWITZ20Mx48EB2nLx53b1QNp
s2NWJkVZo1yr7pUnALwCIBJPePqgzmIJElLo37aTL/4lYEQxMglwl5QvIzaqyeXp
', 'fd75fcd3.zxvcJSj8f9orkYOa4rvqhxpx3/MiZw4L+4XeQN2q4AyuBNkSXVqPsr3mbHAw0fJRrJV5xIJVoJfjddSDXxGg+iTi1irNIIC9nsIbKPcCsART6eE/va+8WD74BATCPG7tOCSWFZf3J54qfpNSTSx9FFEHqK+b9cLmaSNij/brNQpImZ9cQ+nFH/CJzhWi0qNaGa5odW4bCvV6Ef5IKit57XiebADwReYaPaB53ZVvenW8TneytzWrPf0Q/2c0PD+PQV3P8o2gpelZNmq6+50oZ3j/nt82tDAh6FWm0DF0MNDmo6yFFZ3uuG5Ai1Sdvt7iyTTt85e3njzvZ8F7nx+OZcIZyIpkLlVCSRSd2r0=', '13d0261310adca9527450c079f187776cbac6c6cfc1a1f3c380ddd418659adeb', '{staged.example}', 'staged.example', '2016-12-27 10:08:25+00', '2017-03-28 10:08:25+00', 'upload');
INSERT INTO public.idempotency_keys VALUES ('787d4f86-7192-426e-9c45-0080e091a019', '7acc9edcb1d3f03f5a376a1e021a398e', 'u0rgRKkxcVnZ7GZSeevBKKPXXvWIfEp0M0iNtRAXuEg', '{"zone_id":"7ec8d3f2-2ea5-4328-a754-b6ac12d7417b","zone":"example.com","version":1,"change_id":"v1-42fc3148bf57420b","changed":true,"dry_run":false,"diff":{"settings":[{"name":"waf_level","before":null,"after":"medium"}],"pools":{"before":[],"after":["default"]},"records":[{"name":"@","type":"MX","before":null,"after":{"ttl":3600,"content":["10 mail.example.com."]}},{"name":"@","type":"TXT","before":null,"after":{"ttl":300,"content":["a \"quoted\"; café"]}},{"name":"www","type":"A","before":null,"after":{"ttl":300,"content":["192.0.2.1"]}}],"record_sets":{"added":3,"changed":0,"removed":0}},"notices":[]}', '2016-12-28 10:08:25.401622+00');
INSERT INTO public.idempotency_keys VALUES ('787d4f86-7192-426e-9c45-0080e091a019', '30f13a51a5122ebc23ee15cfab63dbd9', 'Logh3C1Ekg_51Mlh7wiC7aGABUL8AZBMuwRlvi_v6xs', '{"zone_id":"6511a17e-a68f-447f-819f-d03272b8366b","zone":"example.net","version":1,"change_id":"v1-8621c79897efc909","changed":true,"dry_run":false,"diff":{"settings":[{"name":"origin","before":null,"after":"https://example.com"},{"name":"waf_level","before":null,"after":"medium"}],"pools":{"before":[],"after":["default","us"]},"records":[],"record_sets":{"added":0,"changed":0,"removed":0}},"notices":[]}', '2016-12-28 10:08:25.423694+00');
INSERT INTO public.idempotency_keys VALUES ('787d4f86-7192-426e-9c45-0080e091a019', 'c6f55363cb698ab51e9ad8754603bdbf', 'HQv3QXtg5Dr-kJ5XPo1l6jfjYV7gu3DeCtCu0hgcZhg', '{"zone_id":"4924e0e6-d1d3-47c6-b9dc-c244e76d0155","zone":"example.org","version":1,"change_id":"v1-5d10e3f927348003","changed":true,"dry_run":false,"diff":{"settings":[{"name":"waf_level","before":null,"after":"medium"}],"pools":{"before":[],"after":["default"]},"records":[{"name":"@","type":"MX","before":null,"after":{"ttl":3600,"content":["10 mail.example.com."]}},{"name":"@","type":"TXT","before":null,"after":{"ttl":300,"content":["a \"quoted\"; café"]}},{"name":"www","type":"A","before":null,"after":{"ttl":300,"content":["192.0.2.1"]}}],"record_sets":{"added":3,"changed":0,"removed":0}},"notices":[]}', '2016-12-28 10:08:25.438875+00');
INSERT INTO public.idempotency_keys VALUES ('787d4f86-7192-426e-9c45-0080e091a019', '6de131404a155e4a48a5a1e138eaf2fc', 'VuRsSOl90cBQSWrhBlWZLWSS_1d6NcYyjzgEDsiSHZY', '{"zone_id":"dbf6a157-0921-4b17-9517-2955dbbd2150","zone":"staged.example","version":1,"change_id":"v1-dab9561c853c3814","changed":true,"dry_run":false,"diff":{"settings":[{"name":"max_body_mb","before":null,"after":"50"},{"name":"waf_exclusions","before":null,"after":"rule 942100 in ARGS:q at /search"},{"name":"waf_level","before":null,"after":"medium"},{"name":"waf_mode","before":null,"after":"detect"}],"pools":null,"records":[],"record_sets":{"added":0,"changed":0,"removed":0}},"notices":[]}', '2016-12-28 10:08:25.453699+00');
INSERT INTO public.idempotency_keys VALUES ('787d4f86-7192-426e-9c45-0080e091a019', 'cd33c32c7b9b833a7b1d299d73bffbcd', 'FLjzmKZlGYsVk3qk4_n2yENtWhmNboYcAWrE6hyL8Uo', '{"zone_id":"dbf6a157-0921-4b17-9517-2955dbbd2150","zone":"staged.example","version":2,"change_id":"v2-881934fd1fe9fbd7","changed":true,"dry_run":false,"diff":{"settings":[{"name":"tls","before":"off","after":"custom"},{"name":"certificate","before":null,"after":"e33dab600e5b219a"}],"pools":null,"records":[],"record_sets":{"added":0,"changed":0,"removed":0}},"notices":["The certificate comes with no chain, so clients may not trust it.","The zone has no origin, so no edge serves it yet."]}', '2016-12-28 10:08:25.485652+00');
INSERT INTO public.idempotency_keys VALUES ('787d4f86-7192-426e-9c45-0080e091a019', 'e53a10d12b47cb4a604b48326332b9d7', 'r3WwS3pfCR_OcAvO1YqgOGuNYbLlAICIzzT_WgY5SxE', '{"id":"9c8cd274-9ddf-496a-8231-67ff2f782b25","zone_id":"dbf6a157-0921-4b17-9517-2955dbbd2150","zone":"staged.example","state":"running","why":null,"author":"local","reason":null,"created_at":"2016-12-28T10:08:25.529Z","ended_at":null,"base_version":2,"diff":{"settings":[{"name":"force_https","before":"false","after":"true"}],"pools":null,"records":[],"record_sets":{"added":0,"changed":0,"removed":0}},"bake_seconds":30,"manual":false,"checks":[{"host":"staged.example","path":"/","status":null,"compare":true}],"wave":0,"waves":[{"size":"1","nodes":[],"node_count":0,"confirmed":0,"confirmed_in_ms":null,"gates":null},{"size":"10%","nodes":[],"node_count":0,"confirmed":0,"confirmed_in_ms":null,"gates":null},{"size":"50%","nodes":[],"node_count":0,"confirmed":0,"confirmed_in_ms":null,"gates":null}],"bake_left_seconds":null,"other_nodes":null,"version":null,"change_id":null,"withdrawn":false,"withdrawn_in_ms":null,"withdrawing_from":[],"dry_run":false,"notices":[]}', '2016-12-28 10:08:25.526134+00');
INSERT INTO public.idempotency_keys VALUES ('787d4f86-7192-426e-9c45-0080e091a019', '2baed8555a035df0d06a5ad1c78f2f11', '4nKOajQBMFh17qjB6euYqOqryBtBQJ9QZsEKAyfoHcg', '{"zone_id":"7ec8d3f2-2ea5-4328-a754-b6ac12d7417b","zone":"example.com","version":2,"change_id":"v2-ac7a3947c5b3c121","changed":true,"dry_run":false,"diff":{"settings":[],"pools":null,"records":[{"name":"www","type":"A","before":{"ttl":300,"content":["192.0.2.1"]},"after":{"ttl":300,"content":["192.0.2.1","192.0.2.2"]}}],"record_sets":{"added":0,"changed":1,"removed":0}},"notices":[]}', '2016-12-28 10:08:25.80416+00');
INSERT INTO public.idempotency_keys VALUES ('787d4f86-7192-426e-9c45-0080e091a019', '143d61254fff55314caadcd56216c255', 'xXpQpvjbuxAVrE7eX0NsrZmQTPusrnfK-P1MupBdDRE', '{"zone_id":"7ec8d3f2-2ea5-4328-a754-b6ac12d7417b","zone":"example.com","version":3,"change_id":"v3-e1d4070870f6b814","changed":true,"dry_run":false,"diff":{"settings":[],"pools":null,"records":[{"name":"www","type":"A","before":{"ttl":300,"content":["192.0.2.1","192.0.2.2"]},"after":{"ttl":300,"content":["192.0.2.1"]}}],"record_sets":{"added":0,"changed":1,"removed":0}},"notices":[]}', '2016-12-28 10:08:25.822206+00');
INSERT INTO public.idempotency_keys VALUES ('787d4f86-7192-426e-9c45-0080e091a019', '00c6cbb1b93f5a64e5ef68700a2b728c', 'yMM_NNdD1iIAaby8H3FRDSN_xJ4zLV6vDTT5D0Q8FSg', '{"zone_id":"4924e0e6-d1d3-47c6-b9dc-c244e76d0155","zone":"example.org","version":2,"change_id":"v2-03ed2c1a68ac7041","changed":true,"dry_run":false,"diff":{"settings":[],"pools":{"before":["default"],"after":[]},"records":[],"record_sets":{"added":0,"changed":0,"removed":0}},"notices":[]}', '2016-12-28 10:08:25.945938+00');
INSERT INTO public.idempotency_keys VALUES ('787d4f86-7192-426e-9c45-0080e091a019', 'f832fcd3413e98f5846b6dd34320ca20', 'fCVV2vrD6enqV3NfmL8zZyjIgle3r83rGdQsyXP0cig', '{"zone_id":"7ec8d3f2-2ea5-4328-a754-b6ac12d7417b","zone":"example.com","version":4,"change_id":"v4-b34705918c984137","changed":true,"dry_run":false,"diff":{"settings":[{"name":"waf_level","before":"medium","after":"high"}],"pools":null,"records":[],"record_sets":{"added":0,"changed":0,"removed":0}},"notices":[]}', '2016-12-28 10:08:25.965835+00');
INSERT INTO public.log VALUES (1, '143d339b06da9577', '00000000-0000-0000-0000-000000000000', NULL, '{"revision":1,"atMs":1482919704876,"mark":"143d339b06da9577","previousMark":"","kind":"database","id":"00000000-0000-0000-0000-000000000000","instance":"1798279703.964826 13572 16391","deleted":false}');
INSERT INTO public.log VALUES (2, 'b5362403a520512d', '0a9f30f3-0453-4e12-82bf-c6b217760542', NULL, '{"revision":2,"atMs":1482919705112,"mark":"b5362403a520512d","previousMark":"143d339b06da9577","kind":"token","id":"0a9f30f3-0453-4e12-82bf-c6b217760542","hash":"dvHEfxo8xr7sNaHbBRSvjA6JWZe_3fPh4M4POF597mg","role":"operator","orgId":null,"deleted":false}');
INSERT INTO public.log VALUES (3, '58971fce16460347', '787d4f86-7192-426e-9c45-0080e091a019', NULL, '{"revision":3,"atMs":1482919705148,"mark":"58971fce16460347","previousMark":"b5362403a520512d","kind":"org","id":"787d4f86-7192-426e-9c45-0080e091a019","name":"default","deleted":false}');
INSERT INTO public.log VALUES (4, '1b95a94bcaaeb4ee', '4edebbf6-1f29-4935-b8d0-9c7dcdf74f79', NULL, '{"revision":4,"atMs":1482919705181,"mark":"1b95a94bcaaeb4ee","previousMark":"58971fce16460347","kind":"token","id":"4edebbf6-1f29-4935-b8d0-9c7dcdf74f79","hash":"Kc484rN__svoKCN9tM34ogp41SX71USx9xw5lrMEzQA","role":"write","orgId":"787d4f86-7192-426e-9c45-0080e091a019","deleted":false}');
INSERT INTO public.log VALUES (5, '01446b373cedd654', 'c94f63ef-31e4-4154-80d3-c30ac3a06f30', NULL, '{"revision":5,"atMs":1482919705248,"mark":"01446b373cedd654","previousMark":"1b95a94bcaaeb4ee","kind":"token","id":"c94f63ef-31e4-4154-80d3-c30ac3a06f30","hash":"gKn4gj3iL0F1FbgkU3ElLYRX8WFUpBT5ovI1XsPEPlw","role":"read","orgId":"787d4f86-7192-426e-9c45-0080e091a019","deleted":false}');
INSERT INTO public.log VALUES (7, '7569cc3a7368bbf7', '6b1794ad-c283-4b9a-8848-2f9948fce346', 7, '{"revision":7,"atMs":1482919705310,"mark":"7569cc3a7368bbf7","previousMark":"df2d02f632940508","kind":"token","id":"6b1794ad-c283-4b9a-8848-2f9948fce346","hash":"x-hfbnQJEAuSyMqv3StPFiJ3Qn5f0SbVeFLrPomewzk","role":"read","orgId":"787d4f86-7192-426e-9c45-0080e091a019","deleted":true}');
INSERT INTO public.log VALUES (6, 'df2d02f632940508', '6b1794ad-c283-4b9a-8848-2f9948fce346', 7, '{"revision":6,"atMs":1482919705301,"mark":"df2d02f632940508","previousMark":"01446b373cedd654","kind":"token","id":"6b1794ad-c283-4b9a-8848-2f9948fce346","hash":"x-hfbnQJEAuSyMqv3StPFiJ3Qn5f0SbVeFLrPomewzk","role":"read","orgId":"787d4f86-7192-426e-9c45-0080e091a019","deleted":false}');
INSERT INTO public.log VALUES (8, '56b2a092c5bdbfe7', 'bdc12390-2da5-450e-b7cf-754de0556979', NULL, '{"revision":8,"atMs":1482919705319,"mark":"56b2a092c5bdbfe7","previousMark":"7569cc3a7368bbf7","kind":"node","id":"bdc12390-2da5-450e-b7cf-754de0556979","name":"agent","pool":"default","tokenHash":"KLCAtmphWp8yX-bT0EUMGFR1F0u8erWfWWlQoCKTMF8","createdAtMs":1482919705319,"revoked":false,"deleted":false,"stints":[{"pool":"default","from":{"revision":8,"atMs":1482919705319},"until":null}]}');
INSERT INTO public.log VALUES (11, 'fdd24358389d5599', '06fd687e-4f89-4613-bc63-7025990f4732', NULL, '{"revision":11,"atMs":1482919705348,"mark":"fdd24358389d5599","previousMark":"0ce00dd75e4cd807","kind":"node","id":"06fd687e-4f89-4613-bc63-7025990f4732","name":"rejecting","pool":"default","tokenHash":"4NUmEDPd6LZwQ7vQ-VKBCgelW0xOKo0LA3LqHk8zMO8","createdAtMs":1482919705348,"revoked":false,"deleted":false,"stints":[{"pool":"default","from":{"revision":11,"atMs":1482919705348},"until":null}]}');
INSERT INTO public.log VALUES (12, '1b308212e5c46d84', '8daf499a-3c6b-4742-b09b-ae32e0798b3a', NULL, '{"revision":12,"atMs":1482919705360,"mark":"1b308212e5c46d84","previousMark":"fdd24358389d5599","kind":"node","id":"8daf499a-3c6b-4742-b09b-ae32e0798b3a","name":"distant","pool":"us","tokenHash":"NU2Z3iJUKjYdw6oNEvM0FdRtJOuP2DFfCtCVn2_H0Zc","createdAtMs":1482919705360,"revoked":false,"deleted":false,"stints":[{"pool":"us","from":{"revision":12,"atMs":1482919705360},"until":null}]}');
INSERT INTO public.log VALUES (13, '62287c3dd4e3fe07', 'e5e1134c-aa26-45a6-9ab0-b4114d83843c', NULL, '{"revision":13,"atMs":1482919705371,"mark":"62287c3dd4e3fe07","previousMark":"1b308212e5c46d84","kind":"token","id":"e5e1134c-aa26-45a6-9ab0-b4114d83843c","hash":"i0TTyVSGR7Wi5H9FaSSYEUCYEAIEDL7SQ9mJ_F5dPKk","role":"join","orgId":null,"expiresAtMs":1483006105369,"deleted":false}');
INSERT INTO public.log VALUES (15, '8621c79897efc909', '6511a17e-a68f-447f-819f-d03272b8366b', NULL, '{"revision":15,"atMs":1482919705427,"mark":"8621c79897efc909","previousMark":"42fc3148bf57420b","kind":"zone","id":"6511a17e-a68f-447f-819f-d03272b8366b","orgId":"787d4f86-7192-426e-9c45-0080e091a019","name":"example.net","version":1,"pools":["default","us"],"sizeBytes":0,"createdAtMs":1482919705427,"deleted":false,"stints":[{"pool":"default","from":{"revision":15,"atMs":1482919705427},"until":null},{"pool":"us","from":{"revision":15,"atMs":1482919705427},"until":null}]}');
INSERT INTO public.log VALUES (17, 'dab9561c853c3814', 'dbf6a157-0921-4b17-9517-2955dbbd2150', 18, '{"revision":17,"atMs":1482919705456,"mark":"dab9561c853c3814","previousMark":"5d10e3f927348003","kind":"zone","id":"dbf6a157-0921-4b17-9517-2955dbbd2150","orgId":"787d4f86-7192-426e-9c45-0080e091a019","name":"staged.example","version":1,"pools":[],"sizeBytes":0,"createdAtMs":1482919705456,"requires":["max_body_mb","waf_exclusions","waf_mode"],"deleted":false,"stints":[]}');
INSERT INTO public.log VALUES (18, '881934fd1fe9fbd7', 'dbf6a157-0921-4b17-9517-2955dbbd2150', 21, '{"revision":18,"atMs":1482919705505,"mark":"881934fd1fe9fbd7","previousMark":"dab9561c853c3814","kind":"zone","id":"dbf6a157-0921-4b17-9517-2955dbbd2150","orgId":"787d4f86-7192-426e-9c45-0080e091a019","name":"staged.example","version":2,"pools":[],"sizeBytes":0,"createdAtMs":1482919705456,"requires":["max_body_mb","tls","waf_exclusions","waf_mode"],"deleted":false,"stints":[]}');
INSERT INTO public.log VALUES (14, '42fc3148bf57420b', '7ec8d3f2-2ea5-4328-a754-b6ac12d7417b', 23, '{"revision":14,"atMs":1482919705408,"mark":"42fc3148bf57420b","previousMark":"62287c3dd4e3fe07","kind":"zone","id":"7ec8d3f2-2ea5-4328-a754-b6ac12d7417b","orgId":"787d4f86-7192-426e-9c45-0080e091a019","name":"example.com","version":1,"pools":["default"],"sizeBytes":198,"createdAtMs":1482919705408,"deleted":false,"stints":[{"pool":"default","from":{"revision":14,"atMs":1482919705408},"until":null}]}');
INSERT INTO public.log VALUES (9, '097e50c1f76e99c4', '542c36ba-7ebd-4e01-9b6c-2fb8f66300b4', 25, '{"revision":9,"atMs":1482919705330,"mark":"097e50c1f76e99c4","previousMark":"56b2a092c5bdbfe7","kind":"node","id":"542c36ba-7ebd-4e01-9b6c-2fb8f66300b4","name":"moved","pool":"default","tokenHash":"wD72RJ-Qwqoit9fN9mD-7nhYqvUakL7opuuGTCTEV6I","createdAtMs":1482919705330,"revoked":false,"deleted":false,"stints":[{"pool":"default","from":{"revision":9,"atMs":1482919705330},"until":null}]}');
INSERT INTO public.log VALUES (10, '0ce00dd75e4cd807', 'b093eac8-17cc-4ee8-b4eb-3a29e05d229e', 26, '{"revision":10,"atMs":1482919705338,"mark":"0ce00dd75e4cd807","previousMark":"097e50c1f76e99c4","kind":"node","id":"b093eac8-17cc-4ee8-b4eb-3a29e05d229e","name":"revoked","pool":"default","tokenHash":"oMgc5TWXhZbxgFPVqMpSxdp7JB73QK8pfgGd7CXR1uo","createdAtMs":1482919705338,"revoked":false,"deleted":false,"stints":[{"pool":"default","from":{"revision":10,"atMs":1482919705338},"until":null}]}');
INSERT INTO public.log VALUES (16, '5d10e3f927348003', '4924e0e6-d1d3-47c6-b9dc-c244e76d0155', 27, '{"revision":16,"atMs":1482919705441,"mark":"5d10e3f927348003","previousMark":"8621c79897efc909","kind":"zone","id":"4924e0e6-d1d3-47c6-b9dc-c244e76d0155","orgId":"787d4f86-7192-426e-9c45-0080e091a019","name":"example.org","version":1,"pools":["default"],"sizeBytes":198,"createdAtMs":1482919705441,"deleted":false,"stints":[{"pool":"default","from":{"revision":16,"atMs":1482919705441},"until":null}]}');
INSERT INTO public.log VALUES (19, '455a38fe6b00c219', '9c8cd274-9ddf-496a-8231-67ff2f782b25', 20, '{"revision":19,"atMs":1482919705529,"mark":"455a38fe6b00c219","previousMark":"881934fd1fe9fbd7","kind":"rollout","id":"9c8cd274-9ddf-496a-8231-67ff2f782b25","orgId":"787d4f86-7192-426e-9c45-0080e091a019","zoneId":"dbf6a157-0921-4b17-9517-2955dbbd2150","baseVersion":2,"plan":{"waves":["1","10%","50%"],"bakeMs":30000,"manual":false,"checks":[{"host":"staged.example","path":"/","status":null,"compare":true}],"prefersChecks":true,"requires":["rollouts","force_https","max_body_mb","tls","waf_exclusions","waf_mode"]},"addedBytes":0,"state":"running","why":null,"started":{"revision":19,"atMs":1482919705529},"ended":null,"version":null,"waves":[],"controls":[],"isResumed":false,"excused":[],"deleted":false}');
INSERT INTO public.log VALUES (21, 'e78d0a81b260ec67', 'dbf6a157-0921-4b17-9517-2955dbbd2150', NULL, '{"revision":21,"atMs":1482919705560,"mark":"e78d0a81b260ec67","previousMark":"04ad38a961a1b224","kind":"zone","id":"dbf6a157-0921-4b17-9517-2955dbbd2150","orgId":"787d4f86-7192-426e-9c45-0080e091a019","name":"staged.example","version":3,"pools":[],"sizeBytes":0,"createdAtMs":1482919705456,"requires":["force_https","max_body_mb","tls","waf_exclusions","waf_mode"],"deleted":false,"stints":[]}');
INSERT INTO public.log VALUES (22, 'b35b0f74117b0485', '9c8cd274-9ddf-496a-8231-67ff2f782b25', 22, '{"revision":22,"atMs":1482919705563,"mark":"b35b0f74117b0485","previousMark":"e78d0a81b260ec67","id":"9c8cd274-9ddf-496a-8231-67ff2f782b25","why":"Promoted by local","kind":"rollout","plan":{"waves":["1","10%","50%"],"bakeMs":30000,"checks":[{"host":"staged.example","path":"/","status":null,"compare":true}],"manual":false,"requires":["rollouts","force_https","max_body_mb","tls","waf_exclusions","waf_mode"],"prefersChecks":true},"ended":{"revision":22,"atMs":1482919705563},"orgId":"787d4f86-7192-426e-9c45-0080e091a019","state":"completed","waves":[],"zoneId":"dbf6a157-0921-4b17-9517-2955dbbd2150","deleted":true,"excused":[],"started":{"atMs":1482919705529,"revision":19},"version":3,"controls":[],"isResumed":false,"addedBytes":0,"baseVersion":2}');
INSERT INTO public.log VALUES (20, '04ad38a961a1b224', '9c8cd274-9ddf-496a-8231-67ff2f782b25', 22, '{"revision":20,"atMs":1482919705551,"mark":"04ad38a961a1b224","previousMark":"455a38fe6b00c219","id":"9c8cd274-9ddf-496a-8231-67ff2f782b25","why":"Wave 1 is empty: no live, undrained and healthy node with a recent enough agent is left","kind":"rollout","plan":{"waves":["1","10%","50%"],"bakeMs":30000,"checks":[{"host":"staged.example","path":"/","status":null,"compare":true}],"manual":false,"requires":["rollouts","force_https","max_body_mb","tls","waf_exclusions","waf_mode"],"prefersChecks":true},"ended":null,"orgId":"787d4f86-7192-426e-9c45-0080e091a019","state":"paused","waves":[],"zoneId":"dbf6a157-0921-4b17-9517-2955dbbd2150","deleted":false,"excused":[],"started":{"atMs":1482919705529,"revision":19},"version":null,"controls":[],"isResumed":false,"addedBytes":0,"baseVersion":2}');
INSERT INTO public.log VALUES (23, 'ac7a3947c5b3c121', '7ec8d3f2-2ea5-4328-a754-b6ac12d7417b', 24, '{"revision":23,"atMs":1482919705809,"mark":"ac7a3947c5b3c121","previousMark":"b35b0f74117b0485","kind":"zone","id":"7ec8d3f2-2ea5-4328-a754-b6ac12d7417b","orgId":"787d4f86-7192-426e-9c45-0080e091a019","name":"example.com","version":2,"pools":["default"],"sizeBytes":210,"createdAtMs":1482919705408,"deleted":false,"stints":[{"from":{"atMs":1482919705408,"revision":14},"pool":"default","until":null}]}');
INSERT INTO public.log VALUES (25, 'b83536d895990275', '542c36ba-7ebd-4e01-9b6c-2fb8f66300b4', NULL, '{"revision":25,"atMs":1482919705920,"mark":"b83536d895990275","previousMark":"e1d4070870f6b814","kind":"node","id":"542c36ba-7ebd-4e01-9b6c-2fb8f66300b4","name":"moved","pool":"us","tokenHash":"wD72RJ-Qwqoit9fN9mD-7nhYqvUakL7opuuGTCTEV6I","createdAtMs":1482919705330,"revoked":false,"deleted":false,"stints":[{"from":{"atMs":1482919705330,"revision":9},"pool":"default","until":{"revision":25,"atMs":1482919705920,"version":null}},{"pool":"us","from":{"revision":25,"atMs":1482919705920},"until":null}]}');
INSERT INTO public.log VALUES (26, 'f0d894bedc236c41', 'b093eac8-17cc-4ee8-b4eb-3a29e05d229e', NULL, '{"revision":26,"atMs":1482919705937,"mark":"f0d894bedc236c41","previousMark":"b83536d895990275","kind":"node","id":"b093eac8-17cc-4ee8-b4eb-3a29e05d229e","name":"revoked","pool":"default","tokenHash":"oMgc5TWXhZbxgFPVqMpSxdp7JB73QK8pfgGd7CXR1uo","createdAtMs":1482919705338,"revoked":true,"deleted":false,"stints":[{"from":{"atMs":1482919705338,"revision":10},"pool":"default","until":null}]}');
INSERT INTO public.log VALUES (27, '03ed2c1a68ac7041', '4924e0e6-d1d3-47c6-b9dc-c244e76d0155', 27, '{"revision":27,"atMs":1482919705948,"mark":"03ed2c1a68ac7041","previousMark":"f0d894bedc236c41","kind":"zone","id":"4924e0e6-d1d3-47c6-b9dc-c244e76d0155","orgId":"787d4f86-7192-426e-9c45-0080e091a019","name":"example.org","version":2,"pools":[],"sizeBytes":198,"createdAtMs":1482919705441,"deleted":true,"stints":[{"from":{"atMs":1482919705441,"revision":16},"pool":"default","until":{"revision":27,"atMs":1482919705948,"version":2}}]}');
INSERT INTO public.log VALUES (28, 'b34705918c984137', '7ec8d3f2-2ea5-4328-a754-b6ac12d7417b', NULL, '{"revision":28,"atMs":1482919705973,"mark":"b34705918c984137","previousMark":"03ed2c1a68ac7041","kind":"zone","id":"7ec8d3f2-2ea5-4328-a754-b6ac12d7417b","orgId":"787d4f86-7192-426e-9c45-0080e091a019","name":"example.com","version":4,"pools":["default"],"sizeBytes":198,"createdAtMs":1482919705408,"rollbacks":[{"to":1,"author":"local","version":3}],"deleted":false,"stints":[{"from":{"atMs":1482919705408,"revision":14},"pool":"default","until":null}]}');
INSERT INTO public.log VALUES (24, 'e1d4070870f6b814', '7ec8d3f2-2ea5-4328-a754-b6ac12d7417b', 28, '{"revision":24,"atMs":1482919705829,"mark":"e1d4070870f6b814","previousMark":"ac7a3947c5b3c121","kind":"zone","id":"7ec8d3f2-2ea5-4328-a754-b6ac12d7417b","orgId":"787d4f86-7192-426e-9c45-0080e091a019","name":"example.com","version":3,"pools":["default"],"sizeBytes":198,"createdAtMs":1482919705408,"rollbacks":[{"version":3,"to":1,"author":"local"}],"deleted":false,"stints":[{"from":{"atMs":1482919705408,"revision":14},"pool":"default","until":null}]}');
INSERT INTO public.log_head VALUES (true, 28, 'b34705918c984137', 1482919705973, 0);
INSERT INTO public.nodes VALUES ('bdc12390-2da5-450e-b7cf-754de0556979', 'agent', 'default', 'KLCAtmphWp8yX-bT0EUMGFR1F0u8erWfWWlQoCKTMF8', '[{"from": {"atMs": 1482919705319, "revision": 8}, "pool": "default", "until": null}]', '2016-12-28 10:08:25.319+00', NULL, NULL, false, NULL);
INSERT INTO public.nodes VALUES ('06fd687e-4f89-4613-bc63-7025990f4732', 'rejecting', 'default', '4NUmEDPd6LZwQ7vQ-VKBCgelW0xOKo0LA3LqHk8zMO8', '[{"from": {"atMs": 1482919705348, "revision": 11}, "pool": "default", "until": null}]', '2016-12-28 10:08:25.348+00', NULL, NULL, false, NULL);
INSERT INTO public.nodes VALUES ('8daf499a-3c6b-4742-b09b-ae32e0798b3a', 'distant', 'us', 'NU2Z3iJUKjYdw6oNEvM0FdRtJOuP2DFfCtCVn2_H0Zc', '[{"from": {"atMs": 1482919705360, "revision": 12}, "pool": "us", "until": null}]', '2016-12-28 10:08:25.36+00', NULL, NULL, false, NULL);
INSERT INTO public.nodes VALUES ('542c36ba-7ebd-4e01-9b6c-2fb8f66300b4', 'moved', 'us', 'wD72RJ-Qwqoit9fN9mD-7nhYqvUakL7opuuGTCTEV6I', '[{"from": {"atMs": 1482919705330, "revision": 9}, "pool": "default", "until": {"atMs": 1482919705920, "version": null, "revision": 25}}, {"from": {"atMs": 1482919705920, "revision": 25}, "pool": "us", "until": null}]', '2016-12-28 10:08:25.33+00', NULL, NULL, false, NULL);
INSERT INTO public.nodes VALUES ('b093eac8-17cc-4ee8-b4eb-3a29e05d229e', 'revoked', 'default', 'oMgc5TWXhZbxgFPVqMpSxdp7JB73QK8pfgGd7CXR1uo', '[{"from": {"atMs": 1482919705338, "revision": 10}, "pool": "default", "until": null}]', '2016-12-28 10:08:25.338+00', '2016-12-28 10:08:25.937+00', NULL, false, NULL);
INSERT INTO public.orgs VALUES ('787d4f86-7192-426e-9c45-0080e091a019', 'default', 3, '2016-12-28 10:08:25.148+00', NULL, NULL);
INSERT INTO public.record_sets VALUES ('7ec8d3f2-2ea5-4328-a754-b6ac12d7417b', '@', 'MX', 1, NULL, 3600, '["10 mail.example.com."]');
INSERT INTO public.record_sets VALUES ('7ec8d3f2-2ea5-4328-a754-b6ac12d7417b', '@', 'TXT', 1, NULL, 300, '["a \"quoted\"; café"]');
INSERT INTO public.record_sets VALUES ('4924e0e6-d1d3-47c6-b9dc-c244e76d0155', '@', 'MX', 1, NULL, 3600, '["10 mail.example.com."]');
INSERT INTO public.record_sets VALUES ('4924e0e6-d1d3-47c6-b9dc-c244e76d0155', '@', 'TXT', 1, NULL, 300, '["a \"quoted\"; café"]');
INSERT INTO public.record_sets VALUES ('4924e0e6-d1d3-47c6-b9dc-c244e76d0155', 'www', 'A', 1, NULL, 300, '["192.0.2.1"]');
INSERT INTO public.record_sets VALUES ('7ec8d3f2-2ea5-4328-a754-b6ac12d7417b', 'www', 'A', 1, 2, 300, '["192.0.2.1"]');
INSERT INTO public.record_sets VALUES ('7ec8d3f2-2ea5-4328-a754-b6ac12d7417b', 'www', 'A', 2, 3, 300, '["192.0.2.1","192.0.2.2"]');
INSERT INTO public.record_sets VALUES ('7ec8d3f2-2ea5-4328-a754-b6ac12d7417b', 'www', 'A', 3, NULL, 300, '["192.0.2.1"]');
INSERT INTO public.rollouts VALUES ('9c8cd274-9ddf-496a-8231-67ff2f782b25', '787d4f86-7192-426e-9c45-0080e091a019', 'dbf6a157-0921-4b17-9517-2955dbbd2150', 19, false, '2016-12-28 10:08:25.563+00', '{"id": "9c8cd274-9ddf-496a-8231-67ff2f782b25", "why": "Promoted by local", "atMs": 1482919705563, "kind": "rollout", "mark": "b35b0f74117b0485", "plan": {"waves": ["1", "10%", "50%"], "bakeMs": 30000, "checks": [{"host": "staged.example", "path": "/", "status": null, "compare": true}], "manual": false, "requires": ["rollouts", "force_https", "max_body_mb", "tls", "waf_exclusions", "waf_mode"], "prefersChecks": true}, "ended": {"atMs": 1482919705563, "revision": 22}, "orgId": "787d4f86-7192-426e-9c45-0080e091a019", "state": "completed", "waves": [], "zoneId": "dbf6a157-0921-4b17-9517-2955dbbd2150", "deleted": true, "excused": [], "started": {"atMs": 1482919705529, "revision": 19}, "version": 3, "controls": [], "revision": 22, "isResumed": false, "addedBytes": 0, "baseVersion": 2, "previousMark": "e78d0a81b260ec67"}', 'local', NULL, '{"force_https": true}', '[]', '{}', 0, '{"settings":[{"name":"force_https","before":"false","after":"true"}],"pools":null,"records":[],"record_sets":{"added":0,"changed":0,"removed":0}}', '{}', '[]', 'v3-e78d0a81b260ec67', '{"waves": [], "other_nodes": 0, "bake_left_seconds": null}');
INSERT INTO public.schema_migrations VALUES (0, NULL, NULL, NULL);
INSERT INTO public.schema_migrations VALUES (1, 'initial', 'ee228a12618b4da1da0be678120a20a1', '2016-12-28 10:08:24.805+00');
INSERT INTO public.schema_migrations VALUES (2, 'rollbacks', '3a615585a7fa8bbf9fa63a0f7ff39410', '2016-12-28 10:08:24.82+00');
INSERT INTO public.schema_migrations VALUES (3, 'rollouts', '91a68c9bcf6d6bcbeb5ae0cee36e3766', '2016-12-28 10:08:24.823+00');
INSERT INTO public.schema_migrations VALUES (4, 'certificates', '53413ca72f1a5e16f7f06564461d64d5', '2016-12-28 10:08:24.83+00');
INSERT INTO public.tokens VALUES ('0a9f30f3-0453-4e12-82bf-c6b217760542', 'dvHEfxo8xr7sNaHbBRSvjA6JWZe_3fPh4M4POF597mg', 'operator', 'operator', NULL, NULL, NULL, '2016-12-28 10:08:25.107998+00');
INSERT INTO public.tokens VALUES ('4edebbf6-1f29-4935-b8d0-9c7dcdf74f79', 'Kc484rN__svoKCN9tM34ogp41SX71USx9xw5lrMEzQA', 'local', 'write', '787d4f86-7192-426e-9c45-0080e091a019', NULL, NULL, '2016-12-28 10:08:25.179038+00');
INSERT INTO public.tokens VALUES ('c94f63ef-31e4-4154-80d3-c30ac3a06f30', 'gKn4gj3iL0F1FbgkU3ElLYRX8WFUpBT5ovI1XsPEPlw', 'read', 'read', '787d4f86-7192-426e-9c45-0080e091a019', NULL, NULL, '2016-12-28 10:08:25.243993+00');
INSERT INTO public.tokens VALUES ('e5e1134c-aa26-45a6-9ab0-b4114d83843c', 'i0TTyVSGR7Wi5H9FaSSYEUCYEAIEDL7SQ9mJ_F5dPKk', 'join default', 'join', NULL, 'default', '2016-12-29 10:08:25.369324+00', '2016-12-28 10:08:25.369324+00');
INSERT INTO public.zone_versions VALUES ('7ec8d3f2-2ea5-4328-a754-b6ac12d7417b', 1, '42fc3148bf57420b', '{default}', '{"origin": null, "waf_level": "medium"}', '[{"name":"waf_level","before":null,"after":"medium"}]', '{}', 3, 'local', 'Move in', '2016-12-28 10:08:25.408+00', NULL, NULL, false, NULL, NULL);
INSERT INTO public.zone_versions VALUES ('6511a17e-a68f-447f-819f-d03272b8366b', 1, '8621c79897efc909', '{default,us}', '{"origin": "https://example.com", "waf_level": "medium"}', '[{"name":"origin","before":null,"after":"https://example.com"},{"name":"waf_level","before":null,"after":"medium"}]', '{}', 0, 'local', NULL, '2016-12-28 10:08:25.427+00', NULL, NULL, false, NULL, NULL);
INSERT INTO public.zone_versions VALUES ('4924e0e6-d1d3-47c6-b9dc-c244e76d0155', 1, '5d10e3f927348003', '{default}', '{"origin": null, "waf_level": "medium"}', '[{"name":"waf_level","before":null,"after":"medium"}]', '{}', 3, 'local', NULL, '2016-12-28 10:08:25.441+00', NULL, NULL, false, NULL, NULL);
INSERT INTO public.zone_versions VALUES ('dbf6a157-0921-4b17-9517-2955dbbd2150', 1, 'dab9561c853c3814', '{}', '{"origin": null, "waf_mode": "detect", "waf_level": "medium", "max_body_mb": 50, "waf_exclusions": [{"path": "/search", "rule": 942100, "field": "ARGS:q"}]}', '[{"name":"max_body_mb","before":null,"after":"50"},{"name":"waf_exclusions","before":null,"after":"rule 942100 in ARGS:q at /search"},{"name":"waf_level","before":null,"after":"medium"},{"name":"waf_mode","before":null,"after":"detect"}]', '{}', 0, 'local', NULL, '2016-12-28 10:08:25.456+00', NULL, NULL, false, NULL, NULL);
INSERT INTO public.zone_versions VALUES ('dbf6a157-0921-4b17-9517-2955dbbd2150', 2, '881934fd1fe9fbd7', '{}', '{"tls": "custom", "origin": null, "waf_mode": "detect", "waf_level": "medium", "max_body_mb": 50, "waf_exclusions": [{"path": "/search", "rule": 942100, "field": "ARGS:q"}]}', '[{"name":"tls","before":"off","after":"custom"},{"name":"certificate","before":null,"after":"e33dab600e5b219a"}]', '{}', 0, 'local', NULL, '2016-12-28 10:08:25.505+00', NULL, NULL, false, 'e33dab600e5b219a407ae716f8b6e2d6b89cc911a4ce33bc69920f4d98523bb4', NULL);
INSERT INTO public.zone_versions VALUES ('dbf6a157-0921-4b17-9517-2955dbbd2150', 3, 'e78d0a81b260ec67', '{}', '{"tls": "custom", "origin": null, "waf_mode": "detect", "waf_level": "medium", "force_https": true, "max_body_mb": 50, "waf_exclusions": [{"path": "/search", "rule": 942100, "field": "ARGS:q"}]}', '[{"name":"force_https","before":"false","after":"true"}]', '{}', 0, 'local', NULL, '2016-12-28 10:08:25.56+00', NULL, '9c8cd274-9ddf-496a-8231-67ff2f782b25', false, 'e33dab600e5b219a407ae716f8b6e2d6b89cc911a4ce33bc69920f4d98523bb4', NULL);
INSERT INTO public.zone_versions VALUES ('7ec8d3f2-2ea5-4328-a754-b6ac12d7417b', 2, 'ac7a3947c5b3c121', '{default}', '{"origin": null, "waf_level": "medium"}', '[]', '{default}', 4, 'local', 'A second server', '2016-12-28 10:08:25.809+00', NULL, NULL, false, NULL, NULL);
INSERT INTO public.zone_versions VALUES ('7ec8d3f2-2ea5-4328-a754-b6ac12d7417b', 3, 'e1d4070870f6b814', '{default}', '{"origin": null, "waf_level": "medium"}', '[]', '{default}', 3, 'local', 'Roll back to version 1', '2016-12-28 10:08:25.829+00', '[{"to": 1, "author": "local", "version": 3}]', NULL, false, NULL, NULL);
INSERT INTO public.zone_versions VALUES ('4924e0e6-d1d3-47c6-b9dc-c244e76d0155', 2, '03ed2c1a68ac7041', '{}', '{"origin": null, "waf_level": "medium"}', '[]', '{default}', 3, 'local', NULL, '2016-12-28 10:08:25.948+00', NULL, NULL, false, NULL, NULL);
INSERT INTO public.zone_versions VALUES ('7ec8d3f2-2ea5-4328-a754-b6ac12d7417b', 4, 'b34705918c984137', '{default}', '{"origin": null, "waf_level": "high"}', '[{"name":"waf_level","before":"medium","after":"high"}]', '{default}', 3, 'local', NULL, '2016-12-28 10:08:25.973+00', '[{"to": 1, "author": "local", "version": 3}]', NULL, false, NULL, NULL);
INSERT INTO public.zones VALUES ('6511a17e-a68f-447f-819f-d03272b8366b', '787d4f86-7192-426e-9c45-0080e091a019', 'example.net', 1, '{default,us}', '{"origin": "https://example.com", "waf_level": "medium"}', '[{"from": {"atMs": 1482919705427, "revision": 15}, "pool": "default", "until": null}, {"from": {"atMs": 1482919705427, "revision": 15}, "pool": "us", "until": null}]', 0, 0, '2016-12-28 10:08:25.427+00', '2016-12-28 10:08:25.427+00', false, NULL, NULL, NULL, NULL);
INSERT INTO public.zones VALUES ('dbf6a157-0921-4b17-9517-2955dbbd2150', '787d4f86-7192-426e-9c45-0080e091a019', 'staged.example', 3, '{}', '{"tls": "custom", "origin": null, "waf_mode": "detect", "waf_level": "medium", "force_https": true, "max_body_mb": 50, "waf_exclusions": [{"path": "/search", "rule": 942100, "field": "ARGS:q"}]}', '[]', 0, 0, '2016-12-28 10:08:25.456+00', '2016-12-28 10:08:25.56+00', false, NULL, true, 'e33dab600e5b219a407ae716f8b6e2d6b89cc911a4ce33bc69920f4d98523bb4', NULL);
INSERT INTO public.zones VALUES ('4924e0e6-d1d3-47c6-b9dc-c244e76d0155', '787d4f86-7192-426e-9c45-0080e091a019', 'example.org', 2, '{}', '{"origin": null, "waf_level": "medium"}', '[{"from": {"atMs": 1482919705441, "revision": 16}, "pool": "default", "until": {"atMs": 1482919705948, "version": 2, "revision": 27}}]', 3, 198, '2016-12-28 10:08:25.441+00', '2016-12-28 10:08:25.948+00', true, NULL, NULL, NULL, NULL);
INSERT INTO public.zones VALUES ('7ec8d3f2-2ea5-4328-a754-b6ac12d7417b', '787d4f86-7192-426e-9c45-0080e091a019', 'example.com', 4, '{default}', '{"origin": null, "waf_level": "high"}', '[{"from": {"atMs": 1482919705408, "revision": 14}, "pool": "default", "until": null}]', 3, 198, '2016-12-28 10:08:25.408+00', '2016-12-28 10:08:25.973+00', false, '[{"to": 1, "author": "local", "version": 3}]', NULL, NULL, NULL);
ALTER TABLE ONLY public.acme_accounts
    ADD CONSTRAINT acme_accounts_pkey PRIMARY KEY (directory);
ALTER TABLE ONLY public.certificates
    ADD CONSTRAINT certificates_pkey PRIMARY KEY (zone_id, id);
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
ALTER TABLE ONLY public.zone_versions
    ADD CONSTRAINT zone_versions_pkey PRIMARY KEY (zone_id, version);
ALTER TABLE ONLY public.zones
    ADD CONSTRAINT zones_pkey PRIMARY KEY (id);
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
CREATE UNIQUE INDEX rollouts_active ON public.rollouts USING btree (zone_id) WHERE is_active;
CREATE INDEX rollouts_by_zone ON public.rollouts USING btree (zone_id, started_revision);
CREATE INDEX rollouts_finished ON public.rollouts USING btree (finished_at);
CREATE INDEX tokens_by_org ON public.tokens USING btree (org_id, id);
CREATE INDEX zones_by_org ON public.zones USING btree (org_id, name) WHERE (NOT deleted);
CREATE INDEX zones_by_reversed_name ON public.zones USING btree (reverse(name)) WHERE (NOT deleted);
CREATE INDEX zones_deleted ON public.zones USING btree (updated_at) WHERE deleted;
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
ALTER TABLE ONLY public.zone_versions
    ADD CONSTRAINT zone_versions_zone_id_fkey FOREIGN KEY (zone_id) REFERENCES public.zones(id);
ALTER TABLE ONLY public.zones
    ADD CONSTRAINT zones_org_id_fkey FOREIGN KEY (org_id) REFERENCES public.orgs(id);
-- A deleted zone's history and a join token would expire before the fixture does.
UPDATE public.zones SET updated_at = now() WHERE deleted;
UPDATE public.tokens SET expires_at = now() + interval '1 day' WHERE expires_at IS NOT NULL;
