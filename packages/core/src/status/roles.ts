import {
  declaresWebRole,
  NodeRole,
  PROXY_ONLY_CAPABILITY,
  SERIAL_CAPABILITY,
} from '@tidemark/contracts';
import type { ZoneEntry } from '../log/entry.ts';
import type { Report } from '../reports/fleet-reports.ts';

/** Agents from before `roles` say it through their capabilities. */
export function declaredRoles(report: Report | undefined): string[] | undefined {
  const { roles, capabilities = [] } = report ?? {};
  if (roles?.length) return roles;
  if (capabilities.includes(PROXY_ONLY_CAPABILITY)) return ['web'];
  if (!capabilities.includes(SERIAL_CAPABILITY)) return undefined;
  if (declaresWebRole(capabilities)) return NodeRole.options;
  // Without a web server, only a node that serves nothing but DNS has this.
  return capabilities.includes('tls') ? ['dns'] : undefined;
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
