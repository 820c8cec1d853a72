import { spawnSync } from 'node:child_process';
import { hash } from 'node:crypto';
import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { defaultCacheDir } from '../../packages/embedded/src/programs/machine.ts';

export const AWS_PROVIDER_VERSION = '6.46.0';

// Debian has no OpenTofu, and its AWS libraries are too old to take an endpoint from the environment.
const PACKAGES = [
  'opentofu=1.11',
  `terraform-provider-aws=${AWS_PROVIDER_VERSION}`,
  'terraform-provider-dns=3',
  'awscli=2',
  'ansible=13',
  'boto3=1',
  'python=3.12',
];

export const CONDA_PREFIX = join(
  defaultCacheDir(),
  `conda-${hash('sha256', String(PACKAGES)).slice(0, 8)}`,
);
export const CONDA_PYTHON_PACKAGES = join(CONDA_PREFIX, 'lib/python3.12/site-packages');

export function fetchCondaPrograms(): void {
  const finished = join(CONDA_PREFIX, 'finished');
  if (existsSync(finished)) return;
  rmSync(CONDA_PREFIX, { recursive: true, force: true });
  console.error(`Installing ${PACKAGES.join(', ')}`);
  const args = ['create', '--quiet', '--yes', '--prefix', CONDA_PREFIX, '--channel', 'conda-forge'];
  const { status, error } = spawnSync('micromamba', [...args, ...PACKAGES], { stdio: 'inherit' });
  if (status !== 0)
    throw new Error(`The Route 53 clients need micromamba: ${error?.message ?? 'it failed'}`);
  writeFileSync(finished, '');
}
