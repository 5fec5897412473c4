import { ChartRenderer } from '../report/charts/chart-renderer.ts';
import type { Curve } from '../tally/curve.ts';

export interface DrawRequest {
  curves: Curve[];
  /** Their figures are not final: only get ready to draw them. */
  isDraft?: boolean;
}

const renderer = new ChartRenderer();

/** Draws charts as SVG. It brings in the charting libraries, and mostly runs in a thread of its own. */
export default async function paint({ curves, isDraft }: DrawRequest): Promise<string[]> {
  const drawings: string[] = [];
  if (isDraft) renderer.prepare(curves);
  else for (const curve of curves) drawings.push(await renderer.draw(curve));
  return drawings;
}
