// As much of the rules language as the generated hooks use: no brackets, and a space on each side of every sign.

const CLOSE = 1e-9;

export const holds = (value) => Math.abs(value) > CLOSE;
export const floored = (value) => Math.floor(value + CLOSE);

/** Loosest first. Each side is worked out only when it is asked for. */
const SIGNS = {
  and: (left, right) => holds(left()) && holds(right()),
  '=': (left, right) => !holds(left() - right()),
  '<': (left, right) => left() < right() - CLOSE,
  '>': (left, right) => left() > right() + CLOSE,
  '+': (left, right) => left() + right(),
  '-': (left, right) => left() - right(),
  '*': (left, right) => left() * right(),
  '/': (left, right) => left() / right(),
};

/** Gives each place in a rule that draws on its dice a number, after an @. */
export function withDrawsNumbered(text) {
  let draws = 0;
  return text.replace(/\b(d\d+\b|chance\(\d+%\)|take\b|cure\b)/g, (draw) => `${draw}@${draws++}`);
}

/** `run` is one run of a rule: it can `read` a name, and has the `luck` of each draw. */
export function evaluate(text, run) {
  const [, name, member] = /^(\w+)(?: = |\()"([^"]+)"\)?$/.exec(text) ?? [];
  if (name && text.endsWith(')')) return Number(run.read(name, member));
  if (name) return Number([run.read(name)].flat().includes(member));
  for (const [sign, apply] of Object.entries(SIGNS)) {
    const at = text.lastIndexOf(` ${sign} `);
    const sides = [text.slice(0, at), text.slice(at + sign.length + 2)];
    if (at >= 0) return Number(apply(...sides.map((side) => () => evaluate(side, run))));
  }
  const [, sides, percent, draw] = /^(?:d(\d+)|chance\((\d+)%\))@(\d+)$/.exec(text) ?? [];
  if (sides) return 1 + Math.floor(run.luck(draw) * sides);
  if (percent) return Number(run.luck(draw) < percent / 100);
  return /^-?\d/.test(text) ? Number(text) : Number(run.read(text));
}
