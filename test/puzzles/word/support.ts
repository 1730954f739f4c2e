import { FAMILIES } from '../../../generators/families.js';
import { draftRule, ENTITY_SLOTS, GROUP_SLOTS, termsOf, VALUE_SLOTS } from '../../../generators/form.js';
import { range } from '../../../src/core/lists.js';
import { Random } from '../../../src/core/random.js';
import { wordPuzzles } from '../../../src/puzzles/word/word.js';

/** A rule of the form with random arguments. It need not hold: words do not depend on that. */
function ruleOf(form, world, random) {
  const entities = random.sample(range(0, world.entities - 1), ENTITY_SLOTS.length);
  const groups = random.sample(range(0, world.groups.length - 1), GROUP_SLOTS.length);
  const values = random.sample(range(1, world.values), VALUE_SLOTS.length);
  const drawn = [...entities, ...groups, ...values];
  const slots = [...ENTITY_SLOTS, ...GROUP_SLOTS, ...VALUE_SLOTS].map((slot, index) => [slot, drawn[index]]);
  const args = Object.fromEntries(slots.filter(([slot]) => form.slots.includes(slot)));
  if (form.numbers) args.n = Math.max(1, random.int(...form.numbers(termsOf(args, world))));
  return draftRule(form, args, world);
}

/** Two versions of a random puzzle in words, which differ at the rule with the index `changed`. */
export function samplePair(
  domain,
  { entities = 7, rules = 20, groups = 4, style = 'list', padding = 0, seed = 0 } = {},
) {
  const random = new Random('sample', domain.name, seed);
  const family = FAMILIES[domain.family];
  const values = family.valuesFor(entities);
  const everyone = range(0, entities - 1);
  const world = {
    entities,
    values,
    distinct: family.distinct,
    groups: range(1, groups).map(() => random.sample(everyone, random.int(2, 4))),
    sizes: everyone.map(() => random.int(1, 9)),
    solution: everyone.map(() => random.int(1, values)),
  };
  const first = range(1, rules).map(() => ruleOf(random.pick(family.pool)[0], world, random));
  const changed = random.int(0, rules - 1);
  const second = first.with(changed, ruleOf(first[changed].form, world, random));
  const versions = [first, second];
  return { world, versions, changed, worded: wordPuzzles(world, versions, { domain, style, padding }, random) };
}
