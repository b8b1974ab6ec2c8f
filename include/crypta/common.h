/* Errors, buffers and jobs: the types that the rest of the API shares. */
#ifndef CRYPTA_COMMON_H
#define CRYPTA_COMMON_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(CRYPTA_BUILDING_LIBRARY)
#define CRYPTA_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define CRYPTA_API __attribute__((visibility("default")))
#else
#define CRYPTA_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

#define CRYPTA_VERSION "1.1.0"

enum {
    CRYPTA_MAX_BASE = 64,
    CRYPTA_MAX_TEXT = 4 * 1024 * 1024, /* bytes in one puzzle */
    CRYPTA_MAX_WORDS = 100000,
    CRYPTA_MAX_WORD_LENGTH = 10000,
    CRYPTA_MAX_UNKNOWNS = 4096, /* letters and blanks together */
    CRYPTA_MAX_EXPLAINED_UNKNOWNS = 256,
    CRYPTA_MAX_NESTING = 200,
    CRYPTA_MAX_VALUE_DIGITS = 100000,
    CRYPTA_MAX_SHOWN_VALUES = 1000000
};

typedef enum {
    CRYPTA_OK,
    CRYPTA_BAD_INPUT,
    CRYPTA_PAST_LIMIT,
    CRYPTA_NO_MEMORY,
    CRYPTA_NO_LOCALE, /* the text is not ASCII, and the host has not set a UTF-8 LC_CTYPE */
    CRYPTA_TIMED_OUT  /* only from a call that has no partial result to give */
} crypta_status;

/* Filled in by a call that fails. It holds no pointers, so it may be copied and kept. */
typedef struct {
    crypta_status status;
    size_t line;   /* from 1 within the text that was passed; 0 if the fault has no place */
    size_t column; /* in characters, from 1; 0 if the fault has no place */
    char message[256];
} crypta_error;

/* Growing bytes, not NUL-terminated. Start from {0}; release with crypta_buffer_free.
 * When memory runs out, `failed` is set and stays set, and the content is incomplete. */
typedef struct {
    char *data;
    size_t size;
    size_t capacity;
    bool failed;
} crypta_buffer;

CRYPTA_API void crypta_buffer_append(crypta_buffer *buffer, const void *data, size_t size);
CRYPTA_API void crypta_buffer_free(crypta_buffer *buffer);

/* Takes records: some bytes, with a `kind` that writer and reader agree on. The bytes are lent
 * for the call and have no alignment. Returning false asks the writer to stop. A long part
 * writes empty records now and then, to learn whether it is still wanted. */
typedef struct {
    bool (*write)(void *context, int kind, const void *data, size_t size);
    void *context;
} crypta_sink;

/* Long work, cut into numbered parts that do not depend on how many threads run them. */
typedef struct {
    void *context;
    uint64_t part_count;
    /* A worker is one thread's scratch space. NULL means that memory ran out. */
    void *(*open_worker)(void *context);
    void (*close_worker)(void *worker);
    /* Optional, for parts that come from a stream. Called in order and one at a time, before
     * run_part with the same worker. Returns false when there are no more parts. */
    bool (*claim_part)(void *context, void *worker);
    /* May run on several threads at once. */
    void (*run_part)(void *context, void *worker, uint64_t part, const crypta_sink *output);
    /* Gets what the parts write: one record at a time, in order of part. */
    crypta_sink results;
} crypta_job;

/* The library starts no threads. A host that has them supplies `run`, which returns when the job
 * is done or its sink has refused a record, and returns false if memory ran out. */
typedef struct {
    bool (*run)(void *context, const crypta_job *job);
    void *context;
    /* Do only the parts whose number leaves `shard` modulo `shard_count`; 0 shards means all. */
    uint64_t shard;
    uint64_t shard_count;
} crypta_runner;

/* Runs a job on the calling thread, which is what a runner without `run` does. */
CRYPTA_API bool crypta_run_serially(const crypta_job *job);

#ifdef __cplusplus
}
#endif
#endif
