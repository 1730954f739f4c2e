import { type Document, isMap, isNode, isScalar, isSeq, Lexer, LineCounter, parseAllDocuments, visit } from 'yaml';
import { errorAt, messageOf, type Place } from '../common/errors.js';
import { LIMITS } from '../common/limits.js';
import { counted, quoted } from '../common/text.js';
import { checkNesting } from './json.js';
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
  if (!fitsYaml(text)) {
    const limit = `${LIMITS.documentBytes / 2 ** 20} MB and ${counted(LIMITS.yamlTokens, 'token')}`;
    throw errorAt({ file }, `YAML is limited to ${limit}. Use JSON Lines.`);
  }
  const lineCounter = new LineCounter();
  const placeAt = (offset: number) => ({ file, line: lineCounter.linePos(offset).line });
  // The parser's own check for repeated keys takes quadratic time.
  const options = { lineCounter, prettyErrors: false, merge: true, uniqueKeys: false };
  const documents = parseAllDocuments(text.replace(/\r\n?/g, '\n'), options);
  return documents.flatMap((document) => {
    const [error] = document.errors;
    if (error) throw errorAt(placeAt(error.pos[0]), `this is not valid YAML or JSON. ${error.message}.`);
    const placeOf = (path: Path = []) => placeAt(offsetOf(document, path));
    refuseRepeatedKeys(document, placeAt);
    const value = expanded(document, placeOf());
    // This also stops an alias inside its own anchor, which makes a value without end.
    checkNesting(value, placeOf);
    return value === null ? [] : [{ value, placeOf }];
  });
}

export function fitsYaml(text: string): boolean {
  if (text.length > LIMITS.documentBytes) return false;
  let tokens = 0;
  for (const _ of new Lexer().lex(text)) if (++tokens > LIMITS.yamlTokens) return false;
  return true;
}

function refuseRepeatedKeys(document: Document, placeAt: (offset: number) => Place): void {
  visit(document, {
    Map(_, { items }) {
      const seen = new Set<string>();
      for (const { key } of items) {
        if (!isScalar(key)) continue;
        const name = String(key.value);
        if (seen.has(name)) throw errorAt(placeAt(key.range?.[0] ?? 0), `${quoted(name)} stands twice. Keep one.`);
        seen.add(name);
      }
    },
  });
}

function expanded(document: Document, place: Place): unknown {
  try {
    return document.toJS();
  } catch (cause) {
    throw errorAt(place, `its aliases cannot be expanded (${messageOf(cause)}). Write the values out.`);
  }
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
