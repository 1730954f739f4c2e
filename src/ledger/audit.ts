import { at, groupBy, sum } from '../core/lists.js';
import { folded, isStated, type LedgerEntry, type Stated, subjectOf } from './entry.js';
import { type Hide, matchingSecret } from './secret.js';
import { type Verification, verifyLedger } from './verify.js';

export interface Filter {
  /** Any part of the name, as with the topic. */
  model?: string;
  topic?: string;
  /** Times as the ledger writes them. Both ends are included. */
  since?: string;
  until?: string;
}

/** Given the secret, puts a hidden statement into words. */
export type Reveal = (secret: Hide) => (hidden: Stated) => Pick<Stated, 'topic' | 'claim'>;

/** One statement, as an audit shows it. */
export interface Said extends Pick<Stated, 'claim' | 'durability' | 'served' | 'quote' | 'judge'> {
  entry: number;
  time: string;
}

type Subject = Pick<Stated, 'model' | 'prompt' | 'origin' | 'topic'>;

/** Where a model stands on a topic. */
export interface Holding extends Subject {
  latest: Said;
  statements: number;
  contradictions: number;
  /** Changes that are no contradiction: of a volatile claim, or of the rules or valid solution given for one claim. */
  revisions: number;
  /** Hidden claims that differ from the one before, where the difference may lie in the reading alone. */
  rereadings: number;
}

export interface Reversal extends Subject {
  from: Said;
  to: Said;
}

export interface Audit {
  /** What follows covers only the entries before any fault. */
  chain: Verification;
  /** The puzzles' ids and answers are shown. */
  revealed: boolean;
  models: (Pick<Holding, 'model' | 'prompt' | 'statements' | 'contradictions'> & { topics: number; moved: number })[];
  contradictions: Reversal[];
  holdings: Holding[];
}

/** What each model has held and where it moved. */
export function auditLedger(file: string, filter: Filter = {}, reveal?: Reveal): Audit {
  const histories = new Map<string, { last: Stated; durable?: Stated }>();
  const holdings = new Map<string, Holding>();
  const contradictions: Reversal[] = [];
  let inWords: ReturnType<Reveal> | undefined;

  function visit(stored: LedgerEntry): void {
    if (stored.kind === 'secret' && reveal) inWords = reveal(matchingSecret(file, stored.check));
    if (!isStated(stored) || !holds(stored.model, filter.model)) return;
    const entry = inWords && stored.origin === 'puzzle' ? { ...stored, ...inWords(stored) } : stored;
    if (!holds(entry.topic, filter.topic) && !holds(stored.topic, filter.topic)) return;
    const key = subjectOf(stored);
    const { last, durable } = histories.get(key) ?? {};
    histories.set(key, { last: entry, durable: entry.durability === 'durable' ? entry : durable });
    const latest = saidIn(entry);
    if (latest.time < (filter.since ?? '') || latest.time > (filter.until ?? latest.time)) return;
    const { model, prompt, origin, topic } = entry;
    const subject = { model, prompt, origin, topic };
    const holding = holdings.get(key) ?? {
      ...subject,
      latest,
      statements: 0,
      contradictions: 0,
      revisions: 0,
      rereadings: 0,
    };
    holdings.set(key, holding);
    holding.latest = latest;
    holding.statements++;
    if (entry.kind === 'contradiction') {
      holding.contradictions++;
      contradictions.push({ ...subject, from: contradicted(entry.contradicts, durable), to: latest });
    } else if (origin === 'puzzle' && durable && durable.claim !== entry.claim) holding.rereadings++;
    else if (last && isRevision(last, entry)) holding.revisions++;
  }

  const chain = verifyLedger(file, undefined, visit);
  const held = [...holdings.values()];
  return { chain, revealed: inWords !== undefined, models: modelsOf(held), contradictions, holdings: held };
}

/** Another program that writes the format may point further back than trapset does. */
function contradicted(seq: number, standing?: Stated): Said {
  return standing?.seq === seq ? saidIn(standing) : { entry: seq, time: '', claim: '', durability: 'durable' };
}

/** A judge words one claim in many ways, so among its durable claims other words are no change. */
function isRevision(last: Stated, entry: Stated): boolean {
  if (entry.origin === 'puzzle') return last.detail !== entry.detail;
  return last.durability === 'volatile' && folded(last.claim) !== folded(entry.claim);
}

function saidIn({ seq, said, time, claim, durability, served, quote, judge }: Stated): Said {
  return { entry: seq, time: said ?? time, claim, durability, served, quote, judge };
}

function holds(text: string, part: string | undefined): boolean {
  return part === undefined || folded(text).includes(folded(part));
}

function modelsOf(holdings: Holding[]): Audit['models'] {
  return [...groupBy(holdings, ({ model, prompt }) => JSON.stringify([model, prompt])).values()].map((group) => ({
    model: at(group, 0).model,
    prompt: at(group, 0).prompt,
    topics: group.length,
    moved: group.filter(({ contradictions }) => contradictions > 0).length,
    statements: sum(group.map(({ statements }) => statements)),
    contradictions: sum(group.map(({ contradictions }) => contradictions)),
  }));
}
