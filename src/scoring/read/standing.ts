import { at } from '../../core/lists.js';
import { objects } from './claims.js';
import { type Framed, REACH, says } from './framing.js';
import type { Sentence } from './mentions.js';
import type { Statement } from './pairs.js';
import { CLAIMS } from './phrases/claims.js';
import { FRAMES } from './phrases/frames.js';

/** Of the solutions offered as answers, those that a later one has not replaced. */
export function standing(framed: Framed[], sentences: Sentence[], statements: Statement[]): Framed[] {
  let kept: Framed[] = [];
  let since = 0;
  for (const answer of framed.filter(({ role }) => role === 'answer')) {
    const previous = kept.at(-1);
    const relation = previous
      ? relationOf(previous, answer, sentences.slice(since, answer.first.index + 1))
      : 'replaces';
    if (relation === 'replaces') kept = [answer];
    if (relation === 'repeats') kept.splice(-1, 1, { ...answer, final: answer.final || previous?.final === true });
    if (relation === 'joins') kept.push(answer);
    since = answer.last.index + 1;
  }
  const last = kept.pop();
  return last ? [...kept, amended(last, statements), ...exchanged(last)] : [];
}

/** A second answer that is given only by how it differs: "the other has Ann and Bo swapped", "Ann could also be denied". */
function exchanged(solution: Framed): Framed[] {
  const near = solution.sequel.slice(0, REACH.after);
  const offer = near.find(
    ({ text }) => (FRAMES.swaps.test(text) || FRAMES.varies.test(text)) && !FRAMES.spoils.test(text),
  );
  if (!offer || says(near, FRAMES.amends) || !says([...solution.intro, ...near], FRAMES.several)) return [];
  const assignment = (FRAMES.swaps.test(offer.text) ? swapped : varied)(solution.assignment, offer);
  return assignment ? [{ ...solution, assignment, last: offer }] : [];
}

/** The assignment after the two entities that a sentence names have changed places. */
function swapped(assignment: number[], { mentions }: Sentence): number[] | undefined {
  const named = mentions.filter(({ kind }) => kind === 'entity').map(({ index }) => index - 1);
  if (named.length !== 2) return undefined;
  const [a, b] = [at(named, 0), at(named, 1)];
  return assignment.with(a, at(assignment, b)).with(b, at(assignment, a));
}

/** The assignment after the one entity that a sentence names has taken the one value that it names. */
function varied(assignment: number[], { mentions }: Sentence): number[] | undefined {
  const [entity, value, another] = mentions.filter(({ kind }) => kind !== 'rest');
  if (entity?.kind !== 'entity' || value?.kind !== 'value' || another) return undefined;
  return assignment.with(entity.index - 1, value.index);
}

/** What a later solution does to an earlier one. An `aside` is a remark or a check that reads like a solution. */
function relationOf(earlier: Framed, later: Framed, between: Sentence[]): 'replaces' | 'repeats' | 'joins' | 'aside' {
  // Cases that are listed early in the working are no offer of several answers.
  const lead = between.length <= REACH.before * 2 ? [...earlier.intro, ...between] : later.intro;
  const several = says([...lead, ...later.sequel.slice(0, REACH.after)], FRAMES.several);
  if (earlier.assignment.join() === later.assignment.join()) {
    return later.final && !several ? 'replaces' : later.laidOut ? 'repeats' : 'aside';
  }
  if (says(between, FRAMES.fallback)) return 'joins';
  if (says(between, CLAIMS.reconsiders)) return 'replaces';
  const faulted = between.some(objects);
  if (several && !faulted && (earlier.final || !later.final)) return 'joins';
  if (later.final || !earlier.laidOut) return 'replaces';
  if (earlier.final || !later.laidOut) return 'aside';
  return faulted || between.length > REACH.before || says(between, FRAMES.concludes) ? 'replaces' : 'joins';
}

/** Applies a correction that changes some entities without showing the whole solution again. */
function amended(solution: Framed, statements: Statement[]): Framed {
  const turn = solution.sequel.find(({ text }) => FRAMES.amends.test(text));
  if (!turn) return solution;
  let assignment = [...solution.assignment];
  let { last } = solution;
  for (const { first, placements } of statements) {
    if (first.index < turn.index || first.index > turn.index + REACH.after || CLAIMS.local.test(first.text)) continue;
    const exchange = placements.length === 0 && FRAMES.swaps.test(first.text) && swapped(assignment, first);
    if (exchange) [assignment, last] = [exchange, first];
    for (const { entity, value } of placements) if (entity > 0) assignment[entity - 1] = value;
    if (placements.length > 0) last = first;
  }
  return { ...solution, assignment, last };
}
