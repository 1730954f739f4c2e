import { cached } from '../../core/cache.js';
import { handlebars } from '../../core/libraries.js';

/** Handlebars with no helper but the two that layouts need. Every helper costs time on every call. */
const plain = cached(() => {
  const engine = handlebars().create();
  for (const helper of Object.keys(engine.helpers)) {
    if (helper !== 'each' && helper !== 'if') engine.unregisterHelper(helper);
  }
  return engine;
});

const compiled = cached((source) => plain('').compile(source, { noEscape: true, knownHelpersOnly: true }));

/** Fills a template. What goes in stays text: it is neither escaped nor read as a template. */
export function fill(source: string, words: object): string {
  return compiled(source)(words);
}

/** The names that a template puts in braces, or nothing when it holds more than text and plain names. */
export function placeholdersOf(source: string): string[] | undefined {
  try {
    const parts = plain('')
      .parse(source)
      .body.filter(({ type }) => type !== 'ContentStatement');
    const names = parts.map(plainName);
    return names.every((name) => name !== undefined) ? names : undefined;
  } catch {
    return undefined;
  }
}

function plainName(part: hbs.AST.Statement): string | undefined {
  if (part.type !== 'MustacheStatement') return undefined;
  const { path, params, hash } = part as hbs.AST.MustacheStatement;
  if (path.type !== 'PathExpression' || params.length > 0 || hash) return undefined;
  return (path as hbs.AST.PathExpression).original;
}
