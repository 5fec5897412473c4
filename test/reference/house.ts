import { DAY } from './basics.ts';
import { evaluate, holds, withDrawsNumbered } from './expressions.ts';
import { ACTIONS, LOANS } from './loans.ts';
import { scheduleOf } from './schedule.ts';

/** Each draw of a rule's text has this many sub-draws to itself. */
const SUB_DRAWS = 2 ** 14;
const SECONDS = { minutes: 60, hours: 3600, days: DAY };

export function beginHouse(character) {
  const { settings, scenario, clock } = character;
  const substances = (scenario.substances ?? []).map(({ name }) => name);
  character.listener = (event, moment) => hear(character, event, moment);
  for (const [track, { per }] of Object.entries(settings.house.tracks))
    for (const substance of per ? substances : [undefined]) character.totals[metricOf(character, track, substance)] = 0;
  for (const { time, turn, entry } of scheduleOf(character, 'house')) {
    clock.at(time, 'house rules', turn, () => {
      for (const substance of entry.for_each ? substances : [undefined]) call(character, entry.do, time, substance);
    });
  }
}

export function finishHouse(character) {
  const { settings, totals } = character;
  const run = new Run(character, { date: settings.duration ?? character.lastEvent });
  for (const [name, text] of Object.entries(settings.house.outcomes)) totals[`house.${name}`] = evaluate(text, run);
}

const metricOf = ({ settings }, track, substance) =>
  settings.house.tracks[track].per ? `house.${track}.${substance}` : `house.${track}`;

function hear(character, event, moment) {
  for (const [key, text] of Object.entries(character.settings.house.on)) {
    if (key.split('/')[0] !== event) continue;
    character.note(`on ${event}`);
    new Run(character, moment, `house.on.${key}`).perform(text);
  }
}

function call(character, rule, date, substance) {
  character.count(`house.times.${rule}`);
  new Run(character, { date, substance }, `house.rules.${rule}`).perform(character.settings.house.rules[rule]);
}

/** One run of a rule. `moment` has its `date`, any `substance` in hand, and the values of its event. */
class Run {
  /** The doses that it gives, once it has ended. */
  afterwards = [];

  constructor(character, moment, purpose) {
    Object.assign(this, { character, moment, purpose, occurrence: character.runs.get(purpose) ?? 0 });
  }

  perform(text) {
    const { character, moment, purpose, occurrence } = this;
    character.runs.set(purpose, occurrence + 1);
    character.lastEvent = Math.max(character.lastEvent, moment.date);
    for (const line of withDrawsNumbered(text).split('\n')) {
      const [, test, statement] = /^(?:if (.+): )?(.+)$/.exec(line);
      if (test === undefined || holds(evaluate(test, this))) this.obey(statement);
    }
    for (const deed of this.afterwards) deed();
  }

  luck(draw) {
    return this.character.dice(this.purpose).fraction(this.occurrence, draw * SUB_DRAWS);
  }

  read(name, substance = this.moment.substance) {
    const { character, moment } = this;
    if (name in character.settings.house.tracks) return character.totals[metricOf(character, name, substance)];
    return name in moment ? moment[name] : LOANS[name].get(character, moment.date, substance);
  }

  write(name, value) {
    const { character, moment } = this;
    character.note(`a rule sets ${name}`);
    if (name in character.settings.house.tracks) character.totals[metricOf(character, name, moment.substance)] = value;
    else if (name === 'chance') moment.chance = Math.max(0, Math.min(1, value));
    else if (name === 'level') moment.level = Math.max(0, value);
    else if (name in moment) moment[name] = value;
    else LOANS[name].set(character, value, moment.date);
  }

  obey(statement) {
    const { character, moment } = this;
    const change = (name, by) => this.write(name, by + this.read(name));
    const forms = [
      [/^set (\w+) to (.+)$/, (name, value) => this.write(name, evaluate(value, this))],
      [/^add (.+) to (\w+)$/, (amount, name) => change(name, evaluate(amount, this))],
      [/^subtract (.+) from (\w+)$/, (amount, name) => change(name, -evaluate(amount, this))],
      [/^do (\w+)$/, (rule) => call(character, rule, moment.date, moment.substance)],
      [/^do (\w+) after (.+) (\w+)$/, (rule, amount, unit) => this.delay(rule, evaluate(amount, this) * SECONDS[unit])],
      [/^(take|cure)@(\d+)(?: "(\w+)")?$/, (verb, draw, substance) => this.act(verb, this.luck(draw), substance)],
    ];
    const [form, obey] = forms.find(([form]) => form.test(statement));
    obey(...form.exec(statement).slice(1));
  }

  act(verb, luck, substance = this.moment.substance) {
    const deed = () => ACTIONS[verb](this.character, substance, this.moment.date, luck);
    if (verb === 'take') this.afterwards.push(deed);
    else deed();
  }

  /** A hook can run later than its date, and the clock cannot go back. */
  delay(rule, seconds) {
    const { character, moment } = this;
    const { clock, settings } = character;
    const date = moment.date + seconds;
    if (date >= (settings.duration ?? Infinity)) return;
    if (date < clock.now) character.note('a delay is over before its hook has run');
    clock.at(Math.max(date, clock.now), 'delayed rules', [], () => call(character, rule, date, moment.substance));
  }
}
