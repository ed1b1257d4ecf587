/** The one owner of the microphone. An iPhone mutes a page's first stream if it opens a second. */

/** Unfiltered but for echo, which is how the speech detector was measured. */
const WANTED = { echoCancellation: true, noiseSuppression: false, autoGainControl: false };

let lent = /** @type {MediaStreamTrack[]} */ ([]);
/** @type {Promise<unknown>} */
let asking = Promise.resolve();

/**
 * A track of the borrower's own, to mute or send as it likes. It ends when `signal` aborts, and the
 * device is let go with the last of them. If it is unplugged, each track gets an `ended` event.
 * @param {AbortSignal} signal
 */
export function borrowMicrophone(signal) {
  const borrowing = asking.then(async () => {
    signal.throwIfAborted();
    lent = lent.filter((track) => track.readyState === "live");
    const track = lent[0]?.clone() ?? (await open());
    lent.push(track);
    track.enabled = true;
    signal.addEventListener("abort", () => track.stop());
    if (signal.aborted) track.stop();
    signal.throwIfAborted();
    return track;
  });
  asking = borrowing.catch(() => {});
  return borrowing;
}

async function open() {
  const stream = await navigator.mediaDevices.getUserMedia({ audio: WANTED });
  return stream.getAudioTracks()[0];
}
