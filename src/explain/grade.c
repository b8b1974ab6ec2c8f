#include "explain/grade.h"

enum { GRADE_OF_A_SPLIT = 3 };

size_t most_work_within(unsigned grade) {
    static const size_t most_work[HARDEST - 1] = {8, 16, 36, 80};
    return most_work[grade - 1];
}

unsigned grade_of(Proof proof) {
    unsigned grade = 1;
    while (grade < HARDEST && proof.length > most_work_within(grade))
        grade++;
    for (size_t i = 0; i < proof.chain.count; i++) {
        const Link *link = &proof.chain.links[i];
        unsigned own = link->cases ? GRADE_OF_A_SPLIT : rung_of(link->use)->grade;
        grade = own > grade ? own : grade;
    }
    return grade;
}
