import { css } from 'lit';

export default css`
  /* ScrollAnchor does this in every browser. Both together would scroll twice. */
  .scroller {
    overflow-anchor: none;
  }
  /* The padding prevents containment from clipping focus rings. */
  .volume,
  .page {
    display: flow-root;
    margin-inline: -8px;
    padding-inline: 8px;
    contain-intrinsic-block-size: auto 900px;
  }
  .volume {
    contain-intrinsic-block-size: auto 18000px;
  }
  /* Not in WebKit, where skipped content changes size after resize observers have run. */
  @supports not (background: -webkit-named-image(none)) {
    .old {
      content-visibility: auto;
    }
  }
  .plain {
    padding-block: 20px;
    unicode-bidi: plaintext;
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }
  .interrupt {
    outline: none;
  }
  arcgis-assistant-interrupt {
    max-height: max(110px, 100cqh - 24px);
  }
  @media (max-height: 480px) {
    arcgis-assistant-interrupt {
      max-height: max(110px, 100cqh - 8px);
    }
  }
  .loading {
    display: flex;
    align-items: center;
    gap: 10px;
    min-height: 32px;
    color: var(--_muted);
    font-size: 0.9em;
    overflow-wrap: anywhere;
  }
  .loading.inset {
    margin-inline-start: 38px;
  }
  .loading::before {
    content: '';
    flex: none;
    margin-inline: 3px;
    border: 5px solid var(--_accent);
    border-radius: 50%;
    animation: pulse 0.7s ease-in-out infinite alternate;
  }
  /* Streaming text already indicates progress, and the animation adds 20% to the cost of each frame. */
  .loading.still::before {
    animation: none;
  }
  @keyframes pulse {
    to {
      scale: 0.6;
      opacity: 0.5;
    }
  }
  button.way-down {
    position: absolute;
    inset: -42px 0 auto;
    width: 34px;
    margin: auto;
    padding: 0;
    border-radius: 50%;
    box-shadow: 0 2px 10px #0003;
  }
  [role='status'] {
    contain: strict;
  }
`;
