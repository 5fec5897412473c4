/** The college whose materials make up a third of each type of elixir. */
export const ELIXIR_COLLEGES = {
  'animal control': 'animal',
  'combat abilities': 'body control',
  'skills and physical abilities': 'body control',
  hostile: 'mind control',
  'mental abilities': 'mind control',
  'mental control': 'mind control',
  'magical abilities': 'meta',
  medical: 'healing',
} as const;

/** Work that is no elixir, and spends its whole cost on generic supplies. */
export const ANALYSIS = 'analysis';

export const THIRDS = ['generic supplies', 'Meta materials', 'college materials'] as const;

/** A material on offer for the Meta third, the college's third, or either. */
export interface Lot {
  readonly forMeta: boolean;
  readonly forCollege: boolean;
  /** What is paid for each unit of its value at ordinary prices. */
  priceFactor: number;
  /** The value that the batch takes. */
  taken: number;
}

const CRUMB = 1e-9;

/**
 * Fills the Meta and college thirds from lots sorted cheapest first, setting what each gives.
 * Returns what each third costs, or undefined if either cannot be filled. A lot that serves both
 * thirds is shared out last, so that it goes where nothing else would do.
 */
export function fillThirds<Offer extends Lot>(
  third: number,
  lots: readonly Offer[],
  onOffer: (lot: Offer) => number,
): { meta: number; college: number } | undefined {
  const paid = { meta: 0, college: 0 };
  const left = { meta: third, college: third };
  let wanted = 2 * third;
  let paidForShared = 0;
  for (const lot of lots) {
    const only = lot.forMeta === lot.forCollege ? undefined : lot.forMeta ? 'meta' : 'college';
    const room = Math.min(wanted, only === 'meta' ? left.meta : only === 'college' ? left.college : wanted);
    lot.taken = room > 0 ? Math.min(onOffer(lot), room) : 0;
    if (lot.taken === 0) continue;
    wanted -= lot.taken;
    if (only) {
      left[only] -= lot.taken;
      paid[only] += lot.taken * lot.priceFactor;
    } else paidForShared += lot.taken * lot.priceFactor;
  }
  if (wanted > CRUMB * third) return undefined;
  const metaShare = paidForShared > 0 ? left.meta / (left.meta + left.college) : 0;
  return { meta: paid.meta + paidForShared * metaShare, college: paid.college + paidForShared * (1 - metaShare) };
}
