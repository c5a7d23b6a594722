// Before glibc 2.34, threads and dlsym are in libraries that a course Makefile does not link.
// scripts/libraries.sh sends the archive's calls through these wrappers. Where a function is
// missing, no thread starts, and the library does its work on the caller's.

#include <errno.h>
#include <pthread.h>

#define WEAK __attribute__((weak))

void *__real_dlsym(void *, const char *) WEAK;
int __real_pthread_attr_setstacksize(pthread_attr_t *, size_t) WEAK;
int __real_pthread_create(pthread_t *, const pthread_attr_t *, void *(*)(void *), void *) WEAK;
int __real_pthread_detach(pthread_t) WEAK;
int __real_pthread_join(pthread_t, void **) WEAK;
int __real_pthread_setname_np(pthread_t, const char *) WEAK;
int __real_pthread_key_create(pthread_key_t *, void (*)(void *)) WEAK;
int __real_pthread_key_delete(pthread_key_t) WEAK;
int __real_pthread_setspecific(pthread_key_t, const void *) WEAK;

// A static C library brings its functions one by one, so each group is used whole or not at all.
#define HAS_THREADS \
    (__real_pthread_attr_setstacksize && __real_pthread_create && __real_pthread_detach && __real_pthread_join)
#define HAS_KEYS (__real_pthread_key_create && __real_pthread_key_delete && __real_pthread_setspecific)

void *__wrap_dlsym(void *library, const char *name) {
    return __real_dlsym ? __real_dlsym(library, name) : NULL;
}

int __wrap_pthread_attr_setstacksize(pthread_attr_t *attributes, size_t size) {
    return HAS_THREADS ? __real_pthread_attr_setstacksize(attributes, size) : 0;
}

int __wrap_pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*run)(void *), void *data) {
    return HAS_THREADS ? __real_pthread_create(thread, attributes, run, data) : EAGAIN;
}

int __wrap_pthread_detach(pthread_t thread) {
    return HAS_THREADS ? __real_pthread_detach(thread) : ESRCH;
}

int __wrap_pthread_join(pthread_t thread, void **result) {
    return HAS_THREADS ? __real_pthread_join(thread, result) : ESRCH;
}

int __wrap_pthread_setname_np(pthread_t thread, const char *name) {
    return __real_pthread_setname_np ? __real_pthread_setname_np(thread, name) : 0;
}

// Rust uses a key only to clean up after a thread ends, so without threads any key but 0 will do.
int __wrap_pthread_key_create(pthread_key_t *key, void (*destroy)(void *)) {
    *key = 1;
    return HAS_KEYS ? __real_pthread_key_create(key, destroy) : 0;
}

int __wrap_pthread_key_delete(pthread_key_t key) {
    return HAS_KEYS ? __real_pthread_key_delete(key) : 0;
}

int __wrap_pthread_setspecific(pthread_key_t key, const void *value) {
    return HAS_KEYS ? __real_pthread_setspecific(key, value) : 0;
}

// Only a program whose `main` is Rust's asks where a thread's stack is, to report an overflow.
int __wrap_pthread_getattr_np(void) { return ENOSYS; }
int __wrap_pthread_attr_getguardsize(void) { return ENOSYS; }
int __wrap_pthread_attr_getstack(void) { return ENOSYS; }
