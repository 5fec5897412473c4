import { formatPath } from '../../text/problems.ts';
import { isFixed } from '../../world/timing.ts';
import type { World } from '../../world/world.ts';
import type { HouseProgram } from './program.ts';
import { scriptsInPlay } from './review.ts';
import { ELAPSED_DAYS } from './vocabularies.ts';

/** Why the states of these rules cannot be counted, if that can be told by reading them. */
export function whySampled(program: HouseProgram, { clock }: World): string | undefined {
  const { hooks, entries, tracks, outcomes } = program;
  const scripts = scriptsInPlay(program);
  const borrows = scripts.some(
    ({ acts, mentions }) => acts || [...mentions].some((one) => one.kind === 'lent' && one !== ELAPSED_DAYS),
  );
  const hasSubjects = [...entries, ...tracks.map(({ variable }) => variable)].some(({ subject }) => subject);
  const readsEnd = outcomes.some(({ formula }) => formula.script.mentions.has(ELAPSED_DAYS));
  if (
    hooks.length > 0 ||
    borrows ||
    hasSubjects ||
    (readsEnd && clock.duration === undefined && clock.hasPhase(({ isUpkeep }) => !isUpkeep))
  )
    return 'they depend on another section';
  const delaying = scripts.find(({ calls }) => calls.some(({ isDelayed }) => isDelayed));
  if (delaying) return `"${delaying.name}" puts a rule on the clock with "after"`;
  const random = entries.find(
    ({ timing }) => !isFixed(timing) || (timing.chance === 0 && !isFixed({ ...timing, chance: 1 })),
  );
  return random && `${formatPath(random.path)} has a chance, jitter, or a random time or count`;
}
