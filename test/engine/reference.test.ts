import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Simulation } from '../../src/engine/simulation.ts';
import { referenceFor } from '../reference/index.ts';
import * as generated from '../support/generated.ts';
import { load, totalsOf } from '../support/scenarios.ts';

const SCENARIOS = {
  dosing: fc.record({ dosing: generated.dosing() }),
  brewing: fc.record({ brewing: generated.brewing(), market: generated.market() }),
  casting: fc.record({ casting: generated.casting(), market: generated.market() }),
};

test.each(Object.keys(SCENARIOS))('%s agrees with the plain reference on every character', (section) => {
  fc.assert(
    fc.property(SCENARIOS[section], (source) => {
      const simulation = new Simulation(load(source).data);
      const reference = referenceFor(section, simulation.settings);
      for (let character = 0; character < 12; character++) {
        simulation.live(character);
        expect(totalsOf(simulation)).toMatchObject(reference(character));
      }
    }),
    { seed: 1, numRuns: 200 },
  );
});
