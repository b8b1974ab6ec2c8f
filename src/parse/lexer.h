/* The tokens of a one-line puzzle. What a character means depends on whether an operand or an
 * operator is due, so the parser asks for one or the other. */
#ifndef CRYPTA_PARSE_LEXER_H
#define CRYPTA_PARSE_LEXER_H

#include "parse/scanner.h"

/* What can follow an operand: an Operator, or one of these. */
enum {
    TOKEN_END = OP_COUNT,
    TOKEN_SEPARATOR,
    TOKEN_OPEN,
    TOKEN_CLOSE,
    TOKEN_FACTORIAL,
    TOKEN_SUPERSCRIPT,
    TOKEN_OTHER
};

/* What a word looked like, for telling a times sign from the letter x. */
typedef struct {
    size_t length;
    bool has_lower_case;
    bool has_letter;
} WordShape;

typedef struct {
    Scanner scanner;
    const char *ascii_end; /* the end of the text if it is all ASCII, and otherwise its start */
    int token;             /* the last one that next_operator read */
    const char *place;     /* where it starts */
    WordShape previous;
    size_t open_quotes;
    const char *quote;        /* the outermost open one */
    int lower_case_elsewhere; /* 1 or -1 once the text has been searched */
} Lexer;

bool lexer_start(Lexer *lexer, Puzzle *puzzle, const char *text, size_t size, crypta_error *error);

/* Skips list numbering at the start of a puzzle. */
void lex_numbering(Lexer *lexer);

/* Skips white space, comments and opening quotes, and returns the glyph that is then due. */
Glyph next_operand(Lexer *lexer);

/* Reads what follows an operand. A superscript and TOKEN_OTHER are left unread. */
void next_operator(Lexer *lexer);

/* These return NULL after an error. */
Expr *lex_word(Lexer *lexer);
Expr *lex_number(Lexer *lexer, GlyphKind digits);

/* Whether the word that is due has only digits. */
bool is_number_due(const Lexer *lexer);

/* The end of `name` if the text at `at` is that word, in any case; otherwise NULL. */
const char *match_name(const char *at, const char *end, const char *name);

#endif
