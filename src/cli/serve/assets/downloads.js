// The download menu. The browser saves the files; the program writes none.

import { byId, element, showNotice } from "./dom.js";
import { call } from "./server.js";
import { currentTool } from "./tabs.js";

const menu = byId("downloads");

async function download(format) {
  const tool = currentTool();
  const { stem, extension, text, error } = await call("download", { lane: tool ? "tool" : "results", format });
  showNotice(error && `Nothing was downloaded: ${error}`);
  if (error) return;
  const href = URL.createObjectURL(new Blob([text]));
  const what = format === "toml" ? "changed" : (tool ?? "results");
  element("a", { href, download: `${stem}-${what}.${extension}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function close() {
  menu.open = false;
  menu.querySelector("summary").focus();
}

for (const button of menu.querySelectorAll("button")) {
  button.onclick = () => {
    close();
    download(button.dataset.format);
  };
}
menu.onkeydown = (event) => event.key === "Escape" && close();
addEventListener("click", (event) => menu.contains(event.target) || (menu.open = false));
