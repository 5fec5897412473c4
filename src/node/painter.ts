import { Easel } from '../report/charts/easel.ts';
import type { Curve } from '../tally/curve.ts';

export interface Commission {
  curves: Curve[];
  /** Their figures are not final: only get ready to draw them. */
  isDraft?: boolean;
}

const easel = new Easel();

/** Draws charts as SVG. It brings in the charting libraries, and mostly runs in a thread of its own. */
export default async function paint({ curves, isDraft }: Commission): Promise<string[]> {
  const drawings: string[] = [];
  if (isDraft) easel.prepare(curves);
  else for (const curve of curves) drawings.push(await easel.draw(curve));
  return drawings;
}
