import type { DraftRule } from '../../../generators/form.js';
import { at, sum } from '../../core/lists.js';
import { printLogic } from '../../core/logic/print.js';
import type { Puzzle, Rule } from '../../core/logic/puzzle.js';
import type { Random } from '../../core/random.js';
import { capitalised, countWords } from '../../core/text.js';
import { aliasesOf } from './aliases.js';
import { backgroundOf, type Facts } from './background.js';
import { layoutOf, sharedWords } from './data.js';
import { LAYOUTS, type Style } from './layout.js';
import { drawNames, idsOf } from './names.js';
import type { Domain } from './pack.js';
import { paddingOf, spread } from './padding.js';
import { sentenceOf, templatesFor } from './sentence.js';
import { fill } from './template.js';
import { Vocabulary } from './vocabulary.js';

export { STYLES, type Style } from './layout.js';

/** Rises whenever the built-in sentences change, since scores on two wordings are not alike. Items without one are 1. */
export const WORDING = 2;

export interface Worded extends Pick<Puzzle, 'prompt' | 'entities' | 'values' | 'distinct' | 'rules' | 'aliases'> {
  /** Words of padding in the prompt, as measured. */
  padding: number;
}

export interface WordOptions {
  domain: Domain;
  style: Style;
  /** Words of padding to add. */
  padding: number;
}

/**
 * Puts versions of one puzzle, such as a trap and its twin, into words. They have the same form at each position, and
 * every choice is made once for all of them, so their prompts differ only where their rules do.
 */
export function wordPuzzles(world: Facts, versions: DraftRule[][], options: WordOptions, random: Random): Worded[] {
  const { domain } = options;
  const names = drawNames(domain, { ...world, classes: world.groups.length }, random);
  const vocabulary = new Vocabulary(domain, names);
  const ids = idsOf(names.entities);
  const aliases = aliasesOf(vocabulary, ids);
  const first = at(versions, 0);
  const templates = first.map(({ form, args }) =>
    random.pick(templatesFor(domain, form, world.groups[args.g ?? -1]?.length)),
  );
  const page = pageOf({ world, versions, vocabulary, aliases }, options, random);

  const word = ({ args, expr }: DraftRule, index: number): Rule => ({
    text: sentenceOf(at(templates, index), args, vocabulary),
    logic: printLogic(expr, (entity) => at(ids, entity)),
    ...(page.labels[index] !== String(index + 1) && { label: page.labels[index] }),
  });
  const firstRules = first.map(word);

  return versions.map((version) => {
    const rules = version.map((rule, index) => (rule === first[index] ? at(firstRules, index) : word(rule, index)));
    return {
      prompt: page.promptWith(rules),
      entities: Object.fromEntries(ids.map((id, index) => [id, at(names.entities, index)])),
      values: names.values,
      distinct: world.distinct,
      rules,
      aliases,
      padding: page.padding,
    };
  });
}

interface Subject {
  world: Facts;
  versions: DraftRule[][];
  vocabulary: Vocabulary;
  aliases: Record<string, string[]>;
}

/** A prompt with everything in place but the sentences of its rules. */
function pageOf({ world, versions, vocabulary, aliases }: Subject, { style, padding }: WordOptions, random: Random) {
  const { names, words, domain } = vocabulary;
  const taken = [...names.entities, ...names.values, ...names.classes];
  const background = backgroundOf(world, versions.flat(), vocabulary, random);
  const introduction = fill(random.pick(sharedWords().introductions[style]), words);
  const layout = LAYOUTS[style]({ rules: at(versions, 0).length, padded: padding > 0, names: taken }, random);
  const nouns = [words.noun, words.nouns, words.unit, words.units];
  const unmentioned = [...taken, ...Object.values(aliases).flat(), ...(domain.qualifiers ?? []), ...nouns];
  // Drawn last, so that more padding changes no other word.
  const paragraphs = paddingOf(padding, unmentioned, layout.aside, random);
  const [preface, ...asides] = spread(paragraphs, layout.sections.length + 1, random);
  const frame = { ...background, title: capitalised(words.result), introduction, preface };

  function promptWith(rules: Rule[]): string {
    let next = 0;
    const sections = layout.sections.map((section, index) => ({
      ...section,
      rules: section.labels.map((label) => ({ label, text: at(rules, next++).text })),
      asides: asides[index],
    }));
    return fill(layoutOf(style), { ...frame, sections }).trim();
  }

  return {
    labels: layout.sections.flatMap(({ labels }) => labels),
    padding: sum(paragraphs.map(countWords)),
    promptWith,
  };
}
