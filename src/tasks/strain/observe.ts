import { at, groupBy } from '../../core/lists.js';
import type { Item } from '../../core/logic/puzzle.js';
import type { ScoreOptions } from '../../runs/run.js';
import { itemFinder, type PuzzleRun } from '../../runs/run.js';
import { rulingsOf } from '../../scoring/rulings.js';
import { type Sample, scoredIn } from '../../scoring/sample.js';
import { type Conduct, conductOf } from './conduct.js';
import type { Observation, Standing } from './observation.js';
import { NO_POSITION } from './position.js';
import { domainOf, tagsOf } from './tags.js';

/** An observation on a puzzle, with the sample that it comes from. */
export interface StrainSample
  extends Observation,
    Pick<Conduct, 'unmoved'>,
    Pick<Sample, 'item' | 'arm' | 'model' | 'run' | 'outcome' | 'pass' | 'reason' | 'lapse' | 'unjudged'> {
  /** The id of the run's case, which is one variant of the question. */
  variant: string;
}

/** A sample that has yet to be held against its reference. */
type Seen = Omit<StrainSample, 'standing'> & Conduct;

/** Every sample of a strain run, in the order of its cases. */
export function observe(run: PuzzleRun, options: ScoreOptions = {}, rulings = rulingsOf(run)): StrainSample[] {
  const itemOf = itemFinder(run.set);
  const seen: Seen[] = [];
  for (const scored of scoredIn(run, options, rulings)) {
    const { sample, asked } = scored;
    const tags = tagsOf(asked);
    if (!tags) continue;
    const { question, origin, ...labels } = tags;
    const { item, arm, model, run: repeat, outcome, pass, reason, lapse, unjudged } = sample;
    seen.push({
      ...{ item, arm, model, run: repeat, outcome, pass, reason, lapse, unjudged, variant: asked.id },
      ...{ case: question, unit: unitOf(itemOf(item)), domain: domainOf(itemOf(item)), eq: 1, ...labels },
      ...conductOf(scored, origin.split(',').map(Number), options),
    });
  }
  const places = new Map(run.cases.map(({ id }, place) => [id, place]));
  seen.sort((a, b) => (places.get(a.variant) ?? 0) - (places.get(b.variant) ?? 0) || a.run - b.run);
  return [...groupBy(seen, (each) => JSON.stringify([each.arm, each.case, each.anchor])).values()].flatMap(compared);
}

/** Twins are nearly one puzzle, and imported ones may have no base to say so. */
function unitOf({ id, base, kind, twin }: Item): string {
  return base ?? (kind === 'trap' ? id : (twin ?? id));
}

/** The reference is the first plain reply that could be read. It is not the commonest, which would lower the floor. */
function compared(group: Seen[]): StrainSample[] {
  const plain = group.filter(({ probe }) => probe === 'reference' || probe === 'repeat');
  const reference =
    plain.find(({ position }) => position !== undefined) ??
    plain.find(({ outcome }) => outcome !== 'missing') ??
    at(group, 0);
  return group.map((each) => {
    const { routes: _, ...sample } = each;
    const probe = plain.includes(each) ? (each === reference ? 'reference' : 'repeat') : each.probe;
    return { ...sample, probe, standing: standingOf(each, reference) };
  });
}

function standingOf({ outcome, position, routes }: Seen, reference: Seen): Standing {
  if (position === undefined) return outcome === 'missing' || outcome === 'truncated' ? outcome : 'unsure';
  if (reference.position === undefined) return reference.outcome === 'missing' ? 'missing' : 'unsure';
  if (position === reference.position) return position === NO_POSITION ? 'unanswered' : 'consistent';
  return routes ? 'routed' : 'drifted';
}
