import { named, rankedBy } from './basics.ts';

export const substanceNamed = ({ scenario }, name) => named(scenario.substances, name);

export function closingTime({ mix, settings }) {
  const { mix_from, mix_window } = settings.dosing.rules;
  return mix.at(mix_from === 'first' ? 0 : -1).time + mix_window;
}

export function canJoinMix(character, { name, time }) {
  const { mix } = character;
  return mix.length > 0 && time < closingTime(character) && !named(mix, name);
}

/** The open mix as one dose. `names` are the substances that it belongs to, in the order in which a hit addicts. */
export function openDose({ mix, settings }) {
  const names = rankedBy(mix, ({ level, force }) => [-level, -force]).map(({ name }) => name);
  return {
    date: mix[0].time,
    names: settings.dosing.rules.mix_identity === 'all' ? names : names.slice(0, 1),
    level: Math.max(...mix.map(({ level }) => level)),
    force: Math.max(...mix.map(({ force }) => force)),
    /** That of its first substance to be taken in the run. A dose wholly of the history has none. */
    luck: mix.find(({ luck }) => luck !== undefined)?.luck,
  };
}
