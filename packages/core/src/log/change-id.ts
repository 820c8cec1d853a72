const CHANGE_ID = /^v([1-9]\d{0,8})-/;

/** The random mark tells a version from one with the same number in another history or zone. */
export function changeIdOf({ version, mark }: { version: number; mark: string }): string {
  return `v${version}-${mark}`;
}

export function versionInChangeId(changeId: string): number | undefined {
  const [, version] = CHANGE_ID.exec(changeId) ?? [];
  return version === undefined ? undefined : Number(version);
}
