-- For Neovim 0.11 or later. Add it to init.lua.
vim.lsp.config("opflip", {
  cmd = { "opflip", "lsp" },
  filetypes = { "java", "kotlin", "scala" },
  root_markers = { ".git", "opflip-reports" },
})
vim.lsp.enable("opflip")
