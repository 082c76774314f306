#!/bin/sh
# run.sh BUILD fresh|kept 'LIBFUZZER OPTIONS' [PARSER...]
# Fuzzes each parser in turn, from the seeds alone or from the corpus that earlier runs kept.
set -eu
build=$1 corpora=$1/fuzz-corpus-$2 options=$3
[ "$2" = kept ] || rm -rf "$corpora"
shift 3
if [ $# -eq 0 ]; then
    for folder in "$build"/fuzz-seeds/*; do set -- "$@" "${folder##*/}"; done
fi

status=0
for parser; do
    log=$corpora/$parser.log
    mkdir -p "$corpora/$parser"
    # shellcheck disable=SC2086 # the options are several words
    if "$build/fuzz-parsers" --parser="$parser" $options -max_len=16384 -timeout=25 \
        -malloc_limit_mb=256 -artifact_prefix="$corpora/$parser-" \
        "$corpora/$parser" "$build/fuzz-seeds/$parser" > "$log" 2>&1; then
        printf '%-11s %s\n' "$parser" "$(grep '^Done' "$log")"
    else
        tail -n 60 "$log"
        echo "$parser: a finding. To see it again: $build/fuzz-parsers --parser=$parser FILE"
        status=1
    fi
done
exit $status
