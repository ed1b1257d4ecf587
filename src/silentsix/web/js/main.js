/** The page as a server gives it. The app starts from app/main.js. */

import { chooseScreen, startPage } from "./page.js";
import { httpTransport, recallToken } from "./transport/http.js";
import { useTransport } from "./transport.js";

useTransport(httpTransport);
await startPage(chooseScreen, recallToken());
