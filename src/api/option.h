/* An option as a row of a table. The row says which member of a struct takes the value, and which
 * values it takes. So every interface checks a value in the same way, and refuses it in the same
 * words. */
#ifndef API_OPTION_H
#define API_OPTION_H

#include "exactmirrors.h"

#include <limits.h>
#include <math.h>

/* A number or a choice that has no default has this value until it is given. */
enum { NOT_GIVEN = -1 };
/* For the first of its words, a whole number has this value, and for each further one less. */
enum { FIRST_WORD = -2 };
enum { OPTION_NAME_SIZE = 32, OPTION_FORM_SIZE = 128 };

/* Where a beam goes in or comes out. The place is (0, 0) unless the kind is EM_EXIT_AT. */
typedef struct {
    em_exit kind;
    int x, y;
} BeamEnd;

typedef enum {
    OPTION_SWITCH,
    OPTION_CHOICE,
    OPTION_WHOLE,
    OPTION_UINT64,
    OPTION_REAL,
    OPTION_FRACTION,
    OPTION_END,
    OPTION_TEXT
} OptionKind;

/* A table ends with a row that is all zero. */
typedef struct {
    char name[OPTION_NAME_SIZE]; /* a keyword; in the program's copy of the row, a flag */
    char letter;                 /* of a short flag, or 0 */
    OptionKind kind;
    const char *const *words; /* those that it takes, ending with NULL; or NULL */
    const char *placeholder;  /* what stands for any other value in the help, or NULL */
    double least, most, initial;
    const char *help;
    size_t offset, size; /* of its member */
    unsigned questions;  /* of a search option: those that take it; else 0 */
} Option;

/* The types of option. Each gives its member's C type, and then its part of a row. */
/* clang-format off */
#define OPTION_WORDS(...) .words = (const char *const[]){__VA_ARGS__, NULL}
#define OPTION_RANGE(text, low, high) .placeholder = (text), .least = (low), .most = (high)
#define AS_SWITCH() (bool, .kind = OPTION_SWITCH)
/* The member is the word's index. */
#define AS_CHOICE(...) (int, .kind = OPTION_CHOICE, OPTION_WORDS(__VA_ARGS__))
#define AS_WHOLE(text, low, high) (int, .kind = OPTION_WHOLE, OPTION_RANGE(text, low, high))
#define AS_WHOLE_OR(text, low, high, ...) \
    (int, .kind = OPTION_WHOLE, OPTION_RANGE(text, low, high), OPTION_WORDS(__VA_ARGS__))
/* From 2^53 on, a double does not hold every whole number, so the value must then be digits. */
#define AS_UINT64(text) (uint64_t, .kind = OPTION_UINT64, OPTION_RANGE(text, 0, 0x1p53 - 1))
#define AS_REAL(text, low, high) (double, .kind = OPTION_REAL, OPTION_RANGE(text, low, high))
#define AS_SECONDS() AS_REAL("SECONDS", 0, INFINITY)
#define AS_PERCENT() AS_REAL("PERCENT", 0, 100)
/* As a flag, it is given in percent. */
#define AS_FRACTION() (double, .kind = OPTION_FRACTION, OPTION_RANGE("PERCENT", 0, 1))
#define AS_HOLE() (BeamEnd, .kind = OPTION_END, .placeholder = "X,Y")
/* The words stand for the kinds of em_exit after EM_EXIT_AT. */
#define AS_HOLE_OR(...) \
    (BeamEnd, .kind = OPTION_END, .placeholder = "X,Y", OPTION_WORDS(__VA_ARGS__))
/* It is completed as a path if its placeholder is one word in capitals, such as FILE or DIR. */
#define AS_TEXT(text) (const char *, .kind = OPTION_TEXT, .placeholder = (text))

/* NOLINTBEGIN(bugprone-macro-parentheses): types cannot stand in parentheses */
#define OPTION_TYPE(type, ...) type
#define OPTION_PARTS(type, ...) __VA_ARGS__
/* The row of the option that has this member's name. `.initial` and `.letter` may follow. A member
 * whose type does not suit the option's is a compile error. */
#define OPTION(Settings, member, type, text) \
    .name = #member, OPTION_PARTS type, .help = (text), .size = sizeof(OPTION_TYPE type), \
    .offset = _Generic(((Settings *)0)->member, OPTION_TYPE type: offsetof(Settings, member))
/* NOLINTEND(bugprone-macro-parentheses) */
/* clang-format on */

/* NULL if the table has no such row. */
const Option *option_find(const Option *table, const char *name);
/* Gives the option's member its initial value. */
void option_reset(const Option *option, void *settings);
/* Checks the value, and stores it. A text is not copied. */
em_code option_set(const Option *option, const em_value *value, void *settings, em_error *error);
/* Whether the option takes the value, and has it to begin with. */
bool option_is_initial(const Option *option, const em_value *value);
/* Writes its words and its placeholder, as in `hole|mirror|X,Y`. */
void option_form(const Option *option, char form[OPTION_FORM_SIZE]);

#endif
