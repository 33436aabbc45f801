-- What test_neovim.py has Neovim do, in the project of served.py.
local function await(what, condition)
  assert(vim.wait(120000, condition, 10), 'waited in vain for ' .. what)
end

local function lenses()
  local namespace = vim.api.nvim_get_namespaces()['b17.lenses']
  return vim.api.nvim_buf_get_extmarks(0, namespace, 0, -1, { details = true })
end

local function await_lens(start)
  await('the lens ' .. start, function()
    local lens = table.remove(lenses())
    return lens and vim.startswith(lens[4].virt_lines[1][1][1], start)
  end)
end

local function await_code(code)
  await(code, function()
    return (vim.diagnostic.get(0)[1] or {}).code == code
  end)
end

local function session()
  vim.cmd('edit app.babel')
  await_lens('proved')

  vim.fn.search('larger')
  vim.lsp.buf.definition()
  await('the jump', function()
    return vim.fn.expand('%:t') == 'util.babel'
  end)
  assert(vim.fn.expand('<cword>') == 'larger')

  vim.cmd('%s/a > b/a < b/')
  await_code('E-PROOF-POST')
  await_lens('refuted')

  vim.cmd([[%s/if a < b/assert len("😀") == 4; if a > c/]])
  await_code('E-TYPE-002')
  local slip = vim.diagnostic.get(0)[1]
  assert(vim.fn.getline(slip.lnum + 1):sub(slip.col + 1, slip.end_col) == 'c')
  vim.cmd([[%s/assert len("😀") == 4; if a > c/if a > b/]])
  await_lens('proved')

  vim.fn.search('larger(')
  vim.lsp.buf.rename('most')
  await('the rename', function()
    return vim.fn.search('fn most', 'n') > 0
  end)
  vim.cmd('wall')

  await_lens('proved')
  local client = assert(vim.lsp.get_client_by_id(1))
  assert(vim.tbl_count(client.attached_buffers) == 2, 'a project has one server')
  vim.cmd('bwipeout app.babel')
  vim.cmd('%s/a > b/a < b/')
  await_lens('refuted')
  client.stop()
  await('the lenses to go with their server', function()
    return #lenses() == 0
  end)
end

local ok, problem = pcall(session)
if not ok then
  io.stderr:write(problem, '\n')
end
vim.cmd(ok and 'qall!' or 'cquit')
