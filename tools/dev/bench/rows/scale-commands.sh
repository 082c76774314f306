# shellcheck shell=sh
# Every command that reads a scenario or its trace to the end, on each kind of large scenario, and
# again at ten times the size. SCALE_KINDS picks kinds by words in their names.
. tools/dev/bench/library.sh
. tools/dev/interop/serving.sh

COMMANDS='generate replay check test dump fuzz import workload shrink-scenario shrink-trace serve host
replay-side-files check-side-files replay-perfinfo code'

# The functions down to measure_commands take KIND-SIZE, and use the paths that it sets.

# The command always fails, so the search is over after a few trials at full size.
measure_shrink() {
    measure "shrink-scenario-$1" "$TRACESMITH" shrink "$scenario" --with 'false {trace}' --jobs 1 -o /dev/null
    measure "shrink-trace-$1" "$TRACESMITH" shrink "$trace" --with 'false {trace}' --jobs 1 -o /dev/null
}

measure_serve() {
    start_server "$BUILD/measure" "$WORK/serve-$1.costs" "$TRACESMITH" serve "$scenario" --port "$SOCKETS/port" --sessions 1
    quietly python3 -B "$INTEROP/sockets/record.py" "$SOCKETS/port" /dev/null
    await_server
}

# The cost includes that of the example profiler, which is built only where host runs.
measure_host() {
    [ -f "$BUILD/example-profiler.so" ] || return 0
    measure "host-$1" env PROFILER_INTERVAL_US=1 PROFILER_OUTPUT=/dev/null "$TRACESMITH" host "$scenario" \
        --profiler "$BUILD/example-profiler.so" --clsid 7ACE5317-0000-4000-8000-000000000001 --timeout 600s
}

# Here R2R maps have no base, so each gets a diagnostic.
measure_side_files() {
    measure "replay-side-files-$1" "$TRACESMITH" replay "$trace" --side-files --format json -o "$out/beside.json"
    measure "check-side-files-$1" "$TRACESMITH" check "$out/beside.json" "$trace"
}

# The bases that the golden lists, as .NET 8 would give them.
measure_perfinfo() {
    sed -n 's/.*"large\.\(.*\)\.ni\.r2rmap".*"base": "\([^"]*\)".*/ImageLoad;\1.dll;{0};\2;/p' \
        "$out/large.golden.json" >"$out/bases"
    measure "replay-perfinfo-$1" "$TRACESMITH" replay "$trace" --side-files --perfinfo "$out/bases" \
        --format json -o "$out/based.json"
    ! grep -q r2r-map-no-base "$out/based.json" || fail "the perfinfo file left a map of $1 without a base"
}

# measure_commands KIND-SIZE
measure_commands() {
    scenario=$WORK/$1/in/large.yaml out=$WORK/$1/out
    trace=$out/large.nettrace
    rm -rf "$out"
    measure "generate-$1" "$TRACESMITH" generate "$scenario" -o "$out"
    cp "$out/large.golden.json" "$WORK/$1/in"
    measure "replay-$1" "$TRACESMITH" replay "$trace" --format json -o "$out/replayed.json"
    measure "check-$1" "$TRACESMITH" check "$out/large.golden.json" "$trace"
    measure "test-$1" "$TRACESMITH" test "$scenario"
    measure "dump-$1" "$TRACESMITH" dump "$trace" -o /dev/null
    measure "fuzz-$1" "$TRACESMITH" fuzz "$trace" -o "$out/mutants" --count 1
    measure "import-$1" "$TRACESMITH" import "$trace" -o "$out/imported.yaml"
    case $1 in
    *chain*) ;; # no real stack is so deep
    process-*) ;; # a workload is one process
    *) measure "workload-$1" "$TRACESMITH" workload "$scenario" -o "$out/workload" ;;
    esac
    measure_shrink "$1"
    measure_serve "$1"
    case $1 in
    process-*) ;; # a profiler sees one process
    *) measure_host "$1" ;;
    esac
    case $1 in
    r2r-modules-*)
        measure_side_files "$1"
        measure_perfinfo "$1"
        ;;
    side-files-*)
        measure_side_files "$1"
        measure "code-$1" "$TRACESMITH" code "$out/large.jit.dump"
        ;;
    esac
}

# grow KIND SIZE
grow() {
    # shellcheck disable=SC2086 # it is a list of words
    is_picked "$1" ${SCALE_KINDS:-} || return 0
    small=$1-$2 large=$1-${2}0
    for name in "$small" "$large"; do
        mkdir -p "$WORK/$name/in"
        awk -v kind="$1" -v size="${name##*-}" -f tools/dev/bench/large-scenario.awk >"$WORK/$name/in/large.yaml"
    done
    for _ in $ROUNDS; do
        measure_commands "$small"
        measure_commands "$large"
    done
    for command in $COMMANDS; do
        [ -f "$WORK/$command-$large.costs" ] || continue
        show "$command-$large" "$command $large"
        goal "  times the CPU of $small" "$(cpu "$command-$large")" "$(cpu "$command-$small")" 'at most' 12
        goal '  times the memory' "$(memory "$command-$large")" "$(memory "$command-$small")" 'at most' 12
    done
    rm -r "${WORK:?}/$small" "${WORK:?}/$large"
}

grow methods 2000
grow modules 1000
grow r2r-modules 400
grow native-modules 400
grow dynamic-methods 1000
grow threads 900
grow thread-list 900
grow tasks 2000
grow tasks-net11 2000
grow signals 1000
grow types 2000
grow expectations 2000
grow type-expectations 1000
grow frame-expectations 500
grow process-expectations 300
grow side-files 1000
grow drops 2000
grow chain 500
grow busy-chain 300
