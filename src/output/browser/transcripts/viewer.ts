// The address after "#" says what is open, so that Back, reload and links all work.
import { groupBy } from '../../../core/lists.js';
import type { TranscriptFilter } from '../../transcripts.js';
import { element } from '../kit/dom.js';
import { models, type Sample, samples } from './data.js';
import { panesOf } from './transcript.js';

const FIELDS = ['model', 'kind', 'outcome'] as const;

const selects = {
  model: element(
    'select',
    { ariaLabel: 'Model' },
    new Option('All models', ''),
    ...models.map(({ name }, index) => new Option(name, String(index))),
  ),
  kind: element(
    'select',
    { ariaLabel: 'Kind' },
    new Option('Traps and controls', ''),
    new Option('Traps', 'trap'),
    new Option('Controls', 'control'),
  ),
  outcome: element('select', { ariaLabel: 'Outcome' }),
};
const previous = element('button', { ariaLabel: 'Previous', onclick: () => step(-1) }, '←');
const next = element('button', { ariaLabel: 'Next', onclick: () => step(1) }, '→');
const counter = element('output');
const close = element('button', { className: 'close', autofocus: true, onclick: () => dialog.close() }, 'Close');
const panes = element('div', { className: 'panes' });
const dialog = element(
  'dialog',
  { ariaLabel: 'Transcripts' },
  element('nav', {}, ...Object.values(selects), element('span', {}, previous, counter, next), close),
  panes,
);

export function addressOf(sample: Sample): string {
  return `#${new URLSearchParams({ model: String(sample.model), kind: sample.kind, at: String(sample.number) })}`;
}

export async function followAddress(): Promise<void> {
  const { hash } = location;
  const wanted = addressed();
  if (!wanted) return dialog.close();
  const { filter, byOutcome, matches, place } = wanted;
  selects.outcome.replaceChildren(
    ...Array.from(byOutcome, ([name, { length }]) => new Option(`${name || 'All outcomes'} (${length})`, name)),
  );
  for (const field of FIELDS) selects[field].value = filter[field];
  if (!dialog.open) dialog.showModal();
  const sample = matches[place];
  const content = sample ? await panesOf(sample) : [element('p', {}, 'No reply fits this filter.')];
  if (hash !== location.hash) return;
  counter.value = `${sample ? place + 1 : 0} of ${matches.length}`;
  panes.replaceChildren(...content);
  panes.scrollTop = 0;
  // The evidence may lie at the end of a long reply.
  for (const reply of panes.querySelectorAll('.reply')) {
    reply.scrollTop = (reply.querySelector('mark')?.offsetTop ?? 0) - reply.clientHeight / 3;
  }
}

/** What the address asks for, if it asks for transcripts. */
function addressed() {
  const query = new URLSearchParams(location.hash.slice(1));
  if (![...FIELDS, 'at'].some((field) => query.has(field))) return undefined;
  const [model, kind, asked] = [query.get('model') ?? '', query.get('kind') ?? '', query.get('outcome') ?? ''];
  const within = samples.filter((each) => ['', String(each.model)].includes(model) && ['', each.kind].includes(kind));
  const byOutcome = new Map<string, Sample[]>([['', within], ...groupBy(within, (each) => each.outcome)]);
  const matches = byOutcome.get(asked) ?? within;
  const found = matches.findIndex(({ number }) => number === Number(query.get('at')));
  const filter = { model, kind, outcome: byOutcome.has(asked) ? asked : '' };
  return { filter, byOutcome, matches, place: Math.max(0, found) };
}

/** Moves within the viewer add nothing to the history, so one Back leaves it. */
function go(filter: TranscriptFilter, sample?: Sample): void {
  const given = Object.entries(filter).filter(([, value]) => value !== '');
  location.replace(`#${new URLSearchParams([...given, ['at', String(sample?.number ?? 1)]])}`);
}

function step(by: number): void {
  const wanted = addressed();
  const sample = wanted?.matches[wanted.place + by];
  if (sample) go(wanted.filter, sample);
}

for (const select of Object.values(selects)) {
  select.onchange = () => go(Object.fromEntries(FIELDS.map((field) => [field, selects[field].value])));
}
dialog.onkeydown = ({ key, target, altKey, metaKey }) => {
  // With Alt or Command, an arrow is the browser's Back or Forward.
  if (target instanceof HTMLSelectElement || altKey || metaKey) return;
  if (key === 'ArrowLeft') step(-1);
  if (key === 'ArrowRight') step(1);
};
dialog.onclick = ({ target }) => {
  if (target === dialog) dialog.close();
};
dialog.onclose = () => {
  if (!dialog.open && addressed()) history.pushState(null, '', location.href.replace(/#.*/, ''));
};
document.body.append(dialog);
