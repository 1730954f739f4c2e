import { InputError } from '../../core/errors.js';
import { at } from '../../core/lists.js';
import { type Expr, mapOperands } from '../../core/logic/expr.js';
import { parseLogic } from '../../core/logic/parse.js';
import { listOf, quoted } from '../../core/text.js';
import { NO_YES, type Variable, valuesOf } from './restatement.js';

const COMPARISONS = ['==', '!=', '<', '<=', '>', '>='];
const SPELLINGS = new Map([
  ['true', 'yes'],
  ['false', 'no'],
]);

/**
 * Reads logic in which values go by name, as in `implies(minor, refund == deny)`. In a puzzle's logic a variable is a
 * position, so `minor` would always be true and `age > 30` never: here each means what it says, or is refused.
 */
export function parseNamedLogic(source: string, variables: readonly Variable[]): Expr {
  const names = [...variables.map(({ name }) => name), ...variables.flatMap(valuesOf), ...SPELLINGS.keys()];
  const nameOf = (expr: Expr) => (expr.op === 'entity' ? at(names, expr.index) : undefined);
  const variableOf = (expr: Expr) => (expr.op === 'entity' ? variables[expr.index] : undefined);

  function valueIn(variable: Variable | undefined, expr: Expr): Expr | undefined {
    const name = nameOf(expr);
    if (!variable || name === undefined) return undefined;
    const values = valuesOf(variable);
    const position = values.indexOf(values.includes(name) ? name : (SPELLINGS.get(name) ?? name)) + 1;
    return position > 0 ? { op: 'number', value: position } : undefined;
  }

  function sidesOf(left: Expr, right: Expr): { left: Expr; right: Expr } {
    const [first, second] = [variableOf(left), variableOf(right)];
    const onRight = valueIn(first, right);
    if (onRight) return { left, right: onRight };
    const onLeft = valueIn(second, left);
    if (onLeft) return { left: onLeft, right };
    if (first && second && String(valuesOf(first)) === String(valuesOf(second))) return { left, right };
    return { left: resolve(left), right: resolve(right) };
  }

  function truthOf(expr: Extract<Expr, { op: 'entity' }>): Expr {
    const variable = variableOf(expr);
    const truth = variable ? undefined : SPELLINGS.get(at(names, expr.index));
    if (truth) return { op: 'number', value: NO_YES.indexOf(truth) };
    if (!variable) throw new InputError(`${quoted(at(names, expr.index))} is not a value of what it is compared with.`);
    const values = valuesOf(variable);
    if (String(values.toSorted()) === String(NO_YES)) {
      return { op: '==', left: expr, right: { op: 'number', value: values.indexOf('yes') + 1 } };
    }
    throw new InputError(`${variable.name} must be compared with one of its values: ${listOf(values, 'or')}.`);
  }

  function resolve(expr: Expr): Expr {
    if (expr.op === 'entity') return truthOf(expr);
    if ('left' in expr && COMPARISONS.includes(expr.op)) return { ...expr, ...sidesOf(expr.left, expr.right) };
    return mapOperands(expr, resolve);
  }

  try {
    return resolve(parseLogic(source.replace(/(["'])([\p{L}_][\p{L}\p{M}\p{N}_]*)\1/gu, ' $2 '), names));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(error.message.replace('an entity id', 'a variable or a value').replace('entity ids', 'names'));
  }
}
