import { setMaxListeners } from 'node:events';
import type { LiveArm } from '../models/arm.js';
import { CallError, type Model } from '../models/model.js';
import { Pace } from '../models/retry.js';

/** After so many calls in a row have used up their retries, the service is taken to be down. */
const OUTAGE = 20;

/** One arm's way to its model, which a fault can close. */
export interface Lane extends LiveArm {
  /** Shared by all the arms of one model. */
  pace: Pace;
  closer: AbortController;
  failuresInARow: number;
}

export function openLanes(arms: LiveArm[]): Lane[] {
  const paces = new Map<object, Pace>();
  return arms.map(({ arm, model }) => {
    const terms = termsOf(model);
    const pace = paces.get(terms ?? model) ?? new Pace(terms?.rpm);
    paces.set(terms ?? model, pace);
    const closer = new AbortController();
    setMaxListeners(0, closer.signal);
    return { arm: { ...arm, price: arm.price ?? terms?.price }, model, pace, closer, failuresInARow: 0 };
  });
}

/** Counts a call that was given up. Returns the lanes that must now close, and why. */
export function fallout(error: unknown, lane: Lane, all: Lane[]): { lanes: Lane[]; cause: string } | undefined {
  if (!(error instanceof CallError)) return undefined;
  const { message: cause, fault } = error;
  if (fault.stopsModel) return { lanes: all.filter(({ pace }) => pace === lane.pace), cause };
  if (fault.stopsArm) return { lanes: [lane], cause };
  if (!fault.retry || ++lane.failuresInARow < OUTAGE) return undefined;
  return {
    lanes: [lane],
    cause: `${OUTAGE} calls in a row failed. Resume when the service is back. The last: ${cause}`,
  };
}

function termsOf(model: Model) {
  return model.kind === 'chat' ? model.terms : undefined;
}
