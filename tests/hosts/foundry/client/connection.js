// The page's one socket to the stand-in's server.

const address = new URL(`socket${location.search}`, location.href.replace(/^http/, "ws"));
const socket = new WebSocket(address);
const waiting = new Map();
const listeners = new Map();
let requests = 0;
let held = [];

export const send = (message) => socket.send(JSON.stringify(message));
export const listen = (event, listener) => listeners.set(event, listener);

export const ask = (message) =>
  new Promise((resolve, reject) => {
    waiting.set(++requests, { resolve, reject });
    send({ ...message, request: requests });
  });

function receive(message) {
  const asker = message.event === "emit" ? undefined : waiting.get(message.request);
  waiting.delete(message.request);
  const result = listeners.get(message.event)?.(message);
  if (message.event === "refused") asker.reject(new Error(message.reason));
  else asker?.resolve(result);
}

export const joined = new Promise((resolve) => {
  socket.onmessage = ({ data }) => {
    const message = JSON.parse(data);
    if (message.event === "world") resolve(message);
    else if (held) held.push(message);
    else receive(message);
  };
});

/** Lets through what arrived while the world was being set up. */
export function open() {
  const backlog = held;
  held = null;
  backlog.forEach(receive);
}

export const world = await joined;
export const doubt = (name) => world.doubts.includes(name);
