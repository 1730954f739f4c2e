import fc from 'fast-check';

/** Any expression of the logic language, sensible or not. */
export function anyExpr(entities, values) {
  const entity = fc.nat(entities - 1).map((index) => ({ op: 'entity', index }));
  const number = fc.nat(values + 1).map((value) => ({ op: 'number', value }));
  const comparison = fc.constantFrom('==', '!=', '<', '<=', '>', '>=');
  const simple = fc.record({ op: comparison, left: entity, right: fc.oneof(entity, number) });
  const node = (fields) => fc.record(fields, { noNullPrototype: true });
  const layer = (inner) =>
    fc.oneof(
      inner,
      node({ op: fc.constantFrom('!', 'negate', 'abs'), arg: inner }),
      node({ op: fc.oneof(comparison, fc.constantFrom('implies', '*')), left: inner, right: inner }),
      node({ op: comparison, left: inner, right: number }),
      node({ op: fc.constantFrom('&&', '||', '+'), args: fc.array(inner, { minLength: 2, maxLength: 4 }) }),
    );
  return layer(layer(fc.oneof(entity, number, simple, simple)));
}
