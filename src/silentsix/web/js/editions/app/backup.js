/** All of this device's games, to a file and back. */

import { RefusedError } from "../../net/transport.js";
import { h } from "../../ui/dom.js";
import { t } from "../../ui/i18n.js";
import { button, dialog } from "../../ui/parts/controls.js";
import { downloadButton, fileButton } from "../../ui/parts/record-file.js";
import { openDialog, render } from "../../ui/shell.js";
import { host } from "./host.js";

const MOST_BYTES = 50_000_000;
const LICENSES = new URL("../../../licenses.txt", import.meta.url).href;

/** @param {() => void} onLoaded */
export function backupButton(onLoaded) {
  return button("swap", t("backup"), () => openDialog(backupDialog(onLoaded)));
}

/** @param {() => void} onLoaded */
function backupDialog(onLoaded) {
  let outcome = "";
  /** @param {File} file */
  const open = async (file) => {
    outcome = t("backup.loading");
    render();
    outcome = await load(file);
    onLoaded();
  };
  return () =>
    dialog("backup", t("backup"), [
      h("p", {}, t("backup.where")),
      downloadButton(allGames, "", t("backup.save")),
      fileButton(t("backup.load"), open),
      h("p", { role: "status" }, outcome),
      h("a.small", { href: LICENSES, target: "_blank" }, t("app.licenses")),
    ]);
}

async function allGames() {
  const name = `silent-six-games-${new Date().toLocaleDateString("sv")}.json`;
  return new File([await host.ask(null, ["save_games"])], name, { type: "application/json" });
}

/**
 * @param {File} file
 * @returns {Promise<string>} what happened, in words
 */
async function load(file) {
  /** @param {string | undefined} kind */
  const refused = (kind) => `${t("backup.refused")} ${file.name}: ${t(`record.${kind}`)}`;
  if (file.size > MOST_BYTES) return refused("too_large");
  try {
    const counts = { added: 0, ...(await host.json(["load_games"], file)) };
    const lines = Object.entries(counts).map(([end, count]) => t(`backup.${end}`, { count }));
    return lines.join(" ");
  } catch (error) {
    return refused((error instanceof RefusedError && error.detail?.kind) || "not_json");
  }
}
