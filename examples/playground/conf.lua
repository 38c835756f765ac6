---@param config table
function love.conf(config)
  config.identity = "graze-playground"
  config.window.title, config.window.width, config.window.height, config.window.msaa =
    "graze", 960, 640, 4
end
