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
    size_bytes bigint NOT NULL,
    allowed_bytes bigint DEFAULT 0 NOT NULL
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
INSERT INTO public.audit VALUES ('b3f800f6-56e3-42c9-a9e7-e9fc57e067da', '2017-01-02 07:15:16.621116+00', 'tidemark admin token', 'system', NULL, NULL, 'token.created', 'operator', 'operator token e18a60c6-7541-4ed7-80c1-c8a380d5d6ac', NULL);
INSERT INTO public.audit VALUES ('451e490d-a835-4197-a4ad-a1d5d12360f9', '2017-01-02 07:15:16.653049+00', 'operator', 'operator', 'e18a60c6-7541-4ed7-80c1-c8a380d5d6ac', '0a27c8ed-d68b-4929-a104-e4cba887f595', 'org.created', 'default', '', '64653c66-1');
INSERT INTO public.audit VALUES ('86de4057-269c-4333-a8d5-81310b517419', '2017-01-02 07:15:16.681951+00', 'operator', 'operator', 'e18a60c6-7541-4ed7-80c1-c8a380d5d6ac', '0a27c8ed-d68b-4929-a104-e4cba887f595', 'token.created', 'local', 'write token 92a961ff-4436-4a92-bcc8-00172a816d65', '64653c66-2');
INSERT INTO public.audit VALUES ('e1c6f90b-bcc2-492b-8170-c59945ad346d', '2017-01-02 07:15:16.748366+00', 'operator', 'operator', 'e18a60c6-7541-4ed7-80c1-c8a380d5d6ac', '0a27c8ed-d68b-4929-a104-e4cba887f595', 'token.created', 'read', 'read token f2ee1fbb-baae-4468-a013-836f23c47120', '64653c66-3');
INSERT INTO public.audit VALUES ('0ad3dad7-30d9-48bc-bb1e-c3a2250fbfd1', '2017-01-02 07:15:16.80062+00', 'operator', 'operator', 'e18a60c6-7541-4ed7-80c1-c8a380d5d6ac', '0a27c8ed-d68b-4929-a104-e4cba887f595', 'token.created', 'deleted', 'read token cc072ae0-8dfc-4418-9b29-779087305d2f', '64653c66-4');
INSERT INTO public.audit VALUES ('e3b1be56-0130-4b96-a8da-087defae63fc', '2017-01-02 07:15:16.871476+00', 'operator', 'operator', 'e18a60c6-7541-4ed7-80c1-c8a380d5d6ac', '0a27c8ed-d68b-4929-a104-e4cba887f595', 'token.deleted', 'deleted', 'read token cc072ae0-8dfc-4418-9b29-779087305d2f', '64653c66-5');
INSERT INTO public.audit VALUES ('db0de159-57f5-4822-95b2-e79dade06dab', '2017-01-02 07:15:16.937546+00', 'operator', 'operator', 'e18a60c6-7541-4ed7-80c1-c8a380d5d6ac', NULL, 'node.created', 'agent', 'pool default', '64653c66-6');
INSERT INTO public.audit VALUES ('6e6b3f1d-f8e8-45ee-a111-31a83babc01a', '2017-01-02 07:15:16.958638+00', 'operator', 'operator', 'e18a60c6-7541-4ed7-80c1-c8a380d5d6ac', NULL, 'node.created', 'moved', 'pool default', '64653c66-7');
INSERT INTO public.audit VALUES ('f30402ae-91ab-4992-9782-64423ab1bb1a', '2017-01-02 07:15:16.96929+00', 'operator', 'operator', 'e18a60c6-7541-4ed7-80c1-c8a380d5d6ac', NULL, 'node.created', 'revoked', 'pool default', '64653c66-8');
INSERT INTO public.audit VALUES ('13f30168-a8c9-4e4a-9714-3e0a7bf08887', '2017-01-02 07:15:16.984323+00', 'operator', 'operator', 'e18a60c6-7541-4ed7-80c1-c8a380d5d6ac', NULL, 'node.created', 'rejecting', 'pool default', '64653c66-9');
INSERT INTO public.audit VALUES ('b516157e-f514-4821-99a7-cdbf6d597d2c', '2017-01-02 07:15:16.996445+00', 'operator', 'operator', 'e18a60c6-7541-4ed7-80c1-c8a380d5d6ac', NULL, 'node.created', 'distant', 'pool us', '64653c66-10');
INSERT INTO public.audit VALUES ('3fc7dedd-0475-4534-9565-f6ac6abb31a4', '2017-01-02 07:15:17.014252+00', 'operator', 'operator', 'e18a60c6-7541-4ed7-80c1-c8a380d5d6ac', NULL, 'token.created', 'join default', 'join token e223f4a6-a5d0-41d4-9bca-9ffc05283895; pool default; expires at 2017-01-03T07:15:17.009Z', '64653c66-11');
INSERT INTO public.audit VALUES ('78208ae1-f5c0-4c66-8c37-fe006106e666', '2017-01-02 07:15:17.065313+00', 'local', 'write', '92a961ff-4436-4a92-bcc8-00172a816d65', '0a27c8ed-d68b-4929-a104-e4cba887f595', 'zone.created', 'example.com', 'version 1; pools none → default; @/MX, @/TXT, www/A; reason: Move in', '64653c66-12');
INSERT INTO public.audit VALUES ('972ce6bd-2363-4916-a0fe-ef453656fe24', '2017-01-02 07:15:17.106592+00', 'local', 'write', '92a961ff-4436-4a92-bcc8-00172a816d65', '0a27c8ed-d68b-4929-a104-e4cba887f595', 'zone.created', 'example.net', 'version 1; pools none → default,us', '64653c66-13');
INSERT INTO public.audit VALUES ('01bb235a-2afa-4a71-a2ba-acd39b0475e4', '2017-01-02 07:15:17.133559+00', 'local', 'write', '92a961ff-4436-4a92-bcc8-00172a816d65', '0a27c8ed-d68b-4929-a104-e4cba887f595', 'zone.created', 'example.org', 'version 1; pools none → default; @/MX, @/TXT, www/A', '64653c66-14');
INSERT INTO public.audit VALUES ('ae19b92e-9c8b-4aeb-a2b0-d0c2ebc97534', '2017-01-02 07:15:17.158408+00', 'local', 'write', '92a961ff-4436-4a92-bcc8-00172a816d65', '0a27c8ed-d68b-4929-a104-e4cba887f595', 'zone.created', 'staged.example', 'version 1', '64653c66-15');
INSERT INTO public.audit VALUES ('ac07cbeb-fb4e-4541-ba24-a77d5a3ff198', '2017-01-02 07:15:17.228552+00', 'local', 'write', '92a961ff-4436-4a92-bcc8-00172a816d65', '0a27c8ed-d68b-4929-a104-e4cba887f595', 'certificate.uploaded', 'staged.example', 'version 2; tls off → custom; certificate none → fbb4eb4627f33360', '64653c66-16');
INSERT INTO public.audit VALUES ('bbac49f0-c9b7-437b-b5d5-c32721716306', '2017-01-02 07:15:17.249531+00', 'local', 'write', '92a961ff-4436-4a92-bcc8-00172a816d65', '0a27c8ed-d68b-4929-a104-e4cba887f595', 'zone.policy_set', 'staged.example', 'rollouts are required', '64653c66-17');
INSERT INTO public.audit VALUES ('766bee31-e381-48b1-90a3-80d25cc75413', '2017-01-02 07:15:17.269287+00', 'local', 'write', '92a961ff-4436-4a92-bcc8-00172a816d65', '0a27c8ed-d68b-4929-a104-e4cba887f595', 'rollout.started', 'staged.example', 'rollout d7b2d779-04c9-48a3-9930-639da34fa954; force_https false → true', '64653c66-18');
INSERT INTO public.audit VALUES ('5e35b13a-4d2a-4c7c-83ac-4c4b2bb663bf', '2017-01-02 07:15:17.314584+00', 'tidemark', 'system', NULL, '0a27c8ed-d68b-4929-a104-e4cba887f595', 'rollout.paused', 'staged.example', 'rollout d7b2d779-04c9-48a3-9930-639da34fa954; Wave 1 is empty: no live, undrained and healthy node with a recent enough agent is left', NULL);
INSERT INTO public.audit VALUES ('f021e886-864f-4c05-8011-31893109ecdd', '2017-01-02 07:15:17.333258+00', 'local', 'write', '92a961ff-4436-4a92-bcc8-00172a816d65', '0a27c8ed-d68b-4929-a104-e4cba887f595', 'zone.changed', 'staged.example', 'version 3; force_https false → true; rollout d7b2d779-04c9-48a3-9930-639da34fa954', '64653c66-19');
INSERT INTO public.audit VALUES ('e2e26a1e-54db-4e27-913c-db9f4fa9b00a', '2017-01-02 07:15:17.343478+00', 'local', 'write', '92a961ff-4436-4a92-bcc8-00172a816d65', '0a27c8ed-d68b-4929-a104-e4cba887f595', 'rollout.completed', 'staged.example', 'rollout d7b2d779-04c9-48a3-9930-639da34fa954; Promoted by local', '64653c66-19');
INSERT INTO public.audit VALUES ('362c0b1d-e1de-4113-94c7-70b4ea368737', '2017-01-02 07:15:17.566763+00', 'local', 'write', '92a961ff-4436-4a92-bcc8-00172a816d65', '0a27c8ed-d68b-4929-a104-e4cba887f595', 'zone.changed', 'example.com', 'version 2; www/A; reason: A second server', '64653c66-21');
INSERT INTO public.audit VALUES ('dca8b287-d3ee-4a0a-84f5-fa891b8d0dd6', '2017-01-02 07:15:17.60826+00', 'local', 'write', '92a961ff-4436-4a92-bcc8-00172a816d65', '0a27c8ed-d68b-4929-a104-e4cba887f595', 'zone.rolled_back', 'example.com', 'version 3; www/A; reason: Roll back to version 1', '64653c66-22');
INSERT INTO public.audit VALUES ('9daabfb6-fad0-4b58-85d7-9e5e423ecfa6', '2017-01-02 07:15:17.689465+00', 'operator', 'operator', 'e18a60c6-7541-4ed7-80c1-c8a380d5d6ac', NULL, 'node.changed', 'moved', 'pool default → us', '64653c66-24');
INSERT INTO public.audit VALUES ('075fc595-a382-4794-b467-2fcb07bbbed2', '2017-01-02 07:15:17.703075+00', 'operator', 'operator', 'e18a60c6-7541-4ed7-80c1-c8a380d5d6ac', NULL, 'node.revoked', 'revoked', 'pool default', '64653c66-25');
INSERT INTO public.audit VALUES ('7887e9e8-0b5d-4024-b426-c7d81657e0c9', '2017-01-02 07:15:17.723411+00', 'local', 'write', '92a961ff-4436-4a92-bcc8-00172a816d65', '0a27c8ed-d68b-4929-a104-e4cba887f595', 'zone.deleted', 'example.org', 'version 2; pools default → none', '64653c66-26');
INSERT INTO public.audit VALUES ('805d3aaf-123c-4442-ab45-ffced1fd6a86', '2017-01-02 07:15:17.755262+00', 'local', 'write', '92a961ff-4436-4a92-bcc8-00172a816d65', '0a27c8ed-d68b-4929-a104-e4cba887f595', 'zone.changed', 'example.com', 'version 4; waf_level medium → high', '64653c66-27');
INSERT INTO public.certificates VALUES ('fab59446-8741-4644-b2fd-aad53cce4459', 'fbb4eb4627f333602c34fe67b8e6d8d7dd90c7e0fa484c22e9456b040874c6f6', '-----BEGIN CERTIFICATE-----
MIIBTDCB86ADAgECAhAbDrLdIMWsrY1nvNK5vyJRMAoGCCqGSM49BAMCMBkxFzAV
BgNVBAMTDnN0YWdlZC5leGFtcGxlMB4XDTI2MTIzMDA3MTUxN1oXDTI3MDMzMTA3
MTUxN1owGTEXMBUGA1UEAxMOc3RhZ2VkLmV4YW1wbGUwWTATBgcqhkjOPQIBBggq
hkjOPQMBBwNCAAQkbMR0fpMdSUz1vXuyThfha+c25NX+jyUlq+pt32Dis8VB4ysb
4YGSCHJ81oQCDxJizhVme+SH0H9PangHL+rzox0wGzAZBgNVHREEEjAQgg5zdGFn
ZWQuZXhhbXBsZTAKBggqhkjOPQQDAgNIADBFAiEA7qO80k6v46WB9VNti2s9EG6r
JSos13JND01eZYSQGWYCIDcAXfKg5Vk0BZFRWrH6/NRDfPWK+zG7/xBUyW2dEzs7
', 'fd75fcd3.Pyeco5btRjeQu92e/W85iTKrVySWAI2ReCgyX3jPmtcefAkDqdtsnFCXz4cg8hCCVnKNqUYBpNHUNZPV3ETa6uVLO8gPZNiTVbr+8rFagTkcev/nMveJ0fLMuBq8OMkjC+PXdumq/jTDbda5TxTKcOnbRIQVtkOSfv2KvXpM+Ukytc7ZJNBzrX0VWDyNVEYqyo+2XpwW9cdBqsdsRm15rNBR7GFHb5zWIMzxcPAiALHkDR+8kpc4+ne3VWe6xdlFf423vvPD4Re5YKyvjUjQIlt7sh9TTgIrlhuiWTo5liDmQALYd82kDWVFq9QDeH88rG95p45UlTaujJ8yRnJINXrO494YSJ++bUXVTAo=', '2a83583bd24d19d5ea8caf58e08dfe8c64ae74713dd023b87e4c71d153736202', '{staged.example}', 'staged.example', '2017-01-01 07:15:17+00', '2017-04-02 07:15:17+00', 'upload');
INSERT INTO public.idempotency_keys VALUES ('0a27c8ed-d68b-4929-a104-e4cba887f595', '4daa0fc351cdf19b2a08cf38e931a7c9', 'u0rgRKkxcVnZ7GZSeevBKKPXXvWIfEp0M0iNtRAXuEg', '{"zone_id":"2e57a28a-c755-4f67-aad0-400ad03aa300","zone":"example.com","version":1,"change_id":"v1-72214715a73aebd6","changed":true,"dry_run":false,"diff":{"settings":[{"name":"waf_level","before":null,"after":"medium"}],"pools":{"before":[],"after":["default"]},"records":[{"name":"@","type":"MX","before":null,"after":{"ttl":3600,"content":["10 mail.example.com."]}},{"name":"@","type":"TXT","before":null,"after":{"ttl":300,"content":["a \"quoted\"; café"]}},{"name":"www","type":"A","before":null,"after":{"ttl":300,"content":["192.0.2.1"]}}],"record_sets":{"added":3,"changed":0,"removed":0}},"notices":[]}', '2017-01-02 07:15:17.043891+00');
INSERT INTO public.idempotency_keys VALUES ('0a27c8ed-d68b-4929-a104-e4cba887f595', '8e99eb142ab243928fa8ce7ec038e525', 'Logh3C1Ekg_51Mlh7wiC7aGABUL8AZBMuwRlvi_v6xs', '{"zone_id":"1049c792-3c5f-4ee6-8df6-8b7bccbfc95a","zone":"example.net","version":1,"change_id":"v1-fa2af8e4e07f35f7","changed":true,"dry_run":false,"diff":{"settings":[{"name":"origin","before":null,"after":"https://example.com"},{"name":"waf_level","before":null,"after":"medium"}],"pools":{"before":[],"after":["default","us"]},"records":[],"record_sets":{"added":0,"changed":0,"removed":0}},"notices":[]}', '2017-01-02 07:15:17.095639+00');
INSERT INTO public.idempotency_keys VALUES ('0a27c8ed-d68b-4929-a104-e4cba887f595', '9a10416e0641a7763af807e10c349c28', 'HQv3QXtg5Dr-kJ5XPo1l6jfjYV7gu3DeCtCu0hgcZhg', '{"zone_id":"0f6e2271-1f55-4e5c-9953-5bff3e4acaf3","zone":"example.org","version":1,"change_id":"v1-589810c30fa86449","changed":true,"dry_run":false,"diff":{"settings":[{"name":"waf_level","before":null,"after":"medium"}],"pools":{"before":[],"after":["default"]},"records":[{"name":"@","type":"MX","before":null,"after":{"ttl":3600,"content":["10 mail.example.com."]}},{"name":"@","type":"TXT","before":null,"after":{"ttl":300,"content":["a \"quoted\"; café"]}},{"name":"www","type":"A","before":null,"after":{"ttl":300,"content":["192.0.2.1"]}}],"record_sets":{"added":3,"changed":0,"removed":0}},"notices":[]}', '2017-01-02 07:15:17.125211+00');
INSERT INTO public.idempotency_keys VALUES ('0a27c8ed-d68b-4929-a104-e4cba887f595', '429e7ea811695bfc0da35dce251ad661', 'VuRsSOl90cBQSWrhBlWZLWSS_1d6NcYyjzgEDsiSHZY', '{"zone_id":"fab59446-8741-4644-b2fd-aad53cce4459","zone":"staged.example","version":1,"change_id":"v1-447828fad3ac9036","changed":true,"dry_run":false,"diff":{"settings":[{"name":"max_body_mb","before":null,"after":"50"},{"name":"waf_exclusions","before":null,"after":"rule 942100 in ARGS:q at /search"},{"name":"waf_level","before":null,"after":"medium"},{"name":"waf_mode","before":null,"after":"detect"}],"pools":null,"records":[],"record_sets":{"added":0,"changed":0,"removed":0}},"notices":[]}', '2017-01-02 07:15:17.147862+00');
INSERT INTO public.idempotency_keys VALUES ('0a27c8ed-d68b-4929-a104-e4cba887f595', 'bf46e18259680f7e92f792ebe9938f89', 'PBvbYVj20Vygi8vuMvRQ3l51hx9RWmOgqOb8iA_fl3M', '{"zone_id":"fab59446-8741-4644-b2fd-aad53cce4459","zone":"staged.example","version":2,"change_id":"v2-545d809fdfaca225","changed":true,"dry_run":false,"diff":{"settings":[{"name":"tls","before":"off","after":"custom"},{"name":"certificate","before":null,"after":"fbb4eb4627f33360"}],"pools":null,"records":[],"record_sets":{"added":0,"changed":0,"removed":0}},"notices":["The certificate comes with no chain, so clients may not trust it.","The zone has no origin, so no edge serves it yet."]}', '2017-01-02 07:15:17.20062+00');
INSERT INTO public.idempotency_keys VALUES ('0a27c8ed-d68b-4929-a104-e4cba887f595', 'e94ff2cad678f2f25af643fd9a7cf4ad', 'r3WwS3pfCR_OcAvO1YqgOGuNYbLlAICIzzT_WgY5SxE', '{"id":"d7b2d779-04c9-48a3-9930-639da34fa954","zone_id":"fab59446-8741-4644-b2fd-aad53cce4459","zone":"staged.example","state":"running","why":null,"author":"local","reason":null,"created_at":"2017-01-02T07:15:17.269Z","ended_at":null,"base_version":2,"diff":{"settings":[{"name":"force_https","before":"false","after":"true"}],"pools":null,"records":[],"record_sets":{"added":0,"changed":0,"removed":0}},"bake_seconds":30,"manual":false,"checks":[{"host":"staged.example","path":"/","status":null,"compare":true}],"wave":0,"waves":[{"size":"1","nodes":[],"node_count":0,"confirmed":0,"confirmed_in_ms":null,"gates":null},{"size":"10%","nodes":[],"node_count":0,"confirmed":0,"confirmed_in_ms":null,"gates":null},{"size":"50%","nodes":[],"node_count":0,"confirmed":0,"confirmed_in_ms":null,"gates":null}],"bake_left_seconds":null,"other_nodes":null,"version":null,"change_id":null,"withdrawn":false,"withdrawn_in_ms":null,"withdrawing_from":[],"dry_run":false,"notices":[]}', '2017-01-02 07:15:17.26392+00');
INSERT INTO public.idempotency_keys VALUES ('0a27c8ed-d68b-4929-a104-e4cba887f595', 'de6b2d9e0464d13e6f13e309d0414f3f', '4nKOajQBMFh17qjB6euYqOqryBtBQJ9QZsEKAyfoHcg', '{"zone_id":"2e57a28a-c755-4f67-aad0-400ad03aa300","zone":"example.com","version":2,"change_id":"v2-a714d1874e865c08","changed":true,"dry_run":false,"diff":{"settings":[],"pools":null,"records":[{"name":"www","type":"A","before":{"ttl":300,"content":["192.0.2.1"]},"after":{"ttl":300,"content":["192.0.2.1","192.0.2.2"]}}],"record_sets":{"added":0,"changed":1,"removed":0}},"notices":[]}', '2017-01-02 07:15:17.55489+00');
INSERT INTO public.idempotency_keys VALUES ('0a27c8ed-d68b-4929-a104-e4cba887f595', '83807c44823960aa36632e5a344c217e', 'xXpQpvjbuxAVrE7eX0NsrZmQTPusrnfK-P1MupBdDRE', '{"zone_id":"2e57a28a-c755-4f67-aad0-400ad03aa300","zone":"example.com","version":3,"change_id":"v3-30665a08ff200b89","changed":true,"dry_run":false,"diff":{"settings":[],"pools":null,"records":[{"name":"www","type":"A","before":{"ttl":300,"content":["192.0.2.1","192.0.2.2"]},"after":{"ttl":300,"content":["192.0.2.1"]}}],"record_sets":{"added":0,"changed":1,"removed":0}},"notices":[]}', '2017-01-02 07:15:17.58437+00');
INSERT INTO public.idempotency_keys VALUES ('0a27c8ed-d68b-4929-a104-e4cba887f595', 'a46c9d551775214216d0ff2636622f6e', 'yMM_NNdD1iIAaby8H3FRDSN_xJ4zLV6vDTT5D0Q8FSg', '{"zone_id":"0f6e2271-1f55-4e5c-9953-5bff3e4acaf3","zone":"example.org","version":2,"change_id":"v2-11de2a3cffa0fcb9","changed":true,"dry_run":false,"diff":{"settings":[],"pools":{"before":["default"],"after":[]},"records":[],"record_sets":{"added":0,"changed":0,"removed":0}},"notices":[]}', '2017-01-02 07:15:17.714877+00');
INSERT INTO public.idempotency_keys VALUES ('0a27c8ed-d68b-4929-a104-e4cba887f595', 'e0634927a847db81d536ae62bda450f4', 'fCVV2vrD6enqV3NfmL8zZyjIgle3r83rGdQsyXP0cig', '{"zone_id":"2e57a28a-c755-4f67-aad0-400ad03aa300","zone":"example.com","version":4,"change_id":"v4-2133e994c015ec3e","changed":true,"dry_run":false,"diff":{"settings":[{"name":"waf_level","before":"medium","after":"high"}],"pools":null,"records":[],"record_sets":{"added":0,"changed":0,"removed":0}},"notices":[]}', '2017-01-02 07:15:17.747462+00');
INSERT INTO public.log VALUES (1, '619063c3b28c450c', '00000000-0000-0000-0000-000000000000', NULL, '{"revision":1,"atMs":1483341316338,"mark":"619063c3b28c450c","previousMark":"","kind":"database","id":"00000000-0000-0000-0000-000000000000","instance":"1798701315.564175 13572 16391","deleted":false}');
INSERT INTO public.log VALUES (2, 'ddc33b13cc0843c6', 'e18a60c6-7541-4ed7-80c1-c8a380d5d6ac', NULL, '{"revision":2,"atMs":1483341316622,"mark":"ddc33b13cc0843c6","previousMark":"619063c3b28c450c","kind":"token","id":"e18a60c6-7541-4ed7-80c1-c8a380d5d6ac","hash":"dvHEfxo8xr7sNaHbBRSvjA6JWZe_3fPh4M4POF597mg","role":"operator","orgId":null,"deleted":false}');
INSERT INTO public.log VALUES (3, 'd59b36b949f06d62', '0a27c8ed-d68b-4929-a104-e4cba887f595', NULL, '{"revision":3,"atMs":1483341316654,"mark":"d59b36b949f06d62","previousMark":"ddc33b13cc0843c6","kind":"org","id":"0a27c8ed-d68b-4929-a104-e4cba887f595","name":"default","deleted":false}');
INSERT INTO public.log VALUES (4, '3e7c98323b0638c4', '92a961ff-4436-4a92-bcc8-00172a816d65', NULL, '{"revision":4,"atMs":1483341316682,"mark":"3e7c98323b0638c4","previousMark":"d59b36b949f06d62","kind":"token","id":"92a961ff-4436-4a92-bcc8-00172a816d65","hash":"Kc484rN__svoKCN9tM34ogp41SX71USx9xw5lrMEzQA","role":"write","orgId":"0a27c8ed-d68b-4929-a104-e4cba887f595","deleted":false}');
INSERT INTO public.log VALUES (5, 'a36543cb9e1bb1c7', 'f2ee1fbb-baae-4468-a013-836f23c47120', NULL, '{"revision":5,"atMs":1483341316748,"mark":"a36543cb9e1bb1c7","previousMark":"3e7c98323b0638c4","kind":"token","id":"f2ee1fbb-baae-4468-a013-836f23c47120","hash":"gKn4gj3iL0F1FbgkU3ElLYRX8WFUpBT5ovI1XsPEPlw","role":"read","orgId":"0a27c8ed-d68b-4929-a104-e4cba887f595","deleted":false}');
INSERT INTO public.log VALUES (7, '5a330742136547c7', 'cc072ae0-8dfc-4418-9b29-779087305d2f', 7, '{"revision":7,"atMs":1483341316872,"mark":"5a330742136547c7","previousMark":"599c487c4ddb654a","kind":"token","id":"cc072ae0-8dfc-4418-9b29-779087305d2f","hash":"x-hfbnQJEAuSyMqv3StPFiJ3Qn5f0SbVeFLrPomewzk","role":"read","orgId":"0a27c8ed-d68b-4929-a104-e4cba887f595","deleted":true}');
INSERT INTO public.log VALUES (6, '599c487c4ddb654a', 'cc072ae0-8dfc-4418-9b29-779087305d2f', 7, '{"revision":6,"atMs":1483341316801,"mark":"599c487c4ddb654a","previousMark":"a36543cb9e1bb1c7","kind":"token","id":"cc072ae0-8dfc-4418-9b29-779087305d2f","hash":"x-hfbnQJEAuSyMqv3StPFiJ3Qn5f0SbVeFLrPomewzk","role":"read","orgId":"0a27c8ed-d68b-4929-a104-e4cba887f595","deleted":false}');
INSERT INTO public.log VALUES (8, '155434ddbb90862a', '318b667c-2937-42cc-b9ac-e4fb048adf24', NULL, '{"revision":8,"atMs":1483341316938,"mark":"155434ddbb90862a","previousMark":"5a330742136547c7","kind":"node","id":"318b667c-2937-42cc-b9ac-e4fb048adf24","name":"agent","pool":"default","tokenHash":"KLCAtmphWp8yX-bT0EUMGFR1F0u8erWfWWlQoCKTMF8","createdAtMs":1483341316938,"revoked":false,"deleted":false,"stints":[{"pool":"default","from":{"revision":8,"atMs":1483341316938},"until":null}]}');
INSERT INTO public.log VALUES (11, '73cb336c76e93af9', '9feeb30d-83d2-4623-9c01-dcf8c4935681', NULL, '{"revision":11,"atMs":1483341316984,"mark":"73cb336c76e93af9","previousMark":"ad05858707c948d2","kind":"node","id":"9feeb30d-83d2-4623-9c01-dcf8c4935681","name":"rejecting","pool":"default","tokenHash":"4NUmEDPd6LZwQ7vQ-VKBCgelW0xOKo0LA3LqHk8zMO8","createdAtMs":1483341316984,"revoked":false,"deleted":false,"stints":[{"pool":"default","from":{"revision":11,"atMs":1483341316984},"until":null}]}');
INSERT INTO public.log VALUES (12, '05f29589eaf2d5ee', 'dd59e795-8b12-4d06-b371-dd8a29246e24', NULL, '{"revision":12,"atMs":1483341316997,"mark":"05f29589eaf2d5ee","previousMark":"73cb336c76e93af9","kind":"node","id":"dd59e795-8b12-4d06-b371-dd8a29246e24","name":"distant","pool":"us","tokenHash":"NU2Z3iJUKjYdw6oNEvM0FdRtJOuP2DFfCtCVn2_H0Zc","createdAtMs":1483341316997,"revoked":false,"deleted":false,"stints":[{"pool":"us","from":{"revision":12,"atMs":1483341316997},"until":null}]}');
INSERT INTO public.log VALUES (13, 'dfa71b2370f9733d', 'e223f4a6-a5d0-41d4-9bca-9ffc05283895', NULL, '{"revision":13,"atMs":1483341317014,"mark":"dfa71b2370f9733d","previousMark":"05f29589eaf2d5ee","kind":"token","id":"e223f4a6-a5d0-41d4-9bca-9ffc05283895","hash":"i0TTyVSGR7Wi5H9FaSSYEUCYEAIEDL7SQ9mJ_F5dPKk","role":"join","orgId":null,"expiresAtMs":1483427717009,"deleted":false}');
INSERT INTO public.log VALUES (15, 'fa2af8e4e07f35f7', '1049c792-3c5f-4ee6-8df6-8b7bccbfc95a', NULL, '{"revision":15,"atMs":1483341317107,"mark":"fa2af8e4e07f35f7","previousMark":"72214715a73aebd6","kind":"zone","id":"1049c792-3c5f-4ee6-8df6-8b7bccbfc95a","orgId":"0a27c8ed-d68b-4929-a104-e4cba887f595","name":"example.net","version":1,"pools":["default","us"],"sizeBytes":0,"createdAtMs":1483341317107,"serial":1798701317,"replacedTtls":[{"version":1,"atMs":1483341317105,"ttlSeconds":300}],"deleted":false,"stints":[{"pool":"default","from":{"revision":15,"atMs":1483341317107},"until":null},{"pool":"us","from":{"revision":15,"atMs":1483341317107},"until":null}]}');
INSERT INTO public.log VALUES (21, '486360004e8dbf55', 'fab59446-8741-4644-b2fd-aad53cce4459', NULL, '{"revision":21,"atMs":1483341317334,"mark":"486360004e8dbf55","previousMark":"c2d370ef42dc7137","kind":"zone","id":"fab59446-8741-4644-b2fd-aad53cce4459","orgId":"0a27c8ed-d68b-4929-a104-e4cba887f595","name":"staged.example","version":3,"pools":[],"sizeBytes":0,"createdAtMs":1483341317159,"requires":["force_https","max_body_mb","tls","waf_exclusions","waf_mode"],"serial":1798701317,"deleted":false,"stints":[]}');
INSERT INTO public.log VALUES (14, '72214715a73aebd6', '2e57a28a-c755-4f67-aad0-400ad03aa300', 23, '{"revision":14,"atMs":1483341317065,"mark":"72214715a73aebd6","previousMark":"dfa71b2370f9733d","kind":"zone","id":"2e57a28a-c755-4f67-aad0-400ad03aa300","orgId":"0a27c8ed-d68b-4929-a104-e4cba887f595","name":"example.com","version":1,"pools":["default"],"sizeBytes":198,"createdAtMs":1483341317065,"serial":1798701317,"replacedTtls":[{"version":1,"atMs":1483341317060,"ttlSeconds":300}],"deleted":false,"stints":[{"pool":"default","from":{"revision":14,"atMs":1483341317065},"until":null}]}');
INSERT INTO public.log VALUES (9, '5e5a3c4e3e71ca9a', 'd8d92ae3-687d-4e38-ad7a-514bce6ffa3f', 25, '{"revision":9,"atMs":1483341316959,"mark":"5e5a3c4e3e71ca9a","previousMark":"155434ddbb90862a","kind":"node","id":"d8d92ae3-687d-4e38-ad7a-514bce6ffa3f","name":"moved","pool":"default","tokenHash":"wD72RJ-Qwqoit9fN9mD-7nhYqvUakL7opuuGTCTEV6I","createdAtMs":1483341316959,"revoked":false,"deleted":false,"stints":[{"pool":"default","from":{"revision":9,"atMs":1483341316959},"until":null}]}');
INSERT INTO public.log VALUES (10, 'ad05858707c948d2', 'a4770080-2e0e-4976-b64b-f1b2327650ea', 26, '{"revision":10,"atMs":1483341316969,"mark":"ad05858707c948d2","previousMark":"5e5a3c4e3e71ca9a","kind":"node","id":"a4770080-2e0e-4976-b64b-f1b2327650ea","name":"revoked","pool":"default","tokenHash":"oMgc5TWXhZbxgFPVqMpSxdp7JB73QK8pfgGd7CXR1uo","createdAtMs":1483341316969,"revoked":false,"deleted":false,"stints":[{"pool":"default","from":{"revision":10,"atMs":1483341316969},"until":null}]}');
INSERT INTO public.log VALUES (16, '589810c30fa86449', '0f6e2271-1f55-4e5c-9953-5bff3e4acaf3', 27, '{"revision":16,"atMs":1483341317134,"mark":"589810c30fa86449","previousMark":"fa2af8e4e07f35f7","kind":"zone","id":"0f6e2271-1f55-4e5c-9953-5bff3e4acaf3","orgId":"0a27c8ed-d68b-4929-a104-e4cba887f595","name":"example.org","version":1,"pools":["default"],"sizeBytes":198,"createdAtMs":1483341317134,"serial":1798701317,"replacedTtls":[{"version":1,"atMs":1483341317132,"ttlSeconds":300}],"deleted":false,"stints":[{"pool":"default","from":{"revision":16,"atMs":1483341317134},"until":null}]}');
INSERT INTO public.log VALUES (17, '447828fad3ac9036', 'fab59446-8741-4644-b2fd-aad53cce4459', 18, '{"revision":17,"atMs":1483341317159,"mark":"447828fad3ac9036","previousMark":"589810c30fa86449","kind":"zone","id":"fab59446-8741-4644-b2fd-aad53cce4459","orgId":"0a27c8ed-d68b-4929-a104-e4cba887f595","name":"staged.example","version":1,"pools":[],"sizeBytes":0,"createdAtMs":1483341317159,"requires":["max_body_mb","waf_exclusions","waf_mode"],"serial":1798701317,"deleted":false,"stints":[]}');
INSERT INTO public.log VALUES (19, '29148dc462ab4455', 'd7b2d779-04c9-48a3-9930-639da34fa954', 20, '{"revision":19,"atMs":1483341317269,"mark":"29148dc462ab4455","previousMark":"545d809fdfaca225","kind":"rollout","id":"d7b2d779-04c9-48a3-9930-639da34fa954","orgId":"0a27c8ed-d68b-4929-a104-e4cba887f595","zoneId":"fab59446-8741-4644-b2fd-aad53cce4459","baseVersion":2,"plan":{"waves":["1","10%","50%"],"bakeMs":30000,"manual":false,"checks":[{"host":"staged.example","path":"/","status":null,"compare":true}],"prefersChecks":true,"requires":["rollouts","force_https","max_body_mb","tls","waf_exclusions","waf_mode"]},"addedBytes":0,"state":"running","why":null,"started":{"revision":19,"atMs":1483341317269},"ended":null,"version":null,"waves":[],"controls":[],"isResumed":false,"excused":[],"deleted":false}');
INSERT INTO public.log VALUES (20, 'c2d370ef42dc7137', 'd7b2d779-04c9-48a3-9930-639da34fa954', 22, '{"revision":20,"atMs":1483341317305,"mark":"c2d370ef42dc7137","previousMark":"29148dc462ab4455","id":"d7b2d779-04c9-48a3-9930-639da34fa954","why":"Wave 1 is empty: no live, undrained and healthy node with a recent enough agent is left","kind":"rollout","plan":{"waves":["1","10%","50%"],"bakeMs":30000,"checks":[{"host":"staged.example","path":"/","status":null,"compare":true}],"manual":false,"requires":["rollouts","force_https","max_body_mb","tls","waf_exclusions","waf_mode"],"prefersChecks":true},"ended":null,"orgId":"0a27c8ed-d68b-4929-a104-e4cba887f595","state":"paused","waves":[],"zoneId":"fab59446-8741-4644-b2fd-aad53cce4459","deleted":false,"excused":[],"started":{"atMs":1483341317269,"revision":19},"version":null,"controls":[],"isResumed":false,"addedBytes":0,"baseVersion":2}');
INSERT INTO public.log VALUES (23, 'a714d1874e865c08', '2e57a28a-c755-4f67-aad0-400ad03aa300', 24, '{"revision":23,"atMs":1483341317567,"mark":"a714d1874e865c08","previousMark":"107ed080a9229115","kind":"zone","id":"2e57a28a-c755-4f67-aad0-400ad03aa300","orgId":"0a27c8ed-d68b-4929-a104-e4cba887f595","name":"example.com","version":2,"pools":["default"],"sizeBytes":210,"createdAtMs":1483341317065,"serial":1798701319,"replacedTtls":[{"version":2,"atMs":1483341317563,"ttlSeconds":300}],"deleted":false,"stints":[{"from":{"atMs":1483341317065,"revision":14},"pool":"default","until":null}]}');
INSERT INTO public.log VALUES (25, 'c3c36fca5235fba9', 'd8d92ae3-687d-4e38-ad7a-514bce6ffa3f', NULL, '{"revision":25,"atMs":1483341317690,"mark":"c3c36fca5235fba9","previousMark":"30665a08ff200b89","kind":"node","id":"d8d92ae3-687d-4e38-ad7a-514bce6ffa3f","name":"moved","pool":"us","tokenHash":"wD72RJ-Qwqoit9fN9mD-7nhYqvUakL7opuuGTCTEV6I","createdAtMs":1483341316959,"revoked":false,"addresses":{},"deleted":false,"stints":[{"from":{"atMs":1483341316959,"revision":9},"pool":"default","until":{"revision":25,"atMs":1483341317690,"version":null}},{"pool":"us","from":{"revision":25,"atMs":1483341317690},"until":null}]}');
INSERT INTO public.log VALUES (26, 'ba6a341cd891f34d', 'a4770080-2e0e-4976-b64b-f1b2327650ea', NULL, '{"revision":26,"atMs":1483341317703,"mark":"ba6a341cd891f34d","previousMark":"c3c36fca5235fba9","kind":"node","id":"a4770080-2e0e-4976-b64b-f1b2327650ea","name":"revoked","pool":"default","tokenHash":"oMgc5TWXhZbxgFPVqMpSxdp7JB73QK8pfgGd7CXR1uo","createdAtMs":1483341316969,"revoked":true,"deleted":false,"stints":[{"from":{"atMs":1483341316969,"revision":10},"pool":"default","until":null}]}');
INSERT INTO public.log VALUES (27, '11de2a3cffa0fcb9', '0f6e2271-1f55-4e5c-9953-5bff3e4acaf3', 27, '{"revision":27,"atMs":1483341317724,"mark":"11de2a3cffa0fcb9","previousMark":"ba6a341cd891f34d","kind":"zone","id":"0f6e2271-1f55-4e5c-9953-5bff3e4acaf3","orgId":"0a27c8ed-d68b-4929-a104-e4cba887f595","name":"example.org","version":2,"pools":[],"sizeBytes":198,"createdAtMs":1483341317134,"serial":1798701319,"replacedTtls":[{"version":2,"atMs":1483341317722,"ttlSeconds":3600}],"deleted":true,"stints":[{"from":{"atMs":1483341317134,"revision":16},"pool":"default","until":{"revision":27,"atMs":1483341317724,"version":2}}]}');
INSERT INTO public.log VALUES (28, '2133e994c015ec3e', '2e57a28a-c755-4f67-aad0-400ad03aa300', NULL, '{"revision":28,"atMs":1483341317756,"mark":"2133e994c015ec3e","previousMark":"11de2a3cffa0fcb9","kind":"zone","id":"2e57a28a-c755-4f67-aad0-400ad03aa300","orgId":"0a27c8ed-d68b-4929-a104-e4cba887f595","name":"example.com","version":4,"pools":["default"],"sizeBytes":198,"createdAtMs":1483341317065,"rollbacks":[{"to":1,"author":"local","version":3}],"serial":1798701321,"deleted":false,"stints":[{"from":{"atMs":1483341317065,"revision":14},"pool":"default","until":null}]}');
INSERT INTO public.log VALUES (18, '545d809fdfaca225', 'fab59446-8741-4644-b2fd-aad53cce4459', 21, '{"revision":18,"atMs":1483341317229,"mark":"545d809fdfaca225","previousMark":"447828fad3ac9036","kind":"zone","id":"fab59446-8741-4644-b2fd-aad53cce4459","orgId":"0a27c8ed-d68b-4929-a104-e4cba887f595","name":"staged.example","version":2,"pools":[],"sizeBytes":0,"createdAtMs":1483341317159,"requires":["max_body_mb","tls","waf_exclusions","waf_mode"],"serial":1798701317,"deleted":false,"stints":[]}');
INSERT INTO public.log VALUES (22, '107ed080a9229115', 'd7b2d779-04c9-48a3-9930-639da34fa954', 22, '{"revision":22,"atMs":1483341317341,"mark":"107ed080a9229115","previousMark":"486360004e8dbf55","id":"d7b2d779-04c9-48a3-9930-639da34fa954","why":"Promoted by local","kind":"rollout","plan":{"waves":["1","10%","50%"],"bakeMs":30000,"checks":[{"host":"staged.example","path":"/","status":null,"compare":true}],"manual":false,"requires":["rollouts","force_https","max_body_mb","tls","waf_exclusions","waf_mode"],"prefersChecks":true},"ended":{"revision":22,"atMs":1483341317341},"orgId":"0a27c8ed-d68b-4929-a104-e4cba887f595","state":"completed","waves":[],"zoneId":"fab59446-8741-4644-b2fd-aad53cce4459","deleted":true,"excused":[],"started":{"atMs":1483341317269,"revision":19},"version":3,"controls":[],"isResumed":false,"addedBytes":0,"baseVersion":2}');
INSERT INTO public.log VALUES (24, '30665a08ff200b89', '2e57a28a-c755-4f67-aad0-400ad03aa300', 28, '{"revision":24,"atMs":1483341317610,"mark":"30665a08ff200b89","previousMark":"a714d1874e865c08","kind":"zone","id":"2e57a28a-c755-4f67-aad0-400ad03aa300","orgId":"0a27c8ed-d68b-4929-a104-e4cba887f595","name":"example.com","version":3,"pools":["default"],"sizeBytes":198,"createdAtMs":1483341317065,"rollbacks":[{"version":3,"to":1,"author":"local"}],"serial":1798701321,"replacedTtls":[{"version":3,"atMs":1483341317604,"ttlSeconds":300}],"deleted":false,"stints":[{"from":{"atMs":1483341317065,"revision":14},"pool":"default","until":null}]}');
INSERT INTO public.log_head VALUES (true, 28, '2133e994c015ec3e', 1483341317756, 0);
INSERT INTO public.nodes VALUES ('318b667c-2937-42cc-b9ac-e4fb048adf24', 'agent', 'default', 'KLCAtmphWp8yX-bT0EUMGFR1F0u8erWfWWlQoCKTMF8', '[{"from": {"atMs": 1483341316938, "revision": 8}, "pool": "default", "until": null}]', '2017-01-02 07:15:16.938+00', NULL, NULL, false, NULL, NULL);
INSERT INTO public.nodes VALUES ('9feeb30d-83d2-4623-9c01-dcf8c4935681', 'rejecting', 'default', '4NUmEDPd6LZwQ7vQ-VKBCgelW0xOKo0LA3LqHk8zMO8', '[{"from": {"atMs": 1483341316984, "revision": 11}, "pool": "default", "until": null}]', '2017-01-02 07:15:16.984+00', NULL, NULL, false, NULL, NULL);
INSERT INTO public.nodes VALUES ('dd59e795-8b12-4d06-b371-dd8a29246e24', 'distant', 'us', 'NU2Z3iJUKjYdw6oNEvM0FdRtJOuP2DFfCtCVn2_H0Zc', '[{"from": {"atMs": 1483341316997, "revision": 12}, "pool": "us", "until": null}]', '2017-01-02 07:15:16.997+00', NULL, NULL, false, NULL, NULL);
INSERT INTO public.nodes VALUES ('d8d92ae3-687d-4e38-ad7a-514bce6ffa3f', 'moved', 'us', 'wD72RJ-Qwqoit9fN9mD-7nhYqvUakL7opuuGTCTEV6I', '[{"from": {"atMs": 1483341316959, "revision": 9}, "pool": "default", "until": {"atMs": 1483341317690, "version": null, "revision": 25}}, {"from": {"atMs": 1483341317690, "revision": 25}, "pool": "us", "until": null}]', '2017-01-02 07:15:16.959+00', NULL, NULL, false, NULL, '{}');
INSERT INTO public.nodes VALUES ('a4770080-2e0e-4976-b64b-f1b2327650ea', 'revoked', 'default', 'oMgc5TWXhZbxgFPVqMpSxdp7JB73QK8pfgGd7CXR1uo', '[{"from": {"atMs": 1483341316969, "revision": 10}, "pool": "default", "until": null}]', '2017-01-02 07:15:16.969+00', '2017-01-02 07:15:17.703+00', NULL, false, NULL, NULL);
INSERT INTO public.org_sizes VALUES ('0a27c8ed-d68b-4929-a104-e4cba887f595', 198, 0);
INSERT INTO public.orgs VALUES ('0a27c8ed-d68b-4929-a104-e4cba887f595', 'default', 3, '2017-01-02 07:15:16.654+00', NULL, NULL);
INSERT INTO public.record_sets VALUES ('2e57a28a-c755-4f67-aad0-400ad03aa300', '@', 'MX', 1, NULL, 3600, '["10 mail.example.com."]');
INSERT INTO public.record_sets VALUES ('2e57a28a-c755-4f67-aad0-400ad03aa300', '@', 'TXT', 1, NULL, 300, '["a \"quoted\"; café"]');
INSERT INTO public.record_sets VALUES ('0f6e2271-1f55-4e5c-9953-5bff3e4acaf3', '@', 'MX', 1, NULL, 3600, '["10 mail.example.com."]');
INSERT INTO public.record_sets VALUES ('0f6e2271-1f55-4e5c-9953-5bff3e4acaf3', '@', 'TXT', 1, NULL, 300, '["a \"quoted\"; café"]');
INSERT INTO public.record_sets VALUES ('0f6e2271-1f55-4e5c-9953-5bff3e4acaf3', 'www', 'A', 1, NULL, 300, '["192.0.2.1"]');
INSERT INTO public.record_sets VALUES ('2e57a28a-c755-4f67-aad0-400ad03aa300', 'www', 'A', 1, 2, 300, '["192.0.2.1"]');
INSERT INTO public.record_sets VALUES ('2e57a28a-c755-4f67-aad0-400ad03aa300', 'www', 'A', 2, 3, 300, '["192.0.2.1","192.0.2.2"]');
INSERT INTO public.record_sets VALUES ('2e57a28a-c755-4f67-aad0-400ad03aa300', 'www', 'A', 3, NULL, 300, '["192.0.2.1"]');
INSERT INTO public.rollouts VALUES ('d7b2d779-04c9-48a3-9930-639da34fa954', '0a27c8ed-d68b-4929-a104-e4cba887f595', 'fab59446-8741-4644-b2fd-aad53cce4459', 19, false, '2017-01-02 07:15:17.341+00', '{"id": "d7b2d779-04c9-48a3-9930-639da34fa954", "why": "Promoted by local", "atMs": 1483341317341, "kind": "rollout", "mark": "107ed080a9229115", "plan": {"waves": ["1", "10%", "50%"], "bakeMs": 30000, "checks": [{"host": "staged.example", "path": "/", "status": null, "compare": true}], "manual": false, "requires": ["rollouts", "force_https", "max_body_mb", "tls", "waf_exclusions", "waf_mode"], "prefersChecks": true}, "ended": {"atMs": 1483341317341, "revision": 22}, "orgId": "0a27c8ed-d68b-4929-a104-e4cba887f595", "state": "completed", "waves": [], "zoneId": "fab59446-8741-4644-b2fd-aad53cce4459", "deleted": true, "excused": [], "started": {"atMs": 1483341317269, "revision": 19}, "version": 3, "controls": [], "revision": 22, "isResumed": false, "addedBytes": 0, "baseVersion": 2, "previousMark": "486360004e8dbf55"}', 'local', NULL, '{"force_https": true}', '[]', '{}', 0, '{"settings":[{"name":"force_https","before":"false","after":"true"}],"pools":null,"records":[],"record_sets":{"added":0,"changed":0,"removed":0}}', '{}', '[]', 'v3-486360004e8dbf55', '{"waves": [], "other_nodes": 0, "bake_left_seconds": null}');
INSERT INTO public.schema_migrations VALUES (0, NULL, NULL, NULL);
INSERT INTO public.schema_migrations VALUES (1, 'initial', 'ee228a12618b4da1da0be678120a20a1', '2017-01-02 07:15:16.226+00');
INSERT INTO public.schema_migrations VALUES (2, 'rollbacks', '3a615585a7fa8bbf9fa63a0f7ff39410', '2017-01-02 07:15:16.23+00');
INSERT INTO public.schema_migrations VALUES (3, 'rollouts', '91a68c9bcf6d6bcbeb5ae0cee36e3766', '2017-01-02 07:15:16.233+00');
INSERT INTO public.schema_migrations VALUES (4, 'certificates', '53413ca72f1a5e16f7f06564461d64d5', '2017-01-02 07:15:16.237+00');
INSERT INTO public.schema_migrations VALUES (5, 'serials-and-addresses', '7502b83e8b10c533061d7c9903085aaf', '2017-01-02 07:15:16.239+00');
INSERT INTO public.schema_migrations VALUES (6, 'teams', '9ed9a86fdc5d35938f4dbb1ebe096015', '2017-01-02 07:15:16.247+00');
INSERT INTO public.schema_migrations VALUES (7, 'digests-and-sizes', '3a4d9d15c4645785682a36264a201598', '2017-01-02 07:15:16.25+00');
INSERT INTO public.tokens VALUES ('e18a60c6-7541-4ed7-80c1-c8a380d5d6ac', 'dvHEfxo8xr7sNaHbBRSvjA6JWZe_3fPh4M4POF597mg', 'operator', 'operator', NULL, NULL, NULL, '2017-01-02 07:15:16.617002+00', NULL, NULL, 'tidemark admin token', NULL);
INSERT INTO public.tokens VALUES ('92a961ff-4436-4a92-bcc8-00172a816d65', 'Kc484rN__svoKCN9tM34ogp41SX71USx9xw5lrMEzQA', 'local', 'write', '0a27c8ed-d68b-4929-a104-e4cba887f595', NULL, NULL, '2017-01-02 07:15:16.679496+00', NULL, NULL, 'operator', NULL);
INSERT INTO public.tokens VALUES ('f2ee1fbb-baae-4468-a013-836f23c47120', 'gKn4gj3iL0F1FbgkU3ElLYRX8WFUpBT5ovI1XsPEPlw', 'read', 'read', '0a27c8ed-d68b-4929-a104-e4cba887f595', NULL, NULL, '2017-01-02 07:15:16.746088+00', NULL, NULL, 'operator', NULL);
INSERT INTO public.tokens VALUES ('e223f4a6-a5d0-41d4-9bca-9ffc05283895', 'i0TTyVSGR7Wi5H9FaSSYEUCYEAIEDL7SQ9mJ_F5dPKk', 'join default', 'join', NULL, 'default', '2017-01-03 07:15:17.009709+00', '2017-01-02 07:15:17.009709+00', NULL, NULL, 'operator', NULL);
INSERT INTO public.zone_versions VALUES ('2e57a28a-c755-4f67-aad0-400ad03aa300', 1, '72214715a73aebd6', '{default}', '{"origin": null, "waf_level": "medium"}', '[{"name":"waf_level","before":null,"after":"medium"}]', '{}', 3, 'local', 'Move in', '2017-01-02 07:15:17.065+00', NULL, NULL, false, NULL, NULL, '6a6504abe1a196fe33b35a1d50ef26e7');
INSERT INTO public.zone_versions VALUES ('1049c792-3c5f-4ee6-8df6-8b7bccbfc95a', 1, 'fa2af8e4e07f35f7', '{default,us}', '{"origin": "https://example.com", "waf_level": "medium"}', '[{"name":"origin","before":null,"after":"https://example.com"},{"name":"waf_level","before":null,"after":"medium"}]', '{}', 0, 'local', NULL, '2017-01-02 07:15:17.107+00', NULL, NULL, false, NULL, NULL, '00000000000000000000000000000000');
INSERT INTO public.zone_versions VALUES ('0f6e2271-1f55-4e5c-9953-5bff3e4acaf3', 1, '589810c30fa86449', '{default}', '{"origin": null, "waf_level": "medium"}', '[{"name":"waf_level","before":null,"after":"medium"}]', '{}', 3, 'local', NULL, '2017-01-02 07:15:17.134+00', NULL, NULL, false, NULL, NULL, '6a6504abe1a196fe33b35a1d50ef26e7');
INSERT INTO public.zone_versions VALUES ('fab59446-8741-4644-b2fd-aad53cce4459', 1, '447828fad3ac9036', '{}', '{"origin": null, "waf_mode": "detect", "waf_level": "medium", "max_body_mb": 50, "waf_exclusions": [{"path": "/search", "rule": 942100, "field": "ARGS:q"}]}', '[{"name":"max_body_mb","before":null,"after":"50"},{"name":"waf_exclusions","before":null,"after":"rule 942100 in ARGS:q at /search"},{"name":"waf_level","before":null,"after":"medium"},{"name":"waf_mode","before":null,"after":"detect"}]', '{}', 0, 'local', NULL, '2017-01-02 07:15:17.159+00', NULL, NULL, false, NULL, NULL, '00000000000000000000000000000000');
INSERT INTO public.zone_versions VALUES ('fab59446-8741-4644-b2fd-aad53cce4459', 2, '545d809fdfaca225', '{}', '{"tls": "custom", "origin": null, "waf_mode": "detect", "waf_level": "medium", "max_body_mb": 50, "waf_exclusions": [{"path": "/search", "rule": 942100, "field": "ARGS:q"}]}', '[{"name":"tls","before":"off","after":"custom"},{"name":"certificate","before":null,"after":"fbb4eb4627f33360"}]', '{}', 0, 'local', NULL, '2017-01-02 07:15:17.229+00', NULL, NULL, false, 'fbb4eb4627f333602c34fe67b8e6d8d7dd90c7e0fa484c22e9456b040874c6f6', NULL, '00000000000000000000000000000000');
INSERT INTO public.zone_versions VALUES ('fab59446-8741-4644-b2fd-aad53cce4459', 3, '486360004e8dbf55', '{}', '{"tls": "custom", "origin": null, "waf_mode": "detect", "waf_level": "medium", "force_https": true, "max_body_mb": 50, "waf_exclusions": [{"path": "/search", "rule": 942100, "field": "ARGS:q"}]}', '[{"name":"force_https","before":"false","after":"true"}]', '{}', 0, 'local', NULL, '2017-01-02 07:15:17.334+00', NULL, 'd7b2d779-04c9-48a3-9930-639da34fa954', false, 'fbb4eb4627f333602c34fe67b8e6d8d7dd90c7e0fa484c22e9456b040874c6f6', NULL, '00000000000000000000000000000000');
INSERT INTO public.zone_versions VALUES ('2e57a28a-c755-4f67-aad0-400ad03aa300', 2, 'a714d1874e865c08', '{default}', '{"origin": null, "waf_level": "medium"}', '[]', '{default}', 4, 'local', 'A second server', '2017-01-02 07:15:17.567+00', NULL, NULL, false, NULL, NULL, '0de33a06b34b1285bd5c998da6f97a22');
INSERT INTO public.zone_versions VALUES ('2e57a28a-c755-4f67-aad0-400ad03aa300', 3, '30665a08ff200b89', '{default}', '{"origin": null, "waf_level": "medium"}', '[]', '{default}', 3, 'local', 'Roll back to version 1', '2017-01-02 07:15:17.61+00', '[{"to": 1, "author": "local", "version": 3}]', NULL, false, NULL, NULL, '6a6504abe1a196fe33b35a1d50ef26e7');
INSERT INTO public.zone_versions VALUES ('0f6e2271-1f55-4e5c-9953-5bff3e4acaf3', 2, '11de2a3cffa0fcb9', '{}', '{"origin": null, "waf_level": "medium"}', '[]', '{default}', 3, 'local', NULL, '2017-01-02 07:15:17.724+00', NULL, NULL, false, NULL, NULL, '6a6504abe1a196fe33b35a1d50ef26e7');
INSERT INTO public.zone_versions VALUES ('2e57a28a-c755-4f67-aad0-400ad03aa300', 4, '2133e994c015ec3e', '{default}', '{"origin": null, "waf_level": "high"}', '[{"name":"waf_level","before":"medium","after":"high"}]', '{default}', 3, 'local', NULL, '2017-01-02 07:15:17.756+00', '[{"to": 1, "author": "local", "version": 3}]', NULL, false, NULL, NULL, '6a6504abe1a196fe33b35a1d50ef26e7');
INSERT INTO public.zones VALUES ('1049c792-3c5f-4ee6-8df6-8b7bccbfc95a', '0a27c8ed-d68b-4929-a104-e4cba887f595', 'example.net', 1, '{default,us}', '{"origin": "https://example.com", "waf_level": "medium"}', '[{"from": {"atMs": 1483341317107, "revision": 15}, "pool": "default", "until": null}, {"from": {"atMs": 1483341317107, "revision": 15}, "pool": "us", "until": null}]', 0, 0, '2017-01-02 07:15:17.107+00', '2017-01-02 07:15:17.107+00', false, NULL, NULL, NULL, NULL, 1798701317, '{"atMs": 1483341317105, "version": 1, "ttlSeconds": 300}');
INSERT INTO public.zones VALUES ('fab59446-8741-4644-b2fd-aad53cce4459', '0a27c8ed-d68b-4929-a104-e4cba887f595', 'staged.example', 3, '{}', '{"tls": "custom", "origin": null, "waf_mode": "detect", "waf_level": "medium", "force_https": true, "max_body_mb": 50, "waf_exclusions": [{"path": "/search", "rule": 942100, "field": "ARGS:q"}]}', '[]', 0, 0, '2017-01-02 07:15:17.159+00', '2017-01-02 07:15:17.334+00', false, NULL, true, 'fbb4eb4627f333602c34fe67b8e6d8d7dd90c7e0fa484c22e9456b040874c6f6', NULL, 1798701317, NULL);
INSERT INTO public.zones VALUES ('0f6e2271-1f55-4e5c-9953-5bff3e4acaf3', '0a27c8ed-d68b-4929-a104-e4cba887f595', 'example.org', 2, '{}', '{"origin": null, "waf_level": "medium"}', '[{"from": {"atMs": 1483341317134, "revision": 16}, "pool": "default", "until": {"atMs": 1483341317724, "version": 2, "revision": 27}}]', 3, 198, '2017-01-02 07:15:17.134+00', '2017-01-02 07:15:17.724+00', true, NULL, NULL, NULL, NULL, 1798701319, '{"atMs": 1483341317722, "version": 2, "ttlSeconds": 3600}');
INSERT INTO public.zones VALUES ('2e57a28a-c755-4f67-aad0-400ad03aa300', '0a27c8ed-d68b-4929-a104-e4cba887f595', 'example.com', 4, '{default}', '{"origin": null, "waf_level": "high"}', '[{"from": {"atMs": 1483341317065, "revision": 14}, "pool": "default", "until": null}]', 3, 198, '2017-01-02 07:15:17.065+00', '2017-01-02 07:15:17.756+00', false, '[{"to": 1, "author": "local", "version": 3}]', NULL, NULL, NULL, 1798701321, '{"atMs": 1483341317060, "version": 1, "ttlSeconds": 300}');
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
