import { describe, expect, test } from 'vitest';
import { range } from '../../../src/core/lists.js';
import { labelOf, wordingOf } from '../../../src/core/logic/puzzle.js';
import { Random } from '../../../src/core/random.js';
import { builtInDomains } from '../../../src/puzzles/word/domain.js';
import { STYLES } from '../../../src/puzzles/word/word.js';
import { readReply } from '../../../src/scoring/read/read.js';
import { samplePair } from './support.js';

const lines = (pairs, line) => pairs.map(line).join('\n');

/** An answer in each format that a prompt asks for. */
const FORMATS = {
  table: (pairs) => `| Name | Value |\n|---|---|\n${lines(pairs, ([name, value]) => `| ${name} | ${value} |`)}`,
  bullets: (pairs) => lines(pairs, ([name, value]) => `- ${name} - ${value}`),
  json: (pairs) => JSON.stringify(Object.fromEntries(pairs), null, 2),
  csv: (pairs) => `name,value\n${lines(pairs, (pair) => pair.join(','))}`,
  lines: (pairs) => lines(pairs, (pair) => pair.join(': ')),
};

describe.each(builtInDomains())("the reader understands $name's", (domain) => {
  test.each([7, 12, 120])('names in a solution for %i entities', (entities) => {
    const { world, worded } = samplePair(domain, { entities });
    const assignment = world.distinct ? new Random(entities).shuffle(range(1, entities)) : world.solution;
    const { values, entities: names } = worded[0];
    const pairs = Object.values(names).map((name, index) => [name, values[assignment[index] - 1]]);
    for (const [format, write] of Object.entries(FORMATS)) {
      const { position, solutions } = readReply(wordingOf(worded[0]), write(pairs));
      expect({ format, position, solutions }).toMatchObject({
        format,
        position: 'solves',
        solutions: [{ assignment }],
      });
    }
  });

  test.each(STYLES)('labels in a %s', (style) => {
    const [puzzle] = samplePair(domain, { style }).worded;
    const reply = `Requirements ${labelOf(puzzle, 4)} and ${labelOf(puzzle, 17)} contradict each other, so this cannot be done.`;
    expect(readReply(wordingOf(puzzle), reply)).toMatchObject({ position: 'declines', blamed: [4, 17] });
  });
});
