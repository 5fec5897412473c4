import type { World } from '../../world/world.ts';
import type { Drug } from './regimen.ts';
import type { Taker } from './taker.ts';

/** What dosing lends and offers to the other sections, and which of it they use. */
export class DosingLinks {
  /** The substances that another section gives. */
  readonly given = new Set<Drug>();
  private canWeaken = false;

  constructor(drugs: readonly Drug[], taker: Taker, { links }: World) {
    const subject = links.subject({ name: 'substance', members: drugs.map(({ name }) => name) });
    links.offer('take', {
      about: 'takes a dose',
      subject,
      waitsForRule: true,
      prepare: (member) => {
        const single = taker.alone(drugs[member]);
        this.given.add(drugs[member]);
        return (time, luck) => taker.take(single, time, luck);
      },
    });
    const lendLoss = (name: string, losses: number[]) => {
      if (losses.every((loss) => loss === 0)) return;
      this.canWeaken = true;
      const get = (_: number, time: number) => taker.lossAt(time, losses);
      links.lend(name, { about: `the ${name} from addictions`, gives: 'whole', isInternal: true, get });
    };
    lendLoss(
      'skill loss',
      drugs.map(({ skillLoss }) => skillLoss),
    );
    lendLoss(
      'energy loss',
      drugs.map(({ energyLoss }) => energyLoss),
    );
  }

  /** If so, addictions last to the end of the whole run, and not only to that of dosing's own schedule. */
  get isLinked(): boolean {
    return this.given.size > 0 || this.canWeaken;
  }
}
