/* The memory of a search: a node for each state that it has met, with the root as node 0.
 *
 * The open node with the least key is expanded next, and of equal ones the newest. A small memory
 * is scanned. A large one is indexed: by a heap of the open nodes, and by a tree that branches on
 * the bits of a state's hash. Neither needs clearing between searches. */
#ifndef AIC_SEARCH_NODES_H
#define AIC_SEARCH_NODES_H

#include "aic_search_world.h"

/* The key of a node that has been expanded. */
#define AIC_SEARCH_CLOSED UINT32_MAX

/* In words: its key, then its state. */
AIC_INLINE aic_uint aic_search_node_size(const aic_agent *self, aic_uint goal) {
    return aic_search_place(self, goal, AIC_SEARCH_STATE_WORDS) + 1U;
}

AIC_INLINE aic_uint aic_search_key_slot(const aic_agent *self, aic_uint goal, aic_uint node) {
    return aic_search_place(self, goal, AIC_SEARCH_NODES_SLOT) +
           (node * aic_search_node_size(self, goal));
}

/* Scans go by address, which C compilers turn into far tighter loops than slots. */
AIC_INLINE uint32_t *aic_search_node(aic_agent *self, aic_uint goal, aic_uint node) {
    return (uint32_t *)aic_block(self, AIC_WORDS, aic_search_key_slot(self, goal, node));
}

/* The node at an address. It does not divide, which would link a routine on the smallest chips. */
AIC_HOT aic_uint aic_search_number(aic_agent *self, aic_uint goal, const uint32_t *node) {
    aic_uint size = aic_search_node_size(self, goal);
    aic_uint number = 0U;
    if (size == 2U) {
        return (aic_uint)((size_t)(node - aic_search_node(self, goal, 0U)) / 2U);
    }
    while (aic_search_node(self, goal, number) != node) {
        number++;
    }
    return number;
}

AIC_INLINE uint32_t aic_search_key(const aic_agent *self, aic_uint goal, aic_uint node) {
    return aic_search_word(self, aic_search_key_slot(self, goal, node));
}

AIC_INLINE aic_uint aic_search_state(const aic_agent *self, aic_uint goal, aic_uint node) {
    return aic_search_key_slot(self, goal, node) + 1U;
}

AIC_INLINE aic_uint aic_search_link_slot(const aic_agent *self, aic_uint goal, aic_uint node,
                                         aic_search_link link) {
    aic_uint links = aic_search_has(self, goal, AIC_SEARCH_IS_INDEXED) ? (aic_uint)AIC_SEARCH_LINKS
                                                                       : (aic_uint)AIC_SEARCH_ZEROS;
    return aic_search_place(self, goal, AIC_SEARCH_LINKS_SLOT) + (node * links) + (aic_uint)link;
}

AIC_INLINE aic_uint aic_search_follow(const aic_agent *self, aic_uint goal, aic_uint node,
                                      aic_search_link link) {
    return aic_search_index(self, aic_search_link_slot(self, goal, node, link));
}

AIC_INLINE void aic_search_join(aic_agent *self, aic_uint goal, aic_uint node, aic_search_link link,
                                aic_uint value) {
    aic_search_set_index(self, aic_search_link_slot(self, goal, node, link), value);
}

/* The root's links that count the nodes, and those in the heap. */
#define AIC_SEARCH_NODE_COUNT AIC_SEARCH_PARENT
#define AIC_SEARCH_OPEN_COUNT AIC_SEARCH_VIA

AIC_INLINE void aic_search_clear_state(aic_agent *self, aic_uint goal, aic_uint state) {
    for (aic_uint i = 0U; i < aic_search_place(self, goal, AIC_SEARCH_STATE_WORDS); i++) {
        aic_store(self, AIC_WORDS, state + i, 0U);
    }
}

AIC_INLINE void aic_search_copy_state(aic_agent *self, aic_uint goal, aic_uint to, aic_uint from) {
    for (aic_uint i = 0U; i < aic_search_place(self, goal, AIC_SEARCH_STATE_WORDS); i++) {
        aic_store(self, AIC_WORDS, to + i, aic_search_word(self, from + i));
    }
}

AIC_INLINE bool aic_search_is_same(const aic_agent *self, aic_uint goal, const uint32_t *a,
                                   const uint32_t *b) {
    for (aic_uint i = 1U; i < aic_search_node_size(self, goal); i++) {
        if (a[i] != b[i]) {
            return false;
        }
    }
    return true;
}

AIC_INLINE uint32_t aic_search_hash(const aic_agent *self, aic_uint goal, aic_uint node) {
    uint32_t hash = 0U;
    for (aic_uint i = 0U; i < aic_search_place(self, goal, AIC_SEARCH_STATE_WORDS); i++) {
        hash ^= aic_search_word(self, aic_search_state(self, goal, node) + i);
        hash = (hash ^ (hash >> 15)) * UINT32_C(0x9E3779B1);
    }
    return hash;
}

AIC_INLINE void aic_search_make_leaf(aic_agent *self, aic_uint goal, aic_uint node) {
    aic_search_join(self, goal, node, AIC_SEARCH_ZEROS, 0U);
    aic_search_join(self, goal, node, AIC_SEARCH_ONES, 0U);
}

/* Finds the node with the state of `fresh` in the tree, or adds that one. */
AIC_INLINE aic_uint aic_search_descend(aic_agent *self, aic_uint goal, aic_uint fresh) {
    uint32_t hash = aic_search_hash(self, goal, fresh);
    aic_uint node = 0U;
    while (!aic_search_is_same(self, goal, aic_search_node(self, goal, node),
                               aic_search_node(self, goal, fresh))) {
        aic_search_link side = ((hash >> 31) != 0U) ? AIC_SEARCH_ONES : AIC_SEARCH_ZEROS;
        if (aic_search_follow(self, goal, node, side) == 0U) {
            aic_search_join(self, goal, node, side, fresh);
            aic_search_make_leaf(self, goal, fresh);
        }
        node = aic_search_follow(self, goal, node, side);
        hash <<= 1;
    }
    return node;
}

/* The first node with the state of `fresh`, which follows the last: itself, if the state is new. */
AIC_INLINE aic_uint aic_search_find(aic_agent *self, aic_uint goal, aic_uint fresh) {
    if (aic_search_has(self, goal, AIC_SEARCH_IS_INDEXED)) {
        return aic_search_descend(self, goal, fresh);
    }
    const uint32_t *node = aic_search_node(self, goal, 0U);
    while (!aic_search_is_same(self, goal, node, aic_search_node(self, goal, fresh))) {
        node += aic_search_node_size(self, goal);
    }
    return aic_search_number(self, goal, node);
}

AIC_STATIC bool aic_search_precedes(const aic_agent *self, aic_uint goal, aic_uint a, aic_uint b) {
    uint32_t key_of_a = aic_search_key(self, goal, a);
    uint32_t key_of_b = aic_search_key(self, goal, b);
    return (key_of_a < key_of_b) || ((key_of_a == key_of_b) && (a > b));
}

AIC_STATIC void aic_search_put(aic_agent *self, aic_uint goal, aic_uint position, aic_uint node) {
    aic_search_join(self, goal, position, AIC_SEARCH_HEAP, node);
    aic_search_join(self, goal, node, AIC_SEARCH_POSITION, position);
}

/* Puts a node into the heap's hole at `hole`, or as far above it as it belongs. */
AIC_STATIC void aic_search_raise(aic_agent *self, aic_uint goal, aic_uint hole, aic_uint node) {
    aic_uint position = hole;
    while (position != 0U) {
        aic_uint above = aic_search_follow(self, goal, (position - 1U) / 2U, AIC_SEARCH_HEAP);
        if (!aic_search_precedes(self, goal, node, above)) {
            break;
        }
        aic_search_put(self, goal, position, above);
        position = (position - 1U) / 2U;
    }
    aic_search_put(self, goal, position, node);
}

/* Takes the top off the heap: the hole sinks to the bottom, and the last node fills it. */
AIC_INLINE void aic_search_pop(aic_agent *self, aic_uint goal) {
    aic_uint last = aic_search_follow(self, goal, 0U, AIC_SEARCH_OPEN_COUNT) - 1U;
    aic_uint hole = 0U;
    aic_search_join(self, goal, 0U, AIC_SEARCH_OPEN_COUNT, last);
    while (hole < (last / 2U)) {
        aic_uint child = (2U * hole) + 1U;
        aic_uint left = aic_search_follow(self, goal, child, AIC_SEARCH_HEAP);
        aic_uint right = aic_search_follow(self, goal, child + 1U, AIC_SEARCH_HEAP);
        bool goes_right = ((child + 1U) < last) && aic_search_precedes(self, goal, right, left);
        aic_search_put(self, goal, hole, goes_right ? right : left);
        hole = goes_right ? (child + 1U) : child;
    }
    if (last != 0U) {
        aic_search_raise(self, goal, hole, aic_search_follow(self, goal, last, AIC_SEARCH_HEAP));
    }
}

/* Gives a new node its key, or an open one a lesser key. */
AIC_INLINE void aic_search_open(aic_agent *self, aic_uint goal, aic_uint node, uint32_t key,
                                bool is_new) {
    aic_store(self, AIC_WORDS, aic_search_key_slot(self, goal, node), key);
    if (is_new) {
        aic_search_join(self, goal, 0U, AIC_SEARCH_NODE_COUNT, node + 1U);
    }
    if (aic_search_has(self, goal, AIC_SEARCH_IS_INDEXED)) {
        aic_uint open = aic_search_follow(self, goal, 0U, AIC_SEARCH_OPEN_COUNT);
        aic_search_join(self, goal, 0U, AIC_SEARCH_OPEN_COUNT, is_new ? (open + 1U) : open);
        aic_search_raise(self, goal,
                         is_new ? open : aic_search_follow(self, goal, node, AIC_SEARCH_POSITION),
                         node);
    }
}

/* Closes the node that aic_search_best answered. */
AIC_INLINE void aic_search_close(aic_agent *self, aic_uint goal, aic_uint node) {
    if (aic_search_has(self, goal, AIC_SEARCH_IS_INDEXED)) {
        aic_search_pop(self, goal);
    }
    aic_store(self, AIC_WORDS, aic_search_key_slot(self, goal, node), AIC_SEARCH_CLOSED);
}

/* The node to expand next, or a closed one if none is open. */
AIC_INLINE aic_uint aic_search_best(aic_agent *self, aic_uint goal) {
    if (aic_search_has(self, goal, AIC_SEARCH_IS_INDEXED)) {
        return aic_search_follow(self, goal, 0U, AIC_SEARCH_HEAP);
    }
    aic_uint size = aic_search_node_size(self, goal);
    uint32_t *first = aic_search_node(self, goal, 0U);
    uint32_t *end =
        aic_search_node(self, goal, aic_search_follow(self, goal, 0U, AIC_SEARCH_NODE_COUNT));
    const uint32_t *best = first;
    uint32_t least = AIC_SEARCH_CLOSED - 1U;
    *end = 0U; /* which stops the inner loop */
    for (const uint32_t *key = first;; key += size) {
        while (*key > least) {
            key += size;
        }
        if (key == end) {
            return aic_search_number(self, goal, best);
        }
        best = key;
        least = *key;
    }
}

/* Leaves only the root, and that open. */
AIC_INLINE void aic_search_plant(aic_agent *self, aic_uint goal) {
    if (aic_search_has(self, goal, AIC_SEARCH_IS_INDEXED)) {
        aic_search_make_leaf(self, goal, 0U);
        aic_search_join(self, goal, 0U, AIC_SEARCH_OPEN_COUNT, 0U);
    }
    aic_search_open(self, goal, 0U, 0U, true);
}

#endif
