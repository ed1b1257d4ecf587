/** The page as a server gives it. */

import { clock } from "../device/clock.js";
import { prefs } from "../device/storage.js";
import { randomHex } from "../net/bytes.js";
import { httpTransport, recallToken } from "../net/http.js";
import { useTransport } from "../net/transport.js";
import { chooseScreen, startPage } from "../ui/page.js";

prefs.load(randomHex(32));
const socket = new URL("ws", document.baseURI).href.replace(/^http/, "ws");
useTransport(httpTransport(prefs, clock, socket));
await startPage(chooseScreen, recallToken(prefs, clock));
