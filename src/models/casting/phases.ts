import type { Phase } from '../../world/phase.ts';

export const RESTOCKING: Phase = { order: 30, isUpkeep: true };
export const CASTS: Phase = { order: 80 };
