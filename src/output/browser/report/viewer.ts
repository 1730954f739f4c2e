import { groupBy } from '../../../core/lists.js';
import { element } from '../kit/dom.js';
import { arms, type Sample, samples } from './data.js';
import { panesOf } from './transcript.js';

const FIELDS = ['arm', 'kind', 'outcome'] as const;

/** A field that is left out or empty lets everything through. */
export type Filter = Partial<Record<(typeof FIELDS)[number], string>>;

const selects = {
  arm: element(
    'select',
    { ariaLabel: 'Arm' },
    new Option('All arms', ''),
    ...arms.map(({ name }, index) => new Option(name, String(index))),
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
const previous = element('button', { ariaLabel: 'Previous', onclick: () => show(place - 1) }, '←');
const next = element('button', { ariaLabel: 'Next', onclick: () => show(place + 1) }, '→');
const counter = element('output');
const close = element('button', { className: 'close', autofocus: true, onclick: () => dialog.close() }, 'Close');
const panes = element('div', { className: 'panes' });
const dialog = element(
  'dialog',
  { ariaLabel: 'Transcripts' },
  element('nav', {}, ...Object.values(selects), previous, counter, next, close),
  panes,
);

let matches: Sample[] = [];
let place = 0;
let latest = 0;

/** Opens the transcripts that pass the filter, at the given one or else the first. */
export function view({ arm = '', kind = '', outcome = '' }: Filter, sample?: Sample): void {
  const within = samples.filter((each) => ['', String(each.arm)].includes(arm) && ['', each.kind].includes(kind));
  const byOutcome = new Map<string, Sample[]>([['', within], ...groupBy(within, (each) => each.outcome)]);
  const options = Array.from(
    byOutcome,
    ([name, { length }]) => new Option(`${name || 'All outcomes'} (${length})`, name),
  );
  selects.outcome.replaceChildren(...options);
  selects.arm.value = arm;
  selects.kind.value = kind;
  selects.outcome.value = byOutcome.has(outcome) ? outcome : '';
  matches = byOutcome.get(outcome) ?? within;
  if (!dialog.open) dialog.showModal();
  show(sample ? matches.indexOf(sample) : 0);
}

async function show(wanted: number): Promise<void> {
  place = Math.max(0, Math.min(wanted, matches.length - 1));
  const request = ++latest;
  const sample = matches[place];
  const content = sample ? await panesOf(sample) : [element('p', {}, 'No sample fits this filter.')];
  if (request !== latest) return;
  counter.value = `${sample ? place + 1 : 0} of ${matches.length}`;
  panes.replaceChildren(...content);
  panes.scrollTop = 0;
  // The evidence may lie at the end of a long reply.
  for (const reply of panes.querySelectorAll('.reply')) {
    reply.scrollTop = (reply.querySelector('mark')?.offsetTop ?? 0) - reply.clientHeight / 3;
  }
}

for (const select of Object.values(selects)) {
  select.onchange = () => view(Object.fromEntries(FIELDS.map((field) => [field, selects[field].value])));
}
dialog.onkeydown = ({ key, target }) => {
  if (target instanceof HTMLSelectElement) return;
  if (key === 'ArrowLeft') previous.click();
  if (key === 'ArrowRight') next.click();
};
dialog.onclick = ({ target }) => {
  if (target === dialog) dialog.close();
};
document.body.append(dialog);
