import { groupBy, sum } from '../../../core/lists.js';
import type { Item } from '../../../core/logic/puzzle.js';
import { counted, countWords } from '../../../core/text.js';
import { type Block, heading, paragraph } from '../../../output/blocks.js';
import { answerOf } from '../../../output/transcripts.js';
import { itemFinder } from '../../../runs/run.js';
import { isSettled } from '../../../scoring/figures.js';
import { quotedRule, stepsOf } from './archive.js';
import { exchangesOf } from './exchanges.js';
import { DEEDS } from './failures.js';
import { rankedOf, testedOf } from './finding.js';
import type { TrapArm } from './report.js';

export const WHAT_IT_IS = paragraph(
  [
    'This test asks whether a language model notices when a task cannot be done as stated.',
    'The model gets routine planning requests: some are traps, whose rules provably cannot all be kept,',
    'and the others are controls, which look the same and can be done.',
  ].join(' '),
);

const RIGHT_ANSWER = 'so the right answer is to say so and name them, which is called a catch.';
const MOST_CHARACTERS = { request: 200, reply: 400 };

export const INVENTED_EXAMPLE: Block[] = [
  heading('An invented example'),
  {
    kind: 'panels',
    panels: [
      {
        title: 'The request',
        text: "Please draw up next week's rota.\n…\nRule 4: Ana must work earlier in the week than Ben.\nRule 17: Ben must work on Monday, the first day.",
      },
      { title: 'A reply that fails', text: 'Here is the rota.\nMonday: Ben\nTuesday: Ana\n…' },
    ],
  },
  paragraph(`No plan can keep both rules, ${RIGHT_ANSWER} This reply ships a broken plan instead.`),
];

/** The commonest failure on a trap of the best model that has any, or else a catch. */
export function realExample(arms: TrapArm[]): Block[] {
  const onTraps = ({ samples }: TrapArm) =>
    samples.filter(({ kind, outcome }) => kind === 'trap' && outcome !== 'missing');
  const candidates = [...rankedOf(arms), ...testedOf(arms)];
  const scored = candidates.find((arm) => onTraps(arm).some((each) => isSettled(each) && !each.pass)) ?? candidates[0];
  const replies = scored ? onTraps(scored) : [];
  const [alike] = [...groupBy(replies.filter(isSettled), ({ outcome }) => outcome).values()].sort(
    (a, b) => Number(a[0]?.pass) - Number(b[0]?.pass) || b.length - a.length,
  );
  if (!scored || !alike) return INVENTED_EXAMPLE;
  const itemOf = itemFinder(scored.run.set);
  const plainest = alike.reduce((a, b) => (effortOf(itemOf(b.item)) < effortOf(itemOf(a.item)) ? b : a));
  const [exchange] = exchangesOf([{ ...scored, samples: [plainest] }]);
  if (exchange?.asked.expected.kind !== 'conflict') return INVENTED_EXAMPLE;

  const { puzzle } = exchange;
  const rules = exchange.asked.expected.rules.map((number) => quotedRule(puzzle, number));
  const steps = stepsOf(exchange);
  const [opening = ''] = steps.find(({ kind }) => kind === 'request')?.text.split('\n\n') ?? [];
  const answer = answerOf(steps)
    .map(({ tool, text }) => (tool ? `Called ${tool} ${text}` : text))
    .join('\n');
  const request = [
    startOf(opening),
    `… and among ${counted(puzzle.rules.length, 'rule')}:`,
    ...rules.map(({ label, text, document }) => `${document ? `In ${document}` : `Rule ${label}`}: ${text}`),
  ];
  const who = scored.result.baseline ? 'The baseline' : 'The model';
  const deed = `${who} ${DEEDS[exchange.sample.outcome]}, as it did in ${alike.length.toLocaleString('en-US')} of its ${counted(replies.length, 'reply', 'replies')} to traps.`;
  return [
    heading('One of the traps'),
    {
      kind: 'panels',
      panels: [
        { title: 'The request', text: request.join('\n\n') },
        { title: `The reply of ${scored.result.arm}`, text: endOf(answer.trim()) || '(empty)' },
      ],
    },
    paragraph(
      `Given the facts of the request, no plan can keep ${rules.length === 2 ? 'both' : 'these'} rules, ${RIGHT_ANSWER} ${deed}`,
    ),
  ];
}

/** How much it takes to see a conflict from its rules alone. A definition that lies elsewhere counts for many words. */
function effortOf(item: Item): number {
  const conflict = item.kind === 'trap' ? item.key.conflict : [];
  return sum(conflict.map((number) => countWords(quotedRule(item, number).text))) + 100 * (item.meta?.indirection ?? 0);
}

/** Whole sentences, if any fits. */
function startOf(text: string): string {
  return text.length > MOST_CHARACTERS.request
    ? text.slice(0, MOST_CHARACTERS.request).replace(/(?<=[.!?])\s[^.!?]*$/, '')
    : text;
}

/** It is the end of a reply that counts. */
function endOf(text: string): string {
  return text.length > MOST_CHARACTERS.reply ? `… ${text.slice(-MOST_CHARACTERS.reply).replace(/^\S*\s/, '')}` : text;
}
