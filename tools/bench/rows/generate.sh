# Writing ten million samples with stacks, beside TraceEvent merely counting them.
. tools/bench/library.sh

build_witness
for _ in $ROUNDS; do
    measure generate "$TRACESMITH" generate --trace-only tools/bench/scenarios/samples.yaml -o "$WORK"
    measure count dotnet "$WITNESS" count "$WORK/samples.nettrace" "$WORK/count.json"
done
[ "$(total events <"$WORK/count.json")" -ge 10000000 ] || fail "TraceEvent counts under ten million events"
describe "$WORK/samples.nettrace" "$WORK/count.json"
show generate 'generate --trace-only'
show count "TraceEvent $TRACEEVENT_VERSION, counting events"
goal 'times less CPU' "$(cpu count)" "$(cpu generate)" 'at least' 4
goal 'MiB' "$(memory generate)" 1024 'at most' 32
rm "$WORK/samples.nettrace"
