/** How a caller follows a workflow and stops it. A workflow prints nothing itself. */
export interface Hooks {
  /** No call starts after this. Those under way are paid for, so they are awaited and stored. */
  signal?: AbortSignal;
  /** `stage` is a word for a progress bar, such as "Running" or "Judging". */
  onProgress?(done: number, total: number, stage: string): void;
  /** What is about to happen, or has been done on the way. */
  onNote?(text: string): void;
  /** Something that the user should know before the work has ended. */
  onWarning?(text: string): void;
}
