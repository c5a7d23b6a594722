/* The autograder as the grader runs it: one process for many commands, as a sanitizer starts slowly.
 *
 * A request is the command's arguments. Each of them ends with '\0', and an empty one comes last.
 * The answer is the command's output, its exit status and '\0'. */
#include "runner.h"

#include <fcntl.h>

enum { MAX_REQUEST = 1 << 20, MAX_WORDS = 1 << 14 };

static int requests;

/* Before any constructor of the student's, which may read stdin, or ask for a random number. */
__attribute__((constructor(101))) static void start(void) {
    static Test before_any_case;
    before_any_case.log = STDERR_FILENO;
    running_test = &before_any_case;
    requests = dup(STDIN_FILENO);
    close(STDIN_FILENO);
    open("/dev/null", O_RDONLY);
}

/* Gives false when no more requests come. */
static bool read_request(char *words[MAX_WORDS]) {
    static char request[MAX_REQUEST];
    size_t size = 0;
    while (size < 2 || request[size - 1] || request[size - 2]) {
        const ssize_t got = read(requests, request + size, sizeof request - size);
        if (got <= 0) return false;
        size += (size_t)got;
    }
    int count = 0;
    for (char *word = request; *word && count < MAX_WORDS - 1; word += strlen(word) + 1) words[count++] = word;
    words[count] = NULL;
    return true;
}

int main(void) {
    /* One from the heap would slow every fork. */
    static char output[BUFSIZ];
    setvbuf(stdout, output, _IOFBF, sizeof output);
    static char *words[MAX_WORDS];
    while (read_request(words)) {
        printf("%d%c", run_command(words), '\0');
        fflush(stdout);
    }
}
