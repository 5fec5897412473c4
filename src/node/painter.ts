import { svgOf } from '../report/charts/draw.ts';
import type { Curve } from '../tally/curve.ts';

const STATIC_WIDTH = 700;

/** Draws charts as SVG. It brings in the charting libraries, and mostly runs in a thread of its own. */
export default async function paint(curves: Curve[]): Promise<string[]> {
  const drawings: string[] = [];
  for (const curve of curves) drawings.push(await svgOf(curve, STATIC_WIDTH));
  return drawings;
}
