/* The folder in which a call runs: the starter's data, and the files that the case gives.
 *
 * The student's calls see what the earlier ones wrote, but never what the reference did. */
#include "round.h"

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>

static const File *given_files, *left_by_calls;
static bool is_untidy, was_reference;

static const File *with_file(const File *others, const char *name, const char *content, long size) {
    File *file = for_round(sizeof *file);
    *file = (File){text_of("%s", name), content, size, others};
    return file;
}

static void write_file(const File *file) {
    FILE *stream = fopen(file->name, "w");
    if (!stream || fwrite(file->content, 1, (size_t)file->size, stream) != (size_t)file->size || fclose(stream))
        give_up("write a case's file");
}

/* The oldest first, so that a later file of the same name counts. */
static void write_files(const File *file) {
    if (!file) return;
    write_files(file->next);
    write_file(file);
}

void give_file(const char *name, const char *text) {
    given_files = with_file(given_files, name, text_of("%s", text), (long)strlen(text));
    write_file(given_files);
    is_untidy = true;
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
    given_files = left_by_calls = NULL;
    if (!is_untidy) return;
    const char *name;
    FOR_EACH_NAME(name, ".") unlink(name);
    write_files(files_in(getenv("DATA")));
    is_untidy = false;
}

void prepare_folder(bool is_reference) {
    if (is_reference != was_reference && left_by_calls) {
        for (; left_by_calls; left_by_calls = left_by_calls->next) unlink(left_by_calls->name);
        write_files(files_in(getenv("DATA")));
        write_files(given_files);
    }
    was_reference = is_reference;
}

const File *file_named(const File *files, const char *name) {
    while (files && strcmp(files->name, name)) files = files->next;
    return files;
}

static bool is_as_given(const File *file, const File *data) {
    const File *old = file_named(given_files, file->name);
    if (!old) old = file_named(data, file->name);
    return old && old->size == file->size && !memcmp(old->content, file->content, (size_t)file->size);
}

const File *note_written_files(void) {
    is_untidy = true;
    const File *data = files_in(getenv("DATA")), *written = NULL;
    for (const File *file = files_in("."); file; file = file->next)
        if (!is_as_given(file, data)) written = with_file(written, file->name, file->content, file->size);
    /* A file that was removed must come back too. */
    left_by_calls = with_file(written, "", "", 0);
    return written;
}

void put_given_files(Writer writer) {
    for (const File *file = given_files; file; file = file->next) {
        put(writer, "%s:\n", file->name);
        put_block(writer, text_value(file->content));
    }
}
