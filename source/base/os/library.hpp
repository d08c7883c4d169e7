// Opens shared libraries, and asks the dynamic linker about those that are loaded.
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

  /// Calls dlopen, with RTLD_DEEPBIND if `deepBind`. If dlopen fails, the message is dlerror's.
  static Result<Library> open(const std::string& name, bool deepBind = false);

  /// The file that holds an address, as an absolute path with links resolved.
  static std::string fileHolding(const void* address);

  /// The first loaded library whose file name starts with `prefix`. Empty if there is none.
  static std::string loadedFile(std::string_view prefix);

  /// The folders that dlopen searches when it is called from the file that holds `address`, apart
  /// from those known only through ld.so.cache. Entries may be relative.
  static std::vector<std::string> systemFolders(const void* address);

  /// Gives up the handle without closing it, so the library is never unloaded. A driver's threads
  /// may still be running the library's code.
  void keepLoaded() { handle_ = nullptr; }

  /// Equal for two objects that opened the same library, even by different names.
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
