import { css } from 'lit';

export const styles = css`
  :host {
    position: fixed;
    inset: 0;
    display: flex;
    flex-direction: column;
    background: var(--_background);
    overflow-wrap: anywhere;
  }
  h1,
  h2,
  h3,
  p,
  ul,
  ol,
  dl,
  dd,
  pre {
    margin: 0;
    padding: 0;
  }
  ul,
  ol {
    list-style: none;
  }
  code,
  pre {
    font: 0.87em / 1.6 var(--_code-font);
  }
  header {
    display: flex;
    align-items: center;
    gap: 16px;
    padding: 12px 20px;
    border-bottom: 1px solid var(--_border);
  }
  header button,
  .title button,
  .removed button {
    flex: none;
  }
  h1 {
    flex: 1;
    display: flex;
    align-items: center;
    gap: 10px;
    font-size: 1.15em;
    font-weight: 600;
    white-space: nowrap;
  }
  .logo {
    padding: 1px 10px 3px;
    border-radius: 8px;
    background: var(--_accent);
    color: var(--_on-accent);
  }
  .status {
    display: flex;
    align-items: center;
    gap: 7px;
    color: var(--_muted);
    font-size: 0.9em;
  }
  .status::before {
    content: '';
    flex: none;
    width: 8px;
    height: 8px;
    border-radius: 50%;
    background: var(--_danger);
  }
  .status.live::before {
    background: var(--_success);
  }
  main {
    flex: 1;
    display: flex;
    min-height: 0;
  }
  nav {
    display: flex;
    flex: none;
    flex-direction: column;
    gap: 10px;
    width: clamp(280px, 32%, 420px);
    padding: 16px 12px 12px;
    border-right: 1px solid var(--_border);
    background: var(--_surface);
  }
  input {
    margin: 0 4px;
    padding: 8px 12px;
    border: 1px solid var(--_border);
    border-radius: 9px;
    background: var(--_background);
  }
  ::placeholder {
    color: var(--_muted);
  }
  .count {
    padding: 0 8px;
    color: var(--_muted);
    font-size: 0.87em;
  }
  .skills {
    flex: 1;
    position: relative;
    overflow-y: auto;
    padding: 4px;
  }
  /* Off-screen rows skip layout, which keeps searching fast with many skills. */
  .skills > li {
    content-visibility: auto;
    contain-intrinsic-block-size: auto 96px;
    overflow-clip-margin: 4px;
  }
  .skills button {
    display: grid;
    justify-content: stretch;
    gap: 3px;
    width: 100%;
    padding: 10px 12px;
    border-color: transparent;
    background: none;
    font-weight: 400;
    text-align: start;
  }
  .skills button:hover {
    background: var(--_background);
  }
  .skills [aria-current='true'] {
    border-color: var(--_accent);
    background: var(--_background);
  }
  .name {
    font-size: 1.05em;
    font-weight: 600;
  }
  .description {
    display: -webkit-box;
    overflow: hidden;
    color: var(--_muted);
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 2;
  }
  .chip {
    display: inline-block;
    margin-block: 2px;
    padding: 1px 9px;
    border: 1px solid var(--_border);
    border-radius: 11px;
    font-size: 0.87em;
  }
  .chip.trigger {
    border-color: transparent;
    background: color-mix(in srgb, var(--_accent) 15%, var(--_background));
  }
  details {
    flex: none;
    max-height: 35%;
    overflow-y: auto;
    margin: 0 4px;
    padding: 8px 12px;
    border: 1px solid var(--_border);
    border-radius: 9px;
    background: var(--_background);
    font-size: 0.9em;
  }
  summary {
    cursor: pointer;
    font-weight: 500;
  }
  details li {
    margin-top: 8px;
  }
  .load-errors summary,
  button.remove {
    color: var(--_danger);
  }
  .removed li,
  .title {
    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: 16px;
  }
  article {
    flex: 1;
    min-width: 0;
    overflow-y: auto;
    padding: 32px max(32px, calc(100% - 1240px)) 48px 40px;
  }
  h2 {
    font-size: 1.6em;
    font-weight: 650;
    line-height: 1.25;
  }
  h2:focus-visible {
    outline: none;
  }
  h3 {
    margin: 28px 0 12px;
    font-size: 1.05em;
    font-weight: 600;
  }
  .lead {
    margin: 10px 0 22px;
    color: var(--_muted);
    font-size: 1.07em;
  }
  dl {
    display: grid;
    grid-template-columns: max-content 1fr;
    align-items: baseline;
    gap: 8px 24px;
    padding: 16px 0;
    border-block: 1px solid var(--_border);
  }
  dt,
  .key {
    color: var(--_muted);
    font-size: 0.93em;
  }
  .steps li {
    position: relative;
    min-height: 40px;
    padding: 1px 0 16px 40px;
    counter-increment: step;
  }
  .steps li::before {
    content: counter(step);
    position: absolute;
    inset: 0 auto auto 0;
    width: 26px;
    border-radius: 13px;
    background: var(--_accent);
    color: var(--_on-accent);
    font-size: 0.87em;
    line-height: 26px;
    text-align: center;
  }
  .steps li:not(:last-child)::after {
    content: '';
    position: absolute;
    inset: 30px auto 4px 12px;
    border-left: 2px solid var(--_border);
  }
  pre {
    padding: 16px 18px;
    border-radius: var(--_radius);
    background: var(--_surface);
    white-space: pre-wrap;
  }
  .empty {
    margin: auto;
    padding: 32px;
    color: var(--_muted);
    text-align: center;
  }
  .notice p {
    position: fixed;
    right: 20px;
    bottom: 20px;
    max-width: min(480px, 100% - 40px);
    padding: 10px 16px;
    border-radius: 10px;
    background: var(--_text);
    color: var(--_background);
    pointer-events: none;
  }
  dialog {
    width: min(420px, 90vw);
    padding: 24px;
    border: 1px solid var(--_border);
    border-radius: var(--_radius);
    background: var(--_background);
    color: inherit;
  }
  dialog::backdrop {
    background: #0007;
  }
  dialog h2 {
    margin-bottom: 8px;
    font-size: 1.2em;
  }
  .actions {
    display: flex;
    justify-content: end;
    gap: 8px;
    margin-top: 20px;
  }
  button.primary.danger {
    background: var(--_danger);
  }
  @media (max-width: 720px) {
    main {
      flex-direction: column;
    }
    nav {
      width: auto;
      height: 48%;
      border-right: 0;
      border-bottom: 1px solid var(--_border);
    }
    article {
      padding: 20px;
    }
  }
`;
