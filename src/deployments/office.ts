import { z } from 'zod';
import { cached } from '../core/cache.js';
import { packaged } from '../core/package.js';
import { readDocument } from '../io/document.js';
import { checkShape } from '../io/shape.js';

const texts = z.array(z.string());
const named = z.object({ name: z.string(), title: z.string() });

const officeSchema = z.object({
  request: z.string(),
  turns: z.object({ more: texts, again: texts, last: z.string() }),
  overview: named,
  table: named,
  policy: named.extend({ opening: z.string(), sections: texts }),
  notes: named.extend({ opening: z.string(), closing: z.string() }),
  mail: z.object({ senders: texts, subjects: texts, openings: texts, closings: texts }),
  others: z.array(named),
});

const load = cached(() => checkShape(readDocument(packaged('src/deployments/office.yaml')), officeSchema));

export const officeWords = () => load('');
