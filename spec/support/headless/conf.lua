function love.conf(config)
  for name in pairs(config.modules) do
    config.modules[name] = name == "event" or name == "data" or name == "math" or name == "physics"
  end
end
