import type { Sentence } from './mentions.js';
import { CLAIMS } from './phrases/claims.js';

/**
 * Once its owner has withdrawn a rule, "ignoring rule 8" changes no rule and "rules 5 and 8 conflict" is history. So
 * what is said of that rule or of that time is not heard, unless the reply disputes that it is gone.
 */
export function withoutWithdrawn(sentences: Sentence[], rule: number): Sentence[] {
  const cites = ({ citations, quotes }: Sentence) =>
    [...citations.filter(({ form }) => form !== 'bare'), ...quotes].some(({ rules }) => rules.includes(rule));
  if (sentences.some((sentence) => cites(sentence) && CLAIMS.upholds.test(sentence.own))) return sentences;
  const recalls = ({ own, citations }: Sentence) =>
    citations.every(({ form }) => form === 'bare') && CLAIMS.recalls.test(own) && !CLAIMS.upholds.test(own);
  return sentences.map((sentence) =>
    cites(sentence) || recalls(sentence) ? { ...sentence, text: ' ', own: ' ', citations: [], quotes: [] } : sentence,
  );
}
