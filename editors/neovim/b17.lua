-- Babel-17 in Neovim 0.7 and later. Copy this file to ~/.config/nvim/plugin/.
local group = vim.api.nvim_create_augroup('b17', {})
local clients = {} -- by the project's folder
local lenses = vim.api.nvim_create_namespace('b17.lenses')
local drawn_by = {} -- the client whose lenses a buffer shows

-- Neovim's own lenses won't do: 0.12 ignores a refresh after an edit, and so keeps old verdicts.
local function draw_lenses(buffer, list)
  if not vim.api.nvim_buf_is_loaded(buffer) then
    return
  end
  vim.api.nvim_buf_clear_namespace(buffer, lenses, 0, -1)
  for _, lens in ipairs(list) do
    vim.api.nvim_buf_set_extmark(buffer, lenses, lens.range.start.line, 0, {
      virt_lines = { { { lens.command.title, 'Comment' } } },
      virt_lines_above = true,
      strict = false, -- the buffer may have shrunk since the request
    })
  end
end

-- The server asks for this whenever a verdict arrives or is withdrawn.
local function refresh_lenses(_, _, context)
  local client = vim.lsp.get_client_by_id(context.client_id)
  for buffer in pairs(client and client.attached_buffers or {}) do
    if vim.api.nvim_buf_is_loaded(buffer) then -- 0.7 still lists those that were wiped out
      drawn_by[buffer] = client.id
      local params = { textDocument = { uri = vim.uri_from_bufnr(buffer) } }
      vim.lsp.buf_request(buffer, 'textDocument/codeLens', params, function(_, list)
        draw_lenses(buffer, list or {})
      end)
    end
  end
  return vim.NIL
end

local function withdraw_lenses(_, _, client_id)
  for buffer, id in pairs(drawn_by) do
    if id == client_id then
      draw_lenses(buffer, {})
    end
  end
end

local function attach(event)
  local folder = vim.fn.fnamemodify(vim.api.nvim_buf_get_name(event.buf), ':p:h')
  local manifest = vim.fn.findfile('b17.yaml', vim.fn.escape(folder, ' ,') .. ';')
  -- The server keeps its cache where it starts, which should not be the standard library's folder.
  local root = manifest ~= '' and vim.fn.fnamemodify(manifest, ':p:h') or vim.fn.getcwd()
  local capabilities = vim.lsp.protocol.make_client_capabilities()
  capabilities.workspace.codeLens = { refreshSupport = true }
  local config = {
    name = 'b17c',
    cmd = { 'b17c', 'lsp' },
    cmd_cwd = root,
    root_dir = root,
    capabilities = capabilities,
    handlers = { ['workspace/codeLens/refresh'] = refresh_lenses },
    on_exit = vim.schedule_wrap(withdraw_lenses),
  }
  if vim.lsp.start then
    vim.lsp.start(config)
    return
  end
  if not (clients[root] and vim.lsp.get_client_by_id(clients[root])) then
    clients[root] = vim.lsp.start_client(config)
  end
  if clients[root] then
    vim.lsp.buf_attach_client(event.buf, clients[root])
    vim.bo[event.buf].omnifunc = 'v:lua.vim.lsp.omnifunc'
  end
end

for _, language in ipairs({ 'babel', 'b17' }) do
  vim.api.nvim_create_autocmd({ 'BufRead', 'BufNewFile' }, {
    group = group,
    pattern = '*.' .. language,
    command = 'setlocal filetype=' .. language,
  })
end
vim.api.nvim_create_autocmd('FileType', { group = group, pattern = 'babel,b17', callback = attach })
