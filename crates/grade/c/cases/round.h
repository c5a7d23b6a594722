/* What the files of this folder share. */
#ifndef CASES_ROUND_H
#define CASES_ROUND_H

#include "surroundings.h"

#include "cases.h"

#undef fopen

struct ZapFile {
    const char *name, *content;
    long size;
    const struct ZapFile *next;
};
typedef struct ZapFile File;

/* A text that is cut where its room ends. */
typedef struct {
    char *start;
    size_t room;
} Writer;
#define WRITER(array) ((Writer){array, sizeof array})

/* How a text is compared. */
typedef enum {
    PLAIN,
    PRINTED_TEXT, /* white space at the ends of its lines does not count */
    WHOLE,        /* a file or a literal, which goes on after a zero byte */
    CELLS,        /* a number of characters, which may be zero or unset */
} Form;

/* A value with its size known. Each row of one dimension has all `count` elements. */
typedef struct {
    int type, width, dimensions;
    const char *data;
    long count, cols;
    Form form;
} Value;

/* values.c */
void put(Writer writer, const char *format, ...) __attribute__((format(printf, 2, 3)));
Value measured(ZapValue value);
/* Of an array, only the first `count` elements, unless that is negative. */
Value first_of(ZapValue value, long count);
Value text_value(const char *text);
Value element(Value array, long index);
long double number(Value value);
long text_length(Value text);
bool is_unset(Value value);
bool is_unset_at(Value array, long index);
bool is_unset_pointer(Value value);
void put_quoted(Writer writer, const char *text, long length);
void put_value(Writer writer, Value value);
/* A text or a grid, in several lines. */
void put_block(Writer writer, Value value);

/* calls.c */
/* Memory of exactly this size, which is freed when the round ends. */
void *for_round(size_t size);
char *read_all(FILE *file, long *size);
/* Of a text that the round owns. */
void set_form(const char *text, Form form);
Form form_of(const char *text);
/* The next call of the student's starts a new trial. */
void end_trial(void);
/* Leaves the case out if what it calls is not there. */
void need_function(const void *function);
/* Adds a call to the trial. Until then there is none. */
void add_call(const char *text);
bool has_announced(void);
/* What the student's last call did, in words; a grid that it changed; and what it printed, or NULL. */
const char *last_result(void);
const char *last_grid(void);
const char *last_printed(void);
void set_result(const char *text);
/* What is expected of the next trial, should its call crash. */
void expect_of_next(const char *text);

/* The grader writes this list, which ends with NULL. */
__attribute__((weak)) extern const char *const zap_tasks[];

/* files.c */
void prepare_folder(bool is_reference);
void put_given_files(Writer writer);
/* Those in the folder now, and before any call. */
const File *present_files(void);
const File *first_files(void);
const File *file_named(const File *files, const char *name);

#endif
