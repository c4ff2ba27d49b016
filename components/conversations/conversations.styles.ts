import { css } from 'lit';

export const styles = css`
  :host {
    display: block;
    height: 100%;
  }
  section {
    display: flex;
    flex-direction: column;
    gap: 8px;
    max-width: var(--arcgis-assistant-content-width, 760px);
    height: 100%;
    margin: auto;
    padding: 8px 12px 0;
  }
  .bar {
    display: flex;
    align-items: center;
    gap: 4px;
  }
  h3 {
    flex: 1;
    margin: 0 4px;
    font-size: 1em;
    font-weight: 600;
    outline: 0;
  }
  .new {
    justify-content: start;
    flex: none;
    padding-inline: 10px;
  }
  .new svg {
    color: var(--_accent);
  }
  input {
    flex: none;
  }
  .list {
    flex: 1;
    margin-inline: -4px;
    padding: 4px 4px 12px;
    overflow-y: auto;
    overscroll-behavior: contain;
    scrollbar-width: thin;
  }
  ul {
    margin: 0;
    padding: 0;
    list-style: none;
  }
  li {
    position: relative;
    display: flex;
    align-items: center;
    margin-bottom: 2px;
    padding-inline-end: 4px;
    border-radius: calc(var(--_radius) * 0.7);
  }
  li:is(:hover, :focus-within) {
    background: var(--_surface);
  }
  li:has([aria-current='true']) {
    background: color-mix(in srgb, var(--_accent) 10%, var(--_background));
    /* Stays visible in forced-colors mode, which removes backgrounds. */
    outline: 1px solid transparent;
  }
  li button.open {
    display: grid;
    flex: 1;
    grid-template-columns: minmax(0, 1fr);
    justify-items: start;
    gap: 0;
    min-width: 0;
    padding: 7px 10px;
    border: 0;
    background: none;
    outline-offset: -2px;
  }
  .title {
    max-width: 100%;
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  time {
    color: var(--_muted);
    font-size: 0.87em;
    font-weight: 400;
  }
  li button.icon {
    width: 28px;
  }
  li svg.icon {
    width: 16px;
  }
  @media (hover: hover) {
    li:not(:hover, :focus-within, :has([aria-current='true'])) button.icon {
      /* Remains available to the keyboard and screen readers. */
      position: absolute;
      inset-inline-end: 4px;
      opacity: 0;
    }
  }
  li.editing {
    display: block;
    padding: 10px;
    background: var(--_surface);
  }
  li p {
    margin: 0;
    font-size: 0.93em;
    overflow-wrap: anywhere;
  }
  .actions {
    display: flex;
    justify-content: end;
    gap: 8px;
    margin-top: 8px;
  }
  button.danger {
    background: var(--_danger);
    color: var(--_background);
  }
  .none {
    margin: 24px 0;
    color: var(--_muted);
    text-align: center;
  }
  .more {
    display: flex;
    margin: 8px auto 0;
  }
`;
