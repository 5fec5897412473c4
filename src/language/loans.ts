/** A kind of thing that a scenario names several of, such as its substances. */
export interface Subject {
  readonly name: string;
  readonly members: readonly string[];
  /** The form in which its names are compared, if folding them is not enough. */
  keyOf?(name: string): string;
}

/** A value that is kept elsewhere, and that rules may read. */
export interface LentValue {
  readonly about: string;
  /** It is for other sections, and rules cannot name it. */
  readonly isInternal?: boolean;
  /** It has a value for each member. Otherwise `member` means nothing. */
  readonly subject?: Subject;
  /** `name`: it is one of its subject's members, and `get` says whether it is a given one. */
  readonly gives: 'test' | 'whole' | 'number' | 'name';
  get(member: number, time: number): number;
  set?(value: number, time: number): void;
  /** The most that it can be set to, above 0 or below. */
  readonly limit?: number;
  /** Tells the lender, before any character lives, that its shortcuts must allow for this. */
  onUse?(isChanged: boolean): void;
}

/** A name that is one of a subject's members: the one at the position that `current` gives. */
export const nameAmong = (subject: Subject, current: () => number): LentValue => ({
  about: `the ${subject.name}'s name`,
  gives: 'name',
  subject,
  get: (member) => Number(member === current()),
});

/** `luck`, a fraction from the asker's own dice, decides any roll that the deed leads to. */
export type Deed = (time: number, luck: number) => void;

/** Something that can be done to a member of a subject, such as taking a substance. */
export interface OfferedAction {
  readonly about: string;
  readonly subject: Subject;
  /** A rule that asks for it runs to its end first. */
  readonly waitsForRule?: boolean;
  /** Called before any character lives, so that whoever offers it can allow for it. */
  prepare(member: number): Deed;
}
