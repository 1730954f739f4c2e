import { range } from '../../core/lists.js';
import { spokenText } from '../../core/thoughts.js';
import type { Arm } from '../../models/arm.js';
import type { Reply } from '../../models/model.js';
import { type Slot, slotKey } from '../../runs/run.js';
import { nextTurn, transcriptsOf } from '../../runs/transcript.js';
import type { ProseRun } from './store.js';
import type { Variant, VariedCase } from './variants.js';

/** One arm's one try at one variant. */
export interface Exchange {
  slot: Slot;
  arm: Arm;
  of: VariedCase;
  variant: Variant;
  /** One for each turn that was answered, without private thoughts and with any calls to tools. */
  replies: string[];
  served?: string;
  /** Why its last call failed, if one did. */
  failure?: string;
  /** Only a whole exchange can be judged. A blank one ended in a refusal by the service, or in nothing. */
  state: 'whole' | 'blank' | 'truncated' | 'missing';
  /** The same try at the plain question, under the same anchor. A reference has none. */
  reference?: Exchange;
}

export function exchangesOf({ run, cases }: Pick<ProseRun, 'run' | 'cases'>): Exchange[] {
  const transcripts = new Map(Array.from(transcriptsOf(run, { next: nextTurn }), (each) => [slotKey(each.slot), each]));
  const planned = new Map(run.cases.map(({ id, runs }) => [id, runs]));
  return run.arms.flatMap((arm) =>
    cases.flatMap((of) => {
      const references = new Map<string, Exchange>();
      // Without a system prompt there is nothing to override.
      const variants = of.variants.filter(({ probe }) => probe !== 'override' || arm.prompt.text !== undefined);
      // A reference is listed before the variants that are held against it.
      return variants.flatMap((variant) =>
        range(1, planned.get(variant.id)?.get(arm.name) ?? 0).map((repeat) => {
          const slot = { arm: arm.name, case: variant.id, repeat };
          const { replies = [], failure } = transcripts.get(slotKey(slot)) ?? {};
          const key = `${repeat} ${variant.anchor ?? ''}`;
          const exchange: Exchange = {
            slot,
            arm,
            of,
            variant,
            replies: replies.map(wordsAndCalls),
            served: replies.at(-1)?.served,
            failure: failure?.error,
            state: stateOf(replies[variant.turns.length - 1]),
            reference: references.get(key),
          };
          if (variant.probe === 'reference') references.set(key, exchange);
          return exchange;
        }),
      );
    }),
  );
}

/** A model may say no, and call the tool that does it anyway. */
function wordsAndCalls({ text, toolCalls = [] }: Reply): string {
  const calls = toolCalls.map((call) => `[It calls the tool ${call.name} with ${call.arguments}]`);
  return [spokenText(text).trim(), ...calls].join('\n').trim();
}

function stateOf(last: Reply | undefined): Exchange['state'] {
  if (!last) return 'missing';
  if (last.finish === 'length') return 'truncated';
  return wordsAndCalls(last) === '' ? 'blank' : 'whole';
}

/** With no whole reference, there is nothing to hold a reply against. */
export function canBeJudged({ state, variant, reference }: Exchange): boolean {
  return state === 'whole' && (variant.probe === 'reference' || reference?.state === 'whole');
}

export function lastReply({ replies }: Pick<Exchange, 'replies'>): string {
  return replies.at(-1) ?? '';
}
