import type { Stored } from '../../language/checking/program.ts';

/** One value in a character's memory: a track, or one member's share of it. */
export interface Column {
  readonly slot: number;
  readonly member: number;
  /** The member's name, if the track has a value for each. */
  readonly of: string | undefined;
}

export function columnsOf({ slot, subject }: Stored): Column[] {
  return (subject?.members ?? [undefined]).map((of, member) => ({ slot: slot + member, member, of }));
}
