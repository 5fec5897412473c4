import { quote } from 'shlex';
import type { Overrides } from '../input/data.ts';

/** A value as `--set` reads it. Text that could pass for a list, a map or nothing goes in quotes. */
export function valueText(value: unknown): string {
  if (value === null) return '';
  const isBare = typeof value === 'string' && /^[^\s[{"'\p{Cc}]\P{Cc}*$/u.test(value);
  return isBare ? value : JSON.stringify(value);
}

export function setFlags(set: Overrides): string {
  return Object.entries(set)
    .map(([path, value]) => `--set ${quote(`${path}=${valueText(value)}`)}`)
    .join(' ');
}
