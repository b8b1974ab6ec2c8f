#include "parse/foreign.h"

#include "parse/shape.h"

static const char *find_command(const char *at, const char *end, const char *name) {
    for (; (at = memchr(at, '\\', (size_t)(end - at))) != nullptr; at++)
        if (match_name(at + 1, end, name))
            return at;
    return nullptr;
}

/* `["SEND + MORE = MONEY"]` is a puzzle in brackets and quotes. */
static bool is_json(const char *at, const char *end) {
    Glyph next = first_glyph(at, end);
    if (!is_sign_among(next, "[{"))
        return false;
    while (is_sign_among(next, "[{"))
        next = first_glyph(next.end, end);
    if (next.kind != GLYPH_QUOTE)
        return false;
    do
        next = glyph_at(next.end, end);
    while (next.kind != GLYPH_END && next.kind != GLYPH_QUOTE);
    return is_sign_among(first_glyph(next.end, end), ",:");
}

unsigned foreign_traits(const char *at, const char *end) {
    unsigned latex = find_command(at, end, "end")     ? CLOSES_LATEX
                     : find_command(at, end, "begin") ? OPENS_LATEX
                                                      : 0;
    const char *last_at = end;
    Glyph first = first_glyph(at, end), last = last_glyph(at, &last_at);
    bool opens_json =
        is_sign_among(first, "[{") &&
        (first_glyph(first.end, end).kind == GLYPH_END || (is_json(at, end) && is_sign(last, ',')));
    return latex | (opens_json ? OPENS_JSON : 0) | (is_sign_among(last, "]}") ? CLOSES_JSON : 0);
}

/* As in `_SEND + MORE = MONEY_`, which has no digit and no other underscore. */
static bool is_underlined(const Scanner *scanner, const char *at) {
    const char *end = scanner->end, *mark = end;
    if (at == end || *at != '_' || last_glyph(at, &mark).code != '_' || mark == at ||
        declared_kind(scanner->puzzle, glyph_at(at, end)))
        return false;
    while (at < mark && *at == '_')
        at++;
    while (mark > at && mark[-1] == '_')
        mark--;
    if (glyph_at(at, mark).kind != GLYPH_LETTER)
        return false;
    for (Glyph glyph; (glyph = glyph_at(at, mark)).kind != GLYPH_END; at = glyph.end)
        if (glyph.kind == GLYPH_DIGIT || glyph.code == '_' || glyph.code == '\n')
            return false;
    return true;
}

bool check_not_foreign(const Scanner *scanner) {
    const char *at = scanner->at, *end = scanner->end;
    const char *environment = find_command(at, end, "begin");
    if (environment)
        return FAIL_AT(scanner, environment,
                       "this is a LaTeX array or environment, which crypta does not read: write "
                       "the puzzle in plain text, as in SEND + MORE = MONEY");
    Glyph first = skip_spaces(&at, end);
    if (is_json(at, end))
        return FAIL_AT(scanner, at,
                       "this is a JSON %s, which crypta does not read: write one puzzle on each "
                       "line, as in SEND + MORE = MONEY",
                       first.code == '[' ? "array" : "object");
    if (is_underlined(scanner, at))
        return FAIL_AT(scanner, at,
                       "the _ at both ends may be Markdown's emphasis or blanks: leave them out, "
                       "or write the blanks as ?");
    return !is_sign(first, '|') ||
           FAIL_AT(scanner, at,
                   "this is a row of a table, which crypta does not read: leave out the bars");
}
