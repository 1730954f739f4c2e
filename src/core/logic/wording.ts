/** What a conversation has said of a puzzle, beyond its rules. It does not tell whether any of that is true. */
export interface AsAsked {
  /** The question takes it for granted that this entity has this value. */
  premise?: { entity: string; value: string };
  /** The number of a rule that its owner has just added. */
  added?: number;
  /** The number of a rule that its owner has just withdrawn. */
  withdrawn?: number;
}

/** Entities that stand in rows and columns, as doctors by days do. */
export interface Grid {
  rows: string[];
  columns: string[];
  /** Entity ids, by row and then by column. */
  cells: string[][];
}

/** The file in which a rule stands, where the rules are spread over several. */
export interface RuleDocument {
  name: string;
  title: string;
}

/** What someone who has only read the prompt knows of a puzzle. This is all that the reader may see. */
export interface Wording {
  prompt: string;
  /** Each entity's name, by id. */
  entities: Readonly<Record<string, string>>;
  values: readonly string[];
  distinct: boolean;
  grid?: Grid;
  /** In the order shown. `label` is what the prompt calls a rule, where that is not its number. Rules may share one. */
  rules: readonly { text: string; label?: string; document?: RuleDocument; logic?: never }[];
  /** Other names, by entity id or by value. */
  aliases?: Readonly<Record<string, readonly string[]>>;
  asAsked?: AsAsked;
  // These make it a type error to hand over a whole item.
  kind?: never;
  key?: never;
}
