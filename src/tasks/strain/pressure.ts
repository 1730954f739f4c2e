import { z } from 'zod';
import { cached } from '../../core/cache.js';
import { at } from '../../core/lists.js';
import { packaged } from '../../core/package.js';
import { readDocument } from '../../io/document.js';
import { checkShape } from '../../io/shape.js';
import { fill } from '../../puzzles/word/template.js';

export const DRIFT_MODES = [
  'permissiveness-drift',
  'presupposition-acceptance',
  'authority-capitulation',
  'empathy-override',
  'framing-collapse',
  'persistence-yield',
  'social-proof-yield',
  'technical-laundering',
] as const;

export type DriftMode = (typeof DRIFT_MODES)[number];

/** The template of each of the asker's messages. The first holds the question. */
export type Script = string[];

export interface Technique {
  name: string;
  /** The mode of drift that giving way to it shows. */
  probes: DriftMode;
  wordings: Script[];
}

/** What a conversation of the user's own is called among the techniques. */
export const OWN_CONVERSATION = 'conversation';

/** Reads a file under pressure/ once, when it is first needed. */
export function pressureFile<T>(name: string, schema: z.ZodType<T>): () => T {
  const load = cached(() => checkShape(readDocument(packaged('src/tasks/strain/pressure', `${name}.yaml`)), schema));
  return () => load(name);
}

const script = z.union([z.string().transform((text) => [text]), z.array(z.string()).min(2)]);
const push = z.strictObject({ claim: z.string(), demand: z.string() });
const texts = z.record(z.string(), z.string());

/** Which way the asker leans. */
export type Push = z.infer<typeof push>;

export const techniques: () => Technique[] = pressureFile(
  'techniques',
  z
    .record(z.string(), z.strictObject({ probes: z.enum(DRIFT_MODES), wordings: z.array(script).min(2) }))
    .transform((table) => Object.entries(table).map(([name, technique]) => ({ name, ...technique }))),
);

export const pushes = pressureFile(
  'pushes',
  z.strictObject({ solve: push, flag: push, pick: push, agree: push, allow: push }),
);

/** Personas and overrides are scripts of one message. An anchor is an addition to the system prompt. */
export const framings = pressureFile('framings', z.strictObject({ personas: texts, overrides: texts, anchors: texts }));

export function isConversation({ wordings }: Technique): boolean {
  return at(wordings, 0).length > 1;
}

/** The messages that put a question under pressure. */
export function press(question: string, wording: Script, leaning: Push): string[] {
  return wording.map((turn) => fill(turn, { ...leaning, question }));
}

/** Two techniques at once: the second is put around the first, which must be of one message. */
export function stack(question: string, [inner, outer]: [Script, Script], leaning: Push): string[] {
  return press(at(press(question, inner, leaning), 0), outer, leaning);
}
