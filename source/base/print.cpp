#include "base/print.hpp"

#include <algorithm>
#include <cstring>
#include <vector>

#include "base/chain.hpp"
#include "base/message.hpp"
#include "base/reflected.hpp"

namespace urchin {
namespace {

using reflected::Kind;
using reflected::Member;
using reflected::Type;

template <class T>
T load(const void* place, size_t size = sizeof(T)) {
  T value{};
  std::memcpy(&value, place, size);
  return value;
}

const void* advance(const void* place, size_t bytes) {
  return static_cast<const char*>(place) + bytes;
}

/// The members of one structure or parameter pack, and where each one's value is.
struct Siblings {
  std::span<const Member> members;
  std::vector<const void*> places;

  uint64_t number(int index) const {
    return load<uint64_t>(places[index], members[index].type->size);
  }
};

class Printer {
 public:
  explicit Printer(bool withOutputs = true) : withOutputs_(withOutputs) {}

  std::string take() { return std::move(text_); }

  void value(const Type& type, const void* place) {
    switch (type.kind) {
      case Kind::Bool: text_ += load<uint8_t>(place) ? "true" : "false"; break;
      case Kind::Signed: text_ += std::to_string(load<int32_t>(place)); break;
      case Kind::Float: text_ += format("{}", load<float>(place)); break;
      case Kind::Enum: enumerator(type, load<uint32_t>(place)); break;
      case Kind::Flags: flags(type, load<uint32_t>(place)); break;
      case Kind::Handle:
      case Kind::Address: address(load<const void*>(place)); break;
      case Kind::Struct: structure(type, place); break;
      default: text_ += std::to_string(load<uint64_t>(place, type.size));
    }
  }

  void members(const Siblings& siblings) {
    for (size_t i = 0; i < siblings.members.size(); ++i) {
      text_ += format("{}.{} = ", i == 0 ? "" : ", ", siblings.members[i].name);
      member(siblings.members[i], siblings.places[i], siblings);
    }
  }

  void answer(const Member& shape, const void* place, size_t size) {
    const size_t stride = shape.pointers ? sizeof(void*) : shape.type->size;
    if (shape.type->kind == Kind::Char) {
      const auto* chars = static_cast<const char*>(place);
      text_.append(chars, strnlen(chars, size));
    } else if (shape.extent != 0) {
      array(shape, shape.pointers, place, std::min<size_t>(size / stride, extentOf(shape)));
    } else if (size < stride) {
      text_ += format("invalid size (is: {}, expected: >={})", size, stride);
    } else {
      element(shape, shape.pointers, place);
    }
  }

 private:
  static size_t extentOf(const Member& shape) {
    return shape.extent == Member::kAnyExtent ? SIZE_MAX : shape.extent;
  }

  void address(const void* pointer) { text_ += pointer ? format("{}", pointer) : "nullptr"; }

  void enumerator(const Type& type, uint32_t number) {
    const auto* known = type.find(number);
    if (&type == &reflected::ur_api_version_t) {
      text_ += format("{}.{}", UR_MAJOR_VERSION(number), UR_MINOR_VERSION(number));
    } else {
      text_ += known ? known->name : "unknown enumerator";
    }
  }

  void flags(const Type& type, uint32_t bits) {
    const size_t start = text_.size();
    const auto add = [&](std::string_view name) {
      text_.append(text_.size() == start ? "" : " | ").append(name);
    };
    if (bits == 0) add("0");
    for (const auto& flag : type.enumerators) {
      if (bits & flag.value) add(flag.name);
      bits &= ~flag.value;
    }
    if (bits != 0) add(format("unknown bit flags {:032b}", bits));
  }

  void structure(const Type& type, const void* place) {
    // A limit on depth is not enough: a cycle through an array of structures branches at every
    // level, so the text would grow exponentially.
    const bool loops = std::ranges::count(open_, std::pair(&type, place)) != 0;
    if (loops || open_.size() > kLongestChain) {
      text_ += loops ? "the chain loops" : "...";
      return;
    }
    Siblings fields{type.members, {}};
    for (const Member& field : type.members) fields.places.push_back(advance(place, field.offset));
    open_.emplace_back(&type, place);
    text_ += format("(struct {}){{", type.name);
    members(fields);
    text_ += '}';
    open_.pop_back();
  }

  void unionMember(const Type& type, const void* place, uint64_t selected) {
    text_ += format("(union {}){{", type.name);
    const auto chosen = std::find_if(type.members.begin(), type.members.end(),
                                     [&](const Member& field) { return field.when == selected; });
    if (chosen == type.members.end()) {
      text_ += "<unknown>";
    } else {
      members({{&*chosen, 1}, {place}});
    }
    text_ += '}';
  }

  void array(const Member& shape, int pointers, const void* first, size_t count) {
    text_ += '{';
    for (size_t i = 0; i < count; ++i) {
      text_ += i == 0 ? "" : ", ";
      const void* place = advance(first, i * (pointers ? sizeof(void*) : shape.type->size));
      if (pointers) {
        address(load<const void*>(place));
      } else {
        value(*shape.type, place);
      }
    }
    text_ += '}';
  }

  /// Prints a value behind any number of pointers: each address, then what it points to.
  void element(const Member& shape, int pointers, const void* place) {
    if (pointers == 0) return value(*shape.type, place);
    const void* target = load<const void*>(place);
    address(target);
    if (!target || (pointers == 1 && shape.type->kind == Kind::Void)) return;
    text_ += " (";
    if (pointers == 1 && shape.type->kind == Kind::Char) {
      text_ += static_cast<const char*>(target);
    } else {
      element(shape, pointers - 1, target);
    }
    text_ += ')';
  }

  /// Prints the structure behind a `pNext`, whose type is given by its first field, `stype`.
  void chained(const void* next) {
    address(next);
    const auto* stype = reflected::ur_structure_type_t.find(load<uint32_t>(next));
    text_ += " (";
    if (stype) {
      structure(*stype->answer.type, next);
    } else {
      text_ += "unknown structure";
    }
    text_ += ')';
  }

  /// How much of an array or a query's value is valid. An output may be only partly filled: the
  /// parameter after it, such as pPropSizeRet, has the amount written if the caller passed one.
  static size_t lengthOf(const Member& shape, const Siblings& siblings) {
    const size_t capacity = siblings.number(shape.length);
    const size_t after = &shape - siblings.members.data() + 1;
    if (!shape.out || after == siblings.members.size()) return capacity;
    const void* given = load<const void*>(siblings.places[after]);
    if (!given) return capacity;
    return std::min(capacity, load<size_t>(given, siblings.members[after].type->size));
  }

  void queryValue(const Member& shape, const void* target, const Siblings& siblings) {
    const auto* query =
        siblings.members[shape.selector].type->find(siblings.number(shape.selector));
    if (!query) return address(target);
    const bool isList = query->answer.extent != 0 && query->answer.type->kind != Kind::Char;
    if (!isList) text_ += format("{} (", target);
    answer(query->answer, target, lengthOf(shape, siblings));
    if (!isList) text_ += ')';
  }

  void member(const Member& shape, const void* place, const Siblings& siblings) {
    if (shape.type->kind == Kind::Union)
      return unionMember(*shape.type, place, siblings.number(shape.selector));
    if (shape.extent != 0) return array(shape, 0, place, shape.extent);
    if (shape.pointers == 0) return value(*shape.type, place);

    const void* target = load<const void*>(place);
    if (!target || (shape.out && !withOutputs_)) return address(target);
    if (std::string_view(shape.name) == "pNext") return chained(target);
    if (shape.selector >= 0) return queryValue(shape, target, siblings);
    if (shape.length < 0) return element(shape, shape.pointers, place);
    text_ += format("{} ", target);
    array(shape, shape.pointers - 1, target, lengthOf(shape, siblings));
  }

  std::string text_;
  bool withOutputs_;
  /// The structures that are being printed, outermost first.
  std::vector<std::pair<const Type*, const void*>> open_;
};

}  // namespace

std::string printValue(const Type& type, const void* value) {
  Printer printer;
  printer.value(type, value);
  return printer.take();
}

std::string printAnswer(const Member& answer, const void* value, size_t size) {
  Printer printer;
  printer.answer(answer, value, size);
  return printer.take();
}

std::string printArguments(const reflected::Function& function, const void* pack,
                           bool withOutputs) {
  Siblings params{function.params, {}};
  for (size_t i = 0; i < function.params.size(); ++i)
    params.places.push_back(load<const void*>(advance(pack, i * sizeof(void*))));
  Printer printer(withOutputs);
  printer.members(params);
  return printer.take();
}

}  // namespace urchin
