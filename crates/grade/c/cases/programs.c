/* Running a whole program, in a process of its own. */
#include "round.h"

#include <locale.h>
#include <signal.h>
#include <sys/wait.h>

/* Each takes two new processes. */
enum { PROGRAM_ROUNDS = 30 };

static void add_command(const char **arguments) {
    char command[LINE] = "./";
    for (const char **word = arguments; *word; word++) {
        const bool is_plain = **word && !strpbrk(*word, " \t\n\"'\\$*?;&|<>()#");
        put(WRITER(command), word == arguments ? "" : " ");
        if (is_plain)
            put(WRITER(command), "%s", *word);
        else
            put_quoted(WRITER(command), *word, (long)strlen(*word));
    }
    add_call(command);
}

static _Noreturn void be_the_program(ZapMain *program, const char **arguments, FILE *errors) {
    running_test->program = getpid();
    int count = 0;
    while (arguments[count]) count++;
    char **words = for_round((size_t)(count + 1) * sizeof *words);
    for (int i = 0; i <= count; i++) words[i] = arguments[i] ? text_of("%s", arguments[i]) : NULL;
    /* The sanitizer's reports still go to the descriptor. */
    stderr = errors;
    /* As at a program's start, no stream has been used, and no locale is set. */
    stdout = fdopen(STDOUT_FILENO, "w");
    setlocale(LC_ALL, "C");
    /* A stdin of its own, so that the next call finds the case's still unread. */
    give_input(given_input() ? given_input() : "");
    before_call();
    const int status = program(count, words);
    note_leak();
    exit(status);
}

/* A program's crash is the case's, so that the runner shrinks and reports it as any other. */
static int run_and_wait(ZapMain *program, const char **arguments, FILE *errors) {
    /* A program that aborts signals its whole group, and must be let to finish its report. */
    struct sigaction usual;
    sigaction(SIGABRT, &(struct sigaction){.sa_handler = SIG_IGN}, &usual);
    fflush(NULL);
    const pid_t child = fork();
    int status = 0;
    if (child < 0 || (child > 0 && waitpid(child, &status, 0) < 0)) give_up("run a program");
    if (WIFSIGNALED(status)) {
        signal(WTERMSIG(status), SIG_DFL);
        raise(WTERMSIG(status));
    }
    sigaction(SIGABRT, &usual, NULL);
    if (child == 0) be_the_program(program, arguments, errors);
    running_test->program = 0;
    return WEXITSTATUS(status);
}

ProgramRun zap_run_program(ZapMain *program, bool is_reference, const char **arguments) {
    Test *test = running_test;
    test->rounds = PROGRAM_ROUNDS;
    need_function(program);
    if (is_reference) zap_enter_reference(program);
    zap_begin_printing();
    if (!is_reference) add_command(arguments);
    prepare_folder(is_reference);
    FILE *errors = temporary_file();
    ProgramRun run = {.status = run_and_wait(program, arguments, errors)};
    long size;
    run.output = zap_end_printing();
    run.errors = read_all(errors, &size);
    note_use_of_files();
    run.files = present_files();
    if (is_reference)
        zap_leave_reference();
    else
        set_result(text_of("ends with status %d%s", run.status, *run.output ? ", after this output" : ""));
    return run;
}
