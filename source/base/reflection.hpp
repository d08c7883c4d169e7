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
  /// The levels of indirection: 1 for `T*`, 2 for `T**`.
  uint8_t pointers = 0;
  /// The length of an array held in place, kAnyExtent if that varies, or 0 if this is no array.
  uint8_t extent = 0;
  /// The index of the member that holds this one's number of elements, or of bytes for a query's
  /// value. -1 if there is none.
  int8_t length = -1;
  /// The index of the member that selects this union's alternative, or that names the query which
  /// this value answers. -1 if there is none.
  int8_t selector = -1;
  /// In a union, the selector's value for this member.
  uint32_t when = 0;
  /// These four are the spec's tags of the same names, which docs/spec.md explains.
  bool out = false;
  bool retain = false;
  bool release = false;
  bool borrowed = false;
  /// True for a handle, pointer or callback parameter that every adapter requires to be non-null.
  bool required = false;
};

struct Enumerator {
  const char* name;
  uint32_t value;
  /// For a query, the type of its answer. For an `stype`, the structure that it identifies.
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
