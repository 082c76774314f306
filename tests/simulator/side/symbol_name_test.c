#include "simulator/side/symbol_name.h"
#include "spec/wire/side_formats.h"
#include "tests/support/test.h"

/* The parts are kind|module|type|method|parameters|tier. */
static const struct {
    enum symbol_syntax syntax;
    const char *text, *parts;
} names[] = {
    {SYNTAX_PERF_MAP, "int64 [Tiers] Demo.Tiers.Chain::Leaf(int32)[OptimizedTier1]",
     "managed|Tiers|Demo.Tiers.Chain|Leaf|(int32)|tier1"},
    {SYNTAX_PERF_MAP, "instance void [N] Box`1[System.__Canon]::.ctor()[QuickJitted]",
     "managed|N|Box`1[System.__Canon]|.ctor|()|tier0"},
    {SYNTAX_PERF_MAP, "class [Core]System.Func`1<int32[]>[] [U] P::Emit(class [Core]A)",
     "managed|U|P|Emit|(class [Core]A)|unknown"},
    {SYNTAX_PERF_MAP, "void [System.Private.CoreLib] T::Get(method void *(object)&,bool&)[PreJIT]",
     "runtime|System.Private.CoreLib|T|Get|(method void *(object)&,bool&)|r2r"},
    {SYNTAX_PERF_MAP, "void [N] dynamicClass::odd (name)::[x] ;()[Optimized]",
     "managed|N|dynamicClass|odd (name)::[x] ;|()|optimized"},
    {SYNTAX_PERF_MAP, "int32 [App] dynamicClass::IL_STUB_PInvoke(int32)[Optimized]",
     "stub|App|dynamicClass|IL_STUB_PInvoke|(int32)|optimized"},
    {SYNTAX_PERF_MAP, "void [App] A::B()[PreJit-cold]", "managed|App|A|B|()|r2r"},
    {SYNTAX_PERF_MAP, "void [App] A::B()[SomeLaterTier]", "managed|App|A|B|()|unknown"},
    {SYNTAX_PERF_MAP, "void [App] A::Cut(int3", "managed|App|A|Cut(int3||unknown"},
    {SYNTAX_PERF_MAP, "stub<17> Allocate<PRECODE_STUB>",
     "stub|stub||Allocate<PRECODE_STUB>||unknown"},
    {SYNTAX_PERF_MAP, "stub ReportStubBlock<MethodCallThunk>",
     "stub|stub||ReportStubBlock<MethodCallThunk>||unknown"},
    {SYNTAX_PERF_MAP, "Shop.Cart:Total (int,string)",
     "managed|M|Shop.Cart|Total|(int,string)|unknown"},
    {SYNTAX_PERF_MAP, "stubborn", "native|M||stubborn||unknown"},
    {SYNTAX_PERF_MAP, "stub<", "native|M||stub<||unknown"},
    {SYNTAX_PERF_MAP, "std::vector<int>::at(long)",
     "native|M||std::vector<int>::at(long)||unknown"},
    {SYNTAX_PERF_MAP, "", "native|M||||unknown"},
    {SYNTAX_R2R_MAP, "Shop.Program+<>c::.cctor()", "managed|M|Shop.Program+<>c|.cctor|()|r2r"},
    {SYNTAX_R2R_MAP,
     "System.Int32 Shop.P::All(System.Int32[], System.IntPtr&, Map`2[System.Int32,A], "
     "System.Int32x)",
     "managed|M|Shop.P|All|(int32[],native int&,Map`2[System.Int32,A],System.Int32x)|r2r"},
};

TEST_EACH(a_name_is_split_into_its_parts, COUNT_OF(names)) {
    struct arena arena = {0};
    struct error error = {0};
    struct frame frame;
    ck_assert(
        symbol_name_parse(names[index].text, names[index].syntax, "M", &arena, &frame, &error));
    uint32_t tier = 0;
    while (frame.tiers >> (tier + 1))
        tier++;
    ck_assert_str_eq(formatted("%s|%s|%s|%s|%s|%s", frame_kind_names[frame.kind], frame.module,
                               frame.type, frame.method, frame.parameters, tier_names[tier]),
                     names[index].parts);
    arena_release(&arena);
}

TEST(parameters_are_respelt_as_crossgen2_spells_them) {
    struct error error = {0};
    struct buffer text = {.error = &error};
    buffer_respelt_parameters(&text, "(uint8[],native uint,Shop.S,string&)", SPELLING_R2R_MAP);
    ck_assert_str_eq(buffer_string(&text),
                     "(System.Byte[], System.UIntPtr, Shop.S, System.String&)");
    buffer_release(&text);
}
