/** Where a player is on the path, and which of its steps are open to them. */

/** @import { Profile, Step } from "./protocol.js" */

/** @typedef {Step & {stars: number, isOpen: boolean}} Place a step, as one player finds it */

/**
 * Only a puzzle holds up the way, since nothing else is sure to be won by thinking.
 * @param {Step[]} path
 * @param {Profile} profile
 */
export function progressOn(path, { stars, choices }) {
  const isDone = (/** @type {Step} */ step) => step.id in stars && step.kind !== "more";
  const unsolved = path.findIndex((step) => step.kind === "puzzle" && !isDone(step));
  const furthest = path.findLastIndex(isDone);
  const steps = path.map((step, at) => ({
    ...step,
    stars: stars[step.id] ?? 0,
    isOpen: choices.all_open || unsolved < 0 || at <= Math.max(unsolved, furthest + 1),
  }));
  return { steps, here: steps[furthest + 1] };
}

/** @type {(step: Step, profile: Profile) => string} */
export const scenarioOf = ({ id, kind }, { level }) => (kind === "more" ? `more-${level}` : id);

/**
 * The puzzle that follows a solved one with no need of the map, if any does.
 * @param {Step[]} path
 * @param {string} solved
 */
export function nextPuzzle(path, solved) {
  if (solved.startsWith("more")) return path.at(-1);
  const at = path.findIndex(({ id }) => id === solved);
  return at >= 0 && path[at + 1].idea === path[at].idea ? path[at + 1] : undefined;
}

/**
 * For a grown-up: how each idea that the player has met is going.
 * @param {Step[]} path
 * @param {Profile} profile
 */
export function ideasMet(path, { stars }) {
  const ideas = [...new Set(path.flatMap(({ idea }) => idea ?? []))].map((idea) => {
    const all = path.filter((step) => step.idea === idea).map(({ id }) => stars[id] ?? 0);
    const [solved, unaided] = [1, 3].map((least) => all.filter((n) => n >= least).length);
    return { idea, solved, unaided, count: all.length };
  });
  return ideas.filter(({ solved }) => solved > 0);
}
