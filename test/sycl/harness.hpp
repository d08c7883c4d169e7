// A small test harness. These programs are built with DPC++'s own compiler, sysroot and C++
// library, so they cannot link the system's GoogleTest.
#pragma once

#include <cstddef>
#include <source_location>
#include <sstream>
#include <string>
#include <string_view>
#include <type_traits>

namespace harness {

using Location = std::source_location;

// Ends the current case by throwing.
[[noreturn]] void fail(const std::string& message, Location where = Location::current());

// Ends the current case because the machine lacks something. That is a failure unless
// URCHIN_TEST_MAY_SKIP is set, as it is where the devices are not known beforehand.
[[noreturn]] void skip(const std::string& reason);

// False if URCHIN_TEST_IGNORE_DATA is set, which is for a driver whose kernels do not run. Then
// CHECK_DATA, CHECK_DATA_EQ and checkEach read their values but do not judge them.
bool judgingData();

// Runs one case and prints its outcome.
bool run(std::string_view name, void (*body)());

// Fails unless the loader and the adapter that the environment names are mapped into this
// process, and no other copy of either is. main() calls it after the last case.
void checkLibraries();

struct Output {
  std::string out, err;
};

// Runs a hidden case in a new process, which must succeed, and returns what that printed.
Output runAlone(const std::string& name, Location where = Location::current());

// Fails unless `part` is somewhere in `text`.
void checkContains(const std::string& text, const std::string& part,
                   Location where = Location::current());

// A hidden case runs only when the command line names it.
enum class Visibility : bool { listed, hidden };

struct Registration {
  Registration(std::string_view name, void (*body)(), Visibility visibility = Visibility::listed);
};

template <typename T>
std::string show(const T& value) {
  std::ostringstream text;
  if constexpr (std::is_enum_v<T>) {
    text << static_cast<long long>(value);
  } else if constexpr (std::is_arithmetic_v<T>) {
    text << +value;
  } else {
    text << value;
  }
  return text.str();
}

template <typename Actual, typename Expected>
void checkEqual(const Actual& actual, const Expected& expected, const char* text,
                Location where = Location::current()) {
  if (actual != static_cast<Actual>(expected)) {
    fail(std::string(text) + " is " + show(actual) + ", not " + show(expected), where);
  }
}

template <typename Actual, typename Expected>
void checkData(const Actual& actual, const Expected& expected, const char* text,
               Location where = Location::current()) {
  if (judgingData()) checkEqual(actual, expected, text, where);
}

// Fails unless the device's values[i] equals expected(i) for each i below count.
template <typename Values, typename Expected>
void checkEach(const Values& values, std::size_t count, Expected expected,
               Location where = Location::current()) {
  for (std::size_t i = 0; i < count; ++i) {
    const auto actual = values[i];
    const auto wanted = static_cast<decltype(values[i] + 0)>(expected(i));
    if (actual != wanted && judgingData()) {
      fail("element " + show(i) + " is " + show(actual) + ", not " + show(wanted), where);
    }
  }
}

}  // namespace harness

#define TEST(name)                                                                     \
  static void name();                                                                  \
  [[maybe_unused]] static const harness::Registration name##Registration(#name, name); \
  static void name()

#define HIDDEN_TEST(name)                                                 \
  static void name();                                                     \
  [[maybe_unused]] static const harness::Registration name##Registration( \
      #name, name, harness::Visibility::hidden);                          \
  static void name()

#define CHECK(...) ((__VA_ARGS__) ? void() : harness::fail("false: " #__VA_ARGS__))
#define CHECK_EQ(actual, expected) harness::checkEqual(actual, expected, #actual)

// The same, for what follows from the device's computing, filling or copying.
#define CHECK_DATA(...) \
  ((__VA_ARGS__) || !harness::judgingData() ? void() : harness::fail("false: " #__VA_ARGS__))
#define CHECK_DATA_EQ(actual, expected) harness::checkData(actual, expected, #actual)
