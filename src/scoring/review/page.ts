import { derive } from '../../core/random.js';
import { Pool, renderPage, template } from '../../output/page.js';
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
<main id="card">
  <section id="reply" class="card" tabindex="-1" aria-label="Reply">
    <h2>Reply</h2><div id="text"></div><p id="more">↓ The reply goes on</p>
  </section>
  <aside id="panels"></aside>
</main>
<dialog id="help" aria-label="What the outcomes mean">
  <div class="card"><div id="rubric"></div><button id="close" type="button">Close</button></div>
</dialog>
<footer>
  <div id="choices"></div>
  <p id="guidance"></p>
  <p class="muted">
    <button id="undo" type="button"><kbd>u</kbd> Undo</button>
    <button id="explain" type="button"><kbd>?</kbd> Help</button>
    <span class="keys"><kbd>←</kbd> <kbd>→</kbd> move</span>
    <span class="keys"><kbd>↑</kbd> <kbd>↓</kbd> scroll</span>
    <span class="keys"><kbd>n</kbd> next unlabelled</span>
    <span class="keys"><kbd>⌫</kbd> clear</span>
    <span id="last" role="status"></span>
  </p>
</footer>`);

/** The page for labelling cards of any rubric. They are shown in the order of their ids, which are hashes. */
export function reviewPage(cards: readonly Card[], canaries?: string[]): string {
  const [scales, panels] = [new Pool<Card['scale']>(), new Pool<Card['panels'][number]>()];
  const shuffled = cards.toSorted((a, b) => (a.id < b.id ? -1 : 1));
  const deck: Deck = {
    id: derive('review page', shuffled.map(({ id }) => id).join(' ')).slice(0, 12),
    cards: shuffled.map((card) => ({
      ...card,
      scale: scales.add(card.scale),
      panels: card.panels.map((panel) => panels.add(panel)),
    })),
    scales: scales.values,
    panels: panels.values,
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
