#include "base/quarantine.hpp"

#include <array>
#include <cstddef>

namespace urchin {

void quarantine(void* storage) noexcept {
  static constinit std::array<std::atomic<void*>, 4096> waiting{};
  static constinit std::atomic<size_t> next = 0;
  ::operator delete(waiting[next++ % waiting.size()].exchange(storage));
}

}  // namespace urchin
