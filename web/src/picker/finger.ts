// Holds the screen still from a press to its click, so that a tap does what the button said when it was touched.
import type { ReactiveController, ReactiveElement } from "lit";

/** A finger that rests on the screen must not keep the present from it. */
const LONGEST_MS = 1_500;
/** A touch's click comes a little after the finger lifts. */
const CLICK_MS = 120;

export class Finger implements ReactiveController {
  down = false;
  private timer?: ReturnType<typeof setTimeout>;

  constructor(private readonly host: ReactiveElement) {
    host.addController(this);
    host.addEventListener("pointerdown", () => {
      this.down = true;
      this.liftIn(LONGEST_MS);
    });
    host.addEventListener("pointerup", () => this.liftIn(CLICK_MS));
    host.addEventListener("pointercancel", () => this.lift());
    host.addEventListener("click", () => this.lift());
  }

  hostDisconnected(): void {
    this.lift();
  }

  private liftIn(milliseconds: number): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.lift(), milliseconds);
  }

  private lift(): void {
    clearTimeout(this.timer);
    this.down = false;
    this.host.requestUpdate();
  }
}
