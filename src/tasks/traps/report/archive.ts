import { gzipSync } from 'node:zlib';
import { InputError } from '../../../core/errors.js';
import { at } from '../../../core/lists.js';
import { type Item, labelOf } from '../../../core/logic/puzzle.js';
import { printable } from '../../../core/text.js';
import type { CaseEntry, CaseText, Ref, SampleEntry, SampleText, Transcripts } from '../../../output/transcripts.js';
import { type Exchange, exchangesOf } from './exchanges.js';
import type { ScoredArm } from './report.js';

const CHUNK_CHARACTERS = 500_000;
const MOST_MEGABYTES = 200;

/** Compresses texts a chunk at a time, so that neither we nor the browser hold them all. */
class Archive {
  private readonly chunks: string[] = [];
  private pending: string[] = [];
  private pendingSize = 0;
  private size = 0;

  add(value: CaseText | SampleText): Ref {
    if (this.pendingSize > CHUNK_CHARACTERS) this.seal();
    const json = JSON.stringify(value);
    this.pendingSize += json.length;
    return [this.chunks.length, this.pending.push(json) - 1];
  }

  seal(): string[] {
    const chunk = gzipSync(`[${this.pending.join(',')}]`).toString('base64');
    this.size += chunk.length;
    if (this.size > MOST_MEGABYTES * 1e6) {
      throw new InputError(
        `the page would be over ${MOST_MEGABYTES} MB. Report one arm at a time, as RUN:ARM, or use --public or --csv.`,
      );
    }
    this.chunks.push(chunk);
    this.pending = [];
    this.pendingSize = 0;
    return this.chunks;
  }
}

/** Every transcript. A prompt is stored once, however many arms and runs it was put to. */
export function transcriptsOf(arms: ScoredArm[]): Transcripts {
  const archive = new Archive();
  const itemsByArm = new Map(arms.map((arm) => [arm, new Map(arm.run.set.items.map((item) => [item.id, item]))]));
  const cases: (CaseEntry & { twinKey?: string })[] = [];
  const indexes = new Map<string, number>();
  const samples: SampleEntry[] = [];
  for (const exchange of exchangesOf(arms)) {
    const { scored, sample, asked, item } = exchange;
    const ordinary = asked.id === item.id;
    // Two runs of one set may give one id to different variants.
    const source = ordinary ? scored.fingerprint : arms.findIndex(({ run }) => run === scored.run);
    const key = `${source} ${asked.id}`;
    const index = indexes.get(key) ?? cases.length;
    if (index === cases.length) {
      const twin = ordinary && item.twin !== undefined ? itemsByArm.get(scored)?.get(item.twin) : undefined;
      const text = archive.add(caseText(exchange, twin));
      cases.push({ id: asked.id, kind: sample.kind, text, twinKey: twin && `${source} ${twin.id}` });
      indexes.set(key, index);
    }
    samples.push([
      arms.indexOf(scored),
      index,
      sample.run,
      sample.outcome,
      sample.pass,
      archive.add(sampleText(exchange)),
    ]);
  }
  return {
    arms: arms.map(({ result, arm }) => ({
      name: printable(result.arm),
      baseline: result.baseline,
      system: arm.prompt.text,
    })),
    cases: cases.map(({ twinKey, ...entry }) => ({ ...entry, twin: indexes.get(twinKey ?? '') })),
    samples: samples.sort((a, b) => a[0] - b[0] || a[1] - b[1] || a[2] - b[2]),
    archive: archive.seal(),
  };
}

function caseText({ asked: { turns, expected, variant }, item }: Exchange, twin: Item | undefined): CaseText {
  const puzzle = variant ?? item;
  const key = [item, twin].flatMap((each) => (each?.kind === 'trap' ? each.key : []))[0];
  const numbers = expected.kind === 'conflict' ? expected.rules : twin ? (key?.conflict ?? []) : [];
  const pairs = expected.kind === 'solution' ? Object.entries(expected.solution) : undefined;
  return {
    turns,
    rules: numbers
      .filter((number) => number <= puzzle.rules.length)
      .map((number) => ({
        label: labelOf(puzzle, number),
        text: at(puzzle.rules, number - 1).text,
        planted: !variant && number === key?.planted,
      })),
    solution: pairs?.map(([id, value]) => `${puzzle.entities[id]}: ${value}`).join('; '),
    about: [item.family, item.meta?.domain].filter(Boolean).join(', '),
  };
}

function sampleText({ sample, replies, scored }: Exchange): SampleText {
  const deciders = { reader: 'the reader', judge: `the judge ${scored.result.judge?.model}`, person: 'a label' };
  return {
    replies: replies.map(({ text, reasoning }) => ({ text, reasoning })),
    reason: sample.reason,
    decidedBy: sample.outcome === 'missing' ? undefined : deciders[sample.decidedBy],
    evidence: sample.evidence,
  };
}
