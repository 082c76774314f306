# A trace dense with .NET 11 async records.
. tools/bench/library.sh

scale awaits 50000
