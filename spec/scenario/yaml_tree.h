/* A YAML document as a tree whose nodes know their place.
 *
 * An alias is its anchor's node, shared and not copied. Even so, the tree is within
 * LIMIT_SCENARIO_NODES and DEEPEST_NESTING with every alias expanded, so a plain recursive walk of
 * it is safe. The caller's arena owns it. */
#ifndef SPEC_SCENARIO_YAML_TREE_H
#define SPEC_SCENARIO_YAML_TREE_H

#include "spec/base/arena.h"
#include "spec/base/input.h"

enum node_kind { NODE_NULL, NODE_SCALAR, NODE_LIST, NODE_MAP };

struct node {
    enum node_kind kind;
    struct place place;
    bool plain;       /* a scalar without quotes */
    const char *text; /* "" for a list or a map */
    /* A list's items, or a map's keys and values in turn. Keys are never lists or maps. */
    const struct node **children;
    uint32_t count;     /* of items, or of pairs */
    uint32_t own_count; /* the pairs after these came through `<<`, and yield to earlier ones */
    uint32_t height;
    uint64_t weight; /* the nodes in it, with aliases expanded */
};

/* NULL on failure. */
const struct node *yaml_tree_read(struct input *input, struct arena *arena, struct error *error);

#endif
