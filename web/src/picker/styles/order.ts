// The strip of slots, and a Hero Turn's twelve segments.
import { css } from "lit";

export const order = css`
  .order { position: relative; display: grid; margin: -3px; padding: 3px; overflow: hidden auto; scrollbar-width: thin; }
  .strip { grid-template-columns: repeat(auto-fill, minmax(4.1em, 1fr)); gap: 0.3em; min-height: 3em; max-height: 7.6em; }
  .chip {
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
  .holder { overflow: hidden; font-size: 0.8em; font-weight: 700; white-space: nowrap; text-overflow: ellipsis; }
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
  .chip.blank { border: 1px dashed var(--wu-line); background: none; }
  @media (forced-colors: active) { .chip.current, .tile[data-acting], .tile[data-ready] { border: 3px solid Highlight; } }

  .to-come { display: grid; grid-template-columns: minmax(0, 1fr); gap: 0.15em; padding-inline: 0.2em; }
  .to-come ol { display: flex; align-items: start; height: 2.1em; overflow: auto hidden; scrollbar-width: thin; font-size: 0.875em; white-space: nowrap; }
  .to-come li { display: flex; align-items: center; gap: 0.3em; }
  .to-come li + li::before { content: "›"; margin-inline: 0.5em 0.2em; color: var(--wu-faint); }

  .segments { grid-template-columns: repeat(12, minmax(0, 1fr)); gap: 1px; max-height: 11.5em; }
  .segments > li { padding-bottom: 2px; border-radius: 0.4em; }
  .segments > li > b { position: sticky; top: -3px; z-index: 1; display: block; margin-bottom: 2px; border-radius: 0.4em; font-size: 0.75em; line-height: 1.8; text-align: center; white-space: nowrap; background: var(--wu-well); color: var(--wu-faint); }
  .segments > .now > b { background: var(--wu-ink); color: var(--wu-card); }
  .segments ol { display: grid; grid-template-columns: minmax(0, 1fr); gap: 2px; }
  @container picker (max-width: 999px) {
    .segments .chip { height: 2em; padding: 0; justify-items: center; border-radius: 0.35em; }
    .segments .top { gap: 1px; font-size: 0.65em; }
    .segments .top :is(small, .icon:not(:first-child)), .segments .holder, .segments .chip:not(.open) .top b { display: none; }
    .segments .short { display: block; font-size: 0.7em; white-space: nowrap; }
    .segments .chip.open .top { flex-direction: column; height: auto; gap: 2px; }
  }
  @container picker (min-width: 560px) {
    .strip { grid-template-columns: repeat(auto-fill, minmax(5.6em, 1fr)); gap: 0.4em; max-height: 11.2em; }
    .strip .chip { height: 3em; padding-inline: 0.5em; }
    .strip .holder { font-size: 0.875em; }
  }
  @container picker (min-width: 1000px) {
    .segments { gap: 0.2em; max-height: 19em; }
    .segments .chip { height: 2.5em; padding-inline: 0.25em; }
    .segments .chip small { display: none; }
  }
`;
