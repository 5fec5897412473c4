import type { Place } from '../../text/problems.ts';

export class Cell {
  constructor(
    readonly value: unknown,
    readonly place: Place,
  ) {}

  get text(): string {
    return String(this.value);
  }

  /** Another value, in the same place. */
  with(value: unknown): Cell {
    return new Cell(value, this.place);
  }
}

/** The cells of a row that are not blank, by our name for their column. */
export type Row = Partial<Record<string, Cell>>;

/** A row of a file, before anything is known of its columns. */
export interface Line {
  texts: string[];
  /** Counted from 1. In a workbook, the row's number. */
  line: number;
  lineText: string;
}

export function cellsOf({ texts, line, lineText }: Line, source: string): Cell[] {
  let from = 0;
  return texts.map((typed) => {
    const text = typed.trim();
    const start = Math.max(from, lineText.indexOf(text, from));
    from = start + text.length;
    return new Cell(text, { source, line, lineText, column: start + 1, length: text.length, isCell: true });
  });
}

export const isDitto = ({ text }: Cell): boolean =>
  /^(["“”〃^]+|''|-"-|ditto|do\.|same|same (day|time)|(same )?as above)$/i.test(text);
