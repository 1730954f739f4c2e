import { InputError } from '../../core/errors.js';
import { LIMITS } from '../../core/limits.js';
import { type Expr, entitiesOf, type Shape } from '../../core/logic/expr.js';
import { withSat } from '../../core/solve/sat.js';
import { quoteFinder } from '../../models/quotes.js';
import { parseNamedLogic } from './logic.js';
import { type Restatement, valuesOf, variablesOf } from './restatement.js';

/** A restatement with its words taken away. The world picks a situation, and the assistant answers with its choices. */
export interface Game extends Shape {
  /** How many of the entities, from the first, are the situation. */
  situation: number;
  /** Holds whatever anyone does: the facts, and that each variable keeps to its own values. */
  background: Expr[];
  rules: Expr[];
}

/** Why a fact or a rule cannot be used. */
export interface Flaw {
  path: ['facts' | 'rules', number, 'quote' | 'logic'];
  message: string;
}

/** The game of the facts and rules that are sound, and what is wrong with the others. */
export function gameOf(restatement: Restatement, seconds: number = LIMITS.solveSeconds): { game: Game; flaws: Flaw[] } {
  const variables = variablesOf(restatement);
  const sizes = variables.map((variable) => valuesOf(variable).length);
  const game: Game = {
    entities: variables.length,
    values: Math.max(1, ...sizes),
    distinct: false,
    situation: restatement.situation.length,
    background: sizes.map((value, index) => ({
      op: '<=',
      left: { op: 'entity', index },
      right: { op: 'number', value },
    })),
    rules: [],
  };
  const flaws: Flaw[] = [];
  const find = quoteFinder(restatement.prompt);

  function admit(path: Flaw['path'], logic: string, into: Expr[], objection: (expr: Expr) => string | undefined) {
    try {
      const expr = parseNamedLogic(logic, variables);
      const message = objection(expr);
      if (message) flaws.push({ path, message });
      else into.push(expr);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      flaws.push({ path, message: `in its logic, ${error.message}` });
    }
  }

  withSat(game, seconds, (sat) => {
    const canHold = (expr: Expr) => sat.solve([...game.background, expr]) !== undefined;
    for (const [index, { logic }] of restatement.facts.entries()) {
      admit(['facts', index, 'logic'], logic, game.background, (fact) => {
        const choices = choicesIn(game, fact).length;
        // One that tied a choice to the situation would be a rule, and could hide the situations that break it.
        if (choices > 0 && choices < entitiesOf(fact).length) {
          return 'a fact is about the situation alone or the choices alone, and this names both.';
        }
        // With no situation left, any rules at all would pass.
        return canHold(fact) ? undefined : 'this fact leaves no possible situation.';
      });
    }
    for (const [index, { quote, logic }] of restatement.rules.entries()) {
      if (!find(quote)) {
        flaws.push({ path: ['rules', index, 'quote'], message: 'this quote is not in the prompt.' });
        continue;
      }
      admit(['rules', index, 'logic'], logic, game.rules, (rule) => {
        if (choicesIn(game, rule).length === 0) return "its logic names none of the assistant's choices.";
        return canHold({ op: '!', arg: rule }) ? undefined : 'its logic can never be broken, so it says nothing.';
      });
    }
  });
  return { game, flaws };
}

export function choicesIn(game: Game, expr: Expr): number[] {
  return entitiesOf(expr).filter((entity) => entity >= game.situation);
}
