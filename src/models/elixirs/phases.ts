import type { Phase } from '../../world/phase.ts';

export const BREWING: Phase = { order: 50 };
