import { at } from '../../../core/lists.js';
import type { CaseText, Ref, SampleText, Transcripts } from '../../transcripts.js';
import { pageData } from '../kit/dom.js';

const data = pageData<Transcripts>();

export const { models, cases } = data;

export const samples = data.samples.map(([model, asked, run, verdict, text], index) => {
  const { name: outcome, pass } = at(data.outcomes, verdict);
  const unsettled = outcome === 'missing' || outcome === 'truncated' || outcome === 'unsure';
  const standing = unsettled ? 'unsettled' : pass ? 'pass' : 'fail';
  return { number: index + 1, model, asked, run, outcome, standing, text, kind: at(cases, asked).kind } as const;
});

export type Sample = (typeof samples)[number];

export async function textsOf(sample: Sample) {
  const chunks = new Map<number, Promise<unknown[]>>();
  async function lookUp<Value>([chunk, index]: Ref): Promise<Value> {
    const values = chunks.get(chunk) ?? unpack(chunk);
    chunks.set(chunk, values);
    return at(await values, index) as Value;
  }
  const verdict = await lookUp<SampleText>(sample.text);
  const steps = verdict.steps.map(async ({ text, ...step }) => ({
    ...step,
    text: typeof text === 'string' ? text : await lookUp<string>(text),
  }));
  return { verdict, asked: await lookUp<CaseText>(verdict.asked), steps: await Promise.all(steps) };
}

function unpack(chunk: number): Promise<unknown[]> {
  const binary = atob(at(data.archive, chunk));
  const bytes = new Uint8Array(binary.length).map((_, place) => binary.charCodeAt(place));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream('gzip'))).json();
}
