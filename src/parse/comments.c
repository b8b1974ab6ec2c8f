#include "parse/comments.h"

#include "parse/glyph.h"
#include "parse/labels.h"

/* A run of symbols, among which `#` is counted, or else one glyph. */
typedef struct {
    const char *at;
    Glyph first;
    size_t length, hashes; /* both 0 for a glyph that is no symbol */
} Token;

static Token next_token(const char **at, const char *end) {
    Token token = {.first = skip_spaces(at, end)};
    token.at = *at;
    for (Glyph glyph; is_symbol(glyph = glyph_at(*at, end)) || is_sign(glyph, '#') ||
                      (token.length && glyph.kind == GLYPH_ACCENT);
         *at = glyph.end) {
        token.length += glyph.kind != GLYPH_ACCENT;
        token.hashes += glyph.code == '#';
    }
    if (!token.length)
        *at = token.first.end;
    return token;
}

static bool is_operator(Token token) {
    return is_binary_operator(token.first) || is_relation(token.first) ||
           is_sign_among(token.first, ")|") || (token.length == 1 && is_cross(token.first));
}

static bool are_two_words(Token first, Token second) {
    return first.length && second.length && first.length + second.length > 2 &&
           !is_operator(first) && !is_operator(second);
}

/* Whether arithmetic could not have the second token after the first. */
static bool is_prose(Token first, Token second) {
    if (first.length && second.length)
        return are_two_words(first, second);
    if (first.hashes && (closing_bracket(second.first) || second.first.kind == GLYPH_QUOTE))
        return second.at > first.first.end;
    if (first.length)
        return !is_operator(second) && !is_dot(second.first) && second.first.kind != GLYPH_END &&
               !is_sign_among(second.first, ";!,(") && second.first.kind != GLYPH_QUOTE;
    return second.hashes && (is_sign_among(first.first, ";,.!") || first.first.kind == GLYPH_QUOTE);
}

/* The last free-standing `#` before two tokens show a comment, or `end`. */
static const char *before_prose(const char *at, const char *end, bool (*shows)(Token, Token)) {
    const char *hash = nullptr;
    Token before = {};
    for (Token token; (token = next_token(&at, end)).first.kind != GLYPH_END; before = token) {
        hash = token.first.code == '#' ? token.at : hash;
        if (hash && shows(before, token))
            return hash;
    }
    return end;
}

const char *before_wordy_comment(const char *at, const char *end) {
    return before_prose(at, end, are_two_words);
}

/* Whether the two tokens after a `#` are strokes, an arrow, or a negative word set off from it. */
static bool starts_text(Token hash, Token first, Token second) {
    /* No digit less a longer word is positive, so that is a list item that was put aside. */
    if (second.at != first.first.end)
        return second.first.kind == GLYPH_LETTER && second.length > 1 &&
               (first.first.code == '-' || (is_lower_case(second.first.code) && second.length > 3));
    if (second.length)
        return first.first.code == '-' && first.at > hash.first.end &&
               second.first.kind == GLYPH_LETTER;
    return first.first.code != '/' &&
           (second.first.code == first.first.code || second.first.code == '>');
}

/* The line has no prose, so only its spacing and its signs can tell. */
static const char *before_short_comment(const char *at, const char *end) {
    Token hash = {}, before = {}, after_hash = {};
    size_t tokens_before = 0, operands = 0, hash_words = 0, spaced_pairs = 0;
    bool has_relation = false, follows_operand = false, has_text = false;
    for (Token token; (token = next_token(&at, end)).first.kind != GLYPH_END; before = token) {
        if (!hash.at && token.first.code == '#') {
            hash = token;
            follows_operand = (before.length && !is_operator(before)) ||
                              (has_relation && is_sign(before.first, ')'));
        } else if (hash.at && before.at == hash.at) {
            after_hash = token;
        } else {
            spaced_pairs += before.length == 1 && token.length == 1;
        }
        tokens_before += !hash.at;
        operands += token.length > token.hashes;
        hash_words += token.hashes != 0;
        has_text |= after_hash.at && before.at == after_hash.at && starts_text(hash, before, token);
        has_relation |= is_relation(token.first);
    }
    if (!hash.at || hash.length > hash.hashes)
        return end;
    bool is_banner = !tokens_before && after_hash.at && !after_hash.length &&
                     (has_text || (!operands && hash_words == 1));
    bool is_beside_operand = follows_operand || (after_hash.length && !is_operator(after_hash));
    bool is_remark = is_beside_operand && has_relation && !spaced_pairs && hash_words == 1;
    return is_banner || is_remark ? hash.at : end;
}

const char *before_comment(const char *at, const char *end) {
    if (!memchr(at, '#', (size_t)(end - at)))
        return end;
    Glyph first = skip_spaces(&at, end);
    const char *label_end = match_numbering(at, end);
    const char *hash = memchr(at, '#', (size_t)(end - at));
    if (!label_end && hash > at && glyph_at(hash + 1, end).kind == GLYPH_DIGIT)
        label_end = match_caption(at, end); /* as in `Case #1:` */
    bool starts_word = is_sign(first, '#') && is_symbol(glyph_at(first.end, end));
    if (label_end)
        at = label_end;
    else if (starts_word && memchr(at, '=', (size_t)(end - at)))
        at = first.end;
    return before_short_comment(at, before_prose(at, end, is_prose));
}
