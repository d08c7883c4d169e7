#include "host_memory.hpp"

#include <link.h>

#include <array>
#include <atomic>
#include <cstdlib>
#include <cstring>
#include <mutex>
#include <new>

namespace conformance {
namespace {

struct Range {
  uintptr_t start = 0;
  size_t size = 0;
};
constinit std::array<Range, 8> ourCode;
constinit std::atomic<size_t> ourCodeCount = 0;

bool mustFail(const void* caller) {
  if (!isOurCode(caller)) return false;
  HostMemory& state = hostMemory;
  ++state.allocations;
  if (state.failed) return state.staysShort;
  if (state.countdown == 0) return false;
  return state.failed = --state.countdown == 0;
}

int noteLibrary(dl_phdr_info* library, size_t, void*) {
  if (!std::strstr(library->dlpi_name, "/libur_")) return 0;
  for (int i = 0; i < library->dlpi_phnum; ++i) {
    const auto& segment = library->dlpi_phdr[i];
    if (segment.p_type != PT_LOAD || !(segment.p_flags & PF_X)) continue;
    ourCode.at(ourCodeCount) = {library->dlpi_addr + segment.p_vaddr, segment.p_memsz};
    ++ourCodeCount;
  }
  return 0;
}

}  // namespace

void findOurLibraries() {
  static std::once_flag once;
  std::call_once(once, dl_iterate_phdr, noteLibrary, nullptr);
}

[[gnu::no_sanitize_thread]] bool isOurCode(const void* address) {
  for (size_t i = 0; i < ourCodeCount; ++i) {
    if (reinterpret_cast<uintptr_t>(address) - ourCode[i].start < ourCode[i].size) return true;
  }
  return false;
}

}  // namespace conformance

#ifdef URCHIN_SANITIZED

// A sanitizer has its own malloc, and with one our libraries share the program's operator new.
void* operator new(size_t size) {
  if (conformance::mustFail(__builtin_return_address(0))) throw std::bad_alloc();
  return std::malloc(size);
}
void* operator new(size_t size, const std::nothrow_t&) noexcept { return std::malloc(size); }
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, size_t) noexcept { std::free(memory); }

#else

extern "C" void* __libc_malloc(size_t size);

// Each of our libraries has its own operator new, so the caller of malloc shows whose it is.
extern "C" void* malloc(size_t size) noexcept {
  return conformance::mustFail(__builtin_return_address(0)) ? nullptr : __libc_malloc(size);
}

#endif
