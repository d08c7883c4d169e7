#pragma once

#include <string>
#include <utility>
#include <vector>

#include "base/status.hpp"

namespace urchin {

/// A shared library opened at run time.
class Library {
 public:
  Library() = default;
  Library(Library&& other) noexcept : handle_(std::exchange(other.handle_, nullptr)) {}
  Library& operator=(Library other) noexcept {
    std::swap(handle_, other.handle_);
    return *this;
  }
  ~Library();

  /// A failure's message is the system's own.
  static Result<Library> open(const std::string& name, bool deepBind = false);

  /// The file that holds an address, as an absolute path with links resolved.
  static std::string fileHolding(const void* address);

  /// The first loaded library whose file name starts with `prefix`. Empty if there is none.
  static std::string loadedFile(std::string_view prefix);

  /// Where dlopen looks for a bare name on behalf of the file that holds an address, except for
  /// the folders of the system's cache. Entries may be relative.
  static std::vector<std::string> systemFolders(const void* address);

  /// Leaves the library loaded for good: its driver's threads may still run its code.
  void keepLoaded() { handle_ = nullptr; }

  /// The same for every name under which one library is opened.
  const void* identity() const { return handle_; }
  std::string path() const;
  bool holds(const void* address) const;

  /// Null if the symbol is missing.
  template <class Pointer>
  Pointer symbol(const char* name) const {
    return reinterpret_cast<Pointer>(find(name));
  }

 private:
  void* find(const char* name) const;

  void* handle_ = nullptr;
};

}  // namespace urchin
