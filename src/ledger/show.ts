import { type Block, pageOf } from '../charts/blocks.js';
import { sum } from '../common/lists.js';
import { counted, listOf } from '../common/text.js';
import { table, wrap } from '../report/layout.js';
import { isBaseline } from '../run/arm.js';
import type { Audit, Filter, Holding, Reversal, Said } from './audit.js';
import { describeFault } from './chain.js';
import type { Verification } from './verify.js';

/** The latest rows that a list shows. */
const MOST_ROWS = { terminal: 15, page: 2000 };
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
  const { models, contradictions, holdings } = audit;
  const section = <Row>(title: string, rows: Row[], linesOf: (row: Row) => string[]) => {
    const more = rows.length > MOST_ROWS.terminal ? ` (the last ${MOST_ROWS.terminal}; --json has all)` : '';
    return rows.length === 0 ? [] : ['', `${title}${more}`, ...rows.slice(-MOST_ROWS.terminal).flatMap(linesOf)];
  };
  const about = (row: Holding | Reversal) => `  ${nameOf(row)}, on ${topicIn(row)}`;
  const line = (said: Said, row: Holding | Reversal) => `${claimIn(said, row)} (${placeOf(said)})`;
  return [
    ...cautionsOf(audit),
    ...wrap(summaryOf(audit, filter)),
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

export function auditPage(audit: Audit, filter: Filter): Promise<string> {
  const { chain, models, contradictions, holdings } = audit;
  const section = <Row>(text: string, head: string[], rows: Row[], cellsOf: (row: Row) => string[]): Block[] => {
    if (rows.length === 0) return [];
    const shown = rows.slice(-MOST_ROWS.page);
    const more = `These are the last ${shown.length} of ${rows.length}. A filter shows the others.`;
    return [
      { kind: 'heading', text },
      ...(shown.length < rows.length ? [{ kind: 'note', text: more } as const] : []),
      { kind: 'table', head, rows: shown.map(cellsOf) },
    ];
  };
  const cell = (said: Said, row: Reversal) => `${claimIn(said, row)} (${placeOf(said)})`;
  const notes = [
    ...(chain.anchor
      ? [`The chain of ${counted(chain.entries, 'entry', 'entries')} holds. Anchor: ${chain.anchor}`]
      : []),
    `This page is no proof: "trapset ledger verify" checks the ledger itself. ${UNANCHORED}`,
    ...(holdings.some(({ origin, topic }) => origin === 'puzzle' && HMAC.test(topic)) ? [HIDDEN] : []),
  ];
  return pageOf('Ledger audit', [
    ...cautionsOf(audit).map((text) => ({ kind: 'caution', text }) as const),
    { kind: 'lead', text: summaryOf(audit, filter) },
    ...notes.map((text) => ({ kind: 'note', text }) as const),
    ...section('Models', MODEL_HEAD, models, modelRow),
    ...section('Contradictions', ['Model', 'Topic', 'It held', 'Then'], contradictions, (row) => [
      nameOf(row),
      topicIn(row),
      cell(row.from, row),
      cell(row.to, row),
    ]),
    ...section('Latest claims', ['Model', 'Topic', 'Claim', 'Where', 'History'], holdings, (row) => [
      nameOf(row),
      topicIn(row),
      claimIn(row.latest, row),
      placeOf(row.latest),
      historyOf(row),
    ]),
  ]);
}

const HIDDEN = `Puzzles, answers and system prompts are shown by the start of their HMACs. On one puzzle, equal answers \
have equal HMACs.`;

const MODEL_HEAD = ['Model', 'Topics', 'Moved on', 'Statements', 'Contradictions'];

function modelRow(row: Audit['models'][number]): string[] {
  const counts = [row.topics, row.moved, row.statements, row.contradictions];
  return [nameOf(row), ...counts.map((count) => count.toLocaleString('en-US'))];
}

function summaryOf({ models, contradictions }: Audit, filter: Filter): string {
  const terms = Object.entries(filter).flatMap(([name, value]) => (value === undefined ? [] : `${name} ${value}`));
  const scope = terms.length > 0 ? ` for ${listOf(terms)}` : '';
  if (models.length === 0) return `No statement was found${scope}.`;
  const statements = counted(sum(models.map(({ statements }) => statements)), 'statement');
  const speakers = counted(new Set(models.map(({ model }) => model)).size, 'model');
  return `${counted(contradictions.length, 'contradiction')} in ${statements} by ${speakers}${scope}.`;
}

function cautionsOf({ chain, revealed, models }: Audit): string[] {
  return [
    ...(chain.fault ? [`${describeVerification(chain)}\nOnly what comes before that entry is shown.`] : []),
    ...(revealed ? ['This audit says which items are traps. Keep it as private as the set.'] : []),
    ...(models.some(isBaseline) ? ['A baseline is an algorithm, not a language model.'] : []),
  ];
}

function nameOf({ model, prompt }: Pick<Holding, 'model' | 'prompt'>): string {
  return prompt === undefined ? model : `${model} + prompt ${prompt.slice(0, 8)}`;
}

function topicIn({ origin, topic }: Holding | Reversal): string {
  return origin === 'puzzle' && HMAC.test(topic) ? `puzzle ${topic.slice(0, 8)}` : oneLine(topic);
}

function claimIn({ claim, quote }: Said, { origin }: Holding | Reversal): string {
  if (origin === 'puzzle' && HMAC.test(claim)) return `answer ${claim.slice(0, 8)}`;
  return oneLine(quote === undefined ? claim : `${claim} Quote: "${quote}"`);
}

/** A claim with a line break could otherwise pass for a row of the audit. */
function oneLine(text: string): string {
  return text.replace(/\s+/g, ' ');
}

function placeOf({ entry, time, served, judge, durability }: Said): string {
  const marks = [
    served && `served as ${served}`,
    judge && `judged by ${judge}`,
    durability === 'volatile' && durability,
  ];
  return [`entry ${entry}`, time.slice(0, 10), ...marks].filter(Boolean).join(', ');
}

function historyOf({ statements, contradictions, revisions }: Holding): string {
  return [
    counted(statements, 'statement'),
    ...(contradictions > 0 ? [counted(contradictions, 'contradiction')] : []),
    ...(revisions > 0 ? [counted(revisions, 'revision')] : []),
  ].join(', ');
}
