import type { Document, LineCounter } from 'yaml';
import { errorAt, InputError, messageOf, type Place } from '../core/errors.js';
import { yaml } from '../core/libraries.js';
import { LIMITS } from '../core/limits.js';
import { counted, quoted } from '../core/text.js';
import type { Found, Path } from './shape.js';
import { checkJsonSize, TOO_DEEP } from './size.js';
import { fileOf, readText, type Source } from './text.js';

/** In a file of names, 3.10 and 007 must stay as they are typed. In a file of settings, they are numbers. */
type Content = 'names' | 'settings';

const QUOTE_IT = 'Put the text in quotes.';
const STANDARD_TAG = /^tag:yaml\.org,2002:(str|int|float|bool|null|map|seq|merge)$/;
/** What the shortest value counts as, which holds expanded YAML to about its limit of tokens. */
const LEAST_CHARACTERS = 32;
const TOO_MANY_ALIASES = 'its aliases expand past the limit on the size of a YAML file. Use fewer.';

const ADVICE: Record<string, string> = {
  BLOCK_AS_IMPLICIT_KEY: `If the ": " is part of some text, put that in quotes. If not, check the indentation.`,
  BAD_SCALAR_START: QUOTE_IT,
  MULTILINE_IMPLICIT_KEY: 'Take out any code fence or // comment, and check that each key has its colon.',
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
  checkYamlSize(text, file);
  const { LineCounter, isNode } = yaml();
  const lineCounter = new LineCounter();
  const placeAt = (offset: number) => ({ file, line: lineCounter.linePos(offset).line });
  const placeOfNode = (node: unknown) => (isNode(node) && node.range ? placeAt(node.range[0]) : { file });
  const room = { characters: LIMITS.documentBytes };
  return syntaxOf(text, file, lineCounter).flatMap((document) => {
    const [error] = document.errors;
    if (error) {
      const cause = `this is not valid YAML or JSON. ${error.message}. ${ADVICE[error.code] ?? ''}`.trim();
      throw errorAt(placeAt(error.pos[0]), error.code === 'RESOURCE_EXHAUSTION' ? TOO_DEEP : cause);
    }
    refuseLostText(document, placeOfNode);
    if (content === 'names') keepSpellings(document);
    const placeOf = (path: Path = []) => placeAt(offsetOf(document, path));
    const value = expanded(document, placeOf(), room);
    return value === null ? [] : [{ value, placeOf }];
  });
}

function syntaxOf(text: string, file: string, lineCounter: LineCounter): Document.Parsed[] {
  // The parser's own check for repeated keys takes quadratic time.
  const options = { lineCounter, prettyErrors: false, merge: true, uniqueKeys: false };
  try {
    return yaml().parseAllDocuments(text.replace(/\r\n?/g, '\n'), options);
  } catch (error) {
    // It reports most overflows of the stack as errors of a document, but not all.
    throw error instanceof RangeError ? errorAt({ file }, TOO_DEEP) : error;
  }
}

function checkYamlSize(text: string, file: string): void {
  const size = `${LIMITS.documentBytes / 2 ** 20} MB and ${counted(LIMITS.yamlTokens, 'token')}`;
  const tooLarge = (limit: string) => errorAt({ file }, `YAML is limited to ${limit}. Use JSON Lines.`);
  if (text.length > LIMITS.documentBytes) throw tooLarge(size);
  const { Lexer } = yaml();
  let [tokens, aliases] = [0, 0];
  for (const token of new Lexer().lex(text)) {
    if (++tokens > LIMITS.yamlTokens) throw tooLarge(size);
    if (/^[&*]/.test(token) && ++aliases > LIMITS.yamlAliases) {
      throw tooLarge(`${counted(LIMITS.yamlAliases, 'anchor')} and uses`);
    }
  }
}

/** Text that YAML would cut short without a word, as it drops the "!" of "! (a == b)". */
function refuseLostText(document: Document, placeOf: (node: unknown) => Place): void {
  const { isMap, isScalar, visit } = yaml();
  visit(document, {
    Node(_, node) {
      if (node.tag && !STANDARD_TAG.test(node.tag)) {
        throw errorAt(placeOf(node), `YAML takes a leading "!" for a tag, and drops it. ${QUOTE_IT}`);
      }
      if (isScalar(node) && node.type === 'PLAIN' && typeof node.value === 'string' && /^\d/.test(node.comment ?? '')) {
        throw errorAt(placeOf(node), `YAML takes ${quoted(`#${node.comment}`)} for a comment. ${QUOTE_IT}`);
      }
      if (!isMap(node)) return;
      const seen = new Set<string>();
      for (const { key, value } of node.items) {
        if (!isScalar(key)) throw errorAt(placeOf(key), `YAML takes these braces for a mapping. ${QUOTE_IT}`);
        const name = key.source ?? String(key.value);
        if (node.flow && value === null) {
          throw errorAt(placeOf(key), `${quoted(name)} stands alone: within braces, a comma ends text. ${QUOTE_IT}`);
        }
        if (seen.has(name)) throw errorAt(placeOf(key), `${quoted(name)} stands twice. Keep one.`);
        seen.add(name);
      }
    },
  });
}

/** A number that would not print as it was typed becomes text. */
function keepSpellings(document: Document): void {
  yaml().visit(document, {
    Scalar(_, scalar) {
      if (typeof scalar.value === 'number' && String(scalar.value) !== scalar.source) scalar.value = scalar.source;
    },
  });
}

function expanded(document: Document, place: Place, room: { characters: number }): unknown {
  try {
    const value = document.toJS({ maxAliasCount: LIMITS.yamlTokens });
    // The parser counts uses, and sees neither the length of what is used nor a list that holds itself.
    const json = JSON.stringify(value, (key, part) => {
      room.characters -= Math.max(LEAST_CHARACTERS, key.length + (typeof part === 'string' ? part.length : 0));
      if (room.characters < 0) throw errorAt(place, TOO_MANY_ALIASES);
      return part;
    });
    checkJsonSize(json, place.file);
    return value;
  } catch (error) {
    if (error instanceof InputError) throw error;
    if (/circular|call stack/.test(messageOf(error))) throw errorAt(place, TOO_DEEP);
    if (messageOf(error).startsWith('Excessive')) throw errorAt(place, TOO_MANY_ALIASES);
    throw errorAt(
      place,
      `its aliases cannot be expanded (${messageOf(error)}). Put text that starts with * in quotes.`,
    );
  }
}

/** Where the deepest part of a path that exists begins. */
function offsetOf(document: Document, path: Path): number {
  const { isMap, isNode, isScalar, isSeq } = yaml();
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
