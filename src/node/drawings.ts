import { costToDraw } from '../report/budget.ts';
import { curvesOf, type Page } from '../report/page.ts';
import type { Curve } from '../tally/curve.ts';
import type { Budget } from '../text/budget.ts';
import type { Threads } from './threads.ts';

/** Has a page's charts drawn while other work goes on, as far as the budget allows. The page's script draws the rest. */
export class Drawings {
  private readonly sent = new Set<string>();
  private readonly underway: Promise<[id: string, svg: string][]>[] = [];

  constructor(
    private readonly threads: Threads,
    private readonly budget: Budget,
  ) {}

  send(page: Page): void {
    const curves = curvesOf(page).filter((curve) => !this.sent.has(curve.id) && this.budget.pay(costToDraw(curve)));
    if (curves.length === 0) return;
    for (const { id } of curves) this.sent.add(id);
    const drawings = this.draw(curves);
    // A failure is reported by `finish`, and must not count as unhandled until then.
    drawings.catch(() => {});
    this.underway.push(drawings);
  }

  async finish(page: Page): Promise<Map<string, string>> {
    this.send(page);
    return new Map((await Promise.all(this.underway)).flat());
  }

  private async draw(curves: Curve[]): Promise<[string, string][]> {
    const drawn = await (this.threads.painter?.run({ curves }) ?? (await import('./painter.ts')).default({ curves }));
    return curves.map(({ id }, at) => [id, drawn[at]]);
  }
}
