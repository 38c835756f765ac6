function love.conf(config)
  config.identity = "graze-test"
  for name in pairs(config.modules) do
    config.modules[name] = name == "thread"
  end
end
