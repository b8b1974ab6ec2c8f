#include "explain/move.h"

Outcome try_details(Move *move, int count, Rule *rule) {
    if (move->detail != ANY_DETAIL)
        return move->detail < count ? rule(move) : OUTCOME_NOTHING;
    for (move->detail = 0; move->detail < count; move->detail++) {
        Outcome outcome = rule(move);
        if (outcome)
            return outcome;
    }
    return OUTCOME_NOTHING;
}

void narrow(const Board *board, Knowledge *known, int variable, DigitSet possible) {
    known[variable].told = possible = known[variable].possible &= possible;
    known[variable].settled = is_single(possible);
    if (!known[variable].settled || !is_exclusive(board, variable))
        return;
    for (int other = 0; !is_carry(board, other); other++)
        if (other != variable && is_exclusive(board, other))
            known[other].possible &= ~possible;
}

Extremes extremes_of(const Move *move, uint8_t *least, uint8_t *most) {
    for (int i = 0; !is_carry(move->board, i); i++) {
        least[i] = (uint8_t)lowest_bit(possible_for(move, i));
        most[i] = (uint8_t)highest_bit(possible_for(move, i));
    }
    return (Extremes){move->board->puzzle.rules.base, {least, most}};
}
