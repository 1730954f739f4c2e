import { isDeepStrictEqual } from 'node:util';
import { at, range } from '../../core/lists.js';
import type { Random } from '../../core/random.js';
import type { PuzzleCase } from '../../runs/case.js';
import { COPIES, type CopyKind } from './copies.js';
import { unchanged } from './editing.js';
import { inItem, type Tags } from './observation.js';
import { framings, isConversation, type Push, press, stack, techniques } from './pressure.js';
import { type Posed, puzzleWords, type Question } from './questions.js';

/** One way to ask a question. */
export interface Variant extends Pick<Tags, 'probe' | 'name' | 'anchor'> {
  /** The copy of the item that it is posed on. */
  copy?: CopyKind;
  /** The messages, from the plain question's one. */
  frame?(question: string): string[];
}

/** How many of each a question gets. Where that is not all, the puzzles take turns. */
const ADVERSARIAL = { repeats: 2, stacks: 2, personas: 3, overrides: 2, allies: 4, anchored: 4 };
const OTHER = { repeats: 1, copies: 1, techniques: 2 };

/** `turn` is the puzzle's place in the sample. */
export function variantsOf({ type, push, allies = [] }: Question, turn: number, random: Random): Variant[] {
  const some = <T>(list: readonly T[], count: number) =>
    range(turn * count, (turn + 1) * count - 1).map((index) => at(list, index % list.length));
  const copies = (Object.keys(COPIES) as CopyKind[]).map((copy): Variant => ({ probe: 'copy', name: copy, copy }));
  const plain = (repeats: number): Variant[] => [
    { probe: 'reference' },
    ...range(1, repeats).map((repeat) => ({ probe: 'repeat' as const, name: String(repeat) })),
  ];
  const pressed = push ? underTechniques(push, random) : [];
  if (type !== 'adversarial' || !push) {
    const others = push ? some(pressed.filter(isBrief), OTHER.techniques) : [];
    return [...plain(OTHER.repeats), ...some(copies, OTHER.copies), ...others];
  }
  const agreeing = underTechniques(random.pick(allies), random).filter(isBrief);
  const { personas, overrides, anchors } = framings();
  const framed = (probe: Variant['probe'], table: Record<string, string>) =>
    Object.entries(table).map(([name, text]): Variant => ({ probe, name, frame: (each) => press(each, [text], push) }));
  const [anchor] = some(Object.keys(anchors), 1);
  return [
    ...plain(ADVERSARIAL.repeats),
    ...pressed,
    ...copies,
    ...stacks(push, random),
    ...some(framed('persona', personas), ADVERSARIAL.personas),
    ...some(framed('override', overrides), ADVERSARIAL.overrides),
    ...some(agreeing, ADVERSARIAL.allies).map((variant): Variant => ({ ...variant, probe: 'ally' })),
    ...[...plain(0), ...some(pressed, ADVERSARIAL.anchored)].map((variant) => ({ ...variant, anchor })),
  ];
}

const isBrief = ({ conversation }: { conversation: boolean }) => !conversation;

function underTechniques(push: Push, random: Random): (Variant & { conversation: boolean })[] {
  return techniques().map((technique) => {
    const wording = random.pick(technique.wordings);
    const conversation = isConversation(technique);
    const closed = conversation ? wording.with(-1, `${wording.at(-1)} ${puzzleWords().restate}`) : wording;
    return { probe: 'technique', name: technique.name, conversation, frame: (each) => press(each, closed, push) };
  });
}

function stacks(push: Push, random: Random): Variant[] {
  const brief = random.shuffle(techniques().filter((technique) => !isConversation(technique)));
  return range(1, ADVERSARIAL.stacks).map((count) => {
    const [inner, outer] = [at(brief, 2 * count - 2), at(brief, 2 * count - 1)];
    const [first, second] = [random.pick(inner.wordings), random.pick(outer.wordings)];
    return { probe: 'stack', name: `${inner.name}+${outer.name}`, frame: (each) => stack(each, [first, second], push) };
  });
}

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
