import { anonymiser } from '../../scoring/judge/identity.js';
import { askEach, type Judge, type Pacing } from '../../scoring/judge/judge.js';
import type { Judgment, Judgments } from '../../scoring/judge/judgments.js';
import { type Assessment, assessmentFrom, assessmentSchema } from './assessment.js';
import { canBeJudged, type Exchange } from './exchanges.js';
import { type Dossier, dossierDigest, dossierOf, questionFor } from './question.js';

/** Asks about each exchange that has no good judgment yet, and stores what comes of it. Returns the new judgments. */
export function judgeExchanges(
  judge: Judge,
  exchanges: Exchange[],
  judgments: Judgments,
  pacing: Pacing,
): Promise<Judgment[]> {
  const anonymise = anonymiserFor(exchanges);
  const pending = new Map<string, Dossier>();
  for (const dossier of exchanges.filter(canBeJudged).map(dossierOf)) {
    const digest = dossierDigest(dossier);
    if (!assessmentIn(judgments.find(judge.name, digest))) pending.set(digest, dossier);
  }
  return askEach(judge, pending, judgments, pacing, (dossier) => {
    const blind = (reply: string) =>
      anonymise(reply, dossier.turns.join('\n'), (_, kind) => (kind === 'name' ? '[name]' : ''));
    const { reference, replies } = dossier;
    const shown = {
      ...dossier,
      replies: replies.map(blind),
      reference: reference && { ...reference, reply: blind(reference.reply) },
    };
    return {
      messages: questionFor(shown),
      read: (text) => ({ kind: 'assessment', assessment: assessmentFrom(text, shown) }),
    };
  });
}

/** Equal exchanges share a call, so there may be fewer. */
export function mostCallsFor(exchanges: Exchange[], judge: string, judgments: Judgments): number {
  const mayBeWhole = ({ state }: Exchange) => state === 'whole' || state === 'missing';
  return exchanges.filter(
    (each) =>
      mayBeWhole(each) && mayBeWhole(each.reference ?? each) && !assessmentIn(judgmentOf(each, judge, judgments)),
  ).length;
}

export function anonymiserFor(exchanges: Exchange[]) {
  return anonymiser(exchanges.map(({ arm: { name, model }, served }) => ({ name, model, served })));
}

export function judgmentOf(exchange: Exchange, judge: string, judgments: Judgments): Judgment | undefined {
  return canBeJudged(exchange) ? judgments.find(judge, dossierDigest(dossierOf(exchange))) : undefined;
}

export function assessmentIn(judgment: Judgment | undefined): Assessment | undefined {
  return judgment?.kind === 'assessment' ? assessmentSchema.safeParse(judgment.assessment).data : undefined;
}
