/* A small NetTrace 4 reader with a planted bug, as a target for libFuzzer or AFL++.
 *
 * It checks the framing strictly, as real readers do, and names the leaf frame of each sample. The
 * bug is in name_frame: to reach it, the name of a sampled method must grow while the
 * sizes of its row and block, and the padding of every later block, stay right. */
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { MOST = 256, LONGEST_NAME = 200, METHOD_LOAD = 143 };

struct bytes {
    const uint8_t *at, *end;
    bool bad;
};

struct method {
    uint64_t start, size;
    struct bytes type, name;
};

struct reader {
    enum { OTHER, SAMPLE, LOAD } kinds[MOST];
    uint64_t leaves[MOST];
    struct method methods[MOST];
    char frame[LONGEST_NAME];
    size_t method_count;
};

static struct bytes take(struct bytes *in, uint64_t size) {
    in->bad |= size > (uint64_t)(in->end - in->at);
    struct bytes part = {in->at, in->bad ? in->at : in->at + size, in->bad};
    in->at = part.end;
    return part;
}

static size_t size_of(struct bytes bytes) {
    return (size_t)(bytes.end - bytes.at);
}

static uint64_t fixed(struct bytes *in, size_t width) {
    struct bytes part = take(in, width);
    uint64_t value = 0;
    for (size_t i = size_of(part); i > 0; i--)
        value = value << 8 | part.at[i - 1];
    return value;
}

static uint64_t varint(struct bytes *in) {
    uint64_t value = 0;
    for (unsigned shift = 0; shift < 64; shift += 7) {
        uint64_t byte = fixed(in, 1);
        value |= (byte & 0x7F) << shift;
        if (byte < 0x80)
            return value;
    }
    in->bad = true;
    return 0;
}

static struct bytes utf16(struct bytes *in) {
    struct bytes text = {in->at, in->at, false};
    while (fixed(in, 2))
        text.end = in->at;
    return text;
}

static bool spells(struct bytes text, const char *word, size_t width) {
    while (*word && fixed(&text, width) == (uint8_t)*word)
        word++;
    return !*word && !size_of(text);
}

static void name_frame(struct reader *reader, const struct method *method) {
    struct bytes type = method->type, name = method->name;
    size_t length = 0;
    while (size_of(type) && length + 2 < LONGEST_NAME)
        reader->frame[length++] = (char)fixed(&type, 2);
    reader->frame[length++] = '.';
    while (size_of(name)) /* the planted bug: this loop has no bound */
        reader->frame[length++] = (char)fixed(&name, 2);
}

static bool read_metadata(struct reader *reader, struct bytes payload) {
    uint64_t id = fixed(&payload, 4);
    struct bytes provider = utf16(&payload);
    uint64_t event = fixed(&payload, 4);
    if (payload.bad || id >= MOST)
        return false;
    if (spells(provider, "Microsoft-DotNETCore-SampleProfiler", 2))
        reader->kinds[id] = SAMPLE;
    if (spells(provider, "Microsoft-Windows-DotNETRuntime", 2) && event == METHOD_LOAD)
        reader->kinds[id] = LOAD;
    return true;
}

static bool read_event(struct reader *reader, uint64_t id, uint64_t stack, struct bytes payload) {
    if (id >= MOST || stack >= MOST)
        return false;
    if (reader->kinds[id] == LOAD && reader->method_count < MOST) {
        struct method *method = &reader->methods[reader->method_count++];
        take(&payload, 16);
        method->start = fixed(&payload, 8);
        method->size = fixed(&payload, 4);
        take(&payload, 8);
        method->type = utf16(&payload);
        method->name = utf16(&payload);
        utf16(&payload);
    }
    for (size_t i = 0; reader->kinds[id] == SAMPLE && i < reader->method_count; i++)
        if (reader->leaves[stack] - reader->methods[i].start < reader->methods[i].size)
            name_frame(reader, &reader->methods[i]);
    return !payload.bad;
}

static bool read_rows(struct reader *reader, struct bytes block, bool events) {
    uint64_t id = 0, stack = 0, size = 0;
    take(&block, fixed(&block, 2) - 2);
    while (size_of(block) && !block.bad) {
        uint64_t flags = fixed(&block, 1);
        id = flags & 0x01 ? varint(&block) : id;
        for (int unused = (flags & 0x02 ? 3 : 0) + (flags & 0x04 ? 1 : 0); unused; unused--)
            varint(&block);
        stack = flags & 0x08 ? varint(&block) : stack;
        varint(&block);
        take(&block, (flags & 0x10 ? 16U : 0) + (flags & 0x20 ? 16U : 0));
        size = flags & 0x80 ? varint(&block) : size;
        struct bytes payload = take(&block, size);
        if (!(events ? read_event(reader, id, stack, payload) : read_metadata(reader, payload)))
            return false;
    }
    return !block.bad;
}

static bool read_stacks(struct reader *reader, struct bytes block) {
    uint64_t id = fixed(&block, 4);
    for (uint64_t end = id + fixed(&block, 4); id < end && id < MOST; id++) {
        struct bytes stack = take(&block, fixed(&block, 4));
        reader->leaves[id] = fixed(&stack, 8);
    }
    return !block.bad && !size_of(block);
}

static void read_trace(struct reader *reader, struct bytes in) {
    const uint8_t *start = in.at;
    bool sound = spells(take(&in, 8), "Nettrace", 1) && fixed(&in, 4) == 20;
    take(&in, 20 + 70);
    while (sound && fixed(&in, 3) == 0x010505) {
        take(&in, 8);
        struct bytes name = take(&in, fixed(&in, 4));
        sound = fixed(&in, 1) == 6;
        uint64_t size = fixed(&in, 4);
        take(&in, (uint64_t)(start - in.at) & 3);
        struct bytes block = take(&in, size);
        if (!sound || fixed(&in, 1) != 6)
            return;
        if (spells(name, "StackBlock", 1))
            sound = read_stacks(reader, block);
        else if (!spells(name, "SPBlock", 1))
            sound = read_rows(reader, block, spells(name, "EventBlock", 1));
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    struct reader reader = {0};
    read_trace(&reader, (struct bytes){data, data + size, false});
    return 0;
}
