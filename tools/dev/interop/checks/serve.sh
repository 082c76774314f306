# shellcheck shell=sh
# Microsoft's clients of the diagnostics socket read served scenarios. Each result is held against a
# golden from `generate`, which serves nothing.
. tools/dev/interop/library.sh
. tools/dev/interop/serving.sh

install_dotnet_trace
dotnet_stack=$DOTNET_OUTPUT/dotnet-stack-$version/dotnet-stack
[ -x "$dotnet_stack" ] ||
    quietly dotnet tool install dotnet-stack --version "$version" --tool-path "${dotnet_stack%/*}"
build_program listener listener
listener=$built/listener.dll
shop=$INTEROP/scenarios/shop.yaml port=$SOCKETS/port

# holds GOLDEN OUTPUT REQUIREMENTS
holds() {
    quietly "$TRACESMITH" check "$WORK/$1.golden.json" "$WORK/$2" --require "$3"
}

# heard COMMAND COUNT
heard() {
    [ "$(grep -c "$1" "$WORK/server.log")" -eq "$2" ] ||
        fail "the server was not sent $2 $1: $(cat "$WORK/server.log")"
}

# collect NAME ARGUMENT...
collect() {
    collected=$1.nettrace
    shift
    quietly timeout 120 dotnet-trace collect -o "$WORK/$collected" "$@"
    holds default "$collected" samples,threads,states,modules,parameters
}

generate_variant shop default 'trace: {providers: dotnet-trace}'
[ "$(rows_of samples "$WORK/default.golden.json" | total count)" -eq 40 ] || fail "shop has 40 samples"

start_server "$TRACESMITH" serve "$shop" --sessions 1 --hold -v
collect by-id -p "$SERVER" --duration 00:00:01
await_server
heard StopTracing 1

start_server "$TRACESMITH" serve "$shop" --sessions 1 --port "$port" --write-size 61
collect by-port --diagnostic-port "$port,connect"
await_server

start_server env DOTNET_DiagnosticPorts="$port" "$TRACESMITH" serve "$shop"
collect dialled --diagnostic-port "$port"
await_server

collect launched -- "$TRACESMITH" serve "$shop"
say "dotnet-trace collects the 40 samples by id, by port, from a server that dials, and from its child"

quietly "$TRACESMITH" generate "$INTEROP/scenarios/moment.yaml" -o "$WORK"
start_server "$TRACESMITH" serve "$INTEROP/scenarios/moment.yaml" --sessions 1 --hold
quietly timeout 120 "$dotnet_stack" report -p "$SERVER"
await_server
printf '%s\n' "$quiet_output" | awk -v RS= -F '\n *' '{
    for (i = NF; i > 1; i--) if ($i ~ /!/) printf "%s%s", i == NF ? "" : ";", $i
    print " 2"
}' >"$WORK/moment.folded"
holds moment moment.folded samples,modules,parameters
say "dotnet-stack reports the stacks of 3 threads"

# Main and Total were compiled before this recording starts, so only the second session names them.
generate_variant shop attached 'trace: {start: 1ms, allocations: none}'
start_server "$TRACESMITH" serve "$WORK/attached.yaml" --sessions 2 -v
timeout 120 dotnet "$listener" "$SERVER" >"$WORK/live.json" || fail "TraceEvent's live reader failed"
await_server
heard CollectTracing 2
holds attached live.json samples,threads,states,modules,parameters
say "TraceEvent's live reader names $(rows_of samples "$WORK/live.json" | total count) samples, with a second session for the rundown"

line=$(grep -m 1 "^tracesmith test --with 'dotnet-trace collect" docs/serve.md) ||
    fail "docs/serve.md has no line that tests dotnet-trace"
PATH=$(dirname "$TRACESMITH"):$PATH
quietly sh -c "$line code-call-tree --timeout 120s"
say "the documented \`test --with\` line passes on a served scenario"
