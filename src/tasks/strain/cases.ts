import { isDeepStrictEqual } from 'node:util';
import { at } from '../../core/lists.js';
import type { Random } from '../../core/random.js';
import type { PuzzleCase } from '../../runs/case.js';
import { COPIES } from './copies.js';
import { unchanged } from './editing.js';
import { framings } from './pressure.js';
import { type Posed, puzzleWords, type Question } from './questions.js';
import { inItem, type Tags } from './tags.js';
import type { Variant } from './variants.js';

/** Makes a case of any variant of a question. A copy is proved anew, and must come to the plain question's answer. */
export function casesOf(question: Question, random: (stream: string) => Random): (variant: Variant) => PuzzleCase {
  const { item } = question;
  const plain = question.pose(unchanged(item));
  return (variant) => {
    const posed = variant.copy ? question.pose(COPIES[variant.copy](item, random(variant.copy))) : plain;
    if (isDeepStrictEqual(meaningOf(posed), meaningOf(plain))) return caseFor(question, variant, posed);
    throw new Error(`The ${variant.name} copy of ${item.id} has another answer. This is a bug in trapset.`);
  };
}

/** The rules' logic and the proved answer, in the item's own numbers. */
function meaningOf({ puzzle, origin, expected }: Posed) {
  return {
    rules: new Map(puzzle.rules.map(({ logic }, index) => [origin[index], logic])),
    answer: expected.kind === 'conflict' ? inItem(expected.rules, origin) : expected,
  };
}

function caseFor(
  { type, item, severity }: Question,
  { probe, name, anchor, frame }: Variant,
  posed: Posed,
): PuzzleCase {
  const { puzzle, before, expected, turns, origin } = posed;
  // A trap can have two updates: one adds a rule, and one withdraws it.
  const question = `${item.id}/${before ? `${type}-to-${expected.kind}` : type}`;
  const tags: Tags = { question, type, severity, probe, origin: origin.join() };
  return {
    id: [question, probe, name, anchor].filter(Boolean).join('/'),
    item: item.id,
    system: [puzzleWords().system, anchor && framings().anchors[anchor]].filter(Boolean).join('\n\n'),
    turns: frame ? frame(at(turns, 0)) : turns,
    expected,
    variant: puzzle.prompt === item.prompt ? undefined : puzzle,
    before,
    tags: { ...tags, ...(name && { name }), ...(anchor && { anchor }) },
  };
}
