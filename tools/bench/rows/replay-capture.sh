# A real capture of 100 MB, resolved by both.
. tools/bench/library.sh

record_service 100
for _ in $ROUNDS; do
    race service "$SERVICE"
done
show_race service "$SERVICE"
goal 'times less CPU' "$(cpu service-peer)" "$(cpu service)" 'at least' 40
goal 'MiB' "$(memory service)" 1024 'at most' 32
