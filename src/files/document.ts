import { type Document, isMap, isNode, isScalar, isSeq, LineCounter, parseAllDocuments } from 'yaml';
import { errorAt, messageOf } from '../common/errors.js';
import { LIMITS } from '../common/limits.js';
import type { Found, Path } from './shape.js';
import { readText } from './text.js';

/** A YAML or JSON file that holds one thing, such as a domain pack or an experiment. */
export function readDocument(file: string): Found {
  const [document, another] = parseDocuments(readText(file, LIMITS.documentBytes), file);
  if (!document) throw errorAt({ file }, 'the file is empty.');
  if (another) throw errorAt(another.placeOf(), 'a second document starts here, and only one is expected.');
  return document;
}

export function parseDocuments(text: string, file: string): Found[] {
  if (text.length > LIMITS.documentBytes) {
    throw errorAt({ file }, `YAML is limited to ${LIMITS.documentBytes / 2 ** 20} MB. Use JSON Lines.`);
  }
  const lineCounter = new LineCounter();
  const placeAt = (offset: number) => ({ file, line: lineCounter.linePos(offset).line });
  const documents = parseAllDocuments(text.replace(/\r\n?/g, '\n'), { lineCounter, prettyErrors: false, merge: true });
  return documents.flatMap((document) => {
    const [error] = document.errors;
    if (error) throw errorAt(placeAt(error.pos[0]), `this is not valid YAML or JSON. ${error.message}.`);
    const placeOf = (path: Path = []) => placeAt(offsetOf(document, path));
    try {
      const value: unknown = document.toJS();
      // An alias inside its own anchor makes a value without end, which this refuses.
      JSON.stringify(value);
      return value === null ? [] : [{ value, placeOf }];
    } catch (cause) {
      throw errorAt(placeOf(), `its aliases cannot be expanded (${messageOf(cause)}). Write the values out.`);
    }
  });
}

/** Where the deepest part of a path that exists begins. */
function offsetOf(document: Document, path: Path): number {
  let node: unknown = document.contents;
  let offset = document.contents?.range?.[0] ?? 0;
  for (const step of path) {
    const pair = isMap(node) ? node.items.find(({ key }) => isScalar(key) && String(key.value) === step) : undefined;
    node = isSeq(node) ? node.items[Number(step)] : pair?.value;
    const start = pair?.key ?? node;
    if (isNode(start)) offset = start.range?.[0] ?? offset;
  }
  return offset;
}
