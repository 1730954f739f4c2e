import { at } from '../../../core/lists.js';
import type { CaseText, Ref, SampleText, Transcripts } from '../../transcripts.js';
import { pageData } from '../kit/dom.js';

const data = pageData<Transcripts>();

export const { arms, cases } = data;

export const samples = data.samples.map(([arm, asked, run, outcome, pass, text], index) => {
  const unsettled = outcome === 'missing' || outcome === 'truncated' || outcome === 'unsure';
  const standing = unsettled ? 'unsettled' : pass ? 'pass' : 'fail';
  return { number: index + 1, arm, asked, run, outcome, standing, text, kind: at(cases, asked).kind } as const;
});

export type Sample = (typeof samples)[number];

export async function textsOf(sample: Sample): Promise<[CaseText, SampleText]> {
  return Promise.all([caseTextOf(sample.asked), unpack<SampleText>(sample.text)]);
}

export function caseTextOf(asked: number): Promise<CaseText> {
  return unpack(at(cases, asked).text);
}

async function unpack<Text>([chunk, index]: Ref): Promise<Text> {
  const binary = atob(at(data.archive, chunk));
  const bytes = new Uint8Array(binary.length).map((_, place) => binary.charCodeAt(place));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream('gzip'));
  return at<Text>(await new Response(stream).json(), index);
}
