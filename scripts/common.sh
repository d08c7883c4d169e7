# shellcheck shell=bash
# Sourced by the entry scripts: where things are, and what scripts/setup has installed.
# shellcheck disable=SC2034  # The variables are for the scripts that source this file.

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
PACKAGES=$ROOT/third_party/packages

# Absolute, because virtual environments and conda prefixes record their own path.
DEPS=$(realpath -ms "${URCHIN_DEPS:-${XDG_CACHE_HOME:-$HOME/.cache}/urchin}")
VENV=$DEPS/venv
DPCPP_ROOT=$DEPS/dpcpp-2025.3
POCL_ROOT=$DEPS/pocl-7.1

say() { printf '%s: %s\n' "${0##*/}" "$*" >&2; }

die() {
  say "$@"
  exit 1
}

# Prints the entries of a list in third_party/packages, one a line.
package_list() { sed -E '/^[[:space:]]*(#|$)/d' "$PACKAGES/$1.txt"; }

# Prints the path of a conda client, or fails if none is on PATH.
conda_client() { type -P micromamba || type -P mamba || type -P conda; }

# Succeeds if a conda prefix, such as $DPCPP_ROOT, is complete and holds the pinned versions.
conda_prefix_ready() {
  local prefix=$1 pin
  [[ ! -e $prefix.incomplete ]] || return 1
  for pin in $(package_list "conda-${prefix##*/}"); do
    (cd "$prefix/conda-meta" 2>/dev/null && compgen -G "${pin/=/-}-*.json" >/dev/null) || return 1
  done
}
