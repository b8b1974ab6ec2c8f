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

Extremes extremes_of(const Move *move, uint8_t *least, uint8_t *most) {
    for (size_t i = 0; i < move->board->unknown_count; i++) {
        least[i] = (uint8_t)lowest_bit(move->notes->of[i].possible);
        most[i] = (uint8_t)highest_bit(move->notes->of[i].possible);
    }
    return (Extremes){move->board->base, {least, most}};
}

Outcome conclude(const Move *move, int unknown, DigitSet digits) {
    if (!(possible_for(move, unknown) & digits))
        return OUTCOME_CONTRADICTION;
    narrow(move->board, move->notes, unknown, digits);
    return OUTCOME_PROGRESS;
}
