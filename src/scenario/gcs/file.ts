import * as z from 'zod';
import { LIMITS, overLimit } from '../../text/limits.ts';
import { formatPath, InputError, type Path, readAt } from '../../text/problems.ts';
import type { TextFile } from '../imports.ts';

const [OLDEST, NEWEST] = [2, 5];

const words = z.union([z.string(), z.number()]).transform(String).optional();
const comparison = z.object({ compare: z.string().optional(), qualifier: words }).optional();

const prerequisite = z.object({
  type: z.string(),
  all: z.boolean().optional(),
  has: z.boolean().optional(),
  sub_type: z.string().optional(),
  name: comparison,
  level: comparison,
  qualifier: comparison,
  quantity: comparison,
  get prereqs() {
    return z.array(prerequisite).nullish();
  },
});

/** Spells, traits and equipment are all rows, with these fields between them. */
const row = z.object({
  id: words,
  type: words,
  name: words,
  description: words,
  college: z.union([z.string(), z.array(z.string())]).optional(),
  power_source: words,
  spell_class: words,
  casting_cost: words,
  casting_time: words,
  tags: z.array(z.string()).optional(),
  categories: z.array(z.string()).optional(),
  levels: words,
  quantity: z.number().optional(),
  disabled: z.boolean().optional(),
  calc: z.object({ level: z.number().optional().catch(undefined) }).optional(),
  prereqs: prerequisite.optional(),
  get children() {
    return z.array(row).nullish();
  },
});

const rows = z.array(row).optional();

const contents = z.object({
  profile: z.object({ name: words }).optional(),
  attributes: z
    .array(z.object({ attr_id: words, calc: z.object({ value: z.number().optional() }).optional() }))
    .optional(),
  rows,
  spells: rows,
  traits: rows,
  advantages: rows,
  equipment: rows,
});

export type Prerequisite = z.output<typeof prerequisite>;
export type Comparison = z.output<typeof comparison>;
export type GcsRow = z.output<typeof row>;

/** A sheet or a library of GURPS Character Sheet, with its containers opened. */
export interface GcsFile {
  source: string;
  name: string | undefined;
  fatigue: number | undefined;
  spells: GcsRow[];
  traits: GcsRow[];
  equipment: GcsRow[];
}

export function readGcs({ source, text }: TextFile): GcsFile {
  return readAt({ source }, () => {
    const json = parseJson(text);
    const version = (json as { version?: unknown } | null)?.version;
    if (typeof version !== 'number') throw new InputError('This is not a GCS file: it has no version.');
    if (version < OLDEST || version > NEWEST) {
      throw new InputError(
        `This is GCS version ${version}, and only versions ${OLDEST} to ${NEWEST} can be read. Save it again from GCS 5.`,
      );
    }
    const { data, error } = contents.safeParse(json);
    if (error)
      throw new InputError(
        `This is not as GCS writes it, at ${formatPath(error.issues[0].path as Path)}: ${error.issues[0].message}.`,
      );
    const isSpell = ({ id, type }: GcsRow) =>
      version < 5 ? /^(ritual_magic_)?spell$/.test(type ?? '') : /^[pr]/.test(id ?? '');
    return {
      source,
      name: data.profile?.name?.trim() || undefined,
      fatigue: data.attributes?.find(({ attr_id }) => attr_id === 'fp')?.calc?.value,
      spells: opened(data.spells ?? data.rows).filter((spell) => isSpell(spell) && spell.name?.trim()),
      traits: opened(data.traits ?? data.advantages),
      equipment: opened(data.equipment),
    };
  });
}

function parseJson(text: string): unknown {
  let depth = 0;
  for (const [token] of text.matchAll(/"[^"\\]*(?:\\.[^"\\]*)*"|[[\]{}]/g)) {
    if (token.length === 1) depth += '[{'.includes(token) ? 1 : -1;
    if (depth > LIMITS.nesting) throw new InputError(overLimit('Levels of nesting', depth, LIMITS.nesting));
  }
  try {
    return JSON.parse(text);
  } catch (error) {
    const hint = text.trimStart().startsWith('<')
      ? 'It is XML, as the oldest GCS wrote. Save it again from GCS 5'
      : (error as Error).message;
    throw new InputError(`This is not the JSON that GCS writes. ${hint}.`);
  }
}

function opened(all: GcsRow[] | null | undefined): GcsRow[] {
  return (all ?? []).filter(({ disabled }) => !disabled).flatMap((one) => [one, ...opened(one.children)]);
}
