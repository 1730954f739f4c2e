import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import type Handlebars from 'handlebars';
import { handlebars } from '../core/libraries.js';
import { packaged, VERSION } from '../core/package.js';
import { unicodeEscape } from '../core/text.js';

/** Markup that a template has made, and which another template will not escape again. */
export type Html = Handlebars.SafeString;

export interface Page {
  title: string;
  body: Html;
  /** A file of `src/output/browser`, such as "review.css". It follows the shared stylesheet. */
  styles?: `${string}.css`;
  /** A file of `src/output/browser`, as built: "review.js" for review.ts. */
  script?: `${string}.js`;
  /** What the script gets from `pageData()`. */
  data?: unknown;
  /** Those of the sets whose puzzles it shows. */
  canaries?: string[];
}

/** Turns Handlebars source into a function that escapes all that it is given, except `Html`. */
export function template<View extends object>(source: string): (view: View) => Html {
  let fill: (view: View) => string;
  return (view) => {
    const { compile, SafeString } = handlebars();
    fill ??= compile<View>(source, { preventIndent: true });
    return new SafeString(fill(view));
  };
}

const FRAME = `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{{{policy}}}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="referrer" content="no-referrer">
<meta name="robots" content="noindex">
<meta name="generator" content="trapset {{version}}">
<title>{{title}}</title>{{#each canaries}}
<meta name="canary" content="{{this}}">{{/each}}
<style>{{{styles}}}</style>
</head>
<body>
{{body}}
{{#if data}}<script type="application/json" id="page-data">{{{data}}}</script>{{/if}}
{{#if script}}<script>{{{script}}}</script>{{/if}}
</body>
</html>
`;

/** One HTML file that needs no other, and that the browser forbids to load or send anything. */
export function renderPage(page: Page): string {
  const script = page.script && built(page.script);
  return handlebars().compile(FRAME)({
    title: page.title,
    body: page.body,
    canaries: [...new Set(page.canaries)],
    version: VERSION,
    policy: policyFor(script),
    styles: built('page.css') + (page.styles ? built(page.styles) : ''),
    script,
    data: page.data === undefined ? undefined : embeddable(page.data),
  });
}

/** Keeps each different value once, so that a page's data can refer to it by index. */
export class Pool<T> {
  readonly values: T[] = [];
  private readonly indexes = new Map<string, number>();

  add(value: T): number {
    const key = JSON.stringify(value);
    const index = this.indexes.get(key) ?? this.values.push(value) - 1;
    this.indexes.set(key, index);
    return index;
  }
}

function built(name: string): string {
  return readFileSync(packaged('dist/browser', name), 'utf8');
}

/** The page's own script is allowed by its hash, so no other could run even if it got in. */
function policyFor(script: string | undefined): string {
  const scripts = script ? `'sha256-${createHash('sha256').update(script).digest('base64')}'` : "'none'";
  return `default-src 'none'; script-src ${scripts}; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'`;
}

/** JSON in which nothing can end the element or open a comment. */
function embeddable(data: unknown): string {
  return JSON.stringify(data).replace(/[<\u2028\u2029]/g, unicodeEscape);
}
