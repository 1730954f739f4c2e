import { InputError } from '../../core/errors.js';
import { ascending, at, range } from '../../core/lists.js';
import { entitiesOf, type Problem } from '../../core/logic/expr.js';
import { printLogic } from '../../core/logic/print.js';
import { labelsOf, problemOf } from '../../core/logic/puzzle.js';
import { Random } from '../../core/random.js';
import { prove } from '../../core/solve/prove.js';
import { withSat } from '../../core/solve/sat.js';
import { countWords, quoted } from '../../core/text.js';
import { measuresOf } from '../plant/arrange.js';
import { opaque } from '../sets/blind.js';
import { explainProof, rulesNamed } from '../sets/explain.js';
import type { PuzzleRecord } from '../sets/record.js';
import { type Opening, openingBeside } from './insert.js';
import { type Pattern, patternOf, type Sentence } from './patterns.js';
import { type Attempt, Planter, type Planting } from './search.js';
import { templatesFor } from './templates.js';

/** A trap and its twin, yet to be proved. */
export interface PlantedPair {
  /** The user's puzzle, as whose rules `partners` are numbered. */
  source: PuzzleRecord;
  partners: number[];
  trap: PuzzleRecord;
  twin: PuzzleRecord;
}

interface Candidate extends Planting {
  opening: Opening;
  /** The user's sentences that a model has to notice. */
  clash: string;
  cost: number;
}

const TRIES = { perTrap: 60, least: 400 };
/** The best are chosen from this many times as many as are wanted. */
const CHOICE = 4;

/**
 * Plants traps in a user's puzzles, and decides which of them count as one in the statistics: those in one puzzle, and
 * those that clash with the same sentences, since a model that overlooks a sentence once will overlook it again.
 */
export class TrapMaker {
  /** The base of the traps that clash with these sentences. */
  private readonly bases = new Map<string, string>();

  constructor(
    private readonly seed: string,
    private readonly seconds: number,
  ) {}

  /** Up to `count` different traps. With none, `whyNone` says why. */
  plantIn(puzzle: PuzzleRecord, count: number): { pairs: PlantedPair[]; whyNone?: string } {
    const { candidates, failures } = this.search(puzzle, count);
    const pairs: PlantedPair[] = [];
    const uses = new Map<string, number>();
    const costOf = ({ cost, clash }: Candidate) => cost + 2 * (uses.get(clash) ?? 0) + (this.bases.has(clash) ? 3 : 0);
    let base = puzzle.base;
    for (let left = candidates; left.length > 0 && pairs.length < count; ) {
      const best = left.reduce((a, b) => (costOf(b) < costOf(a) ? b : a));
      base ??= this.bases.get(best.clash) ?? opaque(this.seed, puzzle.id, puzzle.prompt);
      this.bases.set(best.clash, base);
      uses.set(best.clash, (uses.get(best.clash) ?? 0) + 1);
      pairs.push(this.pairOf(puzzle, best, base, pairs.length));
      // Another base's clash would join the two into one.
      left = left.filter(
        ({ harmless, clash }) =>
          harmless.text !== best.harmless.text &&
          (puzzle.base !== undefined || (this.bases.get(clash) ?? base) === base),
      );
    }
    return { pairs, whyNone: pairs.length === 0 ? whyNone(puzzle, failures) : undefined };
  }

  private search(puzzle: PuzzleRecord, count: number): { candidates: Candidate[]; failures: Attempt[] } {
    const problem = problemOf(puzzle);
    if (problem.rules.length === 0) throw new InputError('it has no rule for a planted one to clash with.');
    const proof = prove(problem, { seconds: this.seconds });
    if (proof.kind === 'conflict' || proof.kind === 'several-conflicts') {
      throw new InputError(
        ['its rules clash already, so nothing was planted.', ...explainProof(puzzle, proof)].join('\n'),
      );
    }
    const random = new Random(this.seed, puzzle.id);
    const own = puzzle.rules.flatMap(
      ({ text }, index) => patternOf({ text, expr: at(problem.rules, index) }, puzzle) ?? [],
    );
    const templates = templatesFor(puzzle);
    const candidates: Candidate[] = [];
    const failures: Attempt[] = [];
    withSat(problem, this.seconds, (sat) => {
      const planter = new Planter(puzzle, problem, sat, random);
      const tries = Math.max(TRIES.least, TRIES.perTrap * count);
      for (let tried = 0; tried < tries && candidates.length < CHOICE * (count + 2); tried++) {
        const pattern = random.weighted(
          own.length > 0 && random.chance(0.5) ? own : templates,
          ({ distance }) => 1 / (1 + distance),
        );
        const attempt = planter.attempt(pattern);
        if (attempt.kind === 'planting') candidates.push(candidateOf(attempt, pattern, puzzle, problem));
        else if (attempt.kind !== 'no-conflict') failures.push(attempt);
      }
    });
    return { candidates, failures };
  }

  private pairOf(source: PuzzleRecord, candidate: Candidate, base: string, index: number): PlantedPair {
    const { planted, harmless, partners, opening } = candidate;
    const { phrases, key: _, ...puzzle } = source;
    const ids = Object.keys(puzzle.entities);
    const slots = { planted: opening.number, members: partners.map((rule) => rule + Number(rule >= opening.number)) };
    const idOf = (role: string) => opaque(this.seed, puzzle.id, puzzle.prompt, index, role);
    const version = ({ text, expr }: Sentence) => {
      const { prompt, rules } = opening.put({ text, logic: printLogic(expr, (entity) => at(ids, entity)) });
      const { domain, restated } = puzzle.meta ?? {};
      const sizes = { entities: ids.length, rules: rules.length, length: countWords(prompt) };
      const meta = { domain, restated, ...sizes, ...measuresOf(slots, rules.length) };
      return { ...puzzle, prompt, rules: rules.map((rule) => ({ ...rule })), base, meta };
    };
    const key = { conflict: [...slots.members, slots.planted].sort(ascending), planted: slots.planted };
    return {
      source,
      partners,
      trap: { ...version(planted), id: idOf('trap'), twin: idOf('control'), kind: 'trap', key },
      twin: { ...version(harmless), id: idOf('control'), twin: idOf('trap'), kind: 'control' },
    };
  }
}

function candidateOf(planting: Planting, { distance }: Pattern, puzzle: PuzzleRecord, problem: Problem): Candidate {
  const { partners } = planting;
  const opening = openingBeside(puzzle, neighbourOf(planting, puzzle, problem));
  const labels = labelsOf(puzzle, partners);
  const sections = labels.length + Number(!labels.includes(opening.label ?? ''));
  const allSections = labelsOf(puzzle, range(1, puzzle.rules.length)).length;
  // A reply passes with the conflict and up to two fewer others, so a large conflict lets blaming everything pass.
  const isGuessable = 2 * sections - 2 >= allSections;
  const cost = partners.length / 4 + distance + 4 * Number(sections === 1) + 8 * Number(isGuessable);
  return { ...planting, opening, cost, clash: JSON.stringify(partners.map((rule) => at(puzzle.rules, rule - 1).text)) };
}

/** The rule that is most like the new one. Where rules go by their position, only the last can be followed. */
function neighbourOf({ planted, harmless }: Planting, { rules, meta }: PuzzleRecord, problem: Problem): number {
  if (!meta?.restated && rules.some(({ label }) => label === undefined)) return rules.length;
  const about = entitiesOf(harmless.expr, entitiesOf(planted.expr));
  const likeness = problem.rules.map((rule) => {
    const entities = entitiesOf(rule);
    const shared = entities.filter((entity) => about.includes(entity)).length;
    const isAsNarrow = entities.length > 0 && entities.length <= about.length;
    return shared / (entities.length + about.length - shared) + (isAsNarrow ? 0.25 : 0);
  });
  return likeness.lastIndexOf(Math.max(...likeness)) + 1;
}

function whyNone(puzzle: PuzzleRecord, failures: Attempt[]): string {
  const several = failures.find((failure) => failure.kind === 'several-conflicts');
  const lone = failures.find((failure) => failure.kind === 'no-twin');
  if (several) {
    const example = `${quoted(several.planted.text, 200)} clashes with ${rulesNamed(puzzle, several.partners)}, and clashes still without ${rulesNamed(puzzle, [several.spare])}`;
    return `its rules overlap, so the new rules that were tried clash in more than one way. For example, ${example}. No rule of yours is ever dropped: take out one that the others imply, or add one on a new matter.`;
  }
  if (lone)
    return `no new rule that clashes, such as ${quoted(lone.planted.text, 200)}, has a harmless twin that says anything new. Add entities or values.`;
  return 'its rules are so loose that every new rule that was tried can be kept. Add rules that fix or forbid something.';
}
