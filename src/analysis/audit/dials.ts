import type { Dial } from '../../models/leads.ts';
import { range, tidy } from '../../text/numbers.ts';
import { middleOf } from '../axis.ts';
import type { Probe } from './probe.ts';

export const REACH = 2;

/** The sections' own dials, then the numbers that people tune. Last come those that this scenario does not feel. */
export function dialsOf(probe: Probe): Dial[] {
  const own = probe.leads.flatMap(({ dials = [] }) => dials);
  const declared = declaredDials(probe).filter(({ path }) => !own.some((other) => other.path === path));
  return [...own, ...declared.filter(({ given }) => !given), ...declared.filter(({ given }) => given)];
}

/** A couple of steps either way, along a setting's slider. */
function declaredDials({ settings, leads }: Probe): Dial[] {
  const tuned = leads.flatMap(({ tuned: own = [] }) => own);
  return settings.flatMap(({ path, label, value, declared: { slider, isFavourite, leaf, otherReadings } }) => {
    const here = middleOf(value);
    const lead = tuned.find((one) => one.path === path);
    // What has other readings is left to the search among rulings, unless its section asks.
    if (!slider || here === undefined || leaf === 'time' || !(lead || (isFavourite && !otherReadings))) return [];
    const [low, high, step] = slider;
    const stepsWithin = (down: number, up: number) => {
      const values = range(-down, up)
        .map((steps) => tidy(here + steps * step))
        .filter((one) => one >= Math.min(low, here));
      return values.slice(1).map((one, at): [number, number] => [values[at], one]);
    };
    const whole = Math.ceil((high - low) / step);
    const allSteps = stepsWithin(whole, Math.max(REACH, Math.min(whole, Math.floor((high - here) / step))));
    return [{ path, label, given: lead?.given, steps: stepsWithin(REACH, REACH), allSteps }];
  });
}
