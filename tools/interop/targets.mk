.PHONY: interop

interop: $(PROGRAM) ## Check against TraceEvent, dotnet-trace and the real runtime (needs .NET)
	@sh tools/interop/run.sh interop tools/interop/checks $(PROGRAM) $(BUILD) $(ONLY)
