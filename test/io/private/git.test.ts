import { cpSync, existsSync, mkdirSync, readFileSync, rmSync, statSync, symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { packaged } from '../../../src/core/package.js';
import { filesUnder } from '../../../src/io/archive.js';
import { writePrivate, writePublic } from '../../../src/io/write.js';
import { writeSet } from '../../../src/puzzles/sets/store.js';
import { saveRun } from '../../../src/runs/store.js';
import { keyPair, withSet } from './support.js';

test('a private file is hidden under any name, and no file of the user is', () => {
  const { path, write, visible } = withSet();
  const own = Buffer.from('caf\xe9\r\nnode_modules\r\n!*.jsonl', 'latin1');
  write('.gitignore', own);
  mkdirSync(path('data'));
  const theirs = ['a1.jsonl', 'data/mine.jsonl', 'private-sets/notes.jsonl', 'space', 'x.jsonl'];
  for (const name of theirs) write(name, '');
  const names = ['mine.jsonl', '*.jsonl', 'a[1].jsonl', '?.jsonl', '#1', '!a', 'a b', 'space ', 'a\\b', 'a\nb', 'é'];
  for (const name of names) writePrivate(path(name), 'puzzles');
  write('mine.jsonl.7.trapset-partial', 'left by a crash');
  expect(visible()).toEqual(['.gitignore', ...theirs]);

  const rules = readFileSync(path('.gitignore'));
  expect(rules.subarray(0, own.length + 1)).toEqual(Buffer.concat([own, Buffer.from('\n')]));
  writePrivate(path('mine.jsonl'), 'again');
  expect(readFileSync(path('.gitignore'))).toEqual(rules);
});

test("a name follows its latest content, and the user's own rules stand", () => {
  const { path, write, visible } = withSet();
  write('.gitignore', '/theirs.html\n');
  writePublic(path('theirs.html'), '');
  for (const writer of [writePrivate, writePublic, writePrivate, writePublic]) {
    writer(path('page.html'), '');
    expect(visible()).toEqual(writer === writePublic ? ['.gitignore', 'page.html'] : ['.gitignore']);
  }
});

test('of all that the commands write, git sees only what holds no puzzle', async () => {
  const { run, visible, folder, path } = withSet();
  const succeed = async (...lines) => {
    for (const { code, stderr } of await Promise.all(lines.map((line) => run(line)))) expect(code, stderr).toBe(0);
  };
  await succeed(
    'generate --out ./mine.jsonl --traps 1 --controls 1',
    'run first --model baseline:solver exec:true --runs 1 --out runs/a --ledger ledger.jsonl',
    'sweep --model baseline:solver --knob padding --steps 0,10 --pairs 4 --runs 1 --out study',
    'export first --format inspect --out task.py',
  );
  await succeed(
    'report runs/a --html private.html --csv private.csv',
    'report runs/a --public --html public.html --markdown runs/a/public.md',
    'review runs/a --out review.html',
    'export mine.jsonl --examples 2 --out examples.jsonl',
    'ledger inspect ledger.jsonl --set first --html audit.html',
  );
  const open = filesUnder(folder).filter((name) => statSync(path(name)).mode & 0o077);
  const published = ['examples.jsonl', 'public.html', 'runs/a/public.md'];
  expect(open.filter((name) => !published.includes(name))).toEqual([]);
  expect(visible()).toEqual(['.gitignore', 'ledger.jsonl', ...published].sort());
});

test('in this repository, a locked set can be committed and no set or run can be packed', () => {
  const { path, exec, set, write, visible } = withSet();
  for (const name of ['package.json', '.gitignore', 'src/harness/templates'])
    cpSync(packaged(name), path(name), { recursive: true });
  const manifest = JSON.parse(readFileSync(path('package.json'), 'utf8'));
  write('package.json', JSON.stringify({ ...manifest, scripts: {} }));
  for (const place of [
    '.',
    'private-sets',
    'dist',
    'dist/src',
    'domains/packs',
    'src/tasks/strain/pressure',
    'src/harness/templates',
  ]) {
    for (const ending of ['jsonl', 'js', 'yaml', 'py', 'mjs']) writeSet(path(place, `secret.${ending}`), set);
    saveRun(path(place, 'secret-run'), { task: 'traps', set, arms: [], cases: [], calls: () => [] });
  }
  write('private-sets/team.jsonl.age', '');
  const [{ files }] = JSON.parse(
    `${exec('npm', ['pack', '--dry-run', '--json', '--offline', '--cache', path('.npm')])}`,
  );
  expect(files.map((file) => file.path)).toEqual([
    'package.json',
    'src/harness/templates/promptfooconfig.mjs',
    'src/harness/templates/task.py',
  ]);
  expect(visible().filter((name) => /secret|private-sets/.test(name))).toEqual(['private-sets/team.jsonl.age']);
});

test('no command writes puzzles to a file that git tracks, even by force or after it was deleted', async () => {
  const { run, write, path, exec } = withSet();
  await run('run first --model baseline:solver --runs 1 --out runs/a');
  const file = write('mine.jsonl', 'mine');
  exec('git', ['init', '-q']);
  exec('git', ['add', 'mine.jsonl']);
  const lines = [
    'export first --out',
    'export first --format prompts --out',
    'generate --traps 1 --controls 1 --out',
    'import private-sets/first.jsonl --out',
    'strain first --puzzles 1 --type update --freeze',
    'report runs/a --csv',
    'report runs/a --html',
    'review runs/a --out',
    'diagnose runs/a --html',
  ];
  for (const line of lines) {
    const { code, stderr } = await run(`${line} mine.jsonl --force`);
    expect([line, code, readFileSync(file, 'utf8')]).toEqual([line, 2, 'mine']);
    expect(stderr).toContain('git tracks this');
  }
  expect((await run('report runs/a --public --csv mine.jsonl --force')).code).toBe(0);
  rmSync(path('mine.jsonl'));
  expect((await run('export first --out mine.jsonl')).stderr).toContain('git tracks this');
  expect((await run('export first --out mine*')).code).toBe(0);
});

test('a set that git tracks is not unlocked, and a run that was added by force can be resumed', async () => {
  const { run, write, exec } = withSet();
  await run('run first --model baseline:solver --runs 1 --out runs/a');
  exec('git', ['init', '-q']);
  exec('git', ['add', '-f', 'runs/a', 'private-sets/first.jsonl']);
  expect((await run('run first --model baseline:solver baseline:pairwise --runs 2 --out runs/a')).code).toBe(0);
  const recipient = await keyPair(write);
  for (const name of ['first', 'runs/a']) {
    await run(`lock ${name} --recipient ${recipient}`);
    expect((await run(`unlock ${name} --identity key.txt`)).stderr).toContain('git tracks this');
  }
});

test('a private file that git cannot be told to ignore is not written', () => {
  const { path, write, exec } = withSet();
  exec('git', ['init', '-q']);
  symlinkSync(write('rules', ''), path('.gitignore'));
  expect(() => writePrivate(path('keys'), 'secret')).toThrow('git cannot be told to ignore this');
  expect(existsSync(path('keys'))).toBe(false);
});
