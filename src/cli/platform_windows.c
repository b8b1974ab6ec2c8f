/* Streams are read and written through their handles, so no line end or Ctrl-Z is translated. */
#include "cli/platform.h"

#include <errno.h>
#include <io.h>
#include <process.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

/* It needs windows.h first. */
#include <shellapi.h>

enum { BYTES_PER_UNIT = 3, CONSOLE_UNITS = 4096, CTRL_D = 4, CTRL_Z = 26 };

static char *from_utf16(const WCHAR *wide) {
    int size = WideCharToMultiByte(CP_UTF8, 0, wide, -1, nullptr, 0, nullptr, nullptr);
    char *text = malloc((size_t)size);
    if (text)
        WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, size, nullptr, nullptr);
    return text;
}

static WCHAR *to_utf16(const char *text) {
    int count = MultiByteToWideChar(CP_UTF8, 0, text, -1, nullptr, 0);
    WCHAR *wide = malloc((size_t)count * sizeof *wide);
    if (wide)
        MultiByteToWideChar(CP_UTF8, 0, text, -1, wide, count);
    return wide;
}

/* Those that main is given have lost every character that the old code page lacks. */
char **program_arguments(int *count, char **) {
    static char **arguments;
    WCHAR **wide = CommandLineToArgvW(GetCommandLineW(), count);
    arguments = wide ? calloc((size_t)*count + 1, sizeof *arguments) : nullptr;
    bool is_whole = arguments != nullptr;
    for (int i = 0; is_whole && i < *count; i++)
        is_whole = (arguments[i] = from_utf16(wide[i])) != nullptr;
    LocalFree(wide);
    return is_whole ? arguments : nullptr;
}

void use_utf8(void) {
    /* Here the library asks Windows, which needs no locale. */
}

static bool is_among(uint32_t code, const uint32_t (*ranges)[2], size_t count) {
    for (size_t i = 0; i < count && code >= ranges[i][0]; i++)
        if (code <= ranges[i][1])
            return true;
    return false;
}

/* Windows has no wcwidth, and a drawing's columns depend on it. The widths are Unicode 14's. */
int character_width(uint32_t code_point) {
    static const uint32_t hidden[][2] = {{0x200B, 0x200F}, {0x202A, 0x202E}, {0x2060, 0x206F},
                                         {0xD7B0, 0xD7FB}, {0xFEFF, 0xFEFF}, {0xE0100, 0xE01EF}};
    static const uint32_t wide[][2] = {
        {0x1100, 0x115F},   {0x231A, 0x231B},   {0x2329, 0x232A},   {0x23E9, 0x23EC},
        {0x23F0, 0x23F0},   {0x23F3, 0x23F3},   {0x25FD, 0x25FE},   {0x2614, 0x2615},
        {0x2648, 0x2653},   {0x267F, 0x267F},   {0x2693, 0x2693},   {0x26A1, 0x26A1},
        {0x26AA, 0x26AB},   {0x26BD, 0x26BE},   {0x26C4, 0x26C5},   {0x26CE, 0x26CE},
        {0x26D4, 0x26D4},   {0x26EA, 0x26EA},   {0x26F2, 0x26F3},   {0x26F5, 0x26F5},
        {0x26FA, 0x26FA},   {0x26FD, 0x26FD},   {0x2705, 0x2705},   {0x270A, 0x270B},
        {0x2728, 0x2728},   {0x274C, 0x274C},   {0x274E, 0x274E},   {0x2753, 0x2755},
        {0x2757, 0x2757},   {0x2795, 0x2797},   {0x27B0, 0x27B0},   {0x27BF, 0x27BF},
        {0x2B1B, 0x2B1C},   {0x2B50, 0x2B50},   {0x2B55, 0x2B55},   {0x2E80, 0x303E},
        {0x3041, 0xA4C6},   {0xA960, 0xA97C},   {0xAC00, 0xD7A3},   {0xF900, 0xFAFF},
        {0xFE10, 0xFE6B},   {0xFF01, 0xFF60},   {0xFFE0, 0xFFE6},   {0x1F004, 0x1F004},
        {0x1F0CF, 0x1F0CF}, {0x1F18E, 0x1F18E}, {0x1F191, 0x1F19A}, {0x1F200, 0x1F320},
        {0x1F32D, 0x1F335}, {0x1F337, 0x1F37C}, {0x1F37E, 0x1F393}, {0x1F3A0, 0x1F3CA},
        {0x1F3CF, 0x1F3D3}, {0x1F3E0, 0x1F3F0}, {0x1F3F4, 0x1F3F4}, {0x1F3F8, 0x1F43E},
        {0x1F440, 0x1F440}, {0x1F442, 0x1F4FC}, {0x1F4FF, 0x1F53D}, {0x1F54B, 0x1F54E},
        {0x1F550, 0x1F567}, {0x1F57A, 0x1F57A}, {0x1F595, 0x1F596}, {0x1F5A4, 0x1F5A4},
        {0x1F5FB, 0x1F64F}, {0x1F680, 0x1F6C5}, {0x1F6CC, 0x1F6CC}, {0x1F6D0, 0x1F6D2},
        {0x1F6D5, 0x1F6DF}, {0x1F6EB, 0x1F6EC}, {0x1F6F4, 0x1F6FC}, {0x1F7E0, 0x1F7F0},
        {0x1F90C, 0x1F93A}, {0x1F93C, 0x1F945}, {0x1F947, 0x1F9FF}, {0x1FA70, 0x1FAFF},
        {0x20000, 0x3FFFD}};
    WCHAR unit = (WCHAR)code_point;
    WORD spacing = 0;
    /* Windows calls these vowels of Kannada marks, though they take a column. */
    static const uint32_t spacing_marks[][2] = {{0xCC0, 0xCC0}, {0xCC7, 0xCCB}};
    bool is_mark = unit == code_point &&
                   !is_among(code_point, spacing_marks, ARRAYSIZE(spacing_marks)) &&
                   GetStringTypeW(CT_CTYPE3, &unit, 1, &spacing) &&
                   (spacing & (C3_NONSPACING | C3_ALPHA)) == C3_NONSPACING;
    if (is_mark || is_among(code_point, hidden, ARRAYSIZE(hidden)))
        return 0;
    return is_among(code_point, wide, ARRAYSIZE(wide)) ? 2 : 1;
}

static DWORD attributes_of(const char *path) {
    WCHAR *wide = to_utf16(path);
    DWORD attributes = wide ? GetFileAttributesW(wide) : INVALID_FILE_ATTRIBUTES;
    free(wide);
    return attributes;
}

FILE *open_to_read(const char *path) {
    WCHAR *wide = to_utf16(path);
    FILE *file = wide ? _wfopen(wide, L"rb") : nullptr;
    int failure = errno;
    free(wide);
    /* Windows says only that permission is denied. */
    DWORD attributes = file ? INVALID_FILE_ATTRIBUTES : attributes_of(path);
    bool is_folder = attributes != INVALID_FILE_ATTRIBUTES && attributes & FILE_ATTRIBUTE_DIRECTORY;
    errno = is_folder ? EISDIR : failure;
    return file;
}

const char *reading_failure(int failure) {
    return failure == EINVAL ? "a file's name cannot have * or ?; name each file"
                             : strerror(failure);
}

bool file_exists(const char *path) {
    return attributes_of(path) != INVALID_FILE_ATTRIBUTES;
}

static HANDLE handle_of(FILE *stream) {
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): libc keeps handles as integers */
    return (HANDLE)_get_osfhandle(_fileno(stream));
}

bool is_terminal(FILE *stream) {
    DWORD mode;
    return GetConsoleMode(handle_of(stream), &mode);
}

bool obeys_escapes(FILE *stream) {
    DWORD mode;
    return GetConsoleMode(handle_of(stream), &mode) &&
           SetConsoleMode(handle_of(stream), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

/* The console gives a line at a time. Ctrl-D ends the input as it does elsewhere, and so does the
 * usual Ctrl-Z. Room is left for the second half of a character. */
static long read_console(HANDLE console, char *buffer, size_t size) {
    WCHAR units[CONSOLE_UNITS];
    CONSOLE_READCONSOLE_CONTROL ends = {.nLength = sizeof ends,
                                        .dwCtrlWakeupMask = 1U << CTRL_D | 1U << CTRL_Z};
    DWORD room = (DWORD)min(size / BYTES_PER_UNIT, CONSOLE_UNITS), count = 0, more = 0;
    /* Ctrl-C ends a read with nothing, which is not the end of the input. */
    do {
        SetLastError(ERROR_SUCCESS);
        if (!ReadConsoleW(console, units, room - 1, &count, &ends)) {
            errno = EIO;
            return -1;
        }
    } while (!count && GetLastError() == ERROR_OPERATION_ABORTED);
    if (count && IS_HIGH_SURROGATE(units[count - 1]))
        ReadConsoleW(console, units + count, 1, &more, nullptr);
    DWORD kept = 0;
    while (kept < count + more && units[kept] != CTRL_D && units[kept] != CTRL_Z)
        kept++;
    return WideCharToMultiByte(CP_UTF8, 0, units, (int)kept, buffer, (int)size, nullptr, nullptr);
}

long read_available(FILE *stream, char *buffer, size_t size) {
    HANDLE handle = handle_of(stream);
    if (is_terminal(stream))
        return read_console(handle, buffer, size);
    for (;; Sleep(1)) {
        DWORD count;
        if (ReadFile(handle, buffer, (DWORD)size, &count, nullptr)) {
            /* An empty write arrives as an empty read, on a pipe that is still open. */
            if (count || !PeekNamedPipe(handle, nullptr, 0, nullptr, nullptr, nullptr))
                return (long)count;
        } else if (GetLastError() == ERROR_BROKEN_PIPE || GetLastError() == ERROR_HANDLE_EOF) {
            return 0;
        } else if (GetLastError() != ERROR_NO_DATA) { /* which an empty non-blocking pipe says */
            errno = EIO;
            return -1;
        }
    }
}

/* Only a whole line makes a read of the console return. */
static bool has_typed_line(HANDLE console) {
    INPUT_RECORD events[1024];
    DWORD count = 0;
    PeekConsoleInputW(console, events, ARRAYSIZE(events), &count);
    for (const INPUT_RECORD *event = events; event < events + count; event++)
        if (event->EventType == KEY_EVENT && event->Event.KeyEvent.bKeyDown &&
            event->Event.KeyEvent.uChar.UnicodeChar == '\r')
            return true;
    return false;
}

static bool has_input_now(FILE *stream) {
    HANDLE handle = handle_of(stream);
    DWORD waiting;
    if (is_terminal(stream))
        return has_typed_line(handle);
    if (GetFileType(handle) != FILE_TYPE_PIPE)
        return true;
    return PeekNamedPipe(handle, nullptr, 0, nullptr, &waiting, nullptr)
               ? waiting > 0
               : GetLastError() == ERROR_BROKEN_PIPE;
}

/* Windows cannot wait on a pipe without reading it. */
bool has_input(FILE *stream, int milliseconds) {
    for (double end = steady_seconds() + milliseconds * 1e-3; !has_input_now(stream); Sleep(1))
        if (steady_seconds() >= end)
            return false;
    return true;
}

/* Writes the first of the bytes, and says how many. */
static bool write_console(HANDLE console, const char *data, size_t size, DWORD *written) {
    WCHAR units[CONSOLE_UNITS];
    size_t taken = min(size, CONSOLE_UNITS);
    while (taken < size && taken > CONSOLE_UNITS - BYTES_PER_UNIT && (data[taken] & 0xC0) == 0x80)
        taken--;
    *written = (DWORD)taken;
    DWORD count = (DWORD)MultiByteToWideChar(CP_UTF8, 0, data, (int)taken, units, CONSOLE_UNITS);
    return WriteConsoleW(console, units, count, &count, nullptr);
}

bool write_whole(FILE *stream, const char *data, size_t size) {
    enum { LONGEST_WRITE = 1 << 20 };
    HANDLE handle = handle_of(stream);
    bool is_console = is_terminal(stream);
    for (DWORD written, longest = LONGEST_WRITE; size; data += written, size -= written) {
        if (is_console ? !write_console(handle, data, size, &written)
                       : !WriteFile(handle, data, (DWORD)min(size, longest), &written, nullptr)) {
            DWORD failure = GetLastError();
            bool is_closed = failure == ERROR_BROKEN_PIPE || failure == ERROR_NO_DATA ||
                             failure == ERROR_PIPE_NOT_CONNECTED;
            errno = is_closed ? EPIPE : failure == ERROR_DISK_FULL ? ENOSPC : EIO;
            return false;
        }
        /* A non-blocking pipe takes nothing of a write that is larger than its room. */
        if (!written) {
            longest = longest / 2 + 1;
            Sleep(1);
        }
    }
    return true;
}

double steady_seconds(void) {
    LARGE_INTEGER ticks, per_second;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&per_second);
    return (double)ticks.QuadPart / (double)per_second.QuadPart;
}

static void (*interrupt_handler)(void);

static BOOL WINAPI pass_on_interrupt(DWORD event) {
    if (event == CTRL_C_EVENT)
        interrupt_handler();
    return event == CTRL_C_EVENT;
}

void on_interrupt(void (*handler)(void)) {
    interrupt_handler = handler;
    SetConsoleCtrlHandler(pass_on_interrupt, TRUE);
}

void die_of_interrupt(void) {
    ExitProcess(CONTROL_C_EXIT);
}

unsigned available_cores(void) {
    DWORD_PTR allowed = 0, present = 0;
    GetProcessAffinityMask(GetCurrentProcess(), &allowed, &present);
    /* A mask covers one group of at most 64 cores, and says nothing if it is full. */
    if (allowed == present)
        return GetActiveProcessorCount(ALL_PROCESSOR_GROUPS);
    unsigned count = 0;
    for (; allowed; allowed &= allowed - 1)
        count++;
    return count;
}

struct Thread {
    HANDLE handle;
    void (*function)(void *);
    void *argument;
};

static unsigned __stdcall run_thread(void *context) {
    Thread *thread = context;
    thread->function(thread->argument);
    return 0;
}

Thread *thread_start(void (*function)(void *), void *argument) {
    Thread *thread = malloc(sizeof *thread);
    if (!thread)
        return nullptr;
    *thread = (Thread){.function = function, .argument = argument};
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): libc keeps handles as integers */
    thread->handle = (HANDLE)_beginthreadex(nullptr, STACK_BYTES, run_thread, thread,
                                            STACK_SIZE_PARAM_IS_A_RESERVATION, nullptr);
    if (thread->handle)
        return thread;
    free(thread);
    return nullptr;
}

void thread_join(Thread *thread) {
    WaitForSingleObject(thread->handle, INFINITE);
    CloseHandle(thread->handle);
    free(thread);
}

struct Lock {
    SRWLOCK mutex;
    CONDITION_VARIABLE condition;
};

Lock *lock_new(void) {
    Lock *lock = malloc(sizeof *lock);
    if (lock)
        *lock = (Lock){SRWLOCK_INIT, CONDITION_VARIABLE_INIT};
    return lock;
}

void lock_free(Lock *lock) {
    free(lock);
}

void lock_take(Lock *lock) {
    AcquireSRWLockExclusive(&lock->mutex);
}

void lock_release(Lock *lock) {
    ReleaseSRWLockExclusive(&lock->mutex);
}

void lock_wait(Lock *lock) {
    SleepConditionVariableSRW(&lock->condition, &lock->mutex, INFINITE, 0);
}

void lock_wake_all(Lock *lock) {
    WakeAllConditionVariable(&lock->condition);
}
