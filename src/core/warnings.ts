let show = (text: string) => process.emitWarning(text, 'TrapsetWarning');

/** For a side task that failed, and must not fail the work in hand. */
export function warnUser(text: string): void {
  show(text);
}

/** The command line shows warnings in its own way. */
export function showWarningsWith(shower: (text: string) => void): void {
  show = shower;
}
