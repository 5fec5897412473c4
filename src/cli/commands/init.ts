import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { quote } from 'shlex';
import { choice } from '../../input/leaves.ts';
import { isFolder } from '../../node/destination.ts';
import { writeWhole } from '../../node/write.ts';
import { scenarioJsonSchema } from '../../scenario/json-schema.ts';
import { InputError } from '../../text/problems.ts';
import { readFlag } from '../flag-values.ts';
import { STARTERS } from '../options.ts';
import { visible } from '../terminal.ts';

const SCHEMA_FILE = 'athanor.schema.json';

export default async (typedKind: string, { out }: { out?: string }) => {
  const kind = readFlag('init', typedKind, choice(STARTERS, { about: '' }));
  const path = out === undefined || isFolder(out) ? join(out ?? '.', `${kind}.yaml`) : out;
  if (existsSync(path))
    throw new InputError(`${path} already exists, and was left alone. Give another name with --out.`);
  const schemaPath = join(dirname(path), SCHEMA_FILE);
  const schema = scenarioJsonSchema();
  // An older schema of ours is brought up to date. Any other file of that name is not ours to replace.
  if (!existsSync(schemaPath) || readFileSync(schemaPath, 'utf8').includes(JSON.stringify(schema.description))) {
    writeWhole(schemaPath, `${JSON.stringify(schema, null, 2)}\n`);
  }
  const starter = readFileSync(new URL(`../scenarios/starters/${kind}.yaml`, import.meta.url), 'utf8');
  writeWhole(path, `# yaml-language-server: $schema=./${SCHEMA_FILE}\n${starter}`);
  console.log(visible(`Wrote ${path}, with ${SCHEMA_FILE} beside it for your editor.`));
  console.log(visible(`Next: athanor run ${quote(path)} --open`));
};
