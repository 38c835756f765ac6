# `make site` gathers the pages first, with build.sh.
site_name: graze
site_description: Exact, fast 2D collision detection and movement for Lua games
docs_dir: ../../build/pages
site_dir: ../../build/site
strict: true
theme:
  name: material
  font: false
  palette: { primary: blue grey }
  features: [navigation.sections]
extra_css: [style.css]
markdown_extensions:
  - tables
  - pymdownx.highlight
  - pymdownx.superfences
  - toc: { permalink: true }
nav:
  - Home: index.md
  - tutorial.md
  - playground.md
  - Guides:
      - segments.md
      - shapes.md
      - world.md
      - moving.md
      - platformer.md
      - bodies.md
      - paths.md
      - polygons.md
      - tiled.md
      - rollback.md
      - combat.md
      - recipes.md
  - Switching:
      - bump.md
      - physics.md
  - Shipping:
      - love.md
      - embedding.md
  - Reference:
      - Overview: reference/README.md
      - reference/segments.md
      - reference/shapes.md
      - reference/world.md
      - reference/queries.md
      - reference/moving.md
      - reference/character.md
      - reference/bodies.md
      - reference/paths.md
      - reference/polygon.md
      - reference/saving.md
      - reference/tiled.md
      - reference/debugdraw.md
      - reference/bump.md
  - In depth:
      - limits.md
      - performance.md
      - solver.md
      - mover.md
      - format.md
      - development.md
