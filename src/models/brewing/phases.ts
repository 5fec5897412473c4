import type { Phase } from '../../world/phase.ts';

export const BATCHES_READY: Phase = { order: 40 };
export const BREWING: Phase = { order: 50 };
export const USING: Phase = { order: 60 };
