import { byId } from './kit/dom.js';
import { gridOf } from './report/grid.js';
import { view } from './report/viewer.js';

for (const kind of ['trap', 'control'] as const) {
  byId('grids').append(...gridOf(kind, (sample) => view({ arm: String(sample.arm), kind }, sample)));
}
for (const bar of document.querySelectorAll<HTMLElement>('.bar')) bar.onclick = () => view(bar.dataset);
byId('browse').onclick = (event) => {
  event.preventDefault();
  view({});
};
