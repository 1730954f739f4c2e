import { allocation } from './allocation.js';
import type { Family } from './form.js';
import { policy } from './policy.js';
import { schedule } from './schedule.js';
import { seating } from './seating.js';

export const FAMILIES = { schedule, seating, allocation, policy } satisfies Record<string, Family>;

export type FamilyName = keyof typeof FAMILIES;

export const FAMILY_NAMES = Object.keys(FAMILIES) as FamilyName[];
