-- Runs before the specs. graze takes its allocator as it loads, so the meter goes in first.
require "meter"
require "graze"
require "rational"
require "geos"
