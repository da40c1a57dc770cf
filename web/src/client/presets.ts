// The presets that the service has, game by game.
import catalogue from "../../../service/whosup/protocol/presets/presets.json";
import type { EncounterView, Rules, Surprise as SurpriseStep, Track } from "../protocol.gen";
import { canSay, say } from "../ui/language";

export type Surprise = NonNullable<SurpriseStep["effect"]>;

export interface Game {
  id: string;
  presets: readonly string[];
  /** The preset that its house rule switches off to, if that is not just ordinary initiative. */
  when_off?: string;
  /** Its health tracks, and its word for a defense. */
  health: readonly { name: string; counts_up?: boolean }[];
  defense: string;
  /** Its usual conditions, and apart from them those whose bearer gets no turn. */
  conditions: readonly string[];
  sits_out: readonly string[];
  /** Those that last one turn, unless the GM says otherwise. */
  brief?: readonly string[];
  /** What surprise does. By default it costs round 1. */
  surprise?: Surprise;
  /** What it calls a pool of tokens, if not Force tokens. */
  tokens?: string;
  /** The condition that a player's character is offered before a fall. */
  dying?: string;
}

export const GAMES: readonly Game[] = catalogue.games as Game[];
export const PRESETS = new Map(Object.entries(catalogue.presets as Record<string, Rules>));
export const DEFAULT_RULES: Rules = PRESETS.get("faction-slots") ?? {};

export const factionsOf = (rules: Rules): string[] => rules.factions ?? ["ours", "theirs"];

/** A GM's own preset belongs to no game, so it gets the first that rolls initiative in the same way. */
export function gameOf({ preset, rolling }: Rules): Game {
  const rollsAlike = (name: string) => PRESETS.get(name)?.rolling?.method === rolling?.method;
  const game = GAMES.find(({ presets }) => presets.includes(preset ?? ""));
  return game ?? GAMES.find(({ presets }) => presets.some(rollsAlike)) ?? (GAMES[0] as Game);
}

/** The name of the preset that these rules began as. */
export function rulesName({ preset }: Rules): string {
  if (!preset) return say("rules.custom");
  return PRESETS.has(preset) && canSay(`preset.${preset}`) ? say(`preset.${preset}`) : preset;
}

const isOrdinary = ({ engine = "slots", allocation }: Rules = {}): boolean =>
  engine === "slots" && allocation === "own";

/** Whether these rules have no house rule in them, so that the switch changes nothing. */
export function sameWhenOff(rules: Rules = {}): boolean {
  const { engine = "slots", allocation = "as-reached", removal } = rules;
  const slotsKept = engine === "slots" && allocation === "as-reached" && removal === "keep";
  return Boolean(rules.as_written) || (rules.keeps_slots_when_off ? slotsKept : isOrdinary(rules));
}

/** What a scene with these rules plays while its switch is off. */
export function nameWhenOff(rules: Rules): string {
  if (rules.as_written || (sameWhenOff(rules) && sameWhenOff(PRESETS.get(rules.preset ?? "")))) return rulesName(rules);
  const written = GAMES.find(({ presets }) => presets.includes(rules.preset ?? ""))?.when_off;
  if (written) return rulesName({ preset: written });
  return say(rules.keeps_slots_when_off ? "client.slots-kept" : "engine.ordinary");
}

/** What these rules are called in play. With the switch off they keep their preset's id, and are not that preset. */
export const playedName = (rules: Rules): string => (sameWhenOff(rules) ? nameWhenOff(rules) : rulesName(rules));

/** What is played now and what is coming, if a change waits for the round's end. */
export function waitingChange({ rules, next_rules, waiting }: EncounterView): string {
  const names = { now: playedName(rules), next: playedName(next_rules ?? rules) };
  if (names.now !== names.next) return say("client.waiting", names);
  if (next_rules) return say("client.waiting.adjusted", names);
  return waiting ? say("client.waiting.tracker", names) : "";
}

export type TrackKind = Pick<Track, "name" | "counts_up">;

const MAX_TRACKS = 3;

/** The health tracks that a combatant has, and then the game's others. */
export function trackKinds(rules: Rules, own: readonly Track[] = []): TrackKind[] {
  const has = (name: string) => own.some((track) => track.name.toLowerCase() === name.toLowerCase());
  return [...own, ...gameOf(rules).health.filter(({ name }) => !has(name))].slice(0, MAX_TRACKS);
}
