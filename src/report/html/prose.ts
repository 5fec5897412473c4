import { html, type Markup } from './markup.ts';

/** Dates and flags, which a browser would break at their hyphens. */
const ONE_PIECE = /(\b\d{4}-\d\d-\d\d\b|(?<!\w)--[a-z][a-z-]{0,20})/;

export const proseHtml = (text: string): Markup =>
  html`${text.split(ONE_PIECE).map((part, at) => (at % 2 === 1 ? html`<span class="unbroken">${part}</span>` : part))}`;
