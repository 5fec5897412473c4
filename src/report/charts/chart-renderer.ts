import type { View } from 'vega';
import type { Curve } from '../../tally/curve.ts';
import { svgOf, viewOfSpec } from './draw.ts';
import { specOf } from './spec.ts';

const WIDTH = 700;

/** Draws still charts. Most of that work does not depend on the figures, and can be done before they are final. */
export class ChartRenderer {
  private readonly blanks = new Map<string, View>();

  /** Makes ready for curves like these, in place of any earlier ones. */
  prepare(curves: Curve[]): void {
    this.blanks.clear();
    for (const curve of curves) {
      const { outline } = takeApart(curve);
      this.blanks.set(outline, viewOfSpec(JSON.parse(outline)));
    }
  }

  draw(curve: Curve): Promise<string> {
    const { outline, tables } = takeApart(curve);
    const view = this.blanks.get(outline) ?? viewOfSpec(JSON.parse(outline));
    this.blanks.delete(outline);
    for (const [at, rows] of tables.entries()) view.data(nameOf(at), rows);
    return svgOf(view);
  }
}

const nameOf = (table: number) => `table${table}`;

/** A curve's spec as JSON, with names in place of its tables of data. */
function takeApart(curve: Curve): { outline: string; tables: object[][] } {
  const tables: object[][] = [];
  const outline = JSON.stringify(specOf(curve, { width: WIDTH, isStill: true }), (key, value) =>
    key === 'data' ? { name: nameOf(tables.push(value.values) - 1) } : value,
  );
  return { outline, tables };
}
