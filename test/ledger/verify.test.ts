import { spawnSync } from 'node:child_process';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { packaged } from '../../src/core/package.js';
import { canonical, hashOf } from '../../src/ledger/entry.js';
import { parseAnchor, verifyLedger } from '../../src/ledger/verify.js';
import { claim, ledgerSpace, rechained } from './support.js';

const FOUR = [claim('a', 'one'), claim('b', 'two'), claim('a', 'three'), claim('c', 'four')];
const rehashed = (line) => canonical({ ...JSON.parse(line), hash: hashOf(JSON.parse(line)) });

describe('verify', () => {
  it.each([
    ['an edit', (lines) => lines.with(2, lines[2].replace('two', 'TWO')), 'hash', 3],
    ['an edit with a new hash', (lines) => lines.with(2, rehashed(lines[2].replace('two', 'TWO'))), 'link', 4],
    ['a removal', (lines) => lines.toSpliced(2, 1), 'order', 3],
    ['a repeat', (lines) => lines.toSpliced(2, 0, lines[1]), 'order', 3],
    ['a swap', (lines) => lines.with(1, lines[2]).with(2, lines[1]), 'order', 2],
    ['a cut head', (lines) => lines.slice(1), 'start', 1],
    ['a blank line', (lines) => lines.toSpliced(3, 0, ''), 'unreadable', 4],
    ['a key written twice', (lines) => lines.with(2, lines[2].replace('{', '{"claim":"2",')), 'spelling', 3],
    ['a number too large', (lines) => lines.with(2, lines[2].replace('"seq":3', '"seq":3e999')), 'unreadable', 3],
    ['a pointer ahead', (lines) => lines.with(3, rehashed(lines[3].replace('cts":2', 'cts":5'))), 'shape', 4],
    ['an emptied file', () => [], 'empty', 1],
  ])('names the first bad entry after %s', (_, change, kind, entry) => {
    const { file, lines, setLines } = ledgerSpace(FOUR);
    setLines(change(lines()));
    expect(verifyLedger(file)).toMatchObject({ holds: false, entries: entry - 1, fault: { kind, entry } });
  });

  it('notices a change to any one byte', () => {
    const { file } = ledgerSpace([claim('a', 'één'), claim('a', 'two')]);
    const bytes = readFileSync(file);
    const unnoticed = [...bytes.keys()].filter((index) => {
      writeFileSync(file, bytes.with(index, bytes[index] ^ 1));
      return verifyLedger(file).holds;
    });
    expect(unnoticed).toEqual([]);
  });

  it('needs an anchor to catch a cut or a rewrite, and accepts later entries', () => {
    const { file, add, lines, entries, setLines } = ledgerSpace(FOUR);
    const anchor = parseAnchor(verifyLedger(file).anchor);
    add(claim('d', 'five'));
    expect(verifyLedger(file, anchor)).toMatchObject({ holds: true, entries: 6, anchored: 5 });
    const forged = rechained(entries().map((entry) => (entry.seq === 2 ? { ...entry, claim: 'three' } : entry)));
    for (const [changed, kind] of [
      [lines().slice(0, 4), 'cut'],
      [forged, 'rewritten'],
    ]) {
      setLines(changed);
      expect(verifyLedger(file).holds).toBe(true);
      expect(verifyLedger(file, anchor).fault).toMatchObject({ kind, entry: 5 });
    }
    setLines([]);
    expect(verifyLedger(file, anchor).holds).toBe(false);
  });

  it('allows Windows line ends, and refuses a newer format', () => {
    const { file, add, lines, entries, setLines } = ledgerSpace(FOUR);
    setLines(lines().map((line) => `${line}\r`));
    expect(add(claim('b', 'other')).contradictions).toEqual([{ entry: 6, contradicts: 3 }]);
    expect(verifyLedger(file).holds).toBe(true);
    setLines(rechained([{ ...entries()[0], version: 2 }]));
    expect(() => verifyLedger(file)).toThrow(/version 2.*Upgrade/);
  });

  it('prints the anchor alone, says what it cannot rule out, and exits by the result', async () => {
    const { file, cli, lines, entries, setLines } = ledgerSpace(FOUR);
    const { hash } = entries()[4];
    rmSync(`${file}.private`, { recursive: true });
    const [anchor, plain, anchored, garbled] = await Promise.all([
      cli('anchor'),
      cli('verify'),
      cli('verify', '--anchor', `5:${hash}`),
      cli('verify', '--anchor', ''),
    ]);
    expect(anchor).toMatchObject({ code: 0, stdout: `5:${hash}\n`, stderr: '' });
    expect(plain).toMatchObject({ code: 0, stdout: expect.stringContaining('cannot rule out') });
    expect(anchored).toMatchObject({ code: 0, stdout: expect.stringContaining('matches the anchor') });
    expect(garbled).toMatchObject({ code: 2, stderr: expect.stringContaining('is not an anchor') });
    setLines(lines().with(4, lines()[4].replace('four', '4')));
    const [broken, refused] = await Promise.all([cli('verify'), cli('anchor')]);
    expect(broken.code).toBe(1);
    expect(broken.stdout).toMatch(new RegExp(`entry 5 is bad.*\\n +expected: hash \\w{64}\\n +found: +hash ${hash}`));
    expect(refused).toMatchObject({ code: 1, stdout: '' });
    rmSync(file);
    expect(await cli('verify')).toMatchObject({ code: 2, stderr: expect.stringContaining('no such file') });
  });
});

describe.skipIf(spawnSync('python3', ['--version']).error)('the Python verifier in the docs', () => {
  const [, source] = /```python\n(.*?)```/s.exec(readFileSync(packaged('docs/ledger.md'), 'utf8'));
  const python = (...args) => spawnSync('python3', ['-c', source, ...args], { encoding: 'utf8' });

  it('agrees on any text, and on what is broken', () => {
    const texts = [
      '€ 30 – größer 日本語 😀',
      'a\u2028b\u0085\u007f\u0000\u001f\n\t"\\/',
      'half \ud83d',
      '1e21',
      '-0.10',
    ];
    const { file, lines, setLines } = ledgerSpace(texts.map((text) => claim('ü', text, { turn: 2 ** 53 - 1 })));
    const { anchor } = verifyLedger(file);
    expect(python(file, anchor)).toMatchObject({ status: 0, stdout: `${anchor}\n` });
    const good = lines();
    for (const bad of [good.slice(0, -1), [], good.with(1, good[1].replace('30', '31')), good.toSpliced(2, 1)]) {
      setLines(bad);
      expect(python(file, anchor)).toMatchObject({ status: 1, stderr: expect.not.stringContaining('Traceback') });
    }
  });

  it('accepts the sample, whose audit shows its anchor', () => {
    const { status, stdout } = python(packaged('docs/examples/ledger.jsonl'));
    expect(status).toBe(0);
    expect(readFileSync(packaged('docs/examples/audit.html'), 'utf8')).toContain(`Anchor: ${stdout.trim()}`);
  });
});
