import type { Control } from '../controls.ts';
import { html, type Markup } from './markup.ts';

export function controlsHtml(controls: Control[]): Markup {
  const folded = controls.filter(({ isFavourite }) => !isFavourite);
  const each = (some: Control[]) => some.map((control) => controlHtml(control, `control-${controls.indexOf(control)}`));
  return html`<aside class="scripted" aria-labelledby="try">
    <h2 id="try">Try other values</h2>
    <p id="status" role="status">Move a slider, and the page runs again.</p>
    ${each(controls.filter(({ isFavourite }) => isFavourite))}
    ${[...new Set(folded.map(({ group }) => group))].map(
      (group) =>
        html`<details><summary>${group}: more</summary>${each(folded.filter((control) => control.group === group))}</details>`,
    )}
    <p class="actions">
      <button type="button" id="reset">Reset</button>
      <button type="button" id="copy">Copy flags</button>
      <button type="button" data-download="scenario">Save scenario</button>
      <button type="button" data-download="metrics">Save figures as CSV</button>
      <button type="button" data-download="curves">Save curves as CSV</button>
    </p>
    <p><code id="flags"></code></p>
  </aside>`;
}

function controlHtml({ path, label, about, value, isAssumed, slider, choices = [] }: Control, id: string): Markup {
  const input = slider
    ? html`<span class="value" aria-hidden="true">${value}</span>
      <input type="range" id="${id}" name="${path}" min="${slider.low}" max="${slider.high}" step="${slider.step}" value="${slider.at}" aria-valuetext="${value}" autocomplete="off">`
    : html`<select id="${id}" name="${path}" autocomplete="off">${choices.map((choice) => html`<option${choice === value && html` selected`}>${choice}</option>`)}</select>`;
  return html`<div class="control" title="${about}"><span><label for="${id}">${label}</label>${isAssumed && html` <mark>assumed</mark>`}</span>${input}</div>`;
}
