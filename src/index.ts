export { InputError } from './common/errors.js';
export type { Item } from './logic/puzzle.js';
export { type PuzzleSet, readSet, writeSet } from './sets/store.js';
