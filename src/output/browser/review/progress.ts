/** Each label is stored under its sample's id, so two tabs, or a later page of the same run, never erase one another's. */
const PREFIX = 'trapset-label:';

/** The labels so far, and the card in view. */
export class Progress {
  place = 0;
  /** False once the browser has refused to store something. */
  saved = true;
  readonly #ids: string[];
  readonly #labels = new Map<string, string>();
  readonly #history: { place: number; outcome: string | undefined }[] = [];

  constructor(ids: string[]) {
    this.#ids = ids;
    this.#withStorage((storage) => {
      for (const id of ids) {
        const outcome = storage.getItem(PREFIX + id);
        if (outcome) this.#labels.set(id, outcome);
      }
    });
    if (this.outcome) this.skipToUnlabelled();
  }

  get outcome(): string | undefined {
    return this.#labels.get(this.#id);
  }

  rows(): { sample: string; outcome: string }[] {
    return Array.from(this.#labels, ([sample, outcome]) => ({ sample, outcome }));
  }

  label(outcome: string | undefined): void {
    this.#history.push({ place: this.place, outcome: this.outcome });
    this.#set(outcome);
  }

  undo(): boolean {
    const last = this.#history.pop();
    if (!last) return false;
    this.place = last.place;
    this.#set(last.outcome);
    return true;
  }

  reset(): void {
    for (this.place of this.#ids.keys()) this.#set(undefined);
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

  #set(outcome: string | undefined): void {
    const id = this.#id;
    if (outcome) this.#labels.set(id, outcome);
    else this.#labels.delete(id);
    this.#withStorage((storage) => (outcome ? storage.setItem(PREFIX + id, outcome) : storage.removeItem(PREFIX + id)));
  }

  #withStorage(use: (storage: Storage) => void): void {
    try {
      use(localStorage);
    } catch {
      this.saved = false;
    }
  }
}
