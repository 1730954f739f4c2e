/** Apart from its readers, so that the library's types do not need Node's. */
export interface Line {
  text: string;
  number: number;
  /** The byte at which the line starts. */
  offset: number;
  /** False for a last line with no line break, which a crash may have torn. */
  ended: boolean;
}
