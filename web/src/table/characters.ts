// <whosup-characters>: a player taps their character's name.
import { css, html, nothing } from "lit";
import { repeat } from "lit/directives/repeat.js";
import type { Combatant, View } from "../client/protocol.gen";
import { factionsOf } from "../forms/presets";
import { say, sayList } from "../language";
import { look } from "./look";
import { Screen } from "./screen";

export function ownersOf({ encounter }: View, id: string): string[] {
  return encounter && Object.hasOwn(encounter.controllers, id) ? (encounter.controllers[id] ?? []) : [];
}

export function charactersOf(view: View, seat: string | null): Combatant[] {
  return (view.encounter?.combatants ?? []).filter(({ id }) => seat && ownersOf(view, id).includes(seat));
}

class Characters extends Screen {
  static override properties = { skipped: { state: true } };
  static override styles = [
    look,
    css`
      .names { display: grid; gap: 0.5em; grid-template-columns: repeat(auto-fill, minmax(8.5em, 1fr)); }
      .names button { min-height: 3.4em; }
      .names button:not([aria-pressed="true"]) { border-color: var(--wu-edge); }
      small { display: block; font-weight: 400; }
      .asking { border-color: var(--wu-accent); }
      .seat { flex-wrap: nowrap; }
      .seat p { flex: 1; min-width: 0; overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
    `,
  ];

  rename!: () => void;
  private skipped = false;

  private get party(): Combatant[] {
    const { encounter } = this.view;
    return encounter?.combatants.filter(({ faction }) => faction === factionsOf(encounter.rules)[0]) ?? [];
  }

  protected draw() {
    const { view } = this;
    const { seat } = this.state;
    const mine = charactersOf(view, seat).map(({ name }) => name);
    const name = view.seats.find(({ id }) => id === seat)?.name ?? "";
    const skip = () => {
      this.skipped = true;
    };
    if (!mine.length && !this.skipped && this.party.some(({ id }) => !ownersOf(view, id).length)) {
      return html`<section class="card stack asking" aria-labelledby="asking">
        <div class="row">
          <h2 class="grow" id="asking">${say("seat.ask", { name })}</h2>
          <button class="small" @click=${skip}>${say("seat.skip")}</button>
        </div>
        ${this.names()}
      </section>`;
    }
    return html`<div class="seat row">
      <p class="faint">${mine.length ? say("seat.plays", { name, characters: sayList(mine) }) : say("seat.empty", { name })}</p>
      <button class="small" aria-label=${say("seat.change.label")} @click=${this.change}>${say("seat.change")}</button>
    </div>`;
  }

  private change(): void {
    this.skipped = true;
    void this.dialog.open(
      say("seat.heading"),
      () => html`<p class="hint">${say(this.party.length ? "seat.hint" : "seat.none")}</p>${this.names()} ${this.attempt.render()}
        <div class="row">
          <button class="primary" @click=${this.dialog.close}>${say("dialog.done")}</button>
          <button @click=${this.rename}>${say("seat.rename")}</button>
        </div>`,
    );
  }

  /** Those that others have taken stay in place, so that nothing moves under a finger. */
  private names() {
    const { view } = this;
    const button = ({ id, name }: Combatant) => {
      const owners = ownersOf(view, id);
      const mine = owners.includes(this.state.seat ?? "");
      const others = mine ? [] : view.seats.filter((seat) => owners.includes(seat.id)).map((seat) => seat.name);
      return html`<button aria-pressed=${mine} ?disabled=${!mine && owners.length > 0}
        @click=${() => this.send({ do: "take-character", who: id, on: !mine })}>
        ${name}${others.length ? html`<small>${sayList(others)}</small>` : nothing}
      </button>`;
    };
    return html`<div class="names">${repeat(this.party, ({ id }) => id, button)}</div>`;
  }
}

customElements.define("whosup-characters", Characters);
