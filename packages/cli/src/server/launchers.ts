import { mkdir, realpath, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';

export function shellWord(text: string): string {
  return /^[\w@%+=:,./-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}

/**
 * Writes both commands into DIR/bin, tied to this data folder, and returns that folder. After
 * `npm start` neither is on the PATH, and what we print must work in any terminal.
 */
export async function writeLaunchers(dataDir: string): Promise<string> {
  const binDir = join(dataDir, 'bin');
  const distDir = dirname(await realpath(process.argv[1] ?? ''));
  await mkdir(binDir, { recursive: true });
  for (const name of ['tidemark', 'openwaf-cloud']) {
    const command = [process.execPath, join(distDir, `${name}.js`)].map(shellWord).join(' ');
    const script = `#!/bin/sh\nexport TIDEMARK_DATA=${shellWord(dataDir)}\nexec ${command} "$@"\n`;
    await writeFile(join(binDir, name), script, { mode: 0o755 });
  }
  return binDir;
}
