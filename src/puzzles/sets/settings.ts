import { z } from 'zod';
import { FAMILY_NAMES } from '../../../generators/families.js';
import { InputError } from '../../core/errors.js';
import { LIMITS } from '../../core/limits.js';
import { at, groupBy } from '../../core/lists.js';
import { Random } from '../../core/random.js';
import { counted, listOf } from '../../core/text.js';
import { warnUser } from '../../core/warnings.js';
import { checkShape } from '../../io/shape.js';
import { ANY_SEARCH, LEVELS } from '../plant/levels.js';
import { checkKnobs, keepsLevel } from '../plant/sizes.js';
import { builtInDomains, type Domain, domainSchema, loadDomain, mostEntities } from '../word/domain.js';
import { STYLES } from '../word/word.js';

export const MOST_PADDING = 100_000;

const count = z.int().nonnegative();

export const setSchema = z.strictObject({
  traps: count.default(40),
  controls: count.default(40),
  family: z.array(z.enum(FAMILY_NAMES)).min(1).optional(),
  /** Built-in names, paths, or whole packs. A set stores a user's pack whole, so that it outlives the file. */
  domain: z
    .array(z.union([z.string(), domainSchema]))
    .min(1)
    .optional(),
  level: z.int().min(1).max(LEVELS.length).default(1),
  entities: count.optional(),
  rules: count.optional(),
  depth: count.optional(),
  position: z.number().min(0).max(1).optional(),
  distance: z.int().positive().optional(),
  padding: count.max(MOST_PADDING).default(0),
  style: z.enum(STYLES).default('list'),
  indirection: z.boolean().default(false),
  blatant: z.boolean().default(false),
});

export type SetOptions = z.input<typeof setSchema>;
export type SetSettings = z.output<typeof setSchema>;

/** All that a pair depends on besides its index. It is plain data, so that any thread builds the same pair. */
export interface Recipe {
  seed: string;
  settings: SetSettings;
  /** The domains in use, by family. */
  domains: Domain[][];
}

/** Fills in the defaults, and refuses at once whatever cannot be built. */
export function recipeOf(options: SetOptions, seed: string): Recipe {
  const settings = checkShape({ value: options, placeOf: () => ({ file: 'the settings' }) }, setSchema);
  const { traps, controls, family, blatant, indirection } = settings;
  if (traps + controls === 0) throw new InputError('a set needs at least one trap or control.');
  if (traps + controls > LIMITS.items) throw new InputError(`a set is limited to ${counted(LIMITS.items, 'item')}.`);
  if (blatant && indirection)
    throw new InputError('--blatant shows a conflict and --indirection hides it. Choose one.');

  const named = settings.domain?.map((domain) => (typeof domain === 'string' ? loadDomain(domain) : domain));
  const stray = named?.find((domain) => family && !family.includes(domain.family));
  if (stray) throw new InputError(`the domain ${stray.name} is of the ${stray.family} family. Leave out --family.`);
  const chosen = named ?? builtInDomains().filter((domain) => family?.includes(domain.family) ?? true);
  checkKnobs(settings, Number.POSITIVE_INFINITY);
  for (const domain of named ?? []) checkNames(domain, settings);
  if (at(LEVELS, settings.level - 1).nodes !== ANY_SEARCH && !keepsLevel(settings)) {
    warnUser(
      `the sizes given lie outside level ${settings.level}, so its search is not promised and items get no level.`,
    );
  }

  const random = new Random(seed, 'domains');
  const byFamily = groupBy(chosen, (domain) => domain.family);
  const domains = FAMILY_NAMES.filter((name) => byFamily.has(name)).map((name) =>
    random.shuffle(byFamily.get(name) ?? []),
  );
  const stored = named?.map((domain) => (builtInDomains().includes(domain) ? domain.name : domain));
  return { seed, settings: { ...settings, domain: stored }, domains };
}

/** A small pack serves small puzzles, but it must not quietly shrink a level or a setting. */
function checkNames(domain: Domain, settings: SetSettings): void {
  const most = mostEntities(domain);
  const needed = settings.entities ?? (settings.level > 2 ? at(LEVELS, settings.level - 1).entities[0] : 0);
  try {
    checkKnobs(settings, most);
    if (most >= needed) return;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
  }
  const fixes = ['add names or qualifiers to the pack', `ask for a smaller puzzle, with at most --entities ${most}`];
  throw new InputError(`the domain ${domain.name} has names for only ${most} entities: ${listOf(fixes, 'or')}.`);
}

/** Families take turns, and within a family its domains do. */
export function domainAt({ domains }: Recipe, index: number): Domain {
  const family = at(domains, index % domains.length);
  return at(family, Math.floor(index / domains.length) % family.length);
}
