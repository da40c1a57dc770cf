// The strip of slots, and a Hero Turn's twelve segments.
import { css } from "lit";

export const order = css`
  .play { --chip: 4.1em; }
  .order { position: relative; display: grid; margin: -3px; padding: 3px; overflow: hidden auto; scrollbar-width: thin; }
  .strip { grid-template-columns: repeat(auto-fill, minmax(var(--chip), 1fr)); gap: 0.3em; min-height: 3em; max-height: 10.2em; }
  .chip {
    position: relative;
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    align-content: center;
    width: 100%;
    height: 2.7em;
    min-height: 0;
    padding: 0 0.35em;
    border: 1px solid color-mix(in srgb, var(--side) 50%, var(--wu-card));
    border-radius: calc(var(--wu-radius) * 0.8);
    background: color-mix(in srgb, var(--side) 9%, var(--wu-card));
    text-align: start;
    line-height: 1.2;
    transition: background-color 0.2s;
  }
  .chip:focus-visible { outline-offset: 0; }
  .chip .top { display: flex; align-items: center; gap: 0.25em; height: 1.3em; font-size: 0.8em; color: var(--side); white-space: nowrap; }
  .chip .top :is(.icon, small):not(:first-child) { margin-inline-start: auto; }
  .chip .top .icon { stroke-width: 3; font-size: 0.9em; }
  .chip small { overflow: hidden; font-size: 0.9em; font-weight: 400; color: var(--wu-faint); }
  .holder { min-width: 0; font-size: 0.8em; font-weight: 700; }
  .short { display: none; }
  .chip.open .holder { font-weight: 500; color: var(--side); }
  .chip.pencilled { border-style: dashed; }
  .chip.pencilled .holder { font-style: italic; font-weight: 500; }
  .chip:is(.used, .skipped, .missed) { border-color: transparent; background: var(--wu-well); color: var(--wu-faint); }
  .chip:is(.used, .skipped, .missed) .holder { font-weight: 500; color: inherit; }
  .chip.removed { border: 1px dashed var(--wu-edge); background: linear-gradient(to top right, transparent calc(50% - 1px), color-mix(in srgb, var(--wu-danger) 55%, transparent) 50%, transparent calc(50% + 1px)); }
  .chip.removed .holder { font-weight: 500; color: var(--wu-faint); text-decoration: line-through; }
  .chip.current { --mark: var(--wu-on-accent); border-color: var(--side); background: var(--side); color: var(--wu-on-accent); }
  .chip.current :is(.top, small, .holder) { color: inherit; font-weight: 700; }
  .chip.pointed { box-shadow: 0 0 0 1px var(--wu-card), 0 0 0 3px var(--wu-danger); }
  .chip.timed { border-style: dotted; color: var(--wu-warn); }
  .strip .blank { height: 2.7em; border: 1px dashed var(--wu-line); border-radius: calc(var(--wu-radius) * 0.8); }
  @media (forced-colors: active) { .chip.current, .tile[data-acting], .tile[data-ready] { border: 3px solid Highlight; } }

  .to-come { display: grid; grid-template-columns: minmax(0, 1fr); gap: 0.25em; }
  .to-come h3 { padding-inline: 0.25em; }
  .to-come ol { display: grid; grid-template-columns: repeat(auto-fill, minmax(var(--chip), 1fr)); grid-auto-rows: 1.5em; gap: 0.2em 0.3em; max-height: 5.7em; overflow: hidden auto; scrollbar-width: thin; }
  .to-come li:not(.blank) { display: flex; align-items: center; gap: 0.25em; padding-inline: 0.35em; border-radius: 0.4em; background: var(--wu-well); }
  .to-come li > * { font-size: 0.75em; }

  .segments { grid-template-columns: repeat(12, minmax(0, 1fr)); gap: 1px; }
  .segments > li { padding-bottom: 2px; border-radius: 0.4em; }
  .segments > li > b { display: block; margin-bottom: 2px; border-radius: 0.4em; font-size: 0.75em; line-height: 1.8; text-align: center; white-space: nowrap; background: var(--wu-well); color: var(--wu-faint); }
  .segments > .now > b { background: var(--wu-ink); color: var(--wu-card); }
  .segments ol { display: grid; grid-template-columns: minmax(0, 1fr); gap: 2px; max-height: 9.6em; overflow: hidden auto; scrollbar-width: none; }
  .segments .chip:focus-visible { outline-offset: -2px; }
  .segments .chip.pointed { box-shadow: inset 0 0 0 3px var(--wu-danger); }
  .segments .chip { height: 1.6em; padding: 0; justify-items: center; border-radius: 0.35em; line-height: 1; }
  .segments .chip .top { height: auto; }
  .segments .top :is(b, small, .icon:not(:first-child)), .segments .holder, .segments .open .short { display: none; }
  .segments .chip:not(.open, .timed) .top { font-size: 0.5em; }
  .segments .short { display: block; margin-top: 1px; font-size: min(0.7em, 3.2cqi); white-space: nowrap; }

  @container picker (min-width: 560px) {
    .play { --chip: 6.2em; }
    .strip { max-height: 11.2em; }
    .strip :is(.chip, .blank) { height: 3em; padding-inline: 0.5em; }
    .strip .holder { font-size: 0.875em; }
    .segments { column-gap: 0.2em; }
    .segments ol { max-height: 11.2em; }
    .segments .chip { display: flex; align-items: center; justify-content: center; gap: 0.2em; }
    .segments .chip:not(.open, .timed) .top { font-size: 0.7em; }
    .segments .short { margin: 0; font-size: 0.8em; }
  }
  @container picker (min-width: 1000px) {
    .segments .chip { justify-content: start; padding-inline: 0.25em; }
    .segments .holder { display: block; font-size: 0.7em; line-height: 1.3; }
    .segments .short { display: none; }
  }
`;
