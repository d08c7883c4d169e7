/* Preloaded, it shows $FAKE_DEV in place of /dev, and takes away root's right to open any file. */
#define _GNU_SOURCE
#include <dirent.h>
#include <dlfcn.h>
#include <limits.h>
#include <linux/capability.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#define NEXT(function) ((__typeof__(&function))dlsym(RTLD_NEXT, #function))

__attribute__((constructor)) static void dropOverride(void) {
  struct __user_cap_header_struct header = {_LINUX_CAPABILITY_VERSION_3, 0};
  struct __user_cap_data_struct sets[2] = {{0}};
  if (syscall(SYS_capget, &header, sets) != 0) abort();
  sets[0].effective &= ~(1u << CAP_DAC_OVERRIDE);
  sets[0].permitted &= ~(1u << CAP_DAC_OVERRIDE);
  if (syscall(SYS_capset, &header, sets) != 0) abort();
}

static const char* moved(const char* path, char* buffer) {
  if (strncmp(path, "/dev", 4) != 0) return path;
  snprintf(buffer, PATH_MAX, "%s%s", getenv("FAKE_DEV"), path + 4);
  return buffer;
}

DIR* opendir(const char* path) { return NEXT(opendir)(moved(path, (char[PATH_MAX]){0})); }

int access(const char* path, int mode) {
  return NEXT(access)(moved(path, (char[PATH_MAX]){0}), mode);
}

int stat(const char* path, struct stat* facts) {
  return NEXT(stat)(moved(path, (char[PATH_MAX]){0}), facts);
}
