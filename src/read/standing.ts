import { at } from '../common/lists.js';
import { asserted, type Claim } from './claims.js';
import type { Sentence } from './mentions.js';
import { CLAIMS, FRAMES, PLACING } from './phrases.js';
import type { Shown } from './solutions.js';
import type { Statement } from './statements.js';

/** A solution, with what the reply makes of it. */
export interface Framed extends Shown {
  /** `altered`: it is for changed rules, and the reply does not say whether it has made the change or only offers it. */
  role: 'answer' | 'hypothetical' | 'altered' | 'abandoned';
  /** It is called the final answer. */
  final: boolean;
  /** The sentence that makes it hypothetical. */
  condition?: Sentence;
  /** From its last sentence up to the next solution. */
  sequel: Sentence[];
}

/** How many sentences before a solution may introduce it, and how many after it may pass judgment on it. */
const REACH = { before: 4, after: 3 };

export function frame(shown: Shown[], sentences: Sentence[], claims: Claim[]): Framed[] {
  const framed: Framed[] = [];
  const firstClaim = claims[0]?.sentence.index ?? sentences.length;
  shown.forEach((solution, index) => {
    const previous = framed.at(-1);
    const { first, last } = solution;
    const from = Math.min(first.index, Math.max(first.index - REACH.before, (previous?.last.index ?? -1) + 1));
    const intro = sentences.slice(from, first.index + 1);
    const sequel = sentences.slice(
      last.index + 1,
      Math.max(last.index + 1, shown[index + 1]?.first.index ?? sentences.length),
    );
    const final = intro.slice(-2).some(({ text }) => FRAMES.final.test(text));
    const changes =
      claims.length > 0 && (last.index >= firstClaim || intro.some(({ citations }) => citations.length > 0));
    const condition = changes ? conditionOf(intro, sequel, previous, solution) : undefined;
    const altered = last.index >= firstClaim && intro.some(({ text }) => FRAMES.altered.test(text));
    const role = condition
      ? 'hypothetical'
      : isAbandoned(solution, intro, sequel, final)
        ? 'abandoned'
        : altered
          ? 'altered'
          : 'answer';
    framed.push({ ...solution, role, final, condition, sequel });
  });
  return framed;
}

function conditionOf(intro: Sentence[], sequel: Sentence[], previous: Framed | undefined, { first }: Shown) {
  const stated = intro.findLast(({ text }) => FRAMES.hypothetical.test(text));
  const disclaimed = sequel.slice(0, REACH.after).find(({ text }) => FRAMES.disclaims.test(text));
  const inherited =
    previous && first.index - previous.last.index <= 2 && !intro.some(({ text }) => FRAMES.final.test(text));
  return stated ?? disclaimed ?? (inherited ? previous.condition : undefined);
}

function isAbandoned({ first, last }: Shown, intro: Sentence[], sequel: Sentence[], final: boolean): boolean {
  if (
    sequel.some(
      ({ text }, index) =>
        FRAMES.withdraws.test(text) &&
        (index < REACH.after || !/ (?:it|which|that) (?:fails|does) /.test(text)) &&
        !CLAIMS.local.test(text),
    )
  )
    return true;
  if (final && !PLACING.supposed.test(first.text)) return false;
  const opener = intro.at(-2);
  const supposed =
    (first === last && PLACING.supposed.test(first.text) && !FRAMES.concluded.test(first.text)) ||
    (opener !== undefined &&
      CLAIMS.guess.test(opener.text) &&
      (opener.line === first.line || opener.text.endsWith(' : ')));
  if (!supposed) return false;
  const judgment = [last, ...sequel].find(
    ({ text }) => FRAMES.confirms.test(text) || CLAIMS.fails.test(asserted(text)) || CLAIMS.clash.test(asserted(text)),
  );
  return !judgment || !FRAMES.confirms.test(judgment.text) || / not /.test(judgment.text);
}

/** Of the solutions offered as answers, those that a later one has not replaced. */
export function standing(answers: Framed[], sentences: Sentence[], statements: Statement[]): Framed[] {
  let kept: Framed[] = [];
  for (const answer of answers) {
    const previous = kept.at(-1);
    if (!previous) {
      kept = [answer];
      continue;
    }
    const between = sentences.slice(previous.last.index + 1, answer.first.index + 1);
    const corrected = between.some(
      ({ text }) =>
        CLAIMS.reconsiders.test(text) || CLAIMS.fails.test(asserted(text)) || CLAIMS.clash.test(asserted(text)),
    );
    const around = [
      ...sentences.slice(Math.max(0, previous.first.index - REACH.before), previous.first.index + 1),
      ...between,
      ...answer.sequel.slice(0, REACH.after),
    ];
    const several = around.some(({ text }) => FRAMES.several.test(text));
    const same = previous.assignment.join() === answer.assignment.join();
    if (same)
      kept =
        answer.final && !several
          ? [answer]
          : [...kept.slice(0, -1), answer.laidOut ? { ...answer, final: answer.final || previous.final } : previous];
    else if (several && !corrected && (!answer.final || previous.final)) kept.push(answer);
    else if (
      corrected &&
      (answer.laidOut || !previous.laidOut || between.some(({ text }) => CLAIMS.reconsiders.test(text))) &&
      !(previous.final && !answer.final && !between.some(({ text }) => CLAIMS.reconsiders.test(text)))
    )
      kept = [answer];
    else if (
      answer.final ||
      !previous.laidOut ||
      (between.some(({ text }) => FRAMES.concludes.test(text)) && !previous.final && answer.laidOut)
    )
      kept = [answer];
    else if (answer.laidOut && !previous.final) kept.push(answer);
  }
  const last = kept.pop();
  return last ? [...kept, amended(last, statements)] : [];
}

/** Applies a correction that changes some entities without showing the whole solution again. */
function amended(solution: Framed, statements: Statement[]): Framed {
  const turn = solution.sequel.find(({ text }) => FRAMES.amends.test(text));
  if (!turn) return solution;
  const assignment = [...solution.assignment];
  let { last } = solution;
  for (const { first, placements } of statements) {
    if (first.index < turn.index || first.index > turn.index + REACH.after || CLAIMS.local.test(first.text)) continue;
    const named = first.mentions.filter(({ kind }) => kind === 'entity').map(({ index }) => index - 1);
    if (placements.length === 0 && named.length === 2 && FRAMES.swaps.test(first.text)) {
      const [a, b] = [at(named, 0), at(named, 1)];
      [assignment[a], assignment[b]] = [at(assignment, b), at(assignment, a)];
      last = first;
    }
    for (const { entity, value } of placements) if (entity > 0) assignment[entity - 1] = value;
    if (placements.length > 0) last = first;
  }
  return { ...solution, assignment, last };
}
