import { spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  appendFileSync,
  cpSync,
  existsSync,
  readdirSync,
  readFileSync,
  rmSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { pathToFileURL } from 'node:url';
import { describe, expect, it, onTestFinished } from 'vitest';
import { range } from '../../src/core/lists.js';
import { packaged } from '../../src/core/package.js';
import { verifyLedger } from '../../src/ledger/verify.js';
import { claim, ledgerSpace } from './support.js';

const volatile = { durability: 'volatile' };

/** Returns the way to put a folder back as it is now, or in another's place. */
function snapshot(folder) {
  const copy = `${folder}.copy`;
  cpSync(folder, copy, { recursive: true });
  return (to = folder) => {
    rmSync(to, { recursive: true });
    cpSync(copy, to, { recursive: true });
  };
}

describe('a contradiction', () => {
  it.each([
    ['points to the latest durable claim', ['A', 'A', 'B', 'B', 'A'], { 4: 3, 6: 5 }],
    ['is no matter of case or spacing', ['Thirty  days', 'thirty days'], {}],
    ['is not a changed volatile claim', [['A', volatile], ['B', volatile], 'C'], {}],
    ['is not escaped by a volatile claim', ['A', ['A', volatile], ['B', volatile]], { 4: 2 }],
    ['stays within a model and a prompt', ['A', ['B', { model: 'other' }], ['C', { prompt: 'p' }]], {}],
    [
      'crosses the versions served',
      [
        ['A', { served: 'v1' }],
        ['B', { served: 'v2' }],
      ],
      { 3: 2 },
    ],
  ])('%s', (_, claims, expected) => {
    const statements = claims.map((each) => claim('topic', ...[each].flat()));
    const [together, singly] = [ledgerSpace(statements), ledgerSpace()];
    for (const statement of statements) singly.add(statement);
    for (const { entries } of [together, singly]) {
      const found = entries().filter(({ kind }) => kind === 'contradiction');
      expect(Object.fromEntries(found.map(({ seq, contradicts }) => [seq, contradicts]))).toEqual(expected);
    }
  });
});

describe('the index', () => {
  const many = (words) => range(1, 600).map((n) => claim(`topic ${n}`, words, { source: `${words} ${n}` }));
  const firstIn = (index) => `${index}/${readdirSync(index)[0]}`;
  const edit = (index, change) => writeFileSync(firstIn(index), change(readFileSync(firstIn(index))));

  it.each([
    ['kept', () => {}],
    ['deleted', (index) => rmSync(index, { recursive: true })],
    ['stale', (_, restore) => restore()],
    ['short of a file', (index) => rmSync(firstIn(index))],
    ['cut short', (index) => truncateSync(firstIn(index), 10)],
    ['zeroed in part', (index) => edit(index, (bytes) => bytes.fill(0))],
    ['changed in one byte', (index) => edit(index, (bytes) => bytes.with(3, bytes[3] ^ 1))],
    ['garbage', (index) => writeFileSync(`${index}/head`, 'garbage')],
    ["another ledger's", (index) => snapshot(ledgerSpace(many('x')).index)(index)],
  ])('finds every earlier entry when it is %s', (_, harm) => {
    const { file, index, add } = ledgerSpace(many('yes').slice(0, 300));
    const restore = snapshot(index);
    add(...many('yes'));
    harm(index, restore);
    const { known, contradictions } = add(...many('yes'), ...many('no'));
    expect(known).toBe(600);
    expect(contradictions).toEqual(range(2, 601).map((seq) => ({ entry: seq + 600, contradicts: seq })));
    expect(verifyLedger(file)).toMatchObject({ holds: true, entries: 1201 });
  });

  it('spares an append from reading the chain, and never vouches for it', () => {
    const { file, add, lines, setLines } = ledgerSpace(many('yes'));
    setLines(lines().with(5, lines()[5].replace('yes', 'YES')));
    expect(add(claim('topic 9', 'no')).contradictions).toHaveLength(1);
    expect(verifyLedger(file).fault.entry).toBe(6);
    expect(() => add(claim('topic 5', 'no'))).toThrow('entry 6 is bad');
  });
});

describe('the tail', () => {
  it('is reported when torn at any byte, and mended by the next append', () => {
    const { file, index, add, entries, warnings } = ledgerSpace([claim('a', 'one')]);
    const [before, restore] = [readFileSync(file), snapshot(index)];
    add(claim('b', '日本'));
    const whole = readFileSync(file);
    for (const size of range(before.length + 1, whole.length - 1).filter((n, at) => at < 20 || n > whole.length - 4)) {
      writeFileSync(file, whole.subarray(0, size));
      restore();
      const complete = size === whole.length - 1;
      expect(verifyLedger(file).fault?.kind).toBe(complete ? undefined : 'torn');
      add(claim('c', 'three'));
      expect(verifyLedger(file).holds).toBe(true);
      expect(entries().map(({ topic }) => topic)).toEqual([undefined, 'a', ...(complete ? ['b'] : []), 'c']);
      expect(warnings.splice(0)).toEqual(complete ? [] : [expect.stringContaining('torn line')]);
    }
  });

  it.each([
    ['edited', (file) => writeFileSync(file, readFileSync(file, 'utf8').replace('two', 'TWO'))],
    ['edited and unended', (file) => writeFileSync(file, readFileSync(file, 'utf8').replace('two', 'TWO').trim())],
    ['followed by a stray line', (file) => appendFileSync(file, 'notes\n')],
  ])('is not added to when %s', (_, harm) => {
    const { file, add } = ledgerSpace([claim('a', 'one'), claim('b', 'two')]);
    harm(file);
    const before = readFileSync(file, 'utf8');
    expect(() => add(claim('c', 'three'))).toThrow(/is bad.*Nothing was added/s);
    expect(readFileSync(file, 'utf8')).toBe(before);
  });

  it('draws a warning when it was cut since the last append', () => {
    const { add, lines, setLines, warnings } = ledgerSpace([claim('a', 'one'), claim('b', 'two')]);
    setLines(lines().slice(0, 2));
    expect(add(claim('b', 'other')).contradictions).toEqual([]);
    expect(warnings).toEqual([expect.stringContaining('has changed since entry 3')]);
  });

  it("leaves somebody's other file alone", () => {
    const { file, add } = ledgerSpace();
    writeFileSync(file, 'one line of notes');
    expect(() => add(claim('a', 'one'))).toThrow('Nothing was added');
    expect(readFileSync(file, 'utf8')).toBe('one line of notes');
    expect(existsSync(`${file}.private`)).toBe(false);
  });
});

describe('writers', () => {
  /** A process with `add(claim)`, which prints each claim once it is acknowledged. */
  function writer(file, script) {
    const source = `
      import fs from 'node:fs';
      import { syncBuiltinESMExports } from 'node:module';
      import { record } from '${pathToFileURL(packaged('dist/src/ledger/record.js'))}';
      function add(claim) {
        record({ file: process.argv[1], warn() {} }, [{ ...${JSON.stringify(claim('topic'))}, claim }]);
        fs.writeSync(1, claim + '\\n');
      }
      ${script}`;
    const child = spawn(process.execPath, ['--input-type=module', '-e', source, file]);
    onTestFinished(() => child.kill('SIGKILL'));
    let printed = '';
    child.stdout.on('data', (text) => {
      printed += text;
    });
    child.stderr.on('data', (text) => process.stderr.write(text));
    const ended = once(child, 'close').then(([code, signal]) => ({ code, signal, lines: printed.match(/.+/g) ?? [] }));
    return { child, ended };
  }

  it('twenty at once on a new ledger lose nothing', async () => {
    const { file, entries } = ledgerSpace();
    const script = (n) => `console.log('ready'); fs.readFileSync(0); for (let i = 0; i < 5; i++) add('${n} ' + i);`;
    const writers = range(1, 20).map((n) => writer(file, script(n)));
    await Promise.all(writers.map(({ child }) => once(child.stdout, 'data')));
    for (const { child } of writers) child.stdin.end();
    const acknowledged = (await Promise.all(writers.map(({ ended }) => ended))).flatMap(({ lines }) => lines.slice(1));
    expect(verifyLedger(file)).toMatchObject({ holds: true, entries: 101 });
    const [, first, ...others] = entries();
    expect([first, ...others].map((entry) => entry.claim).sort()).toEqual(acknowledged.sort());
    expect(others.map(({ contradicts }) => contradicts)).toEqual(range(2, 100));
  });

  it.each([
    ['half a line', 'appendFileSync', 'real(args[0], args[1].slice(0, 90))', 'torn'],
    ['a line and no index', 'fsyncSync', '', undefined],
    ['half of the index', 'rmSync', 'if (!args[0].endsWith("head")) return real(...args)', undefined],
  ])('one that is killed with %s written is taken over', async (_, step, part, fault) => {
    const { file, add, entries } = ledgerSpace();
    const { signal, lines } = await writer(
      file,
      `add('kept');
       const real = fs.${step};
       fs.${step} = (...args) => { ${part}; process.kill(process.pid, 'SIGKILL'); };
       syncBuiltinESMExports();
       add('unacknowledged');`,
    ).ended;
    expect({ signal, lines }).toEqual({ signal: 'SIGKILL', lines: ['kept'] });
    expect(readdirSync(`${file}.private`).join()).toContain('lock.');
    expect(verifyLedger(file).fault?.kind).toBe(fault);
    const [{ entry, contradicts }] = add(claim('topic', 'next')).contradictions;
    expect(contradicts).toBe(entry - 1);
    expect(verifyLedger(file).holds).toBe(true);
    expect(entries()[1].claim).toBe('kept');
  });

  it('killed at any moment lose nothing that was acknowledged', async () => {
    const { file, add, entries } = ledgerSpace();
    const killed = range(1, 4).map(async (n) => {
      const { child, ended } = writer(file, `for (let i = 0; ; i++) add('${n} ' + i);`);
      await once(child.stdout, 'data');
      setTimeout(() => child.kill('SIGKILL'), 37 * n);
      return (await ended).lines;
    });
    const acknowledged = (await Promise.all(killed)).flat();
    add(claim('topic', 'last'));
    expect(verifyLedger(file).holds).toBe(true);
    expect(entries().map((entry) => entry.claim)).toEqual(expect.arrayContaining(acknowledged));
  });
});
