/* Each parser cuts a copy of the text into parts, in place, once it knows that the syntax fits. */
#include "simulator/side/symbol_name.h"

#include "spec/base/text.h"
#include "spec/wire/side_formats.h"

/* Removes a suffix such as "[QuickJitted]" from after a parameter list. */
static enum tier cut_tier(char *text) {
    char *open = strrchr(text, '[');
    if (!open || open == text || open[-1] != ')' || !text_ends_with(open, "]"))
        return TIER_UNKNOWN;
    open[strlen(open) - 1] = '\0';
    *open = '\0';
    if (text_equal(open + 1, JITDUMP_COLD_TIER))
        return TIER_READY_TO_RUN;
    uint32_t tier = name_index(perf_map_tiers, TIER_COUNT, open + 1);
    return tier == NONE ? TIER_UNKNOWN : (enum tier)tier;
}

/* The parenthesis that matches the last one, or the end of the text. It is found from the right,
 * since a dynamic method's name may hold any, and a function pointer nests them. */
static char *find_parameters(char *text) {
    char *end = text + strlen(text);
    if (!text_ends_with(text, ")"))
        return end;
    size_t depth = 0;
    for (char *at = end; at > text;) {
        at--;
        if (*at == ')')
            depth++;
        else if (*at == '(' && --depth == 0)
            return at;
    }
    return end;
}

static void split_method(char *text, struct arena *arena, struct frame *frame,
                         struct error *error) {
    char *parameters = find_parameters(text);
    frame->parameters = arena_text(arena, parameters, error);
    *parameters = '\0';
    frame->method = text;
    frame->kind = managed_frame_kind(frame->module, frame->type, frame->method);
}

/* "[Module] " stands alone. In a return type, "class [Module]Type", no space follows. */
static char *find_module(char *text, const char *separator) {
    char *open = NULL;
    for (char *at = text; at < separator; at++) {
        if (*at == '[' && (at == text || at[-1] == ' '))
            open = at;
        else if (*at == ']' && open && at[1] == ' ')
            return open;
        else if (*at == ']')
            open = NULL;
    }
    return NULL;
}

static bool parse_stub(const char *text, struct frame *frame) {
    if (!text_starts_with(text, "stub"))
        return false;
    const char *rest = text + strlen("stub");
    if (*rest == '<') {
        rest += 1 + strspn(rest + 1, "0123456789");
        if (*rest++ != '>')
            return false;
    }
    if (*rest != ' ')
        return false;
    frame->kind = FRAME_STUB;
    frame->module = STUB_MODULE;
    frame->method = rest + 1;
    return true;
}

static bool parse_coreclr(char *text, struct arena *arena, struct frame *frame,
                          struct error *error) {
    char *separator = strstr(text, "::");
    char *open = separator ? find_module(text, separator) : NULL;
    if (!open)
        return false;
    char *close = strchr(open, ']');
    *close = *separator = '\0';
    if (open[1])
        frame->module = open + 1;
    frame->type = close + 2;
    frame->tiers = tier_bit(cut_tier(separator + 2));
    split_method(separator + 2, arena, frame, error);
    return true;
}

static bool parse_mono(char *text, struct arena *arena, struct frame *frame, struct error *error) {
    char *separator = strchr(text, ':');
    char *parameters = find_parameters(text);
    if (!separator || separator[1] == ':' || !*parameters || parameters < separator + 3 ||
        parameters[-1] != ' ')
        return false;
    *separator = '\0';
    frame->type = text;
    split_method(separator + 1, arena, frame, error);
    parameters[-1] = '\0';
    return true;
}

static bool parse_r2r(char *text, struct arena *arena, struct frame *frame, struct error *error) {
    char *separator = strstr(text, "::");
    if (!separator)
        return false;
    *separator = '\0';
    const char *after_return_type = strrchr(text, ' ');
    frame->type = after_return_type ? after_return_type + 1 : text;
    split_method(separator + 2, arena, frame, error);
    if (failed(error))
        return true;
    struct buffer respelt = {.error = error};
    buffer_respelt_parameters(&respelt, frame->parameters, SPELLING_IL);
    frame->parameters = arena_text(arena, buffer_string(&respelt), error);
    buffer_release(&respelt);
    return true;
}

bool symbol_name_parse(const char *text, enum symbol_syntax syntax, const char *module,
                       struct arena *arena, struct frame *frame, struct error *error) {
    char *copy = arena_text(arena, text, error);
    *frame = (struct frame){
        .module = module, .type = "", .method = copy, .parameters = "", .kind = FRAME_NATIVE};
    if (!copy)
        return false;
    if (syntax == SYNTAX_R2R_MAP) {
        if (parse_r2r(copy, arena, frame, error))
            frame->tiers = tier_bit(TIER_READY_TO_RUN);
    } else if (!parse_stub(copy, frame) && !parse_coreclr(copy, arena, frame, error)) {
        parse_mono(copy, arena, frame, error);
    }
    return !failed(error);
}
