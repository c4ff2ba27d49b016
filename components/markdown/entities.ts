import { getParserPolicy } from './trusted-types.js';

const commonEntities = new Map(
  Object.entries({ amp: '&', lt: '<', gt: '>', quot: '"', apos: "'", nbsp: '\u00a0', semi: ';' }),
);

/** Decodes `reference`, which is always `&name;` or `&#number;`, with the browser's entity table. */
function decodeInBrowser(reference: string): string {
  try {
    const textarea = document.createElement('textarea');
    textarea.innerHTML = getParserPolicy().createHTML(reference);
    // HTML decodes the prefix `&not` of `&nothing;`, but Markdown accepts only complete names.
    return textarea.value.length > 1 && textarea.value.endsWith(';') ? reference : textarea.value;
  } catch {
    // The page's CSP does not allow the Trusted Types policy.
    return reference;
  }
}

export const decodeEntities = (text: string): string =>
  text.includes('&')
    ? text.replace(
        /&([a-z][a-z\d]{1,31}|#\d{1,7}|#x[\da-f]{1,6});/gi,
        (reference, name: string) => commonEntities.get(name) ?? decodeInBrowser(reference),
      )
    : text;
