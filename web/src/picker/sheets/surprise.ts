// Surprise: the GM says who is surprised, and the game says what that does.
import { html } from "lit";
import type { Surprise } from "../../client/presets";
import type { Combatant } from "../../protocol.gen";
import { button } from "../../ui/controls";
import { canSay, say } from "../../ui/language";
import type { Screen, SurpriseSheet } from "../screen";

/** Rules that were adjusted away from the game's dice or cards have no use for its way of handling surprise. */
function effectOf({ game, fight: { rules, facts } }: Screen): Surprise {
  const { surprise = "sits-out" } = game;
  const method = facts.by_initiative && !rules.rolling?.by_vtt && rules.rolling?.method;
  const fits: Partial<Record<Surprise, boolean>> = {
    vigilance: method === "star-wars",
    disadvantage: method === "d20" || method === "typed",
    "worst-cards": method === "cards",
    "others-open": rules.engine === "alternating",
  };
  return (fits[surprise] ?? true) ? surprise : "marked";
}

/** What the button will do, and after that what the game's own rule is. */
function explanation(screen: Screen): string {
  const [effect, rule] = [effectOf(screen), `game.${screen.game.id}.surprise`];
  const ofTheGame = effect === (screen.game.surprise ?? "sits-out") && canSay(rule);
  return [say(`picker.surprise.${effect}`), ...(ofTheGame ? [say(rule)] : [])].join(" ");
}

export function surpriseSheet(screen: Screen, sheet: SurpriseSheet) {
  const present = screen.fight.combatants.filter((one) => !one.staged && !one.fallen);
  const toggle = (words: string, some: Combatant[], kind: string) => {
    const ids = some.map(({ id }) => id);
    const pressed = ids.every((id) => sheet.who.includes(id));
    const press = () => {
      sheet.who = [...sheet.who.filter((id) => !ids.includes(id)), ...(pressed ? [] : ids)];
      screen.shell.requestUpdate();
    };
    return ids.length ? [button(words, press, { kind, pressed })] : [];
  };
  const side = (faction: string) =>
    toggle(
      say("picker.surprise.side", { side: screen.side(faction) }),
      present.filter((one) => one.faction === faction),
      "",
    );
  const who = present.map(({ id }) => id).filter((id) => sheet.who.includes(id));
  const apply = async () => {
    const effect = effectOf(screen);
    if (await screen.send({ do: "surprise", who, effect, name: say("picker.surprised") })) screen.shell.open(null);
  };
  return html`<p>${explanation(screen)}</p>
    <div class="menu">${screen.factions.flatMap(side)}</div>
    <div class="row targets">${present.flatMap((one) => toggle(one.name, [one], "small"))}</div>
    ${button(say("picker.surprise.apply"), apply, { kind: "primary", off: !who.length })}`;
}
