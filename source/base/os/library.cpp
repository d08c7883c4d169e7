#include "base/os/library.hpp"

#include <dlfcn.h>
#include <link.h>
#include <sys/stat.h>
#include <unistd.h>

#include <climits>
#include <cstdlib>
#include <cstring>

#include "base/os/elf_file.hpp"

namespace urchin {
namespace {

/// Refuses what dlopen would hang on or crash with: a pipe, or a copy that was cut short.
Status checkFile(const std::string& path) {
  struct stat facts{};
  if (stat(path.c_str(), &facts) != 0) return {};
  if (!S_ISREG(facts.st_mode)) return fail(UR_RESULT_ERROR_UNINITIALIZED, "{}: not a file", path);
  const auto header = ElfFile(path).header();
  if (header && header->e_shoff > static_cast<size_t>(facts.st_size)) {
    return fail(UR_RESULT_ERROR_UNINITIALIZED, "{}: cut short at {} of more than {} bytes", path,
                facts.st_size, header->e_shoff);
  }
  return {};
}

link_map* mapHolding(const void* address) {
  Dl_info info{};
  void* map = nullptr;
  return dladdr1(address, &info, &map, RTLD_DL_LINKMAP) ? static_cast<link_map*>(map) : nullptr;
}

}  // namespace

Library::~Library() {
  if (handle_) dlclose(handle_);
}

Result<Library> Library::open(const std::string& name, bool deepBind) {
  if (name.find('/') != name.npos) UR_TRY(checkFile(name));
  Library library;
  // RTLD_NOW, so that a missing symbol is a message here and not the end of the process later.
  library.handle_ = dlopen(name.c_str(), RTLD_NOW | RTLD_LOCAL | (deepBind ? RTLD_DEEPBIND : 0));
  if (!library.handle_) return fail(UR_RESULT_ERROR_UNINITIALIZED, "{}", dlerror());
  return library;
}

std::string Library::fileHolding(const void* address) {
  link_map* map = mapHolding(address);
  if (!map) return {};
  const std::string_view name = map->l_name;
  std::string file = name.empty() ? "/proc/self/exe" : std::string(name);
  // The name may be relative to a folder that the program has left since; the origin is not.
  char origin[PATH_MAX];
  if (file[0] != '/' && dlinfo(map, RTLD_DI_ORIGIN, origin) == 0)
    file = format("{}/{}", origin, name.substr(name.rfind('/') + 1));
  char resolved[PATH_MAX];
  return realpath(file.c_str(), resolved) ? resolved : file;
}

std::string Library::loadedFile(std::string_view prefix) {
  struct Search {
    std::string_view prefix;
    const char* found = "";
  } search{prefix};
  dl_iterate_phdr(
      [](dl_phdr_info* info, size_t, void* data) {
        auto& wanted = *static_cast<Search*>(data);
        const std::string_view path = info->dlpi_name;
        if (!path.substr(path.rfind('/') + 1).starts_with(wanted.prefix)) return 0;
        wanted.found = info->dlpi_name;
        return 1;
      },
      &search);
  return search.found;
}

std::vector<std::string> Library::systemFolders(const void* address) {
  link_map* map = mapHolding(address);
  Dl_serinfo sizes{};
  if (!map || dlinfo(map, RTLD_DI_SERINFOSIZE, &sizes) != 0) return {};
  std::vector<Dl_serinfo> storage(sizes.dls_size / sizeof sizes + 1, sizes);
  if (dlinfo(map, RTLD_DI_SERINFO, storage.data()) != 0) return {};
  const Dl_serpath* entries = storage[0].dls_serpath;
  std::vector<std::string> folders;
  folders.reserve(sizes.dls_cnt);
  for (unsigned i = 0; i < sizes.dls_cnt; ++i) folders.emplace_back(entries[i].dls_name);
  return folders;
}

bool Library::holds(const void* address) const { return mapHolding(address) == handle_; }

std::string Library::path() const {
  link_map* map = nullptr;
  return dlinfo(handle_, RTLD_DI_LINKMAP, &map) == 0 ? map->l_name : "";
}

void* Library::find(const char* name) const { return dlsym(handle_, name); }

}  // namespace urchin
