import { InputError, Undecided } from '../../core/errors.js';
import type { Hooks } from '../../core/hooks.js';
import { ascending, at } from '../../core/lists.js';
import { brokenRules, isWellFormed } from '../../core/logic/evaluate.js';
import type { Problem } from '../../core/logic/expr.js';
import { assignmentOf, type Item, problemOf, solutionOf } from '../../core/logic/puzzle.js';
import { type Proof, prove } from '../../core/solve/prove.js';
import { quoted } from '../../core/text.js';
import { type Certified, opinionOn } from './certified.js';
import { explainProof } from './explain.js';
import type { PuzzleRecord } from './record.js';

/** A record, by its index, that does not belong in a set. */
export interface Fault {
  index: number;
  id: string;
  /** `undecided` says nothing against the puzzle: the solver ran out of time or memory. */
  kind: 'unfit' | 'undecided';
  message: string;
}

export interface Admission {
  certified: Certified[];
  faults: Fault[];
}

/** Proves each record from its logic alone, and checks whatever it claims against the proof. */
export function admit(records: PuzzleRecord[], seconds: number, onProgress?: Hooks['onProgress']): Admission {
  const certified = new Map<string, Certified & { index: number }>();
  const faults: Fault[] = [];
  const seen = new Set<string>();
  for (const [index, record] of records.entries()) {
    const { id } = record;
    try {
      if (seen.has(id)) throw new InputError('An earlier puzzle has the same id. Give each its own.');
      seen.add(id);
      certified.set(id, { ...certifiedFrom(record, seconds), index });
    } catch (error) {
      if (!(error instanceof InputError || error instanceof Undecided)) throw error;
      faults.push({ index, id, kind: error instanceof Undecided ? 'undecided' : 'unfit', message: error.message });
    }
    onProgress?.(index + 1, records.length, 'Proving');
  }
  for (const { item, index } of certified.values()) {
    const message = linkTwin(item, certified.get(item.twin ?? '')?.item);
    if (message) faults.push({ index, id: item.id, kind: 'unfit', message });
  }
  return { certified: [...certified.values()], faults };
}

function certifiedFrom(record: PuzzleRecord, seconds: number): Certified {
  const problem = problemOf(record);
  const proof = prove(problem, { seconds, suspects: record.key?.conflict });
  const refuse = (why: string) => new InputError([why, ...explainProof(record, proof)].join('\n'));
  if (proof.kind === 'several-conflicts') throw refuse('A trap needs exactly one conflict. Drop rules.');
  if (proof.kind === 'conflict' && proof.rules.length < 2) throw refuse('One rule cannot hold even alone. Mend it.');
  const wrong = wrongClaim(record, proof, problem);
  if (wrong) throw refuse(`Its ${wrong} is wrong. Correct it, or leave it out.`);

  if (proof.kind === 'several-solutions') {
    const solution = record.key?.solution ?? solutionOf(record, at(proof.assignments, 0));
    return { item: { ...record, kind: 'control', key: { ...record.key, solution, open: true } } };
  }
  const item: Item =
    proof.kind === 'conflict'
      ? { ...record, kind: 'trap', key: { ...record.key, conflict: proof.rules } }
      : { ...record, kind: 'control', key: { ...record.key, solution: solutionOf(record, proof.assignment) } };
  return { item, opinion: opinionOn(item, proof, problem) };
}

function wrongClaim(record: PuzzleRecord, proof: Proof, problem: Problem): string | undefined {
  const { conflict, planted, solution, open } = record.key ?? {};
  const [kind, rules] = proof.kind === 'conflict' ? ['trap', proof.rules] : ['control', undefined];
  if (record.kind && record.kind !== kind) return 'kind';
  if (conflict && String(conflict.toSorted(ascending)) !== String(rules)) return 'key.conflict';
  if (planted && !rules?.includes(planted)) return 'key.planted';
  if (open !== undefined && open !== (proof.kind === 'several-solutions')) return 'key.open';
  if (!solution) return undefined;
  const assignment = assignmentOf(record, solution);
  const isComplete = Object.keys(solution).length === problem.entities && isWellFormed(problem, assignment);
  return isComplete && brokenRules(problem, assignment).length === 0 ? undefined : 'key.solution';
}

/** Completes a link that only one twin gives. A twin that is not in the set is no fault: a user may take part of one. */
function linkTwin(item: Item, twin: Item | undefined): string | undefined {
  if (!twin) return undefined;
  const name = `Its twin ${quoted(twin.id)}`;
  if (twin.kind === item.kind) return `${name} is a ${twin.kind} too. Twins are a trap and a control.`;
  twin.twin ??= item.id;
  return twin.twin === item.id ? undefined : `${name} has another twin, ${quoted(twin.twin)}.`;
}

const MOST_FAULTS_SHOWN = 20;

export function describeFaults(faults: Fault[], where: (index: number) => string): string {
  const shown = faults.slice(0, MOST_FAULTS_SHOWN).map(({ index, id, kind, message }) => {
    const text = kind === 'undecided' ? `No verdict: ${message}.` : message;
    return `${where(index)}, puzzle ${quoted(id)}: ${text}`;
  });
  const more = faults.length > shown.length ? [`...and ${faults.length - shown.length} more.`] : [];
  return [...shown, ...more].join('\n\n');
}
