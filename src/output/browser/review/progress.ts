const PREFIX = 'trapset-label:';

/**
 * The labels so far, and the card in view. The browser stores each label under its page and its sample, so tabs of one
 * page share their labels, and no page can change another's.
 */
export class Progress {
  place = 0;
  /** False once the browser has refused to store something. */
  saved = true;
  readonly #page: string;
  readonly #ids: string[];
  readonly #labels = new Map<string, string>();
  readonly #history: { place: number; before?: string; after?: string }[] = [];

  constructor(page: string, ids: string[]) {
    this.#page = page;
    this.#ids = ids;
    this.#withStorage((storage) => this.#inherit(storage));
    this.refresh();
    if (this.outcome) this.skipToUnlabelled();
  }

  get outcome(): string | undefined {
    return this.#labels.get(this.#id);
  }

  rows(): { sample: string; outcome: string }[] {
    return Array.from(this.#labels, ([sample, outcome]) => ({ sample, outcome }));
  }

  /** Takes in what other tabs have done. */
  refresh(): void {
    if (!this.saved) return;
    this.#withStorage((storage) => {
      for (const id of this.#ids) this.#remember(id, storage.getItem(this.#keyOf(id)) ?? undefined);
    });
  }

  label(outcome: string | undefined): void {
    this.#history.push({ place: this.place, before: this.outcome, after: outcome });
    this.#set(this.#id, outcome);
  }

  /** Goes back to the last reply that was labelled here. A label that another tab has changed since is kept. */
  undo(): boolean {
    const last = this.#history.pop();
    if (!last) return false;
    this.place = last.place;
    if (this.outcome !== last.after) return false;
    this.#set(this.#id, last.before);
    return true;
  }

  reset(): void {
    for (const id of this.#ids) this.#set(id, undefined);
    this.#history.length = 0;
    this.place = 0;
  }

  goTo(place: number): void {
    this.place = Math.max(0, Math.min(this.#ids.length - 1, place));
  }

  /** Looks ahead first, then among those that were passed over. */
  skipToUnlabelled(): void {
    const open = this.#ids.flatMap((id, place) => (this.#labels.has(id) ? [] : place));
    this.place = open.find((place) => place > this.place) ?? open[0] ?? this.place;
  }

  get #id(): string {
    return this.#ids[this.place] ?? '';
  }

  #keyOf(id: string): string {
    return `${PREFIX}${this.#page}:${id}`;
  }

  /** A new page, such as that of a larger sample, starts with a copy of the labels that its replies have on others. */
  #inherit(storage: Storage): void {
    const opened = `trapset-review:${this.#page}`;
    if (storage.getItem(opened)) return;
    const ids = new Set(this.#ids);
    for (const [key, outcome] of Object.entries(storage)) {
      const id = key.slice(key.lastIndexOf(':') + 1);
      if (key.startsWith(PREFIX) && ids.has(id)) storage.setItem(this.#keyOf(id), outcome);
    }
    storage.setItem(opened, 'opened');
  }

  #set(id: string, outcome: string | undefined): void {
    this.#remember(id, outcome);
    const key = this.#keyOf(id);
    this.#withStorage((storage) => (outcome ? storage.setItem(key, outcome) : storage.removeItem(key)));
  }

  #remember(id: string, outcome: string | undefined): void {
    if (outcome) this.#labels.set(id, outcome);
    else this.#labels.delete(id);
  }

  #withStorage(use: (storage: Storage) => void): void {
    try {
      use(localStorage);
    } catch {
      this.saved = false;
    }
  }
}
