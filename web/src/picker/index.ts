// Importing this defines <whosup-picker>.
import { html, LitElement } from "lit";
import type { TableLink } from "../client/link";
import { controls, tokens } from "./theme";

export class Picker extends LitElement {
  static override properties = { link: { attribute: false } };
  static override styles = [tokens, controls];
  link: TableLink | null = null;

  override render() {
    return html`<slot name="header"></slot><slot name="empty"></slot><slot></slot>`;
  }
}

if (!customElements.get("whosup-picker")) customElements.define("whosup-picker", Picker);

declare global {
  interface HTMLElementTagNameMap {
    "whosup-picker": Picker;
  }
}
