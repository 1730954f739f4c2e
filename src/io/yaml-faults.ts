// Valid YAML that must still be refused, because it would lose part of what its author typed, or never end.
import { type Document, isAlias, isCollection, isMap, isNode, isPair, isScalar, type Node, visit } from 'yaml';
import { errorAt, type Place } from '../core/errors.js';
import { LIMITS } from '../core/limits.js';
import { counted, quoted } from '../core/text.js';
import { TOO_DEEP } from './size.js';

export type PlaceOfNode = (node: unknown) => Place;

export const QUOTE_IT = 'Put the text in quotes.';
const STANDARD_TAG = /^tag:yaml\.org,2002:(str|int|float|bool|null|map|seq|merge)$/;

/** Text that YAML would cut short without a word, as it drops the "!" of "! (a == b)". */
export function refuseLostText(document: Document, placeOf: PlaceOfNode): void {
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

/** Holds a file to its limits as it would be with every alias written out. The parser's own guard is quadratic. */
export function refuseAliasBombs(documents: Document[], placeOf: PlaceOfNode): void {
  const left = { aliases: LIMITS.yamlAliases, nodes: LIMITS.yamlTokens, characters: LIMITS.documentBytes };
  const anchors = new Map<string, Node>();
  const targets = new Map<Node, Node | undefined>();

  function spend(node: unknown, depth: number, alias?: Node): void {
    if (isPair(node)) for (const part of [node.key, node.value]) spend(part, depth, alias);
    if (!isNode(node)) return;
    if (depth > LIMITS.nesting) throw errorAt(placeOf(alias ?? node), TOO_DEEP);
    left.nodes--;
    if (isAlias(node) || (node.anchor && !alias)) left.aliases--;
    if (isScalar(node)) left.characters -= node.source?.length ?? 0;
    if (Math.min(left.aliases, left.nodes, left.characters) < 0) {
      const limit = `${counted(LIMITS.yamlAliases, 'anchor')} and uses, or the size of a YAML file`;
      throw errorAt(placeOf(alias ?? node), `its aliases expand past the limit of ${limit}. Use fewer.`);
    }
    if (node.anchor && !alias) anchors.set(node.anchor, node);
    if (isCollection(node)) for (const item of node.items) spend(item, depth + 1, alias);
    if (!isAlias(node)) return;
    if (!alias) targets.set(node, anchors.get(node.source));
    spend(targets.get(node), depth, alias ?? node);
  }

  for (const { contents } of documents) spend(contents, 0);
}
