// What a browser keeps between visits. Where storage is denied, as in some VTT frames, it lasts until the page closes.
const unstored = new Map<string, string | null>();

export function recall(name: string): string | null {
  if (unstored.has(name)) return unstored.get(name) ?? null;
  try {
    return localStorage.getItem(`whosup.${name}`);
  } catch {
    return null;
  }
}

/** `null` forgets. */
export function remember(name: string, value: string | null): void {
  try {
    if (value === null) localStorage.removeItem(`whosup.${name}`);
    else localStorage.setItem(`whosup.${name}`, value);
    unstored.delete(name);
  } catch {
    unstored.set(name, value);
  }
}
