#include "address_space.hpp"

#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cinttypes>
#include <cstdio>
#include <cstring>

#include "product.hpp"

namespace fake_xe {
namespace {

/// The driver writes some addresses with their top bit repeated above the GPU's width.
uint64_t withoutSignExtension(uint64_t address) {
  return address & ((uint64_t{1} << product().addressBits) - 1);
}

template <class Word>
std::atomic_ref<Word> wordAt(std::byte* memory) {
  return std::atomic_ref(*reinterpret_cast<Word*>(memory));
}

}  // namespace

void AddressSpace::bind(uint64_t address, std::span<std::byte> memory) {
  unbind(address, memory.size());
  bindings_[withoutSignExtension(address)] = memory;
}

void AddressSpace::unbind(uint64_t address, uint64_t size) {
  const uint64_t begin = withoutSignExtension(address), end = begin + size;
  if (const std::span tail = find(end); !tail.empty()) bindings_[end] = tail;
  const auto after = bindings_.erase(bindings_.lower_bound(begin), bindings_.lower_bound(end));
  if (after == bindings_.begin()) return;
  auto& [start, head] = *std::prev(after);
  head = head.first(std::min(head.size(), begin - start));
}

std::span<std::byte> AddressSpace::find(uint64_t address) const {
  address = withoutSignExtension(address);
  const auto after = bindings_.upper_bound(address);
  if (after == bindings_.begin()) return {};
  const auto& [start, memory] = *std::prev(after);
  return memory.subspan(std::min(address - start, memory.size()));
}

std::span<std::byte> AddressSpace::reach(uint64_t address, const char* purpose) const {
  if (const std::span memory = find(address); !memory.empty()) return memory;
  std::fprintf(stderr, "fake_xe: PAGE FAULT: %s at %#" PRIx64 "\n", purpose, address);
  _exit(kPageFaultStatus);
}

uint64_t AddressSpace::load(uint64_t address, size_t size, const char* purpose) const {
  std::byte* memory = reach(address, purpose).data();
  return size == sizeof(uint64_t) ? wordAt<uint64_t>(memory).load()
                                  : wordAt<uint32_t>(memory).load();
}

void AddressSpace::store(uint64_t address, uint64_t value, size_t size, const char* purpose) const {
  std::byte* memory = reach(address, purpose).data();
  if (size == sizeof(uint64_t))
    wordAt<uint64_t>(memory) = value;
  else
    wordAt<uint32_t>(memory) = static_cast<uint32_t>(value);
}

void AddressSpace::copy(uint64_t to, uint64_t from, uint64_t size) const {
  for (uint64_t done = 0; done < size;) {
    const std::span target = reach(to + done, "copy target");
    const std::span source = reach(from + done, "copy source");
    const size_t part = std::min({target.size(), source.size(), size - done});
    std::memmove(target.data(), source.data(), part);
    done += part;
  }
}

void AddressSpace::fill(uint64_t to, std::byte value, uint64_t size) const {
  for (uint64_t done = 0; done < size;) {
    const std::span target = reach(to + done, "fill target");
    const size_t part = std::min(target.size(), size - done);
    std::fill_n(target.data(), part, value);
    done += part;
  }
}

}  // namespace fake_xe
