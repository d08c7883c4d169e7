// Prints the microseconds that it takes to load the given loader and ask each adapter for its
// platforms.
#include <dlfcn.h>

#include <array>
#include <chrono>

#include "must.hpp"

#define FROM(library, function) reinterpret_cast<decltype(&(function))>(dlsym(library, #function))

int main(int count, char** arguments) {
  must(count != 2);
  const auto start = std::chrono::steady_clock::now();
  void* loader = dlopen(arguments[1], RTLD_NOW);
  must(loader == nullptr);
  must(FROM(loader, urLoaderInit)(0, nullptr));
  std::array<ur_adapter_handle_t, 8> adapters{};
  uint32_t found = 0;
  FROM(loader, urAdapterGet)(0, nullptr, &found);
  if (found != 0) must(FROM(loader, urAdapterGet)(found, adapters.data(), nullptr));
  for (uint32_t i = 0; i < found; ++i) {
    uint32_t platforms = 0;
    FROM(loader, urPlatformGet)(adapters.at(i), 0, nullptr, &platforms);
    must(platforms != 0);
  }
  const std::chrono::duration<double, std::micro> took = std::chrono::steady_clock::now() - start;
  std::cout << took.count() << "\n";
}
