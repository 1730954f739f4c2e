import { renderPage, template } from '../../output/page.js';
import type { Card, Deck } from './deck.js';
import { LABELS_FORMAT } from './label-rows.js';

const body = template(`
<header>
  <h1>Blind review</h1>
  <nav>
    <button id="previous" type="button" aria-label="Previous reply"><kbd>←</kbd></button>
    <span id="place"></span>
    <button id="next" type="button" aria-label="Next reply"><kbd>→</kbd></button>
  </nav>
  <progress id="progress" aria-label="Replies labelled"></progress>
  <span id="count" class="muted"></span>
  <button id="reset" type="button">Start over</button>
  <button id="download" type="button">Download labels</button>
</header>
<p id="notice" role="status" hidden></p>
<noscript><p class="warn">This page needs JavaScript.</p></noscript>
<main>
  <section id="reply" class="card" tabindex="-1" aria-label="Reply"></section>
  <aside id="panels"></aside>
</main>
<div id="rubric" class="card" popover></div>
<footer>
  <div id="choices"></div>
  <p id="meaning"></p>
  <p class="muted">
    <span><kbd>←</kbd> <kbd>→</kbd> move</span>
    <span><kbd>↑</kbd> <kbd>↓</kbd> scroll the reply</span>
    <span><kbd>n</kbd> next unlabelled</span>
    <span><kbd>u</kbd> undo</span>
    <span><kbd>⌫</kbd> clear</span>
    <span><kbd>?</kbd> outcomes</span>
    <span id="last" role="status"></span>
  </p>
</footer>`);

/** The page for labelling cards of any rubric. They are shown in the order of their ids, which are hashes. */
export function reviewPage(cards: readonly Card[], canaries?: string[]): string {
  const [scales, panels] = [pool<Card['scale']>(), pool<Card['panels'][number]>()];
  const shuffled = cards.toSorted((a, b) => (a.id < b.id ? -1 : 1));
  const deck: Deck = {
    cards: shuffled.map((card) => ({ ...card, scale: scales.add(card.scale), panels: card.panels.map(panels.add) })),
    scales: scales.list,
    panels: panels.list,
    format: LABELS_FORMAT,
  };
  return renderPage({
    title: 'Blind review',
    body: body({}),
    styles: 'review.css',
    script: 'review.js',
    data: deck,
    canaries,
  });
}

/** Keeps each different value once. */
function pool<T>(): { list: T[]; add(value: T): number } {
  const list: T[] = [];
  const indexes = new Map<string, number>();
  function add(value: T): number {
    const key = JSON.stringify(value);
    const index = indexes.get(key) ?? list.push(value) - 1;
    indexes.set(key, index);
    return index;
  }
  return { list, add };
}
