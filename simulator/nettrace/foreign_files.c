/* Names the files that people give in place of a trace. */
#include "simulator/nettrace/raw.h"

struct signature {
    size_t offset;
    const char *bytes;
    size_t size;
    const char *description;
};

#define SIGNATURE(offset, bytes, description)                                                      \
    { offset, bytes, sizeof(bytes) - 1, description }

static const struct signature signatures[] = {
    SIGNATURE(0, "\x14\0\0\0!FastSerialization",
              "a .netperf trace of .NET Core 2, or a .gcdump or .etlx file"),
    SIGNATURE(0, "PK\x03\x04", "a zip archive (unpack it first)"),
    SIGNATURE(0, "PK\x05\x06", "an empty zip archive"),
    SIGNATURE(0, "\x1F\x8B", "gzip data inside gzip data (unpack it first)"),
    SIGNATURE(0, "\x28\xB5\x2F\xFD", "zstd data (unpack it first)"),
    SIGNATURE(0, "\xFD\x37zXZ", "xz data (unpack it first)"),
    SIGNATURE(0, "7z\xBC\xAF", "a 7-Zip archive (unpack it first)"),
    SIGNATURE(257, "ustar", "a tar archive (unpack it first)"),
    SIGNATURE(0, "PERFILE2", "a Linux perf.data file"),
    SIGNATURE(0, "DTiJ", "a jitdump, which is a side file"),
    SIGNATURE(0, "JiTD", "a jitdump, which is a side file"),
    SIGNATURE(0, "\177ELF", "an ELF program or core dump"),
    SIGNATURE(0, "MZ", "a Windows program or .NET assembly"),
    SIGNATURE(0, "MDMP", "a Windows minidump"),
    SIGNATURE(0, "version https://git-lfs", "a Git LFS pointer (run git lfs pull)"),
    SIGNATURE(0, "\xFF\xFEN\0e\0t\0t\0r\0a\0c\0e\0",
              "a trace that was re-encoded as UTF-16 text (as PowerShell's > does)"),
    SIGNATURE(0, "\xEF\xBB\xBFNettrace", "a trace that was re-encoded as text"),
    /* An ETL file has no magic, but its first event is a system header of 64 or 32 bits. */
    SIGNATURE(72, "\x02\0\x02\xC0", "a Windows ETW trace (.etl)"),
    SIGNATURE(72, "\x02\0\x01\xC0", "a Windows ETW trace (.etl)"),
};

static const char *describe_text(const uint8_t *bytes, size_t size) {
    bool wide =
        size >= 2 && (memcmp(bytes, "\xFF\xFE", 2) == 0 || memcmp(bytes, "\xFE\xFF", 2) == 0);
    uint8_t first = 0;
    for (size_t i = 0; i < size; i++) {
        bool blank = bytes[i] == ' ' || (bytes[i] >= '\t' && bytes[i] <= '\r');
        if (bytes[i] < ' ' && !blank && !wide)
            return "binary data of an unknown kind";
        if (!first && !blank && bytes[i] < 0x80)
            first = bytes[i];
    }
    if (first == '{' || first == '[')
        return "JSON text";
    return first == '<' ? "XML or HTML text" : "text";
}

const char *describe_foreign_file(const uint8_t *bytes, size_t size) {
    for (size_t i = 0; i < COUNT_OF(signatures); i++) {
        const struct signature *each = &signatures[i];
        if (size >= each->offset + each->size &&
            memcmp(bytes + each->offset, each->bytes, each->size) == 0)
            return each->description;
    }
    return size ? describe_text(bytes, size) : "an empty file";
}
