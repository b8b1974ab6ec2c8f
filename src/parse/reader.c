/* Cuts a stream into puzzles. Lines that are not whole puzzles wait in a block until something
 * ends it. A block with a rule line is one drawing; in any other, each line stands alone. */
#include "base/buffer.h"
#include "base/unicode.h"
#include "parse/lines.h"

#include <crypta/puzzle.h>

#include <stdlib.h>

/* Offsets into `text`, which keep their order: start <= wrap <= scan. */
struct crypta_reader {
    Buffer text;
    size_t start;      /* of the block */
    size_t wrap;       /* of the lines at its end that run on into the next */
    size_t scan;       /* of the first line not yet classified */
    size_t searched;   /* bytes from `scan` on that hold no line end */
    size_t loose_end;  /* lines before this are to be given out one at a time */
    size_t start_line; /* lines before `start` */
    size_t scan_line;
    bool drawing;
    bool ended;
    bool after_carriage_return; /* so a line feed may be the rest of that line end */
    bool skipping_line;         /* the rest of one that was too long */
    bool skipping_block;
};

crypta_reader *crypta_reader_new(void) {
    return calloc(1, sizeof(crypta_reader));
}

void crypta_reader_free(crypta_reader *reader) {
    if (reader)
        crypta_buffer_free(&reader->text);
    free(reader);
}

bool crypta_reader_feed(crypta_reader *reader, const char *data, size_t size) {
    Buffer *text = &reader->text;
    size_t used = reader->start;
    if (used) {
        memmove(text->data, text->data + used, text->size - used);
        text->size -= used;
        reader->start = 0;
        reader->wrap -= used;
        reader->scan -= used;
        reader->loose_end = reader->loose_end > used ? reader->loose_end - used : 0;
    }
    reader->ended = size == 0;
    if (size && reader->after_carriage_return && *data == '\n') {
        /* A waiting block still has the CR, which ends its line just as well. */
        data++;
        size--;
    }
    reader->after_carriage_return = size && data[size - 1] == '\r';
    buffer_add(text, data, size);
    return !text->failed;
}

/* Starts a new block at the line that is next to be classified. */
static void drop_block(crypta_reader *reader) {
    reader->start = reader->wrap = reader->scan;
    reader->start_line = reader->scan_line;
    reader->drawing = false;
}

static bool give_block(crypta_reader *reader, size_t end, crypta_source *source) {
    *source = (crypta_source){reader->text.data + reader->start, end - reader->start,
                              reader->start_line + 1};
    drop_block(reader);
    return true;
}

static bool give_loose_line(crypta_reader *reader, crypta_source *source) {
    const char *text = reader->text.data, *end = text + reader->loose_end;
    while (reader->start < reader->loose_end) {
        const char *at = text + reader->start, *stop = line_end(at, end);
        *source = (crypta_source){at, (size_t)(stop - at), ++reader->start_line};
        reader->start = (size_t)(next_line(stop, end) - text);
        if (reader->wrap < reader->start)
            reader->wrap = reader->start;
        if (classify_line(at, stop) != LINE_COMMENT)
            return true;
    }
    return false;
}

/* Gives out the first of what waits before `end`. */
static bool close_block(crypta_reader *reader, size_t end, crypta_source *source) {
    if (reader->drawing)
        return give_block(reader, reader->scan, source);
    reader->loose_end = end;
    return give_loose_line(reader, source);
}

static void pass_line(crypta_reader *reader, const char *stop) {
    const char *text = reader->text.data;
    reader->scan = (size_t)(next_line(stop, text + reader->text.size) - text);
    reader->scan_line++;
    reader->searched = 0;
}

/* Takes in the line that stops at `stop`, unless something before it must be given out first. */
static bool take_line(crypta_reader *reader, const char *stop, crypta_source *source) {
    const char *text = reader->text.data;
    LineKind kind = classify_line(text + reader->scan, stop);
    bool waiting = reader->start < reader->scan;
    if (kind == LINE_EMPTY || kind == LINE_WHOLE) {
        reader->skipping_block = false;
        /* A numbered line starts a puzzle, whatever the line before it left open. */
        if (waiting && (kind == LINE_EMPTY || is_numbered(text + reader->scan, stop)))
            reader->wrap = reader->scan;
        if (waiting && close_block(reader, reader->wrap, source))
            return true;
    }
    bool wraps = kind == LINE_OPEN || (kind == LINE_COMMENT && reader->wrap < reader->scan);
    pass_line(reader, stop);
    if (kind == LINE_EMPTY || reader->skipping_block || (kind == LINE_COMMENT && !waiting)) {
        drop_block(reader);
        return false;
    }
    if (kind == LINE_WHOLE || (!waiting && (kind == LINE_STRAY || kind == LINE_TOTAL)))
        return give_block(reader, (size_t)(stop - text), source);
    reader->drawing |= kind == LINE_RULE || kind == LINE_DOTS || kind == LINE_TOTAL;
    if (!wraps)
        reader->wrap = reader->scan;
    return false;
}

/* Gives out enough of a puzzle that is too long for the parser to refuse it, and drops the rest. */
static bool give_overlong(crypta_reader *reader, crypta_source *source) {
    if (reader->start < reader->wrap && !reader->drawing &&
        close_block(reader, reader->wrap, source))
        return true;
    reader->skipping_block = reader->start < reader->scan;
    reader->skipping_line = true;
    return give_block(reader, reader->start + CRYPTA_MAX_TEXT + 1, source);
}

bool crypta_reader_next(crypta_reader *reader, crypta_source *source) {
    if (!reader->text.data)
        return false;
    const char *text = reader->text.data, *end = text + reader->text.size;
    while (!give_loose_line(reader, source)) {
        const char *at = text + reader->scan, *stop = line_end(at + reader->searched, end);
        bool whole_line = stop < end || (reader->ended && at < end);
        reader->searched = (size_t)(stop - at);
        if (reader->skipping_line) {
            reader->skipping_line = !whole_line;
            pass_line(reader, stop);
            reader->scan_line -= !whole_line;
            drop_block(reader);
        } else if ((size_t)(stop - text) - reader->start > CRYPTA_MAX_TEXT) {
            return give_overlong(reader, source);
        } else if (whole_line && take_line(reader, stop, source)) {
            return true;
        }
        if (!whole_line)
            return reader->ended && reader->start < reader->scan &&
                   close_block(reader, reader->scan, source);
    }
    return true;
}
