-- Drives `opflip lsp` from a headless Neovim, in a project whose run has left one survivor.

local function wait(what, holds)
  assert(vim.wait(60000, holds, 50), "never saw " .. what)
end

local function only()
  local all = vim.diagnostic.get(0)
  return #all == 1 and all[1] or {}
end

local function act(verb)
  vim.lsp.buf.code_action({
    apply = true,
    filter = function(action) return vim.startswith(action.title, verb) end,
  })
end

local function test()
  vim.cmd.edit("src/main/java/example/RollerCoaster.java")
  wait("the survivor", function() return only().lnum == 5 and only().col == 15 and only().end_col == 28 end)

  vim.api.nvim_buf_set_lines(0, 0, 0, true, { "// Not saved." })
  vim.diagnostic.reset()
  wait("it move", function() return only().lnum == 6 end)

  vim.api.nvim_win_set_cursor(0, { 7, 22 })
  local hover = vim.lsp.buf_request_sync(0, "textDocument/hover", vim.lsp.util.make_position_params(0, "utf-16"))
  assert(hover[1].result.contents.value:find("never 120", 1, true), vim.inspect(hover))

  act("Accept")
  wait("it accepted", function() return only().severity == vim.diagnostic.severity.HINT end)

  act("Silence")
  wait("the comment", function() return vim.fn.getline(7):find("// opflip:ignore", 1, true) ~= nil end)
  vim.cmd.undo()

  vim.fn.system({ "sh", "kill.sh" })
  assert(vim.v.shell_error == 0, "the new test does not compile")
  vim.api.nvim_win_set_cursor(0, { vim.fn.search("length >= 120"), 22 })
  wait("the undo", function() return only().lnum == vim.fn.line(".") - 1 end)
  act("Recheck")
  wait("it die", function() return #vim.diagnostic.get(0) == 0 end)
end

local passed, failure = pcall(test)
io.stdout:write(passed and "Neovim: passed\n" or failure .. "\n")
os.exit(passed and 0 or 1)
