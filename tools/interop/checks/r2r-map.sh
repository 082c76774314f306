# The map that the real crossgen2 writes names the frames of a real capture that has no rundown, and
# a generated map has the same form.
. tools/interop/library.sh

quietly dotnet publish "$INTEROP/precompiled" --configuration Release --disable-build-servers \
    --artifacts-path "$DOTNET_OUTPUT/precompiled" --output "$WORK/published"
real=$WORK/published/Shop.ni.r2rmap

base=$(DOTNET_EnableEventPipe=1 DOTNET_EventPipeOutputPath=$WORK/real.nettrace \
    DOTNET_EventPipeConfig=$SAMPLER DOTNET_EventPipeRundown=0 dotnet "$WORK/published/Shop.dll")
quietly "$TRACESMITH" replay "$WORK/real.nettrace" --format json -o "$WORK/alone.json"
! grep -q 'Shop!' "$WORK/alone.json" || fail "the capture names its frames without the map"
quietly "$TRACESMITH" replay "$WORK/real.nettrace" --r2r-map "$real@$base" --strict \
    --format json -o "$WORK/mapped.json"
main='"Shop!Shop.Program.Main\(\)"'
expect_rows samples "$WORK/mapped.json" "$main, \"Shop!Shop.Cart.Total\\(int32\\)\""
expect_rows samples "$WORK/mapped.json" "$main, \"Shop!Shop.Cart.Label\\(string,uint8\\[\\],float64\\)\""
say "crossgen2's map names the precompiled frames of a capture with no method events"

# form MAP: its lines, with the signature, the processor, the offsets and the sizes as letters.
form() {
    sed -E -e 's/^(FFFFFFFF 00) [0-9A-F]{32}$/\1 SIGNATURE/' -e 's/^(FFFFFFFC 00) [0-9]$/\1 CPU/' \
        -e 's/^0[0-9A-F]{7} [0-9A-F]{2,} /OFFSET SIZE /' "$1" | grep -v '+<>c::'
}
generate_variant precompiled ours
form "$real" >"$WORK/real.form"
form "$WORK/ours.Shop.ni.r2rmap" >"$WORK/ours.form"
quietly diff "$WORK/real.form" "$WORK/ours.form"
say "a generated map of the same methods has the same $(grep -c . "$WORK/ours.form") lines, but for their numbers"
