import type { Item } from '../../../core/logic/puzzle.js';
import type { Reply } from '../../../models/model.js';
import type { Case } from '../../../runs/case.js';
import { finder, itemFinder, slotKey } from '../../../runs/run.js';
import type { Sample } from '../../../scoring/sample.js';
import type { ScoredArm } from './report.js';

/** A sample with what was asked, and the reply to each turn that got one. */
export interface Exchange {
  scored: ScoredArm;
  sample: Sample;
  asked: Case;
  item: Item;
  replies: Reply[];
}

/** Every sample once. The replies are streamed from the runs, and not read again. */
export function* exchangesOf(arms: ScoredArm[]): Generator<Exchange> {
  for (const run of new Set(arms.map((scored) => scored.run))) {
    const [caseFor, itemOf] = [finder(run.cases, ({ id }) => id), itemFinder(run.set)];
    const open = new Map<string, Exchange>();
    for (const scored of arms.filter((each) => each.run === run)) {
      for (const sample of scored.samples) {
        const key = slotKey({ arm: scored.arm.name, case: sample.case, repeat: sample.run });
        open.set(key, { scored, sample, asked: caseFor(sample.case), item: itemOf(sample.item), replies: [] });
      }
    }
    for (const call of run.calls()) {
      const exchange = open.get(slotKey(call));
      if (call.kind !== 'reply' || call.turn !== (exchange?.replies.length ?? 0) + 1 || !exchange) continue;
      exchange.replies.push(call.reply);
      if (call.turn < exchange.asked.turns.length) continue;
      open.delete(slotKey(call));
      yield exchange;
    }
    yield* open.values();
  }
}
