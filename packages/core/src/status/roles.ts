import { NodeRole, PROXY_ONLY_CAPABILITY } from '@tidemark/contracts';
import type { ZoneEntry } from '../log/entry.ts';
import type { Report } from '../reports/fleet-reports.ts';

function declaredRoles(report: Report | undefined): string[] | undefined {
  if (report?.roles?.length) return report.roles;
  return report?.capabilities.includes(PROXY_ONLY_CAPABILITY) ? ['web'] : undefined;
}

/** A node that does not say has both. */
export function rolesOf(report: Report | undefined): string[] {
  return declaredRoles(report) ?? NodeRole.options;
}

/** Those that a node makes its pool's zones need. One that does not say may well run no web server. */
export function rolesNeededFor(report: Report | undefined): string[] {
  return declaredRoles(report) ?? ['dns'];
}

export function needsWeb({ hasOrigin, requires }: ZoneEntry): boolean {
  return hasOrigin === true || requires?.includes('tls') === true;
}
