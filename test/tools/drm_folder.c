/* Preloaded, it shows $FAKE_DRM in place of /sys/class/drm to a program that reads a file. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <fcntl.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define NEXT(function) ((__typeof__(&function))dlsym(RTLD_NEXT, #function))

static const char* moved(const char* path, char* buffer) {
  static const char folder[] = "/sys/class/drm";
  if (strncmp(path, folder, strlen(folder)) != 0) return path;
  snprintf(buffer, PATH_MAX, "%s%s", getenv("FAKE_DRM"), path + strlen(folder));
  return buffer;
}

int stat(const char* path, struct stat* facts) {
  return NEXT(stat)(moved(path, (char[PATH_MAX]){0}), facts);
}

int open(const char* path, int flags, ...) {
  va_list rest;
  va_start(rest, flags);
  const int mode = flags & O_CREAT ? va_arg(rest, int) : 0;
  va_end(rest);
  return NEXT(open)(moved(path, (char[PATH_MAX]){0}), flags, mode);
}
