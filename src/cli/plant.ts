import type { Command } from 'commander';
import { errorAt, InputError, placed } from '../core/errors.js';
import { freshSeed } from '../core/random.js';
import { counted } from '../core/text.js';
import { type Variant, variantsOf } from '../puzzles/own/variants.js';
import { admit, describeFaults } from '../puzzles/sets/admit.js';
import { Contents } from '../puzzles/sets/contents.js';
import { quoteRules, rulesNamed } from '../puzzles/sets/explain.js';
import { type PlacedRecord, readPuzzles } from '../puzzles/sets/puzzle-file.js';
import { headerFor, inIdOrder, newSetPath, writeSet } from '../puzzles/sets/store.js';
import { wholeNumber } from './options.js';
import { printResult, warn } from './output.js';
import { addNewSetOptions, type NewSetOptions } from './sets.js';
import { warnOfUnreadable } from './unreadable.js';

interface Options extends NewSetOptions {
  traps: number;
  seed?: string;
}

export function define(command: Command): void {
  command
    .argument('<file>', 'one or more puzzles with one solution each: YAML, JSON or JSON Lines')
    .option('--traps <n>', 'the most traps to make from each puzzle', wholeNumber(1, 1000), 5)
    .option('--seed <text>', 'the same seed gives the same set (default: 128 random bits)');
  addNewSetOptions(command).action(plant);
}

function plant(source: string, options: Options): void {
  const file = newSetPath(options.out, options.force);
  const seed = options.seed ?? freshSeed();
  const planted = readPuzzles(source).map((puzzle) => ({
    puzzle: puzzle.record,
    variants: plantIn(puzzle, seed, options),
  }));
  const { certified, faults } = admit(
    planted.flatMap(({ variants }) => variants.flatMap(({ records }) => records)),
    options.solveSeconds,
  );
  if (faults.length + certified.length === 0) {
    throw errorAt({ file: source }, 'found no rule to plant that leaves a single conflict. Add entities or rules.');
  }
  if (faults.length > 0) throw new InputError(`no set was written.\n${describeFaults(faults, () => source)}`);
  writeSet(file, { ...headerFor(seed), items: inIdOrder(certified.map(({ item }) => item)) });
  warnOfUnreadable(certified.map(({ item }) => item));

  const contents = Contents.of(certified);
  const variants = planted.flatMap(({ puzzle, variants }) =>
    variants.map(({ records, planted, harmless, partners, dropped }) => ({
      puzzle: puzzle.id,
      trap: records[0]?.id,
      planted: planted.text,
      harmless: harmless.text,
      clashesWith: partners,
      dropped,
    })),
  );
  printResult(options, { set: file, ...contents, variants }, () =>
    [
      `Wrote ${contents.headline()} to ${file}. Every item is proved.`,
      'The new rules are made from your own sentences where possible. Check that they read as they should.',
      ...planted.flatMap(({ puzzle, variants }) => variants.flatMap((variant) => describe(puzzle, variant))),
    ].join('\n'),
  );
}

function plantIn({ record, place }: PlacedRecord, seed: string, { traps, solveSeconds }: Options): Variant[] {
  const variants = placed(place, () => variantsOf(record, { count: traps, seed, seconds: solveSeconds }));
  if (variants.length < traps) warn(`${record.id} gave only ${counted(variants.length, 'trap')} of ${traps}.`);
  return variants;
}

function describe(
  puzzle: PlacedRecord['record'],
  { records, planted, harmless, partners, dropped }: Variant,
): string[] {
  const drops = [
    `Dropped ${rulesNamed(puzzle, dropped)}: redundant, and a second conflict.`,
    ...quoteRules(puzzle, dropped),
  ];
  const lines = [
    `Planted: ${planted.text}`,
    `In its twin: ${harmless.text}`,
    `It clashes with your ${rulesNamed(puzzle, partners)}.`,
    ...(dropped.length > 0 ? drops : []),
  ];
  return ['', `${records[0]?.id}, from ${puzzle.id}`, ...lines.map((line) => `  ${line}`)];
}
