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
    created_at timestamp with time zone NOT NULL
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
    deleted boolean NOT NULL
);
INSERT INTO public.idempotency_keys VALUES ('d5536f66-bb49-4c6f-afa5-8e21f966675b', '31b68138236b84296bf146daf075a63f', 'u0rgRKkxcVnZ7GZSeevBKKPXXvWIfEp0M0iNtRAXuEg', '{"zone_id":"64649b50-c6e7-449a-9467-30eee91ddb91","zone":"example.com","version":1,"changed":true,"dry_run":false,"diff":{"settings":[{"name":"waf_level","before":null,"after":"medium"}],"pools":{"before":[],"after":["default"]},"records":[{"name":"@","type":"MX","before":null,"after":{"ttl":3600,"content":["10 mail.example.com."]}},{"name":"@","type":"TXT","before":null,"after":{"ttl":300,"content":["a \"quoted\"; café"]}},{"name":"www","type":"A","before":null,"after":{"ttl":300,"content":["192.0.2.1"]}}],"record_sets":{"added":3,"changed":0,"removed":0}},"notices":[]}', '2016-12-27 09:37:32.689585+00');
INSERT INTO public.idempotency_keys VALUES ('d5536f66-bb49-4c6f-afa5-8e21f966675b', 'aa2c46cdbd5c2b5f4f8741d973c4a052', 'Logh3C1Ekg_51Mlh7wiC7aGABUL8AZBMuwRlvi_v6xs', '{"zone_id":"90187779-e4c3-49e4-a9e3-90368cc7aacd","zone":"example.net","version":1,"changed":true,"dry_run":false,"diff":{"settings":[{"name":"origin","before":null,"after":"https://example.com"},{"name":"waf_level","before":null,"after":"medium"}],"pools":{"before":[],"after":["default","us"]},"records":[],"record_sets":{"added":0,"changed":0,"removed":0}},"notices":[]}', '2016-12-27 09:37:32.784213+00');
INSERT INTO public.idempotency_keys VALUES ('d5536f66-bb49-4c6f-afa5-8e21f966675b', '8ea1642f993fce9b030bf8c3ccc46769', 'HQv3QXtg5Dr-kJ5XPo1l6jfjYV7gu3DeCtCu0hgcZhg', '{"zone_id":"543a001d-06cc-4a85-9c88-1c97f2efb5c5","zone":"example.org","version":1,"changed":true,"dry_run":false,"diff":{"settings":[{"name":"waf_level","before":null,"after":"medium"}],"pools":{"before":[],"after":["default"]},"records":[{"name":"@","type":"MX","before":null,"after":{"ttl":3600,"content":["10 mail.example.com."]}},{"name":"@","type":"TXT","before":null,"after":{"ttl":300,"content":["a \"quoted\"; café"]}},{"name":"www","type":"A","before":null,"after":{"ttl":300,"content":["192.0.2.1"]}}],"record_sets":{"added":3,"changed":0,"removed":0}},"notices":[]}', '2016-12-27 09:37:32.816999+00');
INSERT INTO public.idempotency_keys VALUES ('d5536f66-bb49-4c6f-afa5-8e21f966675b', 'c5717865c252050da12d0c0e4e0c3cca', '4nKOajQBMFh17qjB6euYqOqryBtBQJ9QZsEKAyfoHcg', '{"zone_id":"64649b50-c6e7-449a-9467-30eee91ddb91","zone":"example.com","version":2,"changed":true,"dry_run":false,"diff":{"settings":[],"pools":null,"records":[{"name":"www","type":"A","before":{"ttl":300,"content":["192.0.2.1"]},"after":{"ttl":300,"content":["192.0.2.1","192.0.2.2"]}}],"record_sets":{"added":0,"changed":1,"removed":0}},"notices":[]}', '2016-12-27 09:37:33.497025+00');
INSERT INTO public.idempotency_keys VALUES ('d5536f66-bb49-4c6f-afa5-8e21f966675b', '2cfaec6ccb4a0723b85638bceb5d1dce', 'xXpQpvjbuxAVrE7eX0NsrZmQTPusrnfK-P1MupBdDRE', '{"zone_id":"64649b50-c6e7-449a-9467-30eee91ddb91","zone":"example.com","version":3,"changed":true,"dry_run":false,"diff":{"settings":[],"pools":null,"records":[{"name":"www","type":"A","before":{"ttl":300,"content":["192.0.2.1","192.0.2.2"]},"after":{"ttl":300,"content":["192.0.2.1"]}}],"record_sets":{"added":0,"changed":1,"removed":0}},"notices":[]}', '2016-12-27 09:37:33.5453+00');
INSERT INTO public.idempotency_keys VALUES ('d5536f66-bb49-4c6f-afa5-8e21f966675b', 'c3d59fc6be9f1c14b0b64544732a075f', 'yMM_NNdD1iIAaby8H3FRDSN_xJ4zLV6vDTT5D0Q8FSg', '{"zone_id":"543a001d-06cc-4a85-9c88-1c97f2efb5c5","zone":"example.org","version":2,"changed":true,"dry_run":false,"diff":{"settings":[],"pools":{"before":["default"],"after":[]},"records":[],"record_sets":{"added":0,"changed":0,"removed":0}},"notices":[]}', '2016-12-27 09:37:33.753821+00');
INSERT INTO public.idempotency_keys VALUES ('d5536f66-bb49-4c6f-afa5-8e21f966675b', '0e8e65d7ff9f94f6ca54a16d4442e99e', 'fCVV2vrD6enqV3NfmL8zZyjIgle3r83rGdQsyXP0cig', '{"zone_id":"64649b50-c6e7-449a-9467-30eee91ddb91","zone":"example.com","version":4,"changed":true,"dry_run":false,"diff":{"settings":[{"name":"waf_level","before":"medium","after":"high"}],"pools":null,"records":[],"record_sets":{"added":0,"changed":0,"removed":0}},"notices":[]}', '2016-12-27 09:37:33.792227+00');
INSERT INTO public.log VALUES (1, '1f5d630839be73dc', 'a17141f6-0bb2-4794-ac17-26a011e0f628', NULL, '{"revision":1,"atMs":1482831452177,"mark":"1f5d630839be73dc","previousMark":"","kind":"token","id":"a17141f6-0bb2-4794-ac17-26a011e0f628","hash":"dvHEfxo8xr7sNaHbBRSvjA6JWZe_3fPh4M4POF597mg","role":"operator","orgId":null,"deleted":false}');
INSERT INTO public.log VALUES (2, '56f2feaf656dc104', 'd5536f66-bb49-4c6f-afa5-8e21f966675b', NULL, '{"revision":2,"atMs":1482831452236,"mark":"56f2feaf656dc104","previousMark":"1f5d630839be73dc","kind":"org","id":"d5536f66-bb49-4c6f-afa5-8e21f966675b","name":"default","deleted":false}');
INSERT INTO public.log VALUES (3, '8d2334e732fca934', '2588762b-8a3f-45f6-a7d1-3053195375d6', NULL, '{"revision":3,"atMs":1482831452302,"mark":"8d2334e732fca934","previousMark":"56f2feaf656dc104","kind":"token","id":"2588762b-8a3f-45f6-a7d1-3053195375d6","hash":"Kc484rN__svoKCN9tM34ogp41SX71USx9xw5lrMEzQA","role":"write","orgId":"d5536f66-bb49-4c6f-afa5-8e21f966675b","deleted":false}');
INSERT INTO public.log VALUES (4, '1c8226f5b915a74f', 'a03b599c-5dd7-4ecc-8783-cc17c4dd0866', NULL, '{"revision":4,"atMs":1482831452381,"mark":"1c8226f5b915a74f","previousMark":"8d2334e732fca934","kind":"token","id":"a03b599c-5dd7-4ecc-8783-cc17c4dd0866","hash":"gKn4gj3iL0F1FbgkU3ElLYRX8WFUpBT5ovI1XsPEPlw","role":"read","orgId":"d5536f66-bb49-4c6f-afa5-8e21f966675b","deleted":false}');
INSERT INTO public.log VALUES (6, '07e8c6db1348db87', '1e3cc8c0-c03f-4d56-bc27-675da03aee9b', 6, '{"revision":6,"atMs":1482831452470,"mark":"07e8c6db1348db87","previousMark":"1cbdcc9551626ab6","kind":"token","id":"1e3cc8c0-c03f-4d56-bc27-675da03aee9b","hash":"x-hfbnQJEAuSyMqv3StPFiJ3Qn5f0SbVeFLrPomewzk","role":"read","orgId":"d5536f66-bb49-4c6f-afa5-8e21f966675b","deleted":true}');
INSERT INTO public.log VALUES (5, '1cbdcc9551626ab6', '1e3cc8c0-c03f-4d56-bc27-675da03aee9b', 6, '{"revision":5,"atMs":1482831452432,"mark":"1cbdcc9551626ab6","previousMark":"1c8226f5b915a74f","kind":"token","id":"1e3cc8c0-c03f-4d56-bc27-675da03aee9b","hash":"x-hfbnQJEAuSyMqv3StPFiJ3Qn5f0SbVeFLrPomewzk","role":"read","orgId":"d5536f66-bb49-4c6f-afa5-8e21f966675b","deleted":false}');
INSERT INTO public.log VALUES (7, '9c3867e33c5031b6', '0feb6de9-6f32-4930-ae80-7d8e6616765a', NULL, '{"revision":7,"atMs":1482831452511,"mark":"9c3867e33c5031b6","previousMark":"07e8c6db1348db87","kind":"node","id":"0feb6de9-6f32-4930-ae80-7d8e6616765a","name":"agent","pool":"default","stints":[{"pool":"default","from":{"revision":7,"atMs":1482831452511},"until":null}],"tokenHash":"KLCAtmphWp8yX-bT0EUMGFR1F0u8erWfWWlQoCKTMF8","createdAtMs":1482831452511,"revoked":false,"deleted":false}');
INSERT INTO public.log VALUES (10, 'fd5d5c0954a0c980', '0a19eda6-6167-4e78-a7a8-7b1b65882174', NULL, '{"revision":10,"atMs":1482831452578,"mark":"fd5d5c0954a0c980","previousMark":"7f2221f764e9ce47","kind":"node","id":"0a19eda6-6167-4e78-a7a8-7b1b65882174","name":"rejecting","pool":"default","stints":[{"pool":"default","from":{"revision":10,"atMs":1482831452578},"until":null}],"tokenHash":"4NUmEDPd6LZwQ7vQ-VKBCgelW0xOKo0LA3LqHk8zMO8","createdAtMs":1482831452578,"revoked":false,"deleted":false}');
INSERT INTO public.log VALUES (11, 'a3fa2730cc93cabc', 'e9279777-9eb8-4606-9d64-c9d3a40d83ee', NULL, '{"revision":11,"atMs":1482831452597,"mark":"a3fa2730cc93cabc","previousMark":"fd5d5c0954a0c980","kind":"node","id":"e9279777-9eb8-4606-9d64-c9d3a40d83ee","name":"distant","pool":"us","stints":[{"pool":"us","from":{"revision":11,"atMs":1482831452597},"until":null}],"tokenHash":"NU2Z3iJUKjYdw6oNEvM0FdRtJOuP2DFfCtCVn2_H0Zc","createdAtMs":1482831452597,"revoked":false,"deleted":false}');
INSERT INTO public.log VALUES (12, 'b3e8a7259ca17537', '05b17ec2-f05e-4224-b7f9-fa1de88dbf81', NULL, '{"revision":12,"atMs":1482831452621,"mark":"b3e8a7259ca17537","previousMark":"a3fa2730cc93cabc","kind":"token","id":"05b17ec2-f05e-4224-b7f9-fa1de88dbf81","hash":"i0TTyVSGR7Wi5H9FaSSYEUCYEAIEDL7SQ9mJ_F5dPKk","role":"join","orgId":null,"deleted":false}');
INSERT INTO public.log VALUES (14, '46fd75190f89ae5c', '90187779-e4c3-49e4-a9e3-90368cc7aacd', NULL, '{"revision":14,"atMs":1482831452792,"mark":"46fd75190f89ae5c","previousMark":"bb21bbb80e94b742","kind":"zone","id":"90187779-e4c3-49e4-a9e3-90368cc7aacd","orgId":"d5536f66-bb49-4c6f-afa5-8e21f966675b","name":"example.net","version":1,"pools":["default","us"],"stints":[{"pool":"default","from":{"revision":14,"atMs":1482831452792},"until":null},{"pool":"us","from":{"revision":14,"atMs":1482831452792},"until":null}],"sizeBytes":0,"deleted":false}');
INSERT INTO public.log VALUES (13, 'bb21bbb80e94b742', '64649b50-c6e7-449a-9467-30eee91ddb91', 16, '{"revision":13,"atMs":1482831452730,"mark":"bb21bbb80e94b742","previousMark":"b3e8a7259ca17537","kind":"zone","id":"64649b50-c6e7-449a-9467-30eee91ddb91","orgId":"d5536f66-bb49-4c6f-afa5-8e21f966675b","name":"example.com","version":1,"pools":["default"],"stints":[{"pool":"default","from":{"revision":13,"atMs":1482831452730},"until":null}],"sizeBytes":198,"deleted":false}');
INSERT INTO public.log VALUES (16, 'cb3d1c55e53e619e', '64649b50-c6e7-449a-9467-30eee91ddb91', 17, '{"revision":16,"atMs":1482831453505,"mark":"cb3d1c55e53e619e","previousMark":"f8177c250fff8d1d","kind":"zone","id":"64649b50-c6e7-449a-9467-30eee91ddb91","orgId":"d5536f66-bb49-4c6f-afa5-8e21f966675b","name":"example.com","version":2,"pools":["default"],"stints":[{"from":{"atMs":1482831452730,"revision":13},"pool":"default","until":null}],"sizeBytes":210,"deleted":false}');
INSERT INTO public.log VALUES (18, '5480118643a2f984', 'c502e33f-0f90-4e26-a0b3-d476381fa249', NULL, '{"revision":18,"atMs":1482831453717,"mark":"5480118643a2f984","previousMark":"c69395e2de6fd93e","kind":"node","id":"c502e33f-0f90-4e26-a0b3-d476381fa249","name":"moved","pool":"us","stints":[{"from":{"atMs":1482831452535,"revision":8},"pool":"default","until":{"revision":18,"atMs":1482831453717,"version":null}},{"pool":"us","from":{"revision":18,"atMs":1482831453717},"until":null}],"tokenHash":"wD72RJ-Qwqoit9fN9mD-7nhYqvUakL7opuuGTCTEV6I","createdAtMs":1482831452535,"revoked":false,"deleted":false}');
INSERT INTO public.log VALUES (8, '69506392793cf31c', 'c502e33f-0f90-4e26-a0b3-d476381fa249', 18, '{"revision":8,"atMs":1482831452535,"mark":"69506392793cf31c","previousMark":"9c3867e33c5031b6","kind":"node","id":"c502e33f-0f90-4e26-a0b3-d476381fa249","name":"moved","pool":"default","stints":[{"pool":"default","from":{"revision":8,"atMs":1482831452535},"until":null}],"tokenHash":"wD72RJ-Qwqoit9fN9mD-7nhYqvUakL7opuuGTCTEV6I","createdAtMs":1482831452535,"revoked":false,"deleted":false}');
INSERT INTO public.log VALUES (15, 'f8177c250fff8d1d', '543a001d-06cc-4a85-9c88-1c97f2efb5c5', 20, '{"revision":15,"atMs":1482831452828,"mark":"f8177c250fff8d1d","previousMark":"46fd75190f89ae5c","kind":"zone","id":"543a001d-06cc-4a85-9c88-1c97f2efb5c5","orgId":"d5536f66-bb49-4c6f-afa5-8e21f966675b","name":"example.org","version":1,"pools":["default"],"stints":[{"pool":"default","from":{"revision":15,"atMs":1482831452828},"until":null}],"sizeBytes":198,"deleted":false}');
INSERT INTO public.log VALUES (17, 'c69395e2de6fd93e', '64649b50-c6e7-449a-9467-30eee91ddb91', 21, '{"revision":17,"atMs":1482831453563,"mark":"c69395e2de6fd93e","previousMark":"cb3d1c55e53e619e","kind":"zone","id":"64649b50-c6e7-449a-9467-30eee91ddb91","orgId":"d5536f66-bb49-4c6f-afa5-8e21f966675b","name":"example.com","version":3,"pools":["default"],"stints":[{"from":{"atMs":1482831452730,"revision":13},"pool":"default","until":null}],"sizeBytes":198,"deleted":false}');
INSERT INTO public.log VALUES (19, 'a5e2449fe7947332', '096ebeb0-b6e9-40c8-aff0-94be83effb07', NULL, '{"revision":19,"atMs":1482831453736,"mark":"a5e2449fe7947332","previousMark":"5480118643a2f984","kind":"node","id":"096ebeb0-b6e9-40c8-aff0-94be83effb07","name":"revoked","pool":"default","stints":[{"from":{"atMs":1482831452556,"revision":9},"pool":"default","until":null}],"tokenHash":"oMgc5TWXhZbxgFPVqMpSxdp7JB73QK8pfgGd7CXR1uo","createdAtMs":1482831452556,"revoked":true,"deleted":false}');
INSERT INTO public.log VALUES (9, '7f2221f764e9ce47', '096ebeb0-b6e9-40c8-aff0-94be83effb07', 19, '{"revision":9,"atMs":1482831452556,"mark":"7f2221f764e9ce47","previousMark":"69506392793cf31c","kind":"node","id":"096ebeb0-b6e9-40c8-aff0-94be83effb07","name":"revoked","pool":"default","stints":[{"pool":"default","from":{"revision":9,"atMs":1482831452556},"until":null}],"tokenHash":"oMgc5TWXhZbxgFPVqMpSxdp7JB73QK8pfgGd7CXR1uo","createdAtMs":1482831452556,"revoked":false,"deleted":false}');
INSERT INTO public.log VALUES (20, 'ea61708e7e437ed7', '543a001d-06cc-4a85-9c88-1c97f2efb5c5', 20, '{"revision":20,"atMs":1482831453758,"mark":"ea61708e7e437ed7","previousMark":"a5e2449fe7947332","kind":"zone","id":"543a001d-06cc-4a85-9c88-1c97f2efb5c5","orgId":"d5536f66-bb49-4c6f-afa5-8e21f966675b","name":"example.org","version":2,"pools":[],"stints":[{"from":{"atMs":1482831452828,"revision":15},"pool":"default","until":{"revision":20,"atMs":1482831453758,"version":2}}],"sizeBytes":198,"deleted":true}');
INSERT INTO public.log VALUES (21, '32f0add7f1663dea', '64649b50-c6e7-449a-9467-30eee91ddb91', NULL, '{"revision":21,"atMs":1482831453795,"mark":"32f0add7f1663dea","previousMark":"ea61708e7e437ed7","kind":"zone","id":"64649b50-c6e7-449a-9467-30eee91ddb91","orgId":"d5536f66-bb49-4c6f-afa5-8e21f966675b","name":"example.com","version":4,"pools":["default"],"stints":[{"from":{"atMs":1482831452730,"revision":13},"pool":"default","until":null}],"sizeBytes":198,"deleted":false}');
INSERT INTO public.log_head VALUES (true, 21, '32f0add7f1663dea', 1482831453795, 0);
INSERT INTO public.nodes VALUES ('0feb6de9-6f32-4930-ae80-7d8e6616765a', 'agent', 'default', 'KLCAtmphWp8yX-bT0EUMGFR1F0u8erWfWWlQoCKTMF8', '[{"from": {"atMs": 1482831452511, "revision": 7}, "pool": "default", "until": null}]', '2016-12-27 09:37:32.511+00', NULL, NULL);
INSERT INTO public.nodes VALUES ('0a19eda6-6167-4e78-a7a8-7b1b65882174', 'rejecting', 'default', '4NUmEDPd6LZwQ7vQ-VKBCgelW0xOKo0LA3LqHk8zMO8', '[{"from": {"atMs": 1482831452578, "revision": 10}, "pool": "default", "until": null}]', '2016-12-27 09:37:32.578+00', NULL, NULL);
INSERT INTO public.nodes VALUES ('e9279777-9eb8-4606-9d64-c9d3a40d83ee', 'distant', 'us', 'NU2Z3iJUKjYdw6oNEvM0FdRtJOuP2DFfCtCVn2_H0Zc', '[{"from": {"atMs": 1482831452597, "revision": 11}, "pool": "us", "until": null}]', '2016-12-27 09:37:32.597+00', NULL, NULL);
INSERT INTO public.nodes VALUES ('c502e33f-0f90-4e26-a0b3-d476381fa249', 'moved', 'us', 'wD72RJ-Qwqoit9fN9mD-7nhYqvUakL7opuuGTCTEV6I', '[{"from": {"atMs": 1482831452535, "revision": 8}, "pool": "default", "until": {"atMs": 1482831453717, "version": null, "revision": 18}}, {"from": {"atMs": 1482831453717, "revision": 18}, "pool": "us", "until": null}]', '2016-12-27 09:37:32.535+00', NULL, NULL);
INSERT INTO public.nodes VALUES ('096ebeb0-b6e9-40c8-aff0-94be83effb07', 'revoked', 'default', 'oMgc5TWXhZbxgFPVqMpSxdp7JB73QK8pfgGd7CXR1uo', '[{"from": {"atMs": 1482831452556, "revision": 9}, "pool": "default", "until": null}]', '2016-12-27 09:37:32.556+00', '2016-12-27 09:37:33.736+00', NULL);
INSERT INTO public.orgs VALUES ('d5536f66-bb49-4c6f-afa5-8e21f966675b', 'default', 2, '2016-12-27 09:37:32.236+00', NULL);
INSERT INTO public.record_sets VALUES ('64649b50-c6e7-449a-9467-30eee91ddb91', '@', 'MX', 1, NULL, 3600, '["10 mail.example.com."]');
INSERT INTO public.record_sets VALUES ('64649b50-c6e7-449a-9467-30eee91ddb91', '@', 'TXT', 1, NULL, 300, '["a \"quoted\"; café"]');
INSERT INTO public.record_sets VALUES ('543a001d-06cc-4a85-9c88-1c97f2efb5c5', '@', 'MX', 1, NULL, 3600, '["10 mail.example.com."]');
INSERT INTO public.record_sets VALUES ('543a001d-06cc-4a85-9c88-1c97f2efb5c5', '@', 'TXT', 1, NULL, 300, '["a \"quoted\"; café"]');
INSERT INTO public.record_sets VALUES ('543a001d-06cc-4a85-9c88-1c97f2efb5c5', 'www', 'A', 1, NULL, 300, '["192.0.2.1"]');
INSERT INTO public.record_sets VALUES ('64649b50-c6e7-449a-9467-30eee91ddb91', 'www', 'A', 1, 2, 300, '["192.0.2.1"]');
INSERT INTO public.record_sets VALUES ('64649b50-c6e7-449a-9467-30eee91ddb91', 'www', 'A', 2, 3, 300, '["192.0.2.1","192.0.2.2"]');
INSERT INTO public.record_sets VALUES ('64649b50-c6e7-449a-9467-30eee91ddb91', 'www', 'A', 3, NULL, 300, '["192.0.2.1"]');
INSERT INTO public.schema_migrations VALUES (0, NULL, NULL, NULL);
INSERT INTO public.schema_migrations VALUES (1, 'initial', 'ee228a12618b4da1da0be678120a20a1', '2016-12-27 09:37:31.902+00');
INSERT INTO public.tokens VALUES ('a17141f6-0bb2-4794-ac17-26a011e0f628', 'dvHEfxo8xr7sNaHbBRSvjA6JWZe_3fPh4M4POF597mg', 'operator', 'operator', NULL, NULL, NULL, '2016-12-27 09:37:32.169601+00');
INSERT INTO public.tokens VALUES ('2588762b-8a3f-45f6-a7d1-3053195375d6', 'Kc484rN__svoKCN9tM34ogp41SX71USx9xw5lrMEzQA', 'local', 'write', 'd5536f66-bb49-4c6f-afa5-8e21f966675b', NULL, NULL, '2016-12-27 09:37:32.29737+00');
INSERT INTO public.tokens VALUES ('a03b599c-5dd7-4ecc-8783-cc17c4dd0866', 'gKn4gj3iL0F1FbgkU3ElLYRX8WFUpBT5ovI1XsPEPlw', 'read', 'read', 'd5536f66-bb49-4c6f-afa5-8e21f966675b', NULL, NULL, '2016-12-27 09:37:32.376575+00');
INSERT INTO public.tokens VALUES ('05b17ec2-f05e-4224-b7f9-fa1de88dbf81', 'i0TTyVSGR7Wi5H9FaSSYEUCYEAIEDL7SQ9mJ_F5dPKk', 'join default', 'join', NULL, 'default', '2016-12-28 09:37:32.618886+00', '2016-12-27 09:37:32.618886+00');
INSERT INTO public.zone_versions VALUES ('64649b50-c6e7-449a-9467-30eee91ddb91', 1, 'bb21bbb80e94b742', '{default}', '{"origin": null, "waf_level": "medium"}', '[{"name":"waf_level","before":null,"after":"medium"}]', '{}', 3, 'local', 'Move in', '2016-12-27 09:37:32.73+00');
INSERT INTO public.zone_versions VALUES ('90187779-e4c3-49e4-a9e3-90368cc7aacd', 1, '46fd75190f89ae5c', '{default,us}', '{"origin": "https://example.com", "waf_level": "medium"}', '[{"name":"origin","before":null,"after":"https://example.com"},{"name":"waf_level","before":null,"after":"medium"}]', '{}', 0, 'local', NULL, '2016-12-27 09:37:32.792+00');
INSERT INTO public.zone_versions VALUES ('543a001d-06cc-4a85-9c88-1c97f2efb5c5', 1, 'f8177c250fff8d1d', '{default}', '{"origin": null, "waf_level": "medium"}', '[{"name":"waf_level","before":null,"after":"medium"}]', '{}', 3, 'local', NULL, '2016-12-27 09:37:32.828+00');
INSERT INTO public.zone_versions VALUES ('64649b50-c6e7-449a-9467-30eee91ddb91', 2, 'cb3d1c55e53e619e', '{default}', '{"origin": null, "waf_level": "medium"}', '[]', '{default}', 4, 'local', 'A second server', '2016-12-27 09:37:33.505+00');
INSERT INTO public.zone_versions VALUES ('64649b50-c6e7-449a-9467-30eee91ddb91', 3, 'c69395e2de6fd93e', '{default}', '{"origin": null, "waf_level": "medium"}', '[]', '{default}', 3, 'local', 'Roll back to version 1', '2016-12-27 09:37:33.563+00');
INSERT INTO public.zone_versions VALUES ('543a001d-06cc-4a85-9c88-1c97f2efb5c5', 2, 'ea61708e7e437ed7', '{}', '{"origin": null, "waf_level": "medium"}', '[]', '{default}', 3, 'local', NULL, '2016-12-27 09:37:33.758+00');
INSERT INTO public.zone_versions VALUES ('64649b50-c6e7-449a-9467-30eee91ddb91', 4, '32f0add7f1663dea', '{default}', '{"origin": null, "waf_level": "high"}', '[{"name":"waf_level","before":"medium","after":"high"}]', '{default}', 3, 'local', NULL, '2016-12-27 09:37:33.795+00');
INSERT INTO public.zones VALUES ('90187779-e4c3-49e4-a9e3-90368cc7aacd', 'd5536f66-bb49-4c6f-afa5-8e21f966675b', 'example.net', 1, '{default,us}', '{"origin": "https://example.com", "waf_level": "medium"}', '[{"from": {"atMs": 1482831452792, "revision": 14}, "pool": "default", "until": null}, {"from": {"atMs": 1482831452792, "revision": 14}, "pool": "us", "until": null}]', 0, 0, '2016-12-27 09:37:32.792+00', '2016-12-27 09:37:32.792+00', false);
INSERT INTO public.zones VALUES ('543a001d-06cc-4a85-9c88-1c97f2efb5c5', 'd5536f66-bb49-4c6f-afa5-8e21f966675b', 'example.org', 2, '{}', '{"origin": null, "waf_level": "medium"}', '[{"from": {"atMs": 1482831452828, "revision": 15}, "pool": "default", "until": {"atMs": 1482831453758, "version": 2, "revision": 20}}]', 3, 198, '2016-12-27 09:37:32.828+00', '2016-12-27 09:37:33.758+00', true);
INSERT INTO public.zones VALUES ('64649b50-c6e7-449a-9467-30eee91ddb91', 'd5536f66-bb49-4c6f-afa5-8e21f966675b', 'example.com', 4, '{default}', '{"origin": null, "waf_level": "high"}', '[{"from": {"atMs": 1482831452730, "revision": 13}, "pool": "default", "until": null}]', 3, 198, '2016-12-27 09:37:32.73+00', '2016-12-27 09:37:33.795+00', false);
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
