// What a driver says through a context's `pfn_notify`.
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

/// This thread's latest note, if it came after the count was `count`. Otherwise it is empty.
std::string_view driverNoteSince(uint64_t count);

}  // namespace urchin::cl
