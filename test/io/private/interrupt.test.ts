import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, readdirSync, readFileSync, watch } from 'node:fs';
import { expect, test } from 'vitest';
import { packaged } from '../../../src/core/package.js';
import { workspace } from '../../support/cli.js';
import { keyPair, withSet } from './support.js';

const KEY = { TRAPSET_IDENTITY: 'key.txt' };

test.each(['SIGINT', 'SIGTERM', 'SIGHUP'])(
  '%s in the middle of a write leaves the whole file and no other',
  async (name) => {
    const { folder, path } = workspace();
    const script = `
    const { writePrivate } = await import(${JSON.stringify(packaged('dist/src/io/write.js'))});
    function* halves() { yield 'one'; process.kill(process.pid, '${name}'); yield 'two'; }
    writePrivate('keys', halves());`;
    const [, signal] = await once(
      spawn(process.execPath, ['--input-type=module', '-e', script], { cwd: folder }),
      'exit',
    );
    expect([signal, readdirSync(folder), readFileSync(path('keys'), 'utf8')]).toEqual([
      name,
      ['.gitignore', 'keys'],
      'onetwo',
    ]);
  },
);

test('an unlock that is interrupted leaves nothing in plain, and after a crash the next one clears up', async () => {
  const { run, start, path, write, set, holding } = withSet();
  await run('run first --model baseline:solver --runs 1 --out runs/a');
  appendFileSync(path('runs/a/zeros'), Buffer.alloc(2 ** 22));
  const recipient = await keyPair(write);
  for (const name of ['first', 'runs/a']) await run(`lock ${name} --recipient ${recipient}`);

  async function unlockUntil(signal) {
    const { child, finished } = start(['unlock', 'runs/a'], KEY);
    const watcher = watch(path('runs'), () => child.kill(signal));
    await finished;
    watcher.close();
    return child.signalCode;
  }
  expect(await unlockUntil('SIGINT')).toBe('SIGINT');
  expect([readdirSync(path('runs')), holding(set.canary)]).toEqual([['a.tar.age'], []]);
  await unlockUntil('SIGKILL');
  expect(readdirSync(path('runs'))).toHaveLength(2);
  expect((await run('unlock runs/a', KEY)).code).toBe(0);
  expect(readdirSync(path('runs'))).toEqual(['a']);
});
