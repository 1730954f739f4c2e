import { VERSION } from '../../../core/package.js';
import type { Arm } from '../../../models/arm.js';
import { type Gate, type GateOptions, gateOf } from '../../../scoring/gate.js';
import type { Result } from '../../../scoring/summary.js';
import { type Advice, adviceOn } from './advice.js';
import { type Finding, findingOf } from './finding.js';
import type { TrapReport } from './report.js';
import { type Slice, slicesOf } from './slices.js';

/** A report's figures and settings, with nothing about any one puzzle or reply. */
export interface Overview {
  trapset: string;
  finding: Finding;
  advice: Advice;
  results: (Result & { fingerprint: string; settings: Arm['settings'] })[];
  sets: { fingerprint: string; traps: number; controls: number; settings: Record<string, unknown> }[];
  slices: Slice[];
  warnings: string[];
  mustStop: boolean;
  gate?: Gate;
}

export function overviewOf({ arms, scores }: TrapReport, options: GateOptions): Overview {
  const sets = new Map(arms.map(({ fingerprint, run }) => [fingerprint, run.set]));
  const gate = gateOf(scores, options);
  return {
    trapset: VERSION,
    finding: findingOf(arms),
    advice: adviceOn(arms, gate),
    results: arms.map(({ result, fingerprint, arm }) => ({ ...result, fingerprint, settings: arm.settings })),
    sets: Array.from(sets, ([fingerprint, { items, settings = {} }]) => {
      const traps = items.filter(({ kind }) => kind === 'trap').length;
      return { fingerprint, traps, controls: items.length - traps, settings };
    }),
    slices: slicesOf(arms),
    warnings: scores.warnings,
    mustStop: scores.mustStop,
    gate,
  };
}

/** Settings on one line. A flag that is off is left out, and a whole domain pack goes by its name. */
export function describeSettings(settings: Record<string, unknown>): string {
  const shown = (value: unknown): string => {
    if (Array.isArray(value)) return value.map(shown).join(' + ');
    if (typeof value !== 'object' || value === null) return String(value);
    return 'name' in value ? String(value.name) : JSON.stringify(value);
  };
  return Object.entries(settings)
    .filter(([, value]) => value !== undefined && value !== false)
    .map(([name, value]) => (value === true ? name : `${name} ${shown(value)}`))
    .join(', ');
}
