#include "spec/scenario/yaml_tree.h"

#include "spec/base/intern.h"
#include "spec/base/text.h"
#include "spec/scenario/yaml_text.h"

/* Long text weighs as much as several nodes, so that aliases cannot multiply it without limit. */
enum { TEXT_BYTES_A_NODE = 64 };

struct builder {
    yaml_parser_t parser;
    yaml_event_t event; /* the next one to use */
    struct buffer source, scalar;
    bool has_surrogates;
    struct intern_table anchor_names;
    ARRAY(struct node *) anchors;       /* one that is still open has no weight */
    ARRAY(const struct node *) pending; /* the children of every open list and map */
    uint64_t weight;
    const struct bounds *bounds;
    struct arena *arena;
    struct error *error;
};

#define refuse(builder, place, ...) fail_at((builder)->error, FAILURE_SCENARIO, place, __VA_ARGS__)

static struct place event_place(const struct builder *builder) {
    yaml_mark_t mark = builder->event.start_mark;
    return (struct place){(uint32_t)mark.line + 1, (uint32_t)mark.column + 1};
}

static bool advance(struct builder *builder) {
    yaml_event_delete(&builder->event);
    if (failed(builder->error))
        return false;
    return yaml_parser_parse(&builder->parser, &builder->event) ||
           fail_with_yaml_problem(&builder->parser, (const char *)builder->source.data,
                                  builder->error);
}

static bool add_weight(struct builder *builder, uint64_t weight) {
    builder->weight = add_saturating(builder->weight, weight);
    return bounds_allow(builder->bounds, LIMIT_SCENARIO_NODES, builder->weight,
                        event_place(builder), builder->error);
}

static bool allow_nesting(struct builder *builder, uint32_t depth) {
    return depth <= DEEPEST_NESTING ||
           fail_at(builder->error, FAILURE_LIMIT, event_place(builder),
                   "lists and maps are nested more than %d deep", DEEPEST_NESTING);
}

static bool set_anchor(struct builder *builder, const yaml_char_t *name, struct node *node) {
    if (!name)
        return true;
    uint32_t index =
        intern(&builder->anchor_names, name, strlen((const char *)name), builder->error);
    if (index >= builder->anchors.count)
        return index != NONE && ARRAY_APPEND(&builder->anchors, node, builder->error);
    builder->anchors.items[index] = node;
    return true;
}

static struct node *start_node(struct builder *builder, enum node_kind kind,
                               const yaml_char_t *anchor, const yaml_char_t *tag) {
    const char *tag_text = (const char *)tag;
    if (tag && !text_equal(tag_text, YAML_STR_TAG) && !text_equal(tag_text, YAML_INT_TAG) &&
        !text_equal(tag_text, YAML_BOOL_TAG) && !text_equal(tag_text, YAML_SEQ_TAG) &&
        !text_equal(tag_text, YAML_MAP_TAG)) {
        refuse(builder, event_place(builder),
               "'%.80s' is a YAML tag; put text that starts with ! in quotes", tag_text);
        return NULL;
    }
    struct node *node = arena_array(builder->arena, 1, sizeof *node, builder->error);
    if (!node || !add_weight(builder, 1) || !set_anchor(builder, anchor, node))
        return NULL;
    *node = (struct node){.kind = kind, .place = event_place(builder), .text = ""};
    return node;
}

static const struct node *build_alias(struct builder *builder, uint32_t depth) {
    const char *name = (const char *)builder->event.data.alias.anchor;
    uint32_t index = intern_find(&builder->anchor_names, name, strlen(name));
    if (index >= builder->anchors.count) {
        refuse(builder, event_place(builder), "no anchor &%.80s comes before this alias", name);
        return NULL;
    }
    const struct node *node = builder->anchors.items[index];
    if (!node->weight) {
        refuse(builder, event_place(builder), "the alias *%.80s is inside its own anchor", name);
        return NULL;
    }
    return allow_nesting(builder, depth + node->height) && add_weight(builder, node->weight) &&
                   advance(builder)
               ? node
               : NULL;
}

static bool leaves_a_parenthesis_open(const char *text) {
    const char *last = strrchr(text, '(');
    return last && !strchr(last, ')');
}

static const struct node *build_scalar(struct builder *builder, bool in_flow) {
    const yaml_event_t *event = &builder->event;
    struct node *node =
        start_node(builder, NODE_SCALAR, event->data.scalar.anchor, event->data.scalar.tag);
    if (!node)
        return NULL;
    const char *text = (const char *)event->data.scalar.value;
    size_t size = event->data.scalar.length;
    if (builder->has_surrogates) {
        builder->scalar.size = 0;
        restore_surrogates(&builder->scalar, text, size,
                           event->data.scalar.style == YAML_DOUBLE_QUOTED_SCALAR_STYLE);
        text = buffer_string(&builder->scalar);
        size = builder->scalar.size;
    }
    node->plain = event->data.scalar.style == YAML_PLAIN_SCALAR_STYLE;
    if (strlen(text) != size)
        refuse(builder, node->place, "text cannot hold a NUL character");
    if (node->plain && in_flow && leaves_a_parenthesis_open(text))
        refuse(builder, node->place,
               "YAML ends '%.200s' at the comma; inside [...] or {...}, put the name in quotes",
               text);
    if (failed(builder->error) || !add_weight(builder, size / TEXT_BYTES_A_NODE))
        return NULL;
    if (node->plain && !event->data.scalar.tag &&
        (!size || text_equal(text, "~") || text_equal(text, "null")))
        node->kind = NODE_NULL;
    node->weight = 1 + size / TEXT_BYTES_A_NODE;
    node->text = arena_copy(builder->arena, text, size, builder->error);
    return advance(builder) ? node : NULL;
}

static bool is_merge_key(const struct node *key) {
    return key->plain && text_equal(key->text, "<<");
}

static bool append_merged(struct builder *builder, const struct node *key,
                          const struct node *value) {
    uint32_t count = value->kind == NODE_LIST ? value->count : 1;
    for (uint32_t i = 0; i < count; i++) {
        const struct node *map = value->kind == NODE_LIST ? value->children[i] : value;
        if (map->kind != NODE_MAP)
            return refuse(builder, key->place, "'<<' takes a map, or a list of maps");
        for (uint32_t j = 0; j < 2 * map->count; j++)
            if (!ARRAY_APPEND(&builder->pending, map->children[j], builder->error))
                return false;
    }
    return true;
}

/* Checks the pending pairs from `first` on, and replaces a `<<` pair by what it brings. */
static bool finish_pairs(struct builder *builder, struct node *map, uint32_t first) {
    const struct node **pending = builder->pending.items, *merge_key = NULL, *merged = NULL;
    uint32_t kept = first;
    for (uint32_t i = first; i + 1 < builder->pending.count; i += 2) {
        const struct node *key = pending[i], *value = pending[i + 1];
        if (key->kind == NODE_LIST || key->kind == NODE_MAP)
            return refuse(builder, key->place,
                          "a key is text; put one that starts with [ or { in quotes");
        if (!is_merge_key(key)) {
            pending[kept++] = key;
            pending[kept++] = value;
        } else if (merge_key) {
            return refuse(builder, key->place, "'<<' is repeated; give one a list of maps");
        } else {
            merge_key = key;
            merged = value;
        }
    }
    builder->pending.count = kept;
    map->own_count = (kept - first) / 2;
    return !merge_key || append_merged(builder, merge_key, merged);
}

static const struct node *build_node(struct builder *builder, uint32_t depth, bool in_flow);

static const struct node *build_children(struct builder *builder, struct node *node, uint32_t depth,
                                         bool in_flow) {
    if (!node || !allow_nesting(builder, depth + 1) || !advance(builder))
        return NULL;
    uint32_t first = builder->pending.count;
    uint64_t weight_before = builder->weight;
    node->height = 1;
    while (builder->event.type != YAML_SEQUENCE_END_EVENT &&
           builder->event.type != YAML_MAPPING_END_EVENT) {
        const struct node *child = build_node(builder, depth + 1, in_flow);
        if (!child || !ARRAY_APPEND(&builder->pending, child, builder->error))
            return NULL;
        node->height = (uint32_t)max_u64(node->height, child->height + 1);
    }
    if (node->kind == NODE_MAP && !finish_pairs(builder, node, first))
        return NULL;
    uint32_t count = builder->pending.count - first;
    if (count)
        node->children = arena_copy(builder->arena, builder->pending.items + first,
                                    count * sizeof *node->children, builder->error);
    builder->pending.count = first;
    node->count = node->kind == NODE_MAP ? count / 2 : count;
    node->weight = 1 + builder->weight - weight_before;
    return advance(builder) ? node : NULL;
}

static const struct node *build_node(struct builder *builder, uint32_t depth, bool in_flow) {
    const yaml_event_t *event = &builder->event;
    if (event->type == YAML_ALIAS_EVENT)
        return build_alias(builder, depth);
    if (event->type == YAML_SCALAR_EVENT)
        return build_scalar(builder, in_flow);
    if (event->type == YAML_SEQUENCE_START_EVENT) {
        struct node *list = start_node(builder, NODE_LIST, event->data.sequence_start.anchor,
                                       event->data.sequence_start.tag);
        return build_children(builder, list, depth,
                              event->data.sequence_start.style == YAML_FLOW_SEQUENCE_STYLE);
    }
    struct node *map = start_node(builder, NODE_MAP, event->data.mapping_start.anchor,
                                  event->data.mapping_start.tag);
    return build_children(builder, map, depth,
                          event->data.mapping_start.style == YAML_FLOW_MAPPING_STYLE);
}

static const struct node *build_document(struct builder *builder) {
    if (advance(builder)) /* to the start of the stream */
        advance(builder);
    if (builder->event.type != YAML_DOCUMENT_START_EVENT)
        refuse(builder, ((struct place){1, 1}), "the scenario is empty");
    const struct node *root = advance(builder) ? build_node(builder, 0, false) : NULL;
    if (root && advance(builder) && builder->event.type != YAML_STREAM_END_EVENT)
        refuse(builder, event_place(builder), "a second YAML document; a file holds one scenario");
    return failed(builder->error) ? NULL : root;
}

static bool load_source(struct builder *builder, struct input *input) {
    const uint8_t *bytes = NULL;
    if (!input_use_text(input, builder->error))
        return false;
    for (size_t size; (size = input_peek(input, 1, &bytes, builder->error));) {
        if (!bounds_allow(builder->bounds, LIMIT_SCENARIO_BYTES,
                          (uint64_t)builder->source.size + size, (struct place){0}, builder->error))
            return false;
        buffer_bytes(&builder->source, bytes, size);
        input_skip(input, size);
    }
    if (input_damage(input))
        return fail(builder->error, FAILURE_SCENARIO, "%s", input_damage(input));
    buffer_byte(&builder->source, 0);
    return !failed(builder->error);
}

const struct node *yaml_tree_read(struct input *input, struct arena *arena, struct error *error) {
    struct builder builder = {.source.error = error,
                              .scalar.error = error,
                              .bounds = input_bounds(input),
                              .arena = arena,
                              .error = error};
    const struct node *root = NULL;
    if (load_source(&builder, input) &&
        (yaml_parser_initialize(&builder.parser) || fail_memory(error))) {
        builder.has_surrogates = disguise_surrogates((char *)builder.source.data);
        yaml_parser_set_input_string(&builder.parser, builder.source.data, builder.source.size - 1);
        root = build_document(&builder);
        yaml_event_delete(&builder.event);
        yaml_parser_delete(&builder.parser);
    }
    buffer_release(&builder.source);
    buffer_release(&builder.scalar);
    intern_release(&builder.anchor_names);
    ARRAY_RELEASE(&builder.anchors);
    ARRAY_RELEASE(&builder.pending);
    return root;
}
