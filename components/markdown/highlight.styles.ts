import { css } from 'lit';

/** The class names are sugar-high's token types. */
export const styles = css`
  .keyword {
    color: light-dark(#a3219b, #e8a2f2);
  }
  .string {
    color: light-dark(#14692f, #95d9a5);
  }
  .class {
    color: light-dark(#96480a, #f3bd80);
  }
  .property,
  .entity {
    color: light-dark(#0a56b3, #93c3ff);
  }
  .comment {
    color: var(--_muted, light-dark(#596273, #a3acba));
    font-style: italic;
  }
`;
