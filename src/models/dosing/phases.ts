import type { Phase } from '../../world/phase.ts';

export const CURES: Phase = { order: 20, isUpkeep: true };
export const DOSES: Phase = { order: 70 };
