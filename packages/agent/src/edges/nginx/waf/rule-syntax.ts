export const DETECT_TRAVERSAL = String.raw`@rx (?:\.\.[\x5c/]){3}`;

/** A rule that only prepares for others. */
export function when(
  variable: string,
  operator: string,
  id: number,
  actions: string[],
  phase = 1,
): string {
  return `SecRule ${variable} "${operator}" "id:${id},phase:${phase},pass,nolog,${actions.join(',')}"`;
}

export function matching(pattern: string): string {
  return `@rx (?i)${pattern}`;
}

/** For input past a limit, which no other rule should spend time on. */
export function refusal(id: number, status: number, message: string): string {
  return `id:${id},phase:2,deny,status:${status},log,msg:'${message}'`;
}

/** It refuses only after all other rules have run, so that one refusal shows all the matches. */
export function badRequest(id: number, message: string): string {
  return `id:${id},phase:2,pass,nolog,msg:'${message}',setvar:tx.is_bad_request=1`;
}

/** It adds to the score, as the Core Rule Set's rules do, so that one refusal shows all the matches. */
export function finding(id: number, message: string): string {
  const scores = ['anomaly_score_pl1', 'inbound_anomaly_score_pl1'];
  const actions = scores.map((score) => `setvar:tx.${score}=+5`);
  return `id:${id},phase:2,pass,nolog,msg:'${message}',${actions.join(',')}`;
}

export function removing(ids: number[]): string[] {
  return ids.map((id) => `ctl:ruleRemoveById=${id}`);
}

/** Takes the query's and the body's fields from these rules. */
export function removingFields(ids: number[]): string[] {
  return ids.flatMap((id) =>
    ['ARGS', 'ARGS_NAMES'].map((target) => `ctl:ruleRemoveTargetById=${id};${target}`),
  );
}
