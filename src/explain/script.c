#include "explain/script.h"

#include "explain/nudges.h"
#include "explain/picture.h"
#include "explain/reading.h"
#include "explain/wording.h"

enum { FEWEST_NEW_FOR_A_FIGURE = 4 };

/* A case that may yet be written as one step. */
typedef struct {
    bool is_open;
    size_t first_step;
    const Clue *clue;
    Citation cited;
} Case;

typedef struct {
    Script *script;
    crypta_step before;                /* has the notes as they stand */
    crypta_step at_split[DEEPEST + 1]; /* for each depth, the same at the split that is under way */
    Case open;
    size_t drawn_count; /* of the unknowns that were settled at the last figure */
    bool has_split;
} Writer;

const char *take_text(Script *script) {
    buffer_byte(&script->text, '\0');
    script->arena->failed |= script->text.failed || script->steps.failed;
    const char *text = arena_copy(script->arena, script->text.data, script->text.size);
    script->text.size = 0;
    return text;
}

static crypta_step *step_at(const Script *script, size_t index) {
    return (crypta_step *)(void *)script->steps.data + index;
}

static void add_step(Script *script, const crypta_step *step) {
    buffer_add(&script->steps, step, sizeof *step);
    script->arena->failed |= script->steps.failed;
}

static crypta_step step_with_notes(const Script *script, const Notes *notes) {
    uint64_t *candidates = ARENA_NEW(script->arena, uint64_t, script->board->unknown_count);
    crypta_carry *carries = ARENA_NEW(script->arena, crypta_carry, script->carry_count);
    for (size_t i = 0; candidates && i < script->board->unknown_count; i++)
        candidates[i] = notes->of[i].possible;
    for (size_t i = 0; carries && i < script->carry_count; i++)
        carries[i] = (crypta_carry){notes->carries[i].low, notes->carries[i].high};
    return (crypta_step){.candidates = candidates, .carries = carries};
}

void write_report(Script *script, const char *rule, const Notes *notes) {
    crypta_step step = step_with_notes(script, notes);
    step.rule = rule;
    step.text = take_text(script);
    step.nudge =
        "No short argument goes on from here: choose a digit for a letter, and see what follows.";
    script->nudge = script->nudge ? script->nudge : step.nudge;
    add_step(script, &step);
}

static bool is_cited(Citation cited, size_t column) {
    return memchr(cited.columns, (int)column, cited.count) != nullptr;
}

/* With no citation, the step reads all the columns of the clue. */
static void set_columns(Script *script, crypta_step *step, const Clue *clue,
                        const Citation *cited) {
    unsigned *columns =
        ARENA_NEW(script->arena, unsigned, cited ? cited->count : clue->column_count);
    step->columns = columns;
    step->column_count = 0;
    for (size_t place = 0; columns && place < clue->column_count; place++)
        if (!cited || is_cited(*cited, clue->first_column + place))
            columns[step->column_count++] = (unsigned)place + 1;
    if (!step->column_count || script->carry_count)
        return;
    if (clue->title)
        buffer_text(&script->text, clue->title);
    else
        say_expr(&(Move){.board = script->board, .text = &script->text}, clue->cleared, nullptr);
    step->calculation = take_text(script);
}

static const Clue *cited_clue(const Move *move) {
    return move->cited.count ? move->board->columns[move->cited.columns[0]].clue : nullptr;
}

static bool stands_in(const PageColumn *column, int unknown) {
    bool stands = column->result == unknown || column->factor == unknown;
    for (size_t i = 0; i < column->term_count; i++)
        stands |= column->terms[i].symbol == unknown;
    return stands;
}

/* One step may only hold what a few columns of one clue show. */
static bool can_join(const Board *board, Case *open, const ChainStep *step) {
    const Clue *clue = cited_clue(step->move);
    if (step->kind != STEP_RULE)
        return false;
    if (clue) {
        bool is_same_clue = !open->clue || open->clue == clue;
        open->clue = clue;
        return is_same_clue && cite(&open->cited, step->move->cited);
    }
    const Rung *rung = rung_of(step->link->use);
    bool is_shown = rung->site == AT_CLUE && !step->move->reads_all_columns;
    for (size_t i = 0; !strcmp(rung->name, "only-digit") && i < open->cited.count; i++)
        is_shown |= stands_in(&board->columns[open->cited.columns[i]], step->link->use.site);
    return is_shown || (rung->site == AT_CLUE && !board->clues[step->link->use.site].is_sum);
}

static void join_case(Writer *writer, unsigned depth) {
    Script *script = writer->script;
    const Case *open = &writer->open;
    for (size_t i = open->first_step; i < count_steps(script); i++) {
        buffer_repeat(&script->text, ' ', i > open->first_step);
        buffer_text(&script->text, step_at(script, i)->text);
    }
    if (count_words(script->text.data, script->text.size) > LONGEST_STEP) {
        script->text.size = 0;
        return;
    }
    crypta_step step = writer->at_split[depth];
    step.rule = "case";
    step.text = take_text(script);
    step.nudge = step_at(script, open->first_step)->nudge;
    if (open->clue)
        set_columns(script, &step, open->clue, &open->cited);
    script->steps.size = open->first_step * sizeof step;
    add_step(script, &step);
}

/* The digit of a case that has failed is gone from the notes at its split. */
static void close_case(Writer *writer, unsigned depth, int unknown, DigitSet digit) {
    Script *script = writer->script;
    crypta_step *split = &writer->at_split[depth];
    uint64_t *candidates = arena_copy(script->arena, split->candidates,
                                      script->board->unknown_count * sizeof *candidates);
    if (candidates)
        candidates[unknown] &= ~digit;
    split->candidates = candidates;
}

/* Where the text can be cut: at the last full stop that leaves its start short enough, or failing
 * that before a clause. It is 0 if there is no such place. */
static size_t end_of_part(const char *text) {
    static const char *const joints[] = {". ", ": with ", ", so ", ", but ", "): "};
    size_t end = 0;
    for (size_t i = 0; !end && i < COUNT_OF(joints); i++)
        for (const char *stop = text; (stop = strstr(stop + 1, joints[i]));)
            if (count_words(text, (size_t)(stop - text)) <= LONGEST_STEP)
                end = (size_t)(stop - text) + (*stop == ')');
    return end;
}

/* A step that would be too long is told in parts, of which the last has the conclusion. */
static void add_in_parts(Writer *writer, crypta_step step, const char *rule) {
    Script *script = writer->script;
    for (size_t end; step.text && count_words(step.text, strlen(step.text)) > LONGEST_STEP &&
                     (end = end_of_part(step.text));) {
        crypta_step part = step;
        buffer_add(&script->text, step.text, end);
        buffer_byte(&script->text, '.');
        part.rule = rule;
        part.text = take_text(script);
        part.candidates = writer->before.candidates;
        part.carries = writer->before.carries;
        add_step(script, &part);
        bool follows_brackets = step.text[end] == ':' && step.text[end - 1] == ')';
        buffer_text(&script->text, follows_brackets ? "So " : "");
        if (step.text[end] == '.')
            buffer_text(&script->text, step.text + end + 2);
        else
            say(&(Move){.text = &script->text}, step.text + end + 2);
        step.text = take_text(script);
    }
    add_step(script, &step);
}

static void add_figure(Writer *writer, const Notes *notes, size_t fewest_new) {
    Script *script = writer->script;
    size_t settled = count_settled(script->board, notes);
    if (settled < writer->drawn_count + fewest_new || settled == script->board->unknown_count ||
        !count_steps(script))
        return;
    writer->drawn_count = settled;
    draw_picture(&script->text, script->board, notes);
    step_at(script, count_steps(script) - 1)->figure = take_text(script);
}

/* A pupil who has filled in a column needs no telling to look at its carry. */
static bool is_worth_a_nudge(const Writer *writer, const ChainStep *heard,
                             const crypta_step *step) {
    const Board *board = writer->script->board;
    Reading reading;
    if (heard->kind != STEP_RULE || rung_of(heard->link->use)->site != AT_COLUMN)
        return !restates_given(heard->link);
    return memcmp(step->candidates, writer->before.candidates,
                  board->unknown_count * sizeof *step->candidates) != 0 ||
           !read_column(heard->move, column_of(heard->move), false, &reading) || reading.count ||
           heard->outcome == OUTCOME_CONTRADICTION;
}

static void note_nudges(Writer *writer, const ChainStep *heard, const crypta_step *step) {
    Script *script = writer->script;
    writer->has_split |= heard->kind == STEP_SPLIT;
    script->last_nudge = writer->has_split ? nullptr : step->nudge;
    if (!script->nudge && is_worth_a_nudge(writer, heard, step))
        script->nudge = step->nudge;
    if (restates_given(heard->link) && script->given_count + 1 == count_steps(script))
        script->given_count++;
}

static void hear(void *context, const ChainStep *heard) {
    static const char *const kinds[] = {nullptr, "split", "suppose", "refuted"};
    Writer *writer = context;
    Script *script = writer->script;
    const Move *move = heard->move;
    const char *rule =
        heard->kind == STEP_RULE ? rung_of(heard->link->use)->name : kinds[heard->kind];
    bool fails = heard->outcome == OUTCOME_CONTRADICTION;
    crypta_step step = step_with_notes(script, move->notes);
    step.rule = fails ? "contradiction" : rule;
    step.depth = move->notes->depth;
    step.text = take_text(script);
    say_nudge(&(Move){move->board, move->notes, .text = &script->text}, heard);
    step.nudge = take_text(script);
    if (move->cited.count || move->reads_all_columns)
        set_columns(script, &step, move->cited.count ? cited_clue(move) : clue_of(move),
                    move->cited.count ? &move->cited : nullptr);
    if (script->arena->failed)
        return;
    if (heard->kind == STEP_SPLIT) {
        writer->at_split[move->notes->depth] = step;
        if (!move->notes->depth)
            add_figure(writer, move->notes, 1);
    }
    if (heard->kind == STEP_SUPPOSE) {
        writer->open = (Case){.is_open = true, count_steps(script)};
        close_case(writer, move->notes->depth - 1, heard->link->unknown,
                   possible_for(move, heard->link->unknown));
    } else {
        writer->open.is_open =
            writer->open.is_open && can_join(script->board, &writer->open, heard);
    }
    if (*step.text)
        add_in_parts(writer, step, rule);
    if (script->arena->failed)
        return;
    note_nudges(writer, heard, &step);
    if (fails && writer->open.is_open)
        join_case(writer, move->notes->depth - 1);
    writer->open.is_open &= !fails;
    if (!move->notes->depth && !fails && heard->kind != STEP_SPLIT)
        add_figure(writer, move->notes,
                   FEWEST_NEW_FOR_A_FIGURE + script->board->unknown_count / 16);
    writer->before = step;
}

void write_chain(Script *script, Ladder *ladder, Notes *notes, Chain chain) {
    const Board *board = script->board;
    bool has_one_calculation =
        board->column_count && board->columns->clue->column_count == board->column_count;
    script->carry_count = has_one_calculation ? board->column_count : 0;
    Writer writer = {.script = script, .before = step_with_notes(script, notes)};
    follow(ladder, notes, chain, &(Listener){&script->text, hear, &writer});
}
