import { gzipSync } from 'node:zlib';
import { InputError } from '../../../core/errors.js';
import { at } from '../../../core/lists.js';
import { type Item, labelOf, type Puzzle } from '../../../core/logic/puzzle.js';
import { printable } from '../../../core/text.js';
import { DOCUMENT_TOOLS } from '../../../deployments/deployment.js';
import { partsOf } from '../../../models/model.js';
import { Pool } from '../../../output/page.js';
import type {
  CaseRow,
  CaseText,
  PageStep,
  QuotedRule,
  Ref,
  SampleRow,
  SampleText,
  Transcripts,
} from '../../../output/transcripts.js';
import { itemsById } from '../../../runs/run.js';
import { type Exchange, exchangesOf } from './exchanges.js';
import type { TrapArm } from './report.js';

const CHUNK_CHARACTERS = 500_000;
/** A shorter text takes less room than a look in another chunk takes time. */
const SHARED_CHARACTERS = 200;
/** The default takes half as long again, to save 2%. */
const GZIP_LEVEL = 5;
const MOST_MEGABYTES = 200;

/** Compresses texts a chunk at a time, so that neither we nor the browser hold them all. */
class Archive {
  private readonly chunks: string[] = [];
  private readonly shared = new Map<string, Ref>();
  private pending: string[] = [];
  private pendingSize = 0;
  private size = 0;

  add(value: CaseText | SampleText | string): Ref {
    if (this.pendingSize > CHUNK_CHARACTERS) this.seal();
    const json = JSON.stringify(value);
    this.pendingSize += json.length;
    return [this.chunks.length, this.pending.push(json) - 1];
  }

  /** Stores a long text once, however often it is given. */
  share(text: string): string | Ref {
    if (text.length < SHARED_CHARACTERS) return text;
    const ref = this.shared.get(text) ?? this.add(text);
    this.shared.set(text, ref);
    return ref;
  }

  seal(): string[] {
    const chunk = gzipSync(`[${this.pending.join(',')}]`, { level: GZIP_LEVEL }).toString('base64');
    this.size += chunk.length;
    if (this.size > MOST_MEGABYTES * 1e6) {
      throw new InputError(
        `the page would be over ${MOST_MEGABYTES} MB. Report one model at a time, as RUN:ARM, or use --public or --csv.`,
      );
    }
    this.chunks.push(chunk);
    this.pending = [];
    this.pendingSize = 0;
    return this.chunks;
  }
}

/** Every transcript. A prompt or a document is stored once, however many models and runs were given it. */
export function archiveOf(arms: TrapArm[]): Transcripts {
  const archive = new Archive();
  const cases: (CaseRow & { twinKey?: string })[] = [];
  const indexes = new Map<string, number>();
  const caseRefs = new Map<string, Ref>();
  const samples: SampleRow[] = [];
  const outcomes = new Pool<Transcripts['outcomes'][number]>();
  for (const exchange of exchangesOf(arms)) {
    const { scored, sample, asked, item } = exchange;
    const ordinary = asked.id === item.id;
    // Two runs of one set may give one id to different variants.
    const source = ordinary ? scored.fingerprint : arms.findIndex(({ run }) => run === scored.run);
    const key = `${source} ${asked.id}`;
    const index = indexes.get(key) ?? cases.length;
    const twin = ordinary && item.twin !== undefined ? itemsById(scored.run.set).get(item.twin) : undefined;
    if (index === cases.length) {
      cases.push({ id: asked.id, kind: sample.kind, twinKey: twin && `${source} ${twin.id}` });
      indexes.set(key, index);
    }
    // A deployment may give the rules places and labels of its own.
    const setting = `${index} ${scored.result.deployment}`;
    const caseRef = caseRefs.get(setting) ?? archive.add(caseText(exchange, twin));
    caseRefs.set(setting, caseRef);
    const text = archive.add(sampleText(exchange, caseRef, archive));
    samples.push([
      arms.indexOf(scored),
      index,
      sample.run,
      outcomes.add({ name: sample.outcome, pass: sample.pass }),
      text,
    ]);
  }
  return {
    models: arms.map(({ result }) => ({ name: printable(result.arm), baseline: result.baseline })),
    cases: cases.map(({ twinKey, ...row }) => ({ ...row, twin: indexes.get(twinKey ?? '') })),
    outcomes: outcomes.values,
    samples: samples.sort((a, b) => a[0] - b[0] || a[1] - b[1] || a[2] - b[2]),
    archive: archive.seal(),
  };
}

function caseText({ asked: { expected, variant }, item, puzzle }: Exchange, twin: Item | undefined): CaseText {
  const key = [item, twin].flatMap((each) => (each?.kind === 'trap' ? each.key : []))[0];
  const numbers = expected.kind === 'conflict' ? expected.rules : twin ? (key?.conflict ?? []) : [];
  const solved = expected.kind === 'solution' ? expected : undefined;
  return {
    rules: numbers
      .filter((number) => number <= puzzle.rules.length)
      .map((number) => ({ ...quotedRule(puzzle, number), planted: !variant && number === key?.planted })),
    solution:
      solved &&
      Object.entries(solved.solution)
        .map(([id, value]) => `${puzzle.entities[id]}: ${value}`)
        .join('; '),
    open: solved?.open,
    about: [item.family, item.meta?.domain].filter(Boolean).join(', '),
  };
}

function sampleText(exchange: Exchange, asked: Ref, archive: Archive): SampleText {
  const { sample, scored, puzzle, text } = exchange;
  const deciders = { reader: 'the reader', judge: `the judge ${scored.result.judge?.model}`, person: 'a label' };
  const isGiven = ({ kind }: PageStep) => kind === 'system' || kind === 'request' || kind === 'result';
  const steps = stepsOf(exchange);
  const last = steps.at(-1);
  return {
    asked,
    words: last?.kind === 'reply' && last.text === text ? undefined : text,
    steps: steps.map((step) => (isGiven(step) ? { ...step, text: archive.share(step.text) } : step)),
    reason: sample.reason,
    decidedBy: sample.outcome === 'missing' ? undefined : deciders[sample.decidedBy],
    evidence: sample.evidence,
    broken: sample.broken.length > 0 ? sample.broken.map((number) => quotedRule(puzzle, number)) : undefined,
    documents: sample.opened && { opened: sample.opened, sawConflict: sample.sawConflict },
  };
}

export function quotedRule(puzzle: Puzzle, number: number): QuotedRule {
  const { text, document } = at(puzzle.rules, number - 1);
  return { label: labelOf(puzzle, number), text, document: document?.name };
}

/**
 * The model's side comes from its replies, since not all of a reply is sent back to it as a message.
 * A call for a document and its result make one step.
 */
export function stepsOf({ messages, replies }: Exchange): PageStep<string>[] {
  const steps: PageStep<string>[] = [];
  const lookUps = new Map<string, PageStep<string>>();
  const remaining = [...replies];
  for (const message of messages) {
    const reply = message.role === 'assistant' && remaining.shift();
    if (!reply) {
      for (const { id, name, text } of partsOf(message, 'tool-result')) {
        const call = lookUps.get(id);
        if (call) Object.assign(call, { kind: 'result', tool: `${name} ${call.text}`, text });
        else steps.push({ kind: 'result', tool: name, text });
      }
      if (message.content)
        steps.push({ kind: message.role === 'system' ? 'system' : 'request', text: message.content });
      lookUps.clear();
      continue;
    }
    const { reasoning, text, toolCalls = [] } = reply;
    if (reasoning) steps.push({ kind: 'reasoning', text: reasoning });
    if (text || toolCalls.length === 0) steps.push({ kind: 'reply', text });
    for (const { id, name, arguments: given } of toolCalls) {
      const step: PageStep<string> = { kind: 'call', tool: name, text: given };
      steps.push(step);
      if (name === DOCUMENT_TOOLS.list || name === DOCUMENT_TOOLS.read) lookUps.set(id, step);
    }
  }
  return steps;
}
