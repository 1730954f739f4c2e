/** A set of values: value v is bit (v - 1) % 32 of word (v - 1) / 32. */
export type Mask = Int32Array;

export function maskOf(values: number, includes: (value: number) => boolean): Mask {
  const mask = new Int32Array(Math.ceil(values / 32));
  for (let bit = 0; bit < values; bit++) {
    if (includes(bit + 1)) mask[bit >> 5] = word(mask, bit >> 5) | (1 << bit);
  }
  return mask;
}

export function word(mask: Mask, index: number): number {
  return mask[index] as number;
}

/** The values that each entity may still take, and the entities whose values have changed. */
export class Candidates {
  readonly words: number;
  readonly bits: Int32Array;
  private readonly full: Mask;
  private readonly changed: number[] = [];
  private readonly queued: Uint8Array;

  constructor(entities: number, values: number) {
    this.full = maskOf(values, () => true);
    this.words = this.full.length;
    this.bits = new Int32Array(entities * this.words);
    this.queued = new Uint8Array(entities);
    for (let entity = 0; entity < entities; entity++) this.bits.set(this.full, entity * this.words);
  }

  /** The entity's least value above `after`, or 0. */
  next(entity: number, after = 0): number {
    for (let index = after >> 5, wanted = -1 << after; index < this.words; index++, wanted = -1) {
      const bits = word(this.bits, entity * this.words + index) & wanted;
      if (bits !== 0) return index * 32 + 32 - Math.clz32(bits & -bits);
    }
    return 0;
  }

  /** The entity's value, or 0 while it has several. */
  settled(entity: number): number {
    const first = this.next(entity);
    return this.next(entity, first) === 0 ? first : 0;
  }

  count(entity: number): number {
    let count = 0;
    for (let index = 0; index < this.words; index++) {
      for (let bits = word(this.bits, entity * this.words + index); bits !== 0; bits &= bits - 1) count++;
    }
    return count;
  }

  has(entity: number, value: number): boolean {
    return (word(this.bits, entity * this.words + ((value - 1) >> 5)) & (1 << (value - 1))) !== 0;
  }

  meets(entity: number, mask: Mask): boolean {
    for (let index = 0; index < this.words; index++) {
      if ((word(this.bits, entity * this.words + index) & word(mask, index)) !== 0) return true;
    }
    return false;
  }

  within(entity: number, mask: Mask): boolean {
    for (let index = 0; index < this.words; index++) {
      if ((word(this.bits, entity * this.words + index) & ~word(mask, index)) !== 0) return false;
    }
    return true;
  }

  /** Keeps only the values in the mask, or with `invert` only the others. False if none is left. */
  keep(entity: number, mask: Mask, invert = false): boolean {
    let left = 0;
    for (let index = 0; index < this.words; index++) {
      const slot = entity * this.words + index;
      const before = word(this.bits, slot);
      const after = before & (invert ? ~word(mask, index) : word(mask, index));
      left |= after;
      if (after === before) continue;
      this.bits[slot] = after;
      if (this.queued[entity] === 0) this.changed.push(entity);
      this.queued[entity] = 1;
    }
    return left !== 0;
  }

  /** The values that only one entity can take, or nothing if there is a value that none can. */
  loneValues(): Mask | undefined {
    const lone = new Int32Array(this.words);
    for (let index = 0; index < this.words; index++) {
      let once = 0;
      let twice = 0;
      for (let slot = index; slot < this.bits.length; slot += this.words) {
        twice |= once & word(this.bits, slot);
        once |= word(this.bits, slot);
      }
      if (once !== word(this.full, index)) return undefined;
      lone[index] = once & ~twice;
    }
    return lone;
  }

  takeChanged(): number | undefined {
    const entity = this.changed.shift();
    if (entity !== undefined) this.queued[entity] = 0;
    return entity;
  }

  restore(saved: Int32Array): void {
    this.bits.set(saved);
    this.changed.length = 0;
    this.queued.fill(0);
  }
}
