// The bridge's channel, over Owlbear's broadcasts: public, and at most 16 kB each.
import OBR from "@owlbear-rodeo/sdk";
import type { Channel, Peer } from "../../web/src/bridge/host";
import { Pace, patiently } from "./limits";
import { fieldsOf } from "./metadata";

const CHANNEL = "app.whosup/table";
const PART_BYTES = 15_000;
/** Room for the view of a fight of a thousand. A player has nothing long to say. */
const MAX_PARTS = 40;
const MAX_UNPACKED_BYTES = 8_000_000;

async function pack(bytes: Uint8Array<ArrayBuffer>): Promise<string> {
  const zipped = new Response(new Blob([bytes]).stream().pipeThrough(new CompressionStream("gzip")));
  return btoa(Array.from(new Uint8Array(await zipped.arrayBuffer()), (byte) => String.fromCharCode(byte)).join(""));
}

function unpack(text: string): Promise<unknown> {
  let size = 0;
  const bounded = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      size += chunk.length;
      if (size > MAX_UNPACKED_BYTES) throw new RangeError("the message is too long");
      output.enqueue(chunk);
    },
  });
  const zipped = new Blob([Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0))]).stream();
  return new Response(zipped.pipeThrough(new DecompressionStream("gzip")).pipeThrough(bounded)).json();
}

export class Broadcasts implements Channel {
  readonly whispers = false;
  private readonly pace = new Pace();
  private outbox: Promise<unknown> = Promise.resolve();
  private inbox: Promise<unknown> = Promise.resolve();
  /** By connection, the parts so far of its long message. */
  private readonly begun = new Map<string, string[]>();

  /** A sender is whoever Owlbear says has that connection, never what a message claims. */
  constructor(private readonly peerAt: (connection: string) => Promise<Peer | undefined>) {}

  send(message: unknown): Promise<void> {
    const sent = this.outbox.then(() => this.post(JSON.stringify(message)));
    this.outbox = sent.catch(() => null);
    return sent;
  }

  listen(listener: (message: unknown, sender: Peer) => void): () => void {
    return OBR.broadcast.onMessage(CHANNEL, ({ data, connectionId }) => {
      const hear = async () => {
        const sender = await this.peerAt(connectionId);
        const message = sender && (await this.read(data, connectionId, sender));
        if (message) listener(message, sender);
      };
      // Any extension can send anything here.
      this.inbox = this.inbox.then(hear).catch(() => null);
    });
  }

  private async post(json: string): Promise<void> {
    const bytes = new TextEncoder().encode(json);
    if (bytes.length <= PART_BYTES) return this.broadcast({ whole: JSON.parse(json) });
    const text = await pack(bytes);
    const of = Math.ceil(text.length / PART_BYTES);
    for (let part = 0; part < of; part++) {
      await this.broadcast({ part, of, text: text.slice(part * PART_BYTES, (part + 1) * PART_BYTES) });
    }
  }

  private async broadcast(data: unknown): Promise<void> {
    await this.pace.turn();
    await patiently(() => OBR.broadcast.sendMessage(CHANNEL, data));
  }

  private read(data: unknown, connection: string, sender: Peer): unknown {
    const { whole, part, of, text } = fieldsOf(data);
    if (whole || !sender.gm || typeof text !== "string") return whole;
    const parts = part === 0 ? [] : (this.begun.get(connection) ?? []);
    this.begun.delete(connection);
    if (part !== parts.length || parts.push(text) > MAX_PARTS) return null;
    if (parts.length === of) return unpack(parts.join(""));
    this.begun.set(connection, parts);
    return null;
  }
}
