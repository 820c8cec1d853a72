// Collects the licences of the libraries that are bundled into the commands.
import { readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';

const PACKAGE_FOLDER = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/;
const LICENCE_FILE = /^(licen[sc]e|copying|notice)/i;
const INTRODUCTION = `The commands in this folder include the libraries below.
Those in the dashboard are listed in dashboard/licenses.md.`;
const DIVIDER = `\n\n${'-'.repeat(80)}\n\n`;

async function noticeOf(folder) {
  const read = (file) => readFile(join(folder, file), 'utf8');
  const { name, version, license, author } = JSON.parse(await read('package.json'));
  const files = (await readdir(folder)).filter((file) => LICENCE_FILE.test(file));
  const texts = await Promise.all(files.map(read));
  if (texts.length === 0) {
    if (!license) throw new Error(`${name} is bundled, but states no licence.`);
    const credit = author ? ` Its author is ${author.name ?? author}.` : '';
    texts.push(`The package names its licence and has no licence file.${credit}`);
  }
  const heading = license ? `${name} ${version} (${license})` : `${name} ${version}`;
  return [heading, ...texts.map((text) => text.trim())].join('\n\n');
}

/** Takes esbuild's account of the files that it read. */
export async function writeNotices(metafile, target) {
  const folders = Object.keys(metafile.inputs).flatMap((path) => PACKAGE_FOLDER.exec(path) ?? []);
  const notices = await Promise.all([...new Set(folders)].map(noticeOf));
  await writeFile(target, `${[INTRODUCTION, ...notices.sort()].join(DIVIDER)}\n`);
}
