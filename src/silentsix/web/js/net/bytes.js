/** Bytes as text, and back. */

/** @param {number} bytes */
export function randomHex(bytes) {
  // Not `randomUUID`: browsers withhold that from a plain http page on the home network.
  return hex(crypto.getRandomValues(new Uint8Array(bytes)).buffer);
}

/** @param {ArrayBuffer} bytes */
export function hex(bytes) {
  return [...new Uint8Array(bytes)].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** @param {string} text */
export const unhex = (text) =>
  Uint8Array.from(text.match(/../g) ?? [], (pair) => Number.parseInt(pair, 16));

/** @param {string} text */
export const utf8 = (text) => new TextEncoder().encode(text);
