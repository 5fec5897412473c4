import { fold } from '../../text/names.ts';
import { KEYWORDS } from '../reading/syntax.ts';

/** The nearest that a name can be to some text. */
export const asName = (text: string): string => text.replace(/[^\p{L}\p{M}\p{N}_]+/gu, '_');

/** Why a designer cannot give something this name, if they cannot. */
export function nameObjection(name: string): string | undefined {
  if (!/^\p{L}[\p{L}\p{M}\p{N}_]*$/u.test(name)) {
    const mended = asName(name);
    const hint = /^\p{L}/u.test(mended) ? ` Try "${mended}".` : '';
    return `"${name}" cannot be a name, which is a letter followed by letters, digits and "_".${hint}`;
  }
  if (KEYWORDS.includes(fold(name))) return `"${name}" is a word of the language, so it cannot be a name.`;
  if (/^d(\d+|f)(k[hl]\d*)?$/i.test(name)) return `"${name}" reads as dice, so it cannot be a name.`;
  return undefined;
}
