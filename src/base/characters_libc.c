#include "base/characters.h"

#include <assert.h>
#include <limits.h>
#include <string.h>
#include <wchar.h>
#include <wctype.h>

/* Under a UTF-8 locale it is then a code point, on Linux, macOS and the BSDs alike. */
static_assert(WCHAR_MAX >= 0x10FFFF, "a wchar_t holds any character");

size_t system_decode(const char *text, size_t size, uint32_t *code) {
    mbstate_t state = {};
    wchar_t wide = 0;
    size = mbrtowc(&wide, text, size, &state);
    *code = (uint32_t)wide;
    return size >= 2 && size <= LONGEST_CHARACTER && *code < NOT_A_CHARACTER ? size : 0;
}

size_t system_encode(uint32_t code, char *out) {
    char bytes[MB_LEN_MAX];
    mbstate_t state = {};
    size_t size = wcrtomb(bytes, (wchar_t)code, &state);
    if (size > LONGEST_CHARACTER)
        return 0;
    memcpy(out, bytes, size);
    return size;
}

LetterClass system_letter_class(uint32_t code) {
    return iswalpha((wint_t)code) ? LETTER_YES : LETTER_NO;
}

uint32_t system_capital(uint32_t letter) {
    return (uint32_t)towupper((wint_t)letter);
}
