import { css, html, nothing } from 'lit';
import { parseJson, toJson } from '../../src/utils/json.js';

const maxInlineJsonLength = 40;

/** Characters that hide or reorder text. Joiners are excluded, since emoji and several scripts need them. */
const invisibleCharacters = /(?![\n\t\u200c\u200d])[\p{Cc}\p{Cf}]/gu;

const escapeInvisibleCharacters = (text: string) =>
  text.replace(
    invisibleCharacters,
    (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`,
  );

function formatArgument(value: unknown): string {
  // A string is quoted only if it is empty, has outer whitespace, or would read as another JSON value.
  const isTrimmedString = typeof value === 'string' && value !== '' && value === value.trim();
  if (isTrimmedString && parseJson(value) === undefined) return value;
  const json = toJson(value) ?? '';
  return json.length > maxInlineJsonLength && typeof value === 'object'
    ? toJson(value as object, null, 2)
    : json;
}

/** Renders every argument of a tool call, without truncation. */
export function renderArgumentList(args: Record<string, unknown> = {}) {
  const entries = Object.entries(args ?? {});
  if (!entries.length) return nothing;
  return html`<dl class="arguments">
    ${entries.map(
      ([key, value]) =>
        html`<dt><bdi>${escapeInvisibleCharacters(key)}</bdi></dt>
          <dd><bdi>${escapeInvisibleCharacters(formatArgument(value))}</bdi></dd>`,
    )}
  </dl>`;
}

export const argumentStyles = css`
  .arguments {
    display: grid;
    grid-template-columns: fit-content(40%) minmax(0, 1fr);
    gap: 2px 12px;
    margin: 0;
    overflow-wrap: anywhere;
  }
  .arguments dt {
    color: var(--_muted);
  }
  .arguments dd {
    margin: 0;
    white-space: pre-wrap;
  }
  .arguments bdi {
    display: inline-block;
  }
  code {
    font: 600 0.95em var(--_code-font);
    overflow-wrap: anywhere;
    unicode-bidi: isolate;
  }
`;
