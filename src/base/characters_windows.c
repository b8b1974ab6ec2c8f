#include "base/characters.h"

#include <windows.h>

/* Windows has classes and cases only for a character that is one unit of UTF-16. */
enum { PAST_ONE_UNIT = 0x10000, FIRST_HIGH = 0xD800, FIRST_LOW = 0xDC00, HALF_BITS = 10 };

size_t system_decode(const char *text, size_t size, uint32_t *code) {
    unsigned char first = (unsigned char)*text;
    int needed = first < 0xE0 ? 2 : first < 0xF0 ? 3 : 4;
    WCHAR units[2];
    int count = (size_t)needed > size
                    ? 0
                    : MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, text, needed, units, 2);
    if (!count)
        return 0;
    *code = units[0];
    if (count == 2)
        *code = PAST_ONE_UNIT + ((*code - FIRST_HIGH) << HALF_BITS) + units[1] - FIRST_LOW;
    return (size_t)needed;
}

size_t system_encode(uint32_t code, char *out) {
    WCHAR units[2] = {(WCHAR)code, (WCHAR)(FIRST_LOW + code % (1U << HALF_BITS))};
    if (code >= PAST_ONE_UNIT)
        units[0] = (WCHAR)(FIRST_HIGH + ((code - PAST_ONE_UNIT) >> HALF_BITS));
    return (size_t)WideCharToMultiByte(CP_UTF8, WC_ERR_INVALID_CHARS, units,
                                       code < PAST_ONE_UNIT ? 1 : 2, out, LONGEST_CHARACTER,
                                       nullptr, nullptr);
}

LetterClass system_letter_class(uint32_t code) {
    WCHAR unit = (WCHAR)code;
    WORD kind = 0, spacing = 0;
    bool is_picture = code >= 0x1F000 && code <= 0x1FFFF;
    if (code >= PAST_ONE_UNIT)
        return is_picture ? LETTER_NO : LETTER_CANNOT_TELL;
    if (GetStringTypeW(CT_CTYPE1, &unit, 1, &kind) && kind & C1_ALPHA)
        return LETTER_YES;
    /* Unicode calls many marks letters, such as the vowels of Thai, and Windows only some. */
    GetStringTypeW(CT_CTYPE3, &unit, 1, &spacing);
    return spacing & (C3_NONSPACING | C3_VOWELMARK) ? LETTER_CANNOT_TELL : LETTER_NO;
}

uint32_t system_capital(uint32_t letter) {
    /* Windows leaves alone a second small form of a letter, such as the final sigma. */
    static const WCHAR second_forms[][2] = {
        {0xB5, 0x39C},   {0x17F, 'S'},    {0x1C5, 0x1C4},   {0x1C8, 0x1C7},   {0x1CB, 0x1CA},
        {0x1F2, 0x1F1},  {0x3C2, 0x3A3},  {0x3D0, 0x392},   {0x3D1, 0x398},   {0x3D5, 0x3A6},
        {0x3D6, 0x3A0},  {0x3F0, 0x39A},  {0x3F1, 0x3A1},   {0x3F5, 0x395},   {0x1C80, 0x412},
        {0x1C81, 0x414}, {0x1C82, 0x41E}, {0x1C83, 0x421},  {0x1C84, 0x422},  {0x1C85, 0x422},
        {0x1C86, 0x42A}, {0x1C87, 0x462}, {0x1C88, 0xA64A}, {0x1E9B, 0x1E60}, {0x1FBE, 0x399}};
    for (size_t i = 0; i < ARRAYSIZE(second_forms); i++)
        if (letter == second_forms[i][0])
            return second_forms[i][1];
    WCHAR unit = (WCHAR)letter, capital;
    return letter < PAST_ONE_UNIT &&
                   LCMapStringW(LOCALE_INVARIANT, LCMAP_UPPERCASE, &unit, 1, &capital, 1)
               ? capital
               : letter;
}
