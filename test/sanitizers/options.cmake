# CTest reads this, and every test inherits it. The developer's own options come last, and so win.
set(here ${CMAKE_CURRENT_LIST_DIR})
# GCC 12 guesses wrongly where a loaded library's thread-locals lie, and its leak check crashes.
set(ENV{ASAN_OPTIONS}
    "detect_leaks=1:detect_stack_use_after_return=1:intercept_tls_get_addr=0:$ENV{ASAN_OPTIONS}")
set(ENV{LSAN_OPTIONS} "suppressions='${here}/leaks.supp':print_suppressions=0:$ENV{LSAN_OPTIONS}")
set(ENV{UBSAN_OPTIONS} "print_stacktrace=1:$ENV{UBSAN_OPTIONS}")
set(ENV{TSAN_OPTIONS} "suppressions='${here}/threads.supp':$ENV{TSAN_OPTIONS}")
# With a cache of stacks, glibc frees one thread's locals on another, under a lock that
# ThreadSanitizer cannot see.
set(ENV{GLIBC_TUNABLES} glibc.pthread.stack_cache_size=0)
