#pragma once

#include <algorithm>
#include <bit>
#include <cstring>
#include <span>
#include <string_view>
#include <type_traits>

#include "base/queries.hpp"
#include "base/status.hpp"

namespace urchin {

/// The caller's side of a size-then-value query. An answer of the wrong type does not compile.
template <class Enum>
class Reply {
 public:
  Reply(Enum query, size_t capacity, void* value, size_t* size)
      : query_(query), capacity_(capacity), value_(value), size_(size) {}

  template <Enum Query, class Value>
  Status with(const Value& value) const {
    using Type = typename Answer<Query>::Type;
    if constexpr (std::is_same_v<Type, char[]>) {
      return withText(value);
    } else if constexpr (std::is_array_v<Type>) {
      const std::span<const std::remove_extent_t<Type>> items(value);
      return withBytes(items.data(), items.size_bytes());
    } else {
      static_assert(std::is_same_v<Type, Value> ||
                    (std::is_same_v<Type, ur_bool_t> && std::is_same_v<Value, bool>));
      return withBytes(&value, sizeof value);
    }
  }

  Status withText(std::string_view text) const {
    UR_TRY_ASSIGN(void* place, reserve(text.size() + 1));
    if (place) *std::copy(text.begin(), text.end(), static_cast<char*>(place)) = '\0';
    return {};
  }

  /// For a table of queries, with the size that the spec gives each.
  Status withNumber(uint64_t number, size_t size) const {
    static_assert(std::endian::native == std::endian::little);
    return withBytes(&number, size);
  }

  Status withBytes(const void* bytes, size_t size) const {
    UR_TRY_ASSIGN(void* place, reserve(size));
    if (place && size != 0) std::memcpy(place, bytes, size);
    return {};
  }

  /// Reports the answer's size, and gives the place to write it: null if only the size was wanted.
  Result<void*> reserve(size_t size) const {
    if (size_) *size_ = size;
    if (value_ && capacity_ < size) [[unlikely]]
      return tooShort(size);
    return value_;
  }

  /// For a query that has no answer here. Programs probe with these, so it is no error.
  Status unsupported(std::string_view reason = "", Location where = {}) const {
    if (!isEnumerator(query_))
      return fail(UR_RESULT_ERROR_INVALID_ENUMERATION, "{} names no query", numberIn(query_));
    return Status({UR_RESULT_ERROR_UNSUPPORTED_ENUMERATION,
                   format("{} is not supported{}{}", nameOf(query_), reason.empty() ? "" : ": ",
                          reason),
                   where})
        .asProbe();
  }

 private:
  [[gnu::noinline]] Status tooShort(size_t size) const {
    return fail(UR_RESULT_ERROR_INVALID_SIZE, "{} needs {} bytes, and propSize is {}",
                nameOf(query_), size, capacity_);
  }

  Enum query_;
  size_t capacity_;
  void* value_;
  size_t* size_;
};

/// The caller's side of a count-then-list call.
template <class Handle>
class Listing {
 public:
  Listing(uint32_t capacity, Handle* items, uint32_t* count)
      : capacity_(items ? capacity : 0), items_(items), count_(count) {}

  /// Reports how many there are, and gives the places of those that the caller wants.
  std::span<Handle> reserve(size_t available) const {
    if (count_) *count_ = static_cast<uint32_t>(available);
    return {items_, std::min<size_t>(capacity_, available)};
  }

  bool wantsItems() const { return capacity_ != 0; }

 private:
  uint32_t capacity_;
  Handle* items_;
  uint32_t* count_;
};

}  // namespace urchin
