import type { Stream } from '../../dice/dice.ts';
import type { Possibilities } from '../../dice/possibilities.ts';
import type { Spread } from '../../dice/spread.ts';
import { snapped } from '../../language/comparing.ts';
import { Machine, type Routine } from '../../language/running/machine.ts';
import { RuleNarrator } from '../../language/running/narrator.ts';
import { SampledLuck } from '../../language/running/sampled-luck.ts';
import { fold } from '../../text/names.ts';
import type { World } from '../../world/world.ts';
import type { Life } from '../model.ts';
import { Delays } from './delays.ts';
import { meanOf, type Solution, solveHouse, TOO_MANY_WAYS } from './exact.ts';
import { Interpreter } from './interpreter.ts';
import { marksFor } from './marks.ts';
import { whySampled } from './obstacles.ts';
import { HouseProgram } from './program.ts';
import { HouseRecord } from './record.ts';
import { review, scriptsInPlay } from './review.ts';
import { Runner } from './runner.ts';
import { planSchedule, type Repeats } from './schedule.ts';
import type { HouseSettings } from './schema.ts';
import { Timeline } from './timeline.ts';

/** So many tracks are followed over time. */
const MOST_CHARTED = 12;

/** Ties a designer's rules to the clock and to the other sections' events. */
export class HouseLife implements Life {
  private readonly program: HouseProgram;
  private readonly record: HouseRecord;
  private readonly machine: Machine;
  private readonly timeline: Timeline;
  private readonly runner: Runner;
  private readonly interpreter: Interpreter;
  private readonly delays: Delays | undefined;
  private readonly repeats: Repeats[];
  private readonly drawn: { name: string; slot: number; spread: Spread; dice: Stream }[];
  private readonly counted: Routine[];
  /** The exact odds, or why there are none. */
  private solution: Solution | string = '';

  constructor(
    readonly settings: HouseSettings,
    private readonly world: World,
  ) {
    const { ledger, clock, dice } = world;
    const tell = world.teller('house');
    const program = new HouseProgram(settings, world);
    review(program, world);
    const narrator = tell && new RuleNarrator((text) => tell(this.machine.now, text));
    const machine = new Machine(program.names.slots, program.routines, narrator);
    this.program = program;
    this.machine = machine;
    this.record = new HouseRecord(program, ledger);
    const charted = this.record.columns.slice(0, MOST_CHARTED).map(({ slot }) => slot);
    this.timeline = new Timeline(charted, machine.memory, ledger);
    this.runner = new Runner(machine, this.timeline);
    const scripts = scriptsInPlay(program);
    const calls = scripts.flatMap((script) => script.calls);
    this.delays = calls.some(({ isDelayed }) => isDelayed) ? new Delays(this.runner, clock) : undefined;
    this.interpreter = new Interpreter(program, machine, new SampledLuck(dice, machine), {
      reached: this.record.reached,
      delay: (routine, seconds, at) => this.delays?.add(routine, seconds, at) ?? false,
    });
    this.repeats = planSchedule(program.entries, this.interpreter, this.runner, world);
    this.counted = program.rules.map((rule) => machine.routineOf(rule));
    this.drawn = program.names.numbers.flatMap(({ variable, spread }) =>
      variable.kind === 'stored'
        ? { ...variable, spread, dice: dice.stream(`house.numbers.${fold(variable.name)}`) }
        : [],
    );
    for (const { event, rule } of program.hooks) {
      const routine = machine.routineOf(rule);
      event.listen((time, member) => this.runner.interrupt(routine, time, member));
    }
    // What is lent can depend on the time, as energy does.
    const mentioned = program.outcomes.flatMap(({ formula }) => [...formula.script.mentions]);
    if (mentioned.some(({ kind }) => kind === 'lent')) clock.noteLastEvent();
  }

  /** A loop or a call can make a life any length, and only living some shows which. */
  get unplannedEvents(): number {
    return this.machine.work;
  }

  ready(): void {
    this.timeline.setMarks(marksFor(this.program, this.world.clock));
  }

  begin(): void {
    const { machine, drawn, repeats } = this;
    const { narrator, memory } = machine;
    const { starts } = this.interpreter;
    machine.begin();
    this.runner.latest = 0;
    this.timeline.begin();
    this.delays?.begin();
    narrator?.begin('At the start');
    for (let at = 0; at < drawn.length; at++) {
      const { name, slot, spread, dice } = drawn[at];
      memory[slot] = dice.roll(spread, 0, 0);
      narrator?.named(`${name} (${spread.words})`, memory[slot]);
    }
    for (let at = 0; at < starts.length; at++) starts[at]();
    narrator?.end();
    for (let at = 0; at < repeats.length; at++) repeats[at].begin();
  }

  finish(): void {
    const { machine, record, counted } = this;
    const { clock } = this.world;
    const { columns, outcomes, runs } = record;
    machine.now = clock.duration ?? Math.max(this.runner.latest, clock.lastEvent);
    machine.narrator?.begin('At the end');
    for (let at = 0; at < outcomes.length; at++) outcomes[at].metric.value = this.interpreter.outcomes[at]();
    machine.narrator?.end();
    for (let at = 0; at < columns.length; at++) columns[at].metric.value = snapped(machine.memory[columns[at].slot]);
    for (let at = 0; at < runs.length; at++) runs[at].metric.value = counted[at].runs;
    this.timeline.finish();
  }

  abandon(): void {
    this.machine.narrator?.flush();
  }

  solve(share: number): 'too much work' | undefined {
    const { program, record, world } = this;
    const obstacle = whySampled(program, world);
    const solution = obstacle ?? solveHouse(program, world.clock.duration, share);
    this.solution = solution;
    if (typeof solution === 'string') return solution === TOO_MANY_WAYS ? 'too much work' : undefined;
    const meanAt = (slot: number) => meanOf(solution.odds.get(slot) as Possibilities<number>);
    for (const { metric, slot } of [...record.columns, ...record.outcomes]) metric.exact = meanAt(slot);
    for (const { metric, rule } of record.runs) metric.exact = solution.runs.get(rule) ?? 0;
  }

  get findings() {
    const { program, record, timeline, solution } = this;
    return { program, record, timeline, solution, characters: this.world.ledger.characters };
  }
}
