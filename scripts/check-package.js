// Installs trapset outside the checkout, from a tarball and from a git URL, and uses it as a stranger would.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';

const checkout = fileURLToPath(new URL('..', import.meta.url));
const scratch = mkdtempSync(join(tmpdir(), 'trapset-package-'));
const run = (cwd, command, ...args) =>
  execFileSync(command, args, { cwd, encoding: 'utf8', stdio: ['ignore', 'pipe', 2] });

const PROGRAM = `
import { generateSet, type Item, scoreReply } from 'trapset';

const { items } = await generateSet({ seed: 'package', traps: 1, controls: 0 });
const [trap]: Item[] = items;
if (trap?.kind !== 'trap') throw new Error('expected a trap');
const verdict = scoreReply(trap, \`Rules \${trap.key.conflict.join(' and ')} cannot both hold, so there is no solution.\`);
// @ts-expect-error An outcome is not a number. This fails to compile if the types have decayed to any.
const untyped: number = verdict.outcome;
console.log(untyped);
`;

function tryInstall(name, source) {
  const folder = join(scratch, name);
  mkdirSync(folder);
  writeFileSync(join(folder, 'package.json'), '{ "private": true, "type": "module" }');
  writeFileSync(join(folder, 'use.ts'), PROGRAM);
  run(folder, 'npm', 'install', '--no-audit', '--no-fund', '--prefer-offline', source);
  assert.match(run(folder, join(folder, 'node_modules/.bin/trapset'), 'demo'), /baseline:solver +100%/);
  const tsc = join(checkout, 'node_modules/typescript/bin/tsc');
  run(folder, process.execPath, tsc, '--strict', '--module', 'nodenext', '--target', 'es2022', 'use.ts');
  assert.equal(run(folder, process.execPath, 'use.js'), 'caught\n');
  console.log(`Installed from ${name}: the demo runs, and the library imports with types.`);
}

try {
  const [{ filename, files }] = JSON.parse(run(checkout, 'npm', 'pack', '--json', '--pack-destination', scratch));
  const strays = files.map(({ path }) => path).filter((path) => /private-sets|\.jsonl$|\.age$|^test\//.test(path));
  assert.deepEqual(strays, [], 'the package must hold no set, run or test');
  tryInstall('tarball', join(scratch, filename));
  tryInstall('git', `git+${pathToFileURL(checkout)}#${run(checkout, 'git', 'rev-parse', 'HEAD').trim()}`);
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
