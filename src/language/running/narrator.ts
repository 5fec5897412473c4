import { sum, tidy } from '../../text/numbers.ts';
import { formatTime } from '../../text/times.ts';
import { percent } from '../../text/wording.ts';
import type { Passage } from '../passage.ts';

/** A value in full, since a rounded one could seem to belong to another band. */
export const exactly = (value: number): string => String(Number(tidy(value).toPrecision(10))).replace('-', '−');

const oneLine = ({ text }: Passage): string => text.trim().replace(/\s+/g, ' ');

/** Puts what rules do into words: a line for each run, which a call or a `say` breaks off. */
export class RuleNarrator {
  private notes: string[] = [];
  private readonly titles: string[] = [];

  constructor(private readonly tell: (text: string) => void) {}

  begin(title: string): void {
    this.flush();
    this.titles.push(title);
  }

  end(): void {
    this.flush();
    this.titles.pop();
  }

  flush(): void {
    if (this.notes.length > 0) this.tell(`${this.titles.at(-1)}: ${this.notes.join('; ')}.`);
    this.notes = [];
  }

  /** `faces` are highest first. */
  rolled(dice: Passage, faces: number[], skipped: number, kept: number): void {
    const shown = (some: number[]) => some.map(exactly).join(', ');
    const [counted, dropped] = [faces.slice(skipped, skipped + kept), faces.toSpliced(skipped, kept)];
    const detail = dropped.length > 0 ? `${shown(counted)}, dropping ${shown(dropped)}` : shown(counted);
    this.note(`${dice.text} rolls ${exactly(sum(counted))}${faces.length > 1 ? ` (${detail})` : ''}`);
  }

  chanced(chance: number, comesUp: boolean): void {
    this.note(`the ${percent(Math.min(1, Math.max(0, chance)))} chance ${comesUp ? 'comes up' : 'does not come up'}`);
  }

  tested(test: Passage | undefined, holds: boolean): void {
    // A bare chance has just been told.
    if (test && /^chance\([^()]*\)$/i.test(test.text)) return;
    this.note(test ? `"${oneLine(test)}" ${holds ? 'holds' : 'does not hold'}` : 'so "else" is taken');
  }

  banded(value: number, band: Passage | undefined): void {
    this.note(`${exactly(value)} is in ${band ? `the band "${band.text}"` : 'no band'}`);
  }

  named(name: string, value: number): void {
    this.note(`${name} is ${exactly(value)}`);
  }

  changed(name: string, from: number, to: number): void {
    this.note(from === to ? `${name} stays at ${exactly(to)}` : `${name} goes from ${exactly(from)} to ${exactly(to)}`);
  }

  delayed(rule: string, seconds: number, isInTime: boolean): void {
    const when = seconds === 0 ? 'at once' : `after ${formatTime(seconds)}`;
    this.note(isInTime ? `${rule} is to come ${when}` : `${rule} would come ${when}, when the run is over`);
  }

  said(text: string): void {
    this.flush();
    this.tell(text);
  }

  note(text: string): void {
    this.notes.push(text);
  }
}
