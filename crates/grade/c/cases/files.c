/* The folder in which a call runs: the starter's data, and the files that the case gives.
 *
 * The student's calls see what the earlier ones wrote, but never what the reference did. */
#include "round.h"

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>

static const File *given_files;
static bool is_untidy = true, is_changed_by_calls, was_reference;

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

/* The names in a folder, but those of folders. Not opendir, whose buffer slows each new process. */
static const File *names_in(const char *path) {
    const File *names = NULL;
    const int folder = open(path, O_RDONLY);
    _Alignas(struct dirent64) char entries[BUFSIZ];
    for (ssize_t size; (size = getdents64(folder, entries, sizeof entries)) > 0;)
        for (const char *next = entries; next < entries + size;) {
            const struct dirent64 *entry = (const struct dirent64 *)next;
            if (entry->d_type != DT_DIR) names = with_file(names, entry->d_name, "", 0);
            next += entry->d_reclen;
        }
    close(folder);
    return names;
}

/* Adds it only if it is a plain file. */
static const File *with_file_from(const File *others, const char *folder, const char *name) {
    struct stat facts;
    const char *path = text_of("%s/%s", folder, name);
    FILE *file = stat(path, &facts) || !S_ISREG(facts.st_mode) ? NULL : fopen(path, "r");
    long size;
    const char *content = file ? read_all(file, &size) : NULL;
    return content ? with_file(others, name, content, size) : others;
}

static const File *files_in(const char *folder) {
    const File *files = NULL;
    for (const File *each = names_in(folder); each; each = each->next) files = with_file_from(files, folder, each->name);
    return files;
}

static bool is_unchanged_data(const char *name) {
    const int copy = open(name, O_RDONLY | O_NONBLOCK);
    const int data = open(text_of("%s/%s", getenv("DATA"), name), O_RDONLY);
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

/* Writes only what is missing, because that takes longer than most cases do. */
static void restore_data(void) {
    for (const File *each = names_in("."); each; each = each->next)
        if (!is_unchanged_data(each->name)) unlink(each->name);
    for (const File *each = names_in(getenv("DATA")); each; each = each->next)
        if (access(each->name, F_OK)) write_files(with_file_from(NULL, getenv("DATA"), each->name));
}

/* Most functions open no file, so the folder is looked at only where one could matter. */
void reset_folder(void) {
    given_files = NULL;
    is_changed_by_calls = false;
    if (is_untidy) restore_data();
    is_untidy = false;
}

void prepare_folder(bool is_reference) {
    if (is_reference != was_reference && is_changed_by_calls) {
        is_changed_by_calls = false;
        restore_data();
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
    is_untidy = is_changed_by_calls = true;
    const File *data = files_in(getenv("DATA")), *written = NULL;
    for (const File *file = files_in("."); file; file = file->next)
        if (!is_as_given(file, data)) written = with_file(written, file->name, file->content, file->size);
    return written;
}

void put_given_files(Writer writer) {
    for (const File *file = given_files; file; file = file->next) {
        put(writer, "%s:\n", file->name);
        put_block(writer, text_value(file->content));
    }
}
