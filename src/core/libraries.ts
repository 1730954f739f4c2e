import { createRequire } from 'node:module';

// Libraries of many files, which most runs never use. Each is loaded when it is first called for.
const require = createRequire(import.meta.url);

export const yaml = (): typeof import('yaml') => require('yaml');
export const handlebars = (): typeof import('handlebars') => require('handlebars');
