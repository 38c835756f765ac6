-- love spec/support/headless SCRIPT: runs a script inside LÖVE, with no window.
local succeeded, message = xpcall(function() dofile(arg[2]) end, debug.traceback)
if not succeeded then io.stderr:write(message, "\n") end
os.exit(succeeded and 0 or 1)
