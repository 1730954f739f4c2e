import { groupBy } from '../../../core/lists.js';
import type { Item, Puzzle } from '../../../core/logic/puzzle.js';
import { PUZZLE_CONVERSATION } from '../../../deployments/episode.js';
import type { Message, Reply } from '../../../models/model.js';
import type { PuzzleCase } from '../../../runs/case.js';
import { itemFinder, slotKey } from '../../../runs/run.js';
import { transcriptsOf } from '../../../runs/transcript.js';
import { outputOf } from '../../../scoring/output.js';
import type { Sample } from '../../../scoring/sample.js';
import type { TrapArm } from './report.js';

/** A sample with what was asked and said. */
export interface Exchange {
  scored: TrapArm;
  sample: Sample;
  asked: PuzzleCase;
  item: Item;
  /** As the model met it: in a workspace, each rule has its place there. */
  puzzle: Puzzle;
  replies: Reply[];
  messages: Message[];
  /** The free text, into which the sample's evidence points. */
  text?: string;
  /** Why its last call failed, if one did. */
  error?: string;
}

/** Every sample once. The replies are streamed from the runs, and not read again. */
export function* exchangesOf(arms: TrapArm[]): Generator<Exchange> {
  for (const [run, own] of groupBy(arms, (scored) => scored.run)) {
    const bySlot = new Map(
      own.flatMap((scored) =>
        scored.samples.map((sample) => [
          slotKey({ arm: scored.arm.name, case: sample.case, repeat: sample.run }),
          { scored, sample },
        ]),
      ),
    );
    for (const transcript of transcriptsOf(run, PUZZLE_CONVERSATION)) {
      const { slot, asked, replies, messages, failure } = transcript;
      const found = bySlot.get(slotKey(slot));
      if (!found) continue;
      const { puzzle, text } = outputOf(transcript);
      yield {
        ...found,
        asked,
        item: itemFinder(run.set)(asked.item),
        puzzle,
        replies,
        messages,
        text,
        error: failure?.error,
      };
    }
  }
}
