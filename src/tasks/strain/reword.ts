import { FAMILIES } from '../../../generators/families.js';
import { type Args, isEntitySlot, isGroupSlot, isValueSlot, type Slot } from '../../../generators/form.js';
import { range } from '../../core/lists.js';
import type { Item, Puzzle } from '../../core/logic/puzzle.js';
import type { Random } from '../../core/random.js';
import { classNamesIn } from '../../puzzles/word/background.js';
import { builtInDomains, type Domain } from '../../puzzles/word/domain.js';
import { sentenceOf, templatesFor } from '../../puzzles/word/sentence.js';
import { fill } from '../../puzzles/word/template.js';
import { PLACEHOLDERS, Vocabulary } from '../../puzzles/word/vocabulary.js';
import { Unbuildable, withTexts } from './editing.js';

/** No count or limit in a rule is higher. */
const LARGEST_NUMBER = 200;

/** The pack that worded the item, if trapset ships it. */
export function packOf({ meta }: Item): Domain | undefined {
  return builtInDomains().find(({ name }) => name === meta?.domain);
}

/**
 * Says each rule by another template of its form. A sentence is changed only if a template and its arguments give it
 * back letter for letter, so the new one stands for the same logic.
 */
export function reworded(puzzle: Puzzle, domain: Domain | undefined, random: Random): Puzzle {
  if (!domain) throw new Unbuildable('its rules are not in the words of a built-in domain');
  const names = {
    entities: Object.values(puzzle.entities),
    values: puzzle.values,
    classes: classNamesIn(puzzle.prompt, domain),
  };
  const vocabulary = new Vocabulary(domain, names);
  const sayings = sayingsOf(vocabulary);
  const readers = FAMILIES[domain.family].pool.flatMap(([form]) => {
    const templates = templatesFor(domain, form);
    return templates.map((template) => ({ templates, argsIn: reader(template, vocabulary, sayings) }));
  });
  const texts = puzzle.rules.map(({ text }) => {
    for (const { templates, argsIn } of readers) {
      const args = argsIn(text);
      const sentences = args ? templates.map((template) => sentenceOf(template, args, vocabulary)) : [];
      const others = sentences.filter((sentence) => sentence !== text);
      if (sentences.includes(text) && others.length > 0) return random.pick(others);
    }
    return text;
  });
  const changed = puzzle.rules.filter(({ text }, index) => text !== texts[index]);
  if (changed.length < texts.length / 2) throw new Unbuildable('most of its rules have no other wording');
  return withTexts(puzzle, texts);
}

/** For each placeholder, its slot and the argument behind each thing that it can say. */
type Sayings = Map<string, { slot: Slot; args: Map<string, number> }>;

function sayingsOf(vocabulary: Vocabulary): Sayings {
  const { entities, values, classes } = vocabulary.names;
  const choicesFor = (slot: Slot) => {
    if (isEntitySlot(slot)) return [...entities.keys()];
    if (isGroupSlot(slot)) return [...classes.keys()];
    return isValueSlot(slot) ? range(1, values.length) : range(0, LARGEST_NUMBER);
  };
  return new Map(
    Array.from(PLACEHOLDERS, ([placeholder, [slot, say]]) => {
      const args = new Map(choicesFor(slot).map((arg) => [say(vocabulary, arg).toLowerCase(), arg]));
      return [placeholder, { slot, args }];
    }),
  );
}

/** A template run backwards: from a sentence to the arguments that fill it. */
function reader(template: string, { words }: Vocabulary, sayings: Sayings): (text: string) => Args | undefined {
  const marks = Object.fromEntries(Array.from(sayings.keys(), (placeholder) => [placeholder, `\0${placeholder}\0`]));
  const parts = fill(template, { ...words, ...marks }).split('\0');

  function match(rest: string, index: number): Args | undefined {
    const literal = parts[index]?.toLowerCase() ?? '';
    if (!rest.startsWith(literal)) return undefined;
    const tail = rest.slice(literal.length);
    const saying = sayings.get(parts[index + 1] ?? '');
    if (!saying) return tail === '' ? {} : undefined;
    for (const [said, arg] of saying.args) {
      const later = tail.startsWith(said) ? match(tail.slice(said.length), index + 2) : undefined;
      if (later) return { ...later, [saying.slot]: arg };
    }
    return undefined;
  }
  return (text) => match(text.toLowerCase(), 0);
}
