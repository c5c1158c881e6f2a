/* Goes through a source's tokens, and labels each piece that starts at one. */
#include "program/explore/pieces.h"

#include "base/hash.h"
#include "program/explore/surroundings.h"
#include "program/explore/tied_keywords.h"

enum {
    /* These lengths are in elements. Up to the first, names, numbers and strings are told apart,
     * since a compiler may fold `1 + 1` where it builds a tree for `x + x`. */
    LONGEST_EXACT_PIECE = 3,
    LONGEST_SHORT_PIECE = 4,
    /* A piece beyond this length is tried only if no shorter one had its junction. */
    LONGEST_USUAL_PIECE = 8,
    LONGEST_PIECE = 64,
    MOST_UNCLOSED_TOKENS = 3,

    /* How many pieces may be rejected at one junction. The first two are for each scope and each
     * length of a short piece, and the third is for all of those together. */
    REJECTIONS_IF_SEEN = 3,
    REJECTIONS_IF_POSSIBLE = 1,
    REJECTIONS_IF_UNLIKELY = 2,
    REJECTIONS_OF_LINES = 2,
};

/* These keep apart the hashes of different things that are made from the same tokens. */
enum hash_seed { PIECE = 1, SPACED_SIGN, PAIR, JUNCTION, LINE, REST_OF_LINE, UNCLOSED };

/* A range of whole elements. */
struct piece {
    const struct source *source;
    size_t first, end;
    size_t elements;
};

/* ---- Hashes of a piece */

static uint64_t seed_for(const struct source *source, size_t position, enum hash_seed seed) {
    return hash_with(scope_of(source, position), seed);
}

static uint64_t hash_with_elements(uint64_t hash, const struct tokens *tokens, size_t first,
                                   size_t end, enum detail detail) {
    for (size_t i = first; i < end; i = element_after(tokens, i))
        hash = hash_with(hash, element_kind(tokens, i, detail));
    return hash;
}

/* `1 +` and `+ 1` both repeat to `1 + 1 + 1`, so they are one construct. This hashes every rotation
 * of a piece and takes the least, which all of its rotations then share. */
static uint64_t kind_of_piece(struct piece piece) {
    const struct tokens *tokens = &piece.source->tokens;
    enum detail detail = usual_detail(piece.source);
    if (piece.elements <= LONGEST_EXACT_PIECE)
        detail = BY_CLASS;
    uint64_t least = UINT64_MAX;
    for (size_t start = piece.first; start < piece.end; start = element_after(tokens, start)) {
        uint64_t hash = seed_for(piece.source, piece.first, PIECE);
        hash = hash_with_elements(hash, tokens, start, piece.end, detail);
        hash = hash_with_elements(hash, tokens, piece.first, start, detail);
        if (hash < least)
            least = hash;
    }
    return least;
}

/* The family of the token before a position, or 0 at the start of the text. */
static uint32_t family_before(const struct tokens *tokens, size_t position) {
    return position > 0 ? tokens->items[position - 1].family : 0;
}

static uint64_t kind_of_pair(const struct source *source, size_t left, size_t right) {
    enum detail detail = usual_detail(source);
    uint64_t kind = seed_for(source, left, PAIR);
    kind = hash_with(kind, element_kind(&source->tokens, left, detail));
    return hash_with(kind, element_kind(&source->tokens, right, detail));
}

/* Adds a kind for each two elements that are neighbours when the piece is repeated. */
static void add_pairs(const struct split_queue *queue, struct label *label, struct piece piece) {
    const struct tokens *tokens = &piece.source->tokens;
    size_t left = element_before(tokens, piece.end);
    for (size_t right = piece.first; right < piece.end; right = element_after(tokens, right)) {
        add_kind(&queue->schedule, label, kind_of_pair(piece.source, left, right));
        left = right;
    }
}

/* Short pieces of each length have junctions of their own, since each length may bring another
 * operator: `a >`, `a ->`, `a -->`. */
static void set_junction(struct split_queue *queue, struct label *label, struct piece piece) {
    const struct tokens *tokens = &piece.source->tokens;
    uint32_t last_family = family_before(tokens, piece.end);
    uint32_t first_family = tokens->items[piece.first].family;
    enum likelihood likelihood = likelihood_of(&queue->junctions, last_family, first_family);
    size_t last = element_before(tokens, piece.end);
    uint64_t ends = hash_pair(element_kind(tokens, last, BY_FAMILY),
                              element_kind(tokens, piece.first, BY_FAMILY));
    if (likelihood == UNLIKELY) {
        label->junction = hash_with(hash_with(piece.source->format, JUNCTION), ends);
        label->most_rejections = REJECTIONS_IF_UNLIKELY;
        return;
    }
    label->junction = hash_with(seed_for(piece.source, piece.first, JUNCTION), ends);
    if (piece.elements <= LONGEST_SHORT_PIECE)
        label->junction = hash_with(label->junction, piece.elements);
    bool is_likely = likelihood == SEEN && piece.elements <= LONGEST_USUAL_PIECE;
    label->most_rejections = is_likely ? REJECTIONS_IF_SEEN : REJECTIONS_IF_POSSIBLE;
}

/* The label has no kinds yet. */
static struct label label_of_piece(struct split_queue *queue, struct piece piece) {
    const struct tokens *tokens = &piece.source->tokens;
    uint64_t variant = seed_for(piece.source, piece.first, PIECE);
    variant = hash_with(variant, family_before(tokens, piece.first));
    struct label label = {
        .variant = hash_with_elements(variant, tokens, piece.first, piece.end, BY_CLASS)};
    set_junction(queue, &label, piece);
    /* The shortest pieces are spared, since `if a then` may need no `else` that samples all have.
     */
    if (piece.elements > LONGEST_EXACT_PIECE)
        label_imbalance(&label, piece.source,
                        imbalance_of(&queue->keyword_weights, tokens, piece.first, piece.end));
    return label;
}

/* Adds the next element to a piece, and returns whether there was one. */
static bool lengthen(struct piece *piece) {
    piece->end = element_after(&piece->source->tokens, piece->end);
    piece->elements++;
    return piece->end != NOWHERE;
}

static struct piece empty_piece(const struct source *source, size_t position) {
    return (struct piece){.source = source, .first = position, .end = position};
}

bool is_repeatable(const struct split_queue *queue, const struct source *source, size_t first,
                   size_t end) {
    struct piece piece = empty_piece(source, first);
    while (piece.end < end)
        lengthen(&piece);
    return piece.end == end && is_kind_accepted(&queue->schedule, kind_of_piece(piece));
}

/* ---- Pieces of whole elements */

static struct split split_of_piece(struct piece piece) {
    struct split split = piece_at(piece.source, piece.first, piece.end);
    if (piece.elements > LONGEST_EXACT_PIECE || split.syntax_bits == 0)
        return split;
    const struct tokens *tokens = &piece.source->tokens;
    uint64_t kind = hash_with(piece.source->format, PIECE);
    /* A sign or a keyword may be an operator only where it does not follow an operand. */
    if (piece.elements == 1 && family_before(tokens, piece.first) == OPERAND)
        kind = hash_with(kind, OPERAND);
    for (size_t i = piece.first; i < piece.end; i = element_after(tokens, i))
        kind = hash_with(kind, token_kind(tokens, i, usual_detail(piece.source)));
    split.kind_if_rejected = kind;
    return split;
}

/* `--` may start a comment where `- -` does not, so a sign is also tried with a space. */
static void offer_sign_with_space(struct split_queue *queue, struct split split, uint64_t place) {
    char sign = split.source->tokens.text.data[split.offsets.open];
    if (split_bytes_per_level(&split) != 1 || sign <= ' ' || is_word_byte(sign) ||
        split.source->is_binary)
        return;
    split.after_open = ' ';
    split.kind_if_rejected = hash_with(split.kind_if_rejected, SPACED_SIGN);
    uint64_t kind = hash_with(place, SPACED_SIGN);
    offer_once(queue, split, kind);
}

/* A sign may mean one thing after an operand and another after a keyword, so each is tried. */
void offer_single_elements(struct split_queue *queue, const struct source *source) {
    for (size_t first = 0; first < source->tokens.count; first++) {
        struct piece piece = empty_piece(source, first);
        if (!lengthen(&piece))
            continue;
        struct label label = label_of_piece(queue, piece);
        if (is_name_or_literal(&source->tokens.items[first])) {
            add_kind(&queue->schedule, &label, kind_of_piece(piece));
            offer_split(queue, split_of_piece(piece), label);
            continue;
        }
        uint32_t family = source->tokens.items[first].family;
        /* If this syntax may follow itself, it gets a junction of its own in each place. A
         * rejection in one place then does not rule it out in the others. */
        if (likelihood_of(&queue->junctions, family_before(&source->tokens, piece.end), family) !=
            UNLIKELY)
            label.junction = label.variant;
        add_kind(&queue->schedule, &label, label.variant);
        add_kind(&queue->schedule, &label, kind_of_piece(piece));
        offer_split(queue, split_of_piece(piece), label);
        offer_sign_with_space(queue, split_of_piece(piece), label.variant);
    }
}

void offer_short_pieces(struct split_queue *queue, const struct source *source) {
    for (size_t first = 0; first < source->tokens.count; first++) {
        struct piece piece = empty_piece(source, first);
        while (piece.elements < LONGEST_SHORT_PIECE && lengthen(&piece)) {
            if (piece.elements == 1)
                continue;
            struct label label = label_of_piece(queue, piece);
            add_kind(&queue->schedule, &label, kind_of_piece(piece));
            add_pairs(queue, &label, piece);
            if (wants_test(&queue->schedule, &label))
                offer_split(queue, split_of_piece(piece), label);
        }
    }
}

void offer_long_pieces(struct split_queue *queue, const struct source *source) {
    /* Where any word or any byte may be syntax, nearly every junction is new. */
    bool has_many_classes = queue->gathered->oracle->accepts_anything || source->is_binary;
    size_t most_elements = has_many_classes ? LONGEST_USUAL_PIECE : LONGEST_PIECE;
    for (size_t first = 0; first < source->tokens.count; first++) {
        struct piece piece = empty_piece(source, first);
        while (piece.elements < most_elements && lengthen(&piece)) {
            if (piece.elements <= LONGEST_SHORT_PIECE)
                continue;
            struct label label = label_of_piece(queue, piece);
            if (is_hopeless(&queue->schedule, &label))
                continue;
            add_pairs(queue, &label, piece);
            if (wants_test(&queue->schedule, &label))
                offer_split(queue, split_of_piece(piece), label);
        }
    }
}

/* ---- Pieces that pay no heed to brackets */

/* `end` is the position just past the line's newline, or the end of the text. */
static void offer_end_of_line(struct split_queue *queue, const struct source *source, size_t first,
                              size_t end) {
    const struct tokens *tokens = &source->tokens;
    bool is_whole_line = first == 0 || tokens->items[first - 1].class == '\n';
    const struct token *token = &tokens->items[first];
    if (token->class == '\n' || (!is_whole_line && is_name_or_literal(token)))
        return;

    /* A comment is the same in every scope. */
    uint64_t kind = hash_with(source->format, REST_OF_LINE);
    if (is_whole_line)
        kind = seed_for(source, first, LINE);
    kind = hash_with(kind, token_kind(tokens, first, usual_detail(source)));
    /* The second token tells `//` from `/`, and one directive from another. */
    if (is_whole_line || tokens->items[first + 1].class < WORD)
        kind = hash_with(kind, token_kind(tokens, first + 1, BY_FAMILY));
    struct label label = {.variant = hash_with(kind, end - first),
                          .junction = kind,
                          .most_rejections = is_whole_line ? REJECTIONS_OF_LINES : 1};
    add_kind(&queue->schedule, &label, kind);
    if (!wants_test(&queue->schedule, &label))
        return;
    struct split split = piece_at(source, first, end);
    if (tokens->items[end - 1].class != '\n')
        split.after_open = '\n';
    if (is_whole_line)
        split.kind_if_rejected = kind;
    offer_split(queue, split, label);
}

void offer_lines(struct split_queue *queue, const struct source *source) {
    const struct tokens *tokens = &source->tokens;
    size_t line_start = 0;
    for (size_t end = 1; end <= tokens->count && !source->is_binary; end++) {
        if (end < tokens->count && tokens->items[end - 1].class != '\n')
            continue;
        for (size_t first = line_start; first < end; first++)
            offer_end_of_line(queue, source, first, end);
        line_start = end;
    }
}

void offer_unclosed_brackets(struct split_queue *queue, const struct source *source) {
    const struct tokens *tokens = &source->tokens;
    for (size_t first = 0; first < tokens->count; first++) {
        uint64_t kind = hash_with(source->format, UNCLOSED);
        bool has_opener = false;
        for (size_t i = first; i < first + MOST_UNCLOSED_TOKENS && i < tokens->count; i++) {
            if (closes_brackets(tokens, i) || is_layout(&tokens->items[i]))
                break;
            kind = hash_with(kind, token_kind(tokens, i, usual_detail(source)));
            has_opener = has_opener || opens_brackets(tokens, i);
            if (!has_opener)
                continue;
            struct split split = piece_at(source, first, i + 1);
            split.kind_if_rejected = kind;
            split.is_unbalanced = true;
            offer_once(queue, split, kind);
        }
    }
}
