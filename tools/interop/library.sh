# What the checks in checks/ and the rows in ../bench/rows/ share. They are run from the top of the
# source tree by run.sh, with TRACESMITH (the program), BUILD and WORK (an empty folder of their
# own) set to absolute paths, and start with `. tools/interop/library.sh`.
set -eu

INTEROP=$PWD/tools/interop
DOTNET_OUTPUT=$BUILD/dotnet
: "${TRACEEVENT_VERSION:=4.0.0}"
export DOTNET_NOLOGO=1 DOTNET_CLI_TELEMETRY_OPTOUT=1 LC_ALL=C

# Providers, as DOTNET_EventPipeConfig spells them.
RUNTIME=Microsoft-Windows-DotNETRuntime
SAMPLER=Microsoft-DotNETCore-SampleProfiler:0:5
TASKS=System.Threading.Tasks.TplEventSource:0x1ff:5

say() { printf '  %s\n' "$*"; }

fail() {
    printf '  FAILED: %s\n' "$*" >&2
    exit 1
}

# skip_without_dotnet TARGET: ends the script, and well, if there is no .NET SDK to work with.
skip_without_dotnet() {
    if ! command -v dotnet >/dev/null; then
        echo "make $1: skipped, because there is no dotnet on PATH (it needs the .NET 10 SDK and NuGet)."
        exit 0
    fi
}

# quietly COMMAND...: shows the command's output only if it fails.
quietly() {
    quiet_output=$("$@" 2>&1) || fail "$*
$quiet_output"
}

# build_program PROJECT NAME [ARGUMENT...]: builds tools/interop/PROJECT into $DOTNET_OUTPUT/NAME,
# unless that is newer than its sources.
build_program() {
    project=$INTEROP/$1 built=$DOTNET_OUTPUT/$2
    shift 2
    if [ -f "$built/stamp" ] &&
        [ -z "$(find "$project" "$INTEROP/Directory.Build.props" -newer "$built/stamp")" ]; then
        return
    fi
    quietly dotnet build "$project" --configuration Release --disable-build-servers \
        --artifacts-path "$built/artifacts" --output "$built" "$@"
    touch "$built/stamp"
}

# Sets WITNESS to the assembly, built against TRACEEVENT_VERSION.
build_witness() {
    build_program witness "witness-$TRACEEVENT_VERSION" "-p:TraceEventVersion=$TRACEEVENT_VERSION"
    WITNESS=$built/witness.dll
}

# witness ARGUMENT...: TraceEvent's reading of a trace; witness/Program.cs gives the arguments.
witness() {
    build_witness
    dotnet "$WITNESS" "$@"
}

# dotnet_trace ARGUMENT...: the version that dotnet-tools.json names. Paths must be absolute.
dotnet_trace() (
    cd "$INTEROP"
    if [ -z "$(find "$DOTNET_OUTPUT/tools-restored" -newer dotnet-tools.json 2>/dev/null)" ]; then
        quietly dotnet tool restore
        mkdir -p "$DOTNET_OUTPUT"
        touch "$DOTNET_OUTPUT/tools-restored"
    fi
    dotnet tool run dotnet-trace -- "$@"
)

# capture TRACE PROVIDERS MODE [ARGUMENT...]: records subject/ on the real runtime.
capture() {
    build_program subject subject
    captured=$1 providers=$2
    shift 2
    DOTNET_EnableEventPipe=1 DOTNET_EventPipeOutputPath=$captured DOTNET_EventPipeConfig=$providers \
        DOTNET_EventPipeOutputStreaming=1 dotnet "$built/Subject.dll" "$@"
}
