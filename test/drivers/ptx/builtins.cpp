// The functions that the driver supplies to kernels.
#include <algorithm>
#include <cstdio>
#include <cstring>

#include "ptx/linker.hpp"
#include "ptx/memory.hpp"

namespace ptx {
namespace {

template <class T>
T loadValue(Thread& thread, uint64_t address) {
  T value;
  std::memcpy(&value, reach(thread, nullptr, Space::Generic, {address, sizeof(T), false}),
              sizeof(T));
  return value;
}

template <class T>
T parameter(Thread& thread, size_t index) {
  return loadValue<T>(thread, kLocalWindow + thread.registers[kFrameSlot] +
                                  thread.function->parameters[index].offset);
}

std::string loadText(Thread& thread, uint64_t address) {
  if (address == 0) return "(null)";
  std::string text;
  while (const char c = loadValue<char>(thread, address++)) text += c;
  return text;
}

/// The values of a printf, each at its natural alignment.
struct Values {
  template <class T>
  T next() {
    address = alignUp(address, sizeof(T)) + sizeof(T);
    ++count;
    return loadValue<T>(thread, address - sizeof(T));
  }

  Thread& thread;
  uint64_t address;
  int32_t count = 0;
};

template <class T>
std::string formatted(const std::string& conversion, T value) {
  std::string text(std::max(std::snprintf(nullptr, 0, conversion.c_str(), value), 0), '\0');
  std::snprintf(text.data(), text.size() + 1, conversion.c_str(), value);
  return text;
}

bool isOneOf(char c, std::string_view set) { return set.find(c) != std::string_view::npos; }

/// Formats the conversion that `format` starts with, after its percent sign, and consumes it.
std::string formatConversion(std::string_view& format, Values& values) {
  std::string flags(1, '%');
  std::string length;
  for (; !format.empty() && isOneOf(format[0], "-+ #.*0123456789"); format.remove_prefix(1))
    flags += format[0] == '*' ? std::to_string(values.next<int32_t>()) : std::string(1, format[0]);
  for (; !format.empty() && isOneOf(format[0], "hlzjt"); format.remove_prefix(1))
    length += format[0];
  if (format.empty()) return flags + length;
  const char kind = format[0];
  format.remove_prefix(1);

  if (kind == '%') return "%";
  if (kind == 's')
    return formatted(flags + kind, loadText(values.thread, values.next<uint64_t>()).c_str());
  if (kind == 'p') return formatted(flags + 's', hexadecimal(values.next<uint64_t>()).c_str());
  if (kind == 'c') return formatted(flags + kind, values.next<int32_t>());
  if (isOneOf(kind, "aAeEfFgG")) return formatted(flags + kind, values.next<double>());
  if (!isOneOf(kind, "diouxX")) return flags + length + kind;
  if (length.empty() || length == "h" || length == "hh")
    return formatted(flags + length + kind, values.next<int32_t>());
  return formatted(flags + "ll" + kind, values.next<long long>());
}

const Instruction* printFormatted(const Instruction* at, Thread& thread) {
  int32_t result = -1;
  if (const auto address = parameter<uint64_t>(thread, 0)) {
    const std::string whole = loadText(thread, address);
    Values values{thread, parameter<uint64_t>(thread, 1)};
    std::string text;
    for (std::string_view format = whole; !format.empty();) {
      const char c = format[0];
      format.remove_prefix(1);
      text += c == '%' ? formatConversion(format, values) : std::string(1, c);
    }
    thread.launch->machine.print(text, false);
    result = values.count;
  }
  const uint64_t home = thread.registers[kFrameSlot] + thread.function->results[0].offset;
  std::memcpy(reach(thread, at, Space::Local, {home, sizeof result, true}), &result, sizeof result);
  return at + 1;
}

const Instruction* failAssertion(const Instruction* at, Thread& thread) {
  const auto text = [&](size_t index) {
    return loadText(thread, parameter<uint64_t>(thread, index));
  };
  const std::string complaint = "Assertion `" + text(0) + "` failed.";
  thread.launch->machine.print(text(1) + ":" + std::to_string(parameter<uint32_t>(thread, 2)) +
                                   ": " + text(3) + ": block: " + describe(thread.block->index) +
                                   ", thread: " + describe(thread.index) + " " + complaint + "\n",
                               true);
  thread.fault(Fault::Kind::Assert, at, complaint);
}

struct Builtin {
  std::string_view name;
  size_t results;
  size_t parameters;
  Handler run;
};

constexpr std::array kBuiltins{Builtin{"vprintf", 1, 2, printFormatted},
                               Builtin{"__assertfail", 0, 5, failAssertion}};

}  // namespace

bool defineBuiltin(Function& function) {
  for (const Builtin& builtin : kBuiltins) {
    if (builtin.name != function.name || builtin.results != function.results.size() ||
        builtin.parameters != function.parameters.size())
      continue;
    function.instructions = {{builtin.run}, {returnToCaller}};
    return true;
  }
  return false;
}

}  // namespace ptx
