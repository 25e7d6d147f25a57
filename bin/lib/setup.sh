# shellcheck shell=bash
# The set-up that the commands in bin/ share.  It writes only to standard error.  After
#
#   source "$(dirname "$(readlink -f "$0")")/lib/setup.sh"
#   set_up_game
#
# the module is up to date in $build, and $lisp holds the Lisp as compiled by $emacs.

set -euo pipefail

root=$(CDPATH='' cd -P "${BASH_SOURCE[0]%/*}/../.." && pwd)
build=$root/build
emacs=${EMACS:-emacs}

say() { printf 'asm-blox: %s\n' "$*" >&2; }

die() {
  say "$@"
  exit 2
}

source "$root/bin/lib/packages.sh"

cores() { nproc 2>/dev/null || getconf _NPROCESSORS_ONLN; }

# Like need_packages, with all that building and running the game takes.
need_game_packages() {
  local emacs_package=emacs-nox
  [[ -z ${DISPLAY:-}${WAYLAND_DISPLAY:-} ]] || emacs_package=emacs
  [[ -z ${EMACS:-} ]] || has_program "$EMACS" || die "EMACS is \"$EMACS\", which is not a program"
  need_packages "$emacs_package" g++ make cmake nlohmann-json3-dev libyaml-cpp-dev "$@"
}

# Run a command while no other set-up is at work in this checkout.
exclusively() {
  mkdir -p "$build" || die "cannot write to $build"
  (
    if has_program flock; then flock 9; fi
    "$@" 9>&-
  ) 9>"$build/lock" >&2 </dev/null
}

# Ask Emacs for the value of a Lisp expression.
ask_emacs() { "$emacs" -Q --batch -L "$root/lisp" -l asm-blox-native-build --eval "(princ $1)"; }

# configure FOLDER [CMAKE-OPTION...]; $ASM_BLOX_CMAKE_OPTIONS adds more.
configure() {
  local folder=$1 include
  shift
  # CMake refuses a cache that was made before the checkout moved.
  grep -qsxF "CMAKE_HOME_DIRECTORY:INTERNAL=$root" "$folder/CMakeCache.txt" ||
    rm -rf "$folder/CMakeCache.txt" "$folder/CMakeFiles"
  include=$(ask_emacs '(or (asm-blox--header-directory) "")') || die "$emacs cannot run asm-blox"
  # shellcheck disable=SC2086  # The options are meant to split.
  cmake -S "$root" -B "$folder" --log-level=WARNING \
    ${include:+"-DEMACS_MODULE_INCLUDE_DIR=$include"} "$@" ${ASM_BLOX_CMAKE_OPTIONS:-} ||
    die "CMake could not configure the build"
}

# build_targets FOLDER TARGET...
build_targets() {
  cmake --build "$1" --parallel "$(cores)" --target "${@:2}" || die "the build failed"
}

module_file() {
  local file
  for file in "$build"/asm-blox-native.{so,dylib,dll}; do
    [[ -f $file ]] && echo "$file" && return
  done
}

module_is_fresh() {
  local module
  module=$(module_file) &&
    [[ -z $(find "$root/module" -type f -newer "$module" ! -name '[.#]*' ! -name '*~') ]]
}

build_module() {
  # Another command may have done it while this one waited for its turn.
  module_is_fresh && return
  say "building the native module"
  if [[ -f $build/CMakeCache.txt ]]; then
    configure "$build"
  else
    configure "$build" -DASM_BLOX_TESTS=OFF -DASM_BLOX_GROUP_SIZE="${first_group_size:-1}"
  fi
  build_targets "$build" asm-blox-native
  # A change that needed no relinking has been dealt with too.
  touch "$(module_file)"
}

# Each Emacs has its own compiled Lisp, as one version cannot be trusted to read another's.
lisp_folder() {
  local program
  program=$(readlink -f "$(command -v "$emacs")")
  echo "$build/lisp/for${program//[^[:alnum:].]/-}"
}

lisp_checksum() { { echo "$root" "$root"/lisp/*.el && cat "$root"/lisp/*.el; } | cksum; }

lisp_is_fresh() {
  [[ $lisp/checksum -nt $(command -v "$emacs") && $(<"$lisp/checksum") == "$(lisp_checksum)" ]]
}

# Macros cross files, so any change compiles them all.  The links lead from the compiled files
# back to the checkout, where the puzzles are.
compile_lisp() {
  lisp_is_fresh && return
  say "compiling the Lisp"
  local checksum new=$lisp.new
  checksum=$(lisp_checksum)
  rm -rf "$new"
  mkdir -p "$new"
  ln -s "$root"/lisp/*.el "$new"
  "$emacs" -Q --batch -L "$new" -f batch-byte-compile "$new"/*.el || die "the Lisp does not compile"
  echo "$checksum" >"$new/checksum"
  rm -rf "$lisp"
  mv "$new" "$lisp"
}

set_up_lisp() {
  lisp=$(lisp_folder)
  lisp_is_fresh || exclusively compile_lisp
}

set_up_game() {
  if ! has_program "$emacs" || ! module_is_fresh; then
    need_game_packages -- texinfo
    exclusively build_module
  fi
  set_up_lisp
}
