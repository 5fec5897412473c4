import { D20 } from '../../src/dice/notation.ts';
import { readFormula } from '../../src/models/brewing/written.ts';
import { Traits } from '../../src/rules/magic/traits.ts';
import { isSmaller, smallestDeviation } from '../../src/rules/potions/deviation.ts';
import { keyOf, reagentOf } from '../../src/rules/potions/version.ts';
import { eventsOf, isOnSale } from './world.ts';

const traits = new Traits();

/** One potion that needs no steeping, brewed exactly or by substitution. */
export function referenceBrewing({ brewing, market }, stream) {
  const { rules } = brewing;
  const [formula] = Object.values(brewing.formulas);
  const written = readFormula(formula, brewing);
  const materials = new Map([...written.items.values()].flat().map((item) => [item, traits.material(item)]));
  const known = [written.version];
  const int = stream('brewing.int').roll(brewing.int, 0, 0);
  const spirit = brewing.spirit?.lowest ?? Infinity;
  const totals = { batches: 0, blocked: 0, uses: 0, effects: 0, potency: 0, codified: 0, spirit_lost: 0 };

  function brew({ time, purpose, occurrence }) {
    const atHand = (component) =>
      written.items
        .get(component)
        .some((item) => isOnSale(materials.get(item), time, written.chances.get(item) ?? 1, market, stream));
    const options = known
      .map((version) => smallestDeviation(version, written.substitutions, rules.max_substitutions, atHand))
      .filter(Boolean);
    const best = options.reduce((least, option) => (isSmaller(option, least) ? option : least), undefined);
    if (totals.spirit_lost >= spirit || !best || (brewing.strategy === 'exact' && best.changes.length > 0)) {
      totals.blocked++;
      return undefined;
    }
    totals.batches++;
    if (stream(`${purpose}.precautions`).fraction(occurrence, 0) >= brewing.precautions) totals.spirit_lost++;
    return best;
  }

  function use({ version, changes }, { purpose, occurrence }, draw) {
    const reagent = rules.reagents[reagentOf(version)];
    const d20 = stream(purpose).roll(D20, occurrence, draw);
    const passes =
      rules.naturals_decide && (d20 === 1 || d20 === 20) ? d20 === 20 : d20 + int + reagent.roll >= rules.int_target;
    const isExact = changes.length === 0;
    totals.uses++;
    totals.effects += Number(isExact || passes);
    totals.potency += isExact || passes ? reagent.potency : 0;
    if (!isExact && passes && brewing.codify && !known.some((old) => keyOf(old) === keyOf(version))) {
      known.push(version);
      totals.codified++;
    }
    if (!isExact && !rules.deviation_side_effects) return;
    if (!passes && (d20 !== 1 || rules.corruption_stacks)) totals.spirit_lost++;
    if (d20 === 1)
      totals.spirit_lost += stream(`${purpose}.spirit`).roll(
        rules.major_corruption,
        occurrence,
        Math.imul(draw, 32) + 1,
      );
    if (d20 === 20) use({ version, changes }, { purpose, occurrence }, draw + 2 ** 17);
  }

  // Within an instant, all the brewing comes before any of the using.
  const events = eventsOf('brewing', brewing.schedule, stream);
  for (const time of new Set(events.map((event) => event.time))) {
    const brewed = events.filter((event) => event.time === time).map((event) => [brew(event), event]);
    for (const [batch, event] of brewed)
      for (let dose = 0; batch && dose < event.entry.sets * formula.doses; dose++) use(batch, event, dose);
  }
  return Object.fromEntries(Object.entries(totals).map(([name, value]) => [`brewing.${name}`, value]));
}
