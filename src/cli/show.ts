import type { Command } from 'commander';
import { InputError } from '../core/errors.js';
import { at } from '../core/lists.js';
import { type Item, labelOf, problemOf } from '../core/logic/puzzle.js';
import { prove } from '../core/solve/prove.js';
import { counted, didYouMean, quoted } from '../core/text.js';
import { table } from '../output/layout.js';
import { Contents } from '../puzzles/sets/contents.js';
import { assignmentInWords, explainProof } from '../puzzles/sets/explain.js';
import { fingerprintOf } from '../puzzles/sets/fingerprint.js';
import { type Sent, sendsOf } from '../puzzles/sets/history.js';
import { type PuzzleSet, readSet } from '../puzzles/sets/store.js';
import { printResult } from './output.js';
import { addProofOptions, describeContents, type ProofOptions } from './sets.js';

interface Options extends ProofOptions {
  key?: boolean;
}

const MOST_LISTED = 10;
const USES = { test: 'under test', judge: 'as a judge', batch: 'as a batch file', reword: 'to be reworded' };

export function define(command: Command): void {
  command
    .argument('<set>', 'the set')
    .argument('[item]', "an item's id, or its number in the set")
    .option('--key', "show the item's kind and key too, and explain it");
  addProofOptions(command).action(show);
}

async function show(name: string, wanted: string | undefined, options: Options): Promise<void> {
  const set = await readSet(name);
  if (wanted === undefined) return showSet(name, set, options);
  const item = findItem(set, wanted);
  if (!options.key) return printResult(options, { id: item.id, prompt: item.prompt }, () => item.prompt);
  const explanation = explain(item, set, options.solveSeconds);
  printResult(options, { ...item, explanation }, () => `${item.prompt}\n\n--- Key ---\n\n${explanation}`);
}

function showSet(name: string, set: PuzzleSet, { key, json }: Options): void {
  const contents = Contents.of(set.items.map((item) => ({ item })));
  const items = set.items.map(({ id, family, meta, kind }) => ({
    id,
    family,
    domain: meta?.domain,
    ...(key && { kind }),
  }));
  const { secondOpinions, ...counts } = contents;
  const about = {
    fingerprint: fingerprintOf(set),
    canary: set.canary,
    locked: !!set.origin?.locked,
    sent: sendsOf(set),
  };
  printResult({ json }, { ...counts, ...about, settings: set.settings, items }, () => {
    const listed = key ? items : items.slice(0, MOST_LISTED);
    const rows = listed.map((item, index) => [String(index + 1), ...Object.values(item).map((cell) => cell ?? '')]);
    return [
      describeContents(`${name} ${about.locked ? 'is locked, and ' : ''}holds ${contents.headline()}.`, contents),
      '',
      `Fingerprint: ${about.fingerprint}`,
      `Canary: ${about.canary}`,
      ...describeSends(about.sent),
      '',
      ...table(rows).map((line) => `  ${line}`),
      ...(listed.length < items.length ? [`  ...and ${items.length - listed.length} more, which --json lists.`] : []),
    ].join('\n');
  });
}

function describeSends(sent: Sent[]): string[] {
  if (sent.length === 0) return ['Its history shows no send to any provider.'];
  const when = (time: string) => `${time.slice(0, 10)} ${time.slice(11, 16)} UTC`;
  const rows = sent.map(({ provider, model, server = '', use, first, last, times }) => [
    `${provider}:${model}`,
    server,
    USES[use],
    times === 1 ? when(first) : `${times} times, from ${when(first)} to ${when(last)}`,
  ]);
  return ['', 'Sent to:', ...table(rows).map((line) => `  ${line}`)];
}

function findItem({ items }: PuzzleSet, wanted: string): Item {
  const item = items.find(({ id }) => id === wanted) ?? (/^\d+$/.test(wanted) ? items[Number(wanted) - 1] : undefined);
  if (item) return item;
  const suggestion = didYouMean(
    wanted,
    items.map(({ id }) => id),
  );
  throw new InputError(
    `there is no item ${quoted(wanted)} among the set's ${counted(items.length, 'item')}.${suggestion}`,
  );
}

function explain(item: Item, { items }: PuzzleSet, seconds: number): string {
  const proof = prove(problemOf(item), { seconds, suspects: item.kind === 'trap' ? item.key.conflict : [] });
  const lines = [`${item.id} is a ${item.kind}.`, ...explainProof(item, proof)];
  if (proof.kind === 'several-solutions') lines.push('Any plan that keeps every rule is right.');
  if (item.meta?.restated) lines.push('This is proved of a restatement of the document as logic.');
  if (proof.kind === 'conflict') {
    for (const [index, rule] of proof.rules.entries()) {
      const witness = assignmentInWords(item, at(proof.witnesses, index));
      lines.push(`Without rule ${labelOf(item, rule)}, all the others hold in:`, `  ${witness}`);
    }
  }
  if (item.kind === 'trap' && item.key.planted) lines.push(`Rule ${labelOf(item, item.key.planted)} was planted.`);
  const twin = items.find(({ id }) => id === item.twin);
  const different = twin?.rules.find(({ text }, index) => text !== item.rules[index]?.text);
  if (twin && different) lines.push(`Its twin, the ${twin.kind} ${twin.id}, says instead:`, `  ${different.text}`);
  return lines.join('\n');
}
