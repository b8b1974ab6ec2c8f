/* The time at which work must stop. */
#ifndef CRYPTA_BASE_DEADLINE_H
#define CRYPTA_BASE_DEADLINE_H

typedef struct {
    double (*clock)(void);
    bool is_set;
    double time;
} Deadline;

/* The deadline may be null. */
static inline bool has_passed(const Deadline *deadline) {
    return deadline && deadline->is_set && deadline->clock() >= deadline->time;
}

/* Brings it forward to at most `seconds` from now, unless that is 0. Returns it as it was. */
static inline Deadline tighten_deadline(Deadline *deadline, double seconds) {
    Deadline before = *deadline;
    if (seconds > 0) {
        double time = deadline->clock() + seconds;
        deadline->time = before.is_set && before.time < time ? before.time : time;
        deadline->is_set = true;
    }
    return before;
}

/* What was found in time gets a little longer to be sorted, and as long again to be printed. */
static inline Deadline with_grace(Deadline deadline) {
    deadline.time += 0.06;
    return deadline;
}

#endif
