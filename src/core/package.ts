import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

// The package finds itself by name, which works from the source and from `dist` alike.
const require = createRequire(import.meta.url);

export const VERSION: string = require('trapset/package.json').version;

/** The path of a file that ships with trapset. */
export function packaged(...parts: string[]): string {
  return join(dirname(require.resolve('trapset/package.json')), ...parts);
}
