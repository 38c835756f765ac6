function love.conf(config)
  config.modules.window, config.modules.graphics = false, false
end

function love.errorhandler(fault) print("FAILED: " .. debug.traceback(tostring(fault))) end
