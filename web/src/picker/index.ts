// Importing this defines <whosup-picker>.
import { Picker } from "./picker";

export { Picker };

if (!customElements.get("whosup-picker")) customElements.define("whosup-picker", Picker);

declare global {
  interface HTMLElementTagNameMap {
    "whosup-picker": Picker;
  }
}
