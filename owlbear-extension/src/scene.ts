// The scene that is open: reading it for the adapter, and writing what the adapter asks.
import OBR, { type Item } from "@owlbear-rodeo/sdk";
import { causeOf, patiently, pause } from "./limits";
import {
  applyPatch,
  FIGHT_KEY,
  type Fields,
  fieldsOf,
  type OnScene,
  ownOf,
  patched,
  SCENE_KEY,
  TOKEN_KEY,
} from "./metadata";
import { gist, isTrackerKey, roomOf, SCENE_KEYS, sceneOf, type Tokens, tokensOf, typingPause } from "./snapshot";

interface Update {
  id: string;
  metadata?: Fields;
  visible?: boolean;
}

export interface Write {
  items?: Update[];
  scene?: Fields;
}

/** A tracker's one press can be a write to the scene and then one to the tokens. */
const SECOND_WRITE_MS = 300;
/** A pace that other extensions have found safe. */
const FEW = { tokens: 16, everyMs: 500 };

export class OpenScene {
  ready = false;
  private metadata: Fields = {};
  private tokens: Tokens = [];
  /** It rises whenever a scene opens or closes, so that nothing meant for one reaches another. */
  private visit = 0;
  private read = { visit: -1, gist: "" };
  private writing = false;
  /** Owlbear has refused many tokens in one update, so from now on it gets few. */
  private sparing = false;
  private typing: { over: Promise<void>; end: () => void; timer?: ReturnType<typeof setTimeout> } | null = null;

  /** Null until the house rule has touched this scene. */
  get own(): OnScene | null {
    return this.ready ? ownOf(this.metadata) : null;
  }

  /** Whether a tracker still shows our order. */
  get borrowing(): boolean {
    return this.tokens.some(({ metadata }) => fieldsOf(metadata[TOKEN_KEY]).lent);
  }

  async follow(onChange: () => void): Promise<void> {
    const enter = async (ready: boolean) => {
      const visit = ++this.visit;
      Object.assign(this, { ready: false, metadata: {}, tokens: [] });
      this.settle();
      const read = () => Promise.all([OBR.scene.getMetadata(), OBR.scene.items.getItems()]);
      const found = ready && (await patiently(read).catch(() => null));
      if (visit !== this.visit) return;
      if (found) Object.assign(this, { ready, metadata: found[0], tokens: tokensOf(found[1]) });
      onChange();
    };
    OBR.scene.onReadyChange(enter);
    OBR.scene.onMetadataChange((metadata) => {
      const before = this.metadata;
      this.metadata = metadata;
      const differs = (key: string) => JSON.stringify(before[key]) !== JSON.stringify(metadata[key]);
      if (!this.writing && this.ready && SCENE_KEYS.some(differs) && !differs(FIGHT_KEY)) this.wait(SECOND_WRITE_MS);
      if ([SCENE_KEY, FIGHT_KEY, ...SCENE_KEYS].some(differs)) onChange();
    });
    OBR.scene.items.onChange((items) => {
      const before = this.tokens;
      this.tokens = tokensOf(items);
      if (gist(before) === gist(this.tokens)) return;
      const rest = typingPause(before, this.tokens);
      if (rest === 0) this.settle();
      else if (rest) this.wait(rest);
      onChange();
    });
    OBR.room.onMetadataChange(onChange);
    const visit = this.visit;
    const ready = await patiently(() => OBR.scene.isReady());
    if (visit === this.visit) await enter(ready);
  }

  /** Nobody is typing in a tracker any more. */
  settle(): void {
    clearTimeout(this.typing?.timer);
    this.typing?.end();
    this.typing = null;
  }

  async snapshot(id: string): Promise<object | null> {
    await this.typing?.over;
    const { visit } = this;
    const found = await Promise.all([OBR.scene.items.getItems(), OBR.scene.getMetadata(), OBR.room.getMetadata()]);
    const [items, metadata, room] = found;
    if (visit !== this.visit || !this.ready || ownOf(metadata)?.id !== id) return null;
    if (this.typing) return this.snapshot(id);
    const tokens = tokensOf(items);
    this.read = { visit, gist: gist(tokens) };
    return { tokens, bare: !items.length, scene: sceneOf(metadata), room: roomOf(room) };
  }

  /** The writes answer the last snapshot. If the scene has changed since, they are dropped for the next answer. */
  async write(id: string, writes: Write[]): Promise<void> {
    const current = () => this.read.visit === this.visit && this.own?.id === id;
    this.writing = true;
    try {
      for (const { items, scene } of writes) {
        if (items && !(await this.updateTokens(items, current))) return;
        if (scene && current()) await OBR.scene.setMetadata(patched(this.metadata, scene));
      }
    } finally {
      this.writing = false;
    }
  }

  /** Whether all of them were made. */
  private async updateTokens(all: Update[], current: () => boolean): Promise<boolean> {
    const fresh = await OBR.scene.items.getItems();
    if (!current() || gist(tokensOf(fresh)) !== this.read.gist) return false;
    const updates = new Map((this.sparing ? all.slice(0, FEW.tokens) : all).map((update) => [update.id, update]));
    const recipe = (drafts: Item[]) => {
      for (const draft of drafts) {
        const { metadata = {}, visible = draft.visible } = updates.get(draft.id) ?? {};
        applyPatch(draft.metadata, metadata);
        draft.visible = visible;
      }
    };
    try {
      await OBR.scene.items.updateItems(
        fresh.filter(({ id }) => updates.has(id)),
        recipe,
      );
    } catch (thrown) {
      this.sparing ||= updates.size > FEW.tokens && causeOf(thrown).name === "RateLimitHit";
      throw thrown;
    }
    if (updates.size < all.length) await pause(FEW.everyMs);
    return updates.size === all.length;
  }

  /** A change by the GM's own hand. */
  async patchScene(patch: Fields): Promise<void> {
    const { visit } = this;
    await patiently(async () => visit === this.visit && OBR.scene.setMetadata(patched(this.metadata, patch)));
  }

  async patchTokens(ids: string[], patchOf: (item: Item) => Fields): Promise<void> {
    const recipe = (drafts: Item[]) => {
      for (const draft of drafts) applyPatch(draft.metadata, patchOf(draft));
    };
    const step = this.sparing ? FEW.tokens : ids.length;
    for (let from = 0; from < ids.length; from += step) {
      await patiently(() => OBR.scene.items.updateItems(ids.slice(from, from + step), recipe));
    }
  }

  /** With no table to ask: undoes our writes to the tracker, by the notes that the adapter left with them. */
  async giveBack(ended: boolean): Promise<void> {
    const { off, end } = fieldsOf(this.own?.lent);
    const borrowed = this.tokens.filter(({ metadata }) => fieldsOf(metadata[TOKEN_KEY]).lent).map(({ id }) => id);
    await this.patchTokens(borrowed, ({ metadata }) => {
      const { key, had, put, idle } = fieldsOf(fieldsOf(metadata[TOKEN_KEY]).lent);
      const entry = metadata[String(key)];
      const back = Object.entries(fieldsOf(had)).filter(([name]) => fieldsOf(entry)[name] === fieldsOf(put)[name]);
      const fields = { ...Object.fromEntries(back), ...(ended ? fieldsOf(idle) : {}) };
      return { [TOKEN_KEY]: { lent: null }, ...(entry && isTrackerKey(key) ? { [key]: fields } : {}) };
    });
    const theirs = Object.entries({ ...fieldsOf(off), ...(ended ? fieldsOf(end) : {}) });
    await this.patchScene({
      ...Object.fromEntries(theirs.filter(([key]) => SCENE_KEYS.includes(key))),
      ...(ended ? { [FIGHT_KEY]: null } : {}),
      [SCENE_KEY]: { lent: null, ...(ended ? { ended } : {}) },
    });
  }

  private wait(milliseconds: number): void {
    if (!this.typing) {
      let end = () => {};
      const over = new Promise<void>((resolve) => (end = resolve));
      this.typing = { over, end };
    }
    clearTimeout(this.typing.timer);
    this.typing.timer = setTimeout(() => this.settle(), milliseconds);
  }
}
