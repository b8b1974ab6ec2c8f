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
    Scanner *scanner;
    const char *start;
    const char *ascii_end; /* up to here, a byte that is an ASCII letter is just that */
    int token;             /* the last one that next_operator read */
    const char *place;     /* where it starts */
    WordShape previous;
    size_t open_quotes;
    const char *quote;                    /* the outermost open one */
    int lower_case_elsewhere;             /* 1 or -1 once the text has been searched */
    bool has_division, has_touching_word; /* so far */
    bool in_radicand;                     /* the word that is due is under a root sign */
    bool implies_times;                   /* the word that was read is a coefficient */
} Lexer;

/* It reads from the scanner's place to its end. */
void lexer_start(Lexer *lexer, Scanner *scanner, bool is_ascii);

/* Skips white space and opening quotes, and returns the glyph that is then due. */
Glyph next_operand(Lexer *lexer);

/* Reads what follows an operand. A superscript and TOKEN_OTHER are left unread. */
void next_operator(Lexer *lexer);

/* These return null after an error. */
Expr *lex_word(Lexer *lexer);
Expr *lex_number(Lexer *lexer, GlyphKind digits);

/* The length of the word that is due, if it has only digits; otherwise 0. */
size_t digits_due(const Lexer *lexer);

#endif
