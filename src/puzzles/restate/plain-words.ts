import type Jsep from 'jsep';
import { bindingIn, keyOf, namedSyntaxOf } from '../../core/logic/expand.js';
import { capitalised, listOf } from '../../core/text.js';
import type { RequestParts } from './request.js';

const OPERATORS: Record<string, string> = {
  '==': 'is',
  '!=': 'is not',
  '<': 'is less than',
  '<=': 'is at most',
  '>': 'is more than',
  '>=': 'is at least',
  '&&': 'and',
  '||': 'or',
  '+': 'plus',
  '-': 'minus',
  '*': 'times',
  in: 'is among',
};
const WHOLE_LISTS = ['rows', 'columns', 'entities', 'values'];

/**
 * Logic as a person can check it against its quote. It is made from the logic, so it says what the solver will hold,
 * which a model's own gloss might not.
 */
export function inPlainWords(logic: string, { numbers = {}, entities = [] }: RequestParts): string {
  const isEntity = (node: Jsep.Expression) =>
    node.type === 'MemberExpression'
      ? !isTable(node)
      : entities.some((name) => keyOf(name) === keyOf(String(node.name)));
  const isTable = (node: Jsep.Expression) =>
    Object.hasOwn(numbers, String((node as Jsep.MemberExpression).object.name));

  function say(syntax: Jsep.Expression): string {
    const node = syntax as Jsep.CoreExpression;
    switch (node.type) {
      case 'Identifier':
        return node.name.replaceAll('_', ' ');
      case 'ArrayExpression':
        return `(${node.elements.map((element) => (element ? say(element) : '')).join(', ')})`;
      case 'MemberExpression':
        return isTable(node)
          ? `the ${say(node.object)} of ${part(node.property)}`
          : `${say(node.object)} on ${part(node.property)}`;
      case 'UnaryExpression':
        return `${node.operator === '!' ? 'not' : 'minus'} ${part(node.argument)}`;
      case 'BinaryExpression': {
        const side = (each: Jsep.Expression, isLeft: boolean) =>
          readsAlone(each, node.operator, isLeft) ? say(each) : part(each);
        return `${side(node.left, true)} ${OPERATORS[node.operator]}${/^[=!]=/.test(node.operator) && isEntity(node.right) ? ' the same as' : ''} ${side(node.right, false)}`;
      }
      case 'CallExpression':
        return call(String(node.callee.name), node.arguments);
      default:
        return String(node.value);
    }
  }

  const part = (node: Jsep.Expression) => (/^(Binary|Call)/.test(node.type) ? `(${say(node)})` : say(node));

  function call(name: string, args: Jsep.Expression[]): string {
    if (name === 'implies')
      return `if ${args.map((arg) => (arg.type === 'CallExpression' ? part(arg) : say(arg))).join(', then ')}`;
    if (name === 'abs') return `the size of ${args.map(part)}`;
    const ranges = args.slice(0, -1).flatMap((arg) => bindingIn(arg) ?? []);
    if (ranges.length === 0) return `${name} of ${listOf(args.map(part))}`;
    const each = listOf(
      ranges.map(({ variable, list }) =>
        WHOLE_LISTS.includes(String(list.name)) ? variable : `${variable} among ${say(list)}`,
      ),
    );
    const body = args.slice(ranges.length).map(say);
    if (name === 'count') return `the count of each ${each} for which ${body}`;
    if (name === 'sum') return `the total, over every ${each}, of ${body}`;
    return `for ${name === 'all' ? 'every' : 'at least one'} ${each}, ${body}`;
  }

  return `${capitalised(say(namedSyntaxOf(logic)))}.`;
}

/** Whether an operand needs no brackets: a comparison beside "and" or "or", or the start of a chain. */
function readsAlone(operand: Jsep.Expression, operator: string, isLeft: boolean): boolean {
  const joins = (each: unknown) => each === '&&' || each === '||';
  if (operand.type !== 'BinaryExpression') return false;
  return joins(operator)
    ? operand.operator === operator || !joins(operand.operator)
    : isLeft && operator === '+' && operand.operator === '+';
}
