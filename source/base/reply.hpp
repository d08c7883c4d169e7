// Writes the answers to queries and enumeration calls into the caller's buffers.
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

template <class Type, class Value>
inline constexpr bool kIsAnswerOfType =
    std::is_same_v<Type, Value> || (std::is_same_v<Type, ur_bool_t> && std::is_same_v<Value, bool>);

/// The output parameters of a `ur*GetInfo` call, whose caller may ask for the answer's size, its
/// value or both. `with<QUERY>` does not compile for an answer of the wrong type.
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
      static_assert(kIsAnswerOfType<Type, Value>,
                    "the value must have exactly the type that scripts/spec gives this query");
      return withBytes(&value, sizeof value);
    }
  }

  Status withText(std::string_view text) const {
    UR_TRY_ASSIGN(void* place, reserve(text.size() + 1));
    if (place) *std::copy(text.begin(), text.end(), static_cast<char*>(place)) = '\0';
    return {};
  }

  /// Answers with the low `size` bytes of `number`. This is for queries answered from a table,
  /// where the spec's size is known only at run time.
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

  /// Answers that the query is not supported. Programs use queries to probe for features, so the
  /// failure is marked as a probe and is not logged as an error.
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

/// The output parameters of a call such as urDeviceGet, whose caller may ask for the number of
/// handles, the handles or both.
template <class Handle>
class Listing {
 public:
  Listing(uint32_t capacity, Handle* items, uint32_t* count)
      : capacity_(items ? capacity : 0), items_(items), count_(count) {}

  /// Reports that `available` handles exist, and returns the part of the caller's array to fill.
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
