// How forms look, on top of the picker's theme.
import { css } from "lit";

export const forms = css`
  :host { display: block; overflow-wrap: anywhere; }
  h2, h3, p, ul, ol, fieldset { margin: 0; }
  ul, ol { padding: 0; list-style: none; }
  fieldset { border: 0; padding: 0; min-width: 0; }
  legend { padding: 0; margin-bottom: 0.3em; }
  legend, .field > span { font-size: 0.875em; font-weight: 600; color: var(--wu-faint); }
  .stack { display: flex; flex-direction: column; gap: 0.7em; min-width: 0; }
  .fields { display: flex; flex-wrap: wrap; align-items: end; gap: 0.55em; }
  .field { display: flex; flex-direction: column; gap: 0.15em; min-width: 0; }
  .field > :is(input, select, textarea) { width: 100%; }
  .field > :is(input, select) { height: 2.5em; }
  .field > input::placeholder { font-size: 0.875em; }
  .fields > .field { flex: 1 1 5em; }
  .fields > .half { flex: 1 1 40%; }
  .fields > .wide { flex: 3 1 10em; }
  .fields > .whole { flex: 1 1 100%; }
  .check { display: flex; align-items: center; gap: 0.55em; min-height: 1.9em; cursor: pointer; }
  .hint { color: var(--wu-faint); font-size: 0.875em; }
  .problem {
    padding: 0.45em 0.7em;
    border-inline-start: 4px solid;
    border-radius: 0.3em;
    background: var(--wu-well);
    color: var(--wu-danger);
    overflow-wrap: anywhere;
  }
  summary { padding-block: 0.35em; color: var(--wu-accent); font-weight: 600; cursor: pointer; }
  details[open] > summary { margin-bottom: 0.3em; }
  .switch { font-weight: 600; }
  .switch input[type="checkbox"] {
    appearance: none;
    position: relative;
    width: 2.7em;
    height: 1.55em;
    padding: 0;
    border-radius: 1em;
    background: var(--wu-well);
    cursor: pointer;
  }
  .switch input::before {
    content: "";
    position: absolute;
    top: calc(50% - 0.55em);
    left: 0.18em;
    border: 0.55em solid var(--wu-edge);
    border-radius: 50%;
    transition: translate 0.12s;
  }
  .switch input[type="checkbox"]:checked { background: var(--wu-accent); border-color: var(--wu-accent); }
  .switch input:checked::before { translate: 1.1em; border-color: var(--wu-on-accent); }
`;
