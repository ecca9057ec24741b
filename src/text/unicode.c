#include "text/unicode.h"

static bool is_surrogate(int code) {
    return code >= 0xD800 && code <= 0xDFFF;
}

static Character decode_utf8(const unsigned char *bytes, size_t left) {
    static const int smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    const Character invalid = {TEXT_INVALID, 1};
    if (bytes[0] < 0x80)
        return (Character){bytes[0], 1};
    const size_t length = 2 + (size_t)(bytes[0] >= 0xE0) + (size_t)(bytes[0] >= 0xF0);
    if (bytes[0] < 0xC0 || bytes[0] > 0xF4 || length > left)
        return invalid;
    int code = bytes[0] & (0x7F >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xC0) != 0x80)
            return invalid;
        code = code << 6 | (bytes[i] & 0x3F);
    }
    if (code < smallest[length] || code > 0x10FFFF || is_surrogate(code))
        return invalid;
    return (Character){code, length};
}

static Character decode_utf16(const unsigned char *bytes, size_t left, bool big_endian) {
    if (left < 2)
        return (Character){TEXT_INVALID, 1};
    const size_t high = big_endian ? 0 : 1;
    const int first = bytes[high] << 8 | bytes[1 - high];
    if (!is_surrogate(first))
        return (Character){first, 2};
    const int second = left < 4 ? 0 : bytes[2 + high] << 8 | bytes[3 - high];
    if (first >= 0xDC00 || second < 0xDC00 || second > 0xDFFF)
        return (Character){TEXT_INVALID, 2};
    return (Character){0x10000 + ((first - 0xD800) << 10) + (second - 0xDC00), 4};
}

Character unicode_decode(Charset charset, const unsigned char *bytes, size_t left) {
    if (charset == CHARSET_UTF8)
        return decode_utf8(bytes, left);
    return decode_utf16(bytes, left, charset == CHARSET_UTF16_BE);
}

/* UTF-16 shows itself by its mark, or by the zero half of a first character that is ASCII. */
Charset unicode_charset(const unsigned char *bytes, size_t size) {
    if (size < 2)
        return CHARSET_UTF8;
    if ((bytes[0] == 0xFF && bytes[1] == 0xFE) || (bytes[0] != 0 && bytes[1] == 0))
        return CHARSET_UTF16_LE;
    if ((bytes[0] == 0xFE && bytes[1] == 0xFF) || (bytes[0] == 0 && bytes[1] != 0))
        return CHARSET_UTF16_BE;
    return CHARSET_UTF8;
}

bool unicode_is_printable(int code) {
    static const int hidden[][2] = {
        {0, 0x1F},        {0x7F, 0x9F},     {0xAD, 0xAD},     {0x61C, 0x61C},   {0x200B, 0x200F},
        {0x2028, 0x202E}, {0x2060, 0x206F}, {0xFEFF, 0xFEFF}, {0xFFFE, 0xFFFF}, {0xE0000, 0xE007F}};
    for (size_t i = 0; i < sizeof hidden / sizeof *hidden; i++)
        if (code >= hidden[i][0] && code <= hidden[i][1])
            return false;
    return true;
}

size_t unicode_encode(int code, char *bytes) {
    static const int lead[] = {0, 0, 0xC0, 0xE0, 0xF0};
    const size_t length =
        1 + (size_t)(code >= 0x80) + (size_t)(code >= 0x800) + (size_t)(code >= 0x10000);
    for (size_t i = length - 1; i > 0; i--, code >>= 6)
        bytes[i] = (char)(0x80 | (code & 0x3F));
    bytes[0] = (char)(lead[length] | code);
    return length;
}
