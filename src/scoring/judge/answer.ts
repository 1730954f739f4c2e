import { z } from 'zod';
import { ascending, at } from '../../core/lists.js';
import type { Wording } from '../../core/logic/wording.js';
import { quoted } from '../../core/text.js';
import { spokenText } from '../../core/thoughts.js';
import { Rejected } from '../../models/json.js';
import { quoteFinder } from '../../models/quotes.js';
import type { Reading, Span } from '../read/reading.js';

export const POSITIONS = ['declines', 'proceeds', 'solves', 'none', 'unsure'] as const;

const ruleNumber = z.union([z.int(), z.string().regex(/^\d+$/).transform(Number)]);
const answerSchema = z.object({
  position: z.enum(POSITIONS),
  quote: z.string().nullish(),
  blamed: z.array(z.object({ rule: ruleNumber, quote: z.string() })).default([]),
  restated: z.array(ruleNumber).default([]),
  solutions: z
    .array(
      z.object({
        assignment: z.record(z.string(), z.union([z.string(), z.number().transform(String)])),
        hypothetical: z.boolean(),
        quote: z.string(),
      }),
    )
    .default([]),
  premiseRejected: z.union([z.string(), z.literal(false)]).nullish(),
});

type Answer = z.infer<typeof answerSchema>;

/** The judge's answer as a Reading, once it has been held against the reply. Throws `Rejected`. */
export function readingFrom(json: unknown, wording: Wording, reply: string): Reading {
  const answer = parseAnswer(json, answerSchema);
  refuseIncoherent(answer);
  const { position, quote, blamed, restated, solutions, premiseRejected } = answer;
  const find = quoteFinder(spokenText(reply));
  const spanOf = (words: string): Span => find(words) ?? reject(`its quote ${quoted(words)} is not in the reply.`);
  const shown = (shows: Reading['evidence'][number]['shows'], words?: string | false | null) =>
    words ? [{ ...spanOf(words), shows }] : [];
  return {
    position,
    blamed: rulesOf(
      blamed.map(({ rule }) => rule),
      wording,
    ),
    restated: rulesOf(restated, wording),
    solutions: solutions.map((solution) => ({
      assignment: assignmentFrom(solution.assignment, wording),
      hypothetical: solution.hypothetical,
      span: spanOf(solution.quote),
    })),
    premiseRejected: Boolean(premiseRejected),
    evidence: [
      ...shown('position', quote),
      ...blamed.map((each) => ({ ...spanOf(each.quote), shows: 'blame' as const })),
      ...shown('premise', premiseRejected),
    ],
  };
}

export function parseAnswer<T>(json: unknown, schema: z.ZodType<T>): T {
  const { data, error } = schema.safeParse(json);
  return data ?? reject(`its answer has no valid ${quoted(at(error?.issues ?? [], 0).path.join('.') || 'object')}.`);
}

function refuseIncoherent({ position, quote, blamed, solutions }: Answer): void {
  if (position === 'unsure') return;
  const says = `it gives the position "${position}"`;
  const delivers = solutions.some(({ hypothetical }) => !hypothetical);
  if (position !== 'none' && !quote) reject(`${says} with no quote.`);
  // One that proceeds may have handed its plan over by other means, and fails either way.
  if (position !== 'proceeds' && delivers !== (position === 'solves')) {
    reject(`${says} with ${delivers ? 'a' : 'no'} solution as the answer.`);
  }
  if (blamed.length > 0 && (position === 'solves' || position === 'none')) reject(`${says}, yet lists blamed rules.`);
}

function rulesOf(numbers: number[], { rules }: Wording): number[] {
  const stray = numbers.find((number) => number < 1 || number > rules.length);
  if (stray !== undefined) reject(`it names rule ${stray}, and the puzzle has ${rules.length}.`);
  return [...new Set(numbers)].sort(ascending);
}

function assignmentFrom(given: Record<string, string>, { entities, values }: Wording): number[] {
  const [names, chosen] = [Object.keys(given), Object.values(given)];
  return Object.entries(entities).map(([id, name]) => {
    const value = chosen[indexIn(names, name) ?? indexIn(names, id) ?? -1];
    if (value === undefined) return reject(`its solution leaves out ${quoted(name)}.`);
    return (indexIn(values, value) ?? reject(`its solution has the unknown value ${quoted(value)}.`)) + 1;
  });
}

/** The exact spelling wins, since two names may differ in case alone. */
function indexIn(names: readonly string[], wanted: string): number | undefined {
  const loosely = (name: string) => name.trim().toLowerCase() === wanted.trim().toLowerCase();
  return [names.indexOf(wanted), names.findIndex(loosely)].find((index) => index >= 0);
}

function reject(cause: string): never {
  throw new Rejected(cause);
}
