import { Document, isScalar, visit } from 'yaml';
import { z } from 'zod';
import { describePlace, InputError } from '../../core/errors.js';
import { readDocument } from '../../io/document.js';
import { checkFormat, type Format } from '../../io/format.js';
import { readRecords } from '../../io/records.js';
import { checkShape } from '../../io/shape.js';
import type { Source } from '../../io/text.js';
import { writeWhole } from '../../io/write.js';
import { type Game, gameOf } from './game.js';
import { checkVariables, partsSchema, type Restatement } from './restatement.js';

const FORMAT: Format = { format: 'trapset-restatement', version: 1 };

const HEADER = ` A model's restatement of a prompt's rules. Correct it, and check it again with: trapset check FILE
 The assistant finds the situation and makes the choices. A variable with no values is yes or no.
 Logic has names of variables and values, ! && || == != < <= > >= +, and implies(a, b).`;

const fileSchema = partsSchema
  .extend({
    format: z.unknown().optional(),
    version: z.unknown().optional(),
    model: z.string().optional(),
    prompt: z.string(),
  })
  .superRefine(checkVariables);

export function isRestatement(file: Source): boolean {
  const value = readRecords(file)[0]?.value;
  if (typeof value !== 'object' || value === null) return false;
  return 'format' in value ? value.format === FORMAT.format : 'choices' in value && !('entities' in value);
}

export function writeRestatement(file: string, { prompt, ...parts }: Restatement, model: string): void {
  const document = new Document({ ...FORMAT, model, ...parts, prompt });
  document.commentBefore = HEADER;
  visit(document, {
    Seq(_, list) {
      list.flow = list.items.every(isScalar);
    },
  });
  writeWhole(file, document.toString({ lineWidth: 0, flowCollectionPadding: false }));
}

/** A flaw here is a slip in editing, since the model's own were moved to `notRestated`. It must not pass unseen. */
export function readRestatement(file: Source): { restatement: Restatement; game: Game } {
  const found = readDocument(file);
  checkFormat({ ...FORMAT, ...(found.value as object) }, FORMAT, found.placeOf());
  const restatement = checkShape(found, fileSchema);
  const { game, flaws } = gameOf(restatement);
  if (flaws.length === 0) return { restatement, game };
  const lines = flaws.map(({ path, message }) => `${describePlace(found.placeOf(path))}: ${message}`);
  throw new InputError([...lines, 'Correct or delete each, or move its quote to notRestated.'].join('\n'));
}
