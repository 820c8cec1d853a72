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
INSERT INTO public.idempotency_keys VALUES ('2ff81b75-2a80-4353-ad4a-1bf5c4a4227e', '01b6eab4279b82aa2785310a1375c6e1', 'u0rgRKkxcVnZ7GZSeevBKKPXXvWIfEp0M0iNtRAXuEg', '{"zone_id":"7f37ead7-8720-4fd9-892e-4da9a90fba33","zone":"example.com","version":1,"changed":true,"dry_run":false,"diff":{"settings":[{"name":"waf_level","before":null,"after":"medium"}],"pools":{"before":[],"after":["default"]},"records":[{"name":"@","type":"MX","before":null,"after":{"ttl":3600,"content":["10 mail.example.com."]}},{"name":"@","type":"TXT","before":null,"after":{"ttl":300,"content":["a \"quoted\"; café"]}},{"name":"www","type":"A","before":null,"after":{"ttl":300,"content":["192.0.2.1"]}}],"record_sets":{"added":3,"changed":0,"removed":0}},"notices":[]}', '2016-12-27 06:34:06.677671+00');
INSERT INTO public.idempotency_keys VALUES ('2ff81b75-2a80-4353-ad4a-1bf5c4a4227e', '238a06d9d9f0fca61fef0495efd19146', 'Logh3C1Ekg_51Mlh7wiC7aGABUL8AZBMuwRlvi_v6xs', '{"zone_id":"e004677a-49f5-408e-848f-778c2758cd95","zone":"example.net","version":1,"changed":true,"dry_run":false,"diff":{"settings":[{"name":"origin","before":null,"after":"https://example.com"},{"name":"waf_level","before":null,"after":"medium"}],"pools":{"before":[],"after":["default","us"]},"records":[],"record_sets":{"added":0,"changed":0,"removed":0}},"notices":[]}', '2016-12-27 06:34:06.712958+00');
INSERT INTO public.idempotency_keys VALUES ('2ff81b75-2a80-4353-ad4a-1bf5c4a4227e', '39bb899ad0d9c7aebe4f29526e1f4448', 'HQv3QXtg5Dr-kJ5XPo1l6jfjYV7gu3DeCtCu0hgcZhg', '{"zone_id":"52e38bd0-611b-4e0b-85b0-e2bbc8a9b78d","zone":"example.org","version":1,"changed":true,"dry_run":false,"diff":{"settings":[{"name":"waf_level","before":null,"after":"medium"}],"pools":{"before":[],"after":["default"]},"records":[{"name":"@","type":"MX","before":null,"after":{"ttl":3600,"content":["10 mail.example.com."]}},{"name":"@","type":"TXT","before":null,"after":{"ttl":300,"content":["a \"quoted\"; café"]}},{"name":"www","type":"A","before":null,"after":{"ttl":300,"content":["192.0.2.1"]}}],"record_sets":{"added":3,"changed":0,"removed":0}},"notices":[]}', '2016-12-27 06:34:06.734825+00');
INSERT INTO public.idempotency_keys VALUES ('2ff81b75-2a80-4353-ad4a-1bf5c4a4227e', '04b65fa74a0ec11b9a459229cd462bda', '4nKOajQBMFh17qjB6euYqOqryBtBQJ9QZsEKAyfoHcg', '{"zone_id":"7f37ead7-8720-4fd9-892e-4da9a90fba33","zone":"example.com","version":2,"changed":true,"dry_run":false,"diff":{"settings":[],"pools":null,"records":[{"name":"www","type":"A","before":{"ttl":300,"content":["192.0.2.1"]},"after":{"ttl":300,"content":["192.0.2.1","192.0.2.2"]}}],"record_sets":{"added":0,"changed":1,"removed":0}},"notices":[]}', '2016-12-27 06:35:06.77292+00');
INSERT INTO public.idempotency_keys VALUES ('2ff81b75-2a80-4353-ad4a-1bf5c4a4227e', 'b3fcb8b1d8c8c01b9693cd96503a2c42', 'xXpQpvjbuxAVrE7eX0NsrZmQTPusrnfK-P1MupBdDRE', '{"zone_id":"7f37ead7-8720-4fd9-892e-4da9a90fba33","zone":"example.com","version":3,"changed":true,"dry_run":false,"diff":{"settings":[],"pools":null,"records":[{"name":"www","type":"A","before":{"ttl":300,"content":["192.0.2.1","192.0.2.2"]},"after":{"ttl":300,"content":["192.0.2.1"]}}],"record_sets":{"added":0,"changed":1,"removed":0}},"notices":[]}', '2016-12-27 06:35:06.79993+00');
INSERT INTO public.idempotency_keys VALUES ('2ff81b75-2a80-4353-ad4a-1bf5c4a4227e', '2ea48abc9ba1be0fc1214201892faa26', 'yMM_NNdD1iIAaby8H3FRDSN_xJ4zLV6vDTT5D0Q8FSg', '{"zone_id":"52e38bd0-611b-4e0b-85b0-e2bbc8a9b78d","zone":"example.org","version":2,"changed":true,"dry_run":false,"diff":{"settings":[],"pools":{"before":["default"],"after":[]},"records":[],"record_sets":{"added":0,"changed":0,"removed":0}},"notices":[]}', '2016-12-27 06:35:06.985873+00');
INSERT INTO public.idempotency_keys VALUES ('2ff81b75-2a80-4353-ad4a-1bf5c4a4227e', '742859b91be3361d20fc22c02fface4a', 'fCVV2vrD6enqV3NfmL8zZyjIgle3r83rGdQsyXP0cig', '{"zone_id":"7f37ead7-8720-4fd9-892e-4da9a90fba33","zone":"example.com","version":4,"changed":true,"dry_run":false,"diff":{"settings":[{"name":"waf_level","before":"medium","after":"high"}],"pools":null,"records":[],"record_sets":{"added":0,"changed":0,"removed":0}},"notices":[]}', '2016-12-27 06:35:07.015261+00');
INSERT INTO public.log VALUES (1, '999de89fb6ad1d58', '9882509a-059b-46da-8703-9e31ed071a83', NULL, '{"revision":1,"atMs":1482820446290,"mark":"999de89fb6ad1d58","previousMark":"","kind":"token","id":"9882509a-059b-46da-8703-9e31ed071a83","hash":"dvHEfxo8xr7sNaHbBRSvjA6JWZe_3fPh4M4POF597mg","role":"operator","orgId":null,"deleted":false}');
INSERT INTO public.log VALUES (2, '178b14a63aab18dd', '2ff81b75-2a80-4353-ad4a-1bf5c4a4227e', NULL, '{"revision":2,"atMs":1482820446331,"mark":"178b14a63aab18dd","previousMark":"999de89fb6ad1d58","kind":"org","id":"2ff81b75-2a80-4353-ad4a-1bf5c4a4227e","name":"default","deleted":false}');
INSERT INTO public.log VALUES (3, '02f87bf6d7559a91', '903b601d-7775-4332-b951-e88ec5b46129', NULL, '{"revision":3,"atMs":1482820446380,"mark":"02f87bf6d7559a91","previousMark":"178b14a63aab18dd","kind":"token","id":"903b601d-7775-4332-b951-e88ec5b46129","hash":"Kc484rN__svoKCN9tM34ogp41SX71USx9xw5lrMEzQA","role":"write","orgId":"2ff81b75-2a80-4353-ad4a-1bf5c4a4227e","deleted":false}');
INSERT INTO public.log VALUES (4, 'd8146ab6033c6f13', 'b990203f-2579-4876-ac6e-00c3c7182f8b', NULL, '{"revision":4,"atMs":1482820446470,"mark":"d8146ab6033c6f13","previousMark":"02f87bf6d7559a91","kind":"token","id":"b990203f-2579-4876-ac6e-00c3c7182f8b","hash":"gKn4gj3iL0F1FbgkU3ElLYRX8WFUpBT5ovI1XsPEPlw","role":"read","orgId":"2ff81b75-2a80-4353-ad4a-1bf5c4a4227e","deleted":false}');
INSERT INTO public.log VALUES (6, 'd2dea5aa5a1463d2', 'd26d5de4-a2ce-4bba-9e3d-9c04d0781f04', 6, '{"revision":6,"atMs":1482820446549,"mark":"d2dea5aa5a1463d2","previousMark":"008afd5684653ccc","kind":"token","id":"d26d5de4-a2ce-4bba-9e3d-9c04d0781f04","hash":"x-hfbnQJEAuSyMqv3StPFiJ3Qn5f0SbVeFLrPomewzk","role":"read","orgId":"2ff81b75-2a80-4353-ad4a-1bf5c4a4227e","deleted":true}');
INSERT INTO public.log VALUES (5, '008afd5684653ccc', 'd26d5de4-a2ce-4bba-9e3d-9c04d0781f04', 6, '{"revision":5,"atMs":1482820446529,"mark":"008afd5684653ccc","previousMark":"d8146ab6033c6f13","kind":"token","id":"d26d5de4-a2ce-4bba-9e3d-9c04d0781f04","hash":"x-hfbnQJEAuSyMqv3StPFiJ3Qn5f0SbVeFLrPomewzk","role":"read","orgId":"2ff81b75-2a80-4353-ad4a-1bf5c4a4227e","deleted":false}');
INSERT INTO public.log VALUES (7, 'e1ed4ae38e001fc3', '52cca18a-d6a9-4d52-8824-920cb09b826a', NULL, '{"revision":7,"atMs":1482820446567,"mark":"e1ed4ae38e001fc3","previousMark":"d2dea5aa5a1463d2","kind":"node","id":"52cca18a-d6a9-4d52-8824-920cb09b826a","name":"agent","pool":"default","stints":[{"pool":"default","from":{"revision":7,"atMs":1482820446567},"until":null}],"tokenHash":"KLCAtmphWp8yX-bT0EUMGFR1F0u8erWfWWlQoCKTMF8","createdAtMs":1482820446567,"revoked":false,"deleted":false}');
INSERT INTO public.log VALUES (10, 'db3cb41372199f66', 'c9cf6a30-80d1-46ca-bb64-72b40f71d7ae', NULL, '{"revision":10,"atMs":1482820446623,"mark":"db3cb41372199f66","previousMark":"9ea2a15f9e14ac05","kind":"node","id":"c9cf6a30-80d1-46ca-bb64-72b40f71d7ae","name":"rejecting","pool":"default","stints":[{"pool":"default","from":{"revision":10,"atMs":1482820446623},"until":null}],"tokenHash":"4NUmEDPd6LZwQ7vQ-VKBCgelW0xOKo0LA3LqHk8zMO8","createdAtMs":1482820446623,"revoked":false,"deleted":false}');
INSERT INTO public.log VALUES (11, 'c15d1fcc75b18a78', '18986e35-86e6-4245-8d3b-eb75bb7a23d4', NULL, '{"revision":11,"atMs":1482820446636,"mark":"c15d1fcc75b18a78","previousMark":"db3cb41372199f66","kind":"node","id":"18986e35-86e6-4245-8d3b-eb75bb7a23d4","name":"distant","pool":"us","stints":[{"pool":"us","from":{"revision":11,"atMs":1482820446636},"until":null}],"tokenHash":"NU2Z3iJUKjYdw6oNEvM0FdRtJOuP2DFfCtCVn2_H0Zc","createdAtMs":1482820446636,"revoked":false,"deleted":false}');
INSERT INTO public.log VALUES (12, '08515350ae2e2153', '8688802f-c856-4c8d-8f86-47e1d8cd198a', NULL, '{"revision":12,"atMs":1482820446655,"mark":"08515350ae2e2153","previousMark":"c15d1fcc75b18a78","kind":"token","id":"8688802f-c856-4c8d-8f86-47e1d8cd198a","hash":"i0TTyVSGR7Wi5H9FaSSYEUCYEAIEDL7SQ9mJ_F5dPKk","role":"join","orgId":null,"deleted":false}');
INSERT INTO public.log VALUES (14, '8487f7e3f09d42ab', 'e004677a-49f5-408e-848f-778c2758cd95', NULL, '{"revision":14,"atMs":1482820446719,"mark":"8487f7e3f09d42ab","previousMark":"2082718c95e94487","kind":"zone","id":"e004677a-49f5-408e-848f-778c2758cd95","orgId":"2ff81b75-2a80-4353-ad4a-1bf5c4a4227e","name":"example.net","version":1,"pools":["default","us"],"stints":[{"pool":"default","from":{"revision":14,"atMs":1482820446719},"until":null},{"pool":"us","from":{"revision":14,"atMs":1482820446719},"until":null}],"sizeBytes":0,"deleted":false}');
INSERT INTO public.log VALUES (13, '2082718c95e94487', '7f37ead7-8720-4fd9-892e-4da9a90fba33', 16, '{"revision":13,"atMs":1482820446689,"mark":"2082718c95e94487","previousMark":"08515350ae2e2153","kind":"zone","id":"7f37ead7-8720-4fd9-892e-4da9a90fba33","orgId":"2ff81b75-2a80-4353-ad4a-1bf5c4a4227e","name":"example.com","version":1,"pools":["default"],"stints":[{"pool":"default","from":{"revision":13,"atMs":1482820446689},"until":null}],"sizeBytes":198,"deleted":false}');
INSERT INTO public.log VALUES (16, '26fa9f3d968dd0b3', '7f37ead7-8720-4fd9-892e-4da9a90fba33', 17, '{"revision":16,"atMs":1482820506782,"mark":"26fa9f3d968dd0b3","previousMark":"cab2ffc16cf3e9f5","kind":"zone","id":"7f37ead7-8720-4fd9-892e-4da9a90fba33","orgId":"2ff81b75-2a80-4353-ad4a-1bf5c4a4227e","name":"example.com","version":2,"pools":["default"],"stints":[{"from":{"atMs":1482820446689,"revision":13},"pool":"default","until":null}],"sizeBytes":210,"deleted":false}');
INSERT INTO public.log VALUES (18, '6be3f750db40ff8a', 'b459db9c-d9e3-417a-a05c-bc9b45855696', NULL, '{"revision":18,"atMs":1482820506956,"mark":"6be3f750db40ff8a","previousMark":"6ff897463c914ae3","kind":"node","id":"b459db9c-d9e3-417a-a05c-bc9b45855696","name":"moved","pool":"us","stints":[{"from":{"atMs":1482820446589,"revision":8},"pool":"default","until":{"revision":18,"atMs":1482820506956,"version":null}},{"pool":"us","from":{"revision":18,"atMs":1482820506956},"until":null}],"tokenHash":"wD72RJ-Qwqoit9fN9mD-7nhYqvUakL7opuuGTCTEV6I","createdAtMs":1482820446589,"revoked":false,"deleted":false}');
INSERT INTO public.log VALUES (8, 'e0f8335665166a26', 'b459db9c-d9e3-417a-a05c-bc9b45855696', 18, '{"revision":8,"atMs":1482820446589,"mark":"e0f8335665166a26","previousMark":"e1ed4ae38e001fc3","kind":"node","id":"b459db9c-d9e3-417a-a05c-bc9b45855696","name":"moved","pool":"default","stints":[{"pool":"default","from":{"revision":8,"atMs":1482820446589},"until":null}],"tokenHash":"wD72RJ-Qwqoit9fN9mD-7nhYqvUakL7opuuGTCTEV6I","createdAtMs":1482820446589,"revoked":false,"deleted":false}');
INSERT INTO public.log VALUES (15, 'cab2ffc16cf3e9f5', '52e38bd0-611b-4e0b-85b0-e2bbc8a9b78d', 20, '{"revision":15,"atMs":1482820446744,"mark":"cab2ffc16cf3e9f5","previousMark":"8487f7e3f09d42ab","kind":"zone","id":"52e38bd0-611b-4e0b-85b0-e2bbc8a9b78d","orgId":"2ff81b75-2a80-4353-ad4a-1bf5c4a4227e","name":"example.org","version":1,"pools":["default"],"stints":[{"pool":"default","from":{"revision":15,"atMs":1482820446744},"until":null}],"sizeBytes":198,"deleted":false}');
INSERT INTO public.log VALUES (17, '6ff897463c914ae3', '7f37ead7-8720-4fd9-892e-4da9a90fba33', 21, '{"revision":17,"atMs":1482820506810,"mark":"6ff897463c914ae3","previousMark":"26fa9f3d968dd0b3","kind":"zone","id":"7f37ead7-8720-4fd9-892e-4da9a90fba33","orgId":"2ff81b75-2a80-4353-ad4a-1bf5c4a4227e","name":"example.com","version":3,"pools":["default"],"stints":[{"from":{"atMs":1482820446689,"revision":13},"pool":"default","until":null}],"sizeBytes":198,"deleted":false}');
INSERT INTO public.log VALUES (19, 'fcc46d2ebb062198', '0671e405-c8fc-4118-a9be-87e11b45715e', NULL, '{"revision":19,"atMs":1482820506974,"mark":"fcc46d2ebb062198","previousMark":"6be3f750db40ff8a","kind":"node","id":"0671e405-c8fc-4118-a9be-87e11b45715e","name":"revoked","pool":"default","stints":[{"from":{"atMs":1482820446603,"revision":9},"pool":"default","until":null}],"tokenHash":"oMgc5TWXhZbxgFPVqMpSxdp7JB73QK8pfgGd7CXR1uo","createdAtMs":1482820446603,"revoked":true,"deleted":false}');
INSERT INTO public.log VALUES (9, '9ea2a15f9e14ac05', '0671e405-c8fc-4118-a9be-87e11b45715e', 19, '{"revision":9,"atMs":1482820446603,"mark":"9ea2a15f9e14ac05","previousMark":"e0f8335665166a26","kind":"node","id":"0671e405-c8fc-4118-a9be-87e11b45715e","name":"revoked","pool":"default","stints":[{"pool":"default","from":{"revision":9,"atMs":1482820446603},"until":null}],"tokenHash":"oMgc5TWXhZbxgFPVqMpSxdp7JB73QK8pfgGd7CXR1uo","createdAtMs":1482820446603,"revoked":false,"deleted":false}');
INSERT INTO public.log VALUES (20, 'a84aff1de16d7481', '52e38bd0-611b-4e0b-85b0-e2bbc8a9b78d', 20, '{"revision":20,"atMs":1482820506990,"mark":"a84aff1de16d7481","previousMark":"fcc46d2ebb062198","kind":"zone","id":"52e38bd0-611b-4e0b-85b0-e2bbc8a9b78d","orgId":"2ff81b75-2a80-4353-ad4a-1bf5c4a4227e","name":"example.org","version":2,"pools":[],"stints":[{"from":{"atMs":1482820446744,"revision":15},"pool":"default","until":{"revision":20,"atMs":1482820506990,"version":2}}],"sizeBytes":198,"deleted":true}');
INSERT INTO public.log VALUES (21, '94aa1bf1d0e56732', '7f37ead7-8720-4fd9-892e-4da9a90fba33', NULL, '{"revision":21,"atMs":1482820507017,"mark":"94aa1bf1d0e56732","previousMark":"a84aff1de16d7481","kind":"zone","id":"7f37ead7-8720-4fd9-892e-4da9a90fba33","orgId":"2ff81b75-2a80-4353-ad4a-1bf5c4a4227e","name":"example.com","version":4,"pools":["default"],"stints":[{"from":{"atMs":1482820446689,"revision":13},"pool":"default","until":null}],"sizeBytes":198,"deleted":false}');
INSERT INTO public.log_head VALUES (true, 21, '94aa1bf1d0e56732', 1482820507017, 0);
INSERT INTO public.nodes VALUES ('52cca18a-d6a9-4d52-8824-920cb09b826a', 'agent', 'default', 'KLCAtmphWp8yX-bT0EUMGFR1F0u8erWfWWlQoCKTMF8', '[{"from": {"atMs": 1482820446567, "revision": 7}, "pool": "default", "until": null}]', '2016-12-27 06:34:06.567+00', NULL, NULL);
INSERT INTO public.nodes VALUES ('c9cf6a30-80d1-46ca-bb64-72b40f71d7ae', 'rejecting', 'default', '4NUmEDPd6LZwQ7vQ-VKBCgelW0xOKo0LA3LqHk8zMO8', '[{"from": {"atMs": 1482820446623, "revision": 10}, "pool": "default", "until": null}]', '2016-12-27 06:34:06.623+00', NULL, NULL);
INSERT INTO public.nodes VALUES ('18986e35-86e6-4245-8d3b-eb75bb7a23d4', 'distant', 'us', 'NU2Z3iJUKjYdw6oNEvM0FdRtJOuP2DFfCtCVn2_H0Zc', '[{"from": {"atMs": 1482820446636, "revision": 11}, "pool": "us", "until": null}]', '2016-12-27 06:34:06.636+00', NULL, NULL);
INSERT INTO public.nodes VALUES ('b459db9c-d9e3-417a-a05c-bc9b45855696', 'moved', 'us', 'wD72RJ-Qwqoit9fN9mD-7nhYqvUakL7opuuGTCTEV6I', '[{"from": {"atMs": 1482820446589, "revision": 8}, "pool": "default", "until": {"atMs": 1482820506956, "version": null, "revision": 18}}, {"from": {"atMs": 1482820506956, "revision": 18}, "pool": "us", "until": null}]', '2016-12-27 06:34:06.589+00', NULL, NULL);
INSERT INTO public.nodes VALUES ('0671e405-c8fc-4118-a9be-87e11b45715e', 'revoked', 'default', 'oMgc5TWXhZbxgFPVqMpSxdp7JB73QK8pfgGd7CXR1uo', '[{"from": {"atMs": 1482820446603, "revision": 9}, "pool": "default", "until": null}]', '2016-12-27 06:34:06.603+00', '2016-12-27 06:35:06.974+00', NULL);
INSERT INTO public.orgs VALUES ('2ff81b75-2a80-4353-ad4a-1bf5c4a4227e', 'default', 2, '2016-12-27 06:34:06.331+00', NULL);
INSERT INTO public.record_sets VALUES ('7f37ead7-8720-4fd9-892e-4da9a90fba33', '@', 'MX', 1, NULL, 3600, '["10 mail.example.com."]');
INSERT INTO public.record_sets VALUES ('7f37ead7-8720-4fd9-892e-4da9a90fba33', '@', 'TXT', 1, NULL, 300, '["a \"quoted\"; café"]');
INSERT INTO public.record_sets VALUES ('52e38bd0-611b-4e0b-85b0-e2bbc8a9b78d', '@', 'MX', 1, NULL, 3600, '["10 mail.example.com."]');
INSERT INTO public.record_sets VALUES ('52e38bd0-611b-4e0b-85b0-e2bbc8a9b78d', '@', 'TXT', 1, NULL, 300, '["a \"quoted\"; café"]');
INSERT INTO public.record_sets VALUES ('52e38bd0-611b-4e0b-85b0-e2bbc8a9b78d', 'www', 'A', 1, NULL, 300, '["192.0.2.1"]');
INSERT INTO public.record_sets VALUES ('7f37ead7-8720-4fd9-892e-4da9a90fba33', 'www', 'A', 1, 2, 300, '["192.0.2.1"]');
INSERT INTO public.record_sets VALUES ('7f37ead7-8720-4fd9-892e-4da9a90fba33', 'www', 'A', 2, 3, 300, '["192.0.2.1","192.0.2.2"]');
INSERT INTO public.record_sets VALUES ('7f37ead7-8720-4fd9-892e-4da9a90fba33', 'www', 'A', 3, NULL, 300, '["192.0.2.1"]');
INSERT INTO public.schema_migrations VALUES (0, NULL, NULL, NULL);
INSERT INTO public.schema_migrations VALUES (1, 'initial', 'ee228a12618b4da1da0be678120a20a1', '2016-12-27 06:34:06.132+00');
INSERT INTO public.tokens VALUES ('9882509a-059b-46da-8703-9e31ed071a83', 'dvHEfxo8xr7sNaHbBRSvjA6JWZe_3fPh4M4POF597mg', 'operator', 'operator', NULL, NULL, NULL, '2016-12-27 06:34:06.28563+00');
INSERT INTO public.tokens VALUES ('903b601d-7775-4332-b951-e88ec5b46129', 'Kc484rN__svoKCN9tM34ogp41SX71USx9xw5lrMEzQA', 'local', 'write', '2ff81b75-2a80-4353-ad4a-1bf5c4a4227e', NULL, NULL, '2016-12-27 06:34:06.372614+00');
INSERT INTO public.tokens VALUES ('b990203f-2579-4876-ac6e-00c3c7182f8b', 'gKn4gj3iL0F1FbgkU3ElLYRX8WFUpBT5ovI1XsPEPlw', 'read', 'read', '2ff81b75-2a80-4353-ad4a-1bf5c4a4227e', NULL, NULL, '2016-12-27 06:34:06.465157+00');
INSERT INTO public.tokens VALUES ('8688802f-c856-4c8d-8f86-47e1d8cd198a', 'i0TTyVSGR7Wi5H9FaSSYEUCYEAIEDL7SQ9mJ_F5dPKk', 'join default', 'join', NULL, 'default', '2016-12-28 06:34:06.652283+00', '2016-12-27 06:34:06.652283+00');
INSERT INTO public.zone_versions VALUES ('7f37ead7-8720-4fd9-892e-4da9a90fba33', 1, '2082718c95e94487', '{default}', '{"origin": null, "waf_level": "medium"}', '[{"name":"waf_level","before":null,"after":"medium"}]', '{}', 3, 'local', 'Move in', '2016-12-27 06:34:06.689+00');
INSERT INTO public.zone_versions VALUES ('e004677a-49f5-408e-848f-778c2758cd95', 1, '8487f7e3f09d42ab', '{default,us}', '{"origin": "https://example.com", "waf_level": "medium"}', '[{"name":"origin","before":null,"after":"https://example.com"},{"name":"waf_level","before":null,"after":"medium"}]', '{}', 0, 'local', NULL, '2016-12-27 06:34:06.719+00');
INSERT INTO public.zone_versions VALUES ('52e38bd0-611b-4e0b-85b0-e2bbc8a9b78d', 1, 'cab2ffc16cf3e9f5', '{default}', '{"origin": null, "waf_level": "medium"}', '[{"name":"waf_level","before":null,"after":"medium"}]', '{}', 3, 'local', NULL, '2016-12-27 06:34:06.744+00');
INSERT INTO public.zone_versions VALUES ('7f37ead7-8720-4fd9-892e-4da9a90fba33', 2, '26fa9f3d968dd0b3', '{default}', '{"origin": null, "waf_level": "medium"}', '[]', '{default}', 4, 'local', 'A second server', '2016-12-27 06:35:06.782+00');
INSERT INTO public.zone_versions VALUES ('7f37ead7-8720-4fd9-892e-4da9a90fba33', 3, '6ff897463c914ae3', '{default}', '{"origin": null, "waf_level": "medium"}', '[]', '{default}', 3, 'local', 'Roll back to version 1', '2016-12-27 06:35:06.81+00');
INSERT INTO public.zone_versions VALUES ('52e38bd0-611b-4e0b-85b0-e2bbc8a9b78d', 2, 'a84aff1de16d7481', '{}', '{"origin": null, "waf_level": "medium"}', '[]', '{default}', 3, 'local', NULL, '2016-12-27 06:35:06.99+00');
INSERT INTO public.zone_versions VALUES ('7f37ead7-8720-4fd9-892e-4da9a90fba33', 4, '94aa1bf1d0e56732', '{default}', '{"origin": null, "waf_level": "high"}', '[{"name":"waf_level","before":"medium","after":"high"}]', '{default}', 3, 'local', NULL, '2016-12-27 06:35:07.017+00');
INSERT INTO public.zones VALUES ('e004677a-49f5-408e-848f-778c2758cd95', '2ff81b75-2a80-4353-ad4a-1bf5c4a4227e', 'example.net', 1, '{default,us}', '{"origin": "https://example.com", "waf_level": "medium"}', '[{"from": {"atMs": 1482820446719, "revision": 14}, "pool": "default", "until": null}, {"from": {"atMs": 1482820446719, "revision": 14}, "pool": "us", "until": null}]', 0, 0, '2016-12-27 06:34:06.719+00', '2016-12-27 06:34:06.719+00', false);
INSERT INTO public.zones VALUES ('52e38bd0-611b-4e0b-85b0-e2bbc8a9b78d', '2ff81b75-2a80-4353-ad4a-1bf5c4a4227e', 'example.org', 2, '{}', '{"origin": null, "waf_level": "medium"}', '[{"from": {"atMs": 1482820446744, "revision": 15}, "pool": "default", "until": {"atMs": 1482820506990, "version": 2, "revision": 20}}]', 3, 198, '2016-12-27 06:34:06.744+00', '2016-12-27 06:35:06.99+00', true);
INSERT INTO public.zones VALUES ('7f37ead7-8720-4fd9-892e-4da9a90fba33', '2ff81b75-2a80-4353-ad4a-1bf5c4a4227e', 'example.com', 4, '{default}', '{"origin": null, "waf_level": "high"}', '[{"from": {"atMs": 1482820446689, "revision": 13}, "pool": "default", "until": null}]', 3, 198, '2016-12-27 06:34:06.689+00', '2016-12-27 06:35:07.017+00', false);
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
