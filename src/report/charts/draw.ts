import { parse, View } from 'vega';
import { compile } from 'vega-lite';
import type { Curve } from '../../tally/curve.ts';
import type { Frame } from './kit.ts';
import { specOf } from './spec.ts';

/** The only module that loads the charting libraries. */
export function viewOf(curve: Curve, frame: Frame, container?: HTMLElement): View {
  return new View(parse(compile(specOf(curve, frame)).spec), {
    renderer: container ? 'svg' : 'none',
    container,
    hover: false,
  });
}

export async function svgOf(curve: Curve, frame: Frame): Promise<string> {
  const svg = await viewOf(curve, frame).toSVG();
  // Thousandths of a pixel would be a third of the file. Only attributes are touched, never text.
  return svg.replace(/<[^>]*>/g, (tag) => tag.replace(/(\.\d)\d{3,}/g, '$1'));
}
