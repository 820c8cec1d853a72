/** Whether a certificate for these names is valid for a host. A wildcard stands for one label. */
export function covers(names: readonly string[], host: string): boolean {
  return names.includes(host) || names.includes(host.replace(/^[^.]+/, '*'));
}

/** The name itself, then each of its parents. */
export function selfAndParents(name: string): string[] {
  const labels = name.split('.');
  return labels.map((_label, place) => labels.slice(place).join('.'));
}

/** Whether a certificate can have this full name or wildcard. */
export function isHostName(name: string): boolean {
  return /^(\*\.)?([a-z0-9]([a-z0-9-]*[a-z0-9])?\.)*[a-z0-9-]+$/.test(name);
}
