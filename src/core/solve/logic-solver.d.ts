/** The part of logic-solver that trapset uses. The package ships no types. */
declare module 'logic-solver' {
  namespace Logic {
    /** A variable's number (negative for its negation), a name, or a compound formula. */
    type Formula = number | string | { readonly type: string };

    interface Bits {
      bits: Formula[];
    }

    interface Solution {
      evaluate(formula: Formula): boolean;
    }

    class Solver {
      clauses: unknown[];
      getVarNum(name: string): number;
      require(...formulas: Formula[]): void;
      solveAssuming(formula: Formula): Solution | null;
    }

    const TRUE: Formula;
    function not(formula: Formula): Formula;
    function and(formulas: Formula[]): Formula;
    function or(formulas: Formula[]): Formula;
    function atMostOne(formulas: Formula[]): Formula;
    function weightedSum(formulas: Formula[], weights: number[]): Bits;
    function equalBits(a: Bits, b: Bits): Formula;
    function lessThan(a: Bits, b: Bits): Formula;
    function disablingAssertions<T>(work: () => T): T;
  }
  export default Logic;
}
