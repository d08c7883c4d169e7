// Notes: the messages that a driver sends to a context's `pfn_notify` callback.
#pragma once

#include <atomic>
#include <cstdint>
#include <string_view>

namespace urchin::cl {

/// The callback. It takes no lock and uses no object, since the driver may call it on any thread,
/// inside any call, and after the context has gone.
void onDriverNote(const char* text, const void* details, size_t size, void* data) noexcept;

/// How many notes there have been, on all threads.
inline constinit std::atomic<uint64_t> driverNoteCount = 0;

/// Returns this thread's latest note if it arrived after `driverNoteCount` was `count`, and
/// otherwise an empty text.
std::string_view driverNoteSince(uint64_t count);

}  // namespace urchin::cl
