import type { Choice, Deck } from '../../scoring/review/deck.js';
import { byId, download, element, pageData } from './kit/dom.js';
import { blockView, panelView } from './review/blocks.js';
import { Progress } from './review/progress.js';

/** Two taps this close together are one double tap. */
const DOUBLE_TAP_MS = 500;

const deck = pageData<Deck>();
const { cards } = deck;
const progress = new Progress(
  deck.id,
  cards.map(({ id }) => id),
);
const help = byId('help') as HTMLDialogElement;

/** The label that the reply in view is known to have. Any other came from another tab. */
let known: string | undefined;
let lastTap = Number.NEGATIVE_INFINITY;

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
  byId('text').replaceChildren(...blocks);
  byId('panels').replaceChildren(
    ...panels.filter(({ pinned }) => pinned).map(panelView),
    element('div', { className: 'scrolling' }, ...panels.filter(({ pinned }) => !pinned).map(panelView)),
  );
  byId('choices').replaceChildren(...scale.choices.map(choiceView));
  byId('guidance').textContent = scale.guidance;
  byId('rubric').replaceChildren(
    element('p', {}, scale.guidance),
    blockView({
      kind: 'table',
      rows: [[], ...scale.choices.map(({ key, outcome, meaning }) => [key, outcome, meaning])],
    }),
  );
  // The reply scrolls by itself on a wide screen, and with its key on a narrow one.
  for (const id of ['reply', 'card']) byId(id).scrollTo(0, 0);
  byId('reply').focus({ preventScroll: true });
  known = progress.outcome;
  showProgress();
  showMore();
}

/** It is the end of a reply that counts, so nobody should label one without knowing that there is more. */
function showMore(): void {
  const bottomOf = (id: string) => byId(id).getBoundingClientRect().bottom;
  byId('more').classList.toggle('shown', bottomOf('text') > Math.min(bottomOf('reply'), bottomOf('card')));
}

function showProgress(): void {
  const done = progress.rows().length;
  byId('place').textContent = `${progress.place + 1} of ${cards.length}`;
  byId('count').textContent = `${done} labelled`;
  Object.assign(byId('progress'), { max: cards.length, value: done });
  for (const button of byId('choices').querySelectorAll('button')) {
    button.ariaPressed = String(button.value === progress.outcome);
  }
  for (const id of ['download', 'reset']) byId(id).toggleAttribute('disabled', done === 0);
  byId('download').classList.toggle('ready', done === cards.length);
  const finished = done === cards.length && 'Every reply has a label. Download the labels to finish.';
  const unsaved = !progress.saved && 'This browser will not keep your progress. Download the labels before you leave.';
  notify(unsaved || finished || '', unsaved ? 'warn' : 'good');
}

function notify(text: string, tone: 'warn' | 'good'): void {
  Object.assign(byId('notice'), { textContent: text, hidden: !text, className: tone });
}

function choiceView({ outcome, key, meaning, pass }: Choice): HTMLElement {
  const className = pass ? 'passing' : 'failing';
  const onclick = (event: MouseEvent) => isRepeat(event) || choose(outcome);
  return element('button', { value: outcome, className, title: meaning, onclick }, element('kbd', {}, key), outcome);
}

/** The second half of a double click would label a reply that nobody has read. Not every browser counts taps. */
function isRepeat({ detail, timeStamp }: MouseEvent): boolean {
  const soon = matchMedia('(pointer: coarse)').matches && timeStamp - lastTap < DOUBLE_TAP_MS;
  lastTap = timeStamp;
  return detail > 1 || soon;
}

function choose(outcome: string | undefined): void {
  progress.refresh();
  const theirs = progress.outcome;
  if (theirs && theirs !== known && theirs !== outcome) {
    show();
    notify(`Another tab has labelled this reply "${theirs}". Choose again to change that, or move on.`, 'warn');
    return;
  }
  byId('last').textContent = `Reply ${progress.place + 1}: ${outcome ?? 'cleared'}`;
  progress.label(outcome);
  if (outcome) progress.skipToUnlabelled();
  show();
}

function undo(): void {
  progress.refresh();
  byId('last').textContent = progress.undo() ? `Reply ${progress.place + 1}: undone` : 'Nothing was undone';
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

function reset(): void {
  if (!confirm('Erase every label on this page? Download them first if you still need them.')) return;
  progress.reset();
  show();
}

function save(): void {
  progress.refresh();
  const lines = progress.rows().map((row) => `${JSON.stringify({ ...deck.format, ...row })}\n`);
  download('labels.jsonl', lines.join(''));
}

const COMMANDS: Record<string, () => void> = {
  arrowleft: () => move(-1),
  arrowright: () => move(1),
  backspace: () => choose(undefined),
  '?': () => (help.open ? help.close() : help.showModal()),
  n: skip,
  u: undo,
};

addEventListener('keydown', (event) => {
  const key = event.key.toLowerCase();
  if (event.ctrlKey || event.metaKey || event.altKey || (help.open && key !== '?')) return;
  const choice = currentCard().scale.choices.find((each) => each.key === key);
  const command = choice ? () => choose(choice.outcome) : COMMANDS[key];
  if (!command) return;
  event.preventDefault();
  // A key that is held down must not label replies that nobody has read.
  if (!event.repeat || key.startsWith('arrow')) command();
});

addEventListener('storage', () => {
  progress.refresh();
  showProgress();
});
addEventListener('resize', showMore);
addEventListener('scroll', showMore, { capture: true });
help.onclick = ({ target }) => target === help && help.close();
byId('explain').onclick = () => help.showModal();
byId('close').onclick = () => help.close();
byId('previous').onclick = () => move(-1);
byId('next').onclick = () => move(1);
byId('undo').onclick = (event) => event.detail > 1 || undo();
byId('reset').onclick = reset;
byId('download').onclick = save;
show();
