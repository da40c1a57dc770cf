// A line of a fixed height, so that nothing below it moves. What it has no room for is counted on a "…2" button.
// It has no plus sign, since "+2" after a roll reads as a bonus.
import { html, type ReactiveController, type ReactiveElement } from "lit";

const ROOM_FOR_THE_COUNT = "2.05em";

/** Items of the class `spare` are left out with no count, so they come last. `open` shows all the items. */
export const fittedLine = (kind: string, items: unknown, label: string, open: () => unknown) =>
  html`<div class="fitted ${kind}">${items}<button type="button" class="tag-count" aria-label=${label} @click=${open}></button></div>`;

const isSpare = (item: Element): boolean => item.matches(".spare");

function spilled(line: HTMLElement): Element[] {
  const { bottom } = line.getBoundingClientRect();
  const cutOff = (item: Element) => !isSpare(item) && item.scrollWidth > item.clientWidth;
  return [...line.children].filter((item) => item.getBoundingClientRect().top > bottom - 1 || cutOff(item));
}

/** Each step reads all the lines before it changes any, so that the page is laid out only twice. */
function fit(root: ParentNode): void {
  for (const each of root.querySelectorAll("[data-spilled]")) each.removeAttribute("data-spilled");
  for (const each of root.querySelectorAll("[data-count]")) each.removeAttribute("data-count");
  const lines = [...root.querySelectorAll<HTMLElement>(".fitted")];
  const overfull = lines.filter((line) => !spilled(line).every(isSpare));
  for (const line of overfull) line.style.paddingInlineEnd = ROOM_FOR_THE_COUNT;
  for (const [line, items] of new Map(lines.map((line) => [line, spilled(line)]))) {
    line.style.paddingInlineEnd = "";
    for (const item of items) item.setAttribute("data-spilled", "");
    const missing = items.filter((item) => !isSpare(item)).map((item) => item.textContent?.trim());
    if (!missing.length) continue;
    line.lastElementChild?.setAttribute("data-count", `…${missing.length}`);
    line.lastElementChild?.setAttribute("title", missing.join(", "));
  }
}

export class Fitter implements ReactiveController {
  private readonly resizes = new ResizeObserver(() => this.hostUpdated());

  constructor(private readonly host: ReactiveElement) {}

  hostConnected(): void {
    this.resizes.observe(this.host);
  }

  hostDisconnected(): void {
    this.resizes.disconnect();
  }

  hostUpdated(): void {
    fit(this.host.renderRoot);
  }
}
