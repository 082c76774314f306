/* A method's parameters, from its ECMA-335 signature, as the runtime's events spell them. */
#include "profiler.h"

struct signature {
    struct com *metadata;
    const uint8_t *next, *end;
};

static const char *const simple_types[0x20] = {[0x01] = "void",
                                               "bool",
                                               "wchar",
                                               "int8",
                                               [0x05] = "unsigned int8",
                                               "int16",
                                               "unsigned int16",
                                               "int32",
                                               [0x09] = "unsigned int32",
                                               "int64",
                                               "unsigned int64",
                                               "float32",
                                               [0x0D] = "float64",
                                               "class System.String",
                                               [0x18] = "int",
                                               "unsigned int",
                                               [0x1C] = "class System.Object"};

/* One, two or four bytes; 0 at the end. */
static uint32_t read_number(struct signature *signature) {
    uint32_t value = signature->next < signature->end ? *signature->next++ : 0;
    int more = value < 0x80 ? 0 : value < 0xC0 ? 1 : 3;
    for (value &= more ? 0x3F : 0x7F; more-- > 0 && signature->next < signature->end;)
        value = value << 8 | *signature->next++;
    return value;
}

static void name_token(struct signature *signature, char name[NAME_SIZE]) {
    enum { TYPE_REFERENCE = 0x01000000, TYPE_DEFINITION = 0x02000000 };
    uint32_t coded = read_number(signature);
    utf16 text[NAME_SIZE];
    if (coded % 4 == 0)
        name_definition(signature->metadata, TYPE_DEFINITION | coded / 4, name);
    else if (coded % 4 == 1 && CALL(GetTypeRefProps, signature->metadata,
                                    TYPE_REFERENCE | coded / 4, NULL, text, NAME_SIZE, NULL) >= 0)
        append_utf16(name, text);
}

static void name_type(struct signature *signature, char name[NAME_SIZE]);

static void name_types(struct signature *signature, uint32_t count, char name[NAME_SIZE]) {
    for (uint32_t i = 0; i < count && signature->next < signature->end; i++) {
        append(name, i ? "," : "");
        name_type(signature, name);
    }
}

static void name_type(struct signature *signature, char name[NAME_SIZE]) {
    enum { POINTER = 0x0F, REFERENCE, VALUE, CLASS, OF_TYPE, INSTANCE = 0x15 };
    enum { VECTOR = 0x1D, OF_METHOD };
    uint32_t kind = read_number(signature);
    char number[16];
    if (kind < 0x20 && simple_types[kind]) {
        append(name, simple_types[kind]);
    } else if (kind == POINTER || kind == REFERENCE || kind == VECTOR) {
        name_type(signature, name);
        append(name, kind == POINTER ? "*" : kind == REFERENCE ? "&" : "[]");
    } else if (kind == VALUE || kind == CLASS) {
        append(name, kind == VALUE ? "value class " : "class ");
        name_token(signature, name);
    } else if (kind == OF_TYPE || kind == OF_METHOD) {
        snprintf(number, sizeof number, "!%s%u", kind == OF_TYPE ? "" : "!",
                 read_number(signature));
        append(name, number);
    } else if (kind == INSTANCE) {
        name_type(signature, name);
        append(name, "<");
        name_types(signature, read_number(signature), name);
        append(name, ">");
    } else { /* function pointers, modifiers and arrays of several dimensions end the list */
        append(name, "?");
        signature->next = signature->end;
    }
}

void name_parameters(struct com *metadata, const uint8_t *blob, uint32_t size,
                     char name[NAME_SIZE]) {
    enum { GENERIC = 0x10 };
    struct signature signature = {metadata, blob, blob + size};
    if (read_number(&signature) & GENERIC)
        read_number(&signature);
    uint32_t count = read_number(&signature);
    name_type(&signature, (char[NAME_SIZE]){""}); /* what it returns */
    append(name, "(");
    name_types(&signature, count, name);
    append(name, ")");
}
