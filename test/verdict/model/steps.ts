import fc from 'fast-check';

/** One kind of step in a random scenario, for `fc.oneof`. */
export function step(weight: number, name: string, fields = {}) {
  const arbitrary = fc.record({ do: fc.constant(name), ...fields }, { noNullPrototype: true });
  return { weight, arbitrary };
}
