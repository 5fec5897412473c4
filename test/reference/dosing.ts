import { eventsOf } from './world.ts';

export function referenceDosing({ dosing }, stream) {
  const { substances, rules } = dosing;
  const fatigue = stream('dosing.fatigue').roll(dosing.fatigue, 0, 0);
  const past = dosing.history
    .flatMap(({ take, ago }) => take.map((name) => ({ name, time: -ago })))
    .sort((a, b) => a.time - b.time);
  const planned = eventsOf('dosing', dosing.schedule, stream).flatMap(({ time, entry, occurrence, purpose }) =>
    entry.take.map((name, at) => ({ name, time, luck: stream(purpose).fraction(occurrence, at) })),
  );
  const doses = mixed([...past, ...planned], substances, rules);
  const now = new Set(dosing.addicted_to);
  const ever = new Set([...now, ...dosing.addicted_before]);
  const totals = { 'dosing.doses': 0, 'dosing.addictions': 0 };

  for (const [index, dose] of doses.entries()) {
    if (dose.luck === undefined) continue;
    totals['dosing.doses']++;
    const earlier = doses.slice(0, index);
    for (const name of now) {
      // Someone who starts addicted is not cured by a gap that a dose before the run has already ended.
      const last = dose.beforeRun.includes(name)
        ? dose
        : (earlier.findLast(({ names, beforeRun }) => [...names, ...beforeRun].includes(name)) ?? { date: 0 });
      if (dose.date >= last.date + (substances[name].cure_after?.shortest ?? Infinity)) now.delete(name);
    }
    const target = dose.names.find((name) => !now.has(name));
    if (target === undefined) continue;
    const isWithin = (old, force) =>
      rules.window_edge === 'inclusive' ? dose.date - old.date <= force : dose.date - old.date < force;
    const isAlike = (old) => old.names.some((name) => dose.names.includes(name));
    const count = (names) => (rules.others_count === 'each' ? new Set(names).size : Math.min(1, names.length));
    const points =
      earlier.filter((old) => isAlike(old) && isWithin(old, dose.force)).reduce((sum, old) => sum + old.level, 0) +
      (dose.names.some((name) => ever.has(name)) ? rules.relapse_factor * dose.level : 0) +
      rules.other_drug_points *
        count(earlier.filter((old) => !isAlike(old) && isWithin(old, old.force)).flatMap((old) => old.names)) +
      rules.other_addiction_points * count([...now].filter((name) => !dose.names.includes(name))) -
      Math.max(0, fatigue - [...now].reduce((sum, name) => sum + substances[name].fatigue_loss, 0));
    if (dose.luck >= (points * rules.percent_per_point) / 100) continue;
    now.add(target);
    ever.add(target);
    totals['dosing.addictions']++;
  }
  return totals;
}

function mixed(takings, substances, rules) {
  const mixes = [];
  for (const taking of takings) {
    const open = mixes.at(-1);
    const start = open?.at(rules.mix_from === 'first' ? 0 : -1).time;
    if (open && taking.time - start < rules.mix_window && !open.some(({ name }) => name === taking.name))
      open.push(taking);
    else mixes.push([taking]);
  }
  const rank = (mix) =>
    mix
      .map(({ name }) => name)
      .sort((a, b) => substances[b].level - substances[a].level || substances[b].force - substances[a].force);
  const ownersOf = (mix) => (rules.mix_identity === 'all' ? rank(mix) : rank(mix).slice(0, 1));
  return mixes.map((mix) => {
    const ranked = rank(mix);
    return {
      date: mix[0].time,
      beforeRun: ownersOf(mix.filter(({ luck }) => luck === undefined)),
      names: ownersOf(mix),
      level: Math.max(...ranked.map((name) => substances[name].level)),
      force: Math.max(...ranked.map((name) => substances[name].force)),
      luck: mix.find(({ luck }) => luck !== undefined)?.luck,
    };
  });
}
