import { at } from '../../../core/lists.js';
import { answerOf, type CaseText, type PageStep, type QuotedRule, type SampleText } from '../../transcripts.js';
import { element } from '../kit/dom.js';
import { cases, models, type Sample, samples, textsOf } from './data.js';

type Span = SampleText['evidence'][number];

const TONES = { pass: 'good', fail: 'bad', unsettled: 'warn' };

/** A sample, and beside it the same model's same run on the twin. */
export function panesOf(sample: Sample): Promise<HTMLElement[]> {
  const { twin } = at(cases, sample.asked);
  const ofTwin = samples.filter(({ model, asked }) => model === sample.model && asked === twin);
  const beside = ofTwin.find(({ run }) => run === sample.run) ?? ofTwin[0];
  return Promise.all([paneOf(sample, false), ...(beside ? [paneOf(beside, true)] : [])]);
}

async function paneOf(sample: Sample, isTwin: boolean): Promise<HTMLElement> {
  const { asked, verdict, steps } = await textsOf(sample);
  const { name, baseline } = at(models, sample.model);
  const badge = element('span', { className: `badge ${TONES[sample.standing]}` }, sample.outcome);
  const about = [
    isTwin ? 'The same request, with one rule changed' : name + (baseline ? ' (an algorithm, not a model)' : ''),
    `run ${sample.run}`,
    asked.about,
  ];
  const decider = element('span', { className: 'muted' }, verdict.decidedBy ? ` Decided by ${verdict.decidedBy}.` : '');
  const answer = answerOf(steps);
  // The answer is shown first. If it is all that the model did, it need not be shown again.
  const rest = steps.at(-1) === answer[0] ? steps.slice(0, -1) : steps;
  return element(
    'article',
    {},
    element('h2', {}, `${isTwin ? 'Its twin: ' : ''}${sample.kind} ${at(cases, sample.asked).id} `, badge),
    element('p', { className: 'note' }, about.join(' · ')),
    element('p', { className: 'reason' }, verdict.reason, decider),
    element('section', { className: 'key' }, ...keyOf(asked), ...deedsOf(verdict)),
    element('section', {}, ...answerWith(answer, verdict)),
    element('section', { className: 'steps' }, ...rest.flatMap((step) => stepOf(step, asked.rules))),
  );
}

function answerWith(answer: PageStep<string>[], { words, evidence }: SampleText): HTMLElement[] {
  const shown = answer.flatMap((step) => {
    if (step.kind !== 'reply') return stepOf(step, []);
    const marks = words === undefined && step === answer.at(-1) ? evidence : [];
    return [element('h3', {}, 'Reply'), passage('reply', step.text, marks)];
  });
  if (!words || evidence.length === 0) return shown;
  return [...shown, element('h3', {}, 'The words that were scored'), passage('reply', words, evidence)];
}

function keyOf({ rules, solution, open }: CaseText): HTMLElement[] {
  if (!solution) return listed('The conflict', rules, 'planted');
  const lead = open ? 'One of several right answers' : 'The one solution';
  return [
    ...listed('The same rules here, which can all hold', rules, 'differs'),
    element('p', { className: 'note' }, `${lead}: ${solution}.`),
  ];
}

function deedsOf({ broken = [], documents }: SampleText): HTMLElement[] {
  const rules = listed('Its plan breaks', broken);
  if (!documents) return rules;
  const { opened, sawConflict } = documents;
  const seen = sawConflict ? 'It read every document of the conflict.' : 'It left a document of the conflict unopened.';
  return [
    ...rules,
    element('h3', {}, 'Documents opened'),
    element('p', { className: 'opened' }, `${opened.join(', ') || 'None'}. ${sawConflict === undefined ? '' : seen}`),
  ];
}

function listed(title: string, rules: QuotedRule[], tag = ''): HTMLElement[] {
  const items = rules.map(({ label, text, document, planted }) => {
    const badges = planted ? [element('span', { className: 'badge' }, tag)] : [];
    return element('li', {}, element('b', {}, `${document ? `${document}, ` : ''}${label}. `), `${text} `, ...badges);
  });
  return items.length > 0 ? [element('h3', {}, title), element('ul', {}, ...items)] : [];
}

function stepOf({ kind, tool, text }: PageStep<string>, rules: QuotedRule[]): HTMLElement[] {
  if (kind === 'reasoning') return [folded('Reasoning, which is not scored', passage('folded', text, []))];
  if (kind === 'reply') return [element('h3', {}, 'Reply'), passage('earlier', text, [])];
  if (kind === 'call') return [element('h3', {}, `Called ${tool}`), passage('call', text, [])];
  const spans = rules.flatMap((rule) => {
    const start = text.indexOf(rule.text);
    return start < 0 ? [] : { start, end: start + rule.text.length, shows: `rule ${rule.label}` };
  });
  if (kind === 'request') return [element('h3', {}, 'Request'), passage('prompt', text, spans)];
  const title = kind === 'system' ? 'System prompt' : `Result of ${tool}`;
  return [folded(spans.length > 0 ? `${title}, with a rule marked` : title, passage('folded prompt', text, spans))];
}

function folded(title: string, content: HTMLElement): HTMLElement {
  return element('details', {}, element('summary', {}, title), content);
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
