#include "harness.h"

Capture capture_begin(FILE *stream) {
    fflush(stream);
    const Capture capture = {stream, temporary_file(), dup(fileno(stream))};
    if (capture.saved < 0 || dup2(fileno(capture.file), fileno(stream)) < 0) give_up("capture output");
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
