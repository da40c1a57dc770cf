// Application windows: the frame, a confirmation, and the scene's configuration.
import { element, expand, Hooks } from "./basics.js";

export class ApplicationV2 {
  static DEFAULT_OPTIONS = {};
  element = null;

  constructor(options = {}) {
    this.options = { ...this.constructor.DEFAULT_OPTIONS, ...options };
  }
  get rendered() {
    return this.element !== null;
  }

  async render(options = {}) {
    if (!this.rendered && options !== true && !options.force) return this;
    this.element ??= this._frame();
    const content = this.element.querySelector(".window-content") ?? this.element;
    this._replaceHTML(await this._renderHTML({}, options), content, options);
    for (let Class = this.constructor; Class.name; Class = Object.getPrototypeOf(Class)) {
      Hooks.callAll(`render${Class.name}`, this, this.element, {}, options);
    }
    return this;
  }

  _frame() {
    const { id = "", tag = "div", classes = [], position, window } = this.options;
    const close = element("button", { type: "button", ariaLabel: "Close Window", onclick: () => this.close() }, "x");
    const header = element("header", { className: "window-header" }, game.i18n.localize(window?.title ?? ""), close);
    const className = ["application", ...classes].join(" ");
    const frame = element(tag, { id, className }, header, element("section", { className: "window-content" }));
    if (position?.width) frame.style.width = `${position.width}px`;
    return document.body.appendChild(frame);
  }

  async close() {
    this.element?.remove();
    this.element = null;
    return this;
  }
}

export class DialogV2 extends ApplicationV2 {
  static confirm(options) {
    return new Promise((answer) => new DialogV2({ ...options, answer }).render(true));
  }

  _renderHTML() {
    const button = (label, value) =>
      element("button", { type: "button", onclick: () => this.close().then(() => this.options.answer(value)) }, label);
    return [element("div", { innerHTML: this.options.content ?? "" }), button("Yes", true), button("No", false)];
  }
  _replaceHTML(parts, content) {
    content.replaceChildren(...parts);
  }
}

export class SceneConfig extends ApplicationV2 {
  static DEFAULT_OPTIONS = { tag: "form", window: { title: "Scene" }, position: { width: 520 } };

  get document() {
    return this.options.document;
  }

  _renderHTML() {
    const later =
      game.release.generation >= 14 ? ["levels", "visibility", "environment", "misc"] : ["lighting", "ambience"];
    const tabs = ["basics", "grid", ...later];
    const links = tabs.map((tab) => element("a", { dataset: { action: "tab", tab } }, `${tab} `));
    const pages = tabs.map((tab) => element("div", { className: "tab", dataset: { tab } }));
    pages[0].classList.add("active");
    pages[0].append(element("input", { name: "name", ariaLabel: "Scene Name", value: this.document.name }));
    const footer = element("footer", { className: "form-footer" }, element("button", {}, "Save Changes"));
    return [element("nav", { className: "sheet-tabs tabs" }, ...links), ...pages, footer];
  }

  _replaceHTML(parts, content) {
    content.replaceChildren(...parts);
    this.element.onsubmit = async (event) => {
      event.preventDefault();
      const fields = [...this.element.elements].filter((field) => field.name && !field.disabled);
      const values = fields.map((field) => [field.name, field.type === "checkbox" ? field.checked : field.value]);
      await this.document.update(expand(Object.fromEntries(values)));
      await this.close();
    };
  }
}
