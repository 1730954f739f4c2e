import { focusOn } from '../../../generators/draw.js';
import type { DraftRule } from '../../../generators/form.js';
import { stretchOf } from '../../../generators/world.js';
import { at } from '../../core/lists.js';
import { holds } from '../../core/logic/evaluate.js';
import { type Base, isFresh, sizeOf } from './base.js';
import type { Builder } from './builder.js';
import { ANY_SEARCH, type Band, type Nodes } from './levels.js';

export interface Padded extends Base {
  nodes: Nodes;
}

/** Most padding is about neighbours, like the base. Some is about everyone, as a capacity is. */
const REACH = 14;
const SHARE_ABOUT_EVERYONE = 0.1;
const FORMS = 100;
/** Padding is tried this many rules at a time against a band. */
const BATCH = 4;
/** Within a band padding is kept to this share of the rules, since every true rule makes search easier. */
const LEAN = 0.15;

/**
 * Adds rules that change neither the solution nor the conflict, until the puzzle has one of the allowed numbers of
 * rules and its search lies in the band. A puzzle that is too hard gets more of them.
 */
export function pad(builder: Builder, base: Base, counts: number[], band: Band): Padded | undefined {
  if (band === ANY_SEARCH) {
    const padded = padTo(builder, base, builder.random.pick(counts));
    return padded && measured(builder, padded);
  }
  const wanted = builder.random.pick(counts.filter((count) => count <= (1 + LEAN) * at(counts, 0)));
  const most = at(counts, counts.length - 1);
  const isHardEnough = ({ nodes }: Padded) => nodes.trap >= band.trap && nodes.twin >= band.twin;
  let padded = measured(builder, base);
  for (let round = 0; isHardEnough(padded) && round < most; round++) {
    const size = sizeOf(padded);
    if (size >= wanted && counts.includes(size) && Math.max(padded.nodes.trap, padded.nodes.twin) < band.below) {
      return padded;
    }
    const next = size < most && padTo(builder, padded, Math.min(size + BATCH, size < wanted ? wanted : most));
    if (!next) break;
    const trial = measured(builder, next);
    if (isHardEnough(trial)) padded = trial;
  }
  return undefined;
}

export function measured(builder: Builder, { conflict, rest }: Base): Padded {
  const shared = [...rest, ...conflict.members.map(({ rule }) => rule)];
  const nodes = {
    trap: builder.effort([...shared, conflict.planted]),
    twin: builder.effort([...shared, conflict.harmless]),
  };
  return { conflict, rest, nodes };
}

function padTo(builder: Builder, base: Base, size: number): Base | undefined {
  const padded = { ...base, rest: [...base.rest] };
  while (sizeOf(padded) < size) {
    const rule = drawPadding(builder, padded);
    if (!rule) return undefined;
    padded.rest.push(rule);
  }
  return padded;
}

function drawPadding(builder: Builder, { conflict, rest }: Base): DraftRule | undefined {
  const { line, random, world } = builder;
  const entities = random.chance(SHARE_ABOUT_EVERYONE) ? line : stretchOf(line, random.int(0, line.length - 1), REACH);
  return builder.draw(
    focusOn(entities, world),
    FORMS,
    (rule) =>
      conflict.members.every(({ witness }) => holds(rule.expr, witness)) && isFresh(builder, { conflict, rest }, rule),
  );
}
