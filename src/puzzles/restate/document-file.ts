import { Document, isMap, isScalar, visit } from 'yaml';
import { z } from 'zod';
import { describePlace, InputError, placed } from '../../core/errors.js';
import { readDocument } from '../../io/document.js';
import { checkFormat, type Format, namesFormat } from '../../io/format.js';
import { readRecords } from '../../io/records.js';
import { checkShape } from '../../io/shape.js';
import type { Source } from '../../io/text.js';
import { writeWhole } from '../../io/write.js';
import { inPlainWords } from './plain-words.js';
import { flawsIn, requestPartsSchema } from './request.js';
import { type RestatedDocument, unquoted } from './review.js';

const FORMAT: Format = { format: 'trapset-restated-document', version: 1 };

const HEADER = ` A model's restatement of a document. Every key of a set that is made from it is proved of this, not of the prose.
 Check that each rule's comment says what its quote does, and that nothing under notRestated limits the answer.
 Correct the logic. "trapset check FILE" then puts it in plain words afresh.`;

const fileSchema = z.strictObject({
  format: z.unknown(),
  version: z.unknown(),
  model: z.string().optional(),
  requests: z.array(requestPartsSchema.extend({ request: z.string(), closing: z.string().default('') })).min(1),
  document: z.string(),
});

export function isRestatedDocument(source: Source): boolean {
  return namesFormat(readRecords(source)[0]?.value, FORMAT);
}

export function writeRestatedDocument(file: string, { document, requests }: RestatedDocument, model: string): void {
  const listed = requests.map((each) => ({ ...each, notRestated: [...each.notRestated, ...unquoted(document, each)] }));
  const yaml = new Document({ ...FORMAT, model, requests: listed, document }, { aliasDuplicateObjects: false });
  yaml.commentBefore = HEADER;
  for (const [index, restated] of requests.entries()) {
    for (const [place, { logic }] of restated.rules.entries()) {
      const rule = yaml.getIn(['requests', index, 'rules', place]);
      if (isMap(rule)) rule.comment = ` ${inPlainWords(logic, restated)}`;
    }
  }
  visit(yaml, {
    Seq(_, list) {
      list.flow = list.items.every(isScalar);
    },
  });
  writeWhole(file, yaml.toString({ lineWidth: 0, flowCollectionPadding: false }));
}

/** A flaw here is a slip in editing, since the model's own were moved to `notRestated`. It must not pass unseen. */
export function readRestatedDocument(source: Source): RestatedDocument {
  const found = readDocument(source);
  checkFormat(found.value, FORMAT, found.placeOf());
  const { document, requests } = checkShape(found, fileSchema);
  const slips = requests.flatMap((restated, index) =>
    placed(found.placeOf(['requests', index]), () => flawsIn(document, restated.request, restated)).map(
      ({ path, message }) => `${describePlace(found.placeOf(['requests', index, ...path]))}: ${message}`,
    ),
  );
  if (slips.length === 0) return { document, requests };
  throw new InputError([...slips, 'Correct or delete each, or move its quote to notRestated.'].join('\n'));
}
