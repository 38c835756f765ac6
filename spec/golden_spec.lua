it("results are the same bits on every platform", function()
  local golden = require "spec.support.golden"
  assert.equal(golden.expected, golden.actual)
end)
