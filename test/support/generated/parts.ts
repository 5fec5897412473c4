import fc from 'fast-check';

export const int = (min, max) => fc.integer({ min, max });
export const oneOf = fc.constantFrom;
export const maybe = (arbitrary) => fc.option(arbitrary, { nil: undefined, freq: 3 });
export const some = (arbitrary, most) => fc.array(arbitrary, { minLength: 1, maxLength: most });

export const timing = {
  id: oneOf(undefined, undefined, undefined, 'twin', '0'),
  at: oneOf(0, '1h', '2h', '90 minutes', '1 day', '3 days', '1d3 days'),
  every: oneOf('1h', '1 day', '2 days', '1 week', '1 day..4 days', '1d4 days'),
  times: fc.oneof({ arbitrary: int(1, 12), weight: 3 }, oneOf('1d4', '0..9', { 2: 3, 10: 1 })),
  chance: oneOf(1, 1, 0.6),
  jitter: oneOf(0, 0, '3h', '2 days'),
};
