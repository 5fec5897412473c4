import type { Engine } from '../engine/engine.ts';
import { type ForecastDose, forecast } from '../models/dosing/forecast.ts';
import { type NextDose, nextDose } from '../models/dosing/next-dose.ts';
import { Regimen } from '../models/dosing/regimen.ts';
import { type Scenario, variantsOf } from '../scenario/scenario.ts';
import type { Estimates } from '../tally/estimate.ts';
import { formatDate } from '../text/dates.ts';
import { didYouMean, fold } from '../text/names.ts';
import { InputError } from '../text/problems.ts';
import { formatTime } from '../text/times.ts';
import { compile, type Header, headerOf } from './header.ts';
import { withQuestionTitle } from './question.ts';

export interface RiskResult extends Header {
  metrics: Estimates;
  doses: ForecastDose[];
  first_risky_dose: number | null;
  /** The dose by which half are addicted. */
  median_dose: number | null;
  /** The shortest steady interval that never carries a risk. Null if even one dose does. */
  safe_interval: { seconds: number; spare_points: number; chance_if_sooner: number } | null;
}

export interface RollsResult extends Header {
  /** The date of now, if the scenario has one. */
  today?: string;
  people: { name: string | null; rolls: NextDose[] /** Over the schedule, if there is one. */; metrics?: Estimates }[];
}

function regimenOf(scenario: Scenario): Regimen {
  const { dosing } = compile(scenario).settings;
  if (dosing === undefined)
    throw new InputError([
      { message: 'There is no "dosing" section, so there is no risk to work out.', place: scenario.places.value },
    ]);
  return new Regimen(dosing);
}

/** The exact course of a question's scenario. Nothing is sampled. */
export async function previewRisk(scenario: Scenario, engine: Engine): Promise<RiskResult> {
  const course = compile(scenario).solve()[0] === undefined ? undefined : forecast(regimenOf(scenario));
  if (course === undefined)
    throw new InputError(
      'The exact risk needs at least one dose, at times that cannot be random. For dice or a range, use "athanor run".',
    );
  const { doses, safe } = course;
  const [{ metrics }] = await engine.read([scenario.data], { onlyFor: ['dosing.addicted'] });
  return {
    ...headerOf(withQuestionTitle(scenario)),
    metrics,
    doses,
    first_risky_dose: doses.find(({ chance }) => chance > 0)?.dose ?? null,
    median_dose: doses.find(({ risk }) => risk >= 0.5)?.dose ?? null,
    safe_interval: safe
      ? { seconds: safe.seconds, spare_points: safe.sparePoints, chance_if_sooner: safe.chanceIfSooner }
      : null,
  };
}

/** The dice of a cure were rolled at the table, if at all, and only the GM knows how they fell. */
function unrolledCures({ drugs, startingHabits }: Regimen): string[] {
  return drugs.flatMap(({ name, cureAfter }, index) =>
    cureAfter?.isFixed === false && startingHabits.has(drugs[index])
      ? `A cure of ${name} takes ${cureAfter.text}, and is taken to need the longest, ${formatTime(cureAfter.longest)}. If you have rolled it, give that time as its "cure_after".`
      : [],
  );
}

/** What each person would roll for a dose now: of each substance alone, or of those in `take` together. */
export async function rollsNow(
  scenario: Scenario,
  engine: Engine,
  { take = [], who }: { take?: readonly string[]; who?: string } = {},
): Promise<RollsResult> {
  const variants = variantsOf(scenario);
  const base = regimenOf(scenario);
  const hasOwnPast = base.past.length + base.settings.addicted_to.length + base.settings.addicted_before.length > 0;
  const everyone = [...(variants.length === 0 || hasOwnPast ? [{ name: null, scenario }] : []), ...variants];
  const chosen = everyone.filter(({ name }) => who === undefined || fold(name ?? '') === fold(who));
  if (chosen.length === 0)
    throw new InputError(
      `There is nobody called "${who}".${didYouMean(
        who ?? '',
        variants.map(({ name }) => name),
      )}`,
    );
  const people: RollsResult['people'] = [];
  const assumed = new Set<string>();
  for (const { name, scenario: own } of chosen) {
    const regimen = regimenOf(own);
    for (const caveat of unrolledCures(regimen)) assumed.add(caveat);
    const names = regimen.drugs.map((drug) => drug.name);
    const unknown = take.find((typed) => !names.map(fold).includes(fold(typed)));
    if (unknown !== undefined) throw new InputError(`There is no substance "${unknown}".${didYouMean(unknown, names)}`);
    const doses = take.length > 0 ? [take.map(fold).map(regimen.drug)] : regimen.drugs.map((drug) => [drug]);
    const onlyFor = names.map((drug) => `dosing.addicted.${drug}`);
    const metrics =
      regimen.settings.schedule.length > 0 ? (await engine.read([own.data], { onlyFor }))[0].metrics : undefined;
    people.push({ name, rolls: doses.map((drugs) => nextDose(regimen, drugs)), metrics });
  }
  const { today } = compile(scenario).settings;
  const header = headerOf(scenario);
  return {
    ...header,
    caveats: [...header.caveats, ...assumed],
    warnings: [],
    today: today === undefined ? undefined : formatDate(today),
    people,
  };
}
