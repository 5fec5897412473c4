const FACES = [1, 2, 3, 4, 5, 6];

/** The 216 ways that three dice can fall, lowest total first. */
const TOTALS = FACES.flatMap((a) => FACES.flatMap((b) => FACES.map((c) => a + b + c))).sort((a, b) => a - b);

function resultOf(roll, skill) {
  if (roll <= (skill >= 16 ? 6 : skill === 15 ? 5 : 4)) return { isSuccess: true, isCritical: true };
  if (roll >= (skill <= 15 ? 17 : 18) || roll - skill >= 10) return { isSuccess: false, isCritical: true };
  return { isSuccess: roll <= skill && roll < 17, isCritical: false };
}

/** 3d6 against a skill, by a fraction from the dice. */
export const rollAgainst = (skill, luck) => resultOf(TOTALS[Math.floor(luck * TOTALS.length)], skill);

export function chanceOfCriticalFailure(skill) {
  const results = TOTALS.map((roll) => resultOf(roll, skill));
  return results.filter(({ isSuccess, isCritical }) => isCritical && !isSuccess).length / TOTALS.length;
}
