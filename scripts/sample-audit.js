// Makes docs/examples/ledger.jsonl and its audit page from two baselines. Build first.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { packaged } from '../dist/src/core/package.js';

const folder = mkdtempSync(join(tmpdir(), 'trapset-audit-'));
const trapset = (command) =>
  execFileSync(process.execPath, [packaged('dist/src/cli/main.js'), ...command.split(' ')], { cwd: folder, env: {} });

try {
  trapset('generate --out sample --traps 2 --controls 2 --seed audit');
  trapset('run sample --model baseline:solver baseline:forgetful:0.35 --runs 3 --out run --ledger ledger.jsonl');
  trapset('ledger inspect ledger.jsonl --set sample --html audit.html');
  for (const name of ['ledger.jsonl', 'audit.html']) {
    writeFileSync(packaged('docs/examples', name), readFileSync(join(folder, name)));
  }
} finally {
  rmSync(folder, { recursive: true });
}
