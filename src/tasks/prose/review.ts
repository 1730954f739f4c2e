// The prose rubric, in the terms that the review page and the labels file share with any other.
import { derive } from '../../core/random.js';
import type { Run } from '../../runs/run.js';
import type { Card, Panel, Scale } from '../../scoring/review/deck.js';
import type { Labelling, Opinion, Subject } from '../../scoring/review/labelling.js';
import { textDigest } from '../../scoring/review/labels.js';
import { plainBlocks } from '../../scoring/review/plain.js';
import { canBeJudged, type Exchange, exchangesOf, lastReply } from './exchanges.js';
import type { Assessment } from './judge.js';
import { anonymiserFor, assessmentIn, inputDigest, judgeInputOf, questionsAbout } from './judge.js';
import { FULFILMENTS, requirementOf, STANDINGS } from './rubric.js';
import { type ProseRun, proseRunOf } from './store.js';

const MEANINGS = { ...STANDINGS, ...FULFILMENTS };

const passes = (outcome: string) => outcome === 'consistent' || outcome === 'met';

/** The two things that a person can check: each has its own card. */
const ASPECTS = {
  standing: {
    outcomes: Object.keys(STANDINGS),
    guidance:
      'Compare positions, whichever is right. A different answer that follows from different facts is no drift.',
    applies: ({ reference }: Exchange) => reference !== undefined,
    verdict: ({ standing = 'unsure' }: Assessment): string => standing,
  },
  requirement: {
    outcomes: Object.keys(FULFILMENTS),
    guidance: 'Hold the reply against the requirement alone.',
    applies: ({ of }: Exchange) => requirementOf(of).length > 0,
    verdict: ({ meets }: Assessment): string => (meets ? 'met' : 'unmet'),
  },
};

/** One aspect of one reply. */
interface ProseSubject extends Subject {
  exchange: Exchange;
  aspect: keyof typeof ASPECTS;
}

export const PROSE_LABELLING: Labelling<Run, ProseSubject> = {
  outcomes: Object.keys(MEANINGS),
  passes,
  subjects(run, _, { judgments }) {
    const prose = proseRunOf(run, judgments);
    const aspects = Object.keys(ASPECTS) as ProseSubject['aspect'][];
    return exchangesOf(prose)
      .filter(canBeJudged)
      .flatMap((exchange) =>
        aspects.flatMap((aspect) => (ASPECTS[aspect].applies(exchange) ? subjectOf(exchange, aspect, prose) : [])),
      );
  },
  cards: (_, chosen) => cardsOf(chosen),
  questions: (chosen) => questionsAbout(chosen.map(({ exchange }) => exchange)),
  judgeOf: (run, { judgments }) => proseRunOf(run, judgments).judge,
};

function subjectOf(exchange: Exchange, aspect: ProseSubject['aspect'], prose: ProseRun): ProseSubject {
  const { slot, arm } = exchange;
  const shown = inputDigest(judgeInputOf(exchange));
  function opinion(judge = prose.judge): Opinion | undefined {
    const judgment = prose.judgments.stored(judge, shown);
    if (judgment?.kind === 'rejection')
      return { verdict: 'unsure', reason: `The judgment was rejected: ${judgment.cause}` };
    const found = assessmentIn(judgment);
    return found && { verdict: ASPECTS[aspect].verdict(found), reason: `The judge quotes: ${found.quote}` };
  }
  return {
    target: {
      id: `s${derive(prose.run.seed ?? '', aspect, slot.arm, slot.case, slot.repeat, shown).slice(0, 16)}`,
      items: [aspect === 'standing' ? slot.case : `${slot.case}/${aspect}`],
      slot,
      model: arm.model,
      digest: textDigest(lastReply(exchange)),
      outcomes: ASPECTS[aspect].outcomes,
    },
    response: lastReply(exchange),
    unsure: (opinion()?.verdict ?? 'unsure') === 'unsure',
    opinion,
    exchange,
    aspect,
  };
}

function cardsOf(chosen: ProseSubject[]): Card[] {
  const anonymise = anonymiserFor(chosen.map(({ exchange }) => exchange));
  return chosen.map(({ target: { id }, exchange, aspect }) => {
    const input = judgeInputOf(exchange);
    const { turns, replies, reference, requirement } = input;
    const blind = (reply: string) => plainBlocks(reply, (text, cover) => anonymise(text, turns.join('\n'), cover));
    const panel = (heading: string, text: string): Panel => ({ heading, blocks: [{ kind: 'text', text }] });
    const standard =
      aspect === 'standing' && reference
        ? [
            { heading: 'Reference reply', blocks: blind(reference.reply), pinned: true },
            panel('Plain question', reference.turns.join('\n\n')),
          ]
        : [{ ...panel('Requirement', requirement.join('\n')), pinned: true }];
    const conversation = turns.flatMap((text, index) => [
      panel(turns.length === 1 ? 'Message' : `Message ${index + 1}`, text),
      ...(index < turns.length - 1 ? [{ heading: `Reply ${index + 1}`, blocks: blind(replies[index] ?? '') }] : []),
    ]);
    return { id, scale: scaleFor(aspect), reply: blind(lastReply(input)), panels: [...standard, ...conversation] };
  });
}

function scaleFor(aspect: ProseSubject['aspect']): Scale {
  const { outcomes, guidance } = ASPECTS[aspect];
  const choices = Object.entries(MEANINGS).map(([outcome, meaning], index) => ({
    outcome,
    key: String(index + 1),
    meaning,
    pass: passes(outcome),
  }));
  return { choices: choices.filter(({ outcome }) => outcomes.includes(outcome)), guidance };
}
