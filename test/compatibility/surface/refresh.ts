// Adds what is new to the snapshot, and refuses if anything in it has been broken.
import { writeFile } from 'node:fs/promises';
import { breakages, readSnapshot, SNAPSHOT } from './compare.ts';
import { surfaceOf } from './current.ts';

const [before, after] = await Promise.all([readSnapshot(), surfaceOf()]);
const broken = breakages(before, after);
if (broken.length > 0) {
  console.error(`The snapshot is unchanged, because users would break:\n${broken.join('\n')}`);
  process.exitCode = 1;
} else {
  await writeFile(SNAPSHOT, `${[...after].sort().join('\n')}\n`);
  console.log(`New facts: ${[...after].filter((fact) => !before.has(fact)).length}.`);
}
