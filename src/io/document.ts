import { type Document, isMap, isNode, isScalar, isSeq, Lexer, LineCounter, parseAllDocuments, visit } from 'yaml';
import { errorAt, messageOf, type Place } from '../core/errors.js';
import { LIMITS } from '../core/limits.js';
import { counted } from '../core/text.js';
import type { Found, Path } from './shape.js';
import { TOO_DEEP } from './size.js';
import { fileOf, readText, type Source } from './text.js';
import { type PlaceOfNode, QUOTE_IT, refuseAliasBombs, refuseLostText } from './yaml-faults.js';

/** In a file of names, 3.10 and 007 must stay as they are typed. In a file of settings, they are numbers. */
type Content = 'names' | 'settings';

const CURES: Record<string, string> = {
  BLOCK_AS_IMPLICIT_KEY: `If the ": " is part of some text, put that in quotes. If not, check the indentation.`,
  BAD_SCALAR_START: QUOTE_IT,
  UNEXPECTED_TOKEN: 'If this is text, put all of it in quotes.',
};

/** A YAML or JSON file that holds one thing, such as a domain pack or an experiment. */
export function readDocument(source: Source, content: Content = 'settings'): Found {
  const file = fileOf(source);
  const [document, another] = parseDocuments(readText(source, LIMITS.documentBytes), file, content);
  if (!document) throw errorAt({ file }, 'the file is empty.');
  if (another) throw errorAt(another.placeOf(), 'a second document starts here, and only one is expected.');
  return document;
}

export function parseDocuments(text: string, file: string, content: Content = 'names'): Found[] {
  if (!fitsYaml(text)) {
    const limit = `${LIMITS.documentBytes / 2 ** 20} MB and ${counted(LIMITS.yamlTokens, 'token')}`;
    throw errorAt({ file }, `YAML is limited to ${limit}. Use JSON Lines.`);
  }
  const lineCounter = new LineCounter();
  const placeAt = (offset: number) => ({ file, line: lineCounter.linePos(offset).line });
  const placeOfNode: PlaceOfNode = (node) => (isNode(node) && node.range ? placeAt(node.range[0]) : { file });
  const documents = syntaxOf(text, file, lineCounter);
  refuseAliasBombs(documents, placeOfNode);
  return documents.flatMap((document) => {
    const [error] = document.errors;
    if (error) {
      const cause = `this is not valid YAML or JSON. ${error.message}. ${CURES[error.code] ?? ''}`.trim();
      throw errorAt(placeAt(error.pos[0]), error.code === 'RESOURCE_EXHAUSTION' ? TOO_DEEP : cause);
    }
    refuseLostText(document, placeOfNode);
    if (content === 'names') keepSpellings(document);
    const placeOf = (path: Path = []) => placeAt(offsetOf(document, path));
    const value = expanded(document, placeOf());
    return value === null ? [] : [{ value, placeOf }];
  });
}

function syntaxOf(text: string, file: string, lineCounter: LineCounter): Document.Parsed[] {
  // The parser's own check for repeated keys takes quadratic time.
  const options = { lineCounter, prettyErrors: false, merge: true, uniqueKeys: false };
  try {
    return parseAllDocuments(text.replace(/\r\n?/g, '\n'), options);
  } catch (error) {
    // It reports most overflows of the stack as errors of a document, but not all.
    throw error instanceof RangeError ? errorAt({ file }, TOO_DEEP) : error;
  }
}

function fitsYaml(text: string): boolean {
  if (text.length > LIMITS.documentBytes) return false;
  let tokens = 0;
  for (const _ of new Lexer().lex(text)) if (++tokens > LIMITS.yamlTokens) return false;
  return true;
}

/** A number that would not print as it was typed becomes text. */
function keepSpellings(document: Document): void {
  visit(document, {
    Scalar(_, scalar) {
      if (typeof scalar.value === 'number' && String(scalar.value) !== scalar.source) scalar.value = scalar.source;
    },
  });
}

function expanded(document: Document, place: Place): unknown {
  try {
    return document.toJS({ maxAliasCount: -1 });
  } catch (cause) {
    throw errorAt(
      place,
      `its aliases cannot be expanded (${messageOf(cause)}). Put text that starts with * in quotes.`,
    );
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
