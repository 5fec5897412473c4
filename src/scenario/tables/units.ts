import { InCoins, parseMoney, type Rates } from '../../input/money.ts';
import { parseWeight } from '../../input/weight.ts';
import { looksLikeNumber } from '../../text/numbers.ts';
import { InputError } from '../../text/problems.ts';
import { parseTime, WEEK } from '../../text/times.ts';
import { list } from '../../text/wording.ts';
import type { Cell, Row } from './cell.ts';
import type { Findings } from './findings.ts';

const TIMES = ['force', 'cure_after', 'craving', 'ago'];
/** Prices and weights are for a piece, or for an ounce of an expendable, whether or not the heading says so. */
const EACH = /,? ?(\b(each|ea\.?)|(\bper |\/ ?)(piece|unit|item|dose|oz|ounce|visit))$/;
/** What a heading may say of a plain number, which changes nothing. */
const REMARK =
  /^(points?|pts?|fp|max|maximum|base|current|now|optional|score|units?|pieces?|doses?|number|no\.?|#|\d+ ?(-|–|\.\.|to) ?\d+)$/;
const CURRENCY = /\s*([€£])\s*/;

interface Body {
  rows: Row[];
  isWorkbook: boolean;
}

interface NumericColumn {
  heading: Cell;
  name: string;
  unit?: string;
}

/** Writes each heading's unit into the bare numbers under it. A cell's own unit stands. */
export function applyUnits(table: Body, numeric: NumericColumn[], rates: Rates, findings: Findings): void {
  for (const { name, unit: typed, heading } of numeric) {
    if (name === 'price') dropCurrency(table.rows, rates, findings);
    const unit = typed && findings.attempt(heading, () => unitFor(name, typed, rates));
    if (!unit) continue;
    for (const row of table.rows) {
      const cell = row[name];
      if (cell === undefined || !/\d$/.test(cell.text) || cell.text.includes('$')) continue;
      if (unit === '%') doubtFraction(cell, table, findings);
      row[name] = cell.with(unit === '%' ? `${cell.text}%` : `${cell.text} ${unit}`);
    }
  }
}

/** The unit to write after a number. Undefined if a bare number means that already. */
function unitFor(column: string, typed: string, rates: Rates): string | undefined {
  const unit = typed.replace(/^in /, '').replace(EACH, '').replace(/\.$/, '');
  if (unit === '' || unit === column) return undefined;
  if (TIMES.includes(column)) return parseTime(`1 ${unit}`) === WEEK && column === 'force' ? undefined : unit;
  if (column === 'weight') return parseWeight(`1 ${unit}`) === 1 ? undefined : unit;
  if (column === 'supply' && /^(%|per ?cent|percentage|0 ?[-–] ?100)$/.test(unit)) return '%';
  if (column === 'supply' && /^(chance|probability|0 ?(-|–|\.\.|to) ?1)$/.test(unit)) return undefined;
  if (column === 'stock' && /^(oz|ounces)$/.test(unit)) return undefined;
  if (column === 'price' && !/\bper\b|\/|\d/.test(unit)) {
    if (/^([$€£]|usd|eur|gbp)$/.test(unit) && !Object.hasOwn(rates, unit)) return undefined;
    parseMoney(new InCoins(`1 ${unit}`, rates));
    return unit;
  }
  if (column !== 'supply' && REMARK.test(unit)) return undefined;
  throw new InputError(
    `"${typed}" is not a unit of ${column.replace('_', ' ')}. Take it out of the heading, or convert the column.`,
  );
}

/** A workbook keeps a cell that shows 50% as 0.5, so there the doubt is too great to pass. */
function doubtFraction(cell: Cell, { isWorkbook }: Body, findings: Findings): void {
  const value = looksLikeNumber(cell.text) ? Number(cell.text) : 0;
  const other = `${Number((value * 100).toPrecision(10))}%`;
  if (isWorkbook && value > 0 && value <= 1)
    findings.fault(
      cell,
      `This could be ${cell.text}% or ${other}. If the cells show per cents, take "%" out of the heading.`,
    );
  else if (value > 0 && value < 1) findings.warn(cell, `The heading makes this ${cell.text}%, not ${other}.`);
}

/** A list that is all in euros or pounds needs no rate: that is simply its money. */
function dropCurrency(rows: Row[], rates: Rates, findings: Findings): void {
  const signs = new Map<string, Cell>();
  for (const row of rows) {
    const { price } = row;
    const sign = price?.text.match(/[$€£]/)?.[0];
    if (price === undefined || sign === undefined || Object.hasOwn(rates, sign)) continue;
    if (!signs.has(sign)) signs.set(sign, price);
    row.price = price.with(price.text.replace(CURRENCY, ''));
  }
  const [, second] = signs.values();
  if (second)
    findings.warn(
      second,
      `${list([...signs.keys()])} are taken to be worth the same. Give their rates under market.coins.`,
    );
}
