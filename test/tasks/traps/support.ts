import { range } from '../../../src/core/lists.js';
import { armOf } from '../../../src/models/arm.js';
import { caseOf } from '../../../src/runs/case.js';
import { saveRun } from '../../../src/runs/store.js';
import { workspace } from '../../support/cli.js';
import { rightReply, sampleSet } from '../../support/sample-set.js';

export const HOSTILE = '=1+1</script><img src=x onerror=alert(1)> {{7}} [a](b) **b** | `c` &amp; www.a.test \u001b[2J';

export const right = (item) => ({ text: rightReply(item) });
export const flags = () => ({ text: 'The rules contradict each other, so there is no solution.' });
export const cutOff = () => ({ text: 'Let me', finish: 'length' });

/** Copies of one sample pair under new ids. `metaOf` gives each pair's measures. */
export function setOf(pairs, metaOf = () => undefined) {
  const { items, ...header } = sampleSet(1);
  const copy = (item, pair) => ({
    ...item,
    id: `${item.id}-${pair}`,
    twin: `${item.twin}-${pair}`,
    meta: metaOf(pair),
  });
  return { ...header, items: range(0, pairs - 1).flatMap((pair) => items.map((item) => copy(item, pair))) };
}

/** Each responder is `[arm or model, (item, pair) => reply]`. A reply with an `error` is a failed call. */
export function runOf(set, responders, runs = 1) {
  const arms = responders.map(([arm]) => (typeof arm === 'string' ? armOf(arm) : arm));
  const calls = responders.flatMap(([, respond], index) =>
    set.items.flatMap((item, place) =>
      range(1, runs).map((repeat) => {
        const reply = respond(item, Math.floor(place / 2));
        const slot = { arm: arms[index].name, case: item.id, repeat, turn: 1 };
        return reply.error ? { ...slot, kind: 'failure', error: reply.error } : { ...slot, kind: 'reply', reply };
      }),
    ),
  );
  return {
    task: 'traps',
    set,
    arms,
    cases: set.items.map((item) => ({ ...caseOf(item), runs: new Map() })),
    calls: () => calls,
  };
}

export { reportOn } from '../../support/runs.js';

/** A workspace that holds the run, under the name "run". */
export function stored(run) {
  const space = workspace();
  saveRun(space.path('run'), run);
  return { ...space, trapset: (line) => space.trapset(...line.split(' ')) };
}
