// The spec's types and functions as data, so that one piece of code can print or track any of them.
// base/reflected.hpp, which is generated, holds the descriptions.
#pragma once

#include <ur_api.h>

#include <cstdint>
#include <span>

namespace urchin::reflected {

enum class Kind : uint8_t {
  Void,
  Char,
  Bool,
  Signed,
  Unsigned,
  Float,
  Enum,
  Flags,
  /// An adapter's object.
  Handle,
  /// Any other pointer-sized value: a native handle, a callback.
  Address,
  Struct,
  Union,
};

struct Type;

/// A field, a parameter, or the answer to a query.
struct Member {
  static constexpr uint8_t kAnyExtent = 0xff;

  const char* name = nullptr;
  const Type* type = nullptr;
  uint16_t offset = 0;
  uint8_t pointers = 0;
  /// The length of an array held in place.
  uint8_t extent = 0;
  /// The sibling that holds the number of elements, or of bytes for a query's value.
  int8_t length = -1;
  /// The sibling that says which member of a union, or which query's answer, this is.
  int8_t selector = -1;
  /// In a union, the selector's value for this member.
  uint32_t when = 0;
  bool out = false;
  bool retain = false;
  bool release = false;
  bool borrowed = false;
  /// A handle, a pointer or a callback that no adapter takes as null.
  bool required = false;
};

struct Enumerator {
  const char* name;
  uint32_t value;
  /// A query's answer, or the structure that has this `stype`.
  Member answer{};
};

struct Type {
  const char* name;
  Kind kind;
  uint32_t size;
  std::span<const Enumerator> enumerators{};
  std::span<const Member> members{};

  const Enumerator* find(uint32_t value) const {
    for (const Enumerator& enumerator : enumerators) {
      if (enumerator.value == value) return &enumerator;
    }
    return nullptr;
  }
};

struct Function {
  const char* name;
  ur_function_t id;
  std::span<const Member> params{};
};

/// Null for an unknown id.
const Function* findFunction(uint32_t id);

}  // namespace urchin::reflected
