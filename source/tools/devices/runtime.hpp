// Calls the API through a loader that the command opens at run time, so that it can use any
// release's.
#pragma once

#include <ur_api.h>

#include <cstring>
#include <string>
#include <vector>

#include "base/installation/release.hpp"
#include "base/os/library.hpp"
#include "tools/common/error.hpp"

namespace urchin::tools {

/// Has `loaderFunction` use a release's loader.
void openLoaderFor(Release release);
Release releaseOfLoader();

/// A function of this installation's loader, which is opened on first use and never closed.
void* loaderFunction(const char* name);

/// Throws for a failure, with the adapter's reason if it has one.
void require(ur_result_t result, const char* function);

#define UR_FUNCTION(name) \
  reinterpret_cast<decltype(&::name)>(::urchin::tools::loaderFunction(#name))
#define UR_REQUIRE(name, ...) ::urchin::tools::require(UR_FUNCTION(name)(__VA_ARGS__), #name)

/// The handles that a count-then-list function gives. A failure lists none.
template <class Handle, class Function, class... Arguments>
std::vector<Handle> listOf(Function function, Arguments... arguments) {
  uint32_t count = 0;
  if (function(arguments..., 0, nullptr, &count) != UR_RESULT_SUCCESS) return {};
  std::vector<Handle> handles(count);
  if (count != 0 && function(arguments..., count, handles.data(), nullptr) != UR_RESULT_SUCCESS)
    return {};
  return handles;
}

/// The answer of a size-then-value query, which is empty if that failed.
struct QueryAnswer {
  template <class Function, class... Arguments>
  explicit QueryAnswer(Function function, Arguments... arguments) {
    size_t size = 0;
    result = function(arguments..., 0, nullptr, &size);
    if (result != UR_RESULT_SUCCESS || size == 0) return;
    bytes.resize(size);
    result = function(arguments..., size, bytes.data(), nullptr);
    if (result != UR_RESULT_SUCCESS) bytes.clear();
  }

  std::string text() const { return bytes.substr(0, bytes.find('\0')); }
  template <class T>
  T as() const {
    T value{};
    std::memcpy(&value, bytes.data(), std::min(sizeof value, bytes.size()));
    return value;
  }

  ur_result_t result;
  std::string bytes;
};

}  // namespace urchin::tools
