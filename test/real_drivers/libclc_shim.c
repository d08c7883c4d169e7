/* Mesa reads its library of built-in functions from /usr/lib/clc, where the rig has not installed
   it. Preloaded, this sends it to the folder that URCHIN_TEST_LIBCLC names. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <limits.h>
#include <linux/fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int open64(const char* path, int flags, ...) {
  static const char installed[] = "/usr/lib/clc/";
  unsigned mode = 0;
  if (flags & (O_CREAT | __O_TMPFILE)) {
    va_list rest;
    va_start(rest, flags);
    mode = va_arg(rest, unsigned);
    va_end(rest);
  }
  const char* folder = getenv("URCHIN_TEST_LIBCLC");
  char moved[PATH_MAX];
  if (folder && strncmp(path, installed, strlen(installed)) == 0) {
    snprintf(moved, sizeof moved, "%s/%s", folder, path + strlen(installed));
    path = moved;
  }
  int (*next)(const char*, int, ...) = NULL;
  *(void**)&next = dlsym(RTLD_NEXT, "open64");
  return next(path, flags, mode);
}
