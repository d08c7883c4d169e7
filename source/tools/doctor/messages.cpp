// Encodes a probe's messages to its parent. A message is the number of its fields, then each
// field's size and bytes.
#include <cstdint>
#include <cstring>

#include "tools/doctor/probe.hpp"

namespace urchin::tools::doctor {
namespace {

void putCount(uint32_t count, std::string& bytes) {
  bytes.append(reinterpret_cast<const char*>(&count), sizeof count);
}

/// Takes a count off the front of `bytes`. Nothing if the count exceeds the bytes that are left.
std::optional<uint32_t> takeCount(std::string_view& bytes) {
  uint32_t count = 0;
  if (bytes.size() < sizeof count) return std::nullopt;
  std::memcpy(&count, bytes.data(), sizeof count);
  bytes.remove_prefix(sizeof count);
  return count <= bytes.size() ? std::optional(count) : std::nullopt;
}

}  // namespace

std::string encode(const Message& message) {
  std::string bytes;
  putCount(message.size(), bytes);
  for (const std::string& field : message) {
    putCount(field.size(), bytes);
    bytes += field;
  }
  return bytes;
}

std::vector<Message> decodeAll(std::string_view bytes) {
  // Stop at the first damaged message. A driver may end the probe in the middle of a message, or
  // write to the same file descriptor.
  for (std::vector<Message> messages;;) {
    Message message(takeCount(bytes).value_or(0));
    if (message.empty()) return messages;
    for (std::string& field : message) {
      const auto size = takeCount(bytes);
      if (!size) return messages;
      field = bytes.substr(0, *size);
      bytes.remove_prefix(*size);
    }
    messages.push_back(std::move(message));
  }
}

}  // namespace urchin::tools::doctor
