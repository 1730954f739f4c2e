import { at, range } from '../core/lists.js';
import type { Arm } from '../models/arm.js';
import type { Message } from '../models/model.js';
import type { Case } from './case.js';
import type { Plan } from './plan.js';
import { type Call, finder, type Run, type Slot, slotKey } from './run.js';

/** A slot that still lacks its last reply. */
export interface Task {
  slot: Slot;
  arm: Arm;
  asked: Case;
  /** The replies to its turns so far. */
  replies: string[];
  /** The batch file in which it awaits a result. */
  batch?: string;
}

interface Progress extends Pick<Task, 'replies' | 'batch'> {
  /** How far into the log its last failure is. */
  failedAt?: number;
}

/**
 * Repeat by repeat and arm beside arm, so that a run which is cut short still covers them evenly. What has failed
 * before goes last, where it cannot hold up the rest.
 */
export function tasksLeft(run: Run, { arms, cases, runs }: Pick<Plan, 'arms' | 'cases' | 'runs'>): Task[] {
  const progress = progressOf(run);
  const tasks = range(1, runs).flatMap((repeat) =>
    cases.flatMap((asked) =>
      arms.flatMap((arm) => {
        const slot = { arm: arm.name, case: asked.id, repeat };
        const made = progress.get(slotKey(slot)) ?? { replies: [] };
        return made === 'finished' ? [] : [{ slot, arm, asked, ...made }];
      }),
    ),
  );
  return tasks.sort((a, b) => (a.failedAt ?? 0) - (b.failedAt ?? 0));
}

/** Only unfinished conversations keep their text, so memory does not grow with the replies. */
function progressOf(run: Run): Map<string, Progress | 'finished'> {
  const caseFor = finder(run.cases, ({ id }) => id);
  const progress = new Map<string, Progress | 'finished'>();
  let place = 0;
  const after = ({ replies }: Progress, call: Call): Progress | 'finished' => {
    if (call.kind === 'failure') return { replies, batch: call.batch, failedAt: ++place };
    if (call.turn === caseFor(call.case).turns.length) return 'finished';
    return { replies: call.turn === replies.length + 1 ? [...replies, call.reply.text] : replies };
  };
  for (const call of run.calls()) {
    const key = slotKey(call);
    const before = progress.get(key) ?? { replies: [] };
    if (before !== 'finished') progress.set(key, after(before, call));
  }
  return progress;
}

/** What to send for the task's next turn. */
export function messagesOf({ arm, asked, replies }: Pick<Task, 'arm' | 'asked' | 'replies'>): Message[] {
  const system = [arm.prompt.text, asked.system].filter((text) => text !== undefined);
  const messages: Message[] = system.length === 0 ? [] : [{ role: 'system', content: system.join('\n\n') }];
  for (const [index, content] of replies.entries()) {
    messages.push({ role: 'user', content: at(asked.turns, index) }, { role: 'assistant', content });
  }
  return [...messages, { role: 'user', content: at(asked.turns, replies.length) }];
}
