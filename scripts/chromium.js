// Starts the Chromium that `chromium.sh` names, cut off from the network.

import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export function launch() {
  const finder = fileURLToPath(new URL("chromium.sh", import.meta.url));
  const found = execFileSync(finder, { encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] });
  return chromium.launch({
    executablePath: found.trim(),
    args: [
      "--disable-gpu",
      "--disable-quic",
      "--no-first-run",
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
      "--host-resolver-rules=MAP * ~NOTFOUND",
    ],
  });
}
