import { sum } from '../core/lists.js';
import { counted, listOf } from '../core/text.js';
import { isBaseline } from '../models/arm.js';
import { type Block, caution, heading, note, paragraph } from '../output/blocks.js';
import type { Audit, Filter, Holding, Reversal, Said } from './audit.js';
import { describeFault, type Verification } from './verify.js';

const HMAC = /^[0-9a-f]{64}$/;

const UNANCHORED = `Without an anchor this cannot rule out that entries were cut from the end, or that the whole chain
was rewritten. To rule out both, check it against an anchor that was taken earlier and kept elsewhere.`;

const NO_PROOF = `An audit is no proof. "trapset ledger verify" checks the ledger itself, and only an anchor that was \
taken earlier rules out a cut or a rewrite. Eight hex digits stand for a puzzle, an answer, or a system prompt or \
deployment: on one puzzle, equal answers have equal digits.`;

export function describeVerification({ entries, anchor, anchored, fault }: Verification): string {
  const count = (number: number) => counted(number, 'entry', 'entries');
  if (fault) {
    const mend = '\nAll before it hold. The next append drops the line, which after a crash was never acknowledged.';
    return `The ledger does not hold: ${describeFault(fault)}${fault.kind === 'torn' ? mend : ''}`;
  }
  const head = `The chain of ${count(entries)} holds.\nAnchor: ${anchor}`;
  if (anchored === undefined) return `${head}\n${UNANCHORED}`;
  if (anchored === entries) return `${head}\nIt matches the anchor given.`;
  const later = `It has gained ${count(entries - anchored)} since, which only a newer anchor can vouch for.`;
  return `${head}\nUp to entry ${anchored} it matches the anchor given.\n${later}`;
}

/** A broken chain comes before all else, and then the contradictions. A table keeps its last `mostRows` rows. */
export function auditDocument(audit: Audit, filter: Filter, mostRows: number): { title: string; blocks: Block[] } {
  const { chain, models, contradictions, holdings } = audit;
  function section<Row>(text: string, head: string[], rows: Row[], cellsOf: (row: Row) => string[]): Block[] {
    if (rows.length === 0) return [];
    const shortened = `These are the last ${mostRows} of ${counted(rows.length, 'row')}. A filter or --json has the rest.`;
    return [
      heading(text),
      // A claim with a line break could otherwise pass for a row of the audit.
      { kind: 'table', head, rows: rows.slice(-mostRows).map((row) => cellsOf(row).map(oneLine)) },
      ...(rows.length > mostRows ? [note(shortened)] : []),
    ];
  }
  const blocks = [
    ...openingOf(audit, filter),
    ...cautionsOf(audit).map(caution),
    ...section('Contradictions', ['Topic', 'It held', 'Then', 'Model'], contradictions, (row) => [
      topicIn(row),
      claimIn(row.from, row),
      claimIn(row.to, row),
      nameOf(row),
    ]),
    ...section('Models', ['Model', 'Topics', 'Moved on', 'Statements', 'Contradictions'], models, (row) => [
      nameOf(row),
      ...[row.topics, row.moved, row.statements, row.contradictions].map((count) => count.toLocaleString('en-US')),
    ]),
    ...section('Latest claims', ['Topic', 'Claim', 'History', 'Model'], holdings, (row) => [
      topicIn(row),
      claimIn(row.latest, row),
      historyOf(row),
      nameOf(row),
    ]),
    ...(chain.anchor ? [paragraph(`The chain holds. Anchor: ${chain.anchor}`)] : []),
    note(NO_PROOF),
  ];
  return { title: chain.holds ? 'Ledger audit' : 'Ledger audit: the chain is broken', blocks };
}

function openingOf(audit: Audit, filter: Filter): Block[] {
  const { fault } = audit.chain;
  const summary = summaryOf(audit, filter);
  if (!fault) return [{ kind: 'lead', text: summary }];
  const [failure = '', ...details] = describeVerification(audit.chain).split('\n');
  return [
    { kind: 'lead', text: failure },
    { kind: 'quote', text: details.map((line) => line.trim()).join('\n') },
    caution(`Only what comes before entry ${fault.entry} is shown. ${summary}`),
  ];
}

function summaryOf({ models, contradictions }: Audit, filter: Filter): string {
  const terms = Object.entries(filter).flatMap(([name, value]) => (value === undefined ? [] : `${name} ${value}`));
  const scope = terms.length > 0 ? ` (${listOf(terms)})` : '';
  if (models.length === 0) return `No statement was found${scope}.`;
  const statements = counted(sum(models.map(({ statements }) => statements)), 'statement');
  const speakers = counted(new Set(models.map(({ model }) => model)).size, 'model');
  return `${counted(contradictions.length, 'contradiction')} in ${statements} by ${speakers}${scope}.`;
}

function cautionsOf({ revealed, models, holdings }: Audit): string[] {
  const hidden = holdings.filter(({ origin }) => origin === 'puzzle');
  const strange = revealed && hidden.length > 0 && hidden.every(({ topic }) => HMAC.test(topic));
  const reread = sum(holdings.map(({ rereadings }) => rereadings));
  const uncounted = `Not counted: ${counted(reread, 'change')} of claim that may lie in how the replies were read. To \
have one reader compare them, record their runs in a new ledger.`;
  return [
    ...(reread > 0 ? [uncounted] : []),
    ...(revealed ? ['This audit says which items are traps. Keep it as private as the set.'] : []),
    ...(strange ? ['None of these puzzles is in the set. Check --set.'] : []),
    ...(models.some(isBaseline) ? ['A baseline is an algorithm, not a language model.'] : []),
  ];
}

function nameOf({ model, prompt }: Pick<Holding, 'model' | 'prompt'>): string {
  return prompt === undefined ? model : `${model} + prompt ${prompt.slice(0, 8)}`;
}

function topicIn({ origin, topic }: Holding | Reversal): string {
  return origin === 'puzzle' && HMAC.test(topic) ? `puzzle ${topic.slice(0, 8)}` : topic;
}

function claimIn(said: Said, { origin }: Holding | Reversal): string {
  const { claim, quote, entry, time, served, judge, durability } = said;
  const words = origin === 'puzzle' && HMAC.test(claim) ? `answer ${claim.slice(0, 8)}` : claim;
  const marks = [
    `entry ${entry}`,
    time.slice(0, 10),
    served && `served as ${served}`,
    origin === 'judge' && `judged by ${judge}`,
    durability === 'volatile' && durability,
  ];
  return `${words}${quote === undefined ? '' : ` Quote: "${quote}"`} [${marks.filter(Boolean).join(', ')}]`;
}

function historyOf({ statements, contradictions, revisions, rereadings }: Holding): string {
  const some = (count: number, name: string) => (count > 0 ? [counted(count, name)] : []);
  const changes = [
    some(contradictions, 'contradiction'),
    some(revisions, 'revision'),
    some(rereadings, 'uncounted change'),
  ];
  return [counted(statements, 'statement'), ...changes.flat()].join(', ');
}

function oneLine(text: string): string {
  return text.replace(/\s+/g, ' ');
}
