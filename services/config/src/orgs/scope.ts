/** What a list is limited to. The operator's own lists have neither. */
export interface Scope {
  orgId?: string;
  zones?: string[];
}
