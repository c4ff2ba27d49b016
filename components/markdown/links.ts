import { createView, type View } from './view.js';

const linkProtocols = new Set(['http:', 'https:', 'mailto:', 'tel:']);

function parseUrl(href: string): URL | undefined {
  try {
    return new URL(href, document.baseURI);
  } catch {
    return undefined;
  }
}

/** Returns `href` as an absolute URL, or `undefined` if it is invalid or its protocol is not allowed. */
export function parseLinkUrl(href: string): URL | undefined {
  const url = parseUrl(href);
  return url && linkProtocols.has(url.protocol) ? url : undefined;
}

/** Creates a link that opens in a new tab with no referrer. A disallowed protocol gives only `children`. */
export function createLinkView(href: string, children: View[], title?: string): View {
  const url = parseLinkUrl(href);
  if (!url) return createView('span', undefined, children);
  return createView(
    'a',
    { href: url.href, target: '_blank', rel: 'noopener noreferrer', title, part: 'link' },
    children.length ? children : [url.href],
  );
}

/** Creates an image if its origin is in `allowedOrigins`, and otherwise text, because its URL can leak data. */
export function createImageView(
  image: { url: string; alt: string; title?: string; isInLink: boolean },
  allowedOrigins: readonly string[],
): View {
  const { alt, title, isInLink } = image;
  const url = parseUrl(image.url);
  if (!url?.protocol.startsWith('http')) return alt;
  if (allowedOrigins.some((origin) => origin && parseUrl(origin)?.origin === url.origin)) {
    // `referrerpolicy` must precede `src`, which starts the request.
    return createView('img', { referrerpolicy: 'no-referrer', src: url.href, alt, title });
  }
  const destination = isInLink ? url.href : createLinkView(url.href, []);
  return createView(
    'span',
    { class: 'image' },
    alt ? [`${alt} (`, destination, ')'] : [destination],
  );
}
