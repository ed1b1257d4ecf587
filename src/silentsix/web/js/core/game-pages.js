/** One of a device's lists of games, which the host gives a page at a time. */

/** @import { ListedGame } from "./protocol.js" */

/**
 * Its latest games: a page, or as many as it takes.
 * @param {(skip: number) => Promise<{games: ListedGame[], total: number}>} askPage
 * @param {(games: ListedGame[]) => boolean} isEnough
 */
export async function readGames(askPage, isEnough) {
  /** @type {Map<string, ListedGame>} a game that ends meanwhile pushes another onto the next page */
  const found = new Map();
  for (let skip = 0; ; ) {
    const page = await askPage(skip);
    for (const game of page.games) found.set(`${game.code} ${game.number}`, game);
    skip += page.games.length;
    const games = [...found.values()];
    if (skip >= page.total || page.games.length === 0) return { games, total: games.length };
    if (isEnough(games)) return { games, total: page.total };
  }
}
