#include "opencl/driver_notes.hpp"

#include <array>

#include "core/object/object.hpp"

namespace urchin::cl {
namespace {

/// A thread's latest note. It allocates nothing, because a driver may be explaining a lack of
/// memory, and has no destructor.
struct Note {
  uint64_t number = 0;
  size_t size = 0;
  std::array<char, 512> text{};
};
constinit thread_local Note latest;

}  // namespace

void onDriverNote(const char* text, const void*, size_t, void*) noexcept try {
  std::string_view said = text ? text : "";
  said = said.substr(0, said.find_last_not_of(" \r\n") + 1);
  if (said.empty()) return;
  latest.size = said.copy(latest.text.data(), latest.text.size());
  latest.number = ++driverNoteCount;
  // The level is only info, because the note may be about a failure that we handled, or about no
  // failure at all. A failure that reaches the application quotes the note in its own record.
  if (adapterLog.wants(log::Level::Info))
    adapterLog.post(
        {adapterLog.component(), log::Level::Info, format("the driver says: {}", said)});
} catch (...) {
  // There is no memory for the record.
}

std::string_view driverNoteSince(uint64_t count) {
  return {latest.text.data(), latest.number > count ? latest.size : 0};
}

}  // namespace urchin::cl
