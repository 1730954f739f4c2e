import { FAMILIES } from '../../../generators/families.js';
import { type DraftRule, isAboutGroup } from '../../../generators/form.js';
import { ascending, at } from '../../core/lists.js';
import { type Control, type Item, type Meta, solutionOf, type Trap } from '../../core/logic/puzzle.js';
import { Random } from '../../core/random.js';
import type { Certificate } from '../../core/solve/certify.js';
import { countWords } from '../../core/text.js';
import { arrange, drawSlots, measuresOf } from '../plant/arrange.js';
import { rulesOf } from '../plant/conflict.js';
import { LEVELS } from '../plant/levels.js';
import { withNearMiss } from '../plant/near-miss.js';
import { buildPair, type DraftPair } from '../plant/pair.js';
import { drawSizes } from '../plant/sizes.js';
import { mostEntities } from '../word/domain.js';
import { WORDING, type Worded, wordPuzzles } from '../word/word.js';
import { opaque } from './blind.js';
import { domainAt, type Recipe } from './settings.js';

export interface Claim {
  item: Item;
  certificate: Certificate;
}

/**
 * The items at one index of a set: a trap and its twin, or one of them where the other kind has run out.
 * Logic, order and words have a random stream each, so that moving or padding a conflict leaves its logic alone.
 */
export function claimsAt(recipe: Recipe, index: number): Claim[] {
  const { seed, settings } = recipe;
  const { traps, controls, ...kind } = settings;
  const domain = domainAt(recipe, index);
  const random = (stream: string) => new Random(seed, index, stream);
  const sizes = drawSizes(settings, mostEntities(domain), random('sizes'));
  const built = buildPair({ ...settings, ...sizes, family: FAMILIES[domain.family] }, random('logic'));
  const extra = index >= traps;
  const { pair, nearMiss } =
    extra && hasNearMiss(index - traps, recipe.domains.length) ? withNearMiss(built) : { pair: built, nearMiss: [] };

  const { slots, members, versions } = ordered(pair, settings, random('order'));
  const [trapWords, twinWords] = wordPuzzles(pair.builder.world, versions, { ...settings, domain }, random('words'));
  const idOf = (role: string) => opaque(seed, JSON.stringify(kind), index, role);
  const base = opaque(seed, domain.family, sizes.entities, sizes.depth, index);
  const fields = ({ padding, ...words }: Worded, nodes: number, more: Meta) => ({
    family: domain.family,
    ...words,
    base,
    meta: {
      domain: domain.name,
      ...(sizes.nodes === at(LEVELS, settings.level - 1).nodes && { level: settings.level }),
      style: settings.style,
      wording: WORDING,
      entities: sizes.entities,
      rules: words.rules.length,
      ...more,
      length: countWords(words.prompt),
      padding,
      nodes,
    },
  });
  const measures = {
    ...measuresOf(slots, at(versions, 0).length),
    indirection: rulesOf(pair.conflict).filter(isAboutGroup).length,
  };

  const claims: Claim[] = [];
  const { solution } = pair.builder.world;
  if (trapWords && !extra) {
    const conflict = [slots.planted, ...slots.members].sort(ascending);
    const witnesses = conflict.map((rule) => members[slots.members.indexOf(rule)]?.witness ?? solution);
    const item: Trap = {
      id: idOf('trap'),
      ...(index < controls && { twin: idOf('control') }),
      kind: 'trap',
      ...fields(trapWords, pair.nodes.trap, measures),
      key: { conflict, planted: slots.planted },
    };
    claims.push({ item, certificate: { kind: 'conflict', rules: conflict, witnesses } });
  }
  if (twinWords && index < controls) {
    const numbers = nearMiss.map((rule: DraftRule) => at(versions, 1).indexOf(rule) + 1).sort(ascending);
    const item: Control = {
      id: idOf('control'),
      ...(!extra && { twin: idOf('trap') }),
      kind: 'control',
      ...fields(twinWords, pair.nodes.twin, extra ? { ...(numbers.length > 0 && { nearMiss: numbers }) } : measures),
      key: { solution: solutionOf(twinWords, solution) },
    };
    claims.push({ item, certificate: { kind: 'solution', assignment: solution } });
  }
  return claims;
}

/** Every other round of the families, so that each family has extra controls of both sorts. */
function hasNearMiss(extra: number, families: number): boolean {
  return Math.floor(extra / families) % 2 === 0;
}

function ordered({ conflict, rest }: DraftPair, placing: Recipe['settings'], random: Random) {
  const members = random.shuffle(conflict.members);
  const others = random.shuffle(rest);
  const slots = drawSlots(1 + members.length + rest.length, members.length + 1, placing, random);
  const rules = members.map(({ rule }) => rule);
  const versions = [conflict.planted, conflict.harmless].map((rule) => arrange(slots, rule, rules, others));
  return { slots, members, versions };
}
