# Knows only the small and the large object heap.
/range.generation == GENERATION_PINNED/,/"poh"/d
