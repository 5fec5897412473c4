import type { Arm, Instruction, Script } from '../../language/checking/program.ts';
import type { Idler } from '../leads.ts';
import type { Findings } from './findings.ts';

/** The parts of the rules that a run, or the exact calculation where there is one, found no use for. */
export function idlersOf(findings: Findings): Idler[] {
  const { record, program, solution } = findings;
  const isExact = typeof solution !== 'string';
  const proof = isExact ? (solution.isCutShort ? 'all but exact' : 'exact') : 'sampled';
  const reached = isExact ? solution.reached : record.reached;
  const outcomes = record.outcomes.flatMap(({ metric: { measure, best } }, at): Idler[] => {
    if (measure.unit !== 'share' || (best > 0 && best < 1)) return [];
    const thing = `The outcome "${program.outcomes[at].variable.name}"`;
    return [{ id: `${measure.name} ${best}`, thing, isAlways: best === 1, does: 'holds', metric: measure.name, proof }];
  });
  const unrun = record.runs.filter(({ metric }) => metric.best === 0);
  const rules = unrun.map(({ rule, metric: { measure } }): Idler => {
    return { id: measure.name, thing: `The rule "${rule.name}"`, does: 'runs', metric: measure.name, proof };
  });
  const arms = program.routines
    .filter((routine) => !unrun.some(({ rule }) => rule === routine))
    .flatMap((routine) => {
      const metric = record.runs.find(({ rule }) => rule === routine)?.metric.measure.name;
      return unreachedIn(routine.body, reached).map(
        ({ arm, of }): Idler => ({
          id: `arm ${arm.index}`,
          thing: nameOf(arm, of, routine),
          does: 'is reached',
          metric,
          proof,
        }),
      );
    });
  return [...outcomes, ...arms, ...rules];
}

type Choice = Instruction & { kind: 'if' | 'roll' };

/** What lies inside an arm that is never reached is no further news. */
function unreachedIn(body: Instruction[], reached: Float64Array): { arm: Arm; of: Choice }[] {
  return body.flatMap((of) =>
    of.kind === 'if' || of.kind === 'roll'
      ? of.arms.flatMap((arm) => (reached[arm.index] > 0 ? unreachedIn(arm.body, reached) : [{ arm, of }]))
      : [],
  );
}

function nameOf(arm: Arm, choice: Choice, { name }: Script): string {
  const own = `"${arm.at.text}"`;
  if (choice.kind === 'roll') return `In "${name}", the band ${own} of "roll ${choice.value.at.text}"`;
  const [first] = choice.arms;
  return `In "${name}", the branch ${own}${arm.at.text !== 'else' ? '' : ` after "${first.at.text}"`}`;
}
