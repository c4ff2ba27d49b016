import { css } from 'lit';

export const buttonRowStyles = css`
  .buttons {
    display: flex;
    flex-wrap: wrap;
    justify-content: end;
    gap: 8px;
    margin-top: 10px;
  }
`;
