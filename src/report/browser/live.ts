import { figure } from '../../text/wording.ts';
import type { Download, Live, Reply, Request } from '../embedded.ts';
import { answerHtml, resultsHtml } from '../html/results.ts';
import { curvesOf, type Page } from '../page.ts';
import { runPage } from '../pages/run.ts';
import type { Gallery } from './gallery.ts';
import { element, Panel } from './panel.ts';
import { save } from './save.ts';

/** Joins the controls to the engine in its worker, and the worker's results to the page. */
export function goLive({ scenario, controls, extras: firstExtras }: Live, gallery: Gallery): void {
  // From file://, a classic worker made from a Blob runs, and a module worker does not.
  const worker = new Worker(
    URL.createObjectURL(new Blob([element('engine').textContent as string], { type: 'text/javascript' })),
  );
  const ask = (request: Request) => worker.postMessage(request);
  const say = (text: string, state: 'busy' | 'done' | 'failed') => {
    element('status').textContent = text;
    document.body.dataset.state = state;
  };
  let turn = 0;
  let extras = firstExtras;
  const panel = new Panel(controls, () => {
    say('Running…', 'busy');
    ask({ kind: 'run', turn: ++turn, set: panel.set });
  });

  worker.onerror = () => say('The simulation could not start in this browser.', 'failed');
  worker.onmessage = ({ data: reply }: MessageEvent<Reply>) => {
    if (reply.kind === 'file') return save(reply.name, reply.text);
    if ((reply.turn ?? turn) !== turn) return;
    if (reply.kind === 'error') return say(`These values cannot be run. ${reply.message}`, 'failed');
    const isChanged = Object.keys(panel.set).length > 0;
    const count = `${figure(reply.result.characters)} characters`;
    extras = reply.extras ?? extras;
    const page = runPage(scenario.name, reply.result, extras);
    replaceResults(page, reply.extras ? [] : extras.studies.flatMap(({ curve }) => curve?.id ?? []));
    gallery.show(curvesOf(page), isChanged);
    if (reply.extras)
      say(`${count}. ${isChanged ? 'Faint lines show the original.' : 'These are the original values.'}`, 'done');
    else say(`Running: ${count} so far…`, 'busy');
  };

  for (const button of document.querySelectorAll<HTMLElement>('[data-download]')) {
    button.addEventListener('click', () =>
      ask({ kind: 'download', what: button.dataset.download as Download, set: panel.set }),
    );
  }
  ask({ kind: 'load', scenario });
  panel.readFragment();
}

/** Drawn charts and open tables are carried over, so that nothing flickers or jumps. `waiting` curves are from the run before. */
function replaceResults(page: Page, waiting: string[]): void {
  const results = element('results');
  const all = (selector: string) => [...results.querySelectorAll<HTMLElement>(selector)];
  const charts = new Map(
    all('figure[data-curve]').map((old) => [old.dataset.curve, old.querySelector('.chart') as Element]),
  );
  const open = all('details[open]').map(({ dataset }) => dataset.key);
  const picked = all('.pick select').map((select) => (select as HTMLSelectElement).selectedIndex);
  element('answer').innerHTML = answerHtml(page).text;
  results.innerHTML = resultsHtml(page).text;
  for (const fresh of all('figure[data-curve]')) {
    const chart = charts.get(fresh.dataset.curve);
    if (chart) fresh.querySelector('.chart')?.replaceWith(chart);
    fresh.classList.toggle('waiting', waiting.includes(fresh.dataset.curve as string));
  }
  for (const details of all('details')) details.toggleAttribute('open', open.includes(details.dataset.key));
  for (const [at, select] of (all('.pick select') as HTMLSelectElement[]).entries()) {
    select.selectedIndex = Math.min(picked[at] ?? 0, select.length - 1);
    select.dispatchEvent(new Event('change', { bubbles: true }));
  }
}
