import { css } from 'lit';

export const styles = css`
  .runs {
    margin-block: 2px 10px;
    padding: 4px 10px;
    border: 1px solid var(--_border);
    border-radius: var(--_radius);
  }
  .name {
    flex: 1;
    color: var(--_text);
  }
  .note {
    font-variant-numeric: tabular-nums;
  }
  code,
  pre {
    font: 0.95em / 1.5 var(--_code-font);
  }
  .done {
    color: var(--_success);
  }
  .running svg {
    color: var(--_accent);
    animation: spin 0.8s linear infinite;
  }
  @keyframes spin {
    to {
      rotate: 1turn;
    }
  }
  dl,
  .reasoning {
    margin: 0 0 6px;
    padding-inline-start: 22px;
  }
  dd {
    margin: 2px 0 6px;
  }
  pre,
  .reasoning {
    unicode-bidi: plaintext;
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }
  pre {
    max-height: 14em;
    margin: 0;
    padding: 6px 10px;
    overflow: auto;
    border-radius: calc(var(--_radius) * 0.6);
    background: var(--_surface);
    color: var(--_text);
  }
`;
