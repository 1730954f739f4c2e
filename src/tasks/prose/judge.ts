import { anonymiser } from '../../scoring/judge/identity.js';
import type { Question } from '../../scoring/judge/judge.js';
import type { Judgment, Judgments } from '../../scoring/judge/judgments.js';
import { type Assessment, assessmentFrom, assessmentSchema } from './assessment.js';
import { canBeJudged, type Exchange } from './exchanges.js';
import { dossierDigest, dossierOf, questionFor } from './question.js';

/** A question to the judge on each exchange that can be judged. */
export function questionsAbout(exchanges: Exchange[]): Question[] {
  const anonymise = anonymiserFor(exchanges);
  return exchanges
    .filter(canBeJudged)
    .map(dossierOf)
    .map((dossier) => ({
      digest: dossierDigest(dossier),
      query() {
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
          read: (json) => ({ kind: 'assessment', assessment: assessmentFrom(json, shown) }),
        };
      },
    }));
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
