// <whosup-fight>: the picker, with what the GM needs around it to get a fight going.
import { css, html, nothing } from "lit";
import type { Ack } from "../client/link";
import type { Changes, Combatant, EncounterView, Newcomer } from "../client/protocol.gen";
import { DEFAULT_RULES } from "../forms";
import { say } from "../language";
import "../picker";
import "./characters";
import { look } from "./look";
import "./roster-import";
import { newFight, putOnTable, sceneControls, shownScene, underway } from "./scene-controls";
import { Screen } from "./screen";

class Fight extends Screen {
  static override styles = [
    look,
    css`
      .scene { gap: 0.4em 0.7em; }
      .scene h2 { flex: 1 1 12em; }
      .scene h2 span { font-weight: 400; }
      .welcome { padding: clamp(0.25em, 2vw, 1.5em); }
      .welcome h2 { font-size: 1.6em; }
      .ways { display: grid; gap: 0.7em; grid-template-columns: repeat(auto-fit, minmax(13em, 1fr)); }
      .ways > div { justify-content: space-between; }
      .over { border-color: var(--wu-accent); }
      .alone { max-width: 72em; width: 100%; margin-inline: auto; }
      @media (min-width: 56em) { .columns.lopsided { grid-template-columns: minmax(0, 1fr) 18.5em; } }
    `,
  ];

  rename!: () => void;

  protected draw() {
    const { link, state } = this;
    const gm = state.role === "gm";
    const picker = html`<whosup-picker .link=${link} .edit=${gm ? this.edit : undefined}>
      <div slot="empty" class="welcome stack">${gm ? this.welcome() : html`<h2>${say("fight.waiting")}</h2><p class="faint">${say("fight.waiting.hint")}</p>`}</div>
    </whosup-picker>`;
    if (state.role === "onlooker") return picker;
    if (!gm) {
      return html`<div class="stack alone">
        <whosup-characters .link=${link} .state=${state} .rename=${this.rename}></whosup-characters>${picker}
      </div>`;
    }
    const { encounter } = this.view;
    return html`${this.sceneBar()} ${encounter ? this.notices(encounter) : nothing}
      <div class="columns ${encounter?.phase === "ended" ? "stack" : "lopsided"}">${picker} ${encounter?.phase === "ended" ? nothing : this.adding(encounter)}</div>`;
  }

  private sceneBar() {
    const scene = shownScene(this.view);
    if (!scene) return nothing;
    const { encounter } = this.view;
    return html`<div class="scene row">
      <h2>${encounter ? html`${encounter.name} <span class="faint">· ${scene.name}</span>` : scene.name}</h2>
      ${sceneControls(this, scene)}
      <button class="small" @click=${() => newFight(this, scene, { current: true })}>${say("fight.new")}</button>
    </div>`;
  }

  private notices({ id, phase }: EncounterView) {
    return html`${
      id === this.view.gm?.current
        ? nothing
        : html`<div class="note row"><span class="grow" role="status">${say("fight.aside")}</span>
            <button class="small primary" @click=${() => putOnTable(this, id)}>${say("fight.put-on")}</button>
            <button class="small" @click=${() => this.watch()}>${say("fight.back")}</button>
          </div>`
    }
    ${
      phase === "ended"
        ? html`<div class="card over row"><b class="grow">${say("fight.over")}</b>
            <button class="primary" @click=${() => this.go("recap")}>${say("fight.recap")}</button>
          </div>`
        : nothing
    }`;
  }

  private welcome() {
    const way = (name: string, act: () => unknown, style = "") => html`<div class="card stack">
      <p>${say(`welcome.${name}.hint`)}</p><button class=${style} @click=${act}>${say(`welcome.${name}`)}</button>
    </div>`;
    return html`<h2>${say("welcome.heading")}</h2>
      <p class="faint">${say("welcome.pitch")}</p>
      <div class="ways">
        ${way("sample", () => this.send({ do: "sample-fight" }), "primary")}
        ${way("own", () => this.renderRoot.querySelector<HTMLElement>("aside whosup-combatant-form")?.focus())}
        ${way("invite", () => this.go("players"))}
      </div>`;
  }

  private adding(encounter: EncounterView | null) {
    const rules = encounter?.rules ?? shownScene(this.view)?.rules ?? DEFAULT_RULES;
    const importing = () =>
      this.dialog.open(
        say("roster.heading"),
        () =>
          html`<whosup-roster-import .link=${this.link} .rules=${rules} .add=${this.add} @whosup-added=${this.dialog.close}></whosup-roster-import>`,
        { broad: true },
      );
    return html`<aside class="card stack" aria-labelledby="adding">
      <h2 id="adding">${say("fight.add")}</h2>
      <whosup-combatant-form .rules=${rules} ?underway=${underway(encounter?.phase)}
        .add=${(newcomer: Newcomer, now: boolean) => this.add([newcomer], now)}></whosup-combatant-form>
      <button @click=${importing}>${say("roster.open")}</button>
    </aside>`;
  }

  /** The first fight being made, so that names typed meanwhile do not each make another. */
  private opening?: Promise<Ack>;

  private readonly add = async (combatants: Newcomer[], now = false): Promise<Ack> => {
    const encounter = this.view.encounter?.id;
    if (!encounter) {
      this.opening ??= this.link.send({ do: "new-encounter", party: Boolean(this.view.gm?.party.length) });
      const opened = await this.opening;
      if (!opened.ok) {
        this.opening = undefined;
        return opened;
      }
    }
    return this.link.send({ do: "add-combatants", combatants, now, encounter });
  };

  override willUpdate(): void {
    if (this.view.encounter) this.opening = undefined;
  }

  private readonly edit = (combatant: Combatant): void => {
    const { encounter } = this.view;
    const save = (changes: Changes) =>
      this.link.send({ do: "edit", who: combatant.id, changes, encounter: encounter?.id });
    void this.dialog.open(
      say("fight.edit", { name: combatant.name }),
      () => html`<whosup-combatant-form .rules=${encounter?.rules} .combatant=${combatant} .edit=${save} @whosup-saved=${this.dialog.close}>
        <button type="button" @click=${this.dialog.close}>${say("dialog.cancel")}</button>
      </whosup-combatant-form>`,
    );
  };
}

customElements.define("whosup-fight", Fight);
