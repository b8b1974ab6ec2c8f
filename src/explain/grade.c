#include "explain/grade.h"

enum { GRADE_OF_A_SPLIT = 3 };

unsigned grade_of(Proof proof) {
    static const size_t most_work[] = {8, 16, 36, MOST_WORK_BELOW_HARDEST};
    unsigned grade = 1;
    while (grade < HARDEST && proof.length > most_work[grade - 1])
        grade++;
    for (size_t i = 0; i < proof.chain.count; i++) {
        const Link *link = &proof.chain.links[i];
        unsigned own = link->cases ? GRADE_OF_A_SPLIT : rung_of(link->use)->grade;
        grade = own > grade ? own : grade;
    }
    return grade;
}
