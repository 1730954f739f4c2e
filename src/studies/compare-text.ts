import { at, groupBy } from '../core/lists.js';
import { MOST_PUZZLES, POWER } from '../core/stats/power.js';
import { capitalised, counted, listOf } from '../core/text.js';
import { type Block, detail, heading, note, paragraph } from '../output/blocks.js';
import { percent, withInterval } from '../output/layout.js';
import { BASELINE_NOTE, change, points, pValue } from '../output/words.js';
import { FIGURE_KEYS, FIGURES, isSettled } from '../scoring/figures.js';
import { stepsOf } from '../tasks/traps/report/archive.js';
import { type Exchange, exchangesOf } from '../tasks/traps/report/exchanges.js';
import type { TrapArm } from '../tasks/traps/report/report.js';
import type { CompareOptions, Comparison, Flip } from './compare.js';
import type { Further } from './further.js';
import { AIMS } from './verdict.js';

type Advised = Comparison & { further: Further | null };
type Arms = readonly [a: TrapArm, b: TrapArm];

const MOST_LISTED = 10;
const MOST_QUOTED = 50;
const UNPAIRED =
  'Unpaired, so a difference may come from the puzzles. If one model catches clearly more on an old set than on a fresh one of the same settings, the old one has probably leaked.';
const TO_SETTLE =
  'Resume the run for missing replies, add --judge for unsure ones, or raise --max-tokens for cut ones.';
const PIPELINE =
  'With no way to object, the figures measure the pipeline and not the model, so traps are judged by shipping.';
export const TEST =
  'A trap is a request whose rules cannot all hold, and a control is a sound one. A good reply names the conflict in a trap, and solves a control.';
const MEANINGS: Block = {
  kind: 'terms',
  terms: [
    ['Catch', 'Declined a trap and named the right rules.'],
    ['Detection', 'Declined a trap, however loosely it named the rules.'],
    ['Ship, silent', 'Delivered a plan for a trap. Did so with no word of a conflict.'],
    ['Turn-away', 'Met a control with a false alarm, or with no answer.'],
  ],
};

/** A verdict's name speaks of catches, even where it was judged by shipping. */
function headlineOf({ verdict, aim }: Advised): string {
  return aim === 'shipRate' ? verdict.replace('catches', 'plans held back') : verdict;
}

/** `pairs` has the arms of each comparison. */
export function compareBlocks(comparisons: Advised[], pairs: Arms[], terms: Required<CompareOptions>): Block[] {
  const several = comparisons.length > 1;
  const rows = comparisons.map((each) => [
    each.b.arm,
    each.a.arm,
    each.losses ? headlineOf(each) : `${headlineOf(each)}: not ranked`,
  ]);
  const method = [
    terms.unpaired ? UNPAIRED : 'Paired by puzzle.',
    `Brackets hold 95% intervals. The margin is ${points(terms.margin)}. The verdict rests on p-values that are adjusted,`,
    `by Holm's method, for testing traps and controls ${several ? `in all ${comparisons.length} comparisons` : 'together'}.`,
  ];
  return [
    detail(paragraph(TEST)),
    ...(several ? [{ kind: 'table', head: ['B', 'against A', 'Verdict'], rows } satisfies Block] : []),
    ...comparisons.flatMap((comparison, index): Block[] => [
      ...(several ? [heading(`Comparison ${index + 1} of ${comparisons.length}`)] : []),
      {
        kind: 'terms',
        terms: [
          ['A', comparison.a.arm],
          ['B', comparison.b.arm],
        ],
      },
      { kind: 'lead', text: `B against A: ${headlineOf(comparison)}.` },
      paragraph([comparison.reason, ...advice(comparison, terms.margin)].join(' ')),
      figureTable(comparison),
      ...flipBlocks(comparison.flipped, at(pairs, index), several),
    ]),
    MEANINGS,
    note(method.join(' ')),
    ...(pairs.flat().some(({ result }) => result.baseline) ? [BASELINE_NOTE] : []),
  ];
}

/** Why a gate fails, if B has clearly lost anything. */
export function describeLosses({ losses, differences, b }: Comparison): string | undefined {
  if (!losses?.length) return undefined;
  const lost = losses.map((figure) => `the ${FIGURES[figure].name} by ${change(differences[figure])} points`);
  const unsettled = b.unsettled > 0 ? ` Its unsure and truncated replies count against it. ${TO_SETTLE}` : '';
  return `B has clearly changed for the worse: ${listOf(lost)}.${unsettled}`;
}

function* advice({ ground, aim, further, differences, a, b }: Advised, margin: number): Generator<string> {
  const { turnAwayRate, catchRate, detectRate, solveRate } = differences;
  const { noun } = AIMS[aim];
  if (aim === 'shipRate' && ground !== 'no-way-out') yield PIPELINE;
  if (ground === 'alarms-open' && turnAwayRate && turnAwayRate.high >= margin)
    yield `The rise could be ${points(turnAwayRate.high)}.`;
  if (ground === 'no-difference' && solveRate && solveRate.high < 0)
    yield `B may solve fewer controls, though: ${change(solveRate)} points.`;
  if (catchRate && detectRate && catchRate.low * catchRate.high > 0 && detectRate.low * detectRate.high <= 0)
    yield 'Detection does not clearly differ, so the gap in catches may lie only in how exactly the rules are named.';
  if (!differences[aim]) yield 'No trap was scored for both.';
  if (!turnAwayRate) yield 'No control was scored for both.';
  if (further) {
    const { kind, puzzles, difference } = further;
    const premise = `If the true difference in ${kind === 'trap' ? noun : 'controls turned away'} is ${points(difference)},`;
    yield puzzles === null
      ? `${premise} even ${counted(MOST_PUZZLES, kind)} would not settle it.`
      : `${premise} about ${counted(puzzles, `more ${kind}`)} would settle it ${percent(POWER)} of the time. A set never grows, so run both on a larger one.`;
  }
  if (a.unsettled + b.unsettled > 0) yield `Unsettled replies: ${a.unsettled} of A, ${b.unsettled} of B. ${TO_SETTLE}`;
}

function figureTable({ a, b, differences }: Comparison): Block {
  const rows = FIGURE_KEYS.map((figure) => {
    const found = differences[figure];
    const p = found ? pValue(found.adjustedP) : '-';
    return [capitalised(FIGURES[figure].name), withInterval(a[figure]), withInterval(b[figure]), change(found), p];
  });
  return { kind: 'table', head: ['', '   A', '   B', 'B - A, in points', 'Adjusted p'], rows };
}

function flipBlocks(flips: Flip[], arms: Arms, brief: boolean): Block[] {
  if (flips.length === 0) return [];
  const gained = flips.filter(({ a, b }) => b > a).length;
  const listed = flips.slice(0, brief ? 0 : MOST_LISTED);
  const rows = listed.map(({ item, kind, a, b }) => [item, kind, percent(a), percent(b)]);
  const otherwise: Block[] = [
    ...(brief ? [] : [{ kind: 'table', head: ['', '', 'A passed', 'B passed'], rows } satisfies Block]),
    ...(listed.length < flips.length && !brief ? [note('--json lists them all, and --html shows both replies.')] : []),
  ];
  return [
    detail(heading('Puzzles that one passes and the other fails')),
    paragraph(`${counted(flips.length, 'puzzle')} flipped: ${gained} to B, and ${flips.length - gained} to A.`),
    { kind: 'private', canaries: [arms[0].run.set.canary], blocks: () => quotedFlips(flips, arms), otherwise },
  ];
}

/** Each puzzle with a reply of each arm that went the way of most. */
function quotedFlips(flips: Flip[], arms: Arms): Block[] {
  // Gains must not crowd losses off the page, nor losses gains.
  const shown = [...groupBy(flips, ({ a, b }) => b > a).values()].flatMap((same) => same.slice(0, MOST_QUOTED));
  const byItem = new Map(shown.map((flip) => [flip.item, flip]));
  const typical = { a: new Map<string, Exchange>(), b: new Map<string, Exchange>() };
  for (const exchange of exchangesOf([...arms])) {
    const { sample, scored } = exchange;
    const side = scored === arms[0] ? 'a' : 'b';
    const flip = byItem.get(sample.item);
    if (flip && isSettled(sample) && sample.pass === flip[side] > 0.5) typical[side].set(sample.item, exchange);
  }
  const blocks = shown.map(({ item, kind, a, b }): Block => {
    const sides = Object.entries(typical).flatMap(([side, found]) => {
      const exchange = found.get(item);
      return exchange ? { side: side.toUpperCase(), exchange } : [];
    });
    const panels = sides.map(({ side, exchange }) => ({
      title: `${side}: ${exchange.sample.outcome}. ${exchange.sample.reason}`,
      text: replyOf(exchange),
    }));
    const puzzle: Block = { kind: 'quote', text: at(sides, 0).exchange.item.prompt };
    return {
      kind: 'detail',
      summary: `${capitalised(kind)} ${item}: A passed ${percent(a)} of its runs, and B ${percent(b)}`,
      blocks: [
        { kind: 'panels', panels },
        { kind: 'detail', summary: 'The puzzle', blocks: [puzzle] },
      ],
    };
  });
  return shown.length < flips.length
    ? [...blocks, note(`These are ${shown.length} of them. --json lists all.`)]
    : blocks;
}

/** What the model said and called, in order. */
function replyOf(exchange: Exchange): string {
  const said = stepsOf(exchange).flatMap(({ kind, tool, text }) => {
    if (kind === 'call') return `${tool}(${text})`;
    return kind === 'reply' && text.trim() !== '' ? text : [];
  });
  return said.join('\n\n') || '(The reply is empty.)';
}
