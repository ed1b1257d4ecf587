/** The page's one list of players. */

import { Players } from "../core/players.js";
import { prefs } from "../device/storage.js";
import { randomHex } from "../net/bytes.js";
import { transport } from "../net/transport.js";

export const newPlayerId = () => randomHex(8);

export const players = new Players(prefs, () => transport.players, newPlayerId);
