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
CREATE TABLE public.org_sizes (
    org_id uuid NOT NULL,
    size_bytes bigint NOT NULL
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
INSERT INTO public.audit VALUES ('b9907c38-85c4-47c3-b607-29cecd10fc1a', '2017-01-02 06:59:27.55397+00', 'tidemark admin token', 'system', NULL, NULL, 'token.created', 'operator', 'operator token ab671f8c-fd97-4245-b90e-a72d179d2b45', NULL);
INSERT INTO public.audit VALUES ('2ad9138b-a356-466b-807f-82b3fd134f9f', '2017-01-02 06:59:27.580307+00', 'operator', 'operator', 'ab671f8c-fd97-4245-b90e-a72d179d2b45', 'c6d527a9-752c-4ba0-8009-e72e1a00900e', 'org.created', 'default', '', '8b443c04-1');
INSERT INTO public.audit VALUES ('d149f6c8-3c43-4456-8bee-c922795b2bc7', '2017-01-02 06:59:27.609381+00', 'operator', 'operator', 'ab671f8c-fd97-4245-b90e-a72d179d2b45', 'c6d527a9-752c-4ba0-8009-e72e1a00900e', 'token.created', 'local', 'write token 25931e24-252a-4af3-8c87-2f31d6f2d5d1', '8b443c04-2');
INSERT INTO public.audit VALUES ('b9a619dd-bae0-46e1-ae70-af485966068c', '2017-01-02 06:59:27.677534+00', 'operator', 'operator', 'ab671f8c-fd97-4245-b90e-a72d179d2b45', 'c6d527a9-752c-4ba0-8009-e72e1a00900e', 'token.created', 'read', 'read token 0dc0e837-6f40-460d-af2d-840df8a2a5a6', '8b443c04-3');
INSERT INTO public.audit VALUES ('bc5f0168-ed79-449f-8718-fae0261076b5', '2017-01-02 06:59:27.723793+00', 'operator', 'operator', 'ab671f8c-fd97-4245-b90e-a72d179d2b45', 'c6d527a9-752c-4ba0-8009-e72e1a00900e', 'token.created', 'deleted', 'read token 1074b3c8-8e76-40b8-a23b-b93fb048ff3a', '8b443c04-4');
INSERT INTO public.audit VALUES ('14ac7c1c-fb0d-4b5f-951f-3c1fb1b2d54f', '2017-01-02 06:59:27.736628+00', 'operator', 'operator', 'ab671f8c-fd97-4245-b90e-a72d179d2b45', 'c6d527a9-752c-4ba0-8009-e72e1a00900e', 'token.deleted', 'deleted', 'read token 1074b3c8-8e76-40b8-a23b-b93fb048ff3a', '8b443c04-5');
INSERT INTO public.audit VALUES ('d0070c34-c672-4f24-afc4-1c54452ca576', '2017-01-02 06:59:27.750795+00', 'operator', 'operator', 'ab671f8c-fd97-4245-b90e-a72d179d2b45', NULL, 'node.created', 'agent', 'pool default', '8b443c04-6');
INSERT INTO public.audit VALUES ('7bb875a3-2744-4a13-8c48-fc9aacc302c0', '2017-01-02 06:59:27.767515+00', 'operator', 'operator', 'ab671f8c-fd97-4245-b90e-a72d179d2b45', NULL, 'node.created', 'moved', 'pool default', '8b443c04-7');
INSERT INTO public.audit VALUES ('8759d231-852d-4320-adbe-13fc3c5fa4e8', '2017-01-02 06:59:27.784021+00', 'operator', 'operator', 'ab671f8c-fd97-4245-b90e-a72d179d2b45', NULL, 'node.created', 'revoked', 'pool default', '8b443c04-8');
INSERT INTO public.audit VALUES ('16a0675b-fad1-4497-9e86-1b0a8daaa044', '2017-01-02 06:59:27.795832+00', 'operator', 'operator', 'ab671f8c-fd97-4245-b90e-a72d179d2b45', NULL, 'node.created', 'rejecting', 'pool default', '8b443c04-9');
INSERT INTO public.audit VALUES ('dac7cf58-fd67-40e6-b4ae-5031ed9a2c74', '2017-01-02 06:59:27.811779+00', 'operator', 'operator', 'ab671f8c-fd97-4245-b90e-a72d179d2b45', NULL, 'node.created', 'distant', 'pool us', '8b443c04-10');
INSERT INTO public.audit VALUES ('effd608b-19df-4a1d-a569-bf0a75b3e998', '2017-01-02 06:59:27.838191+00', 'operator', 'operator', 'ab671f8c-fd97-4245-b90e-a72d179d2b45', NULL, 'token.created', 'join default', 'join token 528cf92c-adb3-489d-9cbf-76fa5d5d74d6; pool default; expires at 2017-01-03T06:59:27.836Z', '8b443c04-11');
INSERT INTO public.audit VALUES ('7d411844-9478-4ad6-b8eb-9772c056496c', '2017-01-02 06:59:27.88124+00', 'local', 'write', '25931e24-252a-4af3-8c87-2f31d6f2d5d1', 'c6d527a9-752c-4ba0-8009-e72e1a00900e', 'zone.created', 'example.com', 'version 1; pools none → default; @/MX, @/TXT, www/A; reason: Move in', '8b443c04-12');
INSERT INTO public.audit VALUES ('4b2a9ef5-7b45-4676-bf2d-78f9ee75d0ac', '2017-01-02 06:59:27.912599+00', 'local', 'write', '25931e24-252a-4af3-8c87-2f31d6f2d5d1', 'c6d527a9-752c-4ba0-8009-e72e1a00900e', 'zone.created', 'example.net', 'version 1; pools none → default,us', '8b443c04-13');
INSERT INTO public.audit VALUES ('72f2bd73-3b91-4562-aaad-b579d213c3b0', '2017-01-02 06:59:27.939839+00', 'local', 'write', '25931e24-252a-4af3-8c87-2f31d6f2d5d1', 'c6d527a9-752c-4ba0-8009-e72e1a00900e', 'zone.created', 'example.org', 'version 1; pools none → default; @/MX, @/TXT, www/A', '8b443c04-14');
INSERT INTO public.audit VALUES ('a7fc7be5-6f9a-4da6-9e47-d25750497ccb', '2017-01-02 06:59:27.958986+00', 'local', 'write', '25931e24-252a-4af3-8c87-2f31d6f2d5d1', 'c6d527a9-752c-4ba0-8009-e72e1a00900e', 'zone.created', 'staged.example', 'version 1', '8b443c04-15');
INSERT INTO public.audit VALUES ('f54c064b-3ce3-4868-9053-6e8cae2f594c', '2017-01-02 06:59:28.025476+00', 'local', 'write', '25931e24-252a-4af3-8c87-2f31d6f2d5d1', 'c6d527a9-752c-4ba0-8009-e72e1a00900e', 'certificate.uploaded', 'staged.example', 'version 2; tls off → custom; certificate none → e779a587839330f1', '8b443c04-16');
INSERT INTO public.audit VALUES ('8e062270-dc1d-4ab9-b334-e14c38efef9a', '2017-01-02 06:59:28.039571+00', 'local', 'write', '25931e24-252a-4af3-8c87-2f31d6f2d5d1', 'c6d527a9-752c-4ba0-8009-e72e1a00900e', 'zone.policy_set', 'staged.example', 'rollouts are required', '8b443c04-17');
INSERT INTO public.audit VALUES ('c0a374bd-38c4-43b9-80d0-3b900ddcb094', '2017-01-02 06:59:28.058995+00', 'local', 'write', '25931e24-252a-4af3-8c87-2f31d6f2d5d1', 'c6d527a9-752c-4ba0-8009-e72e1a00900e', 'rollout.started', 'staged.example', 'rollout 6c6e142d-91f2-4a47-a491-36d92162e96e; force_https false → true', '8b443c04-18');
INSERT INTO public.audit VALUES ('ef21c266-35a3-4ce1-808c-0798beae8dfa', '2017-01-02 06:59:28.098782+00', 'tidemark', 'system', NULL, 'c6d527a9-752c-4ba0-8009-e72e1a00900e', 'rollout.paused', 'staged.example', 'rollout 6c6e142d-91f2-4a47-a491-36d92162e96e; Wave 1 is empty: no live, undrained and healthy node with a recent enough agent is left', NULL);
INSERT INTO public.audit VALUES ('20255773-8917-43ad-a70e-eb18137389aa', '2017-01-02 06:59:28.117474+00', 'local', 'write', '25931e24-252a-4af3-8c87-2f31d6f2d5d1', 'c6d527a9-752c-4ba0-8009-e72e1a00900e', 'zone.changed', 'staged.example', 'version 3; force_https false → true; rollout 6c6e142d-91f2-4a47-a491-36d92162e96e', '8b443c04-19');
INSERT INTO public.audit VALUES ('818e9775-b9c9-4b0a-84e3-5e6a81c36dbc', '2017-01-02 06:59:28.129745+00', 'local', 'write', '25931e24-252a-4af3-8c87-2f31d6f2d5d1', 'c6d527a9-752c-4ba0-8009-e72e1a00900e', 'rollout.completed', 'staged.example', 'rollout 6c6e142d-91f2-4a47-a491-36d92162e96e; Promoted by local', '8b443c04-19');
INSERT INTO public.audit VALUES ('af678927-31d4-41ed-8d10-a8fc54e253c4', '2017-01-02 06:59:28.367189+00', 'local', 'write', '25931e24-252a-4af3-8c87-2f31d6f2d5d1', 'c6d527a9-752c-4ba0-8009-e72e1a00900e', 'zone.changed', 'example.com', 'version 2; www/A; reason: A second server', '8b443c04-22');
INSERT INTO public.audit VALUES ('e110feba-a2d4-4707-9866-acd3aecac9ef', '2017-01-02 06:59:28.3888+00', 'local', 'write', '25931e24-252a-4af3-8c87-2f31d6f2d5d1', 'c6d527a9-752c-4ba0-8009-e72e1a00900e', 'zone.rolled_back', 'example.com', 'version 3; www/A; reason: Roll back to version 1', '8b443c04-23');
INSERT INTO public.audit VALUES ('aa2b1f19-0c07-4ad9-acc2-42e6346a57ef', '2017-01-02 06:59:28.483444+00', 'operator', 'operator', 'ab671f8c-fd97-4245-b90e-a72d179d2b45', NULL, 'node.changed', 'moved', 'pool default → us', '8b443c04-26');
INSERT INTO public.audit VALUES ('2590beb5-d489-4f57-a0a8-21431f251624', '2017-01-02 06:59:28.493982+00', 'operator', 'operator', 'ab671f8c-fd97-4245-b90e-a72d179d2b45', NULL, 'node.revoked', 'revoked', 'pool default', '8b443c04-27');
INSERT INTO public.audit VALUES ('d9bbfdfc-6b00-4be6-afe8-4a7dc82b4c5f', '2017-01-02 06:59:28.505531+00', 'local', 'write', '25931e24-252a-4af3-8c87-2f31d6f2d5d1', 'c6d527a9-752c-4ba0-8009-e72e1a00900e', 'zone.deleted', 'example.org', 'version 2; pools default → none', '8b443c04-28');
INSERT INTO public.audit VALUES ('9e7ed16a-c65d-4a6a-93a2-681194dcf7cb', '2017-01-02 06:59:28.529694+00', 'local', 'write', '25931e24-252a-4af3-8c87-2f31d6f2d5d1', 'c6d527a9-752c-4ba0-8009-e72e1a00900e', 'zone.changed', 'example.com', 'version 4; waf_level medium → high', '8b443c04-29');
INSERT INTO public.certificates VALUES ('5c0d3cc8-c0b0-4294-81d5-5405637efc77', 'e779a587839330f1b79488c985dee1ea2fde6f425b95bcc5f0ab8312710bafc3', '-----BEGIN CERTIFICATE-----
MIIBSzCB86ADAgECAhAJyQ9+VcxsZ1EY9wPdbP9ZMAoGCCqGSM49BAMCMBkxFzAV
BgNVBAMTDnN0YWdlZC5leGFtcGxlMB4XDTI2MTIzMDA2NTkyN1oXDTI3MDMzMTA2
NTkyN1owGTEXMBUGA1UEAxMOc3RhZ2VkLmV4YW1wbGUwWTATBgcqhkjOPQIBBggq
hkjOPQMBBwNCAAQUOENBH9bjiugPu7/wu+PW9OD+AFog+El+eMiXJTfR0Xsl6raP
pYFyxJ7H5iwJQxaWWQDFZvqnkjCjPCebOZzdox0wGzAZBgNVHREEEjAQgg5zdGFn
ZWQuZXhhbXBsZTAKBggqhkjOPQQDAgNHADBEAiA2XK5GWjUYPC8pl3nyTLelNRGH
ZV3udpYlEaPPYbdURAIgE1JrkcKy22oEQaVtMa+j1xKfGvfMNQbJ6Cx6ZVV8a48=
', 'fd75fcd3.p7HOlpRF2+9ymMrMEaYixOm5wxQyWzlXIG9XtBmoNRm9ki0uj2am/SJ6hX5rfKBDVS657az+WLp6JYyQvYFkBNIGKlsWlTOH6qBghTtZL391UVqlJmovPYcJ+f4hQudeG112T+lxOj7JJWR4Xg5APRoyq/Yk9UzwpyfkkAGvTJ4qJcJXVNjYeV3+e0GqmXvtyg6DQ+F7IRveLyl65Z0js35YMuIOt14NNk1MQMiIcND5EbKT+cdZt+yTxqPNr6yEeS8ZFpWyRwvpVw8fNxMshi4dEBJwexyUWfA/RP/0VzC04g6JZB3TMQ8IB+WjiHK6wSXfVUZGXWsoUS7na+gSk5Qrgsh8PBIlGpOfTpE=', '5425db91096c04410ce4ce9127954106ae44f2b1aea7b3745a6d325346ad43fd', '{staged.example}', 'staged.example', '2017-01-01 06:59:27+00', '2017-04-02 06:59:27+00', 'upload');
INSERT INTO public.idempotency_keys VALUES ('c6d527a9-752c-4ba0-8009-e72e1a00900e', '3a76d08e9ba58af2111f67a1a50cbca7', 'u0rgRKkxcVnZ7GZSeevBKKPXXvWIfEp0M0iNtRAXuEg', '{"zone_id":"f27eefe8-d216-416f-830b-40092013dc7d","zone":"example.com","version":1,"change_id":"v1-6a75e203dda8724e","changed":true,"dry_run":false,"diff":{"settings":[{"name":"waf_level","before":null,"after":"medium"}],"pools":{"before":[],"after":["default"]},"records":[{"name":"@","type":"MX","before":null,"after":{"ttl":3600,"content":["10 mail.example.com."]}},{"name":"@","type":"TXT","before":null,"after":{"ttl":300,"content":["a \"quoted\"; café"]}},{"name":"www","type":"A","before":null,"after":{"ttl":300,"content":["192.0.2.1"]}}],"record_sets":{"added":3,"changed":0,"removed":0}},"notices":[]}', '2017-01-02 06:59:27.860464+00');
INSERT INTO public.idempotency_keys VALUES ('c6d527a9-752c-4ba0-8009-e72e1a00900e', 'e13147e30e5ec31a700bedeaf4767477', 'Logh3C1Ekg_51Mlh7wiC7aGABUL8AZBMuwRlvi_v6xs', '{"zone_id":"29dbafa6-923a-4c99-bc77-bf6a673f0426","zone":"example.net","version":1,"change_id":"v1-96f019d7d952d52c","changed":true,"dry_run":false,"diff":{"settings":[{"name":"origin","before":null,"after":"https://example.com"},{"name":"waf_level","before":null,"after":"medium"}],"pools":{"before":[],"after":["default","us"]},"records":[],"record_sets":{"added":0,"changed":0,"removed":0}},"notices":[]}', '2017-01-02 06:59:27.904972+00');
INSERT INTO public.idempotency_keys VALUES ('c6d527a9-752c-4ba0-8009-e72e1a00900e', '5ea50f262ccf51ad4dff71816cd42cdc', 'HQv3QXtg5Dr-kJ5XPo1l6jfjYV7gu3DeCtCu0hgcZhg', '{"zone_id":"f88074b6-48ca-4d5c-8504-85f5900e0f80","zone":"example.org","version":1,"change_id":"v1-95273974223b5610","changed":true,"dry_run":false,"diff":{"settings":[{"name":"waf_level","before":null,"after":"medium"}],"pools":{"before":[],"after":["default"]},"records":[{"name":"@","type":"MX","before":null,"after":{"ttl":3600,"content":["10 mail.example.com."]}},{"name":"@","type":"TXT","before":null,"after":{"ttl":300,"content":["a \"quoted\"; café"]}},{"name":"www","type":"A","before":null,"after":{"ttl":300,"content":["192.0.2.1"]}}],"record_sets":{"added":3,"changed":0,"removed":0}},"notices":[]}', '2017-01-02 06:59:27.929097+00');
INSERT INTO public.idempotency_keys VALUES ('c6d527a9-752c-4ba0-8009-e72e1a00900e', '9a331bd98b20f27b3e5e7c0ee7472baa', 'VuRsSOl90cBQSWrhBlWZLWSS_1d6NcYyjzgEDsiSHZY', '{"zone_id":"5c0d3cc8-c0b0-4294-81d5-5405637efc77","zone":"staged.example","version":1,"change_id":"v1-1eded1d3368c0885","changed":true,"dry_run":false,"diff":{"settings":[{"name":"max_body_mb","before":null,"after":"50"},{"name":"waf_exclusions","before":null,"after":"rule 942100 in ARGS:q at /search"},{"name":"waf_level","before":null,"after":"medium"},{"name":"waf_mode","before":null,"after":"detect"}],"pools":null,"records":[],"record_sets":{"added":0,"changed":0,"removed":0}},"notices":[]}', '2017-01-02 06:59:27.953802+00');
INSERT INTO public.idempotency_keys VALUES ('c6d527a9-752c-4ba0-8009-e72e1a00900e', 'c58f2d5713e103a7e25ba0c08ce2dcdd', 'Ti32P-qdFZ5qtasoJptb45iyiHY2RcAivRxrYnuFjp8', '{"zone_id":"5c0d3cc8-c0b0-4294-81d5-5405637efc77","zone":"staged.example","version":2,"change_id":"v2-4e8acd76063ea1fa","changed":true,"dry_run":false,"diff":{"settings":[{"name":"tls","before":"off","after":"custom"},{"name":"certificate","before":null,"after":"e779a587839330f1"}],"pools":null,"records":[],"record_sets":{"added":0,"changed":0,"removed":0}},"notices":["The certificate comes with no chain, so clients may not trust it.","The zone has no origin, so no edge serves it yet."]}', '2017-01-02 06:59:28.000003+00');
INSERT INTO public.idempotency_keys VALUES ('c6d527a9-752c-4ba0-8009-e72e1a00900e', '3989195bfa89bbbe2d175a1735a1930a', 'r3WwS3pfCR_OcAvO1YqgOGuNYbLlAICIzzT_WgY5SxE', '{"id":"6c6e142d-91f2-4a47-a491-36d92162e96e","zone_id":"5c0d3cc8-c0b0-4294-81d5-5405637efc77","zone":"staged.example","state":"running","why":null,"author":"local","reason":null,"created_at":"2017-01-02T06:59:28.059Z","ended_at":null,"base_version":2,"diff":{"settings":[{"name":"force_https","before":"false","after":"true"}],"pools":null,"records":[],"record_sets":{"added":0,"changed":0,"removed":0}},"bake_seconds":30,"manual":false,"checks":[{"host":"staged.example","path":"/","status":null,"compare":true}],"wave":0,"waves":[{"size":"1","nodes":[],"node_count":0,"confirmed":0,"confirmed_in_ms":null,"gates":null},{"size":"10%","nodes":[],"node_count":0,"confirmed":0,"confirmed_in_ms":null,"gates":null},{"size":"50%","nodes":[],"node_count":0,"confirmed":0,"confirmed_in_ms":null,"gates":null}],"bake_left_seconds":null,"other_nodes":null,"version":null,"change_id":null,"withdrawn":false,"withdrawn_in_ms":null,"withdrawing_from":[],"dry_run":false,"notices":[]}', '2017-01-02 06:59:28.053931+00');
INSERT INTO public.idempotency_keys VALUES ('c6d527a9-752c-4ba0-8009-e72e1a00900e', '2ea569e39c91d392a7bed8d7f3b431a3', '4nKOajQBMFh17qjB6euYqOqryBtBQJ9QZsEKAyfoHcg', '{"zone_id":"f27eefe8-d216-416f-830b-40092013dc7d","zone":"example.com","version":2,"change_id":"v2-518ac7595170aaf9","changed":true,"dry_run":false,"diff":{"settings":[],"pools":null,"records":[{"name":"www","type":"A","before":{"ttl":300,"content":["192.0.2.1"]},"after":{"ttl":300,"content":["192.0.2.1","192.0.2.2"]}}],"record_sets":{"added":0,"changed":1,"removed":0}},"notices":[]}', '2017-01-02 06:59:28.359964+00');
INSERT INTO public.idempotency_keys VALUES ('c6d527a9-752c-4ba0-8009-e72e1a00900e', 'e9cd0657a844229ebc07fa6446359d9d', 'xXpQpvjbuxAVrE7eX0NsrZmQTPusrnfK-P1MupBdDRE', '{"zone_id":"f27eefe8-d216-416f-830b-40092013dc7d","zone":"example.com","version":3,"change_id":"v3-e50c61f86a71eb20","changed":true,"dry_run":false,"diff":{"settings":[],"pools":null,"records":[{"name":"www","type":"A","before":{"ttl":300,"content":["192.0.2.1","192.0.2.2"]},"after":{"ttl":300,"content":["192.0.2.1"]}}],"record_sets":{"added":0,"changed":1,"removed":0}},"notices":[]}', '2017-01-02 06:59:28.379676+00');
INSERT INTO public.idempotency_keys VALUES ('c6d527a9-752c-4ba0-8009-e72e1a00900e', 'a3197796a9c543397645b46ba9c3e4ba', 'yMM_NNdD1iIAaby8H3FRDSN_xJ4zLV6vDTT5D0Q8FSg', '{"zone_id":"f88074b6-48ca-4d5c-8504-85f5900e0f80","zone":"example.org","version":2,"change_id":"v2-b0a57b595428823f","changed":true,"dry_run":false,"diff":{"settings":[],"pools":{"before":["default"],"after":[]},"records":[],"record_sets":{"added":0,"changed":0,"removed":0}},"notices":[]}', '2017-01-02 06:59:28.501944+00');
INSERT INTO public.idempotency_keys VALUES ('c6d527a9-752c-4ba0-8009-e72e1a00900e', 'f97c6746f3c463a69bf90f5cafebcf4c', 'fCVV2vrD6enqV3NfmL8zZyjIgle3r83rGdQsyXP0cig', '{"zone_id":"f27eefe8-d216-416f-830b-40092013dc7d","zone":"example.com","version":4,"change_id":"v4-2d0e5df6c6f6a63b","changed":true,"dry_run":false,"diff":{"settings":[{"name":"waf_level","before":"medium","after":"high"}],"pools":null,"records":[],"record_sets":{"added":0,"changed":0,"removed":0}},"notices":[]}', '2017-01-02 06:59:28.522629+00');
INSERT INTO public.log VALUES (1, '7a94463cf635a0a9', '00000000-0000-0000-0000-000000000000', NULL, '{"revision":1,"atMs":1483340367296,"mark":"7a94463cf635a0a9","previousMark":"","kind":"database","id":"00000000-0000-0000-0000-000000000000","instance":"1798700366.608110 13572 16391","deleted":false}');
INSERT INTO public.log VALUES (2, '0661566aab9b5598', 'ab671f8c-fd97-4245-b90e-a72d179d2b45', NULL, '{"revision":2,"atMs":1483340367555,"mark":"0661566aab9b5598","previousMark":"7a94463cf635a0a9","kind":"token","id":"ab671f8c-fd97-4245-b90e-a72d179d2b45","hash":"dvHEfxo8xr7sNaHbBRSvjA6JWZe_3fPh4M4POF597mg","role":"operator","orgId":null,"deleted":false}');
INSERT INTO public.log VALUES (3, '773d43d7be5b5baf', 'c6d527a9-752c-4ba0-8009-e72e1a00900e', NULL, '{"revision":3,"atMs":1483340367581,"mark":"773d43d7be5b5baf","previousMark":"0661566aab9b5598","kind":"org","id":"c6d527a9-752c-4ba0-8009-e72e1a00900e","name":"default","deleted":false}');
INSERT INTO public.log VALUES (4, '8887bc3042d31e96', '25931e24-252a-4af3-8c87-2f31d6f2d5d1', NULL, '{"revision":4,"atMs":1483340367609,"mark":"8887bc3042d31e96","previousMark":"773d43d7be5b5baf","kind":"token","id":"25931e24-252a-4af3-8c87-2f31d6f2d5d1","hash":"Kc484rN__svoKCN9tM34ogp41SX71USx9xw5lrMEzQA","role":"write","orgId":"c6d527a9-752c-4ba0-8009-e72e1a00900e","deleted":false}');
INSERT INTO public.log VALUES (5, '169a572e4f4eea53', '0dc0e837-6f40-460d-af2d-840df8a2a5a6', NULL, '{"revision":5,"atMs":1483340367678,"mark":"169a572e4f4eea53","previousMark":"8887bc3042d31e96","kind":"token","id":"0dc0e837-6f40-460d-af2d-840df8a2a5a6","hash":"gKn4gj3iL0F1FbgkU3ElLYRX8WFUpBT5ovI1XsPEPlw","role":"read","orgId":"c6d527a9-752c-4ba0-8009-e72e1a00900e","deleted":false}');
INSERT INTO public.log VALUES (7, 'b0744adbe7191afc', '1074b3c8-8e76-40b8-a23b-b93fb048ff3a', 7, '{"revision":7,"atMs":1483340367737,"mark":"b0744adbe7191afc","previousMark":"dba10c6c75972f73","kind":"token","id":"1074b3c8-8e76-40b8-a23b-b93fb048ff3a","hash":"x-hfbnQJEAuSyMqv3StPFiJ3Qn5f0SbVeFLrPomewzk","role":"read","orgId":"c6d527a9-752c-4ba0-8009-e72e1a00900e","deleted":true}');
INSERT INTO public.log VALUES (6, 'dba10c6c75972f73', '1074b3c8-8e76-40b8-a23b-b93fb048ff3a', 7, '{"revision":6,"atMs":1483340367724,"mark":"dba10c6c75972f73","previousMark":"169a572e4f4eea53","kind":"token","id":"1074b3c8-8e76-40b8-a23b-b93fb048ff3a","hash":"x-hfbnQJEAuSyMqv3StPFiJ3Qn5f0SbVeFLrPomewzk","role":"read","orgId":"c6d527a9-752c-4ba0-8009-e72e1a00900e","deleted":false}');
INSERT INTO public.log VALUES (8, '63808bc43bbf42bf', 'b3d986e0-de2e-47e0-a10c-8a3055eeb779', NULL, '{"revision":8,"atMs":1483340367751,"mark":"63808bc43bbf42bf","previousMark":"b0744adbe7191afc","kind":"node","id":"b3d986e0-de2e-47e0-a10c-8a3055eeb779","name":"agent","pool":"default","tokenHash":"KLCAtmphWp8yX-bT0EUMGFR1F0u8erWfWWlQoCKTMF8","createdAtMs":1483340367751,"revoked":false,"deleted":false,"stints":[{"pool":"default","from":{"revision":8,"atMs":1483340367751},"until":null}]}');
INSERT INTO public.log VALUES (11, '4a8eec9144b64e33', '9f28729f-bb80-4b9e-b613-7c9f6cca0307', NULL, '{"revision":11,"atMs":1483340367796,"mark":"4a8eec9144b64e33","previousMark":"49f769005d0076e6","kind":"node","id":"9f28729f-bb80-4b9e-b613-7c9f6cca0307","name":"rejecting","pool":"default","tokenHash":"4NUmEDPd6LZwQ7vQ-VKBCgelW0xOKo0LA3LqHk8zMO8","createdAtMs":1483340367796,"revoked":false,"deleted":false,"stints":[{"pool":"default","from":{"revision":11,"atMs":1483340367796},"until":null}]}');
INSERT INTO public.log VALUES (12, '4904dd545ffbd10b', 'eaf6c8a7-ef8f-41d0-b155-cbeb45eb16f3', NULL, '{"revision":12,"atMs":1483340367812,"mark":"4904dd545ffbd10b","previousMark":"4a8eec9144b64e33","kind":"node","id":"eaf6c8a7-ef8f-41d0-b155-cbeb45eb16f3","name":"distant","pool":"us","tokenHash":"NU2Z3iJUKjYdw6oNEvM0FdRtJOuP2DFfCtCVn2_H0Zc","createdAtMs":1483340367812,"revoked":false,"deleted":false,"stints":[{"pool":"us","from":{"revision":12,"atMs":1483340367812},"until":null}]}');
INSERT INTO public.log VALUES (13, '711965dad6434902', '528cf92c-adb3-489d-9cbf-76fa5d5d74d6', NULL, '{"revision":13,"atMs":1483340367838,"mark":"711965dad6434902","previousMark":"4904dd545ffbd10b","kind":"token","id":"528cf92c-adb3-489d-9cbf-76fa5d5d74d6","hash":"i0TTyVSGR7Wi5H9FaSSYEUCYEAIEDL7SQ9mJ_F5dPKk","role":"join","orgId":null,"expiresAtMs":1483426767836,"deleted":false}');
INSERT INTO public.log VALUES (15, '96f019d7d952d52c', '29dbafa6-923a-4c99-bc77-bf6a673f0426', NULL, '{"revision":15,"atMs":1483340367913,"mark":"96f019d7d952d52c","previousMark":"6a75e203dda8724e","kind":"zone","id":"29dbafa6-923a-4c99-bc77-bf6a673f0426","orgId":"c6d527a9-752c-4ba0-8009-e72e1a00900e","name":"example.net","version":1,"pools":["default","us"],"sizeBytes":0,"createdAtMs":1483340367913,"serial":1798700367,"replacedTtls":[{"version":1,"atMs":1483340367911,"ttlSeconds":300}],"deleted":false,"stints":[{"pool":"default","from":{"revision":15,"atMs":1483340367913},"until":null},{"pool":"us","from":{"revision":15,"atMs":1483340367913},"until":null}]}');
INSERT INTO public.log VALUES (18, '4e8acd76063ea1fa', '5c0d3cc8-c0b0-4294-81d5-5405637efc77', 21, '{"revision":18,"atMs":1483340368026,"mark":"4e8acd76063ea1fa","previousMark":"1eded1d3368c0885","kind":"zone","id":"5c0d3cc8-c0b0-4294-81d5-5405637efc77","orgId":"c6d527a9-752c-4ba0-8009-e72e1a00900e","name":"staged.example","version":2,"pools":[],"sizeBytes":0,"createdAtMs":1483340367959,"requires":["max_body_mb","tls","waf_exclusions","waf_mode"],"serial":1798700367,"deleted":false,"stints":[]}');
INSERT INTO public.log VALUES (14, '6a75e203dda8724e', 'f27eefe8-d216-416f-830b-40092013dc7d', 23, '{"revision":14,"atMs":1483340367881,"mark":"6a75e203dda8724e","previousMark":"711965dad6434902","kind":"zone","id":"f27eefe8-d216-416f-830b-40092013dc7d","orgId":"c6d527a9-752c-4ba0-8009-e72e1a00900e","name":"example.com","version":1,"pools":["default"],"sizeBytes":198,"createdAtMs":1483340367881,"serial":1798700367,"replacedTtls":[{"version":1,"atMs":1483340367877,"ttlSeconds":300}],"deleted":false,"stints":[{"pool":"default","from":{"revision":14,"atMs":1483340367881},"until":null}]}');
INSERT INTO public.log VALUES (9, '15c43c11d36d3237', 'd21428e4-1870-44e4-a040-4963b4eaf490', 25, '{"revision":9,"atMs":1483340367768,"mark":"15c43c11d36d3237","previousMark":"63808bc43bbf42bf","kind":"node","id":"d21428e4-1870-44e4-a040-4963b4eaf490","name":"moved","pool":"default","tokenHash":"wD72RJ-Qwqoit9fN9mD-7nhYqvUakL7opuuGTCTEV6I","createdAtMs":1483340367768,"revoked":false,"deleted":false,"stints":[{"pool":"default","from":{"revision":9,"atMs":1483340367768},"until":null}]}');
INSERT INTO public.log VALUES (10, '49f769005d0076e6', '7c54c9c5-b26b-44d3-b796-682f1235a636', 26, '{"revision":10,"atMs":1483340367784,"mark":"49f769005d0076e6","previousMark":"15c43c11d36d3237","kind":"node","id":"7c54c9c5-b26b-44d3-b796-682f1235a636","name":"revoked","pool":"default","tokenHash":"oMgc5TWXhZbxgFPVqMpSxdp7JB73QK8pfgGd7CXR1uo","createdAtMs":1483340367784,"revoked":false,"deleted":false,"stints":[{"pool":"default","from":{"revision":10,"atMs":1483340367784},"until":null}]}');
INSERT INTO public.log VALUES (16, '95273974223b5610', 'f88074b6-48ca-4d5c-8504-85f5900e0f80', 27, '{"revision":16,"atMs":1483340367940,"mark":"95273974223b5610","previousMark":"96f019d7d952d52c","kind":"zone","id":"f88074b6-48ca-4d5c-8504-85f5900e0f80","orgId":"c6d527a9-752c-4ba0-8009-e72e1a00900e","name":"example.org","version":1,"pools":["default"],"sizeBytes":198,"createdAtMs":1483340367940,"serial":1798700367,"replacedTtls":[{"version":1,"atMs":1483340367938,"ttlSeconds":300}],"deleted":false,"stints":[{"pool":"default","from":{"revision":16,"atMs":1483340367940},"until":null}]}');
INSERT INTO public.log VALUES (17, '1eded1d3368c0885', '5c0d3cc8-c0b0-4294-81d5-5405637efc77', 18, '{"revision":17,"atMs":1483340367959,"mark":"1eded1d3368c0885","previousMark":"95273974223b5610","kind":"zone","id":"5c0d3cc8-c0b0-4294-81d5-5405637efc77","orgId":"c6d527a9-752c-4ba0-8009-e72e1a00900e","name":"staged.example","version":1,"pools":[],"sizeBytes":0,"createdAtMs":1483340367959,"requires":["max_body_mb","waf_exclusions","waf_mode"],"serial":1798700367,"deleted":false,"stints":[]}');
INSERT INTO public.log VALUES (19, '24cfb2c67c88884f', '6c6e142d-91f2-4a47-a491-36d92162e96e', 20, '{"revision":19,"atMs":1483340368059,"mark":"24cfb2c67c88884f","previousMark":"4e8acd76063ea1fa","kind":"rollout","id":"6c6e142d-91f2-4a47-a491-36d92162e96e","orgId":"c6d527a9-752c-4ba0-8009-e72e1a00900e","zoneId":"5c0d3cc8-c0b0-4294-81d5-5405637efc77","baseVersion":2,"plan":{"waves":["1","10%","50%"],"bakeMs":30000,"manual":false,"checks":[{"host":"staged.example","path":"/","status":null,"compare":true}],"prefersChecks":true,"requires":["rollouts","force_https","max_body_mb","tls","waf_exclusions","waf_mode"]},"addedBytes":0,"state":"running","why":null,"started":{"revision":19,"atMs":1483340368059},"ended":null,"version":null,"waves":[],"controls":[],"isResumed":false,"excused":[],"deleted":false}');
INSERT INTO public.log VALUES (21, '2fe230aca18ce7fd', '5c0d3cc8-c0b0-4294-81d5-5405637efc77', NULL, '{"revision":21,"atMs":1483340368119,"mark":"2fe230aca18ce7fd","previousMark":"291c1d97f3dc8d9a","kind":"zone","id":"5c0d3cc8-c0b0-4294-81d5-5405637efc77","orgId":"c6d527a9-752c-4ba0-8009-e72e1a00900e","name":"staged.example","version":3,"pools":[],"sizeBytes":0,"createdAtMs":1483340367959,"requires":["force_https","max_body_mb","tls","waf_exclusions","waf_mode"],"serial":1798700367,"deleted":false,"stints":[]}');
INSERT INTO public.log VALUES (22, '0677d0caed62f0b5', '6c6e142d-91f2-4a47-a491-36d92162e96e', 22, '{"revision":22,"atMs":1483340368127,"mark":"0677d0caed62f0b5","previousMark":"2fe230aca18ce7fd","id":"6c6e142d-91f2-4a47-a491-36d92162e96e","why":"Promoted by local","kind":"rollout","plan":{"waves":["1","10%","50%"],"bakeMs":30000,"checks":[{"host":"staged.example","path":"/","status":null,"compare":true}],"manual":false,"requires":["rollouts","force_https","max_body_mb","tls","waf_exclusions","waf_mode"],"prefersChecks":true},"ended":{"revision":22,"atMs":1483340368127},"orgId":"c6d527a9-752c-4ba0-8009-e72e1a00900e","state":"completed","waves":[],"zoneId":"5c0d3cc8-c0b0-4294-81d5-5405637efc77","deleted":true,"excused":[],"started":{"atMs":1483340368059,"revision":19},"version":3,"controls":[],"isResumed":false,"addedBytes":0,"baseVersion":2}');
INSERT INTO public.log VALUES (20, '291c1d97f3dc8d9a', '6c6e142d-91f2-4a47-a491-36d92162e96e', 22, '{"revision":20,"atMs":1483340368096,"mark":"291c1d97f3dc8d9a","previousMark":"24cfb2c67c88884f","id":"6c6e142d-91f2-4a47-a491-36d92162e96e","why":"Wave 1 is empty: no live, undrained and healthy node with a recent enough agent is left","kind":"rollout","plan":{"waves":["1","10%","50%"],"bakeMs":30000,"checks":[{"host":"staged.example","path":"/","status":null,"compare":true}],"manual":false,"requires":["rollouts","force_https","max_body_mb","tls","waf_exclusions","waf_mode"],"prefersChecks":true},"ended":null,"orgId":"c6d527a9-752c-4ba0-8009-e72e1a00900e","state":"paused","waves":[],"zoneId":"5c0d3cc8-c0b0-4294-81d5-5405637efc77","deleted":false,"excused":[],"started":{"atMs":1483340368059,"revision":19},"version":null,"controls":[],"isResumed":false,"addedBytes":0,"baseVersion":2}');
INSERT INTO public.log VALUES (23, '518ac7595170aaf9', 'f27eefe8-d216-416f-830b-40092013dc7d', 24, '{"revision":23,"atMs":1483340368368,"mark":"518ac7595170aaf9","previousMark":"0677d0caed62f0b5","kind":"zone","id":"f27eefe8-d216-416f-830b-40092013dc7d","orgId":"c6d527a9-752c-4ba0-8009-e72e1a00900e","name":"example.com","version":2,"pools":["default"],"sizeBytes":210,"createdAtMs":1483340367881,"serial":1798700369,"replacedTtls":[{"version":2,"atMs":1483340368365,"ttlSeconds":300}],"deleted":false,"stints":[{"from":{"atMs":1483340367881,"revision":14},"pool":"default","until":null}]}');
INSERT INTO public.log VALUES (25, '4fe3449b45d98a60', 'd21428e4-1870-44e4-a040-4963b4eaf490', NULL, '{"revision":25,"atMs":1483340368484,"mark":"4fe3449b45d98a60","previousMark":"e50c61f86a71eb20","kind":"node","id":"d21428e4-1870-44e4-a040-4963b4eaf490","name":"moved","pool":"us","tokenHash":"wD72RJ-Qwqoit9fN9mD-7nhYqvUakL7opuuGTCTEV6I","createdAtMs":1483340367768,"revoked":false,"addresses":{},"deleted":false,"stints":[{"from":{"atMs":1483340367768,"revision":9},"pool":"default","until":{"revision":25,"atMs":1483340368484,"version":null}},{"pool":"us","from":{"revision":25,"atMs":1483340368484},"until":null}]}');
INSERT INTO public.log VALUES (26, '978fb8e775768d61', '7c54c9c5-b26b-44d3-b796-682f1235a636', NULL, '{"revision":26,"atMs":1483340368494,"mark":"978fb8e775768d61","previousMark":"4fe3449b45d98a60","kind":"node","id":"7c54c9c5-b26b-44d3-b796-682f1235a636","name":"revoked","pool":"default","tokenHash":"oMgc5TWXhZbxgFPVqMpSxdp7JB73QK8pfgGd7CXR1uo","createdAtMs":1483340367784,"revoked":true,"deleted":false,"stints":[{"from":{"atMs":1483340367784,"revision":10},"pool":"default","until":null}]}');
INSERT INTO public.log VALUES (27, 'b0a57b595428823f', 'f88074b6-48ca-4d5c-8504-85f5900e0f80', 27, '{"revision":27,"atMs":1483340368506,"mark":"b0a57b595428823f","previousMark":"978fb8e775768d61","kind":"zone","id":"f88074b6-48ca-4d5c-8504-85f5900e0f80","orgId":"c6d527a9-752c-4ba0-8009-e72e1a00900e","name":"example.org","version":2,"pools":[],"sizeBytes":198,"createdAtMs":1483340367940,"serial":1798700369,"replacedTtls":[{"version":2,"atMs":1483340368504,"ttlSeconds":3600}],"deleted":true,"stints":[{"from":{"atMs":1483340367940,"revision":16},"pool":"default","until":{"revision":27,"atMs":1483340368506,"version":2}}]}');
INSERT INTO public.log VALUES (28, '2d0e5df6c6f6a63b', 'f27eefe8-d216-416f-830b-40092013dc7d', NULL, '{"revision":28,"atMs":1483340368530,"mark":"2d0e5df6c6f6a63b","previousMark":"b0a57b595428823f","kind":"zone","id":"f27eefe8-d216-416f-830b-40092013dc7d","orgId":"c6d527a9-752c-4ba0-8009-e72e1a00900e","name":"example.com","version":4,"pools":["default"],"sizeBytes":198,"createdAtMs":1483340367881,"rollbacks":[{"to":1,"author":"local","version":3}],"serial":1798700371,"deleted":false,"stints":[{"from":{"atMs":1483340367881,"revision":14},"pool":"default","until":null}]}');
INSERT INTO public.log VALUES (24, 'e50c61f86a71eb20', 'f27eefe8-d216-416f-830b-40092013dc7d', 28, '{"revision":24,"atMs":1483340368389,"mark":"e50c61f86a71eb20","previousMark":"518ac7595170aaf9","kind":"zone","id":"f27eefe8-d216-416f-830b-40092013dc7d","orgId":"c6d527a9-752c-4ba0-8009-e72e1a00900e","name":"example.com","version":3,"pools":["default"],"sizeBytes":198,"createdAtMs":1483340367881,"rollbacks":[{"version":3,"to":1,"author":"local"}],"serial":1798700371,"replacedTtls":[{"version":3,"atMs":1483340368386,"ttlSeconds":300}],"deleted":false,"stints":[{"from":{"atMs":1483340367881,"revision":14},"pool":"default","until":null}]}');
INSERT INTO public.log_head VALUES (true, 28, '2d0e5df6c6f6a63b', 1483340368530, 0);
INSERT INTO public.nodes VALUES ('b3d986e0-de2e-47e0-a10c-8a3055eeb779', 'agent', 'default', 'KLCAtmphWp8yX-bT0EUMGFR1F0u8erWfWWlQoCKTMF8', '[{"from": {"atMs": 1483340367751, "revision": 8}, "pool": "default", "until": null}]', '2017-01-02 06:59:27.751+00', NULL, NULL, false, NULL, NULL);
INSERT INTO public.nodes VALUES ('9f28729f-bb80-4b9e-b613-7c9f6cca0307', 'rejecting', 'default', '4NUmEDPd6LZwQ7vQ-VKBCgelW0xOKo0LA3LqHk8zMO8', '[{"from": {"atMs": 1483340367796, "revision": 11}, "pool": "default", "until": null}]', '2017-01-02 06:59:27.796+00', NULL, NULL, false, NULL, NULL);
INSERT INTO public.nodes VALUES ('eaf6c8a7-ef8f-41d0-b155-cbeb45eb16f3', 'distant', 'us', 'NU2Z3iJUKjYdw6oNEvM0FdRtJOuP2DFfCtCVn2_H0Zc', '[{"from": {"atMs": 1483340367812, "revision": 12}, "pool": "us", "until": null}]', '2017-01-02 06:59:27.812+00', NULL, NULL, false, NULL, NULL);
INSERT INTO public.nodes VALUES ('d21428e4-1870-44e4-a040-4963b4eaf490', 'moved', 'us', 'wD72RJ-Qwqoit9fN9mD-7nhYqvUakL7opuuGTCTEV6I', '[{"from": {"atMs": 1483340367768, "revision": 9}, "pool": "default", "until": {"atMs": 1483340368484, "version": null, "revision": 25}}, {"from": {"atMs": 1483340368484, "revision": 25}, "pool": "us", "until": null}]', '2017-01-02 06:59:27.768+00', NULL, NULL, false, NULL, '{}');
INSERT INTO public.nodes VALUES ('7c54c9c5-b26b-44d3-b796-682f1235a636', 'revoked', 'default', 'oMgc5TWXhZbxgFPVqMpSxdp7JB73QK8pfgGd7CXR1uo', '[{"from": {"atMs": 1483340367784, "revision": 10}, "pool": "default", "until": null}]', '2017-01-02 06:59:27.784+00', '2017-01-02 06:59:28.494+00', NULL, false, NULL, NULL);
INSERT INTO public.org_sizes VALUES ('c6d527a9-752c-4ba0-8009-e72e1a00900e', 198);
INSERT INTO public.orgs VALUES ('c6d527a9-752c-4ba0-8009-e72e1a00900e', 'default', 3, '2017-01-02 06:59:27.581+00', NULL, NULL);
INSERT INTO public.record_sets VALUES ('f27eefe8-d216-416f-830b-40092013dc7d', '@', 'MX', 1, NULL, 3600, '["10 mail.example.com."]');
INSERT INTO public.record_sets VALUES ('f27eefe8-d216-416f-830b-40092013dc7d', '@', 'TXT', 1, NULL, 300, '["a \"quoted\"; café"]');
INSERT INTO public.record_sets VALUES ('f88074b6-48ca-4d5c-8504-85f5900e0f80', '@', 'MX', 1, NULL, 3600, '["10 mail.example.com."]');
INSERT INTO public.record_sets VALUES ('f88074b6-48ca-4d5c-8504-85f5900e0f80', '@', 'TXT', 1, NULL, 300, '["a \"quoted\"; café"]');
INSERT INTO public.record_sets VALUES ('f88074b6-48ca-4d5c-8504-85f5900e0f80', 'www', 'A', 1, NULL, 300, '["192.0.2.1"]');
INSERT INTO public.record_sets VALUES ('f27eefe8-d216-416f-830b-40092013dc7d', 'www', 'A', 1, 2, 300, '["192.0.2.1"]');
INSERT INTO public.record_sets VALUES ('f27eefe8-d216-416f-830b-40092013dc7d', 'www', 'A', 2, 3, 300, '["192.0.2.1","192.0.2.2"]');
INSERT INTO public.record_sets VALUES ('f27eefe8-d216-416f-830b-40092013dc7d', 'www', 'A', 3, NULL, 300, '["192.0.2.1"]');
INSERT INTO public.rollouts VALUES ('6c6e142d-91f2-4a47-a491-36d92162e96e', 'c6d527a9-752c-4ba0-8009-e72e1a00900e', '5c0d3cc8-c0b0-4294-81d5-5405637efc77', 19, false, '2017-01-02 06:59:28.127+00', '{"id": "6c6e142d-91f2-4a47-a491-36d92162e96e", "why": "Promoted by local", "atMs": 1483340368127, "kind": "rollout", "mark": "0677d0caed62f0b5", "plan": {"waves": ["1", "10%", "50%"], "bakeMs": 30000, "checks": [{"host": "staged.example", "path": "/", "status": null, "compare": true}], "manual": false, "requires": ["rollouts", "force_https", "max_body_mb", "tls", "waf_exclusions", "waf_mode"], "prefersChecks": true}, "ended": {"atMs": 1483340368127, "revision": 22}, "orgId": "c6d527a9-752c-4ba0-8009-e72e1a00900e", "state": "completed", "waves": [], "zoneId": "5c0d3cc8-c0b0-4294-81d5-5405637efc77", "deleted": true, "excused": [], "started": {"atMs": 1483340368059, "revision": 19}, "version": 3, "controls": [], "revision": 22, "isResumed": false, "addedBytes": 0, "baseVersion": 2, "previousMark": "2fe230aca18ce7fd"}', 'local', NULL, '{"force_https": true}', '[]', '{}', 0, '{"settings":[{"name":"force_https","before":"false","after":"true"}],"pools":null,"records":[],"record_sets":{"added":0,"changed":0,"removed":0}}', '{}', '[]', 'v3-2fe230aca18ce7fd', '{"waves": [], "other_nodes": 0, "bake_left_seconds": null}');
INSERT INTO public.schema_migrations VALUES (0, NULL, NULL, NULL);
INSERT INTO public.schema_migrations VALUES (1, 'initial', 'ee228a12618b4da1da0be678120a20a1', '2017-01-02 06:59:27.219+00');
INSERT INTO public.schema_migrations VALUES (2, 'rollbacks', '3a615585a7fa8bbf9fa63a0f7ff39410', '2017-01-02 06:59:27.224+00');
INSERT INTO public.schema_migrations VALUES (3, 'rollouts', '91a68c9bcf6d6bcbeb5ae0cee36e3766', '2017-01-02 06:59:27.227+00');
INSERT INTO public.schema_migrations VALUES (4, 'certificates', '53413ca72f1a5e16f7f06564461d64d5', '2017-01-02 06:59:27.231+00');
INSERT INTO public.schema_migrations VALUES (5, 'serials-and-addresses', '7502b83e8b10c533061d7c9903085aaf', '2017-01-02 06:59:27.233+00');
INSERT INTO public.schema_migrations VALUES (6, 'teams', '9ed9a86fdc5d35938f4dbb1ebe096015', '2017-01-02 06:59:27.24+00');
INSERT INTO public.schema_migrations VALUES (7, 'digests-and-sizes', 'a7bf4ed12e8ea077f5ffb5a2fb74cbc8', '2017-01-02 06:59:27.242+00');
INSERT INTO public.tokens VALUES ('ab671f8c-fd97-4245-b90e-a72d179d2b45', 'dvHEfxo8xr7sNaHbBRSvjA6JWZe_3fPh4M4POF597mg', 'operator', 'operator', NULL, NULL, NULL, '2017-01-02 06:59:27.551421+00', NULL, NULL, 'tidemark admin token', NULL);
INSERT INTO public.tokens VALUES ('25931e24-252a-4af3-8c87-2f31d6f2d5d1', 'Kc484rN__svoKCN9tM34ogp41SX71USx9xw5lrMEzQA', 'local', 'write', 'c6d527a9-752c-4ba0-8009-e72e1a00900e', NULL, NULL, '2017-01-02 06:59:27.605909+00', NULL, NULL, 'operator', NULL);
INSERT INTO public.tokens VALUES ('0dc0e837-6f40-460d-af2d-840df8a2a5a6', 'gKn4gj3iL0F1FbgkU3ElLYRX8WFUpBT5ovI1XsPEPlw', 'read', 'read', 'c6d527a9-752c-4ba0-8009-e72e1a00900e', NULL, NULL, '2017-01-02 06:59:27.673442+00', NULL, NULL, 'operator', NULL);
INSERT INTO public.tokens VALUES ('528cf92c-adb3-489d-9cbf-76fa5d5d74d6', 'i0TTyVSGR7Wi5H9FaSSYEUCYEAIEDL7SQ9mJ_F5dPKk', 'join default', 'join', NULL, 'default', '2017-01-03 06:59:27.83688+00', '2017-01-02 06:59:27.83688+00', NULL, NULL, 'operator', NULL);
INSERT INTO public.zone_versions VALUES ('f27eefe8-d216-416f-830b-40092013dc7d', 1, '6a75e203dda8724e', '{default}', '{"origin": null, "waf_level": "medium"}', '[{"name":"waf_level","before":null,"after":"medium"}]', '{}', 3, 'local', 'Move in', '2017-01-02 06:59:27.881+00', NULL, NULL, false, NULL, NULL, '6a6504abe1a196fe33b35a1d50ef26e7');
INSERT INTO public.zone_versions VALUES ('29dbafa6-923a-4c99-bc77-bf6a673f0426', 1, '96f019d7d952d52c', '{default,us}', '{"origin": "https://example.com", "waf_level": "medium"}', '[{"name":"origin","before":null,"after":"https://example.com"},{"name":"waf_level","before":null,"after":"medium"}]', '{}', 0, 'local', NULL, '2017-01-02 06:59:27.913+00', NULL, NULL, false, NULL, NULL, '00000000000000000000000000000000');
INSERT INTO public.zone_versions VALUES ('f88074b6-48ca-4d5c-8504-85f5900e0f80', 1, '95273974223b5610', '{default}', '{"origin": null, "waf_level": "medium"}', '[{"name":"waf_level","before":null,"after":"medium"}]', '{}', 3, 'local', NULL, '2017-01-02 06:59:27.94+00', NULL, NULL, false, NULL, NULL, '6a6504abe1a196fe33b35a1d50ef26e7');
INSERT INTO public.zone_versions VALUES ('5c0d3cc8-c0b0-4294-81d5-5405637efc77', 1, '1eded1d3368c0885', '{}', '{"origin": null, "waf_mode": "detect", "waf_level": "medium", "max_body_mb": 50, "waf_exclusions": [{"path": "/search", "rule": 942100, "field": "ARGS:q"}]}', '[{"name":"max_body_mb","before":null,"after":"50"},{"name":"waf_exclusions","before":null,"after":"rule 942100 in ARGS:q at /search"},{"name":"waf_level","before":null,"after":"medium"},{"name":"waf_mode","before":null,"after":"detect"}]', '{}', 0, 'local', NULL, '2017-01-02 06:59:27.959+00', NULL, NULL, false, NULL, NULL, '00000000000000000000000000000000');
INSERT INTO public.zone_versions VALUES ('5c0d3cc8-c0b0-4294-81d5-5405637efc77', 2, '4e8acd76063ea1fa', '{}', '{"tls": "custom", "origin": null, "waf_mode": "detect", "waf_level": "medium", "max_body_mb": 50, "waf_exclusions": [{"path": "/search", "rule": 942100, "field": "ARGS:q"}]}', '[{"name":"tls","before":"off","after":"custom"},{"name":"certificate","before":null,"after":"e779a587839330f1"}]', '{}', 0, 'local', NULL, '2017-01-02 06:59:28.026+00', NULL, NULL, false, 'e779a587839330f1b79488c985dee1ea2fde6f425b95bcc5f0ab8312710bafc3', NULL, '00000000000000000000000000000000');
INSERT INTO public.zone_versions VALUES ('5c0d3cc8-c0b0-4294-81d5-5405637efc77', 3, '2fe230aca18ce7fd', '{}', '{"tls": "custom", "origin": null, "waf_mode": "detect", "waf_level": "medium", "force_https": true, "max_body_mb": 50, "waf_exclusions": [{"path": "/search", "rule": 942100, "field": "ARGS:q"}]}', '[{"name":"force_https","before":"false","after":"true"}]', '{}', 0, 'local', NULL, '2017-01-02 06:59:28.119+00', NULL, '6c6e142d-91f2-4a47-a491-36d92162e96e', false, 'e779a587839330f1b79488c985dee1ea2fde6f425b95bcc5f0ab8312710bafc3', NULL, '00000000000000000000000000000000');
INSERT INTO public.zone_versions VALUES ('f27eefe8-d216-416f-830b-40092013dc7d', 2, '518ac7595170aaf9', '{default}', '{"origin": null, "waf_level": "medium"}', '[]', '{default}', 4, 'local', 'A second server', '2017-01-02 06:59:28.368+00', NULL, NULL, false, NULL, NULL, '0de33a06b34b1285bd5c998da6f97a22');
INSERT INTO public.zone_versions VALUES ('f27eefe8-d216-416f-830b-40092013dc7d', 3, 'e50c61f86a71eb20', '{default}', '{"origin": null, "waf_level": "medium"}', '[]', '{default}', 3, 'local', 'Roll back to version 1', '2017-01-02 06:59:28.389+00', '[{"to": 1, "author": "local", "version": 3}]', NULL, false, NULL, NULL, '6a6504abe1a196fe33b35a1d50ef26e7');
INSERT INTO public.zone_versions VALUES ('f88074b6-48ca-4d5c-8504-85f5900e0f80', 2, 'b0a57b595428823f', '{}', '{"origin": null, "waf_level": "medium"}', '[]', '{default}', 3, 'local', NULL, '2017-01-02 06:59:28.506+00', NULL, NULL, false, NULL, NULL, '6a6504abe1a196fe33b35a1d50ef26e7');
INSERT INTO public.zone_versions VALUES ('f27eefe8-d216-416f-830b-40092013dc7d', 4, '2d0e5df6c6f6a63b', '{default}', '{"origin": null, "waf_level": "high"}', '[{"name":"waf_level","before":"medium","after":"high"}]', '{default}', 3, 'local', NULL, '2017-01-02 06:59:28.53+00', '[{"to": 1, "author": "local", "version": 3}]', NULL, false, NULL, NULL, '6a6504abe1a196fe33b35a1d50ef26e7');
INSERT INTO public.zones VALUES ('29dbafa6-923a-4c99-bc77-bf6a673f0426', 'c6d527a9-752c-4ba0-8009-e72e1a00900e', 'example.net', 1, '{default,us}', '{"origin": "https://example.com", "waf_level": "medium"}', '[{"from": {"atMs": 1483340367913, "revision": 15}, "pool": "default", "until": null}, {"from": {"atMs": 1483340367913, "revision": 15}, "pool": "us", "until": null}]', 0, 0, '2017-01-02 06:59:27.913+00', '2017-01-02 06:59:27.913+00', false, NULL, NULL, NULL, NULL, 1798700367, '{"atMs": 1483340367911, "version": 1, "ttlSeconds": 300}');
INSERT INTO public.zones VALUES ('5c0d3cc8-c0b0-4294-81d5-5405637efc77', 'c6d527a9-752c-4ba0-8009-e72e1a00900e', 'staged.example', 3, '{}', '{"tls": "custom", "origin": null, "waf_mode": "detect", "waf_level": "medium", "force_https": true, "max_body_mb": 50, "waf_exclusions": [{"path": "/search", "rule": 942100, "field": "ARGS:q"}]}', '[]', 0, 0, '2017-01-02 06:59:27.959+00', '2017-01-02 06:59:28.119+00', false, NULL, true, 'e779a587839330f1b79488c985dee1ea2fde6f425b95bcc5f0ab8312710bafc3', NULL, 1798700367, NULL);
INSERT INTO public.zones VALUES ('f88074b6-48ca-4d5c-8504-85f5900e0f80', 'c6d527a9-752c-4ba0-8009-e72e1a00900e', 'example.org', 2, '{}', '{"origin": null, "waf_level": "medium"}', '[{"from": {"atMs": 1483340367940, "revision": 16}, "pool": "default", "until": {"atMs": 1483340368506, "version": 2, "revision": 27}}]', 3, 198, '2017-01-02 06:59:27.94+00', '2017-01-02 06:59:28.506+00', true, NULL, NULL, NULL, NULL, 1798700369, '{"atMs": 1483340368504, "version": 2, "ttlSeconds": 3600}');
INSERT INTO public.zones VALUES ('f27eefe8-d216-416f-830b-40092013dc7d', 'c6d527a9-752c-4ba0-8009-e72e1a00900e', 'example.com', 4, '{default}', '{"origin": null, "waf_level": "high"}', '[{"from": {"atMs": 1483340367881, "revision": 14}, "pool": "default", "until": null}]', 3, 198, '2017-01-02 06:59:27.881+00', '2017-01-02 06:59:28.53+00', false, '[{"to": 1, "author": "local", "version": 3}]', NULL, NULL, NULL, 1798700371, '{"atMs": 1483340367877, "version": 1, "ttlSeconds": 300}');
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
CREATE INDEX record_sets_replaced ON public.record_sets USING btree (zone_id, name, ttl) WHERE (until_version IS NOT NULL);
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
