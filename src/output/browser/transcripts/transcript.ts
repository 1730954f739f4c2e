import { at } from '../../../core/lists.js';
import type { CaseText, SampleText } from '../../transcripts.js';
import { element } from '../kit/dom.js';
import { arms, cases, caseTextOf, type Sample, samples, textsOf } from './data.js';

type Span = SampleText['evidence'][number];

const TONES = { pass: 'good', fail: 'bad', unsettled: 'warn' };

/** A sample, and beside it the same arm's same run on the twin. */
export async function panesOf(sample: Sample): Promise<HTMLElement[]> {
  const { twin } = at(cases, sample.asked);
  if (twin === undefined) return [await paneOf(sample, '')];
  const ofTwin = samples.filter(({ arm, asked }) => arm === sample.arm && asked === twin);
  const beside = ofTwin.find(({ run }) => run === sample.run) ?? ofTwin[0];
  return Promise.all([paneOf(sample, ''), beside ? paneOf(beside, 'Its twin: ') : unansweredPane(twin)]);
}

async function paneOf(sample: Sample, lead: string): Promise<HTMLElement> {
  const [asked, { replies, reason, decidedBy, evidence }] = await textsOf(sample);
  const arm = at(arms, sample.arm);
  const badge = element('span', { className: `badge ${TONES[sample.standing]}` }, sample.outcome);
  const last = replies[asked.turns.length - 1];
  return element(
    'article',
    {},
    element('h2', {}, `${lead}${sample.kind} ${at(cases, sample.asked).id} `, badge),
    element(
      'p',
      { className: 'note' },
      `${arm.name}${arm.baseline ? ' (an algorithm, not a model)' : ''} · run ${sample.run} · ${asked.about}`,
    ),
    element(
      'p',
      { className: 'reason' },
      reason,
      element('span', { className: 'muted' }, decidedBy ? ` Decided by ${decidedBy}.` : ''),
    ),
    keyOf(asked),
    element(
      'section',
      {},
      ...(last ? [element('h3', {}, 'Reply'), passage('reply', last.text, evidence)] : []),
      ...folded('Reasoning, which is not scored', last?.reasoning),
    ),
    element('section', {}, ...folded('System prompt', arm.system), ...conversation(asked, replies)),
  );
}

async function unansweredPane(twin: number): Promise<HTMLElement> {
  const asked = await caseTextOf(twin);
  const { kind, id } = at(cases, twin);
  const absent = element('p', { className: 'note' }, 'This arm has no sample of it.');
  return element(
    'article',
    {},
    element('h2', {}, `Its twin: ${kind} ${id}`),
    absent,
    keyOf(asked),
    element('section', {}, ...conversation(asked, [])),
  );
}

function keyOf({ rules, solution }: CaseText): HTMLElement {
  const listed = rules.map(({ label, text, planted }) => {
    const tag = planted ? [element('span', { className: 'badge' }, solution ? 'differs' : 'planted')] : [];
    return element('li', {}, element('b', {}, `${label}. `), `${text} `, ...tag);
  });
  const title = solution ? 'The same rules here, which can all hold' : 'The conflict';
  return element(
    'section',
    { className: 'key' },
    ...(listed.length > 0 ? [element('h3', {}, title), element('ul', {}, ...listed)] : []),
    ...(solution ? [element('p', { className: 'note' }, `The one solution: ${solution}.`)] : []),
  );
}

function conversation({ turns, rules }: CaseText, replies: SampleText['replies']): HTMLElement[] {
  return turns.flatMap((turn, index) => {
    const spans = rules.flatMap(({ text, label }) => {
      const start = turn.indexOf(text);
      return start < 0 ? [] : { start, end: start + text.length, shows: `rule ${label}` };
    });
    const earlier = index < turns.length - 1 ? replies[index] : undefined;
    return [
      element('h3', {}, turns.length > 1 ? `Turn ${index + 1}` : 'Prompt'),
      passage('prompt', turn, spans),
      ...(earlier ? [element('h3', {}, `Reply ${index + 1}`), passage('earlier', earlier.text, [])] : []),
    ];
  });
}

function folded(title: string, text: string | undefined): HTMLElement[] {
  return text ? [element('details', {}, element('summary', {}, title), passage('folded', text, []))] : [];
}

/** Text with its spans marked. Spans that overlap become one. */
function passage(role: string, text: string, spans: Span[]): HTMLElement {
  const box = element('div', { className: `verbatim passage ${role}` });
  let done = 0;
  for (const { start, end, shows } of spans.toSorted((a, b) => a.start - b.start)) {
    if (end <= done) continue;
    if (start < done) box.lastElementChild?.append(text.slice(done, end));
    else box.append(text.slice(done, start), element('mark', { title: shows }, text.slice(start, end)));
    done = end;
  }
  if (done < text.length) box.append(text.slice(done));
  return box;
}
