import type { Phase } from '../../world/phase.ts';

export const MARKET: Phase = { order: 10, isUpkeep: true };
