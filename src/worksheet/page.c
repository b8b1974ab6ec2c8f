#include "worksheet/page.h"

#include "worksheet/html.h"

#include <inttypes.h>

static const unsigned char paper_style[] = {
#embed "paper.css" suffix(, 0)
};

static const unsigned char screen_style[] = {
#embed "screen.css" suffix(, 0)
};

static const unsigned char script[] = {
#embed "solving.js" suffix(, 0)
};

static void print_digit_list(Buffer *out, const char *lead, DigitSet digits) {
    for (DigitSet left = digits; left; left &= left - 1)
        buffer_format(out, "%s%u%s", left == digits ? lead : ", ", lowest_bit(left),
                      is_single(left) ? "." : "");
}

static bool limits_plain_blanks(const crypta_rules *rules) {
    for (size_t i = 0; rules->blanks && i < rules->blank_count; i++)
        if (rules->blanks[i].digits && rules->blanks[i].symbol && *rules->blanks[i].symbol == '?')
            return true;
    return false;
}

static void print_blank_rules(Buffer *out, const crypta_rules *rules) {
    buffer_text(out, limits_plain_blanks(rules) ? "" : " A box with no letter may hold any digit.");
    buffer_text(out,
                rules->blanks_unlike_letters ? " But no such box has the digit of a letter." : "");
    for (size_t i = 0; rules->blanks && i < rules->blank_count; i++) {
        const crypta_blank *blank = &rules->blanks[i];
        if (!blank->symbol || !blank->digits)
            continue;
        buffer_text(out, *blank->symbol == '?' ? " A box with no letter" : " Each box marked ");
        html_user_text(out, blank->symbol, *blank->symbol == '?' ? 0 : strlen(blank->symbol));
        print_digit_list(out, " holds its own choice of ", blank->digits);
    }
}

static void print_instructions(Buffer *out, const crypta_sheet *sheet, unsigned features) {
    const crypta_rules *rules = &sheet->rules;
    buffer_format(out, "<p>%s a %s in each box, so that the arithmetic is right.",
                  sheet->interactive ? "Type" : "Write",
                  rules->digits >> (rules->base ? rules->base - 1 : 9) > 1 ? "number" : "digit");
    if (features & HAS_LETTERS)
        buffer_format(out, " A letter is the same throughout its puzzle%s.",
                      rules->repeats ? "" : ", and different letters are different digits");
    buffer_text(out, features & HAS_WHOLE_NUMBERS
                         ? " A wide box holds a whole number, which may equal any other."
                         : "");
    if (features & HAS_BLANKS)
        print_blank_rules(out, rules);
    buffer_text(out, rules->leading_zeros ? "" : " No number of two or more digits starts with 0.");
    buffer_text(out, rules->no_lone_zero ? " A letter by itself is not 0." : "");
    if (rules->base && rules->base != 10)
        buffer_format(out, " The numbers are in base %u.", rules->base);
    print_digit_list(out, " Use only the digits ", rules->digits);
    if (features & HAS_ROOT)
        buffer_format(out,
                      " In a square root, each digit of the root takes away (%u &times; the root "
                      "before it + the digit) &times; the digit.",
                      2 * (rules->base ? rules->base : 10));
    buffer_text(out, features & HAS_CLUES ? " Shaded boxes are filled in for you." : "");
    buffer_text(out, features & HAS_CARRIES ? " The dotted boxes are for carries." : "");
    buffer_text(out,
                features & HAS_LETTERS ? " In the table, cross out what a letter cannot be." : "");
    if (features & HAS_MESSAGE)
        buffer_text(out, sheet->interactive
                             ? " A row of digits hides a message."
                             : " Then turn the digits under a message back into letters.");
    buffer_text(
        out,
        features & RUNS_RIGHT_TO_LEFT
            ? " Where words run from right to left, so do their numbers: the units are on the left."
            : "");
    buffer_text(out, "</p>\n");
}

static void print_head(Buffer *out, const crypta_sheet *sheet, const char *title) {
    buffer_text(
        out, "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
             "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n<title>");
    html_user_text(out, title, strlen(title));
    /* Without an icon of its own, a browser asks the server for one. */
    buffer_format(out,
                  "</title>\n<link rel=\"icon\" href=\"data:,\">\n<style>\n%s%s</style>\n</head>\n",
                  (const char *)paper_style, sheet->interactive ? (const char *)screen_style : "");
}

void open_page(Buffer *out, const crypta_sheet *sheet, unsigned features, uint64_t points) {
    const char *title = sheet->title ? sheet->title : "Cryptarithms";
    print_head(out, sheet, title);
    buffer_text(out, "<body>\n<header>\n<h1 dir=\"auto\">");
    html_user_text(out, title, strlen(title));
    buffer_text(out, "</h1>\n");
    if (!sheet->interactive) {
        buffer_text(out, "<p class=\"pupil\"><span class=\"name\">Name</span> <span>Date</span>");
        if (features & HAS_POINTS)
            buffer_format(out, " <span>Score</span> of %" PRIu64, points);
        buffer_text(out, "</p>\n");
    } else if (features & HAS_POINTS) {
        buffer_format(out, "<p>Points in all: %" PRIu64 "</p>\n", points);
    }
    print_instructions(out, sheet, features);
    buffer_text(out, "</header>\n<main>\n");
}

void open_key(Buffer *out) {
    buffer_text(out, "</main>\n<div class=\"key\">\n<h1>Answer key</h1>\n");
}

void close_page(Buffer *out, bool is_interactive) {
    if (is_interactive)
        buffer_format(out, "</main>\n<script>\n%s</script>\n", (const char *)script);
    buffer_text(out, is_interactive ? "</body>\n</html>\n" : "</div>\n</body>\n</html>\n");
}

void open_section(Buffer *out, size_t number, const char *attributes) {
    buffer_format(out, "<section%s>\n<h2><span class=\"number\">%lu.</span> ", attributes,
                  (unsigned long)number);
}
