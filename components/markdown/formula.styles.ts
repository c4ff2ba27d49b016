import { css } from 'lit';

/** The class names are Temml's. They supply what MathML Core lacks, without loading a font. */
export const styles = css`
  .formula:has(math) {
    display: inline-flex;
    max-width: 100%;
    padding: 0.15em 0.05em;
    overflow: auto hidden;
    direction: ltr;
    scrollbar-width: thin;
    /* Negative kerning cannot paint over the surrounding text. */
    position: relative;
  }
  .formula.display:has(math) {
    display: flex;
    padding-block: 0.4em;
  }
  math {
    flex: none;
    font-family: 'Cambria Math', 'STIX Two Math', 'Latin Modern Math', 'DejaVu Math TeX Gyre', math;
    font-size: 1.08em;
    line-height: normal;
    word-break: normal;
    overflow-wrap: normal;
  }
  .display > math {
    margin-inline: auto;
  }
  .display > math:has(.tml-tageqn) {
    flex-grow: 1;
  }
  .tml-left {
    text-align: left;
    text-align: -webkit-left;
  }
  .tml-right {
    text-align: right;
    text-align: -webkit-right;
  }
  .tml-sml-pad,
  .tml-med-pad,
  .tml-lrg-pad {
    padding-left: 0.08em;
  }
  .tml-jot > mtr > mtd {
    padding-block: 0.6ex;
  }
  @supports (not (-webkit-backdrop-filter: blur(1px))) and (not (-moz-appearance: none)) {
    menclose {
      position: relative;
    }
    .tml-overline {
      padding-top: 0.1em;
      border-top: 0.065em solid;
    }
    .tml-underline {
      padding-bottom: 0.1em;
      border-bottom: 0.065em solid;
    }
    .tml-fbox {
      padding: 3pt;
      border: 1px solid;
    }
    .tml-cancel {
      position: absolute;
      inset: 0;
      width: 100%;
      height: 100%;
      background: linear-gradient(
        var(--_strike, to bottom right),
        transparent calc(50% - 1px),
        currentColor 50%,
        transparent calc(50% + 1px)
      );
    }
    .downstrike {
      --_strike: to top right;
    }
    .sout {
      --_strike: to top;
    }
  }
`;
