/** Also that of the NS records which an edge adds to a zone that has none. */
export const SOA_TTL_SECONDS = 3600;

/** How long a resolver may keep the answer that a name or a record set does not exist. */
export const NEGATIVE_TTL_SECONDS = 300;
