import { existsSync, mkdirSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { InputError } from '../text/problems.ts';
import { MachineError, reasonFor } from './faults.ts';

const OUT_OF_ROOM = ['ENOSPC', 'EDQUOT', 'EFBIG', 'EIO'];

/** Writes beside the file and then renames, so that it is whole or untouched. */
export async function writeWhole(path: string, text: string): Promise<void> {
  if (existsSync(path) && !statSync(path).isFile())
    throw new InputError(`Cannot write ${path}: it is not an ordinary file.`);
  try {
    mkdirSync(dirname(path), { recursive: true });
    await writeFileAtomic(path, text, { fsync: false });
  } catch (error) {
    const message = `Cannot write ${path}: ${reasonFor(error)}. Nothing was changed.`;
    throw OUT_OF_ROOM.includes((error as NodeJS.ErrnoException).code ?? '')
      ? new MachineError(message)
      : new InputError(message);
  }
}
