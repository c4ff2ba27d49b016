import createDOMPurify, { type Config } from 'dompurify';
import { getParserPolicy } from './trusted-types.js';

/** A private instance, so that the page's own hooks and `setConfig` have no effect on it. */
const purifier = createDOMPurify(window);

/** Parses `markup` into an inert fragment. Throws if the page's CSP does not allow parsing. */
export function sanitizeMarkup(markup: string, config: Config): DocumentFragment {
  const policy = getParserPolicy();
  const fragment = purifier.sanitize(markup, {
    ...config,
    ALLOW_ARIA_ATTR: false,
    ALLOW_DATA_ATTR: false,
    RETURN_DOM_FRAGMENT: true,
    // DOMPurify's default policy has a name that pages with a `trusted-types` list do not allow.
    TRUSTED_TYPES_POLICY: {
      createHTML: (html: string) => policy.createHTML(html),
      createScriptURL: () => '',
    } as unknown as Config['TRUSTED_TYPES_POLICY'],
  });
  if (!fragment) throw new TypeError('DOMPurify could not parse the markup.');
  return fragment;
}

export const readAttributes = ({ attributes }: Element): Record<string, string> =>
  Object.fromEntries([...attributes].map(({ name, value }) => [name, value]));
