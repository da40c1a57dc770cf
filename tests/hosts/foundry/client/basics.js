// Hooks, collections and the handling of plain data.

const handlers = new Map();

function run(handler, args) {
  try {
    return handler(...args);
  } catch (error) {
    // Foundry logs a handler's error and goes on. Reporting it also fails the test.
    reportError(error);
  }
}

export const Hooks = {
  on(name, handler) {
    handlers.set(name, [...(handlers.get(name) ?? []), handler]);
    return handler;
  },
  once(name, handler) {
    const once = (...args) => {
      Hooks.off(name, once);
      return handler(...args);
    };
    return Hooks.on(name, once);
  },
  off(name, handler) {
    handlers.set(name, handlers.get(name)?.filter((each) => each !== handler) ?? []);
  },
  callAll(name, ...args) {
    for (const handler of handlers.get(name) ?? []) run(handler, args);
    return true;
  },
  call: (name, ...args) => (handlers.get(name) ?? []).every((handler) => run(handler, args) !== false),
};

/** A map that iterates over its values. */
export class Collection extends Map {
  [Symbol.iterator]() {
    return this.values();
  }
  get contents() {
    return [...this.values()];
  }
  find(test) {
    return this.contents.find(test);
  }
  filter(test) {
    return this.contents.filter(test);
  }
  map(change) {
    return this.contents.map(change);
  }
  some(test) {
    return this.contents.some(test);
  }
}

export const DELETE = { $delete: true };
const isObject = (value) => value?.constructor === Object;
const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);

export const randomID = () => Array.from({ length: 16 }, () => Math.floor(Math.random() * 36).toString(36)).join("");

export const getProperty = (object, path) => path.split(".").reduce((inner, key) => inner?.[key], object);

/** Dots in keys become nesting, at any depth. */
export function expand(value) {
  if (!isObject(value)) return value;
  const expanded = {};
  for (const [path, inner] of Object.entries(value)) {
    if (inner === undefined) continue;
    const keys = path.split(".");
    const last = keys.pop();
    let target = expanded;
    for (const key of keys) target = target[key] ??= {};
    if (!last.startsWith("-=")) target[last] = expand(inner);
    else if (game.release.generation < 14) target[last.slice(2)] = DELETE;
    else throw new Error("Keys are not removed with -= in version 14");
  }
  return expanded;
}

export function difference(source, changes) {
  const changed = {};
  for (const [key, value] of Object.entries(changes)) {
    if (same(value, DELETE)) {
      if (key in source) changed[key] = value;
    } else if (isObject(value) && isObject(source[key])) {
      const inner = difference(source[key], value);
      if (Object.keys(inner).length) changed[key] = inner;
    } else if (!same(source[key], value)) changed[key] = value;
  }
  return changed;
}

export function merge(target, changes) {
  for (const [key, value] of Object.entries(changes)) {
    if (same(value, DELETE)) delete target[key];
    else if (isObject(value) && isObject(target[key])) merge(target[key], value);
    else target[key] = structuredClone(value);
  }
  return target;
}

export function element(tag, properties = {}, ...children) {
  const { dataset, ...rest } = properties;
  const made = Object.assign(document.createElement(tag), rest);
  Object.assign(made.dataset, dataset);
  made.append(...children.filter((child) => child || child === 0));
  return made;
}
