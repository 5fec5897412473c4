import { stringify } from 'yaml';
import { run } from '../../analysis/run.ts';
import { Engine } from '../../engine/engine.ts';
import { laneHere } from '../../engine/executor.ts';
import type { Overrides } from '../../input/data.ts';
import { type Scenario, vary } from '../../scenario/scenario.ts';
import { Budget } from '../../text/budget.ts';
import { partForExtras } from '../budget.ts';
import { curvesCsv, runCsv } from '../csv.ts';
import type { Download, Reply, Request } from '../embedded.ts';
import { extrasOf } from '../extras.ts';

/** A run is shown at these counts on its way to the full one, and at each hundred thousand. */
const GLIMPSES = [250, 2000, 20_000];

class Overtaken extends Error {}

let original: Scenario;
let latestTurn = 0;

const reply = (message: Reply) => postMessage(message);
const changed = (set: Overrides) => vary(original, set, () => original.places);

/** Lets waiting messages in. A timer would do, but browsers slow those to 4 ms each. */
function letMessagesIn(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });
}

const pauseFor = (turn: number | undefined) => async () => {
  await letMessagesIn();
  if (turn !== undefined && turn !== latestTurn) throw new Overtaken();
};

const engineFor = (turn: number | undefined) => new Engine({ executor: () => [laneHere(pauseFor(turn))], force: true });

async function simulate(turn: number, set: Overrides): Promise<void> {
  latestTurn = turn;
  await letMessagesIn();
  if (turn !== latestTurn) return;
  const [scenario, engine] = [changed(set), engineFor(turn)];
  let shown = 0;
  const result = await run(scenario, engine, {
    onChunk(characters, resultSoFar) {
      if (!GLIMPSES.includes(characters) && characters < shown + 100_000) return true;
      shown = characters;
      reply({ kind: 'result', turn, result: resultSoFar() });
      return true;
    },
  });
  reply({ kind: 'result', turn, result });
  const extras = await extrasOf(scenario, new Budget(partForExtras(scenario)), pauseFor(turn));
  reply({ kind: 'result', turn, result, extras });
}

async function download(what: Download, set: Overrides): Promise<void> {
  const scenario = changed(set);
  const notes = scenario.notes.map((note) => `# ${note.replace(/\p{Cc}/gu, ' ')}\n`).join('');
  const text =
    what === 'scenario'
      ? notes + stringify(scenario.data)
      : (what === 'metrics' ? runCsv : curvesCsv)(await run(scenario, engineFor(undefined)));
  reply({
    kind: 'file',
    name: what === 'scenario' ? `${scenario.name}-changed.yaml` : `${scenario.name}-${what}.csv`,
    text,
  });
}

async function serve(request: Request): Promise<void> {
  if (request.kind === 'run') return simulate(request.turn, request.set);
  if (request.kind === 'download') return download(request.what, request.set);
  original = { ...request.scenario, places: { value: { source: '' } }, warnings: [] };
  // A short run now, so that the code is already fast when the first slider moves.
  await run(original, engineFor(0), { onChunk: (characters) => characters < 500 });
}

self.onmessage = ({ data: request }: MessageEvent<Request>) =>
  serve(request).catch((error: Error) => {
    if (!(error instanceof Overtaken))
      reply({ kind: 'error', turn: request.kind === 'run' ? request.turn : undefined, message: error.message });
  });
