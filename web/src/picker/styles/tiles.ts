// The roster's tiles.
import { css } from "lit";

export const tiles = css`
  .roster { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(19em, 100%), 1fr)); align-items: start; gap: 0.5em 1em; }
  .side > .heading { min-height: 1.7em; padding: 0 0.2em 0.25em; }
  .side > .heading span { flex: none; font-size: 0.8em; }
  .tiles { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(15em, 100%), 1fr)); gap: 0.35em; }
  .tile { border: 1px solid var(--wu-line); border-radius: calc(var(--wu-radius) * 1.2); background: var(--wu-card); transition: background-color 0.2s, border-color 0.2s; }
  .body { display: flex; align-items: center; }
  .body > button.glyph { width: 2.15em; height: 3.25em; }
  .tile .main { display: flex; flex: 1; align-items: center; gap: 0.55em; min-width: 0; height: 3.25em; padding: 0 0.2em 0 0.5em; border: 0; background: none; color: inherit; font-weight: 400; text-align: start; }
  .tile button.main[aria-disabled] { opacity: 1; }
  .avatar { position: relative; display: grid; flex: none; place-items: center; width: 2.6em; height: 2.6em; overflow: hidden; border-radius: 50%; font-size: 0.85em; font-weight: 700; white-space: nowrap; background: color-mix(in srgb, var(--side) 14%, var(--wu-card)); color: var(--side); }
  .avatar img { position: absolute; inset: 0; width: 100%; height: 100%; object-fit: cover; background: inherit; }
  .avatar img:not(.loaded) { opacity: 0; }
  .lines { display: grid; flex: 1; min-width: 0; grid-template-columns: minmax(0, 1fr); line-height: 1.25; }
  .first { display: flex; align-items: center; gap: 0.3em; }
  .name { min-width: 0; }
  .second { overflow: hidden; white-space: nowrap; text-overflow: ellipsis; }
  .second { font-size: 0.8em; color: var(--wu-faint); }
  .second > span + span::before { content: " · "; }
  .tile .main:has(.third) { height: 3.7em; }
  .verb { font-weight: 700; color: var(--side); }
  .pill.votes { margin-inline: auto 0.3em; background: var(--side); color: var(--wu-on-accent); }
  .tile[data-eligible] { border-color: var(--side); }
  .tile[data-ready] { border-color: var(--side); background: color-mix(in srgb, var(--side) 9%, var(--wu-card)); box-shadow: 0 0 0 1px var(--side), var(--wu-shadow); }
  .tile:is([data-ready], [data-acting]) .avatar { background: var(--side); color: var(--wu-on-accent); }
  .tile[data-acting] { border-color: var(--side); box-shadow: inset 0.25em 0 var(--side); }
  .tile[data-acting] .second { font-weight: 700; color: var(--side); }
  .tile:has(.main[aria-pressed="true"]) { box-shadow: 0 0 0 3px var(--side); }
  .tile:is([data-done], [data-fallen]):not([data-ready], [data-acting]) { background: none; color: var(--wu-faint); }
  .tile:is([data-done], [data-fallen]):not([data-ready], [data-acting]) .avatar { background: var(--wu-well); color: var(--wu-faint); filter: grayscale(1); }
  .tile[data-fallen] { border-style: dashed; }
  .tile[data-fallen] .name { text-decoration: line-through; }
  .body .move { flex: none; width: min-content; padding-inline: 0.45em; overflow-wrap: normal; font-size: 0.8em; line-height: 1.1; min-height: 3em; }
  .extras { display: flex; flex-wrap: wrap; gap: 0.3em; padding: 0 0.5em 0.5em; }
  .extras .move { flex: 1; }
  .extras button.skill:not([aria-disabled]) { border-color: var(--side); background: color-mix(in srgb, var(--side) 9%, var(--wu-card)); color: var(--side); }
  .extras button.skill[aria-pressed="true"]:not([aria-disabled]) { background: var(--side); color: var(--wu-on-accent); }
  [data-role="gm"] .extras { max-height: 5.7em; overflow-y: auto; scrollbar-width: thin; }
  .score { flex: none; width: 3.6em; padding-inline: 0.15em; font-weight: 700; text-align: center; }
  .wave { display: grid; gap: 0.4em; padding: 0.5em 0.6em; border: 1px dashed var(--wu-edge); border-radius: calc(var(--wu-radius) * 1.2); }
  @container picker (max-width: 420px) { .tile:has(.score) .avatar { display: none; } }
  @container picker (max-width: 320px) { [data-role="gm"] .avatar { font-size: 0.7em; } }
  /* A crowd gets the full width for each side, in columns. */
  .roster:has(.tile:nth-child(9)) { grid-template-columns: minmax(0, 1fr); }
  [data-role="onlooker"] .roster { grid-template-columns: repeat(auto-fit, minmax(min(14em, 100%), 1fr)); }
  [data-role="onlooker"] .roster:has(.tile:nth-child(9)) { grid-template-columns: minmax(0, 1fr); }
  [data-role="onlooker"] .roster:has(.tile:nth-child(17)) .main { height: 2.6em; font-size: 0.85em; }
  [data-role="onlooker"] .roster:has(.tile:nth-child(17)) :is(.avatar, .third) { display: none; }
  [data-role="onlooker"] .tiles { grid-template-columns: repeat(auto-fill, minmax(min(10.5em, 100%), 1fr)); }
`;
