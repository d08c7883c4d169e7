#include <cstddef>
#include <cstdint>

#include "invariants.hpp"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  urchin::invariants::selector({reinterpret_cast<const char*>(data), size});
  return 0;
}
