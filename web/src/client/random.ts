/** 96 random bits. `crypto.randomUUID` needs a secure context, which a phone on the laptop's address is not. */
export function randomId(): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(12)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}
