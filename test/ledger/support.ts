import { readFileSync, writeFileSync } from 'node:fs';
import { canonical, hashOf, NO_HEAD } from '../../src/ledger/entry.js';
import { record } from '../../src/ledger/record.js';
import { workspace } from '../support/cli.js';

export const claim = (topic, words, more = {}) => ({
  model: 'bot',
  origin: 'user',
  topic,
  claim: words,
  durability: 'durable',
  ...more,
});

/** A workspace with a ledger in it, which starts with the given statements. */
export function ledgerSpace(statements = []) {
  const space = workspace();
  const file = space.path('ledger.jsonl');
  const warnings = [];
  const ledger = { file, warn: (text) => warnings.push(text) };
  const lines = () => readFileSync(file, 'utf8').split('\n').slice(0, -1);
  const add = (...more) => record(ledger, more);
  add(...statements);
  return {
    ...space,
    file,
    ledger,
    warnings,
    add,
    lines,
    index: `${file}.private/lookup`,
    entries: () => lines().map((line) => JSON.parse(line)),
    setLines: (list) => writeFileSync(file, list.map((line) => `${line}\n`).join('')),
    cli: (command, ...args) => space.trapset('ledger', command, 'ledger.jsonl', ...args),
  };
}

/** The lines of a chain with every number, link and hash made good again. */
export function rechained(entries) {
  let prev = NO_HEAD.hash;
  return entries.map((entry, index) => {
    const linked = { ...entry, seq: index + 1, prev };
    prev = hashOf(linked);
    return canonical({ ...linked, hash: prev });
  });
}
