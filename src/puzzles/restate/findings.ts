import { at } from '../../core/lists.js';
import { type Bounds, findClashes } from './clashes.js';
import { locate, type Passage, passageAt, uncovered } from './coverage.js';
import type { Game } from './game.js';
import { type Restatement, valuesOf } from './restatement.js';

export interface Findings {
  /** Only `consistent` speaks for the whole prompt. `undecided` speaks for none of it. */
  verdict: 'clash' | 'consistent' | 'partly-checked' | 'undecided';
  checked: number;
  clashes: {
    /** Empty if the rules can never hold together. */
    situation: { name: string; meaning?: string; value: string }[];
    rules: (Passage & { logic: string })[];
  }[];
  /** Why the search may have missed a clash. */
  cutShort: string | null;
  /** The facts, which rule situations out. */
  assumed: Restatement['facts'];
  /** A quote that is not in the prompt has no line. */
  notChecked: { line: number | null; quote: string; reason: string }[];
}

/** The restatement must have no flaws, so that its rules are the game's. */
export function findingsOn({ restatement, game }: { restatement: Restatement; game: Game }, bounds: Bounds): Findings {
  const { prompt, rules, notRestated, facts } = restatement;
  const spans = locate(
    [...rules, ...notRestated].map(({ quote }) => quote),
    prompt,
  );
  const found = spans.filter((span) => span !== undefined);
  const setAside = notRestated.map(({ quote, reason }, index) => {
    const span = spans[rules.length + index];
    return { ...(span ? passageAt(span, prompt) : { line: null, quote }), reason };
  });
  const unquoted = uncovered(found, prompt).map((span) => ({
    ...passageAt(span, prompt),
    reason: 'no rule quotes this.',
  }));
  const notChecked = [...setAside, ...unquoted].sort((a, b) => (a.line ?? prompt.length) - (b.line ?? prompt.length));

  const search = findClashes(game, bounds);
  const clashes = search.clashes.map((clash) => ({
    situation: clash.when.map(({ entity, value }) => {
      const variable = at(restatement.situation, entity);
      return { name: variable.name, meaning: variable.meaning, value: at(valuesOf(variable), value - 1) };
    }),
    rules: clash.rules.map((rule) => ({
      ...passageAt(at(found, rule), prompt),
      logic: at(rules, rule).logic,
    })),
  }));
  const rest = { checked: rules.length, clashes, cutShort: search.cutShort ?? null, assumed: facts, notChecked };
  return { verdict: verdictOn(rest), ...rest };
}

function verdictOn({ checked, clashes, cutShort, notChecked }: Omit<Findings, 'verdict'>): Findings['verdict'] {
  if (clashes.length > 0) return 'clash';
  if (cutShort !== null || checked === 0) return 'undecided';
  return notChecked.length > 0 ? 'partly-checked' : 'consistent';
}
