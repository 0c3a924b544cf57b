// Starts `opflip lsp`, which does all else.

const { workspace } = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

/** @param {import("vscode").ExtensionContext} context */
exports.activate = (context) => {
  const command = workspace.getConfiguration("opflip").get("executable", "opflip");
  const documentSelector = [{ scheme: "file", pattern: "**/*.{java,kt,scala}" }];
  const client = new LanguageClient("opflip", { command, args: ["lsp"] }, { documentSelector });
  context.subscriptions.push(client);
  return client.start();
};
