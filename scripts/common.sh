# shellcheck shell=bash
# Set-up shared by the scripts. It reads no standard input and writes only to standard error.

root=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")
build=${EXACTMIRRORS_BUILD_DIR:-build}
[[ $build == /* ]] || build=$root/$build
# Tools, other projects' builds and the compilers' output are kept here, for all checkouts.
cache=$(readlink -m "${EXACTMIRRORS_CACHE:-${XDG_CACHE_HOME:-${HOME:-$build}/.cache}/exactmirrors}")

# Debian and Ubuntu packages that building and testing need. The static link needs the last two.
# shellcheck disable=SC2034 # used by the scripts that source this one
packages=(gcc g++ make cmake libcadical-dev libglpk-dev libjansson-dev libuv1-dev libutf8proc-dev
    libcmocka-dev liblemon-dev
    libltdl-dev zlib1g-dev)
# The outside solvers that the tests give the exports to, and the tools that the docs call.
# shellcheck disable=SC2034
test_packages=(picosat python3 cadical clasp glpk-utils parallel pkg-config
    openssh-client openssh-server python3-selenium python3-venv)
# The simulator's test needs a browser. Any will do that has a driver: Ubuntu's is only a snap.
command -v chromedriver >/dev/null || test_packages+=(chromium chromium-driver)
# The other browsers, a display for WebKit, and a disassembler, which scripts/check-web needs.
# shellcheck disable=SC2034
web_test_packages=(firefox-esr webkit2gtk-driver xvfb llvm)

say() {
    printf 'exactmirrors: %s\n' "$*" >&2
}

# The status is one that the program never uses, so it cannot be taken for a verdict on a board.
give_up() {
    say "$@"
    exit 125
}

cores() {
    echo "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}"
}

# Installs those of the named packages that are missing. Without dpkg, CMake names what it lacks.
install_packages() {
    command -v dpkg-query >/dev/null || return 0
    local installed package missing=() apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq)
    installed=$(dpkg-query -W -f '${Package}=${db:Status-Status} ' "$@" 2>/dev/null || true)
    for package; do
        [[ " $installed" == *" $package=installed "* ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0

    say "installing missing packages: ${missing[*]}"
    if ((EUID != 0)); then
        command -v sudo >/dev/null || give_up "as root, run: apt-get install ${missing[*]}"
        apt=(sudo "${apt[@]}")
    fi
    # One unreachable source fails the update, though the others may have all that is needed.
    "${apt[@]}" update </dev/null >&2 || true
    "${apt[@]}" -o DPkg::Lock::Timeout=120 install -y --no-install-recommends "${missing[@]}" \
        </dev/null >&2 || give_up "could not install: ${missing[*]}"
}

# Runs a command, and shows its output only if it fails.
quietly() {
    local output
    output=$("$@" </dev/null 2>&1) && return
    printf '%s\n' "$output" >&2
    give_up "failed: $*"
}

# Usage: cached NAME COMMAND [ARG...]
# Prints a folder of the cache that `COMMAND FOLDER ARG...` has filled. The function's own text and
# its arguments are the key, so they must name all that the contents depend on. An environment
# cannot be moved, so the folder is filled in place, under a lock, and marked once it is complete.
cached() (
    set -e
    folder=$cache/$1-$({ declare -f "$2" && printf '%s\n' "${@:3}"; } | sha256sum | cut -c -16)
    mkdir -p "$cache" || give_up "cannot create $cache: set EXACTMIRRORS_CACHE to another folder"
    exec 8>"$folder.lock"
    flock 8
    if [[ ! -f $folder/.complete ]]; then
        rm -rf "$folder"
        mkdir "$folder"
        "$2" "$folder" "${@:3}" >&2
        touch "$folder/.complete"
    fi
    echo "$folder"
)

# Prints one checksum for the names and contents of the files under a folder.
checksum() {
    (cd "$1" && find . -type f -print0 | LC_ALL=C sort -z | xargs -0 sha256sum | sha256sum)
}

# Sends every later CMake build through ccache. It sees the paths under CCACHE_BASEDIR as relative
# ones, so a build in a temporary folder sets that variable to its own folder.
use_ccache() {
    export CMAKE_C_COMPILER_LAUNCHER=ccache CMAKE_CXX_COMPILER_LAUNCHER=ccache
    export CCACHE_DIR=$cache/ccache CCACHE_BASEDIR=$root
    # A comment can silence a warning, so comments are part of the key.
    export CCACHE_COMMENTS=1
}

# Usage: conda_environment DIRECTORY PACKAGE...
# This is only for programs that Debian lacks, and that their makers do not publish on PyPI or npm.
conda_environment() {
    command -v micromamba >/dev/null || give_up "micromamba is needed to install: ${*:2}"
    say "installing from conda-forge into $1: ${*:2}"
    quietly micromamba create -y -q -p "$1" -c conda-forge "${@:2}"
}

# Usage: npm_packages DIRECTORY PACKAGE...
npm_packages() {
    command -v npm >/dev/null || install_packages npm
    say "installing from npm into $1: ${*:2}"
    quietly npm install --prefix "$1" --no-save --ignore-scripts "${@:2}"
}

# Usage: make_venv DIRECTORY PACKAGE...
# It prints nothing, because the manual's test compares all that scripts/drat prints on its first run.
make_venv() {
    install_packages python3-venv
    quietly /usr/bin/python3 -m venv "$1"
    quietly "$1/bin/python" -m pip install "${@:2}"
}

# Usage: cached_venv NAME PACKAGE...
# Prints the folder of a venv with these packages. It serves one version of the system's Python.
cached_venv() {
    install_packages python3
    cached "$1-$(basename "$(readlink -f /usr/bin/python3)")" make_venv "${@:2}"
}

# Sets `python_tools` to a folder with Python, its linters, and the tools that build and test wheels.
install_python_tools() {
    python_tools=$(cached_venv tools pip==25.3 ruff==0.16.9 mypy==1.20.0 pytest==9.1.1 \
        hypothesis==6.170.1 scikit-build-core==1.1.1 patchelf==0.17.2.4 auditwheel==6.8.2 \
        pyinstaller==6.22.3)/bin
}

# Usage: test_wheel WHEEL [PYTEST_ARGS...]
test_wheel() {
    # PyInstaller needs Python's shared library, which python3-dev brings.
    install_packages python3-dev python3-gmpy2
    EXACTMIRRORS_WHEEL=$1 "$python_tools/python" -B -m pytest -q -p no:cacheprovider \
        "$root/tests/package/test_wheel.py" "${@:2}"
}

# Usage: run_tests BUILD [CTEST_ARGS...]
# CTest takes a test that skips some of its cases for a pass, so those are counted from its log.
run_tests() (
    local status=0 log=Testing/Temporary/LastTest.log
    cd "$1"
    rm -f "$log"
    ctest --output-on-failure --no-tests=error "${@:2}" || status=$?
    [[ ! -f $log ]] || awk -f "$root/scripts/skips.awk" "$log"
    return "$status"
)

# Makes a bare repository of the files as they are now, committed or not.
copy_as_repository() {
    local git=(git --git-dir="$1" --work-tree="$root")
    quietly git init --bare --initial-branch=main "$1"
    quietly "${git[@]}" add --all
    quietly "${git[@]}" -c user.name=exactmirrors -c user.email= -c commit.gpgsign=false commit -m Copy
}

# Holds the build directory until the calling shell ends, so that parallel runs build only once.
lock_build() {
    mkdir -p "$build" || give_up "cannot create $build"
    exec 9>"$build/.lock"
    if command -v flock >/dev/null; then
        flock 9
    fi
}

# Configures the build directory with the given CMake options.
configure() {
    local settings=$build/CMakeCache.txt source
    if [[ -f $settings ]]; then
        # CMake refuses the settings of a checkout that has since been moved.
        source=$(sed -n 's/^CMAKE_HOME_DIRECTORY:INTERNAL=//p' "$settings")
        [[ $source -ef $root ]] || rm -rf "$settings" "$build/CMakeFiles"
    fi
    # A message for each file is never shown here, and costs more than a hit in ccache does.
    quietly cmake -S "$root" -B "$build" -DCMAKE_RULE_MESSAGES=OFF "$@"
}
