import { at, groupBy } from '../../../core/lists.js';
import { element } from '../kit/dom.js';
import { cases, models, type Sample, samples } from './data.js';
import { addressOf } from './viewer.js';

const COLUMNS = 40;

/** The puzzles of one kind, a page at a time. */
export function gridOf(kind: Sample['kind']): HTMLElement[] {
  const failing = (column: Sample[]) => column.filter(({ standing }) => standing !== 'pass').length / column.length;
  const ofKind = samples.filter((sample) => sample.kind === kind);
  const columns = [...groupBy(ofKind, ({ asked }) => asked).values()].sort((a, b) => failing(b) - failing(a));
  if (columns.length === 0) return [];
  const body = element('div');
  body.style.setProperty('--columns', String(Math.min(COLUMNS, Math.max(COLUMNS / 2, columns.length))));
  const pages = element('select', { ariaLabel: `Which ${kind}s to show`, hidden: columns.length <= COLUMNS });
  for (let first = 0; first < columns.length; first += COLUMNS) {
    pages.append(new Option(`${first + 1} to ${Math.min(first + COLUMNS, columns.length)} of ${columns.length}`));
  }
  function show(): void {
    const shown = columns.slice(pages.selectedIndex * COLUMNS, (pages.selectedIndex + 1) * COLUMNS);
    body.replaceChildren(...models.flatMap((_, model) => stripOf(model, shown)));
  }
  pages.onchange = show;
  show();
  const caption = element('figcaption', {}, kind === 'trap' ? 'Traps' : 'Controls', pages);
  return [element('figure', { className: 'card grid' }, caption, body)];
}

function stripOf(model: number, columns: Sample[][]): HTMLElement[] {
  const cellOf = (sample: Sample) => {
    const title = `${at(cases, sample.asked).id}, run ${sample.run}: ${sample.outcome}`;
    // The viewer's own buttons are the way through for a keyboard.
    return element('a', { className: `cell ${sample.standing}`, title, tabIndex: -1, href: addressOf(sample) });
  };
  const stacks = columns.map((column) =>
    element('div', {}, ...column.filter((sample) => sample.model === model).map(cellOf)),
  );
  return [element('h3', {}, at(models, model).name), element('div', { className: 'strip' }, ...stacks)];
}
