// One program for all the parsers. libFuzzer ignores `--parser=NAME`, which chooses one.
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string>

#include "parsers.hpp"

namespace {

void (*chosen)(std::string_view) = nullptr;

}  // namespace

extern "C" int LLVMFuzzerInitialize(int* count, char*** words) {
  for (const std::string_view word : std::span(*words, *count)) {
    for (const auto& parser : urchin::invariants::parsers()) {
      if (word == std::string("--parser=") + parser.name) chosen = parser.check;
    }
  }
  if (chosen) return 0;
  std::fputs("Give --parser=NAME, with the name of a folder in test/fuzz/seeds\n", stderr);
  std::exit(2);
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  chosen({reinterpret_cast<const char*>(data), size});
  return 0;
}
