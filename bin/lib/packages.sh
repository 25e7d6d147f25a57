# shellcheck shell=bash
# Find the system packages that are missing, and install them.  Packages have Debian's names, but
# are recognised by their files, so a copy from anywhere else will do.

has_program() { command -v "$1" >/dev/null; }

has_header() {
  local prefix IFS=:
  for prefix in /usr /usr/local /opt/homebrew /opt/local ${CMAKE_PREFIX_PATH:-}; do
    [[ -e $prefix/include/$1 ]] && return
  done
  return 1
}

has_package() {
  case $1 in
    emacs | emacs-nox) has_program "${EMACS:-emacs}" ;;
    g++) [[ -n ${CXX:-} ]] || has_program c++ || has_program g++ || has_program clang++ ;;
    nlohmann-json3-dev) has_header nlohmann/json.hpp ;;
    libyaml-cpp-dev) has_header yaml-cpp/yaml.h ;;
    catch2) has_header catch2/catch.hpp || has_header catch2/catch_all.hpp ;;
    texinfo) has_program makeinfo ;;
    elpa-*) compgen -G "/usr/share/emacs/site-lisp/elpa-src/${1#elpa-}-[0-9]*" >/dev/null ;;
    *) has_program "$1" ;;
  esac
}

missing_among() {
  local package
  for package; do
    has_package "$package" || printf ' %s' "$package"
  done
}

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# need_packages REQUIRED... [-- OPTIONAL...]
# The optional ones never stop anything: they only come along when apt has to run.
need_packages() {
  local required=() missing optional
  while (($#)) && [[ $1 != -- ]]; do
    required+=("$1")
    shift
  done
  missing=$(missing_among "${required[@]}")
  [[ -n $missing ]] || return 0
  optional=$(missing_among "${@:2}")

  has_program apt-get || die "install these packages (Debian's names), then try again:$missing"
  ((EUID == 0)) || has_program sudo || die "as root, run: apt-get install$missing$optional"
  say "installing the missing packages:$missing$optional"
  # One unreachable source makes the update fail, though the others may have all we need.
  as_root apt-get -qq update >&2 </dev/null || say "could not update every package list"
  # shellcheck disable=SC2086  # The lists are meant to split into names.
  as_root env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300 \
    install --no-install-recommends $missing $optional >&2 </dev/null ||
    die "could not install:$missing"
}
