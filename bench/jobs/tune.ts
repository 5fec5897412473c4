// Eight substances with ten levels each: 10^8 points, with the report.
import { command } from '../commands.ts';
import type { Job } from '../job.ts';

const NAMES = ['hunger', 'qat', 'glim', 'poppy', 'lotus', 'ember', 'dreamleaf', 'ash'];

function job(name: string, target: string, entry: (at: number) => object, dosing = {}, rest = {}): Job {
  const scenario = {
    dosing: {
      fatigue: '3d6',
      substances: Object.fromEntries(NAMES.map((one, at) => [one, { level: 5, force: 2 + (at % 3) }])),
      schedule: NAMES.map((take, at) => ({ take, every: '1 week', times: 12, ...entry(at) })),
      ...dosing,
    },
    expect: { 'dosing.addicted.*': target },
    ...rest,
  };
  const measure = command("tune list.yaml --vary 'dosing.substances.*.level=1..10'", { 'list.yaml': scenario });
  return { name: `tune/${name}`, measure, limit: () => 10 };
}

const inTurn = (at: number) => ({ at: `${20 * at} weeks` });
const atOnce = (at: number) => ({ at: `${5 * at} hours` });
const APART = { rules: { other_addiction_points: 0 } };
const GROUPS = {
  recruits: { share: '50%', set: { 'dosing.fatigue': '7..9' } },
  regulars: { share: '30%', set: { 'dosing.fatigue': '10..12' } },
  veterans: { share: '20%', set: { 'dosing.fatigue': '13..15' } },
};

export default [
  job('apart', '5%..45%', inTurn, APART),
  job('out-of-reach', '20%..30%', inTurn, APART),
  job('together', '15%..35%', atOnce),
  job('sampled', '20%..55%', (at) => ({ ...atOnce(at), jitter: '1 day' })),
  job('groups', '15%..35%', atOnce, {}, { groups: GROUPS }),
  {
    name: 'tune/starter',
    measure: command("tune scenarios/starters/substances.yaml --vary 'dosing.substances.*.level=1..10'"),
    limit: () => 10,
  },
] satisfies Job[];
