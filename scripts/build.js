// Installs the dependencies if they are missing, then compiles, so that a fresh clone needs no set-up step.
import { spawnSync } from 'node:child_process';
import { chmodSync, existsSync, readdirSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

function run(command, args) {
  // Standard output is kept for results: `npm pack --json` runs this script too.
  const { status } = spawnSync(command, args, {
    stdio: ['ignore', 2, 2],
    shell: command === 'npm' && process.platform === 'win32',
  });
  if (status !== 0) process.exit(status ?? 1);
}

const TSC = 'node_modules/typescript/bin/tsc';
if (!existsSync(TSC) || !existsSync('node_modules/esbuild')) {
  // The last two flags undo settings inherited from an outer `npm install --global` or `npm pack --dry-run`.
  run('npm', ['ci', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund', '--no-global', '--no-dry-run']);
}
run(process.execPath, [TSC]);
chmodSync('dist/src/cli/main.js', 0o755);

// Each script and stylesheet at the top of src/output/browser becomes one file, for a page to embed.
const { buildSync } = await import('esbuild');
const entryPoints = readdirSync('src/output/browser').flatMap((name) =>
  /\.(ts|css)$/.test(name) ? `src/output/browser/${name}` : [],
);
buildSync({ entryPoints, outdir: 'dist/browser', bundle: true, target: 'es2022', logLevel: 'warning' });
