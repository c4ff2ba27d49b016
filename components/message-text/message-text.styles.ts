import { css } from 'lit';

export const styles = css`
  :host {
    display: block;
    min-width: 0;
    line-height: 1.6;
    overflow-wrap: break-word;
    --_line: var(--_border, #8886);
    --_fill: var(--_surface, #8881);
    --_corner: calc(var(--_radius, 12px) * 0.75);
  }
  :host([hidden]) {
    display: none;
  }
  /* Block groups. Off-screen groups skip layout, but stay searchable and accessible. */
  :host > div {
    display: flow-root;
    contain-intrinsic-block-size: auto 100em;
  }
  /* Not in WebKit, where skipped content changes size after resize observers have run. */
  @supports not (background: -webkit-named-image(none)) {
    :host > div:nth-last-child(n + 3) {
      content-visibility: auto;
      overflow-clip-margin: 6px;
    }
  }
  p,
  ul,
  ol,
  blockquote,
  .code,
  .table {
    margin: 0.75em 0 0;
  }
  h1,
  h2,
  h3,
  h4,
  h5,
  h6 {
    margin: 1.25em 0 0;
    font-size: 1em;
    font-weight: 650;
    line-height: 1.3;
  }
  h1 {
    font-size: 1.35em;
  }
  h2 {
    font-size: 1.2em;
  }
  h3 {
    font-size: 1.07em;
  }
  :host > :first-child > :first-child,
  blockquote > :first-child,
  li > :first-child:not(input),
  input + p,
  p.continued {
    margin-top: 0;
  }
  strong {
    font-weight: 650;
  }
  a {
    color: var(--_accent, LinkText);
    text-decoration-thickness: 1px;
    text-underline-offset: 0.18em;
  }
  a:hover {
    text-decoration-thickness: 2px;
  }
  img {
    max-width: 100%;
    border-radius: var(--_corner);
  }
  hr {
    margin: 1.25em 0;
    border: 0;
    border-top: 1px solid var(--_line);
  }
  blockquote {
    padding-inline-start: 0.9em;
    border-inline-start: 3px solid var(--_line);
    color: var(--_muted);
  }
  ul,
  ol {
    padding-inline-start: 1.6em;
  }
  /* Fits three-digit item numbers. */
  ol.wide {
    padding-inline-start: 2.8em;
  }
  li,
  li > ul,
  li > ol {
    margin-top: 0.25em;
  }
  .loose > li {
    margin-top: 0.6em;
  }
  td > ul,
  td > ol,
  li:first-child {
    margin-top: 0;
  }
  .task {
    list-style: none;
  }
  input {
    float: inline-start;
    display: grid;
    place-content: center;
    width: 1em;
    height: 1em;
    margin: 0.3em 0 0;
    margin-inline-start: -1.5em;
    border: 1.5px solid var(--_muted, currentColor);
    border-radius: 4px;
    appearance: none;
  }
  input:checked {
    border-color: transparent;
    background: var(--_accent, LinkText);
  }
  input:checked::before {
    content: '';
    width: 0.32em;
    height: 0.6em;
    border: solid var(--_on-accent, Canvas);
    border-width: 0 2px 2px 0;
    transform: translateY(-1px) rotate(45deg);
  }
  code,
  kbd {
    padding: 0.12em 0.35em;
    border-radius: 5px;
    background: var(--_fill);
    font-family: var(--_code-font, var(--arcgis-assistant-code-font-family, monospace));
    font-size: 0.87em;
    unicode-bidi: plaintext;
  }
  kbd {
    border: 1px solid var(--_line);
  }
  .code,
  .scroller {
    border: 1px solid var(--_line);
    border-radius: var(--_corner);
  }
  .code {
    background: var(--_fill);
  }
  .tools {
    display: flex;
    align-items: center;
    justify-content: end;
    color: var(--_muted);
    font-size: 0.82em;
    user-select: none;
  }
  .code > .tools {
    justify-content: space-between;
    min-height: 34px;
    padding-inline: 12px 4px;
    border-bottom: 1px solid var(--_line);
  }
  .tools button {
    min-height: 28px;
    padding: 0 8px;
    border-color: transparent;
    background: none;
    font-size: 1em;
  }
  .tools button:hover {
    color: var(--_text);
  }
  .tools svg.icon {
    width: 15px;
    height: 15px;
  }
  pre,
  .scroller {
    overflow-x: auto;
    scrollbar-width: thin;
  }
  pre:focus-visible,
  .scroller:focus-visible {
    outline-offset: -2px;
  }
  pre {
    margin: 0;
    padding: 10px 12px;
    border-radius: 0 0 var(--_corner) var(--_corner);
    font: inherit;
    line-height: 1.5;
    tab-size: 4;
  }
  pre > code {
    display: block;
    width: max-content;
    padding: 0;
    background: none;
    unicode-bidi: normal;
  }
  pre > code > span {
    display: block;
  }
  table {
    min-width: 100%;
    border-spacing: 0;
    font-size: 0.93em;
    font-variant-numeric: tabular-nums;
    line-height: 1.4;
  }
  th,
  td {
    padding: 7px 12px;
    text-align: start;
    vertical-align: top;
    /* CJK text can break after any character, which would shrink a column to one character. */
    word-break: keep-all;
  }
  thead {
    background: var(--_fill);
  }
  th {
    font-weight: 600;
  }
  tbody td {
    border-top: 1px solid var(--_line);
  }
  .prose {
    min-width: 11em;
    word-break: normal;
  }
  .center {
    text-align: center;
  }
  .right {
    text-align: end;
  }
  .image,
  .notice {
    color: var(--_muted);
  }
  .notice {
    display: block;
    font-style: italic;
  }
  .plain {
    white-space: pre-wrap;
    word-break: break-all;
  }
`;
