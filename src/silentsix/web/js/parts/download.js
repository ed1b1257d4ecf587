/** Saves a finished game as a record file. */

import { t } from "../i18n.js";
import { showError } from "../shell.js";
import { transport } from "../transport.js";
import { button } from "./controls.js";

/**
 * @param {string} code
 * @param {number} number
 */
export function downloadButton(code, number) {
  /** @param {Blob} file */
  const save = (file) => {
    const link = document.createElement("a");
    link.href = URL.createObjectURL(file);
    link.download = `silent-six-${new Date().toISOString().slice(0, 10)}-${number}.json`;
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  };
  const download = () => transport.record(code, number).then(save, showError);
  return button("download", t("download"), download, { kind: "round" });
}
