import type { Shortage } from '../../world/market/shortage.ts';
import type { TimeInState } from '../../world/over-time.ts';
import type { World } from '../../world/world.ts';
import { MARKET } from './phases.ts';

/** Puts a shortage's starts and ends on the clock. Far from trade, each is felt from the next visit. */
export function planShortage(shortage: Shortage, inShortage: TimeInState, world: World): void {
  const { clock, market, diagnostics } = world;
  const { settings, path } = shortage;
  const { id, from, until = Infinity, every, chance, lasts } = settings;
  if (until <= from.shortest) diagnostics.error([...path, 'until'], 'A shortage must end after it starts.');
  if (every && lasts === undefined)
    diagnostics.error([...path, 'every'], 'A shortage that recurs needs "lasts", to say how long it goes on.');

  const tell = world.teller('market');
  const begins = clock.alarm(MARKET, (time) => {
    shortage.change(1);
    market.notePrices();
    inShortage.enter(time);
    if (shortage.strikes === 1) tell?.(time, `A shortage begins: ${shortage.label}.`);
  });
  const ends = clock.alarm(MARKET, (time) => {
    shortage.change(-1);
    market.notePrices();
    inShortage.leave(time);
    if (shortage.strikes === 0) tell?.(time, `A shortage ends: ${shortage.label}.`);
  });
  const timing = { id, at: from, every, chance, jitter: 0 };
  const lengths = world.dice.stream(`${clock.purposeOf(path, timing)}.lasts`);
  const strike = (time: number, occurrence: number) => {
    const end = Math.min(time + (lasts?.roll(lengths, occurrence) ?? Infinity), until);
    clock.set(begins, market.nextVisit(time), 0);
    if (end < Infinity) clock.set(ends, market.nextVisit(end), 0);
  };
  const plan = { path, phase: MARKET, until: every ? Math.min(until, clock.endOf()) : until };
  clock.plan(timing, plan, strike);
}
