/* Defining a case. Every file of an assignment's tests sees this, so its other names have a prefix. */
#ifndef ZAP_CASE_H
#define ZAP_CASE_H

/* A rule that the task must keep. The body follows in braces. */
#define CASE(task, rule) ZAP_CASE(task, "required", rule, __COUNTER__)
/* One that never costs points. */
#define ADVICE(task, rule) ZAP_CASE(task, "advice", rule, __COUNTER__)

struct Test;

struct ZapCase {
    const char *function, *kind, *name;
    void (*run)(struct Test *test); /* NULL where this system cannot run it */
    const char *file;
    int line;
};

void zap_add_case(struct ZapCase added);

/* The grader makes this an error for a task that the assignment does not test. */
#ifndef ZAP_CHECK_TASK
#define ZAP_CHECK_TASK(task)
#endif

#define ZAP_JOIN(first, second) ZAP_PASTE(first, second)
#define ZAP_PASTE(first, second) first##second

/* From this name the grader learns which functions a task's cases call. */
#define ZAP_BODY(task, number) ZAP_JOIN(ZAP_JOIN(zap_case_, number), _##task)

#define ZAP_CASE(task, kind, rule, number)                                                              \
    static void ZAP_BODY(task, number)(struct Test *);                                                  \
    __attribute__((constructor)) static void ZAP_JOIN(zap_adding_, number)(void) {                      \
        ZAP_CHECK_TASK(task);                                                                           \
        zap_add_case((struct ZapCase){#task, kind, rule, ZAP_BODY(task, number), __FILE__, __LINE__}); \
    }                                                                                                   \
    static void ZAP_BODY(task, number)(__attribute__((unused)) struct Test *test)

#endif
