import { type Overrides, plainValue } from '../../input/data.ts';
import { tidy } from '../../text/numbers.ts';
import { formatTime, hasDice } from '../../text/times.ts';
import type { Control } from '../controls.ts';
import { setFlags } from '../flags.ts';

type Input = HTMLInputElement | HTMLSelectElement;

export const element = (id: string) => document.getElementById(id) as HTMLElement;

/** The sliders and selects. Their state is the URL's fragment, so that a link or a reload keeps it. */
export class Panel {
  private readonly changes = new Map<string, string>();
  private readonly inputs: Input[];

  constructor(
    private readonly controls: Control[],
    private readonly onChange: () => void,
  ) {
    this.inputs = controls.map((_, at) => element(`control-${at}`) as Input);
    for (const [at, input] of this.inputs.entries())
      input.addEventListener('input', () => this.move(controls[at], input.value));
    element('reset').addEventListener('click', () => {
      this.changes.clear();
      this.publish();
    });
    element('copy').addEventListener('click', () => {
      getSelection()?.selectAllChildren(element('flags'));
      // The clipboard API is refused to some pages that are opened from a file.
      document.execCommand('copy');
    });
    addEventListener('hashchange', () => this.readFragment());
  }

  get set(): Overrides {
    return Object.fromEntries([...this.changes].map(([path, text]) => [path, plainValue(text)]));
  }

  readFragment(): void {
    const given = new URLSearchParams(location.hash.slice(1));
    const changes = this.controls.flatMap(({ path }) =>
      given.get(path) ? [[path, given.get(path) as string] as const] : [],
    );
    if (changes.length + this.changes.size === 0) return;
    this.changes.clear();
    for (const [path, text] of changes) this.changes.set(path, text);
    this.publish();
  }

  private move({ path, slider, value }: Control, position: string): void {
    const text = slider ? textAt(Number(position), slider.kind) : position;
    // A spread such as 3..12 has no one position, so only a reset brings it back.
    const isSpread = hasDice(value) || /\.\.|\{|limit/.test(value);
    const isHome = slider ? Number(position) === slider.at && !isSpread : position === value;
    if (isHome) this.changes.delete(path);
    else this.changes.set(path, text);
    this.publish();
  }

  private publish(): void {
    for (const [at, { path, slider, value }] of this.controls.entries()) {
      const input = this.inputs[at];
      const text = this.changes.get(path);
      input.value = slider ? String(text === undefined ? slider.at : positionOf(text, slider)) : (text ?? value);
      input.parentElement?.classList.toggle('changed', text !== undefined);
      if (!slider) continue;
      input.setAttribute('aria-valuetext', text ?? value);
      (input.previousElementSibling as HTMLElement).textContent = text ?? value;
    }
    element('flags').textContent = setFlags(this.set);
    history.replaceState(null, '', `#${new URLSearchParams([...this.changes])}`);
    this.onChange();
  }
}

type Slider = NonNullable<Control['slider']>;

function textAt(position: number, kind: Slider['kind']): string {
  return kind === 'time' ? formatTime(position) : kind === 'chance' ? `${tidy(position * 100)}%` : String(position);
}

function positionOf(text: string, { low, high, step, at, kind }: Slider): number {
  for (let position = low; position <= high + step / 2; position = tidy(position + step))
    if (textAt(position, kind) === text) return position;
  return at;
}
