CREATE TABLE public.idempotency_keys (
    org_id uuid NOT NULL,
    key text NOT NULL,
    request_hash text NOT NULL,
    answer json,
    created_at timestamp with time zone DEFAULT now() NOT NULL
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
    deleted_at timestamp with time zone
);
CREATE TABLE public.orgs (
    id uuid NOT NULL,
    name text NOT NULL COLLATE pg_catalog."C",
    zone_count integer DEFAULT 0 NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    deleted_at timestamp with time zone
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
    rollbacks jsonb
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
    rollbacks jsonb
);
INSERT INTO public.idempotency_keys VALUES ('9f610868-d5e6-439e-823d-83230e26afaf', '0e957c9d175438f200813c197fd83da8', 'u0rgRKkxcVnZ7GZSeevBKKPXXvWIfEp0M0iNtRAXuEg', '{"zone_id":"96da7ee6-d78a-4313-a56b-37caec870870","zone":"example.com","version":1,"change_id":"v1-393352297c18ae3f","changed":true,"dry_run":false,"diff":{"settings":[{"name":"waf_level","before":null,"after":"medium"}],"pools":{"before":[],"after":["default"]},"records":[{"name":"@","type":"MX","before":null,"after":{"ttl":3600,"content":["10 mail.example.com."]}},{"name":"@","type":"TXT","before":null,"after":{"ttl":300,"content":["a \"quoted\"; café"]}},{"name":"www","type":"A","before":null,"after":{"ttl":300,"content":["192.0.2.1"]}}],"record_sets":{"added":3,"changed":0,"removed":0}},"notices":[]}', '2016-12-27 16:31:47.438196+00');
INSERT INTO public.idempotency_keys VALUES ('9f610868-d5e6-439e-823d-83230e26afaf', '66c4ae2c8fd755d9966c62baf6fd9f9b', 'Logh3C1Ekg_51Mlh7wiC7aGABUL8AZBMuwRlvi_v6xs', '{"zone_id":"90afcdbf-24ac-4da6-9498-8d9cdb602206","zone":"example.net","version":1,"change_id":"v1-68984e3a61b238a2","changed":true,"dry_run":false,"diff":{"settings":[{"name":"origin","before":null,"after":"https://example.com"},{"name":"waf_level","before":null,"after":"medium"}],"pools":{"before":[],"after":["default","us"]},"records":[],"record_sets":{"added":0,"changed":0,"removed":0}},"notices":[]}', '2016-12-27 16:31:47.480736+00');
INSERT INTO public.idempotency_keys VALUES ('9f610868-d5e6-439e-823d-83230e26afaf', '9861445b1923156996184c28c4252186', 'HQv3QXtg5Dr-kJ5XPo1l6jfjYV7gu3DeCtCu0hgcZhg', '{"zone_id":"1d5b2778-a32e-410d-937d-2b69f365dbc3","zone":"example.org","version":1,"change_id":"v1-294abd13cffa3dd8","changed":true,"dry_run":false,"diff":{"settings":[{"name":"waf_level","before":null,"after":"medium"}],"pools":{"before":[],"after":["default"]},"records":[{"name":"@","type":"MX","before":null,"after":{"ttl":3600,"content":["10 mail.example.com."]}},{"name":"@","type":"TXT","before":null,"after":{"ttl":300,"content":["a \"quoted\"; café"]}},{"name":"www","type":"A","before":null,"after":{"ttl":300,"content":["192.0.2.1"]}}],"record_sets":{"added":3,"changed":0,"removed":0}},"notices":[]}', '2016-12-27 16:31:47.50565+00');
INSERT INTO public.idempotency_keys VALUES ('9f610868-d5e6-439e-823d-83230e26afaf', 'd3006ae49d2a295650b4b8c130b8d432', '4nKOajQBMFh17qjB6euYqOqryBtBQJ9QZsEKAyfoHcg', '{"zone_id":"96da7ee6-d78a-4313-a56b-37caec870870","zone":"example.com","version":2,"change_id":"v2-4c621db1705e667a","changed":true,"dry_run":false,"diff":{"settings":[],"pools":null,"records":[{"name":"www","type":"A","before":{"ttl":300,"content":["192.0.2.1"]},"after":{"ttl":300,"content":["192.0.2.1","192.0.2.2"]}}],"record_sets":{"added":0,"changed":1,"removed":0}},"notices":[]}', '2016-12-27 16:31:48.093932+00');
INSERT INTO public.idempotency_keys VALUES ('9f610868-d5e6-439e-823d-83230e26afaf', 'a9135cd69009488611cf774502119100', 'xXpQpvjbuxAVrE7eX0NsrZmQTPusrnfK-P1MupBdDRE', '{"zone_id":"96da7ee6-d78a-4313-a56b-37caec870870","zone":"example.com","version":3,"change_id":"v3-12f8453589604e12","changed":true,"dry_run":false,"diff":{"settings":[],"pools":null,"records":[{"name":"www","type":"A","before":{"ttl":300,"content":["192.0.2.1","192.0.2.2"]},"after":{"ttl":300,"content":["192.0.2.1"]}}],"record_sets":{"added":0,"changed":1,"removed":0}},"notices":[]}', '2016-12-27 16:31:48.127811+00');
INSERT INTO public.idempotency_keys VALUES ('9f610868-d5e6-439e-823d-83230e26afaf', '5eb25344f01f510778cd94136828429b', 'yMM_NNdD1iIAaby8H3FRDSN_xJ4zLV6vDTT5D0Q8FSg', '{"zone_id":"1d5b2778-a32e-410d-937d-2b69f365dbc3","zone":"example.org","version":2,"change_id":"v2-bcb4c45cb363de9f","changed":true,"dry_run":false,"diff":{"settings":[],"pools":{"before":["default"],"after":[]},"records":[],"record_sets":{"added":0,"changed":0,"removed":0}},"notices":[]}', '2016-12-27 16:31:48.252265+00');
INSERT INTO public.idempotency_keys VALUES ('9f610868-d5e6-439e-823d-83230e26afaf', '4a6b73902dd85a896b626afef20d60bf', 'fCVV2vrD6enqV3NfmL8zZyjIgle3r83rGdQsyXP0cig', '{"zone_id":"96da7ee6-d78a-4313-a56b-37caec870870","zone":"example.com","version":4,"change_id":"v4-5f479493571281c0","changed":true,"dry_run":false,"diff":{"settings":[{"name":"waf_level","before":"medium","after":"high"}],"pools":null,"records":[],"record_sets":{"added":0,"changed":0,"removed":0}},"notices":[]}', '2016-12-27 16:31:48.280524+00');
INSERT INTO public.log VALUES (1, 'ee52aa31ece7d223', '00000000-0000-0000-0000-000000000000', NULL, '{"revision":1,"atMs":1482856306643,"mark":"ee52aa31ece7d223","previousMark":"","kind":"database","id":"00000000-0000-0000-0000-000000000000","instance":"1798216305.517803 13572 16391","deleted":false}');
INSERT INTO public.log VALUES (2, '774822c1c65c35d4', 'e5b75578-ceed-467d-a505-8f1bcffb6edf', NULL, '{"revision":2,"atMs":1482856306952,"mark":"774822c1c65c35d4","previousMark":"ee52aa31ece7d223","kind":"token","id":"e5b75578-ceed-467d-a505-8f1bcffb6edf","hash":"dvHEfxo8xr7sNaHbBRSvjA6JWZe_3fPh4M4POF597mg","role":"operator","orgId":null,"deleted":false}');
INSERT INTO public.log VALUES (3, '7048b9d8e75ff5bc', '9f610868-d5e6-439e-823d-83230e26afaf', NULL, '{"revision":3,"atMs":1482856306993,"mark":"7048b9d8e75ff5bc","previousMark":"774822c1c65c35d4","kind":"org","id":"9f610868-d5e6-439e-823d-83230e26afaf","name":"default","deleted":false}');
INSERT INTO public.log VALUES (4, '089e7e8fe0d13699', '14a18f65-1cb6-47fc-93b0-fb8e1d781617', NULL, '{"revision":4,"atMs":1482856307039,"mark":"089e7e8fe0d13699","previousMark":"7048b9d8e75ff5bc","kind":"token","id":"14a18f65-1cb6-47fc-93b0-fb8e1d781617","hash":"Kc484rN__svoKCN9tM34ogp41SX71USx9xw5lrMEzQA","role":"write","orgId":"9f610868-d5e6-439e-823d-83230e26afaf","deleted":false}');
INSERT INTO public.log VALUES (5, '1eb66e813b1fbf51', 'acfcc77c-dab3-409a-9c18-2199f869ef6b', NULL, '{"revision":5,"atMs":1482856307092,"mark":"1eb66e813b1fbf51","previousMark":"089e7e8fe0d13699","kind":"token","id":"acfcc77c-dab3-409a-9c18-2199f869ef6b","hash":"gKn4gj3iL0F1FbgkU3ElLYRX8WFUpBT5ovI1XsPEPlw","role":"read","orgId":"9f610868-d5e6-439e-823d-83230e26afaf","deleted":false}');
INSERT INTO public.log VALUES (7, '15be2caa48eb7f4c', '808f1a8b-ced1-412e-90f4-e71a722f4d0b', 7, '{"revision":7,"atMs":1482856307257,"mark":"15be2caa48eb7f4c","previousMark":"8ef9432ccab529a1","kind":"token","id":"808f1a8b-ced1-412e-90f4-e71a722f4d0b","hash":"x-hfbnQJEAuSyMqv3StPFiJ3Qn5f0SbVeFLrPomewzk","role":"read","orgId":"9f610868-d5e6-439e-823d-83230e26afaf","deleted":true}');
INSERT INTO public.log VALUES (6, '8ef9432ccab529a1', '808f1a8b-ced1-412e-90f4-e71a722f4d0b', 7, '{"revision":6,"atMs":1482856307226,"mark":"8ef9432ccab529a1","previousMark":"1eb66e813b1fbf51","kind":"token","id":"808f1a8b-ced1-412e-90f4-e71a722f4d0b","hash":"x-hfbnQJEAuSyMqv3StPFiJ3Qn5f0SbVeFLrPomewzk","role":"read","orgId":"9f610868-d5e6-439e-823d-83230e26afaf","deleted":false}');
INSERT INTO public.log VALUES (8, 'a7573e6f6168fabc', 'c27b73b8-9309-42c1-9688-64277cb19bf5', NULL, '{"revision":8,"atMs":1482856307290,"mark":"a7573e6f6168fabc","previousMark":"15be2caa48eb7f4c","kind":"node","id":"c27b73b8-9309-42c1-9688-64277cb19bf5","name":"agent","pool":"default","stints":[{"pool":"default","from":{"revision":8,"atMs":1482856307290},"until":null}],"tokenHash":"KLCAtmphWp8yX-bT0EUMGFR1F0u8erWfWWlQoCKTMF8","createdAtMs":1482856307290,"revoked":false,"deleted":false}');
INSERT INTO public.log VALUES (11, '376edf0c19c3b2ad', 'dcd00e09-edd8-4472-b76b-6e7b440b4112', NULL, '{"revision":11,"atMs":1482856307354,"mark":"376edf0c19c3b2ad","previousMark":"9902d8dd821b722d","kind":"node","id":"dcd00e09-edd8-4472-b76b-6e7b440b4112","name":"rejecting","pool":"default","stints":[{"pool":"default","from":{"revision":11,"atMs":1482856307354},"until":null}],"tokenHash":"4NUmEDPd6LZwQ7vQ-VKBCgelW0xOKo0LA3LqHk8zMO8","createdAtMs":1482856307354,"revoked":false,"deleted":false}');
INSERT INTO public.log VALUES (12, '0d4863508f854277', 'b23e6f67-7608-4872-bf7a-2ab6754bd6ef', NULL, '{"revision":12,"atMs":1482856307385,"mark":"0d4863508f854277","previousMark":"376edf0c19c3b2ad","kind":"node","id":"b23e6f67-7608-4872-bf7a-2ab6754bd6ef","name":"distant","pool":"us","stints":[{"pool":"us","from":{"revision":12,"atMs":1482856307385},"until":null}],"tokenHash":"NU2Z3iJUKjYdw6oNEvM0FdRtJOuP2DFfCtCVn2_H0Zc","createdAtMs":1482856307385,"revoked":false,"deleted":false}');
INSERT INTO public.log VALUES (13, '12c03a7a06ace582', '866d31b1-33d5-476a-8c48-9fd5d86a50eb', NULL, '{"revision":13,"atMs":1482856307407,"mark":"12c03a7a06ace582","previousMark":"0d4863508f854277","kind":"token","id":"866d31b1-33d5-476a-8c48-9fd5d86a50eb","hash":"i0TTyVSGR7Wi5H9FaSSYEUCYEAIEDL7SQ9mJ_F5dPKk","role":"join","orgId":null,"deleted":false}');
INSERT INTO public.log VALUES (15, '68984e3a61b238a2', '90afcdbf-24ac-4da6-9498-8d9cdb602206', NULL, '{"revision":15,"atMs":1482856307486,"mark":"68984e3a61b238a2","previousMark":"393352297c18ae3f","kind":"zone","id":"90afcdbf-24ac-4da6-9498-8d9cdb602206","orgId":"9f610868-d5e6-439e-823d-83230e26afaf","name":"example.net","version":1,"pools":["default","us"],"stints":[{"pool":"default","from":{"revision":15,"atMs":1482856307486},"until":null},{"pool":"us","from":{"revision":15,"atMs":1482856307486},"until":null}],"sizeBytes":0,"createdAtMs":1482856307486,"deleted":false}');
INSERT INTO public.log VALUES (14, '393352297c18ae3f', '96da7ee6-d78a-4313-a56b-37caec870870', 17, '{"revision":14,"atMs":1482856307450,"mark":"393352297c18ae3f","previousMark":"12c03a7a06ace582","kind":"zone","id":"96da7ee6-d78a-4313-a56b-37caec870870","orgId":"9f610868-d5e6-439e-823d-83230e26afaf","name":"example.com","version":1,"pools":["default"],"stints":[{"pool":"default","from":{"revision":14,"atMs":1482856307450},"until":null}],"sizeBytes":198,"createdAtMs":1482856307450,"deleted":false}');
INSERT INTO public.log VALUES (17, '4c621db1705e667a', '96da7ee6-d78a-4313-a56b-37caec870870', 18, '{"revision":17,"atMs":1482856308099,"mark":"4c621db1705e667a","previousMark":"294abd13cffa3dd8","kind":"zone","id":"96da7ee6-d78a-4313-a56b-37caec870870","orgId":"9f610868-d5e6-439e-823d-83230e26afaf","name":"example.com","version":2,"pools":["default"],"stints":[{"from":{"atMs":1482856307450,"revision":14},"pool":"default","until":null}],"sizeBytes":210,"createdAtMs":1482856307450,"deleted":false}');
INSERT INTO public.log VALUES (9, '7cfdf785185636c5', '9f579d37-e90c-49af-afe0-54be65ffd0ce', 19, '{"revision":9,"atMs":1482856307316,"mark":"7cfdf785185636c5","previousMark":"a7573e6f6168fabc","kind":"node","id":"9f579d37-e90c-49af-afe0-54be65ffd0ce","name":"moved","pool":"default","stints":[{"pool":"default","from":{"revision":9,"atMs":1482856307316},"until":null}],"tokenHash":"wD72RJ-Qwqoit9fN9mD-7nhYqvUakL7opuuGTCTEV6I","createdAtMs":1482856307316,"revoked":false,"deleted":false}');
INSERT INTO public.log VALUES (10, '9902d8dd821b722d', '6d4cb5e0-4a34-4402-b5ec-e800ad22e3ad', 20, '{"revision":10,"atMs":1482856307334,"mark":"9902d8dd821b722d","previousMark":"7cfdf785185636c5","kind":"node","id":"6d4cb5e0-4a34-4402-b5ec-e800ad22e3ad","name":"revoked","pool":"default","stints":[{"pool":"default","from":{"revision":10,"atMs":1482856307334},"until":null}],"tokenHash":"oMgc5TWXhZbxgFPVqMpSxdp7JB73QK8pfgGd7CXR1uo","createdAtMs":1482856307334,"revoked":false,"deleted":false}');
INSERT INTO public.log VALUES (16, '294abd13cffa3dd8', '1d5b2778-a32e-410d-937d-2b69f365dbc3', 21, '{"revision":16,"atMs":1482856307510,"mark":"294abd13cffa3dd8","previousMark":"68984e3a61b238a2","kind":"zone","id":"1d5b2778-a32e-410d-937d-2b69f365dbc3","orgId":"9f610868-d5e6-439e-823d-83230e26afaf","name":"example.org","version":1,"pools":["default"],"stints":[{"pool":"default","from":{"revision":16,"atMs":1482856307510},"until":null}],"sizeBytes":198,"createdAtMs":1482856307510,"deleted":false}');
INSERT INTO public.log VALUES (19, '12414c5f05f0f6fb', '9f579d37-e90c-49af-afe0-54be65ffd0ce', NULL, '{"revision":19,"atMs":1482856308216,"mark":"12414c5f05f0f6fb","previousMark":"12f8453589604e12","kind":"node","id":"9f579d37-e90c-49af-afe0-54be65ffd0ce","name":"moved","pool":"us","stints":[{"from":{"atMs":1482856307316,"revision":9},"pool":"default","until":{"revision":19,"atMs":1482856308216,"version":null}},{"pool":"us","from":{"revision":19,"atMs":1482856308216},"until":null}],"tokenHash":"wD72RJ-Qwqoit9fN9mD-7nhYqvUakL7opuuGTCTEV6I","createdAtMs":1482856307316,"revoked":false,"deleted":false}');
INSERT INTO public.log VALUES (20, 'e8d1af19fecc6ce6', '6d4cb5e0-4a34-4402-b5ec-e800ad22e3ad', NULL, '{"revision":20,"atMs":1482856308235,"mark":"e8d1af19fecc6ce6","previousMark":"12414c5f05f0f6fb","kind":"node","id":"6d4cb5e0-4a34-4402-b5ec-e800ad22e3ad","name":"revoked","pool":"default","stints":[{"from":{"atMs":1482856307334,"revision":10},"pool":"default","until":null}],"tokenHash":"oMgc5TWXhZbxgFPVqMpSxdp7JB73QK8pfgGd7CXR1uo","createdAtMs":1482856307334,"revoked":true,"deleted":false}');
INSERT INTO public.log VALUES (21, 'bcb4c45cb363de9f', '1d5b2778-a32e-410d-937d-2b69f365dbc3', 21, '{"revision":21,"atMs":1482856308256,"mark":"bcb4c45cb363de9f","previousMark":"e8d1af19fecc6ce6","kind":"zone","id":"1d5b2778-a32e-410d-937d-2b69f365dbc3","orgId":"9f610868-d5e6-439e-823d-83230e26afaf","name":"example.org","version":2,"pools":[],"stints":[{"from":{"atMs":1482856307510,"revision":16},"pool":"default","until":{"revision":21,"atMs":1482856308256,"version":2}}],"sizeBytes":198,"createdAtMs":1482856307510,"deleted":true}');
INSERT INTO public.log VALUES (22, '5f479493571281c0', '96da7ee6-d78a-4313-a56b-37caec870870', NULL, '{"revision":22,"atMs":1482856308288,"mark":"5f479493571281c0","previousMark":"bcb4c45cb363de9f","kind":"zone","id":"96da7ee6-d78a-4313-a56b-37caec870870","orgId":"9f610868-d5e6-439e-823d-83230e26afaf","name":"example.com","version":4,"pools":["default"],"stints":[{"from":{"atMs":1482856307450,"revision":14},"pool":"default","until":null}],"sizeBytes":198,"createdAtMs":1482856307450,"rollbacks":[{"to":1,"author":"local","version":3}],"deleted":false}');
INSERT INTO public.log VALUES (18, '12f8453589604e12', '96da7ee6-d78a-4313-a56b-37caec870870', 22, '{"revision":18,"atMs":1482856308138,"mark":"12f8453589604e12","previousMark":"4c621db1705e667a","kind":"zone","id":"96da7ee6-d78a-4313-a56b-37caec870870","orgId":"9f610868-d5e6-439e-823d-83230e26afaf","name":"example.com","version":3,"pools":["default"],"stints":[{"from":{"atMs":1482856307450,"revision":14},"pool":"default","until":null}],"sizeBytes":198,"createdAtMs":1482856307450,"rollbacks":[{"version":3,"to":1,"author":"local"}],"deleted":false}');
INSERT INTO public.log_head VALUES (true, 22, '5f479493571281c0', 1482856308288, 0);
INSERT INTO public.nodes VALUES ('c27b73b8-9309-42c1-9688-64277cb19bf5', 'agent', 'default', 'KLCAtmphWp8yX-bT0EUMGFR1F0u8erWfWWlQoCKTMF8', '[{"from": {"atMs": 1482856307290, "revision": 8}, "pool": "default", "until": null}]', '2016-12-27 16:31:47.29+00', NULL, NULL);
INSERT INTO public.nodes VALUES ('dcd00e09-edd8-4472-b76b-6e7b440b4112', 'rejecting', 'default', '4NUmEDPd6LZwQ7vQ-VKBCgelW0xOKo0LA3LqHk8zMO8', '[{"from": {"atMs": 1482856307354, "revision": 11}, "pool": "default", "until": null}]', '2016-12-27 16:31:47.354+00', NULL, NULL);
INSERT INTO public.nodes VALUES ('b23e6f67-7608-4872-bf7a-2ab6754bd6ef', 'distant', 'us', 'NU2Z3iJUKjYdw6oNEvM0FdRtJOuP2DFfCtCVn2_H0Zc', '[{"from": {"atMs": 1482856307385, "revision": 12}, "pool": "us", "until": null}]', '2016-12-27 16:31:47.385+00', NULL, NULL);
INSERT INTO public.nodes VALUES ('9f579d37-e90c-49af-afe0-54be65ffd0ce', 'moved', 'us', 'wD72RJ-Qwqoit9fN9mD-7nhYqvUakL7opuuGTCTEV6I', '[{"from": {"atMs": 1482856307316, "revision": 9}, "pool": "default", "until": {"atMs": 1482856308216, "version": null, "revision": 19}}, {"from": {"atMs": 1482856308216, "revision": 19}, "pool": "us", "until": null}]', '2016-12-27 16:31:47.316+00', NULL, NULL);
INSERT INTO public.nodes VALUES ('6d4cb5e0-4a34-4402-b5ec-e800ad22e3ad', 'revoked', 'default', 'oMgc5TWXhZbxgFPVqMpSxdp7JB73QK8pfgGd7CXR1uo', '[{"from": {"atMs": 1482856307334, "revision": 10}, "pool": "default", "until": null}]', '2016-12-27 16:31:47.334+00', '2016-12-27 16:31:48.235+00', NULL);
INSERT INTO public.orgs VALUES ('9f610868-d5e6-439e-823d-83230e26afaf', 'default', 2, '2016-12-27 16:31:46.993+00', NULL);
INSERT INTO public.record_sets VALUES ('96da7ee6-d78a-4313-a56b-37caec870870', '@', 'MX', 1, NULL, 3600, '["10 mail.example.com."]');
INSERT INTO public.record_sets VALUES ('96da7ee6-d78a-4313-a56b-37caec870870', '@', 'TXT', 1, NULL, 300, '["a \"quoted\"; café"]');
INSERT INTO public.record_sets VALUES ('1d5b2778-a32e-410d-937d-2b69f365dbc3', '@', 'MX', 1, NULL, 3600, '["10 mail.example.com."]');
INSERT INTO public.record_sets VALUES ('1d5b2778-a32e-410d-937d-2b69f365dbc3', '@', 'TXT', 1, NULL, 300, '["a \"quoted\"; café"]');
INSERT INTO public.record_sets VALUES ('1d5b2778-a32e-410d-937d-2b69f365dbc3', 'www', 'A', 1, NULL, 300, '["192.0.2.1"]');
INSERT INTO public.record_sets VALUES ('96da7ee6-d78a-4313-a56b-37caec870870', 'www', 'A', 1, 2, 300, '["192.0.2.1"]');
INSERT INTO public.record_sets VALUES ('96da7ee6-d78a-4313-a56b-37caec870870', 'www', 'A', 2, 3, 300, '["192.0.2.1","192.0.2.2"]');
INSERT INTO public.record_sets VALUES ('96da7ee6-d78a-4313-a56b-37caec870870', 'www', 'A', 3, NULL, 300, '["192.0.2.1"]');
INSERT INTO public.schema_migrations VALUES (0, NULL, NULL, NULL);
INSERT INTO public.schema_migrations VALUES (1, 'initial', 'ee228a12618b4da1da0be678120a20a1', '2016-12-27 16:31:46.58+00');
INSERT INTO public.schema_migrations VALUES (2, 'rollbacks', '3a615585a7fa8bbf9fa63a0f7ff39410', '2016-12-27 16:31:46.588+00');
INSERT INTO public.tokens VALUES ('e5b75578-ceed-467d-a505-8f1bcffb6edf', 'dvHEfxo8xr7sNaHbBRSvjA6JWZe_3fPh4M4POF597mg', 'operator', 'operator', NULL, NULL, NULL, '2016-12-27 16:31:46.947405+00');
INSERT INTO public.tokens VALUES ('14a18f65-1cb6-47fc-93b0-fb8e1d781617', 'Kc484rN__svoKCN9tM34ogp41SX71USx9xw5lrMEzQA', 'local', 'write', '9f610868-d5e6-439e-823d-83230e26afaf', NULL, NULL, '2016-12-27 16:31:47.036001+00');
INSERT INTO public.tokens VALUES ('acfcc77c-dab3-409a-9c18-2199f869ef6b', 'gKn4gj3iL0F1FbgkU3ElLYRX8WFUpBT5ovI1XsPEPlw', 'read', 'read', '9f610868-d5e6-439e-823d-83230e26afaf', NULL, NULL, '2016-12-27 16:31:47.089543+00');
INSERT INTO public.tokens VALUES ('866d31b1-33d5-476a-8c48-9fd5d86a50eb', 'i0TTyVSGR7Wi5H9FaSSYEUCYEAIEDL7SQ9mJ_F5dPKk', 'join default', 'join', NULL, 'default', '2016-12-28 16:31:47.403639+00', '2016-12-27 16:31:47.403639+00');
INSERT INTO public.zone_versions VALUES ('96da7ee6-d78a-4313-a56b-37caec870870', 1, '393352297c18ae3f', '{default}', '{"origin": null, "waf_level": "medium"}', '[{"name":"waf_level","before":null,"after":"medium"}]', '{}', 3, 'local', 'Move in', '2016-12-27 16:31:47.45+00', NULL);
INSERT INTO public.zone_versions VALUES ('90afcdbf-24ac-4da6-9498-8d9cdb602206', 1, '68984e3a61b238a2', '{default,us}', '{"origin": "https://example.com", "waf_level": "medium"}', '[{"name":"origin","before":null,"after":"https://example.com"},{"name":"waf_level","before":null,"after":"medium"}]', '{}', 0, 'local', NULL, '2016-12-27 16:31:47.486+00', NULL);
INSERT INTO public.zone_versions VALUES ('1d5b2778-a32e-410d-937d-2b69f365dbc3', 1, '294abd13cffa3dd8', '{default}', '{"origin": null, "waf_level": "medium"}', '[{"name":"waf_level","before":null,"after":"medium"}]', '{}', 3, 'local', NULL, '2016-12-27 16:31:47.51+00', NULL);
INSERT INTO public.zone_versions VALUES ('96da7ee6-d78a-4313-a56b-37caec870870', 2, '4c621db1705e667a', '{default}', '{"origin": null, "waf_level": "medium"}', '[]', '{default}', 4, 'local', 'A second server', '2016-12-27 16:31:48.099+00', NULL);
INSERT INTO public.zone_versions VALUES ('96da7ee6-d78a-4313-a56b-37caec870870', 3, '12f8453589604e12', '{default}', '{"origin": null, "waf_level": "medium"}', '[]', '{default}', 3, 'local', 'Roll back to version 1', '2016-12-27 16:31:48.138+00', '[{"to": 1, "author": "local", "version": 3}]');
INSERT INTO public.zone_versions VALUES ('1d5b2778-a32e-410d-937d-2b69f365dbc3', 2, 'bcb4c45cb363de9f', '{}', '{"origin": null, "waf_level": "medium"}', '[]', '{default}', 3, 'local', NULL, '2016-12-27 16:31:48.256+00', NULL);
INSERT INTO public.zone_versions VALUES ('96da7ee6-d78a-4313-a56b-37caec870870', 4, '5f479493571281c0', '{default}', '{"origin": null, "waf_level": "high"}', '[{"name":"waf_level","before":"medium","after":"high"}]', '{default}', 3, 'local', NULL, '2016-12-27 16:31:48.288+00', '[{"to": 1, "author": "local", "version": 3}]');
INSERT INTO public.zones VALUES ('90afcdbf-24ac-4da6-9498-8d9cdb602206', '9f610868-d5e6-439e-823d-83230e26afaf', 'example.net', 1, '{default,us}', '{"origin": "https://example.com", "waf_level": "medium"}', '[{"from": {"atMs": 1482856307486, "revision": 15}, "pool": "default", "until": null}, {"from": {"atMs": 1482856307486, "revision": 15}, "pool": "us", "until": null}]', 0, 0, '2016-12-27 16:31:47.486+00', '2016-12-27 16:31:47.486+00', false, NULL);
INSERT INTO public.zones VALUES ('1d5b2778-a32e-410d-937d-2b69f365dbc3', '9f610868-d5e6-439e-823d-83230e26afaf', 'example.org', 2, '{}', '{"origin": null, "waf_level": "medium"}', '[{"from": {"atMs": 1482856307510, "revision": 16}, "pool": "default", "until": {"atMs": 1482856308256, "version": 2, "revision": 21}}]', 3, 198, '2016-12-27 16:31:47.51+00', '2016-12-27 16:31:48.256+00', true, NULL);
INSERT INTO public.zones VALUES ('96da7ee6-d78a-4313-a56b-37caec870870', '9f610868-d5e6-439e-823d-83230e26afaf', 'example.com', 4, '{default}', '{"origin": null, "waf_level": "high"}', '[{"from": {"atMs": 1482856307450, "revision": 14}, "pool": "default", "until": null}]', 3, 198, '2016-12-27 16:31:47.45+00', '2016-12-27 16:31:48.288+00', false, '[{"to": 1, "author": "local", "version": 3}]');
ALTER TABLE ONLY public.idempotency_keys
    ADD CONSTRAINT idempotency_keys_pkey PRIMARY KEY (org_id, key);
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
CREATE INDEX log_by_subject ON public.log USING btree (subject_id, revision);
CREATE INDEX log_prunable ON public.log USING btree (superseded_at) WHERE (superseded_at > revision);
CREATE INDEX nodes_by_pool ON public.nodes USING btree (pool) WHERE (deleted_at IS NULL);
CREATE UNIQUE INDEX nodes_live_name ON public.nodes USING btree (name) WHERE (deleted_at IS NULL);
CREATE UNIQUE INDEX orgs_live_name ON public.orgs USING btree (name) WHERE (deleted_at IS NULL);
CREATE UNIQUE INDEX record_sets_by_since ON public.record_sets USING btree (zone_id, since_version, name, type);
CREATE INDEX record_sets_by_until ON public.record_sets USING btree (zone_id, until_version) WHERE (until_version IS NOT NULL);
CREATE UNIQUE INDEX record_sets_current ON public.record_sets USING btree (zone_id, name, type) WHERE (until_version IS NULL);
CREATE INDEX tokens_by_org ON public.tokens USING btree (org_id, id);
CREATE INDEX zones_by_org ON public.zones USING btree (org_id, name) WHERE (NOT deleted);
CREATE INDEX zones_by_reversed_name ON public.zones USING btree (reverse(name)) WHERE (NOT deleted);
CREATE INDEX zones_deleted ON public.zones USING btree (updated_at) WHERE deleted;
CREATE UNIQUE INDEX zones_live_name ON public.zones USING btree (name) WHERE (NOT deleted);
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
