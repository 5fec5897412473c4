/** A number for reading: grouped thousands, and about three significant digits below 100. */
export function figure(value: number): string {
  if (!Number.isFinite(value)) return 'endless';
  const size = Math.abs(value);
  const digits =
    size >= 100 ? String(Math.round(size)).replace(/\B(?=(\d{3})+$)/g, ',') : String(Number(size.toPrecision(3)));
  return value < 0 ? `−${digits}` : digits;
}

export const signed = (value: number): string => (value < 0 ? figure(value) : `+${figure(value)}`);

export function money(value: number): string {
  const size = Math.abs(value);
  return `${value < 0 ? '−' : ''}$${size < 100 && !Number.isInteger(size) ? size.toFixed(2) : figure(size)}`;
}

/** A share as a percentage that never rounds a possible thing to 0% or an uncertain one to 100%. */
export function percent(share: number): string {
  if (share > 0.9995 && share < 1) return 'over 99.9%';
  return `${Number(share < 0.001 ? (share * 100).toPrecision(2) : (share * 100).toFixed(1))}%`;
}

export const oneIn = (share: number): string => `1 in ${figure(Number((1 / share).toPrecision(2)))}`;

/** A chance as people say it: a percentage, or "1 in 250" when it is small. */
export const chance = (share: number): string => (share > 0 && share < 0.01 ? oneIn(share) : percent(share));

export function plural(count: number, one: string, many = `${one}s`): string {
  return `${figure(count)} ${figure(count) === '1' ? one : many}`;
}

/** "a, b and c". A long list is cut short with a count. */
export function list(items: readonly string[], joint = 'and', most = 6): string {
  const shown = items.length > most ? [...items.slice(0, most - 1), `${items.length - most + 1} more`] : items;
  return shown.length < 2 ? shown.join('') : `${shown.slice(0, -1).join(', ')} ${joint} ${shown.at(-1)}`;
}

export const capital = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

const ORDINALS = 'first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth'.split(' ');

export function ordinal(position: number): string {
  const isTeen = Math.floor(position / 10) % 10 === 1;
  return ORDINALS[position - 1] ?? `${position}${(!isTeen && ['th', 'st', 'nd', 'rd'][position % 10]) || 'th'}`;
}

const TENTHS = ['one', 'two', 'three', 'four', 'five', 'six', 'seven', 'eight', 'nine'];

/** A share above 0 as the subject of a sentence: "nine in ten characters". */
export function howMany(share: number): string {
  if (share === 1) return 'all characters';
  if (share >= 0.95) return 'nearly all characters';
  if (share < 0.08) return `about ${oneIn(share)} characters`;
  const tenths = Math.round(share * 10);
  const hedge = Math.abs(share - tenths / 10) > 0.02 ? 'about ' : '';
  return hedge + (tenths === 5 ? 'half of all characters' : `${TENTHS[tenths - 1]} in ten characters`);
}
