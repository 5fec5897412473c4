import type { Phase } from '../../world/phase.ts';

// The clock also stops here for tests that come to nothing, so the section keeps its own note of its last event.
export const HOUSE_ENTRIES: Phase = { order: 90, isUpkeep: true };
export const DELAYED_RULES: Phase = { order: 100, isUpkeep: true };
