import { type Formula, partsOf, readFormula } from '../../language/formula.ts';
import { Passage, type Problems } from '../../language/passage.ts';
import type { Name } from '../../language/reading/syntax.ts';
import type { FigureSettings } from '../../scenario/figures.ts';
import { plainName, type Unit } from '../../tally/measure.ts';
import { overLimit } from '../../text/limits.ts';
import { InputError, type Problem } from '../../text/problems.ts';

export interface Definition {
  /** As the designer gave it, without `figures.`. */
  label: string;
  text: string;
  unit?: Unit;
  formula: Formula;
  names: Name[];
}

const MOST_FIGURES = 100;

export const QUOTE_IT = ' Quote a part of a name that has spaces or marks, as in dosing.addicted."troll blood".';

export const metricOfFigure = (label: string): string => `figures.${label}`;

export function definitionsOf(settings: FigureSettings, warnings: Problem[]): Definition[] {
  const problems: Problems = { errors: [], warnings };
  const entries = Object.entries(settings);
  if (entries.length > MOST_FIGURES)
    throw new InputError([{ path: ['figures'], message: overLimit('Figures', entries.length, MOST_FIGURES) }]);
  const byName = new Map(
    entries.map(([label, { formula: text, unit }]): [string, Definition] => {
      const known = problems.errors.length;
      const formula = readFormula(Passage.of(['figures', label, 'formula'], text, problems));
      if (/\.\p{L}\w*(?: (?!and |or )|')\p{L}/u.test(text))
        for (const error of problems.errors.slice(known)) error.message += QUOTE_IT;
      const names = partsOf(formula).filter((part) => part.kind === 'name');
      return [plainName(metricOfFigure(label)), { label, text, unit, formula, names }];
    }),
  );
  refuseCircles(byName);
  if (problems.errors.length > 0) throw new InputError(problems.errors);
  return [...byName.values()];
}

function refuseCircles(byName: Map<string, Definition>): void {
  const done = new Set<Definition>();

  function follow(definition: Definition, waiting: Definition[]): void {
    if (done.has(definition)) return;
    for (const { name, at } of definition.names) {
      const needed = byName.get(plainName(name).replace(/^groups\..+?\.(?=figures\.)/, ''));
      if (needed && waiting.includes(needed)) at.error(`The figure "${needed.label}" would be worked out from itself.`);
      else if (needed) follow(needed, [...waiting, needed]);
    }
    done.add(definition);
  }

  for (const definition of byName.values()) follow(definition, [definition]);
}
