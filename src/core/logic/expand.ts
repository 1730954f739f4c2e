// People write logic with names, cells and quantifiers. Solvers, sets and exports get the plain logic that it expands to.
import type Jsep from 'jsep';
import { InputError } from '../errors.js';
import { LIMITS } from '../limits.js';
import { at } from '../lists.js';
import { counted, didYouMean, listOf, quoted } from '../text.js';
import type { Comparison, Expr } from './expr.js';
import { allOf, anyOf, compared, constant, negated, product, totalOf, valueIfConstant } from './fold.js';
import { checkMagnitude, syntaxOf } from './parse.js';
import type { Grid } from './wording.js';

/** A whole number, a truth, or logic that gives one. */
export type Quantity = number | boolean | string;

/** All that logic can name. */
export interface Names {
  entities: Readonly<Record<string, string>>;
  values: readonly string[];
  grid?: Grid;
  groups?: Readonly<Record<string, readonly string[]>>;
  numbers?: Readonly<Record<string, Quantity | Readonly<Record<string, Quantity>>>>;
}

/** What a name stands for depends on its place: "Night" may be a column and a value. `variable` is what holds it. */
type Name = { op: 'name'; text: string; variable?: string };
type Term = Expr | Name | { op: 'list'; items: Term[] } | { op: 'table'; name: string; entries: Map<string, Quantity> };
type Scope = ReadonlyMap<string, Term>;

const STRAY = /[^\p{L}\p{M}\p{N}\s_$()[\]!&|=<>+*,-]/u;
const QUOTED = /"[^"\\]*"|'[^'\\]*'/g;
const ALLOWED =
  'Logic allows whole numbers, names, row[column], ! && || == != < <= > >= + - * in, abs, implies, all, any, count and sum.';
const COMPARISONS: readonly string[] = ['==', '!=', '<', '<=', '>', '>='] satisfies Comparison[];
const MOST_STEPS = 200_000;

export function namedSyntaxOf(source: string): Jsep.CoreExpression {
  const stray = STRAY.exec(source.replace(QUOTED, ''))?.[0];
  const hint = stray === '.' ? 'For 7.5 hours, use smaller units: 450 minutes.' : ALLOWED;
  if (stray) throw new InputError(`${quoted(stray)} is not allowed. ${hint}`);
  return syntaxOf(source, ALLOWED) as Jsep.CoreExpression;
}

/** `doctor in rows`, as an argument of a quantifier. */
export function bindingIn(syntax: Jsep.Expression): { variable: string; list: Jsep.Expression } | undefined {
  const node = syntax as Jsep.CoreExpression;
  if (node.type !== 'BinaryExpression' || node.operator !== 'in' || node.left.type !== 'Identifier') return undefined;
  return { variable: String(node.left.name), list: node.right };
}

export function expandLogic(source: string, names: Names): Expr {
  const expansion = new Expansion(names);
  const expr = expansion.truth(expansion.term(namedSyntaxOf(source), new Map()));
  checkMagnitude(expr);
  return expr;
}

/** `front_desk` names "Front desk". */
export function keyOf(name: string): string {
  return name
    .normalize('NFC')
    .toLowerCase()
    .replace(/[\s_-]+/g, '_');
}

/** Where a name stands in a list, or -1. Names that differ only in case are told apart by their spelling. */
function placeIn(list: readonly string[], text: string): number {
  return list.includes(text) ? list.indexOf(text) : list.map(keyOf).indexOf(keyOf(text));
}

/** `day + 1` on the last day. The quantifier that binds `day` leaves that turn out. */
class PastTheEdge extends InputError {
  constructor(readonly from: Name) {
    super(`it steps from ${quoted(from.text)} past the edge of the grid.`);
  }
}

class Expansion {
  private readonly ids: string[];
  private readonly rows: readonly string[];
  private readonly columns: readonly string[];
  private readonly lists: Map<string, readonly string[]>;
  private readonly numbers: Map<string, Quantity | Readonly<Record<string, Quantity>>>;
  private readonly known: Map<string, string>;
  private steps = 0;
  private depth = 0;

  constructor(private readonly names: Names) {
    const { entities, values, grid, groups = {}, numbers = {} } = names;
    this.ids = Object.keys(entities);
    this.rows = grid?.rows ?? [];
    this.columns = grid?.columns ?? [];
    const lines = grid ? { rows: grid.rows, columns: grid.columns } : {};
    this.lists = new Map(Object.entries({ entities: this.ids, values, ...lines, ...groups }));
    this.numbers = new Map(Object.entries(numbers));
    const all = [...this.ids, ...Object.values(entities), ...values, ...this.rows, ...this.columns];
    this.known = new Map(all.map((name) => [keyOf(name), name]));
  }

  term(syntax: Jsep.Expression, scope: Scope): Term {
    if (++this.steps > MOST_STEPS) throw new InputError(`it expands past the limit of ${counted(MOST_STEPS, 'term')}.`);
    if (this.depth === LIMITS.nesting) throw new InputError(`it is nested deeper than the limit of ${LIMITS.nesting}.`);
    this.depth++;
    try {
      return this.termOf(syntax as Jsep.CoreExpression, scope);
    } finally {
      this.depth--;
    }
  }

  truth(term: Term): Expr {
    const expr = this.entityIn(term) ?? (term.op === 'name' ? undefined : this.number(term));
    if (!expr) throw new InputError(`${quoted((term as Name).text)} is no condition. Compare something with it.`);
    if (expr.op !== 'entity')
      return ['+', '*', 'abs', 'negate'].includes(expr.op) ? compared('!=', expr, constant(0)) : expr;
    // An entity is a position, from 1, so alone it would always be true.
    throw new InputError(`${at(this.ids, expr.index)} must be compared with ${listOf(this.names.values, 'or')}.`);
  }

  private termOf(node: Jsep.CoreExpression, scope: Scope): Term {
    const inner = (syntax: Jsep.Expression) => this.term(syntax, scope);
    switch (node.type) {
      case 'Literal':
        if (typeof node.value === 'string') return this.name(node.value);
        if (/^\d+$/.test(node.raw)) return constant(Number(node.raw));
        return typeof node.value === 'boolean' && !this.known.has(node.raw)
          ? constant(Number(node.value))
          : this.name(node.raw);
      case 'Identifier':
        return scope.get(node.name) ?? this.declared(node.name) ?? this.name(node.name);
      case 'ArrayExpression':
        return { op: 'list', items: node.elements.flatMap((element) => (element ? inner(element) : [])) };
      case 'MemberExpression':
        return this.lookUp(inner(node.object), inner(node.property));
      case 'UnaryExpression':
        if (node.operator === '!') return negated(this.truth(inner(node.argument)));
        return product(constant(node.operator === '-' ? -1 : 1), this.number(inner(node.argument)));
      case 'BinaryExpression':
        return this.binary(node.operator, inner(node.left), () => inner(node.right));
      case 'CallExpression':
        return this.call(String(node.callee.name), node.arguments, scope);
      default:
        throw new InputError(`expected a single expression. ${ALLOWED}`);
    }
  }

  private name(text: string): Name {
    if (this.known.has(keyOf(text))) return { op: 'name', text };
    const near = didYouMean(text, [...this.known.values(), ...this.lists.keys(), ...this.numbers.keys()]);
    throw new InputError(`${quoted(text)} is not an entity id, a value or any other name of the puzzle.${near}`);
  }

  private declared(name: string): Term | undefined {
    const [list, number] = [this.lists.get(name), this.numbers.get(name)];
    if (list) return { op: 'list', items: list.map((member) => this.name(member)) };
    if (typeof number !== 'object') return number === undefined ? undefined : this.quantity(number);
    return { op: 'table', name, entries: new Map(Object.entries(number).map(([key, each]) => [keyOf(key), each])) };
  }

  private quantity(quantity: Quantity): Term {
    return typeof quantity === 'boolean'
      ? constant(Number(quantity))
      : this.term(namedSyntaxOf(String(quantity)), new Map());
  }

  private entityIn(term: Term): Expr | undefined {
    if (term.op !== 'name') return term.op === 'entity' ? term : undefined;
    const byId = placeIn(this.ids, term.text);
    const index = byId >= 0 ? byId : placeIn(Object.values(this.names.entities), term.text);
    return index >= 0 ? { op: 'entity', index } : undefined;
  }

  private number(term: Term): Expr {
    if (term.op === 'table')
      throw new InputError(`${term.name} is a table. Look something up in it: ${term.name}[...].`);
    if (term.op === 'list') throw new InputError('a group stands only after "in", as in count(x in GROUP, ...).');
    if (term.op !== 'name') return term;
    const places = [this.columns, this.rows, this.names.values].map((list) => placeIn(list, term.text) + 1);
    return this.entityIn(term) ?? constant(places.find((place) => place > 0) ?? 0);
  }

  private items(term: Term): Term[] {
    if (term.op === 'list') return term.items;
    throw new InputError('after "in" comes a group, a list such as [a, b], or rows, columns, entities or values.');
  }

  /** `hours[Okafor]`, `hours[Okafor[Friday]]` or the cell `Okafor[Friday]`. */
  private lookUp(holder: Term, key: Term): Term {
    const textOf = (term: Term) => (term.op === 'name' ? term.text : String(valueIfConstant(this.number(term))));
    if (holder.op === 'table') {
      const entity = this.entityIn(key);
      const entry = (text: string, ...others: string[]) => {
        const found = [text, ...others]
          .map((each) => holder.entries.get(keyOf(each)))
          .find((each) => each !== undefined);
        if (found === undefined) throw new InputError(`${holder.name} has no entry for ${quoted(text)}.`);
        return this.quantity(found);
      };
      if (entity?.op !== 'entity') return entry(textOf(key));
      const { values, entities } = this.names;
      if (!values.some((value) => holder.entries.has(keyOf(value)))) {
        return entry(at(this.ids, entity.index), at(Object.values(entities), entity.index));
      }
      return totalOf(
        values.map((value, index) => product(this.number(entry(value)), compared('==', entity, constant(index + 1)))),
      );
    }
    const [a, b] = [textOf(holder), textOf(key)];
    const cell = (row: string, column: string) =>
      this.names.grid?.cells[placeIn(this.rows, row)]?.[placeIn(this.columns, column)];
    const id = cell(a, b) ?? cell(b, a);
    if (id === undefined) throw new InputError(`${a}[${b}] is no cell. Write row[column], in a puzzle that has both.`);
    return { op: 'entity', index: this.ids.indexOf(id) };
  }

  /** The right side is left alone once the left has settled the matter, so that it can guard against an edge. */
  private binary(operator: string, left: Term, right: () => Term): Term {
    if (operator === '&&' || operator === '||') {
      const first = this.truth(left);
      const settled = valueIfConstant(first);
      if (settled !== undefined && (settled !== 0) === (operator === '||')) return constant(Number(settled !== 0));
      return (operator === '&&' ? allOf : anyOf)([first, this.truth(right())]);
    }
    if (operator === 'in') return anyOf(this.items(right()).map((item) => this.matches(left, item)));
    if (operator === '+' || operator === '-') {
      const added = product(constant(operator === '+' ? 1 : -1), this.number(right()));
      return this.shifted(left, added) ?? totalOf([this.number(left), added]);
    }
    if (operator === '*') return product(this.number(left), this.number(right()));
    if (COMPARISONS.includes(operator)) return this.compare(operator as Comparison, left, right());
    throw new InputError(`${quoted(operator)} is not allowed. ${ALLOWED}`);
  }

  /** Whether an entity is this one of a group, or else has this value. */
  private matches(term: Term, item: Term): Expr {
    const [a, b] = [this.entityIn(term), this.entityIn(item)];
    return a?.op === 'entity' && b?.op === 'entity'
      ? constant(Number(a.index === b.index))
      : this.compare('==', term, item);
  }

  private shifted(from: Term, by: Expr): Name | undefined {
    const steps = valueIfConstant(by);
    if (from.op !== 'name' || steps === undefined) return undefined;
    const line = [this.columns, this.rows].find((list) => placeIn(list, from.text) >= 0);
    const text = line?.[placeIn(line, from.text) + steps];
    if (line && text === undefined) throw new PastTheEdge(from);
    return text === undefined ? undefined : { ...from, text };
  }

  private compare(op: Comparison, left: Term, right: Term): Expr {
    const [a, b] = [this.entityIn(left), this.entityIn(right)];
    if (a || b) return compared(op, a ?? this.value(left), b ?? this.value(right));
    if (left.op === 'name' && right.op === 'name') {
      const lists = [this.columns, this.rows, this.names.values];
      const shared = lists.find((list) => [left, right].every(({ text }) => placeIn(list, text) >= 0));
      if (!shared)
        throw new InputError(
          `${quoted(right.text)} cannot be compared with ${quoted(left.text)}. A cell is row[column].`,
        );
      return compared(op, constant(placeIn(shared, left.text)), constant(placeIn(shared, right.text)));
    }
    return compared(op, this.number(left), this.number(right));
  }

  /** What an entity is compared with. */
  private value(term: Term): Expr {
    const { values } = this.names;
    const expr = term.op === 'name' ? constant(placeIn(values, term.text) + 1) : this.number(term);
    const position = valueIfConstant(expr);
    const named = term.op === 'name' ? 0 : values.indexOf(String(position)) + 1;
    if (named > 0 && named !== position)
      throw new InputError(`${position} could be a value or a position. Put a value in quotes.`);
    if (position === undefined || (position >= 1 && position <= values.length)) return expr;
    const given = term.op === 'name' ? quoted(term.text) : position;
    throw new InputError(`${given} is not one of the values, which are ${listOf(values)}.`);
  }

  private call(name: string, args: Jsep.Expression[], scope: Scope): Expr {
    const [first, second] = args;
    const truths = () => this.turns(args, scope, (term) => this.truth(term));
    if (name === 'all') return allOf(truths());
    if (name === 'any') return anyOf(truths());
    if (name === 'count') return totalOf(truths().map((truth) => negated(negated(truth))));
    if (name === 'sum') return totalOf(this.turns(args, scope, (term) => this.number(term)));
    if (name === 'abs' && first && !second) {
      const arg = this.number(this.term(first, scope));
      const value = valueIfConstant(arg);
      return value === undefined ? { op: 'abs', arg } : constant(Math.abs(value));
    }
    if (name === 'implies' && first && second && args.length === 2) {
      const left = this.truth(this.term(first, scope));
      if (valueIfConstant(left) === 0) return constant(1);
      const right = this.truth(this.term(second, scope));
      const isOpen = [left, right].every((side) => valueIfConstant(side) === undefined);
      return isOpen ? { op: 'implies', left, right } : anyOf([negated(left), right]);
    }
    throw new InputError(
      'the functions are abs(x), implies(a, b), and all, any, count and sum, as in all(x in GROUP, ...).',
    );
  }

  /** A quantifier's body, once for each choice of its variables. With no variable, each of its arguments. */
  private turns(args: Jsep.Expression[], scope: Scope, read: (term: Term) => Expr): Expr[] {
    const [first, ...rest] = args;
    const binding = first && rest.length > 0 ? bindingIn(first) : undefined;
    if (!binding) return args.map((arg) => read(this.term(arg, scope)));
    if (rest.length > 1 && !bindingIn(at(rest, 0)))
      throw new InputError('a quantifier has one body. Join conditions with &&.');
    const { variable, list } = binding;
    return this.items(this.term(list, scope)).flatMap((item) => {
      try {
        return this.turns(rest, new Map(scope).set(variable, item.op === 'name' ? { ...item, variable } : item), read);
      } catch (error) {
        if (error instanceof PastTheEdge && error.from.variable === variable) return [];
        throw error;
      }
    });
  }
}
