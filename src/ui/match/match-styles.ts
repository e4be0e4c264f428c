import { css } from 'lit';

/** Three layouts of the same parts: a desk, an upright phone and a phone on its side. */
export const matchStyles = css`
  :host {
    position: fixed;
    inset: 0;
    display: grid;
    grid-template:
      'title status tools' auto
      'board board legend' auto
      'board board standings' fit-content(45%)
      'board board extras' minmax(0, 1fr)
      'board board pad' auto
      / auto minmax(0, 1fr) 320px;
    gap: 10px 16px;
    padding: 12px 16px 6px;
  }
  h1 {
    font-size: 19px;
  }
  small {
    color: var(--muted);
    font-weight: 400;
  }
  .title,
  .tools,
  .status {
    display: flex;
    align-items: center;
    min-width: 0;
  }
  .title {
    grid-area: title;
  }
  .tools {
    grid-area: tools;
    justify-content: end;
    color: var(--muted);
  }
  .menu {
    display: none;
  }
  .status {
    grid-area: status;
    justify-content: center;
    font-size: 17px;
    font-weight: 600;
    font-variant-numeric: tabular-nums;
  }
  arcade-board,
  .overlay,
  .banners {
    grid-area: board;
    min-width: 0;
    min-height: 0;
  }
  arcade-board {
    touch-action: none;
  }
  .overlay,
  .banners {
    z-index: 1;
    display: grid;
    gap: 6px;
    justify-items: center;
  }
  .overlay {
    overflow-y: auto;
    background: #0b0e1499;
  }
  .overlay > * {
    width: min(100%, 440px);
    margin: auto;
  }
  .paused {
    max-width: 280px;
    text-align: center;
  }
  .banners {
    align-self: start;
    pointer-events: none;
  }
  .banners p {
    max-width: 560px;
    padding: 6px 14px;
    border-color: var(--edge);
    overflow-wrap: anywhere;
  }
  .banners button {
    pointer-events: auto;
  }
  .legend {
    display: grid;
    grid-area: legend;
    gap: 8px;
    padding: 12px;
  }
  .legend ul {
    display: flex;
    gap: 4px 8px;
    justify-content: space-around;
  }
  .legend li {
    display: flex;
    flex-direction: column-reverse;
    gap: 4px 6px;
    align-items: center;
    justify-content: start;
    font-size: 28px;
  }
  .legend span {
    font-size: 13px;
    line-height: 1.2;
    text-align: center;
  }
  .standings {
    grid-area: standings;
    min-height: 0;
    padding: 8px;
    overflow-y: auto;
  }
  table {
    width: 100%;
    border-spacing: 0;
    font-variant-numeric: tabular-nums;
  }
  th,
  td {
    padding: 3px 6px;
    font-weight: 600;
    text-align: right;
    white-space: nowrap;
  }
  .caption th {
    font-size: 11px;
    letter-spacing: 0.04em;
  }
  th:first-child {
    width: 100%;
    max-width: 0;
    text-align: left;
  }
  th div {
    display: flex;
    gap: 7px;
    align-items: center;
  }
  th svg {
    flex: none;
  }
  .own {
    background: var(--raised);
  }
  .extras {
    display: flex;
    flex-direction: column;
    grid-area: extras;
    gap: 4px;
    padding: 8px 14px 14px;
    overflow-y: auto;
    font-size: 14px;
  }
  details > .stack {
    gap: 6px;
    padding-bottom: 8px;
  }
  arcade-pad {
    display: none;
    grid-area: pad;
    place-self: center;
    width: 180px;
  }
  @media (any-pointer: coarse) {
    arcade-pad {
      display: grid;
    }
  }
  @media (max-width: 860px), (max-height: 500px) {
    :host {
      grid-template:
        'title tools' auto
        'status status' auto
        'legend legend' auto
        'board board' minmax(0, 1fr)
        'standings standings' fit-content(116px)
        'pad pad' auto
        / minmax(0, 1fr) auto;
      gap: 6px;
      padding: 6px 6px 12px;
      font-size: 14px;
    }
    h1,
    .status {
      font-size: 15px;
    }
    .menu {
      display: block;
    }
    .legend {
      gap: 2px;
      padding: 6px 8px;
    }
    .legend li {
      flex-direction: row-reverse;
      font-size: 18px;
    }
    .standings {
      align-self: start;
      max-height: 100%;
      padding: 4px;
    }
    th,
    td {
      padding: 1px 4px;
    }
    .extras {
      margin: -4px;
      z-index: 2;
      grid-area: 2 / 1 / -1 / -1;
    }
    .extras:not(.shown) {
      display: none;
    }
  }
  @media (max-height: 500px) and (orientation: landscape) {
    :host {
      grid-template:
        'title board tools' auto
        'status board pad' 42px
        'legend board pad' auto
        'standings board pad' minmax(0, 1fr)
        / minmax(170px, 26%) minmax(0, 1fr) auto;
      padding: 6px;
    }
    th small {
      display: none;
    }

    .legend ul {
      flex-wrap: wrap;
      justify-content: start;
    }
    .status {
      font-size: 14px;
      text-align: center;
    }
  }
`;
