#!/bin/sh
# Builds the manual into build/site. The pages are written to be read in the checkout, so a copy of them is
# fitted to the site first.
set -eu
pages=build/pages
rm -rf $pages
mkdir $pages
cp -R docs/*.md docs/*.svg docs/*.png docs/reference tools/site/style.css $pages
sed -e 's|](docs/|](|g' -e 's|](LICENSE)|](../LICENSE)|' README.md >$pages/index.md
sed -i 's|](\.\./README\.md|](index.md|g' $pages/*.md

# A file of the checkout that a page links to becomes a page too.
for file in $(grep -oh '](\.\./[^)]*' $pages/*.md | cut -c6- | sort -u); do
  mkdir -p "$pages/source/$(dirname "$file")"
  { printf '# %s\n\n```%s\n' "$file" "${file##*.}"; cat "$file"; echo '```'; } >"$pages/source/$file.md"
done
sed -i 's|](\.\./\([^)]*\))|](source/\1.md)|g' $pages/*.md

# The playground takes the place of its picture, with its canvas filling the frame.
sh web/pack.sh examples/playground $pages/play --compatibility
sed -i 's|</head>|<style>h1, footer { display: none } canvas { position: fixed; inset: 0; width: 100% !important; height: 100% !important }</style>&|' $pages/play/index.html
sed -i 's|^!\[.*|<iframe src="../play/index.html" title="The playground" style="width: 100%; aspect-ratio: 3 / 2; border: 0"></iframe>|' $pages/playground.md

mkdocs build --config-file tools/site/mkdocs.yml
