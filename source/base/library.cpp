#include "base/library.hpp"

#include <dlfcn.h>
#include <link.h>

#include <climits>
#include <cstdlib>

namespace urchin {

Library::~Library() {
  if (handle_) dlclose(handle_);
}

Result<Library> Library::open(const std::string& name, bool deepBind) {
  Library library;
  // RTLD_NOW, so that a missing symbol is a message here and not the end of the process later.
  library.handle_ = dlopen(name.c_str(), RTLD_NOW | RTLD_LOCAL | (deepBind ? RTLD_DEEPBIND : 0));
  if (!library.handle_) return fail(UR_RESULT_ERROR_UNINITIALIZED, "{}", dlerror());
  return library;
}

std::string Library::fileHolding(const void* address) {
  Dl_info info{};
  link_map* map = nullptr;
  if (!dladdr1(address, &info, reinterpret_cast<void**>(&map), RTLD_DL_LINKMAP)) return {};
  const std::string_view name = map->l_name;
  std::string file = name.empty() ? "/proc/self/exe" : std::string(name);
  // The name may be relative to a folder that the program has left since; the origin is not.
  char origin[PATH_MAX];
  if (file[0] != '/' && dlinfo(map, RTLD_DI_ORIGIN, origin) == 0)
    file = format("{}/{}", origin, name.substr(name.rfind('/') + 1));
  char resolved[PATH_MAX];
  return realpath(file.c_str(), resolved) ? resolved : file;
}

std::string Library::path() const {
  link_map* map = nullptr;
  return dlinfo(handle_, RTLD_DI_LINKMAP, &map) == 0 ? map->l_name : "";
}

void* Library::find(const char* name) const { return dlsym(handle_, name); }

}  // namespace urchin
