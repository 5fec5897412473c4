import { cpus } from 'node:os';
import { Simulation } from '../src/engine/simulation.ts';
import { tuneCompilerFor } from '../src/node/compiler.ts';
import { DiskFiles } from '../src/node/files.ts';
import { openScenario } from '../src/node/open-scenario.ts';
import { withOverrides } from '../src/scenario/overrides.ts';
import { range } from '../src/text/numbers.ts';
import { referenceFor } from '../test/reference/index.ts';

const ROUND_MS = 150;
const ROUNDS = 6;

/** Nanoseconds an event, in the best round: other work on the machine can only slow one down. */
function timeOf(live, events) {
  let character = 0;
  const rounds = range(1, ROUNDS).map(() => {
    const [first, start] = [character, performance.now()];
    while (performance.now() - start < ROUND_MS) for (let batch = 0; batch < 10; batch++) live(character++);
    return ((performance.now() - start) * 1e6) / (character - first) / events;
  });
  return Math.min(...rounds);
}

function simulatorTime(data) {
  const simulation = new Simulation(data);
  tuneCompilerFor({ events: Infinity, isOneLoop: simulation.world.clock.isOneLoop });
  return timeOf((character) => {
    simulation.live(character);
    simulation.world.ledger.fileCharacter();
  }, simulation.work);
}

const tenfold = (make) => range(0, 9).flatMap(make);
const longer = (section, { schedule }) =>
  Object.fromEntries(schedule.map(({ times }, at) => [`${section}.schedule.${at}.times`, 10 * times]));
const copiesOf = (named) =>
  Object.fromEntries(tenfold((copy) => Object.entries(named).map(([name, own]) => [`${name} ${copy}`, own])));

/** Ways to make each scenario ten times as big. The time for one event should hardly move. */
const GROWTH = {
  dosing: (own) => ({
    duration: longer('dosing', own),
    force: { ...longer('dosing', own), 'dosing.substances.ember.force': 200, 'dosing.fatigue': 2000 },
    substances: {
      'dosing.substances': copiesOf(own.substances),
      'dosing.schedule': tenfold((copy) =>
        own.schedule.map((entry) => ({ ...entry, take: `${entry.take} ${copy}`, at: `${copy} years` })),
      ),
    },
  }),
  brewing: (own) => ({ duration: longer('brewing', own) }),
  casting: (own) => ({
    duration: longer('casting', own),
    spells: {
      'casting.spells': copiesOf(own.spells),
      'casting.schedule': tenfold((copy) =>
        own.schedule.map((entry) => ({ ...entry, cast: `${entry.cast} ${copy}`, at: `${copy}h` })),
      ),
    },
    kit: {
      'casting.kit': tenfold((copy) =>
        own.kit.map((entry) => ({ ...entry, item: `${entry.item} ${copy}`, is: entry.item })),
      ),
    },
  }),
};

const section = process.argv[2];
const { data } = openScenario(`bench/${section}.yaml`, new DiskFiles());
const { settings, work } = new Simulation(data);
const [fast, plain] = [simulatorTime(data), timeOf(referenceFor(section, settings), work)];
const grown = Object.entries(GROWTH[section](data[section])).map(
  ([what, set]) => `${what} ${(simulatorTime(withOverrides(data, set)) / fast).toFixed(1)}×`,
);
if (section === 'dosing') console.log(`${cpus()[0].model}, Node ${process.versions.node}, one thread`);
console.log(`${section}: ${fast.toFixed(0)} ns an event, ${(plain / fast).toFixed(0)}× as fast as the plain reference`);
console.log(`  time an event with ten times the ${grown.join(', ')}`);
