#include "harness.h"

#include <unistd.h>

Capture capture_begin(FILE *stream) {
    fflush(stream);
    const Capture capture = {stream, tmpfile(), dup(fileno(stream))};
    if (!capture.file || capture.saved < 0 || dup2(fileno(capture.file), fileno(stream)) < 0) {
        perror("autograder: cannot capture output");
        abort();
    }
    return capture;
}

void capture_end(Capture capture, char *text, size_t size) {
    fflush(capture.stream);
    dup2(capture.saved, fileno(capture.stream));
    close(capture.saved);
    rewind(capture.file);
    text[fread(text, 1, size - 1, capture.file)] = '\0';
    fclose(capture.file);
}

bool same_text(Test *test, const char *actual, const char *expected) {
    expect(test, NULL, "prints\n%s", expected);
    return !strcmp(actual, expected) || fail(test, "prints\n%s", actual);
}
