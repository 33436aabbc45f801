-- Babel-17 in Neovim 0.7 and later. Copy this file to ~/.config/nvim/plugin/.
local group = vim.api.nvim_create_augroup('b17', {})
local clients = {} -- by the project's folder

-- The server asks for this whenever a verdict arrives or is withdrawn.
local function refresh_lenses(_, _, context)
  local client = vim.lsp.get_client_by_id(context.client_id)
  for buffer in pairs(client and client.attached_buffers or {}) do
    local params = { textDocument = { uri = vim.uri_from_bufnr(buffer) } }
    vim.lsp.buf_request(buffer, 'textDocument/codeLens', params, vim.lsp.codelens.on_codelens)
  end
  return vim.NIL
end

local function attach(event)
  local folder = vim.fn.fnamemodify(vim.api.nvim_buf_get_name(event.buf), ':p:h')
  local manifest = vim.fn.findfile('b17.yaml', vim.fn.escape(folder, ' ,') .. ';')
  local root = manifest ~= '' and vim.fn.fnamemodify(manifest, ':p:h') or folder
  local capabilities = vim.lsp.protocol.make_client_capabilities()
  capabilities.workspace.codeLens = { refreshSupport = true }
  local config = {
    name = 'b17c',
    cmd = { 'b17c', 'lsp' },
    cmd_cwd = vim.fn.isdirectory(root) == 1 and root or nil,
    root_dir = root,
    capabilities = capabilities,
    handlers = { ['workspace/codeLens/refresh'] = refresh_lenses },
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
