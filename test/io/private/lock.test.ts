import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, linkSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { Readable } from 'node:stream';
import { Header } from 'tar';
import { expect, onTestFinished, test, vi } from 'vitest';
import { decrypt, gather } from '../../../src/io/age.js';
import { digestsOnDisk, filesUnder } from '../../../src/io/archive.js';
import { lockFolder } from '../../../src/io/folder-lock.js';
import { lockFile, writeLocked } from '../../../src/io/locking.js';
import { PLAIN } from '../../../src/models/arm.js';
import { connectArms } from '../../../src/models/connect.js';
import { readSet } from '../../../src/puzzles/sets/store.js';
import { caseOf } from '../../../src/runs/case.js';
import { filesOfLocked, unlockRun, wholeOf } from '../../../src/runs/locked-run.js';
import { openRun } from '../../../src/runs/store.js';
import { split } from '../../../src/studies/split.js';
import { beginStudy } from '../../../src/studies/study.js';
import { MAIN } from '../../support/cli.js';
import { runTraps } from '../../support/runs.js';
import { keyPair, testWithAge, withSet } from './support.js';

const KEY = { TRAPSET_IDENTITY: 'key.txt' };

/** The set is locked to a key that this process has too. */
async function withLockedSet() {
  const space = withSet();
  const recipient = await keyPair(space.write);
  const lock = { kind: 'recipients', recipients: [recipient] };
  await lockFile(space.file, `${space.file}.age`, lock);
  rmSync(space.file);
  vi.stubEnv('TRAPSET_IDENTITY', space.path('key.txt'));
  onTestFinished(() => void vi.unstubAllEnvs());
  return { ...space, recipient, lock, locked: `${space.file}.age` };
}

/** Gives a command a terminal, and types a line whenever it asks for a passphrase. */
async function atTerminal(cwd, command, typed) {
  const child = spawn('script', ['-qec', command, '/dev/null'], { cwd, env: { PATH: process.env.PATH } });
  let [shown, answered] = ['', 0];
  child.stdout.on('data', (text) => {
    shown += text;
    const asked = shown.match(/(passphrase[^\n]*|again): /gi)?.length ?? 0;
    for (; answered < Math.min(asked, typed.length); answered++) child.stdin.write(`${typed[answered]}\n`);
  });
  const [code] = await once(child, 'close');
  return { code, shown };
}

testWithAge('age opens what is locked to keys, and what age locks opens, binary or armored', async () => {
  const { run, exec, file, write, path, visible } = withSet();
  const plain = readFileSync(file);
  const [ann, ben] = ['ann', 'ben'].map((name) => {
    exec('age-keygen', ['-o', name]);
    return `${exec('age-keygen', ['-y', name])}`.trim();
  });
  write('team', `# the team\r\n${ben}\r\n`);
  expect((await run(`lock first --recipient ${ann} --recipients-file team`)).code).toBe(0);
  expect(existsSync(file)).toBe(false);
  expect(visible()).toContain('private-sets/first.jsonl.age');
  for (const name of ['ann', 'ben']) expect(exec('age', ['-d', '-i', name, `${file}.age`])).toEqual(plain);
  for (const form of [[], ['--armor']]) {
    write('theirs.jsonl.age', exec('age', ['-r', ann, ...form], plain));
    expect((await run('--identity ann unlock theirs.jsonl.age --force')).code).toBe(0);
    expect(readFileSync(path('theirs.jsonl'))).toEqual(plain);
  }
  expect(visible().filter((name) => name.includes('theirs'))).toEqual([]);
});

testWithAge.skipIf(process.platform !== 'linux')('so it is with a passphrase, which is typed unseen', async () => {
  const { run, folder, file, path } = withSet();
  const plain = readFileSync(file);
  const phrase = 'corréct horse';
  const lock = `"${process.execPath}" "${MAIN}" lock first`;
  expect((await atTerminal(folder, lock, [phrase, 'slip'])).shown).toContain('the two passphrases differ');
  const typed = await atTerminal(folder, lock, [phrase, phrase]);
  expect(typed.code).toBe(0);
  expect(typed.shown).not.toContain('horse');
  await atTerminal(folder, `age -d -o opened "${file}.age"`, [phrase]);
  expect(readFileSync(path('opened'))).toEqual(plain);

  await atTerminal(folder, 'age -p --armor -o theirs.jsonl.age opened', [phrase, phrase]);
  const wrong = await run('unlock theirs.jsonl', { TRAPSET_PASSPHRASE: 'wrong' });
  expect([wrong.code, wrong.stderr]).toEqual([2, expect.stringContaining('wrong passphrase')]);
  expect((await run('unlock theirs.jsonl')).stderr).toContain('Set TRAPSET_PASSPHRASE');
  expect((await run('unlock theirs.jsonl', { TRAPSET_PASSPHRASE: phrase })).code).toBe(0);
  expect(readFileSync(path('theirs.jsonl'))).toEqual(plain);
});

test('damage and a wrong key are told apart, and no key is quoted', async () => {
  const { locked, write, path, lock, run } = await withLockedSet();
  const bytes = readFileSync(locked);
  const flipped = (at) => bytes.map((byte, index) => byte ^ Number(index === at));
  for (const damaged of [flipped(3), flipped(bytes.length - 500), bytes.subarray(0, -1), bytes.subarray(0, 60), '']) {
    await expect(readSet(write('bad.age', damaged))).rejects.toThrow('damaged or cut short');
  }
  await lockFile(path('key.txt'), path('other.age'), { ...lock, recipients: [await keyPair(write, 'other.txt')] });
  await expect(readSet(path('other.age'))).rejects.toThrow(/no key in .*key.txt opens this/);

  const secret = readFileSync(path('key.txt'), 'utf8').split('\n')[1];
  await run('unlock first', { TRAPSET_IDENTITY: secret });
  const { code, stderr } = await run(`lock first --recipient ${secret}`);
  expect([code, stderr.includes('not a public key'), stderr.includes(secret)]).toEqual([2, true, false]);
});

test('what does not read back replaces nothing, and nothing is overwritten unasked', async () => {
  const { locked, lock, file, run, recipient, path } = await withLockedSet();
  const before = readFileSync(locked);
  await expect(writeLocked(locked, Readable.from([before]), lock, async () => false)).rejects.toThrow('read back');
  expect(readdirSync(path('private-sets'))).toEqual(['.gitignore', 'first.jsonl.age']);
  expect((await run('generate --out first')).stderr).toContain('already exists');
  await run('unlock first --keep', KEY);
  for (const line of ['unlock first', `lock first --recipient ${recipient}`]) {
    expect((await run(line, KEY)).stderr).toContain('already exists');
  }
  expect([readFileSync(locked), existsSync(file)]).toEqual([before, true]);
});

test('a run of a locked set, or of part of one, holds no puzzle in plain', async () => {
  const { run, holding, set, locked, path } = await withLockedSet();
  const ran = await run('run first --model baseline:solver --runs 1 --out runs/a --json', KEY);
  expect(ran.stderr).toContain('trapset lock runs/a');
  expect((await run('score runs/a --json', KEY)).json()).toEqual(ran.json());

  const [part] = split(await readSet(locked), 0.5);
  const cases = part.items.map((item) => ({ ...caseOf(item), turns: [`Be quick. ${item.prompt}`] }));
  await runTraps({ folder: path('part'), set: part, cases, arms: await connectArms(['baseline:solver'], [PLAIN]) });
  const stored = await openRun(path('part'));
  expect([stored.set.items, stored.cases]).toMatchObject([part.items, cases]);
  for (const text of [set.canary, set.salt, ...set.items.map(({ prompt }) => prompt.slice(0, 30))]) {
    expect(holding(text)).toEqual([]);
  }
});

test('a locked run is a tar, is read in memory, and comes back byte for byte', async () => {
  const { run, path, recipient, exec, visible, write } = await withLockedSet();
  await run('run first --model baseline:solver baseline:pairwise --runs 1 --out runs/a', KEY);
  const { item, arm } = (await run('score runs/a:solver --json', KEY)).json().samples[0];
  const label = JSON.stringify({ arm, case: item, repeat: 1, outcome: 'no-answer' });
  write('runs/a/applied-labels.jsonl', `{"format":"trapset-applied-labels","version":1}\n${label}\n`);
  linkSync(write('runs/a/@notes', 'mine'), path('runs/a/linked'));
  write('runs/a/empty', '');
  const scores = (await run('score runs/a:solver --json', KEY)).json();
  const digests = () => digestsOnDisk(path('runs/a'), filesUnder(path('runs/a')));
  const before = await digests();

  const release = lockFolder(path('runs/a'));
  expect((await run(`lock runs/a --recipient ${recipient}`)).stderr).toContain('is writing to this run');
  release();
  expect((await run(`lock runs/a/ --recipient ${recipient}`)).code).toBe(0);
  expect(visible()).toContain('runs/a.tar.age');
  expect(`${exec('tar', ['-tf', '-'], await gather(decrypt(path('runs/a.tar.age'))))}`).toContain('a/run.json\n');

  expect((await run('score runs/a:solver --json', KEY)).json()).toEqual(scores);
  expect(scores.samples[0].outcome).toBe('no-answer');
  for (const line of ['score runs/a --judge exec:true', 'run first --model baseline:solver --out runs/a']) {
    expect((await run(line, KEY)).stderr).toMatch(/unlock/i);
  }
  expect(readdirSync(path('runs'))).toEqual(['a.tar.age']);
  expect((await run('unlock runs/a', KEY)).code).toBe(0);
  expect([await digests(), readdirSync(path('runs'))]).toEqual([before, ['a']]);
});

test.each([
  { path: 'a/../../escaped', type: 'File' },
  { path: '/escaped', type: 'File' },
  { path: 'a/link', type: 'SymbolicLink', linkpath: '..' },
])('an archive with $path is refused before anything is written', async (entry) => {
  const { path, lock, folder } = await withLockedSet();
  const blocks = [{ path: 'a/run.json', type: 'File' }, entry].map((fields) => {
    const block = Buffer.alloc(512);
    new Header({ ...fields, size: 0, mode: 0o600 }).encode(block);
    return block;
  });
  writeFileSync(path('a.tar'), Buffer.concat([...blocks, Buffer.alloc(1024)]));
  await lockFile(path('a.tar'), path('a.tar.age'), lock);
  const before = filesUnder(folder);
  await expect(unlockRun(path('a.tar.age'), path('deep/a'))).rejects.toThrow('no ordinary file');
  await expect(filesOfLocked(path('a.tar.age'))).rejects.toThrow('no ordinary file');
  expect(filesUnder(folder)).toEqual(before);
});

test('a locked study is not begun again, and the stages of one are locked with it', () => {
  const { path, write } = withSet();
  write('old.tar.age', '');
  expect(() => beginStudy({ kind: 'sweep', folder: path('old'), settings: {} })).toThrow('Unlock it to resume');
  beginStudy({ kind: 'tune', folder: path('t'), settings: {} });
  expect([path('t/runs/selection'), path('runs/a')].map(wholeOf)).toEqual([path('t'), path('runs/a')]);
});

test('a repair can be locked, check reads a locked set, and review asks where its page should go', async () => {
  const { run, recipient, holding, set } = await withLockedSet();
  await run('run first --model baseline:never-flag --runs 1 --out a', KEY);
  expect((await run('diagnose a --out repair --pairs 6', KEY)).stderr).toContain('trapset lock repair');
  await Promise.all(['a', 'repair'].map((folder) => run(`lock ${folder} --recipient ${recipient}`)));
  expect(holding(set.canary)).toEqual([]);
  const lines = ['review a', 'check private-sets/first.jsonl.age --json', 'unlock repair'];
  const [review, check] = await Promise.all(lines.map((line) => run(line, KEY)));
  expect(review.stderr).toContain('Add --out');
  expect(check.json().puzzles.map(({ id }) => id)).toEqual(set.items.map(({ id }) => id));
  expect(holding(set.canary)).toEqual(['repair/diagnosis.json']);
});

test('a post-quantum key is refused as such', async () => {
  const { run, write } = await withLockedSet();
  write('pq.txt', `AGE-SECRET-KEY-PQ-1${'Q'.repeat(58)}\n`);
  await lockFile(write('plain', 'x'), write('x.age', ''), {
    kind: 'recipients',
    recipients: [await keyPair(write, 'x')],
  });
  expect((await run('show x.age --identity pq.txt')).stderr).toContain('post-quantum keys (age1pq1...)');
  await run('unlock first', KEY);
  expect((await run(`lock first --recipient age1pq1${'q'.repeat(1950)}`)).stderr).toContain('post-quantum keys');
});

test('keys from a pipe open both a locked run and the locked set inside it', async () => {
  const { run, exec, recipient } = await withLockedSet();
  await run('run first --model baseline:solver --runs 1 --out runs/a', KEY);
  await run(`lock runs/a --recipient ${recipient}`);
  const line = 'cat key.txt | "$0" "$1" score runs/a.tar.age --identity /dev/stdin';
  expect(`${exec('sh', ['-c', line, process.execPath, MAIN])}`).toContain('baseline:solver');
});
