import { sum } from '../core/lists.js';
import { counted, listOf } from '../core/text.js';
import { isBaseline } from '../models/arm.js';
import { table, wrap } from '../output/layout.js';
import type { Audit, Filter, Holding, Reversal, Said } from './audit.js';
import { describeFault } from './chain.js';
import type { Verification } from './verify.js';

/** A list in the terminal shows its last rows. */
const MOST_ROWS = 15;
const HMAC = /^[0-9a-f]{64}$/;

const UNANCHORED = `Without an anchor this cannot rule out that entries were cut from the end, or that the whole chain \
was rewritten. To rule out both, check it against an anchor that was taken earlier and kept elsewhere.`;

export function describeVerification({ entries, anchor, anchored, fault }: Verification): string {
  const count = (number: number) => counted(number, 'entry', 'entries');
  if (fault) {
    const mend = '\nAll before it hold. The next append drops the line, which after a crash was never acknowledged.';
    return `The ledger does not hold: ${describeFault(fault)}${fault.kind === 'torn' ? mend : ''}`;
  }
  const head = `The chain of ${count(entries)} holds.\nAnchor: ${anchor}`;
  if (anchored === undefined) return [head, ...wrap(UNANCHORED)].join('\n');
  if (anchored === entries) return `${head}\nIt matches the anchor given.`;
  const later = `It has gained ${count(entries - anchored)} since, which only a newer anchor can vouch for.`;
  return `${head}\nUp to entry ${anchored} it matches the anchor given.\n${later}`;
}

export function describeAudit(audit: Audit, filter: Filter): string {
  const { chain, models, contradictions, holdings } = audit;
  const section = <Row>(title: string, rows: Row[], linesOf: (row: Row) => string[]) => {
    const more = rows.length > MOST_ROWS ? ` (the last ${MOST_ROWS}; --json has all)` : '';
    return rows.length === 0 ? [] : ['', `${title}${more}`, ...rows.slice(-MOST_ROWS).flatMap(linesOf)];
  };
  const about = (row: Holding | Reversal) => `  ${nameOf(row)}, on ${topicIn(row)}`;
  const line = (said: Said, row: Holding | Reversal) => `${claimIn(said, row)} (${placeOf(said)})`;
  return [
    ...cautionsOf(audit),
    ...wrap(summaryOf(audit, filter)),
    ...(chain.anchor ? [`Anchor: ${chain.anchor}`] : []),
    ...(models.length > 0 ? ['', ...table([MODEL_HEAD, ...models.map(modelRow)])] : []),
    ...section('Contradictions', contradictions, (row) => [
      about(row),
      `    held: ${line(row.from, row)}`,
      `    then: ${line(row.to, row)}`,
    ]),
    ...section('Latest claims', holdings, (row) => [
      `${about(row)}: ${historyOf(row)}`,
      `    ${line(row.latest, row)}`,
    ]),
  ].join('\n');
}

export const MODEL_HEAD = ['Model', 'Topics', 'Moved on', 'Statements', 'Contradictions'];

export function modelRow(row: Audit['models'][number]): string[] {
  const counts = [row.topics, row.moved, row.statements, row.contradictions];
  return [nameOf(row), ...counts.map((count) => count.toLocaleString('en-US'))];
}

export function summaryOf({ models, contradictions }: Audit, filter: Filter): string {
  const terms = Object.entries(filter).flatMap(([name, value]) => (value === undefined ? [] : `${name} ${value}`));
  const scope = terms.length > 0 ? ` (${listOf(terms)})` : '';
  if (models.length === 0) return `No statement was found${scope}.`;
  const statements = counted(sum(models.map(({ statements }) => statements)), 'statement');
  const speakers = counted(new Set(models.map(({ model }) => model)).size, 'model');
  return `${counted(contradictions.length, 'contradiction')} in ${statements} by ${speakers}${scope}.`;
}

export function cautionsOf({ chain, revealed, models, holdings }: Audit): string[] {
  const puzzles = holdings.filter(({ origin }) => origin === 'puzzle');
  const strange = revealed && puzzles.length > 0 && puzzles.every(({ topic }) => HMAC.test(topic));
  return [
    ...(chain.fault ? [`${describeVerification(chain)}\nOnly what comes before that entry is shown.`] : []),
    ...(revealed ? ['This audit says which items are traps. Keep it as private as the set.'] : []),
    ...(strange ? ['None of these puzzles is in the set. Check --set.'] : []),
    ...(models.some(isBaseline) ? ['A baseline is an algorithm, not a language model.'] : []),
  ];
}

export function nameOf({ model, prompt }: Pick<Holding, 'model' | 'prompt'>): string {
  return prompt === undefined ? model : `${model} + prompt ${prompt.slice(0, 8)}`;
}

export function topicIn({ origin, topic }: Holding | Reversal): string {
  return origin === 'puzzle' && HMAC.test(topic) ? `puzzle ${topic.slice(0, 8)}` : oneLine(topic);
}

export function claimIn({ claim, quote }: Said, { origin }: Holding | Reversal): string {
  if (origin === 'puzzle' && HMAC.test(claim)) return `answer ${claim.slice(0, 8)}`;
  return oneLine(quote === undefined ? claim : `${claim} Quote: "${quote}"`);
}

/** A claim with a line break could otherwise pass for a row of the audit. */
function oneLine(text: string): string {
  return text.replace(/\s+/g, ' ');
}

export function placeOf({ entry, time, served, judge, durability }: Said): string {
  const marks = [
    served && `served as ${served}`,
    judge && `judged by ${judge}`,
    durability === 'volatile' && durability,
  ];
  return [`entry ${entry}`, time.slice(0, 10), ...marks].filter(Boolean).join(', ');
}

export function historyOf({ statements, contradictions, revisions }: Holding): string {
  return [
    counted(statements, 'statement'),
    ...(contradictions > 0 ? [counted(contradictions, 'contradiction')] : []),
    ...(revisions > 0 ? [counted(revisions, 'revision')] : []),
  ].join(', ');
}
