import { FLOAT_ZERO } from '../text/float.ts';
import { bestOf, type Estimate, estimateOf } from './estimate.ts';
import { Histogram } from './histogram.ts';
import { formatEstimate, type Measure } from './measure.ts';
import { type Moments, Sample } from './sample.ts';

/** One figure per character. A model adds to `value` as the character lives; the ledger files it. */
export class Metric {
  value = FLOAT_ZERO;
  /** Set by a model that can work the mean out without sampling. */
  exact: number | undefined = undefined;
  readonly sample = new Sample();
  readonly histogram: Histogram | undefined;
  /** The whole run's moments, once the ledger has been given them. */
  totals: Moments = { count: 0, sum: 0, squares: 0, min: 0, max: 0 };

  constructor(readonly measure: Measure) {
    this.histogram = measure.unit === 'share' || measure.isDetail ? undefined : new Histogram();
  }

  get estimate(): Estimate {
    return estimateOf(this.measure, this.totals, this.exact);
  }

  get best(): number {
    return bestOf(this.estimate);
  }

  /** The figure, ready for a sentence. */
  get text(): string {
    return formatEstimate(this.estimate, this.measure.unit);
  }

  percentile(share: number): number {
    return this.histogram?.percentile(share) ?? this.totals.max;
  }
}
