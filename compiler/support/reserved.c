// The lists of taken names. Each is a string of words with a space on both sides of each.
#include "support/reserved.h"

#include "support/vector.h"

#include <ctype.h>
#include <string.h>

static const char c_keywords[] =
    " _Pragma alignas alignof asm auto bool break case char const constexpr continue default "
    "defined do double else enum extern false float for goto if inline int long nullptr register "
    "restrict return short signed sizeof static static_assert struct switch thread_local true "
    "typedef typeof typeof_unqual union unsigned void volatile while ";

static const char cpp_keywords[] =
    " and and_eq bitand bitor catch char8_t char16_t char32_t class co_await co_return co_yield "
    "compl concept const_cast consteval constinit decltype delete dynamic_cast explicit export "
    "friend mutable namespace new noexcept not not_eq operator or or_eq private protected public "
    "reinterpret_cast requires static_cast template this throw try typeid typename using virtual "
    "wchar_t xor xor_eq ";

static const char library_macros[] =
    " BIG_ENDIAN BUFSIZ BYTE_ORDER CHAR_BIT CLOCKS_PER_SEC EAGAIN EBUSY EDOM EILSEQ EINVAL EIO "
    "ENOMEM EOF ERANGE EXIT_FAILURE EXIT_SUCCESS HUGE_VAL INFINITY LITTLE_ENDIAN M_E M_PI NAN "
    "NDEBUG NULL SEEK_CUR SEEK_END SEEK_SET SIGABRT SIGINT SIGTERM WEOF complex errno i386 "
    "imaginary linux math_errhandling noreturn stderr stdin stdout unix ";

static const char arduino_macros[] =
    " ADC ARDUINO AVR BIN CHANGE DEC DEFAULT DEG_TO_RAD DISPLAY EULER EXTERNAL FALLING F_CPU "
    "HALF_PI HEX HIGH INPUT INPUT_PULLUP INTERNAL LED_BUILTIN LOW LSBFIRST MSBFIRST OCT OUTPUT PI "
    "PROGMEM RAD_TO_DEG RISING SE SERIAL SP SPH SPL SREG TWO_PI WDE XH XL YH YL ZH ZL ";

// The limits of these are macros: INT_MAX, UINT8_MAX, INT_LEAST16_MIN, SIZE_WIDTH, UINT32_C.
static const char limited_types[] =
    " CHAR DBL FILENAME FLT FOPEN INT INTMAX INTPTR INT_FAST INT_LEAST LDBL LLONG LONG NAME PATH "
    "PTRDIFF RAND SCHAR SHRT SIG_ATOMIC SIZE SSIZE TMP UCHAR UINT UINTMAX UINTPTR UINT_FAST "
    "UINT_LEAST ULLONG ULONG USHRT WCHAR WINT ";

// With a width or without: uint8_t, intptr_t.
static const char integer_types[] =
    " int int_farptr int_fast int_least intmax intptr u_int uint uint_farptr uint_fast uint_least "
    "uintmax uintptr ";

static const char library_types[] =
    " FILE Print Serial Stream String blkcnt blksize boolean byte caddr clock clockid cnd daddr "
    "dev div double error fd_set float fpos fsid gid id imaxdiv ino key ldiv lldiv locale loff "
    "max_align mbstate mode mtx nlink nullptr off pid pthread ptrdiff quad register sem "
    "sig_atomic sigset size ssize stack std suseconds thrd time timer timespec timeval tm tss uid "
    "ulong useconds ushort va va_list wchar wint word ";

static const char library_headers[] =
    " alloca arduino assert binary complex ctype endian errno features fenv float inttypes iso646 "
    "limits locale malloc math newlib pthread sched setjmp signal stdalign stdarg stdatomic "
    "stdbool stddef stdint stdio stdlib stdnoreturn string strings tgmath threads time uchar "
    "unistd wchar wctype ";

enum { LONGEST_WORD = 24 };

static bool lists(const char *list, const char *word, size_t length) {
    char padded[LONGEST_WORD + 3] = " ";
    if (length > LONGEST_WORD) {
        return false;
    }
    memcpy(padded + 1, word, length);
    padded[length + 1] = ' ';
    return strstr(list, padded) != NULL;
}

static bool lists_with_width(const char *list, const char *word, size_t length) {
    while (length > 0 && isdigit((unsigned char)word[length - 1])) {
        length--;
    }
    return lists(list, word, length);
}

// Whether the name is a word of the list, perhaps a width, and the suffix.
static bool is_built_from(const char *list, const char *name, const char *suffix) {
    size_t length = strlen(name);
    size_t tail = strlen(suffix);
    return length > tail && strcmp(name + length - tail, suffix) == 0 &&
           lists_with_width(list, name, length - tail);
}

static bool starts_with(const char *name, const char *prefix) {
    return strncmp(name, prefix, strlen(prefix)) == 0;
}

// The runtime's macros and types, whatever is the C compiler's own, and the names of signals, which
// avr-libc forbids.
static bool has_reserved_prefix(const char *name) {
    return (name[0] == '_' && (name[1] == '_' || isupper((unsigned char)name[1]))) ||
           starts_with(name, "AIC_") || starts_with(name, "AICS_") || starts_with(name, "aic_") ||
           starts_with(name, "SIG_");
}

// The pins of an AVR, and Arduino's binary constants: PORTB, DDRB, PINB, PB5, B0101.
static bool is_board_macro(const char *name) {
    size_t length = strlen(name);
    if (name[0] == 'B' && length > 1 && strspn(name + 1, "01") == length - 1) {
        return true;
    }
    if (length > 0 && isdigit((unsigned char)name[length - 1])) {
        length--;
    }
    return length > 1 && name[length - 1] >= 'A' && name[length - 1] <= 'L' &&
           lists(isdigit((unsigned char)name[length]) ? " DD P PIN PORT " : " DDR PIN PORT ", name,
                 length - 1);
}

bool c_is_reserved(const char *name) {
    size_t length = strlen(name);
    return has_reserved_prefix(name) || lists(c_keywords, name, length) ||
           lists(library_macros, name, length) || lists(arduino_macros, name, length) ||
           is_board_macro(name) || is_built_from(integer_types, name, "_t") ||
           is_built_from(limited_types, name, "_MAX") ||
           is_built_from(limited_types, name, "_MIN") ||
           is_built_from(limited_types, name, "_WIDTH") || is_built_from(limited_types, name, "_C");
}

bool c_is_cpp_keyword(const char *name) {
    return lists(cpp_keywords, name, strlen(name));
}

bool c_is_library_type(const char *name) {
    return lists(library_types, name, strlen(name)) ||
           lists_with_width(integer_types, name, strlen(name));
}

bool c_is_library_header(const char *name) {
    char lower[LONGEST_WORD];
    size_t length = strlen(name);
    for (size_t i = 0; i < length && i < COUNT_OF(lower); i++) {
        lower[i] = (char)tolower((unsigned char)name[i]);
    }
    return lists(library_headers, lower, length);
}
