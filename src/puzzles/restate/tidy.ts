// Models stray from the asked form in small ways. Those with one meaning are put right here, which saves the one repair
// for real mistakes. Whatever is in doubt is left as it is, for the schema and the parser to refuse.
import { isObject } from '../../io/shape.js';
import { quoteFinder, withoutEnds } from '../../models/quotes.js';

type Fields = Record<string, unknown>;

/** Keys of a rule or a fact that only remark on it. Any other, such as "unless", might change its meaning. */
const REMARKS = /^(id|name|number|line|type|notes?|comments?|meaning|description|explanation|reason|source)$/i;
const TRUTHS = new Map([
  ['yes', 'yes'],
  ['true', 'yes'],
  ['no', 'no'],
  ['false', 'no'],
]);
const OPERATORS: [RegExp, string][] = [
  [/([=!])==/g, '$1='],
  [/(?<![=!<>])=(?![=>])/g, '=='],
  [/(?<=[\s)])and(?=[\s(])/gi, '&&'],
  [/(?<=[\s)])or(?=[\s(])/gi, '||'],
  [/(?<![\p{L}\p{N}_'"])not\s+([\p{L}\p{N}_]+\s*[=!<>]=?\s*['"]?[\p{L}\p{N}_]+['"]?)/giu, '!($1)'],
  [/(?<![\p{L}\p{N}_'"])not(?:\s+|(?=\())/giu, '!'],
];
const ARROW = /(?<!<)(?:->|=>)|→/;

export function tidied(answer: unknown, prompt: string): unknown {
  if (!isObject(answer)) return answer;
  const part = (name: string) => Object.entries(answer).find(([key]) => folded(key) === folded(name))?.[1];
  const renamed = new Map<string, string>();
  const [situation, choices] = ['situation', 'choices'].map((name) =>
    eachIn(part(name), (variable) => tidyVariable(variable, renamed)),
  );
  return {
    situation,
    choices,
    facts: eachIn(part('facts'), (fact) => tidyStatement(fact, renamed)),
    ...tidyQuoted(part('rules'), part('notRestated'), prompt, renamed),
  };
}

export function tidiedRequest(answer: unknown, text: string, request: string): unknown {
  if (!isObject(answer)) return answer;
  const isGiven = (value: unknown) => value !== null && !(Array.isArray(value) && value.length === 0);
  const given = Object.fromEntries(
    Object.entries(answer).filter(([key, value]) => isGiven(value) && !REMARKS.test(key)),
  );
  const facts = Array.isArray(given.facts) ? given.facts.map((fact) => asSpeltIn(request, fact)) : given.facts;
  return { ...given, facts, ...tidyQuoted(given.rules, given.notRestated, text) };
}

/** A fact's quote gets replaced, so it needs the request's own spaces, dashes and quotation marks. */
function asSpeltIn(request: string, fact: unknown): unknown {
  if (!isObject(fact) || typeof fact.quote !== 'string' || request.includes(fact.quote)) return fact;
  const span = quoteFinder(request)(fact.quote);
  return span ? { ...fact, quote: request.slice(span.start, span.end) } : fact;
}

function tidyQuoted(rules: unknown, notRestated: unknown, text: string, renamed?: Map<string, string>): Fields {
  const find = quoteFinder(text);
  const tidyQuote = (quote: unknown) =>
    typeof quote === 'string' ? ([quote, withoutEnds(quote)].find((words) => find(words)) ?? quote) : quote;
  return {
    rules: eachIn(rules, (rule) => ({ ...tidyStatement(rule, renamed), quote: tidyQuote(rule.quote) })),
    notRestated: eachIn(
      notRestated,
      ({ quote, reason }) => ({ quote: tidyQuote(quote), reason: reason ?? undefined }),
      'quote',
    ),
  };
}

function tidyStatement(given: Fields, renamed?: Map<string, string>): Fields {
  return {
    ...Object.fromEntries(Object.entries(given).filter(([key]) => !REMARKS.test(key))),
    // With no logic it is set aside, and the rest of the answer still stands.
    logic: typeof given.logic === 'string' ? tidyLogic(given.logic, renamed) : (given.logic ?? ''),
  };
}

function tidyVariable({ name, meaning, description, values }: Fields, renamed: Map<string, string>): Fields {
  function rename(given: unknown, tidy: (text: string) => string): unknown {
    if (typeof given !== 'string') return given;
    // Logic knows true and false already.
    if (tidy(given) !== given && !TRUTHS.has(given)) renamed.set(given, tidy(given));
    return tidy(given);
  }
  const tidyValue = (value: unknown) => rename(value, (text) => TRUTHS.get(text.toLowerCase()) ?? identifier(text));
  const listed = Array.isArray(values) ? values.map(tidyValue) : values;
  return {
    name: rename(name, identifier),
    meaning: meaning ?? description ?? undefined,
    values: Array.isArray(listed) && listed.length === 0 ? undefined : (listed ?? undefined),
  };
}

/** "30-day window" becomes _30_day_window. A bare number stays, since in logic it may be a count. */
function identifier(text: string): string {
  if (!/^[\p{L}\p{N}_][\p{L}\p{M}\p{N}_ .-]*$/u.test(text) || !/\p{L}/u.test(text)) return text;
  return text.replace(/[ .-]/g, '_').replace(/^(?=\p{N})/u, '_');
}

export function tidyLogic(source: string, renamed = new Map<string, string>()): string {
  const longestFirst = [...renamed].sort(([a], [b]) => b.length - a.length);
  const names = longestFirst.map(([from, to]): [RegExp, string] => [
    new RegExp(`(?<![\\p{L}\\p{N}_])${from.replaceAll('.', '\\.')}(?![\\p{L}\\p{N}_])`, 'gu'),
    to,
  ]);
  const replaced = (text: string, changes: [RegExp, string][]) =>
    changes.reduce((all, [from, to]) => all.replace(from, to), text);
  // A name of several words in quotes may hold an "and" of its own.
  const logic = replaced(source, names)
    .split(/((?<![\p{L}\p{N}])(?:'\p{L}[^'=<>]* [^'=<>]*'|"\p{L}[^"=<>]* [^"=<>]*"))/u)
    .map((piece, index) => (index % 2 === 0 ? replaced(piece, OPERATORS) : piece))
    .join('');
  const [left = '', right, another] = logic.split(ARROW);
  const isOutermost = left.split('(').length === left.split(')').length;
  return right !== undefined && another === undefined && isOutermost
    ? `implies(${left.trim()}, ${right.trim()})`
    : logic;
}

/** `bare` names the field that an element stands for when it is only a string. */
function eachIn(list: unknown, tidy: (element: Fields) => Fields, bare?: string): unknown {
  if (!Array.isArray(list)) return list;
  return list.map((given) => {
    const element = bare && typeof given === 'string' ? { [bare]: given } : given;
    return isObject(element) ? tidy(element) : element;
  });
}

function folded(key: string): string {
  return key.toLowerCase().replace(/[\s_-]/g, '');
}
