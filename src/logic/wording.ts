/** What someone who has only read the prompt knows of a puzzle. This is all that the reader may see. */
export interface Wording {
  prompt: string;
  /** Each entity's name, by id. */
  entities: Readonly<Record<string, string>>;
  values: readonly string[];
  distinct: boolean;
  /** In the order shown. `label` is what the prompt calls a rule, where that is not its number. */
  rules: readonly { text: string; label?: string; logic?: never }[];
  /** Other names, by entity id or by value. */
  aliases?: Readonly<Record<string, readonly string[]>>;
  // These make it a type error to hand over a whole item.
  kind?: never;
  key?: never;
}
