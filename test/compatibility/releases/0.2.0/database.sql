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
    challenges jsonb,
    serial bigint
);
INSERT INTO public.certificates VALUES ('ad6aced8-0efe-4a75-8f3b-33e3e4e8b025', '70db6581f7a907885f47d1cfdda6f5717aaf31a8ca11b96819eb1e8ecbfe077d', '-----BEGIN CERTIFICATE-----
MIIBTTCB86ADAgECAhAGCZ+RFrjHkXnckFp4srcsMAoGCCqGSM49BAMCMBkxFzAV
BgNVBAMTDnN0YWdlZC5leGFtcGxlMB4XDTI2MTIyODA0NTkzNVoXDTI3MDMyOTA0
NTkzNVowGTEXMBUGA1UEAxMOc3RhZ2VkLmV4YW1wbGUwWTATBgcqhkjOPQIBBggq
hkjOPQMBBwNCAASzaOxkivQSgkbgmFOvJHPGwBWlXXS5510h36ufA1JkYx+st9x/
OTpHpzkHIUjbnTUU0TVAqXQWu4xE4CZlpeyDox0wGzAZBgNVHREEEjAQgg5zdGFn
ZWQuZXhhbXBsZTAKBggqhkjOPQQDAgNJADBGAiEAmi8qQndzk75HIiAPyjP25LKH
XPhDn7fR9oVO+TreUmkCIQDxBnlVZweGyska50e23xyxxikDnVvoawwhHw2AHgSx
DQ==
', 'fd75fcd3.xbpy5jlGNKc089Ra0xxa/ITNnSdY7tgaHQ3MXBrqZsf8l6yxpz/Whftnwnf7JZOVVzv/CyikhuSn/Rzi+olSsUXao3dSQDmjOhBkOwL0XNSWmcssaLZzd5Rrdmp0YDcMCNeQtK7nBGJ2R7bhlMO62og7662ptVtCeo7w7UdOV+649D5y0xMLo4gECMaIxAbkTSUYw5ehZtzJ1xRKiaOv2Xmb9tfjpBxnFSuXb2+I6VG90bMAzAeU/OUnikquegxu8sDP7kEn6eZNEGZE+WD0yPnEkBiZ06NtyLoJF0EHSpu1r4Meg22zc22dLdUnLBFHkOyQt+zJ3ZuOIZ0GpzrTAXOwq2cKAvzFarRx56s=', 'ca6314818769873704a446371127b5aad218e759be2df6acdb3ba71674461219', '{staged.example}', 'staged.example', '2016-12-30 04:59:35+00', '2017-03-31 04:59:35+00', 'upload');
INSERT INTO public.idempotency_keys VALUES ('150d1f60-2852-4029-9f1d-de639e0fdc50', 'd6f47eb6e7a21bfdbd1b183f99ac0af2', 'u0rgRKkxcVnZ7GZSeevBKKPXXvWIfEp0M0iNtRAXuEg', '{"zone_id":"2e895e7e-058a-4036-a272-b34d77fd722e","zone":"example.com","version":1,"change_id":"v1-b10801b5093aba7b","changed":true,"dry_run":false,"diff":{"settings":[{"name":"waf_level","before":null,"after":"medium"}],"pools":{"before":[],"after":["default"]},"records":[{"name":"@","type":"MX","before":null,"after":{"ttl":3600,"content":["10 mail.example.com."]}},{"name":"@","type":"TXT","before":null,"after":{"ttl":300,"content":["a \"quoted\"; café"]}},{"name":"www","type":"A","before":null,"after":{"ttl":300,"content":["192.0.2.1"]}}],"record_sets":{"added":3,"changed":0,"removed":0}},"notices":[]}', '2016-12-31 04:59:35.83222+00');
INSERT INTO public.idempotency_keys VALUES ('150d1f60-2852-4029-9f1d-de639e0fdc50', '682d45e1df9fcbdee88207f2bedc70a0', 'Logh3C1Ekg_51Mlh7wiC7aGABUL8AZBMuwRlvi_v6xs', '{"zone_id":"2586045d-0466-43c8-9d1c-1344a513ea23","zone":"example.net","version":1,"change_id":"v1-c5cde047d1fb355b","changed":true,"dry_run":false,"diff":{"settings":[{"name":"origin","before":null,"after":"https://example.com"},{"name":"waf_level","before":null,"after":"medium"}],"pools":{"before":[],"after":["default","us"]},"records":[],"record_sets":{"added":0,"changed":0,"removed":0}},"notices":[]}', '2016-12-31 04:59:35.871824+00');
INSERT INTO public.idempotency_keys VALUES ('150d1f60-2852-4029-9f1d-de639e0fdc50', 'aea8da23ccab250c30e7639e0e699c72', 'HQv3QXtg5Dr-kJ5XPo1l6jfjYV7gu3DeCtCu0hgcZhg', '{"zone_id":"b749dff2-cc62-4640-a4f8-212edbc8247b","zone":"example.org","version":1,"change_id":"v1-fcfd7aa76325a0fe","changed":true,"dry_run":false,"diff":{"settings":[{"name":"waf_level","before":null,"after":"medium"}],"pools":{"before":[],"after":["default"]},"records":[{"name":"@","type":"MX","before":null,"after":{"ttl":3600,"content":["10 mail.example.com."]}},{"name":"@","type":"TXT","before":null,"after":{"ttl":300,"content":["a \"quoted\"; café"]}},{"name":"www","type":"A","before":null,"after":{"ttl":300,"content":["192.0.2.1"]}}],"record_sets":{"added":3,"changed":0,"removed":0}},"notices":[]}', '2016-12-31 04:59:35.891164+00');
INSERT INTO public.idempotency_keys VALUES ('150d1f60-2852-4029-9f1d-de639e0fdc50', 'c178cd923f00262108b721a8db6cdad9', 'VuRsSOl90cBQSWrhBlWZLWSS_1d6NcYyjzgEDsiSHZY', '{"zone_id":"ad6aced8-0efe-4a75-8f3b-33e3e4e8b025","zone":"staged.example","version":1,"change_id":"v1-1e64d77b676602ff","changed":true,"dry_run":false,"diff":{"settings":[{"name":"max_body_mb","before":null,"after":"50"},{"name":"waf_exclusions","before":null,"after":"rule 942100 in ARGS:q at /search"},{"name":"waf_level","before":null,"after":"medium"},{"name":"waf_mode","before":null,"after":"detect"}],"pools":null,"records":[],"record_sets":{"added":0,"changed":0,"removed":0}},"notices":[]}', '2016-12-31 04:59:35.913536+00');
INSERT INTO public.idempotency_keys VALUES ('150d1f60-2852-4029-9f1d-de639e0fdc50', '42d1a2f684521fd9c8760c00fb60c4f9', 'O639vGTCmmDVV--wfHBrM48YMs3uQ0pCvTkbW6JbVk8', '{"zone_id":"ad6aced8-0efe-4a75-8f3b-33e3e4e8b025","zone":"staged.example","version":2,"change_id":"v2-f5eacf1316f461fe","changed":true,"dry_run":false,"diff":{"settings":[{"name":"tls","before":"off","after":"custom"},{"name":"certificate","before":null,"after":"70db6581f7a90788"}],"pools":null,"records":[],"record_sets":{"added":0,"changed":0,"removed":0}},"notices":["The certificate comes with no chain, so clients may not trust it.","The zone has no origin, so no edge serves it yet."]}', '2016-12-31 04:59:35.95297+00');
INSERT INTO public.idempotency_keys VALUES ('150d1f60-2852-4029-9f1d-de639e0fdc50', '303645373745497384daf39b39c40f97', 'r3WwS3pfCR_OcAvO1YqgOGuNYbLlAICIzzT_WgY5SxE', '{"id":"330d28e2-58a2-4c40-ab2e-33590ff171b4","zone_id":"ad6aced8-0efe-4a75-8f3b-33e3e4e8b025","zone":"staged.example","state":"running","why":null,"author":"local","reason":null,"created_at":"2016-12-31T04:59:36.015Z","ended_at":null,"base_version":2,"diff":{"settings":[{"name":"force_https","before":"false","after":"true"}],"pools":null,"records":[],"record_sets":{"added":0,"changed":0,"removed":0}},"bake_seconds":30,"manual":false,"checks":[{"host":"staged.example","path":"/","status":null,"compare":true}],"wave":0,"waves":[{"size":"1","nodes":[],"node_count":0,"confirmed":0,"confirmed_in_ms":null,"gates":null},{"size":"10%","nodes":[],"node_count":0,"confirmed":0,"confirmed_in_ms":null,"gates":null},{"size":"50%","nodes":[],"node_count":0,"confirmed":0,"confirmed_in_ms":null,"gates":null}],"bake_left_seconds":null,"other_nodes":null,"version":null,"change_id":null,"withdrawn":false,"withdrawn_in_ms":null,"withdrawing_from":[],"dry_run":false,"notices":[]}', '2016-12-31 04:59:36.011529+00');
INSERT INTO public.idempotency_keys VALUES ('150d1f60-2852-4029-9f1d-de639e0fdc50', 'd7b03614860b6d026c347d64780f9f6f', '4nKOajQBMFh17qjB6euYqOqryBtBQJ9QZsEKAyfoHcg', '{"zone_id":"2e895e7e-058a-4036-a272-b34d77fd722e","zone":"example.com","version":2,"change_id":"v2-a424c4c984062136","changed":true,"dry_run":false,"diff":{"settings":[],"pools":null,"records":[{"name":"www","type":"A","before":{"ttl":300,"content":["192.0.2.1"]},"after":{"ttl":300,"content":["192.0.2.1","192.0.2.2"]}}],"record_sets":{"added":0,"changed":1,"removed":0}},"notices":[]}', '2016-12-31 04:59:36.415381+00');
INSERT INTO public.idempotency_keys VALUES ('150d1f60-2852-4029-9f1d-de639e0fdc50', '10fc36014fc147914bf1d486a820eb7f', 'xXpQpvjbuxAVrE7eX0NsrZmQTPusrnfK-P1MupBdDRE', '{"zone_id":"2e895e7e-058a-4036-a272-b34d77fd722e","zone":"example.com","version":3,"change_id":"v3-240559f483e51423","changed":true,"dry_run":false,"diff":{"settings":[],"pools":null,"records":[{"name":"www","type":"A","before":{"ttl":300,"content":["192.0.2.1","192.0.2.2"]},"after":{"ttl":300,"content":["192.0.2.1"]}}],"record_sets":{"added":0,"changed":1,"removed":0}},"notices":[]}', '2016-12-31 04:59:36.437126+00');
INSERT INTO public.idempotency_keys VALUES ('150d1f60-2852-4029-9f1d-de639e0fdc50', '577f0156d2e632d82d6fe2d5c35f06dc', 'yMM_NNdD1iIAaby8H3FRDSN_xJ4zLV6vDTT5D0Q8FSg', '{"zone_id":"b749dff2-cc62-4640-a4f8-212edbc8247b","zone":"example.org","version":2,"change_id":"v2-e5197262560540ed","changed":true,"dry_run":false,"diff":{"settings":[],"pools":{"before":["default"],"after":[]},"records":[],"record_sets":{"added":0,"changed":0,"removed":0}},"notices":[]}', '2016-12-31 04:59:36.542914+00');
INSERT INTO public.idempotency_keys VALUES ('150d1f60-2852-4029-9f1d-de639e0fdc50', '4a25d2971417501d62210d81cc73864e', 'fCVV2vrD6enqV3NfmL8zZyjIgle3r83rGdQsyXP0cig', '{"zone_id":"2e895e7e-058a-4036-a272-b34d77fd722e","zone":"example.com","version":4,"change_id":"v4-a8c7999e47d16221","changed":true,"dry_run":false,"diff":{"settings":[{"name":"waf_level","before":"medium","after":"high"}],"pools":null,"records":[],"record_sets":{"added":0,"changed":0,"removed":0}},"notices":[]}', '2016-12-31 04:59:36.567778+00');
INSERT INTO public.log VALUES (1, '605a5535788f8878', '00000000-0000-0000-0000-000000000000', NULL, '{"revision":1,"atMs":1483160375231,"mark":"605a5535788f8878","previousMark":"","kind":"database","id":"00000000-0000-0000-0000-000000000000","instance":"1798520374.244124 13572 16391","deleted":false}');
INSERT INTO public.log VALUES (2, '21f2a696e086b5c1', '3cf1b579-9d9d-4f52-b319-00496434b8f5', NULL, '{"revision":2,"atMs":1483160375522,"mark":"21f2a696e086b5c1","previousMark":"605a5535788f8878","kind":"token","id":"3cf1b579-9d9d-4f52-b319-00496434b8f5","hash":"dvHEfxo8xr7sNaHbBRSvjA6JWZe_3fPh4M4POF597mg","role":"operator","orgId":null,"deleted":false}');
INSERT INTO public.log VALUES (3, 'bf4bc1f8196d6a89', '150d1f60-2852-4029-9f1d-de639e0fdc50', NULL, '{"revision":3,"atMs":1483160375552,"mark":"bf4bc1f8196d6a89","previousMark":"21f2a696e086b5c1","kind":"org","id":"150d1f60-2852-4029-9f1d-de639e0fdc50","name":"default","deleted":false}');
INSERT INTO public.log VALUES (4, '2aa61ffd3b0172e4', '1d46e61f-6400-4c8a-be91-c7c2258f858b', NULL, '{"revision":4,"atMs":1483160375592,"mark":"2aa61ffd3b0172e4","previousMark":"bf4bc1f8196d6a89","kind":"token","id":"1d46e61f-6400-4c8a-be91-c7c2258f858b","hash":"Kc484rN__svoKCN9tM34ogp41SX71USx9xw5lrMEzQA","role":"write","orgId":"150d1f60-2852-4029-9f1d-de639e0fdc50","deleted":false}');
INSERT INTO public.log VALUES (5, 'eb019cc1f5b6b609', 'ebb21ed5-e247-425b-a7ba-a32623e69beb', NULL, '{"revision":5,"atMs":1483160375654,"mark":"eb019cc1f5b6b609","previousMark":"2aa61ffd3b0172e4","kind":"token","id":"ebb21ed5-e247-425b-a7ba-a32623e69beb","hash":"gKn4gj3iL0F1FbgkU3ElLYRX8WFUpBT5ovI1XsPEPlw","role":"read","orgId":"150d1f60-2852-4029-9f1d-de639e0fdc50","deleted":false}');
INSERT INTO public.log VALUES (7, 'b01be598f6293305', 'f6917fa5-dad5-4c11-8f22-14afd4cdcd44', 7, '{"revision":7,"atMs":1483160375708,"mark":"b01be598f6293305","previousMark":"aebc3904b37bc96f","kind":"token","id":"f6917fa5-dad5-4c11-8f22-14afd4cdcd44","hash":"x-hfbnQJEAuSyMqv3StPFiJ3Qn5f0SbVeFLrPomewzk","role":"read","orgId":"150d1f60-2852-4029-9f1d-de639e0fdc50","deleted":true}');
INSERT INTO public.log VALUES (6, 'aebc3904b37bc96f', 'f6917fa5-dad5-4c11-8f22-14afd4cdcd44', 7, '{"revision":6,"atMs":1483160375690,"mark":"aebc3904b37bc96f","previousMark":"eb019cc1f5b6b609","kind":"token","id":"f6917fa5-dad5-4c11-8f22-14afd4cdcd44","hash":"x-hfbnQJEAuSyMqv3StPFiJ3Qn5f0SbVeFLrPomewzk","role":"read","orgId":"150d1f60-2852-4029-9f1d-de639e0fdc50","deleted":false}');
INSERT INTO public.log VALUES (8, '2f51be813507c4ea', '12d084d6-39a2-4804-8ad9-681fb3325556', NULL, '{"revision":8,"atMs":1483160375723,"mark":"2f51be813507c4ea","previousMark":"b01be598f6293305","kind":"node","id":"12d084d6-39a2-4804-8ad9-681fb3325556","name":"agent","pool":"default","tokenHash":"KLCAtmphWp8yX-bT0EUMGFR1F0u8erWfWWlQoCKTMF8","createdAtMs":1483160375723,"revoked":false,"deleted":false,"stints":[{"pool":"default","from":{"revision":8,"atMs":1483160375723},"until":null}]}');
INSERT INTO public.log VALUES (11, 'da81fbd7504fd0cb', 'dad3ddb5-bbcf-4182-91fb-f8a354697928', NULL, '{"revision":11,"atMs":1483160375763,"mark":"da81fbd7504fd0cb","previousMark":"0a7969dd84896cdc","kind":"node","id":"dad3ddb5-bbcf-4182-91fb-f8a354697928","name":"rejecting","pool":"default","tokenHash":"4NUmEDPd6LZwQ7vQ-VKBCgelW0xOKo0LA3LqHk8zMO8","createdAtMs":1483160375763,"revoked":false,"deleted":false,"stints":[{"pool":"default","from":{"revision":11,"atMs":1483160375763},"until":null}]}');
INSERT INTO public.log VALUES (12, 'b5b03c30fdd799a1', 'd637f0fe-a8c0-4739-8b04-c9997c531f25', NULL, '{"revision":12,"atMs":1483160375776,"mark":"b5b03c30fdd799a1","previousMark":"da81fbd7504fd0cb","kind":"node","id":"d637f0fe-a8c0-4739-8b04-c9997c531f25","name":"distant","pool":"us","tokenHash":"NU2Z3iJUKjYdw6oNEvM0FdRtJOuP2DFfCtCVn2_H0Zc","createdAtMs":1483160375776,"revoked":false,"deleted":false,"stints":[{"pool":"us","from":{"revision":12,"atMs":1483160375776},"until":null}]}');
INSERT INTO public.log VALUES (13, '4346306c41eec08f', 'd333ce77-89a0-46cc-a356-996753ab39fd', NULL, '{"revision":13,"atMs":1483160375788,"mark":"4346306c41eec08f","previousMark":"b5b03c30fdd799a1","kind":"token","id":"d333ce77-89a0-46cc-a356-996753ab39fd","hash":"i0TTyVSGR7Wi5H9FaSSYEUCYEAIEDL7SQ9mJ_F5dPKk","role":"join","orgId":null,"expiresAtMs":1483246775786,"deleted":false}');
INSERT INTO public.log VALUES (15, 'c5cde047d1fb355b', '2586045d-0466-43c8-9d1c-1344a513ea23', NULL, '{"revision":15,"atMs":1483160375878,"mark":"c5cde047d1fb355b","previousMark":"b10801b5093aba7b","kind":"zone","id":"2586045d-0466-43c8-9d1c-1344a513ea23","orgId":"150d1f60-2852-4029-9f1d-de639e0fdc50","name":"example.net","version":1,"pools":["default","us"],"sizeBytes":0,"createdAtMs":1483160375878,"serial":1798520375,"replacedTtls":[{"version":1,"atMs":1483160375877,"ttlSeconds":300}],"deleted":false,"stints":[{"pool":"default","from":{"revision":15,"atMs":1483160375878},"until":null},{"pool":"us","from":{"revision":15,"atMs":1483160375878},"until":null}]}');
INSERT INTO public.log VALUES (18, 'f5eacf1316f461fe', 'ad6aced8-0efe-4a75-8f3b-33e3e4e8b025', 21, '{"revision":18,"atMs":1483160375978,"mark":"f5eacf1316f461fe","previousMark":"1e64d77b676602ff","kind":"zone","id":"ad6aced8-0efe-4a75-8f3b-33e3e4e8b025","orgId":"150d1f60-2852-4029-9f1d-de639e0fdc50","name":"staged.example","version":2,"pools":[],"sizeBytes":0,"createdAtMs":1483160375919,"requires":["max_body_mb","tls","waf_exclusions","waf_mode"],"serial":1798520375,"deleted":false,"stints":[]}');
INSERT INTO public.log VALUES (14, 'b10801b5093aba7b', '2e895e7e-058a-4036-a272-b34d77fd722e', 23, '{"revision":14,"atMs":1483160375848,"mark":"b10801b5093aba7b","previousMark":"4346306c41eec08f","kind":"zone","id":"2e895e7e-058a-4036-a272-b34d77fd722e","orgId":"150d1f60-2852-4029-9f1d-de639e0fdc50","name":"example.com","version":1,"pools":["default"],"sizeBytes":198,"createdAtMs":1483160375848,"serial":1798520375,"replacedTtls":[{"version":1,"atMs":1483160375846,"ttlSeconds":300}],"deleted":false,"stints":[{"pool":"default","from":{"revision":14,"atMs":1483160375848},"until":null}]}');
INSERT INTO public.log VALUES (9, '6bae5ea50683e3c1', '58e08a79-9c11-4237-9cab-81234d443490', 25, '{"revision":9,"atMs":1483160375740,"mark":"6bae5ea50683e3c1","previousMark":"2f51be813507c4ea","kind":"node","id":"58e08a79-9c11-4237-9cab-81234d443490","name":"moved","pool":"default","tokenHash":"wD72RJ-Qwqoit9fN9mD-7nhYqvUakL7opuuGTCTEV6I","createdAtMs":1483160375740,"revoked":false,"deleted":false,"stints":[{"pool":"default","from":{"revision":9,"atMs":1483160375740},"until":null}]}');
INSERT INTO public.log VALUES (10, '0a7969dd84896cdc', '16c310f5-d079-4ff1-9999-e5114cafb4ed', 26, '{"revision":10,"atMs":1483160375751,"mark":"0a7969dd84896cdc","previousMark":"6bae5ea50683e3c1","kind":"node","id":"16c310f5-d079-4ff1-9999-e5114cafb4ed","name":"revoked","pool":"default","tokenHash":"oMgc5TWXhZbxgFPVqMpSxdp7JB73QK8pfgGd7CXR1uo","createdAtMs":1483160375751,"revoked":false,"deleted":false,"stints":[{"pool":"default","from":{"revision":10,"atMs":1483160375751},"until":null}]}');
INSERT INTO public.log VALUES (16, 'fcfd7aa76325a0fe', 'b749dff2-cc62-4640-a4f8-212edbc8247b', 27, '{"revision":16,"atMs":1483160375895,"mark":"fcfd7aa76325a0fe","previousMark":"c5cde047d1fb355b","kind":"zone","id":"b749dff2-cc62-4640-a4f8-212edbc8247b","orgId":"150d1f60-2852-4029-9f1d-de639e0fdc50","name":"example.org","version":1,"pools":["default"],"sizeBytes":198,"createdAtMs":1483160375895,"serial":1798520375,"replacedTtls":[{"version":1,"atMs":1483160375894,"ttlSeconds":300}],"deleted":false,"stints":[{"pool":"default","from":{"revision":16,"atMs":1483160375895},"until":null}]}');
INSERT INTO public.log VALUES (17, '1e64d77b676602ff', 'ad6aced8-0efe-4a75-8f3b-33e3e4e8b025', 18, '{"revision":17,"atMs":1483160375919,"mark":"1e64d77b676602ff","previousMark":"fcfd7aa76325a0fe","kind":"zone","id":"ad6aced8-0efe-4a75-8f3b-33e3e4e8b025","orgId":"150d1f60-2852-4029-9f1d-de639e0fdc50","name":"staged.example","version":1,"pools":[],"sizeBytes":0,"createdAtMs":1483160375919,"requires":["max_body_mb","waf_exclusions","waf_mode"],"serial":1798520375,"deleted":false,"stints":[]}');
INSERT INTO public.log VALUES (19, '1ed655da5f72bbe6', '330d28e2-58a2-4c40-ab2e-33590ff171b4', 20, '{"revision":19,"atMs":1483160376015,"mark":"1ed655da5f72bbe6","previousMark":"f5eacf1316f461fe","kind":"rollout","id":"330d28e2-58a2-4c40-ab2e-33590ff171b4","orgId":"150d1f60-2852-4029-9f1d-de639e0fdc50","zoneId":"ad6aced8-0efe-4a75-8f3b-33e3e4e8b025","baseVersion":2,"plan":{"waves":["1","10%","50%"],"bakeMs":30000,"manual":false,"checks":[{"host":"staged.example","path":"/","status":null,"compare":true}],"prefersChecks":true,"requires":["rollouts","force_https","max_body_mb","tls","waf_exclusions","waf_mode"]},"addedBytes":0,"state":"running","why":null,"started":{"revision":19,"atMs":1483160376015},"ended":null,"version":null,"waves":[],"controls":[],"isResumed":false,"excused":[],"deleted":false}');
INSERT INTO public.log VALUES (21, '6d68bf08f78775e3', 'ad6aced8-0efe-4a75-8f3b-33e3e4e8b025', NULL, '{"revision":21,"atMs":1483160376050,"mark":"6d68bf08f78775e3","previousMark":"345af52f5029b8f5","kind":"zone","id":"ad6aced8-0efe-4a75-8f3b-33e3e4e8b025","orgId":"150d1f60-2852-4029-9f1d-de639e0fdc50","name":"staged.example","version":3,"pools":[],"sizeBytes":0,"createdAtMs":1483160375919,"requires":["force_https","max_body_mb","tls","waf_exclusions","waf_mode"],"serial":1798520375,"deleted":false,"stints":[]}');
INSERT INTO public.log VALUES (22, 'e50c62a33476292b', '330d28e2-58a2-4c40-ab2e-33590ff171b4', 22, '{"revision":22,"atMs":1483160376052,"mark":"e50c62a33476292b","previousMark":"6d68bf08f78775e3","id":"330d28e2-58a2-4c40-ab2e-33590ff171b4","why":"Promoted by local","kind":"rollout","plan":{"waves":["1","10%","50%"],"bakeMs":30000,"checks":[{"host":"staged.example","path":"/","status":null,"compare":true}],"manual":false,"requires":["rollouts","force_https","max_body_mb","tls","waf_exclusions","waf_mode"],"prefersChecks":true},"ended":{"revision":22,"atMs":1483160376052},"orgId":"150d1f60-2852-4029-9f1d-de639e0fdc50","state":"completed","waves":[],"zoneId":"ad6aced8-0efe-4a75-8f3b-33e3e4e8b025","deleted":true,"excused":[],"started":{"atMs":1483160376015,"revision":19},"version":3,"controls":[],"isResumed":false,"addedBytes":0,"baseVersion":2}');
INSERT INTO public.log VALUES (20, '345af52f5029b8f5', '330d28e2-58a2-4c40-ab2e-33590ff171b4', 22, '{"revision":20,"atMs":1483160376038,"mark":"345af52f5029b8f5","previousMark":"1ed655da5f72bbe6","id":"330d28e2-58a2-4c40-ab2e-33590ff171b4","why":"Wave 1 is empty: no live, undrained and healthy node with a recent enough agent is left","kind":"rollout","plan":{"waves":["1","10%","50%"],"bakeMs":30000,"checks":[{"host":"staged.example","path":"/","status":null,"compare":true}],"manual":false,"requires":["rollouts","force_https","max_body_mb","tls","waf_exclusions","waf_mode"],"prefersChecks":true},"ended":null,"orgId":"150d1f60-2852-4029-9f1d-de639e0fdc50","state":"paused","waves":[],"zoneId":"ad6aced8-0efe-4a75-8f3b-33e3e4e8b025","deleted":false,"excused":[],"started":{"atMs":1483160376015,"revision":19},"version":null,"controls":[],"isResumed":false,"addedBytes":0,"baseVersion":2}');
INSERT INTO public.log VALUES (23, 'a424c4c984062136', '2e895e7e-058a-4036-a272-b34d77fd722e', 24, '{"revision":23,"atMs":1483160376424,"mark":"a424c4c984062136","previousMark":"e50c62a33476292b","kind":"zone","id":"2e895e7e-058a-4036-a272-b34d77fd722e","orgId":"150d1f60-2852-4029-9f1d-de639e0fdc50","name":"example.com","version":2,"pools":["default"],"sizeBytes":210,"createdAtMs":1483160375848,"serial":1798520377,"replacedTtls":[{"version":2,"atMs":1483160376421,"ttlSeconds":300}],"deleted":false,"stints":[{"from":{"atMs":1483160375848,"revision":14},"pool":"default","until":null}]}');
INSERT INTO public.log VALUES (25, '737c3f9e33f810f8', '58e08a79-9c11-4237-9cab-81234d443490', NULL, '{"revision":25,"atMs":1483160376510,"mark":"737c3f9e33f810f8","previousMark":"240559f483e51423","kind":"node","id":"58e08a79-9c11-4237-9cab-81234d443490","name":"moved","pool":"us","tokenHash":"wD72RJ-Qwqoit9fN9mD-7nhYqvUakL7opuuGTCTEV6I","createdAtMs":1483160375740,"revoked":false,"addresses":{},"deleted":false,"stints":[{"from":{"atMs":1483160375740,"revision":9},"pool":"default","until":{"revision":25,"atMs":1483160376510,"version":null}},{"pool":"us","from":{"revision":25,"atMs":1483160376510},"until":null}]}');
INSERT INTO public.log VALUES (26, '9d0d55f414cf2e8b', '16c310f5-d079-4ff1-9999-e5114cafb4ed', NULL, '{"revision":26,"atMs":1483160376527,"mark":"9d0d55f414cf2e8b","previousMark":"737c3f9e33f810f8","kind":"node","id":"16c310f5-d079-4ff1-9999-e5114cafb4ed","name":"revoked","pool":"default","tokenHash":"oMgc5TWXhZbxgFPVqMpSxdp7JB73QK8pfgGd7CXR1uo","createdAtMs":1483160375751,"revoked":true,"deleted":false,"stints":[{"from":{"atMs":1483160375751,"revision":10},"pool":"default","until":null}]}');
INSERT INTO public.log VALUES (27, 'e5197262560540ed', 'b749dff2-cc62-4640-a4f8-212edbc8247b', 27, '{"revision":27,"atMs":1483160376547,"mark":"e5197262560540ed","previousMark":"9d0d55f414cf2e8b","kind":"zone","id":"b749dff2-cc62-4640-a4f8-212edbc8247b","orgId":"150d1f60-2852-4029-9f1d-de639e0fdc50","name":"example.org","version":2,"pools":[],"sizeBytes":198,"createdAtMs":1483160375895,"serial":1798520377,"replacedTtls":[{"version":2,"atMs":1483160376545,"ttlSeconds":3600}],"deleted":true,"stints":[{"from":{"atMs":1483160375895,"revision":16},"pool":"default","until":{"revision":27,"atMs":1483160376547,"version":2}}]}');
INSERT INTO public.log VALUES (28, 'a8c7999e47d16221', '2e895e7e-058a-4036-a272-b34d77fd722e', NULL, '{"revision":28,"atMs":1483160376575,"mark":"a8c7999e47d16221","previousMark":"e5197262560540ed","kind":"zone","id":"2e895e7e-058a-4036-a272-b34d77fd722e","orgId":"150d1f60-2852-4029-9f1d-de639e0fdc50","name":"example.com","version":4,"pools":["default"],"sizeBytes":198,"createdAtMs":1483160375848,"rollbacks":[{"to":1,"author":"local","version":3}],"serial":1798520379,"deleted":false,"stints":[{"from":{"atMs":1483160375848,"revision":14},"pool":"default","until":null}]}');
INSERT INTO public.log VALUES (24, '240559f483e51423', '2e895e7e-058a-4036-a272-b34d77fd722e', 28, '{"revision":24,"atMs":1483160376453,"mark":"240559f483e51423","previousMark":"a424c4c984062136","kind":"zone","id":"2e895e7e-058a-4036-a272-b34d77fd722e","orgId":"150d1f60-2852-4029-9f1d-de639e0fdc50","name":"example.com","version":3,"pools":["default"],"sizeBytes":198,"createdAtMs":1483160375848,"rollbacks":[{"version":3,"to":1,"author":"local"}],"serial":1798520379,"replacedTtls":[{"version":3,"atMs":1483160376449,"ttlSeconds":300}],"deleted":false,"stints":[{"from":{"atMs":1483160375848,"revision":14},"pool":"default","until":null}]}');
INSERT INTO public.log_head VALUES (true, 28, 'a8c7999e47d16221', 1483160376575, 0);
INSERT INTO public.nodes VALUES ('12d084d6-39a2-4804-8ad9-681fb3325556', 'agent', 'default', 'KLCAtmphWp8yX-bT0EUMGFR1F0u8erWfWWlQoCKTMF8', '[{"from": {"atMs": 1483160375723, "revision": 8}, "pool": "default", "until": null}]', '2016-12-31 04:59:35.723+00', NULL, NULL, false, NULL, NULL);
INSERT INTO public.nodes VALUES ('dad3ddb5-bbcf-4182-91fb-f8a354697928', 'rejecting', 'default', '4NUmEDPd6LZwQ7vQ-VKBCgelW0xOKo0LA3LqHk8zMO8', '[{"from": {"atMs": 1483160375763, "revision": 11}, "pool": "default", "until": null}]', '2016-12-31 04:59:35.763+00', NULL, NULL, false, NULL, NULL);
INSERT INTO public.nodes VALUES ('d637f0fe-a8c0-4739-8b04-c9997c531f25', 'distant', 'us', 'NU2Z3iJUKjYdw6oNEvM0FdRtJOuP2DFfCtCVn2_H0Zc', '[{"from": {"atMs": 1483160375776, "revision": 12}, "pool": "us", "until": null}]', '2016-12-31 04:59:35.776+00', NULL, NULL, false, NULL, NULL);
INSERT INTO public.nodes VALUES ('58e08a79-9c11-4237-9cab-81234d443490', 'moved', 'us', 'wD72RJ-Qwqoit9fN9mD-7nhYqvUakL7opuuGTCTEV6I', '[{"from": {"atMs": 1483160375740, "revision": 9}, "pool": "default", "until": {"atMs": 1483160376510, "version": null, "revision": 25}}, {"from": {"atMs": 1483160376510, "revision": 25}, "pool": "us", "until": null}]', '2016-12-31 04:59:35.74+00', NULL, NULL, false, NULL, '{}');
INSERT INTO public.nodes VALUES ('16c310f5-d079-4ff1-9999-e5114cafb4ed', 'revoked', 'default', 'oMgc5TWXhZbxgFPVqMpSxdp7JB73QK8pfgGd7CXR1uo', '[{"from": {"atMs": 1483160375751, "revision": 10}, "pool": "default", "until": null}]', '2016-12-31 04:59:35.751+00', '2016-12-31 04:59:36.527+00', NULL, false, NULL, NULL);
INSERT INTO public.orgs VALUES ('150d1f60-2852-4029-9f1d-de639e0fdc50', 'default', 3, '2016-12-31 04:59:35.552+00', NULL, NULL);
INSERT INTO public.record_sets VALUES ('2e895e7e-058a-4036-a272-b34d77fd722e', '@', 'MX', 1, NULL, 3600, '["10 mail.example.com."]');
INSERT INTO public.record_sets VALUES ('2e895e7e-058a-4036-a272-b34d77fd722e', '@', 'TXT', 1, NULL, 300, '["a \"quoted\"; café"]');
INSERT INTO public.record_sets VALUES ('b749dff2-cc62-4640-a4f8-212edbc8247b', '@', 'MX', 1, NULL, 3600, '["10 mail.example.com."]');
INSERT INTO public.record_sets VALUES ('b749dff2-cc62-4640-a4f8-212edbc8247b', '@', 'TXT', 1, NULL, 300, '["a \"quoted\"; café"]');
INSERT INTO public.record_sets VALUES ('b749dff2-cc62-4640-a4f8-212edbc8247b', 'www', 'A', 1, NULL, 300, '["192.0.2.1"]');
INSERT INTO public.record_sets VALUES ('2e895e7e-058a-4036-a272-b34d77fd722e', 'www', 'A', 1, 2, 300, '["192.0.2.1"]');
INSERT INTO public.record_sets VALUES ('2e895e7e-058a-4036-a272-b34d77fd722e', 'www', 'A', 2, 3, 300, '["192.0.2.1","192.0.2.2"]');
INSERT INTO public.record_sets VALUES ('2e895e7e-058a-4036-a272-b34d77fd722e', 'www', 'A', 3, NULL, 300, '["192.0.2.1"]');
INSERT INTO public.rollouts VALUES ('330d28e2-58a2-4c40-ab2e-33590ff171b4', '150d1f60-2852-4029-9f1d-de639e0fdc50', 'ad6aced8-0efe-4a75-8f3b-33e3e4e8b025', 19, false, '2016-12-31 04:59:36.052+00', '{"id": "330d28e2-58a2-4c40-ab2e-33590ff171b4", "why": "Promoted by local", "atMs": 1483160376052, "kind": "rollout", "mark": "e50c62a33476292b", "plan": {"waves": ["1", "10%", "50%"], "bakeMs": 30000, "checks": [{"host": "staged.example", "path": "/", "status": null, "compare": true}], "manual": false, "requires": ["rollouts", "force_https", "max_body_mb", "tls", "waf_exclusions", "waf_mode"], "prefersChecks": true}, "ended": {"atMs": 1483160376052, "revision": 22}, "orgId": "150d1f60-2852-4029-9f1d-de639e0fdc50", "state": "completed", "waves": [], "zoneId": "ad6aced8-0efe-4a75-8f3b-33e3e4e8b025", "deleted": true, "excused": [], "started": {"atMs": 1483160376015, "revision": 19}, "version": 3, "controls": [], "revision": 22, "isResumed": false, "addedBytes": 0, "baseVersion": 2, "previousMark": "6d68bf08f78775e3"}', 'local', NULL, '{"force_https": true}', '[]', '{}', 0, '{"settings":[{"name":"force_https","before":"false","after":"true"}],"pools":null,"records":[],"record_sets":{"added":0,"changed":0,"removed":0}}', '{}', '[]', 'v3-6d68bf08f78775e3', '{"waves": [], "other_nodes": 0, "bake_left_seconds": null}');
INSERT INTO public.schema_migrations VALUES (0, NULL, NULL, NULL);
INSERT INTO public.schema_migrations VALUES (1, 'initial', 'ee228a12618b4da1da0be678120a20a1', '2016-12-31 04:59:35.141+00');
INSERT INTO public.schema_migrations VALUES (2, 'rollbacks', '3a615585a7fa8bbf9fa63a0f7ff39410', '2016-12-31 04:59:35.146+00');
INSERT INTO public.schema_migrations VALUES (3, 'rollouts', '91a68c9bcf6d6bcbeb5ae0cee36e3766', '2016-12-31 04:59:35.151+00');
INSERT INTO public.schema_migrations VALUES (4, 'certificates', '53413ca72f1a5e16f7f06564461d64d5', '2016-12-31 04:59:35.162+00');
INSERT INTO public.schema_migrations VALUES (5, 'serials-and-addresses', 'acdd5a42005a62d6c18f188fb42f9a34', '2016-12-31 04:59:35.165+00');
INSERT INTO public.tokens VALUES ('3cf1b579-9d9d-4f52-b319-00496434b8f5', 'dvHEfxo8xr7sNaHbBRSvjA6JWZe_3fPh4M4POF597mg', 'operator', 'operator', NULL, NULL, NULL, '2016-12-31 04:59:35.517555+00');
INSERT INTO public.tokens VALUES ('1d46e61f-6400-4c8a-be91-c7c2258f858b', 'Kc484rN__svoKCN9tM34ogp41SX71USx9xw5lrMEzQA', 'local', 'write', '150d1f60-2852-4029-9f1d-de639e0fdc50', NULL, NULL, '2016-12-31 04:59:35.589343+00');
INSERT INTO public.tokens VALUES ('ebb21ed5-e247-425b-a7ba-a32623e69beb', 'gKn4gj3iL0F1FbgkU3ElLYRX8WFUpBT5ovI1XsPEPlw', 'read', 'read', '150d1f60-2852-4029-9f1d-de639e0fdc50', NULL, NULL, '2016-12-31 04:59:35.65255+00');
INSERT INTO public.tokens VALUES ('d333ce77-89a0-46cc-a356-996753ab39fd', 'i0TTyVSGR7Wi5H9FaSSYEUCYEAIEDL7SQ9mJ_F5dPKk', 'join default', 'join', NULL, 'default', '2017-01-01 04:59:35.786451+00', '2016-12-31 04:59:35.786451+00');
INSERT INTO public.zone_versions VALUES ('2e895e7e-058a-4036-a272-b34d77fd722e', 1, 'b10801b5093aba7b', '{default}', '{"origin": null, "waf_level": "medium"}', '[{"name":"waf_level","before":null,"after":"medium"}]', '{}', 3, 'local', 'Move in', '2016-12-31 04:59:35.848+00', NULL, NULL, false, NULL, NULL);
INSERT INTO public.zone_versions VALUES ('2586045d-0466-43c8-9d1c-1344a513ea23', 1, 'c5cde047d1fb355b', '{default,us}', '{"origin": "https://example.com", "waf_level": "medium"}', '[{"name":"origin","before":null,"after":"https://example.com"},{"name":"waf_level","before":null,"after":"medium"}]', '{}', 0, 'local', NULL, '2016-12-31 04:59:35.878+00', NULL, NULL, false, NULL, NULL);
INSERT INTO public.zone_versions VALUES ('b749dff2-cc62-4640-a4f8-212edbc8247b', 1, 'fcfd7aa76325a0fe', '{default}', '{"origin": null, "waf_level": "medium"}', '[{"name":"waf_level","before":null,"after":"medium"}]', '{}', 3, 'local', NULL, '2016-12-31 04:59:35.895+00', NULL, NULL, false, NULL, NULL);
INSERT INTO public.zone_versions VALUES ('ad6aced8-0efe-4a75-8f3b-33e3e4e8b025', 1, '1e64d77b676602ff', '{}', '{"origin": null, "waf_mode": "detect", "waf_level": "medium", "max_body_mb": 50, "waf_exclusions": [{"path": "/search", "rule": 942100, "field": "ARGS:q"}]}', '[{"name":"max_body_mb","before":null,"after":"50"},{"name":"waf_exclusions","before":null,"after":"rule 942100 in ARGS:q at /search"},{"name":"waf_level","before":null,"after":"medium"},{"name":"waf_mode","before":null,"after":"detect"}]', '{}', 0, 'local', NULL, '2016-12-31 04:59:35.919+00', NULL, NULL, false, NULL, NULL);
INSERT INTO public.zone_versions VALUES ('ad6aced8-0efe-4a75-8f3b-33e3e4e8b025', 2, 'f5eacf1316f461fe', '{}', '{"tls": "custom", "origin": null, "waf_mode": "detect", "waf_level": "medium", "max_body_mb": 50, "waf_exclusions": [{"path": "/search", "rule": 942100, "field": "ARGS:q"}]}', '[{"name":"tls","before":"off","after":"custom"},{"name":"certificate","before":null,"after":"70db6581f7a90788"}]', '{}', 0, 'local', NULL, '2016-12-31 04:59:35.978+00', NULL, NULL, false, '70db6581f7a907885f47d1cfdda6f5717aaf31a8ca11b96819eb1e8ecbfe077d', NULL);
INSERT INTO public.zone_versions VALUES ('ad6aced8-0efe-4a75-8f3b-33e3e4e8b025', 3, '6d68bf08f78775e3', '{}', '{"tls": "custom", "origin": null, "waf_mode": "detect", "waf_level": "medium", "force_https": true, "max_body_mb": 50, "waf_exclusions": [{"path": "/search", "rule": 942100, "field": "ARGS:q"}]}', '[{"name":"force_https","before":"false","after":"true"}]', '{}', 0, 'local', NULL, '2016-12-31 04:59:36.05+00', NULL, '330d28e2-58a2-4c40-ab2e-33590ff171b4', false, '70db6581f7a907885f47d1cfdda6f5717aaf31a8ca11b96819eb1e8ecbfe077d', NULL);
INSERT INTO public.zone_versions VALUES ('2e895e7e-058a-4036-a272-b34d77fd722e', 2, 'a424c4c984062136', '{default}', '{"origin": null, "waf_level": "medium"}', '[]', '{default}', 4, 'local', 'A second server', '2016-12-31 04:59:36.424+00', NULL, NULL, false, NULL, NULL);
INSERT INTO public.zone_versions VALUES ('2e895e7e-058a-4036-a272-b34d77fd722e', 3, '240559f483e51423', '{default}', '{"origin": null, "waf_level": "medium"}', '[]', '{default}', 3, 'local', 'Roll back to version 1', '2016-12-31 04:59:36.453+00', '[{"to": 1, "author": "local", "version": 3}]', NULL, false, NULL, NULL);
INSERT INTO public.zone_versions VALUES ('b749dff2-cc62-4640-a4f8-212edbc8247b', 2, 'e5197262560540ed', '{}', '{"origin": null, "waf_level": "medium"}', '[]', '{default}', 3, 'local', NULL, '2016-12-31 04:59:36.547+00', NULL, NULL, false, NULL, NULL);
INSERT INTO public.zone_versions VALUES ('2e895e7e-058a-4036-a272-b34d77fd722e', 4, 'a8c7999e47d16221', '{default}', '{"origin": null, "waf_level": "high"}', '[{"name":"waf_level","before":"medium","after":"high"}]', '{default}', 3, 'local', NULL, '2016-12-31 04:59:36.575+00', '[{"to": 1, "author": "local", "version": 3}]', NULL, false, NULL, NULL);
INSERT INTO public.zones VALUES ('2586045d-0466-43c8-9d1c-1344a513ea23', '150d1f60-2852-4029-9f1d-de639e0fdc50', 'example.net', 1, '{default,us}', '{"origin": "https://example.com", "waf_level": "medium"}', '[{"from": {"atMs": 1483160375878, "revision": 15}, "pool": "default", "until": null}, {"from": {"atMs": 1483160375878, "revision": 15}, "pool": "us", "until": null}]', 0, 0, '2016-12-31 04:59:35.878+00', '2016-12-31 04:59:35.878+00', false, NULL, NULL, NULL, NULL, 1798520375);
INSERT INTO public.zones VALUES ('ad6aced8-0efe-4a75-8f3b-33e3e4e8b025', '150d1f60-2852-4029-9f1d-de639e0fdc50', 'staged.example', 3, '{}', '{"tls": "custom", "origin": null, "waf_mode": "detect", "waf_level": "medium", "force_https": true, "max_body_mb": 50, "waf_exclusions": [{"path": "/search", "rule": 942100, "field": "ARGS:q"}]}', '[]', 0, 0, '2016-12-31 04:59:35.919+00', '2016-12-31 04:59:36.05+00', false, NULL, true, '70db6581f7a907885f47d1cfdda6f5717aaf31a8ca11b96819eb1e8ecbfe077d', NULL, 1798520375);
INSERT INTO public.zones VALUES ('b749dff2-cc62-4640-a4f8-212edbc8247b', '150d1f60-2852-4029-9f1d-de639e0fdc50', 'example.org', 2, '{}', '{"origin": null, "waf_level": "medium"}', '[{"from": {"atMs": 1483160375895, "revision": 16}, "pool": "default", "until": {"atMs": 1483160376547, "version": 2, "revision": 27}}]', 3, 198, '2016-12-31 04:59:35.895+00', '2016-12-31 04:59:36.547+00', true, NULL, NULL, NULL, NULL, 1798520377);
INSERT INTO public.zones VALUES ('2e895e7e-058a-4036-a272-b34d77fd722e', '150d1f60-2852-4029-9f1d-de639e0fdc50', 'example.com', 4, '{default}', '{"origin": null, "waf_level": "high"}', '[{"from": {"atMs": 1483160375848, "revision": 14}, "pool": "default", "until": null}]', 3, 198, '2016-12-31 04:59:35.848+00', '2016-12-31 04:59:36.575+00', false, '[{"to": 1, "author": "local", "version": 3}]', NULL, NULL, NULL, 1798520379);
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
CREATE INDEX record_sets_replaced ON public.record_sets USING btree (zone_id, name) WHERE (until_version IS NOT NULL);
CREATE UNIQUE INDEX rollouts_active ON public.rollouts USING btree (zone_id) WHERE is_active;
CREATE INDEX rollouts_by_zone ON public.rollouts USING btree (zone_id, started_revision);
CREATE INDEX rollouts_finished ON public.rollouts USING btree (finished_at);
CREATE INDEX tokens_by_org ON public.tokens USING btree (org_id, id);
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
ALTER TABLE ONLY public.zone_versions
    ADD CONSTRAINT zone_versions_zone_id_fkey FOREIGN KEY (zone_id) REFERENCES public.zones(id);
ALTER TABLE ONLY public.zones
    ADD CONSTRAINT zones_org_id_fkey FOREIGN KEY (org_id) REFERENCES public.orgs(id);
-- A deleted zone's history and a join token would expire before the fixture does.
UPDATE public.zones SET updated_at = now() WHERE deleted;
UPDATE public.tokens SET expires_at = now() + interval '1 day' WHERE expires_at IS NOT NULL;
