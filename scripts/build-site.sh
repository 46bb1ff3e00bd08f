#!/usr/bin/env bash
# Writes the whole program as a static site: scripts/build-site.sh FOLDER
# It needs clang, for SQLite, Node, to minify the page, and Rust's WebAssembly target. docs/site.md says more.
set -euo pipefail

[ $# = 1 ] || { echo "usage: $0 FOLDER" >&2; exit 2; }
# Only an earlier build is replaced.
if [ -n "$(ls -A "$1" 2>/dev/null)" ] && ! grep -qs 'understudy' "$1/service-worker.js"; then
  echo "error: $1 holds other files: name a new or empty folder" >&2
  exit 1
fi
command -v clang >/dev/null || { echo "error: clang is needed, to compile SQLite for the browser" >&2; exit 1; }
command -v npm >/dev/null || { echo "error: Node is needed, to minify the page" >&2; exit 1; }
mkdir -p "$1"
site=$(cd "$1" && pwd)
cd "$(dirname "$0")/.."

wanted=$(sed -n '/^name = "wasm-bindgen"$/{n;s/.*"\(.*\)"/\1/p;}' Cargo.lock)
PATH=$PWD/target/wasm-tools/bin:$PATH
[ "$(wasm-bindgen --version 2>/dev/null)" = "wasm-bindgen $wanted" ] ||
  CARGO_PROFILE_DEV_DEBUG=false cargo install --quiet --debug --force --root target/wasm-tools \
    --bin wasm-bindgen "wasm-bindgen-cli@$wanted"

export SQLITE_WASM_RS_FLAGS='-USQLITE_ENABLE_FTS5 -USQLITE_ENABLE_RTREE -USQLITE_ENABLE_SESSION
  -USQLITE_ENABLE_DBSTAT_VTAB -USQLITE_ENABLE_MATH_FUNCTIONS -USQLITE_ENABLE_PREUPDATE_HOOK
  -USQLITE_ENABLE_API_ARMOR -USQLITE_ENABLE_COLUMN_METADATA'
for unused in JSON WAL UTF16 AUTHORIZATION EXPLAIN TRACE PROGRESS_CALLBACK LOOKASIDE \
  COMPILEOPTION_DIAGS INTROSPECTION_PRAGMAS SCHEMA_PRAGMAS GENERATED_COLUMNS \
  {OR,LIKE}_OPTIMIZATION XFER_OPT AUTOMATIC_INDEX; do
  SQLITE_WASM_RS_FLAGS+=" SQLITE_OMIT_$unused"
done
export CC_wasm32_unknown_unknown=clang
command -v llvm-ar >/dev/null && export AR_wasm32_unknown_unknown=llvm-ar
# Messages of panics name their files, so the builder's own folders are left out.
export CARGO_ENCODED_RUSTFLAGS=$'-Ctarget-feature=+simd128\x1f'"--remap-path-prefix=${CARGO_HOME:-$HOME/.cargo}=cargo"
build() { scripts/wasm-cargo.sh build --locked --profile site --no-default-features "$@"; }
build --bin site-tasks --features site-tasks
# The first module holds no search, and the gallery waits for it.
small=(--config 'profile.site.opt-level="z"')
for package in understudy cozy-chess cozy-chess-types crc32fast deunicode esca memchr serde_json strsim toml toml_parser; do
  small+=(--config "profile.site.package.$package.opt-level=\"z\"")
done
build --bin site-session --features site "${small[@]}"

page=src/ui/web/page
stage=target/wasm/stage
rm -rf $stage && mkdir -p $stage/page
for module in session tasks; do
  wasm-bindgen --target web --no-typescript --remove-name-section --remove-producers-section \
    --out-dir $stage/page --out-name "$module-module" "target/wasm/wasm32-unknown-unknown/site/site-$module.wasm"
done
cp $page/*.{js,css} $page/icon.svg $stage/page
# Its api.js is the second transport, and takes the place of the first.
cp src/ui/site/page/*.{js,css,png} $stage/page
echo "export const TASKS_BYTES = $(wc -c <$stage/page/tasks-module_bg.wasm);" >$stage/page/sizes.js
[ -x node_modules/.bin/esbuild ] || npm ci --silent
node_modules/.bin/esbuild $stage/page/*.{js,css} --minify --log-level=warning --outdir=$stage/page --allow-overwrite

# Each version's files have a folder of their own, so that no cache can mix two.
version=v$(cat $page/index.html $page/*.{svg,txt} src/ui/site/*.* $stage/page/* | cksum | cut -d' ' -f1)
mv $stage/page "$stage/$version"
while IFS= read -r line; do
  case $line in
  *'<!-- preloads -->'*)
    cat src/ui/site/head.html
    for file in $page/*.js; do
      [ "$file" = $page/scheme.js ] || grep -qxF "${file##*/}" $page/on-demand.txt ||
        echo "<link rel=\"modulepreload\" href=\"page/${file##*/}\">"
    done
    ;;
  *'<!-- drawings -->'*)
    echo "${line%%<!--*}" && cat src/coach/pieces.svg $page/{emblems,icons}.svg && echo "${line##*-->}"
    ;;
  *) echo "$line" ;;
  esac
done <$page/index.html | sed "s|=\"page/|=\"$version/|g" >$stage/index.html
sed "s|\"page/|\"$version/|g" src/ui/site/manifest.json >$stage/manifest.json
files=$(cd $stage && printf '"%s", ' manifest.json "$version"/*)
{
  echo "const VERSION = \"$version\";"
  echo "const FILES = [$files];"
  cat src/ui/site/service-worker.js
} >$stage/service-worker.js

rm -rf "${site:?}"/v[0-9]*[0-9]
cp -R $stage/. "$site"
echo "The site is in $site. To try it: python3 -m http.server --directory '$site'" >&2
