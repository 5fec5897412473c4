import type { Variable } from '../../language/checking/program.ts';
import { formatPath } from '../../text/problems.ts';
import type { Leads } from '../leads.ts';
import type { Findings } from './findings.ts';
import { idlersOf } from './idlers.ts';
import { scriptsInPlay } from './review.ts';
import type { HouseSettings } from './schema.ts';
import { ELAPSED_DAYS } from './vocabularies.ts';

const MOST_STAKES = 12;

const isBorrowed = (variable: Variable) => variable.kind === 'lent' && variable !== ELAPSED_DAYS;

export function houseLeads(findings: () => Findings, settings: HouseSettings): Leads {
  const { record, program } = findings();
  const isOutcome = new Set(record.outcomes.map(({ metric }) => metric));
  const stakes = [...record.outcomes, ...record.columns, ...record.runs]
    .filter(({ metric }) => isOutcome.has(metric) || metric.measure.isHeadline || metric.measure.worse)
    .map(({ metric }) => ({ metric: metric.measure.name }));
  const scripts = scriptsInPlay(program);
  const mentioned = new Set(scripts.flatMap(({ mentions }) => [...mentions]));
  return {
    stakes: stakes.slice(0, MOST_STAKES),
    bearsOnOthers: program.hooks.length > 0 || scripts.some(({ acts }) => acts) || [...mentioned].some(isBorrowed),
    numbers: program.names.numbers.map(({ variable }) => ({
      name: variable.name,
      path: formatPath(['house', 'numbers', variable.name]),
      hasRange: settings.numbers[variable.name].range !== undefined,
      isUsed: mentioned.has(variable),
    })),
    idlers: () => idlersOf(findings()),
  };
}
