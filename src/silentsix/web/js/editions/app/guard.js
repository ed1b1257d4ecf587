// Starts the app, or says why it cannot. The build puts this inside the page, so it works when no
// other file has come. It keeps to the JavaScript of 2015, for browsers too old for the rest.

/** @param {string} trouble */
function giveUp(trouble) {
  const app = document.getElementById("app");
  if (!app) return addEventListener("DOMContentLoaded", () => giveUp(trouble));
  if (app.firstChild) return;
  const wishes = [chosenLanguage()].concat(navigator.languages || navigator.language, "en");
  const language = wishes.map((tag) => String(tag).split("-")[0]).filter((code) => WORDS[code])[0];
  app.innerHTML =
    '<main class="sheet"><div class="panel message" role="alert">' +
    '<h1></h1><button class="button go"></button></div></main>';
  const button = app.getElementsByTagName("button")[0];
  app.getElementsByTagName("h1")[0].textContent = WORDS[language][`trouble.${trouble}`];
  button.textContent = WORDS[language]["trouble.again"];
  button.onclick = () => location.reload();
  document.documentElement.lang = language;
}

function chosenLanguage() {
  try {
    return JSON.parse(localStorage.silentsix).language;
  } catch (_) {
    return null;
  }
}

// A web host or an extension may add things of its own, and those may fail.
function onError(event) {
  const source = event.filename || event.target.src || event.target.href;
  if (String(source).indexOf(`/${MAIN.split("/")[0]}/`) < 0) return;
  // This browser has passed the test below, so a file that it cannot read is damaged.
  if (event.error) return giveUp(event.error instanceof SyntaxError ? "upload" : "download");
  fetch(source).then(
    (answer) => giveUp(answer.status === 403 || answer.status === 404 ? "upload" : "download"),
    () => giveUp("download"),
  );
}

// As new as anything else that the page and Pyodide need.
if ("toSorted" in []) {
  addEventListener("error", onError, true);
  document.head.append(
    Object.assign(document.createElement("script"), { type: "module", src: MAIN }),
  );
} else {
  giveUp("old_browser");
}
