/* The folder in which a call runs: the starter's data, and the files that the case gives.
 *
 * The student's calls and the reference's are two sides. Each sees only what its own have written. */
#include "round.h"

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>

static const File *given_files, *opened_by_case;
/* The folder of the side that was not called last, once the two may differ. */
static const File *put_aside;
static bool is_untidy, was_reference, are_apart;

static const File *with_file(const File *others, const char *name, const char *content, long size) {
    File *file = for_round(sizeof *file);
    *file = (File){text_of("%s", name), content, size, others};
    return file;
}

static void write_file(const File *file) {
    /* A call may have made it read-only. */
    if (access(file->name, W_OK)) unlink(file->name);
    FILE *stream = fopen(file->name, "w");
    if (!stream || fwrite(file->content, 1, (size_t)file->size, stream) != (size_t)file->size || fclose(stream))
        give_up("write a case's file");
}

static void add_given_file(const char *name, const char *content, long size) {
    given_files = with_file(given_files, name, content, size);
    put_aside = with_file(put_aside, name, content, size);
}

void give_file(const char *name, const char *text) {
    add_given_file(name, text_of("%s", text), (long)strlen(text));
    write_file(given_files);
    is_untidy = true;
}

FILE *zap_open_for_case(const char *name, const char *mode) {
    is_untidy = true;
    if (strpbrk(mode, "wa+")) opened_by_case = with_file(opened_by_case, name, "", 0);
    return fopen(name, mode);
}

/* As they are at the first call after the case has opened them. */
static void give_opened_files(void) {
    for (; opened_by_case; opened_by_case = opened_by_case->next) {
        FILE *file = fopen(opened_by_case->name, "r");
        long size;
        const char *content = file ? read_all(file, &size) : NULL;
        if (content) add_given_file(opened_by_case->name, content, size);
    }
}

const char *file_text(const char *name) {
    is_untidy = true;
    FILE *file = fopen(name, "r");
    long size;
    return file ? read_all(file, &size) : NULL;
}

/* Each new process looks at the folder, and would be slowed by the heap that opendir takes. */
typedef struct {
    int folder;
    ssize_t next, size;
    char entries[BUFSIZ];
} Listing;

/* It leaves out folders. After the last name, it closes the folder and gives NULL. */
static const char *next_name(Listing *listing) {
    for (;;) {
        if (listing->next == listing->size) {
            listing->next = 0;
            listing->size = getdents64(listing->folder, listing->entries, BUFSIZ);
        }
        if (listing->size <= 0) return close(listing->folder), NULL;
        const struct dirent64 *entry = (void *)(listing->entries + listing->next);
        listing->next += entry->d_reclen;
        if (entry->d_type != DT_DIR) return entry->d_name;
    }
}

#define FOR_EACH_NAME(name, path) \
    for (Listing listing = {open(path, O_RDONLY)}; (name = next_name(&listing));)

static const File *files_in(const char *folder) {
    const File *files = NULL;
    const char *name;
    FOR_EACH_NAME(name, folder) {
        struct stat facts;
        const char *path = text_of("%s/%s", folder, name);
        FILE *file = stat(path, &facts) || !S_ISREG(facts.st_mode) ? NULL : fopen(path, "r");
        long size;
        const char *content = file ? read_all(file, &size) : NULL;
        if (content) files = with_file(files, name, content, size);
    }
    return files;
}

static bool is_unchanged_data(const char *name) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", getenv("DATA"), name);
    const int copy = open(name, O_RDONLY | O_NONBLOCK), data = open(path, O_RDONLY);
    char of_copy[BUFSIZ], of_data[BUFSIZ];
    bool is_same = true;
    for (ssize_t size = 1; is_same && size > 0;) {
        size = read(data, of_data, BUFSIZ);
        is_same = size >= 0 && read(copy, of_copy, BUFSIZ) == size && !memcmp(of_copy, of_data, (size_t)size);
    }
    close(copy);
    close(data);
    return is_same;
}

static bool holds_just_the_data(void) {
    const char *name;
    bool is_so = true;
    FOR_EACH_NAME(name, ".") is_so &= is_unchanged_data(name);
    FOR_EACH_NAME(name, getenv("DATA")) is_so &= access(name, F_OK) == 0;
    return is_so;
}

/* Most functions open no file, so the folder is made anew only where one could matter. A new process
 * has no file open, so for it the same contents are as good. */
void reset_folder(void) {
    static bool is_checked;
    if (!is_checked) is_untidy = !holds_just_the_data();
    is_checked = true;
    given_files = opened_by_case = put_aside = NULL;
    are_apart = false;
    if (!is_untidy && !has_used_files()) return;
    const char *name;
    FOR_EACH_NAME(name, ".") unlink(name);
    for (const File *file = files_in(getenv("DATA")); file; file = file->next) write_file(file);
    is_untidy = false;
}

/* Of several, the newest. */
const File *file_named(const File *files, const char *name) {
    while (files && strcmp(files->name, name)) files = files->next;
    return files;
}

static bool is_among(const File *files, const File *file) {
    const File *other = file_named(files, file->name);
    return other && other->size == file->size && !memcmp(other->content, file->content, (size_t)file->size);
}

const File *present_files(void) { return files_in("."); }

const File *first_files(void) {
    const File *files = given_files;
    for (const File *data = files_in(getenv("DATA")); data; data = data->next)
        if (!file_named(given_files, data->name)) files = with_file(files, data->name, data->content, data->size);
    return files;
}

/* It touches only what differs, because the case may hold a file open. */
static void change_sides(void) {
    const File *present = present_files(), *wanted = are_apart ? put_aside : first_files();
    for (const File *file = present; file; file = file->next)
        if (!file_named(wanted, file->name)) unlink(file->name);
    for (const File *file = wanted; file; file = file->next)
        if (file == file_named(wanted, file->name) && !is_among(present, file)) write_file(file);
    put_aside = present;
    are_apart = true;
}

void prepare_folder(bool is_reference) {
    give_opened_files();
    if (is_reference != was_reference && has_used_files()) change_sides();
    was_reference = is_reference;
}

void put_given_files(Writer writer) {
    give_opened_files();
    for (const File *file = given_files; file; file = file->next) {
        if (file != file_named(given_files, file->name)) continue;
        put(writer, "%s:\n", file->name);
        put_block(writer, text_value(file->content));
    }
}
