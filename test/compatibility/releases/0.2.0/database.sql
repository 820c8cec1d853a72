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
INSERT INTO public.idempotency_keys VALUES ('6a6b6ace-1668-4d4a-a2ac-cfe9c1d8cdc1', 'c2bed4a107c11d9c0e181b47e082d9b4', 'u0rgRKkxcVnZ7GZSeevBKKPXXvWIfEp0M0iNtRAXuEg', '{"zone_id":"0906dee8-1b32-4433-b1d7-35b003627970","zone":"example.com","version":1,"change_id":"v1-6fd80cf94dc7919c","changed":true,"dry_run":false,"diff":{"settings":[{"name":"waf_level","before":null,"after":"medium"}],"pools":{"before":[],"after":["default"]},"records":[{"name":"@","type":"MX","before":null,"after":{"ttl":3600,"content":["10 mail.example.com."]}},{"name":"@","type":"TXT","before":null,"after":{"ttl":300,"content":["a \"quoted\"; café"]}},{"name":"www","type":"A","before":null,"after":{"ttl":300,"content":["192.0.2.1"]}}],"record_sets":{"added":3,"changed":0,"removed":0}},"notices":[]}', '2016-12-27 16:16:30.833754+00');
INSERT INTO public.idempotency_keys VALUES ('6a6b6ace-1668-4d4a-a2ac-cfe9c1d8cdc1', '8e73ce00460741011f24a76e489051f1', 'Logh3C1Ekg_51Mlh7wiC7aGABUL8AZBMuwRlvi_v6xs', '{"zone_id":"7bce6b32-9720-4245-b021-85979d58d392","zone":"example.net","version":1,"change_id":"v1-5d00a006b5b9218b","changed":true,"dry_run":false,"diff":{"settings":[{"name":"origin","before":null,"after":"https://example.com"},{"name":"waf_level","before":null,"after":"medium"}],"pools":{"before":[],"after":["default","us"]},"records":[],"record_sets":{"added":0,"changed":0,"removed":0}},"notices":[]}', '2016-12-27 16:16:30.911705+00');
INSERT INTO public.idempotency_keys VALUES ('6a6b6ace-1668-4d4a-a2ac-cfe9c1d8cdc1', '2926939b264e292423b0719c8efa3a7b', 'HQv3QXtg5Dr-kJ5XPo1l6jfjYV7gu3DeCtCu0hgcZhg', '{"zone_id":"ec8caa2e-cdde-4f05-8393-b248a59017cd","zone":"example.org","version":1,"change_id":"v1-62deb29618026945","changed":true,"dry_run":false,"diff":{"settings":[{"name":"waf_level","before":null,"after":"medium"}],"pools":{"before":[],"after":["default"]},"records":[{"name":"@","type":"MX","before":null,"after":{"ttl":3600,"content":["10 mail.example.com."]}},{"name":"@","type":"TXT","before":null,"after":{"ttl":300,"content":["a \"quoted\"; café"]}},{"name":"www","type":"A","before":null,"after":{"ttl":300,"content":["192.0.2.1"]}}],"record_sets":{"added":3,"changed":0,"removed":0}},"notices":[]}', '2016-12-27 16:16:30.935027+00');
INSERT INTO public.idempotency_keys VALUES ('6a6b6ace-1668-4d4a-a2ac-cfe9c1d8cdc1', 'a11723c02c6dabd8bf768df41e429f29', '4nKOajQBMFh17qjB6euYqOqryBtBQJ9QZsEKAyfoHcg', '{"zone_id":"0906dee8-1b32-4433-b1d7-35b003627970","zone":"example.com","version":2,"change_id":"v2-71fd5b944ca4a10d","changed":true,"dry_run":false,"diff":{"settings":[],"pools":null,"records":[{"name":"www","type":"A","before":{"ttl":300,"content":["192.0.2.1"]},"after":{"ttl":300,"content":["192.0.2.1","192.0.2.2"]}}],"record_sets":{"added":0,"changed":1,"removed":0}},"notices":[]}', '2016-12-27 16:16:31.492539+00');
INSERT INTO public.idempotency_keys VALUES ('6a6b6ace-1668-4d4a-a2ac-cfe9c1d8cdc1', '524fe7b4b5633c49941d29ce1c8c6950', 'xXpQpvjbuxAVrE7eX0NsrZmQTPusrnfK-P1MupBdDRE', '{"zone_id":"0906dee8-1b32-4433-b1d7-35b003627970","zone":"example.com","version":3,"change_id":"v3-14f4c8bde84b6852","changed":true,"dry_run":false,"diff":{"settings":[],"pools":null,"records":[{"name":"www","type":"A","before":{"ttl":300,"content":["192.0.2.1","192.0.2.2"]},"after":{"ttl":300,"content":["192.0.2.1"]}}],"record_sets":{"added":0,"changed":1,"removed":0}},"notices":[]}', '2016-12-27 16:16:31.513143+00');
INSERT INTO public.idempotency_keys VALUES ('6a6b6ace-1668-4d4a-a2ac-cfe9c1d8cdc1', '950b6b501d11e7337116330227ddddec', 'yMM_NNdD1iIAaby8H3FRDSN_xJ4zLV6vDTT5D0Q8FSg', '{"zone_id":"ec8caa2e-cdde-4f05-8393-b248a59017cd","zone":"example.org","version":2,"change_id":"v2-4d232e56f0d7707b","changed":true,"dry_run":false,"diff":{"settings":[],"pools":{"before":["default"],"after":[]},"records":[],"record_sets":{"added":0,"changed":0,"removed":0}},"notices":[]}', '2016-12-27 16:16:31.628872+00');
INSERT INTO public.idempotency_keys VALUES ('6a6b6ace-1668-4d4a-a2ac-cfe9c1d8cdc1', '1f568348da4529b3f618b88619836b5c', 'fCVV2vrD6enqV3NfmL8zZyjIgle3r83rGdQsyXP0cig', '{"zone_id":"0906dee8-1b32-4433-b1d7-35b003627970","zone":"example.com","version":4,"change_id":"v4-8311971a54115e47","changed":true,"dry_run":false,"diff":{"settings":[{"name":"waf_level","before":"medium","after":"high"}],"pools":null,"records":[],"record_sets":{"added":0,"changed":0,"removed":0}},"notices":[]}', '2016-12-27 16:16:31.659768+00');
INSERT INTO public.log VALUES (1, '1e18218038c25ea0', '00000000-0000-0000-0000-000000000000', NULL, '{"revision":1,"atMs":1482855389972,"mark":"1e18218038c25ea0","previousMark":"","kind":"database","id":"00000000-0000-0000-0000-000000000000","instance":"1798215388.739488 13572 16391","deleted":false}');
INSERT INTO public.log VALUES (2, '8bd979c0b19ebd13', '7f4c7f85-bb63-440e-a979-2c0a6a67f0d1', NULL, '{"revision":2,"atMs":1482855390291,"mark":"8bd979c0b19ebd13","previousMark":"1e18218038c25ea0","kind":"token","id":"7f4c7f85-bb63-440e-a979-2c0a6a67f0d1","hash":"dvHEfxo8xr7sNaHbBRSvjA6JWZe_3fPh4M4POF597mg","role":"operator","orgId":null,"deleted":false}');
INSERT INTO public.log VALUES (3, 'cdaa23e7958f00fa', '6a6b6ace-1668-4d4a-a2ac-cfe9c1d8cdc1', NULL, '{"revision":3,"atMs":1482855390342,"mark":"cdaa23e7958f00fa","previousMark":"8bd979c0b19ebd13","kind":"org","id":"6a6b6ace-1668-4d4a-a2ac-cfe9c1d8cdc1","name":"default","deleted":false}');
INSERT INTO public.log VALUES (4, '42538c138abd2f1d', '5960da5f-d162-4f77-b851-c8f9a1a5ccb7', NULL, '{"revision":4,"atMs":1482855390401,"mark":"42538c138abd2f1d","previousMark":"cdaa23e7958f00fa","kind":"token","id":"5960da5f-d162-4f77-b851-c8f9a1a5ccb7","hash":"Kc484rN__svoKCN9tM34ogp41SX71USx9xw5lrMEzQA","role":"write","orgId":"6a6b6ace-1668-4d4a-a2ac-cfe9c1d8cdc1","deleted":false}');
INSERT INTO public.log VALUES (5, 'c6e981acc39f3bb9', '3467bb9b-815c-4de2-869d-463774c6d464', NULL, '{"revision":5,"atMs":1482855390477,"mark":"c6e981acc39f3bb9","previousMark":"42538c138abd2f1d","kind":"token","id":"3467bb9b-815c-4de2-869d-463774c6d464","hash":"gKn4gj3iL0F1FbgkU3ElLYRX8WFUpBT5ovI1XsPEPlw","role":"read","orgId":"6a6b6ace-1668-4d4a-a2ac-cfe9c1d8cdc1","deleted":false}');
INSERT INTO public.log VALUES (7, '831560c7ca47b2b9', 'bfc3df79-91bc-4973-b405-dc6fc638c49c', 7, '{"revision":7,"atMs":1482855390582,"mark":"831560c7ca47b2b9","previousMark":"3e88d0435a962e86","kind":"token","id":"bfc3df79-91bc-4973-b405-dc6fc638c49c","hash":"x-hfbnQJEAuSyMqv3StPFiJ3Qn5f0SbVeFLrPomewzk","role":"read","orgId":"6a6b6ace-1668-4d4a-a2ac-cfe9c1d8cdc1","deleted":true}');
INSERT INTO public.log VALUES (6, '3e88d0435a962e86', 'bfc3df79-91bc-4973-b405-dc6fc638c49c', 7, '{"revision":6,"atMs":1482855390559,"mark":"3e88d0435a962e86","previousMark":"c6e981acc39f3bb9","kind":"token","id":"bfc3df79-91bc-4973-b405-dc6fc638c49c","hash":"x-hfbnQJEAuSyMqv3StPFiJ3Qn5f0SbVeFLrPomewzk","role":"read","orgId":"6a6b6ace-1668-4d4a-a2ac-cfe9c1d8cdc1","deleted":false}');
INSERT INTO public.log VALUES (8, '85ebe699a2d8a297', 'c143cf00-8e6b-49c1-957e-019e9f6f8f26', NULL, '{"revision":8,"atMs":1482855390605,"mark":"85ebe699a2d8a297","previousMark":"831560c7ca47b2b9","kind":"node","id":"c143cf00-8e6b-49c1-957e-019e9f6f8f26","name":"agent","pool":"default","stints":[{"pool":"default","from":{"revision":8,"atMs":1482855390605},"until":null}],"tokenHash":"KLCAtmphWp8yX-bT0EUMGFR1F0u8erWfWWlQoCKTMF8","createdAtMs":1482855390605,"revoked":false,"deleted":false}');
INSERT INTO public.log VALUES (11, '30e995631848e04a', '46ab73af-d5cc-4a2b-a4bf-beca26237222', NULL, '{"revision":11,"atMs":1482855390683,"mark":"30e995631848e04a","previousMark":"53cfda3215c26952","kind":"node","id":"46ab73af-d5cc-4a2b-a4bf-beca26237222","name":"rejecting","pool":"default","stints":[{"pool":"default","from":{"revision":11,"atMs":1482855390683},"until":null}],"tokenHash":"4NUmEDPd6LZwQ7vQ-VKBCgelW0xOKo0LA3LqHk8zMO8","createdAtMs":1482855390683,"revoked":false,"deleted":false}');
INSERT INTO public.log VALUES (12, '550504008118294b', '46a23150-895d-4a74-81f6-57b8bb9cc4b2', NULL, '{"revision":12,"atMs":1482855390714,"mark":"550504008118294b","previousMark":"30e995631848e04a","kind":"node","id":"46a23150-895d-4a74-81f6-57b8bb9cc4b2","name":"distant","pool":"us","stints":[{"pool":"us","from":{"revision":12,"atMs":1482855390714},"until":null}],"tokenHash":"NU2Z3iJUKjYdw6oNEvM0FdRtJOuP2DFfCtCVn2_H0Zc","createdAtMs":1482855390714,"revoked":false,"deleted":false}');
INSERT INTO public.log VALUES (13, 'b9757981b8226789', '196a49cd-5599-4345-bd87-4b643ffcff01', NULL, '{"revision":13,"atMs":1482855390751,"mark":"b9757981b8226789","previousMark":"550504008118294b","kind":"token","id":"196a49cd-5599-4345-bd87-4b643ffcff01","hash":"i0TTyVSGR7Wi5H9FaSSYEUCYEAIEDL7SQ9mJ_F5dPKk","role":"join","orgId":null,"deleted":false}');
INSERT INTO public.log VALUES (15, '5d00a006b5b9218b', '7bce6b32-9720-4245-b021-85979d58d392', NULL, '{"revision":15,"atMs":1482855390917,"mark":"5d00a006b5b9218b","previousMark":"6fd80cf94dc7919c","kind":"zone","id":"7bce6b32-9720-4245-b021-85979d58d392","orgId":"6a6b6ace-1668-4d4a-a2ac-cfe9c1d8cdc1","name":"example.net","version":1,"pools":["default","us"],"stints":[{"pool":"default","from":{"revision":15,"atMs":1482855390917},"until":null},{"pool":"us","from":{"revision":15,"atMs":1482855390917},"until":null}],"sizeBytes":0,"deleted":false}');
INSERT INTO public.log VALUES (14, '6fd80cf94dc7919c', '0906dee8-1b32-4433-b1d7-35b003627970', 17, '{"revision":14,"atMs":1482855390848,"mark":"6fd80cf94dc7919c","previousMark":"b9757981b8226789","kind":"zone","id":"0906dee8-1b32-4433-b1d7-35b003627970","orgId":"6a6b6ace-1668-4d4a-a2ac-cfe9c1d8cdc1","name":"example.com","version":1,"pools":["default"],"stints":[{"pool":"default","from":{"revision":14,"atMs":1482855390848},"until":null}],"sizeBytes":198,"deleted":false}');
INSERT INTO public.log VALUES (17, '71fd5b944ca4a10d', '0906dee8-1b32-4433-b1d7-35b003627970', 18, '{"revision":17,"atMs":1482855391497,"mark":"71fd5b944ca4a10d","previousMark":"62deb29618026945","kind":"zone","id":"0906dee8-1b32-4433-b1d7-35b003627970","orgId":"6a6b6ace-1668-4d4a-a2ac-cfe9c1d8cdc1","name":"example.com","version":2,"pools":["default"],"stints":[{"from":{"atMs":1482855390848,"revision":14},"pool":"default","until":null}],"sizeBytes":210,"deleted":false}');
INSERT INTO public.log VALUES (19, '8885e94d6452bbf0', 'dd94e350-77db-42c9-bc45-11f87ed66296', NULL, '{"revision":19,"atMs":1482855391596,"mark":"8885e94d6452bbf0","previousMark":"14f4c8bde84b6852","kind":"node","id":"dd94e350-77db-42c9-bc45-11f87ed66296","name":"moved","pool":"us","stints":[{"from":{"atMs":1482855390633,"revision":9},"pool":"default","until":{"revision":19,"atMs":1482855391596,"version":null}},{"pool":"us","from":{"revision":19,"atMs":1482855391596},"until":null}],"tokenHash":"wD72RJ-Qwqoit9fN9mD-7nhYqvUakL7opuuGTCTEV6I","createdAtMs":1482855390633,"revoked":false,"deleted":false}');
INSERT INTO public.log VALUES (10, '53cfda3215c26952', 'b062f28a-3f2b-45e7-97b6-c0dd92ac781a', 20, '{"revision":10,"atMs":1482855390662,"mark":"53cfda3215c26952","previousMark":"5fa604c2137956bc","kind":"node","id":"b062f28a-3f2b-45e7-97b6-c0dd92ac781a","name":"revoked","pool":"default","stints":[{"pool":"default","from":{"revision":10,"atMs":1482855390662},"until":null}],"tokenHash":"oMgc5TWXhZbxgFPVqMpSxdp7JB73QK8pfgGd7CXR1uo","createdAtMs":1482855390662,"revoked":false,"deleted":false}');
INSERT INTO public.log VALUES (16, '62deb29618026945', 'ec8caa2e-cdde-4f05-8393-b248a59017cd', 21, '{"revision":16,"atMs":1482855390939,"mark":"62deb29618026945","previousMark":"5d00a006b5b9218b","kind":"zone","id":"ec8caa2e-cdde-4f05-8393-b248a59017cd","orgId":"6a6b6ace-1668-4d4a-a2ac-cfe9c1d8cdc1","name":"example.org","version":1,"pools":["default"],"stints":[{"pool":"default","from":{"revision":16,"atMs":1482855390939},"until":null}],"sizeBytes":198,"deleted":false}');
INSERT INTO public.log VALUES (18, '14f4c8bde84b6852', '0906dee8-1b32-4433-b1d7-35b003627970', 22, '{"revision":18,"atMs":1482855391520,"mark":"14f4c8bde84b6852","previousMark":"71fd5b944ca4a10d","kind":"zone","id":"0906dee8-1b32-4433-b1d7-35b003627970","orgId":"6a6b6ace-1668-4d4a-a2ac-cfe9c1d8cdc1","name":"example.com","version":3,"pools":["default"],"stints":[{"from":{"atMs":1482855390848,"revision":14},"pool":"default","until":null}],"sizeBytes":198,"rollbacks":[{"version":3,"to":1,"author":"local"}],"deleted":false}');
INSERT INTO public.log VALUES (9, '5fa604c2137956bc', 'dd94e350-77db-42c9-bc45-11f87ed66296', 19, '{"revision":9,"atMs":1482855390633,"mark":"5fa604c2137956bc","previousMark":"85ebe699a2d8a297","kind":"node","id":"dd94e350-77db-42c9-bc45-11f87ed66296","name":"moved","pool":"default","stints":[{"pool":"default","from":{"revision":9,"atMs":1482855390633},"until":null}],"tokenHash":"wD72RJ-Qwqoit9fN9mD-7nhYqvUakL7opuuGTCTEV6I","createdAtMs":1482855390633,"revoked":false,"deleted":false}');
INSERT INTO public.log VALUES (20, '5ae2bc388250cc66', 'b062f28a-3f2b-45e7-97b6-c0dd92ac781a', NULL, '{"revision":20,"atMs":1482855391612,"mark":"5ae2bc388250cc66","previousMark":"8885e94d6452bbf0","kind":"node","id":"b062f28a-3f2b-45e7-97b6-c0dd92ac781a","name":"revoked","pool":"default","stints":[{"from":{"atMs":1482855390662,"revision":10},"pool":"default","until":null}],"tokenHash":"oMgc5TWXhZbxgFPVqMpSxdp7JB73QK8pfgGd7CXR1uo","createdAtMs":1482855390662,"revoked":true,"deleted":false}');
INSERT INTO public.log VALUES (21, '4d232e56f0d7707b', 'ec8caa2e-cdde-4f05-8393-b248a59017cd', 21, '{"revision":21,"atMs":1482855391633,"mark":"4d232e56f0d7707b","previousMark":"5ae2bc388250cc66","kind":"zone","id":"ec8caa2e-cdde-4f05-8393-b248a59017cd","orgId":"6a6b6ace-1668-4d4a-a2ac-cfe9c1d8cdc1","name":"example.org","version":2,"pools":[],"stints":[{"from":{"atMs":1482855390939,"revision":16},"pool":"default","until":{"revision":21,"atMs":1482855391633,"version":2}}],"sizeBytes":198,"deleted":true}');
INSERT INTO public.log VALUES (22, '8311971a54115e47', '0906dee8-1b32-4433-b1d7-35b003627970', NULL, '{"revision":22,"atMs":1482855391664,"mark":"8311971a54115e47","previousMark":"4d232e56f0d7707b","kind":"zone","id":"0906dee8-1b32-4433-b1d7-35b003627970","orgId":"6a6b6ace-1668-4d4a-a2ac-cfe9c1d8cdc1","name":"example.com","version":4,"pools":["default"],"stints":[{"from":{"atMs":1482855390848,"revision":14},"pool":"default","until":null}],"sizeBytes":198,"rollbacks":[{"to":1,"author":"local","version":3}],"deleted":false}');
INSERT INTO public.log_head VALUES (true, 22, '8311971a54115e47', 1482855391664, 0);
INSERT INTO public.nodes VALUES ('c143cf00-8e6b-49c1-957e-019e9f6f8f26', 'agent', 'default', 'KLCAtmphWp8yX-bT0EUMGFR1F0u8erWfWWlQoCKTMF8', '[{"from": {"atMs": 1482855390605, "revision": 8}, "pool": "default", "until": null}]', '2016-12-27 16:16:30.605+00', NULL, NULL);
INSERT INTO public.nodes VALUES ('46ab73af-d5cc-4a2b-a4bf-beca26237222', 'rejecting', 'default', '4NUmEDPd6LZwQ7vQ-VKBCgelW0xOKo0LA3LqHk8zMO8', '[{"from": {"atMs": 1482855390683, "revision": 11}, "pool": "default", "until": null}]', '2016-12-27 16:16:30.683+00', NULL, NULL);
INSERT INTO public.nodes VALUES ('46a23150-895d-4a74-81f6-57b8bb9cc4b2', 'distant', 'us', 'NU2Z3iJUKjYdw6oNEvM0FdRtJOuP2DFfCtCVn2_H0Zc', '[{"from": {"atMs": 1482855390714, "revision": 12}, "pool": "us", "until": null}]', '2016-12-27 16:16:30.714+00', NULL, NULL);
INSERT INTO public.nodes VALUES ('dd94e350-77db-42c9-bc45-11f87ed66296', 'moved', 'us', 'wD72RJ-Qwqoit9fN9mD-7nhYqvUakL7opuuGTCTEV6I', '[{"from": {"atMs": 1482855390633, "revision": 9}, "pool": "default", "until": {"atMs": 1482855391596, "version": null, "revision": 19}}, {"from": {"atMs": 1482855391596, "revision": 19}, "pool": "us", "until": null}]', '2016-12-27 16:16:30.633+00', NULL, NULL);
INSERT INTO public.nodes VALUES ('b062f28a-3f2b-45e7-97b6-c0dd92ac781a', 'revoked', 'default', 'oMgc5TWXhZbxgFPVqMpSxdp7JB73QK8pfgGd7CXR1uo', '[{"from": {"atMs": 1482855390662, "revision": 10}, "pool": "default", "until": null}]', '2016-12-27 16:16:30.662+00', '2016-12-27 16:16:31.612+00', NULL);
INSERT INTO public.orgs VALUES ('6a6b6ace-1668-4d4a-a2ac-cfe9c1d8cdc1', 'default', 2, '2016-12-27 16:16:30.342+00', NULL);
INSERT INTO public.record_sets VALUES ('0906dee8-1b32-4433-b1d7-35b003627970', '@', 'MX', 1, NULL, 3600, '["10 mail.example.com."]');
INSERT INTO public.record_sets VALUES ('0906dee8-1b32-4433-b1d7-35b003627970', '@', 'TXT', 1, NULL, 300, '["a \"quoted\"; café"]');
INSERT INTO public.record_sets VALUES ('ec8caa2e-cdde-4f05-8393-b248a59017cd', '@', 'MX', 1, NULL, 3600, '["10 mail.example.com."]');
INSERT INTO public.record_sets VALUES ('ec8caa2e-cdde-4f05-8393-b248a59017cd', '@', 'TXT', 1, NULL, 300, '["a \"quoted\"; café"]');
INSERT INTO public.record_sets VALUES ('ec8caa2e-cdde-4f05-8393-b248a59017cd', 'www', 'A', 1, NULL, 300, '["192.0.2.1"]');
INSERT INTO public.record_sets VALUES ('0906dee8-1b32-4433-b1d7-35b003627970', 'www', 'A', 1, 2, 300, '["192.0.2.1"]');
INSERT INTO public.record_sets VALUES ('0906dee8-1b32-4433-b1d7-35b003627970', 'www', 'A', 2, 3, 300, '["192.0.2.1","192.0.2.2"]');
INSERT INTO public.record_sets VALUES ('0906dee8-1b32-4433-b1d7-35b003627970', 'www', 'A', 3, NULL, 300, '["192.0.2.1"]');
INSERT INTO public.schema_migrations VALUES (0, NULL, NULL, NULL);
INSERT INTO public.schema_migrations VALUES (1, 'initial', 'ee228a12618b4da1da0be678120a20a1', '2016-12-27 16:16:29.911+00');
INSERT INTO public.schema_migrations VALUES (2, 'rollbacks', '3a615585a7fa8bbf9fa63a0f7ff39410', '2016-12-27 16:16:29.917+00');
INSERT INTO public.tokens VALUES ('7f4c7f85-bb63-440e-a979-2c0a6a67f0d1', 'dvHEfxo8xr7sNaHbBRSvjA6JWZe_3fPh4M4POF597mg', 'operator', 'operator', NULL, NULL, NULL, '2016-12-27 16:16:30.283257+00');
INSERT INTO public.tokens VALUES ('5960da5f-d162-4f77-b851-c8f9a1a5ccb7', 'Kc484rN__svoKCN9tM34ogp41SX71USx9xw5lrMEzQA', 'local', 'write', '6a6b6ace-1668-4d4a-a2ac-cfe9c1d8cdc1', NULL, NULL, '2016-12-27 16:16:30.396323+00');
INSERT INTO public.tokens VALUES ('3467bb9b-815c-4de2-869d-463774c6d464', 'gKn4gj3iL0F1FbgkU3ElLYRX8WFUpBT5ovI1XsPEPlw', 'read', 'read', '6a6b6ace-1668-4d4a-a2ac-cfe9c1d8cdc1', NULL, NULL, '2016-12-27 16:16:30.470134+00');
INSERT INTO public.tokens VALUES ('196a49cd-5599-4345-bd87-4b643ffcff01', 'i0TTyVSGR7Wi5H9FaSSYEUCYEAIEDL7SQ9mJ_F5dPKk', 'join default', 'join', NULL, 'default', '2016-12-28 16:16:30.747879+00', '2016-12-27 16:16:30.747879+00');
INSERT INTO public.zone_versions VALUES ('0906dee8-1b32-4433-b1d7-35b003627970', 1, '6fd80cf94dc7919c', '{default}', '{"origin": null, "waf_level": "medium"}', '[{"name":"waf_level","before":null,"after":"medium"}]', '{}', 3, 'local', 'Move in', '2016-12-27 16:16:30.848+00', NULL);
INSERT INTO public.zone_versions VALUES ('7bce6b32-9720-4245-b021-85979d58d392', 1, '5d00a006b5b9218b', '{default,us}', '{"origin": "https://example.com", "waf_level": "medium"}', '[{"name":"origin","before":null,"after":"https://example.com"},{"name":"waf_level","before":null,"after":"medium"}]', '{}', 0, 'local', NULL, '2016-12-27 16:16:30.917+00', NULL);
INSERT INTO public.zone_versions VALUES ('ec8caa2e-cdde-4f05-8393-b248a59017cd', 1, '62deb29618026945', '{default}', '{"origin": null, "waf_level": "medium"}', '[{"name":"waf_level","before":null,"after":"medium"}]', '{}', 3, 'local', NULL, '2016-12-27 16:16:30.939+00', NULL);
INSERT INTO public.zone_versions VALUES ('0906dee8-1b32-4433-b1d7-35b003627970', 2, '71fd5b944ca4a10d', '{default}', '{"origin": null, "waf_level": "medium"}', '[]', '{default}', 4, 'local', 'A second server', '2016-12-27 16:16:31.497+00', NULL);
INSERT INTO public.zone_versions VALUES ('0906dee8-1b32-4433-b1d7-35b003627970', 3, '14f4c8bde84b6852', '{default}', '{"origin": null, "waf_level": "medium"}', '[]', '{default}', 3, 'local', 'Roll back to version 1', '2016-12-27 16:16:31.52+00', '[{"to": 1, "author": "local", "version": 3}]');
INSERT INTO public.zone_versions VALUES ('ec8caa2e-cdde-4f05-8393-b248a59017cd', 2, '4d232e56f0d7707b', '{}', '{"origin": null, "waf_level": "medium"}', '[]', '{default}', 3, 'local', NULL, '2016-12-27 16:16:31.633+00', NULL);
INSERT INTO public.zone_versions VALUES ('0906dee8-1b32-4433-b1d7-35b003627970', 4, '8311971a54115e47', '{default}', '{"origin": null, "waf_level": "high"}', '[{"name":"waf_level","before":"medium","after":"high"}]', '{default}', 3, 'local', NULL, '2016-12-27 16:16:31.664+00', '[{"to": 1, "author": "local", "version": 3}]');
INSERT INTO public.zones VALUES ('7bce6b32-9720-4245-b021-85979d58d392', '6a6b6ace-1668-4d4a-a2ac-cfe9c1d8cdc1', 'example.net', 1, '{default,us}', '{"origin": "https://example.com", "waf_level": "medium"}', '[{"from": {"atMs": 1482855390917, "revision": 15}, "pool": "default", "until": null}, {"from": {"atMs": 1482855390917, "revision": 15}, "pool": "us", "until": null}]', 0, 0, '2016-12-27 16:16:30.917+00', '2016-12-27 16:16:30.917+00', false, NULL);
INSERT INTO public.zones VALUES ('ec8caa2e-cdde-4f05-8393-b248a59017cd', '6a6b6ace-1668-4d4a-a2ac-cfe9c1d8cdc1', 'example.org', 2, '{}', '{"origin": null, "waf_level": "medium"}', '[{"from": {"atMs": 1482855390939, "revision": 16}, "pool": "default", "until": {"atMs": 1482855391633, "version": 2, "revision": 21}}]', 3, 198, '2016-12-27 16:16:30.939+00', '2016-12-27 16:16:31.633+00', true, NULL);
INSERT INTO public.zones VALUES ('0906dee8-1b32-4433-b1d7-35b003627970', '6a6b6ace-1668-4d4a-a2ac-cfe9c1d8cdc1', 'example.com', 4, '{default}', '{"origin": null, "waf_level": "high"}', '[{"from": {"atMs": 1482855390848, "revision": 14}, "pool": "default", "until": null}]', 3, 198, '2016-12-27 16:16:30.848+00', '2016-12-27 16:16:31.664+00', false, '[{"to": 1, "author": "local", "version": 3}]');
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
