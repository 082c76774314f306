#include "golden/compare/spelling.h"

#include "spec/base/text.h"

#define DIGITS "0123456789"

static bool is_library_extension(const char *text, size_t size) {
    static const char *const extensions[] = {".dll", ".exe", ".dylib", ".so"};
    for (size_t i = 0; i < COUNT_OF(extensions); i++)
        if (size == strlen(extensions[i]) && memcmp(text, extensions[i], size) == 0)
            return true;
    return false;
}

void spell_module(struct buffer *out, const char *module) {
    size_t start = out->size;
    for (; *module; module++)
        buffer_byte(out, (uint8_t)ascii_lower(*module));
    const char *text = buffer_string(out);
    if (failed(out->error))
        return;
    size_t end = out->size; /* before a version, as in libz.so.1 */
    while (end > start && strchr(DIGITS ".", text[end - 1]))
        end--;
    size_t dot = end;
    while (dot > start && text[--dot] != '.')
        continue;
    if (dot > start && is_library_extension(text + dot, end - dot) && strchr(".", text[end]))
        out->size = dot;
}

/* What follows the bracket that closes the one at `text`; the end if none does. */
static const char *after_group(const char *text) {
    char open = *text, close = open == '[' ? ']' : '>';
    for (size_t depth = 0; *text; text++) {
        depth += *text == open;
        if (*text == close && !--depth)
            return text + 1;
    }
    return text;
}

void spell_without_type_arguments(struct buffer *out, const char *method) {
    for (char before = '.'; *method;) {
        bool follows_name = !strchr(".+/<", before);
        if (*method == '`' && strspn(method + 1, DIGITS)) {
            method += 1 + strspn(method + 1, DIGITS);
        } else if ((*method == '[' || *method == '<') && follows_name) {
            method = after_group(method);
        } else {
            before = *method++;
            buffer_byte(out, before == '+' || before == '/' ? '.' : (uint8_t)before);
        }
    }
}

/* Whole words, longest first where one starts another. */
static const char *const synonyms[][2] = {
    {"value class", ""},
    {"valuetype", ""},
    {"class", ""},
    {"System.String", "string"},
    {"System.Object", "object"},
    {"native unsigned int", "uint"},
    {"native uint", "uint"},
    {"native int", "int"},
    {"unsigned int8", "uint8"},
    {"unsigned int16", "uint16"},
    {"unsigned int32", "uint32"},
    {"unsigned int64", "uint64"},
    {"unsigned int", "uint"},
    {"wchar", "char"},
};

#define WORD_ENDS " ,()<>[]&*"

/* Takes a word, or a phrase that has a synonym. */
static const char *spell_word(struct buffer *out, const char *text) {
    for (size_t i = 0; i < COUNT_OF(synonyms); i++) {
        size_t size = strlen(synonyms[i][0]);
        if (text_starts_with(text, synonyms[i][0]) && strchr(WORD_ENDS, text[size])) {
            buffer_text(out, synonyms[i][1]);
            return text + size;
        }
    }
    /* Events give a nested type by its own name alone. */
    const char *end = text + strcspn(text, WORD_ENDS), *start = end;
    while (start > text && start[-1] != '/' && start[-1] != '+')
        start--;
    buffer_bytes(out, start, (size_t)(end - start));
    return end;
}

void spell_parameters(struct buffer *out, const char *parameters) {
    for (const char *text = parameters; *text;) {
        bool assembly = *text == '[' && text > parameters && text[-1] == ' ';
        if (text_starts_with(text, "/*")) {
            const char *close = strstr(text, "*/");
            text = close ? close + 2 : text + strlen(text);
        } else if (assembly) {
            text = after_group(text);
        } else if (strchr(WORD_ENDS, *text)) {
            buffer_bytes(out, text, *text != ' ');
            text++;
        } else {
            text = spell_word(out, text);
        }
    }
}

bool spell_state_machine_owner(struct buffer *out, const char *method) {
    const char *close = text_ends_with(method, ".MoveNext") ? strstr(method, ">d__") : NULL;
    const char *open = close;
    for (size_t depth = 0; open && open > method; open--) {
        depth += *open == '>';
        if (*open == '<' && !--depth)
            break;
    }
    if (!open || open == method || !strchr("+./", open[-1]))
        return false;
    buffer_bytes(out, method, (size_t)(open - 1 - method));
    buffer_byte(out, '.');
    buffer_bytes(out, open + 1, (size_t)(close - open - 1));
    return true;
}
