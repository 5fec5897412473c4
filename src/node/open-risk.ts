import type { TypedHabit } from '../analysis/gm/habit.ts';
import { DRUG } from '../analysis/question.ts';
import type { Data } from '../input/data.ts';
import type { Scenario } from '../scenario/scenario.ts';
import { InputError } from '../text/problems.ts';
import { list } from '../text/wording.ts';
import type { DiskFiles } from './files.ts';
import { type HabitQuestion, openHabit } from './open-habit.ts';
import { namesIn, openQuestion, type Tables } from './open-question.ts';

/** `file` is a log or a scenario. */
export type RiskRequest = HabitQuestion & Tables & { file?: string | Data };

/** Opens what `risk` is asked about: figures alone, figures under a scenario's rules, a scenario, or a log. */
export function openRisk(request: RiskRequest, files: DiskFiles): Scenario {
  const { file, rules } = request;
  // With no log, the scenario that holds the rules is the file.
  const source = file ?? rules;
  if (source === undefined) {
    refuse(request, ['today', 'dates'], 'this needs a scenario or a dose log.');
    return openHabit(request, files);
  }
  const why = 'with a file, the file says this. Change it there, or with --set.';
  refuse(request, ['formerAddict', 'otherDrugs', 'otherAddictions'], why);
  return openQuestion(source, { ...request, ...habitIn(request), rules: file && rules }, files);
}

/** What a request says of the habit, to go over a file's schedule. With no file, the scenario is made from it. */
export function habitIn({ file, rules, take, level, force, every, doses }: RiskRequest): TypedHabit {
  if ((file ?? rules) === undefined) return {};
  const isNameless = file === undefined && (level ?? force) !== undefined;
  return { take: namesIn(take ?? (isNameless ? [DRUG] : [])), every, doses };
}

/** With a file, the question is of one more dose, unless something in it speaks of a habit. */
export const isOfOneDose = ({ file, every, doses, under }: RiskRequest & { under?: unknown }): boolean =>
  file !== undefined && (every ?? doses ?? under) === undefined;

function refuse(request: RiskRequest, keys: readonly (keyof RiskRequest)[], why: string): void {
  const given = keys.filter((key) => request[key]).map((key) => `--${key.replace(/[A-Z]/g, '-$&').toLowerCase()}`);
  if (given.length > 0) throw new InputError(`${list(given)}: ${why}`);
}
