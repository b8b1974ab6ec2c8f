#include "print/minizinc_logic.h"

Code truth_not(Translator *translator, Code a) {
    return (Code){JOINED(translator, "not ", text_bound_as(translator, a, BINDS_AS_ATOM)),
                  BINDS_AS_RELATION,
                  {1 - a.range.high, 1 - a.range.low},
                  1};
}

Code truth_and(Translator *translator, Code a, Code b) {
    if (code_is(a, 1) || code_is(b, 1))
        return code_is(a, 1) ? b : a;
    return open_truth(infix_text(translator, a, "/\\", BINDS_AS_AND, b), BINDS_AS_AND);
}

Code truth_or(Translator *translator, Code a, Code b) {
    if (code_is(a, 0) || code_is(b, 0))
        return code_is(a, 0) ? b : a;
    return open_truth(infix_text(translator, a, "\\/", BINDS_AS_OR, b), BINDS_AS_OR);
}

void constrain(Translator *translator, Code truth) {
    buffer_text(translator->out, JOINED(translator, "constraint ", truth.text, ";\n"));
}

void require(Translator *translator, Code truth) {
    if (translator->scope.is_nested)
        translator->scope.truth = truth_and(translator, translator->scope.truth, truth);
    else
        constrain(translator, truth);
}

Scope begin_test(Translator *translator) {
    Scope outer = translator->scope;
    translator->scope = (Scope){true, always_true};
    return outer;
}

Code end_test(Translator *translator, Scope outer) {
    Code truth = translator->scope.truth;
    translator->scope = outer;
    return truth;
}
