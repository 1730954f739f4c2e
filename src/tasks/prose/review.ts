// The prose rubric, in the terms that the review page and the labels file share with any other.
import { derive } from '../../core/random.js';
import { agreementOf } from '../../scoring/review/agreement.js';
import type { Calibration, Compared } from '../../scoring/review/calibration.js';
import type { Card, Panel, Scale } from '../../scoring/review/deck.js';
import { type Labels, readLabels, type Target, textDigest } from '../../scoring/review/labels.js';
import { plainBlocks } from '../../scoring/review/plain.js';
import type { Assessment } from './assessment.js';
import { canBeJudged, type Exchange, exchangesOf, lastReply } from './exchanges.js';
import { anonymiserFor, assessmentIn, judgmentOf } from './judge.js';
import { dossierDigest, dossierOf } from './question.js';
import { FULFILMENTS, requirementOf, STANDINGS } from './rubric.js';
import type { ProseRun } from './store.js';

const MEANINGS = { ...STANDINGS, ...FULFILMENTS };
export const PROSE_OUTCOMES = Object.keys(MEANINGS);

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
export interface Point extends Target {
  exchange: Exchange;
  aspect: keyof typeof ASPECTS;
}

export type ProseLabels = Labels<Point, string>;

export function pointsOf(prose: ProseRun): Point[] {
  const aspects = Object.keys(ASPECTS) as Point['aspect'][];
  return exchangesOf(prose)
    .filter(canBeJudged)
    .flatMap((exchange) =>
      aspects
        .filter((aspect) => ASPECTS[aspect].applies(exchange))
        .map((aspect) => {
          const { slot, arm } = exchange;
          const shown = dossierDigest(dossierOf(exchange));
          return {
            id: `s${derive(prose.run.seed ?? '', aspect, slot.arm, slot.case, slot.repeat, shown).slice(0, 16)}`,
            items: [aspect === 'standing' ? slot.case : `${slot.case}/${aspect}`],
            arm: arm.name,
            model: arm.model,
            run: slot.repeat,
            digest: textDigest(lastReply(exchange)),
            outcomes: ASPECTS[aspect].outcomes,
            exchange,
            aspect,
          };
        }),
    );
}

export function proseLabelsFor(prose: ProseRun, file: string): Promise<ProseLabels> {
  return readLabels(file, pointsOf(prose), PROSE_OUTCOMES);
}

export function proseCards(points: Point[]): Card[] {
  const anonymise = anonymiserFor(points.map(({ exchange }) => exchange));
  return points.map(({ id, exchange, aspect }) => {
    const dossier = dossierOf(exchange);
    const { turns, replies, reference, requirement } = dossier;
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
    return { id, scale: scaleFor(aspect), reply: blind(lastReply(dossier)), panels: [...standard, ...conversation] };
  });
}

function scaleFor(aspect: Point['aspect']): Scale {
  const { outcomes, guidance } = ASPECTS[aspect];
  const choices = Object.entries(MEANINGS).map(([outcome, meaning], index) => ({
    outcome,
    key: String(index + 1),
    meaning,
    pass: passes(outcome),
  }));
  return { choices: choices.filter(({ outcome }) => outcomes.includes(outcome)), guidance };
}

interface Opinion {
  verdict: string;
  reason?: string;
}

/** A failed call says nothing of the judge, and gives no opinion. An answer that was rejected is an unsure one. */
export function judgesOpinion({ exchange, aspect }: Point, { judge, judgments }: ProseRun): Opinion | undefined {
  const judgment = judgmentOf(exchange, judge, judgments);
  if (judgment?.kind === 'rejection')
    return { verdict: 'unsure', reason: `The judgment was rejected: ${judgment.cause}` };
  const assessment = assessmentIn(judgment);
  return (
    assessment && { verdict: ASPECTS[aspect].verdict(assessment), reason: `The judge quotes: ${assessment.quote}` }
  );
}

export function compareWithLabels(
  { labels }: ProseLabels,
  opinionOf: (point: Point) => Opinion | undefined,
): Calibration {
  const pairs = [...labels].flatMap(([point, label]): Compared[] => {
    const { id: sample, arm, run, exchange } = point;
    const opinion = opinionOf(point);
    return opinion
      ? [{ sample, item: exchange.slot.case, arm, run, label, ...opinion, response: lastReply(exchange) }]
      : [];
  });
  return agreementOf(pairs, passes);
}

/** Once every label has an opinion beside it, the run keeps the result, which is what ends the report's warning. */
export function calibrateProseJudge(prose: ProseRun, labels: ProseLabels): Calibration {
  const calibration = compareWithLabels(labels, (point) => judgesOpinion(point, prose));
  const { compared, passAgreement } = calibration;
  if (passAgreement && compared === labels.labels.size) {
    prose.judgments.add({ kind: 'calibration', judge: prose.judge, labels: compared, agreement: passAgreement.value });
  }
  return calibration;
}
