import { MODELS } from '../../models/index.ts';

/** Whose rules these sections follow. */
export const creditsFor = (sections: readonly string[]): string[] =>
  Object.entries(MODELS).flatMap(([section, { credit }]) => (sections.includes(section) && credit) || []);
