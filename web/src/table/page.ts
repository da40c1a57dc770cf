// Takes a visitor from their link to the table: by way of a name if they are a player, or to the front door.
import { html, LitElement } from "lit";
import { recall, remember } from "../client/memory";
import { type Address, parseLink, SocketWire } from "../client/socket-wire";
import { WireLink } from "../client/wire-link";
import { say, sayFailure } from "../language";
import { tokens } from "../picker/theme";
import "./front-door";
import { forgetTable, rememberTable } from "./known-tables";
import { brand, look, sheet } from "./look";
import "./table";

export class Page extends LitElement {
  static override properties = { link: { state: true }, naming: { state: true } };
  static override styles = [tokens, look, sheet];

  private readonly address: Address | null;
  private name: string | undefined;
  private link: WireLink | null = null;
  private naming = false;
  private unsubscribe?: () => void;

  constructor(href: string) {
    super();
    this.address = parseLink(href);
    this.name = new URLSearchParams(new URL(href).hash.slice(1)).get("name") ?? recall("name") ?? undefined;
  }

  override connectedCallback(): void {
    super.connectedCallback();
    document.title = say("page.product");
    this.connect();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.hangUp();
  }

  private hangUp(): void {
    this.unsubscribe?.();
    this.link?.close();
  }

  private connect(): void {
    const { address } = this;
    if (!address) return;
    this.hangUp();
    this.link = new WireLink(new SocketWire(address, { name: this.name }));
    this.unsubscribe = this.link.subscribe(({ role, view, problem }) => {
      if (problem?.code === "wrong-key") forgetTable(address.key);
      else if (role && view) rememberTable({ key: address.key, name: view.name, role });
      this.requestUpdate();
    });
  }

  override render() {
    const { link } = this;
    if (!link) return html`<whosup-front-door></whosup-front-door>`;
    const { status, problem, view } = link.state;
    if (this.naming || (status === "refused" && problem?.code === "invalid")) return this.askName();
    if (status === "refused" && problem?.code === "removed") return this.removed();
    if (status === "refused") return html`<whosup-front-door .problem=${problem}></whosup-front-door>`;
    if (!view) {
      const trouble = problem ? sayFailure(problem) : say("page.unreachable");
      return this.alone(say("page.connecting"), html`<p role="status">${status === "offline" ? trouble : ""}</p>`);
    }
    const rename = () => {
      this.naming = true;
    };
    return html`<whosup-table .link=${link} .state=${link.state} .address=${this.address} .rename=${rename}></whosup-table>`;
  }

  override updated(): void {
    this.renderRoot.querySelector("input")?.focus();
  }

  private alone(heading: string, content: unknown) {
    return html`<main class="sheet">${brand()}<div class="card stack"><h1>${heading}</h1>${content}</div></main>`;
  }

  private askName() {
    const problem = this.name && this.link?.state.status === "refused" && this.link.state.problem;
    return this.alone(
      say("page.join.heading"),
      html`<form class="stack" @submit=${this.join}>
        <label class="field"><span>${say("page.join.name")}</span>
          <input name="name" required maxlength="120" pattern=".*\\S.*" autocomplete="nickname" .value=${this.name ?? ""} />
        </label>
        ${problem ? html`<p class="problem" role="alert">${sayFailure(problem)}</p>` : ""}
        <button class="primary">${say("page.join")}</button>
        <p class="hint">${say("page.join.hint")}</p>
      </form>`,
    );
  }

  private removed() {
    const again = () => {
      remember(`seat.${this.address?.base}`, null);
      this.naming = true;
    };
    return this.alone(
      say("page.removed"),
      html`<p>${say("page.removed.hint")}</p><button @click=${again}>${say("page.removed.again")}</button>`,
    );
  }

  private join(event: SubmitEvent): void {
    event.preventDefault();
    this.name = String(new FormData(event.target as HTMLFormElement).get("name")).trim();
    remember("name", this.name);
    this.naming = false;
    this.connect();
  }
}

customElements.define("whosup-page", Page);
