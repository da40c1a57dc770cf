// What the panel needs of the background page. The two are frames of one origin in one tab, so it is a plain object.
import type { Theme } from "@owlbear-rodeo/sdk";
import type { Connection } from "../../web/src/bridge/host";
import type { TableLink } from "../../web/src/client/link";
import type { Outcome, RuleChoice } from "../../web/src/forms";
import type { OnScene } from "./metadata";

export interface Desk {
  /** The folder that it was loaded from. A room can have two copies of the extension from one site. */
  readonly home: string;
  readonly connection: Connection;
  readonly theme: Theme;
  readonly gm: boolean;
  readonly sceneOpen: boolean;
  readonly scene: OnScene | null;
  readonly link: TableLink | null;
  subscribe(listener: () => void): () => void;
  /** The person has turned to the panel, and so has finished typing in a tracker. */
  attend(): void;
  choose(choice: RuleChoice): Promise<Outcome>;
  chooseTracker(key: string | null): Promise<Outcome>;
  endFight(): Promise<Outcome>;
  newFight(): Promise<Outcome>;
  separateScene(): Promise<Outcome>;
}

export const HOME = new URL(".", location.href).href;

type Frame = Window & { whosupDesk?: Desk };

export function offer(desk: Desk): void {
  (window as Frame).whosupDesk = desk;
}

export function findDesk(): Desk | null {
  for (let place = 0; place < parent.length; place++) {
    try {
      const desk = (parent[place] as Frame).whosupDesk;
      if (desk?.home === HOME) return desk;
    } catch {
      // That frame is another site's.
    }
  }
  return null;
}
