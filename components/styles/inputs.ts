import { css } from 'lit';

/** Shared styles of text fields, selects, checkboxes and validation errors. */
export const inputStyles = css`
  input:not([type='checkbox'], [type='radio']),
  select,
  textarea {
    display: block;
    width: 100%;
    min-width: 0;
    min-height: 36px;
    padding: 5px 10px;
    border: 1px solid color-mix(in srgb, var(--_muted) 70%, var(--_background));
    border-radius: calc(var(--_radius) * 0.6);
    background: var(--_background);
  }
  :is(input:not([type='checkbox'], [type='radio']), select, textarea):focus-visible {
    outline-offset: -1px;
  }
  :is(input, select, textarea):is([aria-invalid='true'], :user-invalid) {
    border-color: var(--_danger);
    outline-color: var(--_danger);
  }
  /* The native arrow touches the border. Gradients replace it, since a strict CSP blocks data URLs. */
  @media (forced-colors: none) {
    select {
      --_arrow: transparent 38%, var(--_muted) 42% 58%, transparent 62%;
      --_arrow-position: calc(100% - 12px);
      appearance: none;
      padding-inline-end: 32px;
      background:
        linear-gradient(45deg, var(--_arrow)) calc(var(--_arrow-position) - 6px) 50% / 6px 6px
          no-repeat,
        linear-gradient(-45deg, var(--_arrow)) var(--_arrow-position) 50% / 6px 6px no-repeat
          var(--_background);
    }
    select:dir(rtl) {
      --_arrow-position: 18px;
    }
  }
  textarea {
    field-sizing: content;
    max-height: 14em;
    resize: vertical;
  }
  ::placeholder {
    color: var(--_muted);
  }
  fieldset {
    min-width: 0;
    margin: 0;
    padding: 0;
    border: 0;
  }
  .checkable {
    display: flex;
    align-items: center;
    gap: 10px;
    min-height: 30px;
    overflow-wrap: anywhere;
    cursor: pointer;
  }
  .checkable input {
    flex: none;
    width: 17px;
    height: 17px;
    margin: 0;
    accent-color: var(--_accent);
  }
  .alert p {
    margin: 0;
  }
  .alert {
    margin: 0;
    padding: 6px 10px;
    border-radius: calc(var(--_radius) * 0.6);
    background: color-mix(in srgb, var(--_danger) 9%, var(--_background));
    color: var(--_danger);
    font-size: 0.9em;
    overflow-wrap: anywhere;
  }
  /* iOS zooms the page in on a field with smaller text. */
  @media (pointer: coarse) {
    input,
    select,
    textarea {
      font-size: max(1em, 16px);
    }
  }
`;
