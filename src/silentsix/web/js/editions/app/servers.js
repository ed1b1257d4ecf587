// The app's build replaces this with the servers that it was given. Until then there are none.

/** @type {{relays: string[], ice: RTCIceServer[]}} */
export const SERVERS = { relays: [], ice: [] };
