// Prints the file of each adapter that the loader finds.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdio.h>
#include <ur_ddi.h>

int main(void) {
  ur_adapter_handle_t adapters[16];
  uint32_t count = 0;
  if (urLoaderInit(0, NULL) || urAdapterGet(16, adapters, &count)) return 1;
  for (uint32_t i = 0; i < count; ++i) {
    Dl_info place;
    if (!dladdr(*(const ur_dditable_t**)adapters[i], &place)) return 1;
    puts(place.dli_fname);
  }
  return 0;
}
