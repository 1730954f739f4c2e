import type { Choice, Deck } from '../../scoring/review/deck.js';
import { byId, download, element, pageData } from './kit/dom.js';
import { blockView, panelView } from './review/blocks.js';
import { Progress } from './review/progress.js';

/** Pixels at the foot of a reply that hold no text. */
const PADDING = 28;

const deck = pageData<Deck>();
const { cards } = deck;
const progress = new Progress(cards.map(({ id }) => id));

function currentCard() {
  const card = cards[progress.place];
  const scale = card && deck.scales[card.scale];
  if (!card || !scale) throw new RangeError(`the deck has no card ${progress.place}`);
  return { ...card, scale, panels: card.panels.flatMap((index) => deck.panels[index] ?? []) };
}

function show(): void {
  const { reply, panels, scale } = currentCard();
  const blocks =
    reply.length > 0 ? reply.map(blockView) : [element('p', { className: 'muted' }, 'The reply is empty.')];
  byId('reply').replaceChildren(
    element('h2', {}, 'Reply'),
    ...blocks,
    element('p', { id: 'more' }, '↓ The reply goes on'),
  );
  byId('reply').scrollTo(0, 0);
  byId('reply').focus({ preventScroll: true });
  byId('panels').replaceChildren(
    ...panels.filter(({ pinned }) => pinned).map(panelView),
    element('div', { className: 'scrolling' }, ...panels.filter(({ pinned }) => !pinned).map(panelView)),
  );
  byId('choices').replaceChildren(...scale.choices.map((choice) => choiceView(choice, scale.guidance)));
  byId('meaning').textContent = scale.guidance;
  byId('rubric').replaceChildren(
    blockView({
      kind: 'table',
      rows: [[], ...scale.choices.map(({ key, outcome, meaning }) => [key, outcome, meaning])],
    }),
  );
  showProgress();
  showMore();
}

/** It is the end of a reply that counts, so nobody should label one without knowing that there is more. */
function showMore(): void {
  const { scrollHeight, scrollTop, clientHeight } = byId('reply');
  byId('more').classList.toggle('shown', scrollHeight - scrollTop - clientHeight > PADDING);
}

function showProgress(): void {
  const done = progress.rows().length;
  byId('place').textContent = `${progress.place + 1} of ${cards.length}`;
  byId('count').textContent = `${done} labelled`;
  Object.assign(byId('progress'), { max: cards.length, value: done });
  for (const id of ['download', 'reset']) byId(id).toggleAttribute('disabled', done === 0);
  byId('download').classList.toggle('ready', done === cards.length);
  const finished = done === cards.length && 'Every reply has a label. Download the labels to finish.';
  const unsaved = !progress.saved && 'This browser will not keep your progress. Download the labels before you leave.';
  const notice = unsaved || finished;
  Object.assign(byId('notice'), { textContent: notice || '', hidden: !notice, className: unsaved ? 'warn' : 'good' });
}

function choiceView({ outcome, key, meaning, pass }: Choice, guidance: string): HTMLElement {
  const explain = (text: string) => () => byId('meaning').replaceChildren(text);
  return element(
    'button',
    {
      type: 'button',
      className: pass ? 'passing' : 'failing',
      ariaPressed: String(progress.outcome === outcome),
      title: meaning,
      onclick: () => choose(outcome),
      onfocus: explain(meaning),
      onmouseenter: explain(meaning),
      onmouseleave: explain(guidance),
    },
    element('kbd', {}, key),
    outcome,
  );
}

function choose(outcome: string | undefined): void {
  byId('last').textContent = `Reply ${progress.place + 1}: ${outcome ?? 'cleared'}`;
  progress.label(outcome);
  if (outcome) progress.skipToUnlabelled();
  show();
}

function undo(): void {
  if (progress.undo()) byId('last').textContent = `Reply ${progress.place + 1}: undone`;
  show();
}

function move(step: number): void {
  progress.goTo(progress.place + step);
  show();
}

function skip(): void {
  progress.skipToUnlabelled();
  show();
}

const COMMANDS: Record<string, () => void> = {
  arrowleft: () => move(-1),
  arrowright: () => move(1),
  backspace: () => choose(undefined),
  '?': () => byId('rubric').togglePopover(),
  n: skip,
  u: undo,
};

addEventListener('keydown', (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const key = event.key.toLowerCase();
  const choice = currentCard().scale.choices.find((each) => each.key === key);
  const command = choice ? () => choose(choice.outcome) : COMMANDS[key];
  if (!command) return;
  event.preventDefault();
  // A key that is held down must not label replies that nobody has read.
  if (!event.repeat || key.startsWith('arrow')) command();
});

addEventListener('resize', showMore);
byId('reply').onscroll = showMore;
byId('reset').onclick = () => {
  if (!confirm('Erase every label on this page? Download them first if you still need them.')) return;
  progress.reset();
  show();
};
byId('previous').onclick = () => move(-1);
byId('next').onclick = () => move(1);
byId('download').onclick = () => {
  const lines = progress.rows().map((row) => `${JSON.stringify({ ...deck.format, ...row })}\n`);
  download('labels.jsonl', lines.join(''));
};
show();
