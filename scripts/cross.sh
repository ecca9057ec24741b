# shellcheck shell=bash disable=SC2154 # common.sh sets root and build
# Set-up for building for another system. Tools and libraries are kept in the cache.

# Usage: fetch_sources FOLDER VERSIONS PACKAGE...
# Unpacks Debian's source packages. apt gets lists of its own for that, so the system's set-up is
# not touched.
fetch_sources() {
    local work=$1/.apt file
    say "fetching Debian's source packages: ${*:3}"
    mkdir -p "$work"/{parts,lists/partial,cache}
    for file in /etc/apt/sources.list /etc/apt/sources.list.d/*.{list,sources}; do
        [[ ! -f $file ]] || sed -E 's/^deb /deb-src /; s/^Types:.*/Types: deb-src/' "$file" \
            >"$work/parts/${file##*/}"
    done
    local apt=(apt-get -qq -o Dir::Etc::sourcelist=/dev/null -o Dir::Etc::sourceparts="$work/parts"
        -o Dir::State::lists="$work/lists" -o Dir::Cache="$work/cache")
    # One unreachable source fails the update, though the others may have all that is needed.
    "${apt[@]}" update </dev/null >/dev/null 2>&1 || true
    quietly env -C "$1" "${apt[@]}" source "${@:3}"
    rm -rf "$work"
}

# Usage: install_sources PACKAGE...
# Sets `sources` to a folder with these source packages. They are fetched again when the system, or
# its own build of one of them, is upgraded.
install_sources() {
    command -v apt-get >/dev/null || give_up "apt-get is needed to fetch the sources of: $*"
    local versions
    versions=$(dpkg-query -W -f '${source:Package} ${source:Version}\n' |
        grep -E "^(base-files$(printf '|%s' "$@")) " | sort -u)
    sources=$(cached sources fetch_sources "$versions" "$@")
}

# Usage: build_libraries FOLDER SYSTEM SOURCES [KEY...]
build_libraries() {
    say "building the libraries for $2 in $1"
    # The whole result is cached, so ccache would only cost time.
    quietly cmake -S "$root/cmake/cross" -B "$1/build" -Wno-dev -DCMAKE_BUILD_TYPE=Release \
        -DCMAKE_TOOLCHAIN_FILE="$root/cmake/cross/$2.cmake" -DCMAKE_{C,CXX}_COMPILER_LAUNCHER= \
        -DSOURCES="$3" -DCMAKE_INSTALL_PREFIX="$1"
    quietly cmake --build "$1/build" --parallel "$(cores)"
    quietly cmake --install "$1/build"
    rm -rf "$1/build"
}

# Usage: build_for SYSTEM COMPILER_VERSION CMAKE_OPTION...
# Builds the project in $build, with the libraries whose source is in $sources.
build_for() {
    local libraries
    libraries=$(cached libraries build_libraries "$1" "$sources" "$2" "${CFLAGS:-} ${CXXFLAGS:-}" \
        "$(cat "$root"/cmake/cross/{CMakeLists.txt,"$1.cmake"})")
    # CMake would keep the compiler and the libraries that it found before.
    grep -qsF "$libraries" "$build/CMakeCache.txt" || rm -rf "$build"/{CMakeCache.txt,CMakeFiles}
    say "building in $build"
    configure -DCMAKE_TOOLCHAIN_FILE="$root/cmake/cross/$1.cmake" \
        -DCMAKE_FIND_ROOT_PATH="$libraries" -DCMAKE_PREFIX_PATH=/ "${@:3}"
    quietly cmake --build "$build" --parallel "$(cores)"
}

install_mingw() {
    install_packages g++-mingw-w64-x86-64-posix
}

make_zig() {
    make_venv "$1" ziglang==0.15.2
    ln -s "$1"/lib/python*/site-packages/ziglang "$1/ziglang"
    local tool target
    for tool in cc c++ ar ranlib; do
        [[ $tool == c* ]] && target='-target aarch64-macos.11.0' || target=
        # shellcheck disable=SC2016 # expanded by the command
        printf '#!/bin/sh\n%s\nexec "${0%%/*}/../ziglang/zig" %s %s "$@"\n' \
            'export ZIG_GLOBAL_CACHE_DIR="${0%/*}/../cache" ZIG_LOCAL_CACHE_DIR="${0%/*}/../cache"' \
            "$tool" "$target" >"$1/bin/macos-$tool"
        chmod +x "$1/bin/macos-$tool"
    done
}

# Sets `zig` to a folder with Zig, and with its compilers and tools for macOS as commands.
install_zig() {
    # shellcheck disable=SC2034
    zig=$(cached zig make_zig)
}

# Starts Wine, with its files in build-windows, until the calling shell runs stop_wine.
start_wine() {
    install_packages wine wine64
    export WINEPREFIX=$root/build-windows/wine WINEDEBUG=-all LC_ALL=C.UTF-8
    # Without the first two it would offer to download them, and the last would add to the menus.
    export WINEDLLOVERRIDES='mscoree=;mshtml=;winemenubuilder.exe='
    # A program's start is hundreds of calls to Wine's server. They are quickest on one core.
    WINE_CORE=$(taskset -cp $$ | grep -oP '\d+$')
    export WINE_CORE
    # Once in a few thousand starts, Linux puts Wine's heap at an address that Windows needs, and
    # Wine gives up. So `wine` becomes a command that turns the random placing off.
    mkdir -p "$WINEPREFIX/commands"
    printf '#!/bin/sh\nexec setarch -R /usr/bin/wine "$@"\n' >"$WINEPREFIX/commands/wine"
    chmod +x "$WINEPREFIX/commands/wine"
    PATH=$WINEPREFIX/commands:$PATH
    stop_wine
    # Wine's own processes keep the streams that they start with, so they must not start in a test.
    taskset -c "$WINE_CORE" wineserver --persistent </dev/null &>/dev/null
    taskset -c "$WINE_CORE" wine winecfg -v win10 </dev/null &>/dev/null || give_up "Wine does not start"
}

stop_wine() {
    wineserver --kill || true
    wineserver --wait
}
